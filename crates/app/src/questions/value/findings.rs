//! What to say of prices, and what to do about them.

use seatrial_config::Game;
use seatrial_kernel::limits::SHIPS;
use seatrial_report::thousands;
use seatrial_sim::studies::prices::Prices;
use seatrial_sim::studies::scale::BySize;
use seatrial_sim::studies::worth::{Bargain, Price, Worth};

use super::proposal::Evenness;
use crate::present::{amount, listed, round_price, versus};

/// How many ships get a sentence of their own.
const MOST_TOLD: usize = 3;
const DEPENDS: [Bargain; 2] = [Bargain::DependsOnFoe, Bargain::DependsOnDice];
const MISPRICED: [Bargain; 2] = [Bargain::TooCheap, Bargain::TooDear];

/// The ships with one of these verdicts, each with its place. The furthest from its fair price is first.
fn judged<'a>(found: &'a Prices, verdicts: &[Bargain]) -> Vec<(usize, &'a Price, &'a Worth)> {
    let wanted =
        found.prices.iter().enumerate().filter(|(_, price)| {
            price.bargain().is_some_and(|verdict| verdicts.contains(&verdict))
        });
    let mut judged =
        Vec::from_iter(wanted.filter_map(|(at, price)| Some((at, price, price.worth.as_ref()?))));
    let off_by = |price: &Price| price.markup().map_or(0.0, |markup| libm::log(markup).abs());
    judged.sort_by(|one, other| off_by(other.1).total_cmp(&off_by(one.1)));
    judged
}

fn dependence(price: &Price, worth: &Worth) -> String {
    let (ship, cost) = (&price.ship, thousands(price.cost));
    if price.bargain() == Some(Bargain::DependsOnDice) {
        return format!("There were too few duels to tell whether {ship} is worth its {cost}.");
    }
    let [least, most] = worth
        .by_foe
        .each_ref()
        .map(|seen| format!("{} ({})", amount(seen.worth), versus(&seen.fleets)));
    format!(
        "Whether {ship} is worth its {cost} depends on its foe: it is worth from {least} to {most}."
    )
}

/// The verdicts on the listed prices.
pub fn verdicts(found: &Prices) -> Vec<String> {
    if found.prices.iter().all(|price| price.cost <= price.other_worth) {
        return vec!["No ship's price pays for fighting, so there is no total to share out. The break-even counts show their worth.".into()];
    }
    let mut findings = Vec::new();
    for (verdict, lead) in [(Bargain::TooCheap, "Too cheap"), (Bargain::TooDear, "Too dear")] {
        let told = judged(found, &[verdict]).into_iter().map(|(_, price, worth)| {
            format!(
                "{} (costs {}, worth {})",
                price.ship,
                thousands(price.cost),
                amount(worth.fair.value)
            )
        });
        findings.extend(
            Some(listed(told))
                .filter(|told| !told.is_empty())
                .map(|told| format!("{lead}: {told}.")),
        );
    }
    let depends = judged(found, &DEPENDS);
    findings
        .extend(depends.iter().take(MOST_TOLD).map(|(_, price, worth)| dependence(price, worth)));
    findings.extend(depends.get(MOST_TOLD..).filter(|rest| !rest.is_empty()).map(|rest| {
        format!("It also depends for {}.", listed(rest.iter().map(|(_, price, _)| &price.ship)))
    }));
    let unpriced = Vec::from_iter(
        found.prices.iter().filter(|price| price.worth.is_none()).map(|price| &price.ship),
    );
    findings.extend((!unpriced.is_empty()).then(|| {
        format!("No fair price, for want of any break-even count: {}.", listed(unpriced))
    }));
    if findings.is_empty() {
        findings.push("Every ship's price is within 10% of its fair price.".into());
    }
    findings
}

/// Remarks on fights of other sizes than the budget's.
pub fn other_sizes(found: &Prices, sizes: &BySize) -> Vec<String> {
    let right_elsewhere = judged(found, &MISPRICED).into_iter().filter_map(|(at, price, worth)| {
        let ([least, most], cost) = (sizes.extremes[at].as_ref()?, price.cost as f64);
        let (seen, as_far) = if cost < worth.fair.value { (least, "little") } else { (most, "much") };
        (least.worth..=most.worth).contains(&cost).then(|| {
            format!(
                "The price of {} would suit some foe in a fight of another size, since it is worth as {as_far} as {} in {}.",
                price.ship,
                amount(seen.worth),
                versus(&seen.fleets)
            )
        })
    });
    let outgrown = sizes.outgrown.map(|money| {
        format!(
            "A side may have at most {} ships. So from {} a side, the largest fleets that fit stand in for some fights.",
            thousands(SHIPS),
            thousands(money)
        )
    });
    right_elsewhere.take(MOST_TOLD).chain(outgrown).collect()
}

/// Says how far some prices hold. `prices` names them, as in "the proposed prices".
pub fn limits(prices: &str, stages: &[&Evenness]) -> Option<String> {
    let told = stages.iter().filter_map(|stage| {
        Some(format!("at {} a side, {}", thousands(stage.budget), stage.worst()?))
    });
    let told = Vec::from_iter(told).join("; and ");
    (!told.is_empty()).then(|| {
        format!("Even {prices} leave some fights uneven: {told}. Between fleets, a fifth more can win nearly every time.")
    })
}

/// Names each ship whose whole price differs in the proposed game, with that price.
pub fn proposed_prices(found: &Prices, proposed: &Game) -> Option<String> {
    let changed = found.prices.iter().filter(|price| proposed.cost(&price.ship) != price.cost);
    let told = listed(
        changed.map(|price| format!("{} {}", price.ship, thousands(proposed.cost(&price.ship)))),
    );
    (!told.is_empty()).then(|| {
        format!("The proposed prices are {told}. They mend each price that is over 3% off.")
    })
}

fn round(price: f64) -> String {
    thousands(round_price(price))
}

/// The few prices to change.
pub fn advice(found: &Prices, proposed: &Game) -> Vec<String> {
    let changes = judged(found, &MISPRICED).into_iter().map(|(_, price, worth)| {
        let verb = if price.bargain() == Some(Bargain::TooCheap) { "Raise" } else { "Lower" };
        let [least, most] = worth.range().map(round);
        format!(
            "{verb} the price of {} from {} to about {}. By its foe, it is worth {least} to {most}.",
            price.ship,
            thousands(price.cost),
            round(worth.fair.value)
        )
    });
    let depends = judged(found, &[Bargain::DependsOnFoe]).into_iter().map(|(_, price, worth)| {
        format!(
            "{} (costs {}, fair at {})",
            price.ship,
            thousands(price.cost),
            round(worth.fair.value)
        )
    });
    let depends = Some(listed(depends)).filter(|told| !told.is_empty());
    let depends =
        depends.map(|told| format!("These prices are right against some foes only: {told}."));
    changes.take(MOST_TOLD).chain(depends).chain(proposed_prices(found, proposed)).collect()
}
