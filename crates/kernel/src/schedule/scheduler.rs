//! What either scheduler does.

use crate::ledger::Ledger;
use crate::outcome::Ending;

/// Some number grew too large for the lanes, and the duels must be fought again in wider ones.
#[derive(Debug)]
pub(crate) struct Outgrown;

pub(crate) trait Scheduler {
    /// Fights the duels with these numbers, and puts each one's ending in its place.
    fn run(&mut self, seed: u64, duels: &[u64], endings: &mut [Ending]) -> Result<(), Outgrown>;
    /// While there is one, it counts what happens.
    fn ledger(&mut self) -> &mut Option<Ledger>;
}
