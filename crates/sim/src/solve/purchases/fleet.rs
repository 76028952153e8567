//! A fleet as a search holds it, apart from any game.

use std::collections::{BTreeMap, HashSet};
use std::rc::Rc;

/// How many of each part a ship has, by the part's index in the game. No count is 0.
pub(crate) type Loadout = BTreeMap<usize, u32>;

/// Something that a fleet can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Item {
    /// The ship with this index among those for sale.
    Ship(usize),
    /// The part with this index in the game.
    Part(usize),
}

/// A ship with a loadout that the game allows.
#[derive(Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Design {
    /// The ship's index among those for sale.
    pub ship: usize,
    pub parts: Loadout,
    pub price: u128,
    /// Designs that fight alike have the same fingerprint, as when they differ by a part that does nothing.
    pub fingerprint: u64,
}

impl Design {
    pub fn has(&self, item: Item) -> bool {
        match item {
            Item::Ship(ship) => self.ship == ship,
            Item::Part(part) => self.parts.contains_key(&part),
        }
    }

    pub fn count_of(&self, part: usize) -> u32 {
        self.parts.get(&part).copied().unwrap_or(0)
    }
}

/// Some ships of one design.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Squadron {
    pub design: Rc<Design>,
    pub count: u32,
}

impl Squadron {
    pub fn cost(&self) -> u128 {
        self.design.price * u128::from(self.count)
    }
}

/// Squadrons in the order of their ships. There is at most one for each ship, and none is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Fleet(Vec<Squadron>);

impl Fleet {
    pub fn of(design: &Rc<Design>, count: u32) -> Self {
        Self::default().with(design, count)
    }

    pub fn squadrons(&self) -> &[Squadron] {
        &self.0
    }

    pub fn squadron_of(&self, ship: usize) -> Option<&Squadron> {
        self.0.iter().find(|squadron| squadron.design.ship == ship)
    }

    pub fn count_of(&self, ship: usize) -> u32 {
        self.squadron_of(ship).map_or(0, |squadron| squadron.count)
    }

    /// Returns the fleet with `count` of a design, in place of any other ships of its kind.
    pub fn with(mut self, design: &Rc<Design>, count: u32) -> Self {
        self.0.retain(|squadron| squadron.design.ship != design.ship);
        if count > 0 {
            let place = self.0.partition_point(|squadron| squadron.design.ship < design.ship);
            self.0.insert(place, Squadron { design: design.clone(), count });
        }
        self
    }

    /// Returns the design that takes most of the fleet's money.
    pub fn main_design(&self) -> Option<&Rc<Design>> {
        Some(&self.0.iter().max_by_key(|squadron| squadron.cost())?.design)
    }

    pub fn ships(&self) -> u32 {
        self.0.iter().map(|squadron| squadron.count).sum()
    }

    pub fn cost(&self) -> u128 {
        self.0.iter().map(Squadron::cost).sum()
    }

    /// Lists the squadrons whose ships are an item, or carry it.
    pub fn carriers(&self, item: Item) -> impl Iterator<Item = &Squadron> {
        self.0.iter().filter(move |squadron| squadron.design.has(item))
    }

    pub fn has(&self, item: Item) -> bool {
        self.carriers(item).next().is_some()
    }
}

/// Keeps only the cheapest and simplest of any fleets that fight alike, and sorts the rest.
pub(crate) fn distinct_fleets(fleets: impl IntoIterator<Item = Fleet>) -> Vec<Fleet> {
    let (mut fleets, mut seen) = (Vec::from_iter(fleets), HashSet::new());
    let parts = |fleet: &Fleet| fleet.0.iter().map(|it| it.design.parts.len()).sum::<usize>();
    fleets.sort_by_cached_key(|fleet| (fleet.cost(), parts(fleet), fleet.clone()));
    fleets.retain(|fleet| {
        seen.insert(Vec::from_iter(
            fleet.0.iter().map(|it| (it.design.ship, it.design.fingerprint, it.count)),
        ))
    });
    fleets.sort();
    fleets
}
