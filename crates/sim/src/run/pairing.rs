//! Two sides, seated and ready to fight.

use std::sync::{Arc, OnceLock};

use seatrial_config::{Assumed, Game, Side};
use seatrial_kernel::{Ending, LogLine, Scene};

use crate::run::seats::Seats;

/// A place in the catalog's policies, or with `None`, each ship's own policy.
pub(crate) type Policy = Option<usize>;

/// How often a side follows each policy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mix {
    /// The parts sum to [`Mix::WHOLE`].
    parts: Vec<(Policy, u32)>,
}

impl Mix {
    const WHOLE: u32 = 1_000;

    /// Always one policy, or with `None`, always each ship's own.
    pub fn only(policy: Option<usize>) -> Self {
        Self { parts: vec![(policy, Self::WHOLE)] }
    }

    /// Rounds the weights to whole parts in a thousand, which keyed dice can draw exactly.
    pub(crate) fn rounded(policies: &[Policy], weights: &[f64]) -> Self {
        let (mut so_far, mut given) = (0.0, 0);
        let parts = policies.iter().zip(weights).map(|(&policy, weight)| {
            so_far += weight;
            let reached = (so_far * f64::from(Self::WHOLE)).round() as u32;
            (policy, reached - std::mem::replace(&mut given, reached))
        });
        Self { parts: parts.filter(|part| part.1 > 0).collect() }
    }

    /// The policies that it ever draws.
    pub(crate) fn policies(&self) -> impl Iterator<Item = Policy> {
        self.parts.iter().map(|part| part.0)
    }

    pub(crate) fn told(&self, game: &Game, side: &Side) -> String {
        let told = self.parts.iter().map(|&(policy, weight)| match self.parts.len() {
            1 => policy_names(game, side, policy),
            _ => format!("{} {}%", policy_names(game, side, policy), f64::from(weight) / 10.0),
        });
        told.collect::<Vec<_>>().join(" / ")
    }

    /// The share of duels in which the side follows `policy`.
    pub fn weight(&self, policy: Option<usize>) -> f64 {
        let part = self.parts.iter().find(|part| part.0 == policy);
        part.map_or(0.0, |part| f64::from(part.1) / f64::from(Self::WHOLE))
    }
}

/// The fleets that two sides bought.
#[derive(Clone, Debug)]
pub struct Bought {
    /// The money that each had.
    pub budget: u128,
    /// Side a's, then side b's.
    pub fleets: [Side; 2],
}

impl Bought {
    pub(crate) fn mirrored(bought: Option<Box<Self>>) -> Option<Box<Self>> {
        bought.map(|mut bought| (bought.fleets.reverse(), bought).1)
    }
}

/// All that decides a pairing's duels.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Identity {
    swapped: bool,
    fingerprints: Vec<u64>,
    weights: [Vec<u32>; 2],
}

/// A fight between two sides. Whichever is named first, they take the same seats and so meet the
/// same dice; results are turned round to match the names.
#[derive(Clone)]
pub struct Pairing {
    game: Game,
    sides: [Side; 2],
    mixes: [Mix; 2],
    pub(crate) seats: Arc<Seats>,
    pub(crate) asked: [Side; 2],
    /// The money that bought its sides.
    pub(crate) budget: Option<u128>,
    /// One for each matchup.
    fingerprints: OnceLock<Vec<u64>>,
}

impl Pairing {
    /// Each side follows its mix.
    pub fn new(game: &Game, sides: [&Side; 2], mixes: [Mix; 2]) -> Self {
        let swapped = !sides[0].sits_first(sides[1]);
        let lineups = if swapped { [1, 0] } else { [0, 1] }.map(|side| {
            let lineup = |policy| game.lineup(sides[side], policy);
            mixes[side].parts.iter().map(|&(policy, weight)| (lineup(policy), weight)).collect()
        });
        let seats = Arc::new(Seats { lineups, swapped });
        Self {
            game: game.clone(),
            sides: sides.map(Side::clone),
            mixes,
            seats,
            asked: sides.map(Side::clone),
            budget: None,
            fingerprints: OnceLock::new(),
        }
    }

    /// A pairing in which each side always follows one policy.
    pub(crate) fn pure(game: &Game, sides: [&Side; 2], policies: [Policy; 2]) -> Self {
        Self::new(game, sides, policies.map(Mix::only))
    }

    /// The same fight, where one side may not give an order.
    pub fn forbidding(&self, side: usize, order: &str) -> Self {
        let mut seats = Seats::clone(&self.seats);
        let lineups = &mut seats.lineups[side ^ usize::from(self.seats.swapped)];
        lineups.iter_mut().for_each(|(lineup, _)| lineup.forbidden = Some(order.into()));
        Self { seats: seats.into(), fingerprints: OnceLock::new(), ..self.clone() }
    }

