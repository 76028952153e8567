//! Why a request got no document.

use std::fmt;

use seatrial_config::Faults;

/// Why a request got no document.
#[derive(Debug)]
pub enum Failure {
    /// Everything that is wrong with the request and its files.
    BadInput(Faults),
    /// The executor stopped it.
    Cancelled,
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::BadInput(faults) => faults.fmt(f),
            Self::Cancelled => f.write_str("Interrupted."),
        }
    }
}

impl std::error::Error for Failure {}
