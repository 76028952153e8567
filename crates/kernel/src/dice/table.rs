//! Rolls a whole sum of dice with one random word, through its cumulative distribution.

use super::Dice;
use super::notation::Term;

pub(super) const BUCKET_BITS: u32 = 13;
const BUCKETS: usize = 1 << BUCKET_BITS;
/// Marks a bucket whose words do not all give one result.
pub(super) const MIXED: i16 = -1;

/// For the plain dice and for the doubled dice. Results count up from the lowest sum.
pub(super) struct Tables {
    /// The result for each leading few bits of a word. Nearly every draw ends here.
    buckets: [[i16; BUCKETS]; 2],
    sums: [Distribution; 2],
}

struct Distribution {
    /// The first result that has a word of its own.
    first: i32,
    /// The lowest word of each later result.
    cuts: Vec<u32>,
}

impl Distribution {
    /// Uses only `+`, `-`, `*` and `/`, which give the same bits on every machine.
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

    #[cold]
    #[inline(never)]
    fn search(&self, word: u32) -> i32 {
        self.first + self.cuts.partition_point(|&cut| cut <= word) as i32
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

/// Dice with a flat bonus, ready to roll.
#[derive(Clone, Copy)]
pub(crate) struct Roll<'a> {
    tables: &'a Tables,
    dice: &'a Dice,
    /// The lowest sum, plain and doubled.
    least: [i32; 2],
    flat: i32,
}

impl Dice {
    /// Prepares these dice, with `bonus` more added once.
    pub(crate) fn ready(&self, bonus: i32) -> Roll<'_> {
        let tables = self.tables.get_or_init(|| {
            let sums = [1, 2].map(|times| Distribution::new(&self.terms, times));
            Tables { buckets: [sums[0].buckets(), sums[1].buckets()], sums }
        });
        let ([least, _], flat) = (self.span(), self.flat + bonus);
        Roll { tables, dice: self, least: [least + flat, 2 * least + flat], flat }
    }
}

impl Roll<'_> {
    /// What the words of each bucket come to above the least sum. The doubled dice's buckets
    /// follow the plain ones'.
    #[inline]
    pub(super) fn buckets(&self) -> &[i16; 2 * BUCKETS] {
        self.tables.buckets.as_flattened().try_into().expect("there are two tables")
    }

    #[inline]
    pub(super) fn least(&self, critical: bool) -> i32 {
        self.least[usize::from(critical)]
    }

    #[inline]
    pub(super) fn draw(&self, critical: bool, word: u32) -> i32 {
        let doubled = usize::from(critical);
        let above_least = match self.tables.buckets[doubled][(word >> (32 - BUCKET_BITS)) as usize]
        {
            MIXED => self.tables.sums[doubled].search(word),
            result => result.into(),
        };
        (self.least[doubled] + above_least).max(0)
    }

    /// The sum that follows when the dice alone show `shown`, if they can.
    pub(super) fn with_dice(&self, critical: bool, shown: i32) -> Option<i32> {
        let [least, most] = self.dice.span().map(|end| end << u32::from(critical));
        (least..=most).contains(&shown).then_some((shown + self.flat).max(0))
    }

    /// The damage when every die shows its highest face.
    pub(crate) fn maximum(&self, critical: bool) -> i32 {
        (self.dice.highest_faces() * (1 + i32::from(critical)) + self.flat).max(0)
    }

    /// The size of the largest number that rolling it takes.
    pub(crate) fn largest(&self) -> i64 {
        let [least, most] = self.dice.span().map(i64::from);
        2 * (most - least).max(most).max(-least) + i64::from(self.flat).abs()
    }

    /// The most that it can come to.
    pub(crate) fn most(&self, critical: bool) -> i32 {
        (self.dice.span()[1] * (1 + i32::from(critical)) + self.flat).max(0)
    }
}

#[cfg(test)]
mod tests {
    use crate::dice::Dice;

    /// Over evenly spaced words, so with no noise.
    fn exact_mean(dice: &str, critical: bool, of: impl Fn(i32) -> i32) -> f64 {
        let (dice, words): (Dice, _) = (dice.parse().unwrap(), (500..u32::MAX).step_by(4_001));
        let sums = words.clone().map(|word| dice.ready(0).draw(critical, word));
        sums.map(|sum| f64::from(of(sum))).sum::<f64>() / words.count() as f64
    }

    #[test]
    fn every_sum_of_mixed_dice_has_its_exact_share() {
        for sum in 0..=9 {
            let ways = (1..=6).flat_map(|six| (1..=4).map(move |four| (six - four + 2).max(0)));
            let share = exact_mean("1d6 - 1d4 + 2", false, |rolled| (rolled == sum).into());
            assert!(
                (share - ways.filter(|&way| way == sum).count() as f64 / 24.0).abs() < 1e-5,
                "{sum}"
            );
        }
    }

    #[test]
    fn a_critical_doubles_the_dice_and_not_the_bonus() {
        assert!((exact_mean("2d6+3", true, |sum| sum) - 17.0).abs() < 1e-4);
    }

    #[test]
    fn the_largest_sum_has_its_mean_and_variance() {
        assert!((exact_mean("200d1000", false, |sum| sum) - 200.0 * 500.5).abs() < 1.0);
        let variance = exact_mean("200d1000", false, |sum| (sum - 100_100).pow(2));
        assert!((variance - 200.0 * (1e6 - 1.0) / 12.0).abs() < 5e3);
    }
}
