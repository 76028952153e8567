//! Gives the entries of a file's tables to a game.

use std::collections::HashMap;

use indexmap::IndexSet;
use seatrial_config::source::Origin;
use seatrial_config::tree::{Node, Table as Entries, Value, fold};
use seatrial_config::{Draft, Fault, Faults, Files, Imported, Ruleset, suggest};
use seatrial_kernel::limits;
use seatrial_report::{counted, listed};

use crate::account::Account;
use crate::cells::entry_named;
use crate::columns::Context;
use crate::entries::Reader;
use crate::headers::{Holds, Section, plain};
use crate::leftovers::name_the_rest;
use crate::selection::{Found, trial, why_not_other, why_not_ships};
use crate::table::{self, no_header};

/// Gives a draft the ships of a sheet in place of its own, and any guns, crews and the like as well as
/// its own. Checking the draft reports any fault.
pub fn take_ships(draft: &mut Draft, name: &str, files: &dyn Files) {
    let ruleset = draft.ruleset();
    draft.import(name, |game| {
        import(name, files, ruleset, game).unwrap_or_else(|fault| {
            let sections = Entries::from([(
                "ships".into(),
                Node::new("ships", Value::Invalid, &Origin::Nowhere),
            )]);
            Imported { sections, faults: fault.into(), ..Imported::default() }
        })
    });
}

fn import(
    name: &str,
    files: &dyn Files,
    ruleset: &'static Ruleset,
    game: &Node,
) -> Result<Imported, Fault> {
    let sections = Section::all(ruleset);
    let counts_guns = |header: &str| {
        // The upper half of a header comes first, as in `Guns Light`.
        let lower = header
            .split_once(' ')
            .filter(|(upper, _)| ["guns", "weapons"].contains(&&*plain(upper)));
        let name =
            lower.map(|(_, lower)| lower).or(plain(header).ends_with("guns").then_some(header));
        name.is_some_and(|name| {
            ["guns", "weapons"].iter().any(|key| entry_named(game.at(key), name).is_some())
        })
    };
    let knows =
        |header: &str| sections.iter().any(|section| section.knows(header)) || counts_guns(header);
    let (mut sheets, mut account) = (table::open(name, files, &knows)?, Account::default());
    let heads_names = |header: &str| {
        let holds = sections.iter().find_map(|section| section.find(header));
        matches!(holds, Some((Holds::Name, _)))
    };
    for sheet in &mut sheets {
        sheet.tables =
            sheet.tables.drain(..).flat_map(|table| table.parted(&heads_names)).collect();
    }
    sheets.iter().for_each(|sheet| name_the_rest(name, sheet, &knows, &mut account));
    let tables =
        sheets.iter().filter(|sheet| !sheet.place.is_hidden).flat_map(|sheet| &sheet.tables);
    let all = Vec::from_iter(tables.map(|table| Found::new(table, &sections, game)));
    if all.is_empty() {
        return Err(no_header(name, "Ship, Speed, AC, HP"));
    }

    // Ships come last, since they name the rest.
    let (mut game, mut read, mut counts, mut tabs) =
        (game.clone(), Entries::new(), Vec::new(), IndexSet::new());
    let mut bases = HashMap::new();
    for section in sections.iter().rev() {
        let (own, mut entries) = (
            Vec::from_iter(all.iter().filter(|found| found.section.name == section.name)),
            Entries::new(),
        );
        let Some(&best) = own.iter().rev().max_by_key(|found| (found.is_named, found.known)) else {
            continue;
        };
        let rows: usize = own
            .iter()
            .flat_map(|found| &found.table.rows)
            .filter(|row| row.cells.len() > 1)
            .count();
        if rows > limits::SHIPS as usize && own.iter().all(|found| found.is_named == best.is_named)
        {
            return Err(Fault::at(
                &Origin::place(name),
                format!(
                    "the sheet has {rows} {}; it may have at most {}",
                    section.name,
                    limits::SHIPS
                ),
            ));
        }
        let mut is_used = false;
        let for_parts = (section.name == "parts").then(|| with_ships(&game, &all, ruleset));
        for found in &own {
            let game = for_parts.as_ref().unwrap_or(&game);
            let context = Context { table: found.table, section, ruleset, game };
            let why_not = match section.name {
                "ships" => why_not_ships(found, best, &all, context, &entries),
                _ => why_not_other(found, &all, context),
            };
            match why_not {
                Some(why) => account.warn(
                    &found.table.place,
                    &format!("not read, since {why}"),
                    found.told(),
                ),
                None => {
                    Reader::new(context, &mut account).read(&mut entries);
                    tabs.extend(found.table.place.tab.iter().map(|tab| format!("`{tab}`")));
                    is_used = true;
                }
            }
        }
        if is_used {
            if section.name == "ships" {
                // A ship with no base may still have the parts that its namesake in the game may.
                let base = |(name, ship): (&String, &Node)| {
                    (
                        name.clone(),
                        ship.get("base").and_then(Node::as_text).map_or(name.clone(), fold),
                    )
                };
                bases.extend(entries.iter().map(base));
            }
            copy_bases(
                &mut entries,
                game.at(section.name),
                section.name == "ships",
                &mut account.faults,
            );
            counts.push(counted(entries.len(), section.one()));
            let none = Node::new(section.name, Entries::new().into(), &Origin::Nowhere);
            let known = game
                .table_mut()
                .and_then(|root| root.entry(section.name.into()).or_insert(none).table_mut());
            known.into_iter().for_each(|known| known.extend(entries.clone()));
            let value = if entries.is_empty() && !account.faults.is_empty() {
                Value::Invalid
            } else {
                entries.into()
            };
            read.insert(section.name.into(), Node::new(section.name, value, &Origin::place(name)));
        }
    }
    if read.values().all(|section| section.table().is_some_and(Entries::is_empty)) {
        let fault = Fault::at(&Origin::place(name), "the sheet has 0 ships under its header");
        return Err(fault.help(account.close(String::new()).warnings.join("; ")));
    }
    let tabs =
        if tabs.is_empty() { String::new() } else { format!(" ({})", listed(tabs.iter().rev())) };
    Ok(Imported {
        sections: read,
        bases,
        ..account.close(format!("Read {} from {name}{tabs}.", listed(counts.iter().rev())))
    })
}

