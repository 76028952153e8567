use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use seatrial_config::{Faults, STOCK_GAMES, stock_text};
use seatrial_report::terminal::tame;

use crate::Status;
use crate::options::OWN_GAME;
use crate::outputs::{cannot_write, create, printed, tell};

/// Write a commented game file to edit
#[derive(clap::Args)]
#[command(after_help = "Examples:
  seatrial init
  seatrial init --game vessel my-fleet.toml

Commands use seatrial.toml when it is in the folder. An existing file is never replaced.")]
pub struct Args {
    /// Where to write it; - is standard output [default: seatrial.toml]
    path: Option<PathBuf>,
    /// The same as PATH
    #[arg(short, long, value_name = "PATH", conflicts_with = "path")]
    out: Option<PathBuf>,
    /// The stock game to start from
    #[arg(short, long, default_value = STOCK_GAMES[0], value_parser = STOCK_GAMES, ignore_case = true)]
    game: String,
}

pub fn run(args: Args) -> Result<Status, Faults> {
    let text = stock_text(&args.game).expect("the option takes only stock games");
    let path = args.path.or(args.out).unwrap_or(OWN_GAME.into());
    if path == Path::new("-") {
        printed(std::io::stdout().write_all(text.as_bytes()))?;
        return Ok(Status::Done);
    }
    create(&path, text.as_bytes()).map_err(|why| match why.kind() {
        ErrorKind::AlreadyExists => cannot_write(&path, "it exists already, and was left as it is")
            .help("give another name, as in `seatrial init new.toml`"),
        kind => cannot_write(&path, kind),
    })?;
    let option = if path == Path::new(OWN_GAME) {
        String::new()
    } else {
        format!(" --game {}", path.display())
    };
    tell(&tame(&format!("Wrote {}. Edit it, then run `seatrial matrix{option}`.", path.display())));
    Ok(Status::Done)
}
