//! The sections that a sheet can give, and the ways to head each of their columns.

use std::collections::HashMap;

use seatrial_config::Ruleset;
use seatrial_config::spelling::Measure;
use seatrial_kernel::keys::{Key, Kind};

use crate::grid::Row;
use crate::labels;

/// Each section, with the headers that its column of names can have. The first is its singular.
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

/// Each key of any section, with more headers that its column can have.
const SYNONYMS: [(&str, &[&str]); 9] = [
    ("guns", &["weapons"]),
    ("weapons", &["guns"]),
    ("hp", &["hit points", "health"]),
    ("ac", &["armor class", "armour class"]),
    ("attack", &["attack bonus", "to hit"]),
    ("damage", &["dmg"]),
    ("cost", &["price"]),
    ("proficiency", &["prof", "proficiency bonus"]),
    ("dex_save", &["dexterity save"]),
];

pub(crate) const BASE: Key = Key::new("base", Kind::Text, "").optional().headers(&["based on"]);
/// The column in which the `ships` command gives a ship's price with its guns and crew.
pub(crate) const WHOLE_COST: &str = "whole_cost";
/// The column with which seatrial stamps the tables that it writes.
pub(crate) const GAME_HASH: &str = "game_hash";

/// What a column holds.
#[derive(Clone, Copy)]
pub(crate) enum ColumnKind {
    Name,
    Key(Key),
    /// A key and one of its subkeys, such as the `load` of `actions`.
    Subkey(Key, Key),
    /// An ability score, from which the key's bonus follows.
    AbilityScore(Key),
    /// The number of hands that serve a gun, from which its `reload` key follows.
    Gunners(Key),
    /// A column that seatrial writes beside the keys, and does not read back.
    Metadata(&'static str),
}

impl ColumnKind {
    /// The key that the column gives, or gives a subkey of.
    pub fn key(self) -> Option<Key> {
        match self {
            Self::Key(key)
            | Self::Subkey(key, _)
            | Self::AbilityScore(key)
            | Self::Gunners(key) => Some(key),
            Self::Name | Self::Metadata(_) => None,
        }
    }

    pub fn is_metadata(self) -> bool {
        matches!(self, Self::Metadata(_))
    }

    /// The standard header of such a column.
    pub fn name(self) -> String {
        match self {
            Self::Name => "name".into(),
            Self::Key(key) | Self::AbilityScore(key) => key.name.into(),
            Self::Subkey(key, subkey) => format!("{} {}", key.name, subkey.name),
            Self::Gunners(_) => "crew".into(),
            Self::Metadata(name) => name.into(),
        }
    }
}

/// A header without its case, spacing or punctuation.
pub(crate) fn normalize_header(header: &str) -> String {
    let letters = String::from_iter(header.to_lowercase().chars().filter(|c| c.is_alphanumeric()));
    letters.replace("minimum", "min").replace("maximum", "max")
}

/// Whether a word is a unit of length or of money, even one that cannot be converted.
pub(crate) fn is_unit(word: &str) -> bool {
    [Measure::Feet, Measure::Money].iter().any(|measure| measure.scale(word) != Ok(None))
}

/// The lower half of a two-row header such as `Guns Light`, if its upper half is one of `groups`.
pub(crate) fn without_group<'h>(header: &'h str, groups: &[&str]) -> Option<&'h str> {
    let (upper, lower) = header.split_once(' ')?;
    groups.contains(&&*normalize_header(upper)).then_some(lower)
}

