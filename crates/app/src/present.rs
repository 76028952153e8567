//! Columns and phrases that several commands share.

use std::fmt::Display;

use indexmap::IndexSet;
use seatrial_config::{Game, Metric, Scalar, Side};
use seatrial_kernel::{Outcome, Word};
use seatrial_report::{Cell, Document, Record, Span, Unit, thousands};
pub use seatrial_report::{counted, listed};
use seatrial_sim::studies::matrix::Row;
use seatrial_sim::{Bought, Estimate, Runner, Square, Tactics, Tally};

/// Nobody reads a square larger than this, and a page of it would be enormous.
pub const MOST_DRAWN: usize = 120;
/// A table on a screen stops here. The files hold every row.
pub const MOST_SHOWN: usize = 30;

pub const WHOLE_PRICE: &str = "A hull's price is the ship's own `cost`. Its whole price adds its weapons, hands, effects and parts, less any discount.";

pub const FLIGHT_LOSES: &str =
    "A side that flees has lost, so a side's wins include its foe's flights.";

pub const UNDECIDED: [Outcome; 4] =
    [Outcome::AFled, Outcome::BFled, Outcome::Draw, Outcome::Timeout];

pub fn span(Estimate { value, low, high }: Estimate) -> Span {
    Span { value, low, high }
}

pub fn interval(estimate: Estimate, unit: Unit) -> Cell {
    Cell::Interval(estimate.low, estimate.high, unit)
}

/// A figure and the two ends of its interval, as three columns. An open end is blank.
pub fn columns(names: [&str; 3], estimate: Option<Estimate>, unit: Unit) -> Record<'_> {
    let closed = |end: f64| (!end.is_infinite()).then_some(end);
    let figures =
        estimate.map_or([None; 3], |found| [found.value, found.low, found.high].map(closed));
    names
        .into_iter()
        .zip(figures)
        .map(|(name, figure)| (name, figure.map(|figure| Cell::Number(figure, unit)).into()))
        .collect()
}

pub fn pair(names: [&str; 2], values: [impl ToString; 2]) -> Record<'_> {
    names.into_iter().zip(values.map(Cell::text)).collect()
}

pub fn scalar(value: &Scalar) -> Cell {
    match value {
        Scalar::Whole(number) => Cell::whole(*number),
        Scalar::Switch(switch) => Cell::Switch(*switch),
        Scalar::Text(text) => Cell::text(text),
    }
}

pub fn percent(rate: f64) -> String {
    Unit::Rate.show(rate)
}

pub fn amount(figure: f64) -> String {
    Unit::Amount.show(figure)
}

/// `90.2% (90.0% to 90.4%)`
pub fn with_interval(estimate: Estimate, unit: Unit) -> String {
    format!("{} ({})", unit.show(estimate.value), interval(estimate, unit))
}

pub fn unit_of(metric: Metric) -> Unit {
    if metric == Metric::MeanRounds { Unit::Amount } else { Unit::Rate }
}

pub fn versus([a, b]: &[impl Display; 2]) -> String {
    format!("{a} v {b}")
}

/// Shows the first rows of a table, and says how many more the files hold.
pub fn show_first<'a>(document: &mut Document, records: impl IntoIterator<Item = Record<'a>>) {
    let mut records = records.into_iter();
    document.show(records.by_ref().take(MOST_SHOWN));
    if let more @ 1.. = records.count() {
        document.note(format!(
            "And {}, which a workbook or a JSON file from --out holds.",
            counted(more, "more row")
        ));
    }
}

/// Each fight once, less those of a side against itself unless there are no others.
pub fn between_others(square: &Square<Row>) -> impl Iterator<Item = (usize, &Row)> {
    square
        .once()
        .iter()
        .enumerate()
        .filter(|(_, row)| row.sides[0] != row.sides[1] || square.sides() == 1)
}

