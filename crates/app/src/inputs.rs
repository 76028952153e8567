//! Reads all that a request names before any fight, so that every fault comes in one report.

use std::collections::HashSet;

use indexmap::IndexSet;
use seatrial_config::values::Values;
use seatrial_config::{Draft, Fault, Faults, Files, Game, Goal, Names, STOCK_GAMES, Side};
use seatrial_kernel::limits;
use seatrial_sheets::take_ships;
use seatrial_sim::{Effort, Runner};

use crate::present::{listed, unpriced};
use crate::request::{GameSource, OWN_GAME, Request};
use crate::session::Session;

/// A game, as far as it could be read.
#[derive(Default)]
pub struct Read {
    pub game: Option<Game>,
    /// A game with faults may still have these.
    pub names: Option<Names>,
    opened: Option<Draft>,
    draft: Option<Draft>,
}

/// Each method gives `None` only when there is a fault to report.
pub struct Inputs<'a> {
    pub request: &'a Request,
    pub files: &'a dyn Files,
    pub faults: Faults,
    runner: &'a Runner,
    notes: IndexSet<String>,
    warnings: IndexSet<String>,
}

impl<'a> Inputs<'a> {
    pub fn new(request: &'a Request, files: &'a dyn Files, runner: &'a Runner) -> Self {
        let mut inputs = Self {
            request,
            files,
            runner,
            faults: Faults::default(),
            notes: IndexSet::new(),
            warnings: IndexSet::new(),
        };
        match request.effort {
            Effort::Auto => {}
            Effort::Duels(duels) => inputs.within("duels", duels as f64, [1.0, Effort::MOST_DUELS]),
            Effort::Precision(margin) => inputs.within("precision", margin, [Effort::FINEST, 1.0]),
        }
        match request.budget {
            Some(budget) if request.question.buys_fleets() || request.question.prices_ships() => {
                inputs.within("budget", budget as f64, [1.0, 1e15])
            }
            Some(_) => inputs.faults.push(Fault::new("this question takes no `budget`")),
            None => {}
        }
        inputs
    }

    pub fn within(&mut self, name: &str, number: f64, [least, most]: [f64; 2]) {
        if !(least..=most).contains(&number) {
            self.faults
                .push(Fault::new(format!("`{name}` must be from {least} to {most}, not {number}")));
        }
    }

    /// The game that a source names, before its sheet and its edits.
    pub fn open(&self, source: &GameSource) -> Result<Draft, Faults> {
        let usual = || if self.files.has(OWN_GAME) { OWN_GAME } else { STOCK_GAMES[0] };
        Draft::open(source.game.as_deref().unwrap_or_else(usual), self.files)
    }

    /// `change` are further edits, which faults call by that name.
    pub fn read(&mut self, source: &GameSource, change: &[String]) -> Read {
        let Some(mut draft) = self.faults.keep(self.open(source)) else { return Read::default() };
        let opened = Some(draft.clone());
        if let Some(sheet) = &source.ships {
            take_ships(&mut draft, sheet, self.files);
        }
        source.set.iter().for_each(|setting| draft.set("--set", setting));
        change.iter().for_each(|setting| draft.set("--change", setting));
        let (names, game) = (draft.names(), self.faults.keep(draft.clone().check()));
        self.notes.extend(game.iter().flat_map(Game::notes).cloned());
        self.warnings.extend(game.iter().flat_map(Game::warnings));
        Read { game, names, opened, draft: Some(draft) }
    }

    /// The request's own game.
    pub fn game(&mut self) -> Read {
        self.read(&self.request.game, &[])
    }

    /// Checks a key's values against the game.
    pub fn try_out(&mut self, read: &Read, values: Option<&Values>) {
        let checked = values.and_then(|values| match &read.game {
            Some(game) => Some(values.check(game)),
            None => Some(values.check_draft(read.draft.clone()?)),
        });
        checked.map(|checked| self.faults.keep(checked));
    }

