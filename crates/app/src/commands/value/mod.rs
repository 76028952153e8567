//! `value`: what each ship is worth.

mod break_even;
mod budgets;
pub mod evenness;
pub mod findings;
pub mod prices;
mod repricing;
mod scale;

use std::rc::Rc;

use clap::ValueEnum;
use indexmap::IndexSet;
use seatrial_config::ShipGroup;
use seatrial_sim::studies::break_even::break_evens;
use seatrial_sim::studies::prices::{Prices, PricingOptions, prices};
use seatrial_sim::studies::scale::{LARGE_BUDGET_FACTOR, WorthBySize};

use super::search;
use crate::inputs::LoadedGame;
use crate::options::PricingArgs;
use crate::prelude::*;
use evenness::Evenness;
pub use repricing::reprice;

/// What is each ship worth? Break-even counts, fair prices and equal budgets
#[derive(Args, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[command(after_help = "Examples:
  seatrial value
  seatrial value skiff raider warship --budget 120k --pin raider
  seatrial value --table break-even --out break-even.csv
  seatrial value --out fair.toml          Write the proposed prices as a game file")]
pub struct Value {
    /// Ships, each SHIP[@POLICY] [default: the roster's]
    #[arg(value_name = "SHIP")]
    roster: Vec<String>,

    /// Which table a CSV holds; a workbook and JSON hold them all
    #[arg(long, value_enum, default_value = "prices")]
    table: FirstTable,
    #[command(flatten)]
    pricing: PricingArgs,
}

/// The tables of `value` that can come first. A doc comment on a variant would appear in `--help`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
enum FirstTable {
    Prices,
    BreakEven,
    Budget,
    Scale,
}

impl Runnable for Value {
    fn output(&self) -> OutputKind {
        OutputKind::Proposal
    }

    async fn run(&self, mut inputs: Inputs<'_>) -> Result<Document, Faults> {
        let loaded = inputs.load_game();
        let sides = inputs.parse_sides(&loaded, &self.roster);
        inputs.require_prices(&loaded, sides.iter().flatten());
        let ships = sides.and_then(|sides| {
            inputs.faults.ok_or_record(single_ships(&sides, !self.roster.is_empty()))
        });
        let pricing_options = read_pricing_options(&mut inputs, &loaded, ships, &self.pricing);
        let (context, pricing_options) = inputs.finish(loaded, pricing_options)?;

        let context = context.for_pricing(1.0);
        let only = context.settings.only_first_table.then_some(self.table);
        let mut document = context.document("What each ship is worth");
        if only == Some(FirstTable::BreakEven) {
            let counts = break_evens(
                &context.runner,
                &context.game,
                &pricing_options.ships,
                pricing_options.effort,
            )
            .await;
            break_even::add(&mut document, &context.game, Rc::new(counts));
            return Ok(document);
        }
        let share = if only == Some(FirstTable::Prices) { 1.0 } else { 0.4 };
        let (mut fair, proposed) =
            add_prices(&mut document, &context.for_pricing(share), &pricing_options).await?;
        document.blocks.insert(0, Block::Heading(prices::heading(&fair)));
        if only != Some(FirstTable::Prices) {
            let (sizes, evenness) =
                add_limits(&mut document, &context.for_pricing(0.7), &mut fair, &proposed).await;
            if only != Some(FirstTable::Scale) {
                budgets::add(&mut document, &context, &fair, &sizes, &evenness).await;
            }
        }
        document.findings.extend(context.assumptions([fair.assumed]));
        document.findings.extend(findings::proposed_prices(&fair, &proposed));
        let first = ["prices", "break_even", "budget", "scale"][self.table as usize];
        document.tables.sort_by_key(|table| table.name != first);
        search::propose(&mut document, &context, &proposed)?;
        Ok(document)
    }
}

/// Adds the fair prices, without their [`prices::heading`]. Returns them, and the game with the
/// prices that are proposed.
pub async fn add_prices(
    document: &mut Document,
    context: &Context<'_>,
    pricing_options: &PricingOptions,
) -> Result<(Prices, Game), Faults> {
    let fair = prices(&context.runner, &context.game, pricing_options).await;
    let proposed = reprice(&context.game, &fair, |_, hull| Some(hull))?;
    prices::add(document, context, &fair, &proposed);
    search::change_columns().store(
        document,
        "changes",
        repricing::price_changes(&context.game, &proposed),
    );
    Ok((fair, proposed))
}

