//! One module for each question that a designer asks.

pub mod audit;
pub mod baseline;
pub mod break_even;
pub mod budget;
pub mod check;
pub mod diff;
pub mod matrix;
pub mod prices;
pub mod sweep;
pub mod tactics;
pub mod tune;
pub mod values;

/// Each two of `count` things, once, with the earlier first. `mirrors` adds each with itself.
pub(crate) fn pairs(count: usize, mirrors: bool) -> Vec<[usize; 2]> {
    (0..count).flat_map(|a| (a + usize::from(!mirrors)..count).map(move |b| [a, b])).collect()
}

/// From results in the order of [`pairs`], one for each ordered pair, row by row.
pub(crate) fn both_ways<T: Clone>(
    count: usize,
    mirrors: bool,
    results: Vec<T>,
    mirrored: impl Fn(T) -> T,
) -> Vec<T> {
    let mut rows = Vec::with_capacity(2 * results.len());
    for ([a, b], result) in pairs(count, mirrors).into_iter().zip(results) {
        if a != b {
            rows.push(([b, a], mirrored(result.clone())));
        }
        rows.push(([a, b], result));
    }
    rows.sort_by_key(|row| row.0);
    rows.into_iter().map(|row| row.1).collect()
}

pub(crate) fn swapped<T>([a, b]: [T; 2]) -> [T; 2] {
    [b, a]
}
