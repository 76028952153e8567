//! What a ship's effects do to its stats and rolls while it has them.

use super::matchup::{MatchupData, ShipTemplate};
use super::state::Fight;
use crate::dice::{Reason, RollModes};
use crate::house::ModeEffects;
use crate::lanes::{Col, Lanes, Mask};
use crate::policy::PolicyList;
use crate::ships::Field;
use crate::ships::Party::{self, Foe, Me};

impl<L: Lanes, M: MatchupData> Fight<'_, L, M> {
    /// Adds to a stat what each level of the effects in `modifier` gives.
    #[inline(always)]
    pub fn modified(&self, party: Party, mut stat: Col<L>, modifier: &[(Field, i32)]) -> Col<L> {
        if self.house.effects.is_empty() {
            return stat;
        }
        for &(field, per_level) in modifier {
            stat = stat + self.ships.get(party, field) * per_level;
        }
        stat
    }

    /// A ship's damage threshold, with its effects.
    #[inline(always)]
    pub fn threshold(&self, party: Party) -> Col<L> {
        let threshold = self.stat(party, |template| template.layout().threshold);
        self.modified(party, threshold, &self.house.threshold).max(0)
    }

    /// Adds the Advantage and Disadvantage that the acting ship's effects give its gun or siege attacks.
    #[inline(always)]
    pub fn with_own_effects(&self, modes: RollModes<L>) -> RollModes<L> {
        self.with_effects(modes, Me, &self.house.attacks, Reason::OwnEffect)
    }

    /// Adds the Advantage and Disadvantage that the foe's effects give attack rolls at the foe itself.
    #[inline(always)]
    pub fn with_foes_effects(&self, modes: RollModes<L>) -> RollModes<L> {
        self.with_effects(modes, Foe, &self.house.attacked, Reason::FoesEffect)
    }

    #[inline(always)]
    fn with_effects(
        &self,
        modes: RollModes<L>,
        party: Party,
        [advantage, disadvantage]: &ModeEffects,
        reason: Reason,
    ) -> RollModes<L> {
        if self.house.effects.is_empty() {
            return modes;
        }
        modes
            .with_advantage(self.has_any(party, advantage), reason)
            .with_disadvantage(self.has_any(party, disadvantage), reason)
    }

    /// The lanes of `on` in which an effect stops the acting ship's pilot or crew.
    #[inline(always)]
    pub fn stopped(&self, on: Mask<L>, part: PolicyList) -> Mask<L> {
        if self.house.effects.is_empty() {
            return Mask::none(self.lanes);
        }
        let stops = &self.house.stops[part as usize];
        let stopped = on & self.has_any(Me, stops);
        if let Some(narrator) = self.narrator().filter(|_| !stopped.is_empty()) {
            narrator.stopped(self.actor(), part, self.held_effects(Me, stops)[0]);
        }
        stopped
    }

    /// The lanes in which a ship has a level of any of these effects.
    #[inline(always)]
    fn has_any(&self, party: Party, effects: &[Field]) -> Mask<L> {
        let mut any = Mask::none(self.lanes);
        for &field in effects {
            any |= self.ships.get(party, field).gt(0);
        }
        any
    }
}