/// Adds how far the prices hold, and the break-even counts. Returns the counts by size of fleet, and
/// how even the fights are at the listed prices.
pub async fn add_limits(
    document: &mut Document,
    context: &Context<'_>,
    fair: &mut Prices,
    proposed: &Game,
) -> (WorthBySize, Evenness) {
    let runner = &context.runner;
    let [before, after] =
        Evenness::before_and_after(&runner.subtask(0.2), fair, [&context.game, proposed]).await;
    let sizes = fair.by_size(&runner.subtask(0.9)).await;
    let large = Evenness::measure(runner, fair, proposed, LARGE_BUDGET_FACTOR).await;

    let is_repriced = findings::proposed_prices(fair, proposed).is_some();
    let prices = if is_repriced { "the proposed prices" } else { "these prices" };
    if is_repriced {
        before.show(document, "At the listed prices");
        if let Some(worst) = before.worst() {
            document
                .finding(message!("At the listed prices, the worst mismatch is that {}.", worst));
        }
    }
    [&after, &large].iter().for_each(|evenness| evenness.show(document, &format!("At {prices}")));
    document.findings.extend(findings::remaining_unevenness(prices, &[&after, &large]));
    document.findings.extend(findings::other_sizes(fair, &sizes));
    evenness::store_needs(document, [&before, &after]);
    scale::add(document, fair, &sizes);
    break_even::add(document, &context.game, Rc::new(fair.break_evens()));
    (sizes, before)
}

/// Reads the terms on which `ships` are to be priced.
pub fn read_pricing_options(
    inputs: &mut Inputs,
    loaded: &LoadedGame,
    ships: Option<Vec<ShipGroup>>,
    options: &PricingArgs,
) -> Option<PricingOptions> {
    let (budget, effort) = (inputs.budget(options.budget), inputs.effort(options.effort));
    let pin = options.pin.as_ref().and_then(|pin| inputs.parse_side(loaded, pin));
    let (game, ships) = loaded.game.as_ref().zip(ships)?;
    let pinned = Vec::from_iter(
        pin.and_then(|pin| inputs.faults.ok_or_record(pinned_index(&pin, game, &ships))),
    );
    Some(PricingOptions { ships, pinned, budget, effort, is_preview: inputs.settings.rough_prices })
}

/// Finds the pinned ship among `ships`. A pin that names no policy matches the ship under any.
fn pinned_index(pin: &Side, game: &Game, ships: &[ShipGroup]) -> Result<usize, Fault> {
    let without_policy =
        || ships.iter().position(|ship| pin.groups() == [ShipGroup { policy: None, ..*ship }]);
    match ships.iter().position(|ship| pin.groups() == [*ship]).or_else(without_policy) {
        None => Err(Fault::new(format!(
            "`{pin}` is pinned, but is not one of the single ships that are weighed"
        ))),
        Some(_) if game.fighting_cost(pin) == 0 => Err(Fault::new(format!(
            "none of the price of `{pin}` pays for fighting, so the others cannot be scaled to it"
        ))
        .help("pin another ship")),
        Some(index) => Ok(index),
    }
}

/// Refuses a side of several ships, for a command that weighs single ships.
pub fn refuse_fleets(command: &str, sides: &[Side]) -> Result<(), Fault> {
    let Some(fleet) = sides.iter().find(|side| side.ship_count() > 1) else { return Ok(()) };
    Err(Fault::new(format!("`{command}` weighs single ships, and `{fleet}` is a fleet"))
        .help("it finds the fleets itself"))
}

/// Returns the ships to price. A fleet is refused if the user gave it, but not if the roster did.
fn single_ships(sides: &[Side], are_given: bool) -> Result<Vec<ShipGroup>, Fault> {
    if are_given {
        refuse_fleets("value", sides)?;
    }
    let ships = ships_in(sides);
    if ships.len() < 2 {
        let message = format!(
            "`value` weighs ships against each other, so it needs at least two, and has only {}",
            sides[0]
        );
        return Err(
            Fault::new(message).help(message!("add another ship, or use {}", CommandName::Duel))
        );
    }
    Ok(ships)
}

/// Returns one of each distinct ship in some sides.
pub fn ships_in(sides: &[Side]) -> Vec<ShipGroup> {
    let ships = sides.iter().flat_map(Side::groups).map(|group| group.single());
    IndexSet::<_>::from_iter(ships).into_iter().collect()
}
