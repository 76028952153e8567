//! Completions and hover help for the text editor.

use std::ops::Range;

use seatrial_config::tree::{Node, fold_name};
use seatrial_config::{BASE, INHERITANCE_KEYS, REPLACES, Ruleset, dotted_key, quote_string};
use seatrial_kernel::house::{EACH, Group, RESERVED_WORDS, VERBS};
use seatrial_kernel::keys::{Key, Kind};
use seatrial_kernel::policy::quote_weapon;
use seatrial_kernel::{Keyword, LineContext, LineOwner};
use serde::Serialize;
use tsify::Tsify;

use crate::Project;
use crate::cursor::{Cursor, Slot};
use crate::key_help::key_help;
use crate::problem::utf16_offset;
use crate::renaming::SIDE_KEYS;

#[derive(Debug, Default, Serialize, Tsify)]
pub struct Completions {
    /// The UTF-16 offset at which the text to replace starts.
    pub from: usize,
    /// The UTF-16 offset at which that text ends. It is past the cursor if the cursor is inside a word.
    pub to: usize,
    pub options: Vec<Completion>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct Completion {
    pub label: String,
    /// The text to insert.
    pub apply: String,
    pub info: String,
}

impl Completion {
    fn new(label: &str, apply: impl Into<String>) -> Self {
        Self { label: label.into(), apply: apply.into(), info: String::new() }
    }
}

fn byte_offset(text: &str, offset: usize) -> usize {
    let mut units = 0;
    let before = text.chars().take_while(|letter| {
        units += letter.len_utf16();
        units <= offset
    });
    before.map(char::len_utf8).sum()
}

/// Returns the kind of a list's items. Any other kind stands for itself.
fn item_kind(kind: Kind) -> Kind {
    match kind {
        Kind::List(&item, ..) | Kind::OneOrMore(&item) => item,
        Kind::Adds(keys) | Kind::Sets(keys) => Kind::Record(keys),
        kind => kind,
    }
}

/// Returns the keys that the table at a path can have.
fn keys_at(ruleset: &Ruleset, path: &[String]) -> Vec<Key> {
    let Some(table) = key_at(ruleset, path) else { return Vec::new() };
    let base = || match ruleset.kind().key(&fold_name(&path[0])) {
        Some(Key { kind: Kind::Entries(_), name, .. }) => {
            Some(Key { kind: Kind::Name(name), ..BASE })
        }
        _ => None,
    };
    let more = match path.len() {
        0 => INHERITANCE_KEYS.into(),
        2 => Vec::from_iter(base()),
        _ => Vec::new(),
    };
    item_kind(table.kind).keys().chain(more).collect()
}

fn key_at(ruleset: &Ruleset, path: &[String]) -> Option<Key> {
    let Some((last, before)) = path.split_last() else {
        return Some(Key::new("", ruleset.kind(), ""));
    };
    let table = key_at(ruleset, before)?;
    match item_kind(table.kind) {
        Kind::Entries(keys) => Some(Key { kind: Kind::Record(keys), ..table }),
        Kind::Counts(_, &kind) => Some(Key { kind, ..table }),
        _ => keys_at(ruleset, before).into_iter().find(|key| key.name == fold_name(last)),
    }
}

/// No key of a game is deeper than this. The limit matters because `key_at` is slow on a long path.
const MAX_KEY_DEPTH: usize = 8;

/// Returns the cursor at a UTF-16 offset, and its offset in bytes.
fn cursor(project: &Project, offset: usize) -> Option<(Cursor, usize)> {
    let byte = byte_offset(&project.text, offset);
    Some((
        Cursor::at(&project.text, byte).filter(|cursor| cursor.path.len() <= MAX_KEY_DEPTH)?,
        byte,
    ))
}

/// Returns the help for the key at a UTF-16 offset.
pub fn explain(project: &Project, offset: usize) -> Option<String> {
    let (Cursor { slot, mut path, word }, _) = cursor(project, offset)?;
    if slot != Slot::Value && !word.is_empty() {
        path.push(project.text[word].trim_matches(['"', '\'']).into());
    }
    let key = key_at(project.parse().ok()?.ruleset(), &path).filter(|key| !key.name.is_empty())?;
    Some(format!("{}: {}", key.name, key_help(key)))
}

/// Returns what could be typed at a UTF-16 offset.
pub fn complete(project: &Project, offset: usize) -> Option<Completions> {
    let ((Cursor { slot, path, word }, byte), unchecked) =
        (cursor(project, offset)?, project.parse().ok()?);
    if is_after_string(&project.text[word.start..byte]) {
        return None;
    }
    let (ruleset, game) = (unchecked.ruleset(), &unchecked.resolved());
    let (kind, is_quoted) = (
        item_kind(key_at(ruleset, &path)?.kind),
        project.text[word.clone()].starts_with(['"', '\'']),
    );
    let is_line = matches!(kind, Kind::Line(_) | Kind::HouseLine(_));
    let joiners = if is_line { "_." } else { "_-" };
    let after = project.text[byte..].trim_start_matches(|letter| is_in_word(letter, joiners));
    let mut to = project.text.len() - after.len();
    let is_continued =
        project.text[to.max(word.end)..].trim_start_matches(' ').starts_with(['=', '.']);
    let ending = if slot == Slot::Key && !is_continued { " = " } else { "" };
    let name = |name: &str| {
        Completion::new(name, if is_quoted { name.into() } else { dotted_key([name]) + ending })
    };
    let mut from = word.start + usize::from(is_quoted);
    let options: Vec<_> = match (slot, kind) {
        (Slot::Value, Kind::Line(_) | Kind::HouseLine(_)) if is_quoted => {
            let (start, words) = line_completions(ruleset, game, kind, &project.text, from..byte);
            from = start;
            words.iter().map(|word| Completion::new(word, word)).collect()
        }
        (Slot::Value, Kind::Bool) => {
            ["true", "false"].map(|word| Completion::new(word, word)).into()
        }
        (Slot::Value, Kind::Text) if path == [REPLACES.name] => {
            values(ruleset.entry_sections(), is_quoted)
        }
        (Slot::Value, Kind::Text) => {
            let is_side = path.last().is_some_and(|key| SIDE_KEYS.contains(&&**key));
            values(game.at("ships").names().filter(|_| is_side), is_quoted)
        }
        (Slot::Value, _) => values(ruleset.choices(kind, game), is_quoted),
        (_, Kind::Entries(_)) => game.at(&fold_name(&path[0])).names().map(name).collect(),
        (_, Kind::Counts(&of, _)) => ruleset.choices(of, game).into_iter().map(name).collect(),
        _ => {
            let keys = keys_at(ruleset, &path).into_iter();
            let suited =
                keys.filter(|key| slot == Slot::Key || item_kind(key.kind).keys().next().is_some());
            suited.map(|key| Completion { info: key_help(key), ..name(key.name) }).collect()
        }
    };
    // A name in quotes may be of several words, and is replaced whole.
    let whole =
        project.text[from..word.end.max(from)].strip_suffix(['"', '\'']).filter(|_| is_quoted);
    if let Some(whole) = whole
        && options.iter().any(|option| fold_name(&option.label) == fold_name(whole))
    {
        to = to.max(from + whole.len());
    }
    let [from, to] = [from, to].map(|byte| utf16_offset(&project.text, byte));
    Some(Completions { from, to, options })
}

/// Whether the part of a token before the cursor is a whole string, with its closing quote.
fn is_after_string(typed: &str) -> bool {
    let is_closed_by = |quote| typed.strip_prefix(quote).is_some_and(|rest| rest.ends_with(quote));
    is_closed_by('\'') || (is_closed_by('"') && !typed.ends_with("\\\""))
}

fn is_in_word(letter: char, joiners: &str) -> bool {
    letter.is_alphanumeric() || joiners.contains(letter)
}

/// Offers each word as a string value, and adds quotes unless the cursor is already inside some.
fn values<'a>(words: impl IntoIterator<Item = &'a str>, is_quoted: bool) -> Vec<Completion> {
    let value = |word: &str| {
        Completion::new(word, if is_quoted { word.into() } else { quote_string(word) })
    };
    words.into_iter().map(value).collect()
}

