//! What sides cost, and what a budget buys.

use seatrial_kernel::limits;

use crate::{Game, ShipGroup, Side};

impl Game {
    /// Returns a side's total cost, or `None` if one of its ships has no price.
    pub fn price(&self, side: &Side) -> Option<u128> {
        let is_priced = |group: &ShipGroup| self.catalog().ships[group.ship].hull_cost.is_some();
        side.groups().iter().all(is_priced).then(|| self.cost(side))
    }

    /// Returns a side's total cost. Use [`Game::price`] if one of its ships may have no price.
    pub fn cost(&self, side: &Side) -> u128 {
        let price = |group: &ShipGroup| {
            u128::from(self.catalog().ships[group.ship].cost) * u128::from(group.count)
        };
        side.groups().iter().map(price).sum()
    }

    /// Returns a side's total cost, less each ship's `other_worth`.
    pub fn fighting_cost(&self, side: &Side) -> u128 {
        let price = |group: &ShipGroup| {
            let ship = &self.catalog().ships[group.ship];
            u128::from(ship.cost.saturating_sub(ship.other_worth)) * u128::from(group.count)
        };
        side.groups().iter().map(price).sum()
    }

    /// Checks that a budget buys a legal number of copies of a side. The error says why it does not.
    pub fn check_budget(&self, side: &Side, budget: u128) -> Result<(), String> {
        match self.price(side).map(|price| (price, budget.checked_div(price))) {
            None => Err(format!("`{side}` has a ship with no `cost`, so no budget can buy it")),
            Some((_, None)) => Err(format!("`{side}` is free, so no budget limits its number")),
            Some((price, Some(0))) => {
                Err(format!("`{side}` costs {price}, which is more than the budget of {budget}"))
            }
            Some((_, Some(copies)))
                if copies * u128::from(side.ship_count()) > limits::SHIPS.into() =>
            {
                Err(format!(
                    "a budget of {budget} buys {copies} of `{side}`, and a side may have at most {} ships",
                    limits::SHIPS
                ))
            }
            Some(_) => Ok(()),
        }
    }

    /// Returns as many copies of a side as a budget buys: at least one, and no more than a side may have.
    pub fn buy(&self, side: &Side, budget: u128) -> Side {
        let affordable = budget.checked_div(self.cost(side)).unwrap_or(1);
        let copies = affordable.clamp(1, (limits::SHIPS / side.ship_count()).into()) as u32;
        self.side_of(
            side.groups().iter().map(|&group| ShipGroup { count: group.count * copies, ..group }),
        )
    }
}
