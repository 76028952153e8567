//! The studio's Rust, with no browser. `scripts/tests/test_studio*.py` drive the page itself.

mod answers;
mod assist;
mod edits;
mod opening;
mod outcomes;
mod pastes;
mod rows;

use seatrial_config::{Game, UncheckedGame};
use seatrial_studio::{Project, stock_games};

fn new_project(text: &str) -> Project {
    Project { name: "mine.toml".into(), text: text.into(), kept: text.into(), ..Project::default() }
}

fn stock() -> [Project; 2] {
    [0, 1].map(|at| stock_games().swap_remove(at).1)
}

fn game(text: &str) -> Game {
    UncheckedGame::parse("mine.toml", text)
        .and_then(UncheckedGame::check)
        .unwrap_or_else(|faults| panic!("{faults}\n{text}"))
}

fn comments(text: &str) -> Vec<&str> {
    let mut comments =
        Vec::from_iter(text.lines().filter_map(|line| Some(line.split_once('#')?.1)));
    comments.sort_unstable();
    comments
}
