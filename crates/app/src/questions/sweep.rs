//! `sweep`: how results depend on one key.

use std::sync::Arc;

use seatrial_config::values::{Values, number};
use seatrial_config::{Fault, Faults, Scalar};
use seatrial_kernel::Outcome;
use seatrial_report::xlsx::MOST_ROWS;
use seatrial_report::{Block, Cell, Curve, Data, Document, Record, Table, thousands};
use seatrial_sim::studies::matrix::Row;
use seatrial_sim::studies::sweep::{check_count, sweep};
use seatrial_sim::{Mirror, Tactics};

use crate::inputs::Inputs;
use crate::present::{
    amount, between_others, counted, duel_record, holds_record, listed, note_policies, percent,
    result_record, scalar, span, stalemates, undecided, versus,
};

const MOST_CHARTS: usize = 4;
const LONGEST_LABEL: usize = 16;
/// Where the share of duels that nobody wins moves by less than this, one side's win rate tells the other's.
const MIRRORED: f64 = 0.02;

/// The columns of `duel` for one value of a key.
pub fn record(
    seed: u64,
    tactics: Tactics,
    [key, value, game_hash]: [&str; 3],
    row: &Row,
) -> Record<'static> {
    let mut record = vec![("key", key.into()), ("value", scalar(&Scalar::read(value)))];
    record.extend(duel_record(row, tactics));
    record.extend([("seed", Cell::whole(seed)), ("game_hash", game_hash.into())]);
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
        let fleets = row.bought.iter().map(|bought| versus(&bought.fleets));
        let more = Vec::from_iter(fleets.chain([
            format!("{} rounds", amount(row.tally.mean_rounds().value)),
            undecided(&row.judged),
        ]));
        (
            value.clone(),
            span(row.judged.rate(Outcome::AWins)),
            more.join("; ").trim_end_matches("; ").to_owned(),
        )
    });
    let mut points: Vec<_> = points.collect();
    let values = Vec::from_iter(points.iter().map(|point| &*point.0));
    let (numbers, labels) = (numbers(&values), labels(&values));
    points.iter_mut().zip(labels).for_each(|(point, label)| point.0 = label);
    Block::Curve(Curve { points, numbers, title, level })
}

/// The number in each value, if all are plain numbers or all are counts of the same die.
fn numbers(values: &[&str]) -> Option<Vec<f64>> {
    let (_, die) = number(values.first()?)?;
    let on_scale = |value: &&str| Some(number(value).filter(|read| read.1 == die)?.0 as f64);
    values.iter().map(on_scale).collect()
}

/// A chart has little room, so long values lose the words that they all share. If they are still long,
/// numbers tell them apart.
fn labels(values: &[&str]) -> Vec<String> {
    let is_long = |label: &str| label.chars().count() > LONGEST_LABEL;
    if values.len() < 2 || !values.iter().any(|value| is_long(value)) {
        return values.iter().map(|&value| value.into()).collect();
    }
    let words = Vec::from_iter(
        values
            .iter()
            .map(|value| Vec::from_iter(value.split_inclusive([' ', '"', '\'', ']', '}']))),
    );
    let fewest = words.iter().map(Vec::len).min().unwrap_or(0).saturating_sub(1);
    let start =
        (0..fewest).take_while(|&at| words.iter().all(|own| own[at] == words[0][at])).count();
    let end = (0..fewest - start)
        .take_while(|&at| {
            words.iter().all(|own| own.iter().nth_back(at) == words[0].iter().nth_back(at))
        })
        .count();
    let dots = |cut: usize| if cut > 0 { "…" } else { "" };
    let short = Vec::from_iter(words.iter().map(|own| {
        format!("{}{}{}", dots(start), own[start..own.len() - end].concat(), dots(end))
    }));
    match short.iter().any(|label| is_long(label)) {
        true => (1..).zip(short).map(|(number, label)| format!("{number}: {label}")).collect(),
        false => short,
    }
}

pub fn only_a_price(key: &str) -> String {
    format!(
        "{key} is a price, and a price changes no duel between these sides. Add --budget MONEY, so that it changes how many ships each side has."
    )
}

