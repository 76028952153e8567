//! The rules of seatrial's two games, with no I/O, clock or threads.
//!
//! A [`Game`] turns two [`Lineup`]s into a [`Matchup`]. A duel of that matchup depends only on
//! a seed and its own number, so any duel can be tallied, explained or replayed on its own.
//!
//! Games are usually read from a game file by `seatrial-config`, and fought in bulk by
//! `seatrial-sim`. The numbers in a game must keep to [`limits`].

pub mod dice;
pub mod house;
pub mod keys;
pub mod limits;
pub mod parts;
pub mod policy;
pub mod runegun;
pub mod vessel;

mod simulator;
mod catalog;
mod common_keys;
mod crew_and_powers;
mod condition;
mod counter;
mod explanation;
mod fight;
mod game;
mod keyword;
mod lanes;
mod narrator;
mod officer_set;
mod outcome;
mod recorder;
mod ruleset;
mod schedule;
mod seating;
mod setup;
mod ships;

pub use catalog::{Catalog, Lineup, CatalogShip, Squadron};
pub use crew_and_powers::{PowerOutcome, CrewAndPowers, ShipCounts, Power};
pub use condition::{ConditionSpec, StockCondition};
pub use explanation::{HouseCounter, Explanation, Factor, SUBSAMPLES, Subsample, Legend, Measure, Split, Survivors};
pub use game::{
    Simulator, Game, Instructions, LogLine, Matchup, Pruning, SimulatorOptions, Frame, ScriptedDuel, ShipSnapshot, Width,
};
pub use keyword::Keyword;
pub use outcome::{Ending, Outcome};
pub use ruleset::{CommonRules, CommonShipKeys, GameOf, Ruleset};
