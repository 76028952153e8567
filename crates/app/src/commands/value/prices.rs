//! The table and the chart of listed and fair prices.

use seatrial_report::{Dot, DotPlot};
use seatrial_sim::Tactics;
use seatrial_sim::studies::prices::Prices;
use seatrial_sim::studies::worth::{Price, PriceVerdict};

use super::findings::verdicts;
use crate::columns::measurement;
use crate::phrases::WHOLE_PRICE;
use crate::prelude::*;

/// A policy with a smaller share of a ship's fights is not named.
const MIN_POLICY_SHARE: f64 = 0.05;

fn verdict(price: &Price) -> &'static str {
    match price.verdict() {
        _ if price.markup().is_some_and(f64::is_nan) => "no prices to share",
        Some(PriceVerdict::TooCheap) => "too cheap",
        Some(PriceVerdict::Fair) => "fair",
        Some(PriceVerdict::DependsOnFoe | PriceVerdict::DependsOnDice) => "depends",
        Some(PriceVerdict::TooDear) => "too dear",
        None => "no break-even count",
    }
}

fn depends_on(price: &Price) -> Option<&'static str> {
    match price.verdict()? {
        PriceVerdict::DependsOnFoe => Some("its foe"),
        PriceVerdict::DependsOnDice => Some("more duels"),
        _ => None,
    }
}

fn hull_cost(game: &Game, price: &Price) -> u64 {
    game.catalog().ships[price.ship.groups()[0].ship].hull_cost.unwrap_or(0)
}

fn policies(price: &Price) -> String {
    let used =
        Vec::from_iter(price.policies.iter().filter(|(_, share)| *share >= MIN_POLICY_SHARE));
    let names = used.iter().map(|(name, share)| {
        if used.len() == 1 { name.clone() } else { format!("{name} {:.0}%", 100.0 * share) }
    });
    Vec::from_iter(names).join(" / ")
}

pub fn heading(fair: &Prices) -> String {
    match fair.budget {
        0 => "Listed and fair prices".into(),
        budget => format!("Listed and fair prices, for fights of {} a side", thousands(budget)),
    }
}

pub fn add(document: &mut Document, context: &Context, fair: &Prices, proposed: &Game) {
    let pinned = fair.options.pinned.first().map(|&index| &fair.prices[index]);
    add_chart(document, fair);
    add_table(document, &context.game, fair, proposed);
    note_method(document, fair, pinned);
    show_policies(document, context.runner.tactics(), fair);

    document.findings.extend(verdicts(fair));
    if let Some(price) = pinned.filter(|price| price.worth.is_none()) {
        document.finding(message!(
            "{} could not be pinned, since it has no fair price. The others keep their total.",
            Term::side(&price.ship)
        ));
    }
    let unaffordable = fair.prices.iter().filter(|price| price.cost > fair.budget);
    document.list_finding(
        "Priced as single ships, since the budget does not buy one",
        unaffordable.map(|price| Term::side(&price.ship)),
    );
    let has_only_tiny_fights = |price: &Price| {
        price.worth.as_ref().is_some_and(|worth| {
            worth
                .by_foe
                .iter()
                .all(|fight| fight.fleets.iter().all(|fleet| fleet.ship_count() <= 2))
        })
    };
    if fair.prices.iter().all(has_only_tiny_fights) {
        document.finding(message!(
            "These prices are a rough guide, since the fights have only one or two ships a side. Give {} the money that a side really has.",
            OptionName::Budget
        ));
    }
}

fn add_chart(document: &mut Document, fair: &Prices) {
    let dots = Vec::from_iter(fair.prices.iter().filter_map(|price| {
        let measurement = measurement(price.worth.as_ref()?.fair);
        Some(Dot { label: price.ship.to_string(), measurement, mark: Some(price.cost as f64) })
    }));
    if !dots.is_empty() {
        let (unit, dot_name, mark_name) = (Unit::Amount, "fair price", "listed price");
        document.blocks.push(Block::DotPlot(DotPlot { dots, unit, dot_name, mark_name }));
    }
}

