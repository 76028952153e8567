//! Changes that meet a game's goals.

use seatrial_config::{Game, Goal, Metric};
use seatrial_kernel::Outcome;

use super::dials::{Change, Dials, Plan};
use crate::bout::Standing;
use crate::search::{Climb, Course, Entry, miss};
use crate::stats::RISK;
use crate::studies::check::{Checked, Verdict, check};
use crate::{Runner, Searched};

/// At an effort of 1, this many plans are few enough to race them all.
const FEW: usize = 600;
/// The most unmet goals that are tried again, each by itself.
const MOST_RETRIED: usize = 4;

/// Why a goal stays unmet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// No plan was found that meets it, even by itself.
    OutOfReach,
    /// The plan that meets it by itself fails these other goals.
    Conflict(Vec<usize>),
}

/// What the search found.
pub struct Mended {
    /// The game, with the changes.
    pub game: Game,
    /// In the order of the keys.
    pub changes: Vec<Change>,
    /// Each goal as `check` finds it: before, and after.
    pub checked: [Vec<Checked>; 2],
    /// For the first few goals that still fail, by their places.
    pub obstacles: Vec<(usize, Obstacle)>,
    /// How much it saw.
    pub searched: Searched,
}

/// A goal, with its bounds drawn in so that `check` can be sure of it.
#[derive(Clone, Copy)]
struct Aim<'a> {
    goal: &'a Goal,
    bounds: [f64; 2],
}

impl<'a> Aim<'a> {
    fn new(goal: &'a Goal, before: &Checked) -> Self {
        let ([low, high], is_rate) = (goal.bounds, goal.metric != Metric::MeanRounds);
        let inset = |bound: f64| {
            let usual = (0.2 * (high - low)).min(if is_rate { 0.02 } else { 0.03 * bound });
            match before.verdict {
                _ if bound == 0.0 || (is_rate && bound == 1.0) => 0.0,
                Verdict::Pass => usual.min((before.found.value - bound).abs() / 2.0),
                _ => usual,
            }
        };
        Self { goal, bounds: [low + inset(low), high - inset(high)] }
    }

    fn miss(&self, standing: &Standing) -> f64 {
        let figure = standing.figure(self.goal.metric);
        let nearest = figure.clamp(self.bounds[0], self.bounds[1]);
        match self.goal.metric {
            Metric::MeanRounds => libm::log(figure.max(1.0) / nearest.max(1.0)).abs(),
            Metric::Rate(Outcome::AWins | Outcome::BFled) => {
                miss(nearest - figure, standing.margin)
            }
            Metric::Rate(Outcome::BWins | Outcome::AFled) => {
                miss(nearest - figure, -standing.margin)
            }
            Metric::Rate(_) => (nearest - figure).abs(),
        }
    }
}

async fn search(
    course: &Course,
    game: &Game,
    dials: &Dials,
    aims: &[Aim<'_>],
    effort: u32,
) -> (Plan, Searched) {
    let fights = |plan: &Plan| {
        let game = dials.apply(game, plan)?;
        let sides = aims.iter().map(|Aim { goal, .. }| {
            let Some(money) = goal.budget else { return Some(goal.sides.clone()) };
            goal.sides.iter().try_for_each(|side| game.check_budget(side, money)).ok()?;
            Some(goal.sides.each_ref().map(|side| game.buy(side, money)))
        });
        let sides = sides.collect::<Option<_>>()?;
        Some((game, sides))
    };
    let missed = |standings: &[Standing], cost: fn(f64) -> f64| {
        aims.iter().zip(standings).map(|(aim, standing)| cost(aim.miss(standing))).sum::<f64>()
    };
    // First to come near every goal; then to meet as many as possible in full, with the least upheaval.
    let nearness = |entry: &Entry<Plan>, standings: &[Standing]| {
        -missed(standings, |miss| miss) - 0.002 * dials.upheaval(&entry.plan)
    };
    let merit = |entry: &Entry<Plan>, standings: &[Standing]| {
        -missed(standings, |miss| miss + miss / (miss + 0.03)) - 0.02 * dials.upheaval(&entry.plan)
    };
    let first = Climb {
        fights: &fights,
        near: &|plan, _| dials.near(plan),
        merit: &nearness,
        doubt: 1.0,
        patience: 1,
    };
    let last =
        Climb { near: &|plan, _| dials.near_or_simpler(plan), merit: &merit, doubt: 0.0, ..first };

    let Some(start) = course.enter([dials.untouched()], &fights, None).await.pop() else {
        return (dials.untouched(), Searched::default());
    };
    if let Some(all) = dials.every_plan(FEW * effort as usize) {
        let searched = Searched { tried: all.len(), is_whole: true };
        return (course.heat(all, &last, Some(&start), 3).await.swap_remove(0).plan, searched);
    }
    let best = course.climb(course.climb(start, &first).await, &last).await;
    (best.plan, Searched { tried: course.tried.get(), is_whole: false })
}

/// The search has dice of its own, so the verdicts are those that `check` gives.
pub async fn meet(
    runner: &Runner,
    game: &Game,
    goals: &[Goal],
    dials: &Dials,
    effort: u32,
) -> Mended {
    let before = check(&runner.part(0.1), game, goals, RISK).await;
    if before.iter().all(|goal| goal.verdict == Verdict::Pass) {
        let (checked, (changes, obstacles, searched)) =
            ([before.clone(), before], Default::default());
        return Mended { game: game.clone(), changes, checked, obstacles, searched };
    }
    let aims =
        Vec::from_iter(goals.iter().zip(&before).map(|(goal, before)| Aim::new(goal, before)));
    let course = Course::new(&runner.part(0.7).stage("Trying changes", false, 1), 0, effort);
    let (plan, searched) = search(&course, game, dials, &aims, effort).await;
    let apply = |plan: &Plan| dials.apply(game, plan).unwrap_or(game.clone());
    let (mended, mut obstacles) = (apply(&plan), Vec::new());
    let after = check(&runner.part(0.4), &mended, goals, RISK).await;
    for unmet in
        (0..goals.len()).filter(|&at| after[at].verdict == Verdict::Fail).take(MOST_RETRIED)
    {
        if goals.len() == 1 {
            obstacles.push((unmet, Obstacle::OutOfReach));
            break;
        }
        let (alone, _) = search(&course, game, dials, &aims[unmet..=unmet], effort).await;
        let then = check(&runner.part(0.4), &apply(&alone), goals, RISK).await;
        let broken = (0..goals.len())
            .filter(|&at| then[at].verdict != Verdict::Pass && after[at].verdict == Verdict::Pass);
        obstacles.push((
            unmet,
            if then[unmet].verdict == Verdict::Fail {
                Obstacle::OutOfReach
            } else {
                Obstacle::Conflict(broken.collect())
            },
        ));
    }
    Mended {
        game: mended,
        changes: dials.changes(&plan),
        checked: [before, after],
        obstacles,
        searched,
    }
}
