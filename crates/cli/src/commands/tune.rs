use seatrial_config::Faults;
use seatrial_report::{Cell, Table, Unit};
use seatrial_sim::studies::tune::{Reach, Tuned, tune};
use seatrial_sim::studies::values::Values;

use super::sweep::{curve, record};
use crate::options::Options;
use crate::present::{note_policies, percent, stalemates, undecided, versus, with_interval};
use crate::session::Session;
use crate::{Status, quantity};

/// Which value makes it fair? Searches one key for a target win rate
#[derive(clap::Args)]
#[command(after_help = "Examples:
  seatrial tune ships.lantern.hp=200..600 lantern raider
  seatrial tune guns.heavy.damage=3d10..10d10 raider:4 warship --target 0.4")]
pub struct Args {
    /// A dotted key, then the range to search
    #[arg(value_name = "KEY=FROM..TO")]
    values: String,
    /// The side whose win rate is tuned
    a: String,
    /// The other side
    b: String,
    /// The share of all duels that A should win
    #[arg(long, default_value = "0.5", value_parser = quantity::rate)]
    target: f64,
    #[command(flatten)]
    options: Options,
}

pub fn run(args: Args) -> Result<Status, Faults> {
    let session = Session::open(args.options)?;
    let (values, sides) = (Values::parse(&args.values)?, session.pair(&args.a, &args.b)?);
    let Tuned { trials, reach, monotonic } =
        tune(&session.runner, &session.game, &values, sides.each_ref(), args.target)?;
    let (key, best, target) = (&values.key, &trials[0], percent(args.target));

    let mut document = session.document(format!("Tuning {key} for {}", versus(&sides)));
    let records = trials.iter().map(|trial| {
        let mut record = record(&session, key, &trial.value, &trial.game_hash, &trial.row);
        record.push(("dice_seed", Cell::whole(trial.seed)));
        record
    });
    document.store(Table::from_records("tune", records));
    let mut in_order: Vec<_> = trials.iter().collect();
    in_order.sort_by_key(|trial| trial.place);
    document.blocks.push(curve(
        key,
        args.target,
        in_order.iter().map(|trial| (&trial.value, &trial.row)),
    ));
    document.note(format!(
        "These are the values that the search tried. {} shows a second run, on fresh dice.",
        best.value
    ));
    note_policies(&mut document, &session.runner, [(&best.row.sides, &best.row.policies)]);

    if !monotonic {
        document.findings.push("The curve is not monotonic: the win rate both rises and falls, so other values may suit too. `seatrial sweep` shows them.".into());
    }
    document.findings.extend(stalemates(&session.game, [&best.row]));
    let rest = Some(undecided(&best.row.tally))
        .filter(|told| !told.is_empty())
        .map_or(String::new(), |told| format!(", with {told}"));
    let result = format!(
        "{key} = {}, {} wins {} on fresh dice{rest}",
        best.value,
        sides[0],
        with_interval(best.rate(), Unit::Rate)
    );
    document.findings.push(match reach {
        Reach::Met => format!("With {result}. That meets the target of {target}."),
        Reach::Unconfirmed => format!("With {result}. That misses the target of {target}, but perhaps by luck: give it more duels."),
        Reach::SteppedOver => format!(
            "No value meets {target} exactly: the win rate steps over it. At the nearest, {result}."
        ),
        Reach::OutOfReach => format!(
            "The target of {target} is out of reach in this range. At the nearest, {result}."
        ),
    });
    session.finish(&document, Status::Done)
}
