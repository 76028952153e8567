//! Intervals. The manual's page on statistics says where each is used, and why.

// A platform's own logarithms differ in their last bit, which can change the order of two rows.
use libm::{erfc, log};

/// The normal quantile of a two-sided 95% interval.
pub const Z95: f64 = 1.959_963_984_540_054;

/// The chance of any wrong verdict that a whole study allows itself.
pub const RISK: f64 = 0.05;

/// A figure with its interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// The best guess.
    pub value: f64,
    /// The interval's lower end.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
}

impl Estimate {
    /// `value` ± `margin`.
    pub fn around(value: f64, margin: f64) -> Self {
        Self { value, low: value - margin, high: value + margin }
    }

    /// How far the interval reaches from the value, on its longer side.
    pub fn margin(self) -> f64 {
        (self.value - self.low).max(self.high - self.value)
    }

    /// Whether all of the interval lies from `low` to `high`.
    pub fn within(self, low: f64, high: f64) -> bool {
        low <= self.low && self.high <= high
    }

    /// Whether none of it does.
    pub fn outside(self, low: f64, high: f64) -> bool {
        self.high < low || high < self.low
    }

    /// Cuts the interval down to what is possible.
    pub fn clamp(self, least: f64, most: f64) -> Self {
        Self { low: self.low.max(least), high: self.high.min(most), ..self }
    }

    /// For a mean of `count` numbers from `least` to `most`: allows for either end being so rare that
    /// none has been seen yet, at the risk that `z` stands for.
    pub fn with_unseen(self, count: u64, z: f64, [least, most]: [f64; 2]) -> Self {
        let unseen = (log(2.0 / risk_of(z)) / count as f64).min(1.0);
        Self {
            low: self.low - unseen * (self.value - least).max(0.0),
            high: self.high + unseen * (most - self.value).max(0.0),
            ..self
        }
    }

    /// A gain or a loss that is within the noise counts as none. The interval stays.
    pub(crate) fn or_nothing(self) -> Self {
        if self.outside(0.0, 0.0) { self } else { Self { value: 0.0, ..self } }
    }

    /// Passes it through a function that only rises or only falls.
    pub fn map(self, function: impl Fn(f64) -> f64) -> Self {
        let (one, other) = (function(self.low), function(self.high));
        Self { value: function(self.value), low: one.min(other), high: one.max(other) }
    }

    /// Its product with an independent estimate that is above 0.
    pub fn times(self, other: Self) -> Self {
        let (value, more) = (self.value * other.value, self.value * other.margin());
        Self {
            value,
            low: value - libm::hypot((self.value - self.low) * other.value, more),
            high: value + libm::hypot((self.high - self.value) * other.value, more),
        }
    }

    /// The change from an independent estimate to this one (Newcombe's method).
    pub fn since(self, old: Self) -> Self {
        let (value, hypot) = (self.value - old.value, |a: f64, b: f64| (a * a + b * b).sqrt());
        Self {
            value,
            low: value - hypot(self.value - self.low, old.high - old.value),
            high: value + hypot(self.high - self.value, old.value - old.low),
        }
    }
}

fn risk_of(z: f64) -> f64 {
    erfc(z / std::f64::consts::SQRT_2)
}

/// The quantile of a two-sided interval that misses with chance `risk`.
pub fn z_for(risk: f64) -> f64 {
    edge(0.0, 40.0, |z| risk_of(z) > risk)
}

/// Wilson's interval for a rate.
pub fn wilson(hits: u64, duels: u64, z: f64) -> Estimate {
    let (n, rate) = (duels as f64, hits as f64 / duels as f64);
    let centre = (hits as f64 + z * z / 2.0) / (n + z * z);
    let reach = z * (n * rate * (1.0 - rate) + z * z / 4.0).sqrt() / (n + z * z);
    let low = if hits == 0 { 0.0 } else { centre - reach };
    Estimate { value: rate, low, high: if hits == duels { 1.0 } else { centre + reach } }
}

/// The point between `inside` and `outside` where `accepts` stops holding.
fn edge(mut inside: f64, mut outside: f64, accepts: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..60 {
        let middle = (inside + outside) / 2.0;
        *(if accepts(middle) { &mut inside } else { &mut outside }) = middle;
    }
    outside
}

/// Chernoff's bound for a rate. Unlike Wilson's interval it never misses more often than `risk`,
/// however rare the outcome, which a verdict needs.
pub fn chernoff(hits: u64, duels: u64, risk: f64) -> Estimate {
    let rate = hits as f64 / duels as f64;
    let part =
        |seen: f64, supposed: f64| if seen == 0.0 { 0.0 } else { seen * log(seen / supposed) };
    let accepts =
        |p: f64| duels as f64 * (part(rate, p) + part(1.0 - rate, 1.0 - p)) <= log(2.0 / risk);
    Estimate { value: rate, low: edge(rate, 0.0, accepts), high: edge(rate, 1.0, accepts) }
}

/// Tango's interval for the change in a rate between paired duels, of which `gained` have the
/// outcome only in the new game and `lost` only in the old.
pub fn tango(gained: u64, lost: u64, duels: u64, z: f64) -> Estimate {
    let (b, c, n) = (gained as f64, lost as f64, duels as f64);
    let accepts = |change: f64| {
        let linear = -b - c + (2.0 * n - b + c) * change;
        let lost_rate = ((linear * linear + 8.0 * n * c * change * (1.0 - change)).max(0.0).sqrt()
            - linear)
            / (4.0 * n);
        (b - c - n * change).powi(2) <= z * z * n * (2.0 * lost_rate + change * (1.0 - change))
    };
    let value = (b - c) / n;
    Estimate { value, low: edge(value, -1.0, accepts), high: edge(value, 1.0, accepts) }
}

/// The variance of whole numbers with this sum and this sum of squares.
pub fn variance(sum: f64, squares: f64, count: u64) -> f64 {
    (squares / count as f64 - (sum / count as f64).powi(2)).max(0.0)
}

/// An interval for the mean of whole numbers. It allows for the variance being a guess, and is
/// endless when there are too few numbers to tell.
pub fn mean(value: f64, variance: f64, count: u64, z: f64) -> Estimate {
    let n = count as f64;
    // As in Wilson's interval, numbers that all agree so far may yet differ by 1.
    let spread = (variance + z * z / n) / (n - z * z);
    Estimate::around(value, if n > z * z { z * spread.sqrt() } else { f64::INFINITY })
}
