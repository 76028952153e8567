//! The value of an expression, in a policy or in a house rule.

use fearless_simd_macros::simd;

use super::hooks::{Gauge, Hooks};
use super::{Fight, Party};
use crate::dice::{Cup, Dice};
use crate::lanes::{Col, Lanes, Mask};
use crate::policy::{Expr, Op, Reading, Whose};

impl<'a, L: Lanes, B: Hooks> Fight<'a, L, B> {
    /// The lanes of `on` in which a line's condition holds.
    #[inline(always)]
    pub fn holds(&mut self, on: Mask<L>, condition: &Option<Expr<Reading<Gauge<B>>>>) -> Mask<L> {
        match condition {
            Some(condition) if !on.is_empty() => on & self.value(on, condition).ne(0),
            _ => on,
        }
    }

    #[inline(always)]
    pub fn value(&mut self, on: Mask<L>, expr: &Expr<Reading<Gauge<B>>>) -> Col<L> {
        match *expr {
            Expr::Number(number) => Col::all(self.lanes, number),
            Expr::Read(variable) => self.read(on, variable),
            Expr::Within(variable, low, high) => {
                let value = self.read(on, variable);
                (value.ge(low.clamp(-L::MOST, L::MOST)) & value.le(high.clamp(-L::MOST, L::MOST)))
                    .then(1)
            }
            Expr::Dice(ref dice) => self.roll_for_a_line(on, dice),
            Expr::Chain(ref first, ref rest) => self.chain(on, first, rest),
        }
    }

    #[simd]
    fn read(&mut self, on: Mask<L>, reading: Reading<Gauge<B>>) -> Col<L> {
        match reading {
            Reading::Round => self.round,
            Reading::Damage => self.damage,
            Reading::Distance(Whose::Sought) => self.distance(on),
            Reading::Distance(_) => self.gap(),
            Reading::Gauge(whose, gauge) => {
                let party = self.party(on, whose);
                B::gauge(self, on, party, gauge)
            }
            Reading::Levels(whose, field) => {
                let party = self.party(on, whose);
                self.get(party, field)
            }
        }
    }

    #[inline(always)]
    fn party(&mut self, on: Mask<L>, whose: Whose) -> Party {
        if whose == Whose::Sought {
            self.find_foe(on);
        }
        if whose == Whose::Own { Party::Me } else { Party::Foe }
    }

    /// Dice that no line has used yet, in the lanes of `on`.
    #[inline(always)]
    pub(super) fn fresh_dice(&mut self, on: Mask<L>) -> Cup<'a, L> {
        self.line_dice = self.line_dice.nth(on.then(1));
        self.line_dice
    }

    #[simd]
    fn roll_for_a_line(&mut self, on: Mask<L>, dice: &Dice) -> Col<L> {
        let rolled = self.fresh_dice(on).roll(on, &dice.ready(0), Mask::none(self.lanes));
        if let Some(narrator) = self.listener().filter(|_| !on.is_empty()) {
            narrator.rolls.borrow_mut().push(format!("{dice} rolls {}", rolled.at(0)));
        }
        rolled
    }

    /// The tree is walked once for all lanes.
    #[simd]
    fn chain(
        &mut self,
        on: Mask<L>,
        first: &Expr<Reading<Gauge<B>>>,
        rest: &[(Op, Expr<Reading<Gauge<B>>>)],
    ) -> Col<L> {
        let mut left = self.value(on, first);
        for &(op, ref operand) in rest {
            // What is settled by its left side rolls no dice on its right.
            let open = match op {
                Op::And => on & left.ne(0),
                Op::Or => on & left.eq(0),
                _ => on,
            };
            let right = if open.is_empty() { left } else { self.value(open, operand) };
            left = match (op, operand) {
                (Op::Add, _) => self.fit(on, left.saturating_add(right)),
                (Op::Subtract, _) => self.fit(on, left.saturating_sub(right)),
                (Op::Multiply, &Expr::Number(factor)) => self.times(on, left, factor),
                (Op::Multiply | Op::Divide, _) => self.lane_by_lane(on, left, op, right),
                (Op::Min, _) => left.min(right),
                (Op::Max, _) => left.max(right),
                (Op::Below, _) => left.lt(right).then(1),
                (Op::AtMost, _) => left.le(right).then(1),
                (Op::Equal, _) => left.eq(right).then(1),
                (Op::Unequal, _) => left.ne(right).then(1),
                (Op::AtLeast, _) => left.ge(right).then(1),
                (Op::Above, _) => left.gt(right).then(1),
                (Op::And, _) => (left.ne(0) & right.ne(0)).then(1),
                (Op::Or, _) => (left | right).ne(0).then(1),
            };
        }
        left
    }

    /// A product that nothing bounds.
    #[inline(always)]
    pub fn times(&mut self, on: Mask<L>, number: Col<L>, factor: i64) -> Col<L> {
        let product = number * factor;
        // A float is enough to tell which products are small, and divides faster.
        let safe = (L::ROOM as f32 / 2.0 / (factor as f32).abs().max(1.0)) as i64;
        if (on & (number.gt(safe) | number.lt(-safe))).is_empty() {
            return product;
        }
        self.lane_by_lane(on, number, Op::Multiply, Col::all(self.lanes, factor))
    }

    #[simd]
    fn lane_by_lane(&mut self, on: Mask<L>, left: Col<L>, op: Op, right: Col<L>) -> Col<L> {
        let exact = |lane| op.apply(left.at(lane), right.at(lane));
        let result = Col::by_lane(on, |lane| {
            if L::COUNT == 1 { exact(lane) } else { exact(lane).clamp(-L::MOST, L::MOST) }
        });
        self.fit(on, result)
    }
}
