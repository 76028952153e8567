use seatrial_config::{Faults, Game, STOCK_GAMES};
use seatrial_kernel::limits;
use seatrial_kernel::vessel::TooLarge;
use seatrial_report::{Cell, Table};

use crate::Status;
use crate::options::{GameOptions, OutputOptions};
use crate::outputs::Outputs;
use crate::present::counted;
use crate::session::{announced, document};

/// What does towing cost? The speed that one hull loses by towing another
#[derive(clap::Args)]
#[command(after_help = "Examples:
  seatrial tow frigate sloop
  seatrial tow cutter cruiser --helpers 1

With no --game, it uses the vessel game, unless seatrial.toml has hulls of its own.
Exit status: 1 if the rules forbid the tow.")]
pub struct Args {
    /// The hull that tows
    tower: String,
    /// The hull that is towed
    towed: String,
    /// More ships of the tower's class that help
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u32).range(..=i64::from(limits::NUMBER)))]
    helpers: u32,
    #[command(flatten)]
    game: GameOptions,
    #[command(flatten)]
    output: OutputOptions,
}

fn game_with_towing(options: &GameOptions) -> Result<Game, Faults> {
    let tows = |game: &Game| game.rules().towing().is_some();
    let as_given = GameOptions { set: Vec::new(), ships: None, ..options.clone() };
    let stock = STOCK_GAMES.into_iter().find(|name| Game::open(name).as_ref().is_ok_and(tows));
    let lacks_towing =
        options.game.is_none() && as_given.draft()?.check().is_ok_and(|game| !tows(&game));
    let game = stock.filter(|_| lacks_towing).map(Into::into).or(as_given.game);
    GameOptions { game, ..options.clone() }.draft()?.check()
}

pub fn run(args: Args) -> Result<Status, Faults> {
    let game = announced(game_with_towing(&args.game)?);
    let outputs = Outputs::new(&args.output, game.files())?;
    let (tower, towed) = (game.hull(&args.tower)?, game.hull(&args.towed)?);
    let loss = tower.tow(towed, args.helpers);

    let helped = if args.helpers > 0 {
        format!(" with {}", counted(args.helpers, "helper"))
    } else {
        String::new()
    };
    let mut document = document(&game, 1, format!("{} towing {}{helped}", tower.name, towed.name));
    let share = |percent: Option<u32>| {
        Cell::from(percent.map(|percent| Cell::rate(f64::from(percent) / 100.0)))
    };
    let record = vec![
        ("tower", Cell::text(&tower.name)),
        ("towed", Cell::text(&towed.name)),
        ("helpers", Cell::whole(args.helpers)),
        ("tactical_loss", share(loss.ok().map(|loss| loss.tactical))),
        ("cruising_loss", share(loss.ok().map(|loss| loss.cruising))),
        ("helpers_needed", loss.err().map(|refusal| Cell::whole(refusal.helpers_needed)).into()),
    ];
    document.store(Table::from_records("tow", [record]));
    document.findings.push(match loss {
        Ok(loss) => format!(
            "It loses {}% of its tactical speed and {}% of its cruising speed.",
            loss.tactical, loss.cruising
        ),
        Err(TooLarge { helpers_needed }) => {
            format!(
                "The rules forbid this tow. With {} of the tower's class, they would allow it.",
                counted(helpers_needed, "helper")
            )
        }
    });
    outputs.deliver(&document)?;
    Ok(if loss.is_ok() { Status::Done } else { Status::Failed })
}
