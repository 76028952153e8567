//! Finds where a monotonic predicate on whole numbers starts to hold.

/// Returns the last number for which `is_past` is false. It must be false at `before`, and true at `after`.
pub(crate) async fn bisect(
    mut before: i64,
    mut after: i64,
    mut is_past: impl AsyncFnMut(i64) -> bool,
) -> i64 {
    while after - before > 1 {
        let middle = before.midpoint(after);
        *(if is_past(middle).await { &mut after } else { &mut before }) = middle;
    }
    before
}

/// Goes out from a guess in doubling strides, and bisects the last stride. Returns the last number for
/// which `is_past` is false. If the predicate never changes, the error is the bound that was reached.
pub(crate) async fn exponential_search(
    [min, max]: [i64; 2],
    guess: i64,
    mut is_past: impl AsyncFnMut(i64) -> bool,
) -> Result<i64, i64> {
    let mut near = guess.clamp(min, max);
    let starts_past = is_past(near).await;
    let mut stride = if starts_past { -1 } else { 1 };
    loop {
        let far = (near + stride).clamp(min, max);
        if far == near {
            return Err(near);
        } else if is_past(far).await != starts_past {
            return Ok(bisect(near.min(far), near.max(far), is_past).await);
        }
        (near, stride) = (far, 2 * stride);
    }
}

/// Returns up to `points` evenly spaced indices into a list of `len` items, including its first and last.
pub(crate) fn evenly_spaced(len: usize, points: usize) -> impl Iterator<Item = usize> {
    let points = points.min(len);
    (0..points).map(move |point| point * (len - 1) / (points - 1).max(1))
}

#[cfg(test)]
mod tests {
    use futures::executor::block_on;

    use super::*;

    #[test]
    fn it_finds_the_change_from_any_guess_or_names_the_end_that_it_reached() {
        let cases = (-12..=12).flat_map(|at| (-15..=15).map(move |guess| (at, guess)));
        for (first_past, guess) in cases {
            let expected = match first_past {
                ..=-9 => Err(-9),
                10.. => Err(9),
                _ => Ok(first_past - 1),
            };
            let search = exponential_search([-9, 9], guess, async |at| at >= first_past);
            assert_eq!(block_on(search), expected);
        }
    }
}
