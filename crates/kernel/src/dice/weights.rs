//! A table of results with whole-number weights.

use super::Stream;

/// A table to roll on. One whose weights are all 0 is never rolled.
#[derive(Clone, Debug, Hash)]
pub struct Weights<T> {
    /// Each result, with the sum of its weight and those before it.
    results: Vec<(T, u32)>,
}

impl<T: Copy> FromIterator<(T, u32)> for Weights<T> {
    fn from_iter<I: IntoIterator<Item = (T, u32)>>(weights: I) -> Self {
        let weighted = weights.into_iter().filter(|&(_, weight)| weight > 0);
        let results = weighted.scan(0, |total, (result, weight)| {
            *total += weight;
            Some((result, *total))
        });
        Self { results: results.collect() }
    }
}

impl<T: Copy> Weights<T> {
    /// The results that can come up.
    pub fn results(&self) -> impl Iterator<Item = T> {
        self.results.iter().map(|&(result, _)| result)
    }

    /// Whether nothing can come up.
    pub fn is_empty(&self) -> bool {
        self.results.is_empty()
    }

    /// Rolls once.
    #[inline]
    pub fn roll(&self, dice: &mut impl Stream) -> Option<T> {
        let picked = dice.pick(self.results.last()?.1);
        Some(self.results[self.results.iter().filter(|&&(_, sum)| sum <= picked).count()].0)
    }
}
