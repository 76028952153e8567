//! Columns, notes and findings about the results of pairings, which several commands share.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;

use indexmap::IndexSet;
use seatrial_config::message::{Message, Term};
use seatrial_config::{Game, Metric, message};
use seatrial_kernel::{Keyword, Outcome};
use seatrial_report::{Cell, Document, Unit, list, pluralize, thousands};
use seatrial_sim::studies::matrix::MatrixRow;
use seatrial_sim::{PairTable, Purchase, Runner, Tactics, Tally};

use crate::columns::{Columns, INTERVAL, interval, texts};
use crate::phrases::{SIDE_LETTERS, pairing, percent, versus};

/// A roster with more sides gets no appendix of every pairing, since it would be enormous.
pub const MAX_APPENDIX_SIDES: usize = 120;

pub const FLIGHT_LOSES: &str =
    "A side that flees has lost, so a side's wins include its foe's flights.";

/// The outcomes in which neither side wins.
pub const UNDECIDED: [Outcome; 4] =
    [Outcome::AFled, Outcome::BFled, Outcome::Draw, Outcome::Timeout];

pub const POLICY_KEYS: [&str; 2] = ["a_policy", "b_policy"];
pub const WIN_RATE_KEYS: [&str; 3] = ["win_rate", "win_low", "win_high"];
pub const SCORE_KEYS: [&str; 3] = ["score", "score_low", "score_high"];
pub const WORTH_KEYS: [&str; 3] = ["worth", "worth_low", "worth_high"];

/// Returns the stored columns of a pairing's result, from its sides to their policies.
pub fn result_columns() -> Columns<'static, MatrixRow> {
    let mut columns = Columns::<MatrixRow>::new()
        .stored_group(SIDE_LETTERS, |row| texts(&row.sides))
        .stored("duels", |row| Cell::integer(row.tally.duels()));
    for &outcome in Outcome::ALL {
        columns =
            columns.stored(outcome.name(), move |row| Cell::integer(row.tally.count(outcome)));
    }
    for (keys, outcome) in [
        (["a_win_rate", "a_win_low", "a_win_high"], Outcome::AWins),
        (["b_win_rate", "b_win_low", "b_win_high"], Outcome::BWins),
    ] {
        columns = columns.estimate(keys, &[], Unit::Rate, move |row| row.tally.rate(outcome));
    }
    for outcome in UNDECIDED {
        let key = Metric::Rate(outcome).name();
        columns = columns.stored(key, move |row| Cell::rate(row.tally.rate(outcome).value));
    }
    let rounds = ["mean_rounds", "rounds_low", "rounds_high"];
    columns
        .estimate(rounds, &[], Unit::Amount, |row| row.tally.mean_rounds())
        .stored("sd_rounds", |row| Cell::amount(row.tally.rounds_variance().sqrt()))
        .stored_group(["a_cost", "b_cost"], |row| {
            row.costs.map(|cost| cost.map(Cell::integer).into())
        })
        .stored_group(POLICY_KEYS, |row| texts(&row.policies))
}

/// Returns [`result_columns`], followed by the tactics and by what any budget bought.
pub fn duel_columns(tactics: Tactics, budget: Option<u128>) -> Columns<'static, MatrixRow> {
    let columns = result_columns().stored("tactics", move |_| tactics.name().into());
    match budget {
        Some(_) => columns.include(fleet_columns(), |row| &row.bought),
        None => columns,
    }
}

/// Returns all the stored columns of `matrix` and of `duel`.
pub fn matrix_columns(document: &Document, runner: &Runner) -> Columns<'static, MatrixRow> {
    duel_columns(runner.tactics(), runner.budget())
        .provenance(document)
        .include(holds_columns(), |row| row)
}

/// Returns the stored columns for how often each side wins or its foe flees.
pub fn holds_columns() -> Columns<'static, MatrixRow> {
    Columns::<MatrixRow>::new().stored_group(["a_holds_rate", "b_holds_rate"], |row| {
        let tally = row.tally.with_fleeing_as_loss();
        [Outcome::AWins, Outcome::BWins].map(|outcome| Cell::rate(tally.rate(outcome).value))
    })
}

/// Returns the stored columns for what a budget bought, which are blank if there was none.
pub fn fleet_columns() -> Columns<'static, Option<Box<Purchase>>> {
    Columns::<Option<Box<Purchase>>>::new()
        .stored_group(["a_fleet", "b_fleet"], fleet_cells)
        .stored("budget", |bought| {
            bought.as_ref().map(|bought| Cell::integer(bought.budget)).into()
        })
}

pub fn fleet_cells(bought: &Option<Box<Purchase>>) -> [Cell; 2] {
    bought.as_ref().map(|bought| texts(&bought.fleets)).unwrap_or_default()
}

/// Returns the shown columns for a pairing and side a's win rate, as the tactics score it.
pub fn win_rate_columns<'a>() -> Columns<'a, MatrixRow> {
    Columns::<MatrixRow>::new()
        .shown("a v b", |row| Cell::text(versus(&row.sides)))
        .shown("a wins", |row| Cell::rate(row.judged.rate(Outcome::AWins).value))
        .shown(INTERVAL, |row| interval(row.judged.rate(Outcome::AWins), Unit::Rate))
}

