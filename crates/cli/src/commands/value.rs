use seatrial_config::{Fault, Faults, Game, Part, Side};
use seatrial_kernel::limits;
use seatrial_report::{Block, Cell, Document, Dot, DotPlot, Table, Unit, thousands};
use seatrial_sim::studies::break_even::{BreakEven, NoCount, break_evens};
use seatrial_sim::studies::budget::{Budget, budget};
use seatrial_sim::studies::matrix::Row;
use seatrial_sim::studies::prices::{Bargain, MISFIT, Price, prices};

use crate::options::Options;
use crate::present::{
    MOST_SHOWN, amount, columns, counted, duel_record, interval, listed, note_policies, pair,
    result_record, show_first, span,
};
use crate::session::Session;
use crate::{Status, quantity};

/// What is each ship worth? Break-even counts, fair prices and equal budgets
#[derive(clap::Args)]
#[command(after_help = "Examples:
  seatrial value
  seatrial value skiff raider warship --budget 120k
  seatrial value --table break-even --out break-even.csv")]
pub struct Args {
    /// Ships, each SHIP[@POLICY] [default: the roster's]
    #[arg(value_name = "SHIP")]
    roster: Vec<String>,
    /// The money for each side [default: the cost of the dearest ship]
    #[arg(long, value_parser = quantity::money)]
    budget: Option<u64>,
    /// Which table a CSV holds; a workbook and JSON hold all three
    #[arg(long, value_enum, default_value = "prices")]
    table: Shown,
    #[command(flatten)]
    options: Options,
}

/// In the order that they are stored.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Shown {
    Prices,
    BreakEven,
    Budget,
}

pub fn run(args: Args) -> Result<Status, Faults> {
    let session = Session::open(args.options)?;
    let sides = session.sides(&args.roster)?;
    if let Some(fleet) = sides.iter().find(|side| side.ships() > 1 && !args.roster.is_empty()) {
        return Err(Fault::new(format!("`value` weighs single ships, and `{fleet}` is a fleet"))
            .help("it finds the fleets itself")
            .into());
    }
    let ships = ships_in(&sides);
    if ships.len() < 2 {
        let fault = Fault::new(format!(
            "`value` weighs ships against each other, so it needs at least two, and has only {}",
            sides[0]
        ));
        return Err(fault.help("add another ship, or use `seatrial duel`").into());
    }
    let mut document = session.document("What each ship is worth");
    let only_csv = !session.outputs.wants_more_than_csv();
    if !only_csv || args.table != Shown::Budget {
        add(&mut document, &session, &ships, &break_evens(&session.runner, &session.game, &ships));
    }
    if !only_csv || args.table == Shown::Budget {
        add_budget(
            &mut document,
            &session,
            &budget(&session.runner, &session.game, &ships, args.budget.map(Into::into)),
        );
    }
    let wanted = (args.table as usize).min(document.tables.len() - 1);
    document.tables[..=wanted].rotate_right(1);
    session.finish(&document, Status::Done)
}

/// Each ship of some sides, once.
pub fn ships_in(sides: &[Side]) -> Vec<Part> {
    let mut seen = std::collections::HashSet::new();
    sides
        .iter()
        .flat_map(Side::parts)
        .map(|&part| Part { count: 1, ..part })
        .filter(|part| seen.insert(*part))
        .collect()
}

/// Adds the fair prices and the break-even counts.
pub fn add(document: &mut Document, session: &Session, ships: &[Part], counts: &[BreakEven]) {
    add_prices(document, session, ships, counts);
    add_counts(document, session, counts);
}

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

fn add_prices(document: &mut Document, session: &Session, ships: &[Part], counts: &[BreakEven]) {
    let fitted = prices(&session.game, ships, counts);
    let records = fitted.prices.iter().map(|price| {
        let listed = vec![("ship", Cell::text(&price.ship)), ("cost", Cell::whole(price.cost))];
        let rest = vec![
            ("worth", price.worth.map(Cell::amount).into()),
            ("verdict", verdict(price).into()),
            ("policy", Cell::text(policy(session, &price.ship))),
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
        vec![
            ("Ship", Cell::text(&price.ship)),
            ("Listed", Cell::whole(price.cost)),
            ("Fair", price.fair.map(|fair| Cell::amount(fair.value)).into()),
            ("95% interval", price.fair.map(|fair| interval(fair, Unit::Amount)).into()),
            ("Verdict", verdict(price).into()),
        ]
    }));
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
        let pairings =
            listed(fitted.misfits.iter().map(|misfit| crate::present::versus(&misfit.sides)));
        document.findings.push(format!("No one price for each ship explains {pairings}."));
    }
}

