//! A filled form, to and from the words of a command.

use std::collections::BTreeMap;
use std::error::Error;

use clap::error::{ContextKind, ErrorKind};
use clap::parser::ValueSource;
use clap::{CommandFactory, Parser};
use seatrial_app::{Request, command_words};
use seatrial_args::{Cli, Order};
use seatrial_config::pattern;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::Work;
use crate::problem::Problem;
use crate::wording::label;

/// A question, with what was typed in each of its fields.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Asked {
    /// As the command line calls it.
    pub command: String,
    /// By the field's id. Blanks are passed over.
    #[tsify(type = "Record<string, string[]>")]
    pub values: BTreeMap<String, Vec<String>>,
    /// Whether it is for the first screen, which has no place for other fights than those that it shows.
    #[serde(default)]
    pub for_board: bool,
    /// Whether fair prices are wanted soon, and may be rough.
    #[serde(default)]
    pub is_rough: bool,
}

impl Asked {
    /// What a command in a document asks.
    pub(crate) fn typed(line: &str) -> Option<Self> {
        let matches = Cli::command().try_get_matches_from(shlex::split(line)?).ok()?;
        let (command, matches) = matches.subcommand()?;
        let given = matches
            .ids()
            .map(|id| id.as_str())
            .filter(|id| matches.value_source(id) == Some(ValueSource::CommandLine));
        let values = given.filter_map(|id| {
            Some((
                id.into(),
                matches.get_raw(id)?.map(|value| value.to_string_lossy().into()).collect(),
            ))
        });
        Some(Self { command: command.into(), values: values.collect(), ..Self::default() })
    }

    fn given(&self, id: &str) -> Vec<String> {
        let typed = self.values.get(id).into_iter().flatten().map(|value| value.trim());
        typed.filter(|value| !value.is_empty()).map(Into::into).collect()
    }

    /// It goes through the command line's parser, so that both read `60k` alike, and so that the
    /// command that the answer records is one that works.
    pub(crate) fn request(&self, work: &Work) -> Result<Request, Problem> {
        let program = Cli::command();
        let command = program
            .find_subcommand(&self.command)
            .ok_or(Problem::new("there is no such question"))?;
        let (mut sides, mut options) = (Vec::new(), Vec::new());
        for arg in command.get_arguments() {
            let id = arg.get_id().as_str();
            let values = match (id, self.given(id)) {
                (_, values) if !values.is_empty() => values,
                ("game", _) if self.command == "diff" => vec![work.kept_name()],
                ("game" | "new", _) => vec![work.name.clone()],
                _ if arg.is_required_set() => {
                    return Err(Problem::new(format!("“{}” is blank", label(id))));
                }
                _ => continue,
            };
            let has_a_range = ["values", "vary"].contains(&id);
            for value in values {
                let value = if has_a_range { as_a_range(&value) } else { value };
                match arg.get_long() {
                    None => sides.push(value),
                    Some(long) if value.starts_with('-') => {
                        options.push(format!("--{long}={value}"))
                    }
                    Some(long) => options.extend([format!("--{long}"), value]),
                }
            }
        }
        let words = command_words(&self.command, sides, options);
        let parsed =
            Cli::try_parse_from([&["seatrial".into()], &words[..]].concat()).map_err(refusal)?;
        let order = Order::new(parsed, &words, |path| path.display().to_string());
        let Order { request, .. } = order.map_err(|_| Problem::new("there is no such question"))?;
        Ok(Request {
            only_these_sides: self.for_board,
            only_first_table: self.for_board,
            is_first_glance: self.is_rough,
            ..request
        })
    }
}

/// `hp=100 to 300 by 50` is `hp=100..300:50`.
fn as_a_range(typed: &str) -> String {
    let typed =
        pattern!(r"(?i)= *(?:from +)?(-?\d[^ =]*) +to +(-?\d[^=]*)$").replace(typed, "=$1..$2");
    pattern!(r"(?i)(\.\.[^ =]+) +by +([^ =]+)$").replace(&typed, "$1:$2").into()
}

fn refusal(error: clap::Error) -> Problem {
    let part = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    let option = |kind| part(kind).split(' ').next().unwrap_or("").to_owned();
    let (option, other) = (option(ContextKind::InvalidArg), option(ContextKind::PriorArg));
    match (error.kind(), error.source()) {
        (ErrorKind::ArgumentConflict, _) => {
            Problem::new(format!("give {option} or {other}, but not both"))
        }
        (kind, why) => {
            let why = why.map_or(kind.to_string(), ToString::to_string);
            let field = label(option.trim_start_matches('-'));
            Problem::new(format!(
                "“{field}” cannot be `{}`: {why}",
                part(ContextKind::InvalidValue)
            ))
        }
    }
}
