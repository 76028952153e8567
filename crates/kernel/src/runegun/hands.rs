//! Everyone aboard one ship. Ordinary hands are only a count until something happens to them.

use super::spec::Ship;
use crate::dice::Stream;

#[derive(Clone, Copy)]
struct Hand {
    hp: i32,
    officer: Option<u8>,
}

pub(super) struct Hands {
    /// Ordinary hands at full HP whom nothing has singled out.
    untouched: u32,
    singled_out: Vec<Hand>,
    /// A bit for each named character who lives.
    officers: u128,
}

/// The hands that one fire or blast has not yet caught.
pub(super) struct Area {
    singled_out: usize,
}

/// One living hand. It is good until the next is picked.
#[derive(Clone, Copy)]
pub(super) struct Victim {
    slot: usize,
    pub officer: Option<usize>,
}

impl Hands {
    pub fn new(ship: &Ship) -> Self {
        Self { untouched: 0, singled_out: Vec::with_capacity(ship.crew as usize), officers: 0 }
    }

    /// Says whether the roll needs calling again.
    #[inline(always)]
    pub fn reset(&mut self, ship: &Ship) -> bool {
        let changed = self.living() != ship.crew || !ship.officers.is_empty();
        self.untouched = ship.crew - ship.officers.len() as u32;
        self.singled_out.clear();
        self.officers = 0;
        for (at, officer) in ship.officers.iter().enumerate() {
            self.singled_out.push(Hand { hp: officer.stats.hp, officer: Some(at as u8) });
            self.officers |= 1 << at;
        }
        changed
    }

    #[inline]
    pub fn living(&self) -> u32 {
        self.untouched + self.singled_out.len() as u32
    }

    pub fn ordinary(&self) -> u32 {
        if self.officers == 0 { self.living() } else { self.living() - self.officers.count_ones() }
    }

    pub fn lives(&self, officer: usize) -> bool {
        self.officers >> officer & 1 == 1
    }

    pub fn first_officer(&self) -> Option<usize> {
        (self.officers != 0).then_some(self.officers.trailing_zeros() as usize)
    }

    /// Everyone who lives now: each named character, then `None` for each ordinary hand.
    pub fn party(&self) -> impl Iterator<Item = Option<usize>> + use<> {
        let officers = self.officers;
        let named = (0..(128 - officers.leading_zeros()) as usize)
            .filter(move |at| officers >> at & 1 == 1);
        named.map(Some).chain((0..self.ordinary()).map(|_| None))
    }

    #[inline]
    pub fn area(&self) -> Area {
        Area { singled_out: self.singled_out.len() }
    }

    /// A random living hand whom `area` has not yet caught. Named characters count first.
    #[inline]
    pub fn pick(&mut self, area: &mut Area, ship: &Ship, dice: &mut impl Stream) -> Option<Victim> {
        let left = area.singled_out as u32 + self.untouched;
        if left == 0 {
            return None;
        }
        let picked = dice.pick(left) as usize;
        let slot = if picked < area.singled_out {
            area.singled_out -= 1;
            self.singled_out.swap(picked, area.singled_out);
            area.singled_out
        } else {
            self.untouched -= 1;
            self.singled_out.push(Hand { hp: ship.crew_type.hp, officer: None });
            self.singled_out.len() - 1
        };
        Some(Victim { slot, officer: self.singled_out[slot].officer.map(usize::from) })
    }

    /// Returns the HP that the hand has left.
    #[inline]
    pub fn wound(&mut self, victim: Victim, damage: i32) -> i32 {
        let hp = (self.singled_out[victim.slot].hp - damage).max(0);
        self.singled_out[victim.slot].hp = hp;
        if hp == 0 {
            self.singled_out.swap_remove(victim.slot);
            if let Some(officer) = victim.officer {
                self.officers &= !(1 << officer);
            }
        }
        hp
    }
}
