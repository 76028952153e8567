//! How many of one ship win as often as they lose against one of another.

use std::collections::BTreeMap;

use seatrial_config::{Game, Part, Side};
use seatrial_kernel::{Outcome, limits};

use super::{both_ways, pairs, swapped};
use crate::runner::{Branch, is_spent};
use crate::stats::Z95;
use crate::{Effort, Estimate, Pairing, Runner, Tally};

/// The share of a count that its interval may reach either way, on [`Effort::Auto`].
const SHARP: f64 = 0.005;
const SHIP_ROUNDS_PER_FLEET: u64 = 30_000_000;
const MOST: i32 = limits::SHIPS as i32;

/// Why two ships have no break-even count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoCount {
    /// One against one, neither ever wins.
    Undecided,
    /// The largest fleet of this side (0 for a, 1 for b) does not win more than it loses.
    OutOfReach(usize),
}

/// What one ship is worth in another.
#[derive(Clone, Debug)]
pub struct BreakEven {
    /// One of ship a, and one of ship b.
    pub sides: [Side; 2],
    /// This many of a equal one b. Below 1, it is the reciprocal of b's count against one a.
    pub count: Result<Estimate, NoCount>,
    /// The whole fleets that come nearest to even.
    pub fleets: Option<[Side; 2]>,
    /// The policies of those fleets, or else of the last that were tried.
    pub policies: [String; 2],
}

impl BreakEven {
    /// True for just one of a pair's two rows: the one that counts the weaker ship.
    pub fn weaker_first(&self) -> bool {
        match self.count {
            Ok(count) if count.value != 1.0 => count.value > 1.0,
            Err(NoCount::OutOfReach(side)) => side == 0,
            _ => self.sides[0].sits_first(&self.sides[1]),
        }
    }

    fn mirrored(self) -> Self {
        let count = match self.count {
            Ok(count) => Ok(count.map(f64::recip)),
            Err(NoCount::OutOfReach(side)) => Err(NoCount::OutOfReach(1 - side)),
            undecided => undecided,
        };
        Self {
            sides: swapped(self.sides),
            count,
            fleets: self.fleets.map(swapped),
            policies: swapped(self.policies),
        }
    }
}

/// Every ordered pair of different `ships`, row by row. The parts' counts are ignored.
pub fn break_evens(runner: &Runner, game: &Game, ships: &[Part]) -> Vec<BreakEven> {
    let found =
        runner.stage("Finding break-even fleets", false, pairs(ships.len(), false), |pair| {
            break_even(runner, game, pair.map(|at| ships[at]))
        });
    both_ways(ships.len(), false, found, BreakEven::mirrored)
}

/// One pair.
pub fn break_even(runner: &Runner, game: &Game, ships: [Part; 2]) -> BreakEven {
    let new = |ships| Curve { runner, game, ships, points: BTreeMap::new() };
    let mut curve = new(ships);
    let [a, b] = curve.fleets(1);
    // The search adds ships to the weaker side. Seats settle a tie, so the order of naming cannot.
    let first_score = curve.probe(1).score();
    if first_score > 0.0 || (first_score == 0.0 && !a.sits_first(&b)) {
        return new(swapped(ships)).solve().mirrored();
    }
    curve.solve()
}

/// Side a's score at each size of fleet. Size 3 is three of a against one b, and sizes below 1
/// add to b instead: size 0 is one a against two b.
struct Curve<'a> {
    runner: &'a Runner,
    game: &'a Game,
    ships: [Part; 2],
    points: BTreeMap<i32, (Pairing<'a>, Tally)>,
}

fn count_at(size: f64) -> f64 {
    if size >= 1.0 { size } else { 1.0 / (2.0 - size) }
}

impl<'a> Curve<'a> {
    fn fleets(&self, size: i32) -> [Side; 2] {
        let counts = [size.max(1), (2 - size).max(1)];
        [0, 1].map(|side| {
            self.game.side_of([Part { count: counts[side] as u32, ..self.ships[side] }])
        })
    }

