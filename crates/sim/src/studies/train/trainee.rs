//! A side that is learning a new policy, and what both kinds of training do with it.

use seatrial_config::{Game, ShipGroup, Side};
use seatrial_kernel::policy::PolicyLine;

use super::mutations::PolicyText;
use crate::Estimate;
use crate::run::pairing::map_ships;
use crate::run::sample::Means;
use crate::solve::candidate_search::{self, CandidateSearch, Scenario};

pub(super) type Candidate = candidate_search::Candidate<PolicyText>;

/// One line of a trained policy.
#[derive(Clone, Debug)]
pub struct TrainedLine {
    /// The line, as it is typed and in words.
    pub line: PolicyLine,
    /// The score that the policy loses without the line, in the fight that it was trained for.
    pub worth: Estimate,
}

/// One fight, in which every ship of side a follows a policy that the game lacks.
pub(super) struct Trainee<'a> {
    game: &'a Game,
    sides: [Side; 2],

    /// The game's own policies.
    pub written: Vec<PolicyText>,
}

impl<'a> Trainee<'a> {
    pub fn new(game: &'a Game, sides: [Side; 2]) -> Self {
        Self { game, sides, written: PolicyText::all_in(game) }
    }

    /// Returns the fight in which side a follows a policy, unless the game has no room for another.
    pub fn scenario(&self, policy: &PolicyText) -> Option<Scenario> {
        let (game, [a, b]) = (policy.added_to(self.game).ok()?, &self.sides);
        let policy = Some(self.game.catalog().policies.len());
        let a = map_ships(&game, a, |group| ShipGroup { policy, ..group });
        Some((game, vec![[a, b.clone()]]))
    }
}

/// Measures some policies by their scores, and sorts the best first. This takes `fraction` of the stage's progress.
pub(super) async fn measure(
    holdout: &CandidateSearch<'_, PolicyText>,
    policies: Vec<PolicyText>,
    duels: u64,
    fraction: f64,
) -> Vec<Candidate> {
    let mut candidates = holdout.prepare(policies, None).await;
    let score = |_: &Candidate, fights: &[Means]| fights[0].score();
    holdout.fight_and_rank(&mut candidates, &score, duels * holdout.effort, fraction).await;
    candidates
}

/// Finds the worth of each line of a policy that [`measure`] has measured with as many duels.
pub(super) async fn line_worths(
    holdout: &CandidateSearch<'_, PolicyText>,
    measured: &Candidate,
    duels: u64,
) -> Vec<TrainedLine> {
    let policy = &measured.solution;
    let shortened = Vec::from_iter(policy.positions().map(|at| policy.without(at)));
    let ablations = measure(holdout, shortened.clone(), duels, 1.0).await;
    let lines = measured.game.rules().lines(measured.game.catalog().policies.len() - 1);
    let worth = |(line, without): (PolicyLine, PolicyText)| {
        let without = ablations.iter().find(|other| other.solution == without)?;
        let worth = measured.objective.minus(&without.objective).estimate().zero_if_insignificant();
        Some(TrainedLine { line, worth })
    };
    lines.into_iter().zip(shortened).filter_map(worth).collect()
}
