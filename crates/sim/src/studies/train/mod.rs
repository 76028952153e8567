//! Searches for a better policy for one side against another, by hill climbing on its text.

mod mutations;

use seatrial_config::{AssumptionSet, Game, ShipGroup, Side};
use seatrial_kernel::Outcome;
use seatrial_kernel::policy::PolicyList;

use crate::run::pairing::map_ships;
use crate::run::sample::Means;
use crate::solve::candidate_search::{self, CandidateSearch, HOLDOUT, HillClimb};
use crate::{Estimate, Runner, SearchCoverage};
use mutations::{Mutator, PolicyText};

/// How many of the game's policies a climb starts from, at an effort of 1.
const STARTS: usize = 2;
/// How many random mutations each step tries, at an effort of 1.
const RANDOM_MUTATIONS: u32 = 400;
/// The score that a line must gain to be worth reading.
const PENALTY_PER_LINE: f64 = 0.004;
const HOLDOUT_DUELS: u64 = 60_000;

type Candidate = candidate_search::Candidate<PolicyText>;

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

/// The result of the study.
pub struct TrainResult {
    /// The game, with the new policy added.
    pub game: Game,
    /// How the new policy does. If there is no gain, it is a copy of the best of the game's own policies.
    pub trained: PolicyScore,
    /// The new policy's rule for which enemy gets each shot.
    pub target: String,
    /// Each line of the new policy, with the score that is lost without it.
    pub lines: Vec<(PolicyList, String, Estimate)>,
    /// How the game's own policies do, the best first.
    pub existing: Vec<PolicyScore>,
    /// The gain in score over the best of the game's own policies, if it is significant.
    pub gain: Option<Estimate>,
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
    let (name, policies) = (game.unused_name("policies", "trained"), &game.catalog().policies);
    let written = Vec::from_iter(game.resolved().at("policies").children().map(PolicyText::read));
    let scenario = |policy: &PolicyText| {
        let game = game.edit(policy.edits(&name)).ok()?;
        let a = map_ships(&game, a, |part| ShipGroup { policy: Some(policies.len()), ..part });
        Some((game, vec![[a, b.clone()]]))
    };
    let runner = runner.stage("Trying policies", false, 1);
    let search = CandidateSearch::new(&runner.subtask(0.8), 0, effort, &scenario);
    let mutator = Mutator::new(game, &written, runner.seed);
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
    let measure = async |policies: Vec<PolicyText>, fraction| {
        let mut candidates = holdout.prepare(policies, None).await;
        let score = |_: &Candidate, fights: &[Means]| fights[0].score();
        holdout
            .fight_and_rank(&mut candidates, &score, HOLDOUT_DUELS * holdout.effort, fraction)
            .await;
        candidates
    };
    let rivals = measure(written.clone(), 0.4).await;
    let trained = measure(vec![trained], 0.1).await.pop()?;
    let gain = trained.objective.minus(&rivals.first()?.objective).estimate();
    let gain = Some(gain).filter(|gain| gain.low > 0.0);
    let best = if gain.is_some() { &trained } else { &rivals[0] };
    let policy = &best.solution;
    let ablations = measure(policy.positions().map(|at| policy.without(at)).collect(), 1.0).await;
    let lines = policy.positions().filter_map(|(list, at)| {
        let without =
            ablations.iter().find(|other| other.solution == policy.without((list, at)))?;
        let worth = best.objective.minus(&without.objective).estimate().zero_if_insignificant();
        Some(([PolicyList::Pilot, PolicyList::Crew][list], policy.lists[list][at].clone(), worth))
    });
    let summarise = |candidate: &Candidate, name: &str| {
        let tally = candidate.tallies[0];
        let (score, win_rate) = (tally.score_estimate(), tally.rate(Outcome::AWins));
        PolicyScore { name: name.into(), score, win_rate }
    };
    let mut unused_names = Vec::from_iter(written.iter().zip(policies));
    let written = rivals.iter().filter_map(|rival| {
        let at = unused_names.iter().position(|(policy, _)| **policy == rival.solution)?;
        Some(summarise(rival, unused_names.remove(at).1))
    });
    let [_, foe_policy] = best.pairings[0].policies();
    Some(TrainResult {
        existing: written.collect(),
        lines: lines.collect(),
        trained: summarise(best, &name),
        target: policy.target.clone(),
        assumed: best.pairings[0].assumed(),
        game: best.game.clone(),
        gain,
        foe_policy,
        coverage,
    })
}
