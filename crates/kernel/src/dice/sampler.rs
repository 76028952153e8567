//! Rolls the dice of one attack outside any fight, for tests and benchmarks.

use fearless_simd::{Level, dispatch};
use fearless_simd_macros::simd;

use super::{Dice, DuelSeed, KeyScope, LaneDice, Purpose, Reason, RollMode, RollModes};
use crate::lanes::{Col, Lanes, MAX_LANES, Mask, Narrow, WordCol};

/// An attack that a ship makes, in one duel after another.
#[derive(Clone, Debug)]
pub struct Sampler {
    /// The seed of the run.
    pub seed: u64,
    /// The ship's side, 0 or 1, and its index within that side.
    pub ship: (usize, usize),
    /// The round in which the attack is made.
    pub round: u32,
    /// Which of that round's shots the attack is.
    pub shot: u32,
    /// Whether the d20 has Advantage or Disadvantage.
    pub mode: RollMode,
    /// The total that the attack needs. It has no bonus.
    pub ac: i32,
    /// The damage of a hit, which must be small enough for the narrowest lanes.
    pub damage: Dice,
}

/// The result of one attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sampled {
    /// The d20 that was kept.
    pub face: i32,
    /// The damage, or `None` for a miss.
    pub damage: Option<i32>,
    /// A roll of 0 to 5 on a table, as a hit might call for.
    pub table: i32,
}

impl Sampler {
    /// Makes the attack in each of the first `duels` duels.
    pub fn run(&self, duels: u64, each: &mut dyn FnMut(Sampled)) {
        dispatch!(Level::new(), set => self.in_lanes(Narrow(set), duels, each));
    }

    #[simd]
    fn in_lanes<L: Lanes>(&self, lanes: L, duels: u64, each: &mut dyn FnMut(Sampled)) {
        let (roll, mut keys) = (self.damage.prepare(0), [0; MAX_LANES]);
        for first in (0..duels).step_by(L::COUNT) {
            let on = Mask::first_n(lanes, L::COUNT.min((duels - first) as usize));
            for lane in on.iter() {
                let mut ships = DuelSeed::new(self.seed, first + lane as u64)
                    .keys(KeyScope::Ships(self.ship.0));
                keys[lane] = ships.nth(self.ship.1).map_or(0, |[key, _]| key);
            }
            let dice = LaneDice::new(
                WordCol::from_lanes(lanes, &keys),
                Col::splat(lanes, self.round),
                None,
            );
            let dice = dice.for_purpose(Purpose::Shot).nth(Col::splat(lanes, self.shot));
            let modes = RollModes::normal(lanes)
                .with_advantage(on.only_if(self.mode == RollMode::Advantage), Reason::Help);
            let modes = modes
                .with_disadvantage(on.only_if(self.mode == RollMode::Disadvantage), Reason::Evade);
            let d20 = dice.d20(on, Purpose::Attack, modes, 0, self.ac);
            let attack = d20.attack(on);
            let damage =
                attack.hit.select(dice.damage(attack.hit, &d20, &roll, attack.critical), -1);
            let table = dice.pick(on, Purpose::Table, Col::splat(lanes, 6), 6);
            for lane in on.iter() {
                let damage = Some(damage.lane(lane) as i32).filter(|&damage| damage >= 0);
                each(Sampled {
                    face: d20.face.lane(lane) as i32,
                    damage,
                    table: table.lane(lane) as i32,
                });
            }
        }
    }
}
