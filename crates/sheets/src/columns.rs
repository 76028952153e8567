//! Matches each column of a table to what it holds, by its header.

use seatrial_config::message::{Hint, Message};
use seatrial_config::spelling::Measure;
use seatrial_config::tree::Node;
use seatrial_config::{Ruleset, message};
use seatrial_kernel::keys::{Key, Kind};

use crate::cells::find_entry_name;
use crate::grid::{Cell, Row};
use crate::headers::{ColumnKind, GAME_HASH, Section, WHOLE_COST, normalize_header, without_group};
use crate::import_log::{ImportLog, Note};
use crate::quoting::unquoted;
use crate::table::Table;

pub(crate) struct Column {
    pub index: usize,
    pub header: String,
    pub kind: ColumnKind,
    /// For a column such as `Light guns`, the name of the entry that it counts.
    pub counted_entry: Option<String>,
    /// What the column's numbers are multiplied by, for a unit in its header.
    pub scale: f64,
}

impl Column {
    /// If the column gives only one subkey of its key, the name and the description of that subkey.
    pub fn subkey(&self) -> Option<(&str, Key)> {
        match (self.kind, &self.counted_entry) {
            (ColumnKind::Subkey(_, subkey), _) => Some((subkey.name, subkey)),
            (ColumnKind::Key(key @ Key { kind: Kind::Counts(_, &kind), .. }), Some(entry)) => {
                Some((entry, Key { kind, ..key }))
            }
            _ => None,
        }
    }
}

/// A table, with all that is needed to read it.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub table: &'a Table,
    pub section: &'a Section,
    pub ruleset: &'static Ruleset,
    /// The resolved game, with the entries that the sheet has given so far.
    pub game: &'a Node,
}

impl Context<'_> {
    /// The key and the entry that a header such as `Light guns` counts.
    fn counted_entry(self, header: &str) -> Option<(Key, String)> {
        self.section.keys.iter().find_map(|&key| match key.kind {
            Kind::Counts(Kind::Name(section), _) if *section == key.name => {
                let name = without_group(header, &[key.name]).unwrap_or(header);
                Some((key, find_entry_name(self.game.at(section), name)?.into()))
            }
            _ => None,
        })
    }

    /// An unknown header is a fault if it seems to be meant for a key. Gives the message and the help.
    fn near_miss(self, header: &str) -> Option<(String, Message)> {
        let is_theirs = |other: &&Ruleset| {
            let mut sections = Section::all(other).into_iter();
            sections.any(|own| own.name == self.section.name && own.match_header(header).is_some())
        };
        // A rulebook's stat block may well say what its hull is made of, or what its role is.
        let is_a_table = self.table.location.stat_block.is_none();
        if let Some(other) = self.ruleset.others().find(is_theirs).filter(|_| is_a_table) {
            return Some((
                self.ruleset.other_game_hint(header, other),
                message!("rename the column, or {}", Hint::UseGame(other.name)),
            ));
        }
        let typed = normalize_header(header.split(['(', '[']).next().unwrap_or(""));
        let spellings = self.section.spellings.iter().filter(|(_, kind)| !kind.is_metadata());
        let close = spellings.filter_map(|(known, kind)| {
            let (shorter, longer) = (known.len().min(typed.len()), known.len().max(typed.len()));
            let distance = (shorter >= 3 && longer < 40)
                .then(|| strsim::damerau_levenshtein(known, &typed))?;
            (distance <= if shorter < 8 { 1 } else { 2 }).then(|| (distance, kind.name()))
        });
        let (_, meant) = close.min()?;
        Some((format!("unknown column `{header}`"), message!("did you mean `{meant}`?")))
    }

    /// If no header says where the names are, they are taken to be in the first column that has values.
    fn implicit_name_column(self) -> Option<usize> {
        let Table { header, rows, .. } = self.table;
        let first =
            rows.iter().filter(|row| row.cells.len() > 1).map(|row| row.cells[0].0).min()?;
        let rules_it_out = |(index, text)| match self.section.match_header(text) {
            Some((ColumnKind::Name, _)) => true,
            matched => matched.is_some() && index == first,
        };
        (!header.text_cells().any(rules_it_out)).then_some(first)
    }
}

pub(crate) struct Columns(pub Vec<Column>);

impl Columns {
    pub fn new(context: Context, log: &mut ImportLog) -> Self {
        let (Table { location, header: row, .. }, mut columns) = (context.table, Self(Vec::new()));
        let implicit_names = context.implicit_name_column();
        if let Some(index) = implicit_names {
            let cell = location.cell_name([row.index, index]);
            log.note(Note::Assumed, format!("that the names are those under {cell}"));
            let (header, kind) = (row.text(index).unwrap_or_default(), ColumnKind::Name);
            columns.0.push(Column { index, header, kind, counted_entry: None, scale: 1.0 });
        }
        for (index, cell) in row.cells.iter().filter(|(index, _)| Some(*index) != implicit_names) {
            columns.add(context, *index, cell.text().unwrap_or("?".into()), log);
        }
        columns
    }

