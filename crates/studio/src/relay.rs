//! Batches as text, to go between workers that share no memory.

use std::cell::RefCell;
use std::collections::HashMap;

use seatrial_app::Batch;
use seatrial_config::{Game, Revision};
use serde_json::value::{RawValue, to_raw_value};

/// A fighter remembers games up to this many bytes of their text.
const REMEMBERED: usize = 2 << 20;
/// How many of the latest whole games a new one is held against.
const LOOKED_AT: usize = 8;
const PLAIN: &str = "games and batches are plain data";

/// Writing out a game and checking it again take as long as a batch's duels, and a search has thousands
/// of games. So a few go whole, which both ends remember, and the rest as revisions of those.
type Packed<'a> = (Vec<&'a RawValue>, Batch<(usize, Option<Revision>)>);

/// The sending end, for one question.
#[derive(Default)]
pub struct Packer(Vec<(Game, Box<RawValue>)>);

impl Packer {
    /// What [`fight`] takes.
    pub fn pack(&mut self, batch: Batch) -> String {
        let mut wanted = Vec::new();
        let batch = batch.with_games(|game| {
            let (whole, revision) = self.place(game);
            let at = wanted.iter().position(|&other| other == whole).unwrap_or_else(|| {
                wanted.push(whole);
                wanted.len() - 1
            });
            (at, revision)
        });
        let packed: Packed = (wanted.into_iter().map(|whole| &*self.0[whole].1).collect(), batch);
        serde_json::to_string(&packed).expect(PLAIN)
    }

    fn place(&mut self, game: Game) -> (usize, Option<Revision>) {
        let mut latest = self.0.iter().enumerate().rev().take(LOOKED_AT);
        let known = latest.find_map(|(at, (whole, _))| match whole.is(&game) {
            true => Some((at, None)),
            false => Some((at, Some(game.revision_of(whole)?))),
        });
        known.unwrap_or_else(|| {
            let text = to_raw_value(&game).expect(PLAIN);
            self.0.push((game, text));
            (self.0.len() - 1, None)
        })
    }
}

/// Fights a packed batch, and gives its counts as JSON.
///
/// # Panics
///
/// If no [`Packer`] wrote it.
pub fn fight(packed: &str) -> String {
    let (texts, batch): Packed = serde_json::from_str(packed).expect(PLAIN);
    let wholes = Vec::from_iter(texts.into_iter().map(|text| remembered(text.get())));
    let batch = batch.with_games(|(at, revision)| match revision {
        Some(revision) => wholes[at].revised(revision).expect("it was sound where it came from"),
        None => wholes[at].clone(),
    });
    serde_json::to_string(&batch.fight()).expect(PLAIN)
}

fn remembered(text: &str) -> Game {
    thread_local!(static KNOWN: RefCell<HashMap<String, Game>> = RefCell::default());
    KNOWN.with_borrow_mut(|known| {
        known.get(text).cloned().unwrap_or_else(|| {
            let game: Game = serde_json::from_str(text).expect(PLAIN);
            if known.keys().map(String::len).sum::<usize>() > REMEMBERED {
                known.clear();
            }
            known.insert(text.into(), game.clone());
            game
        })
    })
}
