//! A checked game.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use indexmap::IndexSet;
use seatrial_kernel::{Catalog, Lineup, Squadron};
use serde::de::DeserializeOwned;

use crate::check::{Previous, resolve};
use crate::compare::{self, KeyChange};
use crate::deserialize::SpecReader;
use crate::goal::read_goals;
use crate::message;
use crate::message::Hint;
use crate::source::Origin;
use crate::suggest::suggest;
use crate::tree::Node;
use crate::{Fault, Faults, Goal, NameIndex, Ruleset, ShipGroup, Side, UncheckedGame};
use crate::{parts, samples};

/// A game that has passed every check. It is cheap to copy, and to edit.
#[derive(Clone)]
pub struct Game(Arc<Checked>);

struct Checked {
    unchecked: UncheckedGame,
    resolved: Node,
    /// `resolved`, with each ship's parts applied to its keys.
    equipped: Node,
    rules: Box<dyn seatrial_kernel::Game>,
    names: Arc<NameIndex>,
    roster: Arc<[Side]>,
    goals: Result<Vec<Goal>, Faults>,
    hash: OnceLock<String>,
}

impl UncheckedGame {
    /// Checks the whole game, and reports every fault at once.
    pub fn check(self) -> Result<Game, Faults> {
        Game::new(self, None)
    }
}

fn read_roster(game: &Node, names: &NameIndex, faults: &mut Faults) -> Arc<[Side]> {
    let Some(sides) = game.at("fight").get("roster") else {
        return (0..names.counts()[0]).map(|ship| names.side(vec![ShipGroup::of(ship)])).collect();
    };
    let sides = sides
        .children()
        .filter_map(|side| faults.ok_or_record(names.parse(side.as_text()?, &side.origin)));
    sides.collect::<IndexSet<_>>().into_iter().collect()
}

impl Game {
    /// Loads a built-in game by its name.
    pub fn stock(name: &str) -> Result<Self, Faults> {
        UncheckedGame::open(name, &HashMap::new())?.check()
    }

    /// Checks a game. If it is an edit of `edited`, whatever the edit did not touch is reused.
    fn new(mut unchecked: UncheckedGame, edited: Option<&Checked>) -> Result<Self, Faults> {
        let (ruleset, mut faults) = (unchecked.ruleset, unchecked.faults.clone());
        if !unchecked.unparsed_files.is_empty() {
            return Err(faults);
        }
        let previous = edited.map_or(Previous::NONE, |game| Previous {
            written: &game.unchecked.root,
            resolved: &game.resolved,
        });
        let resolved =
            resolve(ruleset, &unchecked.root, previous, &mut faults, &mut unchecked.warnings);
        let equipped =
            parts::equip_ships(&resolved, &unchecked.root, ruleset.kind_of("ships"), &mut faults);
        let reader = SpecReader::new(&resolved, ruleset.kind()).equipped(&equipped);
        let rules = (ruleset.build)(&reader, &mut faults);
        let counts = [rules.catalog().ships.len(), rules.catalog().policies.len()];
        if counts[0] == 0 {
            // With no ships at all, every side would only be one more fault.
            let fault = Fault::at(&Origin::place(&unchecked.name), "the game has no ships");
            return Err(faults.into_result(()).err().unwrap_or(
                fault.help(message!("add a [ships.NAME] section, or {}", Hint::GiveSheet)).into(),
            ));
        }
        let same_names = edited.filter(|game| game.names.counts() == counts);
        let names = same_names
            .map_or_else(|| Arc::new(NameIndex::new(&resolved, "")), |game| game.names.clone());
        let is_same_fight =
            |game: &&Checked| game.resolved.at("fight").value.ptr_eq(&resolved.at("fight").value);
        let roster = match same_names.filter(is_same_fight) {
            Some(game) => game.roster.clone(),
            None => read_roster(&resolved, &names, &mut faults),
        };
        let goals = read_goals(&resolved, &names);
        // A sheet may well lack the ships that the goals name. Then only the `check` command fails.
        if unchecked.sheet.is_none() {
            faults.ok_or_record(goals.clone());
        }
        let hash = OnceLock::new();
        let game = Checked { unchecked, resolved, equipped, rules, names, roster, goals, hash };
        faults.into_result(Self(Arc::new(game)))
    }

    /// Returns this game with one `KEY=VALUE` setting, as [`UncheckedGame::set`] takes it. Only what
    /// the setting touches is checked and built again.
    pub fn with_setting(&self, option: &str, setting: &str) -> Result<Self, Faults> {
        self.with_settings(option, [setting])
    }

    /// Returns this game with several settings. The game is checked once, after the last of them.
    pub fn with_settings(
        &self,
        option: &str,
        settings: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Self, Faults> {
        let mut unchecked = self.0.unchecked.clone();
        settings.into_iter().for_each(|setting| unchecked.set(option, setting.as_ref()));
        self.edited(unchecked)
    }

    /// Checks an edited copy of this game's unchecked form. The edits must not have removed any name.
    pub(crate) fn edited(&self, unchecked: UncheckedGame) -> Result<Self, Faults> {
        Self::new(unchecked, Some(&self.0))
    }

    pub(crate) fn unchecked(&self) -> &UncheckedGame {
        &self.0.unchecked
    }

    /// Whether the two are clones of one game, and not merely equal.
    pub fn ptr_eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// Returns the name of the stock game or of the game file.
    pub fn name(&self) -> &str {
        &self.0.unchecked.name
    }

    /// Returns the game's title for a heading: its `name` key, or else the name of its sheet or its file.
    pub fn title(&self) -> String {
        let path = self.unchecked().sheet.as_deref().unwrap_or(self.name());
        let file = path.rsplit(['/', '\\']).next().unwrap_or("");
        let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
        match self.resolved().at("name").as_text() {
            Some(name) => name.into(),
            None if ["", "seatrial", self.ruleset().name].contains(&stem) => {
                self.ruleset().title.into()
            }
            None => stem.replace(['-', '_'], " "),
        }
    }

    /// Returns the ruleset that the game follows.
    pub fn ruleset(&self) -> &'static Ruleset {
        self.0.unchecked.ruleset
    }

