//! Text for users that refers to options, commands, keys and sides by type, so that each front end
//! can name them in its own way.

use std::cell::RefCell;
use std::fmt::{self, Display, Write};

/// Builds a [`Message`] as `format!` builds a `String`.
///
/// An argument after the format string may be a [`Term`], another message or text, and keeps its
/// type. A variable that is named inside the format string becomes plain text.
///
/// ```
/// use seatrial_config::message;
/// use seatrial_config::message::OptionName;
///
/// let tried = 12;
/// let note = message!("It tried {tried}. A higher {} tries harder.", OptionName::Effort);
/// assert_eq!(note.for_command_line(), "It tried 12. A higher --effort tries harder.");
/// ```
#[macro_export]
macro_rules! message {
    ($format:literal $(, $argument:expr)* $(,)?) => {{
        let builder = $crate::message::MessageBuilder::default();
        builder.write(format_args!($format $(, builder.argument($argument))*));
        builder.finish()
    }};
}

/// Plain text mixed with [`Term`]s.
///
/// It does not implement `Display`, so that `format!` cannot turn its terms into text by accident.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Message(Vec<Segment>);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Segment {
    Text(String),
    Term(Term),
}

/// A part of a message whose wording is left to the front end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Term {
    /// An option of a command, which is a field of a form in the studio.
    Option(OptionName),
    /// A command, which is a question in the studio's menu.
    Command(CommandName),
    /// A ship or a fleet, as users type it.
    Side(String),
    /// A dotted key of the game.
    Key(String),
    /// A dotted key with a `*` in it, which a shell needs in quotes.
    KeyPattern(String),
    /// Words about an action that users take differently in each front end.
    Hint(Hint),
}

/// The options that messages refer to. Each variant has the name of its option.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "`--help` describes each option")]
pub enum OptionName {
    Against,
    Baseline,
    Budget,
    Effort,
    Step,
    Tactics,
    Tolerance,
    Vary,
}

/// The commands that messages refer to. Each variant has the name of its command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "`--help` describes each command")]
pub enum CommandName {
    Audit,
    Check,
    Duel,
    Sweep,
    Tactics,
    Upgrades,
    Value,
}

/// A phrase about an action that users take differently in each front end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    /// Names a file that holds every row of a table.
    FileWithAllRows,
    /// Opens a sentence about the game as a search proposes it.
    InProposedGame,
    /// Completes "Once it is", where "it" is a proposal that the user keeps.
    ProposalKept,
    /// Follows advice to add a part, and says where to learn how.
    WherePartsGo,
    /// Follows advice to add a goal, and says where to learn how.
    WhereGoalsGo,
    /// Says how to get a workbook of the ships. The words "a workbook" follow it.
    ShipsWorkbookSource,
    /// Completes "the table that" with the way to get a baseline.
    BaselineSource,
    /// Tells the user to take the ships from a sheet.
    GiveSheet,
    /// Tells the user to give a budget, at the start of a sentence.
    GiveBudget,
    /// Tells the user to fight with the tactics `win`.
    UseWinTactics,
    /// Likens some fights to those with the tactics `win`.
    AsWithWinTactics,
    /// Comes before an example of `KEY=VALUE`.
    BeforeSetting,
    /// Tells the user to switch to this stock game.
    UseGame(&'static str),
    /// Follows a mention of this stock game, and says how to select it.
    AfterGame(&'static str),
}

impl Message {
    /// Joins some messages with a separator.
    pub fn join(items: impl IntoIterator<Item = impl Into<Self>>, separator: &str) -> Self {
        let mut joined = Self::default();
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                joined.push_text(separator);
            }
            joined.append(item);
        }
        joined
    }

    /// Adds another message to the end of this one.
    pub fn append(&mut self, other: impl Into<Self>) {
        for segment in other.into().0 {
            match segment {
                Segment::Text(text) => self.push_text(&text),
                term => self.0.push(term),
            }
        }
    }

    /// Adjacent text is kept in one segment, so that messages that read the same are equal.
    fn push_text(&mut self, text: &str) {
        match self.0.last_mut() {
            Some(Segment::Text(last)) => *last += text,
            _ if text.is_empty() => {}
            _ => self.0.push(Segment::Text(text.into())),
        }
    }

    /// Returns `None` in place of a message that says nothing.
    pub fn non_empty(self) -> Option<Self> {
        (!self.0.is_empty()).then_some(self)
    }

    /// Returns the text, with each term in a front end's wording.
    pub fn render(&self, wording: Wording) -> String {
        let segments = self.0.iter().map(|segment| match segment {
            Segment::Text(text) => text.clone(),
            Segment::Term(term) => wording(term),
        });
        segments.collect()
    }

    /// Returns the text as the command line prints it, and as every output file holds it.
    pub fn for_command_line(&self) -> String {
        self.render(Term::for_command_line)
    }
}