fn add_table(document: &mut Document, game: &Game, fair: &Prices, proposed: &Game) {
    let has_whole_prices =
        fair.prices.iter().any(|price| price.cost != hull_cost(game, price).into());
    let is_repriced = fair.prices.iter().any(|price| proposed.cost(&price.ship) != price.cost);
    let cost_title = if has_whole_prices { "Whole price" } else { "Listed" };
    let range = |price: &Price| price.worth.as_ref().map(|worth| worth.range());
    let columns = Columns::<Price>::new()
        .both("ship", "Ship", |price| Cell::text(&price.ship))
        .both("cost", cost_title, |price| Cell::integer(price.cost))
        .estimate(["fair_cost", "fair_low", "fair_high"], &["Fair"], Unit::Amount, |price| {
            price.worth.as_ref().map(|worth| worth.fair)
        })
        .stored("worth", |price| {
            price.worth.as_ref().map(|worth| Cell::amount(worth.relative_to_weakest)).into()
        })
        .both("verdict", "Verdict", |price| verdict(price).into())
        .stored("policy", |price| price.policies.first().map(|(name, _)| Cell::text(name)).into())
        .stored_group(["worth_low", "worth_high"], |price| {
            range(price).map(|ends| ends.map(Cell::amount)).unwrap_or_default()
        })
        .shown("Worth by its foe", |price| {
            range(price).map(|[min, max]| Cell::Interval(min, max, Unit::Amount)).into()
        })
        .shown_before("Verdict")
        .stored("depends_on", |price| depends_on(price).into())
        .stored("policies", |price| Cell::text(policies(price)))
        .both("hull_cost", "Hull's price", |price| Cell::integer(hull_cost(game, price)))
        .shown_before(cost_title)
        .stored("other_worth", |price| Cell::integer(price.other_worth))
        .stored("budget", |_| Cell::integer(fair.budget))
        .provenance(document)
        .both("proposed_cost", "Proposed", |price| Cell::integer(proposed.cost(&price.ship)))
        .shown_if(is_repriced)
        .stored("proposed_hull_cost", |price| Cell::integer(hull_cost(proposed, price)));
    columns.store(document, "prices", &fair.prices);
    if has_whole_prices {
        columns.show(document, &fair.prices);
        document.note(format!("{WHOLE_PRICE} That is the one that is judged."));
    } else {
        columns.hide("Hull's price").show(document, &fair.prices);
    }
}

/// Adds a note on what the fair prices mean, and how precise they are.
fn note_method(document: &mut Document, fair: &Prices, pinned: Option<&Price>) {
    let scale = match pinned.filter(|price| price.worth.is_some()) {
        Some(price) => message!("are scaled so that {} keeps its price", Term::side(&price.ship)),
        None => "add up to the same total as the listed ones".into(),
    };
    let worths = fair.prices.iter().filter_map(|price| price.worth.as_ref());
    let margin = worths.map(|worth| worth.fair.margin() / worth.fair.value).fold(0.0, f64::max);
    let margin = (1e3 * margin).ceil() / 10.0;
    document.note(message!(
        "Fair prices {}. They judge fighting alone, and add back any other worth that a ship is given. Each is known within \
         {margin:.1}%, allowing for the dice, the choice of policies and any range of fleets that all draw level. All of it follows our answers to the \
         rule text's open questions, which {} weighs.",
        scale,
        CommandName::Audit
    ));
}

fn show_policies(document: &mut Document, tactics: Tactics, fair: &Prices) {
    const TIES: &str = "Where several policies are about as good, another seed may choose others. In the fights that set each price:";
    document.text(match tactics {
        Tactics::Win => message!(
            "A ship that names no policy played its best, and one that fled had lost, {}. {TIES}",
            Hint::AsWithWinTactics
        ),
        Tactics::Best => message!("Each ship played its best, and one that fled had lost. {TIES}"),
        Tactics::Own => "Each ship followed its own policy, and one that fled had lost:".into(),
    });
    Columns::<Price>::new()
        .shown("Ship", |price| Cell::text(&price.ship))
        .shown("Policies that it used", |price| Cell::text(policies(price)))
        .show_first(document, &fair.prices);
}
