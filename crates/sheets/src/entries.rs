//! Turns the rows of one table into entries of a game.

mod components;
mod defaults;
mod keys;

use std::collections::HashSet;

use indexmap::IndexMap;
use seatrial_config::message::Hint;
use seatrial_config::source::Origin;
use seatrial_config::spelling::{Measure, means_none};
use seatrial_config::tree::{Node, Table, Value, fold_name, insert_new};
use seatrial_config::{message, pattern};
use seatrial_report::list_text;

use crate::cells::{self, find_entry_name};
use crate::columns::{Column, Columns, Context};
use crate::grid::{Cell, Row};
use crate::headers::normalize_header;
use crate::import_log::ImportLog;
use crate::labels;
use crate::location::Location;

/// Adds a table's entries to `entries`. Returns the required keys that the table has no column for.
pub(crate) fn read_entries(
    context: Context,
    entries: &mut Table,
    log: &mut ImportLog,
) -> Vec<&'static str> {
    let (location, columns) = (&*context.table.location, &Columns::new(context, log));
    let names = context.table.rows.iter().filter_map(|row| columns.entry_name(row).ok());
    let (names, missing) = (names.map(|name| fold_name(&name)).collect(), IndexMap::new());
    let mut reader = EntryReader { context, location, columns, log, names, missing };
    reader.read_rows(entries);
    reader.report_missing_columns();
    reader.missing.into_keys().collect()
}

/// The entries that a table would give, and the required keys that it would lack. Nothing is logged.
pub(crate) fn dry_run(context: Context) -> (Table, Vec<&'static str>) {
    let mut entries = Table::new();
    let missing = read_entries(context, &mut entries, &mut ImportLog::default());
    (entries, missing)
}

struct EntryReader<'a> {
    context: Context<'a>,
    location: &'a Location,
    columns: &'a Columns,
    log: &'a mut ImportLog,
    /// The folded names of all the table's rows.
    names: HashSet<String>,
    /// The required keys that have no column, each with the entries that need it.
    missing: IndexMap<&'static str, Vec<String>>,
}

/// The entry that is being built from one row.
struct Entry<'a> {
    row: &'a Row,
    name: String,
    keys: Table,
}

impl Entry<'_> {
    fn set(&mut self, key: &str, value: Value, origin: &Origin) {
        self.keys.insert(key.into(), Node::new(key, value, origin));
    }

    /// Makes `crew_min` the same as `crew`, unless the row gave it.
    fn default_crew_min(&mut self) {
        if let Some(crew) = self.keys.get("crew").cloned() {
            self.keys.entry("crew_min".into()).or_insert(Node { name: "crew_min".into(), ..crew });
        }
    }
}

