//! Searches for better policies, by hill climbing on their text.

mod differences;
mod mutations;
mod one_side;
mod reply;
mod trainee;
mod whole_game;

pub use one_side::{PolicyScore, TrainResult, Trained, train};
pub use reply::MIN_REPLY_GAIN;
pub use trainee::TrainedLine;
pub use whole_game::{
    LineChange, LineChangeKind, TrainedPolicy, WholeGameResult, train_whole_game,
};
