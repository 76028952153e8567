//! The strongest loadout or fleet for some money, or the one that wins as often as is asked.

use std::collections::{BTreeMap, BTreeSet};
use std::iter::zip;

use futures::future::join_all;
use seatrial_config::{AssumptionSet, Game, ShipGroup, Side};
use seatrial_kernel::Outcome;

use crate::run::sample::Means;
use crate::solve::candidate_search::{
    self, CandidateSearch, HOLDOUT, HillClimb, Objective, Scenario, rank, target_penalty,
};
use crate::solve::purchases::{Constraint, Fleet, FleetSpace, Naming, PriceList, distinct_fleets};
use crate::{Estimate, FleetListing, Item, Runner, SearchCoverage, Tally};

/// How many builds are reported.
const SHOWN: usize = 8;
/// At an effort of 1, up to this many builds are all raced.
const MAX_EXHAUSTIVE: usize = 600;
/// At an effort of 1, up to this many builds in the last race each get a search for their own mixes.
const MAX_WITH_OWN_MIXES: usize = 40;
const PROBE_DUELS: u64 = 2_048;
const HOLDOUT_DUELS: u64 = 20_000;

type Candidate = candidate_search::Candidate<Fleet>;

/// What is for sale.
pub enum ForSale {
    /// The game's parts are for sale, and are fitted to each of these ships.
    Parts(ShipGroup),
    /// These single ships are for sale, and each kind can have a loadout of the game's parts.
    Ships(Vec<ShipGroup>),
}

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
    /// The fleet that fought.
    pub fleet: FleetListing,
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
    /// The name of each item for sale, and how many of the builds have it. That is `None` for an item that no
    /// build could have.
    pub items: Vec<(String, Option<usize>)>,
    /// How much of the search space was covered.
    pub coverage: SearchCoverage,
    /// The rules that the best build's fights can use and that the rulebook lacks.
    pub assumed: AssumptionSet,
}

fn average(fights: &[Means], of: impl Fn(&Means) -> f64) -> f64 {
    fights.iter().map(of).sum::<f64>() / fights.len() as f64
}

impl BuildOptions<'_> {
    fn constraint(&self) -> Constraint {
        match self.items {
            ForSale::Parts(ship) => Constraint::FixedCount(ship.count),
            ForSale::Ships(_) => Constraint::Any,
        }
    }

    fn naming(&self) -> Naming {
        match self.items {
            ForSale::Parts(_) => Naming::Fixed("built"),
            ForSale::Ships(_) => Naming::ByParts,
        }
    }

    fn scenario(&self, list: &PriceList, fleet: &Fleet) -> Option<Scenario> {
        let refitted = list.game_with([fleet], self.naming()).ok()?;
        let side = refitted.side(fleet);
        Some((refitted.game, self.foes.iter().map(|foe| [side.clone(), foe.clone()]).collect()))
    }

    fn new_search<'s>(
        &self,
        runner: &Runner,
        stage: u8,
        scenario: &'s dyn Fn(&Fleet) -> Option<Scenario>,
    ) -> CandidateSearch<'s, Fleet> {
        let mut search = CandidateSearch::new(runner, stage, self.effort, scenario);
        search.duel_divisor = self.foes.len() as u64;
        search
    }

    /// Returns the objective for a weight of the margin of victory. Of two builds that tie, the cheaper wins.
    fn objective(&self, margin_weight: f64) -> impl Fn(&Candidate, &[Means]) -> f64 {
        move |candidate, fights| {
            let margin = average(fights, |means| means.victory_margin);
            let strength = match self.target {
                Some(rate) => -target_penalty(rate - average(fights, Means::win_rate), margin),
                None => average(fights, |means| means.utility(margin_weight)),
            };
            strength - 1e-4 * (candidate.solution.cost() as f64 / self.budget as f64)
        }
    }
}

