//! Converts between the cells of a sheet and the values of a game file.

mod changes;
mod numbers;

use seatrial_config::pattern;
use seatrial_config::source::{Origin, Source};
use seatrial_config::spelling::{Damage, Measure, Number, means_none, means_unlimited, normalize};
use seatrial_config::tree::{Node, Scalar, Table, Value, fold_name};
use seatrial_kernel::dice::Dice;
use seatrial_kernel::keys::{Key, Kind, Presence};

use crate::grid::Cell;
use crate::quoting::{escaped, quoted, unquoted};
use numbers::range;
pub(crate) use numbers::{crew_range, whole};

const NUMBER_WORDS: [&str; 10] =
    ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

/// Reduces a name for loose matching. The result has no `gun`, a plural's ending, or any difference between a space and `_`.
pub(crate) fn stem(name: &str) -> String {
    let name = fold_name(name).replace(['_', '-', '\u{a0}'], " ");
    let ends = [" rune guns", " rune gun", " guns", " gun", " ship"];
    let name = ends.iter().find_map(|end| name.strip_suffix(end)).unwrap_or(&name);
    name.trim_end_matches('s').trim_end_matches('e').into()
}

/// The name of the entry in `section` that text such as `Light rune guns` or `ballistae` means.
pub(crate) fn find_entry_name<'a>(section: &'a Node, typed: &str) -> Option<&'a str> {
    section.find(typed).map(|entry| &*entry.name).or_else(|| {
        let typed = stem(typed);
        only_item(section.names().filter(|name| !typed.is_empty() && stem(name) == typed))
    })
}

fn only_item<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}

/// Spreadsheets write true and false in the user's language.
fn parse_bool(text: &str) -> Result<bool, String> {
    match normalize(text).as_str() {
        "true" | "yes" | "y" | "x" | "1" | "✓" | "wahr" | "vrai" | "verdadero" | "vero"
        | "waar" => Ok(true),
        "false" | "n" | "0" | "falsch" | "faux" | "falso" | "onwaar" => Ok(false),
        _ if means_none(text) => Ok(false),
        _ => Err(format!("`{text}` is neither yes nor no")),
    }
}

/// Splits a list such as `fire, cold and acid`.
fn split_list(text: &str) -> impl Iterator<Item = &str> {
    pattern!(r"(?i)[,;+&/\n]|\band\b").split(text).map(str::trim).filter(|item| !item.is_empty())
}

/// Splits `4 light`, `light x4` or `four light` into a count and a name. A bare name counts once.
fn split_count(item: &str) -> Result<(i64, &str), String> {
    let count_first = pattern!(r"^(?<count>-?\d+)(?:\s*[×*]\s*|\s*[xX]\s+|\s+)(?<name>.+)$");
    let name_first = pattern!(r"^(?<name>.+?)\s*(?:[:=×*(]|\s[xX]?)\s*[x×]?(?<count>\d+)\)?$");
    if let Some(found) = count_first.captures(item).or_else(|| name_first.captures(item))
        && let Some(name) = found.name("name")
    {
        return Ok((found["count"].parse().unwrap_or(i64::MAX), name.as_str()));
    } else if item.parse::<f64>().is_ok() {
        return Err(format!("`{item}` does not say of which kind"));
    }
    let in_words = item.split_once(' ').and_then(|(word, name)| {
        Some((1 + NUMBER_WORDS.iter().position(|number| *number == fold_name(word))? as i64, name))
    });
    Ok(in_words.unwrap_or((1, item)))
}

/// Parses the text of one cell as a value of a game file.
#[derive(Clone, Copy)]
pub(crate) struct CellParser<'a> {
    pub game: &'a Node,
    /// Where the cell is, which every node that comes of it records.
    pub origin: &'a Origin,
    /// What the column's numbers are multiplied by.
    pub scale: f64,
}

