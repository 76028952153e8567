//! Firing, Facing, Power and Help.

use fearless_simd_macros::simd;

use super::Fight;
use super::battery::{Bank, Battery};
use super::casualties::Blow;
use super::damage::Hit;
use super::event::{Attacker, Happening, Source};
use super::fields::{CAPTAINS_HELP, EVADING, STANCE};
use super::spec::Gun;
use crate::dice::{Cup, Edges, Purpose, Reason};
use crate::fight::Party::{Foe, Me};
use crate::fight::{HP, SEAT};
use crate::lanes::{Col, Lanes, Mask};

/// What a gun can be fired on.
#[derive(Clone, Copy)]
pub(super) struct Aim<'g, L: Lanes> {
    pub gun: &'g Gun,
    pub facing: Col<L>,
    pub at_crew: bool,
}

impl<'a, L: Lanes> Fight<'a, '_, L> {
    /// The crew fires the guns of one bank, in mounting order.
    #[simd]
    pub(super) fn fire(
        &mut self,
        mut on: Mask<L>,
        battery: &Battery,
        bank: &Bank,
        at_crew: bool,
        most: Col<L>,
    ) -> Col<L> {
        let aim = Aim { gun: battery.gun, facing: self.crews_facing(), at_crew };
        let (mut spent, none) = (Col::all(self.lanes, 0), Mask::none(self.lanes));
        let (mut aimed, mut dazzled) = (none, none);
        loop {
            let gun = self.crews_guns(battery, bank).lowest_bit();
            on &= gun.gt(0) & spent.lt(most) & self.able();
            if on.is_empty() {
                return spent;
            }
            if battery.shuns_lamplight {
                (aimed, dazzled) = (none, self.in_lamplight(on));
            }
            if !aimed.is_empty() {
                aimed &= on & self.can_fire_on(on, &aim);
            }
            on = aimed | self.pick_target(on & !aimed, &aim);
            if on.is_empty() {
                return spent;
            }
            let edges = Edges::plain(self.lanes)
                .helped(self.use_help(on), Reason::Help)
                .hindered(dazzled, Reason::Lamplight);
            self.shoot(on, battery, (bank, gun), edges, at_crew);
            spent.raise(on, 1);
            // Unless a line heals it, the weakest only gets weaker, and so stays the target.
            aimed = on.when(!self.house.has_lines && self.targets_the_weakest());
        }
    }

    /// The guns that work, are loaded, have not fired this round and have the power.
    #[inline(always)]
    pub(super) fn ready_guns(&self, battery: &Battery, Bank { rack, mounts }: &Bank) -> Col<L> {
        let idle = self[rack.broken] | self[rack.unloaded] | self[rack.fired];
        self.has_power(battery).then(*mounts).without(idle)
    }

    #[inline(always)]
    fn crews_guns(&self, battery: &Battery, bank: &Bank) -> Col<L> {
        let ready = self.ready_guns(battery, bank);
        match bank.rack.kept {
            Some(kept) => ready.without(self[kept]),
            None => ready,
        }
    }

    #[inline(always)]
    pub(super) fn has_power(&self, battery: &Battery) -> Mask<L> {
        match self.plan.power {
            Some(power) => self[power].ge(battery.power),
            None => !Mask::none(self.lanes),
        }
    }

    /// The crew leaves a place within the facing limit for each named gunner who has yet to fire.
    #[inline(always)]
    fn crews_facing(&self) -> Col<L> {
        let mut facing = Col::all(self.lanes, self.plan.facing);
        for rack in &self.plan.racks {
            let Some(kept) = rack.kept else { break };
            facing = facing - self[kept].without(self[rack.broken] | self[rack.fired]).count_bits();
        }
        facing
    }

    /// Makes the enemy that the next shot goes to the foe, and returns the lanes that have one.
    #[inline(always)]
    pub(super) fn pick_target(&mut self, on: Mask<L>, aim: &Aim<L>) -> Mask<L> {
        if self.targets_the_weakest() {
            return self.take_aim(on, aim);
        }
        self.choose_target(
            on,
            &self.shot_dice(),
            #[inline(always)]
            |fight, on| fight.can_fire_on(on, aim),
        )
    }

    #[inline(always)]
    fn shot_dice(&self) -> Cup<'a, L> {
        self.dice.of(Purpose::Shot).nth(self[self.plan.so_far.shots])
    }

    /// Makes the weakest enemy that can be fired on the foe, and returns the lanes that have one.
    #[inline(always)]
    pub(super) fn take_aim(&mut self, on: Mask<L>, aim: &Aim<L>) -> Mask<L> {
        if on.is_empty() {
            return on;
        }
        self.weakest_that(
            on,
            Some(aim.gun.range[1]),
            #[inline(always)]
            |fight, on| fight.can_fire_on(on, aim),
        )
    }

    #[inline(always)]
    fn can_fire_on(&self, on: Mask<L>, aim: &Aim<L>) -> Mask<L> {
        let legal = self.get(Foe, HP).gt(0)
            & self.gap().le(aim.gun.range[1])
            & self.gap().ge(aim.gun.min_range)
            & self.shots_at_foe(on).lt(aim.facing);
        if aim.at_crew { legal & !self.is_creature(Foe) } else { legal }
    }

    /// This round's, as Facing counts them.
    #[inline(always)]
    fn shots_at_foe(&self, on: Mask<L>) -> Col<L> {
        let so_far = &self.plan.so_far;
        if so_far.faced.is_empty() {
            return self[so_far.shots];
        }
        let mut taken = Col::all(self.lanes, 0);
        for &[seat, shots] in &so_far.faced {
            if (on & self[shots].gt(0)).is_empty() {
                break;
            }
            taken.raise(self[seat].eq(self.get(Foe, SEAT)), self[shots]);
        }
        taken
    }

    #[inline(always)]
    fn count_shot_at_foe(&mut self, mut on: Mask<L>) {
        let (so_far, foe) = (&self.plan.so_far, self.get(Foe, SEAT));
        self[so_far.shots].raise(on, 1);
        for &[seat, shots] in &so_far.faced {
            let here = on & (self[seat].eq(foe) | self[shots].eq(0));
            self[seat].set(here, foe);
            self[shots].raise(here, 1);
            on &= !here;
            if on.is_empty() {
                break;
            }
        }
    }

    /// Fires one gun in each lane at the foe. `edges` are those that do not depend on the target.
    #[simd]
    pub(super) fn shoot(
        &mut self,
        on: Mask<L>,
        battery: &Battery,
        (bank, gun): (&Bank, Col<L>),
        edges: Edges<L>,
        at_crew: bool,
    ) {
        let dice = self.shot_dice();
        self.count_shot_at_foe(on);
        self[bank.rack.fired].raise(on, gun);
        self[bank.rack.unloaded].raise(on.when(battery.gun.reload > 0), gun);
        if let Some(power) = self.plan.power {
            self[power].lower(on, battery.power);
        }

        let edges = edges.hindered(self.gap().gt(battery.gun.range[0]), Reason::LongRange);
        let blow = Blow {
            by: Attacker::Gun(&battery.gun.name),
            edges: self.with_attacks(edges),
            bonus: self.modified(Me, Col::all(self.lanes, battery.attack), &self.house.attack),
            crit_on: battery.gun.triggers.crit_on,
            damage: &battery.damage,
        };
        if at_crew {
            return self.attack_a_hand(on, &blow, &dice);
        }
        let (hits, damage, critical) = self.attack_the_ship(on, &blow, &dice);
        let hit = Hit {
            source: Source::Gun,
            damage,
            damage_type: &battery.gun.damage_type,
            critical,
            harmless_to_ships: battery.harmless_to_ships,
        };
        let taken = self.hit(hits, Foe, hit, &dice);
        self.after_a_hit(hits, critical, battery.lines, taken);
    }

    /// An attack roll at the foe, which Evade hinders. Returns the hits, damage and criticals.
    #[inline(always)]
    pub(super) fn attack_the_ship(
        &mut self,
        on: Mask<L>,
        blow: &Blow<L>,
        dice: &Cup<L>,
    ) -> (Mask<L>, Col<L>, Mask<L>) {
        let edges = self
            .with_attacked(blow.edges.hindered(self.get(Foe, STANCE).eq(EVADING), Reason::Evade));
        let ac = self.modified(Foe, self.stat(Foe, |plan| plan.ship.ac), &self.house.ac);
        let d20 = dice.d20(on, Purpose::Attack, edges, blow.bonus, ac);
        let attack = d20.attack_critical_on(on, blow.crit_on);
        self.see(
            on,
            Happening::Attacked {
                by: blow.by,
                at_crew: false,
                d20: &d20,
                attack,
                damage: blow.damage,
            },
        );
        (attack.hit, dice.damage(attack.hit, &d20, blow.damage, attack.critical), attack.critical)
    }

    /// Legal while the Helps given are fewer than the guns that each have a legal shot, and than
    /// the actions that would be left.
    #[simd]
    pub(super) fn help(&mut self, on: Mask<L>, most: Col<L>, actions: Col<L>) -> Col<L> {
        let (so_far, facing) = (&self.plan.so_far, self.crews_facing());
        let given = self[so_far.helps_given];
        let wanted =
            (given + most.min((actions - given) >> 1)).min(self.battle.rules.helps_per_round);
        let mut with_a_shot = Col::all(self.lanes, 0);
        for (battery, bank) in &self.plan.banks {
            let unsettled = on & with_a_shot.lt(wanted);
            if unsettled.is_empty() {
                break;
            }
            let battery = &self.plan.batteries[*battery];
            let (guns, aim) =
                (self.crews_guns(battery, bank), Aim { gun: battery.gun, facing, at_crew: false });
            with_a_shot.raise(self.take_aim(unsettled & guns.gt(0), &aim), guns.count_bits());
        }
        let helps = on.then((wanted.min(with_a_shot) - given).max(0));
        self[so_far.helps_given].raise(on, helps);
        self[so_far.helps_unused].raise(on, helps);
        helps
    }

    /// The lanes whose shot has Help: a captain's first, and then the crew's own.
    #[inline(always)]
    fn use_help(&mut self, on: Mask<L>) -> Mask<L> {
        let unused = self.plan.so_far.helps_unused;
        let captains = on & self[CAPTAINS_HELP].gt(0);
        let crews = on & !captains & self[unused].gt(0);
        self[CAPTAINS_HELP].lower(captains, 1);
        self[unused].lower(crews, 1);
        captains | crews
    }
}
