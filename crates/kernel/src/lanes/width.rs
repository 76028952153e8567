//! The three widths of column: many small numbers, fewer large ones, or one of any size.

use fearless_simd::prelude::*;
use fearless_simd::{Fallback, SimdIntElement, f32x16, i16x32, i32x16, i64x2, u32x4, u32x16};

pub(crate) const MOST_LANES: usize = 64;

/// A width on one instruction set. It has no size: holding one proves that the processor has
/// that set.
///
/// A column is more than one vector, since a rule spends much of its time waiting for its last
/// instruction or for a branch, and can work on another vector meanwhile.
pub(crate) trait Lanes: Copy + ExtractToken + 'static {
    type Cell: SimdIntElement + Into<i64>;
    type Vector: SimdInt<Self::S, Element = Self::Cell, Mask: SimdMask<Self::S, Ints = Self::Vector>>;
    type Word: SimdInt<Self::S, Element = u32>;
    /// 32 bits for each lane of a vector. With two parts, they hold the even lanes and the odd.
    type Words: Copy + AsRef<[Self::Word]> + AsMut<[Self::Word]>;
    /// One for each vector of a column.
    type Each<T: Copy>: Copy + AsRef<[T]> + AsMut<[T]>;
    /// A whole column.
    type Cells: Copy + AsRef<[Self::Cell]> + AsMut<[Self::Cell]>;
    /// For when a lane is one ship of a fleet, and needs more room than a narrow one has.
    type Sideways: Lanes<S = Self::S>;

    const COUNT: usize;
    const ZEROS: Self::Cells;
    /// The most that a cell can hold.
    const MOST: i64;
    /// The most that any number of a fight may be. Two such can be added or subtracted.
    const ROOM: i64 = Self::MOST / 2;

    fn each<T: Copy>(of_vector: impl FnMut(usize) -> T) -> Self::Each<T>;
    fn cell(number: i64) -> Self::Cell;
    /// For numbers that are not negative.
    fn widen(self, vector: Self::Vector) -> Self::Words;
    /// From the first few of `words`, which are in the order of their lanes.
    fn deal(self, words: &[u32]) -> Self::Words;
    /// For words that fit a cell.
    fn narrow(self, words: Self::Words) -> Self::Vector;

    /// Rounded down.
    #[inline(always)]
    fn percent(self, mut part: Self::Vector, whole: Self::Vector) -> Self::Vector {
        for lane in 0..Self::COUNT.min(Self::Vector::LEN) {
            part[lane] = Self::cell(part[lane].into() * 100 / whole[lane].into());
        }
        part
    }
}

/// 64 lanes of 16 bits.
#[derive(Clone, Copy)]
pub(crate) struct Narrow<S>(pub S);

/// 32 lanes of 32 bits.
#[derive(Clone, Copy)]
pub(crate) struct Wide<S>(pub S);

/// One lane of 64 bits, which any game within the limits fits. Replays and scripts use it.
#[derive(Clone, Copy)]
pub(crate) struct Single;

/// What follows from a width's type of cell and its number of vectors.
macro_rules! shape {
    ($count:literal lanes of $cell:ty, in [$($vector:literal),+] of $each:literal) => {
        type Cell = $cell;
        type Each<T: Copy> = [T; [$($vector),+].len()];
        type Cells = [$cell; [$($vector),+].len() * $each];
        const COUNT: usize = $count;
        const ZEROS: Self::Cells = [0; _];
        const MOST: i64 = <$cell>::MAX as i64;

        #[inline(always)]
        fn each<T: Copy>(mut of_vector: impl FnMut(usize) -> T) -> Self::Each<T> {
            [$(of_vector($vector)),+]
        }

        #[inline(always)]
        fn cell(number: i64) -> $cell {
            number as $cell
        }
    };
}

impl<S: Simd> Lanes for Narrow<S> {
    shape!(64 lanes of i16, in [0, 1] of 32);
    type Sideways = Wide<S>;
    type Vector = i16x32<S>;
    type Word = u32x16<S>;
    type Words = [u32x16<S>; 2];

    /// Unlike a low and a high half, the even lanes and the odd need no shuffle.
    #[inline(always)]
    fn widen(self, vector: i16x32<S>) -> Self::Words {
        let pairs: u32x16<S> = vector.bitcast();
        [pairs & 0xffff, pairs >> 16]
    }

    #[inline(always)]
    fn deal(self, words: &[u32]) -> Self::Words {
        u32x16::from_slice(self.0, &words[..16])
            .deinterleave(u32x16::from_slice(self.0, &words[16..32]))
            .into()
    }

    #[inline(always)]
    fn narrow(self, [even, odd]: Self::Words) -> i16x32<S> {
        (even | (odd << 16)).bitcast()
    }

    /// There is no vector division of integers, and floats are exact at this size.
    #[inline(always)]
    fn percent(self, part: i16x32<S>, whole: i16x32<S>) -> i16x32<S> {
        let (mut parts, wholes) = (self.widen(part), self.widen(whole));
        for (part, whole) in parts.iter_mut().zip(wholes) {
            let hundredfold = f32x16::float_from((*part * 100).cast_signed());
            let share = hundredfold / f32x16::float_from(whole.cast_signed());
            *part = i32x16::truncate_from(share).cast_unsigned() & 0xffff;
        }
        self.narrow(parts)
    }
}

impl<S: Simd> Lanes for Wide<S> {
    shape!(32 lanes of i32, in [0, 1] of 16);
    type Sideways = Self;
    type Vector = i32x16<S>;
    type Word = u32x16<S>;
    type Words = [u32x16<S>; 1];

    #[inline(always)]
    fn widen(self, vector: i32x16<S>) -> Self::Words {
        [vector.cast_unsigned()]
    }

    #[inline(always)]
    fn deal(self, words: &[u32]) -> Self::Words {
        [u32x16::from_slice(self.0, &words[..16])]
    }

    #[inline(always)]
    fn narrow(self, [words]: Self::Words) -> i32x16<S> {
        words.cast_signed()
    }
}

/// The smallest vectors there are, with only their first lane in use.
impl Lanes for Single {
    shape!(1 lanes of i64, in [0] of 2);
    type Sideways = Self;
    type Vector = i64x2<Fallback>;
    type Word = u32x4<Fallback>;
    type Words = [u32x4<Fallback>; 1];

    #[inline(always)]
    fn widen(self, vector: Self::Vector) -> Self::Words {
        [u32x4::splat(self.token(), vector[0] as u32)]
    }

    #[inline(always)]
    fn deal(self, words: &[u32]) -> Self::Words {
        [u32x4::splat(self.token(), words[0])]
    }

    #[inline(always)]
    fn narrow(self, [words]: Self::Words) -> Self::Vector {
        i64x2::splat(self.token(), words[0].into())
    }
}

impl<S: Simd> ExtractToken for Narrow<S> {
    type S = S;

    #[inline(always)]
    fn token(&self) -> S {
        self.0
    }
}

impl<S: Simd> ExtractToken for Wide<S> {
    type S = S;

    #[inline(always)]
    fn token(&self) -> S {
        self.0
    }
}

impl ExtractToken for Single {
    type S = Fallback;

    #[inline(always)]
    fn token(&self) -> Fallback {
        Fallback::new()
    }
}
