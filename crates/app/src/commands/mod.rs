//! One module for each command, with its arguments, the study that it runs and the document that it writes.

mod audit;
mod balance;
mod build;
mod check;
mod diff;
mod duel;
mod init;
mod key_values;
mod matrix;
mod meta;
mod replay;
mod report;
mod schema;
mod search;
mod ships;
mod sweep;
mod tactics;
mod tow;
mod train;
mod tune;
mod upgrades;
mod value;

use clap::error::ErrorKind;
use clap::{ArgMatches, Args, FromArgMatches};
use seatrial_config::Faults;
use seatrial_report::Document;
use serde::{Deserialize, Serialize};

use crate::inputs::Inputs;
use crate::runnable::{OutputKind, Runnable, Scope};

/// Defines [`Command`] from a list of structs. Each command has the name of its module.
macro_rules! commands {
    ($($module:ident::$name:ident,)*) => {
        /// A command with its own arguments. Rates and tolerances are fractions.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum Command {
            $(#[doc = concat!("`seatrial ", stringify!($module), "`")] $name($module::$name),)*
        }

        impl Command {
            /// Returns the parser of each command's own arguments.
            pub(crate) fn parsers() -> Vec<(clap::Command, Scope)> {
                vec![$((
                    $module::$name::augment_args(clap::Command::new(stringify!($module))),
                    $module::$name::SCOPE,
                )),*]
            }

            pub(crate) fn from_matches(name: &str, matches: &ArgMatches) -> Result<Self, clap::Error> {
                match name {
                    $(stringify!($module) => FromArgMatches::from_arg_matches(matches).map(Self::$name),)*
                    _ => Err(clap::Error::new(ErrorKind::InvalidSubcommand)),
                }
            }

            /// Says which shared options the command takes.
            pub fn scope(&self) -> Scope {
                match self {
                    $(Self::$name(_) => $module::$name::SCOPE,)*
                }
            }

            /// Says how a front end should write the command's document.
            pub fn output(&self) -> OutputKind {
                match self {
                    $(Self::$name(command) => command.output(),)*
                }
            }

            pub(crate) async fn run(&self, inputs: Inputs<'_>) -> Result<Document, Faults> {
                match self {
                    $(Self::$name(command) => command.run(inputs).await,)*
                }
            }
        }
    };
}

// `--help` and the studio's menu list the commands in this order.
commands! {
    duel::Duel,
    matrix::Matrix,
    replay::Replay,
    value::Value,
    meta::Meta,
    diff::Diff,
    check::Check,
    sweep::Sweep,
    tune::Tune,
    audit::Audit,
    tactics::Tactics,
    upgrades::Upgrades,
    balance::Balance,
    build::Build,
    train::Train,
    report::Report,
    ships::Ships,
    tow::Tow,
    init::Init,
    schema::Schema,
}
