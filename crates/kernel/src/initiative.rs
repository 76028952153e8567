//! The order of turns.

const TURN_BITS: u32 = 18;
const TIE_BITS: u32 = 23;
/// Lifts the lowest total, that of an utterly exhausted pilot, above 0.
const LIFT: i32 = 1 << 22;

/// One roll for initiative. It sorts earlier the higher it is.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Initiative(u64);

impl Initiative {
    /// `tie` is a random word that settles equal totals.
    #[inline]
    pub fn new(turn: usize, total: i32, tie: u32) -> Self {
        let rank = ((LIFT - total) as u64) << TIE_BITS | u64::from(tie >> (32 - TIE_BITS));
        Self(rank << TURN_BITS | turn as u64)
    }

    #[inline]
    pub fn turn(self) -> usize {
        (self.0 & ((1 << TURN_BITS) - 1)) as usize
    }
}

/// Sorts rolls into turn order. A few random rolls defeat branch prediction, so each of those is
/// placed by counting the rolls ahead of it.
#[inline(always)]
pub(crate) fn sort(rolls: &mut [Initiative]) {
    #[inline(always)]
    fn by_counting<const N: usize>(rolls: &mut [Initiative]) {
        let unsorted: [Initiative; N] = std::array::from_fn(|at| rolls[at]);
        for roll in unsorted {
            rolls[unsorted.iter().filter(|&&other| other < roll).count()] = roll;
        }
    }
    match rolls.len() {
        2 => by_counting::<2>(rolls),
        3 => by_counting::<3>(rolls),
        4 => by_counting::<4>(rolls),
        _ => rolls.sort_unstable(),
    }
}
