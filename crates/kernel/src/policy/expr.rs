//! Whole-number expressions. A comparison is 1 or 0, and anything but 0 is true.

use std::sync::Arc;

use crate::dice::Dice;

/// An expression as it was typed, in which each variable is its name in lower case.
pub(crate) type ParsedExpr = Expr<Arc<str>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Op {
    Add,
    Subtract,
    Multiply,
    Divide,
    Min,
    Max,
    Below,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Above,
    And,
    Or,
}

impl Op {
    /// The range of left sides for which this comparison with `right` is true, if they make one range.
    pub fn range(self, right: i64) -> Option<(i64, i64)> {
        Some(match self {
            Self::Below => (i64::MIN, right.checked_sub(1)?),
            Self::AtMost => (i64::MIN, right),
            Self::Equal => (right, right),
            Self::AtLeast => (right, i64::MAX),
            Self::Above => (right.checked_add(1)?, i64::MAX),
            _ => return None,
        })
    }

    #[inline]
    pub fn apply(self, left: i64, right: i64) -> i64 {
        match self {
            Self::Add => left.saturating_add(right),
            Self::Subtract => left.saturating_sub(right),
            Self::Multiply => left.saturating_mul(right),
            Self::Divide if right == 0 => 0,
            Self::Divide => {
                let inexact = left.wrapping_rem(right) != 0;
                left.saturating_div(right) - i64::from(inexact && (left < 0) != (right < 0))
            }
            Self::Min => left.min(right),
            Self::Max => left.max(right),
            Self::Below => (left < right).into(),
            Self::AtMost => (left <= right).into(),
            Self::Equal => (left == right).into(),
            Self::Unequal => (left != right).into(),
            Self::AtLeast => (left >= right).into(),
            Self::Above => (left > right).into(),
            Self::And => (left != 0 && right != 0).into(),
            Self::Or => (left != 0 || right != 0).into(),
        }
    }
}

#[derive(Clone, Debug, Hash)]
#[repr(u8)]
pub(crate) enum Expr<V> {
    Number(i64),
    Read(V),
    Dice(Box<Dice>),
    /// Whether a variable is within a range. Most conditions fold to this.
    Within(V, i64, i64),
    /// Operations that are applied from left to right. A long sum is one flat chain, so only nesting adds
    /// depth. Copies share a chain, since one line can become many steps.
    Chain(Arc<Expr<V>>, Arc<Vec<(Op, Expr<V>)>>),
}

impl<V> Expr<V> {
    pub fn pair(left: Self, op: Op, right: Self) -> Self {
        Self::Chain(left.into(), vec![(op, right)].into())
    }

    /// Evaluates the expression in the plainest way, for tests of parsing and constant folding.
    #[cfg(test)]
    pub fn value(&self, read: &impl Fn(&V) -> i64) -> i64 {
        match self {
            Self::Number(number) => *number,
            Self::Read(variable) => read(variable),
            Self::Dice(dice) => dice.sum_range()[1].into(),
            Self::Within(variable, low, high) => (*low..=*high).contains(&read(variable)).into(),
            Self::Chain(first, rest) => rest
                .iter()
                .fold(first.value(read), |left, (op, right)| op.apply(left, right.value(read))),
        }
    }

    /// Whether the expression reads any variable that is `wanted`.
    pub fn reads(&self, wanted: &impl Fn(&V) -> bool) -> bool {
        match self {
            Self::Number(_) | Self::Dice(_) => false,
            Self::Read(variable) | Self::Within(variable, ..) => wanted(variable),
            Self::Chain(first, rest) => {
                first.reads(wanted) || rest.iter().any(|(_, expr)| expr.reads(wanted))
            }
        }
    }

    /// The magnitude of the largest number that is written in the expression.
    pub fn largest(&self) -> i64 {
        match self {
            Self::Number(number) => number.saturating_abs(),
            Self::Read(_) | Self::Within(..) => 0,
            Self::Dice(dice) => dice.prepare(0).largest(),
            Self::Chain(first, rest) => {
                rest.iter().map(|(_, expr)| expr.largest()).fold(first.largest(), i64::max)
            }
        }
    }
}
