//! The searches that studies share. The manual's page on statistics describes each method.

pub(crate) mod bisection;
pub(crate) mod curve;
pub(crate) mod equilibrium;
pub(crate) mod fleets;
pub(crate) mod level;
pub(crate) mod level_search;
pub mod matrix_game;
pub(crate) mod race;
pub(crate) mod search;
pub(crate) mod tactics;
