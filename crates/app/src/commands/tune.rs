//! `tune`: which value of a key makes a fight fair.

use seatrial_config::values::ValueSeries;
use seatrial_sim::studies::tune::{TargetStatus, Trial, TuneResult, tune};

use super::key_values::{self, ValueRow, line_chart, only_a_price};
use super::search::propose;
use crate::pairings::{holds_columns, note_policies, stalemates, undecided};
use crate::prelude::*;
use crate::quantity;

/// Which value makes it fair? Searches one key for a target win rate
#[derive(Args, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[command(after_help = "Examples:
  seatrial tune ships.lantern.hp=200..600 lantern raider
  seatrial tune ships.skiff.cost=500..5000 skiff raider --budget 60k
  seatrial tune guns.heavy.damage=3d10..10d10 raider:4 warship --target 0.4")]
pub struct Tune {
    /// A dotted key, then the range to search
    #[arg(value_name = "KEY=FROM..TO")]
    values: String,
    /// The side whose win rate is tuned
    a: String,
    /// The other side
    b: String,
    /// The share of all duels that A should win
    #[arg(long, default_value = "0.5", value_parser = quantity::rate)]
    target: f64,
    #[command(flatten)]
    budget: FleetBudget,
}

impl Runnable for Tune {
    async fn run(&self, mut inputs: Inputs<'_>) -> Result<Document, Faults> {
        inputs.buy_fleets(self.budget);
        inputs.check_range("target", self.target, [0.0, 1.0]);
        let (loaded, values) =
            (inputs.load_game(), inputs.faults.ok_or_record(ValueSeries::parse(&self.values)));
        inputs.check_values(&loaded, values.as_ref());
        let sides = inputs.parse_pair(&loaded, [&self.a, &self.b]);
        inputs.check_affordable_at(&loaded, values.as_ref(), sides.as_slice().as_flattened());
        let (context, (values, sides)) = inputs.finish(loaded, values.zip(sides))?;

        let (runner, game) = (&context.runner, &context.game);
        let TuneResult { trials, status: reach, monotonic } =
            tune(runner, game, &values, sides.each_ref(), self.target).await?;
        let (key, best, target) = (&values.key, &trials[0], percent(self.target));
        let mut document = context.document(format!("Tuning {key} for {}", versus(&sides)));
        store(&mut document, runner, key, &trials);
        let mut in_order = Vec::from_iter(&trials);
        in_order.sort_by_key(|trial| trial.index);
        let points = Vec::from_iter(in_order.iter().map(|trial| (&*trial.value, &trial.row)));
        document.blocks.push(line_chart(key, self.target, &points));
        document.note(format!(
            "These are the values that the search tried. {} shows a second run, on fresh dice.",
            best.value
        ));
        note_policies(&mut document, runner, [(&best.row.sides, &best.row.policies)]);

        if !monotonic {
            document.finding(message!(
                "The curve is not monotonic: the win rate both rises and falls, so other values may suit too. {} shows them.",
                CommandName::Sweep
            ));
        }
        document.findings.extend(stalemates(game, [&best.row]));
        let result = message!(
            "{} = {}, {} wins {} on fresh dice{}",
            Term::key(key),
            &best.value,
            Term::side(&best.row.fleets()[0]),
            with_interval(best.rate(), Unit::Rate),
            undecided(&best.row.judged).map_or(String::new(), |rest| format!(", with {rest}")),
        );
        let is_only_a_price =
            || runner.budget().is_none() && values.changes_only_prices(game, &sides);
        document.finding(match reach {
            TargetStatus::Met => message!("With {}. That meets the target of {target}.", result),
            TargetStatus::Unconfirmed => message!(
                "With {}. That misses the target of {target}, but perhaps by luck: give it more duels.",
                result
            ),
            TargetStatus::SteppedOver => message!(
                "No value meets {target} exactly: the win rate steps over it. At the nearest, {}.",
                result
            ),
            TargetStatus::OutOfReach if is_only_a_price() => only_a_price(key),
            TargetStatus::OutOfReach => message!(
                "The target of {target} is out of reach in this range. At the nearest, {}.",
                result
            ),
        });
        document.findings.extend(context.assumptions([best.row.assumed]));
        if !matches!(reach, TargetStatus::OutOfReach) {
            propose(&mut document, &context, &values.apply(game, best.index)?)?;
        }
        Ok(document)
    }
}

fn store(document: &mut Document, runner: &Runner, key: &str, trials: &[Trial]) {
    let rows = trials.iter().map(|Trial { value, game_hash, row, seed, .. }| {
        (ValueRow::new(value, game_hash, row.clone()), *seed)
    });
    Columns::<(ValueRow, u64)>::new()
        .include(key_values::columns(runner, key), |(result, _)| result)
        .stored("dice_seed", |&(_, seed)| Cell::integer(seed))
        .include(holds_columns(), |(result, _)| &result.row)
        .store(document, "tune", rows);
}
