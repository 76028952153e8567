//! What each column of a table is taken for.

use seatrial_config::message;
use seatrial_config::message::{Hint, Message};
use seatrial_config::spelling::Measure;
use seatrial_config::tree::Node;
use seatrial_config::{Fault, Ruleset};
use seatrial_kernel::keys::{Key, Kind};

use crate::account::{Account, Note};
use crate::cells::entry_named;
use crate::grid::{Cell, Row};
use crate::headers::{GAME_HASH, Holds, Section, WHOLE_COST, plain};
use crate::quoting::unquoted;
use crate::table::Table;

#[derive(Clone)]
pub(crate) struct Column {
    pub at: usize,
    pub header: String,
    pub holds: Holds,
    /// For a column such as `Light guns`: the entry that it counts.
    pub counts: Option<String>,
    /// What its numbers are multiplied by.
    pub scale: f64,
}

pub(crate) struct Columns(pub Vec<Column>);

/// What a table is read with.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub table: &'a Table,
    pub section: &'a Section,
    pub ruleset: &'static Ruleset,
    /// Resolved, with what the sheet has given so far.
    pub game: &'a Node,
}

impl Context<'_> {
    /// The key and the entry that a header such as `Light guns` counts.
    fn counted(self, header: &str) -> Option<(Key, String)> {
        self.section.keys.iter().find_map(|&key| match key.kind {
            Kind::Counts(Kind::Name(section), _) if *section == key.name => {
                {
                    // The upper half of a header comes first, as in `Guns Light`.
                    let lower = header
                        .split_once(' ')
                        .filter(|(upper, _)| plain(upper) == key.name)
                        .map_or(header, |(_, lower)| lower);
                    Some((key, entry_named(self.game.at(section), lower)?.into()))
                }
            }
            _ => None,
        })
    }

    /// A header that is not known is a fault if it seems to be meant for a key.
    fn refuse(self, header: &str) -> Option<(String, Message)> {
        let is_theirs = |other: &&Ruleset| {
            Section::all(other)
                .iter()
                .any(|theirs| theirs.name == self.section.name && theirs.find(header).is_some())
        };
        // A rulebook's stat block may well say what its hull is made of, or what its role is.
        let is_a_table = self.table.place.stat_block.is_none();
        if let Some(other) = self.ruleset.others().find(is_theirs).filter(|_| is_a_table) {
            return Some((
                self.ruleset.belongs_to(header, other),
                message!("rename the column, or {}", Hint::UseGame(other.name)),
            ));
        }
        let typed = plain(header.split(['(', '[']).next().unwrap_or(""));
        let near = self
            .section
            .spellings
            .iter()
            .filter(|(_, holds)| !matches!(holds, Holds::Stamp(_)))
            .filter_map(|(known, holds)| {
                let (length, most) = (known.len().min(typed.len()), known.len().max(typed.len()));
                let slips = (length >= 3 && most < 40)
                    .then(|| strsim::damerau_levenshtein(known, &typed))?;
                (slips <= if length < 8 { 1 } else { 2 }).then(|| (slips, holds.name()))
            });
        near.min().map(|(_, meant)| {
            (format!("unknown column `{header}`"), message!("did you mean `{meant}`?"))
        })
    }
}

