//! Who beats whom, and for one pairing, why.

use seatrial_config::{Assumed, Game, Side};
use seatrial_kernel::policy::PolicyLine;
use seatrial_kernel::{Explanation, Outcome};

use crate::run::sample::scaled_duels;
use crate::run::square::{Pairs, swapped};
use crate::{Bought, Count, Effort, Mirror, Pairing, Runner, Square, Tally};

const USUAL: Effort = Effort::Duels(100_000);
/// The duels of a small fight in a round robin.
const ROUND_ROBIN_DUELS: u64 = 2_048;

/// The result of one pairing. Each pair is side a's, then side b's.
#[derive(Clone, Debug)]
pub struct Row {
    /// As they were asked for.
    pub sides: [Side; 2],
    /// What a budget made of them.
    pub bought: Option<Box<Bought>>,
    /// What their policies can bring in.
    pub assumed: Assumed,
    /// The policies that they followed, in words.
    pub policies: [String; 2],
    /// What they cost, if they have prices.
    pub costs: [Option<u128>; 2],
    /// How it went.
    pub tally: Tally,
    /// The same duels as the tactics score them: where a side that flees has lost, its flights are its foe's wins.
    pub judged: Tally,
}

impl Row {
    pub(crate) fn new(runner: &Runner, pairing: &Pairing, tally: Tally) -> Self {
        let costs = pairing.sides().each_ref().map(|side| pairing.game().price(side));
        let has_flights = tally.count(Outcome::AFled) + tally.count(Outcome::BFled) > 0;
        let assumed = pairing.assumed();
        let assumed = if has_flights { assumed } else { pairing.game().without_flight(assumed) };
        Self {
            sides: pairing.asked().clone(),
            bought: pairing.bought(),
            assumed,
            policies: pairing.policies(),
            costs,
            tally,
            judged: runner.judged(tally),
        }
    }

    /// Who fought.
    pub fn fleets(&self) -> &[Side; 2] {
        self.bought.as_ref().map_or(&self.sides, |bought| &bought.fleets)
    }

    /// Seats two sides, and fights for as long as the effort says.
    pub(crate) async fn fight(runner: &Runner, game: &Game, sides: [&Side; 2]) -> Self {
        let pairing = runner.pairing(game, sides).await;
        Self::new(runner, &pairing, runner.count(&pairing).await)
    }
}

impl Mirror for Row {
    fn mirrored(self) -> Self {
        Self {
            sides: swapped(self.sides),
            bought: Bought::mirrored(self.bought),
            assumed: self.assumed,
            policies: swapped(self.policies),
            costs: swapped(self.costs),
            tally: self.tally.mirrored(),
            judged: self.judged.mirrored(),
        }
    }
}

/// Each two of `sides`, and each against itself.
pub async fn matrix(runner: &Runner, game: &Game, sides: &[Side]) -> Square<Row> {
    let pairs = Pairs { sides: sides.len(), mirrors: true };
    let fight =
        async |runner, pair: [usize; 2]| Row::fight(&runner, game, pair.map(|at| &sides[at])).await;
    Square::fill(&runner.or(USUAL).stage("Fighting", true, pairs.count()), pairs, fight).await
}

/// Each two different `fleets`, with fewer duels for larger ones. `effort` is how hard to try, from 1.
pub async fn round_robin(
    runner: &Runner,
    game: &Game,
    fleets: &[Side],
    effort: u32,
) -> Square<Row> {
    let pairs = Pairs { sides: fleets.len(), mirrors: false };
    let fight = async |runner: Runner, pair: [usize; 2]| {
        let ships = fleets[pair[0]].ships() + fleets[pair[1]].ships();
        let usual = scaled_duels(ROUND_ROBIN_DUELS * u64::from(effort), ships);
        let runner = runner.with_effort(Effort::Duels(runner.final_duels(ships).unwrap_or(usual)));
        Row::fight(&runner, game, pair.map(|at| &fleets[at])).await
    };
    Square::fill(&runner.stage("Fighting at equal budgets", false, pairs.count()), pairs, fight)
        .await
}

/// One row of the matrix.
pub async fn duel(runner: &Runner, game: &Game, sides: [&Side; 2]) -> Row {
    Row::fight(&runner.or(USUAL).stage("Fighting", true, 1), game, sides).await
}

/// One row of the matrix, with what happened in its duels.
pub struct Explained {
    /// The result.
    pub row: Row,
    /// What happened.
    pub explanation: Explanation,
    /// For each side, the lines that no ship ever took, each with its policy's place in the catalog.
    pub idle_lines: [Vec<(usize, PolicyLine)>; 2],
}

/// The same as [`duel`], and slower, since it counts every event.
pub async fn explain(runner: &Runner, game: &Game, sides: [&Side; 2]) -> Explained {
    let runner = runner.or(USUAL).stage("Fighting", true, 1);
    let pairing = runner.pairing(game, sides).await;
    let explanation: Explanation = runner.count(&pairing).await;
    let idle_lines = [0, 1].map(|side| {
        let idle = pairing.fielded(side).into_iter().flat_map(|policy| {
            let runs = explanation.lines[side].get(&policy).into_iter().flatten();
            let lines = game.rules().lines(policy).into_iter();
            lines
                .zip(runs.chain(std::iter::repeat(&0)))
                .filter(|(line, runs)| **runs == 0 && !game.catalog().is_moot(line))
                .map(move |(line, _)| (policy, line))
        });
        idle.collect()
    });
    Explained { row: Row::new(&runner, &pairing, explanation.tally()), explanation, idle_lines }
}
