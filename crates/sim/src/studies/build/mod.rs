//! The strongest loadout or fleet for some money, or the one that wins as often as is asked.

mod shop;

use std::collections::BTreeSet;

use seatrial_config::{Assumed, Game, Side};
use seatrial_kernel::Outcome;

use crate::bout::Standing;
use crate::search::{Climb, Course, Entry, FRESH, mean, miss};
use crate::stats::Z95;
use crate::{Estimate, Runner, Searched};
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

impl Order<'_> {
    /// Of two that fight alike, the cheaper is the better.
    fn merit(&self, entry: &Entry<Basket>, standings: &[Standing], steer: f64) -> f64 {
        let spent = entry.game.cost(&entry.pairings[0].sides()[0]) as f64 / self.budget as f64;
        let fighting = match self.target {
            Some(rate) => -miss(
                rate - mean(standings, Standing::wins),
                mean(standings, |standing| standing.margin),
            ),
            None => mean(standings, |standing| standing.lead(steer)),
        };
        fighting - 1e-4 * spent
    }
}

/// The wares that gain most for their price, the best first, and some baskets to start from.
async fn first_look(
    course: &Course,
    shop: &Shop<'_>,
    climb: &Climb<'_, Basket>,
) -> (Vec<usize>, Vec<Basket>) {
    let (wares, is_fleet) = (0..shop.names.len(), matches!(shop.wares, Wares::Ships(_)));
    let alone = |ware| {
        if is_fleet { shop.filled(shop.empty(), [ware]) } else { with(&shop.empty(), ware, 1) }
    };
    let samples = BTreeSet::from_iter(
        wares.clone().map(alone).chain([shop.empty()]).filter(|basket| shop.allows(basket)),
    );
    let mut entries = course.enter(samples.iter().cloned(), climb.fights, None).await;
    course
        .rank(
            &mut entries,
            &|_, standings| mean(standings, |standing| standing.lead(1.0)),
            2_048,
            0.05,
        )
        .await;
    let find = |basket: Basket| entries.iter().find(|entry| entry.plan == basket);
    let cost = |entry: &Entry<Basket>| entry.game.cost(&entry.pairings[0].sides()[0]) as f64;
    let mut liked = Vec::from_iter(wares.filter_map(|ware| {
        let entry = find(alone(ware))?;
        let Some(bare) = find(shop.empty()) else { return Some((ware, entry.merit.value())) };
        let gain = entry.merit.less(&bare.merit).value();
        (gain > 0.0).then(|| (ware, gain / (cost(entry) - cost(bare)).max(1.0)))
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
    let course = Course::new(&runner.part(0.8), 0, order.effort);
    let fights = |basket: &Basket| {
        let (game, side) = shop.buy(basket)?;
        Some((game, order.foes.iter().map(|foe| [side.clone(), foe.clone()]).collect()))
    };
    let [steered, exact] = STEER.map(|steer| {
        move |entry: &Entry<Basket>, standings: &[Standing]| order.merit(entry, standings, steer)
    });
    let last =
        Climb { fights: &fights, near: &|_, _| Vec::new(), merit: &exact, doubt: 1.0, patience: 1 };
    let effort = order.effort as usize;
    let all = shop.every_basket().filter(|all| all.len() <= FEW * effort);
    let (liked, starts) = first_look(&course, &shop, &last).await;
    let near = |basket: &Basket, _| shop.near(basket, &liked);
    let last = Climb { near: &near, ..last };

    let like = course.enter(starts.iter().rev().take(1).cloned(), &fights, None).await.pop();
    let first = Climb { merit: &steered, ..last };
    let mut leader = course.heat(starts, &first, like.as_ref(), SHOWN).await.into_iter().next();
    for climb in [&first, &last].into_iter().filter(|_| all.is_none()) {
        if let Some(start) = leader {
            leader = Some(course.climb(start, climb).await);
        }
    }
    let is_whole = all.is_some();
    let field = all.unwrap_or_else(|| {
        let around = leader
            .iter()
            .flat_map(|leader| near(&leader.plan, 0).into_iter().chain([leader.plan.clone()]));
        BTreeSet::from_iter(around).into_iter().collect()
    });
    let tried = if is_whole { field.len() } else { course.tried.get() };
    let like = leader.as_ref().filter(|_| field.len() > VERY_FEW * effort);
    let finalists = course.heat(field, &last, like, 2 * SHOWN).await;
    drop(course);

    let fresh = Course::new(&runner, FRESH, order.effort);
    let mut entries = Vec::from_iter(finalists.into_iter().take(SHOWN));
    fresh.rank(&mut entries, &exact, fresh.final_duels(FINAL_DUELS), 1.0).await;
    if order.target.is_none() {
        fresh.rank(&mut entries, &|_, standings| mean(standings, Standing::score), 0, 0.0).await;
    }
    let fits = |ware| {
        shop.allows(&with(&shop.empty(), ware, 1))
            || entries.iter().any(|entry| entry.plan[ware] > 0)
    };
    Builds {
        builds: entries.iter().map(|entry| measured(&fresh, entry, &entries[0])).collect(),
        wares: shop
            .names
            .iter()
            .enumerate()
            .map(|(ware, name)| (name.clone(), fits(ware)))
            .collect(),
        searched: Searched { tried, is_whole },
        assumed: entries
            .iter()
            .take(1)
            .flat_map(|best| &best.pairings)
            .map(|pairing| game.without_flight(pairing.assumed()))
            .collect(),
    }
}

fn measured(fresh: &Course, entry: &Entry<Basket>, best: &Entry<Basket>) -> Built {
    let tallies = fresh.tallies(entry);
    // Heats that all agree show no spread, but the next duel may still differ.
    let unseen = Z95 * tallies.iter().map(|tally| tally.score_error().powi(2)).sum::<f64>().sqrt()
        / tallies.len() as f64;
    let over_foes = |of: fn(&Standing) -> f64, least: f64| {
        let found = fresh.figure(entry, |standings| mean(standings, of)).estimate();
        Estimate::around(found.value, found.margin().max(least))
    };
    Built {
        game: entry.game.clone(),
        side: entry.pairings[0].sides()[0].clone(),
        basket: entry.plan.clone(),
        score: over_foes(Standing::score, unseen).clamp(-1.0, 1.0),
        win_rate: over_foes(Standing::wins, unseen / 2.0).clamp(0.0, 1.0),
        margin: over_foes(|standing| standing.margin, 0.0).value,
        is_behind: best.merit.less(&entry.merit).estimate().low > 0.0,
        by_foe: tallies
            .iter()
            .zip(&entry.pairings)
            .map(|(tally, pairing)| (tally.rate(Outcome::AWins), pairing.policies()))
            .collect(),
    }
}
