//! Columns: one number for each lane.

use std::ops::{Add, BitAnd, BitOr, Mul, Not, Shl, Shr, Sub};

use fearless_simd::prelude::*;

use super::mask::Mask;
use super::width::{Lanes, per_vector};
use crate::keyword::Keyword;

/// A column, which has a number in each lane. The numbers in lanes that are not in use mean nothing.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Col<L: Lanes>(pub(super) L::Cells, pub(super) L);

/// A column, or a number that is the same in every lane.
pub(crate) trait Operand<L: Lanes>: Copy {
    fn vector(&self, lanes: L, at: usize) -> L::Vector;
}

impl<L: Lanes> Operand<L> for Col<L> {
    #[inline(always)]
    fn vector(&self, lanes: L, at: usize) -> L::Vector {
        SimdBase::from_slice(
            lanes.token(),
            &self.0.as_ref()[at * L::Vector::LEN..][..L::Vector::LEN],
        )
    }
}

macro_rules! numbers {
    ($($number:ty),*) => {$(
        impl<L: Lanes> Operand<L> for $number {
            #[inline(always)]
            fn vector(&self, lanes: L, _: usize) -> L::Vector {
                let cell = L::cell(*self as i64);
                debug_assert_eq!(cell.into(), *self as i64, "the number must fit its lanes");
                L::Vector::splat(lanes.token(), cell)
            }
        }
    )*};
}
numbers!(i32, u32, i64, usize);

/// A field that holds a keyword, such as a stance, holds its index.
impl<L: Lanes, K: Keyword> Operand<L> for K {
    #[inline(always)]
    fn vector(&self, lanes: L, at: usize) -> L::Vector {
        self.index().vector(lanes, at)
    }
}

/// Builds a column from an expression for its vector with the index `at`.
macro_rules! vectors {
    ($lanes:expr, |$at:ident| $vector:expr) => {
        $crate::lanes::width::operation!($lanes, {
            let mut column = Col(L::ZEROS, $lanes);
            L::per_vector(
                #[inline(always)]
                |$at| {
                    $vector.store_slice(
                        &mut column.0.as_mut()[$at * L::Vector::LEN..][..L::Vector::LEN],
                    )
                },
            );
            column
        })
    };
}
pub(super) use vectors;

macro_rules! comparisons {
    ($($name:ident = $simd:ident),*) => {$(
        #[inline(always)]
        pub fn $name(self, other: impl Operand<L>) -> Mask<L> {
            Mask(per_vector!(self.1, |at| self.nth_vector(at).$simd(other.vector(self.1, at))), self.1)
        }
    )*};
}

macro_rules! arithmetic {
    ($($name:ident),*) => {$(
        #[inline(always)]
        pub fn $name(self, other: impl Operand<L>) -> Self {
            vectors!(self.1, |at| self.nth_vector(at).$name(other.vector(self.1, at)))
        }
    )*};
}

impl<L: Lanes> Col<L> {
    comparisons!(
        eq = simd_eq,
        ne = simd_ne,
        lt = simd_lt,
        le = simd_le,
        gt = simd_gt,
        ge = simd_ge
    );
    arithmetic!(min, max, saturating_add, saturating_sub);

    #[inline(always)]
    pub(super) fn nth_vector(&self, at: usize) -> L::Vector {
        self.vector(self.1, at)
    }

    #[inline(always)]
    pub fn splat(lanes: L, value: impl Operand<L>) -> Self {
        vectors!(lanes, |at| value.vector(lanes, at))
    }

    /// The column of each lane's index: 0, 1, 2 and so on.
    #[inline(always)]
    pub fn lane_indices(lanes: L) -> Self {
        let mut column = Col(L::ZEROS, lanes);
        (0..L::COUNT).for_each(|lane| column.set_lane(lane, lane as i64));
        column
    }

    /// Builds a column by calling a function for each lane of `on`. The other lanes are 0.
    #[inline(always)]
    pub fn from_fn(on: Mask<L>, mut number: impl FnMut(usize) -> i64) -> Self {
        let mut column = Self::splat(on.1, 0);
        for lane in on.iter() {
            column.set_lane(lane, number(lane));
        }
        column
    }

