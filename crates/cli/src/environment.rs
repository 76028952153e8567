//! The settings that come from environment variables.

use seatrial_app::{Fault, Instructions};

const SIMD: &str = "SEATRIAL_SIMD";

/// Reads the limit on vector instructions, with which a new processor can be timed as an older one.
pub fn instructions() -> Result<Instructions, Fault> {
    let value = std::env::var_os(SIMD).unwrap_or_default();
    match value.to_string_lossy().trim().to_lowercase().as_str() {
        "" | "best" => Ok(Instructions::Best),
        "avx2" => Ok(Instructions::Avx2),
        "portable" => Ok(Instructions::Portable),
        _ => Err(Fault::new(format!(
            "the environment variable {SIMD} is {value:?}, which is not a choice"
        ))
        .help("the choices are best, avx2 and portable")),
    }
}
