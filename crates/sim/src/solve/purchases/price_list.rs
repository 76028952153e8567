//! The ships and parts that are for sale, and what the game charges for each loadout.

use std::cell::RefCell;
use std::num::NonZero;
use std::rc::Rc;

use lru::LruCache;
use seatrial_config::tree::{Node, Value};
use seatrial_config::{Edit, Game, ShipGroup};
use seatrial_kernel::Lineup;
use seatrial_kernel::keys::MAX_ITEMS;

use super::fleet::{Design, Item, Loadout};
use crate::float_order::sort_descending;

/// No search tries a fleet with more kinds of ship than this.
pub(super) const MAX_KINDS: usize = 20;
const MAX_CACHED_DESIGNS: NonZero<usize> = NonZero::new(1 << 16).unwrap();

pub(super) struct Part {
    pub name: String,
    /// How many one ship may have.
    pub most: u32,
}

/// The design of each ship with a loadout, if the game allows one.
type DesignCache = LruCache<(usize, Loadout), Option<Rc<Design>>>;

/// The ships that are for sale, with every part of the game.
pub(crate) struct PriceList<'a> {
    pub game: &'a Game,
    /// One of each ship.
    pub(super) ships: Vec<ShipGroup>,
    pub(super) parts: Vec<Part>,
    /// Each ship with the parts that the game gives it.
    listed: Vec<Rc<Design>>,
    /// For each ship, the parts that strengthen it, in order of their gain for their price.
    best_buys: Vec<Vec<usize>>,
    /// Memoises [`Self::design`], which has to edit the game.
    designs: RefCell<DesignCache>,
}

/// Returns the design of one of a game's ships, which is number `ship` among those for sale.
fn design_of(game: &Game, group: ShipGroup, ship: usize, parts: Loadout) -> Rc<Design> {
    let one = game.side_of([ShipGroup { count: 1, ..group }]);
    let fingerprint = game.rules().fingerprint([&game.lineup(&one, None), &Lineup::default()]);
    Rc::new(Design { ship, parts, price: game.cost(&one), fingerprint })
}

impl<'a> PriceList<'a> {
    pub fn new(game: &'a Game, ships: &[ShipGroup]) -> Self {
        let (parts, entries) = (game.resolved().at("parts"), game.resolved().at("ships"));
        let count = |node: &Node| node.as_integer().unwrap_or(0) as u32;
        let listed = ships.iter().enumerate().map(|(ship, group)| {
            let listing = &game.catalog().ships[group.ship];
            let own = entries.find(&listing.name).map(|entry| entry.at("parts"));
            let counts =
                parts.names().map(|name| own.and_then(|own| own.find(name)).map_or(0, count));
            let parts = counts.enumerate().filter(|&(_, count)| count > 0).collect();
            design_of(game, *group, ship, parts)
        });
        let part = |part: &Node| Part { name: part.name.clone(), most: count(part.at("most")) };
        let mut designs = LruCache::unbounded();
        designs.resize(MAX_CACHED_DESIGNS);
        Self {
            game,
            ships: ships.iter().map(|&ship| ShipGroup { count: 1, ..ship }).collect(),
            parts: parts.children().map(part).collect(),
            listed: listed.collect(),
            best_buys: vec![Vec::new(); ships.len()],
            designs: designs.into(),
        }
    }

    /// Lists every ship, and then every part.
    pub fn items(&self) -> impl Iterator<Item = Item> + use<> {
        (0..self.ships.len()).map(Item::Ship).chain((0..self.parts.len()).map(Item::Part))
    }

    pub fn name_of(&self, item: Item) -> String {
        match item {
            Item::Ship(ship) => self.game.side_of([self.ships[ship]]).to_string(),
            Item::Part(part) => self.parts[part].name.clone(),
        }
    }

    /// Returns each ship with the parts that the game gives it.
    pub fn listed(&self) -> &[Rc<Design>] {
        &self.listed
    }

    /// Returns a ship with no parts, or with its listed ones if it is not legal without them.
    pub fn bare(&self, ship: usize) -> Rc<Design> {
        self.design(ship, Loadout::new()).unwrap_or_else(|| self.listed[ship].clone())
    }

