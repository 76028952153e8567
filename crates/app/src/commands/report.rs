//! `report`: the results of several other commands, on one page.

use std::rc::Rc;

use seatrial_sim::studies::audit::{audit, even_fleets};
use seatrial_sim::studies::break_even::break_evens;
use seatrial_sim::studies::matrix::{MatrixRow, matrix};
use seatrial_sim::studies::meta as study;
use seatrial_sim::studies::prices::PricingOptions;
use seatrial_sim::studies::tactics::own_and_best;
use seatrial_sim::{Mirror, PairTable, Tactics, Tally};

use super::{meta, value};
use crate::inputs::unpriced_ships;
use crate::options::PricingArgs;
use crate::pairings::{result_columns, undecided};
use crate::prelude::*;

/// Tactics and rulings take many fights for each pairing, so a large roster gets a sample this big.
const MAX_STUDIED_PAIRINGS: usize = 12;
/// The best tactics get a finding if they move a win rate this far.
const LARGE_TACTICS_CHANGE: f64 = 0.1;

/// All of it, on one page to read and share
#[derive(Args, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[command(after_help = "Examples:
  seatrial report
  seatrial report --ships fleet.xlsx --out fleet.html --out fleet-results.xlsx

With no --out, it writes report.html.")]
pub struct Report {
    /// Sides, each SHIP[:COUNT][@POLICY] [default: the roster]
    #[arg(value_name = "SIDE")]
    sides: Vec<String>,
    #[command(flatten)]
    pricing: PricingArgs,
}

impl Runnable for Report {
    fn output(&self) -> OutputKind {
        OutputKind::Page
    }

    async fn run(&self, mut inputs: Inputs<'_>) -> Result<Document, Faults> {
        let loaded = inputs.load_game();
        let sides = inputs.parse_sides(&loaded, &self.sides);
        let ships = sides.as_deref().map(value::ships_in);
        let options = value::read_pricing_options(&mut inputs, &loaded, ships, &self.pricing);
        let (context, (sides, options)) = inputs.finish(loaded, sides.zip(options))?;
        let (runner, game, ships) = (&context.runner, &context.game, &options.ships);
        let mut document = context.document(format!("{}: balance report", game.title()));

        let pair_table = Rc::new(matrix(&runner.subtask(0.03), game, &sides).await);
        document.heading("Who beats whom");
        super::matrix::add(&mut document, &context, &sides, &pair_table);
        document.move_findings_to_body();
        document.heading("The ships");
        super::ships::add_stats(&mut document, game, |ship| {
            ships.iter().any(|part| part.ship == ship)
        });
        let price_advice = match list(unpriced_ships(game, &sides).iter().map(Term::side)) {
            Some(unpriced) => {
                vec![message!("Prices are not judged, since there is no cost for {}.", unpriced)]
            }
            None if ships.len() > 1 => add_prices(&mut document, &context, &options).await?,
            None => Vec::new(),
        };
        let mut advice = add_field(&mut document, &context, &options).await?;
        advice.extend(price_advice);
        add_lengths(&mut document, &sides, &pair_table);

        let pairings =
            sample(even_fleets(&break_evens(&runner.subtask(0.05), game, ships, 1).await), &sides);
        let compared = own_and_best(&runner.subtask(0.4), game, &pairings).await;
        add_tactics(&mut document, &compared);
        document.heading("Rulings that matter");
        let trials = audit(runner, game, game.ruling_variations()?, &pairings).await;
        super::audit::rulings::add(&mut document, &context, &pairings, &trials, false);
        document.move_findings_to_body();

        advice.extend(super::audit::rulings::advice(&context, &pairings, &trials));
        advice.extend(tactics_advice(&context, &compared));
        document.findings = if advice.is_empty() {
            vec!["Nothing here calls for a change.".into()]
        } else {
            advice
        };
        Ok(document)
    }
}

/// Picks the pairings to study from the even fleets, or from `sides` if there are none of those.
fn sample(even_fleets: Vec<[Side; 2]>, sides: &[Side]) -> Vec<[Side; 2]> {
    let pairings =
        if even_fleets.is_empty() { super::audit::all_pairings(sides) } else { even_fleets };
    let count = pairings.len().min(MAX_STUDIED_PAIRINGS);
    (0..count).map(|index| pairings[index * pairings.len() / count].clone()).collect()
}

/// Adds the sections on prices, and returns advice on which to change.
async fn add_prices(
    document: &mut Document,
    context: &Context<'_>,
    options: &PricingOptions,
) -> Result<Vec<Message>, Faults> {
    // The heading and the findings come first, but the findings are known only at the end.
    let mut sections = context.document("");
    let (mut fair, proposed) =
        value::add_prices(&mut sections, &context.for_pricing(0.15), options).await?;
    value::add_limits(&mut sections, &context.for_pricing(0.15), &mut fair, &proposed).await;
    sections.findings.extend(context.assumptions([fair.assumed]));
    document.heading(value::prices::heading(&fair));
    // With no fair price there is no chart for the findings to introduce, and they come last.
    if fair.prices.iter().all(|price| price.worth.is_none()) {
        sections.move_findings_to_body();
    }
    document.blocks.extend(sections.findings.into_iter().map(Block::Text).chain(sections.blocks));
    document.tables.extend(sections.tables);

    let mut advice = value::findings::advice(&fair, &proposed);
    if !advice.is_empty() {
        let is_own = context.settings.sampling.tactics == Some(Tactics::Own);
        let played = if is_own { "" } else { ", with ships played to win" };
        let basis =
            message!("Those prices are for fights of {} a side{played}.", thousands(fair.budget));
        advice.push(context.with_assumptions(basis, fair.assumed));
    }
    Ok(advice)
}

