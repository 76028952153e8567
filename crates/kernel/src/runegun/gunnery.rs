//! Working the guns: targets, facing, power, Help and reloads.

use super::damage::Blow;
use super::event::{Happening, Source};
use super::fight::{Fight, Purpose};
use super::gun_set::GunSet;
use super::plan::{Battery, Person};
use super::volley::{SALVO_BATTERIES, Shot};
use crate::dice::{Edge, Roller, Salvo};
use crate::engine::Observer;
use crate::scale::Scale;

/// An enemy that can be fired on.
#[derive(Clone, Copy)]
pub(super) struct Target {
    pub ship: usize,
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
        let waiting = ship.kept.without(ship.deck.broken.or(ship.this_round.fired));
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
        if ship.power < battery.power {
            return None;
        }
        let mut any_in_range = !self.crowded();
        self.weakest(me, |enemy| {
            if self.gap(me, enemy) > long_range {
                // Spares a search of a whole fleet that is too far off.
                any_in_range = any_in_range || self.distance(me) <= long_range;
                return (!any_in_range).then_some(None);
            }
            let taken = match S::ONE_ON_ONE {
                true => ship.this_round.shots,
                false => {
                    ship.faced.iter().find(|faced| faced.0 == enemy).map_or(0, |faced| faced.1)
                }
            };
            let legal = taken < facing && !(at_crew && self.ships[enemy].plan.ship.creature);
            legal.then(|| Some(Target { ship: enemy, room: facing - taken }))
        })?
    }

    /// Whether range or lamplight gives a shot Disadvantage.
    #[inline(always)]
    pub fn hindered(
        &self,
        me: usize,
        person: &Person,
        battery: &Battery<G>,
        target: usize,
    ) -> bool {
        (self.gap(me, target) > battery.gun.range[0].into())
            | (person.shuns_lamplight && self.in_lamplight(me))
    }

    #[inline(never)]
    pub fn fire(&mut self, me: usize, at_crew: bool, most: u32) -> u32 {
        let (plan, facing) = (self.ships[me].plan, self.crew_facing(me));
        let mut left = most;
        for (kind, battery) in plan.batteries.iter().enumerate() {
            let mut ready = self.ships[me].ready().without(self.ships[me].kept).and(battery.guns);
            let mut waiting = ready.count();
            while left > 0
                && waiting > 0
                && !self.muster.over()
                && let Some(target) = self.target(me, battery, facing, at_crew)
            {
                let (first, help) = (self.ships[me].this_round.shots, self.ships[me].help);
                let hindered = self.hindered(me, &plan.hand, battery, target.ship);
                let evaded = hindered | self.ships[target.ship].evading;
                let shot = |helped| Shot::new(kind, Edge::of(helped, evaded));
                let mut fired = 1;
                if at_crew {
                    self.snipe(me, battery, target.ship, first, Edge::of(help > 0, hindered));
                } else if kind >= SALVO_BATTERIES {
                    self.crew_shot(me, target.ship, first, shot(help > 0));
                } else {
                    // The target only gets weaker, so it stays the target while it can be fired
                    // on. A shot may put a lamp out, though, or use the last of a crystal.
                    let one_by_one = plan.hand.shuns_lamplight || battery.power > 0;
                    let count = waiting.min(if one_by_one {
                        1
                    } else {
                        target.room.min(left).min(Salvo::MOST)
                    });
                    let salvo =
                        Salvo::of(shot(false).0, count).led_by(shot(true).0, help.min(count));
                    fired = count - self.volley(me, target.ship, first, salvo);
                    if let Some(so_far) = self.recording {
                        self.recording = so_far.then(salvo);
                    }
                }
                ready = self.discharge(me, battery, ready, fired, target.ship);
                (left, waiting) = (left - fired, waiting - fired);
            }
        }
        most - left
    }

    #[inline(never)]
    fn snipe(
        &mut self,
        me: usize,
        battery: &'a Battery<'a, G>,
        target: usize,
        nth: u32,
        edge: Edge,
    ) {
        let (bonus, cover) = (self.ships[me].plan.hand.stats.attack, self.battle.rules.half_cover);
        let (who, blow) = (
            self.who(me, None),
            Blow { source: Source::Gun, edge, bonus, cover, damage: &battery.damage },
        );
        let told =
            |rolled| Happening::Shot { who, gun: &battery.gun.name, target, at_crew: true, rolled };
        self.attack_hand(target, blow, &mut self.dice_for(me, Purpose::ShotAtCrew, nth), told);
    }

    /// Uses up what the first `shots` of `guns` used, and returns the rest of them.
    #[inline(always)]
    pub fn discharge(
        &mut self,
        me: usize,
        battery: &Battery<G>,
        guns: G,
        shots: u32,
        target: usize,
    ) -> G {
        let (ship, mut rest) = (&mut self.ships[me], guns);
        (0..shots).for_each(|_| rest = rest.without_first());
        if battery.gun.reload > 1 {
            guns.without(rest).guns().for_each(|gun| ship.reloading[gun] = battery.gun.reload);
        }
        ship.this_round.shots += shots;
        ship.this_round.fired = ship.this_round.fired.or(guns.without(rest));
        ship.help = ship.help.saturating_sub(shots);
        // Guns that draw power fire one by one.
        ship.power -= battery.power;
        if battery.gun.reload > 0 {
            ship.deck.unloaded = ship.deck.unloaded.or(guns.without(rest));
        }
        if !S::ONE_ON_ONE {
            match ship.faced.iter_mut().rfind(|faced| faced.0 == target) {
                Some((_, taken)) => *taken += shots,
                None => ship.faced.push((target, shots)),
            }
        }
        rest
    }

    #[inline(never)]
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
    #[inline(never)]
    pub fn reload(&mut self, me: usize, guns: G, most: u32) -> u32 {
        let ship = &mut self.ships[me];
        let (waiting, mut left) = (ship.deck.unloaded.and(guns).without(ship.deck.broken), most);
        for battery in &ship.plan.batteries {
            let mut alike = waiting.and(battery.guns);
            if battery.gun.reload == 1 && alike.count() <= left {
                (alike, left) = (G::NONE, left - alike.count());
            }
            while left > 0 && !alike.is_empty() {
                if battery.gun.reload == 1 {
                    (alike, left) = (alike.without_first(), left - 1);
                } else if let Some(gun) = alike.guns().min_by_key(|&gun| ship.reloading[gun]) {
                    let actions = left.min(ship.reloading[gun]);
                    (ship.reloading[gun], left) = (ship.reloading[gun] - actions, left - actions);
                    alike =
                        alike.without(if ship.reloading[gun] == 0 { G::one(gun) } else { G::NONE });
                }
            }
            ship.deck.unloaded =
                ship.deck.unloaded.without(waiting.and(battery.guns).without(alike));
        }
        most - left
    }
}
