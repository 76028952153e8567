//! The policy language: lines of the form `ORDER [NAME] [to EXPR] [if EXPR]`.

mod definition;
mod describe;
mod expr;
mod fold;
mod gauge_words;
mod language;
mod line;
mod parse;
mod variable;

pub use definition::{Policy, PolicyLine, Target};
pub(crate) use expr::{Expr, Op, ParsedExpr};
pub(crate) use fold::Bounds;
pub use gauge_words::GaugeWords;
pub(crate) use language::{CommonGauge, gauge_names};
pub use language::{Language, Order, PolicyList, variables};
pub use line::Line;
pub use parse::{
    LineError, LineErrorKind, Mention, NameKind, is_a_name, quote_weapon, unquote_weapon,
};
pub(crate) use parse::{ONE_THING, Parser};
pub(crate) use variable::{CompiledExpr, Gauge, Subject, Variable};
