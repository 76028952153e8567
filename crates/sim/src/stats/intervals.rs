//! Confidence intervals. `docs/statistics.md` says where each is used, and why.

// A platform's own logarithms differ in their last bit, which can change the order of two rows.
use libm::{erfc, log};

/// The normal quantile of a two-sided 95% interval.
pub const Z95: f64 = 1.959_963_984_540_054;

/// The family-wise error rate, which is the chance of any wrong verdict that a whole study allows itself.
pub const RISK: f64 = 0.05;

/// A point estimate with its confidence interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// The point estimate.
    pub value: f64,
    /// The interval's lower end.
    pub low: f64,
    /// The interval's upper end.
    pub high: f64,
}

impl Estimate {
    /// Returns `value` ± `margin`.
    pub fn around(value: f64, margin: f64) -> Self {
        Self { value, low: value - margin, high: value + margin }
    }

    /// Returns the margin of error, which is the distance from the value to the further end of the interval.
    pub fn margin(self) -> f64 {
        (self.value - self.low).max(self.high - self.value)
    }

    /// Whether all of the interval lies from `low` to `high`.
    pub fn within(self, low: f64, high: f64) -> bool {
        low <= self.low && self.high <= high
    }

    /// Whether none of the interval lies from `low` to `high`.
    pub fn outside(self, low: f64, high: f64) -> bool {
        self.high < low || high < self.low
    }

    /// Cuts the interval down to the range that is possible.
    pub fn clamp(self, min: f64, max: f64) -> Self {
        Self { low: self.low.max(min), high: self.high.min(max), ..self }
    }

    /// Widens the interval of a mean of `count` numbers from `min` to `max`, in case either extreme is too
    /// rare to have been seen yet. This is the rule of three, at the confidence that `z` stands for.
    pub(crate) fn widened_for_unseen(self, count: u64, z: f64, [min, max]: [f64; 2]) -> Self {
        let unseen = (log(2.0 / risk_of(z)) / count as f64).min(1.0);
        let low = self.low - unseen * (self.value - min).max(0.0);
        let high = self.high + unseen * (max - self.value).max(0.0);
        Self { low, high, ..self }
    }

    /// Sets the value to 0 if the interval includes 0. The interval is unchanged.
    pub fn zero_if_insignificant(self) -> Self {
        if self.outside(0.0, 0.0) { self } else { Self { value: 0.0, ..self } }
    }

    /// Passes the value and both ends of the interval through a monotonic function.
    pub fn map(self, function: impl Fn(f64) -> f64) -> Self {
        let (one, other) = (function(self.low), function(self.high));
        Self { value: function(self.value), low: one.min(other), high: one.max(other) }
    }

    /// Multiplies by an independent estimate that is above 0. The errors add in quadrature.
    pub fn times(self, other: Self) -> Self {
        let (value, from_other) = (self.value * other.value, self.value * other.margin());
        let low = value - libm::hypot((self.value - self.low) * other.value, from_other);
        let high = value + libm::hypot((self.high - self.value) * other.value, from_other);
        Self { value, low, high }
    }

    /// Subtracts an independent estimate, by Newcombe's method.
    pub fn minus(self, old: Self) -> Self {
        let (value, hypot) = (self.value - old.value, |a: f64, b: f64| (a * a + b * b).sqrt());
        let low = value - hypot(self.value - self.low, old.high - old.value);
        let high = value + hypot(self.high - self.value, old.value - old.low);
        Self { value, low, high }
    }
}

fn risk_of(z: f64) -> f64 {
    erfc(z / std::f64::consts::SQRT_2)
}

/// Returns the normal quantile of a two-sided interval that misses with probability `risk`.
pub fn z_for(risk: f64) -> f64 {
    bisect_boundary(0.0, 40.0, |z| risk_of(z) > risk)
}

/// Returns Wilson's score interval for a rate.
pub fn wilson(hits: u64, duels: u64, z: f64) -> Estimate {
    let (n, rate) = (duels as f64, hits as f64 / duels as f64);
    let centre = (hits as f64 + z * z / 2.0) / (n + z * z);
    let half_width = z * (n * rate * (1.0 - rate) + z * z / 4.0).sqrt() / (n + z * z);
    let low = if hits == 0 { 0.0 } else { centre - half_width };
    Estimate { value: rate, low, high: if hits == duels { 1.0 } else { centre + half_width } }
}

/// Bisects for the point between `inside` and `outside` at which `accepts` stops holding.
fn bisect_boundary(mut inside: f64, mut outside: f64, accepts: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..60 {
        let middle = (inside + outside) / 2.0;
        *(if accepts(middle) { &mut inside } else { &mut outside }) = middle;
    }
    outside
}

/// Returns an interval for a rate from Chernoff's bound. A verdict needs this one, since unlike Wilson's it
/// never misses more often than `risk`, however rare the outcome.
pub fn chernoff(hits: u64, duels: u64, risk: f64) -> Estimate {
    let rate = hits as f64 / duels as f64;
    let term = |seen: f64, p: f64| if seen == 0.0 { 0.0 } else { seen * log(seen / p) };
    let divergence = |p: f64| term(rate, p) + term(1.0 - rate, 1.0 - p);
    let accepts = |p: f64| duels as f64 * divergence(p) <= log(2.0 / risk);
    let [low, high] = [0.0, 1.0].map(|end| bisect_boundary(rate, end, accepts));
    Estimate { value: rate, low, high }
}

/// Returns Tango's interval for the change in a rate between paired duels. `gained` duels have the outcome
/// only in the new game, and `lost` duels have it only in the old.
pub fn tango(gained: u64, lost: u64, duels: u64, z: f64) -> Estimate {
    let (b, c, n) = (gained as f64, lost as f64, duels as f64);
    let accepts = |change: f64| {
        let linear = -b - c + (2.0 * n - b + c) * change;
        let discriminant = linear * linear + 8.0 * n * c * change * (1.0 - change);
        let lost_rate = (discriminant.max(0.0).sqrt() - linear) / (4.0 * n);
        (b - c - n * change).powi(2) <= z * z * n * (2.0 * lost_rate + change * (1.0 - change))
    };
    let value = (b - c) / n;
    let [low, high] = [-1.0, 1.0].map(|end| bisect_boundary(value, end, accepts));
    Estimate { value, low, high }
}

/// Returns the population variance of `count` numbers, from their sum and their sum of squares.
pub fn variance(sum: f64, squares: f64, count: u64) -> f64 {
    (squares / count as f64 - (sum / count as f64).powi(2)).max(0.0)
}

/// Returns an interval for the mean of whole numbers. It allows for the variance being an estimate, and is
/// infinite when there are too few numbers.
pub fn mean_interval(value: f64, variance: f64, count: u64, z: f64) -> Estimate {
    let n = count as f64;
    // As in Wilson's interval, numbers that all agree so far may yet differ by 1.
    let spread = (variance + z * z / n) / (n - z * z);
    Estimate::around(value, if n > z * z { z * spread.sqrt() } else { f64::INFINITY })
}
