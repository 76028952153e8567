//! What the names in an expression refer to, once they are resolved for a matchup.

use super::expr::Expr;
use super::language::CommonGauge;
use crate::ships::Field;

/// An expression with its names resolved, in a game whose own gauges are `G`.
pub(crate) type CompiledExpr<G> = Expr<Variable<G>>;

/// Which ship a variable reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    Own,
    /// The foe of a policy, which is picked out again each time that it is read.
    PolicysFoe,
    /// The foe of a house rule, which is fixed when its list starts.
    CurrentFoe,
}

/// A number that can be read of a ship.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gauge<G> {
    Common(CommonGauge),
    Own(G),
    /// The levels of a stock condition or an effect.
    Levels(Field),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Variable<G> {
    Round,
    Distance(Subject),
    Gauge(Subject, Gauge<G>),
    Damage,
    Roll,
    /// An index into the variables that were read as a line about a group began.
    Captured(usize),
}
