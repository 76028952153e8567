//! A table with a result for each pair of sides. A pairing and its mirror image are one fight, which is
//! stored once.

use crate::Runner;

/// A result that can be restated from the other side's point of view.
pub trait Mirror: Clone {
    /// Returns the result with the sides named the other way round.
    fn mirrored(self) -> Self;
}

pub(crate) fn swapped<T>([a, b]: [T; 2]) -> [T; 2] {
    [b, a]
}

/// The unordered pairs of some sides, as indices with the lower first. They form the upper triangle of a matrix.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pairs {
    pub sides: usize,
    /// Whether each side is also paired with itself.
    pub diagonal: bool,
}

impl Pairs {
    /// Counts the pairs whose first index is below `a`.
    fn row_start(self, a: usize) -> usize {
        a * (self.sides + usize::from(self.diagonal)) - a * (a + 1) / 2
    }

    pub fn index_of(self, [a, b]: [usize; 2]) -> usize {
        self.row_start(a) + b - a - usize::from(!self.diagonal)
    }

    pub fn count(self) -> usize {
        self.row_start(self.sides)
    }

    pub fn iter(self) -> impl ExactSizeIterator<Item = [usize; 2]> {
        let mut a = 0;
        (0..self.count()).map(move |at| {
            while self.row_start(a + 1) <= at {
                a += 1;
            }
            [a, a + usize::from(!self.diagonal) + at - self.row_start(a)]
        })
    }
}

/// A result for each ordered pair of sides.
#[derive(Clone, Debug)]
pub struct PairTable<T> {
    pairs: Pairs,
    results: Vec<T>,
}

impl<T> PairTable<T> {
    /// Computes every pair's result concurrently.
    pub(crate) async fn fill(
        runner: &Runner,
        pairs: Pairs,
        work: impl AsyncFn(Runner, [usize; 2]) -> T,
    ) -> Self {
        Self { pairs, results: runner.fan_out(pairs.iter(), work).await }
    }

    /// Returns the number of sides.
    pub fn side_count(&self) -> usize {
        self.pairs.sides
    }

    /// Returns each unordered pair's result once, with the earlier side as side a.
    pub fn unordered(&self) -> &[T] {
        &self.results
    }

    /// Returns each unordered pair's result, with the indices of its sides.
    pub fn indexed(&self) -> impl Iterator<Item = ([usize; 2], &T)> {
        self.pairs.iter().zip(&self.results)
    }

    pub(crate) fn indexed_mut(&mut self) -> impl ExactSizeIterator<Item = ([usize; 2], &mut T)> {
        self.pairs.iter().zip(&mut self.results)
    }

    pub(crate) fn map<'a, U>(&'a self, convert: impl FnMut(&'a T) -> U) -> PairTable<U> {
        PairTable { pairs: self.pairs, results: self.results.iter().map(convert).collect() }
    }
}

impl<T: Mirror> PairTable<T> {
    /// Returns the results of side `a` against each other side, and against itself if the table has that.
    pub fn row(&self, a: usize) -> impl Iterator<Item = T> {
        let stored = move |a, b| self.results[self.pairs.index_of([a, b])].clone();
        (0..self.side_count())
            .filter(move |&b| self.pairs.diagonal || b != a)
            .map(move |b| if a <= b { stored(a, b) } else { stored(b, a).mirrored() })
    }

    /// Returns the result of every ordered pair, row by row.
    pub fn rows(&self) -> impl Iterator<Item = T> {
        (0..self.side_count()).flat_map(|a| self.row(a))
    }
}
