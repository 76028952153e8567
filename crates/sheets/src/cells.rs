//! The cells of a sheet, to and from the values of a game file. Each error is a cause.

mod changes;
mod numbers;

use seatrial_config::pattern;
use seatrial_config::source::{Origin, Source};
use seatrial_config::spelling::{Damage, Measure, Number, says_none, says_unlimited, tidy};
use seatrial_config::tree::{Node, Scalar, Table, Value, fold};
use seatrial_kernel::dice::Dice;
use seatrial_kernel::keys::{Key, Kind, Need};

use crate::grid::Cell;
use crate::quoting::{escaped, quoted, unquoted};
pub(crate) use numbers::{range, whole};

const NUMBERS: [&str; 10] =
    ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

/// A name without `gun`, a plural's ending, or any difference between a space and `_`.
pub(crate) fn stem(name: &str) -> String {
    let name = fold(name).replace(['_', '-', '\u{a0}'], " ");
    let ends = [" rune guns", " rune gun", " guns", " gun", " ship"];
    let name = ends.iter().find_map(|end| name.strip_suffix(end)).unwrap_or(&name);
    name.trim_end_matches('s').trim_end_matches('e').into()
}

/// The entry that `Light rune guns` or `ballistae` means.
pub(crate) fn entry_named<'a>(section: &'a Node, typed: &str) -> Option<&'a str> {
    let alike = || {
        let typed = stem(typed);
        let mut alike = section.names().filter(|name| !typed.is_empty() && stem(name) == typed);
        alike.next().filter(|_| alike.next().is_none())
    };
    section.find(typed).map(|entry| &*entry.name).or_else(alike)
}

/// Spreadsheets write true and false in the user's language.
fn switch(text: &str) -> Result<bool, String> {
    match tidy(text).as_str() {
        "true" | "yes" | "y" | "x" | "1" | "✓" | "wahr" | "vrai" | "verdadero" | "vero"
        | "waar" => Ok(true),
        "false" | "n" | "0" | "falsch" | "faux" | "falso" | "onwaar" => Ok(false),
        _ if says_none(text) => Ok(false),
        _ => Err(format!("`{text}` is neither yes nor no")),
    }
}

/// `fire, cold and acid`.
fn items(text: &str) -> impl Iterator<Item = &str> {
    pattern!(r"(?i)[,;+&/\n]|\band\b").split(text).map(str::trim).filter(|item| !item.is_empty())
}

/// What a cell is read with.
#[derive(Clone, Copy)]
pub(crate) struct Reading<'a> {
    pub game: &'a Node,
    pub origin: &'a Origin,
    /// That of its column.
    pub scale: f64,
}

