//! The strongest loadout or fleet for some money, or the one that wins as often as is asked.

mod knapsack;

use std::collections::BTreeSet;
use std::iter::zip;

use seatrial_config::{AssumptionSet, Game, Side};
use seatrial_kernel::Outcome;

use crate::float_order::sort_descending;
use crate::run::sample::Means;
use crate::solve::candidate_search::{
    self, CandidateSearch, HOLDOUT, HillClimb, rank, target_penalty,
};
use crate::{Estimate, Runner, SearchCoverage, Tally};
pub use knapsack::ForSale;
use knapsack::{Knapsack, Quantities, with_quantity};

/// How many builds are reported.
const SHOWN: usize = 8;
/// At an effort of 1, up to this many builds are all raced.
const MAX_EXHAUSTIVE: usize = 600;
/// At an effort of 1, up to this many builds in the last race each get a search for their own mixes.
const MAX_WITH_OWN_MIXES: usize = 40;
const HOLDOUT_DUELS: u64 = 20_000;

type Candidate = candidate_search::Candidate<Quantities>;

/// The options of the study.
pub struct BuildOptions<'a> {
    /// What is for sale.
    pub items: ForSale,
    /// The most that may be spent.
    pub budget: u128,
    /// The sides that each build fights. The budget does not apply to them.
    pub foes: &'a [Side],
    /// The win rate to come nearest to, in place of the highest score.
    pub target: Option<f64>,
    /// How hard to search, from 1.
    pub effort: u32,
}

/// One loadout or fleet, measured on fresh dice.
#[derive(Clone)]
pub struct BuildResult {
    /// The game, with any new ship added.
    pub game: Game,
    /// The side that fought.
    pub side: Side,
    /// How many of each item the build has.
    pub quantities: Vec<u32>,
    /// The build's wins less its losses, averaged over the foes.
    pub score: Estimate,
    /// The build's win rate, averaged over the foes.
    pub win_rate: Estimate,
    /// The share of its HP that the build has left when it wins, less its foes' share when they do.
    pub victory_margin: f64,
    /// Whether the build is shown to be worse than the best one.
    pub is_behind: bool,
    /// The build's win rate against each foe, with both sides' policies.
    pub by_foe: Vec<(Estimate, [String; 2])>,
}

/// The result of the study.
pub struct BuildResults {
    /// The builds, the best first.
    pub builds: Vec<BuildResult>,
    /// The name of each item, and whether any build could hold it.
    pub items: Vec<(String, bool)>,
    /// How much of the search space was covered.
    pub coverage: SearchCoverage,
    /// The rules that the best build's fights can use and that the rulebook lacks.
    pub assumed: AssumptionSet,
}

fn cost(candidate: &Candidate) -> f64 {
    candidate.game.cost(&candidate.pairings[0].sides()[0]) as f64
}

fn average(fights: &[Means], of: impl Fn(&Means) -> f64) -> f64 {
    fights.iter().map(of).sum::<f64>() / fights.len() as f64
}

impl BuildOptions<'_> {
    /// Returns the objective for a weight of the margin of victory. Of two builds that tie, the cheaper wins.
    fn objective(&self, margin_weight: f64) -> impl Fn(&Candidate, &[Means]) -> f64 {
        move |candidate, fights| {
            let margin = average(fights, |means| means.victory_margin);
            let strength = match self.target {
                Some(rate) => -target_penalty(rate - average(fights, Means::win_rate), margin),
                None => average(fights, |means| means.utility(margin_weight)),
            };
            strength - 1e-4 * (cost(candidate) / self.budget as f64)
        }
    }
}

/// Tries each item alone. Returns the items in order of gain for their price, and greedy builds to start from.
async fn greedy_starts(
    search: &CandidateSearch<'_, Quantities>,
    knapsack: &Knapsack<'_>,
) -> (Vec<usize>, Vec<Quantities>) {
    let items = 0..knapsack.names.len();
    let alone = |item| match knapsack.items {
        ForSale::Ships(_) => knapsack.filled(knapsack.empty(), [item]),
        ForSale::Parts(_) => with_quantity(&knapsack.empty(), item, 1),
    };
    let mut probes = BTreeSet::from_iter(items.clone().map(alone).chain([knapsack.empty()]));
    probes.retain(|probe| knapsack.allows(probe));
    let mut candidates = search.prepare(probes.iter().cloned(), None).await;
    let utility = |_: &Candidate, fights: &[Means]| average(fights, |means| means.utility(1.0));
    search.fight_and_rank(&mut candidates, &utility, 2_048, 0.05).await;
    let find = |build: Quantities| candidates.iter().find(|candidate| candidate.solution == build);
    let mut gains = Vec::from_iter(items.filter_map(|item| {
        let probe = find(alone(item))?;
        let Some(bare) = find(knapsack.empty()) else {
            return Some((item, probe.objective.value()));
        };
        let gain = probe.objective.minus(&bare.objective).value();
        (gain > 0.0).then(|| (item, gain / (cost(probe) - cost(bare)).max(1.0)))
    }));
    sort_descending(&mut gains, |&(_, gain)| gain);
    let best_buys = Vec::from_iter(gains.into_iter().map(|(item, _)| item));
    let filled = probes.iter().map(|probe| knapsack.filled(probe.clone(), best_buys.clone()));
    let starts = BTreeSet::from_iter(filled.chain(probes.iter().cloned()));
    (best_buys, starts.into_iter().collect())
}

