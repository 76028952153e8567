//! Reloading guns and mending them, the biggest first.

use fearless_simd_macros::simd;

use super::Fight;
use super::battery::Bank;
use crate::fight::Field;
use crate::lanes::{Col, Lanes, Mask};

/// The biggest of some mounts, up to `most` of them, and how many that is.
#[inline(always)]
pub(super) fn biggest<L: Lanes>(on: Mask<L>, mounts: Col<L>, most: Col<L>) -> (Col<L>, Col<L>) {
    let (mounts, count) = (on.then(mounts), on.then(mounts.count_bits()));
    let mut short = on & count.gt(most);
    let (mut passed_over, mut left) = (short.then(mounts), most);
    while !short.is_empty() {
        passed_over.lower(short, passed_over.lowest_bit());
        left = left - 1;
        short &= left.gt(0);
    }
    (mounts - passed_over, on.then(count.min(most)))
}

impl<L: Lanes> Fight<'_, '_, L> {
    #[inline(always)]
    fn awaiting_reload(&self, bank: &Bank) -> Col<L> {
        self[bank.rack.unloaded].without(self[bank.rack.broken]) & bank.mounts
    }

    #[inline(always)]
    pub(super) fn reload(&mut self, on: Mask<L>, bank: &Bank, most: Col<L>) -> Col<L> {
        let (guns, spent) = biggest(on, self.awaiting_reload(bank), most);
        self[bank.rack.unloaded].lower(on, guns);
        spent
    }

    /// The gun that is nearest to loaded comes first.
    #[simd]
    pub(super) fn reload_slowly(
        &mut self,
        on: Mask<L>,
        guns: &[(Bank, Field)],
        actions: u32,
        most: Col<L>,
    ) -> Col<L> {
        let mut left = on.then(most);
        loop {
            let mut furthest = Col::all(self.lanes, -1);
            for (bank, had) in guns {
                furthest = furthest.max(self.awaiting_reload(bank).gt(0).pick(self[*had], -1));
            }
            if (left.gt(0) & furthest.ge(0)).is_empty() {
                return on.then(most - left);
            }
            for &(ref bank, had) in guns {
                let next = self.awaiting_reload(bank).gt(0) & self[had].eq(furthest);
                let spent = next.then(left.min(Col::all(self.lanes, actions) - furthest));
                let loaded = next & (furthest + spent).eq(actions);
                self[had] = loaded.pick(0, self[had] + spent);
                self[bank.rack.unloaded].lower(loaded, bank.mounts);
                left = left - spent;
            }
        }
    }

    /// A mended gun is as loaded as it was.
    #[inline(always)]
    pub(super) fn fix_guns(&mut self, on: Mask<L>, bank: &Bank, most: Col<L>) -> Col<L> {
        let (guns, spent) = biggest(on, self[bank.rack.broken], most);
        self[bank.rack.broken].lower(on, guns);
        spent
    }
}
