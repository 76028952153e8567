//! The search over candidates that `build`, `balance` and `train` share: races, and hill climbing.

use std::cell::Cell;
use std::collections::BTreeSet;

use seatrial_config::{Game, Side};
use seatrial_kernel::HEATS;

use super::race::Race;
use crate::run::runner::Branch;
use crate::run::sample::{Standing, scaled_duels};
use crate::stats::jackknife::Jackknife;
use crate::{Effort, Pairing, Runner, Tactics, Tally};

/// The duels of a race's first round, and at an effort of 1 of its last, for a small fight.
const DUELS: [u64; 2] = [64, 4_096];
/// The final stage gives even the largest fight this many duels.
const FEWEST_FINAL: u64 = 192;
/// Candidates times duels, in one round of a race.
const ROOM: u64 = 32_768;
/// How many neighbours go on to meet the leader.
const FINALISTS: usize = 3;
const MOST_STEPS: u32 = 100;
/// The stage whose dice nothing is chosen with.
pub(crate) const FRESH: u8 = u8::MAX;

/// How much of its field a search saw.
#[derive(Clone, Copy, Debug, Default)]
pub struct Searched {
    /// How many candidates it tried.
    pub tried: usize,
    /// Whether there are no others.
    pub is_whole: bool,
}

/// A game, and the fights in it that a candidate is judged by.
pub(crate) type Fights = (Game, Vec<[Side; 2]>);
/// Judges a candidate by its standing in each of those fights. Higher is better.
pub(crate) type Merit<'a, P> = &'a dyn Fn(&Candidate<P>, &[Standing]) -> f64;

/// A plan, with the game and the fights that it gives.
#[derive(Clone)]
pub(crate) struct Candidate<P> {
    pub plan: P,
    pub game: Game,
    pub pairings: Vec<Pairing>,
    /// This and the rest are as of the last time that the candidate was ranked.
    pub merit: Jackknife,
    pub tallies: Vec<Tally>,
    standings: Vec<Jackknife<Standing>>,
}

impl<P> Candidate<P> {
    /// Works out anything that follows from how it stands in its fights.
    pub fn figure(&self, of: impl Fn(&[Standing]) -> f64) -> Jackknife {
        jackknife(&self.standings, of)
    }
}

fn jackknife(standings: &[Jackknife<Standing>], of: impl Fn(&[Standing]) -> f64) -> Jackknife {
    Jackknife::of(|at| of(&Vec::from_iter(standings.iter().map(|standing| standing.0[at]))))
}

/// Puts first the candidate whose fights so far have the most merit. Candidates that tie keep their order.
pub(crate) fn rank<P>(candidates: &mut [Candidate<P>], merit: Merit<'_, P>) {
    for candidate in &mut *candidates {
        candidate.merit = candidate.figure(|standings| merit(candidate, standings));
    }
    candidates.sort_by(|one, other| other.merit.value().total_cmp(&one.merit.value()));
}

/// How the plans of one search are turned into fights, and judged.
pub(crate) struct Objective<'a, P> {
    /// `None` for a plan that the game does not allow.
    pub fights: &'a dyn Fn(&P) -> Option<Fights>,
    pub merit: Merit<'a, P>,
}

/// The rules of one hill climb.
pub(crate) struct Climb<'a, P> {
    /// A plan's neighbours, at some step of the climb.
    pub near: &'a dyn Fn(&P, u32) -> Vec<P>,
    /// How many standard errors a gain must be.
    pub doubt: f64,
    /// How many steps in a row may gain nothing.
    pub patience: u32,
}

/// One stage of a search, whose candidates all meet the same dice.
pub(crate) struct Search {
    /// It has the run's own seed, so that each fight of the final stage has the mixes that `duel` would give it.
    seating: Runner,
    dice: Runner,
    is_final: bool,
    pub effort: u64,
    /// How many fights share a candidate's duels. A merit that is a mean over its fights needs fewer for each.
    pub shared_by: u64,
    pub tried: Cell<usize>,
}

