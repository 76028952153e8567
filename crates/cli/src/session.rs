//! What every command that fights does first and last.

use std::path::PathBuf;
use std::sync::Arc;

use seatrial_config::{Fault, Faults, Game, Side};
use seatrial_kernel::limits;
use seatrial_report::{About, Document};
use seatrial_sim::{Effort, Runner, Tactics};

use crate::Status;
use crate::options::{self, GameOptions, Options, command_line, recorded_command};
use crate::outputs::{Outputs, warn};
use crate::progress::Bar;

pub struct Session {
    pub game: Game,
    pub runner: Runner,
    pub outputs: Outputs,
    pub options: Options,
    bar: Arc<Bar>,
}

/// Shows a checked game's warnings.
pub fn announced(game: Game) -> Game {
    game.warnings().iter().for_each(|warning| warn(warning));
    game
}

pub fn document(game: &Game, seed: u64, title: impl Into<String>) -> Document {
    let about = About {
        game: game.name().into(),
        game_hash: game.hash().into(),
        seed,
        version: env!("CARGO_PKG_VERSION"),
        command: recorded_command(),
        caveat: game.caveat(),
    };
    Document { title: title.into(), about, ..Document::default() }
}

impl Session {
    pub fn open(options: Options) -> Result<Self, Faults> {
        Self::open_with(options, &[])
    }

    /// `inputs` are other files that the command reads, and so must not write over.
    pub fn open_with(options: Options, inputs: &[PathBuf]) -> Result<Self, Faults> {
        let bar = Arc::new(Bar::new(options.output.quiet));
        let mut faults = Faults::default();
        let game = faults.keep(options.game.draft().and_then(|draft| draft.check())).map(announced);
        let inputs = [inputs, game.as_ref().map_or(&[], Game::files)].concat();
        let outputs = faults.keep(Outputs::new(&options.output, &inputs));
        let (Some(game), Some(outputs)) = (game, outputs) else { return Err(faults) };

        let duels = &options.duels;
        let runner = Runner::new(duels.threads.map(Into::into))
            .map_err(|why| {
                Fault::new(format!("cannot start the threads: {why}"))
                    .help("try fewer, with --threads")
            })?
            .with_seed(duels.seed)
            .with_effort(
                duels
                    .duels
                    .map(Effort::Duels)
                    .or(duels.precision.map(Effort::Precision))
                    .unwrap_or(Effort::Auto),
            )
            .with_tactics(if duels.tactics == options::Tactics::Best {
                Tactics::Best
            } else {
                Tactics::Own
            })
            .with_progress(bar.clone());
        Ok(Self { game, runner, outputs, options, bar })
    }

    pub fn pair(&self, a: &str, b: &str) -> Result<[Side; 2], Faults> {
        let mut faults = Faults::default();
        match [a, b].map(|side| faults.keep(self.game.side(side))) {
            [Some(a), Some(b)] => Ok([a, b]),
            _ => Err(faults),
        }
    }

    /// The sides that were typed, each once, or else the roster.
    pub fn sides(&self, typed: &[String]) -> Result<Vec<Side>, Faults> {
        if typed.len() > limits::SHIPS as usize {
            return Err(
                Fault::new(format!("a roster may have at most {} sides", limits::SHIPS)).into()
            );
        }
        let (mut sides, mut faults) = (Vec::new(), Faults::default());
        for side in typed.iter().filter_map(|side| faults.keep(self.game.side(side))) {
            if !sides.contains(&side) {
                sides.push(side);
            }
        }
        faults.or(if typed.is_empty() { self.game.roster().to_vec() } else { sides })
    }

    pub fn document(&self, title: impl Into<String>) -> Document {
        document(&self.game, self.runner.seed(), title)
    }

    /// The command that replays one duel of this run, in the game that `game` gives.
    pub fn replay_command(&self, game: &GameOptions, sides: &[Side; 2], duel: u64) -> String {
        let mut words = vec!["--duel".into(), duel.to_string()];
        words.extend(game.words());
        if self.runner.seed() != 1 {
            words.extend(["--seed".into(), self.runner.seed().to_string()]);
        }
        if self.runner.tactics() == Tactics::Best {
            words.extend(["--tactics".into(), "best".into()]);
        }
        let sides = sides.iter().map(Side::to_string).collect::<Vec<_>>();
        let words = match sides.iter().any(|side| side.starts_with('-')) {
            true => [words, vec!["--".into()], sides],
            false => [sides, words, Vec::new()],
        };
        command_line(["replay".into()].into_iter().chain(words.concat()))
    }

    pub fn clear_progress(&self) {
        self.bar.clear();
    }

    pub fn finish(&self, document: &Document, status: Status) -> Result<Status, Faults> {
        self.clear_progress();
        self.outputs.deliver(document)?;
        Ok(status)
    }
}

impl Drop for Session {
    /// So that an error is not printed over the bar.
    fn drop(&mut self) {
        self.clear_progress();
    }
}
