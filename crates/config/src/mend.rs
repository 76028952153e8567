//! What to say of a key that a game does not have.

use seatrial_kernel::keys::Kind;

use crate::Ruleset;
use crate::suggest::suggest;

impl Ruleset {
    /// The sections with a key or a choice of this name, however deep.
    fn homes(&self, name: &str) -> Vec<&'static str> {
        fn holds(kind: Kind, name: &str) -> bool {
            kind.keys().any(|key| key.name == name || holds(key.kind, name))
        }
        self.kind()
            .keys()
            .filter(|section| holds(section.kind, name))
            .map(|section| section.name)
            .collect()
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
        let section = path.split('.').next().unwrap_or("");
        let of_another_game = |in_this_section: bool| {
            let has = |other: &&Self| match other.homes(name) {
                _ if path.is_empty() && other.kind().key(name).is_some() => true,
                homes if in_this_section => homes.contains(&section),
                homes => !homes.is_empty(),
            };
            self.others().find(has).map(|other| self.belongs_to(name, other))
        };
        let misplaced = || match self.homes(name).first() {
            _ if ["extends", "ruleset", "replaces"].contains(&name) => {
                Some(format!("`{name}` belongs at the very top of a game file"))
            }
            home => home
                .filter(|home| **home != section)
                .map(|home| format!("`{name}` belongs under [{home}]")),
        };
        let mend = of_another_game(true).or_else(misplaced).or_else(|| of_another_game(false));
        mend.unwrap_or_else(|| suggest(name, kind.keys().map(|key| key.name)))
    }

    /// Says that `word` is one of another game's.
    pub fn belongs_to(&self, word: &str, other: &Self) -> String {
        format!("`{word}` belongs to the {} game, and this is the {} game", other.name, self.name)
    }
}
