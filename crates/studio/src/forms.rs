//! A form for each question, made from the command line's own arguments.

use clap::{Arg, ArgAction, Command};
use serde::Serialize;
use tsify::Tsify;

use crate::wording::{label, title};

/// These commands make files, which the page does by other means.
const NOT_QUESTIONS: [&str; 3] = ["ships", "init", "schema"];
/// These arguments get no field, because the page supplies the game and writes the files itself.
const NOT_FIELDS: [&str; 6] = ["game", "set", "ships", "new", "new_ships", "grid"];
const ADVANCED_FIELDS: [&str; 6] = ["duels", "precision", "seed", "effort", "tolerance", "table"];

#[derive(Debug, Serialize, Tsify)]
pub struct Question {
    pub command: String,
    /// The question's name in the menu.
    pub title: String,
    /// What the question answers, and how.
    pub about: String,
    pub fields: Vec<Field>,
}

/// The kind of name that the page suggests for a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum SuggestionKind {
    Ships,
    Hulls,
    Keys,
    ShipKeys,
}

#[derive(Debug, Serialize, Tsify)]
pub struct Field {
    pub id: String,
    pub label: String,
    pub help: String,
    /// The default, which a blank field stands for.
    pub usual: String,
    pub required: bool,
    /// Whether the field takes several values.
    pub many: bool,
    /// Whether the field is seldom needed, and so is folded away.
    pub seldom: bool,
    pub is_file: bool,
    pub choices: Vec<String>,
    pub offer: Option<SuggestionKind>,
    /// For a field that takes `KEY=...`, an example of what follows the `=`.
    pub after_key: Option<&'static str>,
}

/// Returns every question that the command line answers, in the order of `--help`.
pub fn questions() -> Vec<Question> {
    let program = seatrial_app::parser(|command, _| command);
    let commands =
        program.get_subcommands().filter(|command| !NOT_QUESTIONS.contains(&command.get_name()));
    commands.map(question).collect()
}

fn question(command: &Command) -> Question {
    let name = command.get_name();
    let is_field = |arg: &&Arg| {
        !NOT_FIELDS.contains(&arg.get_id().as_str()) || (name == "diff" && arg.get_id() == "game")
    };
    let about = match name {
        "check" => {
            "Do my balance goals still hold? Tests the game's goals, or win rates that you stored"
                .into()
        }
        "diff" => {
            "What did my edits change? Fights the kept version and this one on the same dice".into()
        }
        _ => command.get_about().map(ToString::to_string).unwrap_or_default(),
    };
    let fields = command.get_arguments().filter(is_field).map(|arg| field(name, arg));
    Question { command: name.into(), title: title(name), about, fields: fields.collect() }
}

fn field(command: &str, arg: &Arg) -> Field {
    let (id, value_name) =
        (arg.get_id().as_str(), arg.get_value_names().map_or("", |names| names[0].as_str()));
    let full_help = arg.get_help().map(ToString::to_string).unwrap_or_default();
    let full_help = page_help(id).unwrap_or(&full_help);
    let (help, usual) = full_help.split_once(" [default: ").unwrap_or((full_help, ""));
    let usual = arg
        .get_default_values()
        .first()
        .map_or(usual.trim_end_matches(']').into(), |usual| usual.to_string_lossy());
    let offer = match (id, value_name) {
        ("step", _) => Some(SuggestionKind::ShipKeys),
        ("tower" | "towed", _) => Some(SuggestionKind::Hulls),
        (_, "A" | "B" | "SIDE" | "SHIP") => Some(SuggestionKind::Ships),
        _ => value_name.starts_with("KEY").then_some(SuggestionKind::Keys),
    };
    let help = [
        "; repeatable",
        ": SHIP[:COUNT][@POLICY], joined by +",
        ", each SHIP[:COUNT][@POLICY]",
        ", each SHIP[@POLICY]",
        ": SHIP[:COUNT][@POLICY]",
    ]
    .iter()
    .fold(help.to_owned(), |help, syntax| help.replace(syntax, ""));
    let name = label(id);
    Field {
        id: id.into(),
        help: if help == name { String::new() } else { help },
        label: name,
        usual: usual.into(),
        required: arg.is_required_set(),
        many: matches!(arg.get_action(), ArgAction::Append),
        seldom: ADVANCED_FIELDS.contains(&id) || (id == "tactics" && command != "matrix"),
        is_file: ["GAME", "CSV"].contains(&value_name),
        choices: arg.get_possible_values().iter().map(|value| value.get_name().into()).collect(),
        offer,
        after_key: value_name.split_once('=').map(|(_, rest)| match rest {
            "VALUES" => "such as 100 to 300 by 50, or 2d10,3d10",
            "FROM..TO" => "such as 100 to 600",
            "FROM..TO[:STEP]" => "such as 50 to 600 by 10",
            _ => "a value",
        }),
    }
}

/// Returns the page's own help for an argument whose `--help` speaks of files or of the command
/// line.
fn page_help(id: &str) -> Option<&'static str> {
    Some(match id {
        "game" => "An older game file [default: the kept version]",
        "baseline" => "Also hold the game against win rates that you downloaded as CSV",
        "duel" => "Which duel, counted from 0; “One pairing” names one for each outcome",
        "values" => "A number or some dice in the game, and the values to try",
        "change" => "Try another value, without changing the game",
        "tactics" => {
            "With own, a ship follows the policy that the game gives it. With best, each side plays its best for the pairing. With win, it does that and loses if it flees [default: own, or for prices and the map of equal money, win]"
        }
        _ => return None,
    })
}
