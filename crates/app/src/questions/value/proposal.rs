//! The changes that are proposed with no goals, and how uneven they leave fights for equal money.

use seatrial_config::{Game, Held};
use seatrial_report::{Cell, Document, Table, Unit, thousands};
use seatrial_sim::Runner;
use seatrial_sim::studies::balance::Change;
use seatrial_sim::studies::prices::Prices;
use seatrial_sim::studies::scale::Mismatch;
use seatrial_sim::studies::worth::MISPRICED;

use crate::present::{columns, interval, more_money, pair};

/// How many of the most uneven fights are shown.
const WORST: usize = 5;

/// How uneven each pairing is at one list of prices and one budget.
pub struct Evenness {
    pub budget: u128,
    /// The worst first.
    pub mismatches: Vec<Mismatch>,
    /// Whether some price has a part that does not pay for fighting.
    has_other_worth: bool,
}

impl Evenness {
    /// At the listed prices, and then at the proposed ones. A count can be read off earlier fights, so every
    /// command asks for these first, and so gets the same figures.
    pub async fn before_and_after(
        runner: &Runner,
        found: &mut Prices,
        games: [&Game; 2],
    ) -> [Self; 2] {
        let before = Self::find(&runner.part(0.7), found, games[0], 1).await;
        [before, Self::find(runner, found, games[1], 1).await]
    }

    /// Fights at the prices of `game`, with `times` its budget.
    pub async fn find(runner: &Runner, found: &mut Prices, game: &Game, times: u128) -> Self {
        let budget = times * found.market.budget_in(game);
        Self {
            budget,
            mismatches: found.mismatches(runner, game, budget).await,
            has_other_worth: found.prices.iter().any(|price| price.other_worth > 0),
        }
    }

    /// Words for the worst mismatch, if any is clear of the noise.
    pub fn worst(&self) -> Option<String> {
        let Mismatch { sides: [loser, winner], outspend, .. } =
            self.mismatches.iter().find(|worst| worst.outspend.low >= 1.0 + MISPRICED / 2.0)?;
        let (more, on) =
            (more_money(outspend.value), if self.has_other_worth { " on fighting" } else { "" });
        let than = if more.ends_with("more") { "than" } else { "as" };
        let rough = match outspend.margin() > MISPRICED / 2.0 * outspend.value {
            true => format!(
                " (roughly: from {} to {})",
                more_money(outspend.low),
                more_money(outspend.high)
            ),
            false => String::new(),
        };
        Some(format!("{loser} needs to spend {more}{on} {than} {winner} does to draw level{rough}"))
    }

    /// Shows the most uneven pairings. `when` names the prices, as in "At the listed prices".
    pub fn show(&self, document: &mut Document, when: &str) {
        let uneven =
            self.mismatches.iter().filter(|mismatch| mismatch.outspend.value > 1.0 + MISPRICED);
        let records =
            Vec::from_iter(uneven.take(WORST).map(|Mismatch { sides, outspend, .. }| {
                let needs = vec![
                    ("Must spend", Cell::text(more_money(outspend.value))),
                    ("Times as much (95%)", interval(*outspend, Unit::Amount)),
                ];
                [pair(["Ship", "To draw level with"], sides.each_ref()), needs].concat()
            }));
        if !records.is_empty() {
            document.text(format!(
                "{when}, the most uneven fights for {} a side:",
                thousands(self.budget)
            ));
            document.show(records);
        }
    }
}

/// Stores the table `needs`, from before the changes and after them.
pub fn store_needs(document: &mut Document, stages: [&Evenness; 2]) {
    let records = ["before", "after"].into_iter().zip(stages).flat_map(|(when, stage)| {
        stage.mismatches.iter().map(move |Mismatch { fleets, count, outspend, .. }| {
            let needs = count
                .map(|count| count * f64::from(fleets[1].ships()) / f64::from(fleets[0].ships()));
            [
                vec![("when", when.into()), ("budget", Cell::whole(stage.budget))],
                pair(["a", "b"], fleets.each_ref()),
                columns(["a_needs", "a_needs_low", "a_needs_high"], Some(needs), Unit::Amount),
                columns(
                    ["a_outspends", "a_outspends_low", "a_outspends_high"],
                    Some(*outspend),
                    Unit::Amount,
                ),
            ]
            .concat()
        })
    });
    document.store(
        Table::from_records("needs", records).or_header(&["when", "budget", "a", "b", "a_needs"]),
    );
}

/// Lists the ships whose hulls have another price in `new`.
pub fn price_changes(old: &Game, new: &Game) -> Vec<Change> {
    let keys = (0..old.catalog().ships.len()).map(|ship| old.price_key(ship));
    keys.filter_map(|key| Change::of(&Held { value: old.value_at(&key), key }, new)).collect()
}
