//! Results for each two of some sides. A pairing and its mirror are one fight, which is kept once.

use crate::Runner;

/// A result that can be told from the other side.
pub trait Mirror: Clone {
    /// With the sides named the other way round.
    fn mirrored(self) -> Self;
}

pub(crate) fn swapped<T>([a, b]: [T; 2]) -> [T; 2] {
    [b, a]
}

/// Each two of some things, once, with the earlier first.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pairs {
    pub sides: usize,
    /// Whether each is also paired with itself.
    pub mirrors: bool,
}

impl Pairs {
    /// How many come before the first whose earlier side is `a`.
    fn before(self, a: usize) -> usize {
        a * (self.sides + usize::from(self.mirrors)) - a * (a + 1) / 2
    }

    pub fn place(self, [a, b]: [usize; 2]) -> usize {
        self.before(a) + b - a - usize::from(!self.mirrors)
    }

    pub fn count(self) -> usize {
        self.before(self.sides)
    }

    pub fn iter(self) -> impl ExactSizeIterator<Item = [usize; 2]> {
        let mut a = 0;
        (0..self.count()).map(move |at| {
            while self.before(a + 1) <= at {
                a += 1;
            }
            [a, a + usize::from(!self.mirrors) + at - self.before(a)]
        })
    }
}

/// A result for each ordered pair of sides.
#[derive(Clone, Debug)]
pub struct Square<T> {
    pairs: Pairs,
    once: Vec<T>,
}

impl<T> Square<T> {
    /// Works out every pair's result, many at once.
    pub(crate) async fn fill(
        runner: &Runner,
        pairs: Pairs,
        work: impl AsyncFn(Runner, [usize; 2]) -> T,
    ) -> Self {
        Self { pairs, once: runner.each(pairs.iter(), work).await }
    }

    /// How many sides there are.
    pub fn sides(&self) -> usize {
        self.pairs.sides
    }

    /// Each fight once, with the earlier side as a.
    pub fn once(&self) -> &[T] {
        &self.once
    }

    /// The same, each with the places of its sides.
    pub fn placed(&self) -> impl Iterator<Item = ([usize; 2], &T)> {
        self.pairs.iter().zip(&self.once)
    }

    pub(crate) fn placed_mut(&mut self) -> impl ExactSizeIterator<Item = ([usize; 2], &mut T)> {
        self.pairs.iter().zip(&mut self.once)
    }

    pub(crate) fn map<'a, U>(&'a self, convert: impl FnMut(&'a T) -> U) -> Square<U> {
        Square { pairs: self.pairs, once: self.once.iter().map(convert).collect() }
    }
}

impl<T: Mirror> Square<T> {
    /// One side against each other, and against itself if the square has that.
    pub fn row(&self, a: usize) -> impl Iterator<Item = T> {
        let Pairs { sides, mirrors } = self.pairs;
        let kept = move |a, b| self.once[self.pairs.place([a, b])].clone();
        (0..sides)
            .filter(move |&b| mirrors || b != a)
            .map(move |b| if a <= b { kept(a, b) } else { kept(b, a).mirrored() })
    }

    /// Every ordered pair, row by row.
    pub fn rows(&self) -> impl Iterator<Item = T> {
        (0..self.sides()).flat_map(|a| self.row(a))
    }
}
