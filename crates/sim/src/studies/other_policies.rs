//! A quick test of whether another of the game's policies would do much better for either side.

use seatrial_config::{Game, ShipGroup, Side};
use seatrial_kernel::Outcome;

use super::matrix::MatrixRow;
use crate::float_order::argmin;
use crate::run::pairing::map_ships;
use crate::run::runner::Substream;
use crate::{Effort, Pairing, Runner};

/// A policy is worth reporting if it raises a side's win rate by this much.
pub const NOTABLE_GAIN: f64 = 0.10;
const MAX_DUELS: u64 = 10_000;
/// With fewer duels than this for each policy, the best of them is mostly the luckiest.
const MIN_DUELS_PER_POLICY: u64 = 5;

/// The result of one side switching to another policy, while its enemy keeps its own.
#[derive(Clone, Debug)]
pub struct PolicySwitch {
    /// The side that switches, which is 0 for a and 1 for b.
    pub side: usize,
    /// The result, on dice that played no part in choosing the policy.
    pub row: MatrixRow,
}

/// Finds the most promising other policy for each side that has room to do much better. It takes at most a
/// tenth as many duels as `fought` had. Half of them choose the policy, and half measure it.
pub async fn other_policies(runner: &Runner, game: &Game, fought: &MatrixRow) -> Vec<PolicySwitch> {
    let win_rate = |side: usize, row: &MatrixRow| row.tally.rate(Outcome::won_by(side)).value;
    let with_room =
        Vec::from_iter((0..2).filter(|&side| win_rate(side, fought) <= 1.0 - NOTABLE_GAIN));
    let duels = (fought.tally.duels() / 10).min(MAX_DUELS) / 2 / with_room.len().max(1) as u64;
    let runner =
        runner.substream(Substream::OtherPolicies).stage("Trying other policies", false, 2);
    let fight = async |runner: Runner, (sides, duels): (&[Side; 2], u64)| {
        let runner = runner.with_effort(Effort::Duels(duels));
        MatrixRow::measure(&runner, &Pairing::pure(game, sides, [None; 2])).await
    };
    let best_switch = async |runner: Runner, side: usize| {
        let policies = &game.catalog().policies;
        let others =
            (0..policies.len()).filter(|&policy| policies[policy] != fought.policies[side]);
        let others = Vec::from_iter(others.map(|policy| {
            let mut sides = fought.fleets().clone();
            sides[side] =
                map_ships(game, &sides[side], |part| ShipGroup { policy: Some(policy), ..part });
            sides
        }));
        let each =
            duels.checked_div(others.len() as u64).filter(|&each| each >= MIN_DUELS_PER_POLICY)?;
        let tried =
            runner.subtask(0.5).fan_out(others.iter().map(|sides| (sides, each)), fight).await;
        let best = argmin(tried.iter(), |row| -win_rate(side, row))?;
        let row = fight(runner.substream(Substream::OtherPolicies), (&best.sides, duels)).await;
        Some(PolicySwitch { side, row })
    };
    runner.fan_out(with_room, best_switch).await.into_iter().flatten().collect()
}
