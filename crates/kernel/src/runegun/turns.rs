//! The turns of a round, and which of them need taking.

use crate::initiative::{self, Initiative};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Actor {
    Pilot,
    Crew,
    Officer(u8),
}

#[derive(Clone, Copy)]
pub(super) struct Turn {
    pub ship: u16,
    pub actor: Actor,
    pub initiative: i32,
}

/// A bit for each of 64 places in the order.
#[derive(Clone, Copy, Default)]
struct Places {
    /// Whoever takes this turn is still in the fight.
    live: u64,
    /// And is not a pilot who rests until something moves.
    due: u64,
}

pub(super) struct Turns {
    pub rolls: Vec<Initiative>,
    places: Vec<Places>,
}

impl Turns {
    pub fn new(turns: usize) -> Self {
        Self {
            rolls: vec![Initiative::default(); turns],
            places: vec![Places::default(); turns / 64 + 1],
        }
    }

    /// Call this once `rolls` are rolled.
    #[inline]
    pub fn start(&mut self) {
        initiative::sort(&mut self.rolls);
        let mut left = self.rolls.len();
        for places in &mut self.places {
            let live = if left >= 64 { u64::MAX } else { (1 << left) - 1 };
            *places = Places { live, due: live };
            left = left.saturating_sub(64);
        }
    }

    /// The first place, at `from` or after it, whose turn is due.
    #[inline(always)]
    pub fn next(&self, mut from: usize) -> Option<usize> {
        loop {
            let due = self.places.get(from / 64)?.due >> (from % 64);
            if due != 0 {
                return Some(from + due.trailing_zeros() as usize);
            }
            from = (from | 63) + 1;
        }
    }

    #[inline]
    pub fn rest(&mut self, place: usize) {
        self.places[place / 64].due &= !(1 << (place % 64));
    }

    pub fn retire(&mut self, place: usize) {
        self.rest(place);
        self.places[place / 64].live &= !(1 << (place % 64));
    }

    #[inline]
    pub fn wake_pilots(&mut self) {
        self.places.iter_mut().for_each(|places| places.due = places.live);
    }
}
