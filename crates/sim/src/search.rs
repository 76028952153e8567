//! The loop that searches share. Candidates meet the same dice in a race, which drops losers early, and
//! a climb races each winner's neighbours.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeSet, HashMap, HashSet};

use seatrial_config::{Game, Side};
use seatrial_kernel::HEATS;

use crate::bout::{Bout, Jackknife, Standing};
use crate::mixes::pure;
use crate::pairing::Identity;
use crate::runner::Branch;
use crate::{Count, Effort, Mix, Pairing, Runner, Tactics, Tally};

/// A race's first duels, and at an effort of 1 its last, for a fight of up to [`SMALL`] ships.
const DUELS: [u64; 2] = [64, 4_096];
/// Larger fleets have less luck in each duel, and get fewer.
const SMALL: u64 = 8;
/// Entries times duels, in one round of a race.
const ROOM: u64 = 32_768;
/// How many standard errors behind an entry is out of the running.
const BEATEN: f64 = 3.0;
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
/// The higher the better, from its standing in each of those fights.
pub(crate) type Merit<'a, P> = &'a dyn Fn(&Entry<P>, &[Standing]) -> f64;

/// A candidate in a race.
#[derive(Clone)]
pub(crate) struct Entry<P> {
    pub plan: P,
    pub game: Game,
    pub pairings: Vec<Pairing>,
    identities: Vec<Identity>,
    /// As of its last race.
    pub merit: Jackknife,
}

/// The rules of one climb.
pub(crate) struct Climb<'a, P> {
    /// `None` for a candidate that the game does not allow.
    pub fights: &'a dyn Fn(&P) -> Option<Fights>,
    /// A candidate's neighbours, at some step of the climb.
    pub near: &'a dyn Fn(&P, u32) -> Vec<P>,
    pub merit: Merit<'a, P>,
    /// How many standard errors a gain must be.
    pub doubt: f64,
    /// How many steps in a row may gain nothing.
    pub patience: u32,
}

/// One set of dice, and all that has been fought with them. Fights that are alike are fought once.
pub(crate) struct Course {
    runner: Runner,
    pub effort: u64,
    bouts: RefCell<HashMap<Identity, (Bout, Jackknife<Standing>)>>,
    /// By the same fight under the ships' own policies.
    best_mixes: RefCell<HashMap<Identity, [Mix; 2]>>,
    pub tried: Cell<usize>,
}

impl Course {
    /// Each `stage` has other dice.
    pub fn new(runner: &Runner, stage: u8, effort: u32) -> Self {
        let (bouts, best_mixes, tried) = Default::default();
        Self {
            runner: runner.branch(Branch::Search(stage)),
            effort: effort.into(),
            bouts,
            best_mixes,
            tried,
        }
    }

    /// Under the runner's tactics, unless there are `mixes` to borrow.
    pub async fn seat(&self, game: &Game, sides: [&Side; 2], mixes: Option<&[Mix; 2]>) -> Pairing {
        if self.runner.tactics == Tactics::Own {
            return pure(game, sides, [None; 2]);
        } else if let Some(mixes) = mixes {
            return Pairing::new(game, sides, mixes.clone(), [None; 2]);
        }
        let own = pure(game, sides, [None; 2]).identity();
        if let Some(mixes) = self.best_mixes.borrow().get(&own) {
            return Pairing::new(game, sides, mixes.clone(), [None; 2]);
        }
        let (pairing, _) = self.runner.part(0.002).seat(game, sides, None).await;
        self.best_mixes.borrow_mut().insert(own, pairing.mixes().clone());
        pairing
    }

    /// A search for mixes costs many fights, so a candidate can first borrow those of one that is `like` it.
    pub async fn enter<P: Clone>(
        &self,
        plans: impl IntoIterator<Item = P>,
        fights: &dyn Fn(&P) -> Option<Fights>,
        like: Option<&Entry<P>>,
    ) -> Vec<Entry<P>> {
        let enter = async |runner: Runner, plan: P| {
            let (game, sides) = fights(&plan)?;
            let seat = async |_, (at, sides): (usize, &[Side; 2])| {
                let mixes = like.and_then(|like| like.pairings.get(at)).map(Pairing::mixes);
                self.seat(&game, sides.each_ref(), mixes).await
            };
            let pairings = runner.each(sides.iter().enumerate(), seat).await;
            let identities = pairings.iter().map(Pairing::identity).collect();
            Some(Entry { plan, game, pairings, identities, merit: Jackknife::of(|_| 0.0) })
        };
        let entries = self.runner.part(0.0).each(Vec::from_iter(plans).into_iter(), enter).await;
        entries.into_iter().flatten().collect()
    }

    /// How many duels a pairing gets, where a small one gets `duels`.
    fn duels_for(&self, pairing: &Pairing, duels: u64) -> u64 {
        let own = duels * SMALL / u64::from(pairing.ships()).max(SMALL);
        let most = if let Effort::Duels(most) = self.runner.effort { most } else { u64::MAX };
        own.clamp(1, most).next_multiple_of(HEATS as u64)
    }

    /// The duels for a figure that will be reported: `usual`, unless the user has set the effort.
    pub fn final_duels(&self, usual: u64) -> u64 {
        match self.runner.effort {
            Effort::Auto => usual * self.effort,
            Effort::Duels(duels) => duels * 2_000 / SMALL,
            Effort::Precision(margin) => margin.powi(-2) as u64,
        }
    }

