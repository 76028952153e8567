//! Two sides with their policies, seated and ready to fight.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use seatrial_config::{AssumptionSet, Game, ShipGroup, Side};
use seatrial_kernel::{Ending, Frame, LogLine};

use crate::run::seats::Seats;

/// An index into the catalog's policies. `None` means that each ship follows its own policy.
pub(crate) type Policy = Option<usize>;

/// A mixed strategy, which says how often a side follows each policy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mix {
    /// The weights sum to [`Mix::TOTAL`].
    weights: Vec<(Policy, u32)>,
}

impl Mix {
    const TOTAL: u32 = 1_000;

    /// Returns the strategy that always follows `policy`, or with `None`, each ship's own policy.
    pub fn pure(policy: Option<usize>) -> Self {
        Self { weights: vec![(policy, Self::TOTAL)] }
    }

    /// Rounds the probabilities to thousandths, which the dice can draw exactly.
    pub(crate) fn rounded(policies: &[Policy], probabilities: &[f64]) -> Self {
        let (mut cumulative, mut assigned) = (0.0, 0);
        let weights = policies.iter().zip(probabilities).map(|(&policy, probability)| {
            cumulative += probability;
            let reached = (cumulative * f64::from(Self::TOTAL)).round() as u32;
            (policy, reached - std::mem::replace(&mut assigned, reached))
        });
        Self { weights: weights.filter(|&(_, weight)| weight > 0).collect() }
    }

    /// Returns the mix's support, which is every policy that it can draw.
    pub(crate) fn support(&self) -> impl Iterator<Item = Policy> {
        self.weights.iter().map(|&(policy, _)| policy)
    }

    /// Returns the policy that the mix draws most often.
    pub(crate) fn most_likely(&self) -> Policy {
        self.weights.iter().max_by_key(|&(_, weight)| weight).and_then(|&(policy, _)| policy)
    }

    pub(crate) fn describe(&self, game: &Game, side: &Side) -> String {
        let names = self.weights.iter().map(|&(policy, weight)| match self.weights.len() {
            1 => policy_names(game, side, policy),
            _ => format!("{} {}%", policy_names(game, side, policy), f64::from(weight) / 10.0),
        });
        names.collect::<Vec<_>>().join(" / ")
    }

    pub(crate) fn probability(&self, policy: Policy) -> f64 {
        let found = self.weights.iter().find(|(other, _)| *other == policy);
        found.map_or(0.0, |&(_, weight)| f64::from(weight) / f64::from(Self::TOTAL))
    }
}

/// The fleets that two sides bought with equal budgets.
#[derive(Clone, Debug)]
pub struct Purchase {
    /// The money that each side had.
    pub budget: u128,
    /// Side a's fleet, then side b's.
    pub fleets: [Side; 2],
}

impl Purchase {
    pub(crate) fn mirrored(mut self: Box<Self>) -> Box<Self> {
        self.fleets.reverse();
        self
    }
}

/// Everything but the seed that decides a pairing's duels.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct PairingKey {
    swapped: bool,
    fingerprints: Vec<u64>,
    weights: [Vec<u32>; 2],
}

/// A fight between two sides. Whichever is named first, they take the same seats and so meet the same dice.
/// Results are mirrored to match the order of naming.
#[derive(Clone)]
pub struct Pairing {
    pub(crate) game: Game,
    sides: [Side; 2],
    /// Side a's mix of policies, then side b's.
    pub mixes: [Mix; 2],
    pub(crate) seats: Arc<Seats>,
    /// The sides as the caller named them, before a budget bought copies of them.
    pub(crate) requested: [Side; 2],
    /// The money with which each side was bought, if there was a budget.
    pub(crate) budget: Option<u128>,
    key: OnceLock<PairingKey>,
}

impl Pairing {
    /// Seats two sides, each of which follows its mix.
    pub fn new(game: &Game, sides: [&Side; 2], mixes: [Mix; 2]) -> Self {
        let swapped = !sides[0].sits_first(sides[1]);
        let lineups = if swapped { [1, 0] } else { [0, 1] }.map(|side| {
            let lineup = |policy| game.lineup(sides[side], policy);
            mixes[side].weights.iter().map(|&(policy, weight)| (lineup(policy), weight)).collect()
        });
        Self {
            game: game.clone(),
            sides: sides.map(Side::clone),
            mixes,
            seats: Arc::new(Seats { lineups, swapped }),
            requested: sides.map(Side::clone),
            budget: None,
            key: OnceLock::new(),
        }
    }

    /// Seats two sides, each of which always follows one policy.
    pub(crate) fn pure(game: &Game, sides: &[Side; 2], policies: [Policy; 2]) -> Self {
        Self::new(game, sides.each_ref(), policies.map(Mix::pure))
    }

