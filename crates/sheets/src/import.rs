//! Decides what each table of a file is, and gives their entries to a game.

use std::collections::{HashMap, HashSet};

use indexmap::IndexSet;
use seatrial_config::source::Origin;
use seatrial_config::tree::{Node, Table as Entries, Value, fold};
use seatrial_config::{Draft, Fault, Faults, Files, Imported, Ruleset, suggest};
use seatrial_kernel::limits;
use seatrial_report::{counted, listed};

use crate::account::{Account, Note};
use crate::cells::entry_named;
use crate::columns::Context;
use crate::entries::Reader;
use crate::headers::{BASE, Holds, Section, plain};
use crate::table::{self, Knows, Sheet, Table, no_header};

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

/// A table, and the section that it looks most like.
struct Found<'a> {
    table: &'a Table,
    section: &'a Section,
    known: usize,
    /// Whether its tab is named for that section.
    is_named: bool,
}

impl<'a> Found<'a> {
    fn new(table: &'a Table, sections: &'a [Section], game: &Node) -> Self {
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
}

fn import(
    name: &str,
    files: &dyn Files,
    ruleset: &'static Ruleset,
    game: &Node,
) -> Result<Imported, Fault> {
    let sections = Section::all(ruleset);
    let counts_guns = |header: &str| {
        plain(header).ends_with("guns") && entry_named(game.at("guns"), header).is_some()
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
    let found = Vec::from_iter(tables.map(|table| Found::new(table, &sections, game)));
    if found.is_empty() {
        return Err(no_header(name, "Ship, Speed, AC, HP"));
    }

    // Ships come last, since they name the rest.
    let (mut game, mut read, mut counts, mut tabs) =
        (game.clone(), Entries::new(), Vec::new(), IndexSet::new());
    let mut bases = HashMap::new();
    for section in sections.iter().rev() {
        let (own, mut entries) = (
            Vec::from_iter(found.iter().filter(|found| found.section.name == section.name)),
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
        for found in &own {
            let context = Context { table: found.table, section, ruleset, game: &game };
            match why_not(found, best, context, &entries) {
                Some(why) => {
                    let table = format!(
                        "the table at {}",
                        found.table.place.cell(&found.table.header, found.table.header.cells[0].0)
                    );
                    account.warn(&found.table.place, &format!("not read, since {why}"), table);
                }
                None => {
                    Reader::new(context, &mut account).read(&mut entries);
                    tabs.extend(found.table.place.tab.iter().map(|tab| format!("`{tab}`")));
                    is_used = true;
                }
            }
        }
        if is_used {
            if section.name == "ships" {
                let base = |(name, ship): (&String, &Node)| {
                    Some((name.clone(), fold(ship.get("base")?.as_text()?)))
                };
                bases.extend(entries.iter().filter_map(base));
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
        return Err(Fault::at(&Origin::place(name), "the sheet has 0 ships under its header"));
    }
    let tabs =
        if tabs.is_empty() { String::new() } else { format!(" ({})", listed(tabs.iter().rev())) };
    Ok(Imported {
        sections: read,
        bases,
        ..account.close(format!("Read {} from {name}{tabs}.", listed(counts.iter().rev())))
    })
}

/// Why a table is not read. `best` is the likeliest of its section, and `entries` are those read so far.
fn why_not(found: &Found, best: &Found, context: Context, entries: &Entries) -> Option<String> {
    let (section, is_alike) = (found.section, 3 * found.known > 2 * best.known);
    let is_beside_best = found.table.place.tab == best.table.place.tab;
    if section.name != "ships" {
        let is_meant = found.is_named || found.is_headed() || found.known > 2;
        return (!is_meant).then(|| format!("it may not be a list of {}", section.name));
    } else if best.is_named && !is_beside_best {
        return Some(format!(
            "the ships are those of `{}`",
            best.table.place.tab.as_deref().unwrap_or("")
        ));
    } else if is_alike {
        return None;
    }
    // It has far fewer columns, and so may be a list of something else about the same ships.
    let mut own = Entries::new();
    let missing = Reader::new(context, &mut Account::default()).read(&mut own);
    let names = HashSet::<_>::from_iter(
        best.table.rows.iter().flat_map(|row| row.texts().next()).map(|(_, name)| fold(name)),
    );
    match own.iter().find(|(name, _)| entries.contains_key(*name) || names.contains(*name)) {
        Some((_, ship)) => Some(format!("another table has {} too", ship.name)),
        None => (!missing.is_empty()).then(|| {
            format!("it has no column for {}", listed(missing.iter().map(|key| format!("`{key}`"))))
        }),
    }
}

/// Names all that is in no table.
fn name_the_rest(file: &str, sheet: &Sheet, knows: Knows, account: &mut Account) {
    let (place, is_empty) = (&sheet.place, sheet.tables.is_empty() && sheet.strays.is_empty());
    match &place.tab {
        _ if is_empty => {}
        Some(tab) if place.is_hidden => {
            account.warn(file, "hidden sheets are not read", format!("`{tab}`"))
        }
        Some(tab) if sheet.tables.is_empty() => {
            let has_figures = sheet
                .strays
                .iter()
                .any(|row| row.cells.iter().filter(|(_, cell)| cell.is_a_figure()).count() > 1);
            match has_figures {
                true => account.warn(
                    file,
                    "sheets with no header that is known are not read",
                    format!("`{tab}`"),
                ),
                false => account.note(Note::PassedOver, format!("the sheet `{tab}`")),
            }
        }
        _ => {
            let has_stats = |text: &str| {
                let words = Vec::from_iter(
                    text.split([' ', ':', ',', ';']).filter(|word| !word.is_empty()),
                );
                words
                    .windows(2)
                    .filter(|pair| {
                        pair[1].starts_with(|c: char| c.is_ascii_digit()) && knows(pair[0])
                    })
                    .count()
                    > 2
            };
            for row in &sheet.strays {
                let told = format!("{} ({})", row.opening(), place.cell(row, row.cells[0].0));
                match row.cells.len() > 2
                    || row.texts().any(|(_, text)| has_stats(text) || text.matches('|').count() > 2)
                {
                    true => account.warn(place, "rows that are under no header are not used", told),
                    false => account.note(Note::PassedOver, told),
                }
            }
        }
    }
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
