//! Batches as JSON, to go between workers that share no memory.

use std::cell::RefCell;
use std::collections::HashMap;

use seatrial_app::{Batch, Instructions};
use seatrial_config::{Game, GameDelta};
use serde_json::value::{RawValue, to_raw_value};

/// A worker caches parsed games up to this many bytes of their JSON.
const MAX_CACHED_BYTES: usize = 2 << 20;
/// A new game is compared with this many of the latest base games.
const MAX_BASE_CANDIDATES: usize = 8;
const SERIALISABLE: &str = "games and batches are plain data";

/// The base games that a batch uses, and the batch with each game as a base's index and a delta
/// from it. Serialising a game and checking it again take as long as a batch's duels, and a search
/// has thousands of games, so only a few are sent whole.
type Packed<'a> = (Vec<&'a RawValue>, Batch<(usize, Option<GameDelta>)>);

/// Serialises the batches of one run, and remembers the base games that it has sent.
#[derive(Default)]
pub struct BatchEncoder(Vec<(Game, Box<RawValue>)>);

impl BatchEncoder {
    /// Serialises a batch for [`fight`].
    pub fn pack(&mut self, batch: Batch) -> String {
        let mut used_bases = Vec::new();
        let batch = batch.with_games(|game| {
            let (base, delta) = self.find_base(game);
            let index = used_bases.iter().position(|&other| other == base).unwrap_or_else(|| {
                used_bases.push(base);
                used_bases.len() - 1
            });
            (index, delta)
        });
        let packed: Packed = (used_bases.into_iter().map(|base| &*self.0[base].1).collect(), batch);
        serde_json::to_string(&packed).expect(SERIALISABLE)
    }

    fn find_base(&mut self, game: Game) -> (usize, Option<GameDelta>) {
        let mut latest = self.0.iter().enumerate().rev().take(MAX_BASE_CANDIDATES);
        let known = latest.find_map(|(index, (base, _))| match base.ptr_eq(&game) {
            true => Some((index, None)),
            false => Some((index, Some(game.delta_from(base)?))),
        });
        known.unwrap_or_else(|| {
            let text = to_raw_value(&game).expect(SERIALISABLE);
            self.0.push((game, text));
            (self.0.len() - 1, None)
        })
    }
}

/// Fights a packed batch, and returns its counts as JSON.
///
/// # Panics
///
/// Panics if the text did not come from a [`BatchEncoder`].
pub fn fight(packed: &str) -> String {
    let (texts, batch): Packed = serde_json::from_str(packed).expect(SERIALISABLE);
    let bases = Vec::from_iter(texts.into_iter().map(|text| parse_cached(text.get())));
    let batch = batch.with_games(|(index, delta)| match delta {
        Some(delta) => bases[index].apply_delta(delta).expect("it was sound where it came from"),
        None => bases[index].clone(),
    });
    serde_json::to_string(&batch.fight(Instructions::Best)).expect(SERIALISABLE)
}

fn parse_cached(text: &str) -> Game {
    thread_local!(static CACHE: RefCell<HashMap<String, Game>> = RefCell::default());
    CACHE.with_borrow_mut(|known| {
        known.get(text).cloned().unwrap_or_else(|| {
            let game: Game = serde_json::from_str(text).expect(SERIALISABLE);
            if known.keys().map(String::len).sum::<usize>() > MAX_CACHED_BYTES {
                known.clear();
            }
            known.insert(text.into(), game.clone());
            game
        })
    })
}
