//! A section of a game as a table to edit. Its columns are the section's keys.

use seatrial_config::source::Origin;
use seatrial_config::tree::{Node, fold_name};
use seatrial_config::{BASE, Fault, Game, Ruleset};
use seatrial_kernel::keys::{Key, Kind, Presence};
use seatrial_report::thousands;
use serde::Serialize;
use tsify::Tsify;

use crate::cell;
use crate::key_help::key_help;
use crate::problem::Problem;
use crate::wording::heading;

#[derive(Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    /// A row for each named entry.
    Entries,
    /// A row for each item of a list.
    List,
    /// A single row, for a section of keys.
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
    /// The values that the column can hold, if they are a fixed set of words.
    pub choices: Vec<String>,
    /// Whether the key is required, or some row has more to show than the default.
    pub is_in_use: bool,
}

#[derive(Debug, Serialize, Tsify)]
pub struct Row {
    pub name: String,
    pub is_new: bool,
    pub problem: Option<String>,
    pub cells: Vec<GridCell>,
}

/// One cell of a table, with the notes that are shown on it.
#[derive(Debug, Serialize, Tsify)]
pub struct GridCell {
    pub text: String,
    /// The cell's text in the kept version, if that differs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kept_text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub problem: Option<String>,
    /// A ship's stat with its parts, or its total price, if that differs from `text`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub total: Option<String>,
}

/// Builds the tables of one game.
pub struct GridBuilder<'a> {
    pub ruleset: &'static Ruleset,
    pub written: &'a Node,
    pub resolved: &'a Node,
    /// The checked game, if it has no faults.
    pub game: Option<&'a Game>,
    /// The kept version, as it was written and as it is resolved.
    pub kept: Option<[&'a Node; 2]>,
    pub faults: &'a [Fault],
}

/// Whether a section is shown as a table. Policies are not, since lines are easier to edit as text.
pub fn has_grid(section: &Key) -> bool {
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
    fn row<'n>(&self, section: &'n Node, index: usize, name: &str) -> Option<&'n Node> {
        match self {
            Self::Entries => section.find(name),
            Self::List => section.children().nth(index),
            Self::Keys => Some(section),
        }
    }
}

impl GridBuilder<'_> {
    pub fn grid(&self, section: Key) -> Grid {
        let (written, mut keys) =
            (self.written.at(section.name), Vec::from_iter(section.kind.keys()));
        let (shape, rows) = match section.kind {
            Kind::Entries(_) => (Shape::Entries, Vec::from_iter(written.children())),
            Kind::Record(_) => (Shape::Keys, vec![written]),
            _ => (Shape::List, written.children().collect()),
        };
        // Most edits are to a ship's price, so that column comes first.
        keys.sort_by_key(|key| key.name != "cost" || section.name != "ships");
        keys.extend((shape == Shape::Entries).then_some(BASE));
        let rows = Vec::from_iter(rows.into_iter().enumerate().map(|(index, row)| {
            let of = |game| shape.row(Node::at(game, section.name), index, &row.name);
            let kept =
                self.kept.and_then(|[written, resolved]| Some([of(written)?, of(resolved)?]));
            let current = [row, of(self.resolved).unwrap_or(row)];
            let cell = |&key| GridCell {
                total: (section.name == "ships").then(|| self.total(index, key)).flatten(),
                ..self.cell(key, current, kept)
            };
            Row {
                name: if shape == Shape::List { index.to_string() } else { row.name.clone() },
                is_new: self.kept.is_some() && kept.is_none(),
                problem: self.fault_at(&row.name_origin).filter(|_| shape == Shape::Entries),
                cells: keys.iter().map(cell).collect(),
            }
        }));
        let column =
            |(index, &key): (usize, _)| self.column(key, rows.iter().map(|row| &row.cells[index]));
        let columns = keys.iter().enumerate().map(column).collect();
        Grid { section: section.name, shape, columns, rows }
    }

    fn fault_at(&self, origin: &Origin) -> Option<String> {
        let fault = self.faults.iter().find(|fault| is_within(fault, origin))?;
        Some(Problem::new(fault.message.clone()).message)
    }

    /// Builds one cell, from its row as written and as resolved, both now and in the kept version.
    fn cell(
        &self,
        key: Key,
        [written, resolved]: [&Node; 2],
        kept: Option<[&Node; 2]>,
    ) -> GridCell {
        let text_of = |[written, resolved]: [&Node; 2]| {
            let row = if key.name == BASE.name { written } else { resolved };
            cell::format(row.get(key.name), key, self.resolved)
        };
        let own = written.get(key.name);
        let fault = own.or(resolved.get(key.name)).and_then(|node| self.fault_at(&node.origin));
        let text = match own.filter(|_| fault.is_some() || resolved.table().is_none()) {
            Some(own) => cell::format(Some(own), key, self.resolved),
            None => text_of([written, resolved]),
        };
        // Text that did not parse was written as it is, and the cell parser has the best message for it.
        let problem = fault.map(|fault| match cell::parse(&text, key, self.resolved) {
            _ if text == "?" => "It needs a value".into(),
            Err(reason) => Problem::new(reason).message,
            Ok(_) => fault,
        });
        GridCell {
            kept_text: kept.map(text_of).filter(|was| *was != text),
            text,
            problem,
            total: None,
        }
    }

    fn total(&self, ship: usize, key: Key) -> Option<String> {
        let game = self.game?;
        let listing = &game.catalog().ships[ship];
        if key.name == "cost" {
            let differs = listing.hull_cost? != listing.cost;
            return differs.then(|| format!("{} in all", thousands(listing.cost)));
        }
        let [own, fitted] = [game.resolved(), game.equipped()]
            .map(|game| game.at("ships").at(&fold_name(&listing.name)));
        own.at("parts").children().next()?;
        let [own, fitted] =
            [own, fitted].map(|ship| cell::format(ship.get(key.name), key, self.resolved));
        let differs = own != fitted;
        differs.then(|| format!("{} with parts", if fitted.is_empty() { "none" } else { &fitted }))
    }

    fn column<'c>(&self, key: Key, mut cells: impl Iterator<Item = &'c GridCell>) -> Column {
        let default = if let Presence::Default(default) = key.need { default } else { "" };
        let is_default = |text: &str| {
            text.is_empty() || text == "false" || fold_name(text) == default.trim_matches('"')
        };
        let is_required = key.need == Presence::Required || key.name == "cost";
        let mut choices = self.ruleset.choices(key.kind, self.resolved);
        if !choices.is_empty() && key.need == Presence::Optional {
            choices.insert(0, "");
        }
        Column {
            key: key.name,
            label: heading(key.name),
            help: key_help(key),
            is_number: matches!(key.kind, Kind::Integer(..)),
            is_switch: matches!(key.kind, Kind::Bool),
            choices: choices.into_iter().map(Into::into).collect(),
            is_in_use: is_required
                || cells.any(|cell| {
                    !is_default(&cell.text)
                        || [&cell.kept_text, &cell.problem, &cell.total]
                            .iter()
                            .any(|note| note.is_some())
                }),
        }
    }
}
