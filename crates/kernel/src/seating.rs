//! Numbers the ships and the squadrons of a matchup. A ship's number is its seat.

use std::ops::{Not, Range};

use crate::catalog::{Catalog, Lineup, Squadron};
use crate::limits;

/// One of the two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    A,
    B,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::A, Self::B];
}

impl Not for Side {
    type Output = Self;

    fn not(self) -> Self {
        if self == Self::A { Self::B } else { Self::A }
    }
}

/// A squadron, with its side and the seats of its ships.
pub(crate) struct SeatedSquadron {
    pub side: Side,
    pub squadron: Squadron,
    pub seats: Range<usize>,
}

/// Seats and squadrons are numbered in the order in which they were listed, with side a's first.
pub(crate) struct Seating<'a> {
    pub catalog: &'a Catalog,
    pub squadrons: Vec<SeatedSquadron>,
    /// The index of each seat's squadron.
    pub squadron_of: Vec<usize>,
    squadrons_of_side: [Range<usize>; 2],
    seats_of_side: [Range<usize>; 2],
    waves: [u32; 2],
}

impl<'a> Seating<'a> {
    pub fn new(catalog: &'a Catalog, lineups: [&Lineup; 2]) -> Self {
        let (mut squadrons, mut squadron_of) = (Vec::new(), Vec::new());
        let [a, b] = Side::BOTH.map(|side| {
            let (lineup, first_squadron, first_seat) =
                (lineups[side as usize], squadrons.len(), squadron_of.len());
            assert!((1..=limits::SHIPS).contains(&lineup.ships()), "a side's size");
            for &squadron in &lineup.squadrons {
                let seats = squadron_of.len()..squadron_of.len() + squadron.count as usize;
                squadron_of.resize(seats.end, squadrons.len());
                squadrons.push(SeatedSquadron { side, squadron, seats });
            }
            (first_squadron..squadrons.len(), first_seat..squadron_of.len())
        });
        let (squadrons_of_side, seats_of_side) = ([a.0, b.0], [a.1, b.1]);
        let waves = lineups.map(Lineup::waves);
        Self { catalog, squadrons, squadron_of, squadrons_of_side, seats_of_side, waves }
    }

    pub fn ships(&self) -> usize {
        self.squadron_of.len()
    }

    pub fn side_of(&self, seat: usize) -> Side {
        self.squadrons[self.squadron_of[seat]].side
    }

    pub fn seats(&self, side: Side) -> Range<usize> {
        self.seats_of_side[side as usize].clone()
    }

    /// How many waves a side has.
    pub fn waves(&self, side: Side) -> u32 {
        self.waves[side as usize]
    }

    pub fn squadrons_of(&self, side: Side) -> Range<usize> {
        self.squadrons_of_side[side as usize].clone()
    }
}
