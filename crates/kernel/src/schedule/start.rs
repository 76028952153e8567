//! What is drawn before a duel's first round: its dice keys, its range and its order of initiative.

use std::hint::select_unpredictable;

use fearless_simd::i64x8;
use fearless_simd::prelude::*;

use crate::dice::{DuelSeed, KeyScope, Script, Stream};
use crate::fight::{MatchupData, ShipTemplate};
use crate::lanes::Lanes;
use crate::narrator::{Narrator, Who};
use crate::seating::Side;

/// A sort key for initiative holds, from the highest bit down: how late the total is, a tie-break, and
/// this many bits for the turn's index. The lowest key acts first.
const TURN_BITS: u32 = 18;
const ABOVE_ANY_TOTAL: i32 = 1 << 12;
const KEYS_PER_VECTOR: usize = 8;
/// For up to this many turns, counting the lower keys is quicker than a sort, whose branches are unpredictable.
const MAX_COUNTED: usize = 400;

/// One ship's turn in a round.
#[derive(Clone, Copy)]
pub(super) struct SeatTurn {
    pub seat: usize,
    pub squadron: usize,
    /// An index into that squadron's turns.
    pub turn: usize,
    pub light: bool,
}

pub(super) struct DuelStart {
    /// Every turn of a round, in seat order.
    pub turns: Vec<SeatTurn>,
    pub range: i64,
    /// The dice key of each seat.
    pub keys: Vec<u32>,
    /// A random word for each seat, which settles who is weakest.
    pub ties: Vec<u32>,
    /// The sort key of each turn, padded to whole vectors.
    initiative: Vec<i64>,
}

impl DuelStart {
    pub fn new(matchup: &impl MatchupData) -> Self {
        let (setup, mut turns) = (matchup.setup(), Vec::new());
        for (seat, &squadron) in setup.seating.squadron_of.iter().enumerate() {
            let own = setup.templates[squadron].layout().turns.iter().enumerate();
            turns.extend(own.map(|(turn, own)| SeatTurn {
                seat,
                squadron,
                turn,
                light: own.light,
            }));
        }
        let by_seat = vec![0; setup.seating.ships()];
        let initiative = vec![i64::MAX; turns.len().next_multiple_of(KEYS_PER_VECTOR)];
        Self { turns, range: 0, keys: by_seat.clone(), ties: by_seat, initiative }
    }

    /// Draws the start of one duel, in place of the last.
    #[inline(always)]
    pub fn draw(
        &mut self,
        matchup: &impl MatchupData,
        dice: DuelSeed,
        script: Option<&Script>,
        narrator: Option<&Narrator>,
    ) {
        let (setup, ranges) = (matchup.setup(), matchup.start_ranges());
        if !ranges.is_empty() {
            let pick =
                || dice.stream(KeyScope::Table).with_script(script).pick(ranges.len() as u32);
            self.range = ranges[if ranges.len() > 1 { pick() as usize } else { 0 }].into();
            if let Some(narrator) = narrator {
                narrator.heading(format!("The sides sight each other at {} ft.", self.range));
            }
        }
        let mut index = 0;
        for side in Side::BOTH {
            for (seat, [key, tie]) in
                setup.seating.seats(side).zip(dice.keys(KeyScope::Ships(side as usize)))
            {
                (self.keys[seat], self.ties[seat]) = (key, if script.is_some() { 0 } else { tie });
                let (template, mut dice) =
                    (&setup.templates[setup.seating.squadron_of[seat]], Stream::new(key, script));
                for turn in &template.layout().turns {
                    let (face, tie) = dice.d20_and_tie();
                    let lateness = i64::from(ABOVE_ANY_TOTAL - face - turn.initiative);
                    self.initiative[index] =
                        (lateness << u32::BITS | i64::from(tie)) << TURN_BITS | index as i64;
                    index += 1;
                    if let Some(narrator) = narrator {
                        let officer = turn.officer.map(|officer| template.officer_name(officer));
                        narrator.initiative(
                            turn.label,
                            Who { seat, officer },
                            face,
                            turn.initiative,
                        );
                    }
                }
            }
        }
    }

    /// Calls `each` for every turn, with its place in the order of initiative and its index in `turns`.
    #[inline(always)]
    pub fn order<L: Lanes>(&mut self, lanes: L, mut each: impl FnMut(usize, usize)) {
        if let Ok(keys) = <&[i64; KEYS_PER_VECTOR]>::try_from(&self.initiative[..]) {
            let turns = self.turns.len().min(keys.len());
            let places = count_lower_keys(keys, turns);
            return (0..turns).for_each(|turn| each(places[turn].into(), turn));
        }
        if self.turns.len() > MAX_COUNTED {
            self.initiative.sort_unstable();
            let turns = self.initiative[..self.turns.len()]
                .iter()
                .map(|&key| key as usize % (1 << TURN_BITS));
            return turns.enumerate().for_each(|(place, turn)| each(place, turn));
        }
        for (turn, &key) in self.initiative[..self.turns.len()].iter().enumerate() {
            let mut earlier = 0;
            for others in self.initiative.chunks_exact(KEYS_PER_VECTOR) {
                earlier +=
                    i64x8::from_slice(lanes.token(), others).simd_lt(key).to_bitmask().count_ones();
            }
            each(earlier as usize, turn);
        }
    }
}

/// Counts, for each of the first `turns` keys, how many of those keys are lower.
///
/// The keys were only just written, so loading them as a vector would stall. Out of line, this is
/// compiled without the instructions that would let the compiler do that.
#[inline(never)]
fn count_lower_keys(keys: &[i64; KEYS_PER_VECTOR], turns: usize) -> [u8; KEYS_PER_VECTOR] {
    let mut counts = 0_u64;
    for turn in 1..turns.min(keys.len()) {
        for other in 0..turn {
            counts += 1 << (8 * select_unpredictable(keys[other] < keys[turn], turn, other));
        }
    }
    counts.to_le_bytes()
}
