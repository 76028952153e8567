//! What sides cost, and what a budget buys.

use seatrial_kernel::limits;

use crate::{Game, Part, Side};

impl Game {
    /// What a side costs in all, if each of its ships has a price.
    pub fn price(&self, side: &Side) -> Option<u128> {
        let is_priced = |part: &Part| self.catalog().ships[part.ship].hull_cost.is_some();
        side.parts().iter().all(is_priced).then(|| self.cost(side))
    }

    /// The same, where that is known to be so.
    pub fn cost(&self, side: &Side) -> u128 {
        let price =
            |part: &Part| u128::from(self.catalog().ships[part.ship].cost) * u128::from(part.count);
        side.parts().iter().map(price).sum()
    }

    /// The part of that which pays for fighting.
    pub fn fighting_cost(&self, side: &Side) -> u128 {
        let price = |part: &Part| {
            let ship = &self.catalog().ships[part.ship];
            u128::from(ship.cost.saturating_sub(ship.other_worth)) * u128::from(part.count)
        };
        side.parts().iter().map(price).sum()
    }

    /// Why a budget cannot be spent on copies of a side.
    pub fn check_budget(&self, side: &Side, budget: u128) -> Result<(), String> {
        match self.price(side).map(|price| (price, budget.checked_div(price))) {
            None => Err(format!("`{side}` has a ship with no `cost`, so no budget can buy it")),
            Some((_, None)) => Err(format!("`{side}` is free, so no budget limits its number")),
            Some((price, Some(0))) => {
                Err(format!("`{side}` costs {price}, which is more than the budget of {budget}"))
            }
            Some((_, Some(copies))) if copies * u128::from(side.ships()) > limits::SHIPS.into() => {
                Err(format!(
                    "a budget of {budget} buys {copies} of `{side}`, and a side may have at most {} ships",
                    limits::SHIPS
                ))
            }
            Some(_) => Ok(()),
        }
    }

    /// As many copies of a side as a budget buys: at least one, and no more than a side may have.
    pub fn buy(&self, side: &Side, budget: u128) -> Side {
        let copies = budget
            .checked_div(self.cost(side))
            .unwrap_or(1)
            .clamp(1, (limits::SHIPS / side.ships()).into()) as u32;
        self.side_of(side.parts().iter().map(|&part| Part { count: part.count * copies, ..part }))
    }
}
