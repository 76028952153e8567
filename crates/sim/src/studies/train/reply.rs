//! Trains one ship's reply to the best play of another, in a fight that sets their prices.

use seatrial_config::{Game, Side};

use super::mutations::{Mutator, PolicyText};
use super::trainee::{Candidate, TrainedLine, Trainee, line_worths, measure};
use crate::run::pair_table::swapped;
use crate::run::sample::Means;
use crate::solve::break_even::{BreakEvenPoint, Measurement};
use crate::solve::candidate_search::{CandidateSearch, HOLDOUT, HillClimb};
use crate::solve::equilibrium::Profile;
use crate::solve::root_finder::{Fidelity, RootFinder};
use crate::stats::Z95;
use crate::studies::prices::PricingFight;
use crate::{Effort, Estimate, Runner};

/// A reply is kept only if it adds this share to its ship's worth against its foe.
pub const MIN_REPLY_GAIN: f64 = 0.05;
/// Each fight of a reply's search gets this many times fewer duels than when one side is trained alone.
const DUEL_DIVISOR: u64 = 4;
/// How many random mutations each step tries, at an effort of 1.
const RANDOM_MUTATIONS: u32 = 150;
/// The utility that a change must gain to be worth reading.
const PENALTY_PER_CHANGE: f64 = 0.015;
const HOLDOUT_DUELS: u64 = 16_000;

/// One side of a fight that sets prices.
#[derive(Clone)]
pub(super) struct Role {
    pub fight: PricingFight,
    /// This is 0 for the weaker ship, and 1 for the stronger.
    pub side: usize,
    pub fidelity: Fidelity,
    pub effort: u32,
}

/// A policy that makes a ship worth more against another.
#[derive(Clone)]
pub(super) struct Reply {
    pub role: Role,
    pub policy: PolicyText,
    /// The fleets that it was trained for, with its own first.
    pub fleets: [Side; 2],
    /// The share that it adds to its ship's worth against the other.
    pub gain: Estimate,
}

impl Role {
    /// Two roles have the same key if they are the same side of the same ships, which play in the same way.
    pub fn key(&self) -> String {
        format!("{:?}", (self.fight.ships, self.side, &self.fight.point.profile.mixes))
    }

    /// Finds where the two ships break even in a game.
    async fn measure(
        &self,
        runner: &Runner,
        game: &Game,
        start: &BreakEvenPoint,
    ) -> Option<Measurement> {
        let PricingFight { ships, foes, .. } = self.fight;
        // This measure is part of the search, so the duels that a user asks for do not apply to it.
        RootFinder::new(&runner.with_effort(Effort::Auto), game, ships, foes, self.fidelity)
            .solve(start)
            .await
            .ok()
    }

    /// Returns this role with a fight that starts from written policies, so that it outlasts any trained one.
    pub fn in_written_game(&self, runner: &Runner, written: &Game) -> Self {
        let policies = [0, 1].map(|side| {
            let mut policies =
                runner.policy_set(written, &written.side_of([self.fight.ships[side]]));
            policies.sort_by_key(|&policy| {
                self.fight.point.profile.mixes[side].probability(policy) == 0.0
            });
            policies
        });
        let point = BreakEvenPoint {
            profile: Profile::initial(&policies),
            plateau: None,
            ..self.fight.point
        };
        Self { fight: PricingFight { point, ..self.fight }, ..*self }
    }

    /// Returns the share that a new policy adds to the ship's worth, if that is enough to move a price.
    pub async fn gain(
        &self,
        runner: &Runner,
        game: &Game,
        policy: &PolicyText,
    ) -> Option<Estimate> {
        let before = self.measure(runner, game, &self.fight.point).await?;
        let with_policy = policy.added_to(game).ok()?;
        let profile =
            before.point.profile.with_policy(self.side, Some(game.catalog().policies.len()));
        let start = BreakEvenPoint { profile, plateau: None, ..before.point };
        let after = self.measure(runner, &with_policy, &start).await?;
        // The count is that of the weaker ship, so it falls when that ship gains.
        let rise = after.log_count.minus(&before.log_count);
        let margin = libm::hypot(rise.estimate().margin(), Z95 * after.extra_error);
        let gain = Estimate::around([-1.0, 1.0][self.side] * rise.value(), margin).map(libm::expm1);
        (gain.value >= MIN_REPLY_GAIN && gain.low > 0.0).then_some(gain)
    }

