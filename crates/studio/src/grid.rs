//! A section of a game as a table to edit. Its columns are the section's keys.

use seatrial_config::source::Origin;
use seatrial_config::tree::{Node, fold};
use seatrial_config::{Fault, Game, Ruleset};
use seatrial_kernel::keys::{Key, Kind, Need};
use seatrial_report::thousands;
use serde::Serialize;
use tsify::Tsify;

use crate::cell::{self, BASE, shown};
use crate::key_help::key_help;
use crate::problem::Problem;
use crate::wording::heading;

#[derive(Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    /// Rows with names.
    Entries,
    /// Rows with none.
    List,
    /// One row.
    Keys,
}

#[derive(Debug, Serialize, Tsify)]
pub struct Grid {
    pub section: &'static str,
    pub shape: Shape,
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct Column {
    pub key: &'static str,
    pub label: String,
    pub help: String,
    pub is_number: bool,
    pub is_switch: bool,
    /// All that it can hold, where that is a few words.
    pub choices: Vec<String>,
    /// Whether it is needed, or some row has more in it than the default.
    pub is_in_use: bool,
}

#[derive(Debug, Serialize, Tsify)]
pub struct Row {
    pub name: String,
    pub is_new: bool,
    pub problem: Option<String>,
    pub cells: Vec<GridCell>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct GridCell {
    pub text: String,
    /// What the kept version has, if that differs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub was: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub problem: Option<String>,
    /// What a ship really has, in words, where its parts or its whole price make that differ from `text`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub total: Option<String>,
}

/// What a game's tables are made from.
pub struct Grids<'a> {
    pub ruleset: &'static Ruleset,
    pub written: &'a Node,
    pub resolved: &'a Node,
    /// It is there if the game has no faults.
    pub game: Option<&'a Game>,
    /// The kept version, as it is written and as it is resolved.
    pub kept: Option<[&'a Node; 2]>,
    pub faults: &'a [Fault],
}

/// Policies are lines of text, which are easier to edit as text.
pub fn has_a_grid(section: &Key) -> bool {
    let is_lines = |key: Key| matches!(key.kind, Kind::List(Kind::Line(_), ..));
    section.kind.keys().next().is_some() && !section.kind.keys().any(is_lines)
}

fn is_within(fault: &Fault, origin: &Origin) -> bool {
    match (&fault.origin, origin) {
        (Origin::Text(one, inner), Origin::Text(other, outer)) => {
            one.name == other.name && outer.start <= inner.start && inner.end <= outer.end
        }
        _ => false,
    }
}

impl Shape {
    fn row<'n>(&self, section: &'n Node, at: usize, name: &str) -> Option<&'n Node> {
        match self {
            Self::Entries => section.find(name),
            Self::List => section.children().nth(at),
            Self::Keys => Some(section),
        }
    }
}

impl Grids<'_> {
    pub fn grid(&self, section: Key) -> Grid {
        let (written, mut keys) =
            (self.written.at(section.name), Vec::from_iter(section.kind.keys()));
        let (shape, rows) = match section.kind {
            Kind::Entries(_) => (Shape::Entries, Vec::from_iter(written.children())),
            Kind::Record(_) => (Shape::Keys, vec![written]),
            _ => (Shape::List, written.children().collect()),
        };
        // A price is what most edits are of, and must not be out of sight.
        keys.sort_by_key(|key| key.name != "cost" || section.name != "ships");
        keys.extend((shape == Shape::Entries).then_some(BASE));
        let rows = Vec::from_iter(rows.into_iter().enumerate().map(|(at, row)| {
            let of = |game| shape.row(Node::at(game, section.name), at, &row.name);
            let kept =
                self.kept.and_then(|[written, resolved]| Some([of(written)?, of(resolved)?]));
            let now = [row, of(self.resolved).unwrap_or(row)];
            let cell = |&key| GridCell {
                total: (section.name == "ships").then(|| self.total(at, key)).flatten(),
                ..self.cell(key, now, kept)
            };
            Row {
                name: if shape == Shape::List { at.to_string() } else { row.name.clone() },
                is_new: self.kept.is_some() && kept.is_none(),
                problem: self.fault_at(&row.name_origin).filter(|_| shape == Shape::Entries),
                cells: keys.iter().map(cell).collect(),
            }
        }));
        let columns = keys
            .iter()
            .enumerate()
            .map(|(at, &key)| self.column(key, rows.iter().map(|row| &row.cells[at])));
        Grid { section: section.name, shape, columns: columns.collect(), rows }
    }

    fn fault_at(&self, origin: &Origin) -> Option<String> {
        let fault = self.faults.iter().find(|fault| is_within(fault, origin))?;
        Some(Problem::new(fault.message.clone()).message)
    }

    /// Each row is as it is written, and as it is resolved.
    fn cell(
        &self,
        key: Key,
        [written, resolved]: [&Node; 2],
        kept: Option<[&Node; 2]>,
    ) -> GridCell {
        let held = |[written, resolved]: [&Node; 2]| {
            shown(
                if key.name == BASE.name { written } else { resolved }.get(key.name),
                key,
                self.resolved,
            )
        };
        let own = written.get(key.name);
        let fault = own.or(resolved.get(key.name)).and_then(|node| self.fault_at(&node.origin));
        let text = match own.filter(|_| fault.is_some() || resolved.table().is_none()) {
            Some(own) => shown(Some(own), key, self.resolved),
            None => held([written, resolved]),
        };
        // Text that is no value was written as it is, and the sheets' reader knows best why.
        let problem = fault.map(|fault| match cell::read(&text, key, self.resolved) {
            _ if text == "?" => "It needs a value".into(),
            Err(why) => Problem::new(why).message,
            Ok(_) => fault,
        });
        GridCell { was: kept.map(held).filter(|was| *was != text), text, problem, total: None }
    }

    fn total(&self, ship: usize, key: Key) -> Option<String> {
        let game = self.game?;
        let listing = &game.catalog().ships[ship];
        if key.name == "cost" {
            let differs = listing.hull_cost? != listing.cost;
            return differs.then(|| format!("{} in all", thousands(listing.cost)));
        }
        let [own, fitted] =
            [game.resolved(), game.fitted()].map(|game| game.at("ships").at(&fold(&listing.name)));
        own.at("parts").children().next()?;
        let [own, fitted] = [own, fitted].map(|ship| shown(ship.get(key.name), key, self.resolved));
        let differs = own != fitted;
        differs.then(|| format!("{} with parts", if fitted.is_empty() { "none" } else { &fitted }))
    }

    fn column<'c>(&self, key: Key, mut cells: impl Iterator<Item = &'c GridCell>) -> Column {
        let usual = if let Need::Default(usual) = key.need { usual } else { "" };
        let is_plain = |text: &str| {
            text.is_empty() || text == "false" || fold(text) == usual.trim_matches('"')
        };
        let is_needed = key.need == Need::Required || key.name == "cost";
        let mut choices = self.ruleset.choices(key.kind, self.resolved);
        if !choices.is_empty() && key.need == Need::Optional {
            choices.insert(0, "");
        }
        Column {
            key: key.name,
            label: heading(key.name),
            help: key_help(key),
            is_number: matches!(key.kind, Kind::Whole(..)),
            is_switch: matches!(key.kind, Kind::Switch),
            choices: choices.into_iter().map(Into::into).collect(),
            is_in_use: is_needed
                || cells.any(|cell| {
                    !is_plain(&cell.text)
                        || [&cell.was, &cell.problem, &cell.total].iter().any(|note| note.is_some())
                }),
        }
    }
}
