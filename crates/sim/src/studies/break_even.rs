//! How many of one ship win as often as they lose against one of another.

use seatrial_config::{Game, Part, Side};

use crate::curve::Curve;
pub use crate::curve::{Level, NoCount};
use crate::square::{Pairs, swapped};
use crate::{Mirror, Runner, Square};

/// What one ship is worth in another.
#[derive(Clone, Debug)]
pub struct BreakEven {
    /// One of ship a, and one of ship b.
    pub sides: [Side; 2],
    /// Against one b. A count below 1 is the reciprocal of b's against one a.
    pub level: Level,
    /// Its mixes, in words.
    pub policies: [String; 2],
}

impl BreakEven {
    /// True for just one of a pair's two rows: the one that counts the weaker ship.
    pub fn weaker_first(&self) -> bool {
        match self.level.count {
            Ok(count) if count.value != 1.0 => count.value > 1.0,
            Err(NoCount::OutOfReach(side) | NoCount::Harmless(side) | NoCount::Stalemate(side)) => {
                side == 0
            }
            _ => self.sides[0].sits_first(&self.sides[1]),
        }
    }
}

impl Mirror for BreakEven {
    fn mirrored(self) -> Self {
        let count = self.level.count.map(|count| count.map(f64::recip)).map_err(NoCount::mirrored);
        let Level { fleets, mixes, assumed, .. } = self.level;
        let level = Level { count, fleets: fleets.map(swapped), mixes: swapped(mixes), assumed };
        Self { sides: swapped(self.sides), level, policies: swapped(self.policies) }
    }
}

/// Each two different `ships`. The parts' counts are ignored.
pub async fn break_evens(runner: &Runner, game: &Game, ships: &[Part]) -> Square<BreakEven> {
    let pairs = Pairs { sides: ships.len(), mirrors: false };
    let find =
        async |runner, pair: [usize; 2]| break_even(&runner, game, pair.map(|at| ships[at])).await;
    Square::fill(&runner.stage("Finding break-even fleets", false, pairs.count()), pairs, find)
        .await
}

/// One pair.
pub async fn break_even(runner: &Runner, game: &Game, ships: [Part; 2]) -> BreakEven {
    let solve = async |curve: Curve<'_>| {
        let (sides, level) = (curve.fleets(1), curve.solve().await);
        BreakEven {
            policies: [0, 1].map(|side| level.mixes[side].told(game, &sides[side])),
            sides,
            level,
        }
    };
    let mut curve = Curve::new(runner, game, ships, 1, None);
    let [a, b] = curve.fleets(1);
    // The search adds ships to the weaker side. Seats settle a tie, so the order of naming cannot.
    let first_score = curve.probe(1).await.score();
    if first_score > 0.0 || (first_score == 0.0 && !a.sits_first(&b)) {
        return solve(Curve::new(runner, game, swapped(ships), 1, None)).await.mirrored();
    }
    solve(curve).await
}
