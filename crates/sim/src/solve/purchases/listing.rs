//! Turns fleets into the sides of a game, which gains a new ship for each refitted design.

use std::collections::{BTreeSet, HashSet};
use std::rc::Rc;

use seatrial_config::tree::fold_name;
use seatrial_config::{Faults, Game, ShipGroup, Side};

use super::fleet::{Design, Fleet, Item, Squadron};
use super::price_list::PriceList;

/// A new ship with more kinds of part than this does not have them all in its name.
const MAX_PARTS_IN_A_NAME: usize = 4;

/// How the new ships of a game are named.
#[derive(Clone, Copy)]
pub(crate) enum Naming {
    /// Each design gets this name, even one that the game has already.
    Fixed(&'static str),
    /// A design that the game lacks is named as in `Monitor (2 Oak ribs, Marines)`.
    ByParts,
}

/// Some ships of one design, for a reader.
#[derive(Clone, Debug)]
pub struct SquadronListing {
    /// One of the ships, as it is for sale.
    pub ship: Side,
    /// How many ships the squadron has.
    pub count: u32,
    /// The name and the count of each part that each ship has.
    pub parts: Vec<(String, u32)>,
    /// Whether those differ from the parts that the game gives the ship.
    pub is_refitted: bool,
}

/// Puts the names and counts of some parts into words, as in `2 armour, topsails`.
pub fn describe_parts(parts: &[(String, u32)]) -> String {
    let named = parts
        .iter()
        .map(|(name, count)| if *count == 1 { name.clone() } else { format!("{count} {name}") });
    if parts.is_empty() { "no parts".into() } else { Vec::from_iter(named).join(", ") }
}

/// A fleet, for a reader.
#[derive(Clone, Debug)]
pub struct FleetListing {
    /// The fleet as a side of the game that has its refitted ships.
    pub side: Side,
    /// The fleet's whole price.
    pub cost: u128,
    /// The fleet's ships, starting with those that take most of its money.
    pub squadrons: Vec<SquadronListing>,
}

/// A game that has a ship for each design of some fleets.
pub(crate) struct GameWithFleets<'a> {
    pub game: Game,
    list: &'a PriceList<'a>,
    /// The designs of the ships that were added to the end of the catalog, in order.
    added: Vec<Rc<Design>>,
}

impl PriceList<'_> {
    fn parts_of(&self, design: &Design) -> Vec<(String, u32)> {
        design.parts.iter().map(|(&part, &count)| (self.name_of(Item::Part(part)), count)).collect()
    }

    fn name_by_parts(&self, design: &Design) -> String {
        let parts = match design.parts.len() {
            ..=MAX_PARTS_IN_A_NAME => describe_parts(&self.parts_of(design)),
            _ => format!("{} parts", design.parts.values().sum::<u32>()),
        };
        format!("{} ({parts})", self.game.catalog().ships[self.ships[design.ship].ship].name)
    }

    /// Adds the designs of some fleets to the game. That fails only if it would have too many ships, which
    /// two fleets never cause.
    pub(crate) fn game_with<'f>(
        &self,
        fleets: impl IntoIterator<Item = &'f Fleet>,
        naming: Naming,
    ) -> Result<GameWithFleets<'_>, Faults> {
        let designs = fleets.into_iter().flat_map(Fleet::squadrons).map(|each| each.design.clone());
        let is_new = |design: &Rc<Design>| {
            matches!(naming, Naming::Fixed(_)) || *design != self.listed()[design.ship]
        };
        let added = Vec::from_iter(BTreeSet::from_iter(designs.filter(is_new)));
        let (mut taken, mut edits) = (HashSet::new(), Vec::new());
        for design in &added {
            let wanted = match naming {
                Naming::Fixed(name) => name.into(),
                Naming::ByParts => self.name_by_parts(design),
            };
            let numbered = (2..).map(|number| format!("{wanted} {number}"));
            let names = [wanted.clone()].into_iter().chain(numbered);
            let mut names = names.map(|name| self.game.unused_name("ships", &name));
            let name = names.find(|name| taken.insert(fold_name(name))).unwrap_or_default();
            edits.extend(self.edits(&name, design.ship, &design.parts));
        }
        let game = if edits.is_empty() { self.game.clone() } else { self.game.edit(edits)? };
        Ok(GameWithFleets { game, list: self, added })
    }
}

impl GameWithFleets<'_> {
    /// Returns one of the fleets as a side.
    pub fn side(&self, fleet: &Fleet) -> Side {
        self.game.side_of(fleet.squadrons().iter().map(|Squadron { design, count }| {
            let listed = self.list.ships[design.ship];
            let added = self.added.binary_search(design).ok();
            let ship = added.map_or(listed.ship, |at| self.list.game.catalog().ships.len() + at);
            ShipGroup { ship, count: *count, ..listed }
        }))
    }

    /// Describes one of the fleets.
    pub fn listing(&self, fleet: &Fleet) -> FleetListing {
        let mut squadrons = fleet.squadrons().to_vec();
        squadrons.sort_by_key(|squadron| std::cmp::Reverse(squadron.cost()));
        let listed = squadrons.into_iter().map(|Squadron { design, count }| SquadronListing {
            ship: self.game.side_of([self.list.ships[design.ship]]),
            count,
            parts: self.list.parts_of(&design),
            is_refitted: design != self.list.listed()[design.ship],
        });
        FleetListing { side: self.side(fleet), cost: fleet.cost(), squadrons: listed.collect() }
    }
}
