//! Constant folding: simplifies an expression by interval arithmetic, for one ship in one matchup.

use std::sync::Arc;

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

    /// The narrowest bounds that contain each of some others.
    pub fn union(each: impl Iterator<Item = Self>) -> Self {
        each.reduce(|a, b| Self(a.0.min(b.0), a.1.max(b.1))).unwrap_or(Self::ANY)
    }

    /// The bounds of a value's truth, as 0 or 1.
    fn truth(self) -> Self {
        match self {
            Self(0, 0) => self,
            Self(low, high) if low > 0 || high < 0 => Self(1, 1),
            _ => Self::EITHER,
        }
    }

    fn apply(self, op: Op, right: Self) -> Self {
        // Trying the corners is right for any operation that only rises or only falls in each argument.
        let corners = |Self(a, b), Self(c, d)| {
            Self::union(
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

/// Resolves a name to a variable and its bounds. A name that resolves to nothing reads as 0.
pub(crate) type Known<'k, N, V> = &'k dyn Fn(&N) -> Option<(V, Bounds)>;

impl<N> Expr<N> {
    pub fn fold_constants<V: Clone>(&self, known: Known<N, V>) -> (Expr<V>, Bounds) {
        let settled = |expr, bounds: Bounds| {
            (if bounds.0 == bounds.1 { Expr::Number(bounds.0) } else { expr }, bounds)
        };
        match self {
            Self::Number(number) => (Expr::Number(*number), Bounds::exactly(*number)),
            Self::Read(name) => match known(name) {
                Some((variable, bounds)) => settled(Expr::Read(variable), bounds),
                None => (Expr::Number(0), Bounds::exactly(0)),
            },
            Self::Dice(dice) => (
                Expr::Dice(dice.clone()),
                Bounds(dice.sum_range()[0].into(), dice.sum_range()[1].into()),
            ),
            Self::Within(..) => unreachable!("only folding makes one"),
            Self::Chain(first, rest) => {
                rest.iter().fold(first.fold_constants(known), |(left, bounds), (op, right)| {
                    let (right, right_bounds) = right.fold_constants(known);
                    let range =
                        if let Expr::Number(number) = right { op.range(number) } else { None };
                    let chain = match (left, range) {
                        (Expr::Read(variable), Some((low, high))) => {
                            Expr::Within(variable, low, high)
                        }
                        (Expr::Chain(first, mut rest), _) => {
                            Arc::make_mut(&mut rest).push((*op, right));
                            Expr::Chain(first, rest)
                        }
                        (leaf, _) => Expr::pair(leaf, *op, right),
                    };
                    settled(chain, bounds.apply(*op, right_bounds))
                })
            }
        }
    }

    /// Folds a line's condition. It returns `None` if that is never true, and `Some(None)` if it always is.
    pub fn condition<V: Clone>(
        written: &Option<Self>,
        known: Known<N, V>,
    ) -> Option<Option<Expr<V>>> {
        match written.as_ref().map(|condition| condition.fold_constants(known)) {
            Some((_, Bounds(0, 0))) => None,
            Some((condition, bounds)) if bounds.truth() == Bounds::EITHER => Some(Some(condition)),
            _ => Some(None),
        }
    }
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
            let (folded, Bounds(low, high)) =
                expr.fold_constants(&|&variable| Some((variable, bounds[variable])));
            let value = expr.value(&|&variable| values[variable]);
            assert_eq!(folded.value(&|&variable| values[variable]), value, "{expr:?}");
            assert!((low..=high).contains(&value), "{expr:?}");
        }
    }
}