    /// Each size has its own dice, so that the errors of two sizes are independent.
    fn point(&mut self, size: i32) -> (Runner, &mut (Pairing<'a>, Tally)) {
        let (fleets, runner, game) = (self.fleets(size), self.runner, self.game);
        let point = self
            .points
            .entry(size)
            .or_insert_with(|| (runner.pairing(game, fleets.each_ref()), Tally::default()));
        (runner.branch(Branch::FleetSize(size)), point)
    }

    /// Fights just enough to tell who is ahead.
    fn probe(&mut self, size: i32) -> Tally {
        let most =
            if let Effort::Duels(duels) = self.runner.effort { duels.min(2_048) } else { 2_048 };
        let (runner, (pairing, tally)) = self.point(size);
        while tally.duels() == 0
            || (tally.duels() < most
                && tally.score().abs() < 3.5 * tally.score_error()
                && !is_spent(pairing, tally, SHIP_ROUNDS_PER_FLEET / 20))
        {
            runner.extend(pairing, tally, (2 * tally.duels()).max(32).min(most));
        }
        *tally
    }

    /// Fights `duels`, unless the user has set the effort.
    fn measure(&mut self, size: i32, duels: u64) -> Tally {
        let (runner, (pairing, tally)) = self.point(size);
        runner.or(Effort::Duels(duels)).sharpen(pairing, tally, |_| true);
        *tally
    }

    fn solve(mut self) -> BreakEven {
        let found = self.search().and_then(|size| self.refine(size));
        let last_tried = self.points.keys().next_back().copied().unwrap_or(1);
        let nearest = found.map_or(last_tried, |size| size.value.round() as i32);
        BreakEven {
            sides: self.fleets(1),
            count: found.map(|size| size.map(count_at)),
            fleets: found.ok().map(|_| self.fleets(nearest)),
            policies: self.point(nearest).1.0.policies(),
        }
    }

    /// The largest size that seems not to be ahead.
    fn search(&mut self) -> Result<i32, NoCount> {
        let one = self.probe(1);
        if one.undecided() == one.duels() {
            return Err(NoCount::Undecided);
        }
        let (mut behind, mut ahead) = (1, 2);
        while self.probe(ahead).score() <= 0.0 {
            if ahead == MOST {
                return Err(NoCount::OutOfReach(0));
            }
            (behind, ahead) = (ahead, MOST.min(2 * ahead));
        }
        while ahead - behind > 1 {
            let middle = (behind + ahead) / 2;
            *(if self.probe(middle).score() > 0.0 { &mut ahead } else { &mut behind }) = middle;
        }
        Ok(behind)
    }

    /// Where the curve crosses 0, as a size.
    fn refine(&mut self, mut size: i32) -> Result<Estimate, NoCount> {
        let mut duels = 500;
        loop {
            let (below, above) = (self.measure(size, duels), self.measure(size + 1, duels));
            if below.score() > 0.0 || above.score() <= 0.0 {
                size += if below.score() > 0.0 { -1 } else { 1 };
                if !(2 - MOST..MOST).contains(&size) {
                    return Err(NoCount::OutOfReach(usize::from(size < 0)));
                }
                continue;
            }
            if below.count(Outcome::BWins) == 0 && size < 1 {
                return Err(NoCount::Undecided);
            }
            let along = -below.score() / (above.score() - below.score());
            let error = (((1.0 - along) * below.score_error()).powi(2)
                + (along * above.score_error()).powi(2))
            .sqrt();
            let crossing = Estimate {
                value: f64::from(size) + along,
                low: self.reach(size + 1, -1, Z95 * error, duels),
                high: self.reach(size, 1, Z95 * error, duels),
            };
            let (count, (pairing, tally)) = (crossing.map(count_at), &self.points[&size]);
            let sharp = count.margin() <= SHARP * count.value
                || is_spent(pairing, tally, SHIP_ROUNDS_PER_FLEET);
            if sharp || self.runner.effort != Effort::Auto {
                return Ok(crossing);
            }
            duels *= 2;
        }
    }

    /// Going from `size` in `direction`, where the curve first gets `height` clear of 0.
    fn reach(&mut self, mut size: i32, direction: i32, height: f64, duels: u64) -> f64 {
        let mut rise = |size| f64::from(direction) * self.measure(size, duels).score();
        for stride in [1, 1].into_iter().chain((1..12).map(|doublings| 1 << doublings)) {
            let next = (size + direction * stride).clamp(2 - MOST, MOST);
            let (here, there) = (rise(size), rise(next));
            if there >= height {
                return f64::from(size) + f64::from(next - size) * (height - here) / (there - here);
            }
            size = next;
        }
        size.into()
    }
}
