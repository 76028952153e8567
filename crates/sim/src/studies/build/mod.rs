//! The strongest loadout or fleet for some money, or the one that wins as often as is asked.

mod shop;

use std::collections::BTreeSet;

use seatrial_config::{Assumed, Game, Side};
use seatrial_kernel::Outcome;

use crate::run::sample::Standing;
use crate::solve::search::{Candidate, Climb, FRESH, Fights, Objective, Search, mean, miss, rank};
use crate::{Estimate, Runner, Searched, Tally};
pub use shop::Wares;
use shop::{Basket, Shop, with};

/// The best, and the runners-up.
const SHOWN: usize = 8;
/// At an effort of 1, this many baskets are few enough to race them all.
const FEW: usize = 600;
/// And this many can each have a search for their own mixes.
const VERY_FEW: usize = 40;
const FINAL_DUELS: u64 = 20_000;
/// How much the margin of victory counts: first to steer by, and then only to break ties.
const STEER: [f64; 2] = [0.5, 0.03];

/// What is asked.
pub struct Order<'a> {
    /// What is for sale.
    pub wares: Wares,
    /// The most that may be spent.
    pub budget: u128,
    /// Each fights as it is.
    pub foes: &'a [Side],
    /// The win rate to come nearest to, in place of the highest score.
    pub target: Option<f64>,
    /// How hard to try, from 1.
    pub effort: u32,
}

/// One loadout or fleet, measured on fresh dice.
#[derive(Clone)]
pub struct Built {
    /// The game, with any new ship.
    pub game: Game,
    /// What fought.
    pub side: Side,
    /// How many of each ware it has.
    pub basket: Vec<u32>,
    /// Wins less losses, averaged over the foes.
    pub score: Estimate,
    /// Its wins alone.
    pub win_rate: Estimate,
    /// The share of its HP that it has left when it wins, less its foes' when they do.
    pub margin: f64,
    /// Whether it is shown to be worse than the first.
    pub is_behind: bool,
    /// Against each foe: its win rate, and both sides' policies.
    pub by_foe: Vec<(Estimate, [String; 2])>,
}

/// What the search found.
pub struct Builds {
    /// The best first.
    pub builds: Vec<Built>,
    /// The name of each ware, and whether any basket could hold it.
    pub wares: Vec<(String, bool)>,
    /// How much it saw.
    pub searched: Searched,
    /// What the best one's policies bring in.
    pub assumed: Assumed,
}

fn cost(candidate: &Candidate<Basket>) -> f64 {
    candidate.game.cost(&candidate.pairings[0].sides()[0]) as f64
}

impl Order<'_> {
    /// Of two that fight alike, the cheaper is the better.
    fn merit(&self, candidate: &Candidate<Basket>, standings: &[Standing], steer: f64) -> f64 {
        let margin = mean(standings, |standing| standing.margin);
        let fighting = match self.target {
            Some(rate) => -miss(rate - mean(standings, Standing::wins), margin),
            None => mean(standings, |standing| standing.lead(steer)),
        };
        fighting - 1e-4 * (cost(candidate) / self.budget as f64)
    }
}

/// The wares that gain most for their price, the best first, and some baskets to start from.
async fn first_look(
    search: &Search,
    shop: &Shop<'_>,
    fights: &dyn Fn(&Basket) -> Option<Fights>,
) -> (Vec<usize>, Vec<Basket>) {
    let (wares, is_fleet) = (0..shop.names.len(), matches!(shop.wares, Wares::Ships(_)));
    let alone = |ware| {
        if is_fleet { shop.filled(shop.empty(), [ware]) } else { with(&shop.empty(), ware, 1) }
    };
    let samples = BTreeSet::from_iter(
        wares.clone().map(alone).chain([shop.empty()]).filter(|basket| shop.allows(basket)),
    );
    let mut candidates = search.enter(samples.iter().cloned(), fights, None).await;
    let lead = |_: &Candidate<Basket>, fought: &[Standing]| mean(fought, |one| one.lead(1.0));
    search.fight_and_rank(&mut candidates, &lead, 2_048, 0.05).await;
    let find = |basket: Basket| candidates.iter().find(|candidate| candidate.plan == basket);
    let mut liked = Vec::from_iter(wares.filter_map(|ware| {
        let candidate = find(alone(ware))?;
        let Some(bare) = find(shop.empty()) else { return Some((ware, candidate.merit.value())) };
        let gain = candidate.merit.less(&bare.merit).value();
        (gain > 0.0).then(|| (ware, gain / (cost(candidate) - cost(bare)).max(1.0)))
    }));
    liked.sort_by(|one, other| other.1.total_cmp(&one.1));
    let liked = Vec::from_iter(liked.into_iter().map(|(ware, _)| ware));
    let filled = samples.iter().map(|basket| shop.filled(basket.clone(), liked.iter().copied()));
    let starts = BTreeSet::from_iter(filled.chain(samples.iter().cloned()));
    (liked, starts.into_iter().collect())
}

