//! A set of one ship's named characters.

use crate::limits;

/// Holds indexes into a ship's `officers`, as a bit for each.
#[derive(Clone, Copy, Default)]
pub(crate) struct OfficerSet(u128);

const _: () = assert!(limits::OFFICERS < u128::BITS);

impl OfficerSet {
    pub const NONE: Self = Self(0);

    /// The set of all the named characters of a ship that has `count` of them.
    #[inline]
    pub fn all(count: usize) -> Self {
        Self((1 << count) - 1)
    }

    #[inline]
    pub fn contains(self, officer: usize) -> bool {
        self.0 >> officer & 1 == 1
    }

    #[inline]
    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    #[inline]
    pub fn first(self) -> Option<usize> {
        (self.0 != 0).then_some(self.0.trailing_zeros() as usize)
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = usize> {
        let end = (u128::BITS - self.0.leading_zeros()) as usize;
        (0..end).filter(move |&officer| self.contains(officer))
    }

    /// Takes the condition as an argument, to avoid a branch that the processor cannot predict.
    #[inline]
    pub fn remove_if(&mut self, condition: bool, officer: usize) {
        self.0 &= !(u128::from(condition) << officer);
    }
}
