//! Columns of 32-bit words, for dice. They are 32 bits wide at every width of lanes.

use std::ops::{Add, BitAnd, BitXor, Mul, Shr};

use fearless_simd::prelude::*;

use super::column::{Col, vectors};
use super::width::{Lanes, MAX_LANES, operation, per_vector};

/// A 32-bit word for each lane. Its arithmetic wraps.
#[derive(Clone, Copy)]
pub(crate) struct WordCol<L: Lanes>(L::PerVector<L::Words>, L);

impl<L: Lanes> WordCol<L> {
    const PARTS: usize = size_of::<L::Words>() / size_of::<L::Word>();

    #[inline(always)]
    pub fn from_column(column: Col<L>) -> Self {
        Self(per_vector!(column.1, |at| column.1.widen(column.nth_vector(at))), column.1)
    }

    #[inline(always)]
    pub fn to_column(self) -> Col<L> {
        vectors!(self.1, |at| self.1.narrow(self.0.as_ref()[at]))
    }

    #[inline(always)]
    pub fn from_lanes(lanes: L, words: &[u32; MAX_LANES]) -> Self {
        Self(per_vector!(lanes, |at| lanes.load_words(&words[at * L::Vector::LEN..])), lanes)
    }

    #[inline(always)]
    pub fn lane(&self, lane: usize) -> u32 {
        let lane = lane % L::COUNT;
        let part = &self.0.as_ref()[lane / L::Vector::LEN].as_ref()[lane % Self::PARTS];
        part.as_slice()[lane % L::Vector::LEN / Self::PARTS]
    }
}

/// The right side of an operator: one word for all the lanes, or a word for each.
pub(crate) trait WordOperand<L: Lanes>: Copy {
    fn part(&self, lanes: L, vector: usize, part: usize) -> L::Word;
}

impl<L: Lanes> WordOperand<L> for u32 {
    #[inline(always)]
    fn part(&self, lanes: L, _: usize, _: usize) -> L::Word {
        L::Word::splat(lanes.token(), *self)
    }
}

impl<L: Lanes> WordOperand<L> for WordCol<L> {
    #[inline(always)]
    fn part(&self, _: L, vector: usize, part: usize) -> L::Word {
        self.0.as_ref()[vector].as_ref()[part]
    }
}

/// Replaces each vector in a column of words with an expression.
macro_rules! each_part {
    ($words:ident, |$word:ident, $vector:pat_param, $part:pat_param| $changed:expr) => {
        operation!($words.1, {
            let mut changed = $words;
            for (vector, parts) in changed.0.as_mut().iter_mut().enumerate() {
                for (part, word) in parts.as_mut().iter_mut().enumerate() {
                    let ($word, $vector, $part) = (*word, vector, part);
                    *word = $changed;
                }
            }
            changed
        })
    };
}

macro_rules! operators {
    ($($trait:ident $name:ident),*) => {$(
        impl<L: Lanes, T: WordOperand<L>> $trait<T> for WordCol<L> {
            type Output = Self;

            #[inline(always)]
            fn $name(self, other: T) -> Self {
                each_part!(self, |word, vector, part| word.$name(other.part(self.1, vector, part)))
            }
        }
    )*};
}
operators!(Add add, Mul mul, BitAnd bitand, BitXor bitxor);

impl<L: Lanes> Shr<u32> for WordCol<L> {
    type Output = Self;

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        each_part!(self, |word, _, _| word >> bits)
    }
}
