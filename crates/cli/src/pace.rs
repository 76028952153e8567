//! A time left that is honest, or none.

use std::time::Duration;

/// A pace that has held for less than this says little.
const LONG_ENOUGH: Duration = Duration::from_secs(1);
/// How far the paces of the earlier and the later half of a run may differ.
const STEADY: f64 = 1.3;

/// When it was asked, and how much was done by then.
#[derive(Default)]
pub struct Pace(Vec<(Duration, f64)>);

impl Pace {
    /// `done` is `None` while it is only a guess.
    pub fn time_left(&mut self, now: Duration, done: Option<f64>) -> Option<Duration> {
        let Some(done) = done else {
            self.0.clear();
            return None;
        };
        // Notes thin out as the run goes on, so that they stay few.
        let began = self.0.first().map_or(now, |note| note.0);
        if self.0.last().is_none_or(|note| now - note.0 > (now - began) / 100) {
            self.0.push((now, done));
        }
        let (first, middle) =
            (self.0[0], *self.0.iter().find(|note| note.0 - began >= (now - began) / 2)?);
        let pace = |from: (Duration, f64), to: (Duration, f64)| {
            (to.1 - from.1) / (to.0 - from.0).as_secs_f64()
        };
        let (earlier, later) = (pace(first, middle), pace(middle, (now, done)));
        let steady =
            now - began >= LONG_ENOUGH && earlier < STEADY * later && later < STEADY * earlier;
        Duration::try_from_secs_f64((1.0 - done) / later)
            .ok()
            .filter(|left| steady && *left >= LONG_ENOUGH / 2)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What is said after ten seconds of ticks.
    fn left(done: impl Fn(f64) -> Option<f64>) -> Option<u64> {
        let mut pace = Pace::default();
        let said = (0..=100).map(|tick| {
            pace.time_left(Duration::from_millis(100 * tick), done(tick as f64 / 10.0))
        });
        Vec::from_iter(said).pop().flatten().map(|left| left.as_secs_f64().round() as u64)
    }

    #[test]
    fn a_steady_run_has_a_time_left() {
        assert_eq!(left(|seconds| Some(seconds / 40.0)), Some(30));
        assert_eq!(left(|seconds| (seconds > 6.0).then_some(0.2 + seconds / 20.0)), Some(6));
    }

    #[test]
    fn a_run_that_has_stalled_or_is_guessed_at_has_none() {
        assert_eq!(left(|_| Some(0.0)), None);
        assert_eq!(left(|seconds| Some(seconds.min(7.0) / 10.0)), None);
        assert_eq!(left(|seconds| Some((seconds / 20.0).powi(2))), None);
        assert_eq!(left(|_| None), None);
    }
}
