//! The Lamp, whose light gives some crews Disadvantage.

use fearless_simd_macros::simd;

use super::Fight;
use super::battery::MountSet;
use super::fields::LAMPLIGHT;
use super::reload::biggest_mounts;
use crate::lanes::{Col, Lanes, Mask};
use crate::ships::Party::{self, Foe};

impl<L: Lanes> Fight<'_, '_, L> {
    #[inline(always)]
    pub(super) fn lamps_go_dark(&mut self, on: Mask<L>) {
        for lit in self.template.mount_fields.iter().map_while(|fields| fields.lit) {
            self[lit].set(on, 0);
            self[LAMPLIGHT].set(on, 0);
        }
    }

    /// Lights up to `most` lamps, if their light would hinder some enemy. Returns the actions spent.
    #[simd]
    pub(super) fn light_lamps(
        &mut self,
        on: Mask<L>,
        range: u32,
        lamps: &MountSet,
        most: Col<L>,
    ) -> Col<L> {
        let lit = lamps.fields.lit.expect("only lamps that can be lit have the order");
        let dark =
            Col::splat(self.lanes, lamps.bits).and_not(self[lamps.fields.broken] | self[lit]);
        let on = self.find_weakest_where(
            on & dark.gt(0),
            Some(range),
            #[inline(always)]
            |fight, on| {
                let is_affected = fight
                    .crew_stat(on, Foe, |foe, living| foe.people.are_affected_by_lamps(living));
                fight.ships.distance_to_foe().le(range) & is_affected.gt(0)
            },
        );
        let (newly_lit, spent) = biggest_mounts(on, dark, most);
        self[lit].add_where(on, newly_lit);
        self[LAMPLIGHT] = self[LAMPLIGHT].max(on.then(range + 1));
        spent
    }

    /// Puts out the lamp on a mount that has been knocked out, if that mount holds a lit lamp.
    #[inline]
    pub(super) fn put_out_lamp(&mut self, lane: usize, party: Party, mount: MountSet) {
        let Some(lit) = mount.fields.lit else { return };
        let read = |fight: &Self, field| fight.ships.get_in(lane, party, field);
        self.ships.set_in(lane, party, lit, read(self, lit) & !i64::from(mount.bits));
        let shines = |set: &MountSet| {
            set.fields.lit.is_some_and(|lit| read(self, lit) & i64::from(set.bits) != 0)
        };
        let lamps = self.template_in(lane, party).lamps.iter().filter(|(_, set)| shines(set));
        let light = lamps.map(|(lamp, _)| lamp.lamp_reach() + 1).max().unwrap_or(0);
        self.ships.set_in(lane, party, LAMPLIGHT, light);
    }

    /// The lanes in which an enemy's lit lamp reaches the acting ship. Finding that out changes the foe.
    #[simd]
    pub(super) fn in_lamplight(&mut self, on: Mask<L>) -> Mask<L> {
        let range = self.template.enemy_lamp_range;
        self.find_weakest_where(
            on.only_if(range.is_some()),
            range,
            #[inline(always)]
            |fight, _| fight.ships.distance_to_foe().lt(fight.ships.get(Foe, LAMPLIGHT)),
        )
    }
}
