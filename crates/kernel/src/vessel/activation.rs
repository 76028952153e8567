//! A vessel's activation: its Fire, its pilot, and then its crew.

use fearless_simd_macros::simd;

use super::Fight;
use super::conditions::Condition;
use super::event::{Event, Source};
use super::fields::{ACTIONS, CLOAKED, STANCE, STUNNED};
use super::template::ActivationCounts;
use crate::condition::StockCondition;
use crate::dice::Purpose;
use crate::house::Defence;
use crate::lanes::{Col, Lanes, Mask};
use crate::policy::PolicyList;
use crate::ships::HP;
use crate::ships::Party::Me;

const FIRE_DAMAGE_TYPE: &str = "fire";

impl<L: Lanes> Fight<'_, '_, L> {
    /// A vessel has one turn in a round, which is its activation.
    #[simd]
    pub(super) fn take_turn(&mut self, mut on: Mask<L>, _turn: usize) {
        let ActivationCounts { shots, repairs, discord_checks } = self.template.counts;
        for field in [shots, repairs, discord_checks, CLOAKED] {
            self[field].set(on, 0);
        }
        let burning = on & self[Condition::Fire.field()].gt(0);
        if !burning.is_empty() {
            self.burn(burning);
        }
        self.pilot_turn(on & self.can_act());
        on &= self.can_act();
        self.emit(on, Event::StanceSettled { stance: self[STANCE] });
        self.crew_turn(on);
    }

    /// Every stunned hand recovers.
    #[inline(always)]
    pub(super) fn end_turn(&mut self, on: Mask<L>) {
        for lane in (on & self[STUNNED].gt(0)).iter() {
            self.scalar_state_mut(lane, Me).hands.recover();
            self.update_crew_fields(lane, Me);
        }
        self[STUNNED].set(on, 0);
    }

    /// This game has no rules of its own for the end of a round.
    #[inline(always)]
    pub(super) fn end_round(&mut self, _on: Mask<L>) {}

    /// Fire damage is rolled for each level of Fire, and is dealt as one hit.
    #[simd]
    fn burn(&mut self, on: Mask<L>) {
        let (fire, rules) = (&self.matchup.fire, self.matchup.rules);
        let threshold = on.only_if(!rules.fire_ignores_threshold).then(self.threshold(Me));
        let resists = self.template.ship.house_keys.has(Defence::Resistant, FIRE_DAMAGE_TYPE);
        let rolled = Col::from_fn(on.only_if(fire.max_result(false) > 0), |lane| {
            // Levels can run into millions, so the rolling stops once the ship is sure to be wrecked.
            let hp = self[HP].lane(lane) + self.shield_levels(lane, Me);
            let fatal = hp.max(threshold.lane(lane)) * if resists { 2 } else { 1 };
            let (mut damage, mut levels) = (0, self[Condition::Fire.field()].lane(lane));
            let mut dice = self.dice.stream(lane, Purpose::Fire);
            while levels > 0 && damage < fatal {
                damage += i64::from(dice.roll(fire, false));
                levels -= 1;
            }
            damage
        });
        let damage = self.damage_after_defences(Me, FIRE_DAMAGE_TYPE, rolled);
        self.take_damage(on, Me, Source::Fire, damage, threshold);
        self.resolve_wrecks(on);
    }

    /// The named characters and the ordinary crew each follow the crew's list, in their order of initiative. A
    /// named character's own orders come before that list.
    #[inline(always)]
    fn crew_turn(&mut self, on: Mask<L>) {
        let template = self.template;
        let crews_actions = self.modified(Me, self[ACTIONS], &self.house.actions);
        self.ready_weapons(on);
        self.acting_hand = Col::splat(self.lanes, 0);
        let working = on & !self.stopped(on, PolicyList::Crew);
        if template.crew_turns == 0 {
            self.run_crew_list(working, &template.crew_steps, crews_actions);
        }
        for turn in 0..template.crew_turns {
            let mut actions = crews_actions;
            for lane in working.iter() {
                let state = self.scalar_state_mut(lane, Me);
                if turn == 0 {
                    state.able_officers = state.hands.able_officers();
                }
                let person = usize::from(state.initiative_order[turn].1);
                if let Some(officer) = person.checked_sub(1) {
                    actions.set_lane(lane, state.able_officers.contains(officer).into());
                }
                self.acting_hand.set_lane(lane, person as i64);
            }
            for (person, orders) in &template.own_orders {
                actions =
                    self.run_crew_list(working & self.acting_hand.eq(*person), orders, actions);
            }
            self.run_crew_list(working, &template.crew_steps, actions);
        }
    }
}
