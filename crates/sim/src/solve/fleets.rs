//! The grid of fleets that the search for a break-even count tries.

use std::sync::LazyLock;

use seatrial_config::{Game, ShipGroup, Side};
use seatrial_kernel::limits;

use crate::float_order::argmin;

/// The numbers of ships that are tried. The gaps grow, since in a large fleet one more ship is lost in the noise.
static FLEET_SIZES: LazyLock<Vec<u32>> = LazyLock::new(|| {
    let next = |&ships: &u32| {
        let more = ((0.6 * f64::from(ships).sqrt()) as u32).max(ships / 25).max(1);
        (ships < limits::SHIPS).then(|| limits::SHIPS.min(ships + more))
    };
    std::iter::successors(Some(1), next).collect()
});

/// Fleets of ship a, of any size, against `foes` of ship b.
///
/// A *size* is the number of a. A size below 1 stands for one a against more than `foes` of b. A *step* is
/// an index into the grid of sizes, where step 0 is size 1. A *count* is how many of a there are for each
/// b.
#[derive(Clone, Copy)]
pub(crate) struct Fleets<'a> {
    pub game: &'a Game,
    pub ships: [ShipGroup; 2],
    pub foes: u32,
}

pub(super) fn size_at(step: i64) -> f64 {
    let ships = f64::from(FLEET_SIZES[step.unsigned_abs() as usize]);
    if step >= 0 { ships } else { 2.0 - ships }
}

impl Fleets<'_> {
    /// Returns the lowest step and the highest.
    pub fn step_bounds(&self) -> [i64; 2] {
        let fewest = FLEET_SIZES.partition_point(|more| self.foes + more - 1 <= limits::SHIPS);
        [1 - fewest as i64, FLEET_SIZES.len() as i64 - 1]
    }

    /// Returns the number of ships on each side.
    fn numbers(&self, size: f64) -> [f64; 2] {
        [size.max(1.0), f64::from(self.foes) + (1.0 - size).max(0.0)]
    }

    pub fn count(&self, size: f64) -> f64 {
        let [a, b] = self.numbers(size);
        a / b
    }

    pub fn count_at(&self, step: i64) -> f64 {
        self.count(size_at(step))
    }

    /// Counts the ships of both sides together.
    pub fn ships_at(&self, step: i64) -> u32 {
        self.numbers(size_at(step)).iter().sum::<f64>() as u32
    }

    pub fn nearest_step(&self, count: f64) -> i64 {
        let [lowest, highest] = self.step_bounds();
        argmin(lowest..=highest, |&step| libm::log(self.count_at(step) / count).abs()).unwrap_or(0)
    }

    /// Returns the whole fleets that are nearest to a size.
    pub fn sides(&self, size: f64) -> [Side; 2] {
        let numbers = self.numbers(size.round()).map(|number| number as u32);
        [0, 1]
            .map(|side| self.game.side_of([ShipGroup { count: numbers[side], ..self.ships[side] }]))
    }
}
