//! Stochastic root finding: how many of one ship break even with a fixed number of another, under best play.
//!
//! [`Fleets`] defines the words *size*, *step* and *count*.

use seatrial_config::{Game, Metric, ShipGroup};
use seatrial_kernel::{Outcome, SUBSAMPLES};

use super::bisection::exponential_search;
use super::break_even::{BreakEvenPoint, Measurement, NoCount};
use super::equilibrium::{MarginWeight, OracleSettings, PolicyGame, PolicySets, Profile};
use super::fleets::{Fleets, size_at};
use crate::Runner;
use crate::run::runner::Substream;
use crate::run::sample::Means;
use crate::stats::jackknife::Jackknife;

/// The duels of a probe of a fleet or a policy, and the most for a policy that stays in a race.
const SEARCH_DUELS: [u64; 2] = [SUBSAMPLES as u64, 64];
/// A fleet grows or shrinks by at most this factor before the sides choose their policies again.
const MAX_GROWTH: f64 = 5.0;
/// Fleets that differ by less than this factor have the same best policies.
const SIMILAR_SIZE: f64 = 1.15;
/// The most times that a search moves the size and chooses the policies.
const MAX_PASSES: usize = 12;
/// The most times that a measurement starts again because a side has found a better way to stall.
const MAX_STALL_PASSES: usize = 4;
/// A policy whose payoff is within this of the best may be the best in a similar fight.
const SHORTLIST_GAP: f64 = 0.12;
/// Fleets whose score is this near 0 are about even.
const ABOUT_EVEN: f64 = 0.1;
/// Fleets that are about even over more than this factor in size have no count.
const MAX_PLATEAU: f64 = 8.0;
/// With this share of timeouts, each end of a plateau gets a search of every policy.
const MANY_TIMEOUTS: f64 = 0.1;
/// If this many ships for each foe cannot hurt it and never win in another way, a larger fleet will not.
const PLENTY_OF_SHIPS: u32 = 20;
/// In a fight of up to this many ships, one more ship can change the best policies.
const FEW_SHIPS: u32 = 7;
/// The duels times ships times rounds of a first measurement, at a [`Fidelity::scale`] of 1.
const SHIP_ROUNDS: f64 = 24_000.0;
/// A noisy count is measured again, until it has had this many times the duels of its first measurement.
const MAX_DUEL_FACTOR: f64 = 9.0;
/// The calibrated standard error that the choice of policies adds to the logarithm of a count.
const POLICY_ERROR: f64 = 0.009;

/// Trades the accuracy of a break-even count against its cost.
#[derive(Clone, Copy)]
pub(crate) struct Fidelity {
    /// In a fight of up to this many ships, the search tries every policy.
    pub full_search_ships: u32,
    /// Up to this many ships, it tries the policies that came close before. A larger fight keeps its mixes.
    shortlist_ships: u32,
    /// Whether the policies that were close in the search compete again in each measurement.
    reraces_policies: bool,
    /// Multiplies the duels of a measurement. It is 1 for a roster of five ships at an effort of 1.
    scale: f64,
    /// A count is measured again with more duels if its logarithm has a larger standard error than this.
    max_error: f64,
    effort: u32,
}

impl Fidelity {
    /// Suits the counts that set prices. A price averages over its foes, so a larger roster allows rougher counts.
    pub fn full(roster: usize, effort: u32) -> Self {
        let scale = f64::from(effort) * 5.0 / roster.clamp(2, 30) as f64;
        Self {
            full_search_ships: 80 * effort,
            shortlist_ships: 400 * effort,
            reraces_policies: scale >= 0.5,
            scale,
            max_error: 0.012 * f64::from(effort).sqrt() / scale,
            effort,
        }
    }

    /// Suits a count that starts from one of full fidelity, and can keep most of its policies.
    pub fn with_fewer_policies(self) -> Self {
        let full_search_ships = FEW_SHIPS * self.effort;
        let shortlist_ships = (60.0 * self.scale.min(self.effort.into())) as u32;
        Self { full_search_ships, shortlist_ships, max_error: f64::INFINITY, ..self }
    }

