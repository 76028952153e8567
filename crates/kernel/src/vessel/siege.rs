//! Loading, aiming and firing siege weapons.

use super::event::{Happening, Source};
use super::fight::{Fight, Purpose};
use super::plan::Siege;
use super::spec::Place;
use super::state::{Stance, gain};
use crate::dice::{Aim, Check, Edge, Roller, Stream, Strike};
use crate::engine::{Observer, Rolled};
use crate::scale::Scale;

/// Whoever takes the action that fires a weapon.
#[derive(Clone, Copy)]
pub(super) struct Shooter {
    pub ship: usize,
    pub officer: Option<usize>,
    pub proficiency: i32,
    /// Has Disadvantage of their own.
    pub hindered: bool,
}

impl<'a, S: Scale, D: Roller, O: Observer> Fight<'a, S, D, O> {
    #[inline(never)]
    pub fn fire_at_crew(&mut self, me: usize, officer: Option<usize>, most: u32) -> u32 {
        self.fire(me, officer, true, most)
    }

    /// Spends up to `most` actions on the weapons, and says how many.
    #[inline(always)]
    pub fn fire(&mut self, me: usize, officer: Option<usize>, at_crew: bool, most: u32) -> u32 {
        let plan = self.ships[me].plan;
        let proficiency = plan.person(officer).stats.proficiency;
        let shooter = Shooter { ship: me, officer, proficiency, hindered: false };
        let mut left = most;
        while left > 0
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
            let (who, weapon) = (self.who(me, officer), &siege.weapon.name);
            self.see(Happening::Worked { who, weapon, actions, left: worked.left() });
            if worked.left() > 0 {
                self.ships[me].armament.set(worked.resting_at(siege.weapon.fire));
                continue;
            }
            self.ships[me].armament.set(worked.fired(siege.actions).resting_at(siege.weapon.fire));
            self.shoot(shooter, siege, mount.targeted(), at_crew);
            if self.muster.over() {
                break;
            }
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

    #[inline(always)]
    pub fn shoot(&mut self, shooter: Shooter, siege: &'a Siege<'a>, targeted: bool, at_crew: bool) {
        let (rules, me, nth) = (self.battle.rules, shooter.ship, self.so_far.shots);
        self.so_far.shots += 1;
        let bonus = shooter.proficiency
            + siege.attack
            + i32::from(self.ships[me].is.stance == Stance::Offensive) * rules.offensive_bonus
            + i32::from(targeted) * rules.target_bonus;
        let (who, target, weapon) =
            (self.who(me, shooter.officer), self.foe(me), &siege.weapon.name);
        let (foe, mut dice) = (&self.ships[target], self.dice_for(me, Purpose::Shot, nth));

        let deck = foe.hands.at(Place::Deck);
        if at_crew && !deck.is_empty() {
            let (at, edge) = (dice.pick(deck.len() as u32) as usize, Edge::Disadvantage);
            let ac = foe.plan.person(deck[at].officer()).stats.ac + foe.defence(rules);
            let attack = dice.attack(Aim::new(edge, bonus, ac), &siege.damage);
            self.see(Happening::Shot {
                who,
                weapon,
                target,
                at_crew,
                rolled: Rolled { attack, edge, bonus, ac },
            });
            if attack.strike != Strike::Miss {
                self.wound(target, Place::Deck, at, attack.damage());
            }
            return;
        }

        let (edge, ac) = (Edge::of(false, shooter.hindered | foe.is.cloaked), foe.ac(rules));
        let attack = dice.attack(Aim::new(edge, bonus, ac), &siege.damage);
        self.see(Happening::Shot {
            who,
            weapon,
            target,
            at_crew: false,
            rolled: Rolled { attack, edge, bonus, ac },
        });
        if siege.weapon.harpoon > 0 && attack.strike != Strike::Miss {
            let is = &mut self.ships[target].is;
            gain(&mut is.harpooned, siege.weapon.harpoon);
            is.break_levels = 0;
            self.set_stance(target, Stance::Steady);
            self.see(Happening::Harpooned { ship: target, levels: siege.weapon.harpoon });
        }
        if attack.strike == Strike::Critical {
            let levels = self.critical_levels(bonus, shooter.proficiency);
            self.critical_hit(me, target, siege, attack.damage(), levels, nth);
        } else if !O::WATCHING || attack.strike == Strike::Hit {
            self.take_damage(target, Source::Siege, attack.damage(), 0);
        }
    }
}
