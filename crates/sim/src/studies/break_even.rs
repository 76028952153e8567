//! How many of one ship win as often as they lose against one of another.

use seatrial_config::{Game, ShipGroup, Side};

use crate::run::pair_table::{Pairs, swapped};
pub use crate::solve::break_even::NoCount;
use crate::solve::curve::Curve;
use crate::solve::root_finder::Fidelity;
use crate::{Estimate, Mirror, PairTable, Runner};

/// What one ship is worth in terms of another.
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
    /// Whether this row counts the weaker ship, which is true for just one of a pair's two rows.
    pub is_weaker_first: bool,
}

impl From<&Curve> for BreakEven {
    fn from(curve: &Curve) -> Self {
        let sides = curve.ships.map(|ship| curve.game.side_of([ship]));
        let measured = curve.against_one();
        let mixes = measured.map(|measured| &measured.point.profile.mixes);
        let describe =
            |side: usize| mixes.map(|mixes| mixes[side].describe(&curve.game, &sides[side]));
        let count = measured.map(|measured| measured.count());
        let found = Self {
            is_weaker_first: !count.is_ok_and(|count| count.value < 1.0),
            count,
            fleets: measured.ok().map(|measured| measured.fleets.clone()),
            policies: [0, 1].map(|side| describe(side).unwrap_or_default()),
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
pub(super) async fn start_curves(
    runner: &Runner,
    game: &Game,
    ships: &[ShipGroup],
    fidelity: Fidelity,
) -> PairTable<Curve> {
    let pairs = Pairs { sides: ships.len(), diagonal: false };
    let start = async |runner, pair: [usize; 2]| {
        Curve::new(&runner, game, pair.map(|at| ships[at]), fidelity).await
    };
    let runner = runner.stage("Finding break-even fleets", false, pairs.count());
    PairTable::fill(&runner, pairs, start).await
}

/// Finds the count for each two different single `ships`. `effort` is how hard to search, from 1.
pub async fn break_evens(
    runner: &Runner,
    game: &Game,
    ships: &[ShipGroup],
    effort: u32,
) -> PairTable<BreakEven> {
    let fidelity = Fidelity::full(ships.len(), effort);
    start_curves(runner, game, ships, fidelity).await.map(BreakEven::from)
}
