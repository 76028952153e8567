//! How results depend on one key.

use seatrial_config::{Fault, Faults, Game, Side};

use super::matrix::Row;
use super::values::{MOST_SWEPT, Values};
use super::{both_ways, pairs};
use crate::{Runner, Tally};

/// The matrix at one value.
#[derive(Clone, Debug)]
pub struct Swept {
    /// As it would be typed.
    pub value: String,
    /// The hash of the game with that value.
    pub game_hash: String,
    /// Every ordered pair, row by row.
    pub rows: Vec<Row>,
}

/// Every value is checked before any fight, and all are fought on the same dice.
pub fn sweep(
    runner: &Runner,
    game: &Game,
    values: &Values,
    sides: &[Side],
) -> Result<Vec<Swept>, Faults> {
    if values.count() > MOST_SWEPT {
        let message = format!(
            "that is {} values, over the limit of {MOST_SWEPT} for a sweep",
            values.count()
        );
        return Err(Fault::new(message).help("take a larger step, as in 100..300:25").into());
    }
    for at in 0..values.count() {
        values.apply(game, at)?;
    }
    let pairs = pairs(sides.len(), true);
    // The key leaves most pairings alone, and those need fighting only once.
    let mut untouched: Vec<Option<Tally>> = vec![None; pairs.len()];
    let as_given: Vec<_> =
        pairs.iter().map(|pair| runner.pairing(game, pair.map(|at| &sides[at]))).collect();
    let swept = runner.stage("Sweeping", false, (0..values.count()).collect(), |at| {
        let edited = values.apply(game, at)?;
        let rows = as_given.iter().zip(&mut untouched).map(|(as_given, untouched)| {
            let pairing = runner.pairing(&edited, as_given.sides().each_ref());
            let fight = || runner.tally(&pairing);
            Row::new(
                &pairing,
                if pairing.fights_like(as_given) {
                    *untouched.get_or_insert_with(fight)
                } else {
                    fight()
                },
            )
        });
        let rows = both_ways(sides.len(), true, rows.collect(), Row::mirrored);
        Ok(Swept { value: values.value(at), game_hash: edited.hash().into(), rows })
    });
    swept.into_iter().collect()
}
