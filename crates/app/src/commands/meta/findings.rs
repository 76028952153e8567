//! What the field and the gaps mean, in sentences.

use seatrial_sim::Item;
use seatrial_sim::studies::meta::{Gap, ItemResult, Meta, VIABLE_GAP, Viability};

use super::tables::{rounded_gap, whole_percent};
use crate::fleets::describe_fleet;
use crate::phrases::round_price;
use crate::prelude::*;

/// With this share of timeouts among the field's fights, stalling is a way to play.
const MANY_TIMEOUTS: f64 = 0.25;
/// With no more ships than this in any fleet, one more ship is a large step in money.
const TINY_FLEET: u32 = 2;
/// An edge that is worth this share of the budget is large.
const LARGE_EDGE: f64 = 0.15;

fn name(item: &ItemResult) -> Message {
    match item.item {
        Item::Ship(_) => Term::side(&item.name).into(),
        Item::Part(_) => message!("the part {}", &item.name),
    }
}

fn with_verdict(found: &Meta, viability: Viability) -> impl Iterator<Item = &ItemResult> + Clone {
    found.items.iter().filter(move |item| item.viability == viability)
}

/// States a gap, as in `12% more money, about 12,000`.
fn more_money(found: &Meta, gap: &Gap) -> String {
    match rounded_gap(gap.money.value) {
        f64::INFINITY => "more than ten times the money, or more ships than a side may have".into(),
        ..0.005 => "under 1% more money".into(),
        share => {
            let sum = round_price(share * found.budget as f64);
            format!("{} more money, about {}", whole_percent(share), thousands(sum))
        }
    }
}

/// Says what players would bring.
pub fn field(found: &Meta) -> Option<Message> {
    let (budget, fleet) = (thousands(found.budget), describe_fleet(&found.field.first()?.0));
    Some(match found.field.len() {
        1 => message!("For {budget}, competitive players would bring a fleet like {fleet}."),
        _ => message!(
            "For {budget}, competitive players would bring several fleets, such as {fleet}."
        ),
    })
}

/// Names each ship and part that is compulsory or too weak, and by how much.
pub fn problems(found: &Meta) -> Vec<Message> {
    let compulsory = with_verdict(found, Viability::Compulsory);
    let mut findings = Vec::from_iter(compulsory.clone().filter_map(|item| {
        let more = more_money(found, item.leave.as_ref()?);
        Some(message!(
            "Compulsory: {}. To hold its own without it, a fleet needs {more}.",
            name(item)
        ))
    }));
    let weak = with_verdict(found, Viability::TooWeak).filter_map(|item| {
        Some(message!("{} ({})", name(item), more_money(found, item.take.as_ref()?)))
    });
    if let Some(weak) = list(weak) {
        findings.push(message!(
            "Too weak: {}. A fleet that relies on one of these needs that much to hold its own.",
            weak
        ));
        findings.extend(list(compulsory.map(name)).map(|compulsory| {
            message!("One bargain makes the rest look weak, so first raise the price of {}, and then try again.", compulsory)
        }));
    }
    if found.field.iter().all(|(fleet, _)| fleet.side.ship_count() <= TINY_FLEET)
        && !findings.is_empty()
    {
        findings.push(message!(
            "A budget of {} buys only a ship or two, so a small weakness can take a whole extra ship to make up. Give {} the money that a side really has.",
            thousands(found.budget),
            OptionName::Budget
        ));
    }
    findings
}

/// Says what else the study found: whether the game holds, what is in doubt, and what mixing ships gains.
pub fn remarks(found: &Meta) -> Vec<Message> {
    let names = |viability| list(with_verdict(found, viability).map(name));
    let has_parts = found.items.iter().any(|item| matches!(item.item, Item::Part(_)));
    let items = if has_parts { "ship or part" } else { "ship" };
    let mut findings = vec![match (problems(found).is_empty(), names(Viability::Unsure)) {
        (true, None) => message!("No {items} that this budget buys is too weak or compulsory."),
        (true, Some(_)) => message!("No {items} is clearly too weak or compulsory."),
        (false, _) => message!(
            "{} finds fair prices for ships, and {} for parts.",
            CommandName::Value,
            CommandName::Upgrades
        ),
    }];
    findings.extend(names(Viability::Unsure).map(|unsure| {
        message!(
            "Unsure, since the extra money is near the limit or depends on the budget: {}.",
            unsure
        )
    }));
    findings.extend(names(Viability::Unaffordable).map(|names| {
        message!("Not judged, since the budget buys no legal fleet that has one: {}.", names)
    }));
    findings.extend(edge(found, has_parts));
    if found.timeouts >= MANY_TIMEOUTS {
        findings.push(message!(
            "Among these fleets, {} of fights reach the round limit. A fleet can hold its own by stalling, so it may look viable although it seldom wins.",
            whole_percent(found.timeouts)
        ));
    }
    findings
}

/// Says how much a player gains by choosing a fleet with care.
fn edge(found: &Meta, has_parts: bool) -> Option<Message> {
    let gap = found.one_kind.as_ref()?;
    let ships =
        found.items.iter().filter(|item| matches!(item.item, Item::Ship(_)) && item.take.is_some());
    let (skill, plain) = match (ships.count() > 1, has_parts) {
        (true, true) => ("Mixing ships and buying parts", "one kind of ship and no new parts"),
        (true, false) => ("Mixing ships", "one kind of ship"),
        (false, true) => ("Buying parts", "no new parts"),
        (false, false) => return None,
    };
    let fleet = describe_fleet(&gap.example);
    let size = match gap.money.value {
        _ if gap.example.cost <= found.budget => {
            return Some(message!(
                "{skill} gives no edge: a fleet with {plain}, such as {fleet}, holds its own."
            ));
        }
        ..VIABLE_GAP => "small",
        ..LARGE_EDGE => "real",
        _ => "large",
    };
    Some(message!(
        "{skill} gives a {size} edge. To hold its own, the best fleet with {plain} needs {}.",
        more_money(found, gap)
    ))
}
