//! `balance`: a few round changes that make the game fair.

use seatrial_sim::SearchCoverage;
use seatrial_sim::studies::balance::goals::{GoalSearchResult, Obstacle, meet_goals};
use seatrial_sim::studies::balance::{Parameters, match_stats_to_prices};
use seatrial_sim::studies::check::{CheckResult, Verdict};
use seatrial_sim::studies::prices::{Prices, PricingOptions, prices};
use seatrial_sim::studies::worth::{MISPRICED_SHARE, Price};

use super::check::{self, GoalRow};
use super::search;
use super::value::evenness::{Evenness, store_needs};
use super::value::{findings, reprice, ships_in};
use crate::inputs::LoadedGame;
use crate::phrases::unit_of;
use crate::prelude::*;
use crate::quantity;

const CANDIDATE_NOUNS: [&str; 2] = ["set of changes", "sets of changes"];

/// Which few, round changes make it fair? Searches many keys at once
#[derive(Args, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[command(after_help = "Examples:
  seatrial balance --out fair.toml
  seatrial balance --keep ships.raider.cost --budget 120k
  seatrial balance --vary 'ships.*.hp=50..600:10' --vary ships.lantern.guns.heavy=0..2

It aims at the game's [[expect]] goals. With none, it proposes the fair prices of `value`, or changes the keys of --vary until each ship is worth its price.
Exit status: 1 if a goal stays unmet, or else 3 if one is unsure.")]
pub struct Balance {
    /// A key that may change, where * is every entry; repeatable [default: ships.*.cost]
    #[arg(long, value_name = "KEY=FROM..TO[:STEP]")]
    vary: Vec<String>,
    /// A key to leave as it is; repeatable
    #[arg(long, value_name = "KEY")]
    keep: Vec<String>,
    /// With no goals, the money for each side [default: the cost of the dearest ship]
    #[arg(long, value_name = "MONEY", value_parser = quantity::money)]
    budget: Option<u64>,
    #[command(flatten)]
    effort: SearchEffort,
}

impl Runnable for Balance {
    fn output(&self) -> OutputKind {
        OutputKind::Proposal
    }

    async fn run(&self, mut inputs: Inputs<'_>) -> Result<Document, Faults> {
        let (budget, effort) = (inputs.budget(self.budget), inputs.effort(self.effort));
        let loaded = inputs.load_game();
        let goals = inputs.goals(&loaded);
        let options = loaded.game.as_ref().map(|game| PricingOptions {
            ships: ships_in(game.roster()),
            pinned: Vec::new(),
            budget,
            effort,
            is_preview: inputs.settings.rough_prices,
        });
        match (goals.as_deref(), &options) {
            (Some([]), Some(options)) => check_roster(&mut inputs, &loaded, options),
            (Some(_), _) if budget.is_some() => {
                let message =
                    message!("the game has goals, so {} would not be used", OptionName::Budget);
                let help = "give each [[expect]] its own `budget`";
                inputs.faults.push(Fault::new(message).help(help));
            }
            _ => {}
        }
        let parameters = loaded.game.as_ref().and_then(|game| {
            inputs.faults.ok_or_record(Parameters::read(game, &self.vary, &self.keep))
        });
        let (context, ((goals, parameters), options)) =
            inputs.finish(loaded, goals.zip(parameters).zip(options))?;

        let mut document = context.document("Changes that make it fair");
        let game = if goals.is_empty() {
            make_fair(&mut document, &context.for_pricing(1.0), options, &parameters).await?
        } else {
            let result =
                meet_goals(&context.runner, &context.game, &goals, &parameters, effort).await;
            add_goals(&mut document, &result);
            let is_beyond_prices =
                |(goal, _): &(usize, _)| parameters.are_prices() && goals[*goal].budget.is_none();
            if result.obstacles.iter().any(is_beyond_prices) {
                document.finding(message!(
                    "Only prices were varied, and no price moves a goal that has no `budget`. Name other keys with {}, such as {}.",
                    OptionName::Vary,
                    Term::KeyPattern("ships.*.hp".into())
                ));
            }
            if result.coverage.tried > 0 {
                search::note_coverage(&mut document, result.coverage, CANDIDATE_NOUNS);
            }
            result.game
        };
        search::propose(&mut document, &context, &game)?;
        Ok(document)
    }
}

