//! Batches as text, to go between workers that share no memory.

use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};
use std::rc::Rc;

use seatrial_app::Batch;
use seatrial_config::Game;
use serde_json::value::{RawValue, to_raw_value};

/// Writing out a game, and checking it again, take as long as a batch's duels. So each end remembers
/// games, up to this many bytes of their text.
const REMEMBERED: usize = 2 << 20;
const PLAIN: &str = "games and batches are plain data";

/// The sending end.
#[derive(Default)]
pub struct Packer {
    /// The latest first.
    sent: VecDeque<(Game, Rc<RawValue>)>,
    bytes: usize,
}

impl Packer {
    /// What [`fight`] takes.
    pub fn pack(&mut self, batch: Batch) -> String {
        serde_json::to_string(&batch.with_games(|game| self.text_of(game))).expect(PLAIN)
    }

    fn text_of(&mut self, game: Game) -> Rc<RawValue> {
        if let Some((_, text)) = self.sent.iter().find(|(sent, _)| sent.is(&game)) {
            return text.clone();
        }
        while self.bytes > REMEMBERED
            && let Some((_, oldest)) = self.sent.pop_back()
        {
            self.bytes -= oldest.get().len();
        }
        let text = Rc::<RawValue>::from(to_raw_value(&game).expect(PLAIN));
        self.bytes += text.get().len();
        self.sent.push_front((game, text.clone()));
        text
    }
}

/// Fights a packed batch, and gives its counts as JSON.
///
/// # Panics
///
/// If no [`Packer`] wrote it.
pub fn fight(batch: &str) -> String {
    thread_local!(static KNOWN: RefCell<HashMap<String, Game>> = RefCell::default());
    let batch: Batch<&RawValue> = serde_json::from_str(batch).expect(PLAIN);
    let batch = KNOWN.with_borrow_mut(|known| {
        batch.with_games(|text| {
            known.get(text.get()).cloned().unwrap_or_else(|| {
                let game: Game = serde_json::from_str(text.get()).expect(PLAIN);
                if known.keys().map(String::len).sum::<usize>() > REMEMBERED {
                    known.clear();
                }
                known.insert(text.get().into(), game.clone());
                game
            })
        })
    });
    serde_json::to_string(&batch.fight()).expect(PLAIN)
}
