//! A checked game.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use indexmap::IndexSet;
use seatrial_kernel::{Catalog, Lineup, Squadron};
use serde::de::DeserializeOwned;

use crate::check::{Earlier, resolve};
use crate::compare::{self, KeyChange};
use crate::goal::read_goals;
use crate::message;
use crate::message::Hint;
use crate::source::Origin;
use crate::suggest::suggest;
use crate::tree::Node;
use crate::typed::Reader;
use crate::{Draft, Fault, Faults, Goal, Names, Part, Ruleset, Scalar, Side};
use crate::{invented, parts};

/// A game that has passed every check. It is cheap to copy, and to edit.
#[derive(Clone)]
pub struct Game(Arc<Checked>);

struct Checked {
    draft: Draft,
    resolved: Node,
    fitted: Node,
    rules: Box<dyn seatrial_kernel::Game>,
    names: Arc<Names>,
    roster: Arc<[Side]>,
    goals: Result<Vec<Goal>, Faults>,
    hash: OnceLock<String>,
}

/// A question that the rule text leaves open.
#[derive(Clone, Debug)]
pub struct Ruling {
    /// Its key under `[rulings]`.
    pub name: &'static str,
    /// What it settles, in words.
    pub about: &'static str,
    /// This game's answer.
    pub reading: Scalar,
    /// The other answers that seatrial knows.
    pub alternatives: Vec<Scalar>,
}

impl Draft {
    /// Checks the whole game, and reports every fault at once.
    pub fn check(self) -> Result<Game, Faults> {
        Game::new(self, None)
    }
}

fn read_roster(game: &Node, names: &Names, faults: &mut Faults) -> Arc<[Side]> {
    let Some(sides) = game.at("fight").get("roster") else {
        return (0..names.counts()[0])
            .map(|ship| names.side(vec![Part { ship, count: 1, policy: None }]))
            .collect();
    };
    let sides =
        sides.children().filter_map(|side| faults.keep(names.parse(side.as_text()?, &side.origin)));
    sides.collect::<IndexSet<_>>().into_iter().collect()
}

impl Game {
    /// A built-in game, by its name.
    pub fn stock(name: &str) -> Result<Self, Faults> {
        Draft::open(name, &HashMap::new())?.check()
    }

    /// `edited` is the game that the draft is an edit of.
    fn new(mut draft: Draft, edited: Option<&Checked>) -> Result<Self, Faults> {
        let (ruleset, mut faults) = (draft.ruleset, draft.faults.clone());
        if !draft.garbled.is_empty() {
            return Err(faults);
        }
        let earlier = edited.map_or(Earlier::NONE, |game| Earlier {
            written: &game.draft.root,
            resolved: &game.resolved,
        });
        let resolved = resolve(ruleset, &draft.root, earlier, (&mut faults, &mut draft.warnings));
        let fitted = parts::fit(&resolved, &draft.root, ruleset.kind_of("ships"), &mut faults);
        let rules = (ruleset.build)(&Reader::new(&fitted, ruleset.kind()), &mut faults);
        let counts = [rules.catalog().ships.len(), rules.catalog().policies.len()];
        if counts[0] == 0 {
            // With no ships at all, every side would only be one more fault.
            let fault = Fault::at(&Origin::place(&draft.name), "the game has no ships");
            return Err(faults.or(()).err().unwrap_or(
                fault.help(message!("add a [ships.NAME] section, or {}", Hint::GiveSheet)).into(),
            ));
        }
        let alike = edited.filter(|game| game.names.counts() == counts);
        let names =
            alike.map_or_else(|| Arc::new(Names::new(&resolved, "")), |game| game.names.clone());
        let roster = match alike
            .filter(|game| game.resolved.at("fight").value.is(&resolved.at("fight").value))
        {
            Some(game) => game.roster.clone(),
            None => read_roster(&resolved, &names, &mut faults),
        };
        let goals = read_goals(&resolved, &names);
        // A sheet may well lack the ships that the goals name. That matters only to `check`.
        if draft.sheet.is_none() {
            faults.keep(goals.clone());
        }
        faults.or(Self(Arc::new(Checked {
            draft,
            resolved,
            fitted,
            rules,
            names,
            roster,
            goals,
            hash: OnceLock::new(),
        })))
    }

    /// This game with one more edit, as [`Draft::set`] takes it. Only what the edit touches is
    /// checked and built again.
    pub fn with(&self, option: &str, setting: &str) -> Result<Self, Faults> {
        self.with_all(option, [setting])
    }

