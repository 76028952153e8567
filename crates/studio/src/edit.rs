//! What a designer can do to a game, short of typing in its text.

use seatrial_config::source::{Origin, Source};
use seatrial_config::spelling::Damage;
use seatrial_config::tree::{Node, Table, Value, fold};
use seatrial_config::{Fault, Faults, quoted};
use seatrial_kernel::keys::{Key, Kind, Need};
use seatrial_sheets::read_cell;
use serde::Deserialize;
use tsify::Tsify;

use crate::grid::BASE;
use crate::manuscript::{Manuscript, nothing};
use crate::renaming::Renaming;
use crate::{Work, toml_text};

/// One of them. A `row` is an entry's name, or an item's number from 0, or in a section of keys, anything.
#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(tag = "is", rename_all = "snake_case")]
#[allow(missing_docs, reason = "the fields are alike in all")]
pub enum Edit {
    /// Types in some cells: each a row, a key and the text.
    Type { section: String, cells: Vec<(String, String, String)> },
    /// Adds a copy of a row, or else of the last.
    Add { section: String, like: Option<String> },
    /// Renames a row, and whatever names it.
    Rename { section: String, row: String, name: String },
    /// Removes a row.
    Remove { section: String, row: String },
    /// Takes a search's proposal.
    Apply { proposal: String },
}

/// The work's text after an edit. A value that the game refuses is written all the same, so that its
/// fault shows in its place.
pub fn edit(work: &Work, edit: &Edit) -> Result<String, Faults> {
    let mut script = Manuscript::open(work)?;
    let (mut wanted, ruleset) = (script.written.clone(), script.draft.ruleset());
    let kind = |section: &str| ruleset.kind().key(section).map(|key| key.kind).ok_or_else(gone);
    match edit {
        Edit::Type { section, cells } => {
            let resolved = script.draft.resolved();
            for (row, key, typed) in cells {
                let key = kind(section)?
                    .key(key)
                    .or((key == BASE.name).then_some(BASE))
                    .ok_or_else(gone)?;
                type_in(row_of(&mut wanted, section, kind(section)?, row)?, key, typed, &resolved);
            }
            script.draft.clone().split_damage(&mut wanted);
        }
        Edit::Add { section, like } => add(&mut wanted, section, kind(section)?, like.as_deref())?,
        Edit::Rename { section, row, name } => {
            let name = name.trim();
            check_name(wanted.at(section), row, name)?;
            toml_text::rename(&mut script.document, &[section], row, name);
            Renaming { section, old: row, new: name, names: script.draft.names() }.within(
                &mut wanted,
                ruleset.kind(),
                "",
            );
        }
        Edit::Remove { section, row } => match kind(section)? {
            Kind::Entries(_) => {
                _ = child(&mut wanted, section, Table::new().into())?
                    .table_mut()
                    .ok_or_else(gone)?
                    .shift_remove(&fold(row))
            }
            _ => script.remove_item(&mut wanted, section, row.parse().map_err(|_| gone())?),
        },
        Edit::Apply { proposal } => {
            let mut draft = script.draft.clone();
            draft.lay_over("the proposal", proposal);
            wanted = draft.written().ok_or_else(gone)?.clone();
        }
    }
    script.say(&wanted)
}

fn gone() -> Fault {
    Fault::new("that is no longer in the game")
}

fn node(name: &str, value: Value) -> Node {
    Node::new(name, value, &Origin::Nowhere)
}

fn text(name: &str, text: &str) -> Node {
    node(name, Value::Text(text.into()))
}

fn child<'n>(parent: &'n mut Node, name: &str, or: Value) -> Result<&'n mut Node, Fault> {
    Ok(parent.table_mut().ok_or_else(gone)?.entry(fold(name)).or_insert(node(name, or)))
}

