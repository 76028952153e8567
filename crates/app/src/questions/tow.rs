//! `tow`: what towing costs.

use seatrial_config::{Fault, Faults, Game, Ruleset};
use seatrial_kernel::limits;
use seatrial_kernel::vessel::{Hull, TooLarge};
use seatrial_report::{Cell, Document, Table, Verdict};

use crate::GameSource;
use crate::inputs::Inputs;
use crate::present::counted;

/// The section that towing is worked out from.
const HULLS: &str = "hulls";

fn hull(game: &Game, name: &str) -> Result<Hull, Fault> {
    match game.ruleset().home_of(HULLS) {
        None => game.entry(HULLS, "hull", name),
        Some(Ruleset { name: other, .. }) => {
            let message = format!(
                "the {} game has no towing; it belongs to the {other} game",
                game.ruleset().name
            );
            Err(Fault::new(message).help(format!("add --game {other}")))
        }
    }
}

pub fn answer(mut inputs: Inputs, typed: [&str; 2], helpers: u32) -> Result<Document, Faults> {
    inputs.within("helpers", helpers.into(), [0.0, limits::NUMBER.into()]);
    let given = inputs.request.game.clone();
    let with_hulls = || Some(inputs.open(&given).ok()?.ruleset().home_of(HULLS)?.name.into());
    let read = inputs
        .read(&GameSource { game: given.game.clone().or_else(with_hulls), ..given.clone() }, &[]);
    let [tower, towed] = typed.map(|name| inputs.faults.keep(hull(read.game.as_ref()?, name)));
    let (session, (tower, towed)) = inputs.finish(read, tower.zip(towed))?;
    let loss = tower.tow(&towed, helpers);

    let helped =
        if helpers > 0 { format!(" with {}", counted(helpers, "helper")) } else { String::new() };
    let mut document = session.document(format!("{} towing {}{helped}", tower.name, towed.name));
    let share = |percent: Option<u32>| {
        Cell::from(percent.map(|percent| Cell::rate(f64::from(percent) / 100.0)))
    };
    let record = vec![
        ("tower", Cell::text(&tower.name)),
        ("towed", Cell::text(&towed.name)),
        ("helpers", Cell::whole(helpers)),
        ("tactical_loss", share(loss.ok().map(|loss| loss.tactical))),
        ("cruising_loss", share(loss.ok().map(|loss| loss.cruising))),
        ("helpers_needed", loss.err().map(|refusal| Cell::whole(refusal.helpers_needed)).into()),
    ];
    document.store(Table::from_records("tow", [record]));
    document.findings.push(match loss {
        Ok(loss) => format!(
            "It loses {}% of its tactical speed and {}% of its cruising speed.",
            loss.tactical, loss.cruising
        ),
        Err(TooLarge { helpers_needed }) => {
            format!(
                "The rules forbid this tow. With {} of the tower's class, they would allow it.",
                counted(helpers_needed, "helper")
            )
        }
    });
    document.verdict = if loss.is_ok() { Verdict::Done } else { Verdict::Failed };
    Ok(document)
}
