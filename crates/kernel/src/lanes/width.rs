//! The widths of column: many small numbers or a few, fewer large ones, or one of any size.

use fearless_simd::prelude::*;
use fearless_simd::{Fallback, SimdIntElement, f32x8, i16x16, i32x8, i64x2, u32x4, u32x8};

use self::vectors::{F32s, I16s, I32s, U32s, WORDS};

#[cfg(not(target_arch = "wasm32"))]
mod vectors {
    pub use fearless_simd::{f32x16 as F32s, i16x32 as I16s, i32x16 as I32s, u32x16 as U32s};
    /// How many 32-bit numbers one holds.
    pub const WORDS: usize = 16;
}

/// A browser's registers are a quarter of the size, and long columns would spill out of them.
#[cfg(target_arch = "wasm32")]
mod vectors {
    pub use fearless_simd::{f32x8 as F32s, i16x16 as I16s, i32x8 as I32s, u32x8 as U32s};
    pub const WORDS: usize = 8;
}

pub(crate) const MAX_LANES: usize = 64;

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
    type ShipLanes: Lanes<S = Self::S>;

    const COUNT: usize;
    const ZEROS: Self::Cells;
    /// The most that a cell can hold.
    const MAX: i64;
    /// The most that any number of a fight may be. Two such can be added or subtracted.
    const SAFE_MAX: i64 = Self::MAX / 2;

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

/// 64 lanes of 16 bits, or in a browser 32.
#[derive(Clone, Copy)]
pub(crate) struct Narrow<S>(pub S);

/// 16 lanes of 16 bits, for a run whose few duels would leave most of the narrow lanes empty.
#[derive(Clone, Copy)]
pub(crate) struct Short<S>(pub S);

/// Half as many lanes as [`Narrow`] has, of 32 bits.
#[derive(Clone, Copy)]
pub(crate) struct Wide<S>(pub S);

/// One lane of 64 bits, which any game within the limits fits. Replays and scripts use it.
#[derive(Clone, Copy)]
pub(crate) struct Single;

/// What follows from a width's type of cell and its number of vectors.
macro_rules! shape {
    ($count:expr, of $cell:ty, in [$($vector:literal),+] of $each:expr) => {
        type Cell = $cell;
        type Each<T: Copy> = [T; [$($vector),+].len()];
        type Cells = [$cell; [$($vector),+].len() * $each];
        const COUNT: usize = $count;
        const ZEROS: Self::Cells = [0; _];
        const MAX: i64 = <$cell>::MAX as i64;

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

/// Defines a width of 16 bits, from its vectors and the vectors of 32 bits that are as large.
macro_rules! sixteen_bits {
    ($width:ident: [$($vector:literal),+] of $shorts:ident, $words:tt in $unsigned:ident, $ints:ident, $floats:ident) => {
        impl<S: Simd> Lanes for $width<S> {
            shape!([$($vector),+].len() * 2 * $words, of i16, in [$($vector),+] of 2 * $words);
            type ShipLanes = Wide<S>;
            type Vector = $shorts<S>;
            type Word = $unsigned<S>;
            type Words = [$unsigned<S>; 2];

            /// Unlike a low and a high half, the even lanes and the odd need no shuffle.
            #[inline(always)]
            fn widen(self, vector: Self::Vector) -> Self::Words {
                let pairs: Self::Word = vector.bitcast();
                [pairs & 0xffff, pairs >> 16]
            }

            #[inline(always)]
            fn deal(self, words: &[u32]) -> Self::Words {
                $unsigned::from_slice(self.0, &words[..$words])
                    .deinterleave($unsigned::from_slice(self.0, &words[$words..2 * $words]))
                    .into()
            }

            #[inline(always)]
            fn narrow(self, [even, odd]: Self::Words) -> Self::Vector {
                (even | (odd << 16)).bitcast()
            }

            /// There is no vector division of integers, and floats are exact at this size.
            #[inline(always)]
            fn percent(self, part: Self::Vector, whole: Self::Vector) -> Self::Vector {
                let (mut parts, wholes) = (self.widen(part), self.widen(whole));
                for (part, whole) in parts.iter_mut().zip(wholes) {
                    let hundredfold = $floats::float_from((*part * 100).cast_signed());
                    let share = hundredfold / $floats::float_from(whole.cast_signed());
                    *part = $ints::truncate_from(share).cast_unsigned() & 0xffff;
                }
                self.narrow(parts)
            }
        }
    };
}

sixteen_bits!(Narrow: [0, 1] of I16s, WORDS in U32s, I32s, F32s);
sixteen_bits!(Short: [0] of i16x16, 8 in u32x8, i32x8, f32x8);

impl<S: Simd> Lanes for Wide<S> {
    shape!(2 * WORDS, of i32, in [0, 1] of WORDS);
    type ShipLanes = Self;
    type Vector = I32s<S>;
    type Word = U32s<S>;
    type Words = [U32s<S>; 1];

    #[inline(always)]
    fn widen(self, vector: I32s<S>) -> Self::Words {
        [vector.cast_unsigned()]
    }

    #[inline(always)]
    fn deal(self, words: &[u32]) -> Self::Words {
        [U32s::from_slice(self.0, &words[..WORDS])]
    }

    #[inline(always)]
    fn narrow(self, [words]: Self::Words) -> I32s<S> {
        words.cast_signed()
    }
}

/// The smallest vectors there are, with only their first lane in use.
impl Lanes for Single {
    shape!(1, of i64, in [0] of 2);
    type ShipLanes = Self;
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

macro_rules! holds_its_token {
    ($($width:ident),+) => {$(
        impl<S: Simd> ExtractToken for $width<S> {
            type S = S;

            #[inline(always)]
            fn token(&self) -> S {
                self.0
            }
        }
    )+};
}
holds_its_token!(Narrow, Short, Wide);

impl ExtractToken for Single {
    type S = Fallback;

    #[inline(always)]
    fn token(&self) -> Fallback {
        Fallback::new()
    }
}