impl Columns {
    pub fn read(context: Context, account: &mut Account) -> Self {
        let (Table { place, header: row, rows }, mut columns) = (context.table, Self(Vec::new()));
        let has_names = row
            .texts()
            .any(|(_, header)| matches!(context.section.find(header), Some((Holds::Name, _))));
        let first = rows.iter().filter(|row| row.cells.len() > 1).map(|row| row.cells[0].0).min();
        let is_free = |at: &usize| {
            row.texts()
                .all(|(column, header)| column != *at || context.section.find(header).is_none())
        };
        let unheaded = first.filter(|_| !has_names).filter(is_free);
        if let Some(at) = unheaded {
            let header = row.cell(at).and_then(|cell| cell.text().ok()).unwrap_or_default();
            account.note(
                Note::Assumed,
                format!("that the names are those under {}", place.cell(row, at)),
            );
            columns.0.push(Column { at, header, holds: Holds::Name, counts: None, scale: 1.0 });
        }
        for (at, cell) in row.cells.iter().filter(|(at, _)| Some(*at) != unheaded) {
            let (at, header) = (*at, cell.text().unwrap_or("?".into()));
            let fault = |(message, help): (String, Message)| {
                Fault::at(&place.at(row, at), message).help(help)
            };
            let (holds, rest, counts) =
                match (context.section.find(&header), context.counted(&header)) {
                    (Some((holds, rest)), _) => (holds, rest, None),
                    (None, Some((key, entry))) => (Holds::Key(key), "", Some(entry)),
                    (None, None) => {
                        match context.refuse(&header) {
                            Some(why) => account.faults.push(fault(why)),
                            None => account.warn(
                                place,
                                match place.stat_block {
                                    Some(_) => "labels that are not known are not used",
                                    None => "columns that are not known are not used",
                                },
                                format!("`{header}` ({})", place.cell(row, at)),
                            ),
                        }
                        continue;
                    }
                };
            if columns
                .0
                .iter()
                .any(|other| (other.holds.name(), &other.counts) == (holds.name(), &counts))
            {
                account.faults.push(fault((
                    format!("`{header}` is a second column for `{}`", holds.name()),
                    "keep only one".into(),
                )));
                continue;
            }
            let scale = match holds {
                Holds::Key(key) | Holds::Part(_, key) if !rest.is_empty() => {
                    Measure::of(key.name, key.kind).scale(rest)
                }
                _ => Ok(Some(1.0)),
            };
            match &scale {
                Err(why) => account.faults.push(fault((
                    format!("cannot read the column `{header}`: {why}"),
                    Message::default(),
                ))),
                Ok(None) => account.warn(
                    place,
                    "what these headers have in brackets is not used",
                    format!("`{header}`"),
                ),
                Ok(Some(_)) if place.hides(1, at) => account.warn(
                    place,
                    "these columns are hidden, but are read",
                    format!("`{header}`"),
                ),
                Ok(Some(_)) => {}
            }
            if matches!(holds, Holds::Stamp(WHOLE_COST)) {
                account.note(
                    Note::PassedOver,
                    format!("`{header}`, which is worked out from the other prices"),
                );
            }
            if matches!(holds, Holds::Stamp("seed"))
                && !row.texts().any(|(_, header)| header == GAME_HASH)
            {
                account.note(Note::PassedOver, format!("`{header}`"));
            }
            columns.0.push(Column {
                at,
                scale: scale.ok().flatten().unwrap_or(1.0),
                header,
                holds,
                counts,
            });
        }
        columns
    }

    pub fn named(&self, name: &str) -> Option<&Column> {
        self.0.iter().find(|column| column.holds.name() == name)
    }

    /// Whether any gives the key, or a part of it.
    pub fn give(&self, key: &str) -> bool {
        let gives = |column: &Column| column.holds.key().is_some_and(|own| own.name == key);
        self.0.iter().any(gives) || (key == "crew_min" && self.give("crew"))
    }

    /// The name in a row. The error is a cause.
    pub fn name(&self, row: &Row) -> Result<String, String> {
        let typed = self.cell(row, "name").map_or(Err("it is blank".into()), Cell::text)?;
        Ok(unquoted(&typed).unwrap_or(typed))
    }

    pub fn cell<'r>(&self, row: &'r Row, name: &str) -> Option<&'r Cell> {
        row.cell(self.named(name)?.at)
    }

    /// Whether we wrote the row, so that nothing about it is in doubt.
    pub fn is_ours(&self, row: &Row) -> bool {
        self.cell(row, GAME_HASH).is_some()
    }

    /// A value with no header may be the second half of the column before it.
    pub fn check_strays(&self, table: &Table, row: &Row, account: &mut Account) {
        let (Table { place, header, .. }, ends) =
            (table, [self.0.first(), self.0.last()].map(|end| end.map_or(0, |end| end.at)));
        let is_stray =
            |at: usize| header.cell(at).is_none() && self.0.iter().all(|column| column.at != at);
        for (at, cell) in row
            .cells
            .iter()
            .filter(|(at, _)| is_stray(*at) && header.fields.is_none_or(|width| *at < width))
        {
            let text = cell.text().unwrap_or("…".into());
            if (ends[0]..ends[1]).contains(at) || (*at == ends[1] + 1 && cell.is_a_figure()) {
                let fault = Fault::at(
                    &place.at(row, *at),
                    format!("`{text}` is in a column with no header"),
                );
                account.faults.push(fault.help("give the column one, such as `Crew max` or `Heavy guns`, or move this into the cell that it belongs to"));
            } else {
                account.warn(
                    place,
                    "cells with no header are not used",
                    format!("`{text}` ({})", place.cell(row, *at)),
                );
            }
        }
    }
}
