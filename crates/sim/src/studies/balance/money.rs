//! Changes that make fights for equal money as even as they can be.

use std::collections::BTreeMap;
use std::ops::Range;

use seatrial_config::{Assumed, Game, Part, Side};
use seatrial_kernel::limits;

use super::dials::{Change, Dials, Plan};
use crate::bout::Standing;
use crate::runner::Branch;
use crate::search::{Climb, Course, Entry, FRESH};
use crate::square::{Pairs, swapped};
use crate::studies::break_even::{break_even, break_evens};
use crate::studies::prices::usual_budget;
use crate::studies::scale::Ladder;
use crate::{Estimate, Runner, Searched};

/// The most ships in one search. Its time grows with the square of their number, and more.
pub const MOST_SHIPS: usize = 40;
/// How many of the most uneven pairings are measured again.
const MOST_CHECKED: usize = 10;
/// The budgets that are tried are about this share apart, and up to so many steps either way.
const BUDGET_STEP: f64 = 0.08;
const BUDGET_STEPS: i32 = 3;
/// At an effort of 1, a larger roster tries only one.
const FEW_SHIPS: usize = 10;

/// One fight for equal money.
#[derive(Clone, Debug)]
pub struct Need {
    /// Places among the ships: a, then b.
    pub ships: [usize; 2],
    /// What the money buys of each.
    pub fleets: [Side; 2],
    /// How many times its spending a needs to draw level.
    pub needs: Estimate,
}

/// What the search found.
pub struct Evened {
    /// The game, with the changes.
    pub game: Game,
    /// None, if the best that it found gains nothing beyond the noise.
    pub changes: Vec<Change>,
    /// The money for each side: before, and after.
    pub budgets: [u128; 2],
    /// The most uneven fights, the worst first: before, and after on fresh dice.
    pub needs: [Vec<Need>; 2],
    /// The pairs that no count draws level, and so no price can.
    pub unmatched: Vec<[usize; 2]>,
    /// How much it saw.
    pub searched: Searched,
    /// What the policies bring in.
    pub assumed: Assumed,
}

/// The ships that are to be made even, and the money that they fight for.
#[derive(Clone, Copy)]
pub struct Market<'a> {
    /// One of each.
    pub ships: &'a [Part],
    /// By default, the price of the dearest.
    pub budget: Option<u128>,
}