    /// Refuses ships with no price, for a study of money.
    pub fn need_prices<'s>(&mut self, read: &Read, sides: impl IntoIterator<Item = &'s Side>) {
        let unpriced =
            read.game.iter().zip([sides]).flat_map(|(game, sides)| unpriced(game, sides));
        if let names @ [first, ..] = &Vec::from_iter(unpriced)[..] {
            let fault = Fault::new(format!(
                "this needs the price of each ship, and there is no `cost` for {}",
                listed(names)
            ));
            self.faults.push(
                fault.help(format!("give `{first}` a cost, or name only ships that have one")),
            );
        }
    }

    /// Refuses sides that the budget, if there is one, cannot buy. Says whether it can buy them all.
    pub fn can_buy<'s>(
        &mut self,
        game: Option<&Game>,
        sides: impl IntoIterator<Item = &'s Side>,
    ) -> bool {
        let Some((game, budget)) = game.zip(self.runner.budget()) else { return true };
        let causes = Vec::from_iter(
            sides.into_iter().filter_map(|side| game.check_budget(side, budget).err()),
        );
        causes.iter().for_each(|why| {
            self.faults.push(Fault::new(why).help("change --budget, or name other sides"))
        });
        causes.is_empty()
    }

    /// The same at each of a key's values, or of very many, at both ends.
    pub fn can_buy_at(&mut self, read: &Read, values: Option<&Values>, sides: Option<&[Side]>) {
        let (Some(game), Some(values), Some(sides), Some(_)) =
            (&read.game, values, sides, self.runner.budget())
        else {
            return;
        };
        let step = if values.count() > limits::SHIPS as usize { values.count() - 1 } else { 1 };
        _ = (0..values.count())
            .step_by(step)
            .all(|at| self.can_buy(values.apply(game, at).ok().as_ref(), sides));
    }

    /// The same for goals that have budgets of their own.
    pub fn can_buy_for<'g>(&mut self, read: &Read, goals: impl IntoIterator<Item = &'g Goal>) {
        let Some(game) = &read.game else { return };
        // An entry with several bounds is several goals.
        let mut refused = HashSet::new();
        for goal in goals {
            let causes =
                goal.sides.iter().filter_map(|side| game.check_budget(side, goal.budget?).err());
            causes
                .filter(|why| refused.insert(why.clone()))
                .for_each(|why| self.faults.push(Fault::at(&goal.budget_origin, why)));
        }
    }

    pub fn pair(&mut self, read: &Read, typed: [&str; 2]) -> Option<[Side; 2]> {
        let [a, b] = typed.map(|side| self.faults.keep(read.names.as_ref()?.read(side)));
        Some([a?, b?])
    }

    /// The sides that were typed, each once, or else the roster.
    pub fn sides(&mut self, read: &Read, typed: &[String]) -> Option<Vec<Side>> {
        if typed.is_empty() {
            return Some(read.game.as_ref()?.roster().to_vec());
        } else if typed.len() > limits::SHIPS as usize {
            self.faults
                .push(Fault::new(format!("a roster may have at most {} sides", limits::SHIPS)));
            return None;
        }
        let sides = Vec::from_iter(
            typed.iter().map(|side| self.faults.keep(read.names.as_ref()?.read(side))),
        );
        let mut seen = HashSet::new();
        sides.into_iter().filter(|side| seen.insert(side.clone())).collect()
    }

    /// Ends the reading. `rest` is whatever else was read.
    pub fn finish<T>(mut self, read: Read, rest: Option<T>) -> Result<(Session<'a>, T), Faults> {
        let [notes, warnings] = [self.notes, self.warnings].map(Vec::from_iter);
        self.faults.keep(self.files.all_read(&notes, &warnings));
        match read.game.zip(read.opened).zip(rest) {
            Some(((game, opened), rest)) => self.faults.or((
                Session {
                    game,
                    opened,
                    runner: self.runner.clone(),
                    request: self.request,
                    notes,
                    warnings,
                },
                rest,
            )),
            None => Err(self.faults),
        }
    }

    /// All the reading of a question about two sides.
    pub fn with_pair(mut self, typed: [&str; 2]) -> Result<(Session<'a>, [Side; 2]), Faults> {
        let read = self.game();
        let sides = self.pair(&read, typed);
        self.can_buy(read.game.as_ref(), sides.iter().flatten());
        self.finish(read, sides)
    }

    /// All the reading of a question about any number of them.
    pub fn with_sides(mut self, typed: &[String]) -> Result<(Session<'a>, Vec<Side>), Faults> {
        let read = self.game();
        let sides = self.sides(&read, typed);
        self.can_buy(read.game.as_ref(), sides.iter().flatten());
        self.finish(read, sides)
    }
}
