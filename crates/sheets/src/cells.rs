//! The cells of a ship sheet, to and from the values of a game file. Each error is a cause.

use seatrial_config::source::{Origin, Source};
use seatrial_config::tree::{Node, Scalar, Table, Value, fold};
use seatrial_kernel::keys::{Key, Kind, Need};

use crate::grid::Cell;
use crate::number::{pattern, tidy, whole};

fn says_none(text: &str) -> bool {
    ["-", "none", "no", "n/a", "unlimited", "unarmed"].contains(&tidy(text).trim_end_matches('.'))
}

/// `None` is a cell that says that there is no such thing.
pub(crate) fn read(
    cell: &Cell,
    kind: Kind,
    game: &Node,
    origin: &Origin,
) -> Result<Option<Value>, String> {
    let text = cell.text()?;
    let is_a_name = matches!(kind, Kind::Name(section) if game.get(section).is_some_and(|all| all.find(&text).is_some()));
    Ok(Some(match kind {
        _ if is_a_name => Value::Text(text.into()),
        Kind::Counts(..) if says_none(&text) || text == "0" => Table::new().into(),
        Kind::List(Kind::Tag | Kind::DamageType, ..) if says_none(&text) => Value::from_iter([]),
        Kind::Switch => Value::Switch(switch(&text)?),
        _ if says_none(&text) => return Ok(None),
        Kind::Whole(..) => Value::Whole(whole(cell)?),
        Kind::Counts(..) | Kind::Record(_) | Kind::List(..) if text.starts_with(['{', '[']) => {
            let toml = Node::typed(&Source::new("", &*text), 0..text.len());
            if toml.as_text().is_some() {
                return Err("it is not valid TOML".into());
            }
            placed(toml, origin).value
        }
        Kind::Counts(&Kind::Name(section), _) => counts(&text, game.get(section), origin)?,
        Kind::Counts(&Kind::Condition, _) => counts(&text, game.get("effects"), origin)?,
        Kind::List(Kind::Tag | Kind::DamageType, ..) => items(&text)
            .map(|tag| Node::new("", Value::Text(tag.trim_end_matches('.').into()), origin))
            .collect(),
        Kind::Record(_) => record(&text, kind, origin)?,
        Kind::Choice(_) => Value::Text(text.trim_end_matches('.').into()),
        _ => Value::Text(text.into()),
    }))
}

/// Spreadsheets write true and false in the user's language.
fn switch(text: &str) -> Result<bool, String> {
    match tidy(text).as_str() {
        "true" | "yes" | "y" | "x" | "1" | "✓" | "wahr" | "vrai" | "verdadero" | "vero"
        | "waar" => Ok(true),
        "false" | "no" | "n" | "-" | "0" | "falsch" | "faux" | "falso" | "onwaar" => Ok(false),
        _ => Err(format!("`{text}` is neither yes nor no")),
    }
}

/// `15 to 30`, `20-40`, or `80 or more`, which has no upper end. `None` is anything else.
pub(crate) fn range(cell: &Cell) -> Option<(i64, Option<i64>)> {
    let text = tidy(&cell.text().ok()?);
    let end = |text: &str| whole(&Cell::Text(text.into())).ok();
    if let Some(open) = pattern!(r"^(\d[\d,. ]*?) ?(?:\+|or more|and up)\.?$").captures(&text) {
        return Some((end(&open[1])?, None));
    }
    let ends = pattern!(r"^([1-9][\d,. ]*?) ?(?:to|-|\.\.) ?([1-9][^-]*)$").captures(&text)?;
    Some((end(&ends[1])?, Some(end(&ends[2])?)))
}

/// `fire, cold and acid`.
fn items(text: &str) -> impl Iterator<Item = &str> {
    pattern!(r"(?i)[,;+&/\n]|\band\b").split(text).map(str::trim).filter(|item| !item.is_empty())
}

