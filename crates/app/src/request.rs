//! A request: how one is parsed from a command line, and how it is run.

use std::pin::Pin;

use clap::{ArgMatches, Args, FromArgMatches};
use seatrial_config::Files;
use seatrial_report::Document;
use seatrial_sim::{Cancelled, Executor, Runner};
use serde::{Deserialize, Serialize};

use crate::inputs::Inputs;
use crate::shell::recorded_command_line;
use crate::{Command, Failure, GameSource, Sampling, Scope, Settings};

const ABOUT: &str = "Fights millions of seeded ship duels, to show what each ship is worth and what a rule change moved";
const EXAMPLES: &str = "\
Examples:
  seatrial matrix                         Who beats whom?
  seatrial duel skiff:6 raider            One pairing, explained
  seatrial value                          What is each ship worth?
  seatrial meta --budget 100k             Can a player break it?
  seatrial balance --out fair.toml        Which few changes make it fair?
  seatrial init                           Write seatrial.toml, a game to edit
  seatrial diff -g runegun --new seatrial.toml
  seatrial report --out report.html       One page to share

A side is SHIP[:COUNT][@POLICY], joined by +: raider, skiff:20@ram, raider+skiff:3.

Exit status: 0 done; 1 a check failed or a result moved; 2 bad input; 3 a verdict is unsure; 130 interrupted.";

/// One command about one game, as plain data.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Request {
    /// The command, with its own arguments.
    pub command: Command,
    /// The options that commands share.
    #[serde(default)]
    pub settings: Settings,
}

/// Builds the parser of every command. `extend` adds a front end's own options to each.
pub fn parser(extend: impl Fn(clap::Command, Scope) -> clap::Command) -> clap::Command {
    let commands = Command::parsers().into_iter().map(|(mut command, scope)| {
        // Adding a struct of options replaces the description with that struct's doc comment.
        let about = command.get_about().cloned().unwrap_or_default();
        if scope >= Scope::Game {
            command = GameSource::augment_args(command);
        }
        if scope >= Scope::Duels {
            command = Sampling::augment_args(command);
        }
        extend(command, scope).about(about)
    });
    clap::Command::new("seatrial")
        .version(env!("CARGO_PKG_VERSION"))
        .about(ABOUT)
        .after_help(EXAMPLES)
        .max_term_width(100)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands(commands)
}

impl Request {
    /// Makes a request from what [`parser`] matched in `words`, which leave out the program's name.
    pub fn from_matches(matches: &ArgMatches, words: &[String]) -> Result<Self, clap::Error> {
        let (name, arguments) = matches.subcommand().unwrap_or(("", matches));
        let command = Command::from_matches(name, arguments)?;
        let mut settings =
            Settings { command_line: recorded_command_line(words), ..Settings::default() };
        if command.scope() >= Scope::Game {
            settings.game = GameSource::from_arg_matches(arguments)?;
        }
        if command.scope() >= Scope::Duels {
            settings.sampling = Sampling::from_arg_matches(arguments)?;
        }
        Ok(Self { command, settings })
    }
}

/// Runs a request. The document depends on the request and the files, and never on the executor.
pub fn run<'a>(
    Request { command, settings }: &'a Request,
    files: &'a dyn Files,
    executor: &'a dyn Executor,
) -> Pin<Box<dyn Future<Output = Result<Document, Failure>> + 'a>> {
    let runner = Runner::default()
        .with_seed(settings.sampling.seed)
        .with_effort(settings.sampling.effort())
        .with_tactics(settings.sampling.tactics.unwrap_or_default());
    // Without the box, each crate that calls this would compile every command again.
    Box::pin(async move {
        let result =
            runner.drive(executor, command.run(Inputs::new(settings, files, &runner))).await;
        result.map_err(|Cancelled| Failure::Cancelled)?.map_err(Failure::BadInput)
    })
}
