//! Keeps each duel's order of initiative, for the house rules that run for several ships in that order.

/// The seats of each slot in the order of their pilots' turns, and their dice keys.
pub(super) struct Initiative {
    /// How many seats a slot has. It is 0 if no house rule needs the order.
    ships: usize,
    order: Vec<u16>,
    /// The dice key of each seat of each slot.
    keys: Vec<u32>,
}

impl Initiative {
    pub fn new(slots: usize, ships: usize) -> Self {
        Self { ships, order: vec![0; slots * ships], keys: vec![0; slots * ships] }
    }

    #[inline]
    pub fn is_kept(&self) -> bool {
        self.ships > 0
    }

    #[inline]
    pub fn note(&mut self, slot: usize, keys: &[u32], seats: impl Iterator<Item = usize>) {
        self.keys[slot * self.ships..][..self.ships].copy_from_slice(keys);
        let order = &mut self.order[slot * self.ships..];
        seats.zip(order).for_each(|(seat, noted)| *noted = seat as u16);
    }

    /// The seats of a slot, from the first to act to the last.
    #[inline]
    pub fn order(&self, slot: usize) -> &[u16] {
        &self.order[slot * self.ships..][..self.ships]
    }

    #[inline]
    pub fn key(&self, slot: usize, seat: usize) -> u32 {
        self.keys[slot * self.ships + seat]
    }
}
