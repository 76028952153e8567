//! Working the guns: targets, facing, power, Help and reloads.

use super::damage::Blow;
use super::event::{Happening, Source};
use super::fight::{Fight, Purpose};
use super::gun_set::GunSet;
use super::plan::{Battery, Person};
use crate::dice::{Aim, Edge, Roll, Roller, Stream, Strike};
use crate::engine::{Observer, Rolled};
use crate::scale::Scale;

/// Who fires, and with what.
#[derive(Clone, Copy)]
pub(super) struct Shooter<'a, 'b, G> {
    pub ship: usize,
    pub officer: Option<usize>,
    pub person: &'a Person<'a>,
    pub bonus: i32,
    pub battery: &'a Battery<'a, G>,
    pub damage: &'b Roll<'a>,
}

/// An enemy that can be fired on.
#[derive(Clone, Copy)]
pub(super) struct Target {
    pub ship: usize,
    distance: i64,
    /// How many more shots the facing limit allows at it.
    room: u32,
}

impl<'a, S: Scale, G: GunSet, D: Roller, O: Observer> Fight<'a, S, G, D, O> {
    /// The facing limit for the crew, who leave a place for each gunner that has yet to fire.
    #[inline(always)]
    fn crew_facing(&self, me: usize) -> u32 {
        let ship = &self.ships[me];
        if ship.kept.is_empty() {
            return ship.plan.facing;
        }
        let waiting = ship.kept.without(ship.broken.or(ship.this_round.fired));
        ship.plan.facing.saturating_sub(waiting.count())
    }

    /// The weakest enemy that a ready gun of this battery has a legal shot at.
    #[inline(always)]
    pub fn target(
        &self,
        me: usize,
        battery: &Battery<G>,
        facing: u32,
        at_crew: bool,
    ) -> Option<Target> {
        let (ship, long_range) = (&self.ships[me], i64::from(battery.gun.range[1]));
        if ship.power < battery.power || (!S::ONE_ON_ONE && self.distance(me) > long_range) {
            return None;
        }
        self.weakest(me, |enemy| {
            let taken = match S::ONE_ON_ONE {
                true => ship.this_round.shots,
                false => {
                    ship.faced.iter().find(|faced| faced.0 == enemy).map_or(0, |faced| faced.1)
                }
            };
            let distance = self.gap(me, enemy);
            let legal = distance <= long_range
                && taken < facing
                && !(at_crew && self.ships[enemy].plan.ship.creature);
            legal.then(|| Target { ship: enemy, distance, room: facing - taken })
        })
    }

    #[inline(never)]
    pub fn fire_at_crew(&mut self, me: usize, most: u32) -> u32 {
        self.fire(me, true, most)
    }

    #[inline(always)]
    pub fn fire(&mut self, me: usize, at_crew: bool, most: u32) -> u32 {
        let (plan, facing) = (self.ships[me].plan, self.crew_facing(me));
        let mut ready = self.ships[me].ready().without(self.ships[me].kept);
        let mut left = most;
        while left > 0
            && !self.muster.over()
            && let Some(biggest) = ready.first()
        {
            let battery = plan.battery(biggest);
            let Some(target) = self.target(me, battery, facing, at_crew) else {
                ready = ready.without(battery.guns);
                continue;
            };
            let (person, damage) = (&plan.hand, &battery.damage);
            let shooter = Shooter {
                ship: me,
                officer: None,
                person,
                bonus: person.stats.attack,
                battery,
                damage,
            };
            let mut shots = target.room.min(left);
            // The target only gets weaker, so it stays the target while it can be fired on.
            for gun in ready.and(battery.guns).guns() {
                ready = ready.without(G::one(gun));
                self.shoot(shooter, gun, target, at_crew);
                (left, shots) = (left - 1, shots - 1);
                if shots == 0 || self.ships[target.ship].out || self.ships[me].power < battery.power
                {
                    break;
                }
            }
        }
        most - left
    }

