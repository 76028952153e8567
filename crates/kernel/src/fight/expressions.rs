//! Evaluates the expressions of policies and house rules.

use fearless_simd_macros::simd;

use super::rules::{OwnGauge, Rules};
use super::state::Fight;
use crate::dice::{Dice, LaneDice};
use crate::lanes::{Col, Lanes, Mask};
use crate::policy::{CompiledExpr, Expr, Op, Subject, Variable};
use crate::ships::Party;

impl<'a, L: Lanes, M: Rules> Fight<'a, L, M> {
    /// The lanes of `on` in which a line's condition is true.
    #[inline(always)]
    pub fn where_true(
        &mut self,
        on: Mask<L>,
        condition: &Option<CompiledExpr<OwnGauge<M>>>,
    ) -> Mask<L> {
        match condition {
            Some(condition) if !on.is_empty() => on & self.evaluate(on, condition).ne(0),
            _ => on,
        }
    }

    #[inline(always)]
    pub fn evaluate(&mut self, on: Mask<L>, expr: &CompiledExpr<OwnGauge<M>>) -> Col<L> {
        match *expr {
            Expr::Number(number) => Col::splat(self.lanes, number),
            Expr::Read(variable) => self.read_variable(on, variable),
            Expr::Within(variable, low, high) => {
                let value = self.read_variable(on, variable);
                (value.ge(low.clamp(-L::MAX, L::MAX)) & value.le(high.clamp(-L::MAX, L::MAX)))
                    .then(1)
            }
            Expr::Dice(ref dice) => self.roll_for_a_line(on, dice),
            Expr::Chain(ref first, ref rest) => self.evaluate_chain(on, first, rest),
        }
    }

    #[simd]
    pub(super) fn read_variable(&mut self, on: Mask<L>, variable: Variable<OwnGauge<M>>) -> Col<L> {
        match variable {
            Variable::Round => self.round,
            Variable::Damage => self.damage,
            Variable::Roll => self.roll,
            Variable::Captured(index) => self.captured[index],
            Variable::Distance(Subject::PolicysFoe) => self.ships.distance_to_nearest(on),
            Variable::Distance(_) => self.ships.distance_to_foe(),
            Variable::Gauge(subject, gauge) => {
                let party = self.party(on, subject);
                self.gauge(on, party, gauge)
            }
        }
    }

    #[inline(always)]
    fn party(&mut self, on: Mask<L>, subject: Subject) -> Party {
        if subject == Subject::PolicysFoe {
            self.find_policys_foe(on);
        }
        if subject == Subject::Own { Party::Me } else { Party::Foe }
    }

    /// Gives dice that no line has used yet, in the lanes of `on`.
    #[inline(always)]
    pub(super) fn next_line_dice(&mut self, on: Mask<L>) -> LaneDice<'a, L> {
        self.line_dice = self.line_dice.nth(on.then(1));
        self.line_dice
    }

    #[simd]
    fn roll_for_a_line(&mut self, on: Mask<L>, dice: &Dice) -> Col<L> {
        let rolled = self.next_line_dice(on).roll(on, &dice.prepare(0), Mask::none(self.lanes));
        if let Some(narrator) = self.narrator().filter(|_| !on.is_empty()) {
            narrator.line_rolls.borrow_mut().push(format!("{dice} rolls {}", rolled.lane(0)));
        }
        rolled
    }

    /// Evaluates a chain of operations, walking the tree once for all the lanes.
    #[simd]
    fn evaluate_chain(
        &mut self,
        on: Mask<L>,
        first: &CompiledExpr<OwnGauge<M>>,
        rest: &[(Op, CompiledExpr<OwnGauge<M>>)],
    ) -> Col<L> {
        let mut left = self.evaluate(on, first);
        for &(op, ref operand) in rest {
            // An `and` or an `or` that its left side settles rolls no dice on its right.
            let open = match op {
                Op::And => on & left.ne(0),
                Op::Or => on & left.eq(0),
                _ => on,
            };
            let right = if open.is_empty() { left } else { self.evaluate(open, operand) };
            left = match (op, operand) {
                (Op::Add, _) => self.check_overflow(on, left.saturating_add(right)),
                (Op::Subtract, _) => self.check_overflow(on, left.saturating_sub(right)),
                (Op::Multiply, &Expr::Number(factor)) => self.multiply(on, left, factor),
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

    /// Multiplies by a factor of any size, and notes an overflow if the product does not fit.
    #[inline(always)]
    pub fn multiply(&mut self, on: Mask<L>, number: Col<L>, factor: i64) -> Col<L> {
        let product = number * factor;
        // A float is enough to tell which products are small, and divides faster.
        let safe = (L::SAFE_MAX as f32 / 2.0 / (factor as f32).abs().max(1.0)) as i64;
        if (on & (number.gt(safe) | number.lt(-safe))).is_empty() {
            return product;
        }
        self.lane_by_lane(on, number, Op::Multiply, Col::splat(self.lanes, factor))
    }

    #[simd]
    fn lane_by_lane(&mut self, on: Mask<L>, left: Col<L>, op: Op, right: Col<L>) -> Col<L> {
        let exact = |lane| op.apply(left.lane(lane), right.lane(lane));
        let result = Col::from_fn(on, |lane| {
            if L::COUNT == 1 { exact(lane) } else { exact(lane).clamp(-L::MAX, L::MAX) }
        });
        self.check_overflow(on, result)
    }
}
