//! Which duels share a turn. There are no rules here, and no choice made here changes a duel.

mod pairs;
mod pool;
mod scheduler;
mod start;

pub(crate) use pairs::Pairs;
pub(crate) use pool::Pool;
pub(crate) use scheduler::{Outgrown, Scheduler};
