//! What a game must give for policies and house rules to reach into it.

use super::{Battle, Fight, Party};
use crate::dice::{Cup, Stream};
use crate::lanes::{Col, Lanes, Mask};
use crate::policy::Language;

pub(crate) type Gauge<B> = <<B as Battle>::Language as Language>::Gauge;
pub(crate) type Stock<B> = <<B as Battle>::Language as Language>::Stock;

pub(crate) trait Hooks: Battle {
    type CrewOrder;
    /// Its measure of the HP that lines take.
    const HOUSE_DAMAGE: usize;

    /// Takes an order while it is legal, up to `most` times, and returns the actions that it spent. It is
    /// never `mend` or `use`.
    fn act<L: Lanes>(
        fight: &mut Fight<L, Self>,
        on: Mask<L>,
        order: &Self::CrewOrder,
        most: Col<L>,
        actions: Col<L>,
    ) -> Col<L>;
    fn gauge<L: Lanes>(
        fight: &Fight<L, Self>,
        on: Mask<L>,
        party: Party,
        gauge: Gauge<Self>,
    ) -> Col<L>;
    /// As the game's own rules do it. A mishap has no `levels`.
    fn inflict<L: Lanes>(
        fight: &mut Fight<L, Self>,
        on: Mask<L>,
        party: Party,
        stock: Stock<Self>,
        levels: Col<L>,
        dice: &Cup<L>,
    );
    /// A random living hand is gone.
    fn lose_a_hand<L: Lanes>(
        fight: &mut Fight<L, Self>,
        lane: usize,
        party: Party,
        dice: &mut Stream,
    );
    /// Whether the game's own rules make a ship immune.
    fn ignores(&self, plan: &Self::Plan, damage_type: &str) -> bool;
}
