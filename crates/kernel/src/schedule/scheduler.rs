//! The interface that both schedulers have.

use crate::outcome::Ending;
use crate::recorder::Recorder;

/// Some number grew too large for the lanes, so the duels must be fought again in wider ones.
#[derive(Debug)]
pub(crate) struct Overflow;

pub(crate) trait Scheduler {
    /// Fights the duels with these numbers, and writes the ending of each at the same index of `endings`.
    fn run(&mut self, seed: u64, duels: &[u64], endings: &mut [Ending]) -> Result<(), Overflow>;
    /// While this holds a recorder, the duels' events are counted in it.
    fn recorder(&mut self) -> &mut Option<Recorder>;
}
