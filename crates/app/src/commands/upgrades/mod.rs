//! `upgrades`: a price list for parts and stats.

mod appraisal;
mod price_list;

use std::cmp::Ordering;
use std::collections::HashSet;

use seatrial_config::{KeyPath, Scalar, ShipGroup, UpgradeStep, split_top_level};
use seatrial_sim::studies::prices::{PricingOptions, prices};
use seatrial_sim::studies::upgrades::upgrades;

use super::search;
use super::value::{refuse_fleets, ships_in};
use crate::prelude::*;
use crate::quantity;
use appraisal::{Appraisal, UpgradeVerdict};
use price_list::price_list;

/// How many bargains, and how many traps, a finding names.
const MAX_NAMED_DEALS: usize = 4;

/// What is one more point, gun or part worth? A price list, with the bargains and the traps
#[derive(Args, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[command(after_help = "Examples:
  seatrial upgrades raider
  seatrial upgrades raider warship --step hp=50 --step crew_type=navy
  seatrial upgrades --game shipyard.toml --out repriced.toml

It weighs the game's parts. With none, it weighs a step in each stat, gun and crew type.")]
pub struct Upgrades {
    /// Ships, each SHIP[@POLICY] [default: the roster's]
    #[arg(value_name = "SHIP")]
    roster: Vec<String>,
    /// Add this to a ship's key, as in ac=1 or guns.heavy=1; repeatable
    #[arg(long, value_name = "KEY=N")]
    step: Vec<String>,
    /// Weigh them in fights of at least this much a side [default: about a dozen of the weaker ship]
    #[arg(long, value_name = "MONEY", value_parser = quantity::money)]
    budget: Option<u64>,
    #[command(flatten)]
    effort: SearchEffort,
}

impl Runnable for Upgrades {
    fn output(&self) -> OutputKind {
        OutputKind::Proposal
    }

    async fn run(&self, mut inputs: Inputs<'_>) -> Result<Document, Faults> {
        let (budget, effort) = (inputs.budget(self.budget), inputs.effort(self.effort));
        let loaded = inputs.load_game();
        let sides = inputs.parse_sides(&loaded, &self.roster);
        if let Some(sides) = sides.as_deref().filter(|_| !self.roster.is_empty()) {
            inputs.faults.ok_or_record(refuse_fleets("upgrades", sides));
        }
        let ships = sides.as_deref().map(ships_in);
        let steps =
            loaded.game.as_ref().zip(ships.as_ref()).map(|(game, ships)| match &self.step[..] {
                [] => UpgradeStep::defaults(game),
                steps => steps
                    .iter()
                    .filter_map(|step| inputs.faults.ok_or_record(parse_step(game, ships, step)))
                    .collect(),
            });
        let (context, (ships, steps)) = inputs.finish(loaded, ships.zip(steps))?;

        let context = context.for_pricing(1.0);
        let (runner, game) = (&context.runner, &context.game);
        let roster = ships_in(game.roster());
        // A ship from outside the roster, or one with no price, takes no share of the roster's total.
        let outsiders = ships.iter().filter(|ship| !roster.contains(ship));
        let has_price = |&index: &usize| game.price(&game.side_of([roster[index]])).is_some();
        let options = PricingOptions {
            ships: roster.iter().chain(outsiders).copied().collect(),
            pinned: (0..roster.len()).filter(has_price).collect(),
            budget,
            effort,
            is_preview: false,
        };
        let fair = prices(&runner.subtask(1.0 / (1 + ships.len()) as f64), game, &options).await;
        let result = upgrades(runner, &fair, [&ships, &roster], &steps).await;

        let mut document = context.document("What each upgrade is worth");
        let appraisals = Vec::from_iter(
            result.upgrades.iter().map(|upgrade| Appraisal::new(game, &fair, upgrade)),
        );
        appraisal::add_tables(&mut document, &appraisals);
        add_findings(&mut document, &appraisals);
        let unmatched = result.unmatched.iter().map(|&ship| Term::side(game.side_of([ship])));
        document.list_finding("Not weighed, since no fleet draws level with them", unmatched);
        let weighed = HashSet::<_>::from_iter(
            result.upgrades.iter().map(|upgrade| (upgrade.ship, &upgrade.step.key)),
        );
        let skipped = ships
            .iter()
            .filter(|ship| !result.unmatched.contains(ship))
            .flat_map(|&ship| steps.iter().map(move |step| (ship, &step.key)))
            .filter(|step| !weighed.contains(step))
            .map(|(ship, key)| {
                message!("{} on {}", Term::key(key), Term::side(game.side_of([ship])))
            });
        if let Some(skipped) = list(skipped) {
            document.note(message!(
                "Not weighed, since it is not allowed, changes nothing or leaves only stalemates: {}.",
                skipped
            ));
        }
        document.findings.extend(context.assumptions([result.assumed]));
        search::propose(&mut document, &context, &game.edit(price_list(game, &appraisals))?)?;
        Ok(document)
    }
}