/// `4 light, 1 heavy`, `2x ballista` or `light: 4`.
fn counts(text: &str, known: Option<&Node>, origin: &Origin) -> Result<Value, String> {
    let is_known = |name: &str| known.is_some_and(|known| known.find(name).is_some());
    let mut table = Table::new();
    // Text that is pasted from a page has non-breaking spaces.
    let text = text.replace(|c: char| c.is_whitespace() && c != '\n', " ");
    for item in items(&text) {
        let item = if is_known(item) { item } else { item.trim_end_matches('.') };
        let before = pattern!(r"^(\d+)(?:\s*[×*]\s*|\s*[xX]\s+|\s+)(.+)$")
            .captures(item)
            .map(|found| (found.get(1), found.get(2)));
        let after = || {
            pattern!(r"^(.+?)\s*(?:[:=×*(]|\s[xX]?)\s*(\d+)\)?$")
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
            _ => (1, item),
        };
        let short = pattern!(r"(?i)(\s+rune)?\s+guns?$").replace(name, "");
        let spellings =
            [name, &short, short.trim_end_matches(['s', 'S']), short.trim_end_matches(['e', 'E'])];
        let name = spellings.into_iter().find(|name| is_known(name)).unwrap_or(name);
        let entry = table.entry(fold(name)).or_insert(Node::new(name, Value::Whole(0), origin));
        entry.value = Value::Whole(entry.as_whole().unwrap_or(0).saturating_add(count));
    }
    Ok(table.into())
}

/// `piercing 5d10` or `great_gun cannon 3`: each word goes to the key that it suits.
fn record(text: &str, kind: Kind, origin: &Origin) -> Result<Value, String> {
    let text =
        pattern!(r"\s*([+-])\s*").replace_all(&tidy(text), "$1").replace("great gun", "great_gun");
    let mut table = Table::new();
    for word in
        text.split([' ', ',', ':', '(', ')']).filter(|word| !["", "use", "uses"].contains(word))
    {
        let suits = |kind| match kind {
            Kind::Choice(_) | Kind::Name(_) => word.parse::<seatrial_kernel::dice::Dice>().is_err(),
            Kind::Whole(..) => word.parse::<i64>().is_ok(),
            _ => true,
        };
        let key = kind.keys().find(|key| !table.contains_key(key.name) && suits(key.kind));
        let key = key.ok_or(format!("`{word}` is one word too many"))?;
        let value = word.parse().map_or(Value::Text(word.into()), Value::Whole);
        table.insert(key.name.into(), Node::new(key.name, value, origin));
    }
    Ok(table.into())
}

/// Points every part of a value at the cell that held it.
fn placed(node: Node, origin: &Origin) -> Node {
    let value = match &node.value {
        Value::List(items) => items.iter().map(|item| placed(item.clone(), origin)).collect(),
        Value::Table(table) => Table::from_iter(
            table.iter().map(|(key, item)| (key.clone(), placed(item.clone(), origin))),
        )
        .into(),
        value => value.clone(),
    };
    Node::new(&node.name, value, origin)
}

/// In the plainest form that [`read`] takes back exactly.
pub(crate) fn write(node: &Node, Key { kind, need, .. }: Key) -> Option<Scalar> {
    let simple = |text: &str| {
        pattern!(r"^[A-Za-z][A-Za-z_]*$").is_match(text)
            && !["and", "use", "uses"].contains(&&*fold(text))
    };
    let joined = |parts: Vec<String>, separator| Scalar::Text(parts.join(separator));
    Some(match kind {
        Kind::List(..) if node.children().next().is_none() => return None,
        Kind::List(Kind::Tag | Kind::DamageType, ..)
            if node
                .children()
                .filter_map(Node::as_text)
                .all(|tag| simple(tag) && !says_none(tag)) =>
        {
            joined(node.children().map(|tag| tag.scalar().to_string()).collect(), ", ")
        }
        Kind::Counts(..) if node.children().next().is_none() => {
            return (need == Need::Required).then(|| Scalar::Text("none".into()));
        }
        Kind::Counts(..) if node.names().all(simple) => {
            joined(node.children().map(|count| format!("{count} {}", count.name)).collect(), ", ")
        }
        Kind::Record(_)
            if node
                .get("weapon")
                .and_then(Node::as_text)
                .is_none_or(|name| simple(name) && name != "d") =>
        {
            joined(
                kind.keys()
                    .filter_map(|key| Some(node.get(key.name)?.scalar().to_string()))
                    .collect(),
                " ",
            )
        }
        _ => node.scalar(),
    })
}
