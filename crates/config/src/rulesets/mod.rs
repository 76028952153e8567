//! The games that seatrial knows. Each has a schema, a stock file, and a way into the kernel.

mod common;
mod reading;
mod runegun;
mod runegun_keys;
mod vessel;
mod vessel_keys;

use seatrial_kernel::Word;
use seatrial_kernel::policy::{Language, Line, LineError, List, Problem, Variable};

use crate::schema::{Key, Kind};
use crate::source::Origin;
use crate::suggest::suggest;
use crate::tree::{Node, fold};
use crate::{Fault, Faults};

const RULESETS: [&Ruleset; 2] = [&runegun::RULESET, &vessel::RULESET];

/// The names of the built-in games. The first is the default.
pub const STOCK_GAMES: [&str; 2] = [RULESETS[0].name, RULESETS[1].name];

/// The commented game file of a built-in game.
pub fn stock_text(game: &str) -> Option<&'static str> {
    Ruleset::named(game).map(|ruleset| ruleset.stock)
}

pub(crate) struct Ruleset {
    pub name: &'static str,
    pub stock: &'static str,
    /// What must be said wherever its stock ships are shown.
    pub stock_caveat: Option<&'static str>,
    sections: &'static [&'static [Key]],
    words: Words,
    /// Checks what no one key can show, and builds the kernel's game. Where there are faults, the
    /// game is good for nothing but its names.
    pub build: fn(&Node, &mut Faults) -> Box<dyn seatrial_kernel::Game>,
    /// What is allowed in a game, but is unlikely to be what its designer meant.
    pub doubts: fn(&Node) -> Vec<String>,
}

/// A game's policy language, without its types.
struct Words {
    /// By [`List`].
    orders: [&'static [&'static str]; 2],
    variables: fn() -> Vec<String>,
    parse: fn(List, &str) -> Result<(), LineError>,
}

impl Words {
    const fn of<L: Language>() -> Self {
        Self {
            orders: [L::Pilot::NAMES, L::Crew::NAMES],
            variables: || L::Variable::all().into_iter().map(|(name, _)| name).collect(),
            parse: |list, text| match list {
                List::Pilot => Line::<L::Pilot, L::Variable>::parse(text).map(drop),
                List::Crew => Line::<L::Crew, L::Variable>::parse(text).map(drop),
            },
        }
    }
}

impl Ruleset {
    pub fn named(name: &str) -> Option<&'static Self> {
        RULESETS.into_iter().find(|ruleset| ruleset.name == fold(name))
    }

    pub fn with_stock_ship(name: &str) -> Option<&'static Self> {
        RULESETS.into_iter().find(|ruleset| ruleset.has_stock_ship(name))
    }

    pub fn has_stock_ship(&self, name: &str) -> bool {
        self.stock.contains(&format!("\n[ships.{}]", fold(name)))
    }

    pub fn others(&self) -> impl Iterator<Item = &'static Self> {
        RULESETS.into_iter().filter(|other| other.name != self.name)
    }

    /// That of a whole game file.
    pub fn kind(&self) -> Kind {
        Kind::Record(self.sections)
    }

    pub fn ship_keys(&self) -> impl Iterator<Item = &'static Key> + Clone {
        self.kind().key("ships").into_iter().flat_map(|ships| ships.kind.keys())
    }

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
    pub fn about(&self, path: &str) -> String {
        let (section, name) =
            (path.split('.').next().unwrap_or(""), path.rsplit('.').next().unwrap_or(""));
        let key = self.kind().key(section).and_then(|section| section.kind.key(name));
        key.map_or(String::new(), |key| format!("{name}: {}", key.about))
    }

    /// A mend for a key that `kind`, at `path`, does not have.
    pub fn mend_key(&self, name: &str, kind: Kind, path: &str) -> String {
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
            _ if ["extends", "ruleset"].contains(&name) => {
                Some(format!("`{name}` belongs at the very top of a game file"))
            }
            home => home
                .filter(|home| **home != section)
                .map(|home| format!("`{name}` belongs under [{home}]")),
        };
        let mend = of_another_game(true).or_else(misplaced).or_else(|| of_another_game(false));
        mend.unwrap_or_else(|| suggest(name, kind.keys().map(|key| key.name)))
    }

    pub fn belongs_to(&self, word: &str, other: &Self) -> String {
        format!("`{word}` belongs to the {} game, and this is the {} game", other.name, self.name)
    }

    pub fn check_line(
        &self,
        list: List,
        text: &str,
        origin: &Origin,
        path: &str,
    ) -> Result<(), Fault> {
        let Err(LineError { span, problem }) = (self.words.parse)(list, text) else {
            return Ok(());
        };
        let (word, origin) = (fold(&text[span.clone()]), origin.within(text, span));
        let (what, known): (_, Vec<String>) = match problem {
            Problem::Syntax(why) => {
                return Err(
                    Fault::at(&origin, format!("a line of `{path}` cannot be read")).help(why)
                );
            }
            Problem::UnknownOrder => (
                format!("an order for the {}", list.name()),
                self.words.orders[list as usize].iter().map(|order| order.to_string()).collect(),
            ),
            Problem::UnknownVariable => ("a variable".into(), (self.words.variables)()),
        };
        let is_known = |ruleset: &Self| match problem {
            Problem::UnknownOrder => ruleset.words.orders.concat().contains(&&*word),
            _ => (ruleset.words.variables)().contains(&word),
        };
        let help = match self.others().find(|other| is_known(other)) {
            _ if is_known(self) => "it belongs in the policy's other list".into(),
            Some(other) => self.belongs_to(&word, other),
            None if known.contains(&format!("self.{word}")) => {
                format!("did you mean `self.{word}` or `foe.{word}`?")
            }
            None => suggest(&word, known.iter().map(String::as_str)),
        };
        Err(Fault::at(&origin, format!("`{word}` in `{path}` is not {what}")).help(help))
    }
}
