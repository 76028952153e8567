//! A quick look at whether another written policy would do much better for either side.

use seatrial_config::{Game, Part, Side};
use seatrial_kernel::Outcome;

use super::matrix::Row;
use crate::run::runner::Branch;
use crate::{Effort, Pairing, Runner, Tally};

/// A win rate that is this much higher is worth telling of.
pub const A_LOT: f64 = 0.10;
const MOST_DUELS: u64 = 10_000;
/// With fewer for each policy, the best of them is mostly the luckiest.
const FEWEST_EACH: u64 = 5;

/// One side under another policy, while its enemy keeps its own.
#[derive(Clone, Debug)]
pub struct Switch {
    /// 0 for a, and 1 for b.
    pub side: usize,
    /// On dice that did not choose the policy.
    pub row: Row,
}

/// The most promising other policy of each side that has room to do a lot better. It takes at most a
/// tenth as many duels as `fought` had: half to choose, and half to measure.
pub async fn other_policies(runner: &Runner, game: &Game, fought: &Row) -> Vec<Switch> {
    let wins = |side: usize, tally: &Tally| tally.rate(Outcome::won_by(side)).value;
    let with_room = Vec::from_iter((0..2).filter(|&side| wins(side, &fought.tally) <= 1.0 - A_LOT));
    let duels = (fought.tally.duels() / 10).min(MOST_DUELS) / 2 / with_room.len().max(1) as u64;
    let runner = runner.branch(Branch::OtherPolicies).stage("Trying other policies", false, 2);
    let fight = async |runner: Runner, (sides, duels): (&[Side; 2], u64)| {
        let pairing = Pairing::pure(game, sides.each_ref(), [None; 2]);
        Row::new(&runner, &pairing, runner.with_effort(Effort::Duels(duels)).count(&pairing).await)
    };
    let look = async |runner: Runner, &side: &usize| {
        let others = (0..game.catalog().policies.len())
            .filter(|&policy| game.catalog().policies[policy] != fought.policies[side]);
        let others = Vec::from_iter(others.map(|policy| {
            let mut sides = fought.fleets().clone();
            sides[side] = game.side_of(
                sides[side].parts().iter().map(|&part| Part { policy: Some(policy), ..part }),
            );
            sides
        }));
        let each = duels.checked_div(others.len() as u64).filter(|&each| each >= FEWEST_EACH)?;
        let tried = runner.part(0.5).each(others.iter().map(|sides| (sides, each)), fight).await;
        let best = tried
            .iter()
            .min_by(|one, other| wins(side, &other.tally).total_cmp(&wins(side, &one.tally)))?;
        Some(Switch {
            side,
            row: fight(runner.branch(Branch::OtherPolicies), (&best.sides, duels)).await,
        })
    };
    runner.each(with_room.iter(), look).await.into_iter().flatten().collect()
}
