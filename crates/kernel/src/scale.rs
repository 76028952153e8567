//! One ship against one is the commonest fight, so the rules are compiled once for that and once
//! for fleets. They are written only once.

use std::ops::{Index, IndexMut};

pub(crate) trait Scale: Send + Sync + 'static {
    const ONE_ON_ONE: bool;
    type Ships<T>: FromIterator<T> + AsMut<[T]> + AsRef<[T]> + IndexMut<usize, Output = T>;
}

pub(crate) struct OneOnOne;

impl Scale for OneOnOne {
    const ONE_ON_ONE: bool = true;
    type Ships<T> = Pair<T>;
}

pub(crate) struct Fleets;

impl Scale for Fleets {
    const ONE_ON_ONE: bool = false;
    type Ships<T> = Vec<T>;
}

/// Two ships, reached with no pointer and no bounds check.
pub(crate) struct Pair<T>([T; 2]);

impl<T> FromIterator<T> for Pair<T> {
    fn from_iter<I: IntoIterator<Item = T>>(ships: I) -> Self {
        let mut ships = ships.into_iter();
        Self(std::array::from_fn(|_| ships.next().expect("one ship a side")))
    }
}

impl<T> Index<usize> for Pair<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, ship: usize) -> &T {
        &self.0[ship & 1]
    }
}

impl<T> IndexMut<usize> for Pair<T> {
    #[inline(always)]
    fn index_mut(&mut self, ship: usize) -> &mut T {
        &mut self.0[ship & 1]
    }
}

impl<T> AsRef<[T]> for Pair<T> {
    fn as_ref(&self) -> &[T] {
        &self.0
    }
}

impl<T> AsMut<[T]> for Pair<T> {
    fn as_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}
