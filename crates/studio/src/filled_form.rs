//! A filled form, and the request that it makes.

use std::collections::BTreeMap;
use std::error::Error;

use clap::error::{ContextKind, ErrorKind};
use seatrial_app::{Request, command_words};
use seatrial_config::pattern;
use seatrial_report::ReplayOffer;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::Project;
use crate::problem::Problem;
use crate::wording::label;

/// A question, with what was typed in each of its fields.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
pub struct FilledForm {
    /// The command's name, as on the command line.
    pub command: String,
    /// The values of each field, by its id. Blank values are ignored.
    #[tsify(type = "Record<string, string[]>")]
    pub values: BTreeMap<String, Vec<String>>,
    /// Whether the answer is for the first screen, which has room only for the fights that it asks
    /// for.
    #[serde(default)]
    pub for_board: bool,
    /// Whether fair prices are wanted soon, and may be rough.
    #[serde(default)]
    pub is_rough: bool,
}

impl FilledForm {
    /// Fills the form of `replay` for a duel that a document offers.
    pub(crate) fn for_replay(offer: &ReplayOffer) -> Self {
        let mut form = Self { command: "replay".into(), ..Self::default() };
        for (id, value) in &offer.arguments {
            form.values.entry(id.to_string()).or_default().push(value.clone());
        }
        form
    }

    fn values_of(&self, id: &str) -> Vec<String> {
        let text = self.values.get(id).into_iter().flatten().map(|value| value.trim());
        text.filter(|value| !value.is_empty()).map(Into::into).collect()
    }

    /// Makes the request. The form goes through the command line's parser, so that both read `60k`
    /// alike, and so that the command line that the answer records is one that works.
    pub(crate) fn request(&self, project: &Project) -> Result<Request, Problem> {
        let program = seatrial_app::parser(|command, _| command);
        let command = program
            .find_subcommand(&self.command)
            .ok_or(Problem::new("there is no such question"))?;
        let (mut positional, mut options) = (Vec::new(), Vec::new());
        for arg in command.get_arguments() {
            let id = arg.get_id().as_str();
            let values = match (id, self.values_of(id)) {
                (_, values) if !values.is_empty() => values,
                ("game", _) if self.command == "diff" => vec![project.kept_name()],
                ("game" | "new", _) => vec![project.name.clone()],
                _ if arg.is_required_set() => {
                    return Err(Problem::new(format!("“{}” is blank", label(id))));
                }
                _ => continue,
            };
            let has_a_range = ["values", "vary"].contains(&id);
            for value in values {
                let value = if has_a_range { to_range_syntax(&value) } else { value };
                match arg.get_long() {
                    None => positional.push(value),
                    Some(long) if value.starts_with('-') => {
                        options.push(format!("--{long}={value}"))
                    }
                    Some(long) => options.extend([format!("--{long}"), value]),
                }
            }
        }
        let words = command_words(&self.command, positional, options);
        let matches = program.no_binary_name(true).try_get_matches_from(&words);
        let mut request = matches
            .and_then(|matches| Request::from_matches(&matches, &words))
            .map_err(parse_problem)?;
        request.settings.only_given_sides = self.for_board;
        request.settings.only_first_table = self.for_board;
        request.settings.rough_prices = self.is_rough;
        Ok(request)
    }
}

/// Rewrites `hp=100 to 300 by 50` as `hp=100..300:50`.
fn to_range_syntax(text: &str) -> String {
    let text =
        pattern!(r"(?i)= *(?:from +)?(-?\d[^ =]*) +to +(-?\d[^=]*)$").replace(text, "=$1..$2");
    pattern!(r"(?i)(\.\.[^ =]+) +by +([^ =]+)$").replace(&text, "$1:$2").into()
}

/// Words the parser's error in terms of the form's fields.
fn parse_problem(error: clap::Error) -> Problem {
    let context = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    // The parser gives an argument as its usage, such as `--budget <MONEY>`.
    let field = |kind| label(context(kind).split(' ').next().unwrap_or("").trim_start_matches('-'));
    let (field, other) = (field(ContextKind::InvalidArg), field(ContextKind::PriorArg));
    if error.kind() == ErrorKind::ArgumentConflict {
        return Problem::new(format!("give “{field}” or “{other}”, but not both"));
    }
    let reason = error.source().map_or(error.kind().to_string(), ToString::to_string);
    Problem::new(format!("“{field}” cannot be `{}`: {reason}", context(ContextKind::InvalidValue)))
}