    async fn extend(&self, runner: &Runner, pairing: &Pairing, identity: &Identity, duels: u64) {
        let mut bout =
            self.bouts.borrow().get(identity).map(|known| known.0.clone()).unwrap_or_default();
        if bout.tally().duels() < self.duels_for(pairing, duels) {
            runner.extend([pairing], &mut bout, self.duels_for(pairing, duels)).await;
            let standings = bout.standings(pairing, runner.is_pricing);
            self.bouts.borrow_mut().insert(identity.clone(), (bout, standings));
        }
    }

    /// One pairing by itself, with no regard to what else has been fought.
    pub async fn standing(
        &self,
        runner: &Runner,
        pairing: &Pairing,
        duels: u64,
    ) -> Jackknife<Standing> {
        let mut bout = Bout::default();
        runner
            .with_seed(self.runner.seed)
            .extend([pairing], &mut bout, self.duels_for(pairing, duels))
            .await;
        bout.standings(pairing, self.runner.is_pricing)
    }

    /// Fights each entry up to `duels`, and puts the best first.
    pub async fn rank<P>(
        &self,
        entries: &mut [Entry<P>],
        merit: Merit<'_, P>,
        duels: u64,
        part: f64,
    ) {
        let mut seen = HashSet::new();
        let fights = entries.iter().flat_map(|entry| entry.pairings.iter().zip(&entry.identities));
        let fights = Vec::from_iter(fights.filter(|(_, identity)| seen.insert(*identity)));
        let fight = async |runner: Runner, (pairing, identity)| {
            self.extend(&runner, pairing, identity, duels).await
        };
        self.runner.part(part).each(fights.into_iter(), fight).await;
        for entry in entries.iter_mut() {
            entry.merit = self.figure(entry, |standings| merit(entry, standings));
        }
        entries.sort_by(|one, other| other.merit.value().total_cmp(&one.merit.value()));
    }

    /// Anything that follows from how a ranked entry stands.
    pub fn figure<P>(&self, entry: &Entry<P>, of: impl Fn(&[Standing]) -> f64) -> Jackknife {
        let bouts = self.bouts.borrow();
        let standings = Vec::from_iter(entry.identities.iter().map(|identity| &bouts[identity].1));
        if standings.is_empty() {
            return Jackknife([of(&[]); HEATS + 1]);
        }
        Jackknife::of(|at| of(&Vec::from_iter(standings.iter().map(|standing| standing.0[at]))))
    }

    /// Those of each of a ranked entry's fights, as the runner scores them.
    pub fn tallies<P>(&self, entry: &Entry<P>) -> Vec<Tally> {
        let bouts = self.bouts.borrow();
        entry
            .identities
            .iter()
            .map(|identity| self.runner.judged(bouts[identity].0.tally()))
            .collect()
    }

    /// The best few, the best first.
    pub async fn race<P>(
        &self,
        mut entries: Vec<Entry<P>>,
        merit: Merit<'_, P>,
        keep: usize,
    ) -> Vec<Entry<P>> {
        let mut duels = DUELS[0];
        loop {
            self.rank(&mut entries, merit, duels, 0.008).await;
            if duels >= DUELS[1] * self.effort
                || entries.iter().all(|entry| entry.pairings.is_empty())
            {
                entries.truncate(keep);
                return entries;
            }
            duels *= 2;
            if let Some(bar) = entries.get(keep - 1).map(|entry| entry.merit) {
                let mut rest = entries.split_off(keep);
                rest.retain(|entry| {
                    bar.less(&entry.merit).value() <= BEATEN * bar.less(&entry.merit).error()
                });
                entries.extend(rest);
            }
            entries.truncate(keep.max((ROOM * self.effort / duels) as usize));
        }
    }

    /// Races some new candidates. Those that finish meet again under their own mixes.
    pub async fn heat<P: Clone>(
        &self,
        plans: impl IntoIterator<Item = P>,
        climb: &Climb<'_, P>,
        like: Option<&Entry<P>>,
        keep: usize,
    ) -> Vec<Entry<P>> {
        let entries = self.enter(plans, climb.fights, like).await;
        self.tried.set(self.tried.get() + entries.len());
        let finishers = self.race(entries, climb.merit, keep).await;
        if like.is_none() || self.runner.tactics == Tactics::Own {
            return finishers;
        }
        let plans = finishers.into_iter().map(|entry| entry.plan);
        self.race(self.enter(plans, climb.fights, None).await, climb.merit, keep).await
    }

    /// Moves to the best neighbour for as long as that gains.
    pub async fn climb<P: Clone + Ord>(
        &self,
        mut leader: Entry<P>,
        climb: &Climb<'_, P>,
    ) -> Entry<P> {
        let (mut idle, mut led) = (0, BTreeSet::from([leader.plan.clone()]));
        for step in 0..MOST_STEPS * self.effort as u32 {
            let mut seen = led.clone();
            let near = (climb.near)(&leader.plan, step)
                .into_iter()
                .filter(|plan| seen.insert(plan.clone()));
            let rivals = self.heat(near, climb, Some(&leader), FINALISTS).await;
            leader = self.race(vec![leader], climb.merit, 1).await.remove(0);
            let gains = |rival: &Entry<P>| {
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

/// The mean over some fights.
pub(crate) fn mean(standings: &[Standing], of: impl Fn(&Standing) -> f64) -> f64 {
    standings.iter().map(of).sum::<f64>() / standings.len() as f64
}

/// How far a figure falls `short` of its aim, or with a minus sign, past it. `margin` is that of the side
/// that the figure favours, so that a rout still points the way.
pub(crate) fn miss(short: f64, margin: f64) -> f64 {
    short.abs() * (1.0 + 0.3 * (1.0 - short.signum() * margin))
}