/// Nothing, if the budget buys nothing.
pub async fn build(runner: &Runner, game: &Game, order: &Order<'_>) -> Builds {
    let (shop, runner) =
        (Shop::new(game, &order.wares, order.budget), runner.stage("Trying builds", false, 1));
    let stage = |runner: &Runner, stage| {
        let mut search = Search::new(runner, stage, order.effort);
        search.shared_by = order.foes.len() as u64;
        search
    };
    let search = stage(&runner.part(0.7), 0);
    let fights = |basket: &Basket| {
        let (game, side) = shop.buy(basket)?;
        Some((game, order.foes.iter().map(|foe| [side.clone(), foe.clone()]).collect()))
    };
    let [steered, exact] = STEER.map(|steer| {
        move |candidate: &Candidate<Basket>, standings: &[Standing]| {
            order.merit(candidate, standings, steer)
        }
    });
    let [first, last] = [&steered, &exact].map(|merit| Objective { fights: &fights, merit });
    let effort = order.effort as usize;
    let all = shop.every_basket().filter(|all| all.len() <= FEW * effort);
    let (liked, starts) = first_look(&search, &shop, &fights).await;
    let near = |basket: &Basket, _| shop.near(basket, &liked);

    let like = search.enter(starts.iter().rev().take(1).cloned(), &fights, None).await.pop();
    let mut leader = search.race_plans(starts, &first, like.as_ref(), 3).await.into_iter().next();
    for objective in [&first, &last].into_iter().filter(|_| all.is_none()) {
        if let Some(start) = leader {
            let climb = Climb { near: &near, doubt: 1.0, patience: 1 };
            leader = Some(search.climb(start, objective, &climb).await);
        }
    }
    let is_whole = all.is_some();
    let field = all.unwrap_or_else(|| {
        let around = leader
            .iter()
            .flat_map(|leader| near(&leader.plan, 0).into_iter().chain([leader.plan.clone()]));
        BTreeSet::from_iter(around).into_iter().collect()
    });
    let tried = if is_whole { field.len() } else { search.tried.get() };
    let like = leader.as_ref().filter(|_| field.len() > VERY_FEW * effort);
    let finalists = search.race_plans(field, &last, like, SHOWN + SHOWN / 2).await;
    drop(search);

    let fresh = stage(&runner, FRESH);
    let plans = finalists.into_iter().take(SHOWN).map(|finalist| finalist.plan);
    let mut candidates = fresh.enter(plans, &fights, None).await;
    // The margin of victory only breaks ties, so the last ranking is by the figure that was asked for.
    let asked = |_: &Candidate<Basket>, standings: &[Standing]| match order.target {
        Some(rate) => -(rate - mean(standings, Standing::wins)).abs(),
        None => mean(standings, Standing::score),
    };
    fresh.fight_and_rank(&mut candidates, &exact, FINAL_DUELS * fresh.effort, 1.0).await;
    rank(&mut candidates, &asked);
    let fits = |ware| {
        shop.allows(&with(&shop.empty(), ware, 1))
            || candidates.iter().any(|candidate| candidate.plan[ware] > 0)
    };
    let pairings = candidates.iter().take(1).flat_map(|best| &best.pairings);
    Builds {
        builds: candidates.iter().map(|candidate| measured(candidate, &candidates[0])).collect(),
        wares: shop.names.iter().cloned().zip((0..).map(fits)).collect(),
        searched: Searched { tried, is_whole },
        assumed: pairings.map(|pairing| game.without_flight(pairing.assumed())).collect(),
    }
}

fn measured(candidate: &Candidate<Basket>, best: &Candidate<Basket>) -> Built {
    let tallies = &candidate.tallies;
    // The fights against the foes share their dice. So the mean's error lies between that of independent
    // fights and that of fights with all their luck in common.
    let over_foes = |of: fn(&Standing) -> f64, margin: fn(&Tally) -> f64| {
        let found = candidate.figure(|standings| mean(standings, of)).estimate();
        let margins = || tallies.iter().map(|tally| margin(tally) / tallies.len() as f64);
        let least = margins().map(|margin| margin.powi(2)).sum::<f64>().sqrt();
        Estimate::around(found.value, found.margin().max(least).min(margins().sum()))
    };
    Built {
        game: candidate.game.clone(),
        side: candidate.pairings[0].sides()[0].clone(),
        basket: candidate.plan.clone(),
        score: over_foes(Standing::score, |tally| tally.score_estimate().margin()).clamp(-1.0, 1.0),
        win_rate: over_foes(Standing::wins, |tally| tally.rate(Outcome::AWins).margin())
            .clamp(0.0, 1.0),
        margin: candidate.figure(|standings| mean(standings, |standing| standing.margin)).value(),
        is_behind: best.merit.less(&candidate.merit).estimate().low > 0.0,
        by_foe: tallies
            .iter()
            .zip(&candidate.pairings)
            .map(|(tally, pairing)| (tally.rate(Outcome::AWins), pairing.policies()))
            .collect(),
    }
}
