//! Loading and aiming siege weapons: which are worked, and which come to fire.

use super::event::Happening;
use super::fight::{Fight, Purpose};
use super::volley::{Shooter, Shot};
use crate::dice::{Check, Edge, Roller};
use crate::engine::Observer;
use crate::memo::{UNKEYED, pack};
use crate::scale::Scale;

/// What some actions spent on the weapons came to. Without Discord no dice decide that, so it is
/// worked out once for each state of the weapons, and remembered.
#[derive(Clone, Copy, Default)]
pub(super) struct Drill {
    armament: u64,
    /// An armament with a key has few weapons, so a byte holds each [`Shot`].
    shots: [u8; super::armament::MOST_KEYED],
    fired: u8,
    actions: u8,
}

impl<S: Scale, D: Roller, O: Observer> Fight<'_, S, D, O> {
    /// Spends up to `most` actions on the weapons, and says how many.
    #[inline(always)]
    pub fn fire(&mut self, me: usize, officer: Option<usize>, at_crew: bool, most: u32) -> u32 {
        let ship = &mut self.ships[me];
        let proficiency = ship.plan.person(officer).stats.proficiency;
        let (shooter, weapons) = (
            Shooter { ship: me, officer, proficiency, hindered: false, at_crew },
            &ship.plan.weapons,
        );
        let key = if ship.is.discord > 0 { UNKEYED } else { ship.drill_key(false, most) };
        let Some(&Drill { armament, shots, fired, actions }) = self.drills.get(key) else {
            return self.work_weapons(shooter, most, key);
        };
        ship.armament.key = armament;
        self.volley(shooter, weapons, usize::from(fired).min(shots.len()), |at| {
            Shot(shots[at].into())
        });
        actions.into()
    }

    #[inline(never)]
    fn work_weapons(&mut self, shooter: Shooter, most: u32, key: u64) -> u32 {
        let (me, plan) = (shooter.ship, self.ships[shooter.ship].plan);
        let (mut left, mut drill) = (most, Drill::default());
        self.ships[me].armament.open();
        while left > 0
            && !self.muster.over()
            && let Some(mount) = self.ships[me].armament.next()
        {
            // Work brings a weapon nearer to its shot, so it stays first until it has had all.
            let siege = &plan.weapons[mount.kind()];
            let wanted = mount.left() - if mount.has_fired() { siege.weapon.fire } else { 0 };
            let (spent, actions) = match self.ships[me].is.discord {
                0 => (wanted.min(left), wanted.min(left)),
                _ => self.work_in_discord(shooter, wanted, left),
            };
            left -= spent;
            let worked = mount.worked(actions);
            let (who, weapon) = (self.who(me, shooter.officer), &siege.weapon.name);
            self.see(Happening::Worked { who, weapon, actions, left: worked.left() });
            if worked.left() > 0 {
                self.ships[me].armament.set(worked.resting_at(siege.weapon.fire));
                continue;
            }
            self.ships[me].armament.set(worked.fired(siege.actions).resting_at(siege.weapon.fire));
            let shot = Shot::new(mount.kind(), mount.targeted());
            self.volley(shooter, &plan.weapons, 1, |_| shot);
            if let Some(slot) = drill.shots.get_mut(usize::from(drill.fired)) {
                (*slot, drill.fired) = (shot.0 as u8, drill.fired + 1);
            }
        }
        self.ships[me].armament.close();
        if !self.muster.over() {
            self.drills.insert(
                key,
                Drill {
                    armament: self.ships[me].armament.key,
                    actions: (most - left) as u8,
                    ..drill
                },
            );
        }
        most - left
    }

    /// Returns how many actions were spent, and how many of them were not lost.
    #[inline(never)]
    fn work_in_discord(&mut self, shooter: Shooter, wanted: u32, most: u32) -> (u32, u32) {
        let dc = self.battle.rules.discord_dc + self.ships[shooter.ship].is.discord as i32;
        let (mut spent, mut done) = (0, 0);
        while done < wanted && spent < most {
            let mut dice =
                self.dice_for(shooter.ship, Purpose::Discord, self.so_far.discord_checks);
            let check = Check::roll(&mut dice, Edge::Plain, shooter.proficiency, dc);
            self.see(Happening::DiscordCheck {
                who: self.who(shooter.ship, shooter.officer),
                check,
            });
            self.so_far.discord_checks += 1;
            spent += 1;
            done += u32::from(check.passed());
        }
        (spent, done)
    }

    /// Gives `target` to up to `most` weapons that lack it, and says how many.
    #[inline(never)]
    pub fn call_targets(&mut self, me: usize, most: u32) -> u32 {
        let ship = &mut self.ships[me];
        let key = ship.drill_key(true, most);
        if let Some(drill) = self.drills.get(key) {
            ship.armament.key = drill.armament;
            return drill.actions.into();
        }
        ship.armament.open();
        let actions = ship.armament.target(most);
        ship.armament.close();
        self.drills.insert(
            key,
            Drill { armament: ship.armament.key, actions: actions as u8, ..Drill::default() },
        );
        actions
    }
}

impl super::state::Afloat<'_> {
    /// Keyed weapons cannot use more actions in a turn than a byte holds.
    #[inline(always)]
    fn drill_key(&self, targeting: bool, most: u32) -> u64 {
        let weapons = super::armament::KEY_BITS;
        self.armament.key
            | pack([
                (self.squadron.into(), 6),
                (targeting.into(), 1),
                (most.min(255).into(), 8),
                (0, weapons),
            ])
    }
}
