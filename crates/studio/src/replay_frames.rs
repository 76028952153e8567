//! A replay, as the frames that the page animates.

use std::collections::BTreeMap;
use std::io;

use seatrial_report::{ReplayTurn, ShipState, Stream};
use serde::Serialize;
use tsify::Tsify;

/// With more ships than this, each side has a single bar of HP.
const MAX_BARS: usize = 12;
const MAX_STEPS: usize = 3_000;

#[derive(Debug, Default, Serialize, Tsify)]
pub struct ReplayFrames {
    pub bars: Vec<Bar>,
    pub steps: Vec<Frame>,
    /// Whether the fight goes on past the last frame.
    pub is_cut: bool,
}

/// The bar of HP of a ship, or of a whole side.
#[derive(Debug, Serialize, Tsify)]
pub struct Bar {
    pub name: String,
    pub side: usize,
    pub full_hp: i64,
}

#[derive(Debug, Serialize, Tsify)]
pub struct Frame {
    pub lines: Vec<(usize, String)>,
    /// The HP of each bar. A ship that is out but not wrecked keeps the HP with which it began its
    /// last frame.
    pub hp: Vec<i64>,
    /// For each bar, what became of its ships that are out but not wrecked, such as "out of reach".
    pub fates: Vec<Option<String>>,
    /// For each side, the positions of its ships that are still in the fight.
    pub points: (Vec<i64>, Vec<i64>),
    /// The distance between the nearest enemies.
    pub range: Option<i64>,
}

/// Returns the indices of the ships in each bar, with side a's bars first.
fn groups(ships: &[ShipState]) -> Vec<Vec<usize>> {
    let sides = [0, 1]
        .map(|side| Vec::from_iter((0..ships.len()).filter(|&index| ships[index].side == side)));
    match ships.len() > MAX_BARS {
        true => sides.into(),
        false => sides.concat().into_iter().map(|index| vec![index]).collect(),
    }
}

/// Describes one ship's fate, or for a whole side, how many ships met each fate.
fn fates(group: &[usize], ships: &[ShipState]) -> Option<String> {
    if let [ship] = *group {
        return ships[ship].fate.map(String::from);
    }
    let mut counts = BTreeMap::<_, usize>::new();
    for fate in group.iter().filter_map(|&index| ships[index].fate) {
        *counts.entry(fate).or_default() += 1;
    }
    let fates = Vec::from_iter(counts.iter().map(|(fate, count)| format!("{count} {fate}")));
    (!fates.is_empty()).then(|| fates.join(", "))
}

impl Bar {
    fn new(group: &[usize], ships: &[ShipState]) -> Self {
        let first = &ships[group[0]];
        let name = match group.len() {
            1 => first.name.clone(),
            count => format!("Side {}, {count} ships", ["a", "b"][first.side]),
        };
        Self {
            name,
            side: first.side,
            full_hp: group.iter().map(|&index| ships[index].full_hp).sum(),
        }
    }
}

impl Frame {
    fn new(ReplayTurn { lines, ships }: ReplayTurn, drawn_hp: &[i64]) -> Self {
        let [a, b] = [0, 1].map(|side| {
            let afloat = ships.iter().filter(|ship| ship.side == side && ship.hp > 0);
            let mut points = Vec::from_iter(afloat.filter_map(|ship| ship.position));
            points.sort_unstable();
            points.dedup();
            points
        });
        let range = a.iter().flat_map(|a| b.iter().map(move |b| (a - b).abs())).min();
        let groups = groups(&ships);
        let hp =
            groups.iter().map(|group| group.iter().map(|&index| drawn_hp[index]).sum()).collect();
        let fates = groups.iter().map(|group| fates(group, &ships)).collect();
        Self { lines, hp, fates, points: (a, b), range }
    }
}

impl ReplayFrames {
    pub fn new(turns: &Stream<ReplayTurn>) -> Self {
        let (mut frames, mut drawn_hp) = (Self::default(), Vec::new());
        let result = turns.each(|turn| {
            let ships = &turn.ships;
            if frames.steps.is_empty() {
                frames.bars = groups(ships).iter().map(|group| Bar::new(group, ships)).collect();
                drawn_hp = ships.iter().map(|ship| ship.full_hp).collect();
            } else if frames.steps.len() == MAX_STEPS {
                return Err(io::ErrorKind::Interrupted.into());
            }
            // The rules give 0 HP to any ship that is out, even if it only sailed away.
            for (hp, ship) in drawn_hp.iter_mut().zip(ships).filter(|(_, ship)| ship.fate.is_none())
            {
                *hp = ship.hp;
            }
            frames.steps.push(Frame::new(turn, &drawn_hp));
            Ok(())
        });
        Self { is_cut: result.is_err(), ..frames }
    }
}