    /// Looks up each lane's number in a table, at least in the lanes of `on`.
    #[inline(always)]
    pub fn look_up<const N: usize>(self, on: Mask<L>, table: &[i16; N]) -> Self {
        let mut entries = self;
        // Without `black_box`, the compiler moves each number out of a vector and back, which is slower.
        let (places, found) = std::hint::black_box((&self, &mut entries));
        let mut look_up = |lane| {
            found.set_lane(lane, table[places.lane(lane) as usize % N].into());
            std::hint::black_box(());
        };
        // Past a few lanes, doing them all is quicker than a loop whose end cannot be predicted.
        if on.count() as usize > L::COUNT / 8 {
            (0..L::COUNT.div_ceil(8))
                .for_each(|eighth| (0..8).for_each(|at| look_up(8 * eighth + at)))
        } else {
            on.iter().for_each(look_up)
        }
        entries
    }

    #[inline(always)]
    pub fn lane(&self, lane: usize) -> i64 {
        self.0.as_ref()[lane % L::COUNT].into()
    }

    #[inline(always)]
    pub fn set_lane(&mut self, lane: usize, number: i64) {
        self.0.as_mut()[lane % L::COUNT] = L::cell(number);
    }

    #[inline(always)]
    pub fn set(&mut self, on: Mask<L>, value: impl Operand<L>) {
        *self = on.select(value, *self);
    }

    #[inline(always)]
    pub fn add_where(&mut self, on: Mask<L>, by: impl Operand<L>) {
        *self = *self + on.then(by);
    }

    #[inline(always)]
    pub fn sub_where(&mut self, on: Mask<L>, by: impl Operand<L>) {
        *self = *self - on.then(by);
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        vectors!(self.1, |at| self.nth_vector(at).abs())
    }

    /// Halves the numbers in the lanes of `on`, rounding down.
    #[inline(always)]
    pub fn halved_where(self, on: Mask<L>) -> Self {
        on.select(self >> 1, self)
    }

    /// Each number as a percentage of `whole`, rounded down.
    #[inline(always)]
    pub fn percent_of(self, whole: Self) -> Self {
        vectors!(self.1, |at| self.1.percent(self.nth_vector(at), whole.nth_vector(at)))
    }

    #[inline(always)]
    pub fn count_ones(self) -> Self {
        vectors!(self.1, |at| self.nth_vector(at).count_ones())
    }

    /// Clears the bits that are set in `other`.
    #[inline(always)]
    pub fn and_not(self, other: Self) -> Self {
        self & !other
    }

    #[inline(always)]
    pub fn lowest_bit(self) -> Self {
        self & (Self::splat(self.1, 0) - self)
    }

    /// The sum of every lane's number.
    #[inline(always)]
    pub fn sum(self) -> i64 {
        self.0.as_ref()[..L::COUNT].iter().map(|&cell| cell.into()).sum()
    }
}

impl<L: Lanes> Mask<L> {
    #[inline(always)]
    pub fn select(self, here: impl Operand<L>, elsewhere: impl Operand<L>) -> Col<L> {
        vectors!(self.1, |at| self
            .nth_vector(at)
            .select(here.vector(self.1, at), elsewhere.vector(self.1, at)))
    }

    /// The column that has `value` in these lanes, and 0 in the others.
    #[inline(always)]
    pub fn then(self, value: impl Operand<L>) -> Col<L> {
        vectors!(self.1, |at| value.vector(self.1, at).bitand(self.nth_vector(at).to_vector()))
    }
}

macro_rules! operators {
    ($($trait:ident $name:ident),*; shifts: $($shift:ident $shift_name:ident),*) => {
        $(impl<L: Lanes, T: Operand<L>> $trait<T> for Col<L> {
            type Output = Self;

            #[inline(always)]
            fn $name(self, other: T) -> Self {
                vectors!(self.1, |at| self.nth_vector(at).$name(other.vector(self.1, at)))
            }
        })*
        $(impl<L: Lanes> $shift<u32> for Col<L> {
            type Output = Self;

            #[inline(always)]
            fn $shift_name(self, bits: u32) -> Self {
                vectors!(self.1, |at| self.nth_vector(at).$shift_name(bits))
            }
        })*
    };
}
operators!(Add add, Sub sub, Mul mul, BitAnd bitand, BitOr bitor; shifts: Shl shl, Shr shr);

impl<L: Lanes> Not for Col<L> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        vectors!(self.1, |at| self.nth_vector(at).not())
    }
}
