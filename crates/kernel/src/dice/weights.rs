//! A table of results with whole-number weights.

use super::Stream;

/// Up to this total, the table is laid out as one die with a face for each unit of weight.
const MOST_FACES: u32 = 1_000;

/// A table to roll on. One whose weights are all 0 is never rolled.
#[derive(Clone, Debug, Hash)]
pub struct Weights<T> {
    /// Each result, with the sum of its weight and those before it.
    results: Vec<(T, u32)>,
    total: u32,
    faces: Vec<T>,
}

impl<T: Copy> FromIterator<(T, u32)> for Weights<T> {
    fn from_iter<I: IntoIterator<Item = (T, u32)>>(weights: I) -> Self {
        let mut table = Self { results: Vec::new(), total: 0, faces: Vec::new() };
        for (result, weight) in weights.into_iter().filter(|&(_, weight)| weight > 0) {
            table.total += weight;
            table.results.push((result, table.total));
            table.faces.resize(table.total.min(MOST_FACES) as usize, result);
        }
        table
    }
}

impl<T: Copy> Weights<T> {
    /// The results that can come up.
    pub fn results(&self) -> impl Iterator<Item = T> {
        self.results.iter().map(|&(result, _)| result)
    }

    /// Whether nothing can come up.
    pub fn is_empty(&self) -> bool {
        self.total == 0
    }

    /// Rolls once.
    #[inline(always)]
    pub fn roll(&self, dice: &mut impl Stream) -> Option<T> {
        let picked = (!self.is_empty()).then(|| dice.pick(self.total))?;
        let search = || self.results[self.results.partition_point(|&(_, sum)| sum <= picked)].0;
        Some(self.faces.get(picked as usize).copied().unwrap_or_else(search))
    }
}
