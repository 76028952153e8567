//! Decides which duels share a turn. No rules are here, and no choice that is made here changes a duel.

mod pairs;
mod pool;
mod scheduler;
mod start;

pub(crate) use pairs::Pairs;
pub(crate) use pool::Pool;
pub(crate) use scheduler::Scheduler;
