//! Parses a part's `Adds` and `Sets`, in which each value is written as it is in a ship's own cell.

use seatrial_config::spelling::{Measure, normalize};
use seatrial_config::tree::{Table, Value};
use seatrial_config::{pattern, split_top_level};
use seatrial_kernel::keys::{Key, Kind};

use super::CellParser;
use super::numbers::{crew_range, whole};
use crate::grid::Cell;
use crate::headers::Section;

/// The key that a phrase names, and its value: `ac = 1`, `AC: 1`, `AC +1` or `+1 AC`.
fn split_key_and_value<'a>(
    phrase: &'a str,
    ships: &Section,
) -> Result<Option<(Key, &'a str)>, String> {
    let key = |header: &str| ships.key_for_header(header.trim());
    if let Some((header, value)) =
        phrase.split_once('=').filter(|(header, _)| !header.contains(['{', '[']))
    {
        let unknown = || format!("`{}` is not a key of a ship", header.trim());
        return Ok(Some((key(header).ok_or_else(unknown)?, value.trim())));
    }
    let split = |(at, _)| (&phrase[..at], phrase[at + 1..].trim());
    let splits = || phrase.match_indices([' ', ':']).take(8).map(split);
    let is_a_number = |text: &str| pattern!(r"^[+-]?\d").is_match(&normalize(text));
    let leading = splits().find_map(|(header, value)| {
        let is_marked = phrase[header.len()..].starts_with(':') || is_a_number(value);
        Some((key(header).filter(|_| is_marked)?, value))
    });
    let trailing = || {
        splits().find_map(|(value, header)| {
            let key = key(header).filter(|key| matches!(key.kind, Kind::Integer(..)))?;
            is_a_number(value).then_some((key, value))
        })
    };
    Ok(leading.or_else(trailing))
}

impl CellParser<'_> {
    /// `keys` are a ship's keys. With `is_adds` the values are amounts to add, which may be negative.
    pub(super) fn part_changes(
        self,
        text: &str,
        keys: &'static [Key],
        is_adds: bool,
    ) -> Result<Value, String> {
        // The cell may be the inside of a game file's table, as in `guns.light = 2`.
        if let Ok(value) = self.toml(&format!("{{ {text} }}"))
            && matches!(&value, Value::Table(table) if table.keys().all(|name| Kind::Record(keys).key(name).is_some()))
        {
            return Ok(value);
        }
        let ships = Section::of_ships(Kind::Record(keys).keys().collect());
        let (text, mut changes) = (text.replace(['\n', ';'], ", "), Vec::<(Key, String)>::new());
        // A value may have commas of its own, so it runs on to the next key.
        for span in split_top_level(&text, ',') {
            let phrase = &text[span];
            match (split_key_and_value(phrase.trim(), &ships)?, changes.last_mut()) {
                _ if phrase.trim().is_empty() => {}
                (Some((key, value)), _) => changes.push((key, value.into())),
                (None, Some((key, value)))
                    if !matches!(key.kind, Kind::Integer(..))
                        || !self.counts_guns(phrase, &ships) =>
                {
                    value.extend([",", phrase])
                }
                (None, _) if self.counts_guns(phrase, &ships) => {
                    changes.extend(ships.guns_key().map(|key| (key, phrase.trim().into())))
                }
                (None, _) => {
                    return Err(format!(
                        "`{text}` is not keys with their values, such as `ac = 1, hp = 20`"
                    ));
                }
            }
        }
        let mut table = Table::new();
        for (key, typed) in changes {
            for (name, value) in self.parse_change(&typed, key, is_adds, &ships)? {
                if table.insert(name.into(), self.node(name, value)).is_some() {
                    return Err(format!("it gives `{name}` twice"));
                }
            }
        }
        Ok(table.into())
    }

    /// Whether a phrase such as `1 heavy` counts guns that the game has.
    fn counts_guns(self, phrase: &str, ships: &Section) -> bool {
        ships.guns_key().is_some_and(|key| {
            let counted = self.counts(phrase, Kind::Name(key.name));
            matches!(counted, Ok(Value::Table(counts)) if counts.keys().all(|name| self.game.at(key.name).get(name).is_some()))
        })
    }

    /// Parses one value into the keys that it gives. A range for the crew gives two.
    fn parse_change(
        self,
        typed: &str,
        key: Key,
        is_adds: bool,
        ships: &Section,
    ) -> Result<Vec<(&'static str, Value)>, String> {
        let cell = Cell::from_text(typed).ok_or(format!("`{}` has no value", key.name))?;
        let hands = crew_range(&cell, key, ships).filter(|_| !is_adds);
        let value = match (key.kind, hands) {
            (_, Some((least, Some(most)))) => {
                return Ok(vec![
                    ("crew_min", Value::Integer(least)),
                    ("crew", Value::Integer(most)),
                ]);
            }
            _ if typed.starts_with(['"', '\'']) => self.toml(typed)?,
            (Kind::Integer(..), _) if is_adds => {
                let text = normalize(typed);
                let magnitude = Cell::Text(text.strip_prefix(['+', '-']).unwrap_or(&text).into());
                let magnitude = whole(&magnitude, Measure::of(key.name, key.kind), 1.0)?.value;
                Value::Integer(if text.starts_with('-') { -magnitude } else { magnitude })
            }
            (Kind::Counts(&kind, _), _) if is_adds && !typed.starts_with('{') => {
                self.counts(typed, kind)?
            }
            _ => self.parse(&cell, key)?.0,
        };
        Ok(vec![(key.name, value)])
    }
}
