//! The description of one game's rules: its schema, its stock file and its language.

use seatrial_kernel::house::{HouseLine, RESERVED_WORDS, VERBS};
use seatrial_kernel::keys::{Key, Kind};
use seatrial_kernel::policy::{Line, LineError, Mention, Order, PolicyList, variables};
use seatrial_kernel::{Keyword, StockCondition};

use crate::deserialize::SpecReader;
use crate::fault::Faults;
use crate::tree::{MISSING, Node, fold_name};

/// One game's schema and stock file, and the function that builds it for the kernel.
pub struct Ruleset {
    /// The name of the ruleset, and of its stock game.
    pub name: &'static str,
    /// The text of the stock game file.
    pub stock: &'static str,
    /// The game's name in a heading.
    pub title: &'static str,
    pub(crate) assumptions: &'static [Assumption],
    /// Whether the stock ships are made-up samples. Any result that uses them must then say so.
    pub(crate) has_sample_stats: bool,
    pub(super) sections: &'static [Key],
    pub(crate) language: LanguageInfo,
    /// Runs the checks that span several keys, and builds the kernel's game. If there are faults, that
    /// game must not be fought.
    pub(crate) build: fn(&SpecReader, &mut Faults) -> Box<dyn seatrial_kernel::Game>,
    /// Returns warnings about what is allowed in a game, but is probably a mistake. It is given the game with its
    /// parts fitted, and as it was written.
    pub(crate) lints: fn(&Node, &Node) -> Vec<String>,
}

/// A rule that the rulebook lacks, and that seatrial supplies. It applies to a ship that has
/// `ship_key`, and whose policy gives `order`.
pub(crate) struct Assumption {
    pub order: &'static str,
    pub ship_key: &'static str,
    pub description: &'static str,
}

/// The words and parsers of a game's [`Language`], with its types erased.
pub(crate) struct LanguageInfo {
    /// The section that holds the guns or weapons, which is also a ship's key for those that it mounts.
    pub weapon_section: &'static str,
    pub has_distance: bool,
    unreserved_gauges: &'static [&'static str],
    /// Returns the orders that a line in one list of a policy can give.
    pub orders: fn(PolicyList) -> Vec<&'static str>,
    /// The names of the game's own conditions and mishaps.
    pub stock: &'static [&'static str],
    /// The names of the results on the game's table.
    pub results: &'static [&'static str],
    pub has_levels: fn(&str) -> bool,
    /// Returns the variables that an expression can read, given the names of the effects.
    pub variables: fn(&[String]) -> Vec<String>,
    pub parse: fn(PolicyList, &str) -> Result<Vec<Mention>, LineError>,
}

impl LanguageInfo {
    pub const fn of<L: seatrial_kernel::Ruleset>() -> Self {
        Self {
            weapon_section: L::WEAPON_SECTION,
            has_distance: L::HAS_DISTANCE,
            unreserved_gauges: L::UNRESERVED_GAUGES,
            orders: |list| Order::<L>::all(list).into_iter().map(Order::name).collect(),
            stock: L::Condition::NAMES,
            results: L::Result::NAMES,
            has_levels: |name| L::Condition::named(name).is_some_and(StockCondition::has_levels),
            variables: variables::<L>,
            parse: |list, text| Line::<L>::read(list, text).map(|(_, mentions)| mentions),
        }
    }

    /// Whether the game's lines, expressions or tables use a word, so that no effect can have it as a name.
    pub fn is_reserved(&self, word: &str) -> bool {
        [&RESERVED_WORDS[..], &VERBS, self.stock, self.results].concat().contains(&word)
            || (!self.unreserved_gauges.contains(&word)
                && (self.variables)(&[]).contains(&format!("self.{word}")))
    }

    /// Returns the stock conditions that have levels.
    pub fn conditions(&self) -> impl Iterator<Item = &'static str> {
        self.stock.iter().copied().filter(|name| (self.has_levels)(name))
    }
}

impl Ruleset {
    pub(crate) fn has_stock_ship(&self, name: &str) -> bool {
        self.stock.contains(&format!("\n[ships.{}]", fold_name(name)))
    }

    /// Returns the schema of a whole game file.
    pub fn kind(&self) -> Kind {
        Kind::Record(self.sections)
    }

    /// Returns the schema of a section that this ruleset has.
    pub(crate) fn kind_of(&self, section: &str) -> Kind {
        self.kind().key(section).expect("every game has that section").kind
    }

    /// Returns the name of the section that holds the guns or weapons.
    pub fn weapon_section(&self) -> &'static str {
        self.language.weapon_section
    }

    /// Returns the orders that a line in one list of a policy can give.
    pub fn orders(&self, list: PolicyList) -> Vec<&'static str> {
        (self.language.orders)(list)
    }

    /// Returns the variables that an expression can read, given the names of the game's effects.
    pub fn variables(&self, effects: &[String]) -> Vec<String> {
        (self.language.variables)(effects)
    }

    /// Returns the words that a key of this kind can hold in a game. Most kinds have none.
    pub fn choices<'g>(&self, kind: Kind, game: &'g Node) -> Vec<&'g str> {
        let (words, section) = self.allowed_words(kind);
        let entries = match kind {
            Kind::KeyOf(section, key) => game.at(section).at(key),
            _ => section.map_or(&MISSING, |section| game.at(section)),
        };
        words.into_iter().chain(entries.names()).collect()
    }

    /// Returns the fixed words that a kind can hold, and any section whose entries it can name.
    pub(crate) fn allowed_words(&self, kind: Kind) -> (Vec<&'static str>, Option<&'static str>) {
        match kind {
            Kind::Choice(words) => (words.to_vec(), None),
            Kind::ChoiceOrEffect(words) => (words.to_vec(), Some("effects")),
            Kind::Condition => (self.language.conditions().collect(), Some("effects")),
            Kind::AnyCondition => (self.language.stock.to_vec(), Some("effects")),
            Kind::Name(section) => (Vec::new(), Some(section)),
            _ => (Vec::new(), None),
        }
    }

    /// Parses a line of a policy or of a house rule, and returns the names in it.
    pub fn mentions(&self, kind: Kind, line: &str) -> Result<Vec<Mention>, LineError> {
        match kind {
            Kind::Line(list) => (self.language.parse)(list, line),
            Kind::HouseLine(context) => {
                HouseLine::read(context, line).map(|(_, mentions)| mentions)
            }
            _ => Ok(Vec::new()),
        }
    }

    /// Returns the names of the sections that hold named entries, such as `ships` and `guns`.
    pub fn entry_sections(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.kind().keys().filter(|key| matches!(key.kind, Kind::Entries(_))).map(|key| key.name)
    }

    /// Returns the keys of a section, or of each of its entries. An unknown section has none.
    pub fn keys_of(&self, section: &str) -> impl Iterator<Item = Key> + Clone + use<> {
        self.kind().key(section).into_iter().flat_map(|section| section.kind.keys())
    }

    /// Returns the name that messages give to the stock file.
    pub(crate) fn stock_name(&self) -> String {
        format!("the stock {} game", self.name)
    }
}
