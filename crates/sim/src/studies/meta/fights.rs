//! Fights one fleet against another, when each side chooses its policies after it has seen the other's list.

use std::rc::Rc;

use seatrial_config::{AssumptionSet, Game, Side};
use seatrial_kernel::Outcome;

use super::contender::{Accuracy, Contender, Field, Fight, MARGIN_WEIGHT};
use crate::float_order::sort_descending;
use crate::run::runner::Substream;
use crate::run::sample::{Means, scaled_duels};
use crate::solve::equilibrium::{MarginWeight, OracleSettings, PolicyGame, PolicySets, Profile};
use crate::solve::purchases::{Fleet, Naming, PriceList};
use crate::stats::jackknife::Jackknife;
use crate::{Pairing, Runner};

/// The duels of a small fight in the first and last rungs of a race of policies, and in its measurement.
pub(super) const QUICK_DUELS: [u64; 3] = [32, 128, 256];
const CAREFUL_DUELS: [u64; 3] = [128, 1_024, 4_096];
/// A quick fight can be this far off in score, through its choice of policies.
const QUICK_ERROR: f64 = 0.12;
/// At an effort of 1, a fight is large if it has more ships than this.
const LARGE_FIGHT: u64 = 80;
/// A part is weighed on at most this many ships.
const MAX_PROBE_SHIPS: u128 = 4;

/// Two fleets as sides of a game, with the policies that each can choose from.
struct Seating {
    game: Game,
    sides: [Side; 2],
    policies: PolicySets,
}

impl Seating {
    fn on(&self, runner: &Runner) -> PolicyGame<'_> {
        PolicyGame { runner: runner.clone(), game: &self.game, sides: self.sides.clone() }
    }

    /// Whether these ships can be given every policy of a profile.
    fn allows(&self, profile: &Profile) -> bool {
        (0..2).all(|side| profile.mixes[side].support().all(|it| self.policies[side].contains(&it)))
    }
}

/// Fights fleets from one price list. No result depends on the fights before it, or on their order.
pub(super) struct Fights<'a> {
    /// These runners report no progress. The search's dice are the first's, and careful measures use the second's.
    pub runner: Runner,
    holdout: Runner,
    pub list: &'a PriceList<'a>,
    pub effort: u64,
    /// The policies that only flee. They can do no more than stall, and make the longest fights.
    fleeing: Vec<usize>,
}

impl<'a> Fights<'a> {
    pub fn new(runner: &Runner, list: &'a PriceList<'a>, effort: u32) -> Self {
        let [runner, holdout] =
            [0, 1].map(|stage| runner.subtask(0.0).substream(Substream::Search(stage)));
        let fleeing =
            (0..list.game.catalog().policies.len()).filter(|&it| list.game.only_flees(it));
        Self { runner, holdout, list, effort: effort.into(), fleeing: fleeing.collect() }
    }

    /// Whether a fight takes so long that a search must make do with few of them.
    pub fn is_large(&self, fleets: [&Fleet; 2]) -> bool {
        u64::from(fleets[0].ships() + fleets[1].ships()) > LARGE_FIGHT * self.effort
    }

    fn seat(&self, fleets: [&Fleet; 2]) -> Seating {
        let refitted = self.list.game_with(fleets, Naming::ByParts).expect("two fleets always fit");
        let game = refitted.game.clone();
        let sides = fleets.map(|fleet| self.runner.fix_own_policies(&game, &refitted.side(fleet)));
        let mut policies = sides.each_ref().map(|side| self.runner.policy_set(&game, side));
        // A side always keeps its own policy, which is its first.
        for policies in &mut policies {
            let own = policies[0];
            policies.retain(|&it| it == own || it.is_none_or(|it| !self.fleeing.contains(&it)));
        }
        Seating { game, sides, policies }
    }

    /// Finds both sides' best play, starting from a guess, and measures the fight.
    async fn fight(
        &self,
        fleets: [&Fleet; 2],
        guess: Option<Profile>,
        accuracy: Accuracy,
    ) -> Fight {
        let (seating, ships) = (self.seat(fleets), fleets[0].ships() + fleets[1].ships());
        let is_quick = accuracy == Accuracy::Quick;
        let [first, last, usual] = if is_quick { QUICK_DUELS } else { CAREFUL_DUELS }
            .map(|duels| scaled_duels(duels * self.effort, ships));
        // A large fight has so few duels that a smaller gain would be noise, and mixing policies multiplies its cost.
        let min_gain = if self.is_large(fleets) { 0.15 } else { 0.02 };
        let settings = OracleSettings {
            duels: [first, last],
            elimination_z: 1.5,
            indifference: min_gain,
            prune_gap: 0.1,
            min_gain,
            // In the end only the score counts, and a side that is behind may do best to stall.
            margin_weight: MarginWeight::Fixed(if is_quick { MARGIN_WEIGHT } else { 0.1 }),
        };
        let game = seating.on(&self.runner);
        let search = |start| game.equilibrium(start, seating.policies.clone(), settings);
        let profile = match guess.filter(|guess| seating.allows(guess)) {
            Some(guess) if is_quick && self.is_large(fleets) => guess,
            Some(guess) if is_quick || self.is_large(fleets) => search(guess).await,
            Some(guess) => search(guess.with_gaps_reset()).await,
            None => search(Profile::initial(&seating.policies)).await,
        };
        let duels = self.runner.final_duels(ships).map_or(usual, |set| set.min(usual));
        let runner = if is_quick { &self.runner } else { &self.holdout };
        let means = match fleets[0] == fleets[1] {
            true => Jackknife::from_fn(|_| Means::default()),
            false => seating.on(runner).means(&profile.mixes, duels).await,
        };
        Fight { profile, accuracy, means }
    }

