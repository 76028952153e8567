//! The policy language: lines of the form `ORDER [to EXPR] [if EXPR]`.

mod expr;
mod fold;
mod language;
mod line;
mod parse;
mod playbook;

pub(crate) use expr::{Expr, Op};
pub(crate) use fold::{Bounds, Step};
pub(crate) use language::gauges;
pub use language::{Language, List, Order, Variable};
pub use line::{Line, LineError, Problem};
pub use playbook::{Policy, PolicyLine};
