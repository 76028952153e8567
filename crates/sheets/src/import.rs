//! Adds the entries of a file's tables to a game.

use std::collections::HashMap;

use indexmap::IndexSet;
use seatrial_config::source::Origin;
use seatrial_config::tree::{Node, Table as Entries, Value, fold_name};
use seatrial_config::{Fault, Faults, Files, Ruleset, SheetImport, UncheckedGame, suggest};
use seatrial_kernel::limits;
use seatrial_report::{list_text, pluralize};

use crate::cells::find_entry_name;
use crate::columns::Context;
use crate::entries::{dry_run, read_entries};
use crate::headers::{ColumnKind, Section, normalize_header, without_group};
use crate::import_log::ImportLog;
use crate::labels;
use crate::selection::{Candidate, reason_to_skip_other, reason_to_skip_ships};
use crate::table::{self, Table, no_header};
use crate::unused::report_unused;

/// Replaces a draft's ships with those of a sheet, and adds any guns, crews and the like that the sheet
/// has. Checking the draft reports any fault.
pub fn take_ships(unchecked: &mut UncheckedGame, name: &str, files: &dyn Files) {
    let ruleset = unchecked.ruleset();
    unchecked.import(name, |game| {
        import(name, files, ruleset, game).unwrap_or_else(|fault| {
            let ships = Node::new("ships", Value::Invalid, &Origin::Nowhere);
            let sections = Entries::from([("ships".into(), ships)]);
            SheetImport { sections, faults: fault.into(), ..SheetImport::default() }
        })
    });
}

/// Whether a header such as `Light guns` or `Guns Light` counts one of the game's guns.
fn counts_a_gun(header: &str, game: &Node) -> bool {
    let ends_with_guns = normalize_header(header).ends_with("guns").then_some(header);
    without_group(header, &labels::GUNS).or(ends_with_guns).is_some_and(|name| {
        labels::GUNS.iter().any(|section| find_entry_name(game.at(section), name).is_some())
    })
}

fn import(
    name: &str,
    files: &dyn Files,
    ruleset: &'static Ruleset,
    game: &Node,
) -> Result<SheetImport, Fault> {
    let (sections, origin, mut log) =
        (Section::all(ruleset), Origin::place(name), ImportLog::default());
    let is_known = |header: &str| {
        sections.iter().any(|section| section.knows(header)) || counts_a_gun(header, game)
    };
    let is_name_header = |header: &str| {
        let matched = sections.iter().find_map(|section| section.match_header(header));
        matches!(matched, Some((ColumnKind::Name, _)))
    };
    let mut tables = Vec::<Table>::new();
    for sheet in table::open(name, files, &is_known)? {
        report_unused(&sheet, &is_known, &mut log);
        let visible = sheet.tables.into_iter().filter(|table| !table.location.is_hidden);
        tables.extend(visible.flat_map(|table| table.split_side_by_side(&is_name_header)));
    }
    let all = Vec::from_iter(tables.iter().map(|table| Candidate::new(table, &sections, game)));
    if all.is_empty() {
        return Err(no_header(name, "Ship, Speed, AC, HP"));
    }

    let (mut game, mut imported, mut bases) = (game.clone(), Entries::new(), HashMap::new());
    let (mut counts, mut tabs) = (Vec::new(), IndexSet::new());
    // Ships come last, since they name the entries of the other sections.
    for section in sections.iter().rev() {
        let own = Vec::from_iter(all.iter().filter(|one| one.section.name == section.name));
        let best = own.iter().rev().max_by_key(|one| (one.tab_matches, one.known_headers));
        let Some(&best) = best else { continue };
        check_row_limit(&own, best).map_err(|why| Fault::at(&origin, why))?;
        let (mut entries, mut is_any_read) = (Entries::new(), false);
        let for_parts = (section.name == "parts").then(|| with_sheet_ships(&game, &all, ruleset));
        for candidate in own {
            let (table, game) = (candidate.table, for_parts.as_ref().unwrap_or(&game));
            let context = Context { table, section, ruleset, game };
            let reason_to_skip = match section.is_ships() {
                true => reason_to_skip_ships(candidate, best, &all, context, &entries),
                false => reason_to_skip_other(candidate, &all, context),
            };
            if let Some(why) = reason_to_skip {
                log.warn(&table.location, &format!("not read, since {why}"), candidate.describe());
            } else {
                read_entries(context, &mut entries, &mut log);
                tabs.extend(table.location.tab.iter().map(|tab| format!("`{tab}`")));
                is_any_read = true;
            }
        }
        if !is_any_read {
            continue;
        }
        // A ship with no base may still have the parts that the game's ship of the same name may have.
        for (name, ship) in entries.iter().filter(|_| section.is_ships()) {
            bases.insert(name.clone(), base_of(ship).unwrap_or(name.clone()));
        }
        inline_bases(&mut entries, game.at(section.name), section.is_ships(), &mut log.faults);
        counts.push(pluralize(entries.len(), section.singular()));
        extend_section(&mut game, section.name, entries.clone());
        let has_failed = entries.is_empty() && !log.faults.is_empty();
        let value = if has_failed { Value::Invalid } else { entries.into() };
        imported.insert(section.name.into(), Node::new(section.name, value, &origin));
    }
    if imported.values().all(|section| section.table().is_some_and(Entries::is_empty)) {
        let fault = Fault::at(&origin, "the sheet has 0 ships under its header");
        return Err(fault.help(log.finish(String::new()).warnings.join("; ")));
    }
    let tabs = if tabs.is_empty() {
        String::new()
    } else {
        format!(" ({})", list_text(tabs.iter().rev()))
    };
    let summary = format!("Read {} from {name}{tabs}.", list_text(counts.iter().rev()));
    Ok(SheetImport { sections: imported, bases, ..log.finish(summary) })
}