    /// Climbs from the policy that the ship follows in this fight. Returns a policy that gains, if it finds one.
    /// The game's first policies are `written` ones, and the rest were trained.
    pub async fn train(&self, runner: &Runner, game: &Game, written: usize) -> Option<Reply> {
        let even = self.measure(&runner.subtask(0.1), game, &self.fight.point).await?;
        let fleets = if self.side == 0 { even.fleets } else { swapped(even.fleets) };
        let trainee = Trainee::new(game, fleets.clone());
        let parent = &trainee.written[even.point.profile.mixes[self.side].most_likely()?];
        let scenario = |policy: &PolicyText| trainee.scenario(policy);
        // If the foe could follow the policy under trial, a line that harms only the foe would count as a gain.
        let searcher = runner.offering_policies(trainee.written.len());
        let new_search = |stage, fraction| {
            let mut search =
                CandidateSearch::new(&searcher.subtask(fraction), stage, self.effort, &scenario);
            search.duel_divisor = DUEL_DIVISOR;
            search
        };
        // The policy keeps its other lines, which other fights need, so only its changes count against it.
        let objective = |original: &PolicyText, policy: &Candidate, fights: &[Means]| {
            fights[0].utility(0.5) - PENALTY_PER_CHANGE * policy.solution.distance_from(original)
        };

        let (search, mutator) =
            (new_search(0, 0.8), Mutator::new(game, &trainee.written, runner.seed));
        let neighbours =
            |policy: &_, step| mutator.neighbours(policy, step, RANDOM_MUTATIONS * self.effort);
        let climb = HillClimb { neighbours: &neighbours, min_z: 2.0, patience: 1 };
        let start = search.prepare([parent.clone()], None).await.pop()?;
        let found = search
            .climb(start, &|policy, fights| objective(parent, policy, fights), &climb)
            .await
            .solution;
        drop(search);
        if found == *parent {
            return None;
        }

        // Other dice show which of the changes were overfitted to the first, or only served an earlier reply.
        let (search, original) =
            (new_search(1, 0.5), &trainee.written[found.nearest(&trainee.written[..written])]);
        let objective = |policy: &Candidate, fights: &[Means]| objective(original, policy, fights);
        let reverted = |policy: &PolicyText, _| policy.reverted_toward(original);
        let prune = HillClimb { neighbours: &reverted, min_z: 0.0, patience: 1 };
        let start = search.prepare([found], None).await.pop()?;
        let policy = Some(search.climb(start, &objective, &prune).await.solution)
            .filter(|it| it != parent)?;
        drop(search);
        let gain = self.gain(runner, game, &policy).await?;
        Some(Reply { role: self.clone(), policy, fleets, gain })
    }
}

impl Reply {
    /// Finds the worth of each line, when the foe can choose among the policies of a game.
    pub async fn lines(&self, runner: &Runner, game: &Game) -> Vec<TrainedLine> {
        let trainee = Trainee::new(game, self.fleets.clone());
        let scenario = |policy: &PolicyText| trainee.scenario(policy);
        let holdout = CandidateSearch::new(runner, HOLDOUT, self.role.effort, &scenario);
        match measure(&holdout, vec![self.policy.clone()], HOLDOUT_DUELS, 0.1).await.pop() {
            Some(measured) => line_worths(&holdout, &measured, HOLDOUT_DUELS).await,
            None => Vec::new(),
        }
    }
}
