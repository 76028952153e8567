//! The d20: Advantage, Disadvantage, checks and saves.

use std::hint::select_unpredictable;

/// Which of two d20s is kept, if two are rolled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    /// One die.
    Plain,
    /// The higher of two.
    Advantage,
    /// The lower of two.
    Disadvantage,
}

impl Edge {
    /// Any Advantage with any Disadvantage is a plain roll.
    #[inline(always)]
    pub fn of(advantage: bool, disadvantage: bool) -> Self {
        const EDGES: [Edge; 4] = [Edge::Plain, Edge::Advantage, Edge::Disadvantage, Edge::Plain];
        EDGES[usize::from(advantage) + 2 * usize::from(disadvantage)]
    }

    #[inline(always)]
    pub(crate) fn keep(self, [first, second]: [i32; 2]) -> i32 {
        let of_two =
            select_unpredictable(self == Self::Advantage, first.max(second), first.min(second));
        select_unpredictable(self == Self::Plain, first, of_two)
    }

    /// The lowest word that shows `face` or more.
    #[inline(always)]
    pub(super) const fn cut(self, face: i32) -> u32 {
        CUTS[self as usize][face as usize]
    }
}

const CUTS: [[u32; 21]; 3] = {
    let mut cuts = [[0; 21]; 3];
    let mut face = 1;
    while face <= 20 {
        let below = face as u64 - 1;
        let in_400 = [20 * below, below * below, 400 - (20 - below) * (20 - below)];
        let mut edge = 0;
        while edge < 3 {
            cuts[edge][face] = (in_400[edge] << 32).div_ceil(400) as u32;
            edge += 1;
        }
        face += 1;
    }
    cuts
};

/// A check or a save. A natural 1 or 20 is nothing special.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Check {
    pub face: i32,
    pub edge: Edge,
    pub bonus: i32,
    pub dc: i32,
}

impl Check {
    #[inline(always)]
    pub fn roll(dice: &mut impl super::Stream, edge: Edge, bonus: i32, dc: i32) -> Self {
        Self { face: dice.d20(edge), edge, bonus, dc }
    }

    #[inline(always)]
    pub fn passed(self) -> bool {
        self.face + self.bonus >= self.dc
    }

    /// What is left of `damage` after a save for half.
    #[inline(always)]
    pub fn halve(self, damage: i32) -> i32 {
        damage >> u32::from(self.passed())
    }
}
