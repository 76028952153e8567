//! Why a request got no document.

use std::fmt;

use seatrial_config::Faults;

/// Why a request got no document.
#[derive(Debug)]
pub enum Failure {
    /// The request or its files have these faults.
    BadInput(Faults),
    /// The executor cancelled the run.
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
