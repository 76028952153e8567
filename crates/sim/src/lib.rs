//! Fights seatrial's duels in parallel, and answers a designer's questions from the tallies.
//!
//! A [`Runner`] holds the threads, the seed and how hard to try. Each module of [`studies`] asks
//! it for duels, and no result depends on the number of threads.
//!
//! ```
//! use seatrial_config::Game;
//! use seatrial_kernel::Outcome;
//! use seatrial_sim::{Effort, Runner, studies::matrix::matrix};
//!
//! let game = Game::open("runegun")?.with("edit", "ships.raider.hp=220")?;
//! let runner = Runner::new(None)?.with_effort(Effort::Duels(2_000));
//! let rows = matrix(&runner, &game, game.roster());
//! for row in &rows {
//!     let ([a, b], wins) = (&row.sides, row.tally.rate(Outcome::AWins));
//!     println!("{a} beats {b} {:.3} of the time ({:.3} to {:.3})", wins.value, wins.low, wins.high);
//! }
//! assert_eq!(rows.len(), 5 * 5);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod solver;
pub mod stats;
pub mod studies;

mod arenas;
mod driver;
mod mixes;
mod paired;
mod pairing;
mod runner;
mod tally;

pub use paired::Paired;
pub use pairing::{Mix, Pairing};
pub use runner::{Effort, Progress, Runner, Tactics};
pub use stats::Estimate;
pub use tally::Tally;
