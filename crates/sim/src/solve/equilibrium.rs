//! Finds each side's best mix of policies for one fight, by the double oracle method.
//!
//! The method solves a restricted game, which has only some of the policies. Then each side in turn races
//! all of its policies against the other's mix, and the winner joins the restricted game if it gains.

use futures::future::join_all;
use seatrial_config::{Game, Side};

use super::matrix_game::{maximin_mix, opponent_view};
use super::race::Race;
use crate::float_order::sort_ascending;
use crate::run::pair_table::swapped;
use crate::run::pairing::Policy;
use crate::run::sample::Means;
use crate::stats::jackknife::Jackknife;
use crate::{Mix, Pairing, Runner};

/// The most best responses that one search looks for.
const MAX_ITERATIONS: usize = 12;
/// How many policies can reach the last rung of a race.
const FINALISTS: u64 = 3;
/// A side with this score has nothing to gain from another policy.
const NEAR_PERFECT_SCORE: f64 = 0.997;

/// The policies that each side can choose from.
pub(crate) type PolicySets = [Vec<Policy>; 2];

/// Trades the accuracy of an equilibrium against its cost. The first three fields are those of a [`Race`].
#[derive(Clone, Copy)]
pub(crate) struct OracleSettings {
    pub duels: [u64; 2],
    pub elimination_z: f64,
    pub indifference: f64,
    /// A policy that an earlier search showed to be this far behind is not raced, unless the enemy has changed its
    /// mix since. The worst answer to one policy can be the best answer to another.
    pub prune_gap: f64,
    /// A smaller gain than this is no reason to change a policy, or to mix several.
    pub min_gain: f64,
    pub margin_weight: MarginWeight,
}

/// How much the margin of victory counts beside the score.
#[derive(Clone, Copy)]
pub(crate) enum MarginWeight {
    Fixed(f64),
    /// The weight is 2 at 16 duels, and falls as there come to be enough wins and losses.
    Decaying,
}

/// A strategy profile, which is a mix for each side, with what is known of the policies that it leaves out.
#[derive(Clone, Debug)]
pub(crate) struct Profile {
    pub mixes: [Mix; 2],
    /// Each side's unused policies, the best first, each with the gap by which it is shown to trail the mix.
    rivals: [Vec<(Policy, f64)>; 2],
}

impl Profile {
    /// Each side follows the first of its policies, and has tried no other.
    pub fn initial(policies: &PolicySets) -> Self {
        let untried = |own: &Vec<Policy>| own[1..].iter().map(|&policy| (policy, 0.0)).collect();
        let mixes = policies.each_ref().map(|own| Mix::pure(own[0]));
        Self { mixes, rivals: policies.each_ref().map(untried) }
    }

    /// Forgets how far each rival trails, for a fight so different that any of them might be the best.
    pub fn with_gaps_reset(mut self) -> Self {
        self.rivals.iter_mut().flatten().for_each(|(_, gap)| *gap = 0.0);
        self
    }

    /// Returns a profile in which a side follows a new policy, and those of its old mix are its closest rivals.
    pub fn with_policy(&self, side: usize, policy: Policy) -> Self {
        let mut profile = self.clone().with_gaps_reset();
        profile.rivals[side].splice(..0, self.mixes[side].support().map(|old| (old, 0.0)));
        profile.mixes[side] = Mix::pure(policy);
        profile
    }

    /// Returns the policies of each side's mix, and up to `max_rivals` others that may be within `max_gap` of it.
    pub fn shortlist(&self, max_rivals: usize, max_gap: f64) -> PolicySets {
        [0, 1].map(|side| {
            let close =
                self.rivals[side].iter().filter(|(_, gap)| *gap <= max_gap).take(max_rivals);
            self.mixes[side].support().chain(close.map(|&(policy, _)| policy)).collect()
        })
    }

    /// Returns the same mixes, whose only rivals are the policies that `other` uses.
    pub fn with_rivals_from(&self, other: &Self) -> Self {
        let rivals = [0, 1].map(|side| {
            let is_unused = |&policy: &Policy| self.mixes[side].probability(policy) == 0.0;
            other.mixes[side].support().filter(is_unused).map(|policy| (policy, 0.0)).collect()
        });
        Self { mixes: self.mixes.clone(), rivals }
    }

