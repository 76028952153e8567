//! One ship against one is the commonest fight, so the rules are compiled once for that and once
//! for fleets. They are written only once.

use std::ops::{Index, IndexMut};

pub(crate) trait Scale: Send + Sync + 'static {
    const ONE_ON_ONE: bool;
    /// A list that has `N` items in a fight of one against one.
    type List<T, const N: usize>: FromIterator<T>
        + AsMut<[T]>
        + AsRef<[T]>
        + IndexMut<usize, Output = T>;

    /// Two different ships at once.
    fn both<T>(ships: &mut Self::List<T, 2>, one: usize, other: usize) -> [&mut T; 2];
}

pub(crate) struct OneOnOne;

impl Scale for OneOnOne {
    const ONE_ON_ONE: bool = true;
    type List<T, const N: usize> = Few<T, N>;

    #[inline(always)]
    fn both<T>(ships: &mut Few<T, 2>, one: usize, _: usize) -> [&mut T; 2] {
        let [first, second] = &mut ships.0;
        if one.is_multiple_of(2) { [first, second] } else { [second, first] }
    }
}

pub(crate) struct Fleets;

impl Scale for Fleets {
    const ONE_ON_ONE: bool = false;
    type List<T, const N: usize> = Vec<T>;

    #[inline(always)]
    fn both<T>(ships: &mut Vec<T>, one: usize, other: usize) -> [&mut T; 2] {
        ships.get_disjoint_mut([one, other]).expect("two ships of the fight")
    }
}

/// Items that are reached with no pointer and no bounds check. `N` is a power of two.
pub(crate) struct Few<T, const N: usize>([T; N]);

impl<T, const N: usize> FromIterator<T> for Few<T, N> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut items = items.into_iter();
        Self(std::array::from_fn(|_| items.next().expect("one ship a side")))
    }
}

impl<T, const N: usize> Index<usize> for Few<T, N> {
    type Output = T;

    #[inline(always)]
    fn index(&self, at: usize) -> &T {
        &self.0[at % N]
    }
}

impl<T, const N: usize> IndexMut<usize> for Few<T, N> {
    #[inline(always)]
    fn index_mut(&mut self, at: usize) -> &mut T {
        &mut self.0[at % N]
    }
}

impl<T, const N: usize> AsRef<[T]> for Few<T, N> {
    #[inline(always)]
    fn as_ref(&self) -> &[T] {
        &self.0
    }
}

impl<T, const N: usize> AsMut<[T]> for Few<T, N> {
    #[inline(always)]
    fn as_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}