fn price_findings(prices: &[Price]) -> Vec<String> {
    let named = |bargain, verdict: &str| {
        let mut found: Vec<_> = prices.iter().filter(|price| price.bargain() == bargain).collect();
        let off_by = |price: &Price| {
            price.fair.map_or(0.0, |fair| (fair.value / price.cost as f64).ln().abs())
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

fn reason(found: &BreakEven) -> String {
    match found.count {
        Err(NoCount::Undecided) => {
            "neither wins one against one: the duels end in timeouts, escapes or draws".into()
        }
        Err(NoCount::OutOfReach(side)) => {
            format!(
                "even {} of {} do not beat one {}",
                thousands(limits::SHIPS),
                found.sides[side],
                found.sides[1 - side]
            )
        }
        Ok(count) if count.value < 1.0 => format!(
            "it takes {} of {} to equal one {}",
            amount(1.0 / count.value),
            found.sides[1],
            found.sides[0]
        ),
        Ok(_) => String::new(),
    }
}

fn add_counts(document: &mut Document, session: &Session, counts: &[BreakEven]) {
    let game: &Game = &session.game;
    let records = counts.iter().map(|found| {
        let count = columns(["count", "count_low", "count_high"], found.count.ok(), Unit::Amount);
        let policies = pair(["a_policy", "b_policy"], found.policies.each_ref());
        [
            pair(["a", "b"], found.sides.each_ref()),
            count,
            vec![("reason", Cell::text(reason(found)))],
            policies,
        ]
        .concat()
    });
    document.store(Table::from_records("break_even", records));

    let weaker_first: Vec<_> = counts.iter().filter(|found| found.weaker_first()).collect();
    let record = |found: &&BreakEven| {
        let count = found.count.ok()?;
        Some(vec![
            ("It takes", Cell::amount(count.value)),
            ("95% interval", interval(count, Unit::Amount)),
            ("of", Cell::text(&found.sides[0])),
            ("costing", Cell::amount(count.value * game.cost(&found.sides[0]) as f64)),
            ("to equal one", Cell::text(&found.sides[1])),
            ("costing", Cell::whole(game.cost(&found.sides[1]))),
        ])
    };
    document.heading("Break-even counts");
    document.text("How many of one ship win as often as they lose against one of another:");
    show_first(document, weaker_first.iter().filter_map(record));
    if weaker_first.len() > MOST_SHOWN {
        document.blocks.push(Block::Appendix(
            "Every break-even count".into(),
            Table::from_records("", weaker_first.iter().filter_map(record)),
        ));
    }
    note_policies(
        document,
        &session.runner,
        weaker_first
            .iter()
            .map(|found| (found.fleets.as_ref().unwrap_or(&found.sides), &found.policies)),
    );
    let without = weaker_first.iter().filter(|found| found.count.is_err());
    show_first(
        document,
        without.map(|found| {
            vec![
                ("No count for", Cell::text(crate::present::versus(&found.sides))),
                ("Because", Cell::text(reason(found))),
            ]
        }),
    );

    let measured =
        weaker_first.iter().filter_map(|found| Some((found.count.ok()?.value, &found.sides)));
    if let Some((count, [a, b])) = measured.max_by(|one, other| one.0.total_cmp(&other.0)) {
        let [fleet, single] = [amount(count * game.cost(a) as f64), thousands(game.cost(b))];
        document.findings.push(format!(
            "It takes {} of {a} (costing {fleet}) to equal one {b} ({single}).",
            amount(count)
        ));
    }
}

fn add_budget(document: &mut Document, session: &Session, found: &Budget) {
    let unspent = |cost: u128| Cell::whole(found.budget - cost);
    let record = |row: &Row| {
        let left = vec![("a_unspent", unspent(row.costs[0])), ("b_unspent", unspent(row.costs[1]))];
        [vec![("budget", Cell::whole(found.budget))], duel_record(row, &session.runner), left]
            .concat()
    };
    let header = [
        "budget",
        "a",
        "b",
        "duels",
        "a_wins",
        "b_wins",
        "a_fled",
        "b_fled",
        "draws",
        "timeouts",
        "a_win_rate",
    ];
    document.store(Table::from_records("budget", found.rows.iter().map(record)).or_header(&header));

    document.heading(format!("Equal budgets of {}", thousands(found.budget)));
    let others = found.fleets.len().saturating_sub(1);
    let beaten = |at: usize| {
        found.rows[at * others..][..others]
            .iter()
            .filter(|row| row.tally.score() > 2.0 * row.tally.score_error())
            .count()
    };
    document.show(found.fleets.iter().enumerate().map(|(at, fleet)| {
        let cost = session.game.cost(fleet);
        vec![
            ("Fleet", Cell::text(fleet)),
            ("Cost", Cell::whole(cost)),
            ("Unspent", unspent(cost)),
            ("Fleets beaten", Cell::whole(beaten(at))),
        ]
    }));
    let once = || (0..found.fleets.len()).flat_map(|at| &found.rows[at * others..][at..others]);
    show_first(document, once().map(result_record));
    note_policies(document, &session.runner, once().map(|row| (&row.sides, &row.policies)));
    let mut left_out = Vec::new();
    for (ships, why) in [
        (&found.free, "free, so no budget limits the fleet"),
        (&found.too_dear, "the budget does not buy one"),
    ] {
        left_out.extend(
            (!ships.is_empty())
                .then(|| format!("Left out at equal budgets: {} ({why}).", listed(ships))),
        );
    }
    if found.fleets.iter().any(|fleet| fleet.ships() == limits::SHIPS) {
        document.note(format!("A fleet stops at the limit of {}.", counted(limits::SHIPS, "ship")));
    }
    document.findings.extend(left_out);
    if let Some(best) =
        (0..found.fleets.len()).rev().max_by_key(|&at| beaten(at)).filter(|&at| beaten(at) > 0)
    {
        let (budget, fleet) = (thousands(found.budget), &found.fleets[best]);
        document.findings.push(format!(
            "The best buy for {budget} is {fleet}, which beats {} of the {}.",
            beaten(best),
            counted(others, "other fleet")
        ));
    }
}
