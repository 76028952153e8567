//! A side's ships in order of weakness, so that picking a target does not search the fleet.

use crate::engine::Berth;

const SHIP_BITS: u32 = 11;

/// Orders by HP, then by place in the list.
fn rank(ship: usize, hp: i32) -> u32 {
    (hp as u32) << SHIP_BITS | ship as u32
}

pub(crate) struct Standing {
    /// The weakest is last, where it is cheapest to change and to remove.
    ranks: Vec<u32>,
    at_first: Vec<u32>,
    weakest: usize,
}

impl Standing {
    pub fn by_side(berths: &[Berth], hp: impl Fn(&Berth) -> i32) -> [Self; 2] {
        [0, 1].map(|side| {
            let ships = berths.iter().enumerate().filter(|(_, berth)| berth.side == side);
            let mut ranks: Vec<u32> = ships.map(|(ship, berth)| rank(ship, hp(berth))).collect();
            ranks.sort_unstable_by(|a, b| b.cmp(a));
            Self { at_first: ranks.clone(), ranks, weakest: 0 }
        })
    }

    pub fn reset(&mut self) {
        self.ranks.clone_from(&self.at_first);
        self.note_weakest();
    }

    fn note_weakest(&mut self) {
        let weakest = self.weakest_first().next();
        self.weakest = weakest.unwrap_or(self.weakest);
    }

    #[inline(always)]
    pub fn weakest(&self) -> usize {
        self.weakest
    }

    #[inline]
    pub fn weakest_first(&self) -> impl Iterator<Item = usize> {
        self.ranks.iter().rev().map(|rank| (rank & ((1 << SHIP_BITS) - 1)) as usize)
    }

    #[inline]
    fn place(&self, rank: u32) -> usize {
        match self.ranks.last() {
            Some(&weakest) if weakest == rank => self.ranks.len() - 1,
            _ => self.ranks.partition_point(|&other| other > rank),
        }
    }

    #[inline(always)]
    pub fn change(&mut self, ship: usize, old_hp: i32, new_hp: i32) {
        // The last ship of a side needs no rank.
        let [_, .., weakest] = &mut self.ranks[..] else { return };
        let (old, new) = (rank(ship, old_hp), rank(ship, new_hp));
        match *weakest == old && new <= old {
            true => *weakest = new,
            false => self.reorder(old, new),
        }
    }

    /// For the weakest ship, when it has only got weaker.
    #[inline(always)]
    pub fn weaken(&mut self, ship: usize, hp: i32) {
        if let Some(weakest) = self.ranks.last_mut() {
            *weakest = rank(ship, hp);
        }
    }

    #[inline(never)]
    fn reorder(&mut self, old: u32, new: u32) {
        // Those between the two places shift by one. A change of HP seldom passes many.
        let mut at = self.place(old);
        while at + 1 < self.ranks.len() && self.ranks[at + 1] > new {
            self.ranks[at] = self.ranks[at + 1];
            at += 1;
        }
        while at > 0 && self.ranks[at - 1] < new {
            self.ranks[at] = self.ranks[at - 1];
            at -= 1;
        }
        self.ranks[at] = new;
        self.note_weakest();
    }

    pub fn remove(&mut self, ship: usize, hp: i32) {
        let at = if self.ranks.len() == 1 { 0 } else { self.place(rank(ship, hp)) };
        self.ranks.remove(at);
        self.note_weakest();
    }
}
