//! All of seatrial behind one call, [`run`]: a [`Request`] in, and a document out.
//!
//! It uses no clock, thread or path, and never blocks. Its caller brings the files, and an executor
//! that fights the duels.
//!
//! ```
//! use std::collections::HashMap;
//!
//! use seatrial_app::{Inline, Request, run};
//!
//! let request: Request = serde_json::from_str(
//!     r#"{ "question": { "duel": { "a": "raider", "b": "hulk" } }, "game": { "game": "mine.toml" } }"#,
//! )?;
//! let text = "extends = 'runegun'\nships.hulk = { base = 'hauler', guns = {} }";
//! let files = HashMap::from([("mine.toml".into(), text.into())]);
//! let document = futures::executor::block_on(run(&request, &files, &Inline))?;
//! assert!(document.findings[0].starts_with("raider wins 100%"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod failure;
mod inputs;
mod present;
mod questions;
mod request;
mod session;

pub use failure::Failure;
pub use questions::run;
pub use request::{
    GameSource, OWN_GAME, Question, Request, ValueTable, command_line, command_words,
};
pub use seatrial_config::{Fault, Faults, Files, STOCK_GAMES};
pub use seatrial_sheets::is_a_sheet;
pub use seatrial_sim::{Batch, Counts, Effort, Executor, FightCache, Inline, Progress, Tactics};
