//! `tune`: which value of a key makes a fight fair.

use seatrial_config::Faults;
use seatrial_config::values::Values;
use seatrial_report::{Cell, Document, Table, Unit};
use seatrial_sim::studies::tune::{Reach, Tuned, tune};

use super::search::propose;
use super::sweep::{curve, only_a_price, record};
use crate::inputs::Inputs;
use crate::present::{
    holds_record, note_policies, percent, stalemates, undecided, versus, with_interval,
};

pub async fn answer(
    mut inputs: Inputs<'_>,
    values: &str,
    typed: [&str; 2],
    level: f64,
) -> Result<Document, Faults> {
    inputs.within("target", level, [0.0, 1.0]);
    let (read, values) = (inputs.game(), inputs.faults.keep(Values::parse(values)));
    inputs.try_out(&read, values.as_ref());
    let sides = inputs.pair(&read, typed);
    inputs.can_buy_at(&read, values.as_ref(), sides.as_ref().map(|sides| &sides[..]));
    let (session, (values, sides)) = inputs.finish(read, values.zip(sides))?;

    let Tuned { trials, reach, monotonic } =
        tune(&session.runner, &session.game, &values, sides.each_ref(), level).await?;
    let (key, best, target) = (&values.key, &trials[0], percent(level));

    let mut document = session.document(format!("Tuning {key} for {}", versus(&sides)));
    let records = trials.iter().map(|trial| {
        let mut record = record(
            session.runner.seed(),
            session.runner.tactics(),
            [key, &trial.value, &trial.game_hash],
            &trial.row,
        );
        record.push(("dice_seed", Cell::whole(trial.seed)));
        record.extend(holds_record(&trial.row));
        record
    });
    document.store(Table::from_records("tune", records));
    let mut in_order: Vec<_> = trials.iter().collect();
    in_order.sort_by_key(|trial| trial.place);
    document.blocks.push(curve(
        key,
        level,
        in_order.iter().map(|trial| (&trial.value, &trial.row)),
    ));
    document.note(format!(
        "These are the values that the search tried. {} shows a second run, on fresh dice.",
        best.value
    ));
    note_policies(&mut document, &session.runner, [(&best.row.sides, &best.row.policies)]);

    if !monotonic {
        document.findings.push("The curve is not monotonic: the win rate both rises and falls, so other values may suit too. `seatrial sweep` shows them.".into());
    }
    document.findings.extend(stalemates(&session.game, [&best.row]));
    let rest = Some(undecided(&best.row.judged))
        .filter(|told| !told.is_empty())
        .map_or(String::new(), |told| format!(", with {told}"));
    let result = format!(
        "{key} = {}, {} wins {} on fresh dice{rest}",
        best.value,
        best.row.fleets()[0],
        with_interval(best.rate(), Unit::Rate)
    );
    document.findings.push(match reach {
        Reach::Met => format!("With {result}. That meets the target of {target}."),
        Reach::Unconfirmed => format!("With {result}. That misses the target of {target}, but perhaps by luck: give it more duels."),
        Reach::SteppedOver => format!(
            "No value meets {target} exactly: the win rate steps over it. At the nearest, {result}."
        ),
        Reach::OutOfReach if session.runner.budget().is_none() && values.changes_only_prices(&session.game, &sides) => only_a_price(key),
        Reach::OutOfReach => format!(
            "The target of {target} is out of reach in this range. At the nearest, {result}."
        ),
    });
    document.findings.extend(session.rests_on([best.row.assumed]));
    if !matches!(reach, Reach::OutOfReach) {
        propose(&mut document, &values.apply(&session.game, best.place)?, &session.opened)?;
    }
    Ok(document)
}
