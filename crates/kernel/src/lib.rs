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

mod catalog;
mod common_keys;
mod condition;
mod counter;
mod crew_and_powers;
mod explanation;
mod fight;
mod game;
mod keyword;
mod lanes;
mod line_context;
mod narrator;
mod officer_set;
mod outcome;
mod recorder;
mod ruleset;
mod schedule;
mod seating;
mod setup;
mod ships;
mod simulator;

pub use catalog::{Catalog, CatalogShip, Lineup, Squadron};
pub use condition::{ConditionSpec, StockCondition};
pub use crew_and_powers::{CrewAndPowers, Power, PowerOutcome, ShipCounts};
pub use explanation::{
    CounterLabel, Explanation, Factor, HouseCounter, Legend, SUBSAMPLES, Split, Subsample,
    Survivors,
};
pub use game::{
    Frame, Game, Instructions, LogLine, Matchup, Pruning, ScriptedDuel, ShipSnapshot, Simulator,
    SimulatorOptions, Width,
};
pub use keyword::Keyword;
pub use line_context::{LineContext, LineOwner};
pub use outcome::{Ending, Outcome};
pub use ruleset::{CommonRules, CommonShipKeys, GameOf, Ruleset};
