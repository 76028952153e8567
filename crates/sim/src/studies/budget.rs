//! Fights between fleets that were bought with the same money.

use seatrial_config::{Game, Part, Side};
use seatrial_kernel::limits;

use super::matrix::Row;
use crate::square::Pairs;
use crate::{Effort, Runner, Square};

/// What one budget buys, and how those fleets fare.
#[derive(Clone, Debug)]
pub struct Budget {
    /// The money that each side has.
    pub budget: u128,
    /// The fleets that it buys.
    pub fleets: Vec<Side>,
    /// Each two different fleets.
    pub rows: Square<Row>,
    /// Ships that are free, so that no budget limits their number.
    pub free: Vec<Side>,
    /// Ships that cost more than the budget.
    pub too_dear: Vec<Side>,
}

/// The budget is by default the cost of the dearest ship. No fleet passes the limit on ships.
pub async fn budget(runner: &Runner, game: &Game, ships: &[Part], budget: Option<u128>) -> Budget {
    let fleet = |ship: Part, count| game.side_of([Part { count, ..ship }]);
    let cost = |ship| game.cost(&fleet(ship, 1));
    let budget = budget.or(ships.iter().copied().map(cost).max()).unwrap_or(0);
    let (mut fleets, mut free, mut too_dear) = (Vec::new(), Vec::new(), Vec::new());
    for &ship in ships {
        match budget.checked_div(cost(ship)) {
            None => free.push(fleet(ship, 1)),
            Some(0) => too_dear.push(fleet(ship, 1)),
            Some(count) => fleets.push(fleet(ship, count.min(limits::SHIPS.into()) as u32)),
        }
    }
    let pairs = Pairs { sides: fleets.len(), mirrors: false };
    let runner =
        runner.stage("Fighting at equal budgets", runner.effort != Effort::Auto, pairs.count());
    let fight = async |runner, pair: [usize; 2]| {
        Row::fight(&runner, game, pair.map(|at| &fleets[at])).await
    };
    Budget { budget, rows: Square::fill(&runner, pairs, fight).await, fleets, free, too_dear }
}
