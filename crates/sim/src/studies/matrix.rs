//! Who beats whom, and for one pairing, why.

use seatrial_config::{Game, Side};
use seatrial_kernel::{Explanation, PolicyLine};

use super::{both_ways, pairs, swapped};
use crate::{Effort, Pairing, Runner, Tally};

const USUAL: Effort = Effort::Duels(100_000);

/// The result of one pairing. Each pair is side a's, then side b's.
#[derive(Clone, Debug)]
pub struct Row {
    /// Who fought.
    pub sides: [Side; 2],
    /// The policies that they followed, in words.
    pub policies: [String; 2],
    /// What they cost.
    pub costs: [u128; 2],
    /// How it went.
    pub tally: Tally,
}

impl Row {
    pub(crate) fn new(pairing: &Pairing, tally: Tally) -> Self {
        let costs = pairing.sides().each_ref().map(|side| pairing.game().cost(side));
        Self { sides: pairing.sides().clone(), policies: pairing.policies(), costs, tally }
    }

    pub(crate) fn mirrored(self) -> Self {
        Self {
            sides: swapped(self.sides),
            policies: swapped(self.policies),
            costs: swapped(self.costs),
            tally: self.tally.mirrored(),
        }
    }
}

/// Every ordered pair of `sides`, mirrors included, row by row.
pub fn matrix(runner: &Runner, game: &Game, sides: &[Side]) -> Vec<Row> {
    let runner = runner.or(USUAL);
    let rows = runner.stage("Fighting", true, pairs(sides.len(), true), |pair| {
        let pairing = runner.pairing(game, pair.map(|at| &sides[at]));
        Row::new(&pairing, runner.tally(&pairing))
    });
    both_ways(sides.len(), true, rows, Row::mirrored)
}

/// One row of the matrix.
pub fn duel(runner: &Runner, game: &Game, sides: [&Side; 2]) -> Row {
    let (runner, pairing) = (runner.or(USUAL), runner.pairing(game, sides));
    runner
        .stage("Fighting", true, vec![()], |()| Row::new(&pairing, runner.tally(&pairing)))
        .remove(0)
}

/// One row of the matrix, with what happened in its duels.
pub struct Explained<'g> {
    /// The result.
    pub row: Row,
    /// What happened.
    pub explanation: Explanation,
    /// For each side, the lines of its policies that no ship ever took.
    pub idle_lines: [Vec<&'g PolicyLine>; 2],
}

/// The same as [`duel`], and slower, since it counts every event.
pub fn explain<'g>(runner: &Runner, game: &'g Game, sides: [&Side; 2]) -> Explained<'g> {
    let pairing = runner.pairing(game, sides);
    let duels = runner.or(USUAL).unheard().set_count(&[&pairing]).expect("the effort is set");
    let runner = runner.with_effort(Effort::Duels(duels));
    let explanation =
        runner.stage("Fighting", true, vec![()], |()| runner.explain(&pairing, duels)).remove(0);
    let idle_lines = [0, 1].map(|side| {
        let (fielded, lines) =
            (pairing.fielded(side), game.catalog().lines.iter().zip(&explanation.lines));
        lines
            .filter(|(line, ran)| fielded.contains(&line.policy) && ran[side] == 0)
            .map(|(line, _)| line)
            .collect()
    });
    Explained { row: Row::new(&pairing, Tally::from(&explanation)), explanation, idle_lines }
}
