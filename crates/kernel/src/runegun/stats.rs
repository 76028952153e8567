//! A ship's stats as they stand at one moment of a fight, and the gauges that read them.

use fearless_simd_macros::simd;

use super::Fight;
use super::conditions::Mishap;
use super::hands::Living;
use super::language::Gauge;
use super::template::Template;
use crate::condition::StockCondition;
use crate::lanes::{Col, Lanes, Mask};
use crate::ships::{HANDS, HP, Party};

impl<L: Lanes> Fight<'_, '_, L> {
    #[simd]
    pub(super) fn own_gauge(&self, on: Mask<L>, party: Party, gauge: Gauge) -> Col<L> {
        match gauge {
            Gauge::Range => self.stat(party, |template| template.range),
            Gauge::Reach => self.stat(party, |template| template.reach),
            Gauge::SpellRange => Col::from_fn(on, |lane| self.spell_range(lane, party)),
            Gauge::DexSave => {
                self.crew_stat(on, party, |template, living| template.dex_save(living))
            }
            Gauge::ConSave => self.con_save(on, party),
            Gauge::BrokenGuns => Col::from_fn(on, |lane| {
                let mounts = self.template_in(lane, party).mount_fields.iter();
                mounts
                    .map(|fields| {
                        i64::from(self.ships.get_in(lane, party, fields.broken).count_ones())
                    })
                    .sum()
            }),
        }
    }

    /// A ship's speed, less its torn sails. Half Hit Points and a short-handed crew each halve it.
    #[inline(always)]
    pub(super) fn speed(&self, party: Party) -> Col<L> {
        let torn_sails =
            self.ships.get(party, Mishap::SailsTorn.field()).min(self.matchup.sails_to_stop);
        let speed = self.modified(
            party,
            self.stat(party, |template| template.ship.speed),
            &self.house.speed,
        );
        let is_a_ship = !self.is_creature(party);
        (speed - torn_sails * self.matchup.rules.sails_torn_speed)
            .max(0)
            .halved_where(is_a_ship & self.half_hit_points(party))
            .halved_where(is_a_ship & self.short_handed(party))
    }

    #[inline(always)]
    pub(super) fn ac(&self, party: Party) -> Col<L> {
        self.modified(party, self.stat(party, |template| template.ship.ac), &self.house.ac)
    }

    /// The bonus to Con saves of whoever is at a ship's helm.
    #[inline(always)]
    pub(super) fn con_save(&self, on: Mask<L>, party: Party) -> Col<L> {
        self.crew_stat(on, party, |Template { people, .. }, living| {
            people.person(people.at_the_helm(living)).stats.con_save
        })
    }

    #[inline(always)]
    fn half_hit_points(&self, party: Party) -> Mask<L> {
        self.ships.get(party, HP).le(self.stat(party, |template| template.ship.hp / 2))
    }

    #[inline(always)]
    fn short_handed(&self, party: Party) -> Mask<L> {
        self.ships.get(party, HANDS).lt(self.stat(party, |template| template.ship.crew_min))
    }

    /// Gives a stat that depends on who is alive aboard, if the ship has named characters.
    #[inline(always)]
    pub(super) fn crew_stat<T: Into<i64>>(
        &self,
        on: Mask<L>,
        party: Party,
        of: impl Fn(&Template, Living) -> T,
    ) -> Col<L> {
        let mut stat = self.stat(party, |template| of(template, Living::UNNAMED));
        for lane in (on & self.has_named_characters(party)).iter() {
            let living = self.scalar_state(lane, party).living();
            stat.set_lane(lane, of(self.template_in(lane, party), living).into());
        }
        stat
    }

    #[inline(always)]
    pub(super) fn has_named_characters(&self, party: Party) -> Mask<L> {
        self.stat(party, |template| !template.people.named.is_empty()).gt(0)
    }

    #[inline(always)]
    pub(super) fn is_creature(&self, party: Party) -> Mask<L> {
        self.stat(party, |template| template.ship.creature).gt(0)
    }
}
