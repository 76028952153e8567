//! A part's `Adds` and `Sets`, in which each value is written as it is in a ship's own cell.

use seatrial_config::spelling::{Measure, tidy};
use seatrial_config::tree::{Table, Value};
use seatrial_config::{pattern, split_outside};
use seatrial_kernel::keys::{Key, Kind};

use super::Reading;
use super::numbers::{range, whole};
use crate::grid::Cell;
use crate::headers::{Holds, Section};

/// The key that a phrase names, and its value: `ac = 1`, `AC: 1`, `AC +1` or `+1 AC`.
fn keyed<'a>(phrase: &'a str, ships: &Section) -> Result<Option<(Key, &'a str)>, String> {
    let key = |header: &str| match ships.find(header.trim()) {
        Some((Holds::Key(key), "")) => Some(key),
        _ => None,
    };
    if let Some((header, value)) =
        phrase.split_once('=').filter(|(header, _)| !header.contains(['{', '[']))
    {
        let unknown = || format!("`{}` is not a key of a ship", header.trim());
        return Ok(Some((key(header).ok_or_else(unknown)?, value.trim())));
    }
    let spaces = || {
        phrase
            .match_indices([' ', ':'])
            .take(8)
            .map(|(at, _)| (&phrase[..at], phrase[at + 1..].trim()))
    };
    let is_a_number = |text: &str| pattern!(r"^[+-]?\d").is_match(&tidy(text));
    let leading = spaces().find_map(|(header, value)| {
        let is_marked = phrase[header.len()..].starts_with(':') || is_a_number(value);
        Some((key(header).filter(|_| is_marked)?, value))
    });
    let trailing = || {
        spaces().find_map(|(value, header)| {
            let key = key(header).filter(|key| matches!(key.kind, Kind::Whole(..)))?;
            is_a_number(value).then_some((key, value))
        })
    };
    Ok(leading.or_else(trailing))
}

impl Reading<'_> {
    /// `keys` are those of a ship. What a part `adds` may be negative.
    pub(super) fn changes(
        self,
        text: &str,
        keys: &'static [Key],
        adds: bool,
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
        for span in split_outside(&text, ',') {
            let phrase = &text[span];
            match (keyed(phrase.trim(), &ships)?, changes.last_mut()) {
                _ if phrase.trim().is_empty() => {}
                (Some((key, value)), _) => changes.push((key, value.into())),
                (None, Some((key, value)))
                    if !matches!(key.kind, Kind::Whole(..)) || !self.are_guns(phrase, &ships) =>
                {
                    value.extend([",", phrase])
                }
                (None, _) if self.are_guns(phrase, &ships) => {
                    changes.extend(ships.guns().map(|key| (key, phrase.trim().into())))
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
            for (name, value) in self.change(&typed, key, adds, &ships)? {
                if table.insert(name.into(), self.node(name, value)).is_some() {
                    return Err(format!("it gives `{name}` twice"));
                }
            }
        }
        Ok(table.into())
    }

    /// Whether a phrase such as `1 heavy` counts guns that the game has.
    fn are_guns(self, phrase: &str, ships: &Section) -> bool {
        ships.guns().is_some_and(|key| {
            let counted = self.counts(phrase, Kind::Name(key.name));
            matches!(counted, Ok(Value::Table(counts)) if counts.keys().all(|name| self.game.at(key.name).get(name).is_some()))
        })
    }

    /// The keys that one value gives. A range for the crew gives two.
    fn change(
        self,
        typed: &str,
        key: Key,
        adds: bool,
        ships: &Section,
    ) -> Result<Vec<(&'static str, Value)>, String> {
        let cell = Cell::typed(typed).ok_or(format!("`{}` has no value", key.name))?;
        let hands = range(&cell, Measure::Count, 1.0)
            .filter(|_| !adds && key.name == "crew" && ships.key("crew_min").is_some());
        let value = match (key.kind, hands) {
            (_, Some((least, Some(most)))) => {
                return Ok(vec![("crew_min", Value::Whole(least)), ("crew", Value::Whole(most))]);
            }
            _ if typed.starts_with(['"', '\'']) => self.toml(typed)?,
            (Kind::Whole(..), _) if adds => {
                let text = tidy(typed);
                let size = Cell::Text(text.strip_prefix(['+', '-']).unwrap_or(&text).into());
                let size = whole(&size, Measure::of(key.name, key.kind), 1.0)?.value;
                Value::Whole(if text.starts_with('-') { -size } else { size })
            }
            (Kind::Counts(&of, _), _) if adds && !typed.starts_with('{') => {
                self.counts(typed, of)?
            }
            _ => self.value(&cell, key)?.0,
        };
        Ok(vec![(key.name, value)])
    }
}
