//! The d20: Advantage, checks, and an attack roll as two cuts in a random word.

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
    pub(super) fn cut(self, face: i32) -> u32 {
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

/// What an attack roll came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strike {
    /// Short of the AC, or a natural 1.
    Miss,
    /// At or above the AC.
    Hit,
    /// A natural 20.
    Critical,
}

/// The odds of an attack roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Aim {
    hit: u32,
    critical: u32,
    pub(super) edge: Edge,
}

impl Aim {
    /// The odds of d20 + `bonus` against `ac`.
    #[inline(always)]
    pub fn new(edge: Edge, bonus: i32, ac: i32) -> Self {
        Self { hit: edge.cut((ac - bonus).clamp(2, 20)), critical: edge.cut(20), edge }
    }

    #[inline(always)]
    pub(super) fn strike(self, word: u32) -> Strike {
        match u8::from(word >= self.hit) + u8::from(word >= self.critical) {
            0 => Strike::Miss,
            1 => Strike::Hit,
            _ => Strike::Critical,
        }
    }

    /// What a kept die that shows `face` comes to.
    #[inline(always)]
    pub(crate) fn judge(self, face: i32) -> Strike {
        self.strike(self.edge.cut(face))
    }
}

/// An attack roll and its damage.
#[derive(Clone, Copy, Debug)]
pub struct Attack {
    /// Whether it hit.
    pub strike: Strike,
    /// Negative for a miss, and for a hit whose dice sum below 0: neither reaches any threshold.
    pub(super) sum: i32,
    pub(super) word: u32,
}

impl Attack {
    /// The damage, which is 0 for a miss.
    #[inline(always)]
    pub fn damage(self) -> i32 {
        self.sum.max(0)
    }

    /// The damage if it reaches `threshold`, less `soaked`; or else 0.
    #[inline(always)]
    pub(crate) fn past(self, threshold: i32, soaked: i32) -> i32 {
        select_unpredictable(self.sum >= threshold, self.sum - soaked, 0)
    }

    /// What the kept d20 showed.
    pub fn face(self, edge: Edge) -> i32 {
        (1..=20).filter(|&face| self.word >= edge.cut(face)).count() as i32
    }
}
