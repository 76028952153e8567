//! Whoever is at the helm: their rolls, their exhaustion, and who takes over from them.

use fearless_simd_macros::simd;

use super::Fight;
use super::conditions::Condition;
use super::event::Event;
use super::fields::{FIRST_PILOT, INSPIRED, PILOT, SPARE_PILOT};
use super::spec::{FATAL_EXHAUSTION, Place};
use super::template::Pilot;
use crate::condition::StockCondition;
use crate::dice::{D20, LaneDice, Purpose, Reason, RollModes};
use crate::lanes::{Col, Lanes, Mask};
use crate::ships::Party::{self, Me};

const HOURS_PER_EXHAUSTION: u32 = 8;
const SHOCK_EXHAUSTION: u32 = 2;
const ACTIONS_TO_REPLACE_PILOT: u32 = 2;

impl<'a, L: Lanes> Fight<'a, '_, L> {
    /// Gives a stat of the pilot who is at the acting ship's helm.
    #[inline(always)]
    pub(super) fn pilots_stat(&self, of: impl Fn(&Pilot) -> i32) -> Col<L> {
        self[PILOT]
            .eq(FIRST_PILOT)
            .select(of(&self.template.first_pilot), of(&self.template.spare_pilot))
    }

    /// Makes a check or an attack roll for the pilot. If it fails, Heroic Inspiration rolls one die again.
    #[inline(always)]
    pub(super) fn piloting_roll(
        &mut self,
        on: Mask<L>,
        dice: &LaneDice<L>,
        modes: RollModes<L>,
        dc: Col<L>,
        is_attack: bool,
    ) -> D20<L> {
        let modes =
            modes.with_disadvantage(self[Condition::RiggingSheared.field()].gt(0), Reason::Sheared);
        let mut d20 =
            dice.d20(on, Purpose::Attack, modes, self.pilots_stat(|pilot| pilot.bonus), dc);
        let succeeds = if is_attack { d20.attack(on).hit } else { d20.passed() };
        let (inspired, failed) = (on & !succeeds & self[INSPIRED].gt(0), d20.face);
        self[INSPIRED].set(inspired, 0);
        let rolled = dice.reroll(inspired, &mut d20);
        self.emit(inspired, Event::Inspiration { failed, rolled });
        d20
    }

    pub(super) fn power_down_helm(&mut self, lane: usize) {
        let exhaustion =
            self.pilot_in(lane, Me).map_or(0, |pilot| pilot.hours_on_helm / HOURS_PER_EXHAUSTION);
        self.emit_in(lane, Event::PoweredDown { exhaustion });
        self.leave_helm(lane, Me, exhaustion);
    }

    pub(super) fn spelljammer_shock(&mut self, lane: usize, party: Party) {
        self.leave_helm(lane, party, SHOCK_EXHAUSTION);
    }

    fn pilot_in(&self, lane: usize, party: Party) -> Option<&'a Pilot> {
        let template = self.template_in(lane, party);
        match self.ships.get_in(lane, party, PILOT) as i32 {
            FIRST_PILOT => Some(&template.first_pilot),
            SPARE_PILOT => Some(&template.spare_pilot),
            _ => None,
        }
    }

    /// The pilot leaves the helm for good, with more `levels` of exhaustion, which may kill them.
    fn leave_helm(&mut self, lane: usize, party: Party, levels: u32) {
        let hands = &self.scalar_state(lane, party).hands;
        let Some((pilot, index)) = self.pilot_in(lane, party).zip(hands.pilot()) else { return };
        if pilot.exhaustion + levels < FATAL_EXHAUSTION {
            return self.lose_pilot(self.lanes, lane, party);
        }
        self.emit_in(lane, Event::Exhausted { party, levels: pilot.exhaustion + levels });
        self.wound(lane, party, (Place::Inside, index), None);
    }

    /// A ship with no pilot at the helm is Steady from that moment.
    #[simd]
    pub(super) fn lose_pilot(&mut self, lanes: L, lane: usize, party: Party) {
        self.scalar_state_mut(lane, party).hands.relieve_pilot();
        self.ships.set_in(lane, party, PILOT, 0);
        self.ships.set_in(lane, party, INSPIRED, 0);
        self.become_steady(Mask::single(lanes, lane), party, "it has no pilot");
    }

    /// A spare pilot takes an empty helm, if the crew has enough `actions`. Returns the actions spent.
    #[inline(always)]
    pub(super) fn replace_pilot(&mut self, on: Mask<L>, actions: Col<L>) -> Col<L> {
        let mut spent = Col::splat(self.lanes, 0);
        for lane in (on & self[PILOT].eq(0) & actions.ge(ACTIONS_TO_REPLACE_PILOT)).iter() {
            if self.scalar_state_mut(lane, Me).hands.promote_spare() {
                self.update_crew_fields(lane, Me);
                self.ships.set_in(lane, Me, PILOT, SPARE_PILOT);
                spent.set_lane(lane, ACTIONS_TO_REPLACE_PILOT.into());
            }
        }
        spent
    }
}