    /// Returns a ship with a loadout, if the game allows it.
    pub(super) fn design(&self, ship: usize, parts: Loadout) -> Option<Rc<Design>> {
        // Each refitted ship of two fleets becomes a new ship of the game.
        let has_room =
            self.game.catalog().ships.len() + 2 * self.ships.len().min(MAX_KINDS) <= MAX_ITEMS;
        if parts == self.listed[ship].parts {
            return Some(self.listed[ship].clone());
        } else if !has_room || parts.iter().any(|(&part, &count)| count > self.parts[part].most) {
            return None;
        }
        let price = |(_, parts): &(usize, Loadout)| {
            let name = self.game.unused_name("ships", "refit");
            let game = self.game.edit(self.edits(&name, ship, parts)).ok()?;
            let added = ShipGroup { ship: self.game.catalog().ships.len(), ..self.ships[ship] };
            Some(design_of(&game, added, ship, parts.clone()))
        };
        self.designs.borrow_mut().get_or_insert_with_key((ship, parts), price).clone()
    }

    /// Returns the edits that add a ship with a loadout to the game, under a new name.
    pub(super) fn edits(&self, name: &str, ship: usize, parts: &Loadout) -> [Edit; 2] {
        let base = Value::from(&*self.game.catalog().ships[self.ships[ship].ship].name);
        let counts = parts.iter().map(|(&part, &count)| (&*self.parts[part].name, count));
        [("base", base), ("parts", Value::counts(counts))]
            .map(|(key, value)| Edit::new(["ships", name, key], value))
    }

    /// Returns a design with new counts of some parts, if the game allows it.
    pub fn refit(&self, design: &Design, counts: &[(usize, u32)]) -> Option<Rc<Design>> {
        let mut parts = design.parts.clone();
        parts.extend(counts.iter().copied());
        parts.retain(|_, count| *count > 0);
        self.design(design.ship, parts)
    }

    /// Returns a design with one more of a part, if the game allows it.
    pub fn with_one_more(&self, design: &Design, part: usize) -> Option<Rc<Design>> {
        self.refit(design, &[(part, design.count_of(part) + 1)])
    }

    /// Lists each part that a bare ship can take and that changes how it fights, with the design that has one.
    pub fn single_parts(&self, ship: usize) -> Vec<(usize, Rc<Design>)> {
        let bare = self.bare(ship);
        let with_one = |part| Some((part, self.with_one_more(&bare, part)?));
        (0..self.parts.len())
            .filter_map(with_one)
            .filter(|(_, it)| it.fingerprint != bare.fingerprint)
            .collect()
    }

    /// Returns what one of a part adds to the price of a bare ship, if that ship can take it.
    pub(super) fn part_price(&self, ship: usize, part: usize) -> Option<u128> {
        let bare = self.bare(ship);
        Some(self.with_one_more(&bare, part)?.price.saturating_sub(bare.price))
    }

    /// Records how much strength one of each part adds to a bare ship.
    pub fn rank_parts(&mut self, ship: usize, mut gains: Vec<(usize, f64)>) {
        let price = |part| self.part_price(ship, part).unwrap_or(0).max(1) as f64;
        gains.retain(|&(_, gain)| gain > 0.0);
        sort_descending(&mut gains, |&(part, gain)| gain / price(part));
        self.best_buys[ship] = gains.into_iter().map(|(part, _)| part).collect();
    }

    /// Lists the parts that strengthen a ship, starting with the best for its price.
    pub(super) fn best_buys(&self, ship: usize) -> &[usize] {
        &self.best_buys[ship]
    }

    /// Lists the parts that a design has, starting with the worst for its price.
    pub(super) fn worst_buys(&self, design: &Design) -> Vec<usize> {
        let ranked = self.best_buys(design.ship);
        let useless = design.parts.keys().filter(|part| !ranked.contains(part));
        let useful = ranked.iter().rev().filter(|part| design.parts.contains_key(part));
        useless.chain(useful).copied().collect()
    }

    /// Lists a ship with no parts, and then with its best 1, 2, 4 and so on, until it has all that it can
    /// take or costs more than `money`.
    pub fn greedy_designs(&self, ship: usize, money: u128) -> Vec<Rc<Design>> {
        let mut designs = vec![self.bare(ship)];
        for &part in self.best_buys(ship) {
            while let Some(more) = self.with_one_more(&designs[designs.len() - 1], part)
                && more.price <= money
            {
                designs.push(more);
            }
        }
        let last = designs.len() - 1;
        let is_kept = |added: usize| added == 0 || added == last || added.is_power_of_two();
        (0..=last).filter(|&added| is_kept(added)).map(|added| designs[added].clone()).collect()
    }
}
