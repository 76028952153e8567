//! The page's names for commands, options and keys, and its wording of messages.

use seatrial_config::message;
use seatrial_config::message::{CommandName, Hint, Message, OptionName, Term};
use seatrial_kernel::keys::Key;

/// Returns the label of an option's field. Most labels are the option's own name.
pub fn label(option: &str) -> String {
    let name = match option {
        "a" => "side A",
        "b" => "side B",
        "roster" => "ships",
        "duel" => "duel number",
        "pin" => "pinned ship",
        "values" => "what to vary",
        "target" => "target win rate",
        "game" => "compare with",
        "change" => "also try",
        "table" => "table for CSV",
        name => name,
    };
    heading(name)
}

/// Returns a key as the heading of a column.
pub fn heading(key: &str) -> String {
    let name = match key {
        "expect" => "goals",
        "rules" => "rule numbers",
        key => key,
    };
    let words = name.split(['_', '-']).map(|word| {
        if ["ac", "hp", "dc"].contains(&word) { word.to_uppercase() } else { word.into() }
    });
    let words = Vec::from_iter(words).join(" ");
    capitalised(&words)
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Returns a command's name in the menu.
pub fn title(command: &str) -> String {
    match command {
        "duel" => "One pairing".into(),
        "matrix" => "Who beats whom".into(),
        "value" => "Fair prices".into(),
        "meta" => "What players field".into(),
        "diff" => "What changed".into(),
        "check" => "Check goals".into(),
        "sweep" => "Try a range".into(),
        "tune" => "Tune a number".into(),
        "audit" => "Open rulings".into(),
        "build" => "Best build".into(),
        "train" => "Better policy".into(),
        "report" => "Full report".into(),
        "tow" => "Towing".into(),
        command => label(command),
    }
}

/// Returns a message as the page shows it.
pub fn for_page(message: &Message) -> String {
    message.render(term)
}

/// Words a term for the page, which has fields and questions in place of options and commands.
pub fn term(term: &Term) -> String {
    let field = |option: OptionName| format!("“{}”", label(&option.name()));
    match term {
        Term::Option(option) => field(*option),
        Term::Command(command) => format!("“{}”", title(&command.name())),
        Term::Side(name) | Term::Key(name) => name.clone(),
        Term::KeyPattern(pattern) => format!("`{pattern}`"),
        Term::Hint(hint) => match hint {
            Hint::FileWithAllRows => "a downloaded workbook".into(),
            Hint::InProposedGame => "Once it is applied".into(),
            Hint::ProposalKept => "applied".into(),
            Hint::WherePartsGo => " in the table of parts".into(),
            Hint::WhereGoalsGo => " in the table of goals".into(),
            Hint::ShipsWorkbookSource => "Download has the ships as".into(),
            Hint::BaselineSource => "Download gives as the win rates in CSV".into(),
            Hint::GiveSheet => "open a sheet".into(),
            Hint::GiveBudget => format!("Give a {}", field(OptionName::Budget)),
            Hint::UseWinTactics => format!("set {} to win", field(OptionName::Tactics)),
            Hint::AsWithWinTactics => format!("as when {} is win", field(OptionName::Tactics)),
            Hint::UseGame(game) => format!("start a {game} game under Games"),
            Hint::BeforeSetting | Hint::AfterGame(_) => String::new(),
        },
    }
}

/// Returns a key's description. The JSON Schema's description of goals names a command.
pub fn describe_key(key: Key) -> String {
    match key.name {
        "expect" => for_page(&message!("Balance goals for {}", CommandName::Check)),
        _ => key.about.into(),
    }
}
