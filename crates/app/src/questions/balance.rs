//! `balance`: a few round changes that make the game fair.

use seatrial_config::{Fault, Faults, Part, Scalar};
use seatrial_report::{Cell, Document, Table, Unit, thousands};
use seatrial_sim::studies::balance::goals::{Mended, Obstacle, meet};
use seatrial_sim::studies::balance::money::{Evened, MOST_SHIPS, Market, Need};
use seatrial_sim::studies::balance::{Change, Dials};
use seatrial_sim::studies::check::{Checked, Verdict};

use super::value::ships_in;
use super::{check, search};
use crate::inputs::Inputs;
use crate::present::{
    columns, counted, interval, listed, more_money, pair, scalar, show_first, unit_of, versus,
    versus_for,
};
use crate::session::Session;

/// How many of the most uneven fights are shown.
const WORST: usize = 5;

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
    let ships = read.game.as_ref().map_or(Vec::new(), |game| ships_in(game.roster()));
    let market = Market { ships: &ships, budget: inputs.request.budget.map(Into::into) };
    match goals.as_deref() {
        Some([]) if !(2..=MOST_SHIPS).contains(&ships.len()) => {
            let fault = Fault::new(format!(
                "with no goals, `balance` needs a roster of 2 to {MOST_SHIPS} ships, and this one has {}",
                ships.len()
            ));
            inputs.faults.push(fault.help("set fight.roster, or add [[expect]] goals"));
        }
        Some([]) => {
            inputs.need_prices(&read, read.game.iter().flat_map(|game| game.roster()));
            if let Some(ship) = read.game.as_ref().and_then(|game| market.too_dear(game)) {
                inputs.faults.push(
                    Fault::new(format!("the budget does not buy one `{ship}`"))
                        .help("raise --budget, or leave that ship out of fight.roster"),
                );
            }
        }
        Some(_) if inputs.request.budget.is_some() => {
            inputs.faults.push(
                Fault::new("the game has goals, so --budget would not be used")
                    .help("give each [[expect]] its own `budget`"),
            );
        }
        _ => {}
    }
    let dials =
        read.game.as_ref().and_then(|game| inputs.faults.keep(Dials::read(game, vary, keep)));
    let (session, (goals, dials)) = inputs.finish(read, goals.zip(dials))?;

    let mut document = session.document("Changes that make it fair");
    let (game, searched) = if goals.is_empty() {
        let session = session.pricing(1.0);
        let evened = market.even_out(&session.runner, &session.game, &dials, None, effort).await;
        add_evened(&mut document, &session, &ships, &evened);
        document.findings.extend(session.rests_on([evened.assumed]));
        (evened.game, evened.searched)
    } else {
        let mended = meet(&session.runner, &session.game, &goals, &dials, effort).await;
        add_mended(&mut document, &mended);
        let is_beyond_prices =
            |(goal, _): &(usize, _)| dials.are_prices() && goals[*goal].budget.is_none();
        if mended.obstacles.iter().any(is_beyond_prices) {
            document.findings.push("Only prices were varied, and no price moves a goal that has no `budget`. Name other keys with --vary, such as 'ships.*.hp'.".into());
        }
        (mended.game, mended.searched)
    };
    if searched.tried > 0 {
        search::note(&mut document, searched, "sets of changes");
    }
    search::propose(&mut document, &game, &session.opened)?;
    Ok(document)
}

fn value(value: Option<&Scalar>) -> String {
    match value {
        Some(Scalar::Whole(number)) => thousands(number),
        Some(other) => other.to_string(),
        None => "none".into(),
    }
}

/// Returns them in words.
fn add_changes(document: &mut Document, changes: &[Change]) -> String {
    let record = |change: &Change, [key, old, new]: [&'static str; 3]| {
        vec![
            (key, Cell::text(&change.key)),
            (old, change.old.as_ref().map(scalar).into()),
            (new, scalar(&change.new)),
        ]
    };
    let header = ["key", "old", "new"];
    document.store(
        Table::from_records("changes", changes.iter().map(|change| record(change, header)))
            .or_header(&header),
    );
    document.show(changes.iter().map(|change| record(change, ["Key", "Old", "New"])));
    listed(changes.iter().map(|change| {
        format!(
            "{} from {} to {}",
            change.key,
            value(change.old.as_ref()),
            value(Some(&change.new))
        )
    }))
}

fn goal_name(goal: &Checked) -> String {
    let bounds = Cell::Interval(goal.bounds[0], goal.bounds[1], unit_of(goal.metric));
    format!("{} ({} {bounds})", versus_for(&goal.sides, goal.bought.as_deref()), goal.metric.name())
}

fn add_mended(
    document: &mut Document,
    Mended { changes, checked: [before, after], obstacles, searched, .. }: &Mended,
) {
    let told = add_changes(document, changes);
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

pub fn add_evened(document: &mut Document, session: &Session, ships: &[Part], evened: &Evened) {
    let told = add_changes(document, &evened.changes);
    let stages = || ["before", "after"].into_iter().zip(&evened.needs).zip(evened.budgets);
    let records = stages().flat_map(|((when, needs), budget)| {
        needs.iter().map(move |need| {
            [
                vec![("when", when.into()), ("budget", Cell::whole(budget))],
                pair(["a", "b"], need.fleets.each_ref()),
                columns(["a_needs", "a_needs_low", "a_needs_high"], Some(need.needs), Unit::Amount),
            ]
            .concat()
        })
    });
    document.store(
        Table::from_records("needs", records).or_header(&["when", "budget", "a", "b", "a_needs"]),
    );
    for ((when, needs), budget) in stages()
        .take(if told.is_empty() { 1 } else { 2 })
        .filter(|((_, needs), _)| !needs.is_empty())
    {
        document.text(format!("The most uneven fights {when}, for {} a side:", thousands(budget)));
        document.show(needs.iter().take(WORST).map(|Need { fleets, needs, .. }| {
            vec![
                ("a v b", Cell::text(versus(fleets))),
                ("To draw level, a needs", Cell::text(more_money(needs.value.max(1.0)))),
                ("Times as many (95%)", interval(*needs, Unit::Amount)),
            ]
        }));
    }
    let worst = |when: usize| {
        evened.needs[when].first().map(|need| {
            format!("{} ({})", more_money(need.needs.value.max(1.0)), versus(&need.fleets))
        })
    };
    document.findings.extend(worst(0).zip(worst(1)).map(|(before, after)| match told.is_empty() {
        true => format!("No change was found that gains more than the noise. In the most uneven fight for equal money, the weaker side needs {before}."),
        false => format!("Change {told}. In the most uneven fight for equal money, the weaker side then needs {after}, where it needed {before}."),
    }));
    if !told.is_empty() {
        document.note(format!(
            "These figures count whole ships, bought with {} at the part of each price that pays for fighting. Another budget buys other fleets: give --budget the one that you play.",
            thousands(evened.budgets[1])
        ));
    }
    let unmatched = listed(
        evened
            .unmatched
            .iter()
            .map(|pair| versus(&pair.map(|at| session.game.side_of([ships[at]])))),
    );
    document.findings.extend(
        (!unmatched.is_empty())
            .then(|| format!("Left out, since no number of ships draws level: {unmatched}.")),
    );
}
