//! What to say of prices, and what to do about them.

use seatrial_kernel::limits::SHIPS;
use seatrial_report::thousands;
use seatrial_sim::studies::prices::{Mismatch, Prices};
use seatrial_sim::studies::worth::{Bargain, Cause, LARGE, MISPRICED, Price, Worth};

use crate::present::{amount, listed, more_money, round_price, versus};

/// How many ships get a sentence of their own.
const MOST_TOLD: usize = 3;

pub fn depends_on(price: &Price) -> Option<&'static str> {
    price.depends_on().map(|cause| match cause {
        Cause::Foe => "its foe",
        Cause::Size => "the size of the fleets",
        Cause::Both => "its foe and the size of the fleets",
        Cause::Dice => "more duels",
    })
}

/// The furthest from their fair prices first.
fn judged<'a>(found: &'a Prices, verdicts: &[Bargain]) -> Vec<(&'a Price, &'a Worth)> {
    let wanted = found
        .prices
        .iter()
        .filter(|price| price.bargain().is_some_and(|verdict| verdicts.contains(&verdict)));
    let mut judged =
        Vec::from_iter(wanted.filter_map(|price| Some((price, price.worth.as_ref()?))));
    let off_by = |price: &Price| price.markup().map_or(0.0, |markup| libm::log(markup).abs());
    judged.sort_by(|one, other| off_by(other.0).total_cmp(&off_by(one.0)));
    judged
}

/// What a mismatch is counted in.
pub fn spending(found: &Prices) -> &'static str {
    if found.prices.iter().any(|price| price.other_worth > 0) { " on fighting" } else { "" }
}

fn uneven(found: &Prices, mismatches: &[Mismatch]) -> Option<String> {
    let Mismatch { sides: [loser, winner], needs } =
        mismatches.iter().find(|worst| worst.needs.low >= 1.0 + MISPRICED / 2.0)?;
    let (more, on) = (more_money(needs.value), spending(found));
    let than = if more.ends_with("more") { "than" } else { "as" };
    let rough = match needs.margin() > MISPRICED / 2.0 * needs.value {
        true => format!(" (roughly: from {} to {})", more_money(needs.low), more_money(needs.high)),
        false => String::new(),
    };
    Some(format!("{loser} needs to spend {more}{on} {than} {winner} does to draw level{rough}"))
}

fn dependence(price: &Price, worth: &Worth) -> String {
    let (ship, cost) = (&price.ship, thousands(price.cost));
    if price.depends_on() == Some(Cause::Dice) {
        return format!("There were too few duels to tell whether {ship} is worth its {cost}.");
    }
    let [least, most] = [0, 1].map(|end| match (worth.seen()[end], &worth.extremes[end]) {
        (figure, seen) if figure == seen.worth => {
            format!("{} ({})", amount(figure), versus(&seen.fleets))
        }
        (figure, _) => amount(figure),
    });
    let on = depends_on(price).unwrap_or_default();
    format!(
        "Whether {ship} is worth its {cost} depends on {on}: it is worth from {least} to {most}."
    )
}

/// How far the fair prices hold.
fn limits(found: &Prices) -> Option<String> {
    let sizes = found.at_best.iter().zip([1, LARGE]);
    let told = Vec::from_iter(sizes.filter_map(|(mismatches, times)| {
        Some(format!(
            "at {} a side, {}",
            thousands(times * found.budget),
            uneven(found, mismatches)?
        ))
    }));
    (!told.is_empty()).then(|| format!("Even the fair prices leave some fights uneven: {}. Between fleets, a fifth more can win nearly every time.", told.join("; and ")))
}

pub fn findings(found: &Prices) -> Vec<String> {
    if found.prices.iter().all(|price| price.cost <= price.other_worth) {
        return vec!["No ship's price pays for fighting, so there is no total to share out. The break-even counts show their worth.".into()];
    }
    let mut findings = Vec::new();
    for (verdict, lead) in [(Bargain::TooCheap, "Too cheap"), (Bargain::TooDear, "Too dear")] {
        let told = judged(found, &[verdict]).into_iter().map(|(price, worth)| {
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
    let depends = judged(found, &[Bargain::Depends]);
    findings.extend(depends.iter().take(MOST_TOLD).map(|(price, worth)| dependence(price, worth)));
    findings.extend(depends.get(MOST_TOLD..).filter(|rest| !rest.is_empty()).map(|rest| {
        format!("It also depends for {}.", listed(rest.iter().map(|(price, _)| &price.ship)))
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
    findings.extend(
        uneven(found, &found.as_listed)
            .map(|told| format!("At the listed prices, the worst mismatch is that {told}.")),
    );
    findings.extend(limits(found));
    findings.extend(found.outgrown.map(|money| format!("A side may have at most {} ships. So from {} a side, the largest fleets that fit stand in for some fights.", thousands(SHIPS), thousands(money))));
    findings
}

fn round(price: f64) -> String {
    thousands(round_price(price))
}

/// The few prices to change.
pub fn advice(found: &Prices) -> Vec<String> {
    let mispriced = judged(found, &[Bargain::TooCheap, Bargain::TooDear]);
    let changes = mispriced.iter().map(|(price, worth)| {
        let verb = if price.bargain() == Some(Bargain::TooCheap) { "Raise" } else { "Lower" };
        let [least, most] = worth.range().map(round);
        format!(
            "{verb} the price of {} from {} to about {}. By its foe and the size of the fight, it is worth {least} to {most}.",
            price.ship,
            thousands(price.cost),
            round(worth.fair.value)
        )
    });
    let mut advice = Vec::from_iter(changes.take(MOST_TOLD));
    let rest = mispriced
        .iter()
        .skip(MOST_TOLD)
        .map(|(price, worth)| format!("{} (worth {})", price.ship, round(worth.fair.value)));
    advice.extend((mispriced.len() > MOST_TOLD).then(|| format!("Reprice {} too.", listed(rest))));
    let depends = judged(found, &[Bargain::Depends]);
    let told = depends.iter().map(|(price, worth)| {
        format!(
            "{} (costs {}, fair at {})",
            price.ship,
            thousands(price.cost),
            round(worth.fair.value)
        )
    });
    advice.extend((!depends.is_empty()).then(|| {
        format!(
            "Decide which fights to price these for, since their worth depends on that: {}.",
            listed(told)
        )
    }));
    advice
}
