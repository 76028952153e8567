//! Fights between the fleets that equal budgets buy.

use std::collections::HashMap;
use std::rc::Rc;

use seatrial_kernel::limits;
use seatrial_sim::studies::matrix::{MatrixRow, round_robin};
use seatrial_sim::studies::prices::Prices;
use seatrial_sim::studies::scale::WorthBySize;
use seatrial_sim::{Mirror, PairTable};

use super::evenness::{Evenness, NEEDS_KEYS, more_money, needs};
use crate::pairings::{duel_columns, holds_columns, win_rate_columns};
use crate::prelude::*;

/// Fights the fleets that the budget buys at the listed prices. `evenness` is for those prices.
pub async fn add(
    document: &mut Document,
    context: &Context<'_>,
    fair: &Prices,
    sizes: &WorthBySize,
    evenness: &Evenness,
) {
    let (game, budget) = (&context.game, fair.budget);
    let affordable =
        fair.prices.iter().enumerate().filter(|(_, price)| (1..=budget).contains(&price.cost));
    let (fleets, indices): (Vec<_>, Vec<_>) =
        affordable.map(|(index, price)| (game.buy(&price.ship, budget), index)).unzip();
    let pair_table =
        Rc::new(round_robin(&context.runner, game, &fleets, fair.options.effort).await);
    store(
        document,
        context,
        budget,
        sizes,
        fleets.iter().cloned().zip(indices).collect(),
        pair_table.clone(),
    );

    let beaten = |fleet: usize| {
        pair_table.row(fleet).filter(|row| row.judged.score_estimate().low > 0.0).count()
    };
    let heading = format!("Equal budgets of {}, at the listed prices", thousands(budget));
    Columns::<usize>::new()
        .shown("Fleet", |&fleet| Cell::text(&fleets[fleet]))
        .shown("Cost", |&fleet| Cell::integer(game.cost(&fleets[fleet])))
        .shown("Unspent", |&fleet| Cell::integer(budget - game.cost(&fleets[fleet])))
        .shown("Fleets beaten", |&fleet| Cell::integer(beaten(fleet)))
        .show_section(document, &heading, &Vec::from_iter(0..fleets.len()));
    show_fights(document, pair_table.unordered(), evenness);
    if fleets.iter().any(|fleet| fleet.ship_count() == limits::SHIPS) {
        document
            .note(format!("A fleet stops at the limit of {}.", pluralize(limits::SHIPS, "ship")));
    }

    for (costs, reason) in [
        (0..=0, "free, so no budget limits the fleet"),
        (budget + 1..=u128::MAX, "the budget does not buy one"),
    ] {
        let left_out = fair.prices.iter().filter(|price| costs.contains(&price.cost));
        if let Some(ships) = list(left_out.map(|price| Term::side(&price.ship))) {
            document.finding(message!("Left out at equal budgets: {} ({reason}).", ships));
        }
    }
    let best = (0..fleets.len()).rev().max_by_key(|&fleet| beaten(fleet));
    let Some(best) = best.filter(|&fleet| beaten(fleet) > 0) else { return };
    let others = match fleets.len() - 1 {
        1 => "the other fleet".into(),
        others => format!("{} of the {}", beaten(best), pluralize(others, "other fleet")),
    };
    let (best, min_cost) = (&fleets[best], fleets.iter().map(|fleet| game.cost(fleet)).min());
    let mut finding = message!(
        "At the listed prices, the best buy for {} is {}, which beats {others}.",
        thousands(budget),
        Term::side(best)
    );
    if let Some(min_cost) = min_cost.filter(|&cost| fair.are_fair() && cost < game.cost(best)) {
        finding.append(message!(
            " Its price is fair, but whole ships leave its foes with up to {} unspent. A larger {} makes that matter less.",
            thousands(budget - min_cost),
            OptionName::Budget
        ));
    }
    document.finding(finding);
}

/// Stores every fight. `ship_of` gives each fleet's ship, as its index among the priced ships.
fn store(
    document: &mut Document,
    context: &Context,
    budget: u128,
    sizes: &WorthBySize,
    ship_of: HashMap<Side, usize>,
    pair_table: Rc<PairTable<MatrixRow>>,
) {
    let counts = HashMap::<_, _>::from_iter(
        sizes.counts.iter().filter_map(|row| Some(((row.ships, row.b_count), row.count.ok()?))),
    );
    Columns::<(MatrixRow, Option<Estimate>)>::new()
        .stored("budget", move |_| Cell::integer(budget))
        .include(duel_columns(context.runner.tactics(), None), |(row, _)| row)
        .stored_group(["a_unspent", "b_unspent"], move |(row, _)| {
            row.costs.map(|cost| cost.map(|cost| Cell::integer(budget - cost)).into())
        })
        .estimate(NEEDS_KEYS, &[], Unit::Amount, |&(_, needs)| needs)
        .provenance(document)
        .include(holds_columns(), |(row, _)| row)
        .width_if_empty(11)
        .store_streamed(document, "budget", move |sink| {
            pair_table.rows().try_for_each(|row| {
                let [a, b] = &row.sides;
                let count = counts.get(&([ship_of[a], ship_of[b]], b.ship_count()));
                let needs = count.map(|&count| needs(count, &row.sides));
                sink((row, needs))
            })
        });
}

fn show_fights(document: &mut Document, rows: &[MatrixRow], evenness: &Evenness) {
    let ratios = evenness
        .mismatches
        .iter()
        .map(|mismatch| (&mismatch.fleets, mismatch.spending_ratio.value));
    let ratios = HashMap::<&[Side; 2], _>::from_iter(ratios);
    let must_spend = |row: &MatrixRow| match ratios.get(&row.sides) {
        Some(&ratio) if ratio >= 1.005 => Cell::Text(more_money(ratio)),
        Some(_) => "no more".into(),
        None if ratios.contains_key(&row.clone().mirrored().sides) => "no more".into(),
        None => "no count is known".into(),
    };
    // The loser comes first, since it is the one that needs more money.
    let losers_first =
        rows.iter().cloned().map(|row| if row.judged.score() > 0.0 { row.mirrored() } else { row });
    win_rate_columns()
        .shown("To draw level, a must spend", must_spend)
        .show_first(document, losers_first);
    if !rows.is_empty() {
        document.note("The last column is measured against what b spends. A fleet that needs no more than that lost because it left more money unspent.");
    }
}
