//! Listed and fair prices.

use seatrial_config::{Part, Side};
use seatrial_report::{Block, Cell, Document, Dot, DotPlot, Table, Unit, thousands};
use seatrial_sim::Square;
use seatrial_sim::studies::break_even::BreakEven;
use seatrial_sim::studies::prices::{Bargain, MISFIT, Price, prices};

use crate::present::{
    WHOLE_PRICE, amount, columns, interval, listed, pair, show_first, span, versus,
};
use crate::session::Session;

fn verdict(price: &Price) -> &'static str {
    match price.bargain() {
        Some(Bargain::TooCheap) => "too cheap",
        Some(Bargain::Fair) if price.fair.is_some_and(|fair| fair.high == 0.0) => {
            "no prices to share"
        }
        Some(Bargain::Fair) => "fair",
        Some(Bargain::TooDear) => "too dear",
        None => "no break-even count",
    }
}

fn policy(session: &Session, ship: &Side) -> String {
    let own = session.game.lineup(ship, None).squadrons[0].policy;
    let chosen =
        session.runner.tactics() == seatrial_sim::Tactics::Best && ship.parts()[0].policy.is_none();
    if chosen { "best mix".into() } else { session.game.catalog().policies[own].clone() }
}

pub fn add(document: &mut Document, session: &Session, ships: &[Part], counts: &Square<BreakEven>) {
    let fitted = prices(&session.game, ships, counts);
    let hull_cost = |price: &Price| {
        session.game.catalog().ships[price.ship.parts()[0].ship].hull_cost.unwrap_or(0)
    };
    let differ = fitted.prices.iter().any(|price| price.cost != hull_cost(price).into());
    let records = fitted.prices.iter().map(|price| {
        let listed = vec![("ship", Cell::text(&price.ship)), ("cost", Cell::whole(price.cost))];
        let rest = vec![
            ("worth", price.worth.map(Cell::amount).into()),
            ("verdict", verdict(price).into()),
            ("policy", Cell::text(policy(session, &price.ship))),
            ("hull_cost", Cell::whole(hull_cost(price))),
        ];
        [listed, columns(["fair_cost", "fair_low", "fair_high"], price.fair, Unit::Amount), rest]
            .concat()
    });
    document.store(Table::from_records("prices", records));

    document.heading("Listed and fair prices");
    let dot = |price: &Price| {
        Some(Dot {
            label: price.ship.to_string(),
            span: span(price.fair?),
            mark: Some(price.cost as f64),
        })
    };
    let dots: Vec<_> = fitted.prices.iter().filter_map(dot).collect();
    if !dots.is_empty() {
        document.blocks.push(Block::DotPlot(DotPlot {
            dots,
            unit: Unit::Amount,
            dot_name: "fair price",
            mark_name: "listed price",
        }));
    }
    document.show(fitted.prices.iter().map(|price| {
        let hull = differ.then(|| ("Hull's price", Cell::whole(hull_cost(price))));
        let rest = [
            (if differ { "Whole price" } else { "Listed" }, Cell::whole(price.cost)),
            ("Fair", price.fair.map(|fair| Cell::amount(fair.value)).into()),
            ("95% interval", price.fair.map(|fair| interval(fair, Unit::Amount)).into()),
            ("Verdict", verdict(price).into()),
        ];
        [("Ship", Cell::text(&price.ship))].into_iter().chain(hull).chain(rest).collect()
    }));
    if differ {
        document.note(format!("{WHOLE_PRICE} That is the one that is judged."));
    }
    document.note(
        "Fair prices fit the break-even counts, and add up to the same total as the listed ones. They measure \
         fighting alone. Their intervals cover dice noise only, not how well one price can describe a ship.",
    );
    if !fitted.misfits.is_empty() {
        document.text(format!("The fair prices miss these pairings by over {}%:", 100.0 * MISFIT));
        show_first(
            document,
            fitted.misfits.iter().map(|misfit| {
                let figures = vec![
                    ("Measured", Cell::amount(misfit.count)),
                    ("By the prices", Cell::amount(misfit.implied)),
                ];
                [pair(["How many", "equal one"], misfit.sides.each_ref()), figures].concat()
            }),
        );
    }
    document.findings.extend(price_findings(&fitted.prices));
    if !fitted.misfits.is_empty() {
        let pairings = listed(fitted.misfits.iter().map(|misfit| versus(&misfit.sides)));
        document.findings.push(format!("No one price for each ship explains {pairings}."));
    }
}

fn price_findings(prices: &[Price]) -> Vec<String> {
    let named = |bargain, verdict: &str| {
        let mut found: Vec<_> = prices.iter().filter(|price| price.bargain() == bargain).collect();
        let off_by = |price: &Price| {
            price.fair.map_or(0.0, |fair| libm::log(fair.value / price.cost as f64).abs())
        };
        found.sort_by(|one, other| off_by(other).total_cmp(&off_by(one)));
        let told = found.iter().map(|price| match price.fair {
            Some(fair) => format!(
                "{} (costs {}, worth {})",
                price.ship,
                thousands(price.cost),
                amount(fair.value)
            ),
            None => price.ship.to_string(),
        });
        (!found.is_empty()).then(|| format!("{verdict}: {}.", listed(told)))
    };
    if prices.iter().all(|price| price.cost == 0) {
        return vec!["Every ship is free, so there is no total to share out. The break-even counts show their worth.".into()];
    }
    let findings = [
        named(Some(Bargain::TooCheap), "Too cheap"),
        named(Some(Bargain::TooDear), "Too dear"),
        named(None, "No fair price, for want of any break-even count"),
    ];
    let findings: Vec<_> = findings.into_iter().flatten().collect();
    if findings.is_empty() {
        vec!["Every ship's price is near its worth in a fight.".into()]
    } else {
        findings
    }
}
