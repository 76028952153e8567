//! Reads all that a request names before any fight, so that every fault comes in one report.

use std::collections::HashSet;

use indexmap::IndexSet;
use seatrial_config::message::OptionName;
use seatrial_config::values::ValueSeries;
use seatrial_config::{
    Fault, Faults, Files, Game, Goal, NameIndex, STOCK_GAMES, Side, UncheckedGame, message,
};
use seatrial_kernel::limits;
use seatrial_report::list_text;
use seatrial_sheets::take_ships;
use seatrial_sim::{Effort, Runner};

use crate::context::Context;
use crate::options::{FleetBudget, MAX_EFFORT, SearchEffort};
use crate::quantity::MAX_MONEY;
use crate::settings::{DEFAULT_GAME_FILE, GameSource, Settings};

/// A game, as far as it could be read.
#[derive(Default)]
pub struct LoadedGame {
    pub game: Option<Game>,
    /// The names of its ships and policies, which may be known even if the game has faults.
    pub names: Option<NameIndex>,
    /// The game as it was written, before any sheet or edit.
    base: Option<UncheckedGame>,
    /// The game after its sheet and its edits, before it was checked.
    unchecked: Option<UncheckedGame>,
}

/// Reads a command's inputs and collects their faults. A method returns `None` only if it, or an
/// earlier one, has recorded a fault.
pub struct Inputs<'a> {
    pub settings: &'a Settings,
    pub files: &'a dyn Files,
    pub faults: Faults,
    runner: Runner,
    notes: IndexSet<String>,
    warnings: IndexSet<String>,
}

impl<'a> Inputs<'a> {
    pub fn new(settings: &'a Settings, files: &'a dyn Files, runner: &Runner) -> Self {
        let (faults, notes, warnings) = Default::default();
        let mut inputs = Self { settings, files, faults, runner: runner.clone(), notes, warnings };
        match settings.sampling.effort() {
            Effort::Auto => {}
            Effort::Duels(duels) => {
                inputs.check_range("duels", duels as f64, [1.0, Effort::MAX_DUELS])
            }
            Effort::Precision(margin) => {
                inputs.check_range("precision", margin, [Effort::MIN_MARGIN, 1.0])
            }
        }
        inputs
    }

    /// Checks an argument's range, since a request need not have come through the parser.
    pub fn check_range(&mut self, name: &str, number: f64, [min, max]: [f64; 2]) {
        if !(min..=max).contains(&number) {
            self.faults
                .push(Fault::new(format!("`{name}` must be from {min} to {max}, not {number}")));
        }
    }

    /// Checks the range of a `--budget`, and returns it.
    pub fn budget(&mut self, budget: Option<u64>) -> Option<u128> {
        budget
            .inspect(|&budget| self.check_range("budget", budget as f64, [1.0, MAX_MONEY]))
            .map(Into::into)
    }

    /// Checks the range of an `--effort`, and returns it.
    pub fn effort(&mut self, SearchEffort { times }: SearchEffort) -> u32 {
        self.check_range("effort", times.into(), [1.0, MAX_EFFORT.into()]);
        times
    }

    /// Makes each side of every fight as many copies of itself as the budget buys, if there is one.
    pub fn buy_fleets(&mut self, FleetBudget { budget }: FleetBudget) {
        let budget = self.budget(budget);
        self.runner = self.runner.with_budget(budget);
    }

    /// Opens the game that a source names, without its sheet and its edits.
    pub fn open(&self, source: &GameSource) -> Result<UncheckedGame, Faults> {
        let default = || {
            if self.files.exists(DEFAULT_GAME_FILE) { DEFAULT_GAME_FILE } else { STOCK_GAMES[0] }
        };
        UncheckedGame::open(source.game.as_deref().unwrap_or_else(default), self.files)
    }

    /// Loads a game. `changes` are further edits, which faults attribute to `--change`.
    pub fn load(&mut self, source: &GameSource, changes: &[String]) -> LoadedGame {
        let Some(mut unchecked) = self.faults.ok_or_record(self.open(source)) else {
            return LoadedGame::default();
        };
        let base = Some(unchecked.clone());
        if let Some(sheet) = &source.ships {
            take_ships(&mut unchecked, sheet, self.files);
        }
        source.set.iter().for_each(|setting| unchecked.set("--set", setting));
        changes.iter().for_each(|setting| unchecked.set("--change", setting));
        let (names, game) =
            (unchecked.names(), self.faults.ok_or_record(unchecked.clone().check()));
        self.notes.extend(game.iter().flat_map(Game::notes).cloned());
        self.warnings.extend(game.iter().flat_map(Game::warnings));
        LoadedGame { game, names, base, unchecked: Some(unchecked) }
    }

    /// Loads the game that the request names.
    pub fn load_game(&mut self) -> LoadedGame {
        self.load(&self.settings.game, &[])
    }

    /// Reads the game's goals, and checks that the budget of each buys its sides.
    pub fn goals(&mut self, loaded: &LoadedGame) -> Option<Vec<Goal>> {
        let game = loaded.game.as_ref()?;
        let goals = self.faults.ok_or_record(game.goals())?;
        // An entry with several bounds is several goals, whose fault is reported once.
        let mut reported = HashSet::new();
        for goal in goals {
            let causes =
                goal.sides.iter().filter_map(|side| game.check_budget(side, goal.budget?).err());
            for cause in causes.filter(|cause| reported.insert(cause.clone())) {
                self.faults.push(Fault::at(&goal.budget_origin, cause));
            }
        }
        Some(goals.to_vec())
    }

