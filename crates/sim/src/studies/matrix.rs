//! Who beats whom, and for one pairing, why.

use seatrial_config::{AssumptionSet, Game, Side};
use seatrial_kernel::policy::PolicyLine;
use seatrial_kernel::{Explanation, Outcome};

use crate::run::pair_table::{Pairs, swapped};
use crate::run::sample::scaled_duels;
use crate::{Accumulator, Effort, Mirror, PairTable, Pairing, Purchase, Runner, Tally};

/// The duels of a small fight in a round robin.
const ROUND_ROBIN_DUELS: u64 = 2_048;

/// The result of one pairing. Each array holds side a's value, then side b's.
#[derive(Clone, Debug)]
pub struct MatrixRow {
    /// The sides as the caller named them.
    pub sides: [Side; 2],
    /// The fleets that the budget bought, if there was one.
    pub bought: Option<Box<Purchase>>,
    /// The rules that the sides' policies can use and that the rulebook lacks.
    pub assumed: AssumptionSet,
    /// The sides' policies, in words.
    pub policies: [String; 2],
    /// What the sides cost, if they have prices.
    pub costs: [Option<u128>; 2],
    /// The duels' outcomes and lengths.
    pub tally: Tally,
    /// The same duels as the tactics count them. Where fleeing loses, a side that flees gives its foe a win.
    pub judged: Tally,
}

impl MatrixRow {
    pub(crate) fn new(runner: &Runner, pairing: &Pairing, tally: Tally) -> Self {
        let costs = pairing.sides().each_ref().map(|side| pairing.game.price(side));
        let anyone_fled = tally.count(Outcome::AFled) + tally.count(Outcome::BFled) > 0;
        let assumed = pairing.assumed();
        let assumed = if anyone_fled { assumed } else { pairing.game.without_fleeing(assumed) };
        Self {
            sides: pairing.requested.clone(),
            bought: pairing.bought(),
            assumed,
            policies: pairing.policies(),
            costs,
            tally,
            judged: runner.judged(tally),
        }
    }

    /// Returns the fleets that fought.
    pub fn fleets(&self) -> &[Side; 2] {
        self.bought.as_ref().map_or(&self.sides, |bought| &bought.fleets)
    }

    /// Seats two sides, and fights for as long as the effort says.
    pub(crate) async fn fight(runner: &Runner, game: &Game, sides: [&Side; 2]) -> Self {
        Self::measure(runner, &runner.pairing(game, sides).await).await
    }

    /// Fights a seated pairing for as long as the effort says.
    pub(crate) async fn measure(runner: &Runner, pairing: &Pairing) -> Self {
        Self::new(runner, pairing, runner.fight(pairing).await)
    }
}

impl Mirror for MatrixRow {
    fn mirrored(self) -> Self {
        Self {
            sides: swapped(self.sides),
            bought: self.bought.map(Purchase::mirrored),
            assumed: self.assumed,
            policies: swapped(self.policies),
            costs: swapped(self.costs),
            tally: self.tally.mirrored(),
            judged: self.judged.mirrored(),
        }
    }
}

fn fighting_stage(runner: &Runner, pairings: usize) -> Runner {
    runner.with_default_effort(Effort::Duels(100_000)).stage("Fighting", true, pairings)
}

/// Fights each two of `sides`, and each against itself.
pub async fn matrix(runner: &Runner, game: &Game, sides: &[Side]) -> PairTable<MatrixRow> {
    let pairs = Pairs { sides: sides.len(), diagonal: true };
    let fight = async |runner, pair: [usize; 2]| {
        MatrixRow::fight(&runner, game, pair.map(|at| &sides[at])).await
    };
    PairTable::fill(&fighting_stage(runner, pairs.count()), pairs, fight).await
}

/// Fights each two different `fleets`, with fewer duels for larger ones. `effort` multiplies the duels.
pub async fn round_robin(
    runner: &Runner,
    game: &Game,
    fleets: &[Side],
    effort: u32,
) -> PairTable<MatrixRow> {
    let pairs = Pairs { sides: fleets.len(), diagonal: false };
    let fight = async |runner: Runner, pair: [usize; 2]| {
        let ships = fleets[pair[0]].ship_count() + fleets[pair[1]].ship_count();
        let usual = scaled_duels(ROUND_ROBIN_DUELS * u64::from(effort), ships);
        let runner = runner.with_effort(Effort::Duels(runner.final_duels(ships).unwrap_or(usual)));
        MatrixRow::fight(&runner, game, pair.map(|at| &fleets[at])).await
    };
    let runner = runner.stage("Fighting at equal budgets", false, pairs.count());
    PairTable::fill(&runner, pairs, fight).await
}

/// Fights one row of the matrix.
pub async fn duel(runner: &Runner, game: &Game, sides: [&Side; 2]) -> MatrixRow {
    MatrixRow::fight(&fighting_stage(runner, 1), game, sides).await
}

/// One row of the matrix, with what happened in its duels.
pub struct ExplainedRow {
    /// The result of the pairing.
    pub row: MatrixRow,
    /// The counts of every event.
    pub explanation: Explanation,
    /// For each side, the policy lines that no ship ever ran, each with its policy's index in the catalog.
    pub unused_lines: [Vec<(usize, PolicyLine)>; 2],
}

/// Fights as [`duel`] does, but also counts every event, which is slower.
pub async fn explain(runner: &Runner, game: &Game, sides: [&Side; 2]) -> ExplainedRow {
    let runner = fighting_stage(runner, 1);
    let pairing = runner.pairing(game, sides).await;
    let explanation: Explanation = runner.fight(&pairing).await;
    let unused_lines = [0, 1].map(|side| {
        let mut unused = Vec::new();
        for policy in pairing.policies_used(side) {
            let runs = explanation.lines[side].get(&policy);
            for (at, line) in game.rules().lines(policy).into_iter().enumerate() {
                let has_run = runs.and_then(|runs| runs.get(at)).is_some_and(|&runs| runs > 0);
                unused.extend(
                    (!has_run && !game.catalog().has_no_effect(&line)).then_some((policy, line)),
                );
            }
        }
        unused
    });
    ExplainedRow {
        row: MatrixRow::new(&runner, &pairing, explanation.tally()),
        explanation,
        unused_lines,
    }
}
