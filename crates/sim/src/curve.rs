//! Searches for the number of one ship that draws level with so many of another.

use std::collections::BTreeMap;

use seatrial_config::{Assumed, Game, Part, Side};
use seatrial_kernel::{Outcome, limits};

use crate::runner::Branch;
use crate::stats::{Z95, wilson};
use crate::stopping::{Looks, is_spent};
use crate::{Effort, Estimate, Mix, Pairing, Runner, Tactics, Tally};

/// The share of a count that its interval may reach either way, on [`Effort::Auto`].
const SHARP: f64 = 0.005;
const SHIP_ROUNDS_PER_FLEET: u64 = 1_000_000;
/// Where fewer duels than this end in time, a count would only mark which rare fluke is rarer.
const FEW_ENDED: f64 = 0.05;
const FIRST_PROBE: u64 = 32;
/// A score this near 0 is about level, and a count that can grow by this factor and stay so is on a plateau.
const LEVEL: f64 = 0.1;
const PLATEAU: f64 = 1.15;
/// Below this score, a fight shows how both sides play when it is even.
const CLOSE: f64 = 0.5;
/// Fleets this near in size have the same best mixes, as far as a count can tell.
const ALIKE: f64 = 0.04;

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
    /// It would take more ships than a side may have.
    TooMany,
}

impl NoCount {
    pub(crate) fn mirrored(self) -> Self {
        match self {
            Self::OutOfReach(side) => Self::OutOfReach(1 - side),
            Self::Harmless(side) => Self::Harmless(1 - side),
            Self::Stalemate(side) => Self::Stalemate(1 - side),
            Self::Undecided | Self::TooMany => self,
        }
    }
}

/// Where two ships draw level.
#[derive(Clone, Debug)]
pub struct Level {
    /// This many of a for each b.
    pub count: Result<Estimate, NoCount>,
    /// The whole fleets that come nearest to even.
    pub fleets: Option<[Side; 2]>,
    /// How each side plays in a close fight, or else when it is just ahead, or else in the last fight that was tried.
    pub mixes: [Mix; 2],
    /// What those policies bring in.
    pub assumed: Assumed,
}

/// Side a's score at each size of fleet. Size 3 is three steps of a against the foes, and sizes below 1
/// add to the foes instead.
pub(crate) struct Curve<'a> {
    runner: &'a Runner,
    game: &'a Game,
    ships: [Part; 2],
    foes: u32,
    /// Among hundreds of ships, one more is lost in the noise.
    step: u32,
    /// That of a fight against another number of foes.
    earlier: Option<&'a Level>,
    points: BTreeMap<i32, (Pairing, Tally)>,
    /// The sizes that have had a search for their own mixes, each with the doubt that it left.
    solved: BTreeMap<i32, f64>,
    /// Whether the earlier mixes will do for now.
    is_scouting: bool,
}

impl<'a> Curve<'a> {
    pub fn new(
        runner: &'a Runner,
        game: &'a Game,
        ships: [Part; 2],
        foes: u32,
        earlier: Option<&'a Level>,
    ) -> Self {
        let mut curve = Self {
            runner,
            game,
            ships,
            foes,
            step: 1,
            earlier,
            points: BTreeMap::new(),
            solved: BTreeMap::new(),
            is_scouting: false,
        };
        curve.step = (curve.likely_ships() / 100.0).clamp(1.0, 10.0) as u32;
        curve
    }

    fn likely_ships(&self) -> f64 {
        self.earlier.and_then(|level| level.count.ok()).map_or(1.0, |count| count.value)
            * f64::from(self.foes)
    }

    /// The least size, and the most.
    fn ends(&self) -> [i32; 2] {
        [1 + self.foes as i32 - limits::SHIPS as i32, (limits::SHIPS / self.step) as i32]
    }

    fn within_ends(&self, size: i32) -> i32 {
        size.clamp(self.ends()[0], self.ends()[1])
    }

    fn counts(&self, size: f64) -> [f64; 2] {
        [size.max(1.0) * f64::from(self.step), f64::from(self.foes) + (1.0 - size).max(0.0)]
    }

    fn count_at(&self, size: f64) -> f64 {
        self.counts(size)[0] / self.counts(size)[1]
    }

    pub fn fleets(&self, size: i32) -> [Side; 2] {
        [0, 1].map(|side| {
            self.game.side_of([Part {
                count: self.counts(size.into())[side] as u32,
                ..self.ships[side]
            }])
        })
    }

    fn nearest_solved(&self, size: i32) -> Option<i32> {
        self.solved.keys().copied().min_by_key(|solved| solved.abs_diff(size))
    }

