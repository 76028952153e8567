//! `replay`: one fight, roll by roll.

use seatrial_config::Faults;
use seatrial_kernel::{LogLine, Word};
use seatrial_report::{Block, Cell, Data, Document, Stream};

use crate::inputs::Inputs;
use crate::present::{counted, versus};

pub async fn answer(inputs: Inputs<'_>, typed: [&str; 2], duel: u64) -> Result<Document, Faults> {
    let (session, sides) = inputs.with_pair(typed)?;
    let (seed, pairing) =
        (session.runner.seed(), session.runner.pairing(&session.game, sides.each_ref()).await);
    let sides = pairing.sides().clone();
    let mut document = session.document(format!("{}, duel {duel}, seed {seed}", versus(&sides)));
    let mut opening = vec![(0, document.title.clone())];
    for ((name, side), policy) in ["a", "b"].iter().zip(&sides).zip(pairing.policies_in(seed, duel))
    {
        opening.push((1, format!("Side {name} is {side}, with the policy {policy}")));
    }
    opening.extend(document.about.caveat.clone().map(|caveat| (1, caveat)));

    // A huge fight has a huge log, so it is fought again for each reader and never kept.
    let log = Stream::new(move |sink| {
        let mut told = opening.iter().cloned().try_for_each(&mut *sink);
        let ending = pairing.replay(seed, duel, &mut |LogLine { depth, text }| {
            if told.is_ok() {
                told = sink((depth, text));
            }
        });
        told?;
        let winner =
            ending.outcome.winner().map_or(String::new(), |side| format!("{} wins ", sides[side]));
        sink((
            0,
            format!(
                "outcome: {} ({winner}after {})",
                ending.outcome.name(),
                counted(ending.rounds, "round")
            ),
        ))
    });
    document.blocks.push(Block::Log(log.clone()));
    let rows = Stream::new(move |sink| {
        let mut line = 0_u64;
        log.each(|(depth, text)| {
            line += 1;
            sink(vec![Cell::whole(line), Cell::whole(depth), Cell::Text(text)])
        })
    });
    document.store(Data {
        name: "replay",
        columns: ["line", "depth", "text"].map(Into::into).into(),
        rows,
    });
    Ok(document)
}