impl Market<'_> {
    fn budget(&self, game: &Game) -> u128 {
        self.budget.unwrap_or_else(|| usual_budget(game, self.ships))
    }

    /// Each ship's price for fighting, and how many of it the budget buys at that.
    fn bought(&self, game: &Game) -> Vec<(f64, u32)> {
        let budget = self.budget(game);
        let bought = self.ships.iter().map(|ship| {
            let listing = &game.catalog().ships[ship.ship];
            let price = listing.cost.saturating_sub(listing.other_worth).max(1);
            (price as f64, (budget / u128::from(price)).clamp(1, limits::SHIPS.into()) as u32)
        });
        bought.collect()
    }

    /// A ship that the budget no longer buys would only drop out of the fights.
    fn allows(&self, [old, new]: [&Game; 2]) -> bool {
        let is_bought = |game: &Game, ship: Part| {
            game.check_budget(&game.side_of([ship]), self.budget(game)).is_ok()
        };
        self.ships.iter().all(|&ship| is_bought(new, ship) || !is_bought(old, ship))
    }

    fn fleets(&self, game: &Game, bought: &[(f64, u32)], pair: [usize; 2]) -> [Side; 2] {
        pair.map(|at| game.side_of([Part { count: bought[at].1, ..self.ships[at] }]))
    }

    /// Fights what the ladders lack. Each pairing comes once, with the side that needs more first.
    async fn needs(&self, runner: &Runner, game: &Game, ladders: &mut [Ladder]) -> Vec<Need> {
        let bought = self.bought(game);
        let need = async |runner: Runner, ladder: &mut Ladder| {
            let mut both = Vec::new();
            for ships @ [a, b] in [ladder.ships, swapped(ladder.ships)] {
                let Ok(count) = ladder.against(&runner, game, b, bought[b].1).await else {
                    continue;
                };
                let needs =
                    count.map(|count| count * f64::from(bought[b].1) / f64::from(bought[a].1));
                both.push(Need { ships, fleets: self.fleets(game, &bought, ships), needs });
            }
            both.into_iter().max_by(|one, other| one.needs.value.total_cmp(&other.needs.value))
        };
        let runner = runner.stage("Fighting for equal money", false, ladders.len());
        let mut needs =
            Vec::from_iter(runner.each(ladders.iter_mut(), need).await.into_iter().flatten());
        needs.sort_by(|one, other| other.needs.value.total_cmp(&one.needs.value));
        needs
    }

    /// For each ladder, as logarithms: the worse side's need, and the mismatch if all the money could be spent.
    fn mismatches(&self, game: &Game, ladders: &[Ladder]) -> Vec<Option<[f64; 2]>> {
        let bought = self.bought(game);
        let mismatch = |ladder: &Ladder| {
            let [weaker, stronger] = ladder.ships.map(|at| bought[at]);
            let level = [
                ladder.level_with(ladder.ships[1], stronger.1.into())?,
                ladder.level_with(ladder.ships[0], weaker.1.into())?,
            ];
            let need = (level[0] / f64::from(weaker.1)).max(level[1] / f64::from(stronger.1));
            Some([need, level[0] * weaker.0 / (f64::from(stronger.1) * stronger.0)].map(libm::log))
        };
        ladders.iter().map(mismatch).collect()
    }

    /// Prices change no duel, so the ladders can judge each plan with no more fights.
    async fn reprice(
        &self,
        course: &Course,
        game: &Game,
        dials: &Dials,
        ladders: &[Ladder],
        earlier: Option<Plan>,
    ) -> Plan {
        let effort = course.effort as usize;
        let fights = |plan: &Plan| {
            dials
                .apply(game, plan)
                .filter(|new| self.allows([game, new]))
                .map(|new| (new, Vec::new()))
        };
        // The worst need alone has many false summits, so smoother measures lead up to it.
        let merit = |power: f64, [for_needs, for_prices, for_changes]: [f64; 3]| {
            move |entry: &Entry<Plan>, _: &[Standing]| {
                let found =
                    Vec::from_iter(self.mismatches(&entry.game, ladders).into_iter().flatten());
                let [needs, prices] = [(0, power), (1, 2.0)]
                    .map(|(at, power)| mean_size(found.iter().map(|found| found[at]), power));
                -for_needs * needs
                    - for_prices * prices
                    - for_changes * dials.upheaval(&entry.plan) / self.ships.len() as f64
            }
        };
        let merits = [
            merit(2.0, [0.0, 1.0, 0.01]),
            merit(8.0, [1.0, 0.2, 0.02]),
            merit(f64::INFINITY, [1.0, 0.2, 0.04]),
        ];
        let is_last = earlier.is_some();
        let ascend = async |start: Plan, stages: Range<usize>, budget: Option<u128>| {
            let fights = |plan: &Plan| {
                fights(plan).filter(|(game, _)| budget.is_none_or(|held| self.budget(game) == held))
            };
            let mut leader = course.enter([start], &fights, None).await.pop()?;
            for stage in stages {
                let near = |plan: &Plan, _| {
                    if is_last && stage == 2 {
                        dials.near_or_simpler(plan)
                    } else {
                        dials.near(plan)
                    }
                };
                leader = course
                    .climb(
                        leader,
                        &Climb {
                            fights: &fights,
                            near: &near,
                            merit: &merits[stage],
                            doubt: 0.0,
                            patience: 1,
                        },
                    )
                    .await;
            }
            Some(leader)
        };
        let best = async |summits| {
            course
                .race(summits, &merits[2], 1)
                .await
                .pop()
                .map_or(dials.untouched(), |best: Entry<Plan>| best.plan)
        };
        if let Some(plan) = earlier {
            let summits = [ascend(plan.clone(), 2..3, None).await, ascend(plan, 1..3, None).await];
            return best(summits.into_iter().flatten().collect()).await;
        }
        let mut summits = Vec::from_iter(ascend(dials.untouched(), 1..3, None).await);
        let Some(fair) = ascend(dials.untouched(), 0..1, None).await else {
            return dials.untouched();
        };
        // The dearest price sets how many whole ships every other buys, so each of some budgets gets a climb.
        let (usual, mut starts) =
            (self.budget(&fair.game), BTreeMap::from([(0, fair.plan.clone())]));
        for (plan, (game, _)) in dials
            .near(&fair.plan)
            .into_iter()
            .filter_map(|plan| Some((plan.clone(), fights(&plan)?)))
        {
            let step =
                (libm::log(self.budget(&game) as f64 / usual as f64) / BUDGET_STEP).round() as i32;
            if step.abs() <= BUDGET_STEPS && (step == 0 || self.ships.len() <= FEW_SHIPS * effort) {
                starts.entry(step).or_insert(plan);
            }
        }
        for plan in starts.into_values() {
            let budget = fights(&plan).map(|(game, _)| self.budget(&game));
            let Some(held) = ascend(plan, 1..2, budget).await else { continue };
            summits.extend(ascend(held.plan, 2..3, None).await);
        }
        best(summits).await
    }

    /// Other keys do change duels, so each plan fights, and is steered by its widest margins.
    async fn refit(&self, course: &Course, game: &Game, dials: &Dials) -> Plan {
        let fights = |plan: &Plan| {
            let new = dials.apply(game, plan).filter(|new| self.allows([game, new]))?;
            let bought = self.bought(&new);
            let sides = Pairs { sides: self.ships.len(), mirrors: false }
                .iter()
                .map(|pair| self.fleets(&new, &bought, pair))
                .collect();
            Some((new, sides))
        };
        let merit = |entry: &Entry<Plan>, standings: &[Standing]| {
            -mean_size(standings.iter().map(|standing| standing.lead(8.0) / 9.0), 4.0)
                - 0.04 * dials.upheaval(&entry.plan) / self.ships.len() as f64
        };
        let climb = Climb {
            fights: &fights,
            near: &|plan, _| dials.near(plan),
            merit: &merit,
            doubt: 1.0,
            patience: 1,
        };
        match course.enter([dials.untouched()], &fights, None).await.pop() {
            Some(start) => course.climb(start, &climb).await.plan,
            None => dials.untouched(),
        }
    }

    /// The first ship that the budget does not buy.
    pub fn too_dear(&self, game: &Game) -> Option<Side> {
        self.ships
            .iter()
            .map(|&ship| game.side_of([ship]))
            .find(|ship| game.cost(ship) > self.budget(game))
    }

    /// The budget must buy each ship. `ladders` are those of the game as it is, if they are known.
    pub async fn even_out(
        &self,
        runner: &Runner,
        game: &Game,
        dials: &Dials,
        ladders: Option<Vec<Ladder>>,
        effort: u32,
    ) -> Evened {
        let mut ladders = match ladders {
            Some(ladders) => ladders,
            None => {
                Ladder::all(self.ships, &break_evens(&runner.part(0.2), game, self.ships).await)
            }
        };
        let before = self.needs(&runner.part(0.2), game, &mut ladders).await;
        let apply = |plan: &Plan| dials.apply(game, plan).unwrap_or(game.clone());
        let course = Course::new(
            &runner.part(if dials.are_prices() { 0.05 } else { 0.6 }).stage(
                "Trying changes",
                false,
                1,
            ),
            0,
            effort,
        );
        let mut pairs = Vec::from_iter(ladders.iter().map(|ladder| ladder.ships));
        let plan = if dials.are_prices() {
            // New prices buy fleets of other sizes, which must be fought before the prices can settle.
            let rough = self.reprice(&course, game, dials, &ladders, None).await;
            self.needs(&runner.part(0.3), &apply(&rough), &mut ladders).await;
            let plan = self.reprice(&course, game, dials, &ladders, Some(rough)).await;
            let mut ranked = Vec::from_iter(
                self.mismatches(&apply(&plan), &ladders)
                    .into_iter()
                    .zip(pairs)
                    .filter_map(|(found, pair)| Some((found?[0], pair))),
            );
            ranked.sort_by(|one, other| other.0.total_cmp(&one.0));
            pairs = ranked
                .into_iter()
                .map(|(_, pair)| pair)
                .take(MOST_CHECKED.max(self.ships.len()))
                .collect();
            plan
        } else {
            self.refit(&course, game, dials).await
        };
        let searched = Searched { tried: course.tried.get(), is_whole: false };
        drop(course);

        let (evened, fresh) = (apply(&plan), runner.branch(Branch::Search(FRESH)));
        let count = async |runner: Runner, pair: [usize; 2]| {
            Ladder::new(
                self.ships,
                pair,
                &break_even(&runner, &evened, pair.map(|at| self.ships[at])).await,
            )
        };
        let mut again = fresh
            .part(0.5)
            .stage("Checking on fresh dice", false, pairs.len())
            .each(pairs.into_iter(), count)
            .await;
        let after = self.needs(&fresh, &evened, &mut again).await;
        // A pair that no longer draws level at all has dropped out, and is no gain.
        let gains = (dials.are_prices() || after.len() >= before.len())
            && before
                .first()
                .zip(after.first())
                .is_some_and(|(old, new)| old.needs.since(new.needs).low > 0.0);
        let (evened, changes, after) = if gains {
            (evened.clone(), dials.changes(&evened), after)
        } else {
            (game.clone(), Vec::new(), before.clone())
        };
        Evened {
            budgets: [game, &evened].map(|game| self.budget(game)),
            game: evened,
            changes,
            needs: [before, after],
            unmatched: ladders
                .iter()
                .filter(|ladder| ladder.rungs().next().is_none())
                .map(|ladder| ladder.ships)
                .collect(),
            searched,
            assumed: ladders
                .iter()
                .flat_map(Ladder::rungs)
                .map(|(.., level)| level.assumed)
                .collect(),
        }
    }
}

/// A mean of their sizes that leans toward the largest, the more the higher its `power`.
fn mean_size(figures: impl ExactSizeIterator<Item = f64>, power: f64) -> f64 {
    let count = figures.len().max(1) as f64;
    match power {
        f64::INFINITY => figures.map(f64::abs).fold(0.0, f64::max),
        _ => libm::pow(
            figures.map(|figure| libm::pow(figure.abs(), power)).sum::<f64>() / count,
            power.recip(),
        ),
    }
}