/// Returns [`win_rate_columns`], followed by the other outcomes.
pub fn outcome_columns<'a>() -> Columns<'a, MatrixRow> {
    win_rate_columns()
        .shown("b wins", |row| Cell::rate(row.judged.rate(Outcome::BWins).value))
        .shown("Nobody wins", |row| undecided(&row.judged).as_deref().unwrap_or("never").into())
}

/// Returns the shown columns for a pairing and the policies that its sides followed.
pub fn policy_columns<'a, S: Display>() -> Columns<'a, (&'a [S; 2], &'a [String; 2])> {
    Columns::<(&[S; 2], &[String; 2])>::new()
        .shown("a v b", |(sides, _)| Cell::text(versus(sides)))
        .shown("a follows", |(_, [a, _])| Cell::text(a))
        .shown("b follows", |(_, [_, b])| Cell::text(b))
}

/// Returns each pairing once, with its index. Mirror matches are left out, unless there is no other.
pub fn without_mirrors(
    pair_table: &PairTable<MatrixRow>,
) -> impl Iterator<Item = (usize, &MatrixRow)> {
    let rows = pair_table.unordered().iter().enumerate();
    rows.filter(|(_, row)| row.sides[0] != row.sides[1] || pair_table.side_count() == 1)
}

/// Describes the duels that nobody won, as in `3.0% draws, 1.2% a fled`, if there were any.
pub fn undecided(tally: &Tally) -> Option<String> {
    let happened = UNDECIDED.into_iter().filter(|&outcome| tally.count(outcome) > 0);
    let shares = Vec::from_iter(happened.map(|outcome| {
        format!("{} {}", percent(tally.rate(outcome).value), outcome.name().replace('_', " "))
    }));
    (!shares.is_empty()).then(|| shares.join(", "))
}

/// Adds a note on what the budget bought, if there was one.
pub fn note_fleets<'a>(document: &mut Document, rows: impl IntoIterator<Item = &'a MatrixRow>) {
    let bought = rows.into_iter().filter_map(|row| Some((row.bought.as_ref()?, row.costs)));
    let fleets = IndexSet::<_>::from_iter(bought.flat_map(|(bought, costs)| {
        [0, 1].map(|side| (bought.budget, &bought.fleets[side], costs[side]))
    }));
    let purchases =
        fleets.iter().map(|(budget, fleet, cost)| match budget.saturating_sub(cost.unwrap_or(0)) {
            0 => Term::side(fleet).into(),
            left => message!("{} ({} unspent)", Term::side(fleet), thousands(left)),
        });
    if let Some(((budget, ..), purchases)) = fleets.first().zip(list(purchases)) {
        document.note(message!(
            "Each side has {} to spend, which buys {}.",
            thousands(budget),
            purchases
        ));
    }
}

/// Says which policies some pairings used. Each pairing is given as its sides and their policies.
pub fn note_policies<'a, S: Display + AsRef<str> + 'a>(
    document: &mut Document,
    runner: &Runner,
    pairings: impl IntoIterator<Item = (&'a [S; 2], &'a [String; 2])>,
) {
    if runner.tactics() == Tactics::Win {
        document.note(FLIGHT_LOSES);
    }
    if runner.tactics() != Tactics::Own {
        document.text("Each side follows its best mix of policies for the pairing:");
        return policy_columns::<S>().show_first(document, pairings);
    }
    let mut followers = BTreeMap::<_, BTreeSet<_>>::new();
    for (side, policy) in
        pairings.into_iter().flat_map(|(sides, policies)| sides.iter().zip(policies))
    {
        followers.entry(policy).or_default().insert(side.as_ref());
    }
    let groups = followers.iter().filter_map(|(policy, sides)| {
        Some(message!("{policy} for {}", list(sides.iter().map(Term::side))?))
    });
    match Vec::from_iter(followers.keys())[..] {
        [] => {}
        [policy] => document.note(format!("Policy: {policy}, for every ship.")),
        _ => document.note(message!("Policies: {}.", Message::join(groups, "; "))),
    }
}

/// Returns a finding about the pairings that mostly time out, if there are any.
pub fn stalemates<'a>(
    game: &Game,
    rows: impl IntoIterator<Item = &'a MatrixRow>,
) -> Option<Message> {
    let stuck = Vec::from_iter(
        rows.into_iter().filter(|row| row.tally.rate(Outcome::Timeout).value >= 0.5),
    );
    let is_harmless = |MatrixRow { sides: [a, b], .. }: &MatrixRow| {
        let cannot_hurt = |one, other| {
            game.rules().cannot_hurt(one, other) && game.rules().cannot_hurt(other, one)
        };
        a.groups()
            .iter()
            .all(|one| b.groups().iter().all(|other| cannot_hurt(one.ship, other.ship)))
    };
    let cause = match stuck.iter().all(|row| is_harmless(row)) {
        true => "neither side can hurt the other. Look at their weapons and thresholds".into(),
        false => message!(
            "the limit of {} cut them short. Raise {}; if they still do not end, look at ranges, power, \
             thresholds and repairs",
            pluralize(game.catalog().round_limit, "round"),
            Term::key("fight.round_limit")
        ),
    };
    let pairings = IndexSet::<_>::from_iter(stuck.iter().map(|row| &row.sides));
    Some(message!(
        "Most duels of {} are timeouts: {}.",
        list(pairings.into_iter().map(pairing))?,
        cause
    ))
}