    /// Whether a policy has been shown to trail its side's mix by more than `max_gap`.
    pub fn is_behind(&self, side: usize, policy: Policy, max_gap: f64) -> bool {
        self.rivals[side].iter().any(|&(rival, gap)| rival == policy && gap > max_gap)
    }

    pub fn mirrored(self) -> Self {
        Self { mixes: swapped(self.mixes), rivals: swapped(self.rivals) }
    }
}

/// The zero-sum game in which each of two sides chooses a policy. All of its cells meet the same dice.
pub(crate) struct PolicyGame<'a> {
    pub runner: Runner,
    pub game: &'a Game,
    pub sides: [Side; 2],
}

impl PolicyGame<'_> {
    /// Returns side a's means when both sides follow their mixes, from `duels` for each pair of policies.
    pub async fn means(&self, mixes: &[Mix; 2], duels: u64) -> Jackknife<Means> {
        let cells = mixes[0].support().flat_map(|a| mixes[1].support().map(move |b| [a, b]));
        let fight = async |runner: Runner, [a, b]: [Policy; 2]| {
            let pairing = Pairing::pure(self.game, &self.sides, [a, b]);
            (mixes[0].probability(a) * mixes[1].probability(b), runner.means(&pairing, duels).await)
        };
        let cells = self.runner.subtask(0.05).fan_out(Vec::from_iter(cells), fight).await;
        let terms = |at: usize| cells.iter().map(move |(weight, means)| (*weight, means.0[at]));
        Jackknife::from_fn(|at| Means::weighted_sum(terms(at)))
    }

    /// Improves on `profile` until neither side has a better response among its `policies`.
    pub async fn equilibrium(
        &self,
        profile: Profile,
        policies: PolicySets,
        settings: OracleSettings,
    ) -> Profile {
        let restricted = profile.shortlist(0, 0.0);
        DoubleOracle { game: self, settings, policies, restricted, profile }.solve().await
    }
}

struct DoubleOracle<'a> {
    game: &'a PolicyGame<'a>,
    settings: OracleSettings,
    policies: PolicySets,
    /// The policies of the restricted game.
    restricted: PolicySets,
    profile: Profile,
}