    /// Each size has its own dice, so that the errors of two sizes are independent.
    async fn point(&mut self, size: i32) -> (Runner, &mut (Pairing, Tally)) {
        let runner = self.runner.part(0.05);
        if !self.points.contains_key(&size) {
            let (fleets, nearest) = (self.fleets(size), self.nearest_solved(size));
            let likely = nearest
                .map(|solved| self.points[&solved].0.mixes())
                .or(self.earlier.map(|level| &level.mixes));
            let is_alike = nearest
                .is_some_and(|solved| f64::from(solved.abs_diff(size)) <= ALIKE * f64::from(size));
            let pairing = match likely.filter(|_| self.is_scouting || is_alike) {
                Some(mixes) => Pairing::new(self.game, fleets.each_ref(), mixes.clone(), [None; 2]),
                None => {
                    let (pairing, doubt) = runner
                        .seat(self.game, fleets.each_ref(), likely.map(<[_; 2]>::each_ref))
                        .await;
                    self.solved.insert(size, doubt);
                    pairing
                }
            };
            self.points.insert(size, (pairing, Tally::default()));
        }
        (
            runner.branch(Branch::FleetSize(size, self.foes)),
            self.points.get_mut(&size).expect("it is there now"),
        )
    }

    /// Fights just enough to tell who is ahead.
    pub async fn probe(&mut self, size: i32) -> Tally {
        let most =
            if let Effort::Duels(duels) = self.runner.effort { duels.min(2_048) } else { 2_048 };
        let fewer =
            (0..).map(|doublings| FIRST_PROBE << doublings).take_while(|&duels| duels < most);
        let looks = Looks::at(fewer.chain([most])).within(SHIP_ROUNDS_PER_FLEET / 10);
        let (runner, (pairing, tally)) = self.point(size).await;
        let is_clear = |tally: &Tally| {
            runner.judged(*tally).score().abs() >= 3.5 * runner.judged(*tally).score_error()
        };
        runner.fight_until([pairing], tally, &looks, is_clear).await;
        runner.judged(*tally)
    }

    /// Fights `duels`, unless the user has set the effort.
    async fn measure(&mut self, size: i32, duels: u64) -> Tally {
        let (runner, (pairing, tally)) = self.point(size).await;
        runner
            .or(Effort::Duels(duels.max(tally.duels())))
            .sharpen(pairing, tally, SHARP, |_| true)
            .await;
        runner.judged(*tally)
    }

    /// Why the largest fleet of side a is not ahead.
    fn out_of_reach(&self) -> NoCount {
        let [a, b] = self.ships.map(|part| part.ship);
        // A ship that cannot be hurt can still be taken, or lose its crew.
        let never_wins = self.points[&self.ends()[1]].1.count(Outcome::AWins) == 0;
        match never_wins && self.game.rules().cannot_hurt(a, b) {
            true => NoCount::Harmless(0),
            false => NoCount::OutOfReach(0),
        }
    }

    pub async fn solve(mut self) -> Level {
        let mut guess =
            self.within_ends((self.likely_ships() / f64::from(self.step)).round().max(1.0) as i32);
        let mut stride = guess / 12;
        // A search for mixes costs many fights, so the earlier ones first show where to make it.
        if self.earlier.is_some() && self.runner.tactics == Tactics::Best {
            self.is_scouting = true;
            (guess, stride) = self
                .search(guess, stride)
                .await
                .map_or((guess, stride), |size| (size.max(1), size / 40));
            self.is_scouting = false;
            self.points.clear();
        }
        let found = match self.search(guess, stride).await {
            Ok(size) => self.refine(size).await,
            Err(why) => Err(why),
        };
        let last_tried = self.points.keys().next_back().copied().unwrap_or(1);
        let tried_below = |size: Estimate| {
            self.points.range(..=size.value.floor() as i32).next_back().map(|(&size, _)| size)
        };
        let below = found.ok().and_then(tried_below).unwrap_or(last_tried);
        let either_side =
            [below + 1, below].map(|size| self.points.get(&size).unwrap_or(&self.points[&below]));
        let lead = |tally: &Tally| self.runner.judged(*tally).score().abs();
        // In a rout any policy wins, and the loser may as well flee.
        let close = either_side
            .into_iter()
            .filter(|point| lead(&point.1) < CLOSE)
            .min_by(|one, other| lead(&one.1).total_cmp(&lead(&other.1)));
        let [for_a, for_b] = either_side.map(|point| &close.unwrap_or(point).0);
        let mixes = [for_a.mixes()[0].clone(), for_b.mixes()[1].clone()];
        let count = found.map(|size| size.map(|size| self.count_at(size)));
        Level {
            count: count.map_err(|why| {
                if self.foes > 1 && why == NoCount::OutOfReach(0) { NoCount::TooMany } else { why }
            }),
            fleets: found.ok().map(|size| self.fleets(size.value.round() as i32)),
            assumed: self.game.without_flight(
                Pairing::new(self.game, for_a.sides().each_ref(), mixes.clone(), [None; 2])
                    .assumed(),
            ),
            mixes,
        }
    }