impl Search {
    /// Each `stage` has other dice.
    pub fn new(runner: &Runner, stage: u8, effort: u32) -> Self {
        let (seating, dice) = (runner.part(0.0), runner.branch(Branch::Search(stage)));
        let (is_final, effort) = (stage == FRESH, effort.into());
        Self { seating, dice, is_final, effort, shared_by: 1, tried: Cell::new(0) }
    }

    /// A search for mixes costs many fights, so a candidate can first borrow those of one that is `like` it.
    pub async fn enter<P>(
        &self,
        plans: impl IntoIterator<Item = P>,
        fights: &dyn Fn(&P) -> Option<Fights>,
        like: Option<&Candidate<P>>,
    ) -> Vec<Candidate<P>> {
        let enter = async |runner: Runner, plan: P| {
            let (game, sides) = fights(&plan)?;
            let seat = async |runner: Runner, (at, sides): (usize, &[Side; 2])| {
                let Some(like) = like.and_then(|like| like.pairings.get(at)) else {
                    return runner.seat(&game, sides.each_ref(), !self.is_final).await;
                };
                let sides = sides.each_ref().map(|side| runner.fielded(&game, side));
                Pairing::new(&game, sides.each_ref(), like.mixes().clone())
            };
            let pairings = runner.each(sides.iter().enumerate(), seat).await;
            let (merit, tallies, standings) = (Jackknife::of(|_| 0.0), Vec::new(), Vec::new());
            Some(Candidate { plan, game, pairings, merit, tallies, standings })
        };
        let entered = self.seating.each(Vec::from_iter(plans).into_iter(), enter).await;
        entered.into_iter().flatten().collect()
    }

    /// Fights one pairing, where a small one gets `duels`. The user's effort caps that in a search, and
    /// takes its place in the final stage.
    async fn fight(
        &self,
        runner: &Runner,
        pairing: &Pairing,
        duels: u64,
    ) -> (Tally, Jackknife<Standing>) {
        let scaled = scaled_duels(duels / self.shared_by, pairing.ships());
        let mut duels = match runner.effort {
            Effort::Duels(set) if self.is_final || set < scaled => {
                set.next_multiple_of(HEATS as u64)
            }
            Effort::Precision(_) if self.is_final => DUELS[0],
            _ if self.is_final => scaled.max(FEWEST_FINAL),
            _ => scaled,
        };
        loop {
            let sample = runner.sample(pairing, duels).await;
            let tally = runner.judged(sample.tally);
            match runner.effort {
                Effort::Precision(margin) if self.is_final && !tally.is_precise(margin) => {
                    duels = (duels + duels / 2).next_multiple_of(HEATS as u64);
                }
                _ => return (tally, sample.standing(pairing, runner.flight_loses)),
            }
        }
    }

    async fn fight_all<P>(
        &self,
        runner: &Runner,
        candidate: &Candidate<P>,
        duels: u64,
    ) -> (Vec<Tally>, Vec<Jackknife<Standing>>) {
        let fight = async |runner: Runner, pairing| self.fight(&runner, pairing, duels).await;
        runner.each(candidate.pairings.iter(), fight).await.into_iter().unzip()
    }

    /// Gives each candidate `duels` in each of its fights, and puts the best first. It is this `part` of the stage.
    pub async fn fight_and_rank<P>(
        &self,
        candidates: &mut [Candidate<P>],
        merit: Merit<'_, P>,
        duels: u64,
        part: f64,
    ) {
        let measure = async |runner: Runner, candidate: &mut Candidate<P>| {
            (candidate.tallies, candidate.standings) =
                self.fight_all(&runner, candidate, duels).await;
        };
        self.dice.part(part).each(candidates.iter_mut(), measure).await;
        rank(candidates, merit);
    }

