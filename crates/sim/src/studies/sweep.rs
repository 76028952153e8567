//! How results depend on one key.

use std::cell::OnceCell;

use futures::FutureExt;
use seatrial_config::values::Values;
use seatrial_config::{Fault, Faults, Game, Side};

use super::matrix::Row;
use crate::run::square::Pairs;
use crate::{Runner, Square, Tally};

/// The most values in one sweep.
pub const MOST_SWEPT: usize = 1_000;
/// Each value under way holds a game, and those games have at most about this many ships in all.
const SHIPS_AT_ONCE: usize = 10_000;

/// The matrix at one value.
#[derive(Clone, Debug)]
pub struct Swept {
    /// As it would be typed.
    pub value: String,
    /// The hash of the game with that value.
    pub game_hash: String,
    /// Each two sides, and each against itself.
    pub rows: Square<Row>,
}

/// Refuses too many values.
pub fn check_count(values: &Values) -> Result<(), Fault> {
    if values.count() > MOST_SWEPT {
        let message = format!(
            "that is {} values, over the limit of {MOST_SWEPT} for a sweep",
            values.count()
        );
        return Err(Fault::new(message).help("take a larger step, as in 100..300:25"));
    }
    Ok(())
}

/// Every value is fought on the same dice.
pub async fn sweep(
    runner: &Runner,
    game: &Game,
    values: &Values,
    sides: &[Side],
) -> Result<Vec<Swept>, Faults> {
    let (runner, pairs) = (
        runner.stage("Sweeping", false, values.count()),
        Pairs { sides: sides.len(), mirrors: true },
    );
    let seat = async |runner: Runner, pair: [usize; 2]| {
        runner.pairing(game, pair.map(|at| &sides[at])).await
    };
    let as_given = runner.part(0.0).each(pairs.iter(), seat).await;
    // The key leaves most pairings alone, and those need fighting only once.
    let once = runner.part(0.0);
    let untouched = Vec::from_iter(as_given.iter().map(|_| OnceCell::new()));
    let at_value = async |runner: Runner, at| {
        let edited = values.apply(game, at)?;
        let row = async |runner: Runner, pair| {
            let (as_given, untouched) =
                (&as_given[pairs.place(pair)], &untouched[pairs.place(pair)]);
            let pairing = runner.pairing(&edited, as_given.asked().each_ref()).await;
            let tally = match pairing.fights_like(as_given) {
                true => {
                    untouched
                        .get_or_init(|| once.count::<Tally>(as_given).boxed_local().shared())
                        .clone()
                        .await
                }
                false => runner.count(&pairing).await,
            };
            Row::new(&runner, &pairing, tally)
        };
        let rows = Square::fill(&runner, pairs, row).await;
        Ok(Swept { value: values.value(at), game_hash: edited.hash().into(), rows })
    };
    let at_once = SHIPS_AT_ONCE / game.catalog().ships.len();
    runner.each_within(at_once, 0..values.count(), at_value).await.into_iter().collect()
}
