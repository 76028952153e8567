//! All of seatrial behind one call, [`run`]: a [`Request`] in, and a document out.
//!
//! It uses no clock, thread or path, and never blocks. Its caller brings the files, and an executor
//! that fights the duels.
//!
//! ```
//! use std::collections::HashMap;
//!
//! use seatrial_app::{InlineExecutor, Request, run};
//!
//! let request: Request = serde_json::from_str(
//!     r#"{
//!         "command": { "duel": { "a": "raider", "b": "hulk" } },
//!         "settings": { "game": { "game": "mine.toml" } }
//!     }"#,
//! )?;
//! let text = "extends = 'runegun'\nships.hulk = { base = 'hauler', guns = {} }";
//! let files = HashMap::from([("mine.toml".into(), text.into())]);
//! let document = futures::executor::block_on(run(&request, &files, &InlineExecutor))?;
//! assert!(document.worded_findings()[0].starts_with("raider wins 100%"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod columns;
mod commands;
mod context;
mod failure;
mod fleets;
mod inputs;
mod options;
mod pairings;
mod phrases;
mod prelude;
mod quantity;
mod request;
mod runnable;
mod settings;
mod shell;

pub use commands::Command;
pub use failure::Failure;
pub use request::{Request, parser, run};
pub use runnable::{OutputKind, Scope};
pub use seatrial_config::{Fault, Faults, Files, STOCK_GAMES};
pub use seatrial_sheets::is_a_sheet;
pub use seatrial_sim::{
    Batch, Counts, Effort, Executor, FightCache, InlineExecutor, Instructions, Progress, Tactics,
};
pub use settings::{DEFAULT_GAME_FILE, GameSource, Sampling, Settings};
pub use shell::command_words;
