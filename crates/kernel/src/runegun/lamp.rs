//! The Lamp, which hinders crews that shun its light.

use fearless_simd_macros::simd;

use super::Fight;
use super::battery::Bank;
use super::fields::LAMPLIGHT;
use super::reload::biggest;
use crate::fight::Party::{self, Foe};
use crate::lanes::{Col, Lanes, Mask};

impl<L: Lanes> Fight<'_, '_, L> {
    #[inline(always)]
    pub(super) fn lamps_go_dark(&mut self, on: Mask<L>) {
        for lit in self.plan.racks.iter().map_while(|rack| rack.lit) {
            self[lit].set(on, 0);
            self[LAMPLIGHT].set(on, 0);
        }
    }

    #[simd]
    pub(super) fn light_lamps(
        &mut self,
        on: Mask<L>,
        range: u32,
        bank: &Bank,
        most: Col<L>,
    ) -> Col<L> {
        let lit = bank.rack.lit.expect("only lamps that can be lit have the order");
        let dark = Col::all(self.lanes, bank.mounts).without(self[bank.rack.broken] | self[lit]);
        let on = self.weakest_that(
            on & dark.gt(0),
            Some(range),
            #[inline(always)]
            |fight, on| {
                fight.gap().le(range)
                    & fight
                        .as_crewed(on, Foe, |plan, living, named| {
                            plan.shuns_lamplight(living, named)
                        })
                        .gt(0)
            },
        );
        let (lamps, spent) = biggest(on, dark, most);
        self[lit].raise(on, lamps);
        self[LAMPLIGHT] = self[LAMPLIGHT].max(on.then(range + 1));
        spent
    }

    /// A mount has been knocked out. If it is a lit lamp, it goes dark.
    #[inline]
    pub(super) fn douse(&mut self, lane: usize, party: Party, mount: Bank) {
        let Some(lit) = mount.rack.lit else { return };
        self.put(lane, party, lit, self.cell(lane, party, lit) & !i64::from(mount.mounts));
        let shines = |bank: &Bank| {
            bank.rack
                .lit
                .is_some_and(|lit| self.cell(lane, party, lit) & i64::from(bank.mounts) != 0)
        };
        let lamps = self.plan_in(lane, party).lamps.iter().filter(|(_, bank)| shines(bank));
        self.put(
            lane,
            party,
            LAMPLIGHT,
            lamps.map(|(lamp, _)| lamp.lights() + 1).max().unwrap_or(0),
        );
    }

    /// The lanes in which an enemy's lit lamp reaches this ship. Finding out changes the foe.
    #[simd]
    pub(super) fn in_lamplight(&mut self, on: Mask<L>) -> Mask<L> {
        let range = self.plan.enemy_lamp_range;
        self.weakest_that(
            on.when(range.is_some()),
            range,
            #[inline(always)]
            |fight, _| fight.gap().lt(fight.get(Foe, LAMPLIGHT)),
        )
    }
}
