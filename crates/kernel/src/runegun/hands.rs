//! Everyone aboard one ship. Ordinary hands are only a count until something happens to them.

use super::spec::Ship;
use crate::dice::Stream;

/// HP, above a byte that is 0 for an ordinary hand and counts named characters from 1.
#[derive(Clone, Copy)]
pub(super) struct Hand(i32);

impl Hand {
    #[inline]
    pub fn hp(self) -> i32 {
        self.0 >> 8
    }

    #[inline]
    pub fn officer(self) -> Option<usize> {
        usize::from(self.0 as u8).checked_sub(1)
    }

    #[inline]
    pub fn wounded(self, damage: i32) -> Self {
        Self(self.0 - (damage.min(self.hp()) << 8))
    }
}

/// Who is struck, and whether they fall, cannot be guessed, so none of this has a branch for it.
pub(super) struct Hands {
    /// Those that have been singled out fill it from the front, and those set aside from the back.
    hands: Box<[i32]>,
    singled_out: usize,
    aside: usize,
    untouched: u32,
    fresh: i32,
    /// A bit for each named character who lives.
    named: u128,
}

impl Hands {
    pub fn new(ship: &Ship) -> Self {
        let hands = vec![0; ship.crew as usize + 1].into();
        Self {
            hands,
            singled_out: 0,
            aside: 0,
            untouched: 0,
            fresh: ship.crew_type.hp << 8,
            named: 0,
        }
    }

    #[inline]
    pub fn muster(&mut self, ship: &Ship) {
        (self.singled_out, self.named) = (ship.officers.len(), 0);
        self.untouched = ship.crew - ship.officers.len() as u32;
        for (at, officer) in ship.officers.iter().enumerate() {
            self.hands[at] = officer.stats.hp << 8 | (at as i32 + 1);
            self.named |= 1 << at;
        }
    }

    /// Less any that are taken or set aside.
    #[inline]
    pub fn living(&self) -> u32 {
        self.untouched + self.singled_out as u32
    }

    #[inline]
    pub fn named(&self) -> u128 {
        self.named
    }

    /// Counts through the living, and at the start of a fight through the named first.
    #[inline]
    pub fn peek(&self, picked: u32) -> Hand {
        Hand(if (picked as usize) < self.singled_out {
            self.hands[picked as usize]
        } else {
            self.fresh
        })
    }

    /// The hand must then be put back or set aside.
    #[inline]
    pub fn take(&mut self, picked: u32) -> Hand {
        let (slot, was_singled_out) =
            (self.singled_out.min(picked as usize), (picked as usize) < self.singled_out);
        self.hands[self.singled_out] = self.fresh;
        self.singled_out -= usize::from(was_singled_out);
        self.untouched -= u32::from(!was_singled_out);
        let last = self.hands[self.singled_out];
        Hand(std::mem::replace(&mut self.hands[slot], last))
    }

    #[inline]
    pub fn random(&mut self, dice: &mut Stream) -> Hand {
        self.take(dice.pick(self.living()))
    }

    #[inline]
    pub fn put_back(&mut self, hand: Hand) {
        self.hands[self.singled_out] = hand.0;
        self.singled_out += usize::from(hand.hp() > 0);
        if let Some(officer) = hand.officer() {
            self.named &= !(u128::from(hand.hp() == 0) << officer);
        }
    }

    /// So that one fire or blast does not catch them twice.
    #[inline]
    pub fn set_aside(&mut self, hand: Hand) {
        self.aside += 1;
        self.hands[self.hands.len() - self.aside] = hand.0;
    }

    #[inline]
    pub fn regroup(&mut self) {
        for aside in (1..=std::mem::take(&mut self.aside)).rev() {
            self.put_back(Hand(self.hands[self.hands.len() - aside]));
        }
    }
}
