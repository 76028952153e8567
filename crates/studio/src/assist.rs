//! The editor's completions, and its help for each key.

use std::ops::Range;

use seatrial_config::tree::{Node, fold};
use seatrial_config::{REPLACES, Ruleset, STOCK_GAMES, key_of, quoted};
use seatrial_kernel::house::{KEYWORDS, VERBS};
use seatrial_kernel::keys::{Key, Kind};
use serde::Serialize;
use tsify::Tsify;

use crate::Work;
use crate::cell::BASE;
use crate::cursor::{Cursor, Slot};
use crate::key_help::key_help;
use crate::problem::in_utf16;
use crate::renaming::SIDES;

const STARTS: [Key; 3] = [
    Key::new("ruleset", Kind::Choice(&STOCK_GAMES), "Start from the stock game, less its ships"),
    Key::new("extends", Kind::Text, "Start from a stock game, or from another game file"),
    REPLACES,
];

#[derive(Debug, Default, Serialize, Tsify)]
pub struct Completions {
    /// Where the text that they replace starts, as JavaScript counts.
    pub from: usize,
    /// Where it ends. That is past the cursor if the cursor is inside a word.
    pub to: usize,
    pub options: Vec<Completion>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct Completion {
    pub label: String,
    /// What is written.
    pub apply: String,
    pub info: String,
}

impl Completion {
    fn new(label: &str, apply: impl Into<String>) -> Self {
        Self { label: label.into(), apply: apply.into(), info: String::new() }
    }
}

fn in_bytes(text: &str, place: usize) -> usize {
    let mut units = 0;
    let before = text.chars().take_while(|letter| {
        units += letter.len_utf16();
        units <= place
    });
    before.map(char::len_utf8).sum()
}

/// What the items of a list are. Anything else is its own.
fn item(kind: Kind) -> Kind {
    match kind {
        Kind::List(&item, ..) | Kind::OneOrMore(&item) => item,
        Kind::Adds(keys) | Kind::Sets(keys) => Kind::Record(keys),
        kind => kind,
    }
}

/// The keys of the table at a path.
fn keys_at(ruleset: &Ruleset, path: &[String]) -> Vec<Key> {
    let Some(table) = key_at(ruleset, path) else { return Vec::new() };
    let base = || match ruleset.kind().key(&fold(&path[0])) {
        Some(Key { kind: Kind::Entries(_), name, .. }) => {
            Some(Key { kind: Kind::Name(name), ..BASE })
        }
        _ => None,
    };
    let more = match path.len() {
        0 => STARTS.into(),
        2 => Vec::from_iter(base()),
        _ => Vec::new(),
    };
    item(table.kind).keys().chain(more).collect()
}

fn key_at(ruleset: &Ruleset, path: &[String]) -> Option<Key> {
    let Some((last, before)) = path.split_last() else {
        return Some(Key::new("", ruleset.kind(), ""));
    };
    let table = key_at(ruleset, before)?;
    match item(table.kind) {
        Kind::Entries(keys) => Some(Key { kind: Kind::Record(keys), ..table }),
        Kind::Counts(_, &kind) => Some(Key { kind, ..table }),
        _ => keys_at(ruleset, before).into_iter().find(|key| key.name == fold(last)),
    }
}

/// Any more would be no part of a game, and each step looks back over those before it.
const LONGEST_PATH: usize = 8;

fn cursor(work: &Work, place: usize) -> Option<(Cursor, usize)> {
    let byte = in_bytes(&work.text, place);
    Some((Cursor::at(&work.text, byte).filter(|cursor| cursor.path.len() <= LONGEST_PATH)?, byte))
}

/// The help for the key at a place, as JavaScript counts.
pub fn explain(work: &Work, place: usize) -> Option<String> {
    let (Cursor { slot, mut path, word }, _) = cursor(work, place)?;
    if slot != Slot::Value && !word.is_empty() {
        path.push(work.text[word].trim_matches(['"', '\'']).into());
    }
    let key = key_at(work.draft().ok()?.ruleset(), &path).filter(|key| !key.name.is_empty())?;
    Some(format!("{}: {}", key.name, key_help(key)))
}

/// What could be typed at a place.
pub fn complete(work: &Work, place: usize) -> Option<Completions> {
    let ((Cursor { slot, path, word }, byte), draft) = (cursor(work, place)?, work.draft().ok()?);
    if is_past_a_string(&work.text[word.start..byte]) {
        return None;
    }
    let (ruleset, game) = (draft.ruleset(), &draft.resolved());
    let (kind, is_quoted) =
        (item(key_at(ruleset, &path)?.kind), work.text[word.clone()].starts_with(['"', '\'']));
    let is_a_line = matches!(kind, Kind::Line(_) | Kind::HouseLine(_));
    let joiners = if is_a_line { "_." } else { "_-" };
    let after = work.text[byte..].trim_start_matches(|letter| is_in_word(letter, joiners));
    let mut to = work.text.len() - after.len();
    let ending = if slot == Slot::Key
        && !work.text[to.max(word.end)..].trim_start_matches(' ').starts_with(['=', '.'])
    {
        " = "
    } else {
        ""
    };
    let name = |name: &str| {
        Completion::new(name, if is_quoted { name.into() } else { key_of([name]) + ending })
    };
    let mut from = word.start + usize::from(is_quoted);
    let options: Vec<_> = match (slot, kind) {
        (Slot::Value, Kind::Line(_) | Kind::HouseLine(_)) if is_quoted => {
            let (start, words) = line_words(ruleset, game, kind, &work.text, from..byte);
            from = start;
            words.iter().map(|word| Completion::new(word, word)).collect()
        }
        (Slot::Value, Kind::Switch) => {
            ["true", "false"].map(|word| Completion::new(word, word)).into()
        }
        (Slot::Value, Kind::Text) if path == [REPLACES.name] => {
            let sections = ruleset.kind().keys().filter(|key| matches!(key.kind, Kind::Entries(_)));
            sections.map(|section| value(section.name, is_quoted)).collect()
        }
        (Slot::Value, Kind::Text) => {
            let are_sides = path.last().is_some_and(|key| SIDES.contains(&&**key));
            game.at("ships")
                .names()
                .filter(|_| are_sides)
                .map(|ship| value(ship, is_quoted))
                .collect()
        }
        (Slot::Value, _) => {
            ruleset.choices(kind, game).into_iter().map(|word| value(word, is_quoted)).collect()
        }
        (_, Kind::Entries(_)) => game.at(&fold(&path[0])).names().map(name).collect(),
        (_, Kind::Counts(&of, _)) => ruleset.choices(of, game).into_iter().map(name).collect(),
        _ => {
            let keys = keys_at(ruleset, &path).into_iter();
            let suited =
                keys.filter(|key| slot == Slot::Key || item(key.kind).keys().next().is_some());
            suited.map(|key| Completion { info: key_help(key), ..name(key.name) }).collect()
        }
    };
    // A name in quotes may be of several words, and is replaced whole.
    let whole = work.text[from..word.end.max(from)].strip_suffix(['"', '\'']).filter(|_| is_quoted);
    if let Some(whole) = whole
        && options.iter().any(|option| fold(&option.label) == fold(whole))
    {
        to = to.max(from + whole.len());
    }
    let [from, to] = [from, to].map(|byte| in_utf16(&work.text, byte));
    Some(Completions { from, to, options })
}

/// Whether the part of a token before the cursor is a whole string, with its closing quote.
fn is_past_a_string(typed: &str) -> bool {
    let is_closed_by = |quote| typed.strip_prefix(quote).is_some_and(|rest| rest.ends_with(quote));
    is_closed_by('\'') || (is_closed_by('"') && !typed.ends_with("\\\""))
}

fn is_in_word(letter: char, joiners: &str) -> bool {
    letter.is_alphanumeric() || joiners.contains(letter)
}

fn value(word: &str, is_quoted: bool) -> Completion {
    Completion::new(word, if is_quoted { word.into() } else { quoted(word) })
}

/// Where the word that is being typed starts, and the words that could stand there.
fn line_words(
    ruleset: &Ruleset,
    game: &Node,
    kind: Kind,
    text: &str,
    line: Range<usize>,
) -> (usize, Vec<String>) {
    let before = text[line.clone()].trim_end_matches(|letter| is_in_word(letter, "_."));
    let effects = Vec::from_iter(game.at("effects").names().map(fold));
    let owned = |words: &[&str]| Vec::from_iter(words.iter().map(|&word| word.to_owned()));
    let words = match (kind, &Vec::from_iter(before.split_whitespace())[..]) {
        (Kind::Line(list), []) => owned(ruleset.orders(list)),
        (Kind::Line(_), ["mend" | "use"]) => effects,
        (Kind::HouseLine(_), []) => owned(&["self", "foe"]),
        (Kind::HouseLine(_), [_]) => owned(&VERBS),
        (Kind::HouseLine(_), [_, "gains" | "loses"]) => {
            owned(&ruleset.choices(Kind::Condition, game))
        }
        _ => {
            let variables = ruleset.variables(&effects);
            let joining = KEYWORDS.iter().filter(|word| {
                !variables.iter().any(|name| name.split('.').next() == Some(**word))
            });
            [owned(&Vec::from_iter(joining.copied())), variables].concat()
        }
    };
    (line.start + before.len(), words)
}