impl EntryReader<'_> {
    fn read_rows(&mut self, entries: &mut Table) {
        let Self { context: Context { table, section, .. }, location, columns, .. } = *self;
        let Some(name_column) = columns.named("name") else {
            self.missing.insert(section.singular(), Vec::new());
            return;
        };
        let malformed = table.malformed_rows();
        if !malformed.is_empty() {
            return malformed.into_iter().for_each(|fault| self.log.faults.push(fault));
        }
        for (at, row) in table.rows.iter().enumerate() {
            if let Some(why) = self.reason_to_skip(row, table.rows[..at].last()) {
                self.log.warn(location, &why, row.describe(location));
                continue;
            }
            columns.check_headerless_cells(table, row, self.log);
            let name_cell = [row.index, name_column.index];
            match columns.entry_name(row) {
                Ok(name) => {
                    let Entry { name, keys, .. } = self.read_entry(row, name, entries);
                    let node = Node::new(&name, keys.into(), &location.origin(name_cell));
                    insert_new(entries, node, &mut self.log.faults);
                }
                Err(why) => {
                    let message = format!("a {} needs a name, but {why}", section.singular());
                    self.log.faults.push(location.fault(name_cell, message));
                }
            }
        }
    }

    fn report_missing_columns(&mut self) {
        let table = self.context.table;
        if let Some((_, entries)) = self.missing.first() {
            let needed_by = match entries.is_empty() {
                true => String::new(),
                false => format!(", which {} cannot do without", list_text(entries)),
            };
            let (lacks, help) = match table.location.stat_block {
                Some(_) => (
                    "the stat block has no line for",
                    "add a line for each, such as `AC: 15`, or a `Base` to copy them from".into(),
                ),
                None => (
                    "the header has no column for",
                    message!("{} a workbook with every column", Hint::ShipsWorkbookSource),
                ),
            };
            let keys = Vec::from_iter(self.missing.keys().map(|key| format!("`{key}`"))).join(", ");
            let message = format!("{lacks} {keys}{needed_by}");
            self.log.faults.push(table.location.fault(table.header.start(), message).help(help));
        }
    }

    /// Why a row is not an entry, if it is not.
    fn reason_to_skip(&self, row: &Row, above: Option<&Row>) -> Option<String> {
        let columns = self.columns;
        let cells = Vec::from_iter(columns.0.iter().filter_map(|column| row.cell(column.index)));
        let name = columns.cell(row, "name").and_then(|name| name.text().ok()).unwrap_or_default();
        // Guns on a row of their own most likely belong to the ship above, so the blank name is a fault.
        let has_guns =
            labels::GUNS.iter().any(|key| columns.cell(row, key).is_some_and(Cell::is_numeric));
        let must_be_read = columns.is_exported(row) || (name.is_empty() && has_guns);
        // Merged cells can make an entry two rows tall.
        let repeats =
            |above: &Row| columns.0.iter().all(|own| row.cell(own.index) == above.cell(own.index));
        if !must_be_read && cells.len() < 2 {
            Some(format!("rows with no {}'s stats are not used", self.context.section.singular()))
        } else if !must_be_read && is_total(&name, &cells) {
            Some("totals are not used".into())
        } else {
            above
                .is_some_and(repeats)
                .then(|| "rows that repeat the one above are read once".into())
        }
    }

    /// The game's entry that a row redefines. `Heavy gun` means the game's `heavy`, unless the sheet has
    /// both names, or seatrial wrote it.
    fn existing_entry<'g>(&self, row: &Row, name: &str, existing: &'g Node) -> Option<&'g Node> {
        let section = self.context.section;
        let may_be_inexact = !self.columns.is_exported(row)
            && (!section.is_ships() || normalize_header(name).ends_with(section.singular()));
        existing.find(name).or_else(|| {
            let similar = find_entry_name(existing, name)?;
            existing
                .find(similar)
                .filter(|_| may_be_inexact && !self.names.contains(&fold_name(similar)))
        })
    }

    /// `earlier` are the entries of this section that the sheet has given so far.
    fn read_entry<'r>(&mut self, row: &'r Row, typed: String, earlier: &Table) -> Entry<'r> {
        let Self { context: Context { section, game, .. }, location, columns, .. } = *self;
        let existing = self.existing_entry(row, &typed, game.at(section.name));
        // Ships refer to a gun by the game's name for it, so that name is kept.
        let name = existing.filter(|_| !section.is_ships()).map_or(typed, |own| own.name.clone());
        if location.hides_row(row.index) {
            let item = location.cite(&name, row.start());
            self.log.warn(location, "these are hidden, but are read", item);
        }
        let find = |name: &str| earlier.get(&fold_name(name)).or(game.at(section.name).find(name));
        let base = columns.cell(row, "base").and_then(|base| base.text().ok());
        let base = base.filter(|base| !means_none(base) || find(base).is_some());
        let inherited = |key: &str| {
            let next_base = |entry: &&Node| find(entry.get("base")?.as_text()?);
            let bases = std::iter::successors(base.as_deref().and_then(find), next_base);
            bases.take(earlier.len() + 1).find_map(|entry| entry.get(key)).cloned()
        };

        let mut entry = Entry { row, name, keys: Table::new() };
        let kept =
            existing.filter(|_| base.is_none()).map(|own| self.keep_subkeys(own, &mut entry));
        // A column for a subkey changes what the column for its whole key gave, so it is read later.
        let mut in_order = Vec::from_iter(&columns.0);
        in_order.sort_by_key(|column| column.subkey().is_some());
        for column in in_order.into_iter().filter(|own| own.kind.name() != "base" || base.is_some())
        {
            if let Err(why) = self.read_cell(&mut entry, column, &inherited) {
                self.reject_cell(&mut entry, column, &why);
            }
        }
        self.add_components(&mut entry);
        let crew = entry.keys.get("crew").and_then(Node::as_integer);
        if base.is_none() {
            self.fill_defaults(&mut entry, existing, kept.unwrap_or_default());
        } else if crew < inherited("crew_min").and_then(|least| least.as_integer()) {
            entry.default_crew_min();
        }
        entry
    }

    /// Logs why a cell cannot be read, and marks its key as invalid so that no other fault follows.
    fn reject_cell(&mut self, entry: &mut Entry, column: &Column, why: &str) {
        let Some(key) = column.kind.key() else { return };
        let cell = [entry.row.index, column.index];
        let help = match why.contains("date") {
            true => "format the column as text and type it again; a range such as `2 to 6` is safe",
            false => key.about,
        };
        let message = format!("cannot read the `{}` of {}: {why}", key.name, entry.name);
        self.log.faults.push(self.location.fault(cell, message).help(help));
        entry.set(key.name, Value::Invalid, &self.location.origin(cell));
    }
}

/// Whether a row is a total or an average: it is named as one, and has no words besides its name.
fn is_total(name: &str, cells: &[&Cell]) -> bool {
    let total = pattern!(
        r"(?i)^((sub|grand|fleet) ?)?(totals?|sum|averages?|avg|mean|median)( (cost|price|value|fleet|ships|\(.*\)))?:?$"
    );
    let is_plain_number = |cell: &&Cell| {
        cells::whole(cell, Measure::Bonus, 1.0).is_ok()
            || !cell.text().is_ok_and(|text| text.contains(char::is_alphabetic))
    };
    total.is_match(name)
        && cells.iter().filter(|cell| !cell.is_numeric() && !cell.says_none()).count() == 1
        && cells.iter().filter(|cell| cell.is_numeric()).all(is_plain_number)
}
