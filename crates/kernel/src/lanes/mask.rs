//! Masks: true or false for each lane.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not};

use fearless_simd::prelude::*;

use super::width::{Lanes, operation, per_vector};

type VectorMask<L> = <<L as Lanes>::Vector as SimdBase<<L as ExtractToken>::S>>::Mask;

/// A set of lanes, such as those in which a comparison is true.
#[derive(Clone, Copy)]
pub(crate) struct Mask<L: Lanes>(pub(super) L::PerVector<VectorMask<L>>, pub(super) L);

impl<L: Lanes> Mask<L> {
    #[inline(always)]
    pub(super) fn nth_vector(&self, at: usize) -> VectorMask<L> {
        self.0.as_ref()[at]
    }

    #[inline(always)]
    pub fn none(lanes: L) -> Self {
        Self(per_vector!(lanes, |_| SimdMask::splat(lanes.token(), false)), lanes)
    }

    /// Builds a mask from a bit for each lane.
    #[inline(always)]
    pub fn from_bits(lanes: L, bits: u64) -> Self {
        let token = lanes.token();
        Self(
            per_vector!(lanes, |at| SimdMask::from_bitmask(token, bits >> (at * L::Vector::LEN))),
            lanes,
        )
    }

    #[inline(always)]
    pub fn single(lanes: L, lane: usize) -> Self {
        Self::from_bits(lanes, 1 << lane)
    }

    #[inline(always)]
    pub fn first_n(lanes: L, count: usize) -> Self {
        Self::from_bits(lanes, !u64::MAX.unbounded_shl(count as u32))
    }

    #[inline(always)]
    pub fn width(self) -> L {
        self.1
    }

    #[inline(always)]
    pub fn bits(self) -> u64 {
        operation!(self.1, {
            if L::COUNT == 1 {
                return self.nth_vector(0).to_vector()[0].into() as u64 & 1;
            }
            let mut bits = 0;
            for (at, mask) in self.0.as_ref().iter().enumerate() {
                bits |= mask.to_bitmask() << (at * L::Vector::LEN);
            }
            bits
        })
    }

    #[inline(always)]
    pub fn count(self) -> u32 {
        self.bits().count_ones()
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        if L::COUNT == 1 {
            return self.bits() == 0;
        }
        operation!(self.1, {
            let mut any = self.nth_vector(0);
            for &mask in &self.0.as_ref()[1..] {
                any |= mask;
            }
            !any.any_true()
        })
    }

    #[inline(always)]
    pub fn contains(self, lane: usize) -> bool {
        self.bits() >> lane & 1 == 1
    }

    /// Returns these lanes if a condition that is the same in every lane is true, and otherwise none.
    #[inline(always)]
    pub fn only_if(self, condition: bool) -> Self {
        if condition { self } else { Self::none(self.1) }
    }

    /// Iterates over the index of each lane, for work that is done one lane at a time.
    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = usize> {
        let mut bits = self.bits();
        std::iter::from_fn(move || {
            let lane = (bits != 0).then_some(bits.trailing_zeros() as usize % L::COUNT);
            bits &= bits.wrapping_sub(1);
            lane
        })
    }
}

macro_rules! operators {
    ($($trait:ident $name:ident $assign:ident $assign_name:ident),*) => {$(
        impl<L: Lanes> $trait for Mask<L> {
            type Output = Self;

            #[inline(always)]
            fn $name(self, other: Self) -> Self {
                Self(per_vector!(self.1, |at| self.nth_vector(at).$name(other.nth_vector(at))), self.1)
            }
        }

        impl<L: Lanes> $assign for Mask<L> {
            #[inline(always)]
            fn $assign_name(&mut self, other: Self) {
                *self = self.$name(other);
            }
        }
    )*};
}
operators!(BitAnd bitand BitAndAssign bitand_assign, BitOr bitor BitOrAssign bitor_assign);

impl<L: Lanes> Not for Mask<L> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(per_vector!(self.1, |at| !self.nth_vector(at)), self.1)
    }
}

/// `#[simd]` learns which instructions to use from a function's first argument.
impl<L: Lanes> ExtractToken for Mask<L> {
    type S = L::S;

    #[inline(always)]
    fn token(&self) -> L::S {
        self.1.token()
    }
}
