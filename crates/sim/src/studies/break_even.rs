//! How many of one ship win as often as they lose against one of another.

use std::collections::BTreeMap;

use seatrial_config::{Game, Part, Side};
use seatrial_kernel::{Outcome, limits};

use crate::runner::Branch;
use crate::square::{Pairs, swapped};
use crate::stats::{Z95, wilson};
use crate::stopping::{Looks, is_spent};
use crate::{Effort, Estimate, Mirror, Pairing, Runner, Square, Tally};

/// The share of a count that its interval may reach either way, on [`Effort::Auto`].
const SHARP: f64 = 0.005;
const SHIP_ROUNDS_PER_FLEET: u64 = 30_000_000;
/// Where fewer duels than this end in time, a count would only mark which rare fluke is rarer.
const FEW_ENDED: f64 = 0.05;
const FIRST_PROBE: u64 = 32;
const MOST: i32 = limits::SHIPS as i32;

/// Why two ships have no break-even count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoCount {
    /// One against one, neither ever wins.
    Undecided,
    /// The largest fleet of this side (0 for a, 1 for b) does not win more than it loses.
    OutOfReach(usize),
    /// Nor can it take a single HP from the other ship.
    Harmless(usize),
    /// Between its fleets that lose and those that win, nearly every duel is a timeout.
    Stalemate(usize),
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
            Err(NoCount::OutOfReach(side) | NoCount::Harmless(side) | NoCount::Stalemate(side)) => {
                side == 0
            }
            _ => self.sides[0].sits_first(&self.sides[1]),
        }
    }
}

impl Mirror for BreakEven {
    fn mirrored(self) -> Self {
        let count = match self.count {
            Ok(count) => Ok(count.map(f64::recip)),
            Err(NoCount::OutOfReach(side)) => Err(NoCount::OutOfReach(1 - side)),
            Err(NoCount::Harmless(side)) => Err(NoCount::Harmless(1 - side)),
            Err(NoCount::Stalemate(side)) => Err(NoCount::Stalemate(1 - side)),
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
    let new = |ships| Curve { runner, game, ships, points: BTreeMap::new() };
    let mut curve = new(ships);
    let [a, b] = curve.fleets(1);
    // The search adds ships to the weaker side. Seats settle a tie, so the order of naming cannot.
    let first_score = curve.probe(1).await.score();
    if first_score > 0.0 || (first_score == 0.0 && !a.sits_first(&b)) {
        return new(swapped(ships)).solve().await.mirrored();
    }
    curve.solve().await
}

/// Side a's score at each size of fleet. Size 3 is three of a against one b, and sizes below 1
/// add to b instead: size 0 is one a against two b.
struct Curve<'a> {
    runner: &'a Runner,
    game: &'a Game,
    ships: [Part; 2],
    points: BTreeMap<i32, (Pairing, Tally)>,
}

fn count_at(size: f64) -> f64 {
    if size >= 1.0 { size } else { 1.0 / (2.0 - size) }
}

impl Curve<'_> {
    fn fleets(&self, size: i32) -> [Side; 2] {
        let counts = [size.max(1), (2 - size).max(1)];
        [0, 1].map(|side| {
            self.game.side_of([Part { count: counts[side] as u32, ..self.ships[side] }])
        })
    }

    /// Each size has its own dice, so that the errors of two sizes are independent.
    async fn point(&mut self, size: i32) -> (Runner, &mut (Pairing, Tally)) {
        let runner = self.runner.part(0.05);
        if !self.points.contains_key(&size) {
            let pairing = runner.pairing(self.game, self.fleets(size).each_ref()).await;
            self.points.insert(size, (pairing, Tally::default()));
        }
        (
            runner.branch(Branch::FleetSize(size)),
            self.points.get_mut(&size).expect("it is there now"),
        )
    }

    /// Fights just enough to tell who is ahead.
    async fn probe(&mut self, size: i32) -> Tally {
        let most =
            if let Effort::Duels(duels) = self.runner.effort { duels.min(2_048) } else { 2_048 };
        let fewer =
            (0..).map(|doublings| FIRST_PROBE << doublings).take_while(|&duels| duels < most);
        let looks = Looks::at(fewer.chain([most])).within(SHIP_ROUNDS_PER_FLEET / 20);
        let (runner, (pairing, tally)) = self.point(size).await;
        runner
            .fight_until([pairing], tally, &looks, |tally| {
                tally.score().abs() >= 3.5 * tally.score_error()
            })
            .await;
        *tally
    }

    /// Fights `duels`, unless the user has set the effort.
    async fn measure(&mut self, size: i32, duels: u64) -> Tally {
        let (runner, (pairing, tally)) = self.point(size).await;
        runner.or(Effort::Duels(duels)).sharpen(pairing, tally, SHARP, |_| true).await;
        *tally
    }

