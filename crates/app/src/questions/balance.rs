//! `balance`: a few round changes that make the game fair.

use seatrial_config::{Fault, Faults, Game};
use seatrial_report::{Cell, Document, Table};
use seatrial_sim::Searched;
use seatrial_sim::studies::balance::goals::{Mended, Obstacle, meet};
use seatrial_sim::studies::balance::{Dials, refit};
use seatrial_sim::studies::check::{Checked, Verdict};
use seatrial_sim::studies::prices::{Market, Prices, prices};
use seatrial_sim::studies::worth::{MISPRICED, Price};

use super::value::proposal::{Evenness, store_needs};
use super::value::{findings, reprice, ships_in};
use super::{check, search, value};
use crate::inputs::Inputs;
use crate::present::{counted, listed, show_first, unit_of, versus, versus_for};
use crate::session::Session;

const SETS: [&str; 2] = ["set of changes", "sets of changes"];

pub async fn answer(
    mut inputs: Inputs<'_>,
    vary: &[String],
    keep: &[String],
    effort: u32,
) -> Result<Document, Faults> {
    let read = search::open(&mut inputs, effort);
    let goals =
        read.game.as_ref().and_then(|game| inputs.faults.keep(game.goals()).map(<[_]>::to_vec));
    inputs.can_buy_for(&read, goals.iter().flatten());
    let ships = read.game.as_ref().map(|game| ships_in(game.roster()));
    let market = value::market(&mut inputs, &read, ships, None, effort);
    match (goals.as_deref(), read.game.as_ref().zip(market.as_ref())) {
        (Some([]), Some((_, market))) if market.ships.len() < 2 => {
            let fault = Fault::new(
                "with no goals, `balance` needs a roster of at least 2 ships, and this one has 1",
            );
            inputs.faults.push(fault.help("set fight.roster, or add [[expect]] goals"));
        }
        (Some([]), Some((game, market))) => {
            inputs.need_prices(&read, game.roster());
            let mut ships = market.ships.iter().map(|&ship| game.side_of([ship]));
            if let Some(ship) = ships.find(|ship| game.cost(ship) > market.budget_in(game)) {
                inputs.faults.push(
                    Fault::new(format!("the budget does not buy one `{ship}`"))
                        .help("raise --budget, or leave that ship out of fight.roster"),
                );
            }
        }
        (Some(_), _) if inputs.request.budget.is_some() => {
            inputs.faults.push(
                Fault::new("the game has goals, so --budget would not be used")
                    .help("give each [[expect]] its own `budget`"),
            );
        }
        _ => {}
    }
    let dials =
        read.game.as_ref().and_then(|game| inputs.faults.keep(Dials::read(game, vary, keep)));
    let (session, ((goals, dials), market)) = inputs.finish(read, goals.zip(dials).zip(market))?;

    let mut document = session.document("Changes that make it fair");
    let game = if goals.is_empty() {
        make_fair(&mut document, &session.pricing(1.0), market, &dials).await?
    } else {
        let mended = meet(&session.runner, &session.game, &goals, &dials, effort).await;
        add_mended(&mut document, &mended);
        let is_beyond_prices =
            |(goal, _): &(usize, _)| dials.are_prices() && goals[*goal].budget.is_none();
        if mended.obstacles.iter().any(is_beyond_prices) {
            document.findings.push("Only prices were varied, and no price moves a goal that has no `budget`. Name other keys with --vary, such as 'ships.*.hp'.".into());
        }
        if mended.searched.tried > 0 {
            search::note(&mut document, mended.searched, SETS);
        }
        mended.game
    };
    search::propose(&mut document, &game, &session.opened)?;
    Ok(document)
}

/// Changes that aim to make each ship worth its price.
struct Proposal {
    game: Game,
    /// The verdicts on the prices before the changes, and whether all were fair.
    verdicts: (Vec<String>, bool),
    /// The fair prices that hold after the changes.
    found: Prices,
    /// Before the changes, and after them.
    evenness: [Evenness; 2],
    /// It is absent if the changes took no search.
    searched: Option<Searched>,
}

/// Proposes the fair prices. A price that may not change sets the scale of the others.
async fn change_prices(
    session: &Session<'_>,
    mut market: Market,
    dials: &Dials,
) -> Result<Proposal, Faults> {
    let (runner, old) = (&session.runner, &session.game);
    let allowed = |ship, hull| dials.nearest(&old.price_key(ship), hull);
    let is_kept = |at: &usize| allowed(market.ships[*at].ship, 0).is_none();
    market.pinned = (0..market.ships.len()).filter(is_kept).collect();
    let mut found = prices(&runner.part(0.7), old, &market).await;
    let game = reprice(old, &found, allowed)?;
    let evenness = Evenness::before_and_after(runner, &mut found, [old, &game]).await;
    let verdicts = (findings::verdicts(&found), found.are_fair());
    Ok(Proposal { game, verdicts, found, evenness, searched: None })
}

/// Searches for values of other keys, with which the prices are fair.
async fn change_stats(session: &Session<'_>, market: Market, dials: &Dials) -> Proposal {
    let (runner, old) = (&session.runner, &session.game);
    let mut found = prices(&runner.part(0.05), old, &market).await;
    let before = Evenness::find(&runner.part(0.02), &mut found, old, 1).await;
    let verdicts = (findings::verdicts(&found), found.are_fair());
    let (game, mut found, searched) = refit(&runner.part(0.95), old, dials, &found).await;
    let after = Evenness::find(runner, &mut found, &game, 1).await;
    Proposal { game, verdicts, found, evenness: [before, after], searched: Some(searched) }
}