/// The columns of `duel`.
pub fn duel_record(row: &Row, tactics: Tactics) -> Record<'static> {
    let tally = &row.tally;
    let mut record = Vec::with_capacity(32);
    record.extend(pair(["a", "b"], row.sides.each_ref()));
    record.push(("duels", Cell::whole(tally.duels())));
    record.extend(
        Outcome::ALL.iter().map(|&outcome| (outcome.name(), Cell::whole(tally.count(outcome)))),
    );
    record.extend(columns(
        ["a_win_rate", "a_win_low", "a_win_high"],
        Some(tally.rate(Outcome::AWins)),
        Unit::Rate,
    ));
    record.extend(columns(
        ["b_win_rate", "b_win_low", "b_win_high"],
        Some(tally.rate(Outcome::BWins)),
        Unit::Rate,
    ));
    record.extend(
        UNDECIDED
            .map(|outcome| (Metric::Rate(outcome).name(), Cell::rate(tally.rate(outcome).value))),
    );
    record.extend(columns(
        ["mean_rounds", "rounds_low", "rounds_high"],
        Some(tally.mean_rounds()),
        Unit::Amount,
    ));
    record.push(("sd_rounds", Cell::amount(tally.rounds_variance().sqrt())));
    record.extend(
        ["a_cost", "b_cost"].into_iter().zip(row.costs.map(|cost| cost.map(Cell::whole).into())),
    );
    record.extend(pair(["a_policy", "b_policy"], row.policies.each_ref()));
    record.push(("tactics", tactics.name().into()));
    if row.bought.is_some() {
        record.extend(bought_record(row.bought.as_deref()));
    }
    record
}

/// The last columns of `duel`, which follow the seed and the hash: each side's wins and its foe's flights.
pub fn holds_record(row: &Row) -> Record<'static> {
    let held = |outcome| Cell::rate(row.tally.with_flight_lost().rate(outcome).value);
    vec![("a_holds_rate", held(Outcome::AWins)), ("b_holds_rate", held(Outcome::BWins))]
}

/// What a budget bought, or blanks.
pub fn bought_record(bought: Option<&Bought>) -> Record<'static> {
    let fleet = |side: usize| bought.map(|bought| Cell::text(&bought.fleets[side])).into();
    vec![
        ("a_fleet", fleet(0)),
        ("b_fleet", fleet(1)),
        ("budget", bought.map(|bought| Cell::whole(bought.budget)).into()),
    ]
}

/// `raider v skiff`, with any budget.
pub fn versus_for(sides: &[impl Display; 2], bought: Option<&Bought>) -> String {
    versus(sides)
        + &bought.map_or(String::new(), |bought| format!(" for {}", thousands(bought.budget)))
}

/// Says what a budget bought, if there was one.
pub fn note_fleets<'a>(document: &mut Document, rows: impl IntoIterator<Item = &'a Row>) {
    let bought = rows.into_iter().filter_map(|row| Some((row.bought.as_ref()?, row.costs)));
    let fleets = bought.flat_map(|(bought, costs)| {
        [0, 1].map(|side| (bought.budget, &bought.fleets[side], costs[side]))
    });
    let fleets = IndexSet::<_>::from_iter(fleets);
    let Some((budget, ..)) = fleets.first() else { return };
    let told =
        fleets.iter().map(|(budget, fleet, cost)| match budget.saturating_sub(cost.unwrap_or(0)) {
            0 => fleet.to_string(),
            left => format!("{fleet} ({} unspent)", thousands(left)),
        });
    document.note(format!(
        "Each side has {} to spend, which buys {}.",
        thousands(budget),
        listed(told)
    ));
}

/// Rounds a price to two figures. Where those start with 1 or 2, it may end in a 5 too, so that
/// rounding never moves a price of 20 or more by 3%.
pub fn round_price(price: f64) -> u128 {
    let mut unit = 1.0;
    while price >= 100.0 * unit {
        unit *= 10.0;
    }
    if unit > 1.0 && price < 30.0 * unit {
        unit /= 2.0;
    }
    ((price / unit).round() * unit) as u128
}

/// `21% more`, `2.3 times as much`
pub fn more_money(needs: f64) -> String {
    if needs < 1.995 {
        format!("{:.0}% more", 100.0 * (needs - 1.0))
    } else {
        format!("{needs:.1} times as much")
    }
}

/// Every outcome that nobody won, in a few words: `3.0% draws, 1.2% a fled`.
pub fn undecided(tally: &Tally) -> String {
    let happened = UNDECIDED.into_iter().filter(|&outcome| tally.count(outcome) > 0);
    let told = happened.map(|outcome| {
        format!("{} {}", percent(tally.rate(outcome).value), outcome.name().replace('_', " "))
    });
    told.collect::<Vec<_>>().join(", ")
}

