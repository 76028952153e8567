//! Shots at a ship, from the roll to the damage table.

use super::event::{Happening, Source};
use super::fight::{Fight, Purpose};
use super::gun_set::GunSet;
use super::plan::{Battery, Plan};
use crate::dice::{Aim, Attack, Attacks, Edge, Foregone, Roll, Roller, Strike};
use crate::engine::{Observer, Rolled};
use crate::scale::Scale;

/// One of the crew's shots: its battery, and whether it has Advantage and Disadvantage.
#[derive(Clone, Copy)]
pub(super) struct Shot(pub usize);

impl Shot {
    #[inline(always)]
    pub fn new(battery: usize, helped: bool, hindered: bool) -> Self {
        Self(battery << 2 | usize::from(hindered) << 1 | usize::from(helped))
    }

    #[inline(always)]
    fn battery(self) -> usize {
        self.0 >> 2
    }

    #[inline(always)]
    fn edge(self) -> Edge {
        Edge::of(self.0 & 1 != 0, self.0 & 2 != 0)
    }
}

/// Who fires, and with what.
#[derive(Clone, Copy)]
pub(super) struct Shooter<'a, 'b, G> {
    pub ship: usize,
    pub officer: Option<usize>,
    pub bonus: i32,
    pub battery: &'a Battery<'a, G>,
    pub damage: &'b Roll<'a>,
}

impl<G: GunSet> Plan<'_, G> {
    #[inline(always)]
    fn immune_to(&self, battery: &Battery<G>) -> bool {
        battery.harmless_to_ships && !self.ship.creature
    }

    /// The HP that this ship loses to a gun's attack, and whether it rolls on the damage table.
    #[inline(always)]
    fn suffers(&self, battery: &Battery<G>, attack: Attack) -> (i32, bool) {
        let taken = if self.immune_to(battery) { 0 } else { self.past_threshold(attack.damage) };
        (taken, taken >= self.table_at[attack.strike as usize])
    }

    /// For each [`Shot`] of this ship's crew, what it does to `enemy` when that is only HP.
    pub fn foregone_shots(&self, enemy: &Self) -> Vec<Foregone> {
        let foregone = |shot: Shot| {
            let (battery, aim) = (
                &self.batteries[shot.battery()],
                Aim::new(shot.edge(), self.hand.stats.attack, enemy.ship.ac),
            );
            Foregone::new(aim, &battery.damage, |attack| {
                let (taken, rolls) = enemy.suffers(battery, attack);
                (!rolls).then_some(taken)
            })
        };
        (0..Shot::new(self.batteries.len(), false, false).0).map(Shot).map(foregone).collect()
    }
}

impl<'a, S: Scale, G: GunSet, D: Roller, O: Observer> Fight<'a, S, G, D, O> {
    /// Fires up to `count` of the crew's shots at one ship, the first being shot number `first` of
    /// this round. It stops when that ship is out, and says how many it fired.
    #[inline(always)]
    pub fn volley(
        &mut self,
        me: usize,
        target: usize,
        first: u32,
        count: usize,
        shot: impl Fn(usize) -> Shot,
    ) -> usize {
        let foregone = self.foregone[usize::from(self.ships[me].squadron)]
            .get(usize::from(self.ships[target].squadron_on_side));
        let (Some(dice), Some(foregone), false) = (self.dice.keyed(), foregone, O::WATCHING) else {
            return (0..count)
                .position(|at| !self.crew_shot(me, target, first + at as u32, shot(at)))
                .map_or(count, |at| at + 1);
        };
        let mut words = dice.words(self.label(me, Purpose::Shot), first);
        let mut hp = self.ships[target].hp as u32;
        for at in 0..count {
            let lost = foregone[shot(at).0].hp_lost(words.next_word());
            if lost < hp {
                hp -= lost;
                continue;
            }
            self.set_hp(target, hp as i32);
            if !self.crew_shot(me, target, first + at as u32, shot(at)) {
                return at + 1;
            }
            hp = self.ships[target].hp as u32;
        }
        self.set_hp(target, hp as i32);
        count
    }

    /// Says whether the target is still in.
    #[inline(never)]
    fn crew_shot(&mut self, me: usize, target: usize, nth: u32, shot: Shot) -> bool {
        let plan = self.ships[me].plan;
        let battery = &plan.batteries[shot.battery()];
        let shooter = Shooter {
            ship: me,
            officer: None,
            bonus: plan.hand.stats.attack,
            battery,
            damage: &battery.damage,
        };
        self.shoot(shooter, target, nth, shot.edge());
        !self.ships[target].out
    }

    /// Shot number `nth` of the shooter's ship in this round.
    #[inline(always)]
    pub fn shoot(&mut self, shooter: Shooter<'a, '_, G>, target: usize, nth: u32, edge: Edge) {
        let (Shooter { ship: me, officer, bonus, battery, damage }, plan) =
            (shooter, self.ships[target].plan);
        let attack = self
            .dice
            .attacks(self.label(me, Purpose::Shot), nth)
            .next(Aim::new(edge, bonus, plan.ship.ac), damage);
        let rolled = Rolled { attack, edge, bonus, ac: plan.ship.ac };
        self.see(Happening::Shot {
            who: self.who(me, officer),
            gun: &battery.gun.name,
            target,
            at_crew: false,
            rolled,
        });
        if attack.strike == Strike::Miss {
            return;
        }
        let (taken, rolls) = plan.suffers(battery, attack);
        if self.take_damage(target, Source::Gun, attack.damage, taken, plan.immune_to(battery))
            && rolls
        {
            self.roll_damage_table(target, self.dice_for(me, Purpose::DamageTable, nth));
        }
    }
}
