//! Estimates the time left in a run, but only while its pace is steady.

use std::time::Duration;

/// No estimate is given until the pace has been measured for this long.
const MIN_DURATION: Duration = Duration::from_secs(1);
/// The paces of the earlier and the later half of a run may differ by this factor.
const MAX_PACE_RATIO: f64 = 1.3;

/// Samples of the elapsed time, and of the share of the run that was done by then.
#[derive(Default)]
pub struct EtaEstimator(Vec<(Duration, f64)>);

impl EtaEstimator {
    /// Records a sample and returns an estimate. `done` is `None` while it is only a guess.
    pub fn time_left(&mut self, now: Duration, done: Option<f64>) -> Option<Duration> {
        let Some(done) = done else {
            self.0.clear();
            return None;
        };
        // Samples get further apart as the run goes on, so that they stay few.
        let began = self.0.first().map_or(now, |sample| sample.0);
        if self.0.last().is_none_or(|sample| now - sample.0 > (now - began) / 100) {
            self.0.push((now, done));
        }
        let (first, middle) =
            (self.0[0], *self.0.iter().find(|sample| sample.0 - began >= (now - began) / 2)?);
        let pace = |from: (Duration, f64), to: (Duration, f64)| {
            (to.1 - from.1) / (to.0 - from.0).as_secs_f64()
        };
        let (earlier, later) = (pace(first, middle), pace(middle, (now, done)));
        let steady = now - began >= MIN_DURATION
            && earlier < MAX_PACE_RATIO * later
            && later < MAX_PACE_RATIO * earlier;
        Duration::try_from_secs_f64((1.0 - done) / later)
            .ok()
            .filter(|left| steady && *left >= MIN_DURATION / 2)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns the estimate in seconds, after ten seconds of ticks.
    fn left(done: impl Fn(f64) -> Option<f64>) -> Option<u64> {
        let mut pace = EtaEstimator::default();
        let estimates = (0..=100).map(|tick| {
            pace.time_left(Duration::from_millis(100 * tick), done(tick as f64 / 10.0))
        });
        Vec::from_iter(estimates).pop().flatten().map(|left| left.as_secs_f64().round() as u64)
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
