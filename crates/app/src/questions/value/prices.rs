//! Listed and fair prices.

use seatrial_config::Game;
use seatrial_report::{Block, Cell, Document, Dot, DotPlot, Record, Table, Unit, thousands};
use seatrial_sim::Tactics;
use seatrial_sim::studies::prices::Prices;
use seatrial_sim::studies::worth::{Bargain, Price};

use super::findings::verdicts;
use crate::present::{WHOLE_PRICE, columns, listed, show_first, span};
use crate::session::Session;

/// A policy with a smaller share of a ship's fights is not named.
const SELDOM: f64 = 0.05;

fn verdict(price: &Price) -> &'static str {
    match price.bargain() {
        _ if price.markup().is_some_and(f64::is_nan) => "no prices to share",
        Some(Bargain::TooCheap) => "too cheap",
        Some(Bargain::Fair) => "fair",
        Some(Bargain::DependsOnFoe | Bargain::DependsOnDice) => "depends",
        Some(Bargain::TooDear) => "too dear",
        None => "no break-even count",
    }
}

fn depends_on(price: &Price) -> Option<&'static str> {
    match price.bargain()? {
        Bargain::DependsOnFoe => Some("its foe"),
        Bargain::DependsOnDice => Some("more duels"),
        _ => None,
    }
}

fn hull_cost(game: &Game, price: &Price) -> u64 {
    game.catalog().ships[price.ship.parts()[0].ship].hull_cost.unwrap_or(0)
}

fn policies(price: &Price) -> String {
    let used = Vec::from_iter(price.policies.iter().filter(|(_, share)| *share >= SELDOM));
    let told = used.iter().map(|(name, share)| {
        if used.len() == 1 { name.clone() } else { format!("{name} {:.0}%", 100.0 * share) }
    });
    Vec::from_iter(told).join(" / ")
}

fn record(price: &Price, hull_cost: u64, budget: u128) -> Record<'static> {
    let (worth, range) = (price.worth.as_ref(), price.worth.as_ref().map(|worth| worth.range()));
    let listed = vec![("ship", Cell::text(&price.ship)), ("cost", Cell::whole(price.cost))];
    let rest = vec![
        ("worth", worth.map(|worth| Cell::amount(worth.in_weakest)).into()),
        ("verdict", verdict(price).into()),
        ("policy", price.policies.first().map(|(name, _)| Cell::text(name)).into()),
        ("worth_low", range.map(|range| Cell::amount(range[0])).into()),
        ("worth_high", range.map(|range| Cell::amount(range[1])).into()),
        ("depends_on", depends_on(price).into()),
        ("policies", Cell::text(policies(price))),
        ("hull_cost", Cell::whole(hull_cost)),
        ("other_worth", Cell::whole(price.other_worth)),
        ("budget", Cell::whole(budget)),
    ];
    [
        listed,
        columns(
            ["fair_cost", "fair_low", "fair_high"],
            worth.map(|worth| worth.fair),
            Unit::Amount,
        ),
        rest,
    ]
    .concat()
}