impl CellParser<'_> {
    pub fn node(self, name: &str, value: Value) -> Node {
        Node::new(name, value, self.origin)
    }

    fn list(self, items: impl IntoIterator<Item = Value>) -> Value {
        items.into_iter().map(|item| self.node("", item)).collect()
    }

    fn word(self, typed: &str, kind: Kind) -> Value {
        Value::Text(self.canonical_name(typed, kind).into())
    }

    /// The game's own spelling of a name or a choice, if there is one.
    fn canonical_name(self, typed: &str, kind: Kind) -> String {
        let word = typed.trim_end_matches('.');
        let entry = |section| {
            find_entry_name(self.game.at(section), typed)
                .or(find_entry_name(self.game.at(section), word))
        };
        match kind {
            Kind::Name(section) => entry(section).unwrap_or(word).into(),
            Kind::Choice(_) | Kind::ChoiceOrEffect(_) | Kind::Condition | Kind::AnyCondition => {
                normalize(word).replace(' ', "_")
            }
            Kind::KeyOf(section, key) => {
                let table = self.game.at(section).at(key);
                let completed =
                    only_item(table.names().filter(|name| name.starts_with(&fold_name(word))));
                table.find(typed).map(|_| typed).or(completed).unwrap_or(word).into()
            }
            Kind::HouseLine(_) | Kind::Text => typed.into(),
            _ => word.into(),
        }
    }

    /// Gives the value, and for a number how it was written. A word for none is left to the game's checks.
    pub fn parse(self, cell: &Cell, key: Key) -> Result<(Value, Number), String> {
        let text = cell.text()?;
        if let Some(text) = unquoted(&text) {
            return Ok((Value::Text(text.into()), Number::default()));
        }
        let value = match key.kind {
            Kind::Name(section) if self.game.at(section).find(&text).is_some() => {
                Value::Text(text.into())
            }
            Kind::Bool => Value::Bool(parse_bool(&text)?),
            Kind::Tag | Kind::DamageType if means_none(&text) => Value::Absent,
            _ if means_none(&text) || means_unlimited(&text) => Value::Text(text.into()),
            Kind::Integer(..) => {
                let number = whole(cell, Measure::of(key.name, key.kind), self.scale)?;
                return Ok((Value::Integer(number.value), number));
            }
            _ if text.starts_with(['{', '[', '"'])
                && !matches!(key.kind, Kind::Name(_) | Kind::Text) =>
            {
                self.toml(&text)?
            }
            Kind::Adds(keys) => self.part_changes(&text, keys, true)?,
            Kind::Sets(keys) => self.part_changes(&text, keys, false)?,
            Kind::Counts(..) if text.starts_with('+') => {
                return Err(format!(
                    "`{text}` could mean that many more; list them all, with no `+`"
                ));
            }
            Kind::Counts(..) if text == "0" => Table::new().into(),
            Kind::Counts(&kind, _) => self.counts(&text, kind)?,
            Kind::List(Kind::Integer(..), 2, 2) => {
                let Some((near, Some(far))) = range(cell, Measure::Feet, self.scale) else {
                    return Err(format!(
                        "`{text}` is not a normal and a long range in feet, such as 150/600"
                    ));
                };
                self.list([near, far].map(Value::Integer))
            }
            Kind::Bounds(_) => self.bounds(&text)?,
            Kind::List(Kind::Record(_), ..) => {
                return Err("it must be a list as a game file has it, in [square brackets]".into());
            }
            Kind::List(Kind::HouseLine(_), ..) => {
                let lines = text.split(['\n', ';']).map(str::trim).filter(|line| !line.is_empty());
                self.list(lines.map(|line| Value::Text(line.into())))
            }
            Kind::List(&kind, ..) => self.list(split_list(&text).map(|item| self.word(item, kind))),
            Kind::Record(subkeys)
                if subkeys.iter().all(|subkey| matches!(subkey.kind, Kind::Integer(..))) =>
            {
                self.numeric_record(&text, subkeys)?
            }
            Kind::Record(subkeys) => self.record(&text, subkeys)?,
            kind => self.word(&text, kind),
        };
        Ok((value, Number::default()))
    }

    fn toml(self, text: &str) -> Result<Value, String> {
        let toml = Node::parse_value(&Source::new("", text), 0..text.len());
        if toml.as_text() == Some(text) {
            return Err("it is not valid TOML".into());
        }
        Ok(self.with_origin(toml).value)
    }

    /// Parses `45% to 55%`, `45-55%` or `3 to 6`.
    fn bounds(self, text: &str) -> Result<Value, String> {
        let (tidy, why) = (
            normalize(text),
            format!("`{text}` is not a lowest and a highest, such as 45% to 55%"),
        );
        let ends = pattern!(r"^(\d*\.?\d+) ?(%?) ?(?:to|-|\.\.) ?(\d*\.?\d+) ?(%?)$")
            .captures(&tidy)
            .ok_or(why)?;
        let power = if ends[2].is_empty() && ends[4].is_empty() { 0 } else { -2 };
        let end =
            |digits: &str| Value::Float(format!("{digits}e{power}").parse().unwrap_or(f64::NAN));
        Ok(self.list([&ends[1], &ends[3]].map(end)))
    }

    /// Parses `4 light, 1 heavy`, `2x ballista` or `light: 4`.
    fn counts(self, text: &str, kind: Kind) -> Result<Value, String> {
        let is_known = |name: &str| matches!(kind, Kind::Name(section) if self.game.at(section).find(name).is_some());
        let mut table = Table::new();
        // Text that is pasted from a page has non-breaking spaces.
        let text = text.replace(|c: char| c.is_whitespace() && c != '\n', " ");
        for item in split_list(&text) {
            let item = if is_known(item) { item } else { item.trim_end_matches('.') };
            let (count, name) = if is_known(item) { (1, item) } else { split_count(item)? };
            let name = self.canonical_name(name, kind);
            let entry =
                table.entry(fold_name(&name)).or_insert(self.node(&name, Value::Integer(0)));
            entry.value = Value::Integer(entry.as_integer().unwrap_or(0).saturating_add(count));
        }
        Ok(table.into())
    }

    /// Parses `1 load, 1 aim, 1 fire`, or a number for every subkey in turn.
    fn numeric_record(self, text: &str, subkeys: &[Key]) -> Result<Value, String> {
        let words = text.split([' ', ',', '/', '+']).filter(|word| !word.is_empty());
        match Result::<Vec<i64>, _>::from_iter(words.map(str::parse)) {
            Ok(numbers) if numbers.len() == subkeys.len() => {
                let named = subkeys.iter().zip(numbers).map(|(subkey, number)| {
                    (subkey.name.into(), self.node(subkey.name, Value::Integer(number)))
                });
                Ok(Table::from_iter(named).into())
            }
            _ => self
                .counts(text, Kind::Tag)
                .map_err(|why| format!("{why}; write, for example, `1 load, 1 aim, 1 fire`")),
        }
    }

    /// Parses `piercing 5d10` or `great_gun giant cannon 3`: each word goes to the subkey that it suits.
    fn record(self, text: &str, subkeys: &[Key]) -> Result<Value, String> {
        let text = pattern!(r"\s*([+-])\s*")
            .replace_all(&normalize(text), "$1")
            .replace("great gun", "great_gun")
            .replace("/day", "");
        let text = pattern!(r"\d+ ?\([^)]*d\d[^)]*\)")
            .replace(&text, |found: &regex_lite::Captures| Damage::parse(&found[0]).dice);
        let words =
            Vec::from_iter(text.split([' ', ',', ':', '(', ')']).filter(|word| !word.is_empty()));
        let (mut rest, mut table) = (&words[..], Table::new());
        while let Some(&word) = rest.first() {
            let is_dice = |word: &str| word.parse::<Dice>().is_ok();
            // How many of the next words a subkey takes.
            let length = |subkey: &Key| match subkey.kind {
                Kind::Name(section) if table.contains_key("kind") => {
                    let known = (1..=rest.len().min(9)).rev().find(|&length| {
                        self.game.at(section).find(&rest[..length].join(" ")).is_some()
                    });
                    let name =
                        rest.iter().take_while(|word| !is_dice(word) && !word.starts_with("use"));
                    known.unwrap_or(name.count())
                }
                Kind::Choice(_) => usize::from(!is_dice(word) && word != "ram"),
                Kind::Integer(..) => word.parse::<i64>().is_ok().into(),
                Kind::Dice => is_dice(word).into(),
                _ => 0,
            };
            let matched = subkeys
                .iter()
                .filter(|subkey| !table.contains_key(subkey.name))
                .map(|subkey| (subkey, length(subkey)))
                .find(|(_, length)| *length > 0);
            rest = match matched {
                Some((subkey, length)) => {
                    let typed = rest[..length].join(" ");
                    let value =
                        typed.parse().map_or(self.word(&typed, subkey.kind), Value::Integer);
                    table.insert(subkey.name.into(), self.node(subkey.name, value));
                    &rest[length..]
                }
                None if ["use", "uses", "ram", "damage"].contains(&word) => &rest[1..],
                None => return Err(format!("`{word}` is one word too many")),
            };
        }
        Ok(table.into())
    }

    /// Gives a node, and every node within it, the cell's origin.
    fn with_origin(self, node: Node) -> Node {
        let value = match &node.value {
            Value::List(items) => items.iter().map(|item| self.with_origin(item.clone())).collect(),
            Value::Table(table) => Table::from_iter(
                table.iter().map(|(key, item)| (key.clone(), self.with_origin(item.clone()))),
            )
            .into(),
            value => value.clone(),
        };
        self.node(&node.name, value)
    }
}

