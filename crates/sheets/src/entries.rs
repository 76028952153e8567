//! The rows of one table, as entries of a game.

mod components;
mod keys;

use std::collections::HashSet;

use indexmap::IndexMap;
use seatrial_config::message;
use seatrial_config::message::Hint;
use seatrial_config::spelling::{Measure, says_none};
use seatrial_config::tree::{Node, Table, Value, fold, insert_new};
use seatrial_config::{Fault, pattern};
use seatrial_kernel::keys::{Kind, Need};
use seatrial_report::listed;

use crate::account::{Account, Note};
use crate::cells::{self, entry_named};
use crate::columns::{Column, Columns, Context};
use crate::grid::{Cell, Row};
use crate::headers::{Holds, plain};

pub(crate) struct Reader<'a> {
    context: Context<'a>,
    columns: Columns,
    account: &'a mut Account,
    /// Those of all its rows, folded.
    names: HashSet<String>,
    /// The keys that have no column, each with the entries that need one.
    missing: IndexMap<&'static str, Vec<String>>,
}

/// What a ship is taken to have for a key that rulebooks often leave out, and the warning that says so.
fn assumed(key: &str) -> Option<(Value, &'static str)> {
    Some(match key {
        "size" => (Value::Text("medium".into()), "with no Size column, these ram as medium ships"),
        "dex_save" => (Value::Whole(0), "with no Dex save given, these have +0"),
        "threshold" => (Value::Whole(0), "with no Damage Threshold given, these have 0"),
        "guns" => (Table::new().into(), "with no Guns given, these are unarmed"),
        "weapons" => (Table::new().into(), "with no Weapons given, these are unarmed"),
        _ => return None,
    })
}

impl<'a> Reader<'a> {
    pub fn new(context: Context<'a>, account: &'a mut Account) -> Self {
        let columns = Columns::read(context, account);
        let names =
            context.table.rows.iter().filter_map(|row| Some(fold(&columns.name(row).ok()?)));
        Self { names: names.collect(), columns, context, account, missing: IndexMap::new() }
    }

