//! Decides which section of a game each table of a file lists, and whether the table is read.

use std::collections::HashSet;

use seatrial_config::tree::{Node, Table as Entries, fold_name};
use seatrial_report::list_text;

use crate::cells::{find_entry_name, stem};
use crate::columns::Context;
use crate::entries::dry_run;
use crate::headers::{Section, normalize_header};
use crate::labels;
use crate::location::Layout;
use crate::table::Table;

/// A table, and the section that it looks most like.
pub(crate) struct Candidate<'a> {
    pub table: &'a Table,
    pub section: &'a Section,
    /// How many of the table's headers the section knows.
    pub known_headers: usize,
    /// Whether the table's tab is named for the section.
    pub tab_matches: bool,
}

impl<'a> Candidate<'a> {
    /// `sections` must start with the ships.
    pub fn new(table: &'a Table, sections: &'a [Section], game: &Node) -> Self {
        let is_only_a_ship = |base: String| {
            let has_it = |section: &Section| game.at(section.name).find(&base).is_some();
            sections.iter().all(|section| has_it(section) == section.is_ships())
        };
        let extends_ships = table.base_column().is_some_and(|column| {
            table.rows.iter().filter_map(|row| row.text(column)).any(is_only_a_ship)
        });
        let sections = if extends_ships { &sections[..1] } else { sections };
        let candidates = sections.iter().rev().map(|section| {
            let known_headers = section.count_known(&table.header);
            let tab_matches = known_headers >= 2
                && table.location.tab.as_ref().is_some_and(|tab| section.is_called(tab));
            Self { table, section, known_headers, tab_matches }
        });
        let score = |candidate: &Self| {
            let bonus = if candidate.tab_matches { 2 } else { 0 };
            (candidate.known_headers + bonus, candidate.first_header_matches())
        };
        candidates.max_by_key(score).expect("every game has ships")
    }

    /// Whether the first column is headed with the section's own word, such as `Weapon`, and not `Name`.
    fn first_header_matches(&self) -> bool {
        self.table.header.texts().next().is_some_and(|header| self.section.is_called(header))
    }

    /// Whether any normalized header starts with one of `prefixes`.
    fn has_header(&self, prefixes: &[&str]) -> bool {
        let mut headers = self.table.header.texts().map(normalize_header);
        headers.any(|header| prefixes.iter().any(|prefix| header.starts_with(prefix)))
    }

    /// The first text of each row, which is most likely its name.
    fn names(&self) -> impl Iterator<Item = &str> {
        self.table.rows.iter().filter_map(|row| row.texts().next())
    }

    /// How many of the table's entries the game has already, or another table mentions.
    fn count_referenced(&self, all: &[Candidate], game: &Node) -> usize {
        let tables = all.iter().map(|candidate| candidate.table);
        let texts = tables.filter(|&table| !std::ptr::eq(table, self.table)).flat_map(|table| {
            let cells = table.rows.iter().flat_map(|row| row.texts().skip(1));
            let components = table.location.stat_block.iter().flat_map(|block| &block.components);
            cells.chain(table.header.texts()).chain(components.map(|(_, title)| &**title))
        });
        let words = |text: &str| {
            format!(" {}", fold_name(text).replace(|c: char| !c.is_alphanumeric(), " "))
        };
        let mentions = String::from_iter(texts.map(words));
        let is_referenced = |name: &&str| {
            find_entry_name(game.at(self.section.name), name).is_some()
                || mentions.contains(&words(&stem(name)))
        };
        self.names().filter(is_referenced).count()
    }

    /// Names the table in a message.
    pub fn describe(&self) -> String {
        let Table { location, header, .. } = self.table;
        match self.names().next().filter(|_| location.stat_block.is_some()) {
            Some(name) => location.cite(&format!("`{name}`"), header.start()),
            None => format!("the table at {}", location.cell_name(header.start())),
        }
    }
}

fn missing_columns_reason(missing: &[&str]) -> Option<String> {
    let keys = list_text(missing.iter().map(|key| format!("`{key}`")));
    (!missing.is_empty()).then(|| format!("it has no column for {keys}"))
}

/// Why a table of anything but ships is not to be read, if it is not. `all` are the file's tables.
pub(crate) fn reason_to_skip_other(
    candidate: &Candidate,
    all: &[Candidate],
    context: Context,
) -> Option<String> {
    let section = candidate.section.name;
    let referenced = || candidate.count_referenced(all, context.game);
    let may_list_hand_weapons = labels::GUNS.contains(&section)
        && candidate.has_header(&["propert", "mastery", "weight"])
        && !candidate.has_header(&["crew", "reload", "load", "actions"])
        && !candidate.has_header(&labels::HP);
    if !(candidate.tab_matches || candidate.first_header_matches() || candidate.known_headers > 2) {
        return Some(format!("it may not be a list of {section}"));
    } else if may_list_hand_weapons && 2 * referenced() <= candidate.names().count() {
        return Some("it seems to list hand weapons, and not those of ships".into());
    } else if candidate.tab_matches || all.len() == 1 {
        return None;
    }
    let (_, mut missing) = dry_run(context);
    if section == "guns" && !candidate.has_header(&["range", "lamp", "base"]) {
        missing.push("range");
    }
    missing_columns_reason(&missing).filter(|_| referenced() == 0)
}

/// Why a table of ships is not to be read, if it is not. `best` is the likeliest table of ships, and
/// `earlier` are the ships that have been read so far.
pub(crate) fn reason_to_skip_ships(
    candidate: &Candidate,
    best: &Candidate,
    all: &[Candidate],
    context: Context,
    earlier: &Entries,
) -> Option<String> {
    let (location, best_tab) = (&candidate.table.location, &best.table.location.tab);
    if best.tab_matches && location.tab != *best_tab {
        return Some(format!("the ships are those of `{}`", best_tab.as_deref().unwrap_or("")));
    }
    // A rulebook's monsters have most of a ship's stats, but no crew.
    let is_crewed = |one: &Candidate| one.section.is_ships() && one.has_header(&["crew", "base"]);
    let could_be_a_monster =
        location.layout == Layout::Lines && !is_crewed(candidate) && all.iter().any(is_crewed);
    let is_like_best = 3 * candidate.known_headers > 2 * best.known_headers;
    if is_like_best && !could_be_a_monster {
        return None;
    }
    let (ships, missing) = dry_run(context);
    // With far fewer columns, the table may list something else about the same ships.
    let best_names = HashSet::<_>::from_iter(best.names().map(fold_name));
    let is_repeated = |name: &String| earlier.contains_key(name) || best_names.contains(name);
    match ships.iter().find(|(name, _)| !is_like_best && is_repeated(name)) {
        Some((_, ship)) => Some(format!("another table has {} too", ship.name)),
        None => missing_columns_reason(&missing),
    }
}
