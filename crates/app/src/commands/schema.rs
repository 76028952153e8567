//! `schema`: the JSON Schema of game files.

use clap::ValueHint;
use seatrial_config::{STOCK_GAMES, json_schema};

use super::init::stock_ruleset;
use crate::prelude::*;
use crate::runnable::Scope;
use crate::settings::file_name;

/// Print the JSON Schema with which editors complete and check game files
#[derive(Args, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[command(after_help = "Example:
  seatrial schema --game runegun --out seatrial.schema.json

Then make this the first line of your game file:
  #:schema ./seatrial.schema.json")]
pub struct Schema {
    /// Only this game's keys, for sharper messages [default: either game's]
    #[arg(short, long, value_parser = STOCK_GAMES)]
    game: Option<String>,
    /// The .json file to write; - is standard output
    #[arg(short, long, value_name = "PATH", default_value = "-", value_parser = file_name(), value_hint = ValueHint::AnyPath)]
    out: String,
}

impl Runnable for Schema {
    const SCOPE: Scope = Scope::Standalone;

    fn output(&self) -> OutputKind {
        OutputKind::Schema(self.out.clone())
    }

    async fn run(&self, _: Inputs<'_>) -> Result<Document, Faults> {
        let ruleset = self.game.as_deref().map(stock_ruleset).transpose()?;
        let text = format!("{:#}\n", json_schema(ruleset.map(|ruleset| ruleset.name)));
        Ok(Document { blocks: vec![Block::File(text)], ..Document::default() })
    }
}