/// The game with the sheet's ships among its own, so that a part's `only` can name them.
fn with_ships(game: &Node, found: &[Found], ruleset: &'static Ruleset) -> Node {
    let tables = found.iter().filter(|found| found.section.name == "ships");
    let ships = tables.flat_map(|&Found { table, section, .. }| {
        trial(Context { table, section, ruleset, game }).0
    });
    let mut both = game.clone();
    let own = both.table_mut().and_then(|root| root.get_mut("ships")?.table_mut());
    if let Some(own) = own {
        own.extend(ships);
    }
    both
}

/// An entry can start from the game's own of the same name, and since a sheet replaces the game's ships,
/// from any of those that is `gone`.
fn copy_bases(entries: &mut Entries, own: &Node, are_gone: bool, faults: &mut Faults) {
    for at in 0..entries.len() {
        let base = entries[at].get("base").and_then(Node::as_text).map(fold);
        if let Some(unknown) =
            base.as_ref().filter(|base| !entries.contains_key(*base) && own.get(base).is_none())
        {
            let fault = Fault::at(
                &entries[at].at("base").origin,
                format!("the `base` `{unknown}` is neither in the sheet nor in the game"),
            );
            faults.push(fault.help(suggest(
                unknown,
                entries.values().map(|entry| &*entry.name).chain(own.names()),
            )));
            entries[at].value = Value::Invalid;
        }
        let outside =
            base.filter(|base| entries.get_index_of(base).map_or(are_gone, |found| found == at));
        if let Some(base) = outside.and_then(|base| own.get(&base)?.table())
            && let Some(keys) = entries[at].table_mut()
        {
            keys.shift_remove("base");
            for (name, value) in base {
                keys.entry(name.clone()).or_insert_with(|| value.clone());
            }
        }
    }
}
