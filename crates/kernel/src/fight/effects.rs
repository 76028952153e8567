//! A ship's effects: what they do while it has them, and how it gains and loses them.

use fearless_simd_macros::simd;

use super::Party::{self, Foe, Me};
use super::hooks::Hooks;
use super::house_lines::Against;
use super::{Field, Fight, HP};
use crate::dice::{Edges, Reason};
use crate::house::InPlay;
use crate::lanes::{Col, Lanes, Mask};
use crate::policy::{Handled, List};

impl<L: Lanes, B: Hooks> Fight<'_, L, B> {
    /// A stat, with what each level of some effects adds.
    #[inline(always)]
    pub fn modified(&self, party: Party, mut stat: Col<L>, modifier: &[(Field, i32)]) -> Col<L> {
        if self.house.effects.is_empty() {
            return stat;
        }
        for &(field, each) in modifier {
            stat = stat + self.get(party, field) * each;
        }
        stat
    }

    /// The lanes in which a ship has a level of any of these.
    #[inline(always)]
    fn has_any(&self, party: Party, effects: &[Field]) -> Mask<L> {
        let mut any = Mask::none(self.lanes);
        for &field in effects {
            any |= self.get(party, field).gt(0);
        }
        any
    }

    #[inline(always)]
    fn tipped(
        &self,
        edges: Edges<L>,
        party: Party,
        [helping, hindering]: &[Vec<Field>; 2],
    ) -> Edges<L> {
        if self.house.effects.is_empty() {
            return edges;
        }
        let reason = if party == Me { Reason::OwnEffect } else { Reason::FoesEffect };
        edges
            .helped(self.has_any(party, helping), reason)
            .hindered(self.has_any(party, hindering), reason)
    }

    /// With what the acting ship's effects do to its gun or siege attacks.
    #[inline(always)]
    pub fn with_attacks(&self, edges: Edges<L>) -> Edges<L> {
        self.tipped(edges, Me, &self.house.attacks)
    }

    /// With what the foe's do to attack rolls at the ship itself.
    #[inline(always)]
    pub fn with_attacked(&self, edges: Edges<L>) -> Edges<L> {
        self.tipped(edges, Foe, &self.house.attacked)
    }

    /// The lanes of `on` in which an effect stops the acting ship's pilot or crew.
    #[inline(always)]
    pub fn stopped(&self, on: Mask<L>, part: List) -> Mask<L> {
        if self.house.effects.is_empty() {
            return Mask::none(self.lanes);
        }
        let stops = &self.house.stops[part as usize];
        let stopped = on & self.has_any(Me, stops);
        if let Some(narrator) = self.listener().filter(|_| !stopped.is_empty()) {
            let by =
                self.house.effects.iter().find(|effect| {
                    stops.contains(&effect.field) && self.cell(0, Me, effect.field) > 0
                });
            narrator.stopped(self.actor(), part, by.map_or("", |effect| &effect.spec.name));
        }
        stopped
    }

    /// A ship that is still in gains `levels`, which are 1 or more.
    #[simd]
    pub fn gain_effect(&mut self, on: Mask<L>, party: Party, effect: usize, levels: Col<L>) {
        let (on, effect) = (on & self.get(party, HP).gt(0), &self.house.effects[effect]);
        if on.is_empty() {
            return;
        }
        let (had, most) = (self.get(party, effect.field), effect.spec.max);
        let has = (had + levels.min(most)).min(most);
        let levels = if most > 0 { has - had } else { levels };
        self.set(on, party, effect.field, has);
        self.count_deed(party, effect.deeds + InPlay::<B::Language>::GAINED, on.then(levels));
        self.tell_levels(
            party,
            &effect.spec.name,
            ("gains", levels.at(0)),
            (most > 0).then_some(has),
        );
        self.run_lists(on, party, &effect.on_gain, Against::PolicysFoe);
    }

    #[inline(always)]
    pub(super) fn may_use(&self, on: Mask<L>, Handled { effect, uses_left }: Handled) -> Mask<L> {
        let (effect, left) =
            (&self.house.effects[effect], uses_left.expect("only a `use` is used"));
        on & self.get(Me, left).gt(0) & self.get(Me, effect.field).lt(effect.spec.max.max(1))
    }

    #[simd]
    pub(super) fn use_effect(&mut self, on: Mask<L>, Handled { effect, uses_left }: Handled) {
        let (used, left) = (&self.house.effects[effect], uses_left.expect("only a `use` is used"));
        self.set(on, Me, left, self.get(Me, left) - 1);
        self.count_deed(Me, used.deeds + InPlay::<B::Language>::USED, on.then(1));
        if let Some(narrator) = self.listener() {
            narrator.say(1, format!("{} uses {}", narrator.actor(self.actor()), used.spec.name));
        }
        self.gain_effect(on, Me, effect, Col::all(self.lanes, 1));
    }

    /// The crew's `mend` or `use`, up to `most` times. Returns the actions that it spent.
    #[simd]
    pub(super) fn mend_or_use(
        &mut self,
        mut on: Mask<L>,
        handled: Handled,
        most: Col<L>,
    ) -> Col<L> {
        let effect = &self.house.effects[handled.effect];
        if handled.uses_left.is_none() {
            let mended = self.clear(on, effect.field, most);
            self.count_deed(Me, effect.deeds + InPlay::<B::Language>::MENDED, mended);
            if let Some(narrator) = self.listener().filter(|_| mended.at(0) > 0) {
                narrator.chore(self.actor(), &format!("mends {}", effect.spec.name), mended.at(0));
            }
            return mended;
        }
        let mut spent = Col::all(self.lanes, 0);
        loop {
            on = self.may_use(on & self.able() & spent.lt(most), handled);
            if on.is_empty() {
                return spent;
            }
            self.use_effect(on, handled);
            spent.raise(on, 1);
        }
    }
}
