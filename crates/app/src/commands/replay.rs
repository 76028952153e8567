//! `replay`: one fight, roll by roll.

use std::cell::RefCell;
use std::rc::Rc;

use seatrial_kernel::{Frame, Keyword, LogLine};
use seatrial_report::{ReplayTurn, ShipState, Stream};
use seatrial_sim::Pairing;

use crate::prelude::*;
use crate::quantity;

/// What happened in one fight? Tells it roll by roll
#[derive(Args, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[command(after_help = "Examples:
  seatrial replay raider lantern --duel 7
  seatrial replay lancer@ram corsair --game vessel --seed 42")]
pub struct Replay {
    /// One side: SHIP[:COUNT][@POLICY], joined by +
    a: String,
    /// The other side
    b: String,
    /// Which duel, counted from 0; `seatrial duel` names one for each outcome
    #[arg(long, value_name = "K", default_value = "0", value_parser = quantity::duel_number)]
    duel: u64,
    #[command(flatten)]
    budget: FleetBudget,
}

impl Runnable for Replay {
    async fn run(&self, mut inputs: Inputs<'_>) -> Result<Document, Faults> {
        inputs.buy_fleets(self.budget);
        let (context, sides) = inputs.finish_with_pair([&self.a, &self.b])?;
        let (seed, duel) = (context.runner.seed(), self.duel);
        let pairing = context.runner.pairing(&context.game, sides.each_ref()).await;
        let sides = pairing.sides();
        let mut document = context.document(format!("{}, duel {duel}, seed {seed}", versus(sides)));
        let mut opening = vec![(0, document.title.clone())];
        for ((letter, side), policy) in
            SIDE_LETTERS.iter().zip(sides).zip(pairing.policies_in(seed, duel))
        {
            opening.push((1, format!("Side {letter} is {side}, with the policy {policy}")));
        }
        opening.extend(document.about.caveat.clone().map(|caveat| (1, caveat)));

        let recording = Rc::new(Recording { pairing, seed, duel, opening });
        let log = recording.clone().log();
        document.replay_turns = Some(recording.turns());
        document.blocks.push(Block::Log(log.clone()));
        Columns::<(u64, Line)>::new()
            .stored("line", |&(number, _)| Cell::integer(number))
            .stored("depth", |&(_, (depth, _))| Cell::integer(depth))
            .stored("text", |(_, (_, text))| Cell::text(text))
            .store_streamed(&mut document, "replay", move |sink| {
                let mut number = 0;
                log.each(|line| {
                    number += 1;
                    sink((number, line))
                })
            });
        Ok(document)
    }
}

/// A line of the log, with its indent.
type Line = (usize, String);

/// All that is needed to fight one duel again. A huge fight has a huge log, so the duel is fought
/// again for each reader and its log is never kept.
struct Recording {
    pairing: Pairing,
    seed: u64,
    duel: u64,
    opening: Vec<Line>,
}

impl Recording {
    /// Fights the duel. It calls `on_line` with each line of the log, and `on_frame` between turns.
    fn play(&self, on_line: &mut dyn FnMut(Line), on_frame: &mut dyn FnMut(Frame)) {
        self.opening.iter().cloned().for_each(&mut *on_line);
        let mut log = |LogLine { depth, text }| on_line((depth, text));
        let ending = self.pairing.replay(self.seed, self.duel, &mut log, on_frame);
        let winner = ending.outcome.winner().map(|side| &self.pairing.sides()[side]);
        let winner = winner.map_or(String::new(), |side| format!("{side} wins "));
        let (outcome, rounds) = (ending.outcome.name(), pluralize(ending.rounds, "round"));
        on_line((0, format!("outcome: {outcome} ({winner}after {rounds})")));
    }

    fn log(self: Rc<Self>) -> Stream<Line> {
        Stream::new(move |sink| {
            let mut result = Ok(());
            let mut on_line = |line| {
                if result.is_ok() {
                    result = sink(line)
                }
            };
            self.play(&mut on_line, &mut |_| {});
            result
        })
    }

    fn turns(self: Rc<Self>) -> Stream<ReplayTurn> {
        Stream::new(move |sink| {
            let (lines, mut ships, mut result) = (RefCell::new(Vec::new()), Vec::new(), Ok(()));
            self.play(&mut |line| lines.borrow_mut().push(line), &mut |frame| {
                let lines = lines.take();
                if result.is_ok() {
                    ships = Vec::from_iter(frame.map(|ship| ShipState {
                        name: ship.name.into(),
                        side: usize::from(ship.side == 'b'),
                        hp: ship.hp,
                        full_hp: ship.full_hp,
                        position: ship.position,
                        fate: ship.fate,
                    }));
                    if !lines.is_empty() {
                        result = sink(ReplayTurn { lines, ships: ships.clone() });
                    }
                }
            });
            result.and_then(|()| sink(ReplayTurn { lines: lines.take(), ships }))
        })
    }
}
