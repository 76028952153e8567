//! The fleets that competitive players would bring for a budget, and whether each ship and part has a
//! place among them. `docs/statistics.md` has the method.

mod best_response;
mod contender;
mod field;
mod fights;
mod gap;
mod verdict;

use seatrial_config::{AssumptionSet, Fault, Faults, Game, ShipGroup};

use crate::solve::purchases::{Constraint, Naming, PriceList};
use crate::{Estimate, FleetListing, Item, Runner};
use field::FieldSearch;
use fights::Fights;

use gap::{Gaps, mean_gap};
pub use verdict::{VIABLE_GAP, Viability};

/// The gaps are also found with this many percent of the budget, since whole ships suit some sums better
/// than others.
pub const OTHER_BUDGETS: [u128; 2] = [88, 112];

/// The options of the study.
pub struct MetaOptions {
    /// The ships for sale, each of which must have a price.
    pub ships: Vec<ShipGroup>,
    /// The money for each side.
    pub budget: u128,
    /// How hard to search, from 1.
    pub effort: u32,
}

/// How much more money than the budget some kind of fleet needs, to draw level with the field.
#[derive(Clone, Debug)]
pub struct Gap {
    /// The extra money as a share of the budget. The value is its mean over the three budgets, and the ends
    /// are its least and its most. It is infinite if no fleet is level with ten times the money.
    pub money: Estimate,
    /// The cheapest such fleet that was found to be level with the field of the budget itself, or else the
    /// best that was found.
    pub example: FleetListing,
}

/// What players would make of one ship or part.
#[derive(Clone, Debug)]
pub struct ItemResult {
    /// Whether it is a ship or a part, and which.
    pub item: Item,
    /// The ship's or the part's name.
    pub name: String,
    /// The gap of a fleet that has a quarter of its money in the item, unless the budget buys no such fleet.
    pub take: Option<Gap>,
    /// The gap of a fleet that has none of the item, unless there is no such fleet.
    pub leave: Option<Gap>,
    /// The verdict that the two gaps give.
    pub viability: Viability,
}

/// The result of the study.
pub struct Meta {
    /// The money that each side has.
    pub budget: u128,
    /// The game, with a ship for each refitted design of the field and of the examples.
    pub game: Game,
    /// The fleets of the field, each with the share of players who bring it, the largest share first.
    pub field: Vec<(FleetListing, f64)>,
    /// No fleet was found that has more than this win rate against the field, where a timeout is half a win.
    pub unbeaten_at: f64,
    /// The share of the fights among the field's fleets that reach the round limit.
    pub timeouts: f64,
    /// Each ship, and then each part.
    pub items: Vec<ItemResult>,
    /// The gap of the best fleet that has only one kind of ship, with no new parts.
    pub one_kind: Option<Gap>,
    /// The rules that the field's fights can use and that the rulebook lacks.
    pub assumed: AssumptionSet,
}

/// Finds the field and the gaps. It fails if the budget buys no ship, or if the game has no room for the
/// refitted ones.
pub async fn meta(
    runner: &Runner,
    game: &Game,
    &MetaOptions { ref ships, budget, effort }: &MetaOptions,
) -> Result<Meta, Faults> {
    let mut list = PriceList::new(game, ships);
    let stage = runner.subtask(0.05).stage("Weighing parts", false, 1);
    let gains = Fights::new(&stage, &list, effort).part_gains(&stage, budget).await;
    gains.into_iter().enumerate().for_each(|(ship, gains)| list.rank_parts(ship, gains));
    drop(stage);

    let fights = Fights::new(runner, &list, effort);
    let mut main =
        FieldSearch::new(&fights, budget).ok_or(Fault::new("the budget buys no ship"))?;
    main.solve(&runner.subtask(0.35).stage("Finding the field", false, 1)).await;

    let stage = runner.subtask(0.3).stage("Trying each ship and part", false, 1);
    let mut gaps = vec![main.gaps(&stage, &Gaps::new()).await];
    drop(stage);

    let others = OTHER_BUDGETS.iter().filter_map(|share| main.for_budget(budget * share / 100));
    let find_gaps = async |runner: Runner, mut search: FieldSearch<'_>| {
        search.solve(&runner.subtask(0.5)).await;
        search.gaps(&runner, &gaps[0]).await
    };
    let stage = runner.stage("Trying other budgets", false, 1);
    gaps.extend(stage.fan_out(Vec::from_iter(others), find_gaps).await);

    let fielded = main.field.iter().map(|(fleet, _)| fleet);
    let examples = gaps[0].values().map(|(_, example)| &example.fleet);
    let refitted = list.game_with(fielded.chain(examples), Naming::ByParts)?;
    let gap = |constraint| {
        let (_, example) = gaps[0].get(&constraint)?;
        Some(Gap { money: mean_gap(&gaps, constraint), example: refitted.listing(&example.fleet) })
    };
    let items = list.items().map(|item| {
        let [take, leave] = [Constraint::Take(item), Constraint::Leave(item)].map(gap);
        // An item that only a larger budget buys cannot be missed at this one.
        let leave = leave.map(|gap| {
            if take.is_some() { gap } else { Gap { money: Estimate::around(0.0, 0.0), ..gap } }
        });
        let viability = Viability::of([&take, &leave].map(|gap| Some(gap.as_ref()?.money)));
        ItemResult { item, name: list.name_of(item), take, leave, viability }
    });
    // The search for a gap can come upon a fleet within the budget that the climbs missed.
    let answers =
        gaps[0].values().filter(|(gap, example)| *gap == 0.0 && !example.fights.is_empty());
    let best_score = answers
        .map(|(_, example)| example.score(&main.field))
        .fold(main.admission_score(), f64::max);
    let (timeouts, assumed) = fights.among(&main.field).await;
    Ok(Meta {
        budget,
        field: main
            .field
            .iter()
            .map(|(fleet, weight)| (refitted.listing(fleet), *weight))
            .collect(),
        unbeaten_at: f64::midpoint(1.0, best_score),
        timeouts,
        items: items.collect(),
        one_kind: gap(Constraint::OneKind),
        assumed: game.without_fleeing(assumed),
        game: refitted.game.clone(),
    })
}
