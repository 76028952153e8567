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
}

impl Standing {
    pub fn by_side(berths: &[Berth], hp: impl Fn(&Berth) -> i32) -> [Self; 2] {
        [0, 1].map(|side| {
            let ships = berths.iter().enumerate().filter(|(_, berth)| berth.side == side);
            let mut ranks: Vec<u32> = ships.map(|(ship, berth)| rank(ship, hp(berth))).collect();
            ranks.sort_unstable_by(|a, b| b.cmp(a));
            Self { at_first: ranks.clone(), ranks }
        })
    }

    pub fn reset(&mut self) {
        self.ranks.clone_from(&self.at_first);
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

    #[inline]
    pub fn change(&mut self, ship: usize, old_hp: i32, new_hp: i32) {
        let (from, new) = (self.place(rank(ship, old_hp)), rank(ship, new_hp));
        if from + 1 == self.ranks.len() && new_hp <= old_hp {
            self.ranks[from] = new;
        } else {
            self.ranks.remove(from);
            let to = self.ranks.partition_point(|&other| other > new);
            self.ranks.insert(to, new);
        }
    }

    pub fn remove(&mut self, ship: usize, hp: i32) {
        self.ranks.remove(self.place(rank(ship, hp)));
    }
}
