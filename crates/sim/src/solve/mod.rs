//! The searches that studies share. `docs/statistics.md` describes each method.

pub mod bisection;
pub mod break_even;
pub mod candidate_search;
pub mod curve;
pub mod equilibrium;
pub mod fleets;
pub mod matrix_game;
pub mod purchases;
pub mod race;
pub mod root_finder;
pub mod tactics;