    /// Returns every value in canonical form, with each `base` resolved and each default filled in.
    pub fn resolved(&self) -> &Node {
        &self.0.resolved
    }

    /// Returns [`Game::resolved`] with each ship's parts applied to its keys.
    pub fn equipped(&self) -> &Node {
        &self.0.equipped
    }

    /// Returns [`Game::resolved`] in a form that gives the same game when it is read with no `base`.
    pub fn flattened(&self) -> Node {
        let mut game = self.resolved().clone();
        let ships = Vec::from_iter(self.resolved().at("ships").names());
        let written = self.0.unchecked.root.at("ships");
        parts::flatten_only_lists(&mut game, &ships, |ship| written.base_chain(ship).collect());
        game
    }

    /// Returns the total HP of a side's ships.
    pub fn hit_points(&self, side: &Side) -> f64 {
        let hp = |group: &ShipGroup| {
            self.equipped().at("ships").table()?[group.ship].at("hp").as_integer()
        };
        let total = |group: &ShipGroup| hp(group).unwrap_or(0) as f64 * f64::from(group.count);
        side.groups().iter().map(total).sum()
    }

    /// Returns a hash of every value that can affect a fight or a price.
    pub fn hash(&self) -> &str {
        self.0.hash.get_or_init(|| compare::hash(self.ruleset(), self.resolved()))
    }

    /// Returns warnings about input that was ignored or guessed at, and about probable mistakes.
    pub fn warnings(&self) -> Vec<String> {
        let warnings = [
            self.0.unchecked.warnings.clone(),
            (self.ruleset().lints)(self.equipped(), &self.0.unchecked.root),
        ];
        Vec::from_iter(IndexSet::<_>::from_iter(warnings.concat()))
    }

    /// Returns a notice for every result, if the game uses sample stats that are not from the rulebook.
    pub fn caveat(&self) -> Option<String> {
        let ruleset = Some(self.ruleset()).filter(|ruleset| ruleset.has_sample_stats)?;
        samples::caveat(ruleset, self.equipped(), Self::stock(ruleset.name).ok()?.resolved())
    }

    /// Returns notes on what was read from a sheet, and how.
    pub fn notes(&self) -> &[String] {
        &self.0.unchecked.notes
    }

    /// Returns the kernel's form of the game, which fights duels.
    pub fn rules(&self) -> &dyn seatrial_kernel::Game {
        &*self.0.rules
    }

    /// Returns the list of ships and policies.
    pub fn catalog(&self) -> &Catalog {
        self.rules().catalog()
    }

    /// Returns the sides that a matrix compares: `fight.roster`, or else every ship.
    pub fn roster(&self) -> &[Side] {
        &self.0.roster
    }

    /// Returns the balance goals. They fail if a sheet has removed a ship that one of them names.
    pub fn goals(&self) -> Result<&[Goal], Faults> {
        self.0.goals.as_deref().map_err(Faults::clone)
    }

    /// Returns the index of names with which sides are parsed.
    pub fn names(&self) -> &NameIndex {
        &self.0.names
    }

    /// Parses a side, such as `raider`, `skiff:20@ram` or `raider+skiff:3`.
    pub fn side(&self, text: &str) -> Result<Side, Faults> {
        Ok(self.names().parse_side(text)?)
    }

    /// Returns the side made of these groups of ships.
    pub fn side_of(&self, groups: impl IntoIterator<Item = ShipGroup>) -> Side {
        self.names().side(groups.into_iter().collect())
    }

    /// Converts a side for the kernel. Ships for which the side names no policy follow `policy`, or
    /// else their own.
    pub fn lineup(&self, side: &Side, policy: Option<usize>) -> Lineup {
        let squadron = |&ShipGroup { ship, count, policy: named, wave }| Squadron {
            ship,
            count,
            wave,
            policy: named.or(policy).unwrap_or(self.catalog().ships[ship].policy),
        };
        Lineup { squadrons: side.groups().iter().map(squadron).collect(), forbidden: None }
    }

    /// Looks up an entry by the name that a user typed. `what` is the noun for it, such as "hull".
    ///
    /// # Panics
    ///
    /// If `T` is not the kernel's struct for that section.
    pub fn entry<T: DeserializeOwned>(
        &self,
        section: &str,
        what: &str,
        name: &str,
    ) -> Result<T, Fault> {
        let entries = self.resolved().at(section);
        let unknown = || {
            Fault::new(format!("there is no {what} called `{name}`"))
                .help(suggest(name, entries.names()))
        };
        Ok(SpecReader::new(self.resolved(), self.ruleset().kind())
            .entry(section, entries.find(name).ok_or_else(unknown)?))
    }

    /// Returns the keys whose resolved values differ in `new`. An entry that only one game has counts
    /// as one change.
    pub fn changes(&self, new: &Self) -> Vec<KeyChange> {
        compare::changes([self, new].map(|game| compare::tables(game.ruleset(), game.resolved())))
    }
}
