//! The sections that a sheet can give, and the ways to head each of their columns.

use std::collections::HashMap;

use seatrial_config::Ruleset;
use seatrial_config::spelling::Measure;
use seatrial_kernel::keys::{Key, Kind};

/// Each with the headers of its names. The first is the word for one of them.
const SECTIONS: [(&str, &[&str]); 9] = [
    ("ships", &["ship", "vessel", "ships", "vessels"]),
    ("parts", &["part", "parts", "upgrade", "upgrades"]),
    ("guns", &["gun", "weapon", "guns", "weapons", "rune gun", "rune guns"]),
    ("weapons", &["weapon", "siege weapon", "weapons", "siege weapons", "gun", "guns"]),
    ("crews", &["crew", "crew type", "crews", "crew types"]),
    ("hulls", &["hull", "hull class", "hulls", "hull classes"]),
    ("roles", &["role", "roles"]),
    ("spells", &["spell", "spells"]),
    ("effects", &["effect", "effects"]),
];

/// Other headers for keys of any section.
const SYNONYMS: [(&str, &[&str]); 10] = [
    ("guns", &["weapons"]),
    ("weapons", &["guns"]),
    ("hp", &["hit points", "health"]),
    ("ac", &["armor class", "armour class"]),
    ("attack", &["attack bonus", "to hit"]),
    ("damage", &["dmg"]),
    ("cost", &["price"]),
    ("proficiency", &["prof", "proficiency bonus"]),
    ("dex", &["dexterity"]),
    ("dex_save", &["dexterity save"]),
];

pub(crate) const BASE: Key = Key::new("base", Kind::Text, "").optional().headers(&["based on"]);
/// The column in which `ships` gives a ship's price with its guns and crew.
pub(crate) const WHOLE_COST: &str = "whole_cost";
pub(crate) const GAME_HASH: &str = "game_hash";

/// What a column holds.
#[derive(Clone, Copy)]
pub(crate) enum Holds {
    Name,
    Key(Key),
    /// One part of a key, such as the `load` of `actions`.
    Part(Key, Key),
    /// An ability score, from which the key's bonus follows.
    Score(Key),
    /// The hands that serve a gun, from which this key, its reload, follows.
    Gunners(Key),
    /// What we write beside the keys.
    Stamp(&'static str),
}

impl Holds {
    /// The key that it gives, or gives a part of.
    pub fn key(self) -> Option<Key> {
        match self {
            Self::Key(key) | Self::Part(key, _) | Self::Score(key) | Self::Gunners(key) => {
                Some(key)
            }
            Self::Name | Self::Stamp(_) => None,
        }
    }

    pub fn name(self) -> String {
        match self {
            Self::Name => "name".into(),
            Self::Key(key) | Self::Score(key) => key.name.into(),
            Self::Part(key, part) => format!("{} {}", key.name, part.name),
            Self::Gunners(_) => "crew".into(),
            Self::Stamp(name) => name.into(),
        }
    }
}

/// A header without its case, spacing or punctuation.
pub(crate) fn plain(header: &str) -> String {
    let letters = String::from_iter(header.to_lowercase().chars().filter(|c| c.is_alphanumeric()));
    letters.replace("minimum", "min").replace("maximum", "max")
}

pub(crate) struct Section {
    pub name: &'static str,
    pub keys: Vec<Key>,
    names: &'static [&'static str],
    pub spellings: HashMap<String, Holds>,
}

impl Section {
    pub fn all(ruleset: &Ruleset) -> Vec<Self> {
        let sections = SECTIONS.into_iter().filter(|(name, _)| ruleset.kind().key(name).is_some());
        sections
            .map(|(name, names)| Self::new(name, names, ruleset.keys_of(name).collect()))
            .collect()
    }

    pub fn of_ships(keys: Vec<Key>) -> Self {
        Self::new(SECTIONS[0].0, SECTIONS[0].1, keys)
    }

    /// Where two spellings are alike, the later wins.
    fn new(name: &'static str, names: &'static [&'static str], keys: Vec<Key>) -> Self {
        let mut spellings = HashMap::new();
        let mut add = |header: &str, holds| spellings.insert(plain(header), holds);
        for name in names {
            add(name, Holds::Name);
            add(&format!("{name} name"), Holds::Name);
        }
        add("name", Holds::Name);
        for stamp in ["seed", GAME_HASH, WHOLE_COST] {
            add(stamp, Holds::Stamp(stamp));
        }
        for &key in keys.iter().chain([&BASE]) {
            let synonyms = SYNONYMS
                .iter()
                .filter(|(name, _)| *name == key.name)
                .flat_map(|(_, others)| *others);
            key.headers.iter().chain(synonyms).for_each(|header| _ = add(header, Holds::Key(key)));
            for part in key.kind.keys().filter(|_| matches!(key.kind, Kind::Record(_))) {
                add(&format!("{} {}", key.name, part.name), Holds::Part(key, part));
                (key.name == "actions").then(|| add(part.name, Holds::Part(key, part)));
            }
            if key.name == "reload" {
                add("crew", Holds::Gunners(key));
                add("gunners", Holds::Gunners(key));
            }
            if key.name == "dex" || key.headers.contains(&"dex") {
                add("dexterity", Holds::Key(key));
                add("dex score", Holds::Score(key));
                add("dexterity score", Holds::Score(key));
            }
        }
        keys.iter().chain([&BASE]).for_each(|&key| _ = add(key.name, Holds::Key(key)));
        Self { name, keys, names, spellings }
    }

    /// `ship`, `gun` and so on.
    pub fn one(&self) -> &'static str {
        self.names[0]
    }

    pub fn key(&self, name: &str) -> Option<Key> {
        self.keys.iter().copied().find(|key| key.name == name)
    }

    /// The key that counts a ship's guns, in either game.
    pub fn guns(&self) -> Option<Key> {
        self.key("guns").or(self.key("weapons"))
    }

    /// For a tab or a header.
    pub fn is_called(&self, name: &str) -> bool {
        self.names.iter().any(|own| plain(own) == plain(name))
    }

    /// Whether it heads the names or one of the keys.
    pub fn knows(&self, header: &str) -> bool {
        self.find(header).is_some_and(|(holds, _)| !matches!(holds, Holds::Stamp(_)))
    }

    /// What a header's column holds, and the rest of the header: a unit, or whatever is in brackets.
    pub fn find<'h>(&self, header: &'h str) -> Option<(Holds, &'h str)> {
        if header.len() > 80 || !header.starts_with(|c: char| !c.is_ascii_digit()) {
            return None;
        }
        let splits =
            header.rmatch_indices([' ', '(', '[', ',', '/']).map(|(at, _)| header.split_at(at));
        // The mark of `HP %` counts, though no other does.
        let whole = header.split_at(header.trim_end_matches(['%', ')', ']']).len()).0;
        [(header, "")]
            .into_iter()
            .filter(|_| !header.contains('%'))
            .chain(splits)
            .chain([(whole, "%")])
            .find_map(|(start, rest)| {
                let holds = *self.spellings.get(&plain(start))?;
                let inner = rest.trim_matches([' ', '(', ')', '[', ']', ',', '/']);
                let is_a_unit = || {
                    Measure::Feet.scale(inner) != Ok(None)
                        || Measure::Money.scale(inner) != Ok(None)
                };
                let is_extra =
                    rest.trim_start().starts_with(['(', '[']) || (!inner.is_empty() && is_a_unit());
                (rest.is_empty() || is_extra).then_some((holds, inner))
            })
    }
}
