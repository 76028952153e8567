//! Fights between fleets that were bought with the same money.

use seatrial_config::{Game, Part, Side};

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
    /// Each one's place among the ships.
    pub places: Vec<usize>,
    /// Each two different fleets.
    pub rows: Square<Row>,
    /// Ships that are free, so that no budget limits their number.
    pub free: Vec<Side>,
    /// Ships that cost more than the budget.
    pub too_dear: Vec<Side>,
}

/// No fleet passes the limit on ships.
pub async fn budget(runner: &Runner, game: &Game, ships: &[Part], budget: u128) -> Budget {
    let (mut fleets, mut places, mut free, mut too_dear) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for (at, ship) in ships.iter().map(|&ship| game.side_of([ship])).enumerate() {
        match budget.checked_div(game.cost(&ship)) {
            None => free.push(ship),
            Some(0) => too_dear.push(ship),
            Some(_) => {
                fleets.push(game.buy(&ship, budget));
                places.push(at);
            }
        }
    }
    let pairs = Pairs { sides: fleets.len(), mirrors: false };
    let runner =
        runner.stage("Fighting at equal budgets", runner.effort != Effort::Auto, pairs.count());
    let fight = async |runner, pair: [usize; 2]| {
        Row::fight(&runner, game, pair.map(|at| &fleets[at])).await
    };
    Budget {
        budget,
        rows: Square::fill(&runner, pairs, fight).await,
        fleets,
        places,
        free,
        too_dear,
    }
}
