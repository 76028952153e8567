use seatrial_config::{Faults, Scalar};
use seatrial_kernel::Outcome;
use seatrial_report::{Block, Cell, Curve, Record, Table};
use seatrial_sim::studies::matrix::Row;
use seatrial_sim::studies::sweep::sweep;
use seatrial_sim::studies::values::Values;

use crate::Status;
use crate::options::Options;
use crate::present::{
    amount, counted, duel_record, each_once, listed, note_policies, percent, result_record, scalar,
    span, stalemates, undecided, versus,
};
use crate::session::Session;

const MOST_CHARTS: usize = 4;

/// How does it depend on this? Fights at each value of one key
#[derive(clap::Args)]
#[command(after_help = "Examples:
  seatrial sweep ships.lantern.hp=200..500:50 lantern raider
  seatrial sweep guns.light.damage=2d10,3d10,4d10 skiff:6 raider --out sweep.html
  seatrial sweep rulings.threshold_subtracts=false,true")]
pub struct Args {
    /// A dotted key, then FROM..TO[:STEP] or a list with commas
    #[arg(value_name = "KEY=VALUES")]
    values: String,
    /// Sides, each SHIP[:COUNT][@POLICY] [default: the roster]
    #[arg(value_name = "SIDE")]
    sides: Vec<String>,
    #[command(flatten)]
    options: Options,
}

/// The columns of `duel` for one value of a key.
pub fn record(
    session: &Session,
    key: &str,
    value: &str,
    game_hash: &str,
    row: &Row,
) -> Record<'static> {
    let mut record = vec![("key", key.into()), ("value", scalar(&Scalar::read(value)))];
    record.extend(duel_record(row, &session.runner));
    record.extend([("seed", Cell::whole(session.runner.seed())), ("game_hash", game_hash.into())]);
    record
}

/// Side a's win rate at each value.
pub fn curve<'a>(
    key: &str,
    level: f64,
    rows: impl IntoIterator<Item = (&'a String, &'a Row)>,
) -> Block {
    let mut title = String::new();
    let points = rows.into_iter().map(|(value, row)| {
        title = format!("How often {} beats {}, by {key}", row.sides[0], row.sides[1]);
        let more =
            [format!("{} rounds", amount(row.tally.mean_rounds().value)), undecided(&row.tally)];
        (
            value.clone(),
            span(row.tally.rate(Outcome::AWins)),
            more.join("; ").trim_end_matches("; ").to_owned(),
        )
    });
    Block::Curve(Curve { points: points.collect(), title, level })
}

pub fn run(args: Args) -> Result<Status, Faults> {
    let session = Session::open(args.options)?;
    let (values, sides) =
        (Values::parse(&args.values)?.with_round_step(), session.sides(&args.sides)?);
    let (swept, key) = (sweep(&session.runner, &session.game, &values, &sides)?, &values.key);
    let mut document = session.document(format!("How results depend on {key}"));
    let records = swept.iter().flat_map(|at| {
        at.rows.iter().map(|row| record(&session, key, &at.value, &at.game_hash, row))
    });
    document.store(Table::from_records("sweep", records));

    let places: Vec<_> = (0..sides.len() * sides.len()).collect();
    let mut series: Vec<Vec<_>> = each_once(&places, false)
        .map(|&place| swept.iter().map(|at| (&at.value, &at.rows[place])).collect())
        .collect();
    let reach = |series: &[(&String, &Row)], figure: fn(&Row) -> f64| {
        let figures = series.iter().map(|(_, row)| figure(row));
        figures.clone().fold(f64::MIN, f64::max) - figures.fold(f64::MAX, f64::min)
    };
    let swing =
        |series: &[_]| (reach(series, wins), reach(series, |row| row.tally.mean_rounds().value));
    series.sort_by(|one, other| {
        swing(other).partial_cmp(&swing(one)).unwrap_or(std::cmp::Ordering::Equal)
    });
    let moving = series.iter().filter(|series| swing(series) > (0.0, 0.0)).count();
    let charted = moving.clamp(1, MOST_CHARTS);
    document
        .blocks
        .extend(series[..charted].iter().map(|series| curve(key, 0.5, series.iter().copied())));
    if series.len() > charted {
        let rest = listed(series[charted..].iter().map(|series| versus(&series[0].1.sides)));
        document.note(format!("Moving less, or not at all: {rest}."));
    }
    let every = series
        .iter()
        .flatten()
        .map(|(value, row)| [vec![("Value", Cell::text(value))], result_record(row)].concat());
    document
        .blocks
        .push(Block::Appendix("Every figure".into(), Table::from_records("", every.take(10_000))));
    note_policies(
        &mut document,
        &session.runner,
        series[..charted].iter().flatten().map(|(_, row)| (&row.sides, &row.policies)),
    );

    let widest = &series[0];
    let by_rate = |one: &&(_, &Row), other: &&(_, &Row)| wins(one.1).total_cmp(&wins(other.1));
    document.findings.push(match (widest.iter().min_by(by_rate), widest.iter().max_by(by_rate)) {
        (Some((low_at, low)), Some((high_at, high))) if wins(low) < wins(high) => {
            let [a, b] = &low.sides;
            format!(
                "Against {b}, {a} wins from {} (at {low_at}) to {} (at {high_at}).",
                percent(wins(low)),
                percent(wins(high))
            )
        }
        _ if moving > 0 => format!(
            "Over {}, {key} changes how long these fights last, but no win rate.",
            counted(swept.len(), "value")
        ),
        _ => format!(
            "Over {}, {key} changes nothing in these fights.",
            counted(swept.len(), "value")
        ),
    });
    document.findings.extend(
        stalemates(
            &session.game,
            series.iter().filter_map(|series| series.last()).map(|(_, row)| *row),
        )
        .filter(|_| moving == 0),
    );
    session.finish(&document, Status::Done)
}

fn wins(row: &Row) -> f64 {
    row.tally.rate(Outcome::AWins).value
}
