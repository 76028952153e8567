//! What a command works with, once its inputs have been read and checked.

use seatrial_config::message::Message;
use seatrial_config::{AssumptionSet, Game, Side, UncheckedGame, message};
use seatrial_report::{Block, Document, GameVersion, Provenance, ReplayOffer};
use seatrial_sim::{Runner, Tactics};

use crate::settings::{DEFAULT_SEED, GameSource, Settings};
use crate::shell::{command_line, command_words};

#[derive(Clone)]
pub struct Context<'a> {
    pub game: Game,
    /// The game before any sheet or `--set`. A proposed game file holds the differences from it.
    pub base: UncheckedGame,
    pub runner: Runner,
    pub settings: &'a Settings,
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
}

impl Context<'_> {
    /// Starts a document that records where it came from.
    pub fn document(&self, title: impl Into<String>) -> Document {
        let about = Provenance {
            game: self.game.name().into(),
            game_hash: self.game.hash().into(),
            seed: self.runner.seed(),
            version: env!("CARGO_PKG_VERSION"),
            command: self.settings.command_line.clone(),
            caveat: self.game.caveat(),
            notes: self.notes.clone(),
            warnings: self.warnings.clone(),
        };
        Document { title: title.into(), about, ..Document::default() }
    }

    /// Returns a context whose runner prices ships, and takes this share of the remaining progress.
    pub fn for_pricing(&self, share: f64) -> Self {
        let runner = self.runner.subtask(share).for_pricing(self.settings.sampling.tactics);
        Self { runner, ..self.clone() }
    }

    /// Returns a sentence that names the rules that a result depends on and the rulebook lacks.
    pub fn assumptions(&self, assumed: impl IntoIterator<Item = AssumptionSet>) -> Option<Message> {
        let rules = Vec::from_iter(self.game.describe_assumptions(assumed.into_iter().collect()));
        (!rules.is_empty()).then(|| message!("This rests on {}.", rules.join("; and on ")))
    }

    /// Follows a finding with its [`Self::assumptions`], if it has any.
    pub fn with_assumptions(&self, finding: Message, assumed: AssumptionSet) -> Message {
        Message::join([finding].into_iter().chain(self.assumptions([assumed])), " ")
    }

    /// Offers a replay of one duel of this run, in the game that `source` gives.
    pub fn replay_offer(
        &self,
        source: &GameSource,
        version: Option<GameVersion>,
        sides: &[Side; 2],
        duel: u64,
    ) -> Block {
        let (seed, tactics) = (self.runner.seed(), self.runner.tactics());
        let mut options = vec![("duel", duel.to_string())];
        options.extend(source.game.clone().map(|game| ("game", game)));
        options.extend(source.ships.clone().map(|sheet| ("ships", sheet)));
        options.extend(source.set.iter().map(|setting| ("set", setting.clone())));
        options.extend((seed != DEFAULT_SEED).then(|| ("seed", seed.to_string())));
        options.extend((tactics != Tactics::Own).then(|| ("tactics", tactics.name().into())));

        let sides = sides.each_ref().map(Side::to_string);
        let words = options.iter().flat_map(|(name, value)| [format!("--{name}"), value.clone()]);
        let command_line = command_line(command_words("replay", sides.to_vec(), words.collect()));
        let arguments = ["a", "b"].into_iter().zip(sides).chain(options).collect();
        Block::Replay(ReplayOffer { version, arguments, command_line })
    }
}
