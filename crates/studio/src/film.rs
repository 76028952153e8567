//! A replay, cut down to what a page can draw.

use std::collections::BTreeMap;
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
    /// By bar. A ship that is out but not wrecked has the HP with which it began its last step.
    pub hp: Vec<i64>,
    /// By bar: what became of its ships that are out but not wrecked, such as "out of reach".
    pub fates: Vec<Option<String>>,
    /// By side: the points at which it has ships that are still in.
    pub points: (Vec<i64>, Vec<i64>),
    /// Between the nearest enemies.
    pub range: Option<i64>,
}

/// A ship as it is drawn. The rules give 0 HP to any ship that is out, even if it only sailed away.
struct Drawn {
    hp: i64,
    is_out: bool,
    /// In the log's words, if it is out but not wrecked.
    fate: Option<String>,
}

impl Drawn {
    fn update(&mut self, ship: &Ship, lines: &[(usize, String)]) {
        if ship.hp > 0 {
            self.hp = ship.hp;
        } else if !self.is_out {
            let start = format!("{} is ", ship.name);
            let told = lines.iter().rev().find_map(|(_, line)| line.strip_prefix(&start));
            let fate = told.filter(|told| !told.starts_with("wrecked")).map(str::to_owned);
            *self = Self { hp: if fate.is_some() { self.hp } else { 0 }, is_out: true, fate };
        }
    }
}

/// The places of the ships of each bar, side a's first.
fn groups(ships: &[Ship]) -> Vec<Vec<usize>> {
    let sides =
        [0, 1].map(|side| Vec::from_iter((0..ships.len()).filter(|&at| ships[at].side == side)));
    match ships.len() > MOST_BARS {
        true => sides.into(),
        false => sides.concat().into_iter().map(|at| vec![at]).collect(),
    }
}

/// One ship's fate, or for a side, how many ships met each.
fn fates(group: &[usize], drawn: &[Drawn]) -> Option<String> {
    if let [ship] = *group {
        return drawn[ship].fate.clone();
    }
    let mut counts = BTreeMap::<_, usize>::new();
    for fate in group.iter().filter_map(|&at| drawn[at].fate.as_ref()) {
        *counts.entry(fate).or_default() += 1;
    }
    let told = Vec::from_iter(counts.iter().map(|(fate, count)| format!("{count} {fate}")));
    (!told.is_empty()).then(|| told.join(", "))
}

impl Bar {
    fn of(group: &[usize], ships: &[Ship]) -> Self {
        let first = &ships[group[0]];
        let name = match group.len() {
            1 => first.name.clone(),
            count => format!("Side {}, {count} ships", ["a", "b"][first.side]),
        };
        Self { name, side: first.side, full_hp: group.iter().map(|&at| ships[at].full_hp).sum() }
    }
}

impl Step {
    fn of(Turn { lines, ships }: Turn, drawn: &[Drawn]) -> Self {
        let [a, b] = [0, 1].map(|side| {
            let afloat = ships.iter().filter(|ship| ship.side == side && ship.hp > 0);
            let mut points = Vec::from_iter(afloat.filter_map(|ship| ship.position));
            points.sort_unstable();
            points.dedup();
            points
        });
        let range = a.iter().flat_map(|a| b.iter().map(move |b| (a - b).abs())).min();
        let groups = groups(&ships);
        let hp = groups.iter().map(|group| group.iter().map(|&at| drawn[at].hp).sum()).collect();
        let fates = groups.iter().map(|group| fates(group, drawn)).collect();
        Self { lines, hp, fates, points: (a, b), range }
    }
}

impl Film {
    pub fn of(turns: &Stream<Turn>) -> Self {
        let (mut film, mut drawn) = (Self::default(), Vec::new());
        let shown = turns.each(|turn| {
            let ships = &turn.ships;
            if film.steps.is_empty() {
                film.bars = groups(ships).iter().map(|group| Bar::of(group, ships)).collect();
                let whole = |ship: &Ship| Drawn { hp: ship.full_hp, is_out: false, fate: None };
                drawn = ships.iter().map(whole).collect();
            } else if film.steps.len() == MOST_STEPS {
                return Err(io::ErrorKind::Interrupted.into());
            }
            drawn.iter_mut().zip(ships).for_each(|(drawn, ship)| drawn.update(ship, &turn.lines));
            film.steps.push(Step::of(turn, &drawn));
            Ok(())
        });
        Self { is_cut: shown.is_err(), ..film }
    }
}