pub async fn answer(
    mut inputs: Inputs<'_>,
    values: &str,
    typed: &[String],
) -> Result<Document, Faults> {
    let read = inputs.game();
    let values = inputs.faults.keep(Values::parse(values)).map(Values::with_round_step);
    let values = values.filter(|values| inputs.faults.keep(check_count(values)).is_some());
    inputs.try_out(&read, values.as_ref());
    let sides = inputs.sides(&read, typed);
    inputs.can_buy_at(&read, values.as_ref(), sides.as_deref());
    let rows = values
        .as_ref()
        .zip(sides.as_ref())
        .map_or(0, |(values, sides)| values.count() as u64 * (sides.len() as u64).pow(2));
    if inputs.request.for_a_workbook && rows > MOST_ROWS {
        let message = format!(
            "this sweep has {}, and a workbook has room for {}",
            counted(rows, "row"),
            thousands(MOST_ROWS)
        );
        inputs
            .faults
            .push(Fault::new(message).help("write a CSV instead, or give fewer values or sides"));
    }
    let (session, (values, sides)) = inputs.finish(read, values.zip(sides))?;

    let (swept, key) =
        (Arc::new(sweep(&session.runner, &session.game, &values, &sides).await?), &values.key);
    let mut document = session.document(format!("How results depend on {key}"));
    let (stored, stored_key, seed, tactics) =
        (swept.clone(), key.clone(), session.runner.seed(), session.runner.tactics());
    document.store(Data::streamed("sweep", &[], move |sink| {
        stored.iter().try_for_each(|at| {
            at.rows.rows().try_for_each(|row| {
                sink(
                    [
                        record(seed, tactics, [&stored_key, &at.value, &at.game_hash], &row),
                        holds_record(&row),
                    ]
                    .concat(),
                )
            })
        })
    }));

    let mut series: Vec<Vec<_>> = between_others(&swept[0].rows)
        .map(|(place, _)| swept.iter().map(|at| (&at.value, &at.rows.once()[place])).collect())
        .collect();
    let swing = |series: &[_]| {
        let rates = [0, 1].map(|side| reach(series, |row| wins(row, side)));
        (rates[0].max(rates[1]), reach(series, |row| row.tally.mean_rounds().value))
    };
    series.sort_by(|one, other| {
        swing(other).partial_cmp(&swing(one)).unwrap_or(std::cmp::Ordering::Equal)
    });
    let moving = series.iter().filter(|series| swing(series) > (0.0, 0.0)).count();
    let charted = moving.clamp(1, MOST_CHARTS);
    for series in &series[..charted] {
        let is_turned = moving_sides(series).first() == Some(&1);
        let turned = |row: &Row| if is_turned { row.clone().mirrored() } else { row.clone() };
        let rows = Vec::from_iter(series.iter().map(|(value, row)| (*value, turned(row))));
        document.blocks.push(curve(key, 0.5, rows.iter().map(|(value, row)| (*value, row))));
    }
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
    let ranges = moving_sides(widest).into_iter().filter_map(|side| win_range(widest, side));
    document.findings.push(match Vec::from_iter(ranges).join(" ") {
        told if !told.is_empty() => told,
        _ if moving == 0
            && session.runner.budget().is_none()
            && values.changes_only_prices(&session.game, &sides) =>
        {
            only_a_price(key)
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
    document.findings.extend(session.rests_on(widest.iter().map(|(_, row)| row.assumed)));
    document.findings.extend(
        stalemates(
            &session.game,
            series.iter().filter_map(|series| series.last()).map(|(_, row)| *row),
        )
        .filter(|_| moving == 0),
    );
    Ok(document)
}

/// One pairing at each value.
type Series<'a> = [(&'a String, &'a Row)];

fn wins(row: &Row, side: usize) -> f64 {
    row.judged.rate(Outcome::won_by(side)).value
}

/// How far a figure ranges over the values.
fn reach(series: &Series, figure: impl Fn(&Row) -> f64) -> f64 {
    let figures = Vec::from_iter(series.iter().map(|(_, row)| figure(row)));
    figures.iter().copied().fold(f64::MIN, f64::max) - figures.into_iter().fold(f64::MAX, f64::min)
}

/// The sides whose win rates are worth telling, the one that moves most first. Side b's is left out where
/// it only mirrors side a's.
fn moving_sides(series: &Series) -> Vec<usize> {
    let [a, b] = [0, 1].map(|side| reach(series, |row| wins(row, side)));
    let mirrors = a > 0.0 && reach(series, |row| wins(row, 0) + wins(row, 1)) < MIRRORED;
    let sides = if mirrors {
        vec![(0, a)]
    } else if b > a {
        vec![(1, b), (0, a)]
    } else {
        vec![(0, a), (1, b)]
    };
    sides.into_iter().filter(|(_, reach)| *reach > 0.0).map(|(side, _)| side).collect()
}

/// Words for the lowest win rate of one side, and its highest.
fn win_range(series: &Series, side: usize) -> Option<String> {
    let by_rate =
        |one: &&(_, &Row), other: &&(_, &Row)| wins(one.1, side).total_cmp(&wins(other.1, side));
    let ((low_at, low), (high_at, high)) =
        (series.iter().min_by(by_rate)?, series.iter().max_by(by_rate)?);
    let [least, most] = [low, high].map(|row| percent(wins(row, side)));
    let [own, foe] = [side, 1 - side].map(|side| &low.sides[side]);
    Some(format!("Against {foe}, {own} wins from {least} (at {low_at}) to {most} (at {high_at})."))
}