/// For a line of a policy or a house rule, returns the offset of the word that is being typed, and the
/// words that could stand there.
fn line_completions(
    ruleset: &Ruleset,
    game: &Node,
    kind: Kind,
    text: &str,
    line: Range<usize>,
) -> (usize, Vec<String>) {
    let before = text[line.clone()].trim_end_matches(|letter| is_in_word(letter, "_."));
    let effects = Vec::from_iter(game.at("effects").names().map(fold_name));
    let owned = |words: &[&str]| Vec::from_iter(words.iter().map(|&word| word.to_owned()));
    let typed = Vec::from_iter(before.split_whitespace());
    let is_about_a_group = typed.first().is_some_and(|word| Group::named(word).is_some());
    // `within` and its number stand between a group and its verb.
    let after_recipient = match &typed[..] {
        [_, "within", _, rest @ ..] | [_, rest @ ..] => Some(rest),
        [] => None,
    };
    let words = match (kind, &typed[..], after_recipient) {
        (Kind::Line(list), [], _) => owned(&ruleset.orders(list)),
        (Kind::Line(_), ["mend" | "use"], _) => effects,
        (Kind::Line(_), ["fire" | "fire_at_crew"], _) => {
            let weapons = game.at(ruleset.weapon_section()).names();
            weapons
                .filter(|name| quote_weapon(name) == *name)
                .chain(["if"])
                .map(String::from)
                .collect()
        }
        (Kind::HouseLine(LineContext { is_amount: false, owner, .. }), [], _) => match owner {
            LineOwner::Ship => owned(&[&["self", "foe"], Group::NAMES].concat()),
            LineOwner::Wreck => owned(&[&["foe"], Group::NAMES].concat()),
            LineOwner::Nobody => owned(&[Group::Everyone.name()]),
        },
        (Kind::HouseLine(LineContext { is_amount: false, .. }), _, Some([])) => owned(&VERBS),
        (Kind::HouseLine(_), _, Some(["gains" | "gain" | "loses" | "lose"])) => {
            owned(&ruleset.choices(Kind::Condition, game))
        }
        _ => {
            let mut variables = ruleset.variables(&effects);
            let of_each = variables.iter().filter_map(|name| name.strip_prefix("self."));
            let of_each = of_each.filter(|_| is_about_a_group).map(|name| format!("{EACH}{name}"));
            variables.extend(Vec::from_iter(of_each));
            if let Kind::HouseLine(context) = kind {
                variables.extend(context.extra_variables().map(String::from));
            }
            let joining = RESERVED_WORDS.iter().filter(|word| {
                !variables.iter().any(|name| name.split('.').next() == Some(**word))
            });
            [owned(&Vec::from_iter(joining.copied())), variables].concat()
        }
    };
    (line.start + before.len(), words)
}
