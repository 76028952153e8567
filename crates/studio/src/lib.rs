//! The Rust half of the studio: all that the page in `web` knows of games, questions and answers.
//!
//! A designer's [`Project`] is the text of a game file. [`view`] shows it as tables, [`edit`] changes the
//! text, and [`ask`] answers a form. `bridge` gives them to JavaScript.

mod answer;
mod assist;
mod batch_codec;
mod bridge;
mod cell;
mod cursor;
mod derived_prices;
mod edit;
mod filled_form;
mod forms;
mod grid;
mod key_help;
mod new_rows;
mod open;
mod paste;
mod problem;
mod project;
mod proposal;
mod records;
mod renaming;
mod replay_frames;
mod rows;
mod self_test;
mod sheet;
mod typing;
mod view;
mod win_rate_map;
mod wording;
mod worth;

pub use answer::{CompletedRun, ask};
pub use assist::{complete, explain};
pub use batch_codec::{BatchEncoder, fight};
pub use edit::{TableEdit, edit};
pub use filled_form::FilledForm;
pub use forms::questions;
pub use open::{Example, OpenedFiles, examples, open, parents, stock_games};
pub use paste::{PastePlan, PasteRequest, paste};
pub use project::{Project, Uploads};
pub use self_test::passes_self_test;
pub use view::view;
