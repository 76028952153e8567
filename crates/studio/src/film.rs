//! A replay, cut down to what a page can draw.

use std::io;

use seatrial_report::{Ship, Stream, Turn};
use serde::Serialize;
use tsify::Tsify;

/// Past this many ships, each side has one bar.
const MOST_BARS: usize = 12;
const MOST_STEPS: usize = 3_000;

#[derive(Debug, Default, Serialize, Tsify)]
pub struct Film {
    pub bars: Vec<Bar>,
    pub steps: Vec<Step>,
    /// Whether the fight goes on past the last step.
    pub is_cut: bool,
}

/// A ship, or a whole side.
#[derive(Debug, Serialize, Tsify)]
pub struct Bar {
    pub name: String,
    pub side: usize,
    pub full_hp: i64,
}

#[derive(Debug, Serialize, Tsify)]
pub struct Step {
    pub lines: Vec<(usize, String)>,
    /// By bar.
    pub hp: Vec<i64>,
    /// By side: the points at which it has ships that are still in.
    pub points: (Vec<i64>, Vec<i64>),
    /// Between the nearest enemies.
    pub range: Option<i64>,
}

/// The ships of each bar, side a's first.
fn groups(ships: &[Ship]) -> Vec<Vec<&Ship>> {
    let sides = [0, 1].map(|side| Vec::from_iter(ships.iter().filter(|ship| ship.side == side)));
    match ships.len() > MOST_BARS {
        true => sides.into(),
        false => sides.concat().into_iter().map(|ship| vec![ship]).collect(),
    }
}

impl Bar {
    fn of(ships: Vec<&Ship>) -> Self {
        let name = match ships[..] {
            [ship] => ship.name.clone(),
            _ => format!("Side {}, {} ships", ["a", "b"][ships[0].side], ships.len()),
        };
        Self { name, side: ships[0].side, full_hp: ships.iter().map(|ship| ship.full_hp).sum() }
    }
}

impl Step {
    fn of(Turn { lines, ships }: Turn) -> Self {
        let [a, b] = [0, 1].map(|side| {
            let afloat = ships.iter().filter(|ship| ship.side == side && ship.hp > 0);
            let mut points = Vec::from_iter(afloat.filter_map(|ship| ship.position));
            points.sort_unstable();
            points.dedup();
            points
        });
        let range = a.iter().flat_map(|a| b.iter().map(move |b| (a - b).abs())).min();
        let hp = groups(&ships).into_iter().map(|bar| bar.iter().map(|ship| ship.hp).sum());
        Self { lines, hp: hp.collect(), points: (a, b), range }
    }
}

impl Film {
    pub fn of(turns: &Stream<Turn>) -> Self {
        let mut film = Self::default();
        let shown = turns.each(|turn| {
            if film.steps.is_empty() {
                film.bars = groups(&turn.ships).into_iter().map(Bar::of).collect();
            } else if film.steps.len() == MOST_STEPS {
                return Err(io::ErrorKind::Interrupted.into());
            }
            film.steps.push(Step::of(turn));
            Ok(())
        });
        Self { is_cut: shown.is_err(), ..film }
    }
}
