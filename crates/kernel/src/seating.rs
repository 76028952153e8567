//! Who fights in a matchup, and where each ship sits.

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

/// One squadron: ships of one side that share their stats and their policy.
pub(crate) struct SeatedSquadron {
    pub side: Side,
    pub squadron: Squadron,
    pub seats: Range<usize>,
}

/// Ships are numbered by seat, and squadrons by kind: side a's first, as they were listed.
pub(crate) struct Seating<'a> {
    pub catalog: &'a Catalog,
    pub squadrons: Vec<SeatedSquadron>,
    /// By seat.
    pub squadron_of: Vec<usize>,
    squadrons_of_side: [Range<usize>; 2],
    seats_of_side: [Range<usize>; 2],
}

impl<'a> Seating<'a> {
    pub fn new(catalog: &'a Catalog, lineups: [&Lineup; 2]) -> Self {
        let (mut kinds, mut kind_of) = (Vec::new(), Vec::new());
        let [a, b] = Side::BOTH.map(|side| {
            let (lineup, first_kind, first_seat) =
                (lineups[side as usize], kinds.len(), kind_of.len());
            assert!((1..=limits::SHIPS).contains(&lineup.ships()), "a side's size");
            for &squadron in &lineup.squadrons {
                let seats = kind_of.len()..kind_of.len() + squadron.count as usize;
                kind_of.resize(seats.end, kinds.len());
                kinds.push(SeatedSquadron { side, squadron, seats });
            }
            (first_kind..kinds.len(), first_seat..kind_of.len())
        });
        let (kinds_of_side, seats_of_side) = ([a.0, b.0], [a.1, b.1]);
        Self {
            catalog,
            squadrons: kinds,
            squadron_of: kind_of,
            squadrons_of_side: kinds_of_side,
            seats_of_side,
        }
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

    pub fn squadrons_of(&self, side: Side) -> Range<usize> {
        self.squadrons_of_side[side as usize].clone()
    }
}
