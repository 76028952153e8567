//! What a budget can be spent on: parts for one ship, or ships for a fleet.

use std::cell::RefCell;
use std::collections::HashMap;

use seatrial_config::tree::Value;
use seatrial_config::{Edit, Game, Part, Side};
use seatrial_kernel::limits;

/// How many of each ware.
pub(super) type Basket = Vec<u32>;

/// Past this many baskets, nobody could try them all.
const MOST_LISTED: usize = 5_000;

/// What is for sale.
pub enum Wares {
    /// The game's parts, for each of these ships.
    Parts(Part),
    /// These single ships.
    Ships(Vec<Part>),
}

pub(super) struct Shop<'a> {
    pub game: &'a Game,
    pub wares: &'a Wares,
    pub budget: u128,
    pub names: Vec<String>,
    /// That of the ship that takes the parts.
    pub built: String,
    most: Basket,
    allowed: RefCell<HashMap<Basket, bool>>,
}

impl<'a> Shop<'a> {
    pub fn new(game: &'a Game, wares: &'a Wares, budget: u128) -> Self {
        let (names, most) = match wares {
            Wares::Parts(_) => game
                .resolved()
                .at("parts")
                .children()
                .map(|part| (part.name.clone(), part.at("most").as_whole().unwrap_or(0) as u32))
                .unzip(),
            Wares::Ships(ships) => {
                ships.iter().map(|&ship| (game.side_of([ship]).to_string(), limits::SHIPS)).unzip()
            }
        };
        let built = game.spare_name("ships", "built");
        Self { game, wares, budget, names, built, most, allowed: RefCell::default() }
    }

    pub fn empty(&self) -> Basket {
        vec![0; self.names.len()]
    }

    /// The game and the side that a basket makes, if the rules and the budget allow it.
    pub fn buy(&self, basket: &Basket) -> Option<(Game, Side)> {
        let taken = || basket.iter().copied().enumerate().filter(|(_, count)| *count > 0);
        let (game, side) = match self.wares {
            Wares::Parts(ship) => {
                let base = Value::from(&*self.game.catalog().ships[ship.ship].name);
                let parts = Value::counts(taken().map(|(at, count)| (&*self.names[at], count)));
                let edits = [("base", base), ("parts", parts)];
                let game = self
                    .game
                    .edit(edits.map(|(key, value)| Edit::new(["ships", &self.built, key], value)))
                    .ok()?;
                let side = game.side_of([Part { ship: self.game.catalog().ships.len(), ..*ship }]);
                (game, side)
            }
            Wares::Ships(_) if !(1..=limits::SHIPS).contains(&basket.iter().sum()) => return None,
            Wares::Ships(ships) => (
                self.game.clone(),
                self.game.side_of(taken().map(|(at, count)| Part { count, ..ships[at] })),
            ),
        };
        (game.cost(&side) <= self.budget).then_some((game, side))
    }

    pub fn allows(&self, basket: &Basket) -> bool {
        if basket.iter().zip(&self.most).any(|(count, most)| count > most) {
            return false;
        }
        let mut allowed = self.allowed.borrow_mut();
        *allowed.entry(basket.clone()).or_insert_with(|| self.buy(basket).is_some())
    }

    /// Every basket that is allowed, unless there are too many.
    pub fn every_basket(&self) -> Option<Vec<Basket>> {
        let mut baskets = vec![self.empty()];
        for ware in 0..self.names.len() {
            for at in 0..baskets.len() {
                for count in 1..=self.most[ware] {
                    let basket = with(&baskets[at], ware, count);
                    // A later part can make room for this one, but no ship can for another.
                    if matches!(self.wares, Wares::Ships(_)) && self.buy(&basket).is_none() {
                        break;
                    }
                    baskets.push(basket);
                }
                if baskets.len() > MOST_LISTED {
                    return None;
                }
            }
        }
        baskets.retain(|basket| self.allows(basket));
        Some(baskets)
    }

    /// With as many more of each of `wares` as fit, in turn.
    pub fn filled(&self, mut basket: Basket, wares: impl IntoIterator<Item = usize>) -> Basket {
        for ware in wares {
            for stride in (0..10).rev().map(|doublings| 1 << doublings) {
                let more = with(&basket, ware, basket[ware] + stride);
                if self.allows(&more) {
                    basket = more;
                }
            }
        }
        basket
    }

    /// Less whatever it must lose of `wares` to be allowed, in turn.
    fn trimmed(&self, mut basket: Basket, wares: impl IntoIterator<Item = usize>) -> Basket {
        for ware in wares {
            while basket[ware] > 0 && !self.allows(&basket) {
                basket[ware] -= 1;
            }
        }
        basket
    }

    /// Baskets that are one trade away. `liked` are the wares that seem to be the best buys, the best first.
    pub fn near(&self, basket: &Basket, liked: &[usize]) -> Vec<Basket> {
        let (wares, mut near) = (0..basket.len(), Vec::new());
        let but = |other: usize| liked.iter().copied().filter(move |&ware| ware != other);
        for ware in wares.clone().filter(|&ware| basket[ware] < self.most[ware]) {
            let more = with(basket, ware, basket[ware] + 1);
            let unliked = wares.clone().filter(|other| !liked.contains(other) && *other != ware);
            let trimmed = self.trimmed(more.clone(), unliked.chain(but(ware).rev()));
            near.extend([
                self.filled(trimmed.clone(), but(ware)),
                trimmed,
                self.filled(basket.clone(), [ware]),
            ]);
            for sold in wares.clone().filter(|&sold| sold != ware && basket[sold] > 0) {
                near.push(with(&more, sold, basket[sold] - 1));
                near.push(self.trimmed(more.clone(), [sold]));
            }
        }
        for sold in wares.clone().filter(|&sold| basket[sold] > 0) {
            let powers_of_two = (0..11).map(|doublings| 1 << doublings);
            for fewer in powers_of_two.take_while(|&fewer| fewer < 2 * basket[sold]) {
                let rest = with(basket, sold, basket[sold].saturating_sub(fewer));
                let others = wares.clone().filter(|&ware| ware != sold);
                near.extend(others.map(|ware| self.filled(rest.clone(), [ware])));
                near.extend([self.filled(rest.clone(), but(sold)), rest]);
            }
        }
        near.retain(|basket| self.allows(basket));
        near
    }
}

pub(super) fn with(basket: &Basket, ware: usize, count: u32) -> Basket {
    let mut basket = basket.clone();
    basket[ware] = count;
    basket
}
