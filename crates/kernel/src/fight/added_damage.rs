//! What house rules add to the damage of a hit.

use fearless_simd_macros::simd;

use super::rules::Rules;
use super::state::Fight;
use crate::house::Trigger;
use crate::lanes::{Col, Lanes, Mask};
use crate::ships::Party::Me;

impl<L: Lanes, M: Rules> Fight<'_, L, M> {
    /// What the acting ship's effects and the `extra_damage` of its `weapon` add to a hit on the foe. It is 0
    /// outside `hit`, and it may be below 0.
    #[simd]
    pub fn added_damage(&mut self, hit: Mask<L>, weapon: Option<usize>) -> Col<L> {
        let mut added = hit.then(self.modified(Me, Col::splat(self.lanes, 0), &self.house.damage));
        let lists = weapon.map(|weapon| &self.house.weapons[weapon].lists[Trigger::ExtraDamage]);
        for list in lists.into_iter().flatten().filter(|_| !hit.is_empty()) {
            for line in &list.lines {
                let (_, amount) = self.evaluate_line(hit, list, line);
                added = self.check_overflow(hit, added + amount);
            }
        }
        // The dice are yet to be added, and a vulnerability may then double the total.
        self.check_overflow(hit, added + added);
        if added.lane(0) != 0 {
            self.narrate_effect_on(Me, || format!("adds {} to the damage", added.lane(0)));
        }
        added
    }
}
