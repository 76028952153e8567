//! Simplifies a policy for one ship in one matchup, so that what is settled costs nothing.

use super::Line;
use super::expr::{Expr, Op};

/// The lowest and highest that a value can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bounds(pub i64, pub i64);

impl Bounds {
    pub const ANY: Self = Self(i64::MIN, i64::MAX);
    pub const NOT_NEGATIVE: Self = Self(0, i64::MAX);
    const EITHER: Self = Self(0, 1);

    pub fn exactly(value: impl Into<i64>) -> Self {
        let value = value.into();
        Self(value, value)
    }

    pub fn up_to(most: impl Into<i64>) -> Self {
        Self(0, most.into())
    }

    /// Bounds that hold for any of several ships.
    pub fn covering(each: impl Iterator<Item = Self>) -> Self {
        each.reduce(|a, b| Self(a.0.min(b.0), a.1.max(b.1))).unwrap_or(Self::ANY)
    }

    /// As 0 or 1.
    fn truth(self) -> Self {
        match self {
            Self(0, 0) => self,
            Self(low, high) if low > 0 || high < 0 => Self(1, 1),
            _ => Self::EITHER,
        }
    }

    fn apply(self, op: Op, right: Self) -> Self {
        // Right for any operation that only rises or only falls in each argument.
        let corners = |Self(a, b), Self(c, d)| {
            Self::covering(
                [(a, c), (a, d), (b, c), (b, d)]
                    .map(|(l, r)| Self::exactly(op.apply(l, r)))
                    .into_iter(),
            )
        };
        let exact = self.0 == self.1 && right.0 == right.1;
        let apart = self.1 < right.0 || right.1 < self.0;
        match op {
            Op::And | Op::Or => corners(self.truth(), right.truth()),
            Op::Equal | Op::Unequal if !exact && !apart => Self::EITHER,
            Op::Divide if !exact && right.truth() == Self::EITHER => Self::ANY,
            _ => corners(self, right),
        }
    }
}

impl<V: Copy> Expr<V> {
    fn folded(&self, known: &dyn Fn(V) -> Bounds) -> (Self, Bounds) {
        let settled = |expr, bounds: Bounds| {
            (if bounds.0 == bounds.1 { Self::Number(bounds.0) } else { expr }, bounds)
        };
        match self {
            Self::Number(number) => (self.clone(), Bounds::exactly(*number)),
            Self::Read(variable) => settled(self.clone(), known(*variable)),
            Self::Within(..) => (self.clone(), Bounds::EITHER),
            Self::Chain(first, rest) => {
                rest.iter().fold(first.folded(known), |(left, bounds), (op, right)| {
                    let (right, right_bounds) = right.folded(known);
                    let range =
                        if let Self::Number(number) = right { op.range(number) } else { None };
                    let chain = match (left, range) {
                        (Self::Read(variable), Some((low, high))) => {
                            Self::Within(variable, low, high)
                        }
                        (Self::Chain(first, mut rest), _) => {
                            rest.push((*op, right));
                            Self::Chain(first, rest)
                        }
                        (leaf, _) => Self::pair(leaf, *op, right),
                    };
                    settled(chain, bounds.apply(*op, right_bounds))
                })
            }
        }
    }
}

/// A line as one ship follows it.
#[derive(Clone, Debug)]
pub(crate) struct Step<O, V> {
    pub order: O,
    pub to: Option<Expr<V>>,
    pub condition: Option<Expr<V>>,
    /// Its place in its policy's lines.
    pub line: u32,
}

impl<O, V: Copy> Step<O, V> {
    /// The same line, for one part of its order's work.
    pub fn with<T>(&self, order: T) -> Step<T, V> {
        let (to, condition) = (self.to.clone(), self.condition.clone());
        Step { order, to, condition, line: self.line }
    }

    pub fn largest(&self) -> i64 {
        self.to.iter().chain(&self.condition).map(Expr::largest).max().unwrap_or(0)
    }
}

pub(super) fn steps<O: Copy, V: Copy>(
    lines: &[Line<O, V>],
    first_line: usize,
    possible: impl Fn(O) -> bool,
    known: &dyn Fn(V) -> Bounds,
) -> Vec<Step<O, V>> {
    let numbered = lines.iter().zip(first_line as u32..).filter(|(line, _)| possible(line.order));
    let steps = numbered.filter_map(|(line, number)| {
        let condition = match line.condition.as_ref().map(|condition| condition.folded(known)) {
            Some((_, Bounds(0, 0))) => return None,
            Some((condition, bounds)) if bounds.truth() == Bounds::EITHER => Some(condition),
            _ => None,
        };
        let to = line.to.as_ref().map(|to| to.folded(known).0);
        Some(Step { order: line.order, to, condition, line: number })
    });
    steps.collect()
}

#[cfg(test)]
mod tests {
    use rand::RngExt;
    use rand_pcg::Pcg64Mcg;

    use super::*;

    fn any_expr(rng: &mut Pcg64Mcg, depth: u32) -> Expr<usize> {
        use Op::*;
        let ops = [
            Add, Subtract, Multiply, Divide, Min, Max, Below, AtMost, Equal, Unequal, AtLeast,
            Above, And, Or,
        ];
        match rng.random_range(0..if depth == 0 { 3 } else { 8 }) {
            0 => Expr::Number([i64::MIN, -3, -1, 0, 1, 2, i64::MAX][rng.random_range(0..7)]),
            1 | 2 => Expr::Read(rng.random_range(0..3)),
            _ => Expr::pair(
                any_expr(rng, depth - 1),
                ops[rng.random_range(0..ops.len())],
                any_expr(rng, depth - 1),
            ),
        }
    }

    #[test]
    fn folding_never_changes_a_value() {
        let mut rng = Pcg64Mcg::new(1);
        for _ in 0..30_000 {
            let expr = any_expr(&mut rng, 3);
            let bounds = [(); 3].map(|()| {
                let low = rng.random_range(-4..4);
                Bounds(low, low + rng.random_range(0..4))
            });
            let values = bounds.map(|Bounds(low, high)| rng.random_range(low..=high));
            let (folded, Bounds(low, high)) = expr.folded(&|variable| bounds[variable]);
            let value = expr.value(&|variable| values[variable]);
            assert_eq!(folded.value(&|variable| values[variable]), value, "{expr:?}");
            assert!((low..=high).contains(&value), "{expr:?}");
        }
    }
}
