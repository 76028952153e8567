//! A checked game.

use std::collections::BTreeMap;
use std::path::PathBuf;

use seatrial_kernel::vessel::Hull;
use seatrial_kernel::{Catalog, Lineup, Squadron};
use sha2::{Digest, Sha256};

use crate::goal::read_goals;
use crate::schema::Kind;
use crate::side::Names;
use crate::source::Origin;
use crate::suggest::suggest;
use crate::tree::{Node, fold, quote_key};
use crate::{Draft, Fault, Faults, Goal, Part, Scalar, ShipSheet, Side, sheets};

/// A game that has passed every check.
pub struct Game {
    draft: Draft,
    resolved: Node,
    rules: Box<dyn seatrial_kernel::Game>,
    names: Names,
    roster: Vec<Side>,
    goals: Result<Vec<Goal>, Faults>,
    hash: String,
    warnings: Vec<String>,
}

/// A question that the rule text leaves open.
#[derive(Clone, Debug)]
pub struct Ruling {
    /// Its key under `[rulings]`.
    pub name: &'static str,
    /// This game's answer.
    pub reading: Scalar,
    /// The other answers that seatrial knows.
    pub alternatives: Vec<Scalar>,
}

/// A key that differs between two games.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyChange {
    /// Dotted, as for `--set`.
    pub key: String,
    /// As TOML, if the old game has it.
    pub old: Option<String>,
    /// As TOML, if the new game has it.
    pub new: Option<String>,
}

impl Game {
    /// Opens and checks a stock game or a game file.
    pub fn open(game: impl AsRef<std::path::Path>) -> Result<Self, Faults> {
        Draft::open(game)?.check()
    }

    pub(crate) fn new(draft: Draft, resolved: Node, mut faults: Faults) -> Result<Self, Faults> {
        let rules = (draft.ruleset.build)(&resolved, &mut faults);
        let names = Names::new(rules.catalog());
        let ships = rules.catalog().ships.len();
        if ships == 0 && faults.is_empty() {
            let fault = Fault::at(&Origin::place(&draft.name), "the game has no ships");
            faults.push(fault.help("add a [ships.NAME] section, or give a sheet with --ships"));
        }
        let mut roster = Vec::new();
        let mut goals = Ok(Vec::new());
        // With no ships at all, every side would only be one more fault.
        if ships > 0 {
            match resolved.get("fight").and_then(|fight| fight.get("roster")) {
                None => roster.extend(
                    (0..ships).map(|ship| names.side(vec![Part { ship, count: 1, policy: None }])),
                ),
                Some(sides) => {
                    let parse =
                        |side: &Node| faults.keep(names.parse(side.as_text()?, &side.origin));
                    roster.extend(
                        sides.children().filter_map(parse).collect::<indexmap::IndexSet<_>>(),
                    );
                }
            }
            goals = read_goals(&resolved, &names);
        }
        // A sheet may well lack the ships that the goals name. That matters only to `check`.
        if !draft.has_sheet {
            faults.keep(goals.clone());
        }
        let hash = faults.or(()).map(|()| hash(&draft, &resolved))?;
        let warnings = [draft.warnings.clone(), (draft.ruleset.doubts)(&resolved)].concat();
        Ok(Self { draft, resolved, rules, names, roster, goals, hash, warnings })
    }

    /// This game with one more edit, as [`Draft::set`] takes it.
    pub fn with(&self, option: &str, setting: &str) -> Result<Self, Faults> {
        let mut draft = self.draft.clone();
        draft.set(option, setting);
        draft.check()
    }

    /// The stock game's name, or the file's path.
    pub fn name(&self) -> &str {
        &self.draft.name
    }

