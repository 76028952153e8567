//! Hints for keys that are unknown, misplaced or given a wrong value.

use seatrial_kernel::keys::{Key, Kind};

use crate::file_keys::INHERITANCE_KEYS;
use crate::suggest::suggest;
use crate::{KeyPath, Ruleset};

const ANY_ENTRY: &str = "NAME";

fn is_plural_of(plural: &str, word: &str) -> bool {
    plural.strip_suffix('s') == Some(word)
        || plural.strip_suffix("ies").is_some_and(|stem| word.strip_suffix('y') == Some(stem))
}

impl Ruleset {
    /// Returns the path of each table that has a key of this name. In a path, `NAME` stands for any entry.
    fn tables_with(&self, name: &str) -> Vec<Vec<&'static str>> {
        fn search(kind: Kind, name: &str, mut path: Vec<&'static str>) -> Vec<Vec<&'static str>> {
            path.extend(matches!(kind, Kind::Entries(_)).then_some(ANY_ENTRY));
            let deeper = |key: Key| search(key.kind, name, [&path[..], &[key.name]].concat());
            let here = kind.key(name).map(|_| path.clone());
            here.into_iter().chain(kind.keys().flat_map(deeper)).collect()
        }
        search(self.kind(), name, Vec::new())
    }

    /// Describes the key at the end of a dotted path.
    pub(crate) fn describe_key(&self, path: &str) -> String {
        let (section, name) =
            (path.split('.').next().unwrap_or(""), path.rsplit('.').next().unwrap_or(""));
        let key = self.keys_of(section).find(|key| key.name == name);
        key.map_or(String::new(), |key| format!("{name}: {}", key.about))
    }

    /// Returns a hint for a key that the table at `path`, which is of this `kind`, does not have.
    pub(crate) fn key_hint(&self, name: &str, kind: Kind, path: &str) -> String {
        let keys = || kind.keys().map(|key| key.name);
        if let Some(plural) = keys().find(|key| is_plural_of(key, name)) {
            return format!("did you mean `{plural}`?");
        }
        let steps =
            if path.is_empty() { Vec::new() } else { KeyPath::parse(path).names().to_vec() };
        let is_here = |table: &Vec<&str>| {
            table.len() == steps.len()
                && table.iter().zip(&steps).all(|(own, step)| *own == ANY_ENTRY || own == step)
        };
        let in_other_game = |has: &dyn Fn(&Vec<&str>) -> bool| {
            let other = self.others().find(|other| other.tables_with(name).iter().any(has))?;
            Some(self.other_game_hint(name, other))
        };
        let misplaced = || {
            if INHERITANCE_KEYS.iter().any(|key| key.name == name) {
                return Some(format!("`{name}` belongs at the very top of a game file"));
            }
            // Of several tables with the key, one in the same section is the likeliest.
            let tables = self.tables_with(name).into_iter().filter(|table| !table.is_empty());
            let table = tables.min_by_key(|table| {
                (steps.first().is_none_or(|own| own != table[0]), table.len())
            })?;
            Some(format!("`{name}` belongs under [{}]", table.join(".")))
        };
        let hint = in_other_game(&is_here).or_else(misplaced).or_else(|| in_other_game(&|_| true));
        hint.unwrap_or_else(|| suggest(name, keys()))
    }

    /// Returns a hint that `word` belongs to the game `other`.
    pub fn other_game_hint(&self, word: &str, other: &Self) -> String {
        format!("`{word}` belongs to the {} game, and this is the {} game", other.name, self.name)
    }
}
