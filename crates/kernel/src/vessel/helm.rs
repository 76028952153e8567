//! Whoever is at the helm: their rolls, their exhaustion, and who takes over.

use fearless_simd_macros::simd;

use super::Fight;
use super::event::Happening;
use super::fields::{FIRST_PILOT, INSPIRED, PILOT, SHEARED, SPARE_PILOT, STEADY};
use super::plan::Pilot;
use super::spec::{FATAL_EXHAUSTION, Place};
use crate::dice::{Cup, D20, Edges, Purpose, Reason};
use crate::fight::Party::{self, Me};
use crate::lanes::{Col, Lanes, Mask};

const HOURS_PER_EXHAUSTION: u32 = 8;
const SHOCK_EXHAUSTION: u32 = 2;
const ACTIONS_TO_REPLACE_PILOT: u32 = 2;

impl<'a, L: Lanes> Fight<'a, '_, L> {
    /// A stat of the pilot at the helm.
    #[inline(always)]
    pub(super) fn pilots(&self, of: impl Fn(&Pilot) -> i32) -> Col<L> {
        self[PILOT].eq(FIRST_PILOT).pick(of(&self.plan.first_pilot), of(&self.plan.spare_pilot))
    }

    /// Any roll of the pilot's. If it fails, Heroic Inspiration rolls one die again.
    #[inline(always)]
    pub(super) fn piloting_roll(
        &mut self,
        on: Mask<L>,
        dice: &Cup<L>,
        edges: Edges<L>,
        dc: Col<L>,
        is_attack: bool,
    ) -> D20<L> {
        let edges = edges.hindered(self[SHEARED].gt(0), Reason::Sheared);
        let mut d20 = dice.d20(on, Purpose::Attack, edges, self.pilots(|pilot| pilot.bonus), dc);
        let (failed, succeeds) =
            (d20.face, if is_attack { d20.attack(on).hit } else { d20.passed() });
        let inspired = on & !succeeds & self[INSPIRED].gt(0);
        self[INSPIRED].set(inspired, 0);
        let rolled = dice.reroll(inspired, &mut d20);
        self.see(inspired, Happening::Inspiration { failed, rolled });
        d20
    }

    pub(super) fn power_down_helm(&mut self, lane: usize) {
        let exhaustion =
            self.pilot_in(lane, Me).map_or(0, |pilot| pilot.hours_on_helm / HOURS_PER_EXHAUSTION);
        self.see_in(lane, Happening::PoweredDown { exhaustion });
        self.leave_helm(lane, Me, exhaustion);
    }

    pub(super) fn spelljammer_shock(&mut self, lane: usize, party: Party) {
        self.leave_helm(lane, party, SHOCK_EXHAUSTION);
    }

    fn pilot_in(&self, lane: usize, party: Party) -> Option<&'a Pilot> {
        let plan = self.plan_in(lane, party);
        match self.cell(lane, party, PILOT) as i32 {
            FIRST_PILOT => Some(&plan.first_pilot),
            SPARE_PILOT => Some(&plan.spare_pilot),
            _ => None,
        }
    }

    /// The pilot leaves it for good with more levels of exhaustion, which may kill them.
    fn leave_helm(&mut self, lane: usize, party: Party, levels: u32) {
        let hands = &self.hold(lane, party).hands;
        let Some((pilot, at)) = self.pilot_in(lane, party).zip(hands.pilot()) else { return };
        if pilot.exhaustion + levels < FATAL_EXHAUSTION {
            return self.lose_pilot(self.lanes, lane, party);
        }
        self.see_in(lane, Happening::Exhausted { party, levels: pilot.exhaustion + levels });
        self.wound(lane, party, (Place::Inside, at), None);
    }

    /// A ship with no pilot at the helm is Steady from that moment.
    #[simd]
    pub(super) fn lose_pilot(&mut self, lanes: L, lane: usize, party: Party) {
        self.hold_mut(lane, party).hands.relieve_pilot();
        self.put(lane, party, PILOT, 0);
        self.put(lane, party, INSPIRED, 0);
        self.set_stance(
            Mask::only(lanes, lane),
            party,
            Col::all(lanes, STEADY),
            Some("it has no pilot"),
        );
    }

    #[inline(always)]
    pub(super) fn replace_pilot(&mut self, on: Mask<L>, actions: Col<L>) -> Col<L> {
        let mut spent = Col::all(self.lanes, 0);
        for lane in (on & self[PILOT].eq(0) & actions.ge(ACTIONS_TO_REPLACE_PILOT)).each() {
            if self.hold_mut(lane, Me).hands.promote_spare() {
                self.call_the_roll(lane, Me);
                self.put(lane, Me, PILOT, SPARE_PILOT);
                spent.put(lane, ACTIONS_TO_REPLACE_PILOT.into());
            }
        }
        spent
    }
}
