//! Carries out one line of a house rule.

use fearless_simd_macros::simd;

use super::recording::LaneRecorder;
use super::rules::Rules;
use super::state::Fight;
use crate::counter::CommonCounter;
use crate::dice::Purpose;
use crate::house::{CompiledLine, LineList, Verb};
use crate::keyword::Keyword;
use crate::lanes::{Col, Lanes, Mask};
use crate::limits;
use crate::outcome::Fate;
use crate::ships::Party::Me;
use crate::ships::{HANDS, HP};

const WRECKED: &Fate = &Fate::wrecked("wrecked by a house rule");
const SURRENDERED: &Fate = &Fate::lost("forced to surrender");
const FLED: &Fate = &Fate::fled("in flight under a house rule");
const BEATEN: &Fate = &Fate::lost("beaten by a house rule");

impl<L: Lanes, M: Rules> Fight<'_, L, M> {
    /// Carries out a line of `list` in the lanes where its condition is true.
    #[simd]
    pub(super) fn run_line(
        &mut self,
        on: Mask<L>,
        list: &LineList<M::Language>,
        line: &CompiledLine<M::Language>,
    ) {
        let on = self.where_true(on, &line.condition);
        if on.is_empty() {
            return self.narrate_line(list, line, false);
        }
        let most = L::SAFE_MAX.min(limits::NUMBER.into());
        let amount = match (&line.amount, &line.verb) {
            (Some(amount), _) => self.evaluate(on, amount).max(0).min(most),
            (None, Verb::Loses(_)) => Col::splat(self.lanes, L::MAX),
            (None, _) => Col::splat(self.lanes, 1),
        };
        self.count_for_house_rule(Me, line.runs_counter, on.then(1));
        self.narrate_line(list, line, true);
        let (whom, on) = (line.whom, on & amount.gt(0));
        if on.is_empty() {
            return;
        }
        match line.verb {
            Verb::Takes(ref damage_type) => {
                self.takes(on, line, amount, damage_type.as_deref().unwrap_or(""))
            }
            Verb::Heals => self.heals(on, line, amount),
            Verb::Gains(condition) => self.gain_condition(on, whom, condition, amount),
            Verb::Loses(condition) => self.lose_condition(on, whom, condition, amount),
            Verb::LosesHands => self.loses_hands(on, line, amount),
            Verb::Surrenders => self.put_out(on, whom, SURRENDERED),
            Verb::Flees => self.put_out(on, whom, FLED),
            Verb::Wins => self.put_side_out(on, !whom, BEATEN),
        }
    }

    /// Damage from a line ignores the threshold, rolls on no table, and triggers no `on_struck`.
    #[inline(always)]
    fn takes(
        &mut self,
        on: Mask<L>,
        line: &CompiledLine<M::Language>,
        damage: Col<L>,
        damage_type: &str,
    ) {
        let (whom, hp) = (line.whom, self.ships.get(line.whom, HP));
        let (damage, _) = self.apply_defences(whom, damage_type, damage);
        let is_immune = self.stat(whom, |ship| self.matchup.is_immune(ship, damage_type)).gt(0);
        let taken = (on & !is_immune).then(damage);
        self.count_for_house_rule(Me, line.amount_counter(), taken.min(hp));
        let counter = M::COMMON_COUNTERS.of(CommonCounter::HouseRuleDamage);
        LaneRecorder::new(self, on).damage(whom, counter, taken);
        self.narrate_effect_on(whom, || {
            let (taken, left) = (taken.lane(0), (hp.lane(0) - taken.lane(0)).max(0));
            format!("takes {taken}, and has {left} HP left")
        });
        self.lose_hp(on, whom, taken, WRECKED);
    }

    #[inline(always)]
    fn heals(&mut self, on: Mask<L>, line: &CompiledLine<M::Language>, hp: Col<L>) {
        let healed = self.heal(on, line.whom, hp);
        self.count_for_house_rule(Me, line.amount_counter(), healed);
        self.narrate_effect_on(line.whom, || {
            format!("heals {}, and has {} HP", healed.lane(0), self.ships.get_in(0, line.whom, HP))
        });
    }

    #[inline(always)]
    fn loses_hands(&mut self, on: Mask<L>, line: &CompiledLine<M::Language>, hands: Col<L>) {
        let (lost, dice) =
            (on.then(hands.min(self.ships.get(line.whom, HANDS))), self.next_line_dice(on));
        self.count_for_house_rule(Me, line.amount_counter(), lost);
        for lane in on.iter() {
            let mut dice = dice.stream(lane, Purpose::Victim);
            (0..lost.lane(lane)).for_each(|_| M::lose_a_hand(self, lane, line.whom, &mut dice));
        }
    }

    /// A line whose condition is false is narrated only if it rolled dice.
    #[inline(always)]
    fn narrate_line(
        &self,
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
        let (ship, trigger) = (narrator.name(self.ships.seat(0, Me)), list.trigger.name());
        narrator.action(format!("{ship}'s {}, {trigger}: {}{rolls}", list.owner, line.text));
    }
}
