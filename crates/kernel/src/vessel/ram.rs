//! The four rams, and their recoil.

use super::event::{Happening, Source};
use super::fight::{Fight, Purpose};
use super::spec::{Effect, RamKind};
use super::state::Stance;
use crate::dice::{Aim, Check, Edge, Roller, Stream, Strike};
use crate::engine::Observer;
use crate::scale::Scale;

impl<S: Scale, D: Roller, O: Observer> Fight<'_, S, D, O> {
    /// Only a ship that is Offensive can go through with it.
    #[inline(never)]
    pub fn ram(&mut self, me: usize) {
        let (Stance::Offensive, Some(pilot)) = (self.ships[me].is.stance, self.ships[me].pilot)
        else {
            return;
        };
        let (rules, plan) = (self.battle.rules, self.ships[me].plan);
        let target = self.weakest(me, |enemy| enemy.is.stance != Stance::Break);
        let (Some(target), Some((kind, roll))) = (target, &plan.ram) else { return };

        let (is, ac) = (self.ships[target].is, self.ships[target].ac(rules));
        let edge = (is.stance == Stance::Offensive, is.stance == Stance::Defensive || is.cloaked);
        let judge = |check: Check| Aim::new(Edge::Plain, check.bonus, check.dc).judge(check.face);
        let mut dice = self.dice_for(me, Purpose::Ram, 0);
        let check =
            self.piloting_roll(me, edge, ac, &mut dice, |check| judge(check) != Strike::Miss);
        let (strike, critical) = (judge(check), judge(check) == Strike::Critical);
        self.see(Happening::Rammed { ship: me, target, kind: *kind, check, strike });
        if strike == Strike::Miss {
            return;
        }

        let mut dice = self.dice_for(me, Purpose::Ram, 1);
        let damage = if *kind == RamKind::Piercing {
            roll.maximum(critical)
        } else {
            dice.roll(roll, critical)
        };
        if self.take_damage(target, Source::Ram, damage, self.ships[target].plan.ship.threshold) {
            let levels = self.critical_levels(pilot.bonus, pilot.proficiency);
            let mut suffer = |effect| self.suffer(target, me, effect, levels, roll, &mut dice);
            match kind {
                RamKind::Bludgeoning => suffer(Effect::Shaken),
                RamKind::Piercing => suffer(Effect::HullHoled),
                RamKind::Shearing => suffer(Effect::RiggingSheared),
                RamKind::Grappling => {
                    self.ships[target].is.grappled_by = Some(me as u16);
                    self.see(Happening::Grappled { ship: target });
                }
            }
        }
        for ship in [me, target] {
            self.ships[ship].is.break_levels = 0;
            if ship == me || *kind != RamKind::Grappling {
                self.set_stance(ship, Stance::Steady);
            }
        }
        if matches!(kind, RamKind::Bludgeoning | RamKind::Piercing) {
            let mut dice = self.dice_for(me, Purpose::Ram, 2);
            let check =
                self.piloting_roll(me, (false, false), rules.recoil_dc, &mut dice, Check::passed);
            self.see(Happening::Recoil { ship: me, check });
            if !check.passed() {
                self.take_damage(me, Source::Recoil, damage / 2, plan.ship.threshold);
            }
        }
    }
}
