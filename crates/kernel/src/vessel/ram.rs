//! Ramming: the four rams, and their recoil.

use fearless_simd_macros::simd;

use super::Fight;
use super::event::{Happening, Source};
use super::fields::{BREAK, BREAK_LEVELS, CLOAKED, DEFENSIVE, GRAPPLED_BY, OFFENSIVE, STANCE};
use super::spec::{CriticalEffect, RamKind};
use crate::dice::{Attack, Cup, Edges, Purpose, Reason, Roll};
use crate::fight::Party::{Foe, Me};
use crate::fight::{HP, SEAT};
use crate::house::RAM_DAMAGE;
use crate::lanes::{Col, Lanes, Mask};

impl<L: Lanes> Fight<'_, '_, L> {
    #[simd]
    pub(super) fn ram(&mut self, on: Mask<L>) {
        let Some((kind, roll)) = &self.plan.ram else { return };
        let on = self.weakest_that(
            on,
            None,
            #[inline(always)]
            |fight, _| fight.get(Foe, STANCE).ne(BREAK),
        );
        let (stance, dice) = (self.get(Foe, STANCE), self.dice.of(Purpose::Ram));
        let edges = Edges::plain(self.lanes)
            .helped(stance.eq(OFFENSIVE), Reason::Stance)
            .hindered(stance.eq(DEFENSIVE), Reason::Stance);
        let edges = edges.hindered(self.get(Foe, CLOAKED).gt(0), Reason::Cloak);
        let d20 = self.piloting_roll(on, &dice, self.with_attacked(edges), self.foes_ac(), true);
        let Attack { hit, critical } = d20.attack(on);
        self.see(on, Happening::Rammed { kind: *kind, d20: &d20, hit });
        if hit.is_empty() {
            return;
        }

        let damage = match kind {
            RamKind::Piercing => critical.pick(roll.maximum(true), roll.maximum(false)),
            _ => dice.roll(hit, roll, critical),
        };
        let harm = self.harm(Foe, RAM_DAMAGE, damage);
        let taken = self.take_damage(hit, Foe, Source::Ram, harm, self.threshold(Foe));
        self.ram_effect(hit & self.get(Foe, HP).gt(0), *kind, roll, &dice);
        self[BREAK_LEVELS].set(hit, 0);
        self.set(hit & self.get(Foe, BREAK_LEVELS).gt(0), Foe, BREAK_LEVELS, 0);
        self.become_steady(hit, Me, "its ram hit");
        self.become_steady(hit.when(*kind != RamKind::Grappling), Foe, "it was rammed");
        if matches!(kind, RamKind::Bludgeoning | RamKind::Piercing) {
            self.recoil(hit, damage);
        }
        self.after_a_hit(hit, critical, None, taken);
    }

    #[inline(always)]
    fn ram_effect(&mut self, on: Mask<L>, kind: RamKind, roll: &Roll, dice: &Cup<L>) {
        let effect = match kind {
            RamKind::Bludgeoning => CriticalEffect::Shaken,
            RamKind::Piercing => CriticalEffect::HullHoled,
            RamKind::Shearing => CriticalEffect::RiggingSheared,
            RamKind::Grappling => {
                self.set(on, Foe, GRAPPLED_BY, self[SEAT] + 1);
                return self.see(on, Happening::Grappled);
            }
        };
        let levels = self.critical_levels(
            self.pilots(|pilot| pilot.bonus),
            self.pilots(|pilot| pilot.proficiency),
        );
        for lane in on.each() {
            self.suffer(
                lane,
                effect,
                levels.at(lane),
                roll,
                &mut dice.stream(lane, Purpose::Result),
            );
        }
    }

    #[inline(always)]
    fn recoil(&mut self, on: Mask<L>, damage: Col<L>) {
        let (dice, dc) =
            (self.dice.of(Purpose::Recoil), Col::all(self.lanes, self.battle.rules.recoil_dc));
        let d20 = self.piloting_roll(on, &dice, Edges::plain(self.lanes), dc, false);
        self.see(on, Happening::Recoil { d20: &d20 });
        self.take_damage(
            on & !d20.passed(),
            Me,
            Source::Recoil,
            self.harm(Me, RAM_DAMAGE, damage >> 1),
            self.threshold(Me),
        );
    }
}