    /// Why the largest fleet of side a is not ahead.
    fn out_of_reach(&self) -> NoCount {
        let [a, b] = self.ships.map(|part| part.ship);
        // A ship that cannot be hurt can still be taken, or lose its crew.
        let never_wins = self.points[&MOST].1.count(Outcome::AWins) == 0;
        match never_wins && self.game.rules().cannot_hurt(a, b) {
            true => NoCount::Harmless(0),
            false => NoCount::OutOfReach(0),
        }
    }

    async fn solve(mut self) -> BreakEven {
        let found = match self.search().await {
            Ok(size) => self.refine(size).await,
            Err(why) => Err(why),
        };
        let last_tried = self.points.keys().next_back().copied().unwrap_or(1);
        let nearest = found.map_or(last_tried, |size| size.value.round() as i32);
        BreakEven {
            sides: self.fleets(1),
            count: found.map(|size| size.map(count_at)),
            fleets: found.ok().map(|_| self.fleets(nearest)),
            policies: self.point(nearest).await.1.0.policies(),
        }
    }

    /// The largest size that seems not to be ahead.
    async fn search(&mut self) -> Result<i32, NoCount> {
        let one = self.probe(1).await;
        if one.undecided() == one.duels() {
            return Err(NoCount::Undecided);
        }
        let (mut behind, mut ahead) = (1, 2);
        while self.probe(ahead).await.score() <= 0.0 {
            if ahead == MOST {
                return Err(self.out_of_reach());
            }
            (behind, ahead) = (ahead, MOST.min(2 * ahead));
        }
        while ahead - behind > 1 {
            let middle = (behind + ahead) / 2;
            *(if self.probe(middle).await.score() > 0.0 { &mut ahead } else { &mut behind }) =
                middle;
        }
        Ok(behind)
    }

    /// The size nearest to this one that is not ahead, while the next is.
    async fn bracket(&mut self, size: i32, duels: u64) -> Result<i32, NoCount> {
        let tallies = [self.measure(size, duels).await, self.measure(size + 1, duels).await];
        let stalls = |tally: &Tally| {
            wilson(tally.duels() - tally.count(Outcome::Timeout), tally.duels(), Z95).high
                < FEW_ENDED
        };
        if tallies.iter().all(stalls) {
            return Err(NoCount::Stalemate(usize::from(size < 1)));
        }
        let mut is_ahead = async |size| self.measure(size, duels).await.score() > 0.0;
        let too_many = is_ahead(size).await;
        let (mut near, direction) = (size, if too_many { -1 } else { 1 });
        // Noise moves it by a ship or two. A longer way is taken in growing strides, and then halved.
        for stride in [1; 4].into_iter().chain((1..12).map(|doublings| 1 << doublings)) {
            let mut far = (near + direction * stride).clamp(2 - MOST, MOST);
            if is_ahead(far).await != too_many {
                while (far - near).abs() > 1 {
                    let middle = near.midpoint(far);
                    *(if is_ahead(middle).await == too_many { &mut near } else { &mut far }) =
                        middle;
                }
                return Ok(near.min(far));
            }
            near = far;
        }
        Err(NoCount::OutOfReach(usize::from(too_many)))
    }

    /// Where the curve crosses 0, as a size.
    async fn refine(&mut self, mut size: i32) -> Result<Estimate, NoCount> {
        let mut duels = 500;
        loop {
            size = self.bracket(size, duels).await?;
            let (below, above) =
                (self.measure(size, duels).await, self.measure(size + 1, duels).await);
            if below.count(Outcome::BWins) == 0 && size < 1 {
                return Err(NoCount::Undecided);
            }
            let along = -below.score() / (above.score() - below.score());
            let error = (((1.0 - along) * below.score_error()).powi(2)
                + (along * above.score_error()).powi(2))
            .sqrt();
            let crossing = Estimate {
                value: f64::from(size) + along,
                low: self.reach(size + 1, -1, Z95 * error, duels).await,
                high: self.reach(size, 1, Z95 * error, duels).await,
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
    async fn reach(&mut self, mut size: i32, direction: i32, height: f64, duels: u64) -> f64 {
        let mut rise = async |size| f64::from(direction) * self.measure(size, duels).await.score();
        for stride in [1, 1].into_iter().chain((1..12).map(|doublings| 1 << doublings)) {
            let next = (size + direction * stride).clamp(2 - MOST, MOST);
            let (here, there) = (rise(size).await, rise(next).await);
            if there >= height {
                return f64::from(size) + f64::from(next - size) * (height - here) / (there - here);
            }
            size = next;
        }
        size.into()
    }
}
