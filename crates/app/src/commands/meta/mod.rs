//! `meta`: the fleets that players will bring, and the ships and parts that they must have or never will.

pub mod findings;
mod tables;

use clap::ValueEnum;
use indexmap::IndexMap;
use seatrial_config::tree::Value;
use seatrial_config::{Edit, ShipGroup};
use seatrial_kernel::limits;
use seatrial_sim::studies::meta::{self as study, MetaOptions, meta};
use seatrial_sim::studies::prices::PricingOptions;

use super::search;
use super::value::{refuse_fleets, ships_in};
use crate::fleets::{not_for_sale, ships_for_sale};
use crate::prelude::*;
use crate::quantity;
pub use tables::add;

/// What will players field, and is any ship or part useless or compulsory?
#[derive(Args, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[command(after_help = "Examples:
  seatrial meta --budget 100k
  seatrial meta raider lantern warship --budget 120k
  seatrial meta --table field --out field.csv
  seatrial meta --out field.toml          Write a game whose roster is those fleets

Players may bring any ships within the budget, with one loadout of parts for each kind.")]
pub struct Meta {
    /// The ships that players may buy, each SHIP[@POLICY] [default: the roster's]
    #[arg(value_name = "SHIP")]
    roster: Vec<String>,
    /// The money for each side [default: the cost of the dearest ship]
    #[arg(long, value_name = "MONEY", value_parser = quantity::money)]
    budget: Option<u64>,
    /// Which table a CSV holds; a workbook and JSON hold them all
    #[arg(long, value_enum, default_value = "items")]
    table: FirstTable,
    #[command(flatten)]
    effort: SearchEffort,
}

/// The tables of `meta` that can come first. A doc comment on a variant would appear in `--help`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
enum FirstTable {
    Items,
    Field,
}

impl Runnable for Meta {
    fn output(&self) -> OutputKind {
        OutputKind::Proposal
    }

    async fn run(&self, mut inputs: Inputs<'_>) -> Result<Document, Faults> {
        let (budget, effort) = (inputs.budget(self.budget), inputs.effort(self.effort));
        let loaded = inputs.load_game();
        let sides = inputs.parse_sides(&loaded, &self.roster);
        if let Some(sides) = sides.as_deref().filter(|_| !self.roster.is_empty()) {
            inputs.faults.ok_or_record(refuse_fleets("meta", sides));
        }
        let ships = sides.as_deref().map(ships_in);
        let options = loaded.game.as_ref().zip(ships.clone()).and_then(|(game, ships)| {
            let budget = PricingOptions { ships: ships.clone(), budget, ..Default::default() }
                .budget_in(game);
            inputs.faults.ok_or_record(options(game, &ships, budget, effort))
        });
        let (context, (options, ships)) = inputs.finish(loaded, options.zip(ships))?;

        let context = context.for_pricing(1.0);
        let found = meta(&context.runner, &context.game, &options).await?;
        let mut document = context.document(heading(&found));
        add(&mut document, &context, &found);
        document.findings.extend(findings::field(&found));
        document.findings.extend(findings::problems(&found));
        document.findings.extend(findings::remarks(&found));
        document.list_finding("Left out of every fleet", not_for_sale(&context.game, &ships));
        document.findings.extend(context.assumptions([found.assumed]));
        let first = match self.table {
            FirstTable::Items => "items",
            FirstTable::Field => "field",
        };
        document.tables.sort_by_key(|table| table.name != first);
        let roster = Value::texts(found.field.iter().map(|(fleet, _)| fleet.side.as_ref()));
        let game = found.game.edit([Edit::new(["fight", "roster"], roster)])?;
        search::propose(&mut document, &context, &game)?;
        Ok(document)
    }
}

pub fn heading(found: &study::Meta) -> String {
    format!("What players would field for {}", thousands(found.budget))
}

/// Returns the options of a study of some ships, if the budget buys one and not too many of any.
pub fn options(
    game: &Game,
    ships: &[ShipGroup],
    budget: u128,
    effort: u32,
) -> Result<MetaOptions, Fault> {
    // A ship that is listed under several policies is still one kind, and may choose among them all.
    let mut kinds = IndexMap::<usize, ShipGroup>::new();
    for ship in ships_for_sale(game, ships) {
        kinds.entry(ship.ship).and_modify(|known| known.policy = None).or_insert(ship);
    }
    let for_sale = Vec::from_iter(kinds.into_values());
    let cheapest =
        for_sale.iter().map(|&ship| game.side_of([ship])).min_by_key(|ship| game.cost(ship));
    let Some(cheapest) = cheapest else {
        let fault = Fault::new(message!(
            "players can buy none of the ships: {}",
            not_for_sale(game, ships).unwrap_or_default()
        ));
        return Err(fault.help("give a ship a `cost` above 0"));
    };
    match budget / game.cost(&cheapest) {
        0 => {
            let price = thousands(game.cost(&cheapest));
            let message = format!(
                "a budget of {} buys no ship, since the cheapest, `{cheapest}`, costs {price}",
                thousands(budget)
            );
            Err(Fault::new(message).help(message!("raise {}", OptionName::Budget)))
        }
        copies if copies > limits::SHIPS.into() => {
            let fault = Fault::new(game.check_budget(&cheapest, budget).err().unwrap_or_default());
            Err(fault.help(message!("lower {}, or leave that ship out", OptionName::Budget)))
        }
        _ => Ok(MetaOptions { ships: for_sale, budget, effort }),
    }
}