/// Searches for the best builds. There are none if the budget buys nothing.
pub async fn build(runner: &Runner, game: &Game, options: &BuildOptions<'_>) -> BuildResults {
    let knapsack = Knapsack::new(game, &options.items, options.budget);
    let runner = runner.stage("Trying builds", false, 1);
    let scenario = |quantities: &Quantities| {
        let (game, side) = knapsack.buy(quantities)?;
        Some((game, options.foes.iter().map(|foe| [side.clone(), foe.clone()]).collect()))
    };
    let new_search = |runner: &Runner, stage| {
        let mut search = CandidateSearch::new(runner, stage, options.effort, &scenario);
        search.duel_divisor = options.foes.len() as u64;
        search
    };
    let (search, effort) = (new_search(&runner.subtask(0.7), 0), options.effort as usize);
    // The margin of victory guides the search at first, and later only breaks ties.
    let [smooth, strict] = [0.5, 0.03].map(|margin_weight| options.objective(margin_weight));
    let exhaustive = knapsack.all_builds().filter(|all| all.len() <= MAX_EXHAUSTIVE * effort);
    let is_exhaustive = exhaustive.is_some();
    let (best_buys, starts) = greedy_starts(&search, &knapsack).await;
    let neighbours = |quantities: &Quantities, _| knapsack.neighbours(quantities, &best_buys);

    let donor = search.prepare(starts.last().cloned(), None).await.pop();
    let mut best =
        search.race_solutions(starts, &smooth, donor.as_ref(), 3).await.into_iter().next();
    if !is_exhaustive && let Some(start) = best {
        let climb = HillClimb { neighbours: &neighbours, min_z: 1.0, patience: 1 };
        let optimum = search.climb(start, &smooth, &climb).await;
        best = Some(search.climb(optimum, &strict, &climb).await);
    }
    let entrants = exhaustive.unwrap_or_else(|| {
        let best = best.iter().map(|best| &best.solution);
        let around = best.clone().flat_map(|best| neighbours(best, 0));
        BTreeSet::from_iter(around.chain(best.cloned())).into_iter().collect()
    });
    let tried = if is_exhaustive { entrants.len() } else { search.tried.get() };
    let donor = best.as_ref().filter(|_| entrants.len() > MAX_WITH_OWN_MIXES * effort);
    let finalists = search.race_solutions(entrants, &strict, donor, SHOWN + SHOWN / 2).await;
    drop(search);

    let holdout = new_search(&runner, HOLDOUT);
    let solutions = finalists.into_iter().take(SHOWN).map(|finalist| finalist.solution);
    let mut candidates = holdout.prepare(solutions, None).await;
    holdout.fight_and_rank(&mut candidates, &strict, HOLDOUT_DUELS * holdout.effort, 1.0).await;
    // The last ranking is by the figure that was asked for, and the ranking above breaks its ties.
    rank(&mut candidates, &|_, fights| match options.target {
        Some(rate) => -(rate - average(fights, Means::win_rate)).abs(),
        None => average(fights, Means::score),
    });
    let is_usable = |item| {
        knapsack.allows(&with_quantity(&knapsack.empty(), item, 1))
            || candidates.iter().any(|candidate| candidate.solution[item] > 0)
    };
    let pairings = candidates.iter().take(1).flat_map(|best| &best.pairings);
    BuildResults {
        builds: candidates.iter().map(|candidate| summarise(candidate, &candidates[0])).collect(),
        items: knapsack.names.iter().cloned().zip((0..).map(is_usable)).collect(),
        coverage: SearchCoverage { tried, is_exhaustive },
        assumed: pairings.map(|pairing| game.without_fleeing(pairing.assumed())).collect(),
    }
}

fn summarise(candidate: &Candidate, best: &Candidate) -> BuildResult {
    let tallies = &candidate.tallies;
    // The fights against the foes share their dice. So the error of their average lies between that of
    // independent fights and that of perfectly correlated ones.
    let over_foes = |of: fn(&Means) -> f64, estimate: fn(&Tally) -> Estimate| {
        let found = candidate.statistic(|fights| average(fights, of)).estimate();
        let margins =
            || tallies.iter().map(|tally| estimate(tally).margin() / tallies.len() as f64);
        let independent = margins().map(|margin| margin.powi(2)).sum::<f64>().sqrt();
        Estimate::around(found.value, found.margin().max(independent).min(margins().sum()))
    };
    let win_rate = |tally: &Tally| tally.rate(Outcome::AWins);
    let policies = candidate.pairings.iter().map(|pairing| pairing.policies());
    BuildResult {
        game: candidate.game.clone(),
        side: candidate.pairings[0].sides()[0].clone(),
        quantities: candidate.solution.clone(),
        score: over_foes(Means::score, Tally::score_estimate).clamp(-1.0, 1.0),
        win_rate: over_foes(Means::win_rate, win_rate).clamp(0.0, 1.0),
        victory_margin: candidate
            .statistic(|fights| average(fights, |means| means.victory_margin))
            .value(),
        is_behind: best.objective.minus(&candidate.objective).estimate().low > 0.0,
        by_foe: zip(tallies.iter().map(win_rate), policies).collect(),
    }
}