/// A pairing's result, for people to read.
pub fn result_record(row: &Row) -> Record<'static> {
    let [a_wins, b_wins] = [Outcome::AWins, Outcome::BWins].map(|outcome| row.judged.rate(outcome));
    vec![
        ("a v b", Cell::text(versus(&row.sides))),
        ("a wins", Cell::rate(a_wins.value)),
        ("95% interval", interval(a_wins, Unit::Rate)),
        ("b wins", Cell::rate(b_wins.value)),
        (
            "Nobody wins",
            Cell::text(
                Some(undecided(&row.judged))
                    .filter(|told| !told.is_empty())
                    .unwrap_or("never".into()),
            ),
        ),
    ]
}

/// Says which policies some pairings used.
pub fn note_policies<'a, S: Display + AsRef<str> + 'a>(
    document: &mut Document,
    runner: &Runner,
    pairings: impl IntoIterator<Item = (&'a [S; 2], &'a [String; 2])>,
) {
    let pairings = pairings.into_iter();
    if runner.tactics() == Tactics::Win {
        document.note(FLIGHT_LOSES);
    }
    if runner.tactics() != Tactics::Own {
        document.text("Each side follows its best mix of policies for the pairing:");
        let record = |(sides, policies): (&[S; 2], &[String; 2])| {
            [
                vec![("a v b", Cell::text(versus(sides)))],
                pair(["a follows", "b follows"], policies.each_ref()),
            ]
            .concat()
        };
        return show_first(document, pairings.map(record));
    }
    let mut followers = std::collections::BTreeMap::<_, std::collections::BTreeSet<_>>::new();
    for (side, policy) in pairings.flat_map(|(sides, policies)| sides.iter().zip(policies)) {
        followers.entry(policy).or_default().insert(side.as_ref());
    }
    match followers.first_key_value() {
        None => {}
        Some((policy, _)) if followers.len() == 1 => {
            document.note(format!("Policy: {policy}, for every ship."))
        }
        Some(_) => {
            let told: Vec<_> = followers
                .iter()
                .map(|(policy, sides)| format!("{policy} for {}", listed(sides)))
                .collect();
            document.note(format!("Policies: {}.", told.join("; ")));
        }
    }
}

/// The ships of some sides that have no price, each once.
pub fn unpriced<'a, 's>(
    game: &'a Game,
    sides: impl IntoIterator<Item = &'s Side>,
) -> IndexSet<&'a str> {
    let ships =
        sides.into_iter().flat_map(Side::parts).map(|part| &game.catalog().ships[part.ship]);
    ships.filter(|ship| ship.hull_cost.is_none()).map(|ship| &*ship.name).collect()
}

/// A finding for pairings that mostly time out, if there are any.
pub fn stalemates<'a>(game: &Game, rows: impl IntoIterator<Item = &'a Row>) -> Option<String> {
    let stuck = Vec::from_iter(
        rows.into_iter().filter(|row| row.tally.rate(Outcome::Timeout).value >= 0.5),
    );
    let is_harmless = |Row { sides: [a, b], .. }: &Row| {
        let cannot_hurt = |one, other| {
            game.rules().cannot_hurt(one, other) && game.rules().cannot_hurt(other, one)
        };
        a.parts().iter().all(|one| b.parts().iter().all(|other| cannot_hurt(one.ship, other.ship)))
    };
    let why = match stuck.iter().all(|row| is_harmless(row)) {
        true => "neither side can hurt the other. Look at their weapons and thresholds".into(),
        false => format!(
            "the limit of {} cut them short. Raise fight.round_limit; if they still do not end, look at ranges, power, \
             thresholds and repairs",
            counted(game.catalog().round_limit, "round")
        ),
    };
    let pairings = IndexSet::<_>::from_iter(stuck.iter().map(|row| versus(&row.sides)));
    (!stuck.is_empty()).then(|| format!("Most duels of {} are timeouts: {why}.", listed(pairings)))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_price_is_rounded_by_less_than_3_percent() {
        let rounded =
            [7.4, 104.0, 3_205.0, 9_989.0, 10_449.0, 22_797.0, 67_445.0].map(super::round_price);
        assert_eq!(rounded, [7, 105, 3_200, 10_000, 10_500, 23_000, 67_000]);
    }
}
