use std::io::Write;

use seatrial_config::{Faults, STOCK_GAMES, json_schema};

use crate::Status;
use crate::outputs::printed;

/// Print the JSON Schema with which editors complete and check game files
#[derive(clap::Args)]
#[command(after_help = "Example:
  seatrial schema --game runegun > seatrial.schema.json

Then make this the first line of your game file:
  #:schema ./seatrial.schema.json")]
pub struct Args {
    /// Only this game's keys, for sharper messages [default: either game's]
    #[arg(short, long, value_parser = STOCK_GAMES)]
    game: Option<String>,
}

pub fn run(args: Args) -> Result<Status, Faults> {
    printed(writeln!(std::io::stdout(), "{:#}", json_schema(args.game.as_deref())))?;
    Ok(Status::Done)
}
