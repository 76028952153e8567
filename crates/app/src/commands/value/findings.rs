//! Findings on prices, and advice on which to change.

use seatrial_kernel::limits::SHIPS;
use seatrial_sim::studies::prices::Prices;
use seatrial_sim::studies::scale::WorthBySize;
use seatrial_sim::studies::worth::{Price, PriceVerdict, Worth};

use super::evenness::Evenness;
use crate::phrases::round_price;
use crate::prelude::*;

/// How many ships get a sentence of their own.
const MAX_SHIP_FINDINGS: usize = 3;
const UNCERTAIN: [PriceVerdict; 2] = [PriceVerdict::DependsOnFoe, PriceVerdict::DependsOnDice];
const MISPRICED: [PriceVerdict; 2] = [PriceVerdict::TooCheap, PriceVerdict::TooDear];

/// Returns the ships that have one of these verdicts, each with its index. The one that is furthest
/// from its fair price comes first.
fn with_verdict<'a>(
    fair: &'a Prices,
    verdicts: &[PriceVerdict],
) -> Vec<(usize, &'a Price, &'a Worth)> {
    let has_verdict =
        |price: &Price| price.verdict().is_some_and(|verdict| verdicts.contains(&verdict));
    let ships = fair.prices.iter().enumerate().filter(|(_, price)| has_verdict(price));
    let mut ships = Vec::from_iter(
        ships.filter_map(|(index, price)| Some((index, price, price.worth.as_ref()?))),
    );
    let error = |price: &Price| price.markup().map_or(0.0, |markup| libm::log(markup).abs());
    ships.sort_by(|one, other| error(other.1).total_cmp(&error(one.1)));
    ships
}

/// Explains why a ship's price is neither clearly fair nor clearly unfair.
fn uncertainty(price: &Price, worth: &Worth) -> Message {
    let (ship, cost) = (Term::side(&price.ship), thousands(price.cost));
    if price.verdict() == Some(PriceVerdict::DependsOnDice) {
        return message!("There were too few duels to tell whether {} is worth its {cost}.", ship);
    }
    let [min, max] = worth
        .by_foe
        .each_ref()
        .map(|fight| message!("{} ({})", amount(fight.worth), pairing(&fight.fleets)));
    message!(
        "Whether {} is worth its {cost} depends on its foe: it is worth from {} to {}.",
        ship,
        min,
        max
    )
}

/// Returns the verdicts on the listed prices.
pub fn verdicts(fair: &Prices) -> Vec<Message> {
    if fair.prices.iter().all(|price| price.cost <= price.other_worth) {
        return vec!["No ship's price pays for fighting, so there is no total to share out. The break-even counts show their worth.".into()];
    }
    let mut findings = Vec::new();
    for (verdict, lead) in
        [(PriceVerdict::TooCheap, "Too cheap"), (PriceVerdict::TooDear, "Too dear")]
    {
        let ships = with_verdict(fair, &[verdict]).into_iter().map(|(_, price, worth)| {
            let (cost, worth) = (thousands(price.cost), amount(worth.fair.value));
            message!("{} (costs {cost}, worth {worth})", Term::side(&price.ship))
        });
        findings.extend(list(ships).map(|ships| message!("{lead}: {}.", ships)));
    }
    let mut uncertain = with_verdict(fair, &UNCERTAIN).into_iter();
    findings.extend(
        uncertain
            .by_ref()
            .take(MAX_SHIP_FINDINGS)
            .map(|(_, price, worth)| uncertainty(price, worth)),
    );
    if let Some(ships) = list(uncertain.map(|(_, price, _)| Term::side(&price.ship))) {
        findings.push(message!("It also depends for {}.", ships));
    }
    let unpriced = fair.prices.iter().filter(|price| price.worth.is_none());
    if let Some(ships) = list(unpriced.map(|price| Term::side(&price.ship))) {
        findings.push(message!("No fair price, for want of any break-even count: {}.", ships));
    }
    if findings.is_empty() {
        findings.push("Every ship's price is within 10% of its fair price.".into());
    }
    findings
}

/// Returns findings on fights of other sizes than the budget's.
pub fn other_sizes(fair: &Prices, sizes: &WorthBySize) -> Vec<Message> {
    let right_elsewhere = with_verdict(fair, &MISPRICED).into_iter().filter_map(|(index, price, worth)| {
        let ([min, max], cost) = (sizes.extremes[index].as_ref()?, price.cost as f64);
        let (fight, extent) = if cost < worth.fair.value { (min, "little") } else { (max, "much") };
        (min.worth..=max.worth).contains(&cost).then(|| {
            message!(
                "The price of {} would suit some foe in a fight of another size, since it is worth as {extent} as {} in {}.",
                Term::side(&price.ship),
                amount(fight.worth),
                pairing(&fight.fleets)
            )
        })
    });
    let too_large = sizes.budget_over_limit.map(|budget| {
        message!(
            "A side may have at most {} ships. So from {} a side, the largest fleets that fit stand in for some fights.",
            thousands(SHIPS),
            thousands(budget)
        )
    });
    right_elsewhere.take(MAX_SHIP_FINDINGS).chain(too_large).collect()
}

/// Says which fights some prices leave uneven. `prices` names them, as in "the proposed prices".
pub fn remaining_unevenness(prices: &str, by_budget: &[&Evenness]) -> Option<Message> {
    let worst = by_budget.iter().filter_map(|evenness| {
        Some(message!("at {} a side, {}", thousands(evenness.budget), evenness.worst()?))
    });
    Some(message!(
        "Even {prices} leave some fights uneven: {}. Between fleets, a fifth more can win nearly every time.",
        Message::join(worst, "; and ").non_empty()?
    ))
}

/// Names each ship whose whole price differs in the proposed game, with that price.
pub fn proposed_prices(fair: &Prices, proposed: &Game) -> Option<Message> {
    let changed = fair.prices.iter().filter(|price| proposed.cost(&price.ship) != price.cost);
    let prices = list(changed.map(|price| {
        message!("{} {}", Term::side(&price.ship), thousands(proposed.cost(&price.ship)))
    }))?;
    Some(message!("The proposed prices are {}. They mend each price that is over 3% off.", prices))
}

fn rounded(price: f64) -> String {
    thousands(round_price(price))
}

/// Returns advice on the few prices that most need to change.
pub fn advice(fair: &Prices, proposed: &Game) -> Vec<Message> {
    let changes = with_verdict(fair, &MISPRICED).into_iter().map(|(_, price, worth)| {
        let verb = if price.verdict() == Some(PriceVerdict::TooCheap) { "Raise" } else { "Lower" };
        let ([min, max], old, new) = (worth.range().map(rounded), thousands(price.cost), rounded(worth.fair.value));
        message!(
            "{verb} the price of {} from {old} to about {new}. By its foe, it is worth {min} to {max}.",
            Term::side(&price.ship)
        )
    });
    let uncertain =
        with_verdict(fair, &[PriceVerdict::DependsOnFoe]).into_iter().map(|(_, price, worth)| {
            let (cost, worth) = (thousands(price.cost), rounded(worth.fair.value));
            message!("{} (costs {cost}, fair at {worth})", Term::side(&price.ship))
        });
    let uncertain = list(uncertain)
        .map(|ships| message!("These prices are right against some foes only: {}.", ships));
    changes
        .take(MAX_SHIP_FINDINGS)
        .chain(uncertain)
        .chain(proposed_prices(fair, proposed))
        .collect()
}
