//! Rolls a whole sum of dice with one random word, through its cumulative distribution.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError, Weak};

use super::hash::{DRAW_STEP, mix_bits};

pub(super) const BUCKET_BITS: u32 = 13;
pub(super) const BUCKETS: usize = 1 << BUCKET_BITS;
/// Marks a bucket whose words do not all give one result.
pub(super) const MIXED: i16 = -1;

/// Past this many steps to build a table, the dice are rolled one by one instead.
const MAX_STEPS: u64 = 2_000_000;

/// Some dice of one size, added or taken away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Term {
    pub count: u32,
    pub sides: u32,
    pub negative: bool,
}

/// The lookup tables of the plain dice and of the doubled dice. Results count up from the lowest sum.
pub(super) struct Tables {
    /// The result for each value of a word's highest few bits. Nearly every draw needs no more than this.
    pub buckets: [[i16; BUCKETS]; 2],
    sums: Option<[Distribution; 2]>,
}

/// Tables are built when a fight first needs them.
pub(super) type LazyTables = OnceLock<Box<Tables>>;

/// Finds the tables of some dice. Equal dice share their tables, in whatever game or key they stand.
pub(super) fn shared_tables(terms: &[Term]) -> Arc<LazyTables> {
    static IN_USE: LazyLock<Mutex<HashMap<Vec<Term>, Weak<LazyTables>>>> =
        LazyLock::new(Mutex::default);
    let mut in_use = IN_USE.lock().unwrap_or_else(PoisonError::into_inner);
    in_use.get(terms).and_then(Weak::upgrade).unwrap_or_else(|| {
        if in_use.len() == in_use.capacity() {
            in_use.retain(|_, tables| tables.strong_count() > 0);
        }
        let tables = Arc::default();
        in_use.insert(terms.to_vec(), Arc::downgrade(&tables));
        tables
    })
}

impl Tables {
    pub fn new(terms: &[Term]) -> Box<Self> {
        let (dice, faces) = terms.iter().fold((0, 0), |(dice, faces), term| {
            (dice + term.count, faces + term.count * term.sides)
        });
        let sums = (2 * u64::from(dice) * u64::from(faces) <= MAX_STEPS)
            .then(|| [1, 2].map(|times| Distribution::new(terms, times)));
        let buckets = [0, 1]
            .map(|doubled| sums.as_ref().map_or([MIXED; BUCKETS], |sums| sums[doubled].buckets()));
        Box::new(Self { buckets, sums })
    }

    /// Works out the result of a word whose bucket is [`MIXED`].
    #[cold]
    #[inline(never)]
    pub fn exact_result(&self, terms: &[Term], doubled: usize, mut word: u32) -> i32 {
        if let Some(sums) = &self.sums {
            return sums[doubled].first
                + sums[doubled].cuts.partition_point(|&cut| cut <= word) as i32;
        }
        let dice = terms.iter().flat_map(|term| (0..term.count << doubled).map(|_| term.sides));
        dice.fold(0, |sum, sides| {
            word = word.wrapping_add(DRAW_STEP);
            sum + ((u64::from(mix_bits!(word, u32::wrapping_mul)) * u64::from(sides)) >> u32::BITS)
                as i32
        })
    }
}

struct Distribution {
    /// The lowest result that any word gives.
    first: i32,
    /// The lowest word that gives each later result.
    cuts: Vec<u32>,
}

impl Distribution {
    /// This uses only `+`, `-`, `*` and `/`, which give the same bits on every machine.
    fn new(terms: &[Term], times: u32) -> Self {
        // A die is symmetric, so one that is taken away has the same shape as one that is added.
        let mut at_most = vec![1.0_f64];
        for term in terms {
            let sides = term.sides as usize;
            for _ in 0..term.count * times {
                let before = |sum: usize| at_most.get(sum).copied().unwrap_or(1.0);
                let mut window = 0.0;
                let next = (0..at_most.len() + sides - 1).map(|sum| {
                    window += before(sum) - sum.checked_sub(sides).map_or(0.0, before);
                    window / sides as f64
                });
                at_most = next.collect();
            }
        }
        at_most.pop();
        let words = at_most.iter().map(|share| (share * 2f64.powi(32)).round() as u64);
        let first = words.clone().take_while(|&word| word == 0).count();
        let cuts = words.skip(first).map_while(|word| u32::try_from(word).ok()).collect();
        Self { first: first as i32, cuts }
    }

    fn buckets(&self) -> [i16; BUCKETS] {
        let mut passed = 0;
        std::array::from_fn(|bucket| {
            let low = (bucket as u32) << (32 - BUCKET_BITS);
            passed += self.cuts[passed..].iter().take_while(|&&cut| cut <= low).count();
            let mixed =
                self.cuts.get(passed).is_some_and(|&cut| cut <= low | u32::MAX >> BUCKET_BITS);
            if mixed { MIXED } else { i16::try_from(self.first as usize + passed).unwrap_or(MIXED) }
        })
    }
}
