//! Answers a designer's questions from tallies of duels, with no clock or thread of its own.
//!
//! A [`Runner`] holds the seed and how hard to try. Each module of [`studies`] asks it for duels, and
//! it sends them in [`Batch`]es to an [`Executor`]. No result depends on who fights them.
//!
//! ```
//! use seatrial_config::Game;
//! use seatrial_kernel::Outcome;
//! use seatrial_sim::{Effort, Runner, studies::matrix::matrix};
//!
//! let game = Game::stock("runegun")?.with("edit", "ships.raider.hp=220")?;
//! let runner = Runner::default().with_effort(Effort::Duels(2_000));
//! let square = runner.wait(matrix(&runner, &game, game.roster()));
//! for row in square.rows() {
//!     let ([a, b], wins) = (&row.sides, row.tally.rate(Outcome::AWins));
//!     println!("{a} beats {b} {:.3} of the time ({:.3} to {:.3})", wins.value, wins.low, wins.high);
//! }
//! assert_eq!(square.rows().count(), 5 * 5);
//! # Ok::<(), seatrial_config::Faults>(())
//! ```

pub mod solve;
pub mod stats;
pub mod studies;

mod run;

pub use run::batch::{Batch, Counts};
pub use run::cache::FightCache;
pub use run::count::Count;
pub use run::executor::{Cancelled, Executor, Inline, Progress};
pub use run::paired::Paired;
pub use run::pairing::{Bought, Mix, Pairing};
pub use run::runner::{Effort, Runner, Tactics};
pub use run::square::{Mirror, Square};
pub use run::tally::Tally;
pub use solve::search::Searched;
pub use stats::Estimate;