impl DoubleOracle<'_> {
    /// Returns the payoff of `side`, from -1 to 1, when it follows `own` against `theirs`.
    async fn payoff(&self, side: usize, own: &Mix, theirs: &Mix, duels: u64) -> Jackknife {
        let weight = match self.settings.margin_weight {
            MarginWeight::Fixed(weight) => weight,
            MarginWeight::Decaying => 32.0 / duels as f64,
        };
        let (mut mixes, sign) = ([own.clone(), theirs.clone()], [1.0, -1.0][side]);
        mixes.rotate_left(side);
        self.game.means(&mixes, duels).await.map(|a| sign * a.utility(weight) / (1.0 + weight))
    }

    /// Solves the restricted game, with so many duels in each of its cells.
    async fn solve_restricted(&self, duels: u64) -> [Mix; 2] {
        let [rows, columns] = &self.restricted;
        let cells = rows.iter().flat_map(|&a| columns.iter().map(move |&b| [a, b].map(Mix::pure)));
        let cells = cells.map(async |[a, b]| self.payoff(0, &a, &b, duels).await.value());
        let table = Vec::from_iter(join_all(cells).await.chunks(columns.len()).map(Vec::from));
        let mix = |own, table: &[_]| Mix::rounded(own, &maximin_mix(table, self.settings.min_gain));
        [mix(rows, &table), mix(columns, &opponent_view(&table))]
    }

    /// Races a side's policies against the other side's mix. Returns any policy that beats the side's own
    /// mix, with the duels that showed it.
    async fn best_response(&self, side: usize, policies: &[Policy]) -> Option<(Policy, u64)> {
        let OracleSettings { duels, elimination_z, indifference, min_gain, .. } = self.settings;
        let [current, theirs] = [side, 1 - side].map(|side| &self.profile.mixes[side]);
        let payoff = async |_: &_, own: &Mix, duels| self.payoff(side, own, theirs, duels).await;
        let others = policies.iter().copied().map(Mix::pure).filter(|mix| mix != current);
        let candidates = [current.clone()].into_iter().chain(others).collect();
        let max_rung_duels = FINALISTS * duels[1];
        let race =
            Race { duels, growth: 4, winners: 1, elimination_z, indifference, max_rung_duels };
        let (winners, duels) = race.run(&self.game.runner.subtask(0.0), candidates, payoff).await;
        let (best, best_payoff) = &winners[0];
        let gain = best_payoff.value() - self.payoff(side, current, theirs, duels).await.value();
        best.support().next().filter(|_| gain > min_gain).map(|policy| (policy, duels))
    }

    /// Ranks the policies that a side does not use, from the first rung of their race.
    async fn rank_rivals(&mut self, side: usize, policies: &[Policy]) {
        let OracleSettings { duels: [duels, _], elimination_z, .. } = self.settings;
        let [current, theirs] = [side, 1 - side].map(|side| &self.profile.mixes[side]);
        let (to_beat, mut gaps) = (self.payoff(side, current, theirs, duels).await, Vec::new());
        for &policy in policies.iter().filter(|&&policy| current.probability(policy) == 0.0) {
            let payoff = self.payoff(side, &Mix::pure(policy), theirs, duels).await;
            gaps.extend((payoff != to_beat).then(|| (policy, to_beat.minus(&payoff))));
        }
        sort_ascending(&mut gaps, |(_, gap)| gap.value());
        // Policies that act alike count as one.
        gaps.dedup_by_key(|(_, gap)| *gap);
        let lower_bound = |gap: Jackknife| gap.value() - elimination_z * gap.standard_error();
        let rivals = &mut self.profile.rivals[side];
        rivals.retain(|(policy, _)| !policies.contains(policy));
        rivals.splice(..0, gaps.into_iter().map(|(policy, gap)| (policy, lower_bound(gap))));
    }

    async fn solve(mut self) -> Profile {
        let OracleSettings { duels: [first, last], prune_gap, .. } = self.settings;
        let start = self.profile.clone();
        // For each side, this holds the enemy mix that it last responded to.
        let mut answered = [None, None];
        for side in (1..=MAX_ITERATIONS).map(|iteration| iteration % 2) {
            let theirs = self.profile.mixes[1 - side].clone();
            let mut policies = self.policies[side].clone();
            if theirs == start.mixes[1 - side] {
                policies.retain(|&policy| !start.is_behind(side, policy, prune_gap));
            }
            if policies.len() < 2 || answered[side].replace(theirs.clone()) == Some(theirs) {
                continue;
            }
            let score = self.game.means(&self.profile.mixes, first).await.full_sample().score();
            if [score, -score][side] >= NEAR_PERFECT_SCORE {
                continue;
            }
            let response = self.best_response(side, &policies).await;
            self.rank_rivals(side, &policies).await;
            if let Some((policy, duels)) = response {
                let is_new = !self.restricted[side].contains(&policy);
                self.restricted[side].extend(is_new.then_some(policy));
                self.profile.mixes = self.solve_restricted(duels).await;
                // Only a mix of several policies is worth more duels.
                if self.profile.mixes.iter().any(|mix| mix.support().count() > 1) {
                    self.profile.mixes = self.solve_restricted(last).await;
                }
            }
        }
        // A policy that has left the mix becomes a rival, and one that has joined it stops being one.
        for (side, rivals) in self.profile.rivals.iter_mut().enumerate() {
            self.restricted[side].retain(|policy| rivals.iter().all(|(rival, _)| rival != policy));
            rivals.extend(self.restricted[side].iter().map(|&policy| (policy, 0.0)));
            rivals.retain(|&(rival, _)| self.profile.mixes[side].probability(rival) == 0.0);
        }
        self.profile
    }
}