    /// Suits a preview, whose cached samples a later search of full fidelity can reuse.
    pub fn with_fewer_duels(self) -> Self {
        Self { reraces_policies: false, scale: self.scale / 8.0, max_error: f64::INFINITY, ..self }
    }
}

/// The quantity whose root is sought.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Criterion {
    Score,
    /// [`Means::utility`] is less noisy than the score, and so suits a comparison of two break-even counts.
    Utility,
}

/// Where the criterion passes some value, by linear interpolation between two steps.
struct Crossing {
    lower_step: i64,
    size: Jackknife,
    /// How much the size grows for each unit of the criterion.
    inverse_slope: f64,
    /// The profile at the step that is nearer to the crossing.
    profile: Profile,
}

/// The search for the break-even point of some fleets.
pub(crate) struct RootFinder<'a> {
    pub runner: Runner,
    pub fleets: Fleets<'a>,
    pub criterion: Criterion,
    pub fidelity: Fidelity,
}

impl<'a> RootFinder<'a> {
    /// Prepares a search against so many of the second ship. It has its own dice, so that counts have
    /// independent errors.
    pub fn new(
        runner: &Runner,
        game: &'a Game,
        ships: [ShipGroup; 2],
        foes: u32,
        fidelity: Fidelity,
    ) -> Self {
        let mut names = ships.map(|ship| game.side_of([ship]).to_string().to_lowercase());
        names.sort();
        let runner = runner.substream(Substream::BreakEven(&names, foes));
        Self { runner, fleets: Fleets { game, ships, foes }, criterion: Criterion::Score, fidelity }
    }

    /// Returns the weight of the margin of victory in the utility that guides the search.
    fn margin_weight(&self) -> f64 {
        if self.criterion == Criterion::Score { 2.0 } else { 5.0 }
    }

