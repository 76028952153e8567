//! Ramming: the four rams, and their recoil.

use fearless_simd_macros::simd;

use super::Fight;
use super::conditions::CriticalEffect;
use super::event::{Event, Source};
use super::fields::{BREAK_LEVELS, CLOAKED, GRAPPLED_BY, STANCE, Stance};
use super::spec::RamKind;
use crate::dice::{Attack, LaneDice, Purpose, Reason, Roll, RollModes};
use crate::house::RAM_DAMAGE_TYPE;
use crate::lanes::{Col, Lanes, Mask};
use crate::ships::Party::{Foe, Me};
use crate::ships::{HP, SEAT};

impl<L: Lanes> Fight<'_, '_, L> {
    /// Rams the weakest enemy whose stance is not Break.
    #[simd]
    pub(super) fn ram(&mut self, on: Mask<L>) {
        let Some((kind, ref roll)) = self.template.ram else { return };
        let on = self.find_weakest_where(
            on,
            None,
            #[inline(always)]
            |fight, _| fight.ships.get(Foe, STANCE).ne(Stance::Break),
        );
        let (stance, dice) = (self.ships.get(Foe, STANCE), self.dice.for_purpose(Purpose::Ram));
        let modes = RollModes::normal(self.lanes)
            .with_advantage(stance.eq(Stance::Offensive), Reason::Stance)
            .with_disadvantage(stance.eq(Stance::Defensive), Reason::Stance)
            .with_disadvantage(self.ships.get(Foe, CLOAKED).gt(0), Reason::Cloak);
        let d20 = self.piloting_roll(on, &dice, self.with_foes_effects(modes), self.ac(Foe), true);
        let attack @ Attack { hit, critical } = d20.attack(on);
        self.emit(on, Event::Rammed { kind, d20: &d20, attack });
        if hit.is_empty() {
            return;
        }

        let rolled = match kind {
            RamKind::Piercing => critical.select(roll.maximized(true), roll.maximized(false)),
            _ => dice.roll(hit, roll, critical),
        };
        let damage = self.damage_after_defences(Foe, RAM_DAMAGE_TYPE, rolled);
        let taken = self.take_damage(hit, Foe, Source::Ram, damage, self.threshold(Foe));
        self.ram_effect(hit & self.ships.get(Foe, HP).gt(0), kind, roll, &dice);
        self[BREAK_LEVELS].set(hit, 0);
        self.ships.set(hit & self.ships.get(Foe, BREAK_LEVELS).gt(0), Foe, BREAK_LEVELS, 0);
        self.become_steady(hit, Me, "its ram hit");
        self.become_steady(hit.only_if(kind != RamKind::Grappling), Foe, "it was rammed");
        if matches!(kind, RamKind::Bludgeoning | RamKind::Piercing) {
            self.recoil(hit, rolled);
        }
        self.after_an_attack(hit, attack, None, taken);
    }

    #[inline(always)]
    fn ram_effect(&mut self, on: Mask<L>, kind: RamKind, roll: &Roll, dice: &LaneDice<L>) {
        let effect = match kind {
            RamKind::Bludgeoning => CriticalEffect::Shaken,
            RamKind::Piercing => CriticalEffect::HullHoled,
            RamKind::Shearing => CriticalEffect::RiggingSheared,
            RamKind::Grappling => {
                self.ships.set(on, Foe, GRAPPLED_BY, self[SEAT] + 1);
                return self.emit(on, Event::Grappled);
            }
        };
        let bonus = self.pilots_stat(|pilot| pilot.bonus);
        let levels = self.critical_levels(bonus, self.pilots_stat(|pilot| pilot.proficiency));
        for lane in on.iter() {
            let mut dice = dice.stream(lane, Purpose::Result);
            self.suffer(lane, effect, levels.lane(lane), roll, &mut dice);
        }
    }

    /// The rammer takes half of the damage that was `rolled`, unless its pilot makes a check.
    #[inline(always)]
    fn recoil(&mut self, on: Mask<L>, rolled: Col<L>) {
        let dice = self.dice.for_purpose(Purpose::Recoil);
        let dc = Col::splat(self.lanes, self.matchup.rules.recoil_dc);
        let d20 = self.piloting_roll(on, &dice, RollModes::normal(self.lanes), dc, false);
        self.emit(on, Event::Recoil { d20: &d20 });
        let damage = self.damage_after_defences(Me, RAM_DAMAGE_TYPE, rolled >> 1);
        self.take_damage(on & !d20.passed(), Me, Source::Recoil, damage, self.threshold(Me));
    }
}
