//! `replay`: one fight, roll by roll.

use std::cell::RefCell;
use std::sync::Arc;

use seatrial_config::Faults;
use seatrial_kernel::{LogLine, Scene, Word};
use seatrial_report::{Block, Cell, Data, Document, Ship, Stream, Turn};
use seatrial_sim::Pairing;

use crate::inputs::Inputs;
use crate::present::{counted, versus};

type Line = (usize, String);

/// A huge fight has a huge log, so it is fought again for each reader and never kept.
struct Replay {
    pairing: Pairing,
    seed: u64,
    duel: u64,
    opening: Vec<Line>,
}

impl Replay {
    fn tell(&self, say: &mut dyn FnMut(Line), scene: &mut dyn FnMut(Scene)) {
        self.opening.iter().cloned().for_each(&mut *say);
        let ending = self.pairing.film(
            self.seed,
            self.duel,
            &mut |LogLine { depth, text }| say((depth, text)),
            scene,
        );
        let winner = ending
            .outcome
            .winner()
            .map_or(String::new(), |side| format!("{} wins ", self.pairing.sides()[side]));
        say((
            0,
            format!(
                "outcome: {} ({winner}after {})",
                ending.outcome.name(),
                counted(ending.rounds, "round")
            ),
        ));
    }

    fn log(self: Arc<Self>) -> Stream<Line> {
        Stream::new(move |sink| {
            let mut told = Ok(());
            self.tell(
                &mut |line| {
                    if told.is_ok() {
                        told = sink(line)
                    }
                },
                &mut |_| {},
            );
            told
        })
    }

    fn film(self: Arc<Self>) -> Stream<Turn> {
        Stream::new(move |sink| {
            let (lines, mut ships, mut told) = (RefCell::new(Vec::new()), Vec::new(), Ok(()));
            self.tell(&mut |line| lines.borrow_mut().push(line), &mut |scene| {
                let lines = lines.take();
                if told.is_ok() {
                    ships = Vec::from_iter(scene.map(|ship| Ship {
                        name: ship.name.into(),
                        side: usize::from(ship.side == 'b'),
                        hp: ship.hp,
                        full_hp: ship.full_hp,
                        position: ship.position,
                    }));
                    if !lines.is_empty() {
                        told = sink(Turn { lines, ships: ships.clone() });
                    }
                }
            });
            told.and_then(|()| sink(Turn { lines: lines.take(), ships }))
        })
    }
}

pub async fn answer(inputs: Inputs<'_>, typed: [&str; 2], duel: u64) -> Result<Document, Faults> {
    let (session, sides) = inputs.with_pair(typed)?;
    let (seed, pairing) =
        (session.runner.seed(), session.runner.pairing(&session.game, sides.each_ref()).await);
    let sides = pairing.sides();
    let mut document = session.document(format!("{}, duel {duel}, seed {seed}", versus(sides)));
    let mut opening = vec![(0, document.title.clone())];
    for ((name, side), policy) in ["a", "b"].iter().zip(sides).zip(pairing.policies_in(seed, duel))
    {
        opening.push((1, format!("Side {name} is {side}, with the policy {policy}")));
    }
    opening.extend(document.about.caveat.clone().map(|caveat| (1, caveat)));

    let replay = Arc::new(Replay { pairing, seed, duel, opening });
    let log = replay.clone().log();
    document.film = Some(replay.film());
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
