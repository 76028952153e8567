//! The widths that a column can have: many small numbers, fewer large ones, or one of any size.

use fearless_simd::prelude::*;
use fearless_simd::{Fallback, SimdIntElement, f32x8, i16x16, i32x8, i64x2, u32x4, u32x8};

use self::vectors::{F32s, I16s, I32s, U32s, WORDS};

#[cfg(not(target_arch = "wasm32"))]
mod vectors {
    pub use fearless_simd::{f32x16 as F32s, i16x32 as I16s, i32x16 as I32s, u32x16 as U32s};
    /// How many 32-bit numbers one of these vectors holds.
    pub const WORDS: usize = 16;
}

/// A browser's registers are a quarter of the size, and long columns would spill out of them.
#[cfg(target_arch = "wasm32")]
mod vectors {
    pub use fearless_simd::{f32x8 as F32s, i16x16 as I16s, i32x8 as I32s, u32x8 as U32s};
    pub const WORDS: usize = 8;
}

pub(crate) const MAX_LANES: usize = 64;

/// A width on one instruction set. A value of such a type has no size, and proves that the processor has
/// that instruction set.
///
/// A column is more than one vector, since a rule spends much of its time waiting for its last
/// instruction or for a branch, and can work on another vector meanwhile.
pub(crate) trait Lanes: Copy + ExtractToken + 'static {
    type Cell: SimdIntElement + Into<i64>;
    type Vector: SimdInt<Self::S, Element = Self::Cell, Mask: SimdMask<Self::S, Ints = Self::Vector>>;
    type Word: SimdInt<Self::S, Element = u32>;
    /// A 32-bit word for each lane of a vector. Where there are two parts, they hold the even and the odd lanes.
    type Words: Copy + AsRef<[Self::Word]> + AsMut<[Self::Word]>;
    /// An array with one item for each vector of a column.
    type PerVector<T: Copy>: Copy + AsRef<[T]> + AsMut<[T]>;
    /// The array of all the numbers in a column.
    type Cells: Copy + AsRef<[Self::Cell]> + AsMut<[Self::Cell]>;
    /// The width for the target index, in which a lane is one ship and needs at least 32 bits.
    type ShipLanes: Lanes<S = Self::S>;

    const COUNT: usize;
    const ZEROS: Self::Cells;
    /// The largest number that a cell can hold.
    const MAX: i64;
    /// The largest magnitude that a number in a fight may have. Two such numbers can be added or subtracted.
    const SAFE_MAX: i64 = Self::MAX / 2;

    fn per_vector<T: Copy>(of_vector: impl FnMut(usize) -> T) -> Self::PerVector<T>;
    fn cell(number: i64) -> Self::Cell;
    /// Converts numbers that are not negative to 32-bit words.
    fn widen(self, vector: Self::Vector) -> Self::Words;
    /// Loads one vector's worth of `words`, which are in the order of their lanes.
    fn load_words(self, words: &[u32]) -> Self::Words;
    /// Converts words back to numbers. Each word must fit a cell.
    fn narrow(self, words: Self::Words) -> Self::Vector;

    /// Runs one operation on columns in a small function of its own, which has this instruction set. The
    /// compiler reduces that function to a few instructions once, and then inlines only those into each
    /// rule. Inlining the operation's source into every rule takes several times as long to compile.
    #[inline(always)]
    fn operation<T>(self, operation: impl FnOnce() -> T) -> T {
        self.token().vectorize(operation)
    }

    /// Gives each part as a percentage of its whole, rounded down.
    #[inline(always)]
    fn percent(self, mut part: Self::Vector, whole: Self::Vector) -> Self::Vector {
        for lane in 0..Self::COUNT.min(Self::Vector::LEN) {
            part[lane] = Self::cell(part[lane].into() * 100 / whole[lane].into());
        }
        part
    }
}

/// This width has 64 lanes of 16 bits, or 32 of them in a browser.
#[derive(Clone, Copy)]
pub(crate) struct Narrow<S>(pub S);

