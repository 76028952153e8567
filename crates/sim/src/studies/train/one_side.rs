//! Searches for a better policy for one side against another.

use seatrial_config::{AssumptionSet, Game, Side};
use seatrial_kernel::Outcome;

use super::mutations::{Mutator, PolicyText};
use super::trainee::{Candidate, TrainedLine, Trainee, line_worths, measure};
use crate::run::sample::Means;
use crate::solve::candidate_search::{CandidateSearch, HOLDOUT, HillClimb};
use crate::{Estimate, Runner, SearchCoverage};

/// How many of the game's policies a climb starts from, at an effort of 1.
const STARTS: usize = 2;
/// How many random mutations each step tries, at an effort of 1.
const RANDOM_MUTATIONS: u32 = 400;
/// The score that a line must gain to be worth reading.
const PENALTY_PER_LINE: f64 = 0.004;
const HOLDOUT_DUELS: u64 = 60_000;

/// How one policy does on fresh dice.
#[derive(Clone, Debug)]
pub struct PolicyScore {
    /// The policy's name.
    pub name: String,
    /// The policy's wins less its losses.
    pub score: Estimate,
    /// The policy's win rate.
    pub win_rate: Estimate,
}

/// A new policy that beats every written one.
pub struct Trained {
    /// The game, with the policy added.
    pub game: Game,
    /// How the policy does.
    pub score: PolicyScore,
    /// The gain in score over the best of the game's own policies.
    pub gain: Estimate,
    /// The policy's rule for which enemy gets each shot.
    pub target: String,
    /// Each of its lines, with what the line is worth.
    pub lines: Vec<TrainedLine>,
}

/// The result of the study.
pub struct TrainResult {
    /// The new policy, if one was found whose gain is significant.
    pub trained: Option<Trained>,
    /// How the game's own policies do, the best first.
    pub existing: Vec<PolicyScore>,
    /// The other side's policies, in words.
    pub foe_policy: String,
    /// How much of the search space was covered.
    pub coverage: SearchCoverage,
    /// The rules that the two sides' policies can use and that the rulebook lacks.
    pub assumed: AssumptionSet,
}

fn objective(margin_weight: f64) -> impl Fn(&Candidate, &[Means]) -> f64 {
    move |policy, fights| {
        fights[0].utility(margin_weight) - PENALTY_PER_LINE * policy.solution.length()
    }
}

/// Trains a policy that every ship of side `a` follows. Returns `None` if the game has no room for another policy.
pub async fn train(
    runner: &Runner,
    game: &Game,
    [a, b]: [&Side; 2],
    effort: u32,
) -> Option<TrainResult> {
    let trainee = Trainee::new(game, [a.clone(), b.clone()]);
    let (written, scenario) = (&trainee.written, |policy: &PolicyText| trainee.scenario(policy));
    let runner = runner.stage("Trying policies", false, 1);
    let search = CandidateSearch::new(&runner.subtask(0.8), 0, effort, &scenario);
    let mutator = Mutator::new(game, written, runner.seed);
    // The margin of victory guides the search at first, and later only breaks ties.
    let [smooth, strict] = [0.5, 0.05].map(objective);
    let neighbours = |policy: &_, step| mutator.neighbours(policy, step, RANDOM_MUTATIONS * effort);
    let climb = HillClimb { neighbours: &neighbours, min_z: 2.0, patience: 2 };
    let (starts, mut local_optima) = (STARTS + effort as usize / 2, Vec::new());
    for start in search.race_solutions(written.clone(), &smooth, None, starts).await {
        local_optima.push(search.climb(start, &smooth, &climb).await.solution);
    }
    let coverage = SearchCoverage { tried: search.tried.get(), is_exhaustive: false };
    drop(search);

    // Pruning on other dice removes the lines that were overfitted to the first.
    let search = CandidateSearch::new(&runner.subtask(0.5), 1, effort, &scenario);
    let shortened = |policy: &PolicyText, _| policy.shortened();
    let prune = HillClimb { neighbours: &shortened, min_z: 0.0, patience: 1 };
    let winner = search.race_solutions(local_optima, &strict, None, 1).await.pop()?;
    let trained = search.climb(winner, &strict, &prune).await.solution;
    drop(search);

    let holdout = CandidateSearch::new(&runner, HOLDOUT, effort, &scenario);
    let rivals = measure(&holdout, written.clone(), HOLDOUT_DUELS, 0.4).await;
    let trained = measure(&holdout, vec![trained], HOLDOUT_DUELS, 0.1).await.pop()?;
    let gain = trained.objective.minus(&rivals.first()?.objective).estimate();
    let summarise = |candidate: &Candidate, name: &str| {
        let tally = candidate.tallies[0];
        let (score, win_rate) = (tally.score_estimate(), tally.rate(Outcome::AWins));
        PolicyScore { name: name.into(), score, win_rate }
    };
    let mut unused_names = Vec::from_iter(written.iter().zip(&game.catalog().policies));
    let existing = rivals.iter().filter_map(|rival| {
        let at = unused_names.iter().position(|(policy, _)| **policy == rival.solution)?;
        Some(summarise(rival, unused_names.remove(at).1))
    });
    let best = if gain.low > 0.0 { &trained } else { &rivals[0] };
    let [_, foe_policy] = best.pairings[0].policies();
    let assumed = best.pairings[0].assumed();
    let mut result =
        TrainResult { trained: None, existing: existing.collect(), foe_policy, coverage, assumed };
    if gain.low > 0.0 {
        result.trained = Some(Trained {
            lines: line_worths(&holdout, &trained, HOLDOUT_DUELS).await,
            score: summarise(&trained, trained.game.catalog().policies.last()?),
            gain,
            target: trained.solution.target,
            game: trained.game,
        });
    }
    Some(result)
}
