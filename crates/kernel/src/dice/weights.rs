//! A table of results with whole-number weights.

use std::ops::Range;

use serde::Deserialize;

use super::stream::Stream;

/// A table to roll on. A table whose weights are all 0 is never rolled.
#[derive(Clone, Debug, Hash, Deserialize)]
#[serde(from = "Vec<(T, u32)>")]
pub struct Weights<T> {
    /// Each result, with the faces that give it on a die that has one for each unit of weight.
    results: Vec<(T, Range<u32>)>,
}

impl<T> FromIterator<(T, u32)> for Weights<T> {
    fn from_iter<I: IntoIterator<Item = (T, u32)>>(weights: I) -> Self {
        let mut total = 0;
        let results =
            weights.into_iter().filter(|&(_, weight)| weight > 0).map(|(result, weight)| {
                total += weight;
                (result, total - weight..total)
            });
        Self { results: results.collect() }
    }
}

impl<T> From<Vec<(T, u32)>> for Weights<T> {
    fn from(weights: Vec<(T, u32)>) -> Self {
        weights.into_iter().collect()
    }
}

impl<T> Weights<T> {
    /// Lists each result whose weight is above 0.
    pub(crate) fn iter(&self) -> impl Iterator<Item = &T> {
        self.results.iter().map(|(result, _)| result)
    }

    /// Maps each result to another, and drops those that map to `None`.
    pub(crate) fn filter_map<U>(&self, other: impl Fn(&T) -> Option<U>) -> Weights<U> {
        self.results
            .iter()
            .filter_map(|(result, faces)| Some((other(result)?, faces.end - faces.start)))
            .collect()
    }
}

impl<T: Copy> Weights<T> {
    pub(crate) fn faces(&self) -> &[(T, Range<u32>)] {
        &self.results
    }

    pub(crate) fn total(&self) -> u32 {
        self.results.last().map_or(0, |(_, faces)| faces.end)
    }

    /// Rolls once on the table, unless it is empty.
    #[inline(always)]
    pub fn roll(&self, dice: &mut Stream) -> Option<T> {
        (self.total() > 0).then(|| self.result(dice.pick(self.total())))
    }

    #[inline]
    pub(crate) fn result(&self, face: u32) -> T {
        self.results
            [self.results.iter().map(|(_, faces)| usize::from(faces.end <= face)).sum::<usize>()]
        .0
    }
}
