//! `init`: a stock game file for a designer to start from.

use clap::ValueHint;
use seatrial_config::{Ruleset, STOCK_GAMES};

use crate::prelude::*;
use crate::runnable::Scope;
use crate::settings::{DEFAULT_GAME_FILE, file_name};

/// Write a commented game file to edit
#[derive(Args, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[command(after_help = "Examples:
  seatrial init
  seatrial init --game vessel my-fleet.toml

Commands use seatrial.toml when it is in the folder. An existing file is never replaced.")]
pub struct Init {
    /// Where to write it; - is standard output [default: seatrial.toml]
    #[arg(value_parser = file_name(), value_hint = ValueHint::AnyPath)]
    path: Option<String>,
    /// The same as PATH
    #[arg(short, long, value_name = "PATH", conflicts_with = "path", value_parser = file_name(), value_hint = ValueHint::AnyPath)]
    out: Option<String>,
    /// The stock game to start from
    #[arg(short, long, default_value = STOCK_GAMES[0], value_parser = STOCK_GAMES, ignore_case = true)]
    game: String,
}

impl Runnable for Init {
    const SCOPE: Scope = Scope::Standalone;

    fn output(&self) -> OutputKind {
        OutputKind::NewGame(
            self.path.clone().or(self.out.clone()).unwrap_or(DEFAULT_GAME_FILE.into()),
        )
    }

    async fn run(&self, _: Inputs<'_>) -> Result<Document, Faults> {
        let text = stock_ruleset(&self.game)?.stock.into();
        Ok(Document { blocks: vec![Block::File(text)], ..Document::default() })
    }
}

pub fn stock_ruleset(game: &str) -> Result<&'static Ruleset, Fault> {
    Ruleset::named(game).ok_or_else(|| {
        let help = format!("the choices are {}", STOCK_GAMES.join(", "));
        Fault::new(format!("there is no stock game called `{game}`")).help(help)
    })
}
