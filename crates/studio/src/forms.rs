//! A form for each question, made from the command line's own arguments.

use clap::{Arg, ArgAction, Command, CommandFactory};
use seatrial_args::Cli;
use serde::Serialize;
use tsify::Tsify;

use crate::wording::{label, reword, title};

/// These make files, which the page does by other means.
const NOT_QUESTIONS: [&str; 4] = ["ships", "init", "schema", "completions"];
/// The page knows the game, the threads and where answers go.
const NOT_FIELDS: [&str; 11] = [
    "game",
    "set",
    "ships",
    "new",
    "new_ships",
    "threads",
    "out",
    "decimal_comma",
    "quiet",
    "force",
    "grid",
];
const SELDOM_NEEDED: [&str; 6] = ["duels", "precision", "seed", "effort", "tolerance", "table"];

#[derive(Debug, Serialize, Tsify)]
pub struct Question {
    pub command: String,
    /// For a menu.
    pub title: String,
    /// What it answers, and how.
    pub about: String,
    pub fields: Vec<Field>,
}

/// The names that a field can be filled from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum Offer {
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
    /// What a blank means.
    pub usual: String,
    pub required: bool,
    pub many: bool,
    pub seldom: bool,
    pub is_file: bool,
    pub choices: Vec<String>,
    pub offer: Option<Offer>,
    /// For a key with `=` after it: an example of what follows.
    pub after_key: Option<&'static str>,
}

/// Every question that the command line answers, in its order.
pub fn questions() -> Vec<Question> {
    let program = Cli::command();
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
    let (id, shape) =
        (arg.get_id().as_str(), arg.get_value_names().map_or("", |names| names[0].as_str()));
    let told = arg.get_help().map(ToString::to_string).unwrap_or_default();
    let told = own_help(id).unwrap_or(&told);
    let (help, usual) = told.split_once(" [default: ").unwrap_or((told, ""));
    let usual = arg
        .get_default_values()
        .first()
        .map_or(usual.trim_end_matches(']').into(), |usual| usual.to_string_lossy());
    let offer = match (id, shape) {
        ("step", _) => Some(Offer::ShipKeys),
        ("tower" | "towed", _) => Some(Offer::Hulls),
        (_, "A" | "B" | "SIDE" | "SHIP") => Some(Offer::Ships),
        _ => shape.starts_with("KEY").then_some(Offer::Keys),
    };
    let help = [
        "; repeatable",
        ": SHIP[:COUNT][@POLICY], joined by +",
        ", each SHIP[:COUNT][@POLICY]",
        ", each SHIP[@POLICY]",
        ": SHIP[:COUNT][@POLICY]",
    ]
    .iter()
    .fold(reword(help), |help, syntax| help.replace(syntax, ""));
    let name = label(id);
    Field {
        id: id.into(),
        help: if help == name { String::new() } else { help },
        label: name,
        usual: usual.into(),
        required: arg.is_required_set(),
        many: matches!(arg.get_action(), ArgAction::Append),
        seldom: SELDOM_NEEDED.contains(&id) || (id == "tactics" && command != "matrix"),
        is_file: ["GAME", "CSV"].contains(&shape),
        choices: arg.get_possible_values().iter().map(|value| value.get_name().into()).collect(),
        offer,
        after_key: shape.split_once('=').map(|(_, rest)| match rest {
            "VALUES" => "such as 100 to 300 by 50, or 2d10,3d10",
            "FROM..TO" => "such as 100 to 600",
            "FROM..TO[:STEP]" => "such as 50 to 600 by 10",
            _ => "a value",
        }),
    }
}

/// Where `--help` speaks of files or of typing.
fn own_help(id: &str) -> Option<&'static str> {
    Some(match id {
        "game" => "An older game file [default: the kept version]",
        "baseline" => "Also hold the game against win rates that you downloaded as CSV",
        "values" => "A number or some dice in the game, and the values to try",
        "change" => "Try another value, without changing the game",
        "tactics" => {
            "With own, a ship follows the policy that the game gives it. With best, each side plays its best for the pairing. With win, it does that and loses if it flees [default: own, or for prices and the map of equal money, win]"
        }
        _ => return None,
    })
}
