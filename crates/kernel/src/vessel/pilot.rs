//! The pilot's order: Manoeuvres, stances and the Unique Ability.

use fearless_simd_macros::simd;

use super::Fight;
use super::armament::Shot;
use super::conditions::Condition;
use super::event::{Event, TELEPORTED};
use super::fields::{BREAK_LEVELS, CLOAKED, GRAPPLED_BY, PILOT, STANCE, Stance};
use super::language::PilotOrder;
use super::spec::AbilityKind;
use crate::condition::StockCondition;
use crate::dice::{Purpose, Reason, RollModes};
use crate::lanes::{Col, Lanes, Mask};
use crate::policy::PolicyList;
use crate::ships::Party::{self, Foe, Me};

impl<L: Lanes> Fight<'_, '_, L> {
    #[inline(always)]
    pub(super) fn pilot_turn(&mut self, on: Mask<L>) {
        let on = on & self[PILOT].gt(0);
        let stopped = self.stopped(on, PolicyList::Pilot);
        let undecided = self.run_pilot_list(
            on & !stopped,
            &self.template.pilot_steps,
            #[inline(always)]
            |fight, on, order| fight.may_take(on, order),
            #[inline(always)]
            |fight, on, step| fight.take_order(on, step.order),
        );
        self.become_steady(undecided | stopped, Me, "its pilot takes no order");
    }

    /// The lanes of `on` in which an order is legal.
    #[inline(always)]
    fn may_take(&self, on: Mask<L>, order: PilotOrder) -> Mask<L> {
        let harpooned = self[Condition::Harpooned.field()].gt(0);
        let free_to_turn = on & !harpooned.only_if(self.matchup.rules.harpoon_locks_steady);
        match (order, self.template.abilities_left) {
            (PilotOrder::Steady | PilotOrder::PowerDown, _) | (PilotOrder::Ability, None) => on,
            (PilotOrder::Offensive | PilotOrder::Defensive, _) => free_to_turn,
            (PilotOrder::Break, _) => on & !harpooned & !self.grappled(on, Me),
            (PilotOrder::Ram, _) => {
                free_to_turn & !self.grappled(on, Me) & self.engaged_enemies(on).gt(0)
            }
            (PilotOrder::BreakFree, _) => self.grappled(on, Me),
            (PilotOrder::Ability, Some(left)) => on & self[left].gt(0),
        }
    }

    #[inline(always)]
    fn take_order(&mut self, on: Mask<L>, order: PilotOrder) {
        if !self.matchup.rules.break_levels_persist && order != PilotOrder::Break {
            self[BREAK_LEVELS].set(on, 0);
        }
        let normal = RollModes::normal(self.lanes);
        match order {
            PilotOrder::Offensive => _ = self.manoeuvre(on, Stance::Offensive, normal),
            PilotOrder::Defensive => _ = self.manoeuvre(on, Stance::Defensive, normal),
            PilotOrder::Ram => {
                self.manoeuvre(on, Stance::Offensive, normal);
                self.ram(on & self[STANCE].eq(Stance::Offensive));
            }
            PilotOrder::Break => self.break_away(on),
            _ => self.take_order_without_manoeuvre(on, order),
        }
    }

    /// Counts the enemies whose stance is not Break.
    #[inline(always)]
    fn engaged_enemies(&self, on: Mask<L>) -> Col<L> {
        self.ships.count_engaged(
            on,
            #[inline(always)]
            |ships| ships.get(Foe, STANCE).ne(Stance::Break),
        )
    }

    /// Changes a ship's stance. A replay mentions the change only if there is a `why`.
    #[inline(always)]
    fn set_stance(&mut self, on: Mask<L>, party: Party, stance: Col<L>, why: Option<&str>) {
        let (was, is_break) = (self.ships.get(party, STANCE), stance.eq(Stance::Break));
        let changed = on & was.ne(stance);
        self.ships.disengage(changed & (is_break | was.eq(Stance::Break)), party, is_break);
        if let Some(why) = why {
            self.emit(changed, Event::StanceChanged { party, stance, why });
        }
        self.ships.set(changed, party, STANCE, stance);
    }

    #[inline(always)]
    pub(super) fn become_steady(&mut self, on: Mask<L>, party: Party, why: &str) {
        self.set_stance(on, party, Col::splat(self.lanes, Stance::Steady), Some(why));
    }

    /// The pilot tries for a stance. Returns the lanes in which the check succeeds.
    #[simd]
    pub(super) fn manoeuvre(
        &mut self,
        on: Mask<L>,
        stance: Stance,
        modes: RollModes<L>,
    ) -> Mask<L> {
        let rules = self.matchup.rules;
        let dc = self.engaged_enemies(on) * rules.manoeuvre_dc_per_foe + rules.manoeuvre_dc;
        let modes =
            modes.with_disadvantage(self[Condition::Discord.field()].gt(0), Reason::Discord);
        let d20 =
            self.piloting_roll(on, &self.dice.for_purpose(Purpose::Manoeuvre), modes, dc, false);
        self.emit(on, Event::Manoeuvre { stance, d20: &d20 });
        let on_failure =
            on.only_if(rules.failed_manoeuvre_keeps_stance).select(self[STANCE], Stance::Steady);
        let why = (self.narrator().is_some() && !d20.passed().contains(0))
            .then_some("the manoeuvre failed");
        self.set_stance(on, Me, d20.passed().select(stance, on_failure), why);
        on & d20.passed()
    }

    #[simd]
    fn take_order_without_manoeuvre(&mut self, on: Mask<L>, order: PilotOrder) {
        self.become_steady(on, Me, "its pilot makes no manoeuvre");
        match order {
            PilotOrder::BreakFree => {
                let dice = self.dice.for_purpose(Purpose::Manoeuvre);
                let dc = Col::splat(self.lanes, self.matchup.rules.grapple_dc);
                let d20 = self.piloting_roll(on, &dice, RollModes::normal(self.lanes), dc, false);
                self.emit(on, Event::BreakFree { d20: &d20 });
                self[GRAPPLED_BY].set(on & d20.passed(), 0);
            }
            PilotOrder::Ability => self.unique_ability(on),
            PilotOrder::PowerDown => on.iter().for_each(|lane| self.power_down_helm(lane)),
            _ => {}
        }
    }

    #[inline(always)]
    fn unique_ability(&mut self, on: Mask<L>) {
        let template = self.template;
        let Some(ability) = &template.ship.ability else { return };
        if let Some(left) = template.abilities_left {
            self[left].sub_where(on, 1);
        }
        self.emit(on, Event::Ability { kind: ability.kind });
        match ability.kind {
            AbilityKind::Teleport => self.put_out(on, Me, TELEPORTED),
            AbilityKind::Cloak => self[CLOAKED].set(on, 1),
            AbilityKind::GreatGun => {
                self.acting_hand = self.pilots_stat(|pilot| pilot.person.into());
                let shot = Shot {
                    weapons: template.great_gun.as_slice(),
                    weapon: Col::splat(self.lanes, 0),
                    has_target: Mask::none(self.lanes),
                    is_sheared: self[Condition::RiggingSheared.field()].gt(0),
                };
                self.siege_attack(on, &shot, false);
            }
        }
    }
}
