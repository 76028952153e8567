//! What is drawn before a duel's first round: its keys, its range and its initiative.

use std::hint::select_unpredictable;

use fearless_simd::i64x8;
use fearless_simd::prelude::*;

use crate::dice::{Keyed, Part, Script, Stream};
use crate::fight::Battle;
use crate::lanes::Lanes;
use crate::narrator::{Narrator, Who};
use crate::seating::Side;

/// A roll sorts first what acts first. From the top bit down: its total, a tie-break, and its turn.
const TURN_BITS: u32 = 18;
const ABOVE_ANY_TOTAL: i32 = 1 << 12;
const ROLLS_IN_A_VECTOR: usize = 8;
/// Up to this many turns, counting the earlier rolls beats a sort, whose branches are all guesses.
const MOST_COUNTED: usize = 400;

/// One turn of a round.
#[derive(Clone, Copy)]
pub(super) struct Seated {
    pub seat: usize,
    pub kind: usize,
    /// A place in that kind's turns.
    pub turn: usize,
    pub light: bool,
}

pub(super) struct Start {
    /// Every ship's, in seat order.
    pub turns: Vec<Seated>,
    pub range: i64,
    /// By seat: for its dice, and to settle who is weakest.
    pub keys: Vec<u32>,
    pub ties: Vec<u32>,
    rolls: Vec<i64>,
}

impl Start {
    pub fn new(battle: &impl Battle) -> Self {
        let mut turns = Vec::new();
        for (seat, &kind) in battle.seating().kind_of.iter().enumerate() {
            let own = battle.plans()[kind].as_ref().turns.iter().enumerate();
            turns.extend(own.map(|(turn, own)| Seated { seat, kind, turn, light: own.light }));
        }
        let by_seat = vec![0; battle.seating().ships()];
        let rolls = vec![i64::MAX; turns.len().next_multiple_of(ROLLS_IN_A_VECTOR)];
        Self { turns, range: 0, keys: by_seat.clone(), ties: by_seat, rolls }
    }

    #[inline(always)]
    pub fn draw<B: Battle>(
        &mut self,
        battle: &B,
        dice: Keyed,
        script: Option<&Script>,
        narrator: Option<&Narrator>,
    ) {
        let (seating, ranges) = (battle.seating(), battle.start_ranges());
        if !ranges.is_empty() {
            let pick = || dice.stream(Part::Table).following(script).pick(ranges.len() as u32);
            self.range = ranges[if ranges.len() > 1 { pick() as usize } else { 0 }].into();
            narrator.inspect(|narrator| {
                narrator.say(0, format!("The sides sight each other at {} ft.", self.range))
            });
        }
        let mut place = 0;
        for side in Side::BOTH {
            for (seat, [key, tie]) in seating.seats(side).zip(dice.keys(Part::Ships(side as usize)))
            {
                (self.keys[seat], self.ties[seat]) = (key, if script.is_some() { 0 } else { tie });
                let (plan, mut dice) =
                    (&battle.plans()[seating.kind_of[seat]], Stream::new(key, script));
                for turn in &plan.as_ref().turns {
                    let (face, tie) = dice.d20_and_tie();
                    let lateness = i64::from(ABOVE_ANY_TOTAL - face - turn.initiative);
                    self.rolls[place] =
                        (lateness << u32::BITS | i64::from(tie)) << TURN_BITS | place as i64;
                    place += 1;
                    if let Some(narrator) = narrator {
                        let officer = turn.officer.map(|officer| B::officer(plan, officer));
                        narrator.initiative(
                            turn.part,
                            Who { seat, officer },
                            face,
                            turn.initiative,
                        );
                    }
                }
            }
        }
    }

    /// Gives `put` each turn's place in the order of initiative, and then its place in `turns`.
    #[inline(always)]
    pub fn order<L: Lanes>(&mut self, lanes: L, mut put: impl FnMut(usize, usize)) {
        if let Ok(rolls) = <&[i64; ROLLS_IN_A_VECTOR]>::try_from(&self.rolls[..]) {
            // So few were written too lately to be read back as a vector without a wait.
            let (turns, mut places) = (self.turns.len().min(rolls.len()), 0_u64);
            for turn in 1..turns {
                (0..turn).for_each(|other| {
                    places +=
                        1 << (8 * select_unpredictable(rolls[other] < rolls[turn], turn, other))
                });
            }
            return (0..turns).for_each(|turn| put(places.to_le_bytes()[turn].into(), turn));
        }
        if self.turns.len() > MOST_COUNTED {
            self.rolls.sort_unstable();
            return (0..self.turns.len())
                .for_each(|place| put(place, self.rolls[place] as usize % (1 << TURN_BITS)));
        }
        for (turn, &roll) in self.rolls[..self.turns.len()].iter().enumerate() {
            let mut earlier = 0;
            for others in self.rolls.chunks_exact(ROLLS_IN_A_VECTOR) {
                earlier += i64x8::from_slice(lanes.token(), others)
                    .simd_lt(roll)
                    .to_bitmask()
                    .count_ones();
            }
            put(earlier as usize, turn);
        }
    }
}
