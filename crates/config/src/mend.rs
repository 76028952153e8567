//! What to say of a key that a game does not have.

use seatrial_kernel::keys::{Key, Kind};

use crate::replaces::REPLACES;
use crate::suggest::suggest;
use crate::{KeyPath, Ruleset};

const ANY_ENTRY: &str = "NAME";

fn is_plural_of(plural: &str, word: &str) -> bool {
    plural.strip_suffix('s') == Some(word)
        || plural.strip_suffix("ies").is_some_and(|stem| word.strip_suffix('y') == Some(stem))
}

impl Ruleset {
    /// Each table that has a key of this name, as the keys that lead to it. `NAME` stands for any entry.
    fn homes(&self, name: &str) -> Vec<Vec<&'static str>> {
        fn search(kind: Kind, name: &str, mut path: Vec<&'static str>) -> Vec<Vec<&'static str>> {
            path.extend(matches!(kind, Kind::Entries(_)).then_some(ANY_ENTRY));
            let deeper = |key: Key| search(key.kind, name, [&path[..], &[key.name]].concat());
            kind.key(name)
                .map(|_| path.clone())
                .into_iter()
                .chain(kind.keys().flat_map(deeper))
                .collect()
        }
        search(self.kind(), name, Vec::new())
    }

    /// What the key at the end of a path is for.
    pub(crate) fn about(&self, path: &str) -> String {
        let (section, name) =
            (path.split('.').next().unwrap_or(""), path.rsplit('.').next().unwrap_or(""));
        let key = self.kind().key(section).and_then(|section| section.kind.key(name));
        key.map_or(String::new(), |key| format!("{name}: {}", key.about))
    }

    /// A mend for a key that `kind`, at `path`, does not have.
    pub(crate) fn mend_key(&self, name: &str, kind: Kind, path: &str) -> String {
        let keys = || kind.keys().map(|key| key.name);
        if let Some(plural) = keys().find(|key| is_plural_of(key, name)) {
            return format!("did you mean `{plural}`?");
        }
        let steps =
            if path.is_empty() { Vec::new() } else { KeyPath::parse(path).names().to_vec() };
        let is_here = |home: &Vec<&str>| {
            home.len() == steps.len()
                && home.iter().zip(&steps).all(|(own, step)| *own == ANY_ENTRY || own == step)
        };
        let of_another_game = |has: &dyn Fn(&Vec<&str>) -> bool| {
            let other = self.others().find(|other| other.homes(name).iter().any(has))?;
            Some(self.belongs_to(name, other))
        };
        let misplaced = || {
            if ["extends", "ruleset", REPLACES.name].contains(&name) {
                return Some(format!("`{name}` belongs at the very top of a game file"));
            }
            // Of several homes, one in the same section is the likeliest.
            let homes = self.homes(name).into_iter().filter(|home| !home.is_empty());
            let home = homes
                .min_by_key(|home| (steps.first().is_none_or(|own| own != home[0]), home.len()))?;
            Some(format!("`{name}` belongs under [{}]", home.join(".")))
        };
        let mend =
            of_another_game(&is_here).or_else(misplaced).or_else(|| of_another_game(&|_| true));
        mend.unwrap_or_else(|| suggest(name, keys()))
    }

    /// Says that `word` is one of another game's.
    pub fn belongs_to(&self, word: &str, other: &Self) -> String {
        format!("`{word}` belongs to the {} game, and this is the {} game", other.name, self.name)
    }
}