    #[inline(always)]
    pub fn shoot(
        &mut self,
        shooter: Shooter<'a, '_, G>,
        gun: usize,
        target: Target,
        at_crew: bool,
    ) {
        let Shooter { ship: me, battery, bonus, .. } = shooter;
        let hindered = target.distance > battery.gun.range[0].into()
            || (shooter.person.shuns_lamplight && self.in_lamplight(me));
        let (nth, helped) = self.discharge(me, battery, gun, target.ship);
        let mut dice = self.dice_for(me, Purpose::Shot, nth);
        let (who, enemy) = (self.who(me, shooter.officer), target.ship);
        let shot = |rolled| Happening::Shot {
            who,
            gun: &battery.gun.name,
            target: enemy,
            at_crew,
            rolled,
        };
        if at_crew {
            let (edge, cover) = (Edge::of(helped, hindered), self.battle.rules.half_cover);
            let blow = Blow { source: Source::Gun, edge, bonus, cover, damage: shooter.damage };
            return self.attack_hand(enemy, blow, &mut dice, shot);
        }
        let (plan, edge) =
            (self.ships[enemy].plan, Edge::of(helped, hindered | self.ships[enemy].evading));
        let attack = dice.attack(Aim::new(edge, bonus, plan.ship.ac), shooter.damage);
        self.see(shot(Rolled { attack, edge, bonus, ac: plan.ship.ac }));
        if O::WATCHING && attack.strike == Strike::Miss {
            return;
        }
        let immune = battery.harmless_to_ships && !plan.ship.creature;
        let taken = if immune { 0 } else { attack.past(plan.ship.threshold, plan.soaks) };
        let still_in = self.take_damage(enemy, Source::Gun, attack.damage(), taken, immune);
        if still_in && taken >= plan.table_at[attack.strike as usize] {
            self.roll_damage_table(enemy, self.dice_for(me, Purpose::DamageTable, nth));
        }
    }

    /// Uses up what a shot uses. Returns its number in this round, and whether it has Help.
    #[inline(always)]
    fn discharge(
        &mut self,
        me: usize,
        battery: &Battery<G>,
        gun: usize,
        target: usize,
    ) -> (u32, bool) {
        let ship = &mut self.ships[me];
        let (nth, helped) = (ship.this_round.shots, ship.help > 0);
        ship.this_round.shots += 1;
        ship.this_round.fired = ship.this_round.fired.or(G::one(gun));
        ship.help -= u32::from(helped);
        ship.power -= battery.power;
        if battery.gun.reload > 0 {
            ship.unloaded = ship.unloaded.or(G::one(gun));
            ship.reloading[gun] = battery.gun.reload;
        }
        if !S::ONE_ON_ONE {
            match ship.faced.iter_mut().rfind(|faced| faced.0 == target) {
                Some((_, shots)) => *shots += 1,
                None => ship.faced.push((target, 1)),
            }
        }
        (nth, helped)
    }

    #[inline(always)]
    pub fn help(&mut self, me: usize, most: u32, actions: u32) -> u32 {
        let (ship, facing) = (&self.ships[me], self.crew_facing(me));
        let given = ship.this_round.helps;
        // Each Help needs an action left over for the shot that it helps.
        let allowed = most.min(actions.saturating_sub(given) / 2);
        let wanted = self.battle.rules.helps_per_round.min(given + allowed);
        let ready = ship.ready().without(ship.kept);
        let mut with_a_shot = 0;
        for battery in &ship.plan.batteries {
            if with_a_shot >= wanted {
                break;
            }
            let guns = ready.and(battery.guns);
            if !guns.is_empty() && self.target(me, battery, facing, false).is_some() {
                with_a_shot += if wanted == 1 { 1 } else { guns.count() };
            }
        }
        let helps = wanted.min(with_a_shot).saturating_sub(given);
        let ship = &mut self.ships[me];
        ship.this_round.helps += helps;
        ship.help += helps;
        helps
    }

    /// Spends up to `most` actions on those of `guns` that work and are not loaded.
    #[inline(always)]
    pub fn reload(&mut self, me: usize, guns: G, most: u32) -> u32 {
        let ship = &mut self.ships[me];
        let mut left = most;
        while left > 0 {
            let waiting = ship.unloaded.and(guns).without(ship.broken);
            let Some(mut gun) = waiting.first() else { break };
            let battery = ship.plan.battery(gun);
            if battery.gun.reload > 1 {
                let alike = waiting.and(battery.guns).guns();
                gun = alike.min_by_key(|&gun| ship.reloading[gun]).unwrap_or(gun);
            }
            let actions = left.min(ship.reloading[gun]);
            left -= actions;
            ship.reloading[gun] -= actions;
            if ship.reloading[gun] == 0 {
                ship.unloaded = ship.unloaded.without(G::one(gun));
            }
        }
        most - left
    }
}
