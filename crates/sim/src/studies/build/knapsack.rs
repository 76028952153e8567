//! The search space of `build`, which is a bounded knapsack of parts for one ship, or of ships for a fleet.

use std::cell::RefCell;
use std::collections::HashMap;

use seatrial_config::tree::{Node, Value};
use seatrial_config::{Edit, Game, ShipGroup, Side};
use seatrial_kernel::limits;

/// A build, as the quantity of each item.
pub(super) type Quantities = Vec<u32>;

/// No more builds than this are listed for an exhaustive search.
const MAX_LISTED: usize = 5_000;

/// What is for sale.
pub enum ForSale {
    /// The game's parts are for sale, and are fitted to each of these ships.
    Parts(ShipGroup),
    /// These single ships are for sale.
    Ships(Vec<ShipGroup>),
}

pub(super) struct Knapsack<'a> {
    game: &'a Game,
    pub items: &'a ForSale,
    budget: u128,
    pub names: Vec<String>,
    /// The name of the new ship that takes the parts.
    new_ship: String,
    maxima: Quantities,
    /// Memoises [`Self::allows`], which may have to edit the game.
    allowed: RefCell<HashMap<Quantities, bool>>,
}

impl<'a> Knapsack<'a> {
    pub fn new(game: &'a Game, items: &'a ForSale, budget: u128) -> Self {
        let part =
            |part: &Node| (part.name.clone(), part.at("most").as_integer().unwrap_or(0) as u32);
        let ship = |&ship: &ShipGroup| (game.side_of([ship]).to_string(), limits::SHIPS);
        let (names, maxima) = match items {
            ForSale::Parts(_) => game.resolved().at("parts").children().map(part).unzip(),
            ForSale::Ships(ships) => ships.iter().map(ship).unzip(),
        };
        let new_ship = game.unused_name("ships", "built");
        Self { game, items, budget, names, new_ship, maxima, allowed: RefCell::default() }
    }

    pub fn empty(&self) -> Quantities {
        vec![0; self.names.len()]
    }

    /// Returns the game and the side that a build makes, if the rules and the budget allow it.
    pub fn buy(&self, build: &Quantities) -> Option<(Game, Side)> {
        let taken = || build.iter().copied().enumerate().filter(|(_, count)| *count > 0);
        let (game, side) = match self.items {
            ForSale::Parts(ship) => {
                let base = Value::from(&*self.game.catalog().ships[ship.ship].name);
                let parts = Value::counts(taken().map(|(at, count)| (&*self.names[at], count)));
                let edit = |key, value| Edit::new(["ships", &self.new_ship, key], value);
                let game = self.game.edit([edit("base", base), edit("parts", parts)]).ok()?;
                let side =
                    game.side_of([ShipGroup { ship: self.game.catalog().ships.len(), ..*ship }]);
                (game, side)
            }
            ForSale::Ships(_) if !(1..=limits::SHIPS).contains(&build.iter().sum()) => return None,
            ForSale::Ships(ships) => {
                let fleet = taken().map(|(at, count)| ShipGroup { count, ..ships[at] });
                (self.game.clone(), self.game.side_of(fleet))
            }
        };
        (game.cost(&side) <= self.budget).then_some((game, side))
    }

    pub fn allows(&self, build: &Quantities) -> bool {
        if build.iter().zip(&self.maxima).any(|(count, max)| count > max) {
            return false;
        }
        let mut allowed = self.allowed.borrow_mut();
        *allowed.entry(build.clone()).or_insert_with(|| self.buy(build).is_some())
    }

    /// Lists every build that is allowed, unless there are too many.
    pub fn all_builds(&self) -> Option<Vec<Quantities>> {
        let mut builds = vec![self.empty()];
        for item in 0..self.names.len() {
            for at in 0..builds.len() {
                for count in 1..=self.maxima[item] {
                    let build = with_quantity(&builds[at], item, count);
                    // A later part can make room for this one, but no ship can for another.
                    if matches!(self.items, ForSale::Ships(_)) && self.buy(&build).is_none() {
                        break;
                    }
                    builds.push(build);
                }
                if builds.len() > MAX_LISTED {
                    return None;
                }
            }
        }
        builds.retain(|build| self.allows(build));
        Some(builds)
    }

    /// Adds as many as fit of each of `items` in turn.
    pub fn filled(
        &self,
        mut build: Quantities,
        items: impl IntoIterator<Item = usize>,
    ) -> Quantities {
        for item in items {
            for stride in (0..10).rev().map(|doublings| 1 << doublings) {
                let more = with_quantity(&build, item, build[item] + stride);
                if self.allows(&more) {
                    build = more;
                }
            }
        }
        build
    }

    /// Removes each of `items` in turn, until the build is allowed.
    fn trimmed(&self, mut build: Quantities, items: impl IntoIterator<Item = usize>) -> Quantities {
        for item in items {
            while build[item] > 0 && !self.allows(&build) {
                build[item] -= 1;
            }
        }
        build
    }

    /// Returns the builds that are one trade away. `best_buys` lists the items that gain most for their price.
    pub fn neighbours(&self, build: &Quantities, best_buys: &[usize]) -> Vec<Quantities> {
        let (items, mut found) = (0..build.len(), Vec::new());
        let except = |other: usize| best_buys.iter().copied().filter(move |&item| item != other);
        for item in items.clone().filter(|&item| build[item] < self.maxima[item]) {
            let more = with_quantity(build, item, build[item] + 1);
            let poor_buys =
                items.clone().filter(|other| !best_buys.contains(other) && *other != item);
            let trimmed = self.trimmed(more.clone(), poor_buys.chain(except(item).rev()));
            found.extend([self.filled(trimmed.clone(), except(item)), trimmed]);
            found.push(self.filled(build.clone(), [item]));
            for sold in items.clone().filter(|&sold| sold != item && build[sold] > 0) {
                found.push(with_quantity(&more, sold, build[sold] - 1));
                found.push(self.trimmed(more.clone(), [sold]));
            }
        }
        for sold in items.clone().filter(|&sold| build[sold] > 0) {
            let powers_of_two = (0..11).map(|doublings| 1 << doublings);
            for fewer in powers_of_two.take_while(|&fewer| fewer < 2 * build[sold]) {
                let rest = with_quantity(build, sold, build[sold].saturating_sub(fewer));
                let others = items.clone().filter(|&item| item != sold);
                found.extend(others.map(|item| self.filled(rest.clone(), [item])));
                found.extend([self.filled(rest.clone(), except(sold)), rest]);
            }
        }
        found.retain(|build| self.allows(build));
        found
    }
}

pub(super) fn with_quantity(build: &Quantities, item: usize, count: u32) -> Quantities {
    let mut build = build.clone();
    build[item] = count;
    build
}
