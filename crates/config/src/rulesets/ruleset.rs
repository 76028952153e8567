//! What makes one of the games that seatrial knows.

use seatrial_kernel::Word;
use seatrial_kernel::keys::{Key, Kind};
use seatrial_kernel::policy::{Language, Line, LineError, List, Variable};

use crate::fault::Faults;
use crate::tree::{Node, fold};
use crate::typed::Reader;

/// A game's keys, its stock file, and its way into the kernel.
pub struct Ruleset {
    /// That of its stock game.
    pub name: &'static str,
    /// The commented game file of that game.
    pub stock: &'static str,
    /// What must be said wherever its stock ships are shown.
    pub(crate) stock_caveat: Option<&'static str>,
    pub(super) sections: &'static [Key],
    pub(crate) words: Words,
    /// Checks what no one key can show, and builds the kernel's game. Where there are faults, the
    /// game is good for nothing.
    pub(crate) build: fn(&Reader, &mut Faults) -> Box<dyn seatrial_kernel::Game>,
    /// What is allowed in a game, but is unlikely to be what its designer meant.
    pub(crate) doubts: fn(&Node) -> Vec<String>,
}

/// A game's policy language, without its types.
pub(crate) struct Words {
    /// By [`List`].
    pub orders: [&'static [&'static str]; 2],
    pub variables: fn() -> Vec<String>,
    pub parse: fn(List, &str) -> Result<(), LineError>,
}

impl Words {
    pub const fn of<L: Language>() -> Self {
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
    pub(crate) fn has_stock_ship(&self, name: &str) -> bool {
        self.stock.contains(&format!("\n[ships.{}]", fold(name)))
    }

    /// That of a whole game file.
    pub fn kind(&self) -> Kind {
        Kind::Record(self.sections)
    }

    /// The keys of an entry of `[ships]`.
    pub fn ship_keys(&self) -> impl Iterator<Item = Key> + Clone + use<> {
        self.kind().key("ships").into_iter().flat_map(|ships| ships.kind.keys())
    }
}