    /// Has a contender meet each foe that it has not yet met so accurately.
    pub async fn meet(
        &self,
        contender: &mut Contender,
        foes: impl IntoIterator<Item = &Fleet>,
        accuracy: Accuracy,
    ) {
        let is_new =
            |foe: &&Fleet| contender.fights.get(*foe).is_none_or(|it| it.accuracy < accuracy);
        let fight = async |_, foe: &Fleet| {
            let fight = self.fight([&contender.fleet, foe], contender.guess(foe), accuracy).await;
            (foe.clone(), Rc::new(fight))
        };
        let fought =
            self.runner.fan_out(Vec::from_iter(foes.into_iter().filter(is_new)), fight).await;
        contender.fights.extend(fought);
    }

    pub async fn meet_field(&self, contender: &mut Contender, field: &Field, accuracy: Accuracy) {
        self.meet(contender, field.iter().map(|(foe, _)| foe), accuracy).await;
    }

    /// Has each contender meet a field quickly, and sorts the best first.
    pub async fn rank(&self, contenders: &mut [Contender], field: &Field) {
        let meet = async |_, contender: &mut Contender| {
            self.meet_field(contender, field, Accuracy::Quick).await
        };
        self.runner.fan_out(contenders.iter_mut(), meet).await;
        sort_descending(contenders, |contender| contender.utility(field).value());
    }

    /// Whether a contender that has met a field scores at least `score` against it, in careful fights.
    pub async fn reaches(&self, contender: &mut Contender, field: &Field, score: f64) -> bool {
        let quick = contender.mean(field, Means::score);
        if quick.value() + quick.standard_error().max(QUICK_ERROR) < score {
            return false;
        }
        self.meet_field(contender, field, Accuracy::Careful).await;
        contender.score(field) >= score
    }

    /// Returns a fleet's utility against a field, when both sides play as they do in the `leader`'s fights.
    /// A small fight gets its share of `duels`.
    pub async fn borrowed_utility(
        &self,
        fleet: &Fleet,
        leader: &Contender,
        field: &[(Fleet, f64)],
        duels: u64,
    ) -> Jackknife {
        let fight = async |_, (foe, weight): &(Fleet, f64)| {
            let seating = self.seat([fleet, foe]);
            let duels = scaled_duels((duels as f64 * weight) as u64, fleet.ships() + foe.ships());
            let guess = leader.guess(foe).filter(|guess| seating.allows(guess));
            let mixes = guess.unwrap_or_else(|| Profile::initial(&seating.policies)).mixes;
            let means = seating.on(&self.runner).means(&mixes, duels).await;
            (*weight, means.map(|means| means.utility(MARGIN_WEIGHT)))
        };
        Jackknife::weighted_sum(&self.runner.fan_out(field, fight).await)
    }

    /// Weighs one of each part on each ship, in a fight against as many of that ship without it.
    pub async fn part_gains(&self, runner: &Runner, budget: u128) -> Vec<Vec<(usize, f64)>> {
        let of_ship = async |runner: Runner, ship: usize| {
            let (bare, probes) = (self.list.bare(ship), self.list.single_parts(ship));
            if probes.is_empty() {
                return Vec::new();
            }
            let count = (budget / bare.price.max(1)).clamp(1, MAX_PROBE_SHIPS) as u32;
            let foe = Fleet::of(&bare, count);
            let mirror = self.fight([&foe, &foe], None, Accuracy::Quick).await.profile;
            let weigh = async |_, (part, design)| {
                let fleets = [&Fleet::of(&design, count), &foe];
                let fight = self.fight(fleets, Some(mirror.clone()), Accuracy::Quick).await;
                (part, fight.means.full_sample().utility(MARGIN_WEIGHT))
            };
            runner.fan_out(probes, weigh).await
        };
        runner.fan_out(0..self.list.listed().len(), of_ship).await
    }

    /// Returns the share of timeouts when a field meets itself, and the rules that those fights assume.
    pub async fn among(&self, field: &Field) -> (f64, AssumptionSet) {
        let pairs = field.iter().flat_map(|one| field.iter().map(move |other| [one, other]));
        let fight = async |_, [(a, a_weight), (b, b_weight)]: [&(Fleet, f64); 2]| {
            let (seating, fight) =
                (self.seat([a, b]), self.fight([a, b], None, Accuracy::Quick).await);
            let pairing =
                Pairing::new(&seating.game, seating.sides.each_ref(), fight.profile.mixes);
            let duels = scaled_duels(QUICK_DUELS[2], pairing.ships());
            let timeouts =
                self.runner.means(&pairing, duels).await.full_sample().rate(Outcome::Timeout);
            (a_weight * b_weight * timeouts, pairing.assumed())
        };
        let fought = self.runner.fan_out(Vec::from_iter(pairs), fight).await;
        (
            fought.iter().map(|(share, _)| share).sum(),
            fought.iter().map(|&(_, assumed)| assumed).collect(),
        )
    }
}
