//! Following a policy: the value of an expression, and the crew's walk through its list.

use fearless_simd_macros::simd;

use super::{Field, Fight, HP, Rules};
use crate::dice::{Cup, Purpose};
use crate::lanes::{Col, Lanes, Mask};
use crate::policy::{Expr, Op, Step};

impl<L: Lanes, B: Rules> Fight<'_, L, B> {
    /// Goes down a list once, repeating each line while it has actions, is legal and holds.
    #[simd]
    pub fn work(
        &mut self,
        on: Mask<L>,
        steps: &[Step<B::CrewOrder, B::Variable>],
        mut actions: Col<L>,
    ) {
        for step in steps {
            let mut working = on & actions.gt(0) & !self.over;
            if working.is_empty() {
                return;
            }
            loop {
                working = self.holds(working, &step.condition);
                if working.is_empty() {
                    break;
                }
                // With nothing to test between actions, they can all be spent at once.
                let most = if step.condition.is_some() { Col::all(self.lanes, 1) } else { actions };
                let spent = B::act(self, working, &step.order, most, actions);
                actions = actions - spent;
                self.ran_line(spent.gt(0), step.line);
                if step.condition.is_none() {
                    break;
                }
                working = spent.gt(0) & actions.gt(0) & !self.over;
            }
        }
    }

    /// The pilot takes the first line that is legal and holds. Returns the lanes that have none.
    #[inline(always)]
    pub fn take_first_line<O>(
        &mut self,
        mut undecided: Mask<L>,
        steps: &[Step<O, B::Variable>],
        may_take: impl Fn(&mut Self, Mask<L>, &O) -> Mask<L>,
        take: impl Fn(&mut Self, Mask<L>, &Step<O, B::Variable>),
    ) -> Mask<L> {
        for step in steps {
            if undecided.is_empty() {
                break;
            }
            let legal = may_take(self, undecided, &step.order);
            let chosen = self.holds(legal, &step.condition);
            if !chosen.is_empty() {
                self.ran_line(chosen, step.line);
                take(self, chosen, step);
                undecided &= !chosen;
            }
        }
        undecided
    }

    /// Repairs up to `most` times while the ship is below `full` HP, and `repairs` counts fewer
    /// than `allowed`. Says how many times.
    #[inline(always)]
    pub fn repair_while_hurt(
        &mut self,
        mut on: Mask<L>,
        (most, full): (Col<L>, i32),
        (repairs, allowed): (Field, u32),
        repair: impl Fn(&mut Self, Mask<L>, &Cup<L>),
    ) -> Col<L> {
        let mut spent = Col::all(self.lanes, 0);
        loop {
            on &= spent.lt(most) & self[HP].lt(full) & self[repairs].lt(allowed);
            if on.is_empty() {
                return spent;
            }
            let dice = self.dice.of(Purpose::Repair).nth(self[repairs]);
            repair(self, on, &dice);
            self[repairs].raise(on, 1);
            spent.raise(on, 1);
        }
    }

    /// Takes up to `most` levels off a count of the acting ship's, and says how many.
    #[inline(always)]
    pub fn clear(&mut self, on: Mask<L>, trouble: Field, most: Col<L>) -> Col<L> {
        let cleared = on.then(self[trouble].min(most));
        self[trouble] = self[trouble] - cleared;
        cleared
    }

    /// The lanes of `on` in which a line's condition holds.
    #[inline(always)]
    pub fn holds(&mut self, on: Mask<L>, condition: &Option<Expr<B::Variable>>) -> Mask<L> {
        match condition {
            Some(condition) if !on.is_empty() => on & self.value(on, condition).ne(0),
            _ => on,
        }
    }

    #[inline(always)]
    pub fn value(&mut self, on: Mask<L>, expr: &Expr<B::Variable>) -> Col<L> {
        match *expr {
            Expr::Number(number) => Col::all(self.lanes, number),
            Expr::Read(variable) => B::read(self, on, variable),
            Expr::Within(variable, low, high) => {
                let value = B::read(self, on, variable);
                (value.ge(low.clamp(-L::MOST, L::MOST)) & value.le(high.clamp(-L::MOST, L::MOST)))
                    .then(1)
            }
            Expr::Chain(ref first, ref rest) => self.chain(on, first, rest),
        }
    }

    /// The tree is walked once for all lanes.
    #[simd]
    fn chain(
        &mut self,
        on: Mask<L>,
        first: &Expr<B::Variable>,
        rest: &[(Op, Expr<B::Variable>)],
    ) -> Col<L> {
        let mut left = self.value(on, first);
        for &(op, ref operand) in rest {
            let right = self.value(on, operand);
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