    /// Returns the best few candidates, the best first.
    pub async fn race<P>(
        &self,
        candidates: Vec<Candidate<P>>,
        merit: Merit<'_, P>,
        winners: usize,
    ) -> Vec<Candidate<P>> {
        let (duels, room) = ([DUELS[0], DUELS[1] * self.effort], ROOM * self.effort);
        let race = Race { duels, growth: 2, winners, beaten: 3.0, indifference: 0.0, room };
        let measure = async |runner: &Runner, candidate: &Candidate<P>, duels| {
            let (_, standings) = self.fight_all(runner, candidate, duels).await;
            jackknife(&standings, |standings| merit(candidate, standings))
        };
        let (winners, _) = race.run(&self.dice.part(0.04), candidates, measure).await;
        let mut winners = Vec::from_iter(winners.into_iter().map(|(candidate, _)| candidate));
        self.fight_and_rank(&mut winners, merit, duels[1], 0.01).await;
        winners
    }

    /// Races some new plans. If they borrow mixes, the winners meet again under their own.
    pub async fn race_plans<P>(
        &self,
        plans: impl IntoIterator<Item = P>,
        objective: &Objective<'_, P>,
        like: Option<&Candidate<P>>,
        winners: usize,
    ) -> Vec<Candidate<P>> {
        let candidates = self.enter(plans, objective.fights, like).await;
        self.tried.set(self.tried.get() + candidates.len());
        let finishers = self.race(candidates, objective.merit, winners).await;
        if like.is_none() || self.dice.tactics == Tactics::Own {
            return finishers;
        }
        let plans = finishers.into_iter().map(|candidate| candidate.plan);
        self.race(self.enter(plans, objective.fights, None).await, objective.merit, winners).await
    }

    /// Returns the winner among some plans that borrow the mixes of `from`, or `from` if none is allowed.
    pub async fn best_of<P>(
        &self,
        plans: impl IntoIterator<Item = P>,
        objective: &Objective<'_, P>,
        from: Candidate<P>,
    ) -> Candidate<P> {
        let winners = self.race_plans(plans, objective, Some(&from), FINALISTS).await;
        winners.into_iter().next().unwrap_or(from)
    }

    /// Moves to the best neighbour for as long as that gains.
    pub async fn climb<P: Clone + Ord>(
        &self,
        mut leader: Candidate<P>,
        objective: &Objective<'_, P>,
        climb: &Climb<'_, P>,
    ) -> Candidate<P> {
        let (mut idle, mut led) = (0, BTreeSet::from([leader.plan.clone()]));
        leader = self.race(vec![leader], objective.merit, 1).await.remove(0);
        for step in 0..MOST_STEPS * self.effort as u32 {
            let mut seen = led.clone();
            let near = (climb.near)(&leader.plan, step)
                .into_iter()
                .filter(|plan| seen.insert(plan.clone()));
            let rivals = self.race_plans(near, objective, Some(&leader), FINALISTS).await;
            let gains = |rival: &Candidate<P>| {
                let gain = rival.merit.less(&leader.merit);
                gain.value() > climb.doubt * gain.error() + 1e-9
            };
            match rivals.into_iter().find(gains) {
                Some(rival) => (idle, leader) = (0, rival),
                None => idle += 1,
            }
            led.insert(leader.plan.clone());
            if idle >= climb.patience {
                break;
            }
        }
        leader
    }
}

/// The mean of a figure over some fights.
pub(crate) fn mean(standings: &[Standing], of: impl Fn(&Standing) -> f64) -> f64 {
    standings.iter().map(of).sum::<f64>() / standings.len() as f64
}

/// How far a figure falls `short` of its aim, or with a minus sign, past it. `margin` is that of the side
/// that the figure favours, so that a rout still points the way.
pub(crate) fn miss(short: f64, margin: f64) -> f64 {
    short.abs() * (1.0 + 0.3 * (1.0 - short.signum() * margin))
}
