use std::io::{BufWriter, Write};

use seatrial_config::Faults;
use seatrial_kernel::{LogLine, Word};
use seatrial_report::terminal::log_line;
use seatrial_report::{Block, Cell, Table};

use crate::options::Options;
use crate::outputs::printed;
use crate::present::{counted, versus};
use crate::session::Session;
use crate::{Status, quantity};

/// What happened in one fight? Tells it roll by roll
#[derive(clap::Args)]
#[command(after_help = "Examples:
  seatrial replay raider lantern --duel 7
  seatrial replay lancer@ram corsair --game vessel --seed 42")]
pub struct Args {
    /// One side: SHIP[:COUNT][@POLICY], joined by +
    a: String,
    /// The other side
    b: String,
    /// Which duel, counted from 0; `seatrial duel` names one for each outcome
    #[arg(long, value_name = "K", default_value = "0", value_parser = quantity::duel_number)]
    duel: u64,
    #[command(flatten)]
    options: Options,
}

pub fn run(args: Args) -> Result<Status, Faults> {
    let session = Session::open(args.options)?;
    let (sides, seed) = (session.pair(&args.a, &args.b)?, session.runner.seed());
    let pairing = session.runner.pairing(&session.game, sides.each_ref());
    let mut document =
        session.document(format!("{}, duel {}, seed {seed}", versus(&sides), args.duel));
    session.clear_progress();

    // A huge fight has a huge log, so it is kept only if a file needs it.
    let (keeps, shows) = (!session.options.output.out.is_empty(), !session.outputs.csv_on_stdout());
    let (mut kept, mut screen, mut shown) =
        (Vec::new(), BufWriter::new(anstream::stdout()), Ok(()));
    let mut say = |depth, text: String| {
        if shows && shown.is_ok() {
            shown = writeln!(screen, "{}", log_line(depth, &text));
        }
        kept.extend(keeps.then_some((depth, text)));
    };
    say(0, document.title.clone());
    for ((name, side), policy) in
        ["a", "b"].iter().zip(&sides).zip(pairing.policies_in(seed, args.duel))
    {
        say(1, format!("Side {name} is {side}, with the policy {policy}"));
    }
    if let Some(caveat) = document.about.caveat {
        say(1, caveat.into());
    }
    let ending = pairing.replay(seed, args.duel, &mut |LogLine { depth, text }| say(depth, text));
    let winner =
        ending.outcome.winner().map_or(String::new(), |side| format!("{} wins ", sides[side]));
    say(
        0,
        format!(
            "outcome: {} ({winner}after {})",
            ending.outcome.name(),
            counted(ending.rounds, "round")
        ),
    );
    printed(shown.and(screen.flush()))?;

    let record = |(at, (depth, text)): (usize, &(usize, String))| {
        vec![
            ("line", Cell::whole(at + 1)),
            ("depth", Cell::whole(*depth)),
            ("text", Cell::text(text)),
        ]
    };
    document.store(Table::from_records("replay", kept.iter().enumerate().map(record)));
    document.blocks.push(Block::Log(kept));
    session.outputs.save(&document)?;
    if !shows {
        session.outputs.show(&document)?;
    }
    Ok(Status::Done)
}
