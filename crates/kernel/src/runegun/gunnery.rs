//! Firing, Facing, Power and Help.

use fearless_simd_macros::simd;

use super::Fight;
use super::battery::{Battery, MountSet};
use super::casualties::AttackRoll;
use super::damage::Hit;
use super::event::{Attacker, Event, Source};
use super::fields::{CAPTAINS_HELP, STANCE, Stance};
use super::spec::Gun;
use crate::dice::{Attack, D20, LaneDice, Purpose, Reason, RollModes};
use crate::lanes::{Col, Lanes, Mask};
use crate::ships::Party::{Foe, Me};
use crate::ships::{HP, SEAT};

/// All that limits which enemies a gun can fire on.
#[derive(Clone, Copy)]
pub(super) struct FiringLimits<'g, L: Lanes> {
    /// The gun, or the ammunition that it fires.
    pub gun: &'g Gun,
    /// How many shots one enemy can get in a round.
    pub facing: Col<L>,
    pub at_crew: bool,
}

impl<'a, L: Lanes> Fight<'a, '_, L> {
    /// The crew fires up to `most` of some guns, in mounting order. Returns the actions that it spent.
    #[simd]
    pub(super) fn fire(
        &mut self,
        mut on: Mask<L>,
        battery: &Battery,
        guns: &MountSet,
        at_crew: bool,
        most: Col<L>,
    ) -> Col<L> {
        let limits = FiringLimits { gun: battery.shot, facing: self.crews_facing(), at_crew };
        let (mut spent, none) = (Col::splat(self.lanes, 0), Mask::none(self.lanes));
        let (mut has_target, mut in_lamplight) = (none, none);
        loop {
            let gun = self.crews_ready_guns(battery, guns).lowest_bit();
            on &= gun.gt(0) & spent.lt(most) & self.can_act();
            if on.is_empty() {
                return spent;
            }
            if battery.is_affected_by_lamps {
                (has_target, in_lamplight) = (none, self.in_lamplight(on));
            }
            if !has_target.is_empty() {
                has_target &= on & self.can_fire_on(on, &limits);
            }
            on = has_target | self.pick_target(on & !has_target, &limits);
            if on.is_empty() {
                return spent;
            }
            let modes = RollModes::normal(self.lanes)
                .with_advantage(self.use_help(on), Reason::Help)
                .with_disadvantage(in_lamplight, Reason::Lamplight);
            self.shoot(on, battery, (guns, gun), modes, at_crew);
            spent.add_where(on, 1);
            // Unless a house rule heals it, the weakest enemy only gets weaker, and so stays the target.
            has_target = on.only_if(!self.house.has_lines && self.targets_the_weakest());
        }
    }

    /// The set of those `guns` that work, are loaded, have not fired in this round, and have the power and the shot.
    #[inline(always)]
    pub(super) fn ready_guns(&self, battery: &Battery, guns: &MountSet) -> Col<L> {
        let unready =
            self[guns.fields.broken] | self[guns.fields.unloaded] | self[guns.fields.fired];
        (self.has_power(battery) & self.has_ammunition(battery.store))
            .then(guns.bits)
            .and_not(unready)
    }

    /// The set of the ready guns that no named gunner keeps.
    #[inline(always)]
    fn crews_ready_guns(&self, battery: &Battery, guns: &MountSet) -> Col<L> {
        let ready = self.ready_guns(battery, guns);
        match guns.fields.reserved {
            Some(reserved) => ready.and_not(self[reserved]),
            None => ready,
        }
    }

    #[inline(always)]
    pub(super) fn has_power(&self, battery: &Battery) -> Mask<L> {
        match self.template.power {
            Some(power) => self[power].ge(battery.power),
            None => !Mask::none(self.lanes),
        }
    }

    /// The crew leaves a place within the facing limit for each named gunner who has yet to fire.
    #[inline(always)]
    fn crews_facing(&self) -> Col<L> {
        let mut facing = Col::splat(self.lanes, self.template.facing);
        for fields in &self.template.mount_fields {
            let Some(reserved) = fields.reserved else { break };
            facing = facing
                - self[reserved].and_not(self[fields.broken] | self[fields.fired]).count_ones();
        }
        facing
    }

    /// Makes the target of the next shot the foe, and returns the lanes that have a target.
    #[inline(always)]
    pub(super) fn pick_target(&mut self, on: Mask<L>, limits: &FiringLimits<L>) -> Mask<L> {
        if self.targets_the_weakest() {
            return self.find_weakest_target(on, limits);
        }
        self.choose_target(
            on,
            &self.shot_dice(),
            #[inline(always)]
            |fight, on| fight.can_fire_on(on, limits),
        )
    }

    #[inline(always)]
    fn shot_dice(&self) -> LaneDice<'a, L> {
        self.dice.for_purpose(Purpose::Shot).nth(self[self.template.round_counts.shots])
    }

    /// Makes the weakest enemy that can be fired on the foe, and returns the lanes that have one.
    #[inline(always)]
    pub(super) fn find_weakest_target(&mut self, on: Mask<L>, limits: &FiringLimits<L>) -> Mask<L> {
        if on.is_empty() {
            return on;
        }
        self.find_weakest_where(
            on,
            Some(limits.gun.range[1]),
            #[inline(always)]
            |fight, on| fight.can_fire_on(on, limits),
        )
    }

    #[inline(always)]
    fn can_fire_on(&self, on: Mask<L>, limits: &FiringLimits<L>) -> Mask<L> {
        let distance = self.ships.distance_to_foe();
        let legal = self.ships.get(Foe, HP).gt(0)
            & distance.le(limits.gun.range[1])
            & distance.ge(limits.gun.min_range)
            & self.shots_at_foe(on).lt(limits.facing);
        if limits.at_crew { legal & !self.is_creature(Foe) } else { legal }
    }

    /// How many shots the ship has fired at the foe in this round, which is what Facing limits.
    #[inline(always)]
    fn shots_at_foe(&self, on: Mask<L>) -> Col<L> {
        let counts = &self.template.round_counts;
        if counts.shots_by_target.is_empty() {
            return self[counts.shots];
        }
        let mut at_foe = Col::splat(self.lanes, 0);
        for &[seat, shots] in &counts.shots_by_target {
            if (on & self[shots].gt(0)).is_empty() {
                break;
            }
            at_foe.add_where(self[seat].eq(self.ships.get(Foe, SEAT)), self[shots]);
        }
        at_foe
    }

    #[inline(always)]
    fn count_shot_at_foe(&mut self, mut on: Mask<L>) {
        let (counts, foe) = (&self.template.round_counts, self.ships.get(Foe, SEAT));
        self[counts.shots].add_where(on, 1);
        for &[seat, shots] in &counts.shots_by_target {
            let here = on & (self[seat].eq(foe) | self[shots].eq(0));
            self[seat].set(here, foe);
            self[shots].add_where(here, 1);
            on &= !here;
            if on.is_empty() {
                break;
            }
        }
    }

    /// Fires at the foe. In each lane, `gun` is the bit of one of `guns`. `modes` has the Advantage and
    /// Disadvantage that do not depend on the target.
    #[simd]
    pub(super) fn shoot(
        &mut self,
        on: Mask<L>,
        battery: &Battery,
        (guns, gun): (&MountSet, Col<L>),
        modes: RollModes<L>,
        at_crew: bool,
    ) {
        let dice = self.shot_dice();
        self.count_shot_at_foe(on);
        self[guns.fields.fired].add_where(on, gun);
        self[guns.fields.unloaded].add_where(on.only_if(battery.gun.reload > 0), gun);
        if let Some(power) = self.template.power {
            self[power].sub_where(on, battery.power);
        }
        self.spend_ammunition(on, battery.store);

        let at_long_range = self.ships.distance_to_foe().gt(battery.shot.range[0]);
        let roll = AttackRoll {
            by: Attacker::Gun(&battery.shot.name),
            modes: self.with_own_effects(modes.with_disadvantage(at_long_range, Reason::LongRange)),
            bonus: self.modified(Me, Col::splat(self.lanes, battery.attack), &self.house.attack),
            crit_on: battery.shot.crit_on,
            damage: &battery.damage,
        };
        if at_crew {
            return self.attack_a_hand(on, &roll, &dice);
        }
        let (attack @ Attack { hit: hits, critical }, d20) = self.attack_the_ship(on, &roll, &dice);
        let mut damage = dice.damage(hits, &d20, roll.damage, critical);
        if self.house.adds_damage {
            damage = (damage + self.added_damage(hits, battery.lines)).max(0);
        }
        let (damage_type, harmless_to_ships) =
            (&battery.shot.damage_type, battery.harmless_to_ships);
        let hit = Hit { source: Source::Gun, damage, damage_type, critical, harmless_to_ships };
        let taken = self.hit(hits, Foe, hit, &dice);
        self.after_an_attack(on, attack, battery.lines, taken);
    }

    /// Makes an attack roll at the foe itself, which Evade hinders.
    #[inline(always)]
    pub(super) fn attack_the_ship(
        &mut self,
        on: Mask<L>,
        roll: &AttackRoll<L>,
        dice: &LaneDice<L>,
    ) -> (Attack<L>, D20<L>) {
        let is_evading = self.ships.get(Foe, STANCE).eq(Stance::Evading);
        let modes = self.with_foes_effects(roll.modes.with_disadvantage(is_evading, Reason::Evade));
        let d20 = dice.d20(on, Purpose::Attack, modes, roll.bonus, self.ac(Foe));
        let attack = d20.attack_critical_on(on, roll.crit_on);
        self.note_roll(&d20);
        self.emit(
            on,
            Event::Attacked { by: roll.by, at_crew: false, d20: &d20, attack, damage: roll.damage },
        );
        (attack, d20)
    }

    /// Help is legal while the Helps given are fewer than the guns that each have a legal shot, and
    /// fewer than the actions that would be left. Returns the actions that the crew spent.
    #[simd]
    pub(super) fn help(&mut self, on: Mask<L>, most: Col<L>, actions: Col<L>) -> Col<L> {
        let (counts, facing) = (&self.template.round_counts, self.crews_facing());
        let given = self[counts.helps_given];
        let wanted =
            (given + most.min((actions - given) >> 1)).min(self.matchup.rules.helps_per_round);
        let mut with_a_shot = Col::splat(self.lanes, 0);
        for (battery, guns) in &self.template.gun_sets {
            let counting = on & with_a_shot.lt(wanted);
            if counting.is_empty() {
                break;
            }
            let battery = &self.template.batteries[*battery];
            let (ready, limits) = (
                self.crews_ready_guns(battery, guns),
                FiringLimits { gun: battery.gun, facing, at_crew: false },
            );
            with_a_shot.add_where(
                self.find_weakest_target(counting & ready.gt(0), &limits),
                ready.count_ones(),
            );
        }
        let helps = on.then((wanted.min(with_a_shot) - given).max(0));
        self[counts.helps_given].add_where(on, helps);
        self[counts.helps_unused].add_where(on, helps);
        helps
    }

    /// Spends a captain's Help on a shot, or else the crew's own. Returns the lanes that had one.
    #[inline(always)]
    fn use_help(&mut self, on: Mask<L>) -> Mask<L> {
        let unused = self.template.round_counts.helps_unused;
        let captains = on & self[CAPTAINS_HELP].gt(0);
        let crews = on & !captains & self[unused].gt(0);
        self[CAPTAINS_HELP].sub_where(captains, 1);
        self[unused].sub_where(crews, 1);
        captains | crews
    }
}