/// A section of a game, such as its ships or its guns, with the headers that its table can have.
pub(crate) struct Section {
    pub name: &'static str,
    pub keys: Vec<Key>,
    name_headers: &'static [&'static str],
    /// What the column under each normalized header holds.
    pub spellings: HashMap<String, ColumnKind>,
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

    /// Where two columns could have the same header, the one that is added later gets it.
    fn new(name: &'static str, names: &'static [&'static str], keys: Vec<Key>) -> Self {
        let mut spellings = HashMap::new();
        let mut add = |header: &str, kind| spellings.insert(normalize_header(header), kind);
        for name in names {
            add(name, ColumnKind::Name);
            add(&format!("{name} name"), ColumnKind::Name);
        }
        add("name", ColumnKind::Name);
        for header in ["seed", GAME_HASH, WHOLE_COST] {
            add(header, ColumnKind::Metadata(header));
        }
        for &key in keys.iter().chain([&BASE]) {
            let synonyms = SYNONYMS.iter().find(|(name, _)| *name == key.name);
            let synonyms = synonyms.map_or(&[][..], |(_, headers)| headers);
            for header in key.headers.iter().chain(synonyms) {
                add(header, ColumnKind::Key(key));
            }
            for subkey in key.kind.keys().filter(|_| matches!(key.kind, Kind::Record(_))) {
                add(&format!("{} {}", key.name, subkey.name), ColumnKind::Subkey(key, subkey));
                if key.name == "actions" {
                    add(subkey.name, ColumnKind::Subkey(key, subkey));
                }
            }
            if key.name == "reload" {
                add("crew", ColumnKind::Gunners(key));
                add("gunners", ColumnKind::Gunners(key));
            }
            if key.name == "dex" || key.headers.contains(&"dex") {
                add("dexterity", ColumnKind::Key(key));
                add("dex score", ColumnKind::AbilityScore(key));
                add("dexterity score", ColumnKind::AbilityScore(key));
            }
        }
        keys.iter().chain([&BASE]).for_each(|&key| _ = add(key.name, ColumnKind::Key(key)));
        Self { name, keys, name_headers: names, spellings }
    }

    /// The word for one entry, such as `ship` or `gun`.
    pub fn singular(&self) -> &'static str {
        self.name_headers[0]
    }

    pub fn is_ships(&self) -> bool {
        self.name == "ships"
    }

    pub fn has_key(&self, name: &str) -> bool {
        self.keys.iter().any(|key| key.name == name)
    }

    /// The key that counts a ship's guns, in either game.
    pub fn guns_key(&self) -> Option<Key> {
        self.keys.iter().copied().find(|key| labels::GUNS.contains(&key.name))
    }

    /// Whether the name of a tab, or a header, is one of the section's own words.
    pub fn is_called(&self, name: &str) -> bool {
        self.name_headers.iter().any(|own| normalize_header(own) == normalize_header(name))
    }

    /// Whether a header is that of the section's names, or of one of its keys.
    pub fn knows(&self, header: &str) -> bool {
        self.match_header(header).is_some_and(|(kind, _)| !kind.is_metadata())
    }

    pub fn count_known(&self, header: &Row) -> usize {
        header.texts().filter(|header| self.knows(header)).count()
    }

    /// The key whose header this is, if the header has no unit or remark after it.
    pub fn key_for_header(&self, header: &str) -> Option<Key> {
        let (ColumnKind::Key(key), "") = self.match_header(header)? else { return None };
        Some(key)
    }

    /// What a header's column holds, and the rest of the header: a unit, or whatever is in brackets.
    pub fn match_header<'h>(&self, header: &'h str) -> Option<(ColumnKind, &'h str)> {
        if header.len() > 80 || !header.starts_with(|c: char| !c.is_ascii_digit()) {
            return None;
        }
        let splits =
            header.rmatch_indices([' ', '(', '[', ',', '/']).map(|(at, _)| header.split_at(at));
        // Normalizing drops punctuation, but the `%` of `HP %` must be kept as its unit.
        let exact = (!header.contains('%')).then_some((header, ""));
        let percent = (header.trim_end_matches(['%', ')', ']']), "%");
        exact.into_iter().chain(splits).chain([percent]).find_map(|(start, rest)| {
            let kind = *self.spellings.get(&normalize_header(start))?;
            let inner = rest.trim_matches([' ', '(', ')', '[', ']', ',', '/']);
            let is_suffix =
                rest.trim_start().starts_with(['(', '[']) || (!inner.is_empty() && is_unit(inner));
            (rest.is_empty() || is_suffix).then_some((kind, inner))
        })
    }
}
