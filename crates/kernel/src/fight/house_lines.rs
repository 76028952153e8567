//! Works out one line of a house rule, and does what it says to one ship.

use fearless_simd_macros::simd;

use super::recording::LaneRecorder;
use super::rules::Rules;
use super::state::Fight;
use crate::LineOwner;
use crate::counter::CommonCounter;
use crate::dice::Purpose;
use crate::house::{CompiledLine, LineList, Verb};
use crate::keyword::Keyword;
use crate::lanes::{Col, Lanes, Mask};
use crate::limits;
use crate::outcome::Fate;
use crate::seating::Side;
use crate::ships::Party::{self, Me};
use crate::ships::{HANDS, HP};

const WRECKED: &Fate = &Fate::wrecked("wrecked by a house rule");
const SURRENDERED: &Fate = &Fate::lost("forced to surrender");
const FLED: &Fate = &Fate::fled("in flight under a house rule");
const BEATEN: &Fate = &Fate::lost("beaten by a house rule");

impl<L: Lanes, M: Rules> Fight<'_, L, M> {
    /// Tests a line's condition, and counts and narrates the line. Returns the lanes in which it runs, and its
    /// amount there.
    #[inline(always)]
    pub(super) fn evaluate_line(
        &mut self,
        on: Mask<L>,
        list: &LineList<M::Language>,
        line: &CompiledLine<M::Language>,
    ) -> (Mask<L>, Col<L>) {
        let on = self.where_true(on, &line.condition);
        let amount = self.amount_of(on, line);
        self.count_for_house_rule(self.ships.side, line.runs_counter, on.then(1));
        self.narrate_line(self.ships.seat(0, Me), list, line, !on.is_empty());
        (on, amount)
    }

    /// Works out a line's amount, which is 0 outside `on`. A line that has none has what its verb implies.
    #[inline(always)]
    pub(super) fn amount_of(&mut self, on: Mask<L>, line: &CompiledLine<M::Language>) -> Col<L> {
        match (&line.amount, &line.verb) {
            _ if on.is_empty() => on.then(0),
            (Some(amount), _) => {
                let most = L::SAFE_MAX.min(limits::NUMBER.into());
                on.then(self.evaluate(on, amount).max(-most).min(most))
            }
            (None, Verb::Loses(_)) => on.then(L::MAX),
            (None, _) => on.then(1),
        }
    }

    /// Does what a line says to a ship that is still in. The line's counters are those of the side `owner`. It runs
    /// no `on_gain`, and returns the lanes in which the ship has gained something.
    #[simd]
    pub(super) fn apply_line(
        &mut self,
        on: Mask<L>,
        whom: Party,
        line: &CompiledLine<M::Language>,
        amount: Col<L>,
        owner: Side,
    ) -> Mask<L> {
        let mut counted = None;
        match line.verb {
            Verb::Gains(condition) => {
                let on = self.may_gain(on, whom, condition);
                self.add_condition(on, whom, condition, amount);
                return on;
            }
            Verb::Takes(ref damage_type) => {
                counted = Some(self.takes(on, whom, amount, damage_type.as_deref().unwrap_or("")))
            }
            Verb::Heals => counted = Some(self.heals(on, whom, amount)),
            Verb::Loses(condition) => self.lose_condition(on, whom, condition, amount),
            Verb::LosesHands => counted = Some(self.loses_hands(on, whom, amount)),
            Verb::Surrenders => self.put_out(on, whom, SURRENDERED),
            Verb::Flees => self.put_out(on, whom, FLED),
            Verb::Wins => self.put_side_out(on, !whom, BEATEN),
            Verb::AddsDamage => {
                unreachable!("an amount is added to its hit, and does nothing itself")
            }
        }
        if let Some(counted) = counted {
            self.count_for_house_rule(owner, line.amount_counter(), counted);
        }
        Mask::none(self.lanes)
    }

    /// Damage from a line ignores the threshold, rolls on no table, and triggers no `on_struck`. Returns the HP lost.
    #[inline(always)]
    fn takes(&mut self, on: Mask<L>, whom: Party, damage: Col<L>, damage_type: &str) -> Col<L> {
        let hp = self.ships.get(whom, HP);
        let (dealt, immune) = self.apply_defences(whom, damage_type, damage);
        let immune =
            immune | self.stat(whom, |ship| self.matchup.is_immune(ship, damage_type)).gt(0);
        let taken = self.apply_shields(on & !immune, whom, [damage, dealt], immune).taken;
        let counter = M::COMMON_COUNTERS.of(CommonCounter::HouseRuleDamage);
        LaneRecorder::new(self, on).damage(whom, counter, taken);
        self.narrate_effect_on(whom, || {
            format!("takes {}, and has {} HP left", taken.lane(0), self.hp_after(whom, taken))
        });
        self.lose_hp(on, whom, taken, WRECKED);
        taken.min(hp)
    }

    #[inline(always)]
    fn heals(&mut self, on: Mask<L>, whom: Party, hp: Col<L>) -> Col<L> {
        let healed = self.heal(on, whom, hp);
        self.narrate_effect_on(whom, || {
            format!("heals {}, and has {} HP", healed.lane(0), self.ships.get_in(0, whom, HP))
        });
        healed
    }

    #[inline(always)]
    fn loses_hands(&mut self, on: Mask<L>, whom: Party, hands: Col<L>) -> Col<L> {
        let (lost, dice) =
            (on.then(hands.min(self.ships.get(whom, HANDS))), self.next_line_dice(on));
        for lane in on.iter() {
            let mut dice = dice.stream(lane, Purpose::Victim);
            (0..lost.lane(lane)).for_each(|_| M::lose_a_hand(self, lane, whom, &mut dice));
        }
        lost
    }

    /// Narrates a line of the ship in `seat`. A line that does not run is narrated only if it rolled dice.
    #[inline(always)]
    pub(super) fn narrate_line(
        &self,
        seat: usize,
        list: &LineList<M::Language>,
        line: &CompiledLine<M::Language>,
        runs: bool,
    ) {
        let Some(narrator) = self.narrator() else { return };
        let rolls = narrator.line_rolls.take().join(", ");
        let rolls = match (runs, rolls.is_empty()) {
            (true, true) => String::new(),
            (true, false) => format!(" ({rolls})"),
            (false, false) => format!(" ({rolls}, so it does not)"),
            (false, true) => return,
        };
        let owner = match list.trigger.row().context.owner {
            LineOwner::Nobody => "The rules".into(),
            _ => format!("{}'s {}", narrator.name(seat), list.owner),
        };
        narrator.action(format!("{owner}, {}: {}{rolls}", list.trigger.name(), line.text));
    }
}