    fn game_at(&self, step: i64) -> PolicyGame<'_> {
        let sides = self.fleets.sides(size_at(step));
        PolicyGame { runner: self.runner.subtask(0.15), game: self.fleets.game, sides }
    }

    fn all_policies(&self) -> PolicySets {
        self.fleets.sides(1.0).map(|side| self.runner.policy_set(self.fleets.game, &side))
    }

    fn settings(&self) -> OracleSettings {
        OracleSettings {
            duels: SEARCH_DUELS.map(|duels| duels * u64::from(self.fidelity.effort)),
            elimination_z: 1.5,
            prune_gap: 0.2,
            indifference: 0.0,
            min_gain: 0.01,
            margin_weight: MarginWeight::Fixed(self.margin_weight()),
        }
    }

    /// Fights the smallest sample at one step.
    async fn probe(&self, step: i64, profile: &Profile) -> Means {
        *self.game_at(step).means(&profile.mixes, SEARCH_DUELS[0]).await.full_sample()
    }

    async fn choose_policies(&self, step: i64, profile: Profile) -> Profile {
        let policies = match self.fleets.ships_at(step) {
            ships if ships <= self.fidelity.full_search_ships => self.all_policies(),
            ships if ships <= self.fidelity.shortlist_ships => profile.shortlist(2, SHORTLIST_GAP),
            _ => return profile,
        };
        self.game_at(step).equilibrium(profile, policies, self.settings()).await
    }

    /// Lets both sides choose their policies again, at a point that was found before the ship of `side` changed.
    pub async fn adapt_policies(&self, side: usize, old: &BreakEvenPoint) -> BreakEvenPoint {
        let mut policies = old.profile.shortlist(2, SHORTLIST_GAP);
        // Policies that acted alike for that ship may not do so now, so only those that were behind stay out.
        policies[side] = self.all_policies()[side].clone();
        policies[side].retain(|&policy| !old.profile.is_behind(side, policy, SHORTLIST_GAP));
        let game = self.game_at(self.fleets.nearest_step(old.count));
        let profile = game.equilibrium(old.profile.clone(), policies, self.settings()).await;
        BreakEvenPoint { profile, plateau: None, ..*old }
    }

    /// Returns how a single ship a does against its foes, and how both sides play that fight.
    pub async fn one_ship(&self) -> (Means, Profile) {
        let profile = self.choose_policies(0, Profile::initial(&self.all_policies())).await;
        (*self.game_at(0).means(&profile.mixes, 512).await.full_sample(), profile.with_gaps_reset())
    }

    /// Locates the break-even point, and then measures it until its error is small enough.
    pub async fn solve(&self, start: &BreakEvenPoint) -> Result<Measurement, NoCount> {
        let Fidelity { scale, max_error, .. } = self.fidelity;
        let point = self.locate(start).await?;
        let duels = |factor: f64| self.duels(&point, factor * (SHIP_ROUNDS * scale));
        let mut factor = 1.0;
        let mut measured = self.measure(&point, duels(factor)).await?;
        while measured.log_count.standard_error() > max_error && factor < MAX_DUEL_FACTOR {
            // Small jobs are inefficient, so the duels go straight to the number that should be enough.
            factor *= (measured.log_count.standard_error() / max_error).powi(2).clamp(2.0, 4.0);
            measured = self.measure(&measured.point, duels(factor)).await?;
        }
        Ok(measured)
    }

    /// Finds roughly where the utility changes sign, by moving the size and choosing the policies in turn.
    /// A fight that is too large for any choice of policies keeps `start`.
    pub async fn locate(&self, start: &BreakEvenPoint) -> Result<BreakEvenPoint, NoCount> {
        let (fleets, mut profile) = (&self.fleets, start.profile.clone());
        let mut step = fleets.nearest_step(start.count);
        if fleets.ships_at(step) > self.fidelity.shortlist_ships {
            return Ok(start.clone());
        }
        // The root `is_far` if the last pass reached its limit on growth without finding it.
        let (mut last_count, mut is_far) = (0.0, false);
        for _ in 0..MAX_PASSES {
            let utility =
                async |step| self.probe(step, &profile).await.utility(self.margin_weight());
            let count = fleets.count_at(step);
            let ends = [count / MAX_GROWTH, count * MAX_GROWTH].map(|end| fleets.nearest_step(end));
            let guess = if is_far { ends[usize::from(utility(step).await <= 0.0)] } else { step };
            let found = exponential_search(ends, guess, async |at| utility(at).await > 0.0).await;
            is_far = found.is_err();
            step = match found {
                Ok(below) => below + i64::from(utility(below + 1).await < -utility(below).await),
                Err(end) => end,
            };
            let (count, old_mixes) = (fleets.count_at(step), profile.mixes.clone());
            if !(count / SIMILAR_SIZE..count * SIMILAR_SIZE).contains(&last_count) {
                profile = self.choose_policies(step, profile).await;
                profile = if is_far { profile.with_gaps_reset() } else { profile };
            }
            last_count = count;
            let (side, is_stable) = (usize::from(step < 0), profile.mixes == old_mixes);
            if is_far && self.is_harmless(step, &profile).await {
                return Err(NoCount::Harmless(side));
            } else if is_far && is_stable && fleets.step_bounds().contains(&step) {
                return Err(NoCount::OutOfReach(side));
            } else if !is_far && is_stable {
                break;
            }
        }
        // The ends of an earlier plateau are still the best guide, unless every policy has been tried anew.
        let tried_all = fleets.ships_at(step) <= self.fidelity.full_search_ships;
        let plateau = if tried_all { None } else { start.plateau.clone() };
        let mean_rounds = self.probe(step, &profile).await.metric(Metric::MeanRounds);
        Ok(BreakEvenPoint { count: fleets.count_at(step), profile, mean_rounds, plateau })
    }

    /// Whether the larger fleet of a step cannot hurt its foe, and never wins in another way despite its numbers.
    async fn is_harmless(&self, step: i64, profile: &Profile) -> bool {
        let (Fleets { game, ships, foes }, side) = (self.fleets, usize::from(step < 0));
        self.fleets.ships_at(step) > PLENTY_OF_SHIPS * foes
            && game.rules().cannot_hurt(ships[side].ship, ships[1 - side].ship)
            && self.probe(step, profile).await.rate(Outcome::won_by(side)) == 0.0
    }

    /// Returns side a's means at one step, and the profile that gives them. Policies that were close in the
    /// search compete again here, so that the result does not rest on which of them had more luck.
    async fn measure_step(
        &self,
        step: i64,
        profile: &Profile,
        duels: u64,
    ) -> (Jackknife<Means>, Profile) {
        let (game, usual) = (self.game_at(step), self.settings());
        let ships = self.fleets.ships_at(step);
        let (policies, settings) = if !self.fidelity.reraces_policies {
            (PolicySets::default(), usual)
        } else if self.criterion == Criterion::Utility {
            (profile.shortlist(usize::MAX, 0.0), OracleSettings { duels: [duels; 2], ..usual })
        } else {
            let rivals = if ships <= self.fidelity.full_search_ships { 2 } else { 0 };
            // Duels between a few ships are cheap and noisy, so their races start with more.
            let first = (128 / u64::from(ships)).next_power_of_two().max(usual.duels[0]);
            let duels = [first, 4 * usual.duels[1]].map(|wanted| wanted.min(duels));
            let policies = if ships <= FEW_SHIPS {
                self.all_policies()
            } else {
                profile.shortlist(rivals, 0.02)
            };
            (policies, OracleSettings { duels, margin_weight: MarginWeight::Decaying, ..usual })
        };
        let profile = game.equilibrium(profile.clone(), policies, settings).await;
        (game.means(&profile.mixes, duels).await, profile)
    }

    /// Finds where the criterion passes `target`, which is 0 or ±[`ABOUT_EVEN`]. The error is the step at
    /// which the search gave up, which is either `lowest` or the highest step of all.
    async fn crossing(
        &self,
        start: &BreakEvenPoint,
        target: f64,
        lowest: i64,
        duels: u64,
    ) -> Result<Crossing, i64> {
        let (fleets, is_score) = (&self.fleets, self.criterion == Criterion::Score);
        let weight = if is_score { 0.0 } else { self.margin_weight() };
        let no_plateau = || [0; 2].map(|_| (start.count, start.profile.clone()));
        let ends = start.plateau.clone().unwrap_or_else(no_plateau);
        let steps = ends.each_ref().map(|(count, _)| fleets.nearest_step(*count));
        // The ends of a wide plateau need not be known finely, so only every so many steps are tried.
        let (stride, highest) = (1 + (steps[1] - steps[0]).max(0) / 6, fleets.step_bounds()[1]);
        let step_at = |index: i64| (index * stride).clamp(lowest, highest);
        let bounds = [lowest.div_euclid(stride), (highest + stride - 1) / stride];
        let end = usize::from(target > 0.0);
        let (mut index, mut profile, mut passes) = (steps[end] / stride, ends[end].1.clone(), 0);
        loop {
            let measure = async |index| self.measure_step(step_at(index), &profile, duels).await;
            let is_past = async |at| measure(at).await.0.full_sample().utility(weight) > target;
            let below = exponential_search(bounds, index, is_past).await.map_err(step_at)?;
            let measured = [measure(below).await, measure(below + 1).await];
            let excess = |means: &Means| means.utility(weight) - target;
            let [low, high] = measured.each_ref().map(|(means, _)| means.map(excess));
            let (lower_step, rise) = (step_at(below), high.value() - low.value());
            let along = -low.value() / rise;
            let inverse_slope = (size_at(step_at(below + 1)) - size_at(lower_step)) / rise;
            let size = Jackknife::from_fn(|at| {
                let shift = low.value() + (1.0 - along) * low.0[at] + along * high.0[at];
                size_at(lower_step) - inverse_slope * shift
            });
            let (means, nearer) = &measured[along.round() as usize];
            (index, profile, passes) = (below + along.round() as i64, nearer.clone(), passes + 1);

            // Where many duels time out, a side that is behind may do best to stall, which the utility
            // undervalues.
            let may_stall = is_score && means.full_sample().rate(Outcome::Timeout) >= MANY_TIMEOUTS;
            if may_stall && fleets.ships_at(step_at(index)) <= self.fidelity.shortlist_ships {
                let (game, mut settings) = (self.game_at(step_at(index)), self.settings());
                settings.margin_weight = MarginWeight::Fixed(0.1);
                profile = game
                    .equilibrium(profile.with_gaps_reset(), self.all_policies(), settings)
                    .await;
            }
            if profile.mixes == nearer.mixes || passes == MAX_STALL_PASSES {
                return Ok(Crossing { lower_step, size, inverse_slope, profile });
            }
        }
    }

    /// Returns the duels that cost about `ship_rounds` near a point, unless the user has set the effort.
    pub fn duels(&self, point: &BreakEvenPoint, ship_rounds: f64) -> u64 {
        let ships = f64::from(self.fleets.foes) * (1.0 + point.count);
        let usual = (ship_rounds / (ships * point.mean_rounds)).ceil() as u64;
        self.runner.final_duels(ships as u32).unwrap_or(usual.next_multiple_of(SUBSAMPLES as u64))
    }

    /// Measures the break-even point near one from [`Self::locate`]. It lies where the criterion crosses 0,
    /// or else midway between the ends of a plateau, at which the criterion passes ±[`ABOUT_EVEN`].
    pub async fn measure(
        &self,
        start: &BreakEvenPoint,
        duels: u64,
    ) -> Result<Measurement, NoCount> {
        let fleets = &self.fleets;
        let upper = self.crossing(start, ABOUT_EVEN, fleets.step_bounds()[0], duels).await;
        let upper = upper.map_err(|end| NoCount::OutOfReach(usize::from(end < 0)))?;
        let upper_count = fleets.count_at(upper.lower_step);
        let lowest = fleets.nearest_step(upper_count / MAX_PLATEAU);
        let lower = self.crossing(start, -ABOUT_EVEN, lowest, duels).await;
        let lower = lower.map_err(|_| NoCount::Stalemate(usize::from(upper.lower_step < 0)))?;

        let is_plateau = upper_count > SIMILAR_SIZE * fleets.count_at(lower.lower_step + 1);
        let point_at = |size: f64, plateau| {
            let profile = upper.profile.clone();
            BreakEvenPoint { count: fleets.count(size), profile, plateau, ..*start }
        };
        let mut sizes = Jackknife::from_fn(|at| lower.size.0[at].midpoint(upper.size.0[at]));
        // If both crossings lie between the same two steps, the line is straight and crosses 0 at that midpoint.
        if !is_plateau && lower.lower_step != upper.lower_step {
            let zero = self.crossing(&point_at(sizes.value(), None), 0.0, lowest, duels).await;
            sizes = zero.map_or(sizes, |zero| zero.size);
        }
        let (size, log) = (sizes.value(), |size: f64| libm::log(fleets.count(size)));
        // Even if all the duels agreed, the next might not, so the error includes the effect of one duel.
        let one_duel = lower.inverse_slope.midpoint(upper.inverse_slope) / duels as f64;
        let has_choice = self.all_policies().iter().any(|policies| policies.len() > 1);
        let policy_error = if has_choice { POLICY_ERROR } else { 0.0 };
        let ends =
            [&lower, &upper].map(|end| (fleets.count(end.size.value()), end.profile.clone()));
        Ok(Measurement {
            point: point_at(size, is_plateau.then_some(ends)),
            log_count: sizes.map(|&size| log(size)),
            extra_error: libm::hypot(log(size + one_duel) - log(size), policy_error),
            fleets: fleets.sides(size),
        })
    }
}
