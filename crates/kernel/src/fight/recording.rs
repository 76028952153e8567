//! How the rules report what happens: to a recorder for an explanation, or to a replay's narrator.

use fearless_simd_macros::simd;

use super::damage::HitResult;
use super::matchup::MatchupData;
use super::state::Fight;
use crate::counter::{CommonCounter, Counter};
use crate::crew_and_powers::PowerOutcome;
use crate::dice::Attack;
use crate::house::LineCounter;
use crate::lanes::{Col, Lanes, Mask};
use crate::narrator::Narrator;
use crate::outcome::Ending;
use crate::seating::Side;
use crate::ships::{HANDS, HP, Party};

/// A game's events, which can be counted or narrated.
pub(crate) trait Report<L: Lanes, M: MatchupData> {
    fn record(self, recorder: LaneRecorder<L, M>);
    /// Narrates the event, which happened in the first lane.
    fn narrate(self, fight: &Fight<L, M>, narrator: &Narrator);
}

/// Counts one event, for the lanes in which it happened.
pub(crate) struct LaneRecorder<'f, 'a, L: Lanes, M: MatchupData> {
    fight: &'f mut Fight<'a, L, M>,
    /// A bit for each of those lanes.
    lanes: u64,
}

impl<'f, 'a, L: Lanes, M: MatchupData> LaneRecorder<'f, 'a, L, M> {
    #[inline(always)]
    pub(super) fn new(fight: &'f mut Fight<'a, L, M>, on: Mask<L>) -> Self {
        Self { fight, lanes: on.bits() }
    }

    #[inline]
    pub fn add(&mut self, party: Party, counter: Counter, amount: u64) {
        if let Some(recorder) = &mut self.fight.recorder {
            recorder.add(self.fight.ships.side_of(party), counter, amount);
        }
    }

    /// Adds 1 for each lane in which the event happened.
    #[inline(always)]
    pub fn count(&mut self, party: Party, counter: Counter) {
        self.add(party, counter, self.lanes.count_ones().into());
    }

    #[inline(always)]
    pub fn count_where(&mut self, mask: Mask<L>, party: Party, counter: Counter) {
        self.add(party, counter, (self.lanes & mask.bits()).count_ones().into());
    }

    /// Adds up a column, which must be 0 in the lanes where the event did not happen.
    #[inline(always)]
    pub fn sum(&mut self, party: Party, counter: Counter, amount: Col<L>) {
        self.add(party, counter, amount.sum() as u64);
    }

    /// Counts damage before its HP are taken. What is more than the ship has left counts as overkill.
    #[inline(always)]
    pub fn damage(&mut self, party: Party, counter: Counter, taken: Col<L>) {
        let lost = taken.min(self.fight.ships.get(party, HP));
        self.sum(party, counter, lost);
        self.sum(party, M::COMMON_COUNTERS.of(CommonCounter::Overkill), taken - lost);
    }

    /// Counts whether a hit did damage or bounced off the threshold.
    #[inline(always)]
    pub fn hit(&mut self, party: Party, HitResult { taken, immune, absorbed, .. }: HitResult<L>) {
        let (counters, bounced) = (M::COMMON_COUNTERS, taken.eq(0) & !immune & !absorbed);
        self.count_where(taken.gt(0), party, counters.of(CommonCounter::HitsThatHarmed));
        self.count_where(bounced, party, counters.of(CommonCounter::HitsThatBounced));
    }

    #[inline(always)]
    pub fn repair(&mut self, healed: Col<L>) {
        self.sum(Party::Me, M::COMMON_COUNTERS.of(CommonCounter::Repaired), healed);
    }

    /// Counts a shot of the acting ship's, and notes whether it was the first of its duel.
    #[inline(always)]
    pub fn shot(&mut self, Attack { hit, critical }: Attack<L>) {
        let counters = M::COMMON_COUNTERS;
        self.count(Party::Me, counters.of(CommonCounter::Shots));
        self.count_where(hit, Party::Me, counters.of(CommonCounter::Hits));
        self.count_where(critical, Party::Me, counters.of(CommonCounter::Criticals));
        let (on, fight) = (Mask::from_bits(self.fight.lanes, self.lanes), &mut *self.fight);
        let Some(recorder) = &mut fight.recorder else { return };
        for lane in (on & fight.before_first_shot).iter() {
            recorder.shot(fight.ships.slot(lane), fight.ships.side);
        }
        fight.before_first_shot &= !on;
    }

    /// Counts the fall of a named character, for an event that happened in one lane.
    #[inline]
    pub fn fall(&mut self, party: Party, officer: Option<usize>) {
        if let (Some(recorder), Some(officer)) = (&mut self.fight.recorder, officer) {
            let seat = self.fight.ships.seat(self.lanes.trailing_zeros() as usize, party);
            recorder.fall(self.fight.seating.squadron_of[seat], officer);
        }
    }

