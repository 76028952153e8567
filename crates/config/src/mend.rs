//! What to say of a key, an order or a variable that a game does not have.

use seatrial_kernel::Word;
use seatrial_kernel::keys::Kind;
use seatrial_kernel::policy::{LineError, List, Problem};

use crate::source::Origin;
use crate::suggest::suggest;
use crate::tree::fold;
use crate::{Fault, Ruleset};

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

    /// Says that `word` is one of another game's.
    pub fn belongs_to(&self, word: &str, other: &Self) -> String {
        format!("`{word}` belongs to the {} game, and this is the {} game", other.name, self.name)
    }

    pub(crate) fn check_line(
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
