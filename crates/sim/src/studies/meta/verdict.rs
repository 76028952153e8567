//! Judges a ship or a part by its two gaps.

use crate::Estimate;

/// A gap under this share of the budget is too small for players to notice.
pub const VIABLE_GAP: f64 = 0.05;
/// A mean gap must be this large to be sure that other dice would not put it under [`VIABLE_GAP`].
const CLEAR_GAP: f64 = 0.09;

/// Whether a ship or a part has a place in a competitive fleet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Viability {
    /// A fleet can hold its own with the item, and without it.
    Viable,
    /// A fleet that has much of the item needs clearly more money.
    TooWeak,
    /// A fleet that has none of the item needs clearly more money.
    Compulsory,
    /// The budget buys no legal fleet that has the item.
    Unaffordable,
    /// A gap is past the limit for being viable, but not clearly so.
    Unsure,
}

impl Viability {
    /// Judges an item by its take gap and its leave gap. A gap is `None` if there is no such fleet.
    pub(super) fn of([take, leave]: [Option<Estimate>; 2]) -> Self {
        let Some(take) = take else { return Self::Unaffordable };
        let leave = leave.unwrap_or(Estimate::around(0.0, 0.0));
        // A gap that is 0 at some budget, and large at another, is due to how whole ships fit the money.
        let is_clear = |gap: Estimate| gap.value >= CLEAR_GAP && gap.low > 0.0;
        match take.value.max(leave.value) {
            _ if is_clear(leave) => Self::Compulsory,
            _ if is_clear(take) => Self::TooWeak,
            ..VIABLE_GAP => Self::Viable,
            _ => Self::Unsure,
        }
    }
}
