//! What makes one of the games that seatrial knows.

use seatrial_kernel::Word;
use seatrial_kernel::house::{HouseLine, KEYWORDS, VERBS};
use seatrial_kernel::keys::{Key, Kind};
use seatrial_kernel::policy::{Language, Line, LineError, List, Mention, Stock, variables};

use crate::fault::Faults;
use crate::tree::{NOTHING, Node, fold};
use crate::typed::Reader;

/// A game's keys, its stock file, and its way into the kernel.
pub struct Ruleset {
    /// That of its stock game.
    pub name: &'static str,
    /// The commented game file of that game.
    pub stock: &'static str,
    /// What a heading calls it.
    pub title: &'static str,
    pub(crate) assumptions: &'static [Assumption],
    /// Whether we made up its stock ships and their parts, which must then be said wherever they are used.
    pub(crate) is_invented: bool,
    pub(super) sections: &'static [Key],
    pub(crate) words: Words,
    /// Checks what no one key can show, and builds the kernel's game. Where there are faults, the
    /// game is good for nothing.
    pub(crate) build: fn(&Reader, &mut Faults) -> Box<dyn seatrial_kernel::Game>,
    /// What is allowed in a game, but is unlikely to be what its designer meant.
    pub(crate) doubts: fn(&Node) -> Vec<String>,
}

/// A whole rule that we made up, which comes in when a pilot's list has an order and the ship has a key.
pub(crate) struct Assumption {
    pub order: &'static str,
    pub needs: &'static str,
    pub told: &'static str,
}

/// A game's language, without its types.
pub(crate) struct Words {
    /// By [`List`].
    pub orders: [&'static [&'static str]; 2],
    /// Its own conditions and mishaps, and the results on its table.
    pub stock: &'static [&'static str],
    pub results: &'static [&'static str],
    pub has_levels: fn(&str) -> bool,
    /// Given the effects.
    pub variables: fn(&[String]) -> Vec<String>,
    pub parse: fn(List, &str) -> Result<Vec<Mention>, LineError>,
}

impl Words {
    pub const fn of<L: Language>() -> Self {
        Self {
            orders: [L::Pilot::NAMES, L::Crew::NAMES],
            stock: L::Stock::NAMES,
            results: L::Result::NAMES,
            has_levels: |name| L::Stock::named(name).and_then(Stock::field).is_some(),
            variables: variables::<L>,
            parse: |list, text| match list {
                List::Pilot => Line::<L::Pilot>::read(text).map(|(_, mentions)| mentions),
                List::Crew => Line::<L::Crew>::read(text).map(|(_, mentions)| mentions),
            },
        }
    }

    /// Whether the game's lines, expressions or tables use a word, so that no effect can.
    pub fn is_taken(&self, word: &str) -> bool {
        [&KEYWORDS[..], &VERBS, self.stock, self.results].concat().contains(&word)
            || (self.variables)(&[]).contains(&format!("self.{word}"))
    }

    /// The stock names that a ship has levels of.
    pub fn conditions(&self) -> impl Iterator<Item = &'static str> {
        self.stock.iter().copied().filter(|name| (self.has_levels)(name))
    }
}

impl Ruleset {
    pub(crate) fn has_stock_ship(&self, name: &str) -> bool {
        self.stock.contains(&format!("\n[ships.{}]", fold(name)))
    }

    /// That of a whole game file.
    pub fn kind(&self) -> Kind {
        Kind::Record(self.sections)
    }

    /// That of one of its sections.
    pub(crate) fn kind_of(&self, section: &str) -> Kind {
        self.kind().key(section).expect("every game has that section").kind
    }

    /// The orders that a line of a policy can give.
    pub fn orders(&self, list: List) -> &'static [&'static str] {
        self.words.orders[list as usize]
    }

    /// What its expressions can read, given the game's effects.
    pub fn variables(&self, effects: &[String]) -> Vec<String> {
        (self.words.variables)(effects)
    }

    /// The words that a key of this kind can hold in a game. Most kinds have none.
    pub fn choices<'g>(&self, kind: Kind, game: &'g Node) -> Vec<&'g str> {
        let (words, section) = self.words_and_section(kind);
        let entries = match kind {
            Kind::KeyOf(section, key) => game.at(section).at(key),
            _ => section.map_or(&NOTHING, |section| game.at(section)),
        };
        words.into_iter().chain(entries.names()).collect()
    }

    /// The fixed words that a kind can hold, and any section whose entries it can name.
    pub(crate) fn words_and_section(
        &self,
        kind: Kind,
    ) -> (Vec<&'static str>, Option<&'static str>) {
        match kind {
            Kind::Choice(words) => (words.to_vec(), None),
            Kind::ChoiceOrEffect(words) => (words.to_vec(), Some("effects")),
            Kind::Condition => (self.words.conditions().collect(), Some("effects")),
            Kind::Name(section) => (Vec::new(), Some(section)),
            _ => (Vec::new(), None),
        }
    }

    /// Whether some text has the form of a line of a policy.
    pub fn is_a_line(&self, list: List, text: &str) -> bool {
        (self.words.parse)(list, text).is_ok()
    }

    /// The names in a line of a policy or of a house rule. A line that cannot be read has none.
    pub fn mentions(&self, kind: Kind, line: &str) -> Vec<Mention> {
        let read = match kind {
            Kind::Line(list) => (self.words.parse)(list, line),
            _ => HouseLine::read(line).map(|(_, mentions)| mentions),
        };
        read.unwrap_or_default()
    }

    /// The keys of an entry of a section. One that it does not have has none.
    pub fn keys_of(&self, section: &str) -> impl Iterator<Item = Key> + Clone + use<> {
        self.kind().key(section).into_iter().flat_map(|section| section.kind.keys())
    }

    /// What messages call its stock file.
    pub(crate) fn stock_name(&self) -> String {
        format!("the stock {} game", self.name)
    }
}