/// A front end's words for each term.
pub type Wording = fn(&Term) -> String;

impl Term {
    /// Refers to a ship or a fleet.
    pub fn side(side: impl Display) -> Self {
        Self::Side(side.to_string())
    }

    /// Refers to a key of the game.
    pub fn key(key: impl Display) -> Self {
        Self::Key(key.to_string())
    }

    /// The command line's [`Wording`].
    pub fn for_command_line(&self) -> String {
        match self {
            Self::Option(option) => format!("--{}", option.name()),
            Self::Command(command) => format!("`seatrial {}`", command.name()),
            Self::Side(name) | Self::Key(name) => name.clone(),
            Self::KeyPattern(pattern) => format!("'{pattern}'"),
            Self::Hint(hint) => match hint {
                Hint::FileWithAllRows => "a workbook or a JSON file from --out".into(),
                Hint::InProposedGame => "In a game file from --out".into(),
                Hint::ProposalKept => "saved with --out".into(),
                Hint::WherePartsGo => ", as `seatrial build --help` shows".into(),
                Hint::WhereGoalsGo => ", as `seatrial check --help` shows".into(),
                Hint::ShipsWorkbookSource => "`seatrial ships --out game.xlsx` writes".into(),
                Hint::BaselineSource => "`seatrial matrix --out` writes, without --grid".into(),
                Hint::GiveSheet => "give a sheet with --ships".into(),
                Hint::GiveBudget => "Add --budget MONEY".into(),
                Hint::UseWinTactics => "add `--tactics win`".into(),
                Hint::AsWithWinTactics => "as with --tactics win".into(),
                Hint::BeforeSetting => "--set ".into(),
                Hint::UseGame(game) => format!("add --game {game}"),
                Hint::AfterGame(game) => format!(": --game {game}"),
            },
        }
    }
}

impl OptionName {
    /// The option's name, without its dashes.
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

impl CommandName {
    /// The command's name, as users type it.
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        let mut message = Self::default();
        message.push_text(text);
        message
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

impl From<&String> for Message {
    fn from(text: &String) -> Self {
        text.as_str().into()
    }
}

impl From<Term> for Message {
    fn from(term: Term) -> Self {
        Self(vec![Segment::Term(term)])
    }
}

impl From<OptionName> for Message {
    fn from(option: OptionName) -> Self {
        Term::Option(option).into()
    }
}

impl From<CommandName> for Message {
    fn from(command: CommandName) -> Self {
        Term::Command(command).into()
    }
}

impl From<Hint> for Message {
    fn from(hint: Hint) -> Self {
        Term::Hint(hint).into()
    }
}

/// Collects the output of [`message!`]. The formatter writes text to it, and each argument appends
/// itself to it when the formatter reaches that argument.
#[doc(hidden)]
#[derive(Default)]
pub struct MessageBuilder(RefCell<Message>);

impl MessageBuilder {
    pub fn argument(&self, value: impl Into<Message>) -> impl Display {
        Argument { builder: self, value: value.into() }
    }

    pub fn write(&self, arguments: fmt::Arguments) {
        _ = fmt::write(&mut &*self, arguments);
    }

    pub fn finish(self) -> Message {
        self.0.into_inner()
    }
}

impl Write for &MessageBuilder {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.borrow_mut().push_text(text);
        Ok(())
    }
}

struct Argument<'a> {
    builder: &'a MessageBuilder,
    value: Message,
}

impl Display for Argument<'_> {
    fn fmt(&self, _: &mut fmt::Formatter) -> fmt::Result {
        self.builder.0.borrow_mut().append(self.value.clone());
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn terms_survive_nesting_and_text_that_looks_like_one_stays_text() {
        let name = "--budget {}";
        let advice = message!("raise {}", OptionName::Budget);
        let whole = message!("For {name}, {} or drop {}.", advice, Term::side("skiff"));
        assert_eq!(whole.render(|_| "_".into()), "For --budget {}, raise _ or drop _.");
        assert_eq!(whole.for_command_line(), "For --budget {}, raise --budget or drop skiff.");
    }
}