    /// Adds the column with this header, or else logs why it is not used.
    fn add(&mut self, context: Context, index: usize, header: String, log: &mut ImportLog) {
        let Table { location, header: row, .. } = context.table;
        let (cell, quoted) = ([row.index, index], format!("`{header}`"));
        let (kind, suffix, counted_entry) =
            if let Some((kind, suffix)) = context.section.match_header(&header) {
                (kind, suffix, None)
            } else if let Some((key, entry)) = context.counted_entry(&header) {
                (ColumnKind::Key(key), "", Some(entry))
            } else if let Some((message, help)) = context.near_miss(&header) {
                return log.faults.push(location.fault(cell, message).help(help));
            } else {
                let noun = if location.stat_block.is_some() { "labels" } else { "columns" };
                let cause = format!("{noun} that are not known are not used");
                return log.warn(location, &cause, location.cite(&quoted, cell));
            };
        let name = kind.name();
        if self.0.iter().any(|own| own.kind.name() == name && own.counted_entry == counted_entry) {
            let message = format!("{quoted} is a second column for `{name}`");
            return log.faults.push(location.fault(cell, message).help("keep only one"));
        }
        let scale = match kind {
            ColumnKind::Key(key) | ColumnKind::Subkey(_, key) if !suffix.is_empty() => {
                Measure::of(key.name, key.kind).scale(suffix)
            }
            _ => Ok(Some(1.0)),
        };
        let mut warn = |cause| log.warn(location, cause, quoted.clone());
        match &scale {
            Ok(None) => warn("what these headers have in brackets is not used"),
            Ok(_) if location.hides_column(index) => warn("these columns are hidden, but are read"),
            Ok(_) => {}
            Err(why) => {
                let message = format!("cannot read the column {quoted}: {why}");
                log.faults.push(location.fault(cell, message))
            }
        }
        match kind {
            ColumnKind::Metadata(WHOLE_COST) => {
                let item = format!("{quoted}, which is worked out from the other prices");
                log.note(Note::PassedOver, item)
            }
            ColumnKind::Metadata("seed") if !row.texts().any(|header| header == GAME_HASH) => {
                log.note(Note::PassedOver, quoted)
            }
            _ => {}
        }
        let scale = scale.ok().flatten().unwrap_or(1.0);
        self.0.push(Column { index, header, kind, counted_entry, scale });
    }

    pub fn named(&self, name: &str) -> Option<&Column> {
        self.0.iter().find(|column| column.kind.name() == name)
    }

    /// Whether any column gives the key, or one of its subkeys.
    pub fn has_key(&self, key: &str) -> bool {
        let gives_key = |column: &Column| column.kind.key().is_some_and(|own| own.name == key);
        self.0.iter().any(gives_key) || (key == "crew_min" && self.has_key("crew"))
    }

    /// The name of the entry in a row.
    pub fn entry_name(&self, row: &Row) -> Result<String, String> {
        let typed = self.cell(row, "name").map_or(Err("it is blank".into()), Cell::text)?;
        Ok(unquoted(&typed).unwrap_or(typed))
    }

    pub fn cell<'r>(&self, row: &'r Row, name: &str) -> Option<&'r Cell> {
        row.cell(self.named(name)?.index)
    }

    /// Whether seatrial wrote the row, so that it needs no guesswork.
    pub fn is_exported(&self, row: &Row) -> bool {
        self.cell(row, GAME_HASH).is_some()
    }

    /// Reports the cells of a row that have no header. One that is among the columns is a fault, since it
    /// may be the second half of the cell before it.
    pub fn check_headerless_cells(&self, table: &Table, row: &Row, log: &mut ImportLog) {
        let Table { location, header, .. } = table;
        let [first, last] =
            [self.0.first(), self.0.last()].map(|end| end.map_or(0, |end| end.index));
        let is_headerless = |index: usize| {
            header.cell(index).is_none()
                && header.width.is_none_or(|width| index < width)
                && self.0.iter().all(|column| column.index != index)
        };
        for (index, cell) in row.cells.iter().filter(|(index, _)| is_headerless(*index)) {
            let (at, text) =
                ([row.index, *index], format!("`{}`", cell.text().unwrap_or("…".into())));
            if (first..last).contains(index) || (*index == last + 1 && cell.is_numeric()) {
                let fault = location.fault(at, format!("{text} is in a column with no header"));
                log.faults.push(fault.help("give the column one, such as `Crew max` or `Heavy guns`, or move this into the cell that it belongs to"));
            } else {
                log.warn(location, "cells with no header are not used", location.cite(&text, at));
            }
        }
    }
}
