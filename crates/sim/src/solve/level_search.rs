//! Finds how many of one ship draw level with a fixed number of another, when both play their best.

use seatrial_config::Metric;
use seatrial_kernel::{HEATS, Outcome};

use super::bisection::find_change;
use super::equilibrium::{MarginWeight, Play, PolicyGame, Pools, Precision};
use super::fleets::{Fleets, size_at};
use super::level::{Guess, Level, NoCount};
use crate::Runner;
use crate::run::sample::Standing;
use crate::stats::jackknife::Jackknife;

/// The duels of a first look at a fleet or a policy, and the most for a policy that stays in a race.
const SEARCH_DUELS: [u64; 2] = [HEATS as u64, 64];
/// A fleet grows or shrinks by at most this factor before the sides choose their policies again.
const MOST_GROWTH: f64 = 5.0;
/// Fleets that differ by less than this factor have the same best policies.
const ALIKE: f64 = 1.15;
/// The most times that a search moves the size and chooses the policies.
const MOST_PASSES: usize = 12;
/// The most times that a measure starts again, because a side has found a better way to stall.
const MOST_STALL_PASSES: usize = 4;
/// A policy that is within this of the best in one fight may be the best in a fight much like it.
const CLOSE: f64 = 0.12;
/// A score this near 0 is about level.
const ABOUT_LEVEL: f64 = 0.1;
/// Fleets that are about level over more than this factor have no count between them.
const WIDEST_PLATEAU: f64 = 8.0;
/// With this share of timeouts, each end of a plateau gets a search of every policy.
const MANY_TIMEOUTS: f64 = 0.1;
/// If this many ships that cannot hurt their foe never win in another way, no more will.
const PLENTY: u32 = 20;
/// In a fight of up to this many ships, one more ship can change the best policies.
const FEW_SHIPS: u32 = 7;
/// The duels times ships times rounds of a first measure, in a roster of five.
const SHIP_ROUNDS: f64 = 24_000.0;
/// The standard error that the choice of policies adds to the log of a count. It is calibrated.
const POLICY_ERROR: f64 = 0.009;

/// How carefully a level is found.
#[derive(Clone, Copy)]
pub(crate) struct Care {
    /// In a fight of up to this many ships, the search tries every policy.
    pub every_policy: u32,
    /// In one of up to this many, it tries those that came close before. A larger one keeps its mixes.
    pub shortlist: u32,
    /// Whether the policies that were close in the search compete again in each measure.
    pub races_again: bool,
    /// A first measure has this many duels, divided by the ships in the fight and by its rounds.
    pub ship_rounds: f64,
    /// If the log of its count has a larger standard error than this, it is taken again with more duels.
    pub error: f64,
    /// How hard to try, from 1.
    pub effort: u32,
}

impl Care {
    /// For the counts that set prices. A price is a mean over its foes, so with more ships each count can be rougher.
    pub fn thorough(ships: usize, effort: u32) -> Self {
        let work = f64::from(effort) * 5.0 / ships.clamp(2, 30) as f64;
        let (ship_rounds, error) = (SHIP_ROUNDS * work, 0.012 * f64::from(effort).sqrt() / work);
        let (every_policy, shortlist) = (80 * effort, 400 * effort);
        Self { every_policy, shortlist, races_again: work >= 0.5, ship_rounds, error, effort }
    }

    /// For counts that start from a thorough one, and keep most of its policies.
    pub fn quick(self) -> Self {
        // Past five ships in the roster, the 60 falls in step with the duels of a measure.
        let shortlist = (60.0 * (self.ship_rounds / SHIP_ROUNDS).min(self.effort.into())) as u32;
        Self { every_policy: FEW_SHIPS * self.effort, shortlist, error: f64::INFINITY, ..self }
    }

    /// For a first glance, whose searches a thorough one can go on from.
    pub fn rough(self) -> Self {
        let ship_rounds = self.ship_rounds / 8.0;
        Self { races_again: false, ship_rounds, error: f64::INFINITY, ..self }
    }
}

/// What two fleets must be level in.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Criterion {
    /// Wins and losses.
    Score,
    /// The lead, which is less noisy and so suits a comparison of two levels.
    Lead,
}

