//! Loading and aiming siege weapons: which are worked, and which come to fire.

use super::armament::KEY_BITS;
use super::event::Happening;
use super::fight::{Fight, Purpose};
use super::volley::{Shooter, Shot};
use crate::dice::{Check, Edge, Roller, Salvo};
use crate::engine::Observer;
use crate::memo::{UNKEYED, pack};
use crate::scale::Scale;

/// What some actions spent on the weapons came to. Without Discord no dice decide that, so it is
/// worked out once for each state of the weapons, and remembered.
#[derive(Clone, Copy)]
pub(super) struct Drill {
    pub armament: u64,
    pub salvo: Salvo,
    pub shots: u32,
    pub actions: u32,
}

impl Drill {
    pub const BLANK: Self = Self { armament: 0, salvo: Salvo::EMPTY, shots: 0, actions: 0 };
}

/// From the bottom, a key holds the armament, the actions, what they go on, and the squadron.
const ACTION_BITS: u32 = 8;
/// Keyed weapons cannot use more than this in a turn.
pub(super) const MOST_ACTIONS: u32 = (1 << ACTION_BITS) - 1;
pub(super) const TARGETING: u64 = 1 << (KEY_BITS + ACTION_BITS);
pub(super) const ROUTINE: u64 = TARGETING << 1;

pub(super) fn squadron_key(squadron: usize) -> u64 {
    pack([(squadron as u64, 5), (0, KEY_BITS + ACTION_BITS + 2)])
}

impl<S: Scale, D: Roller, O: Observer> Fight<'_, S, D, O> {
    /// The crew spends up to `most` actions on the weapons, and says how many.
    #[inline(always)]
    pub fn fire_at_ships(&mut self, me: usize, most: u32) -> u32 {
        let ship = &mut self.ships[me];
        let key = if ship.is.discord > 0 { UNKEYED } else { ship.drill_key(most) };
        let Some(&Drill { armament, salvo, shots, actions }) = self.drills.get(key) else {
            return self.work_weapons(me, None, false, most, key);
        };
        let first = self.so_far.shots;
        (ship.armament.key, self.so_far.shots) = (armament, first + shots);
        self.volley(me, first, salvo);
        actions
    }

    /// The same by the rules, for anyone and at anything. It is remembered under `key`.
    #[inline(never)]
    pub fn work_weapons(
        &mut self,
        me: usize,
        officer: Option<usize>,
        at_crew: bool,
        most: u32,
        key: u64,
    ) -> u32 {
        let plan = self.ships[me].plan;
        let shooter = Shooter {
            ship: me,
            officer,
            proficiency: plan.person(officer).stats.proficiency,
            hindered: false,
            at_crew,
        };
        let (mut left, mut recording) = (most, Some(Salvo::EMPTY));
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
            self.shoot(shooter, &plan.weapons, shot, self.so_far.shots);
            self.so_far.shots += 1;
            recording = recording.and_then(|so_far| {
                so_far.then(Salvo::of(shot.0, 1)).filter(|_| shot.0 < Salvo::KINDS)
            });
        }
        self.ships[me].armament.close();
        if let Some(salvo) = recording.filter(|_| !self.muster.over()) {
            self.drills.insert(
                key,
                Drill {
                    armament: self.ships[me].armament.key,
                    salvo,
                    shots: salvo.slots(),
                    actions: most - left,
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
        let key = ship.drill_key(most) | TARGETING;
        if let Some(drill) = self.drills.get(key) {
            ship.armament.key = drill.armament;
            return drill.actions;
        }
        ship.armament.open();
        let actions = ship.armament.target(most);
        ship.armament.close();
        self.drills.insert(key, Drill { armament: ship.armament.key, actions, ..Drill::BLANK });
        actions
    }
}

impl super::state::Afloat<'_> {
    #[inline(always)]
    pub fn drill_key(&self, most: u32) -> u64 {
        self.drill_key_with(self.armament.key, most)
    }

    #[inline(always)]
    pub fn drill_key_with(&self, armament: u64, most: u32) -> u64 {
        self.squadron_key | u64::from(most.min(MOST_ACTIONS)) << KEY_BITS | armament
    }
}
