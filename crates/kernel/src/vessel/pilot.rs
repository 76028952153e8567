//! The pilot's order: manoeuvres, escape, abilities and the helm.

use super::PilotOrder;
use super::event::{Fate, Happening};
use super::fight::{Fight, Purpose};
use super::plan::PilotStep;
use super::spec::{AbilityKind, Rules};
use super::state::{Pilot, Stance};
use super::volley::{Shooter, Shot};
use crate::dice::{Check, Edge, Roller, Stream};
use crate::engine::Observer;
use crate::scale::Scale;

const HOURS_PER_EXHAUSTION: u32 = 8;

impl Rules {
    /// `engaged` is the number of enemies whose stance is not Break.
    #[inline(always)]
    pub(super) fn manoeuvre_dc_against(&self, engaged: u32) -> i32 {
        self.manoeuvre_dc + self.manoeuvre_dc_per_foe * engaged as i32
    }

    #[inline(always)]
    pub(super) fn stance_after(&self, manoeuvre: Check, before: Stance, wanted: Stance) -> Stance {
        let on_failure = if self.failed_manoeuvre_keeps_stance { before } else { Stance::Steady };
        std::hint::select_unpredictable(manoeuvre.passed(), wanted, on_failure)
    }
}

impl<S: Scale, D: Roller, O: Observer> Fight<'_, S, D, O> {
    /// Says whether the ship is still fighting.
    #[inline(always)]
    pub fn pilot_turn(&mut self, me: usize) -> bool {
        if let Some(pilot) = self.ships[me].pilot {
            self.take_order(me, pilot);
        }
        !self.muster.over() && !self.ships[me].is.out
    }

    #[inline(always)]
    fn take_order(&mut self, me: usize, pilot: Pilot) {
        let read = |variable| self.read(me, variable);
        let takes = |step: &&PilotStep| self.legal(me, step.order) && step.holds(&read);
        let Some(step) = self.ships[me].plan.pilot.iter().find(takes) else {
            return self.set_stance(me, Stance::Steady);
        };
        self.see(Happening::Line { ship: me, line: step.line });
        if !self.battle.rules.break_levels_persist && step.order != PilotOrder::Break {
            self.ships[me].is.break_levels = 0;
        }
        match step.order {
            PilotOrder::Offensive | PilotOrder::Ram => {
                self.manoeuvre(me, Stance::Offensive, false, false);
                if step.order == PilotOrder::Ram {
                    self.ram(me);
                }
            }
            PilotOrder::Defensive => {
                self.manoeuvre(me, Stance::Defensive, false, false);
            }
            PilotOrder::Break => self.break_away(me),
            order => self.without_a_manoeuvre(me, order, pilot),
        }
    }

    #[inline(always)]
    fn legal(&self, me: usize, order: PilotOrder) -> bool {
        let ship = &self.ships[me];
        let free_to_turn = !self.battle.rules.harpoon_locks_steady || ship.is.harpooned == 0;
        match order {
            PilotOrder::Steady | PilotOrder::PowerDown => true,
            PilotOrder::Offensive | PilotOrder::Defensive => free_to_turn,
            PilotOrder::Break => ship.is.harpooned == 0 && !self.grappled(me),
            PilotOrder::Ram => free_to_turn && !self.grappled(me) && self.engaged_enemies(me) > 0,
            PilotOrder::BreakFree => self.grappled(me),
            PilotOrder::Ability => {
                let uses = ship.plan.ship.ability.as_ref().and_then(|ability| ability.uses);
                uses.is_none_or(|uses| ship.is.abilities_used < uses)
            }
        }
    }

    /// A roll of the pilot's. If `succeeds` refuses it, Heroic Inspiration rolls one die again.
    #[inline(always)]
    pub fn piloting_roll(
        &mut self,
        me: usize,
        (advantage, disadvantage): (bool, bool),
        dc: i32,
        dice: &mut D::Stream,
        succeeds: impl Fn(Check) -> bool,
    ) -> Check {
        let ship = &mut self.ships[me];
        let edge = Edge::of(advantage, disadvantage | (ship.is.sheared > 0));
        let faces = dice.d20s(edge);
        let mut check = Check { face: edge.keep(faces), edge, bonus: 0, dc };
        let Some(pilot) = &mut ship.pilot else { return check };
        check.bonus = pilot.bonus;
        if pilot.inspired && !succeeds(check) {
            pilot.inspired = false;
            let (failed, rolled) = (check.face, dice.d20(Edge::Plain));
            check.face = edge.keep([rolled, faces[0].max(faces[1])]);
            self.see(Happening::Inspiration { ship: me, failed, rolled });
        }
        check
    }

    /// Says whether the check succeeded.
    #[inline(always)]
    fn manoeuvre(
        &mut self,
        me: usize,
        stance: Stance,
        advantage: bool,
        disadvantage: bool,
    ) -> bool {
        let (rules, is) = (self.battle.rules, self.ships[me].is);
        let dc = rules.manoeuvre_dc_against(self.engaged_enemies(me));
        let edge = (advantage, disadvantage | (is.discord > 0));
        let check = self.piloting_roll(
            me,
            edge,
            dc,
            &mut self.dice_for(me, Purpose::Manoeuvre, 0),
            Check::passed,
        );
        self.see(Happening::Manoeuvre { ship: me, stance, check });
        self.set_stance(me, rules.stance_after(check, is.stance, stance));
        check.passed()
    }

    #[inline(never)]
    fn break_away(&mut self, me: usize) {
        let speed = |ship: usize| u64::from(self.ships[ship].plan.ship.speed);
        let mut enemies = self.battle.by_speed[self.ships[me].side ^ 1].iter();
        let fastest =
            enemies.find(|&&enemy| !self.ships[enemy].is.out).map_or(0, |&enemy| speed(enemy));
        let outruns =
            |fast, slow| 100 * fast > u64::from(self.battle.rules.break_speed_percent) * slow;
        if !self.manoeuvre(
            me,
            Stance::Break,
            outruns(speed(me), fastest),
            outruns(fastest, speed(me)),
        ) {
            return;
        }
        self.ships[me].is.break_levels += 1;
        let levels = self.ships[me].is.break_levels;
        self.see(Happening::BreakLevel { ship: me, levels });
        let any_enemy_in = |stances: &[Stance]| {
            self.weakest(me, |enemy| stances.contains(&enemy.is.stance)).is_some()
        };
        if self.weakest(me, |enemy| enemy.is.break_levels == 0).is_none()
            || (levels >= 2 && !any_enemy_in(&[Stance::Steady, Stance::Offensive]))
            || (levels >= 3 && !any_enemy_in(&[Stance::Offensive]))
            || levels >= 4
        {
            self.put_out(me, Fate::BrokeAway);
        }
    }

    #[inline(never)]
    fn without_a_manoeuvre(&mut self, me: usize, order: PilotOrder, pilot: Pilot) {
        self.set_stance(me, Stance::Steady);
        match order {
            PilotOrder::BreakFree => {
                let (dc, mut dice) =
                    (self.battle.rules.grapple_dc, self.dice_for(me, Purpose::Manoeuvre, 0));
                let check = self.piloting_roll(me, (false, false), dc, &mut dice, Check::passed);
                self.see(Happening::BreakFree { ship: me, check });
                self.ships[me].is.grappled_by.take_if(|_| check.passed());
            }
            PilotOrder::Ability => self.use_ability(me, pilot),
            PilotOrder::PowerDown => {
                let exhaustion = self.ships[me].plan.ship.hours_on_helm / HOURS_PER_EXHAUSTION;
                self.see(Happening::PoweredDown { ship: me, exhaustion });
                self.lose_pilot(me);
            }
            _ => {}
        }
    }

    fn use_ability(&mut self, me: usize, pilot: Pilot) {
        let ship = &mut self.ships[me];
        let (plan, hindered) = (ship.plan, ship.is.sheared > 0);
        let Some(ability) = &plan.ship.ability else { return };
        ship.is.abilities_used += 1;
        self.see(Happening::Ability { ship: me, kind: ability.kind });
        match (ability.kind, &plan.great_gun) {
            (AbilityKind::Teleport, _) => self.put_out(me, Fate::Teleported),
            (AbilityKind::Cloak, _) => self.ships[me].is.cloaked = true,
            (AbilityKind::GreatGun, Some(siege)) => {
                let Pilot { officer, proficiency, .. } = pilot;
                let shooter = Shooter { ship: me, officer, proficiency, hindered, at_crew: false };
                self.shoot(shooter, std::slice::from_ref(siege), Shot::new(0, false), 0);
                self.so_far.shots = 1;
            }
            (AbilityKind::GreatGun, None) => {}
        }
    }

    pub fn lose_pilot(&mut self, ship: usize) {
        if self.ships[ship].pilot.take().is_some() {
            self.ships[ship].hands.relieve_pilot();
            self.set_stance(ship, Stance::Steady);
        }
    }
}