    /// Which game's rules it follows.
    pub fn ruleset(&self) -> &'static str {
        self.draft.ruleset.name
    }

    /// Stands for every value that can bear on a fight or a price.
    pub fn hash(&self) -> &str {
        &self.hash
    }

    /// The files that it was read from.
    pub fn files(&self) -> &[PathBuf] {
        &self.draft.files
    }

    /// What was passed over or assumed in reading it.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// What a reader of any result from this game must know, if anything.
    pub fn caveat(&self) -> Option<&'static str> {
        let ruleset = self.draft.ruleset;
        let mut ships = self.catalog().ships.iter();
        ruleset.stock_caveat.filter(|_| ships.any(|ship| ruleset.has_stock_ship(&ship.name)))
    }

    /// The kernel's side of it.
    pub fn rules(&self) -> &dyn seatrial_kernel::Game {
        &*self.rules
    }

    /// Its ships and policies.
    pub fn catalog(&self) -> &Catalog {
        self.rules.catalog()
    }

    /// The sides of a matrix: `fight.roster`, or else every ship.
    pub fn roster(&self) -> &[Side] {
        &self.roster
    }

    /// Its balance goals.
    pub fn goals(&self) -> Result<&[Goal], Faults> {
        self.goals.as_deref().map_err(Faults::clone)
    }

    /// Reads a side: `raider`, `skiff:20@ram`, `raider+skiff:3`.
    pub fn side(&self, text: &str) -> Result<Side, Faults> {
        Ok(self.names.parse(text, &Origin::typed("the side", text))?)
    }

    /// The side made of these parts.
    pub fn side_of(&self, parts: impl IntoIterator<Item = Part>) -> Side {
        self.names.side(parts.into_iter().collect())
    }

    /// What a side costs in all.
    pub fn cost(&self, side: &Side) -> u128 {
        let price =
            |part: &Part| u128::from(self.catalog().ships[part.ship].cost) * u128::from(part.count);
        side.parts().iter().map(price).sum()
    }

    /// A side as the kernel takes it. Ships for which it names no policy follow `policy`, or else
    /// their own.
    pub fn lineup(&self, side: &Side, policy: Option<usize>) -> Lineup {
        let squadron = |&Part { ship, count, policy: named }| Squadron {
            ship,
            count,
            policy: named.or(policy).unwrap_or(self.catalog().ships[ship].policy),
        };
        Lineup { squadrons: side.parts().iter().map(squadron).collect(), forbidden: None }
    }

    /// Looks up a hull, for towing.
    pub fn hull(&self, name: &str) -> Result<&Hull, Fault> {
        let no_towing = || {
            Fault::new(format!(
                "the {} game has no towing; it belongs to the vessel game",
                self.ruleset()
            ))
        };
        let hulls =
            &self.rules.towing().ok_or_else(|| no_towing().help("add --game vessel"))?.hulls;
        hulls.iter().find(|hull| fold(&hull.name) == fold(name)).ok_or_else(|| {
            Fault::new(format!("there is no hull called `{name}`"))
                .help(suggest(name, hulls.iter().map(|hull| &*hull.name)))
        })
    }

    /// The rulings that have another reading than this game's.
    pub fn rulings(&self) -> Vec<Ruling> {
        let keys = self
            .draft
            .ruleset
            .kind()
            .key("rulings")
            .into_iter()
            .flat_map(|section| section.kind.keys());
        let rulings = keys.filter(|key| !key.readings.is_empty()).filter_map(|key| {
            let reading = self.resolved.get("rulings")?.get(key.name)?.scalar();
            let others = key.readings.iter().filter(|other| **other != reading.to_string());
            Some(Ruling {
                name: key.name,
                alternatives: others.map(|other| Scalar::read(other)).collect(),
                reading,
            })
        });
        rulings.collect()
    }

    /// The keys whose values differ in `new`, once each `base` is resolved. An entry that only one
    /// game has is one change.
    pub fn changes(&self, new: &Self) -> Vec<KeyChange> {
        let [old, new] = [self, new].map(|game| keys(&game.draft, &game.resolved));
        let mut changes = Vec::new();
        for (group, _) in
            old.iter().chain(new.iter().filter(|(group, _)| !old.contains_key(*group)))
        {
            let (Some(before), Some(after)) = (old.get(group), new.get(group)) else {
                let [old, new] =
                    [&old, &new].map(|game| game.get(group).map(|_| "present".to_owned()));
                changes.push(KeyChange { key: group.clone(), old, new });
                continue;
            };
            for key in before.keys().chain(after.keys().filter(|key| !before.contains_key(*key))) {
                let [old, new] = [before, after].map(|values| values.get(key).cloned());
                if old != new {
                    changes.push(KeyChange { key: format!("{group}.{key}"), old, new });
                }
            }
        }
        changes
    }

    /// Every ship, as a sheet that [`Draft::ships`] reads back.
    pub fn ship_sheet(&self) -> ShipSheet {
        sheets::write_ships(self.draft.ruleset, &self.resolved)
    }
}

/// Each section or entry, with its keys and their values. Goals and the roster change no result.
fn keys(draft: &Draft, resolved: &Node) -> BTreeMap<String, BTreeMap<String, String>> {
    let values = |record: &Node| {
        let keys = record.table().into_iter().flatten().filter(|(key, _)| *key != "roster");
        keys.map(|(key, value)| (key.clone(), value.to_string())).collect()
    };
    let mut groups = BTreeMap::new();
    for key in draft.ruleset.kind().keys() {
        match (key.kind, resolved.get(key.name)) {
            (Kind::Record(_), Some(section)) => {
                drop(groups.insert(key.name.to_owned(), values(section)))
            }
            (Kind::Entries(_), Some(section)) => {
                let entries = section.table().into_iter().flatten();
                groups.extend(entries.map(|(name, entry)| {
                    (format!("{}.{}", key.name, quote_key(name)), values(entry))
                }));
            }
            _ => {}
        }
    }
    groups
}

/// It starts with a letter, so that no spreadsheet takes it for a number.
fn hash(draft: &Draft, resolved: &Node) -> String {
    let digest =
        Sha256::digest(serde_json::json!([draft.ruleset.name, keys(draft, resolved)]).to_string());
    digest[..6].iter().fold("g".to_owned(), |hash, byte| format!("{hash}{byte:02x}"))
}
