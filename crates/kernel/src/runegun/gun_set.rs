//! Sets of a ship's guns, one bit a gun. The biggest gun is bit 0, and lamps come last.

use std::ops::Range;

use crate::limits;

pub(super) trait GunSet: Copy + Eq + Send + Sync + 'static {
    const NONE: Self;

    fn one(gun: usize) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn without(self, other: Self) -> Self;
    fn count(self) -> u32;
    fn first(self) -> Option<usize>;
    /// The first 64 guns.
    fn low_word(self) -> u64;

    fn span(guns: Range<usize>) -> Self {
        guns.fold(Self::NONE, |set, gun| set.or(Self::one(gun)))
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self == Self::NONE
    }

    #[inline(always)]
    fn without_first(self) -> Self {
        self.without(self.first().map_or(Self::NONE, Self::one))
    }

    #[inline(always)]
    fn take_first(&mut self) -> Option<usize> {
        let gun = self.first()?;
        *self = self.without_first();
        Some(gun)
    }

    #[inline(always)]
    fn guns(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || self.take_first())
    }
}

impl GunSet for u64 {
    const NONE: Self = 0;

    #[inline(always)]
    fn low_word(self) -> u64 {
        self
    }

    #[inline(always)]
    fn one(gun: usize) -> Self {
        1 << gun
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self & other
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self | other
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self & !other
    }

    #[inline(always)]
    fn count(self) -> u32 {
        self.count_ones()
    }

    #[inline(always)]
    fn first(self) -> Option<usize> {
        (self != 0).then_some(self.trailing_zeros() as usize)
    }

    #[inline(always)]
    fn without_first(self) -> Self {
        self & self.wrapping_sub(1)
    }
}

/// For ships with more guns than one word has bits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Wide([u64; WORDS]);

const WORDS: usize = limits::GUNS.div_ceil(u64::BITS) as usize;

impl Wide {
    fn zip(self, other: Self, join: fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|word| join(self.0[word], other.0[word])))
    }
}

impl GunSet for Wide {
    const NONE: Self = Self([0; WORDS]);

    fn low_word(self) -> u64 {
        self.0[0]
    }

    fn one(gun: usize) -> Self {
        let mut set = Self::NONE;
        set.0[gun / 64] = 1 << (gun % 64);
        set
    }

    fn and(self, other: Self) -> Self {
        self.zip(other, u64::and)
    }

    fn or(self, other: Self) -> Self {
        self.zip(other, u64::or)
    }

    fn without(self, other: Self) -> Self {
        self.zip(other, u64::without)
    }

    fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    fn first(self) -> Option<usize> {
        self.0.iter().enumerate().find_map(|(at, word)| Some(64 * at + word.first()?))
    }
}
