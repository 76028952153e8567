//! The HP of everyone aboard one ship. Ordinary hands are only a count until something happens to them.

use super::spec::Ship;
use crate::dice::Stream;
use crate::officer_set::OfficerSet;

/// One hand's HP, packed above a byte that is 0 for an ordinary hand and counts named characters from 1.
#[derive(Clone, Copy)]
pub(super) struct Hand(i32);

impl Hand {
    #[inline]
    fn new(hp: i32, officer: Option<usize>) -> Self {
        Self(hp << u8::BITS | officer.map_or(0, |officer| officer as i32 + 1))
    }

    #[inline]
    pub fn hp(self) -> i32 {
        self.0 >> u8::BITS
    }

    #[inline]
    pub fn officer(self) -> Option<usize> {
        usize::from(self.0 as u8).checked_sub(1)
    }

    #[inline]
    pub fn wounded(self, damage: i32) -> Self {
        Self(self.0 - (damage.min(self.hp()) << u8::BITS))
    }
}

/// Who is alive aboard one ship.
#[derive(Clone, Copy)]
pub(super) struct Living {
    /// How many are alive, with the named characters.
    pub count: u32,
    pub named: OfficerSet,
}

impl Living {
    /// A crew with no named characters. No stat depends on its size.
    pub const UNNAMED: Self = Self { count: 1, named: OfficerSet::NONE };

    pub fn everyone(ship: &Ship) -> Self {
        Self { count: ship.crew, named: OfficerSet::all(ship.officers.len()) }
    }

    #[inline]
    pub fn ordinary(self) -> u32 {
        self.count - self.named.count()
    }
}

/// The processor cannot predict who is struck or whether they fall, so this code has no branch for either.
pub(super) struct Hands {
    /// The hands that have an entry of their own fill this from the front, and those that are set
    /// aside fill it from the back.
    entries: Box<[Hand]>,
    listed: usize,
    set_aside: usize,
    /// How many ordinary hands have no entry yet. Each of them is like `unhurt`.
    unlisted: u32,
    unhurt: Hand,
    named: OfficerSet,
}

impl Hands {
    pub fn new(ship: &Ship) -> Self {
        let unhurt = Hand::new(ship.crew_type.hp, None);
        let entries = vec![unhurt; ship.crew as usize + 1].into();
        Self { entries, listed: 0, set_aside: 0, unlisted: 0, unhurt, named: OfficerSet::NONE }
    }

    #[inline]
    pub fn reset(&mut self, ship: &Ship) {
        (self.listed, self.named) = (ship.officers.len(), OfficerSet::all(ship.officers.len()));
        self.unlisted = ship.crew - ship.officers.len() as u32;
        for (index, officer) in ship.officers.iter().enumerate() {
            self.entries[index] = Hand::new(officer.stats.hp, Some(index));
        }
    }

    /// How many hands are alive, less any that have been taken or set aside.
    #[inline]
    pub fn count(&self) -> u32 {
        self.unlisted + self.listed as u32
    }

    #[inline]
    pub fn living(&self) -> Living {
        Living { count: self.count(), named: self.named }
    }

    /// The hand with this index among the living. At the start of a fight, the named characters come first.
    #[inline]
    pub fn peek(&self, index: u32) -> Hand {
        if (index as usize) < self.listed { self.entries[index as usize] } else { self.unhurt }
    }

    /// Removes the hand with this index, who must then be put back or set aside.
    #[inline(always)]
    pub fn take(&mut self, index: u32) -> Hand {
        let (entry, was_listed) = (self.listed.min(index as usize), (index as usize) < self.listed);
        self.entries[self.listed] = self.unhurt;
        self.listed -= usize::from(was_listed);
        self.unlisted -= u32::from(!was_listed);
        let last = self.entries[self.listed];
        std::mem::replace(&mut self.entries[entry], last)
    }

    #[inline(always)]
    pub fn take_random(&mut self, dice: &mut Stream) -> Hand {
        self.take(dice.pick(self.count()))
    }

    /// Puts back a hand who was taken, unless they have fallen.
    #[inline]
    pub fn put_back(&mut self, hand: Hand) {
        self.entries[self.listed] = hand;
        self.listed += usize::from(hand.hp() > 0);
        if let Some(officer) = hand.officer() {
            self.named.remove_if(hand.hp() == 0, officer);
        }
    }

    /// Keeps a hand out until `put_back_all`, so that one fire or blast does not catch them twice.
    #[inline]
    pub fn set_aside(&mut self, hand: Hand) {
        self.set_aside += 1;
        self.entries[self.entries.len() - self.set_aside] = hand;
    }

    #[inline]
    pub fn put_back_all(&mut self) {
        for from_the_back in (1..=std::mem::take(&mut self.set_aside)).rev() {
            self.put_back(self.entries[self.entries.len() - from_the_back]);
        }
    }
}
