//! Finds how much more money than the budget a fleet needs, under a constraint, to draw level with the field.
//!
//! Money is tried in *steps*. Step 0 is the budget, step 1 is 1% more, and the steps grow from there.

use std::collections::{BTreeMap, BTreeSet};

use super::contender::{Accuracy, Contender};
use super::field::{CONCURRENT_CLIMBS, FieldSearch};
use crate::float_order::argmin;
use crate::solve::bisection::exponential_search;
use crate::solve::purchases::{Constraint, Fleet, FleetSpace};
use crate::{Estimate, Runner};

/// No fleet is tried with more than this many budgets of extra money.
const MAX_GAP: f64 = 9.0;
/// A fleet with this score is level with the field. It is a win rate of 45%.
const LEVEL_SCORE: f64 = -0.1;
const FIRST_STEP: f64 = 0.01;
/// Each step of money is longer than the one before by this share.
const STEP_GROWTH: f64 = 0.05;
/// The most times that a search finds the money that one mix of ships needs, and then a better mix.
const MAX_PASSES: usize = 5;
/// A climb can stop short of the best fleet. So a gap that is this many steps larger than was expected gets
/// more climbs, which start from other fleets.
const RESTART_STEPS: i64 = 3;
const RESTARTS: usize = 3;

/// The gap and an example fleet for each constraint that some fleet meets, at one budget.
pub(super) type Gaps = BTreeMap<Constraint, (f64, Contender)>;

/// Returns a constraint's mean gap over the budgets at which it has a finite one, with the least and the most.
pub(super) fn mean_gap(budgets: &[Gaps], constraint: Constraint) -> Estimate {
    let mut gaps = Vec::from_iter(budgets.iter().filter_map(|gaps| Some(gaps.get(&constraint)?.0)));
    let low = gaps.iter().copied().fold(f64::INFINITY, f64::min);
    let high = gaps.iter().copied().fold(0.0, f64::max);
    gaps.retain(|gap| gap.is_finite());
    let value = if gaps.is_empty() { low } else { gaps.iter().sum::<f64>() / gaps.len() as f64 };
    Estimate { value, low, high }
}

fn gap_at(step: i64) -> f64 {
    let growth = libm::pow(1.0 + STEP_GROWTH, step as f64) - 1.0;
    (growth * FIRST_STEP / STEP_GROWTH).min(MAX_GAP)
}

/// Returns the first step that has at least so much extra money, or else the last step.
fn step_of(gap: f64) -> i64 {
    (0..).find(|&step| gap_at(step) >= gap.min(MAX_GAP)).unwrap_or(0)
}

