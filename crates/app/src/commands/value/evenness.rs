//! How uneven the fights for equal money are, at some list of prices.

use seatrial_sim::studies::prices::Prices;
use seatrial_sim::studies::scale::Mismatch;
use seatrial_sim::studies::worth::MISPRICED_SHARE;

use crate::prelude::*;

/// How many of the most uneven fights are shown.
const MAX_SHOWN_FIGHTS: usize = 5;
/// A ratio of money from this up is given as a multiple, and a smaller one as a percentage.
const MIN_MULTIPLE: f64 = 1.995;

pub const NEEDS_KEYS: [&str; 3] = ["a_needs", "a_needs_low", "a_needs_high"];

/// How uneven each pairing is at one list of prices and one budget.
pub struct Evenness {
    pub budget: u128,
    /// The pairings, with the most uneven first.
    pub mismatches: Vec<Mismatch>,
    /// Whether some price has a part that does not pay for fighting.
    has_other_worth: bool,
}

impl Evenness {
    /// Measures the evenness at the listed prices, and then at the proposed ones. A count can be read
    /// off earlier fights, so every command asks for these first, and so gets the same numbers.
    pub async fn before_and_after(
        runner: &Runner,
        fair: &mut Prices,
        [old, new]: [&Game; 2],
    ) -> [Self; 2] {
        let before = Self::measure(&runner.subtask(0.7), fair, old, 1).await;
        [before, Self::measure(runner, fair, new, 1).await]
    }

    /// Fights at the prices of `game`, with a multiple of its budget.
    pub async fn measure(runner: &Runner, fair: &mut Prices, game: &Game, multiple: u128) -> Self {
        let budget = multiple * fair.options.budget_in(game);
        Self {
            budget,
            mismatches: fair.mismatches(runner, game, budget).await,
            has_other_worth: fair.prices.iter().any(|price| price.other_worth > 0),
        }
    }

    /// Describes the worst mismatch, if any is clear of the noise.
    pub fn worst(&self) -> Option<Message> {
        let Mismatch { sides, spending_ratio: ratio, .. } = self
            .mismatches
            .iter()
            .find(|worst| worst.spending_ratio.low >= 1.0 + MISPRICED_SHARE / 2.0)?;
        let [loser, winner] = sides.each_ref().map(Term::side);
        let more = more_money(ratio.value);
        let on = if self.has_other_worth { " on fighting" } else { "" };
        let than = if ratio.value < MIN_MULTIPLE { "than" } else { "as" };
        let mut description =
            message!("{} needs to spend {more}{on} {than} {} does to draw level", loser, winner);
        if ratio.margin() > MISPRICED_SHARE / 2.0 * ratio.value {
            let [low, high] = [ratio.low, ratio.high].map(more_money);
            description.append(format!(" (roughly: from {low} to {high})"));
        }
        Some(description)
    }

    /// Shows the most uneven pairings. `when` names the prices, as in "At the listed prices".
    pub fn show(&self, document: &mut Document, when: &str) {
        let uneven = self
            .mismatches
            .iter()
            .filter(|mismatch| mismatch.spending_ratio.value > 1.0 + MISPRICED_SHARE);
        let table = columns().shown_table(uneven.take(MAX_SHOWN_FIGHTS));
        if !table.rows.is_empty() {
            let budget = thousands(self.budget);
            document.text(format!("{when}, the most uneven fights for {budget} a side:"));
            document.show(table);
        }
    }
}

/// Describes a ratio of money, as in `21% more` or `2.3 times as much`.
pub fn more_money(ratio: f64) -> String {
    if ratio < MIN_MULTIPLE {
        format!("{:.0}% more", 100.0 * (ratio - 1.0))
    } else {
        format!("{ratio:.1} times as much")
    }
}

/// Returns how many times its size fleet a must be to draw level, given a count for each ship of b.
pub fn needs(count: Estimate, [a, b]: &[Side; 2]) -> Estimate {
    count.map(|count| count * f64::from(b.ship_count()) / f64::from(a.ship_count()))
}

fn columns<'a>() -> Columns<'a, Mismatch> {
    let ratio_keys = ["a_outspends", "a_outspends_low", "a_outspends_high"];
    Columns::<Mismatch>::new()
        .stored_group(SIDE_LETTERS, |row| texts(&row.fleets))
        .shown("Ship", |row| Cell::text(&row.sides[0]))
        .shown("To draw level with", |row| Cell::text(&row.sides[1]))
        .estimate(NEEDS_KEYS, &[], Unit::Amount, |row| needs(row.count, &row.fleets))
        .estimate(ratio_keys, &[], Unit::Amount, |row| row.spending_ratio)
        .shown("Must spend", |row| Cell::text(more_money(row.spending_ratio.value)))
        .shown("Times as much (95%)", |row| interval(row.spending_ratio, Unit::Amount))
}

/// Stores the table `needs`, which has the mismatches before the proposed changes and after them.
pub fn store_needs(document: &mut Document, [before, after]: [&Evenness; 2]) {
    let rows = [("before", before), ("after", after)].into_iter().flat_map(|(when, evenness)| {
        evenness.mismatches.iter().map(move |mismatch| (when, evenness.budget, mismatch))
    });
    Columns::<(&str, u128, &Mismatch)>::new()
        .stored("when", |&(when, ..)| when.into())
        .stored("budget", |&(_, budget, _)| Cell::integer(budget))
        .include(columns(), |(.., mismatch)| mismatch)
        .width_if_empty(5)
        .store(document, "needs", rows);
}