fn row_of<'n>(
    game: &'n mut Node,
    section: &str,
    kind: Kind,
    row: &str,
) -> Result<&'n mut Table, Fault> {
    let section = child(game, section, Table::new().into())?;
    let row = match kind {
        Kind::Record(_) => Some(section),
        _ => match &mut section.value {
            Value::Table(entries) => entries.edit().get_mut(&fold(row)),
            Value::List(items) => row.parse().ok().and_then(|at: usize| items.edit().get_mut(at)),
            _ => None,
        },
    };
    row.and_then(Node::table_mut).ok_or_else(gone)
}

fn type_in(keys: &mut Table, key: Key, typed: &str, resolved: &Node) {
    let typed = typed.trim();
    let value = match (typed, key.need, key.kind) {
        ("", Need::Required, Kind::Counts(..)) => Some(node(key.name, Table::new().into())),
        ("", Need::Required, Kind::List(_, 0, _)) => Some(node(key.name, Value::from_iter([]))),
        ("", Need::Required, _) => Some(text(key.name, "?")),
        ("", ..) => nothing(key).filter(|_| keys.contains_key(BASE.name)),
        _ => match read_cell(typed, key, resolved) {
            Ok(Value::Absent) => nothing(key),
            Ok(value) => Some(node(key.name, value)),
            Err(_) => Some(text(key.name, typed)),
        },
    };
    // The type in `3d10 fire` takes the place of the one that was there.
    if key.name == "damage" && Damage::read(typed).damage_type.is_some() {
        keys.shift_remove("damage_type");
    }
    match value {
        Some(value) => _ = keys.insert(key.name.into(), value),
        None => _ = keys.shift_remove(key.name),
    }
}

fn add(game: &mut Node, section: &str, kind: Kind, like: Option<&str>) -> Result<(), Fault> {
    let ships = Vec::from_iter(game.at("ships").names().map(str::to_owned));
    let empty =
        if matches!(kind, Kind::Entries(_)) { Table::new().into() } else { Value::from_iter([]) };
    let rows = child(game, section, empty)?;
    let named = |like: &str| rows.find(like).or_else(|| rows.children().nth(like.parse().ok()?));
    let like_row = like.map(|like| named(like).ok_or_else(gone)).transpose()?;
    let mut row =
        like_row.or(rows.children().last()).cloned().unwrap_or_else(|| first_row(section, &ships));
    if rows.table().is_some() {
        let stem = if like.is_some() {
            row.name.clone()
        } else {
            format!("new_{}", section.trim_end_matches('s'))
        };
        row.name = rows.spare_name(&stem);
    }
    match &mut rows.value {
        Value::Table(entries) => _ = entries.edit().insert(fold(&row.name), row),
        Value::List(items) => items.edit().push(row),
        _ => return Err(gone()),
    }
    Ok(())
}

/// Something to start from, in a section that has nothing to copy.
fn first_row(section: &str, ships: &[String]) -> Node {
    let ship = |at: usize| quoted(ships.get(at).or(ships.first()).map_or("", String::as_str));
    let toml = match section {
        "expect" => format!("{{ a = {}, b = {}, a_win_rate = [0.45, 0.55] }}", ship(0), ship(1)),
        "parts" => "{ adds = { ac = 1 }, cost = 1000 }".into(),
        "effects" => "{ ac = -1 }".into(),
        "spells" => "{ damage = '2d6', range = 120, roll = 'attack' }".into(),
        _ => "{ base = '?' }".into(),
    };
    Node::typed(&Source::new("", &*toml), 0..toml.len())
}

fn check_name(entries: &Node, row: &str, name: &str) -> Result<(), Fault> {
    entries.find(row).ok_or_else(gone)?;
    match entries.find(name) {
        _ if name.is_empty() => Err(Fault::new("a name cannot be blank")),
        Some(other) if fold(name) != fold(row) => {
            Err(Fault::new(format!("`{}` has that name already", other.name)))
        }
        _ => Ok(()),
    }
}
