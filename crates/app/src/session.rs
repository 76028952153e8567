//! What a question is answered with, once its inputs have been read.

use seatrial_config::{Assumed, Draft, Game, Side};
use seatrial_report::{About, Document};
use seatrial_sim::{Runner, Tactics};

use crate::request::{GameSource, Request, command_line, command_words};

#[derive(Clone)]
pub struct Session<'a> {
    pub game: Game,
    /// The game before any sheet or `--set`, which a proposal is written against.
    pub opened: Draft,
    pub runner: Runner,
    pub request: &'a Request,
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
}

impl Session<'_> {
    pub fn document(&self, title: impl Into<String>) -> Document {
        let about = About {
            game: self.game.name().into(),
            game_hash: self.game.hash().into(),
            seed: self.runner.seed(),
            version: env!("CARGO_PKG_VERSION"),
            command: self.request.command.clone(),
            caveat: self.game.caveat(),
            notes: self.notes.clone(),
            warnings: self.warnings.clone(),
        };
        Document { title: title.into(), about, ..Document::default() }
    }

    /// For pricing ships, as that part of the run.
    pub fn pricing(&self, part: f64) -> Self {
        Self { runner: self.runner.part(part).for_pricing(self.request.tactics), ..self.clone() }
    }

    /// A finding that says which rules of our own making some policies bring in.
    pub fn rests_on(&self, assumed: impl IntoIterator<Item = Assumed>) -> Option<String> {
        let ours = Vec::from_iter(self.game.assumptions(assumed.into_iter().collect()));
        (!ours.is_empty()).then(|| format!("This rests on {}.", ours.join("; and on ")))
    }

    /// The command that replays one duel of this run, in the game that `game` gives.
    pub fn replay_command(&self, game: &GameSource, sides: &[Side; 2], duel: u64) -> String {
        let mut words = vec!["--duel".into(), duel.to_string()];
        words.extend(game.words());
        if self.runner.seed() != 1 {
            words.extend(["--seed".into(), self.runner.seed().to_string()]);
        }
        if self.runner.tactics() != Tactics::Own {
            words.extend(["--tactics".into(), self.runner.tactics().name().into()]);
        }
        command_line(command_words("replay", sides.iter().map(Side::to_string).collect(), words))
    }
}