impl Reading<'_> {
    fn node(self, name: &str, value: Value) -> Node {
        Node::new(name, value, self.origin)
    }

    /// The game's own spelling of a name or a choice, if there is one.
    fn spelled(self, typed: &str, kind: Kind) -> String {
        let word = typed.trim_end_matches('.');
        let entry = |section| {
            entry_named(self.game.at(section), typed).or(entry_named(self.game.at(section), word))
        };
        match kind {
            Kind::Name(section) => entry(section).unwrap_or(word).into(),
            Kind::Choice(_) | Kind::ChoiceOrEffect(_) | Kind::Condition => {
                tidy(word).replace(' ', "_")
            }
            Kind::KeyOf(section, key) if self.game.at(section).at(key).find(typed).is_some() => {
                typed.into()
            }
            Kind::KeyOf(section, key) => {
                let mut meant = self
                    .game
                    .at(section)
                    .at(key)
                    .names()
                    .filter(|name| name.starts_with(&fold(word)));
                meant.next().filter(|_| meant.next().is_none()).unwrap_or(word).into()
            }
            Kind::HouseLine(_) | Kind::Text => typed.into(),
            _ => word.into(),
        }
    }

    /// The game's checks make what they can of a word for none.
    pub fn value(self, cell: &Cell, key: Key) -> Result<(Value, Number), String> {
        let text = cell.text()?;
        if let Some(text) = unquoted(&text) {
            return Ok((Value::Text(text.into()), Number::default()));
        }
        let value = match key.kind {
            Kind::Name(section) if self.game.at(section).find(&text).is_some() => {
                Value::Text(text.into())
            }
            Kind::Switch => Value::Switch(switch(&text)?),
            Kind::Tag | Kind::DamageType if says_none(&text) => Value::Absent,
            _ if says_none(&text) || says_unlimited(&text) => Value::Text(text.into()),
            Kind::Whole(..) => {
                let number = whole(cell, Measure::of(key.name, key.kind), self.scale)?;
                return Ok((Value::Whole(number.value), number));
            }
            _ if text.starts_with(['{', '[', '"'])
                && !matches!(key.kind, Kind::Name(_) | Kind::Text) =>
            {
                self.toml(&text)?
            }
            Kind::Adds(keys) => self.changes(&text, keys, true)?,
            Kind::Sets(keys) => self.changes(&text, keys, false)?,
            Kind::Counts(..) if text.starts_with('+') => {
                return Err(format!(
                    "`{text}` could mean that many more; list them all, with no `+`"
                ));
            }
            Kind::Counts(..) if text == "0" => Table::new().into(),
            Kind::Counts(&of, _) => self.counts(&text, of)?,
            Kind::List(Kind::Whole(..), 2, 2) => match range(cell, Measure::Feet, self.scale) {
                Some((near, Some(far))) => {
                    [near, far].into_iter().map(|end| self.node("", Value::Whole(end))).collect()
                }
                _ => {
                    return Err(format!(
                        "`{text}` is not a normal and a long range in feet, such as 150/600"
                    ));
                }
            },
            Kind::Bounds(_) => self.bounds(&text)?,
            Kind::List(Kind::Record(_), ..) => {
                return Err("it must be a list as a game file has it, in [square brackets]".into());
            }
            Kind::List(&item, ..) => {
                let lines = || {
                    text.split(['\n', ';']).map(str::trim).filter(|line| !line.is_empty()).collect()
                };
                let texts: Vec<_> = if matches!(item, Kind::HouseLine(_)) {
                    lines()
                } else {
                    items(&text).collect()
                };
                texts
                    .into_iter()
                    .map(|text| self.node("", Value::Text(self.spelled(text, item).into())))
                    .collect()
            }
            Kind::Record(parts)
                if parts.iter().all(|part| matches!(part.kind, Kind::Whole(..))) =>
            {
                self.amounts(&text, parts)?
            }
            Kind::Record(parts) => self.record(&text, parts)?,
            kind => Value::Text(self.spelled(&text, kind).into()),
        };
        Ok((value, Number::default()))
    }

    fn toml(self, text: &str) -> Result<Value, String> {
        let toml = Node::typed(&Source::new("", text), 0..text.len());
        if toml.as_text() == Some(text) {
            return Err("it is not valid TOML".into());
        }
        Ok(self.placed(toml).value)
    }

    /// `45% to 55%`, `45-55%` or `3 to 6`.
    fn bounds(self, text: &str) -> Result<Value, String> {
        let (tidy, why) =
            (tidy(text), format!("`{text}` is not a lowest and a highest, such as 45% to 55%"));
        let ends = pattern!(r"^(\d*\.?\d+) ?(%?) ?(?:to|-|\.\.) ?(\d*\.?\d+) ?(%?)$")
            .captures(&tidy)
            .ok_or(why)?;
        let power = if ends[2].is_empty() && ends[4].is_empty() { 0 } else { -2 };
        let end =
            |digits: &str| Value::Real(format!("{digits}e{power}").parse().unwrap_or(f64::NAN));
        Ok([&ends[1], &ends[3]].into_iter().map(|digits| self.node("", end(digits))).collect())
    }

    /// `4 light, 1 heavy`, `2x ballista` or `light: 4`.
    fn counts(self, text: &str, of: Kind) -> Result<Value, String> {
        let is_known = |name: &str| matches!(of, Kind::Name(section) if self.game.at(section).find(name).is_some());
        let mut table = Table::new();
        // Text that is pasted from a page has non-breaking spaces.
        let text = text.replace(|c: char| c.is_whitespace() && c != '\n', " ");
        for item in items(&text) {
            let item = if is_known(item) { item } else { item.trim_end_matches('.') };
            let before = pattern!(r"^(-?\d+)(?:\s*[×*]\s*|\s*[xX]\s+|\s+)(.+)$")
                .captures(item)
                .map(|found| (found.get(1), found.get(2)));
            let after = || {
                pattern!(r"^(.+?)\s*(?:[:=×*(]|\s[xX]?)\s*[x×]?(\d+)\)?$")
                    .captures(item)
                    .map(|found| (found.get(2), found.get(1)))
            };
            let (count, name) = match before.or_else(after).filter(|_| !is_known(item)) {
                Some((Some(count), Some(name))) => {
                    (count.as_str().parse().unwrap_or(i64::MAX), name.as_str())
                }
                _ if item.parse::<f64>().is_ok() && !is_known(item) => {
                    return Err(format!("`{item}` does not say of which kind"));
                }
                _ => item
                    .split_once(' ')
                    .filter(|_| !is_known(item))
                    .and_then(|(word, name)| {
                        Some((
                            1 + NUMBERS.iter().position(|number| *number == fold(word))? as i64,
                            name,
                        ))
                    })
                    .unwrap_or((1, item)),
            };
            let name = self.spelled(name, of);
            let entry = table.entry(fold(&name)).or_insert(self.node(&name, Value::Whole(0)));
            entry.value = Value::Whole(entry.as_whole().unwrap_or(0).saturating_add(count));
        }
        Ok(table.into())
    }

    /// `1 load, 1 aim, 1 fire`, or a number for every part in turn.
    fn amounts(self, text: &str, parts: &[Key]) -> Result<Value, String> {
        match Result::<Vec<i64>, _>::from_iter(
            text.split([' ', ',', '/', '+']).filter(|word| !word.is_empty()).map(str::parse),
        ) {
            Ok(numbers) if numbers.len() == parts.len() => {
                let named = parts.iter().zip(numbers).map(|(part, number)| {
                    (part.name.into(), self.node(part.name, Value::Whole(number)))
                });
                Ok(Table::from_iter(named).into())
            }
            _ => self
                .counts(text, Kind::Tag)
                .map_err(|why| format!("{why}; write, for example, `1 load, 1 aim, 1 fire`")),
        }
    }

    /// `piercing 5d10` or `great_gun giant cannon 3`: each word goes to the part that it suits.
    fn record(self, text: &str, parts: &[Key]) -> Result<Value, String> {
        let text = pattern!(r"\s*([+-])\s*")
            .replace_all(&tidy(text), "$1")
            .replace("great gun", "great_gun")
            .replace("/day", "");
        let text = pattern!(r"\d+ ?\([^)]*d\d[^)]*\)")
            .replace(&text, |found: &regex_lite::Captures| Damage::read(&found[0]).dice);
        let (words, mut table) = (
            Vec::from_iter(text.split([' ', ',', ':', '(', ')']).filter(|word| !word.is_empty())),
            Table::new(),
        );
        let mut rest = &words[..];
        while let Some(&word) = rest.first() {
            let is_dice = |word: &str| word.parse::<Dice>().is_ok();
            // How many words a part takes.
            let length = |part: &Key| match part.kind {
                Kind::Name(section) if table.contains_key("kind") => {
                    let known = (1..=rest.len().min(9)).rev().find(|&length| {
                        self.game.at(section).find(&rest[..length].join(" ")).is_some()
                    });
                    known.unwrap_or(
                        rest.iter()
                            .take_while(|word| !is_dice(word) && !word.starts_with("use"))
                            .count(),
                    )
                }
                Kind::Choice(_) => usize::from(!is_dice(word) && word != "ram"),
                Kind::Whole(..) => word.parse::<i64>().is_ok().into(),
                Kind::Dice => is_dice(word).into(),
                _ => 0,
            };
            let suited = parts
                .iter()
                .filter(|part| !table.contains_key(part.name))
                .map(|part| (part, length(part)))
                .find(|(_, length)| *length > 0);
            rest = match suited {
                Some((part, length)) => {
                    let typed = rest[..length].join(" ");
                    let value = typed.parse().map_or_else(
                        |_| Value::Text(self.spelled(&typed, part.kind).into()),
                        Value::Whole,
                    );
                    table.insert(part.name.into(), self.node(part.name, value));
                    &rest[length..]
                }
                None if ["use", "uses", "ram", "damage"].contains(&word) => &rest[1..],
                None => return Err(format!("`{word}` is one word too many")),
            };
        }
        Ok(table.into())
    }

    /// Points every part of a value at the cell that held it.
    fn placed(self, node: Node) -> Node {
        let value = match &node.value {
            Value::List(items) => items.iter().map(|item| self.placed(item.clone())).collect(),
            Value::Table(table) => Table::from_iter(
                table.iter().map(|(key, item)| (key.clone(), self.placed(item.clone()))),
            )
            .into(),
            value => value.clone(),
        };
        self.node(&node.name, value)
    }
}