/// Checks that a game with no goals has a roster whose ships can be priced against each other.
fn check_roster(inputs: &mut Inputs, loaded: &LoadedGame, options: &PricingOptions) {
    let Some(game) = &loaded.game else { return };
    if options.ships.len() < 2 {
        let message =
            "with no goals, `balance` needs a roster of at least 2 ships, and this one has 1";
        let help = "set fight.roster, or add [[expect]] goals";
        return inputs.faults.push(Fault::new(message).help(help));
    }
    inputs.require_prices(loaded, game.roster());
    let mut ships = options.ships.iter().map(|&ship| game.side_of([ship]));
    if let Some(ship) = ships.find(|ship| game.cost(ship) > options.budget_in(game)) {
        let help = message!("raise {}, or leave that ship out of fight.roster", OptionName::Budget);
        inputs.faults.push(Fault::new(format!("the budget does not buy one `{ship}`")).help(help));
    }
}

/// Changes that aim to make each ship worth its price.
struct Proposal {
    game: Game,
    /// The findings on the prices before the changes.
    verdicts: Vec<Message>,
    /// Whether every price was fair before the changes.
    was_fair: bool,
    /// The fair prices that hold after the changes.
    fair: Prices,
    /// How even the fights are before the changes, and after them.
    evenness: [Evenness; 2],
    /// How much the search tried, if the changes took a search.
    searched: Option<SearchCoverage>,
}

/// Proposes the fair prices. A price that may not change sets the scale of the others.
async fn change_prices(
    context: &Context<'_>,
    mut options: PricingOptions,
    parameters: &Parameters,
) -> Result<Proposal, Faults> {
    let (runner, old) = (&context.runner, &context.game);
    let allowed = |ship, hull| parameters.nearest(&old.price_key(ship), hull);
    let is_kept = |index: &usize| allowed(options.ships[*index].ship, 0).is_none();
    options.pinned = (0..options.ships.len()).filter(is_kept).collect();
    let mut fair = prices(&runner.subtask(0.7), old, &options).await;
    let game = reprice(old, &fair, allowed)?;
    let evenness = Evenness::before_and_after(runner, &mut fair, [old, &game]).await;
    let (verdicts, was_fair) = (findings::verdicts(&fair), fair.are_fair());
    Ok(Proposal { game, verdicts, was_fair, fair, evenness, searched: None })
}

/// Searches for values of other keys, with which the prices are fair.
async fn change_stats(
    context: &Context<'_>,
    options: PricingOptions,
    parameters: &Parameters,
) -> Proposal {
    let (runner, old) = (&context.runner, &context.game);
    let mut fair = prices(&runner.subtask(0.05), old, &options).await;
    let before = Evenness::measure(&runner.subtask(0.02), &mut fair, old, 1).await;
    let (verdicts, was_fair) = (findings::verdicts(&fair), fair.are_fair());
    let (game, mut fair, searched) =
        match_stats_to_prices(&runner.subtask(0.95), old, parameters, &fair).await;
    let after = Evenness::measure(runner, &mut fair, &game, 1).await;
    Proposal { game, verdicts, was_fair, fair, evenness: [before, after], searched: Some(searched) }
}

