//! Orders items by a floating-point key. Items that tie keep their order, so results are reproducible.

pub fn sort_ascending<T>(items: &mut [T], key: impl Fn(&T) -> f64) {
    items.sort_by(|one, other| key(one).total_cmp(&key(other)));
}

pub fn sort_descending<T>(items: &mut [T], key: impl Fn(&T) -> f64) {
    sort_ascending(items, |item| -key(item));
}

/// Returns the first item with the lowest key.
pub fn argmin<T>(items: impl Iterator<Item = T>, key: impl Fn(&T) -> f64) -> Option<T> {
    items.min_by(|one, other| key(one).total_cmp(&key(other)))
}