    /// Counts what came of a chance to use one of the acting ship's spells or abilities.
    #[inline(always)]
    pub fn power_where(&mut self, mask: Mask<L>, power: usize, outcome: PowerOutcome) {
        if let Some(recorder) = &mut self.fight.recorder {
            let times = (self.lanes & mask.bits()).count_ones();
            recorder.power(self.fight.ships.squadron, power, outcome, times);
        }
    }

    #[inline(always)]
    pub fn power_used(&mut self, power: usize) {
        self.power_where(!Mask::none(self.fight.lanes), power, PowerOutcome::Taken);
    }

    /// Notes that the acting side has done one of the legend's factors, for an event in one lane.
    #[inline]
    pub fn factor(&mut self, factor: usize) {
        if let Some(recorder) = &mut self.fight.recorder {
            let ships = &self.fight.ships;
            recorder.factor(ships.slot(self.lanes.trailing_zeros() as usize), ships.side, factor);
        }
    }
}

impl<L: Lanes, M: MatchupData> Fight<'_, L, M> {
    /// Reports an event to the narrator or the recorder, if there is one.
    #[inline(always)]
    pub fn emit(&mut self, on: Mask<L>, event: impl Report<L, M>) {
        if let Some(narrator) = self.narrator() {
            if !on.is_empty() {
                event.narrate(self, narrator);
            }
        } else if self.recorder.is_some() {
            event.record(LaneRecorder::new(self, on));
        }
    }

    /// Reports an event that happened in one lane.
    #[inline(always)]
    pub fn emit_in(&mut self, lane: usize, event: impl Report<L, M>) {
        if let Some(narrator) = self.narrator() {
            event.narrate(self, narrator);
        } else if self.recorder.is_some() {
            event.record(LaneRecorder { fight: self, lanes: 1 << lane });
        }
    }

    /// Counts the runs of a line of the acting ship's policy, or of a named character's orders.
    #[inline(always)]
    pub(super) fn count_order(&mut self, on: Mask<L>, counter: LineCounter) {
        let (Some(recorder), ships) = (&mut self.recorder, &self.ships) else { return };
        match counter {
            LineCounter::Policy(line) => {
                recorder.policy_line(ships.squadron, line as usize, on.count())
            }
            LineCounter::House(counter) => {
                recorder.add_for_house_rule(ships.side, counter as usize, on.count().into())
            }
        }
    }

    /// Adds the sum of a column to one side's count in one of the house rules' counters.
    #[inline(always)]
    pub(super) fn count_for_house_rule(&mut self, side: Side, counter: usize, amount: Col<L>) {
        if let Some(recorder) = &mut self.recorder {
            recorder.add_for_house_rule(side, counter, amount.sum() as u64);
        }
    }

    /// Records which side has the smaller share of its full HP, at the end of a round.
    #[simd]
    pub(super) fn record_who_is_behind(&mut self, on: Mask<L>) {
        let (Some(recorder), ships) = (&mut self.recorder, &self.ships) else { return };
        let mut full = [0; 2];
        for (squadron, layout) in self.seating.squadrons.iter().zip(self.matchup.layouts()) {
            full[squadron.side as usize] += squadron.seats.len() as i64 * i64::from(layout.full_hp);
        }
        for lane in on.iter() {
            let hp = |side| self.seating.seats(side).map(|seat| ships.hp_in_or_to_come(lane, seat));
            let (a, b) = (hp(Side::A).sum::<i64>() * full[1], hp(Side::B).sum::<i64>() * full[0]);
            let behind = (a != b).then_some(if a < b { Side::A } else { Side::B });
            recorder.behind(ships.slot(lane), self.round.lane(lane) as u32, behind);
        }
    }

    pub(super) fn record_ending(&mut self, lane: usize, number: u64, ending: Ending) {
        let (Some(recorder), ships) = (&mut self.recorder, &self.ships) else { return };
        recorder.end_duel(ships.slot(lane), number, ending);
        for side in Side::BOTH.into_iter().filter(|&side| self.seating.waves(side) > 1) {
            recorder.waves_beaten(side, ships.waves_beaten(lane, side));
        }
        let Some(winner) = ending.outcome.winner() else { return };
        for seat in self.seating.seats(Side::BOTH[winner]) {
            let hp = ships.hp_in_or_to_come(lane, seat);
            if hp > 0 {
                recorder.survivor(number, winner, hp, ships.get_at_seat(lane, seat, HANDS));
            }
        }
    }
}
