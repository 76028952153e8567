//! Decides what each table of a file is a list of, and whether it is read.

use std::collections::HashSet;

use seatrial_config::tree::{Node, Table as Entries, fold};
use seatrial_report::listed;

use crate::account::Account;
use crate::cells::{entry_named, stem};
use crate::columns::Context;
use crate::entries::Reader;
use crate::grid::Layout;
use crate::headers::{BASE, Section, plain};
use crate::table::Table;

/// A table, and the section that it looks most like.
pub(crate) struct Found<'a> {
    pub table: &'a Table,
    pub section: &'a Section,
    pub known: usize,
    /// Whether its tab is named for that section.
    pub is_named: bool,
}

impl<'a> Found<'a> {
    pub fn new(table: &'a Table, sections: &'a [Section], game: &Node) -> Self {
        let bases = table.header.texts().find(|(_, header)| plain(header) == BASE.name);
        let mut bases = bases
            .into_iter()
            .flat_map(|(at, _)| table.rows.iter().filter_map(move |row| row.cell(at)?.text().ok()));
        let has_ships = bases.any(|base| {
            sections.iter().all(|section| {
                game.at(section.name).find(&base).is_some() == (section.name == "ships")
            })
        });
        let sections = if has_ships { &sections[..1] } else { sections };
        let as_a = |section: &'a Section| {
            let known = table.header.texts().filter(|(_, header)| section.knows(header)).count();
            Self {
                table,
                section,
                known,
                is_named: known >= 2
                    && table.place.tab.as_ref().is_some_and(|tab| section.is_called(tab)),
            }
        };
        let best =
            sections.iter().rev().map(as_a).max_by_key(|found| {
                (found.known + 2 * usize::from(found.is_named), found.is_headed())
            });
        best.expect("every game has ships")
    }

    /// Whether its first column is headed `Weapon` or the like, and not just `Name`.
    fn is_headed(&self) -> bool {
        self.table.header.texts().next().is_some_and(|(_, header)| self.section.is_called(header))
    }

    /// Whether any of its headers, in plain form, starts with one of these.
    fn has(&self, headers: &[&str]) -> bool {
        self.table
            .header
            .texts()
            .any(|(_, own)| headers.iter().any(|header| plain(own).starts_with(header)))
    }

    fn first_cells(&self) -> impl Iterator<Item = &str> {
        self.table.rows.iter().filter_map(|row| Some(row.texts().next()?.1))
    }

    /// How many of its entries the game has already, or another table mentions.
    fn needed(&self, all: &[Found], game: &Node) -> usize {
        let others =
            all.iter().map(|found| found.table).filter(|&table| !std::ptr::eq(table, self.table));
        let texts = others.flat_map(|table| {
            let cells =
                table.rows.iter().flat_map(|row| row.texts().skip(1)).chain(table.header.texts());
            let titles = table.place.stat_block.iter().flat_map(|block| &block.components);
            cells.map(|(_, text)| text).chain(titles.map(|(_, title)| &**title))
        });
        let words =
            |text: &str| format!(" {}", fold(text).replace(|c: char| !c.is_alphanumeric(), " "));
        let mentions = String::from_iter(texts.map(words));
        let is_needed = |name: &&str| {
            entry_named(game.at(self.section.name), name).is_some()
                || mentions.contains(&words(&stem(name)))
        };
        self.first_cells().filter(is_needed).count()
    }

    /// For a message.
    pub fn told(&self) -> String {
        let Table { place, header, .. } = self.table;
        let at = place.cell(header, header.cells[0].0);
        match self.first_cells().next().filter(|_| place.stat_block.is_some()) {
            Some(name) => format!("`{name}` ({at})"),
            None => format!("the table at {at}"),
        }
    }
}

/// What a table would give if it were read, and the keys that it would lack.
pub(crate) fn trial(context: Context) -> (Entries, Vec<&'static str>) {
    let mut entries = Entries::new();
    let missing = Reader::new(context, &mut Account::default()).read(&mut entries);
    (entries, missing)
}

fn lacks(missing: &[&str]) -> Option<String> {
    let keys = listed(missing.iter().map(|key| format!("`{key}`")));
    (!missing.is_empty()).then(|| format!("it has no column for {keys}"))
}

/// Why a table of anything but ships is not read. `all` are the file's tables.
pub(crate) fn why_not_other(found: &Found, all: &[Found], context: Context) -> Option<String> {
    let (section, needed) = (found.section.name, || found.needed(all, context.game));
    let is_of_hand_weapons = ["guns", "weapons"].contains(&section)
        && found.has(&["propert", "mastery", "weight"])
        && !found.has(&["crew", "reload", "load", "actions", "hp", "hitpoints"]);
    if !(found.is_named || found.is_headed() || found.known > 2) {
        return Some(format!("it may not be a list of {section}"));
    } else if is_of_hand_weapons && 2 * needed() <= found.first_cells().count() {
        return Some("it seems to list hand weapons, and not those of ships".into());
    } else if found.is_named || all.len() == 1 {
        return None;
    }
    let mut missing = trial(context).1;
    missing
        .extend((section == "guns" && !found.has(&["range", "lamp", "base"])).then_some("range"));
    lacks(&missing).filter(|_| needed() == 0)
}

/// Why a table of ships is not read. `best` is the likeliest, and `entries` are the ships read so far.
pub(crate) fn why_not_ships(
    found: &Found,
    best: &Found,
    all: &[Found],
    context: Context,
    entries: &Entries,
) -> Option<String> {
    if best.is_named && found.table.place.tab != best.table.place.tab {
        let tab = best.table.place.tab.as_deref().unwrap_or("");
        return Some(format!("the ships are those of `{tab}`"));
    }
    // A rulebook's monsters have most of a ship's stats, but no crew.
    let is_crewed = |found: &Found| found.section.name == "ships" && found.has(&["crew", "base"]);
    let could_be_a_monster =
        found.table.place.layout == Layout::Lines && !is_crewed(found) && all.iter().any(is_crewed);
    let is_alike = 3 * found.known > 2 * best.known;
    if is_alike && !could_be_a_monster {
        return None;
    }
    let (own, missing) = trial(context);
    // With far fewer columns, it may be a list of something else about the same ships.
    let names = HashSet::<_>::from_iter(best.first_cells().map(fold));
    let repeated = own
        .iter()
        .find(|(name, _)| !is_alike && (entries.contains_key(*name) || names.contains(*name)));
    repeated.map(|(_, ship)| format!("another table has {} too", ship.name)).or(lacks(&missing))
}
