//! Answers a designer's questions from tallies of duels, with no clock or thread of its own.
//!
//! A [`Runner`] holds the seed and the effort. Each module of [`studies`] asks the runner for duels, which
//! it sends in [`Batch`]es to an [`Executor`]. No result depends on which executor fights them.
//!
//! ```
//! use seatrial_config::Game;
//! use seatrial_kernel::Outcome;
//! use seatrial_sim::{Effort, Runner, studies::matrix::matrix};
//!
//! let game = Game::stock("runegun")?.with_setting("edit", "ships.raider.hp=220")?;
//! let runner = Runner::default().with_effort(Effort::Duels(2_000));
//! let table = runner.block_on(matrix(&runner, &game, game.roster()));
//! for row in table.rows() {
//!     let ([a, b], wins) = (&row.sides, row.tally.rate(Outcome::AWins));
//!     println!("{a} beats {b} {:.3} of the time ({:.3} to {:.3})", wins.value, wins.low, wins.high);
//! }
//! assert_eq!(table.rows().count(), 5 * 5);
//! # Ok::<(), seatrial_config::Faults>(())
//! ```

pub mod stats;
pub mod studies;

mod float_order;
mod run;
mod solve;

pub use run::accumulator::Accumulator;
pub use run::batch::{Batch, Counts};
pub use run::cache::FightCache;
pub use run::executor::{Cancelled, Executor, InlineExecutor, Progress};
pub use run::pair_table::{Mirror, PairTable};
pub use run::paired::PairedTally;
pub use run::pairing::{Mix, Pairing, Purchase};
pub use run::runner::{Effort, Runner, Tactics};
pub use run::tally::Tally;
pub use seatrial_kernel::Instructions;
pub use solve::candidate_search::SearchCoverage;
pub use solve::purchases::{FleetListing, Item, SquadronListing, describe_parts};
pub use stats::Estimate;