    /// Adds its entries to those of its section so far. Returns the keys that it needs and has no column for.
    pub fn read(mut self, entries: &mut Table) -> Vec<&'static str> {
        let (table, one) = (self.context.table, self.context.section.one());
        let shifted = Vec::from_iter(table.check_widths());
        let Some(names) = self.columns.named("name").map(|column| column.at) else {
            self.missing.insert(one, Vec::new());
            return self.report_missing();
        };
        for (at, row) in table.rows.iter().enumerate().filter(|_| shifted.is_empty()) {
            // Merged cells can make an entry two rows tall.
            let is_a_copy = at > 0
                && self
                    .columns
                    .0
                    .iter()
                    .all(|column| row.cell(column.at) == table.rows[at - 1].cell(column.at));
            if let Some(why) = self
                .why_not(row)
                .or(is_a_copy.then(|| "rows that repeat the one above are read once".into()))
            {
                self.account.warn(
                    &table.place,
                    &why,
                    format!("{} ({})", row.opening(), table.place.cell(row, row.cells[0].0)),
                );
                continue;
            }
            self.columns.check_strays(table, row, self.account);
            let (origin, name) = (table.place.at(row, names), self.columns.name(row));
            let name =
                name.map_err(|why| Fault::at(&origin, format!("a {one} needs a name, but {why}")));
            if let Some(name) = self.account.faults.keep(name) {
                let (name, keys) = self.entry(row, name, entries);
                insert_new(
                    entries,
                    Node::new(&name, keys.into(), &origin),
                    &mut self.account.faults,
                );
            }
        }
        shifted.into_iter().for_each(|fault| self.account.faults.push(fault));
        self.report_missing()
    }

    fn report_missing(self) -> Vec<&'static str> {
        let (table, keys) = (self.context.table, Vec::from_iter(self.missing.keys().copied()));
        if let Some((_, needy)) = self.missing.first() {
            let needy = if needy.is_empty() {
                String::new()
            } else {
                format!(", which {} cannot do without", listed(needy))
            };
            let (lacks, help) = match table.place.stat_block {
                Some(_) => (
                    "the stat block has no line for",
                    "add a line for each, such as `AC: 15`, or a `Base` to copy them from".into(),
                ),
                None => (
                    "the header has no column for",
                    message!("{} a workbook with every column", Hint::ShipsWorkbookSource),
                ),
            };
            let message = format!(
                "{lacks} {}{needy}",
                Vec::from_iter(keys.iter().map(|key| format!("`{key}`"))).join(", ")
            );
            let fault = Fault::at(&table.place.at(&table.header, table.header.cells[0].0), message);
            self.account.faults.push(fault.help(help));
        }
        keys
    }

    /// Why a row is no entry.
    fn why_not(&self, row: &Row) -> Option<String> {
        let filled = || self.columns.0.iter().filter_map(|column| row.cell(column.at));
        let name =
            self.columns.cell(row, "name").and_then(|name| name.text().ok()).unwrap_or_default();
        let is_a_sum =
            pattern!(r"(?i)^((sub|grand|fleet) ?)?(totals?|sum|averages?|avg|mean|median)( (cost|price|value|fleet|ships|\(.*\)))?:?$")
                .is_match(&name)
                && filled()
                    .filter(|cell| {
                        !cell.is_a_figure() && !cell.text().is_ok_and(|text| says_none(&text))
                    })
                    .count()
                    == 1
                && filled().all(|cell| {
                    !cell.is_a_figure()
                        || cells::whole(cell, Measure::Bonus, 1.0).is_ok()
                        || !cell.text().is_ok_and(|text| text.contains(char::is_alphabetic))
                });
        // Guns on a row of their own most likely belong to the ship above.
        let has_guns = ["guns", "weapons"]
            .iter()
            .any(|key| self.columns.cell(row, key).is_some_and(Cell::is_a_figure));
        match filled().count() {
            _ if self.columns.is_ours(row) || (name.is_empty() && has_guns) => None,
            ..2 => {
                Some(format!("rows with no {}'s stats are not used", self.context.section.one()))
            }
            _ => is_a_sum.then(|| "totals are not used".into()),
        }
    }

    fn entry(&mut self, row: &Row, typed: String, earlier: &Table) -> (String, Table) {
        let (Context { table, section, game, .. }, mut keys) = (self.context, Table::new());
        let own = game.at(section.name);
        // `Heavy gun` means the game's `heavy`, unless the sheet has both, or we wrote it.
        let alike = || {
            let alike = entry_named(own, &typed).filter(|alike| {
                (section.name != "ships" || plain(&typed).ends_with(section.one()))
                    && !self.columns.is_ours(row)
                    && !self.names.contains(&fold(alike))
            });
            own.find(alike?)
        };
        let namesake = own.find(&typed).or_else(alike);
        // Ships call a gun by the game's name for it.
        let name =
            namesake.filter(|_| section.name != "ships").map_or(typed, |entry| entry.name.clone());
        let base =
            self.columns.cell(row, "base").and_then(|base| base.text().ok()).filter(|base| {
                !says_none(base) || own.find(base).or(earlier.get(&fold(base))).is_some()
            });
        if table.place.hides(0, row.number) {
            self.account.warn(
                &table.place,
                "these are hidden, but are read",
                format!("{name} ({})", table.place.cell(row, row.cells[0].0)),
            );
        }
        let mut columns = self.columns.0.clone();
        columns.sort_by_key(|column| {
            column.counts.is_some() || matches!(column.holds, Holds::Part(..))
        });
        let of_base = |key: &str| {
            let first = base.as_ref().and_then(|base| earlier.get(&fold(base)).or(own.find(base)));
            let chain = std::iter::successors(first, |entry| {
                let base = entry.get("base")?.as_text()?;
                earlier.get(&fold(base)).or(own.find(base))
            });
            chain.take(earlier.len() + 1).find_map(|entry| entry.get(key)).cloned()
        };
        let mut kept = Vec::new();
        if let (None, Some(namesake)) = (&base, namesake) {
            self.keep_parts(namesake, &mut keys, &mut kept);
        }
        for column in
            columns.iter().filter(|column| column.holds.name() != "base" || base.is_some())
        {
            if let Err(why) = self.take(row, column, &name, &mut keys, &of_base) {
                self.refuse(row, column, &name, &why, &mut keys);
            }
        }
        self.fit_components(row, &name, &mut keys);
        if base.is_none() {
            self.fill_in(row, &name, namesake, &mut keys, kept);
        } else if let Some(crew) = keys
            .get("crew")
            .filter(|crew| crew.as_whole() < of_base("crew_min").and_then(|least| least.as_whole()))
            .cloned()
        {
            keys.entry("crew_min".into()).or_insert(Node { name: "crew_min".into(), ..crew });
        }
        (name, keys)
    }

    /// Of a key whose parts have columns, a namesake keeps the parts that have none.
    fn keep_parts(&self, namesake: &Node, keys: &mut Table, kept: &mut Vec<String>) {
        for whole in namesake.children().filter(|whole| self.columns.give(&whole.name)) {
            let heads = |column: &Column| match (column.holds, &column.counts) {
                (Holds::Part(key, part), _) if key.name == whole.name => {
                    Some(Some(part.name.to_owned()))
                }
                (Holds::Key(key), entry) if key.name == whole.name => {
                    Some(entry.as_deref().map(fold))
                }
                _ => None,
            };
            let headed = Option::<Vec<_>>::from_iter(self.columns.0.iter().filter_map(heads));
            let Some((headed, mut parts)) = headed.zip(whole.table().cloned()) else { continue };
            parts.retain(|name, _| !headed.contains(name));
            kept.extend(
                parts.values().map(|part| format!("{}.{} = {part}", whole.name, part.name)),
            );
            if !parts.is_empty() {
                keys.insert(whole.name.clone(), Node { value: parts.into(), ..whole.clone() });
            }
        }
    }

    /// For an entry with no base: what its blanks mean, and what has no column.
    fn fill_in(
        &mut self,
        row: &Row,
        name: &str,
        namesake: Option<&Node>,
        keys: &mut Table,
        mut kept: Vec<String>,
    ) {
        let Context { table, section, .. } = self.context;
        if let Some(crew) = keys.get("crew").filter(|_| section.key("crew_min").is_some()).cloned()
        {
            keys.entry("crew_min".into()).or_insert(Node { name: "crew_min".into(), ..crew });
        }
        for &key in &section.keys {
            let origin = || table.place.at(row, row.cells[0].0);
            let column = self
                .columns
                .0
                .iter()
                .find(|column| column.holds.name().split(' ').next() == Some(key.name))
                .cloned();
            let value = match (column, namesake.and_then(|entry| entry.get(key.name)), key.need) {
                _ if keys.contains_key(key.name) => continue,
                (None, Some(own), need) => {
                    if key.name == "size" {
                        self.account.note(
                            Note::Assumed,
                            "the game's own size for each ship that it has".into(),
                        );
                    } else if !matches!(need, Need::Default(usual) if own.scalar().to_string() == usual)
                    {
                        kept.push(format!("{} = {own}", key.name));
                    }
                    keys.insert(key.name.into(), own.clone());
                    continue;
                }
                (.., Need::Optional) if key.name == "cost" => {
                    self.account.note(Note::Assumed, format!("no price for {name}"));
                    continue;
                }
                (.., Need::Optional | Need::Default(_)) => continue,
                (Some(_), ..) if matches!(key.kind, Kind::Counts(..)) => {
                    self.account.warn(
                        &table.place,
                        &format!("a blank is taken for no {}", key.name),
                        format!("{name} has no {}", key.name),
                    );
                    Table::new().into()
                }
                (Some(column), ..) => {
                    self.refuse(row, &column, name, "it is blank", keys);
                    continue;
                }
                (None, None, _) if key.name == "crew_min" => Value::Invalid,
                (None, None, _) => match assumed(key.name).filter(|_| section.name == "ships") {
                    Some((value, cause)) => {
                        self.account.warn(&table.place, cause, name.into());
                        value
                    }
                    None => {
                        self.missing.entry(key.name).or_default().push(name.into());
                        Value::Invalid
                    }
                },
            };
            keys.insert(key.name.into(), Node::new(key.name, value, &origin()));
        }
        if !kept.is_empty() {
            let cause =
                format!("{} named like the game's own keep what has no column", section.name);
            self.account.warn(&table.place, &cause, format!("{name} ({})", kept.join(", ")));
        }
    }
}