/// Makes each ship worth its price, and returns the game with those changes.
async fn make_fair(
    document: &mut Document,
    session: &Session<'_>,
    market: Market,
    dials: &Dials,
) -> Result<Game, Faults> {
    let proposal = match dials.are_within(&["ships", "*", "cost"].into()) {
        true => change_prices(session, market, dials).await?,
        false => change_stats(session, market, dials).await,
    };
    let Proposal {
        game: new,
        verdicts: (verdicts, is_fair),
        found,
        evenness: [before, after],
        searched,
    } = proposal;
    document.findings = verdicts;
    let told = search::add_changes(document, &dials.changes(&new));
    store_needs(document, [&before, &after]);
    before.show(document, if told.is_empty() { "As the game is" } else { "Before the changes" });
    document.findings.push(match told.is_empty() {
        true if is_fair => "Nothing needs to change.".into(),
        true => "No change to these keys was found that helps.".into(),
        false => format!("Change {told}."),
    });
    if !told.is_empty() {
        after.show(document, "After the changes");
        document.findings.extend(
            before.worst().map(|told| format!("Before that, the worst mismatch is that {told}.")),
        );
    }
    if let Some(searched) = searched.filter(|_| !told.is_empty()) {
        search::note(document, searched, SETS);
    }
    // After a change of prices alone, the fair prices that were found still hold.
    let stays_off = found.prices.iter().filter(|&price| {
        Price { cost: new.cost(&price.ship), ..price.clone() }.is_off_by(MISPRICED)
    });
    let stays_off = listed(stays_off.map(|price| &price.ship));
    document.findings.extend(match stays_off.is_empty() {
        true => findings::limits(if told.is_empty() { "these prices" } else { "the changes" }, &[&after]),
        false => Some(format!("Still over 10% from a fair price, within the keys and values that may change: {stays_off}.")),
    });
    let counts = found.break_evens();
    let unmatched = listed(
        counts.once().iter().filter(|found| found.count.is_err()).map(|found| versus(&found.sides)),
    );
    document.findings.extend(
        (!unmatched.is_empty())
            .then(|| format!("Left out, since no number of ships draws level: {unmatched}.")),
    );
    document.findings.extend(session.rests_on([found.assumed]));
    Ok(new)
}

fn goal_name(goal: &Checked) -> String {
    let bounds = Cell::Interval(goal.bounds[0], goal.bounds[1], unit_of(goal.metric));
    format!("{} ({} {bounds})", versus_for(&goal.sides, goal.bought.as_deref()), goal.metric.name())
}

fn add_mended(
    document: &mut Document,
    Mended { changes, checked: [before, after], obstacles, searched, .. }: &Mended,
) {
    let told = search::add_changes(document, changes);
    let both = || before.iter().zip(after);
    document.store(Table::from_records(
        "goals",
        both().map(|(old, new)| {
            [
                check::record(new, None),
                vec![("old_value", Cell::Number(old.found.value, unit_of(old.metric)))],
            ]
            .concat()
        }),
    ));
    document.heading("Goals");
    show_first(
        document,
        both().map(|(old, new)| {
            let unit = unit_of(new.metric);
            vec![
                ("a v b", Cell::text(versus_for(&new.sides, new.bought.as_deref()))),
                ("Measure", new.metric.name().into()),
                ("Goal", Cell::Interval(new.bounds[0], new.bounds[1], unit)),
                ("Before", Cell::Number(old.found.value, unit)),
                ("After", Cell::Number(new.found.value, unit)),
                ("", check::VERDICTS[new.verdict as usize].into()),
            ]
        }),
    );
    let [was_met, met] = [before, after]
        .map(|goals| goals.iter().filter(|goal| goal.verdict == Verdict::Pass).count());
    let goals = counted(after.len(), "goal");
    document.findings.push(match changes.len() {
        0 if met == after.len() => "Every goal is met already, so nothing needs to change.".into(),
        0 => format!("No change was found that helps. {met} of {goals} met."),
        _ => format!("Change {told}. That meets {met} of {goals}, where {was_met} did before."),
    });
    document.findings.extend(obstacles.iter().map(|(goal, obstacle)| {
        let goal = goal_name(&after[*goal]);
        match obstacle {
            Obstacle::OutOfReach if searched.is_whole => format!("The goal for {goal} is out of reach: no values of these keys meet it, even by itself."),
Obstacle::OutOfReach => format!("The goal for {goal} seems out of reach: no values of these keys were found to meet it, even by itself."),
            Obstacle::Conflict(others) if others.is_empty() => format!("The goal for {goal} can be met, but only too near a bound for the search to see it."),
            Obstacle::Conflict(others) => format!("The goal for {goal} conflicts with that for {}: no changes were found that meet them together.", listed(others.iter().map(|&other| goal_name(&after[other])))),
        }
    }));
    let unsure = listed(after.iter().filter(|goal| goal.verdict == Verdict::Unsure).map(goal_name));
    document.findings.extend(
        (!unsure.is_empty())
            .then(|| format!("Too near a bound to tell: {unsure}. Give it more room.")),
    );
    let worst = after.iter().map(|goal| goal.verdict).max().unwrap_or(Verdict::Pass);
    document.verdict = check::overall(worst);
}
