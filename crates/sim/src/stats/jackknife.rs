//! The paired jackknife (JK2), which gives the error of any figure from a stratified sample.

use seatrial_kernel::HEATS;

use super::Estimate;

/// How many strata a sample has. Each stratum has two of the kernel's heats.
pub(crate) const STRATA: usize = HEATS / 2;
/// Student's t for a 95% interval, with one degree of freedom for each stratum.
const T95: f64 = 2.306;

/// A figure from the whole sample, followed by one replicate for each stratum. A replicate counts one
/// heat of its stratum twice, and leaves the other out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Jackknife<T = f64>(pub [T; STRATA + 1]);

impl<T> Jackknife<T> {
    /// `figure` is given 0 for the whole sample, and then the number of each replicate.
    pub fn of(figure: impl FnMut(usize) -> T) -> Self {
        Self(std::array::from_fn(figure))
    }

    pub fn map(&self, figure: impl Fn(&T) -> f64) -> Jackknife {
        Jackknife::of(|at| figure(&self.0[at]))
    }

    /// The figure from the whole sample.
    pub fn whole(&self) -> &T {
        &self.0[0]
    }
}

impl Jackknife {
    pub fn value(&self) -> f64 {
        self.0[0]
    }

    /// The standard error of the value.
    pub fn error(&self) -> f64 {
        self.0[1..].iter().map(|replicate| (replicate - self.value()).powi(2)).sum::<f64>().sqrt()
    }

    /// Subtracts replicate by replicate, so that the luck that the two figures share drops out.
    pub fn less(&self, other: &Self) -> Self {
        Self::of(|at| self.0[at] - other.0[at])
    }

    /// The value, with its 95% interval.
    pub fn estimate(&self) -> Estimate {
        Estimate::around(self.value(), T95 * self.error())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_error_of_a_mean_is_the_textbook_one() {
        // The two heats of each stratum differ by 4, so each has a variance of 8 and their mean one of 8 / 16.
        let mean = Jackknife::of(|at| if at == 0 { 5.0 } else { 5.0 + 4.0 / 16.0 });
        assert!((mean.error() - 0.5_f64.sqrt()).abs() < 1e-12);
    }
}