/// This width has 16 lanes of 16 bits, for a run whose few duels would leave most narrow lanes empty.
#[derive(Clone, Copy)]
pub(crate) struct Short<S>(pub S);

/// This width has half as many lanes as [`Narrow`] has, each of 32 bits.
#[derive(Clone, Copy)]
pub(crate) struct Wide<S>(pub S);

/// This width has 8 lanes of 32 bits. It is for the target index, since most sides have no more ships than that.
#[derive(Clone, Copy)]
pub(crate) struct FewShips<S>(S);

/// This width has one lane of 64 bits, which any game within the limits fits. Replays and scripts use it.
#[derive(Clone, Copy)]
pub(crate) struct Single;

/// Wraps an expression in [`Lanes::operation`].
macro_rules! operation {
    ($lanes:expr, $body:expr) => {
        $lanes.operation(
            #[inline(always)]
            || $body,
        )
    };
}
pub(super) use operation;

/// Builds an array with an item for each vector of a column, from an expression of the vector's index `at`.
macro_rules! per_vector {
    ($lanes:expr, |$at:pat_param| $item:expr) => {
        $crate::lanes::width::operation!(
            $lanes,
            L::per_vector(
                #[inline(always)]
                |$at| $item
            )
        )
    };
}
pub(super) use per_vector;

/// Implements the items of [`Lanes`] that follow from a width's type of cell and its number of vectors.
macro_rules! shape {
    ($count:expr, of $cell:ty, in [$($vector:literal),+] of $each:expr) => {
        type Cell = $cell;
        type PerVector<T: Copy> = [T; [$($vector),+].len()];
        type Cells = [$cell; [$($vector),+].len() * $each];
        const COUNT: usize = $count;
        const ZEROS: Self::Cells = [0; _];
        const MAX: i64 = <$cell>::MAX as i64;

        #[inline(always)]
        fn per_vector<T: Copy>(mut of_vector: impl FnMut(usize) -> T) -> Self::PerVector<T> {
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
            type ShipLanes = FewShips<S>;
            type Vector = $shorts<S>;
            type Word = $unsigned<S>;
            type Words = [$unsigned<S>; 2];

            /// Splitting into even and odd lanes needs no shuffle, as a low and a high half would.
            #[inline(always)]
            fn widen(self, vector: Self::Vector) -> Self::Words {
                let pairs: Self::Word = vector.bitcast();
                [pairs & 0xffff, pairs >> 16]
            }

            #[inline(always)]
            fn load_words(self, words: &[u32]) -> Self::Words {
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

/// Defines a width of 32 bits, from its vectors and the unsigned vectors that are as large.
macro_rules! thirty_two_bits {
    ($width:ident: [$($vector:literal),+] of $ints:ident, $words:tt in $unsigned:ident) => {
        impl<S: Simd> Lanes for $width<S> {
            shape!([$($vector),+].len() * $words, of i32, in [$($vector),+] of $words);
            type ShipLanes = FewShips<S>;
            type Vector = $ints<S>;
            type Word = $unsigned<S>;
            type Words = [$unsigned<S>; 1];

            #[inline(always)]
            fn widen(self, vector: Self::Vector) -> Self::Words {
                [vector.cast_unsigned()]
            }

            #[inline(always)]
            fn load_words(self, words: &[u32]) -> Self::Words {
                [$unsigned::from_slice(self.0, &words[..$words])]
            }

            #[inline(always)]
            fn narrow(self, [words]: Self::Words) -> Self::Vector {
                words.cast_signed()
            }
        }
    };
}

thirty_two_bits!(Wide: [0, 1] of I32s, WORDS in U32s);
thirty_two_bits!(FewShips: [0] of i32x8, 8 in u32x8);

/// A single lane uses the smallest vectors that there are, and only their first lane.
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
    fn load_words(self, words: &[u32]) -> Self::Words {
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
holds_its_token!(Narrow, Short, Wide, FewShips);

impl ExtractToken for Single {
    type S = Fallback;

    #[inline(always)]
    fn token(&self) -> Fallback {
        Fallback::new()
    }
}