/// Parses a `--step`, which must be valid for at least one of the ships.
fn parse_step(game: &Game, ships: &[ShipGroup], text: &str) -> Result<UpgradeStep, Faults> {
    let key = &text[split_top_level(text, '=').swap_remove(0)];
    let no_value =
        Fault::new(message!("{} needs KEY=N, and `{text}` has no number", OptionName::Step))
            .help("for example, hp=25 or guns.heavy=1");
    let step = UpgradeStep {
        key: KeyPath::parse(key),
        value: Scalar::parse(text.get(key.len() + 1..).ok_or(no_value)?.trim()),
    };
    let tried = ships.iter().map(|ship| step.apply(game, ship.ship).map(drop));
    tried
        .reduce(|so_far, next| so_far.or_else(|faults| next.map_err(|_| faults)))
        .unwrap_or(Ok(()))
        .map(|()| step)
}

fn add_findings(document: &mut Document, appraisals: &[Appraisal]) {
    for (deal, lead, sign) in [
        (UpgradeVerdict::Bargain, "The best bargains", 1.0),
        (UpgradeVerdict::Trap, "The worst traps", -1.0),
    ] {
        let deals = appraisals.iter().filter(|item| item.deal() == Some(deal));
        let mut deals =
            Vec::from_iter(deals.filter_map(|item| Some((item, item.worth?.value, item.cost()?))));
        let rank = |&(_, worth, cost): &(&Appraisal, f64, i128)| {
            (sign * worth / cost.max(1) as f64, cost as f64)
        };
        deals.sort_by(|one, other| rank(other).partial_cmp(&rank(one)).unwrap_or(Ordering::Equal));
        let named = deals.iter().take(MAX_NAMED_DEALS).map(|(item, worth, cost)| {
            message!(
                "{} (costs {}, worth {})",
                item.name_on_ship(),
                thousands(cost),
                amount(worth.round())
            )
        });
        document.list_finding(lead, named);
    }
    if document.findings.is_empty() && appraisals.iter().any(|item| item.deal().is_some()) {
        document.finding("No upgrade's price is shown to be over 10% from its worth.");
    }
    let harmful = appraisals
        .iter()
        .filter(|item| item.part.is_some() && item.worth.is_some_and(|worth| worth.high < 0.0));
    document.list_finding("Worse than nothing, at any price", harmful.map(Appraisal::name_on_ship));
    let best = appraisals.iter().max_by(|one, other| one.share().total_cmp(&other.share()));
    document.finding(match best.map(|best| (best, best.share())) {
        Some((best, share)) if share > 0.0 => {
            let gain = if share < 0.99 { percent(share) } else { format!("{:.0}%", 100.0 * share) };
            message!("The largest gain is {}, which adds {gain} to its worth.", best.name_on_ship())
        }
        Some(_) => "No upgrade is shown to gain anything.".into(),
        None => "No upgrade could be weighed on these ships.".into(),
    });
}