impl FieldSearch<'_> {
    /// Finds the gap of every constraint, starting from any that are `known` for a similar budget. The field
    /// must have been solved.
    pub async fn gaps(&self, runner: &Runner, known: &Gaps) -> Gaps {
        let find = async |_progress, constraint| {
            let found = match self.fielded(constraint) {
                Some(fleet) => (0.0, Contender::new(fleet.clone())),
                None => self.gap(constraint, known.get(&constraint)).await?,
            };
            Some((constraint, found))
        };
        let found = runner.fan_out_limited(CONCURRENT_CLIMBS, self.constraints().into_iter(), find);
        found.await.into_iter().flatten().collect()
    }

    fn gap_of(&self, contender: &Contender) -> f64 {
        (contender.fleet.cost() as f64 / self.budget as f64 - 1.0).max(0.0)
    }

    fn at_step<'s>(&self, space: &FleetSpace<'s>, step: i64) -> FleetSpace<'s> {
        space.with_money(self.budget + (self.budget as f64 * gap_at(step)) as u128)
    }

    fn is_level(&self, contender: &Contender) -> bool {
        contender.score(&self.field) >= LEVEL_SCORE
    }

    /// Returns a constraint's gap, and the cheapest level fleet that was found. If none was level, the gap is
    /// infinite and the fleet is the best. Returns `None` if no fleet meets the constraint.
    async fn gap(
        &self,
        constraint: Constraint,
        known: Option<&(f64, Contender)>,
    ) -> Option<(f64, Contender)> {
        let (space, last_step) = (self.space(constraint), step_of(MAX_GAP));
        let (mut best, mut step) = self.first_guess(&space, known).await?;
        let mut restart_step = known.map_or(0, |&(gap, _)| step_of(gap)) + RESTART_STEPS;
        let mut cheapest: Option<Contender> = None;
        for _ in 0..MAX_PASSES {
            let Some(level) = self.resized_until_level(&space, &best, step).await else {
                if cheapest.is_some() || step == last_step {
                    break;
                }
                // No number of these ships is enough, so only another mix can be.
                let better = self.improved(&self.at_step(&space, last_step), &best).await;
                (best, step) = (better.unwrap_or(best), last_step);
                continue;
            };
            let is_large = self.fights.is_large([&level.fleet, &self.field[0].0]);
            step = step_of(self.gap_of(&level)) - 2;
            cheapest = cheapest.into_iter().chain([level.clone()]).min_by_key(|it| it.fleet.cost());
            // Large fleets scale smoothly, so the best mix for one budget is the best for a similar one.
            if step < 0 || (is_large && known.is_some()) {
                break;
            }
            let space = self.at_step(&space, step);
            let mut cheaper = self.improved(&space, &level).await.filter(|it| self.is_level(it));
            if cheaper.is_none() && !is_large && step >= restart_step {
                cheaper = self.restarted(&space, &level).await.filter(|it| self.is_level(it));
                restart_step = i64::MAX;
            }
            let Some(cheaper) = cheaper else { break };
            best = cheaper;
        }
        Some(cheapest.map_or((f64::INFINITY, best), |level| (self.gap_of(&level), level)))
    }

    /// Returns a mix of ships to start from, and about the step at which it may be level.
    async fn first_guess(
        &self,
        space: &FleetSpace<'_>,
        known: Option<&(f64, Contender)>,
    ) -> Option<(Contender, i64)> {
        let start = match (self.best_start(space).await, space.constraint) {
            (Some(start), _) => start,
            (None, Constraint::Take(_)) => return None,
            // The budget buys nothing else, but more money may.
            (None, _) => self.best_start(&self.at_step(space, step_of(MAX_GAP))).await?,
        };
        if self.is_level(&start) {
            return Some((start, 0));
        }
        let step = step_of(known.map_or(start.money_needed(&self.field) - 1.0, |&(gap, _)| gap));
        let space = self.at_step(space, step);
        // Policies that are far behind in a rout may be the best in a level fight, so these are only relatives.
        let resized = |mix: &Contender| Some(mix.relative(space.resized(&mix.fleet)?));
        let mixes = known.map(|(_, example)| example).into_iter().chain([&start]);
        let mut starts = Vec::from_iter(mixes.filter_map(resized));
        starts
            .extend(space.adapted(&self.field[0].0).into_iter().map(|fleet| start.relative(fleet)));
        self.fights.rank(&mut starts, &self.field).await;
        Some((starts.into_iter().next().unwrap_or(start), step))
    }

    /// Gives a fleet the money of a space, and climbs from there until it is level or can gain no more.
    async fn improved(&self, space: &FleetSpace<'_>, start: &Contender) -> Option<Contender> {
        let mut start = start.neighbour(space.resized(&start.fleet)?);
        self.fights.meet_field(&mut start, &self.field, Accuracy::Quick).await;
        Some(self.fights.climb(space, start, &self.field, 0.0).await)
    }

    /// Climbs from the best few fleets that have other kinds of ship than `stuck`, and returns the best result.
    async fn restarted(&self, space: &FleetSpace<'_>, stuck: &Contender) -> Option<Contender> {
        let adapted = self.field.iter().flat_map(|(fleet, _)| space.adapted(fleet));
        let fleets = adapted.chain(space.pure_fleets()).chain(space.half_and_half_fleets());
        let mut starts =
            Vec::from_iter(BTreeSet::from_iter(fleets).into_iter().map(Contender::new));
        self.fights.rank(&mut starts, &self.field).await;
        let kinds =
            |it: &Contender| Vec::from_iter(it.fleet.squadrons().iter().map(|it| it.design.ship));
        let mut tried = BTreeSet::from([kinds(stuck)]);
        starts.retain(|start| tried.insert(kinds(start)));
        starts.truncate(RESTARTS * self.fights.effort as usize);
        let climb = async |_, start| self.fights.climb(space, start, &self.field, 0.0).await;
        let found = self.fights.runner.fan_out(starts, climb).await;
        argmin(found.into_iter(), |found| -found.score(&self.field))
    }

    /// Returns the cheapest fleet that is level with the field and has the same mix of ships as another.
    async fn resized_until_level(
        &self,
        space: &FleetSpace<'_>,
        mix: &Contender,
        mut step: i64,
    ) -> Option<Contender> {
        let (bounds, mut tried) = ([0, step_of(MAX_GAP)], BTreeMap::<Fleet, Contender>::new());
        let (mut similar, mut level) = (mix.clone(), Vec::new());
        // Quick fights find about the right money, so that few careful ones are needed.
        for accuracy in [Accuracy::Quick, Accuracy::Careful] {
            let is_level = async |step| {
                let Some(fleet) = self.at_step(space, step).resized(&mix.fleet) else {
                    return false;
                };
                let resized =
                    tried.entry(fleet.clone()).or_insert_with(|| similar.neighbour(fleet));
                self.fights.meet_field(resized, &self.field, Accuracy::Quick).await;
                if accuracy == Accuracy::Quick {
                    return self.is_level(resized);
                }
                let is_level = self.fights.reaches(resized, &self.field, LEVEL_SCORE).await;
                // Later fights start from the policies that this one has found.
                similar = resized.clone();
                level.extend(is_level.then(|| resized.clone()));
                is_level
            };
            step = exponential_search(bounds, step, is_level)
                .await
                .map_or_else(|end| end, |below| below + 1);
        }
        level.into_iter().min_by_key(|level| level.fleet.cost())
    }
}