pub fn add(document: &mut Document, session: &Session, found: &Prices, proposed: &Game) {
    let records = found.prices.iter().map(|price| {
        let proposal = vec![
            ("proposed_cost", Cell::whole(proposed.cost(&price.ship))),
            ("proposed_hull_cost", Cell::whole(hull_cost(proposed, price))),
        ];
        [record(price, hull_cost(&session.game, price), found.budget), document.stamps(), proposal]
            .concat()
    });
    document.store(Table::from_records("prices", Vec::from_iter(records)));

    let hull_cost = |price: &Price| hull_cost(&session.game, price);
    let pinned = found.market.pinned.first().map(|&at| &found.prices[at]);
    let is_repriced = found.prices.iter().any(|price| proposed.cost(&price.ship) != price.cost);
    document.heading(match found.budget {
        0 => "Listed and fair prices".into(),
        budget => format!("Listed and fair prices, for fights of {} a side", thousands(budget)),
    });
    let dot = |price: &Price| {
        Some(Dot {
            label: price.ship.to_string(),
            span: span(price.worth.as_ref()?.fair),
            mark: Some(price.cost as f64),
        })
    };
    let dots = Vec::from_iter(found.prices.iter().filter_map(dot));
    if !dots.is_empty() {
        document.blocks.push(Block::DotPlot(DotPlot {
            dots,
            unit: Unit::Amount,
            dot_name: "fair price",
            mark_name: "listed price",
        }));
    }
    let differ = found.prices.iter().any(|price| price.cost != hull_cost(price).into());
    document.show(found.prices.iter().map(|price| {
        let (hull, worth) =
            (differ.then(|| ("Hull's price", Cell::whole(hull_cost(price)))), price.worth.as_ref());
        let rest = [
            (if differ { "Whole price" } else { "Listed" }, Cell::whole(price.cost)),
            ("Fair", worth.map(|worth| Cell::amount(worth.fair.value)).into()),
            (
                "Worth by its foe",
                worth
                    .map(|worth| Cell::Interval(worth.range()[0], worth.range()[1], Unit::Amount))
                    .into(),
            ),
            ("Verdict", verdict(price).into()),
        ];
        let proposal = is_repriced.then(|| ("Proposed", Cell::whole(proposed.cost(&price.ship))));
        [("Ship", Cell::text(&price.ship))]
            .into_iter()
            .chain(hull)
            .chain(rest)
            .chain(proposal)
            .collect()
    }));
    if differ {
        document.note(format!("{WHOLE_PRICE} That is the one that is judged."));
    }
    let scaled = match pinned.filter(|price| price.worth.is_some()) {
        Some(price) => format!("are scaled so that {} keeps its price", price.ship),
        None => "add up to the same total as the listed ones".into(),
    };
    let noise = found
        .prices
        .iter()
        .filter_map(|price| price.worth.as_ref())
        .map(|worth| worth.fair.margin() / worth.fair.value)
        .fold(0.0, f64::max);
    document.note(format!(
        "Fair prices {scaled}. They judge fighting alone, and add back any other worth that a ship is given. Each is known within \
         {:.1}%, allowing for the dice, the choice of policies and any range of fleets that all draw level. All of it follows our answers to the \
         rule text's open questions, which `seatrial audit` weighs.",
        (1e3 * noise).ceil() / 10.0
    ));
    document.text(match session.runner.tactics() {
        Tactics::Win => "A ship that names no policy played its best, and one that fled had lost, as with --tactics win. Where several policies are about as good, another seed may choose others. In the fights that set each price:",
        Tactics::Best => "Each ship played its best, and one that fled had lost. Where several policies are about as good, another seed may choose others. In the fights that set each price:",
        Tactics::Own => "Each ship followed its own policy, and one that fled had lost:",
    });
    show_first(
        document,
        found.prices.iter().map(|price| {
            vec![
                ("Ship", Cell::text(&price.ship)),
                ("Policies that it used", Cell::text(policies(price))),
            ]
        }),
    );
    document.findings.extend(verdicts(found));
    document.findings.extend(pinned.filter(|price| price.worth.is_none()).map(|price| {
        format!(
            "{} could not be pinned, since it has no fair price. The others keep their total.",
            price.ship
        )
    }));
    let beyond = Vec::from_iter(
        found.prices.iter().filter(|price| price.cost > found.budget).map(|price| &price.ship),
    );
    document.findings.extend((!beyond.is_empty()).then(|| {
        format!("Priced as single ships, since the budget does not buy one: {}.", listed(beyond))
    }));
    let is_rough = |price: &Price| {
        price.worth.as_ref().is_some_and(|worth| {
            worth.by_foe.iter().all(|seen| seen.fleets.iter().all(|fleet| fleet.ships() <= 2))
        })
    };
    if found.prices.iter().all(is_rough) {
        document.findings.push("These prices are a rough guide, since the fights have only one or two ships a side. Give --budget the money that a side really has.".into());
    }
}