/// Refuses the tables of one section if they have too many rows, unless a tab's name rules some out.
fn check_row_limit(tables: &[&Candidate], best: &Candidate) -> Result<(), String> {
    let rows = tables.iter().flat_map(|candidate| &candidate.table.rows);
    let (count, limit) = (rows.filter(|row| row.cells.len() > 1).count(), limits::SHIPS as usize);
    if count > limit && tables.iter().all(|candidate| candidate.tab_matches == best.tab_matches) {
        let section = best.section.name;
        return Err(format!("the sheet has {count} {section}; it may have at most {limit}"));
    }
    Ok(())
}

fn extend_section(game: &mut Node, section: &str, entries: Entries) {
    let empty = Node::new(section, Entries::new().into(), &Origin::Nowhere);
    let node = game.table_mut().map(|root| root.entry(section.into()).or_insert(empty));
    if let Some(existing) = node.and_then(Node::table_mut) {
        existing.extend(entries);
    }
}

/// The game with the sheet's ships among its own, so that a part's `only` can name them.
fn with_sheet_ships(game: &Node, all: &[Candidate], ruleset: &'static Ruleset) -> Node {
    let mut extended = game.clone();
    let tables = all.iter().filter(|one| one.section.is_ships() && game.get("ships").is_some());
    for &Candidate { table, section, .. } in tables {
        let (ships, _) = dry_run(Context { table, section, ruleset, game });
        extend_section(&mut extended, section.name, ships);
    }
    extended
}

fn base_of(entry: &Node) -> Option<String> {
    entry.get("base")?.as_text().map(fold_name)
}

/// Copies a base's keys into an entry wherever the import will remove that base from `existing`: if the
/// entry has the base's own name, or if the sheet `replaces_all` of the section and lacks the base.
fn inline_bases(entries: &mut Entries, existing: &Node, replaces_all: bool, faults: &mut Faults) {
    for at in 0..entries.len() {
        let Some(base) = base_of(&entries[at]) else { continue };
        if !entries.contains_key(&base) && existing.get(&base).is_none() {
            let message = format!("the `base` `{base}` is neither in the sheet nor in the game");
            let names = entries.values().map(|entry| &*entry.name).chain(existing.names());
            let fault = Fault::at(&entries[at].at("base").origin, message);
            faults.push(fault.help(suggest(&base, names)));
            entries[at].value = Value::Invalid;
        }
        if entries.get_index_of(&base).map_or(replaces_all, |found| found == at)
            && let Some(base_keys) = existing.get(&base).and_then(Node::table)
            && let Some(keys) = entries[at].table_mut()
        {
            keys.shift_remove("base");
            for (name, value) in base_keys {
                keys.entry(name.clone()).or_insert_with(|| value.clone());
            }
        }
    }
}