    /// The same, with several edits that need to make a sound game only together.
    pub fn with_all(
        &self,
        option: &str,
        settings: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Self, Faults> {
        let mut draft = self.0.draft.clone();
        settings.into_iter().for_each(|setting| draft.set(option, setting.as_ref()));
        self.edited(draft)
    }

    /// `draft` is its own, with no name removed.
    pub(crate) fn edited(&self, draft: Draft) -> Result<Self, Faults> {
        Self::new(draft, Some(&self.0))
    }

    pub(crate) fn draft(&self) -> &Draft {
        &self.0.draft
    }

    /// Whether the two are copies of one game, and not merely alike.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// The stock game's name, or the file's.
    pub fn name(&self) -> &str {
        &self.0.draft.name
    }

    /// What to call it in a heading: its `name`, or else that of its sheet or its file.
    pub fn title(&self) -> String {
        let file = self
            .0
            .draft
            .sheet
            .as_deref()
            .unwrap_or(self.name())
            .rsplit(['/', '\\'])
            .next()
            .unwrap_or("");
        match (
            self.resolved().at("name").as_text(),
            file.rsplit_once('.').map_or(file, |(stem, _)| stem),
        ) {
            (Some(name), _) => name.into(),
            (None, stem) if ["", "seatrial", self.ruleset().name].contains(&stem) => {
                self.ruleset().title.into()
            }
            (None, stem) => stem.replace(['-', '_'], " "),
        }
    }

    /// Which game's rules it follows.
    pub fn ruleset(&self) -> &'static Ruleset {
        self.0.draft.ruleset
    }

    /// Every value, with each `base` resolved, each default filled in and one spelling for each meaning.
    pub fn resolved(&self) -> &Node {
        &self.0.resolved
    }

    /// The same, with each ship's parts worked into its keys.
    pub fn fitted(&self) -> &Node {
        &self.0.fitted
    }

    /// [`Game::resolved`], as a game that can be read again with no `base`.
    pub fn flattened(&self) -> Node {
        let (mut game, ships) =
            (self.resolved().clone(), Vec::from_iter(self.resolved().at("ships").names()));
        let written = self.0.draft.root.at("ships");
        parts::list_owners(&mut game, &ships, |part, ship| {
            parts::is_for(part, written.lineage(ship))
        });
        game
    }

    /// The HP of all of a side's ships.
    pub fn hit_points(&self, side: &Side) -> f64 {
        let hp = |part: &Part| self.fitted().at("ships").table()?[part.ship].at("hp").as_whole();
        side.parts().iter().map(|part| hp(part).unwrap_or(0) as f64 * f64::from(part.count)).sum()
    }

    /// Stands for every value that can bear on a fight or a price.
    pub fn hash(&self) -> &str {
        self.0.hash.get_or_init(|| compare::hash(self.ruleset(), self.resolved()))
    }

    /// What was passed over or assumed in reading it, and what is unlikely to be meant.
    pub fn warnings(&self) -> Vec<String> {
        let doubts = [self.0.draft.warnings.clone(), (self.ruleset().doubts)(self.fitted())];
        Vec::from_iter(IndexSet::<_>::from_iter(doubts.concat()))
    }

    /// What a reader of any result from this game must know, if anything.
    pub fn caveat(&self) -> Option<String> {
        let ruleset = Some(self.ruleset()).filter(|ruleset| ruleset.is_invented)?;
        invented::caveat(ruleset, self.fitted(), Self::stock(ruleset.name).ok()?.resolved())
    }

    /// What was read from a sheet, and how.
    pub fn notes(&self) -> &[String] {
        &self.0.draft.notes
    }

    /// The kernel's side of it.
    pub fn rules(&self) -> &dyn seatrial_kernel::Game {
        &*self.0.rules
    }

    /// Its ships and policies.
    pub fn catalog(&self) -> &Catalog {
        self.rules().catalog()
    }

    /// The sides of a matrix: `fight.roster`, or else every ship.
    pub fn roster(&self) -> &[Side] {
        &self.0.roster
    }

    /// Its balance goals.
    pub fn goals(&self) -> Result<&[Goal], Faults> {
        self.0.goals.as_deref().map_err(Faults::clone)
    }

    /// What sides are read with.
    pub fn names(&self) -> &Names {
        &self.0.names
    }

    /// Reads a side: `raider`, `skiff:20@ram`, `raider+skiff:3`.
    pub fn side(&self, text: &str) -> Result<Side, Faults> {
        Ok(self.names().read(text)?)
    }

    /// The side made of these parts.
    pub fn side_of(&self, parts: impl IntoIterator<Item = Part>) -> Side {
        self.names().side(parts.into_iter().collect())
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

    /// The entry of one of its sections that a user's name means. `what` is the word for one.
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
        Ok(Reader::new(self.resolved(), self.ruleset().kind())
            .entry(section, entries.find(name).ok_or_else(unknown)?))
    }

    /// The rulings that have another reading than this game's.
    pub fn rulings(&self) -> Vec<Ruling> {
        let keys = self
            .ruleset()
            .kind()
            .key("rulings")
            .into_iter()
            .flat_map(|section| section.kind.keys());
        let rulings = keys.filter(|key| !key.readings.is_empty()).map(|key| {
            let reading = self.resolved().at("rulings").at(key.name).scalar();
            let others = key.readings.iter().filter(|other| **other != reading.to_string());
            Ruling {
                name: key.name,
                about: key.about,
                alternatives: others.map(|other| Scalar::read(other)).collect(),
                reading,
            }
        });
        rulings.collect()
    }

    /// The keys whose values differ in `new`, once each `base` is resolved. An entry that only one
    /// game has is one change.
    pub fn changes(&self, new: &Self) -> Vec<KeyChange> {
        compare::changes([self, new].map(|game| compare::groups(game.ruleset(), game.resolved())))
    }
}
