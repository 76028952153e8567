//! How many of one ship win as often as they lose against one of another.

use seatrial_config::{Game, Part, Side};

use crate::run::square::{Pairs, swapped};
use crate::solve::curve::Curve;
pub use crate::solve::level::NoCount;
use crate::solve::level_search::Care;
use crate::{Estimate, Mirror, Runner, Square};

/// What one ship is worth in another.
#[derive(Clone, Debug)]
pub struct BreakEven {
    /// One of ship a, and one of ship b.
    pub sides: [Side; 2],
    /// How many of a equal one b. A count below 1 is the reciprocal of b's count against one a.
    pub count: Result<Estimate, NoCount>,
    /// The whole fleets that come nearest to even.
    pub fleets: Option<[Side; 2]>,
    /// The policies of each side in that fight, in words. They are blank if there is no count.
    pub policies: [String; 2],
    /// True for just one of a pair's two rows: the one that counts the weaker ship.
    pub is_weaker_first: bool,
}

impl From<&Curve> for BreakEven {
    fn from(curve: &Curve) -> Self {
        let (sides, level) = (curve.ships.map(|ship| curve.game.side_of([ship])), curve.single());
        let told = |side: usize| {
            level.map(|level| level.guess.play.mixes[side].told(&curve.game, &sides[side]))
        };
        let count = level.map(|level| level.count());
        let found = Self {
            is_weaker_first: !count.is_ok_and(|count| count.value < 1.0),
            count,
            fleets: level.ok().map(|level| level.fleets.clone()),
            policies: [0, 1].map(|side| told(side).unwrap_or_default()),
            sides,
        };
        if curve.is_swapped { found.mirrored() } else { found }
    }
}

impl Mirror for BreakEven {
    fn mirrored(self) -> Self {
        Self {
            sides: swapped(self.sides),
            count: self.count.map(|count| count.map(f64::recip)).map_err(NoCount::mirrored),
            fleets: self.fleets.map(swapped),
            policies: swapped(self.policies),
            is_weaker_first: !self.is_weaker_first,
        }
    }
}

/// Starts a curve for each two different `ships`.
pub(super) async fn curves(
    runner: &Runner,
    game: &Game,
    ships: &[Part],
    care: Care,
) -> Square<Curve> {
    let pairs = Pairs { sides: ships.len(), mirrors: false };
    let start = async |runner, pair: [usize; 2]| {
        Curve::new(&runner, game, pair.map(|at| ships[at]), care).await
    };
    Square::fill(&runner.stage("Finding break-even fleets", false, pairs.count()), pairs, start)
        .await
}

/// Finds the count of each two different single `ships`. `effort` is how hard to try, from 1.
pub async fn break_evens(
    runner: &Runner,
    game: &Game,
    ships: &[Part],
    effort: u32,
) -> Square<BreakEven> {
    curves(runner, game, ships, Care::thorough(ships.len(), effort)).await.map(BreakEven::from)
}