/// Weighs one of each part on as many of a ship as the budget buys, without paying for the part.
async fn part_gains(
    runner: &Runner,
    list: &PriceList<'_>,
    options: &BuildOptions<'_>,
    ship: usize,
) -> Vec<(usize, f64)> {
    let scenario = |fleet: &Fleet| options.scenario(list, fleet);
    let search = options.new_search(runner, 0, &scenario);
    let (space, bare) =
        (FleetSpace::new(list, options.budget, options.constraint(), &[]), list.bare(ship));
    let probes = list.single_parts(ship);
    let Some(fleet) = space.pure(&bare).filter(|_| !probes.is_empty()) else { return Vec::new() };
    let donor = search.prepare([fleet.clone()], None).await.pop();
    let with_part = |design| Fleet::of(design, fleet.ships());
    let fleets = probes.iter().map(|(_, design)| with_part(design)).chain([fleet.clone()]);
    let mut candidates = search.prepare(fleets, donor.as_ref()).await;
    let utility = |_: &Candidate, fights: &[Means]| average(fights, |means| means.utility(1.0));
    search.fight_and_rank(&mut candidates, &utility, PROBE_DUELS, 1.0).await;
    let utility = |fleet: &Fleet| {
        Some(candidates.iter().find(|candidate| candidate.solution == *fleet)?.objective.value())
    };
    let gain = |(part, design): &(usize, _)| {
        Some((*part, utility(&Fleet::of(design, fleet.ships()))? - utility(&fleet)?))
    };
    probes.iter().filter_map(gain).collect()
}

/// Races each ship's greedy loadouts. Returns the best fleet of each ship, the best first.
async fn best_pure_fleets(
    search: &CandidateSearch<'_, Fleet>,
    space: &FleetSpace<'_>,
    list: &PriceList<'_>,
    objective: Objective<'_, Fleet>,
) -> Vec<Candidate> {
    let mut best = Vec::new();
    for ship in 0..list.listed().len() {
        let designs = list.greedy_designs(ship, space.money);
        best.push(BTreeSet::from_iter(designs.iter().filter_map(|design| space.pure(design))));
    }
    let race = async |fleets: BTreeSet<Fleet>| {
        let donor = search.prepare(fleets.first().cloned(), None).await.pop()?;
        search.race_solutions(fleets, objective, Some(&donor), 1).await.pop()
    };
    let mut best = Vec::from_iter(join_all(best.into_iter().map(race)).await.into_iter().flatten());
    rank(&mut best, objective);
    best
}

/// Gives the fleets of the last race their mixes. Only so many can have a search of their own, so fleets
/// of the same ships may share one, or else all borrow the `leader`'s.
async fn prepare_entrants(
    search: &CandidateSearch<'_, Fleet>,
    fleets: Vec<Fleet>,
    leader: Option<&Candidate>,
) -> Vec<Candidate> {
    let max_searches = MAX_WITH_OWN_MIXES * search.effort as usize;
    let mut by_ships = BTreeMap::<_, Vec<_>>::new();
    for fleet in &fleets {
        let ships = Vec::from_iter(fleet.squadrons().iter().map(|it| (it.design.ship, it.count)));
        by_ships.entry(ships).or_default().push(fleet.clone());
    }
    if fleets.len() <= max_searches || by_ships.len() > max_searches {
        return search
            .prepare(fleets.clone(), leader.filter(|_| fleets.len() > max_searches))
            .await;
    }
    let prepare = async |alike: Vec<Fleet>| {
        let donor = match leader.filter(|leader| alike.contains(&leader.solution)) {
            Some(leader) => Some(leader.clone()),
            None => search.prepare(alike.first().cloned(), None).await.pop(),
        };
        search.prepare(alike, donor.as_ref()).await
    };
    join_all(by_ships.into_values().map(prepare)).await.into_iter().flatten().collect()
}

