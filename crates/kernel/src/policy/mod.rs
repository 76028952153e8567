//! The policy language: lines of the form `ORDER [NAME] [to EXPR] [if EXPR]`.

mod expr;
mod fold;
mod language;
mod line;
mod parse;
mod playbook;
mod step;

pub(crate) use expr::{Expr, Op, Written};
pub(crate) use fold::Bounds;
pub use language::{Language, List, Naming, Order, Stock, variables};
pub use line::Line;
pub use parse::{LineError, Mention, Named, Problem, is_a_name};
pub(crate) use parse::{ONE_THING, Parser};
pub use playbook::{Policy, PolicyLine, Target};
pub(crate) use step::{Handled, Reading, Step, Whose};