    /// Returns a copy of this pairing in which `side` may not give `order`.
    pub(crate) fn forbidding(&self, side: usize, order: &str) -> Self {
        let mut seats = Seats::clone(&self.seats);
        for (lineup, _) in &mut seats.lineups[self.seats.seat_of(side)] {
            lineup.forbidden = Some(order.into());
        }
        Self { seats: seats.into(), key: OnceLock::new(), ..self.clone() }
    }

    /// Returns side a and side b as they fight.
    pub fn sides(&self) -> &[Side; 2] {
        &self.sides
    }

    /// Returns the fleets that the budget bought, if there was a budget.
    pub fn bought(&self) -> Option<Box<Purchase>> {
        self.budget.map(|budget| Box::new(Purchase { budget, fleets: self.sides.clone() }))
    }

    /// Returns the rules that the sides' policies can use and that the rulebook lacks.
    pub(crate) fn assumed(&self) -> AssumptionSet {
        let lineups = self.seats.lineups.iter().flatten();
        let squadrons = lineups.flat_map(|(lineup, _)| &lineup.squadrons);
        squadrons.map(|squadron| self.game.assumptions_of(squadron)).collect()
    }

    /// Counts the ships of both sides together.
    pub(crate) fn ships(&self) -> u32 {
        self.sides.iter().map(Side::ship_count).sum()
    }

    /// Returns the catalog index of each policy that some ship of `side` may follow.
    pub(crate) fn policies_used(&self, side: usize) -> BTreeSet<usize> {
        let lineups = self.seats.lineups[self.seats.seat_of(side)].iter();
        lineups.flat_map(|(lineup, _)| &lineup.squadrons).map(|squadron| squadron.policy).collect()
    }

    /// Describes each side's policies, as in `standard`, `ram+standard` or `kite 60% / ram 40%`.
    pub fn policies(&self) -> [String; 2] {
        [0, 1].map(|side| self.mixes[side].describe(&self.game, &self.sides[side]))
    }

    /// Two pairings with equal keys give the same duels on any seed.
    pub(crate) fn key(&self) -> &PairingKey {
        let fingerprint = |lineups| self.game.rules().fingerprint(lineups);
        let weights = |mix: &Mix| mix.weights.iter().map(|&(_, weight)| weight).collect();
        self.key.get_or_init(|| PairingKey {
            swapped: self.seats.swapped,
            fingerprints: self.seats.matchups().map(fingerprint).collect(),
            weights: self.mixes.each_ref().map(weights),
        })
    }

    /// Replays the duel that a tally counts under this seed and number. `log` receives each line of its
    /// narration, and `frame` receives the ships' state between turns.
    pub fn replay(
        &self,
        seed: u64,
        duel: u64,
        log: &mut dyn FnMut(LogLine),
        frame: &mut dyn FnMut(Frame),
    ) -> Ending {
        let drawn = self.seats.draw(seed)(duel);
        let lineups = [0, 1].map(|seat| &self.seats.lineups[seat][drawn[seat]].0);
        let letters = if self.seats.swapped { ['b', 'a'] } else { ['a', 'b'] };
        self.seats.as_named(
            self.game.rules().matchup(lineups).replay_frames(seed, duel, letters, log, frame),
        )
    }

    /// Names the policies that each side draws in one duel.
    pub fn policies_in(&self, seed: u64, duel: u64) -> [String; 2] {
        let drawn = self.seats.draw(seed)(duel);
        [0, 1].map(|side| {
            let (policy, _) = self.mixes[side].weights[drawn[self.seats.seat_of(side)]];
            policy_names(&self.game, &self.sides[side], policy)
        })
    }

    /// Returns the most duels to send in one job. They keep the lanes full, and yet are soon done.
    pub(crate) fn job_size(&self) -> u64 {
        let kinds = self.sides.iter().map(|side| side.groups().len() as u64).sum::<u64>();
        let fills_lanes = if self.ships() == 2 { 1 << 16 } else { 1_536 * (2 * kinds + 1) };
        let soon_done =
            100_000_000 / (u64::from(self.ships()) * u64::from(self.game.catalog().round_limit));
        (fills_lanes.min(soon_done.max(128)) * self.seats.matchups().count() as u64).min(1 << 17)
    }
}

/// Names the policies of a side's ships, when the ships that name none follow `policy`.
pub(crate) fn policy_names(game: &Game, side: &Side, policy: Policy) -> String {
    let mut names = Vec::new();
    for squadron in game.lineup(side, policy).squadrons {
        let name = game.catalog().policies[squadron.policy].as_str();
        if !names.contains(&name) {
            names.push(name);
        }
    }
    names.join("+")
}

/// Returns a copy of `side` in which each kind of ship has been passed through `change`.
pub(crate) fn map_ships(game: &Game, side: &Side, change: impl Fn(ShipGroup) -> ShipGroup) -> Side {
    game.side_of(side.groups().iter().copied().map(change))
}
