//! Break: the manoeuvre by which a ship gains Break levels, and the levels that it needs to escape.

use fearless_simd_macros::simd;

use super::Fight;
use super::event::{BROKE_AWAY, Event};
use super::fields::{BREAK_LEVELS, STANCE, Stance};
use crate::dice::{Reason, RollModes};
use crate::lanes::{Col, Lanes, Mask};
use crate::ships::Party::{Foe, Me};

// The rulebook's escape table: the Break levels that a ship needs to get away from an enemy in each stance.
// One level is enough if every enemy has a Break level too.
const TO_ESCAPE_OFFENSIVE: i32 = 4;
const TO_ESCAPE_STEADY: i32 = 3;
const TO_ESCAPE_ANY_OTHER: i32 = 2;

impl<L: Lanes> Fight<'_, '_, L> {
    #[simd]
    pub(super) fn break_away(&mut self, on: Mask<L>) {
        let percent = i64::from(self.matchup.rules.break_speed_percent);
        let outruns = |fast: i64, slow: i64| 100 * fast > percent * slow;
        let is_faster = !self.any_enemy_at_speed(on, |own, enemy| !outruns(own, enemy));
        let is_slower = self.any_enemy_at_speed(on, |own, enemy| outruns(enemy, own));
        let modes = RollModes::normal(self.lanes)
            .with_advantage(is_faster, Reason::Speed)
            .with_disadvantage(is_slower, Reason::Speed);
        let on = self.manoeuvre(on, Stance::Break, modes);
        self[BREAK_LEVELS].add_where(on, 1);
        self.emit(on, Event::BreakLevel);

        let may_be_held = on & self[BREAK_LEVELS].lt(TO_ESCAPE_OFFENSIVE);
        let may_be_held = self.any_enemy_has_no_break_level(may_be_held);
        let is_held = self.any_enemys_stance_holds(may_be_held);
        self.put_out(on & !is_held, Me, BROKE_AWAY);
    }

    #[inline(always)]
    fn any_enemy_has_no_break_level(&mut self, on: Mask<L>) -> Mask<L> {
        self.find_weakest_where(
            on,
            None,
            #[inline(always)]
            |fight, _| fight.ships.get(Foe, BREAK_LEVELS).eq(0),
        )
    }

    /// The lanes in which some enemy's stance calls for more Break levels than the acting ship has.
    #[inline(always)]
    fn any_enemys_stance_holds(&mut self, on: Mask<L>) -> Mask<L> {
        self.find_weakest_where(
            on,
            None,
            #[inline(always)]
            |fight, _| fight[BREAK_LEVELS].lt(fight.levels_to_escape_foe()),
        )
    }

    #[inline(always)]
    fn levels_to_escape_foe(&self) -> Col<L> {
        let stance = self.ships.get(Foe, STANCE);
        let unless_offensive =
            stance.eq(Stance::Steady).select(TO_ESCAPE_STEADY, TO_ESCAPE_ANY_OTHER);
        stance.eq(Stance::Offensive).select(TO_ESCAPE_OFFENSIVE, unless_offensive)
    }

    /// The lanes in which the acting ship's speed and some enemy's speed are as `wanted`.
    #[simd]
    fn any_enemy_at_speed(&mut self, on: Mask<L>, wanted: impl Fn(i64, i64) -> bool) -> Mask<L> {
        if self.house.speed.is_empty() {
            return self.any_enemy(on, |enemy| {
                wanted(self.template.ship.speed.into(), enemy.ship.speed.into())
            });
        }
        self.find_weakest_where(
            on,
            None,
            #[inline(always)]
            |fight, on| {
                let (own, enemy) = (fight.speed(Me), fight.speed(Foe));
                Col::from_fn(on, |lane| wanted(own.lane(lane), enemy.lane(lane)).into()).gt(0)
            },
        )
    }
}
