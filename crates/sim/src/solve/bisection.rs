//! Finds where a test starts to hold, among whole numbers.

/// Halves the gap between a number that is not past the change and a higher one that is. Returns the
/// last number that is not past it.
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

/// Exponential search: goes out from a guess in doubling strides, and bisects the last stride. Returns the
/// last number that is not past the change, or as the error, the end that it reached without finding one.
pub(crate) async fn find_change(
    [least, most]: [i64; 2],
    guess: i64,
    mut is_past: impl AsyncFnMut(i64) -> bool,
) -> Result<i64, i64> {
    let mut near = guess.clamp(least, most);
    let starts_past = is_past(near).await;
    let mut stride = if starts_past { -1 } else { 1 };
    loop {
        let far = (near + stride).clamp(least, most);
        if far == near {
            return Err(near);
        } else if is_past(far).await != starts_past {
            return Ok(bisect(near.min(far), near.max(far), is_past).await);
        }
        (near, stride) = (far, 2 * stride);
    }
}

#[cfg(test)]
mod tests {
    use futures::executor::block_on;

    use super::*;

    #[test]
    fn it_finds_the_change_from_any_guess_or_names_the_end_that_it_reached() {
        for (first_past, guess) in
            (-12..=12).flat_map(|at| (-15..=15).map(move |guess| (at, guess)))
        {
            let expected = match first_past {
                ..=-9 => Err(-9),
                10.. => Err(9),
                _ => Ok(first_past - 1),
            };
            assert_eq!(
                block_on(find_change([-9, 9], guess, async |at| at >= first_past)),
                expected
            );
        }
    }
}
