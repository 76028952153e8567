//! The turns of a round, and which of them need taking.

use crate::initiative::{self, Initiative};
use crate::scale::Scale;

const SHIP_BITS: u32 = 11;

/// Whose turn: a ship's pilot, its crew, or a named character aboard it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Turn(usize);

impl Turn {
    pub fn pilot(ship: usize) -> Self {
        Self(ship)
    }

    pub fn crew(ship: usize) -> Self {
        Self(1 << SHIP_BITS | ship)
    }

    pub fn officer(ship: usize, officer: usize) -> Self {
        Self((2 + officer) << SHIP_BITS | ship)
    }

    #[inline(always)]
    pub fn ship(self) -> usize {
        self.0 % (1 << SHIP_BITS)
    }

    #[inline(always)]
    pub fn actor(self) -> Actor {
        match self.0 >> SHIP_BITS {
            0 => Actor::Pilot,
            1 => Actor::Crew,
            later => Actor::Officer(later - 2),
        }
    }

    #[inline(always)]
    pub fn rolled(self, total: i32, tie: u32) -> Initiative {
        Initiative::new(self.0, total, tie)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Actor {
    Pilot,
    Crew,
    Officer(usize),
}

/// A bit for each of 64 places in the order.
#[derive(Clone, Copy, Default)]
pub(super) struct Places {
    /// Whoever takes this turn is still in the fight.
    live: u64,
    /// And is not a pilot who rests until something moves.
    pub due: u64,
}

pub(super) struct Turns<S: Scale> {
    pub order: S::List<Initiative, 4>,
    pub places: S::List<Places, 1>,
    /// By ship, for fleets: the places of its pilot and its crew.
    by_ship: Vec<[usize; 2]>,
    anyone_rests: bool,
}

impl<S: Scale> Turns<S> {
    pub fn new(ships: usize, turns: usize) -> Self {
        Self {
            order: (0..turns).map(|_| Initiative::default()).collect(),
            places: (0..turns.div_ceil(64)).map(|_| Places::default()).collect(),
            by_ship: vec![[0; 2]; ships],
            anyone_rests: false,
        }
    }

    /// Call this once `order` is rolled.
    #[inline(always)]
    pub fn start(&mut self) {
        initiative::sort(self.order.as_mut());
        for (places, turns) in self.places.as_mut().iter_mut().zip(self.order.as_ref().chunks(64)) {
            let live = u64::MAX >> (64 - turns.len());
            *places = Places { live, due: live };
        }
        if !S::ONE_ON_ONE {
            for (place, rolled) in self.order.as_ref().iter().enumerate() {
                let turn = Turn(rolled.turn());
                if let Some(slot) = self.by_ship[turn.ship()].get_mut(turn.0 >> SHIP_BITS) {
                    *slot = place;
                }
            }
        }
    }

    #[inline(always)]
    pub fn at(&self, place: usize) -> Turn {
        Turn(self.order[place].turn())
    }

    #[inline(always)]
    pub fn rest(&mut self, place: usize) {
        self.places[place / 64].due &= !(1 << (place % 64));
        self.anyone_rests = true;
    }

    /// Takes a ship's pilot and crew out of the order.
    pub fn retire(&mut self, ship: usize) {
        for place in self.by_ship[ship] {
            self.places[place / 64].due &= !(1 << (place % 64));
            self.places[place / 64].live &= !(1 << (place % 64));
        }
    }

    /// Says whether it woke any.
    #[inline(always)]
    pub fn wake_pilots_if(&mut self, moved: bool) -> bool {
        let wakes = moved & self.anyone_rests;
        if wakes {
            self.wake_pilots();
        }
        wakes
    }

    #[inline(always)]
    pub fn wake_pilots(&mut self) {
        if std::mem::take(&mut self.anyone_rests) {
            self.places.as_mut().iter_mut().for_each(|places| places.due = places.live);
        }
    }
}