/// Where a criterion passes some value, on the straight line between two steps.
struct Crossing {
    /// The lower of those steps.
    step: i64,
    size: Jackknife,
    /// How much the size grows for each unit of the criterion.
    run: f64,
    /// The play at the step that is nearer to it.
    play: Play,
}

/// The search for the level of some fleets.
pub(crate) struct LevelSearch<'a> {
    pub runner: Runner,
    pub fleets: Fleets<'a>,
    pub criterion: Criterion,
    pub care: Care,
}

impl LevelSearch<'_> {
    /// How many times as much as the score the margin of victory counts, in the lead that the search steers by.
    fn margin_weight(&self) -> f64 {
        if self.criterion == Criterion::Score { 2.0 } else { 5.0 }
    }

    fn fight(&self, step: i64) -> PolicyGame<'_> {
        let sides = self.fleets.sides(size_at(step));
        PolicyGame { runner: self.runner.part(0.15), game: self.fleets.game, sides }
    }

    fn pools(&self) -> Pools {
        self.fleets.sides(1.0).map(|side| self.runner.pool(self.fleets.game, &side))
    }

    /// The precision of a choice of policies by the lead.
    fn precision(&self) -> Precision {
        let duels = SEARCH_DUELS.map(|duels| duels * u64::from(self.care.effort));
        let margin_weight = MarginWeight::Fixed(self.margin_weight());
        Precision {
            duels,
            beaten: 1.5,
            hopeless: 0.2,
            indifference: 0.0,
            tolerance: 0.01,
            margin_weight,
        }
    }

    /// Takes a first look at one step.
    async fn glance(&self, step: i64, play: &Play) -> Standing {
        *self.fight(step).standing(&play.mixes, SEARCH_DUELS[0]).await.whole()
    }

    /// Lets both sides choose their policies at one step.
    async fn choose_policies(&self, step: i64, play: Play) -> Play {
        let pools = match self.fleets.ships_at(step) {
            ships if ships <= self.care.every_policy => self.pools(),
            ships if ships <= self.care.shortlist => play.shortlist(2, CLOSE),
            _ => return play,
        };
        self.fight(step).equilibrium(play, pools, self.precision()).await
    }

    /// Lets the sides choose their policies again, at a level that was found before the ship of one side changed.
    pub async fn adapt(&self, side: usize, Guess { count, play, rounds, .. }: Guess) -> Guess {
        let (mut pools, fight) =
            (play.shortlist(2, CLOSE), self.fight(self.fleets.nearest_step(count)));
        // Policies that acted alike for that ship may not do so now, so only those that were behind stay out.
        pools[side] = self.pools()[side].clone();
        pools[side].retain(|&one| !play.is_behind(side, one, CLOSE));
        let play = fight.equilibrium(play, pools, self.precision()).await;
        Guess { count, play, rounds, plateau: None }
    }

    /// Returns how a single ship a stands against its foes, and how both sides play that fight.
    pub async fn single(&self) -> (Standing, Play) {
        let play = self.choose_policies(0, Play::untried(&self.pools())).await;
        (*self.fight(0).standing(&play.mixes, 512).await.whole(), play.reopened())
    }

    /// Finds about where the lead changes hands. It moves the fleet's size and chooses the policies in turn.
    /// In a fight that is too large for any choice of policies, the guess that it starts from will do.
    pub async fn search(&self, start: &Guess) -> Result<Guess, NoCount> {
        let (fleets, mut play) = (&self.fleets, start.play.clone());
        let (mut step, mut chosen_at, mut is_far) = (fleets.nearest_step(start.count), 0.0, false);
        if fleets.ships_at(step) > self.care.shortlist {
            return Ok(start.clone());
        }
        for _ in 0..MOST_PASSES {
            let lead = async |step| self.glance(step, &play).await.lead(self.margin_weight());
            let count = fleets.count_at(step);
            let ends =
                [count / MOST_GROWTH, count * MOST_GROWTH].map(|end| fleets.nearest_step(end));
            let guess = if is_far { ends[usize::from(lead(step).await <= 0.0)] } else { step };
            let found = find_change(ends, guess, async |step| lead(step).await > 0.0).await;
            (step, is_far) = match found {
                Ok(below) => (below + i64::from(lead(below + 1).await < -lead(below).await), false),
                Err(end) => (end, true),
            };
            let (count, held) = (fleets.count_at(step), play.mixes.clone());
            if !(count / ALIKE..count * ALIKE).contains(&std::mem::replace(&mut chosen_at, count)) {
                play = self.choose_policies(step, play).await;
                play = if is_far { play.reopened() } else { play };
            }
            let side = usize::from(step < 0);
            if is_far && self.is_harmless(step, &play).await {
                return Err(NoCount::Harmless(side));
            } else if is_far && play.mixes == held && fleets.ends().contains(&step) {
                return Err(NoCount::OutOfReach(side));
            } else if !is_far && play.mixes == held {
                break;
            }
        }
        // The ends of an earlier plateau are still the best guide, unless every policy has been tried anew.
        let plateau =
            start.plateau.clone().filter(|_| fleets.ships_at(step) > self.care.every_policy);
        let rounds = self.glance(step, &play).await.figure(Metric::MeanRounds);
        Ok(Guess { count: fleets.count_at(step), play, rounds, plateau })
    }

    /// Whether the larger fleet of a step cannot hurt its foe, and has plenty of ships to win in another way, but never does.
    async fn is_harmless(&self, step: i64, play: &Play) -> bool {
        let (Fleets { game, ships, foes }, side) = (self.fleets, usize::from(step < 0));
        self.fleets.ships_at(step) > PLENTY * foes
            && game.rules().cannot_hurt(ships[side].ship, ships[1 - side].ship)
            && self.glance(step, play).await.rate(Outcome::won_by(side)) == 0.0
    }

    /// Returns how side a stands at one step, and the play that gives it. Policies that were close in the
    /// search compete again here, so that the figure does not rest on which of them had more luck.
    async fn measure_step(
        &self,
        step: i64,
        play: &Play,
        duels: u64,
    ) -> (Jackknife<Standing>, Play) {
        let (fight, ships, usual) =
            (self.fight(step), self.fleets.ships_at(step), self.precision());
        let (pools, precision) = if !self.care.races_again {
            (Pools::default(), usual)
        } else if self.criterion == Criterion::Lead {
            (play.shortlist(usize::MAX, 0.0), Precision { duels: [duels; 2], ..usual })
        } else {
            let rivals = if ships <= self.care.every_policy { 2 } else { 0 };
            // Duels between a few ships are cheap and lucky, so their races start with more.
            let first = (128 / u64::from(ships)).next_power_of_two().max(usual.duels[0]);
            let duels = [first, 4 * usual.duels[1]].map(|most| most.min(duels));
            let pools =
                if ships <= FEW_SHIPS { self.pools() } else { play.shortlist(rivals, 0.02) };
            (pools, Precision { duels, margin_weight: MarginWeight::Fading, ..usual })
        };
        let play = fight.equilibrium(play.clone(), pools, precision).await;
        (fight.standing(&play.mixes, duels).await, play)
    }

    /// Finds where the criterion passes `bar`, which is 0 or an end of the band that is about level.
    /// The error is the step at which it gave up, which is the highest that there is, or else `lowest`.
    async fn crossing(
        &self,
        guess: &Guess,
        bar: f64,
        lowest: i64,
        duels: u64,
    ) -> Result<Crossing, i64> {
        let (fleets, is_score) = (&self.fleets, self.criterion == Criterion::Score);
        let (weight, end) =
            (if is_score { 0.0 } else { self.margin_weight() }, usize::from(bar > 0.0));
        let starts =
            guess.plateau.clone().unwrap_or([0; 2].map(|_| (guess.count, guess.play.clone())));
        let steps = starts.each_ref().map(|(count, _)| fleets.nearest_step(*count));
        // The ends of a wide plateau need not be known finely, so only every so many steps are tried.
        let (stride, highest) = (1 + (steps[1] - steps[0]).max(0) / 6, fleets.ends()[1]);
        let step_at = |place: i64| (place * stride).clamp(lowest, highest);
        let places = [lowest.div_euclid(stride), (highest + stride - 1) / stride];
        let (mut place, mut play, mut passes) = (steps[end] / stride, starts[end].1.clone(), 0);
        loop {
            let measure = async |place| self.measure_step(step_at(place), &play, duels).await;
            let is_past = async |place| measure(place).await.0.whole().lead(weight) > bar;
            let below = find_change(places, place, is_past).await.map_err(step_at)?;
            let measured = [measure(below).await, measure(below + 1).await];
            let [low, high] = measured.each_ref().map(|(a, _)| a.map(|a| a.lead(weight) - bar));
            let (step, rise) = (step_at(below), high.value() - low.value());
            let (along, run) =
                (-low.value() / rise, (size_at(step_at(below + 1)) - size_at(step)) / rise);
            let size = Jackknife::of(|at| {
                size_at(step) - run * (low.value() + (1.0 - along) * low.0[at] + along * high.0[at])
            });
            let (standing, nearer) = &measured[along.round() as usize];
            (place, play, passes) = (below + along.round() as i64, nearer.clone(), passes + 1);

            // Where many duels time out, a side that is behind may do best to stall, which the lead does not reward.
            let stalls = is_score && standing.whole().rate(Outcome::Timeout) >= MANY_TIMEOUTS;
            if stalls && fleets.ships_at(step_at(place)) <= self.care.shortlist {
                let precision =
                    Precision { margin_weight: MarginWeight::Fixed(0.1), ..self.precision() };
                play = self
                    .fight(step_at(place))
                    .equilibrium(play.reopened(), self.pools(), precision)
                    .await;
            }
            if play.mixes == nearer.mixes || passes == MOST_STALL_PASSES {
                return Ok(Crossing { step, size, run, play });
            }
        }
    }

    /// The duels of a measure near a guess. They are `times` those of a first one, unless the user has set them.
    pub fn duels(&self, guess: &Guess, times: f64) -> u64 {
        let ships = f64::from(self.fleets.foes) * (1.0 + guess.count);
        let usual = (times * self.care.ship_rounds / (ships * guess.rounds)).ceil() as u64;
        self.runner.final_duels(ships as u32).unwrap_or(usual.next_multiple_of(HEATS as u64))
    }

    /// Measures the level near a guess from [`Self::search`]. It lies where the criterion crosses 0, or
    /// else midway between the ends of a plateau, which are the sizes at which it passes -0.1 and +0.1.
    pub async fn measure(&self, guess: &Guess, duels: u64) -> Result<Level, NoCount> {
        let fleets = &self.fleets;
        let upper = self.crossing(guess, ABOUT_LEVEL, fleets.ends()[0], duels).await;
        let upper = upper.map_err(|end| NoCount::OutOfReach(usize::from(end < 0)))?;
        let lowest = fleets.nearest_step(fleets.count_at(upper.step) / WIDEST_PLATEAU);
        let lower = self.crossing(guess, -ABOUT_LEVEL, lowest, duels).await;
        let lower = lower.map_err(|_| NoCount::Stalemate(usize::from(upper.step < 0)))?;

        let is_plateau = fleets.count_at(upper.step) > ALIKE * fleets.count_at(lower.step + 1);
        let mut sizes = Jackknife::of(|at| lower.size.0[at].midpoint(upper.size.0[at]));
        // Between the same two fleets the line is straight, so it crosses 0 at that midpoint.
        if !is_plateau && lower.step != upper.step {
            let (count, play) = (fleets.count(sizes.value()), upper.play.clone());
            let middle = Guess { count, play, plateau: None, ..*guess };
            sizes =
                self.crossing(&middle, 0.0, lowest, duels).await.map_or(sizes, |zero| zero.size);
        }
        let (size, log) = (sizes.value(), |size: f64| libm::log(fleets.count(size)));
        // Even if all the duels agreed, the next might not, so the error includes the weight of one duel.
        let upset = log(size + lower.run.midpoint(upper.run) / duels as f64) - log(size);
        let has_choice = self.pools().iter().any(|pool| pool.len() > 1);
        let ends = [lower, upper].map(|end| (fleets.count(end.size.value()), end.play));
        let (play, plateau) = (ends[1].1.clone(), is_plateau.then_some(ends));
        Ok(Level {
            guess: Guess { count: fleets.count(size), play, rounds: guess.rounds, plateau },
            log: sizes.map(|&size| log(size)),
            unseen_error: libm::hypot(upset, if has_choice { POLICY_ERROR } else { 0.0 }),
            fleets: fleets.sides(size),
        })
    }
}