/// Adds what players would field, and returns the ships and parts that are too weak or compulsory.
async fn add_field(
    document: &mut Document,
    context: &Context<'_>,
    pricing: &PricingOptions,
) -> Result<Vec<Message>, Faults> {
    let (game, context) = (&context.game, context.for_pricing(0.5));
    let options = match meta::options(game, &pricing.ships, pricing.budget_in(game), pricing.effort)
    {
        Ok(options) => options,
        Err(fault) => {
            document.heading("What players would field");
            document.text(message!("This was not worked out, because {}.", fault.message));
            return Ok(Vec::new());
        }
    };
    let found = study::meta(&context.runner, game, &options).await?;
    document.heading(meta::heading(&found));
    let findings = meta::findings::field(&found).into_iter().chain(meta::findings::remarks(&found));
    document.blocks.extend(findings.chain(context.assumptions([found.assumed])).map(Block::Text));
    meta::add(document, &context, &found);
    Ok(meta::findings::problems(&found))
}

fn add_lengths(document: &mut Document, sides: &[Side], pair_table: &PairTable<MatrixRow>) {
    document.heading("Fight lengths");
    document.text("The mean length of each pairing, in rounds:");
    document.blocks.push(super::matrix::heat_map(
        sides,
        pair_table,
        Unit::Amount,
        Tally::mean_rounds,
    ));
    let rounds = |row: &MatrixRow| row.tally.mean_rounds().value;
    let by_length = |one: &&MatrixRow, other: &&MatrixRow| rounds(one).total_cmp(&rounds(other));
    let rows = pair_table.unordered().iter();
    if let (Some(shortest), Some(longest), 2..) =
        (rows.clone().min_by(by_length), rows.max_by(by_length), sides.len())
    {
        let [shortest, longest] = [shortest, longest]
            .map(|row| message!("{} rounds ({})", amount(rounds(row)), pairing(&row.sides)));
        document.text(message!("Fights last from {} to {}.", shortest, longest));
    }
}

fn a_wins(row: &MatrixRow) -> Estimate {
    row.tally.rate(Outcome::AWins)
}

/// Adds each pairing's result with the ships' own policies, and with their best.
fn add_tactics(document: &mut Document, compared: &[[MatrixRow; 2]]) {
    let rows = compared.iter().flat_map(|[own, best]| [(own, Tactics::Own), (best, Tactics::Best)]);
    Columns::<(&MatrixRow, Tactics)>::new()
        .include(result_columns(), |(row, _)| row)
        .stored("tactics", |(_, tactics)| tactics.name().into())
        .store(document, "tactics", rows);
    document.heading("Tactics");
    document.text("Near-even fleets with their own policies, and then with each side's best mix of all the policies, where a flight is no loss:");
    Columns::<[MatrixRow; 2]>::new()
        .shown("a v b", |[own, _]| Cell::text(versus(&own.sides)))
        .shown("a wins", |[own, _]| Cell::rate(a_wins(own).value))
        .shown("Best for a", |[_, best]| Cell::text(&best.policies[0]))
        .shown("Best for b", |[_, best]| Cell::text(&best.policies[1]))
        .shown("Then a wins", |[_, best]| Cell::rate(a_wins(best).value))
        .shown(INTERVAL, |[_, best]| interval(a_wins(best), Unit::Rate))
        .shown("Nobody wins", |[_, best]| Cell::Text(undecided(&best.tally).unwrap_or_default()))
        .show(document, compared);
}

/// Returns advice on the pairing that the best tactics change most, if that change is large.
fn tactics_advice(context: &Context, compared: &[[MatrixRow; 2]]) -> Option<Message> {
    let change = |[own, best]: &[MatrixRow; 2]| (a_wins(best).value - a_wins(own).value).abs();
    let either_way =
        compared.iter().flat_map(|rows| [rows.clone().map(MatrixRow::mirrored), rows.clone()]);
    let [own, best] = &either_way
        .max_by(|one, other| change(one).total_cmp(&change(other)))
        .filter(|rows| change(rows) >= LARGE_TACTICS_CHANGE)?;
    let [a, b] = own.sides.each_ref().map(Term::side);
    let [before, after] = [own, best].map(|row| percent(a_wins(row).value));
    let advice = message!(
        "Check that your players' tactics are the ones assumed: {} beats {} {before} of the time, but {after} when both play their best and a flight is no loss.",
        a,
        b
    );
    Some(context.with_assumptions(advice, best.assumed))
}