/// Parses some text as a cell in the column of `key`, in a resolved game. The error says why it cannot.
pub fn read(typed: &str, key: Key, game: &Node) -> Result<Value, String> {
    let cell = Cell::from_text(typed).ok_or("it is blank")?;
    Ok(CellParser { game, origin: &Origin::Nowhere, scale: 1.0 }.parse(&cell, key)?.0)
}

/// Writes a value for a cell as a person would, if that reads back exactly, or else as TOML. `None` is a blank.
pub fn write(node: &Node, key: Key, game: &Node) -> Option<Scalar> {
    let joined = |separator, show: &dyn Fn(&Node) -> String| {
        Vec::from_iter(node.children().map(show)).join(separator)
    };
    let plain = match (key.kind, &node.value) {
        (Kind::Tag | Kind::DamageType, Value::Text(text)) => text.to_string(),
        (_, Value::Text(text)) => return Some(Scalar::Text(quoted(text))),
        (_, Value::Integer(_) | Value::Bool(_)) => return Some(node.to_scalar()),
        _ if node.children().next().is_none() => {
            // A blank `only` would mean every ship.
            let empty = if key.name == "only" { "[]" } else { "none" };
            return (key.name == "only" || key.need == Presence::Required)
                .then(|| Scalar::Text(empty.into()));
        }
        (Kind::Adds(_) | Kind::Sets(_), _) => node.to_string(),
        (Kind::Bounds(1.0), _) => joined(" to ", &|end| {
            Cell::percent(end.to_string().parse().unwrap_or(f64::NAN)).text().unwrap_or_default()
        }),
        (Kind::Bounds(_), _) => joined(" to ", &Node::to_string),
        (Kind::List(Kind::Integer(..), ..), _) => joined("/", &Node::to_string),
        (Kind::List(Kind::HouseLine(_), ..), _) => {
            joined("; ", &|line| line.to_scalar().to_string())
        }
        (Kind::List(..), _) => joined(", ", &|item| item.to_scalar().to_string()),
        (Kind::Record(subkeys), _) if node.get("kind").is_some() => Vec::from_iter(
            subkeys
                .iter()
                .filter_map(|subkey| Some(node.get(subkey.name)?.to_scalar().to_string())),
        )
        .join(" "),
        _ => joined(", ", &|count| format!("{count} {}", count.name)),
    };
    let is_exact = quoted(&plain) == plain
        && read(&plain, key, game)
            .is_ok_and(|value| Node { value, ..Node::default() }.to_string() == node.to_string());
    Some(Scalar::Text(if is_exact { plain } else { escaped(&node.to_string()) }))
}