/// Searches for the best builds. There are none if the budget buys nothing.
pub async fn build(runner: &Runner, game: &Game, options: &BuildOptions<'_>) -> BuildResults {
    let ships = match &options.items {
        ForSale::Parts(ship) => std::slice::from_ref(ship),
        ForSale::Ships(ships) => ships,
    };
    let (runner, mut list) = (runner.stage("Trying builds", false, 1), PriceList::new(game, ships));
    let weigh = async |runner, ship| part_gains(&runner, &list, options, ship).await;
    let gains = runner.subtask(0.05).fan_out(0..ships.len(), weigh).await;
    gains.into_iter().enumerate().for_each(|(ship, gains)| list.rank_parts(ship, gains));

    let scenario = |fleet: &Fleet| options.scenario(&list, fleet);
    let search = options.new_search(&runner.subtask(0.7), 0, &scenario);
    let effort = options.effort as usize;
    // The margin of victory guides the search at first, and later only breaks ties.
    let [smooth, strict] = [0.5, 0.03].map(|margin_weight| options.objective(margin_weight));
    let space = FleetSpace::new(&list, options.budget, options.constraint(), list.listed());
    let exhaustive = space.all_fleets(MAX_EXHAUSTIVE * effort);
    let is_exhaustive = exhaustive.is_some();
    let pure = best_pure_fleets(&search, &space, &list, &smooth).await;
    let designs =
        Vec::from_iter(pure.iter().filter_map(|pure| pure.solution.main_design().cloned()));
    let space = FleetSpace::new(&list, options.budget, options.constraint(), &designs);
    let neighbours =
        |fleet: &Fleet, _| [space.neighbours(fleet), space.thrifty_neighbours(fleet)].concat();

    let mut best = pure.into_iter().next();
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
    let entrants = prepare_entrants(&search, distinct_fleets(entrants), best.as_ref()).await;
    let semifinalists =
        search.race(entrants, &strict, SHOWN + SHOWN / 2).await.into_iter().map(|it| it.solution);
    let finalists = search.race_solutions(semifinalists, &strict, None, SHOWN).await;
    drop(search);

    let holdout = options.new_search(&runner, HOLDOUT, &scenario);
    let solutions = finalists.into_iter().map(|finalist| finalist.solution);
    let mut candidates = holdout.prepare(solutions, None).await;
    holdout.fight_and_rank(&mut candidates, &strict, HOLDOUT_DUELS * holdout.effort, 1.0).await;
    // The last ranking is by the figure that was asked for, and the ranking above breaks its ties.
    rank(&mut candidates, &|_, fights| match options.target {
        Some(rate) => -(rate - average(fights, Means::win_rate)).abs(),
        None => average(fights, Means::score),
    });
    let takers = |item| {
        let takers = candidates.iter().filter(|candidate| candidate.solution.has(item)).count();
        (takers > 0 || space.can_have(item)).then_some(takers)
    };
    let is_a_choice =
        |item: &Item| !matches!((item, &options.items), (Item::Ship(_), ForSale::Parts(_)));
    let summarise = |candidate: &Candidate| {
        let refitted = list.game_with([&candidate.solution], options.naming()).ok()?;
        Some(summarise(candidate, refitted.listing(&candidate.solution), &candidates[0]))
    };
    let pairings = candidates.iter().take(1).flat_map(|best| &best.pairings);
    BuildResults {
        builds: candidates.iter().filter_map(summarise).collect(),
        items: list
            .items()
            .filter(is_a_choice)
            .map(|item| (list.name_of(item), takers(item)))
            .collect(),
        coverage: SearchCoverage { tried, is_exhaustive },
        assumed: pairings.map(|pairing| game.without_fleeing(pairing.assumed())).collect(),
    }
}

fn summarise(candidate: &Candidate, fleet: FleetListing, best: &Candidate) -> BuildResult {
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
        fleet,
        score: over_foes(Means::score, Tally::score_estimate).clamp(-1.0, 1.0),
        win_rate: over_foes(Means::win_rate, win_rate).clamp(0.0, 1.0),
        victory_margin: candidate
            .statistic(|fights| average(fights, |means| means.victory_margin))
            .value(),
        is_behind: best.objective.minus(&candidate.objective).estimate().low > 0.0,
        by_foe: zip(tallies.iter().map(win_rate), policies).collect(),
    }
}
