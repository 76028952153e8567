//! A whole attack from one random word.
//!
//! The words are laid out in rising order: the misses, then the hits from the least damage to the
//! most, then the criticals likewise. So the same word means much the same luck under any edit.

use super::{Edge, Roll};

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
    /// The first word that hits, and the first that is critical.
    starts: [u32; 2],
    /// What spreads the words of each over all words, in units of 2⁻³².
    stretches: [u64; 2],
    pub(super) edge: Edge,
}

/// By edge, then by the face that is needed.
static AIMS: [[Aim; 21]; 3] = {
    let mut aims = [[Aim { starts: [0; 2], stretches: [0; 2], edge: Edge::Plain }; 21]; 3];
    let mut at = 0;
    while at < 3 * 21 {
        let (edge, needed) = ([Edge::Plain, Edge::Advantage, Edge::Disadvantage][at / 21], at % 21);
        let (hit, critical) = (edge.cut(if needed < 2 { 2 } else { needed as i32 }), edge.cut(20));
        let hits = if hit < critical { critical - hit } else { 1 };
        let stretches = [u64::MAX / hits as u64, u64::MAX / critical.wrapping_neg() as u64];
        aims[at / 21][needed] = Aim { starts: [hit, critical], stretches, edge };
        at += 1;
    }
    aims
};

impl Aim {
    /// The odds of d20 + `bonus` against `ac`.
    #[inline(always)]
    pub fn new(edge: Edge, bonus: i32, ac: i32) -> &'static Self {
        &AIMS[edge as usize][(ac - bonus).clamp(0, 20) as usize]
    }

    /// What a kept die that shows `face` comes to.
    #[inline(always)]
    pub(crate) fn judge(&self, face: i32) -> Strike {
        let word = self.edge.cut(face);
        [Strike::Miss, Strike::Hit, Strike::Critical]
            [usize::from(word >= self.starts[0]) + usize::from(word >= self.starts[1])]
    }

    /// The attack that a word stands for.
    #[inline(always)]
    pub fn attack(&self, damage: &Roll, word: u32) -> Attack {
        let dice = |critical: bool| {
            let past_start = word.wrapping_sub(self.starts[usize::from(critical)]);
            damage.draw(
                critical,
                (u64::from(past_start).wrapping_mul(self.stretches[usize::from(critical)]) >> 32)
                    as u32,
            )
        };
        if word >= self.starts[1] {
            return Attack { strike: Strike::Critical, damage: dice(true), luck: Luck::Word(word) };
        }
        // A processor cannot guess hit from miss, so the damage is rolled for both.
        let hits = word >= self.starts[0];
        let strike = if hits { Strike::Hit } else { Strike::Miss };
        Attack {
            strike,
            damage: std::hint::select_unpredictable(hits, dice(false), 0),
            luck: Luck::Word(word),
        }
    }

    /// What the kept d20 showed. The word settles only which faces it can be, so its scrambled
    /// bits choose among those, each as often as it should come up.
    pub(crate) fn face(&self, attack: Attack) -> i32 {
        let (word, [from, to]) = match (attack.luck, attack.strike) {
            (Luck::Face(face), _) => return face,
            (_, Strike::Critical) => return 20,
            (Luck::Word(word), Strike::Hit) => (word, self.starts),
            (Luck::Word(word), Strike::Miss) => (word, [0, self.starts[0]]),
        };
        let word = from
            + ((u64::from(word.wrapping_mul(0x9e37_79b9)) * u64::from(to - from)) >> 32) as u32;
        (1..=20).filter(|&face| word >= self.edge.cut(face)).count() as i32
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Luck {
    Word(u32),
    Face(i32),
}

/// An attack roll and its damage.
#[derive(Clone, Copy, Debug)]
pub struct Attack {
    /// Whether it hit.
    pub strike: Strike,
    /// 0 for a miss.
    pub damage: i32,
    pub(super) luck: Luck,
}