    /// The largest size that seems not to be ahead. It goes out from a guess in growing strides, and halves the last.
    async fn search(&mut self, mut near: i32, stride: i32) -> Result<i32, NoCount> {
        let first = self.probe(near).await;
        if first.undecided() == first.duels() && self.earlier.is_none() {
            return Err(NoCount::Undecided);
        }
        let too_many = first.score() > 0.0 && self.earlier.is_some();
        let mut stride = stride.max(1);
        let mut far = loop {
            let far = self.within_ends(if too_many {
                near - stride.min(near / 2).max(1)
            } else {
                near + stride
            });
            if far == near {
                return Err(if too_many { NoCount::OutOfReach(1) } else { self.out_of_reach() });
            } else if (self.probe(far).await.score() > 0.0) != too_many {
                break far;
            } else if far < 1 {
                return Ok(far);
            }
            (near, stride) = (far, 2 * stride);
        };
        while far.abs_diff(near) > 1 {
            let middle = near.midpoint(far);
            *(if (self.probe(middle).await.score() > 0.0) == too_many {
                &mut near
            } else {
                &mut far
            }) = middle;
        }
        Ok(near.min(far))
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
        let [least, most] = self.ends();
        let mut is_ahead = async |size| self.measure(size, duels).await.score() > 0.0;
        let too_many = is_ahead(size).await;
        let (mut near, direction) = (size, if too_many { -1 } else { 1 });
        // Noise moves it by a ship or two. A longer way is taken in growing strides, and then halved.
        for stride in [1; 4].into_iter().chain((1..12).map(|doublings| 1 << doublings)) {
            let mut far = (near + direction * stride).clamp(least, most);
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
        let mut duels =
            (10_000 / self.counts(size.into()).iter().sum::<f64>() as u64).clamp(64, 500);
        loop {
            size = self.bracket(size, duels).await?;
            let (below, above) =
                (self.measure(size, duels).await, self.measure(size + 1, duels).await);
            if below.count(Outcome::BWins) == 0 && size < 1 {
                return Err(NoCount::Undecided);
            }
            let along = -below.score() / (above.score() - below.score());
            let noise =
                libm::hypot((1.0 - along) * below.score_error(), along * above.score_error());
            let doubts = [size, size + 1]
                .map(|size| self.nearest_solved(size).map_or(0.0, |solved| self.solved[&solved]));
            let doubt = (1.0 - along) * doubts[0] + along * doubts[1];
            let value = f64::from(size) + along;
            let ends = [
                self.reach(size + 1, -1, Z95 * noise, duels).await,
                self.reach(size, 1, Z95 * noise, duels).await,
            ];
            // The doubt about the mixes widens it in proportion.
            let [low, high] =
                ends.map(|end| value + (end - value) * libm::hypot(noise, doubt) / noise);
            let crossing = Estimate { value, low, high };
            let (count, (pairing, tally)) =
                (crossing.map(|size| self.count_at(size)), &self.points[&size]);
            let sharp = noise <= doubt
                || count.margin() <= SHARP * count.value
                || is_spent(pairing, tally, SHIP_ROUNDS_PER_FLEET);
            if sharp || self.runner.effort != Effort::Auto {
                let is_flat = above.score() - below.score() < LEVEL;
                return Ok(if is_flat {
                    self.on_a_plateau(size, duels, crossing).await
                } else {
                    crossing
                });
            }
            duels *= 2;
        }
    }

    /// Where the start range decides the fight, fleets of many sizes are all about level, and luck alone
    /// picks the crossing. Then the middle of them stands for it.
    async fn on_a_plateau(&mut self, size: i32, duels: u64, crossing: Estimate) -> Estimate {
        let (low, high) =
            (self.reach(size + 1, -1, LEVEL, duels).await, self.reach(size, 1, LEVEL, duels).await);
        let [least, most] = self.ends().map(f64::from);
        match least < low && high < most && self.count_at(high) > PLATEAU * self.count_at(low) {
            true => Estimate {
                value: low.midpoint(high),
                low: low.min(crossing.low),
                high: high.max(crossing.high),
            },
            false => crossing,
        }
    }

    /// Going from `size` in `direction`, where the curve first gets `height` clear of 0.
    async fn reach(&mut self, mut size: i32, direction: i32, height: f64, duels: u64) -> f64 {
        let [least, most] = self.ends();
        // No score is above 1.
        if height > 1.0 {
            return if direction < 0 { least } else { most }.into();
        }
        let mut rise = async |size| f64::from(direction) * self.measure(size, duels).await.score();
        for stride in [1, 1].into_iter().chain((1..12).map(|doublings| 1 << doublings)) {
            let next = (size + direction * stride).clamp(least, most);
            let (here, there) = (rise(size).await, rise(next).await);
            if there >= height {
                return f64::from(size) + f64::from(next - size) * (height - here) / (there - here);
            }
            size = next;
        }
        size.into()
    }
}
