//! Carries out a line about `allies`, `enemies` or `everyone`. Each of those ships in turn is the acting one.

use std::ops::Range;

use fearless_simd_macros::simd;

use super::rules::Rules;
use super::state::Fight;
use crate::LineOwner;
use crate::house::{CompiledLine, Group, LineList, PerShip, Verb};
use crate::lanes::{Col, Lanes, Mask};
use crate::seating::Side;
use crate::ships::Party::Me;
use crate::ships::{HP, POSITION, SEAT};

/// The ships that a line is about.
struct Members<L: Lanes> {
    seats: Range<usize>,
    /// The seat of the line's own ship, if that is left out.
    except: Option<Col<L>>,
    /// A position, and the most feet that a member can be from it.
    within: Option<(Col<L>, u32)>,
    /// The side that has the line. A line of `[rules]` has none, and counts for the side of each ship.
    owner: Option<Side>,
}

impl<L: Lanes, M: Rules> Fight<'_, L, M> {
    /// Works the line out for every ship of the group, and only then does what it says to each. Returns the
    /// lanes in which it has left some ship with an `on_gain` to run.
    #[simd]
    pub(super) fn run_line_about_group(
        &mut self,
        mut on: Mask<L>,
        (group, within): (Group, Option<u32>),
        list: &LineList<M::Language>,
        line: &CompiledLine<M::Language>,
    ) -> Mask<L> {
        let (own_seat, side) = (self[SEAT], self.ships.side);
        if !line.per_ship.condition {
            on = self.where_true(on, &line.condition);
        }
        if on.is_empty() {
            self.narrate_line(own_seat.lane(0) as usize, list, line, false);
            return on;
        }
        let shared_amount = self.amount_of(on.only_if(!line.per_ship.amount), line);
        for (index, &variable) in line.captured.iter().enumerate() {
            self.captured[index] = self.read_variable(on, variable);
        }
        let members = Members {
            seats: match group {
                Group::Allies => self.seating.seats(side),
                Group::Enemies => self.seating.seats(!side),
                Group::Everyone => 0..self.seating.ships(),
            },
            except: (group == Group::Allies).then_some(own_seat),
            within: within.map(|feet| (self[POSITION], feet)),
            owner: (list.trigger.row().context.owner != LineOwner::Nobody).then_some(side),
        };

        let turn = self.suspend_turn();
        let runs = self.evaluate_for_each(on, &members, line, shared_amount);
        self.narrate_line(own_seat.lane(0) as usize, list, line, !runs.is_empty());
        let gained = self.apply_to_each(runs, &members, line);
        self.resume_turn(self.lanes, &turn);
        gained
    }

    /// Notes the line's amount for each seat of the group, and returns the lanes in which it runs for any.
    #[inline(always)]
    fn evaluate_for_each(
        &mut self,
        on: Mask<L>,
        members: &Members<L>,
        line: &CompiledLine<M::Language>,
        shared_amount: Col<L>,
    ) -> Mask<L> {
        let (PerShip { condition, amount }, mut runs) = (line.per_ship, Mask::none(self.lanes));
        for seat in members.seats.clone() {
            let mut on = self.is_member(on, members, seat);
            let mut its_amount = shared_amount;
            if (condition || amount) && !on.is_empty() {
                let rolls_so_far = self.narrator().map(|it| it.line_rolls.borrow().len());
                self.act_as_seat(on, seat);
                if condition {
                    on = self.where_true(on, &line.condition);
                }
                if amount {
                    its_amount = self.amount_of(on, line);
                }
                if let Some((narrator, first)) = self.narrator().zip(rolls_so_far) {
                    narrator.credit_line_rolls(first, seat);
                }
            }
            let side = members.owner.unwrap_or_else(|| self.seating.side_of(seat));
            self.count_for_house_rule(side, line.runs_counter, on.then(1));
            self.group_amounts[seat] = on.then(its_amount);
            runs |= on;
        }
        runs
    }

    /// The lanes of `on` in which the ship in `seat` is one of the group.
    #[inline(always)]
    fn is_member(&self, on: Mask<L>, members: &Members<L>, seat: usize) -> Mask<L> {
        let mut on = on & self.ships.column_at_seat(on, seat, HP).gt(0);
        if let Some(own_seat) = members.except {
            on &= own_seat.ne(seat);
        }
        if let Some((position, feet)) = members.within {
            on &= (self.ships.column_at_seat(on, seat, POSITION) - position).abs().le(feet);
        }
        on
    }

    /// Does what the line says to each ship for which it has an amount. Returns the lanes with an `on_gain` to run.
    #[inline(always)]
    fn apply_to_each(
        &mut self,
        on: Mask<L>,
        members: &Members<L>,
        line: &CompiledLine<M::Language>,
    ) -> Mask<L> {
        let has_sequel = matches!(line.verb, Verb::Gains(it) if !self.house.on_gain(it).is_empty());
        let mut any_waiting = Mask::none(self.lanes);
        self.all_at_once(
            #[inline(always)]
            |fight| {
                for seat in members.seats.clone() {
                    let amount = fight.group_amounts[seat];
                    let on = on & amount.gt(0);
                    if on.is_empty() {
                        continue;
                    }
                    fight.act_as_seat(on, seat);
                    let side = members.owner.unwrap_or(fight.ships.side);
                    let waiting = fight.apply_line(on, Me, line, amount, side).only_if(has_sequel);
                    fight.ships.unload();
                    fight.waiting_gains[seat] |= waiting;
                    any_waiting |= waiting;
                }
            },
        );
        any_waiting
    }
}