    /// Checks that the game accepts each of a key's values.
    pub fn check_values(&mut self, loaded: &LoadedGame, values: Option<&ValueSeries>) {
        let checked = values.and_then(|values| match &loaded.game {
            Some(game) => Some(values.check(game)),
            None => Some(values.check_first(loaded.unchecked.clone()?)),
        });
        checked.map(|checked| self.faults.ok_or_record(checked));
    }

    /// Refuses ships that have no price.
    pub fn require_prices<'s>(
        &mut self,
        loaded: &LoadedGame,
        sides: impl IntoIterator<Item = &'s Side>,
    ) {
        let Some(game) = &loaded.game else { return };
        let names = unpriced_ships(game, sides);
        if let Some(first) = names.first() {
            let message = format!(
                "this needs the price of each ship, and there is no `cost` for {}",
                list_text(&names)
            );
            let help = format!("give `{first}` a cost, or name only ships that have one");
            self.faults.push(Fault::new(message).help(help));
        }
    }

    /// Refuses sides that the fleets' budget cannot buy. Returns whether it refused none.
    pub fn check_affordable<'s>(
        &mut self,
        game: Option<&Game>,
        sides: impl IntoIterator<Item = &'s Side>,
    ) -> bool {
        let Some((game, budget)) = game.zip(self.runner.budget()) else { return true };
        let causes = Vec::from_iter(
            sides.into_iter().filter_map(|side| game.check_budget(side, budget).err()),
        );
        for cause in &causes {
            let help = message!("change {}, or name other sides", OptionName::Budget);
            self.faults.push(Fault::new(cause).help(help));
        }
        causes.is_empty()
    }

    /// Calls [`Self::check_affordable`] at each of a key's values, or at both ends of very many.
    pub fn check_affordable_at(
        &mut self,
        loaded: &LoadedGame,
        values: Option<&ValueSeries>,
        sides: &[Side],
    ) {
        let (Some(game), Some(values), Some(_)) = (&loaded.game, values, self.runner.budget())
        else {
            return;
        };
        let step = if values.count() > limits::SHIPS as usize { values.count() - 1 } else { 1 };
        _ = (0..values.count())
            .step_by(step)
            .all(|index| self.check_affordable(values.apply(game, index).ok().as_ref(), sides));
    }

    pub fn parse_side(&mut self, loaded: &LoadedGame, text: &str) -> Option<Side> {
        self.faults.ok_or_record(loaded.names.as_ref()?.parse_side(text))
    }

    pub fn parse_pair(&mut self, loaded: &LoadedGame, texts: [&str; 2]) -> Option<[Side; 2]> {
        let [a, b] = texts.map(|text| self.parse_side(loaded, text));
        Some([a?, b?])
    }

    /// Parses some sides, and drops repeats. If none are given, it returns the game's roster.
    pub fn parse_sides(&mut self, loaded: &LoadedGame, texts: &[String]) -> Option<Vec<Side>> {
        if texts.is_empty() {
            return Some(loaded.game.as_ref()?.roster().to_vec());
        } else if texts.len() > limits::SHIPS as usize {
            self.faults
                .push(Fault::new(format!("a roster may have at most {} sides", limits::SHIPS)));
            return None;
        }
        let sides =
            IndexSet::<_>::from_iter(texts.iter().map(|text| self.parse_side(loaded, text)));
        sides.into_iter().collect()
    }

    /// Ends the reading, and returns its faults if there were any. `rest` is whatever else the
    /// command read, which is then known to be there.
    pub fn finish<T>(
        self,
        loaded: LoadedGame,
        rest: Option<T>,
    ) -> Result<(Context<'a>, T), Faults> {
        let Self { settings, files, mut faults, runner, notes, warnings } = self;
        let [notes, warnings] = [notes, warnings].map(Vec::from_iter);
        faults.ok_or_record(files.on_inputs_read(&notes, &warnings));
        let (Some(game), Some(base), Some(rest)) = (loaded.game, loaded.base, rest) else {
            return Err(faults);
        };
        faults.into_result((Context { game, base, runner, settings, notes, warnings }, rest))
    }

    /// Does all the reading for a command that needs only the game and two sides.
    pub fn finish_with_pair(
        mut self,
        texts: [&str; 2],
    ) -> Result<(Context<'a>, [Side; 2]), Faults> {
        let loaded = self.load_game();
        let sides = self.parse_pair(&loaded, texts);
        self.check_affordable(loaded.game.as_ref(), sides.iter().flatten());
        self.finish(loaded, sides)
    }

    /// Does all the reading for a command that needs only the game and a list of sides.
    pub fn finish_with_sides(
        mut self,
        texts: &[String],
    ) -> Result<(Context<'a>, Vec<Side>), Faults> {
        let loaded = self.load_game();
        let sides = self.parse_sides(&loaded, texts);
        self.check_affordable(loaded.game.as_ref(), sides.iter().flatten());
        self.finish(loaded, sides)
    }
}

/// Returns the names of the ships in some sides that have no price.
pub fn unpriced_ships<'a, 's>(
    game: &'a Game,
    sides: impl IntoIterator<Item = &'s Side>,
) -> IndexSet<&'a str> {
    let ships =
        sides.into_iter().flat_map(Side::groups).map(|part| &game.catalog().ships[part.ship]);
    ships.filter(|ship| ship.hull_cost.is_none()).map(|ship| &*ship.name).collect()
}
