//! Reloading guns and fixing them, with the biggest first. Each rule returns the actions that it spent.

use fearless_simd_macros::simd;

use super::Fight;
use super::battery::MountSet;
use crate::lanes::{Col, Lanes, Mask};
use crate::ships::Field;

/// Picks up to `most` of the biggest guns in a set of mounts. Returns the set of them, and their number.
#[inline(always)]
pub(super) fn biggest_mounts<L: Lanes>(
    on: Mask<L>,
    mounts: Col<L>,
    most: Col<L>,
) -> (Col<L>, Col<L>) {
    let (mounts, count) = (on.then(mounts), on.then(mounts.count_ones()));
    let mut picking = on & count.gt(most);
    let (mut unpicked, mut left) = (picking.then(mounts), most);
    while !picking.is_empty() {
        unpicked.sub_where(picking, unpicked.lowest_bit());
        left = left - 1;
        picking &= left.gt(0);
    }
    (mounts - unpicked, on.then(count.min(most)))
}

impl<L: Lanes> Fight<'_, '_, L> {
    /// The set of those `guns` that work and are not loaded.
    #[inline(always)]
    fn awaiting_reload(&self, guns: &MountSet) -> Col<L> {
        self[guns.fields.unloaded].and_not(self[guns.fields.broken]) & guns.bits
    }

    /// Reloads guns that need one action each.
    #[inline(always)]
    pub(super) fn reload(&mut self, on: Mask<L>, guns: &MountSet, most: Col<L>) -> Col<L> {
        let (reloaded, spent) = biggest_mounts(on, self.awaiting_reload(guns), most);
        self[guns.fields.unloaded].sub_where(on, reloaded);
        spent
    }

    /// Reloads guns that need several `actions` each. The gun that is nearest to loaded comes first.
    #[simd]
    pub(super) fn reload_slowly(
        &mut self,
        on: Mask<L>,
        guns: &[(MountSet, Field)],
        actions: u32,
        most: Col<L>,
    ) -> Col<L> {
        let mut left = on.then(most);
        loop {
            let mut furthest = Col::splat(self.lanes, -1);
            for (gun, done) in guns {
                furthest = furthest.max(self.awaiting_reload(gun).gt(0).select(self[*done], -1));
            }
            if (left.gt(0) & furthest.ge(0)).is_empty() {
                return on.then(most - left);
            }
            for &(ref gun, done) in guns {
                let is_next = self.awaiting_reload(gun).gt(0) & self[done].eq(furthest);
                let spent = is_next.then(left.min(Col::splat(self.lanes, actions) - furthest));
                let is_loaded = is_next & (furthest + spent).eq(actions);
                self[done] = is_loaded.select(0, self[done] + spent);
                self[gun.fields.unloaded].sub_where(is_loaded, gun.bits);
                left = left - spent;
            }
        }
    }

    /// Fixes broken guns, each of which is then as loaded as it was before it broke.
    #[inline(always)]
    pub(super) fn fix_guns(&mut self, on: Mask<L>, guns: &MountSet, most: Col<L>) -> Col<L> {
        let (fixed, spent) = biggest_mounts(on, self[guns.fields.broken], most);
        self[guns.fields.broken].sub_where(on, fixed);
        spent
    }
}