    /// Side a, then side b.
    pub fn sides(&self) -> &[Side; 2] {
        &self.sides
    }

    /// The sides as they were asked for, before any budget bought copies of them.
    pub fn asked(&self) -> &[Side; 2] {
        &self.asked
    }

    /// What a budget bought, if there was one.
    pub fn bought(&self) -> Option<Box<Bought>> {
        self.budget.map(|budget| Box::new(Bought { budget, fleets: self.sides.clone() }))
    }

    /// The rules of our own making that its policies can bring in.
    pub fn assumed(&self) -> Assumed {
        let squadrons =
            self.seats.lineups.iter().flatten().flat_map(|(lineup, _)| &lineup.squadrons);
        squadrons.map(|squadron| self.game.assumed(squadron)).collect()
    }

    /// Each side's mix.
    pub fn mixes(&self) -> &[Mix; 2] {
        &self.mixes
    }

    /// The game that they fight in.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The ships of both sides together.
    pub fn ships(&self) -> u32 {
        self.sides.iter().map(Side::ships).sum()
    }

    /// The policies that some ship of a side may follow, as places in the catalog.
    pub fn fielded(&self, side: usize) -> Vec<usize> {
        let lineups =
            self.mixes[side].parts.iter().map(|part| self.game.lineup(&self.sides[side], part.0));
        let mut policies: Vec<_> =
            lineups.flat_map(|lineup| lineup.squadrons).map(|squadron| squadron.policy).collect();
        policies.sort_unstable();
        policies.dedup();
        policies
    }

    /// Each side's policies in words: `standard`, `ram+standard`, or `kite 60% / ram 40%`.
    pub fn policies(&self) -> [String; 2] {
        [0, 1].map(|side| self.mixes[side].told(&self.game, &self.sides[side]))
    }

    /// Whether every duel of the two is sure to be the same.
    pub fn fights_like(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }

    pub(crate) fn identity(&self) -> Identity {
        let weights =
            self.mixes.each_ref().map(|mix| mix.parts.iter().map(|part| part.1).collect());
        Identity { swapped: self.seats.swapped, fingerprints: self.fingerprints().into(), weights }
    }

    fn fingerprints(&self) -> &[u64] {
        self.fingerprints.get_or_init(|| {
            self.seats.matchups().map(|lineups| self.game.rules().fingerprint(lineups)).collect()
        })
    }

    /// Tells one duel: the very one that a tally counts under this number.
    pub fn replay(&self, seed: u64, duel: u64, log: &mut dyn FnMut(LogLine)) -> Ending {
        self.film(seed, duel, log, &mut |_| {})
    }

    /// The same, with where the ships stand between turns.
    pub fn film(
        &self,
        seed: u64,
        duel: u64,
        log: &mut dyn FnMut(LogLine),
        scene: &mut dyn FnMut(Scene),
    ) -> Ending {
        self.seats.film(self.game.rules(), seed, duel, log, scene)
    }

    /// The policies that each side follows in one duel.
    pub fn policies_in(&self, seed: u64, duel: u64) -> [String; 2] {
        let drawn = self.seats.draw(seed)(duel);
        [0, 1].map(|side| {
            let part = drawn[side ^ usize::from(self.seats.swapped)];
            policy_names(&self.game, &self.sides[side], self.mixes[side].parts[part].0)
        })
    }

    /// The most duels to send in one job: enough to keep the lanes full, and few enough to be soon done.
    pub(crate) fn job_size(&self) -> u64 {
        let kinds = self.sides.iter().map(|side| side.parts().len() as u64).sum::<u64>();
        let fills_lanes = if self.ships() == 2 { 1 << 16 } else { 1_536 * (2 * kinds + 1) };
        let soon_done =
            100_000_000 / (u64::from(self.ships()) * u64::from(self.game.catalog().round_limit));
        (fills_lanes.min(soon_done.max(128)) * self.seats.matchups().count() as u64).min(1 << 17)
    }
}

/// The policies of a side's ships, when those that name none follow `policy`.
pub(crate) fn policy_names(game: &Game, side: &Side, policy: Option<usize>) -> String {
    let mut names = Vec::new();
    for squadron in game.lineup(side, policy).squadrons {
        let name = game.catalog().policies[squadron.policy].as_str();
        if !names.contains(&name) {
            names.push(name);
        }
    }
    names.join("+")
}
