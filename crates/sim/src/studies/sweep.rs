//! How results depend on one key.

use std::cell::OnceCell;

use futures::FutureExt;
use seatrial_config::values::ValueSeries;
use seatrial_config::{Fault, Faults, Game, Side};

use super::matrix::MatrixRow;
use crate::run::pair_table::Pairs;
use crate::{PairTable, Runner, Tally};

const MAX_VALUES: usize = 1_000;
/// Each value under way holds a game, and those games have at most about this many ships in all.
const SHIPS_AT_ONCE: usize = 10_000;

/// The matrix at one value of the key.
#[derive(Clone, Debug)]
pub struct SweepPoint {
    /// The value, as it would be typed.
    pub value: String,
    /// The hash of the game with that value.
    pub game_hash: String,
    /// The result for each two sides, and for each side against itself.
    pub rows: PairTable<MatrixRow>,
}

/// Refuses a sweep of too many values.
pub fn check_count(values: &ValueSeries) -> Result<(), Fault> {
    let count = values.count();
    if count > MAX_VALUES {
        let message = format!("that is {count} values, over the limit of {MAX_VALUES} for a sweep");
        return Err(Fault::new(message).help("take a larger step, as in 100..300:25"));
    }
    Ok(())
}

/// Fights the matrix of `sides` at each value, with common random numbers.
pub async fn sweep(
    runner: &Runner,
    game: &Game,
    values: &ValueSeries,
    sides: &[Side],
) -> Result<Vec<SweepPoint>, Faults> {
    let runner = runner.stage("Sweeping", false, values.count());
    let pairs = Pairs { sides: sides.len(), diagonal: true };
    let seat = async |runner: Runner, [a, b]: [usize; 2]| {
        runner.pairing(game, [&sides[a], &sides[b]]).await
    };
    let originals = runner.subtask(0.0).fan_out(pairs.iter(), seat).await;
    // The key leaves most pairings unchanged, and those are fought only once.
    let shared_runner = runner.subtask(0.0);
    let tallies = Vec::from_iter(originals.iter().map(|_| OnceCell::new()));
    let at_value = async |runner: Runner, at| {
        let edited = values.apply(game, at)?;
        let row = async |runner: Runner, pair| {
            let original = &originals[pairs.index_of(pair)];
            let pairing = runner.pairing(&edited, original.requested.each_ref()).await;
            if pairing.key() != original.key() {
                return MatrixRow::measure(&runner, &pairing).await;
            }
            let fight = || shared_runner.fight::<Tally>(original).boxed_local().shared();
            let tally = tallies[pairs.index_of(pair)].get_or_init(fight).clone().await;
            MatrixRow::new(&runner, &pairing, tally)
        };
        let rows = PairTable::fill(&runner, pairs, row).await;
        Ok(SweepPoint { value: values.value(at), game_hash: edited.hash().into(), rows })
    };
    let at_once = SHIPS_AT_ONCE / game.catalog().ships.len();
    runner.fan_out_limited(at_once, 0..values.count(), at_value).await.into_iter().collect()
}