/// Makes each ship worth its price, and returns the game with those changes.
async fn make_fair(
    document: &mut Document,
    context: &Context<'_>,
    options: PricingOptions,
    parameters: &Parameters,
) -> Result<Game, Faults> {
    let proposal = match parameters.are_within(&["ships", "*", "cost"].into()) {
        true => change_prices(context, options, parameters).await?,
        false => change_stats(context, options, parameters).await,
    };
    let Proposal { game, verdicts, was_fair, fair, evenness: [before, after], searched } = proposal;
    document.findings = verdicts;
    let changes = search::add_changes(document, &parameters.changes(&game));
    let prices = if changes.is_some() { "the changes" } else { "these prices" };
    store_needs(document, [&before, &after]);
    if let Some(changes) = changes {
        before.show(document, "Before the changes");
        after.show(document, "After the changes");
        document.finding(message!("Change {}.", changes));
        if let Some(worst) = before.worst() {
            document.finding(message!("Before that, the worst mismatch is that {}.", worst));
        }
        if let Some(searched) = searched {
            search::note_coverage(document, searched, CANDIDATE_NOUNS);
        }
    } else {
        before.show(document, "As the game is");
        document.finding(match was_fair {
            true => "Nothing needs to change.",
            false => "No change to these keys was found that helps.",
        });
    }
    // After a change of prices alone, the fair prices that were found still hold.
    let mispriced = fair.prices.iter().filter(|&price| {
        Price { cost: game.cost(&price.ship), ..price.clone() }.is_off_by(MISPRICED_SHARE)
    });
    document.findings.extend(match list(mispriced.map(|price| Term::side(&price.ship))) {
        Some(ships) => Some(message!(
            "Still over 10% from a fair price, within the keys and values that may change: {}.",
            ships
        )),
        None => findings::remaining_unevenness(prices, &[&after]),
    });
    let counts = fair.break_evens();
    let unmatched =
        counts.unordered().iter().filter(|row| row.count.is_err()).map(|row| pairing(&row.sides));
    document.list_finding("Left out, since no number of ships draws level", unmatched);
    document.findings.extend(context.assumptions([fair.assumed]));
    Ok(game)
}

fn goal_name(goal: &CheckResult) -> Message {
    let (metric, bounds) = (goal.metric.name(), check::bounds(goal));
    message!("{} ({metric} {bounds})", check::pairing_of(goal))
}

/// Adds the changes that aim at the game's goals, and how each goal stands after them.
fn add_goals(document: &mut Document, result: &GoalSearchResult) {
    let GoalSearchResult {
        changes, checked: [before, after], obstacles, coverage: searched, ..
    } = result;
    let changes = search::add_changes(document, changes);
    let rows =
        || before.iter().zip(after).map(|(old, goal)| (old, GoalRow { goal, baseline: None }));
    let columns = Columns::<(&CheckResult, GoalRow)>::new()
        .include(check::columns("After").hide("Was").hide(INTERVAL), |(_, new)| new)
        .both("old_value", "Before", |(old, _)| {
            Cell::Number(old.estimate.value, unit_of(old.metric))
        })
        .shown_before("After");
    columns.store(document, "goals", rows());
    document.heading("Goals");
    columns.show_first(document, rows());

    let [was_met, met] = [before, after]
        .map(|goals| goals.iter().filter(|goal| goal.verdict == Verdict::Pass).count());
    let goals = pluralize(after.len(), "goal");
    document.finding(match changes {
        None if met == after.len() => {
            "Every goal is met already, so nothing needs to change.".into()
        }
        None => message!("No change was found that helps. {met} of {goals} met."),
        Some(changes) => {
            message!("Change {}. That meets {met} of {goals}, where {was_met} did before.", changes)
        }
    });
    for (goal, obstacle) in obstacles {
        let problem = match obstacle {
            Obstacle::OutOfReach if searched.is_exhaustive => {
                "is out of reach: no values of these keys meet it, even by itself".into()
            }
            Obstacle::OutOfReach => {
                "seems out of reach: no values of these keys were found to meet it, even by itself"
                    .into()
            }
            Obstacle::Conflict(others) => {
                match list(others.iter().map(|&other| goal_name(&after[other]))) {
                    None => "can be met, but only too near a bound for the search to see it".into(),
                    Some(others) => message!(
                        "conflicts with that for {}: no changes were found that meet them together",
                        others
                    ),
                }
            }
        };
        document.finding(message!("The goal for {} {}.", goal_name(&after[*goal]), problem));
    }
    if let Some(unsure) =
        list(after.iter().filter(|goal| goal.verdict == Verdict::Unsure).map(goal_name))
    {
        document.finding(message!("Too near a bound to tell: {}. Give it more room.", unsure));
    }
    document.status = check::status(after.iter().map(|goal| goal.verdict));
}
