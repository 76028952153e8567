//! Masks: one truth for each lane.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not};

use fearless_simd::prelude::*;

use super::width::Lanes;

type VectorMask<L> = <<L as Lanes>::Vector as SimdBase<<L as ExtractToken>::S>>::Mask;

/// The lanes in which something holds.
#[derive(Clone, Copy)]
pub(crate) struct Mask<L: Lanes>(pub(super) L::Each<VectorMask<L>>, pub(super) L);

/// A mask, from an expression for its vector number `at`.
macro_rules! vector_mask {
    ($lanes:expr, |$at:pat_param| $vector_mask:expr) => {
        Mask(
            L::each(
                #[inline(always)]
                |$at| $vector_mask,
            ),
            $lanes,
        )
    };
}

impl<L: Lanes> Mask<L> {
    #[inline(always)]
    pub(super) fn nth_vector(&self, at: usize) -> VectorMask<L> {
        self.0.as_ref()[at]
    }

    #[inline(always)]
    pub fn none(lanes: L) -> Self {
        vector_mask!(lanes, |_| SimdMask::splat(lanes.token(), false))
    }

    /// A bit for each lane.
    #[inline(always)]
    pub fn from_bits(lanes: L, bits: u64) -> Self {
        vector_mask!(lanes, |at| SimdMask::from_bitmask(
            lanes.token(),
            bits >> (at * L::Vector::LEN)
        ))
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
        if L::COUNT == 1 {
            return self.nth_vector(0).to_vector()[0].into() as u64 & 1;
        }
        let mut bits = 0;
        for (at, vector_mask) in self.0.as_ref().iter().enumerate() {
            bits |= vector_mask.to_bitmask() << (at * L::Vector::LEN);
        }
        bits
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
        let mut any = self.nth_vector(0);
        for &vector_mask in &self.0.as_ref()[1..] {
            any |= vector_mask;
        }
        !any.any_true()
    }

    #[inline(always)]
    pub fn contains(self, lane: usize) -> bool {
        self.bits() >> lane & 1 == 1
    }

    /// These lanes if something holds for the whole fight, or else none.
    #[inline(always)]
    pub fn only_if(self, holds: bool) -> Self {
        if holds { self } else { Self::none(self.1) }
    }

    /// The number of each lane, for work that is too ragged to do in columns.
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
                vector_mask!(self.1, |at| self.nth_vector(at).$name(other.nth_vector(at)))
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
        vector_mask!(self.1, |at| !self.nth_vector(at))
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
