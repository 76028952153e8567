//! The paired jackknife (JK2), which gives the standard error of any statistic of a stratified sample.

use seatrial_kernel::SUBSAMPLES;

use super::Estimate;

/// The number of strata in a sample. Each stratum holds two of the groups into which the kernel deals its duels.
pub(crate) const STRATA: usize = SUBSAMPLES / 2;
/// Student's t for a 95% interval, with one degree of freedom for each stratum.
const T95: f64 = 2.306;

/// A statistic of the full sample, followed by one replicate for each stratum. A replicate counts one group
/// of its stratum twice, and leaves the other out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Jackknife<T = f64>(pub [T; STRATA + 1]);

impl<T> Jackknife<T> {
    /// Calls `statistic` with 0 for the full sample, and then with the number of each replicate.
    pub fn from_fn(statistic: impl FnMut(usize) -> T) -> Self {
        Self(std::array::from_fn(statistic))
    }

    pub fn map(&self, statistic: impl Fn(&T) -> f64) -> Jackknife {
        Jackknife::from_fn(|at| statistic(&self.0[at]))
    }

    pub fn full_sample(&self) -> &T {
        &self.0[0]
    }
}

impl Jackknife {
    pub fn value(&self) -> f64 {
        self.0[0]
    }

    pub fn standard_error(&self) -> f64 {
        self.0[1..].iter().map(|replicate| (replicate - self.value()).powi(2)).sum::<f64>().sqrt()
    }

    /// Returns the sum of some statistics, each times its weight.
    pub fn weighted_sum(terms: &[(f64, Self)]) -> Self {
        Self::from_fn(|at| terms.iter().map(|(weight, term)| weight * term.0[at]).sum())
    }

    /// Subtracts replicate by replicate, so that the noise that the two statistics share cancels.
    pub fn minus(&self, other: &Self) -> Self {
        Self::from_fn(|at| self.0[at] - other.0[at])
    }

    /// Returns the value with its 95% interval.
    pub fn estimate(&self) -> Estimate {
        Estimate::around(self.value(), T95 * self.standard_error())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_error_of_a_mean_is_the_textbook_one() {
        // The two groups of each stratum differ by 4, so each has a variance of 8, and the mean one of 8 / 16.
        let mean = Jackknife::from_fn(|at| if at == 0 { 5.0 } else { 5.0 + 4.0 / 16.0 });
        assert!((mean.standard_error() - 0.5_f64.sqrt()).abs() < 1e-12);
    }
}