/// What some text means in a column of this key, in a resolved game. The error is a cause.
pub fn read(typed: &str, key: Key, game: &Node) -> Result<Value, String> {
    let cell = Cell::typed(typed).ok_or("it is blank")?;
    Ok(Reading { game, origin: &Origin::Nowhere, scale: 1.0 }.value(&cell, key)?.0)
}

/// As a person would write it, if that reads back exactly, or else as TOML. `None` is a blank.
pub fn write(node: &Node, key: Key, game: &Node) -> Option<Scalar> {
    let joined = |separator, part: &dyn Fn(&Node) -> String| {
        Vec::from_iter(node.children().map(part)).join(separator)
    };
    let plain = match (key.kind, &node.value) {
        (Kind::Tag | Kind::DamageType, Value::Text(text)) => text.to_string(),
        (_, Value::Text(text)) => return Some(Scalar::Text(quoted(text))),
        (_, Value::Whole(_) | Value::Switch(_)) => return Some(node.scalar()),
        _ if node.children().next().is_none() => {
            // A blank `only` would mean every ship.
            let none = if key.name == "only" {
                Some("[]")
            } else {
                (key.need == Need::Required).then_some("none")
            };
            return none.map(|none| Scalar::Text(none.into()));
        }
        (Kind::Adds(_) | Kind::Sets(_), _) => node.to_string(),
        (Kind::Bounds(1.0), _) => joined(" to ", &|end| {
            Cell::percent(end.to_string().parse().unwrap_or(f64::NAN)).text().unwrap_or_default()
        }),
        (Kind::Bounds(_), _) => joined(" to ", &Node::to_string),
        (Kind::List(Kind::Whole(..), ..), _) => joined("/", &Node::to_string),
        (Kind::List(Kind::HouseLine(_), ..), _) => joined("; ", &|line| line.scalar().to_string()),
        (Kind::List(..), _) => joined(", ", &|item| item.scalar().to_string()),
        (Kind::Record(parts), _) if node.get("kind").is_some() => Vec::from_iter(
            parts.iter().filter_map(|part| Some(node.get(part.name)?.scalar().to_string())),
        )
        .join(" "),
        _ => joined(", ", &|count| format!("{count} {}", count.name)),
    };
    let is_exact = quoted(&plain) == plain
        && read(&plain, key, game)
            .is_ok_and(|value| Node { value, ..Node::default() }.to_string() == node.to_string());
    Some(Scalar::Text(if is_exact { plain } else { escaped(&node.to_string()) }))
}
