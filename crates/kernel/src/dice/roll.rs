//! Dice that are ready to roll.

use super::notation::Dice;
use super::table::{BUCKET_BITS, BUCKETS, MIXED, Tables};

/// Dice with a flat bonus, ready to roll.
#[derive(Clone, Copy)]
pub(crate) struct Roll<'a> {
    tables: &'a Tables,
    dice: &'a Dice,
    /// The lowest sum of the plain dice, and of the doubled dice.
    min_sums: [i32; 2],
    flat: i32,
}

impl Dice {
    /// Prepares these dice, with `bonus` more added once.
    pub(crate) fn prepare(&self, bonus: i32) -> Roll<'_> {
        let tables = self.tables.get_or_init(|| Tables::new(&self.terms));
        let ([least, _], flat) = (self.sum_range(), self.flat + bonus);
        Roll { tables, dice: self, min_sums: [least + flat, 2 * least + flat], flat }
    }
}

impl Roll<'_> {
    /// For each bucket of random words, how far its result is above the lowest sum. The buckets of the
    /// doubled dice follow those of the plain dice.
    #[inline]
    pub(super) fn buckets(&self) -> &[i16; 2 * BUCKETS] {
        self.tables.buckets.as_flattened().try_into().expect("there are two tables")
    }

    #[inline]
    pub(super) fn min_sum(&self, critical: bool) -> i32 {
        self.min_sums[usize::from(critical)]
    }

    #[inline]
    pub(super) fn draw(&self, critical: bool, word: u32) -> i32 {
        let doubled = usize::from(critical);
        let above_least = match self.tables.buckets[doubled][(word >> (32 - BUCKET_BITS)) as usize]
        {
            MIXED => self.tables.exact_result(&self.dice.terms, doubled, word),
            result => result.into(),
        };
        (self.min_sums[doubled] + above_least).max(0)
    }

    /// The result when the dice alone show `shown`, if they can show that.
    pub(super) fn sum_if_dice_show(&self, critical: bool, shown: i32) -> Option<i32> {
        let [least, most] = self.dice.sum_range().map(|end| end << u32::from(critical));
        (least..=most).contains(&shown).then_some((shown + self.flat).max(0))
    }

    /// The same dice, with a bonus that makes their lowest sum 0.
    pub(super) fn above_least(&self) -> Self {
        let [least, _] = self.dice.sum_range();
        Self { min_sums: [0, least], flat: -least, ..*self }
    }

    /// The damage when every die shows its highest face.
    pub(crate) fn maximized(&self, critical: bool) -> i32 {
        (self.dice.highest_faces() * (1 + i32::from(critical)) + self.flat).max(0)
    }

    /// Writes the dice and the bonus as a designer would.
    pub(crate) fn notation(&self, critical: bool) -> String {
        let mut dice = Dice { flat: self.flat, ..self.dice.clone() };
        dice.terms.iter_mut().for_each(|term| term.count <<= u32::from(critical));
        dice.to_string()
    }

    /// The magnitude of the largest number that rolling these dice puts in a column.
    pub(crate) fn largest(&self) -> i64 {
        let [least, most] = self.dice.sum_range().map(i64::from);
        2 * (most - least).max(most).max(-least) + i64::from(self.flat).abs()
    }

    /// The highest result that the roll can have.
    pub(crate) fn max_result(&self, critical: bool) -> i32 {
        (self.dice.sum_range()[1] * (1 + i32::from(critical)) + self.flat).max(0)
    }
}

#[cfg(test)]
mod tests {
    use crate::dice::Dice;

    /// Takes the mean over evenly spaced words, so that it has no noise.
    fn exact_mean(dice: &str, critical: bool, of: impl Fn(i32) -> i32) -> f64 {
        let (dice, words): (Dice, _) = (dice.parse().unwrap(), (500..u32::MAX).step_by(4_001));
        let sums = words.clone().map(|word| dice.prepare(0).draw(critical, word));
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
    fn large_sums_have_their_mean_and_variance_with_a_table_or_without() {
        for (count, sides) in [(30, 1_000), (200, 1_000)] {
            let (dice, mean) = (format!("{count}d{sides}"), count * (sides + 1) / 2);
            let variance = f64::from(count) * (f64::from(sides).powi(2) - 1.0) / 12.0;
            // Four standard errors of a million draws, since dice with no table are not evenly spread.
            assert!(
                (exact_mean(&dice, false, |sum| sum) - f64::from(mean)).abs()
                    < 0.004 * variance.sqrt()
            );
            assert!(
                (exact_mean(&dice, false, |sum| (sum - mean).pow(2)) / variance - 1.0).abs()
                    < 0.006
            );
        }
    }
}
