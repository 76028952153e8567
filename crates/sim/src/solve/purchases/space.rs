//! The fleets that some money buys under a constraint, and how to turn any other fleet into one of them.

use std::cmp::Reverse;
use std::rc::Rc;

use seatrial_kernel::limits;

use super::fleet::{Design, Fleet, Item, Squadron, distinct_fleets};
use super::price_list::{MAX_KINDS, PriceList};
use crate::float_order::argmin;

/// A fleet takes an item if one part in this many of its money is in ships that are it or carry it.
const TAKEN_SHARE: u128 = 4;
/// No more loadouts of one ship than this are listed for an exhaustive search.
const MAX_LISTED_LOADOUTS: u64 = 5_000;
const MAX_FLEETS_FOR_EACH_FULL_ONE: usize = 8;
/// Once the game has refused a ship this many parts, its slots are taken to be full.
const MAX_REFUSALS: u32 = 4;

/// A limit on which fleets a search may try, besides their cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Constraint {
    Any,
    /// The fleet has a quarter of its money in an item, or in ships that carry it.
    Take(Item),
    /// The fleet has none of an item.
    Leave(Item),
    /// The fleet has one kind of ship, with the parts that the game gives it.
    OneKind,
    /// The fleet has exactly this many of the only ship for sale, so that only their parts can change.
    FixedCount(u32),
}

/// The fleets among which one search moves.
#[derive(Clone)]
pub(crate) struct FleetSpace<'a> {
    pub(super) list: &'a PriceList<'a>,
    pub money: u128,
    pub constraint: Constraint,
    /// The designs that a fleet may add to those that it has. There is at most one for each ship.
    pub(super) designs: Vec<Rc<Design>>,
}

impl<'a> FleetSpace<'a> {
    pub fn new(
        list: &'a PriceList<'a>,
        money: u128,
        constraint: Constraint,
        designs: &[Rc<Design>],
    ) -> Self {
        let mut space = Self { list, money, constraint, designs: Vec::new() };
        space.designs = designs.iter().filter_map(|design| space.permitted(design)).collect();
        space
    }

    pub fn with_money(&self, money: u128) -> Self {
        Self { money, ..self.clone() }
    }

    /// Returns the design that is nearest to one, among those that the constraint permits.
    fn permitted(&self, design: &Rc<Design>) -> Option<Rc<Design>> {
        match self.constraint {
            Constraint::Leave(Item::Part(part)) => self.list.refit(design, &[(part, 0)]),
            Constraint::Leave(ship) if design.has(ship) => None,
            Constraint::OneKind => Some(self.list.listed()[design.ship].clone()),
            _ => Some(design.clone()),
        }
    }

    pub fn contains(&self, fleet: &Fleet) -> bool {
        let is_legal = (1..=limits::SHIPS).contains(&fleet.ships())
            && fleet.squadrons().len() <= MAX_KINDS
            && fleet.cost() <= self.money
            && fleet.squadrons().iter().all(|squadron| self.is_for_sale(&squadron.design));
        is_legal
            && match self.constraint {
                Constraint::Any => true,
                Constraint::Take(item) => {
                    let spent: u128 = fleet.carriers(item).map(Squadron::cost).sum();
                    fleet.has(item) && TAKEN_SHARE * spent >= fleet.cost()
                }
                Constraint::Leave(item) => !fleet.has(item),
                Constraint::OneKind => {
                    matches!(fleet.squadrons(), [one] if self.list.listed().contains(&one.design))
                }
                Constraint::FixedCount(count) => fleet.ships() == count,
            }
    }

    /// A design that has become free by losing its parts cannot be bought, since no money would limit it.
    fn is_for_sale(&self, design: &Design) -> bool {
        design.price > 0 || matches!(self.constraint, Constraint::FixedCount(_))
    }

    /// Returns how many more of a design a fleet has the money and the room for.
    pub(super) fn affordable(&self, fleet: &Fleet, design: &Design) -> u32 {
        let most = match self.constraint {
            Constraint::FixedCount(count) => count,
            _ => limits::SHIPS,
        };
        let room = u128::from(most.saturating_sub(fleet.ships()));
        let change = self.money.checked_sub(fleet.cost()).filter(|_| self.is_for_sale(design));
        change.map_or(0, |change| change.checked_div(design.price).unwrap_or(room).min(room) as u32)
    }

    /// Spends a fleet's change: on more of its own ships, then on other ships, and then on any part but
    /// `unwanted`. It buys the dearest ship that fits, and the part that is best for its price.
    pub(super) fn filled(&self, mut fleet: Fleet, unwanted: Option<usize>) -> Fleet {
        let is_one_kind = self.constraint == Constraint::OneKind;
        let others = self.designs.iter().filter(|design| fleet.count_of(design.ship) == 0);
        let own = fleet.squadrons().iter().map(|squadron| &squadron.design);
        let mut designs = Vec::from_iter(own.chain(others.filter(|_| !is_one_kind)).cloned());
        designs.sort_by_key(|design| (fleet.count_of(design.ship) == 0, Reverse(design.price)));
        for design in designs {
            let count = fleet.count_of(design.ship) + self.affordable(&fleet, &design);
            fleet = fleet.with(&design, count);
        }
        let mut squadrons = if is_one_kind { Vec::new() } else { fleet.squadrons().to_vec() };
        squadrons.sort_by_key(|squadron| Reverse(squadron.cost()));
        for Squadron { design, count } in squadrons {
            let max_price =
                design.price + self.money.saturating_sub(fleet.cost()) / u128::from(count);
            fleet = fleet.with(&self.filled_with_parts(design, max_price, unwanted), count);
        }
        fleet
    }

    /// Adds the best parts to a design, for as long as it costs at most `max_price`.
    fn filled_with_parts(
        &self,
        mut design: Rc<Design>,
        max_price: u128,
        unwanted: Option<usize>,
    ) -> Rc<Design> {
        let (list, ship, mut refusals) = (self.list, design.ship, 0);
        let is_wanted = |&part: &usize| {
            unwanted != Some(part) && self.constraint != Constraint::Leave(Item::Part(part))
        };
        for part in list.best_buys(ship).iter().copied().filter(is_wanted) {
            // The price on a bare ship is known already, and saves checking a number that cannot fit.
            let room = list.parts[part].most.saturating_sub(design.count_of(part));
            let affordable = max_price
                .saturating_sub(design.price)
                .checked_div(list.part_price(ship, part).unwrap_or(0));
            let most = affordable.map_or(room, |affordable| affordable.min(room.into()) as u32);
            let halved = std::iter::successors(Some(most), |more| Some(more / 2))
                .take_while(|&more| more > 0);
            let mut refits = halved
                .filter_map(|more| list.refit(&design, &[(part, design.count_of(part) + more)]));
            match refits.find(|refit| refit.price <= max_price) {
                Some(refit) => design = refit,
                None => refusals += u32::from(most > 0),
            }
            if refusals == MAX_REFUSALS {
                break;
            }
        }
        design
    }

    /// Sells ships, about in proportion, until the money and the limit on ships allow the fleet. It never
    /// sells a ship of `kept`.
    pub(super) fn shrunk(&self, mut fleet: Fleet, kept: &Fleet) -> Fleet {
        let before = fleet.clone();
        while fleet.cost() > self.money || fleet.ships() > limits::SHIPS {
            let spare =
                fleet.squadrons().iter().filter(|it| it.count > kept.count_of(it.design.ship));
            let share_left = |it: &&Squadron| {
                (f64::from(it.count) - 0.5) / f64::from(before.count_of(it.design.ship))
            };
            let Some(Squadron { design, count }) = argmin(spare, |it| -share_left(it)).cloned()
            else {
                break;
            };
            fleet = fleet.with(&design, count - 1);
        }
        fleet
    }

    /// Returns a fleet of this space that has about the same mix of ships as another, if there is one.
    pub fn resized(&self, fleet: &Fleet) -> Option<Fleet> {
        let scale = self.money as f64 / fleet.cost().max(1) as f64;
        let scaled = fleet.squadrons().iter().fold(Fleet::default(), |scaled, squadron| {
            let count =
                (f64::from(squadron.count) * scale).round().clamp(1.0, limits::SHIPS.into());
            scaled.with(&squadron.design, count as u32)
        });
        let plain = self.filled(self.shrunk(scaled.clone(), &Fleet::default()), None);
        let resized = match self.constraint {
            Constraint::Take(item) if !self.contains(&plain) => self
                .with_taken_share(scaled, &fleet.carriers(item).max_by_key(|it| it.cost())?.design),
            _ => plain,
        };
        Some(resized).filter(|fleet| self.contains(fleet))
    }

    /// Puts at least a quarter of the money into a design, and sells other ships to pay for it.
    fn with_taken_share(&self, fleet: Fleet, design: &Rc<Design>) -> Fleet {
        let needed = self.money.div_ceil(TAKEN_SHARE * design.price.max(1));
        let needed = needed.min(limits::SHIPS.into()) as u32;
        let count = needed.max(fleet.count_of(design.ship));
        self.filled(self.shrunk(fleet.with(design, count), &Fleet::of(design, needed)), None)
    }

    /// Returns as many of a design as the money buys, with the change spent.
    pub fn pure(&self, design: &Rc<Design>) -> Option<Fleet> {
        let design = self.permitted(design)?;
        let fleet = Fleet::of(&design, self.affordable(&Fleet::default(), &design));
        (fleet.ships() > 0).then(|| self.filled(fleet, None)).filter(|fleet| self.contains(fleet))
    }

    /// Returns a pure fleet of each design that a fleet may add.
    pub fn pure_fleets(&self) -> Vec<Fleet> {
        self.designs.iter().filter_map(|design| self.pure(design)).collect()
    }

    /// Returns a fleet for each two designs that a fleet may add, with about half of the money in each.
    pub fn half_and_half_fleets(&self) -> Vec<Fleet> {
        let mut designs = self.designs.clone();
        designs.sort_by_key(|design| Reverse(design.price));
        let mut fleets = Vec::new();
        for (place, dear) in designs.iter().enumerate() {
            let fleet = Fleet::of(dear, self.affordable(&Fleet::default(), dear).div_ceil(2));
            let with_cheap = |cheap| fleet.clone().with(cheap, self.affordable(&fleet, cheap));
            let pairs = designs[place + 1..].iter().map(with_cheap);
            fleets.extend(pairs.filter(|pair| pair.squadrons().len() == 2));
        }
        let filled = fleets.into_iter().map(|fleet| self.filled(fleet, None));
        filled.filter(|fleet| self.contains(fleet)).collect()
    }

    /// Whether the money buys an item on a bare ship.
    pub fn can_have(&self, item: Item) -> bool {
        let design = |ship| match item {
            Item::Ship(_) => Some(self.list.bare(ship)).filter(|design| design.has(item)),
            Item::Part(part) => self.list.with_one_more(&self.list.bare(ship), part),
        };
        (0..self.list.ships.len()).filter_map(design).any(|design| self.pure(&design).is_some())
    }

    /// Lists the simplest ways of turning a fleet into one of this space.
    pub fn adapted(&self, fleet: &Fleet) -> Vec<Fleet> {
        let permitted =
            fleet.squadrons().iter().filter_map(|it| Some((self.permitted(&it.design)?, it.count)));
        let fleet =
            permitted.fold(Fleet::default(), |fleet, (design, count)| fleet.with(&design, count));
        let mut found = Vec::from_iter(self.resized(&fleet).filter(|_| fleet.ships() > 0));
        if let (Constraint::Take(item), []) = (self.constraint, &found[..]) {
            // Every squadron pays for the item in proportion, or one of them makes way for it.
            let without = fleet.squadrons().iter().map(|it| fleet.clone().with(&it.design, 0));
            let rests = Vec::from_iter(
                [fleet.clone()]
                    .into_iter()
                    .chain(without.filter(|_| matches!(item, Item::Ship(_)))),
            );
            for design in self.carriers(item, &fleet) {
                found.extend(rests.iter().map(|rest| self.with_taken_share(rest.clone(), &design)));
            }
        }
        found.retain(|fleet| self.contains(fleet));
        found
    }

    /// Lists affordable designs that are an item or carry it. They are those of the fleet if possible, or
    /// else those that it may add, or else bare ships.
    fn carriers(&self, item: Item, fleet: &Fleet) -> Vec<Rc<Design>> {
        let own = fleet.squadrons().iter().map(|squadron| squadron.design.clone()).collect();
        let bare = (0..self.list.ships.len()).map(|ship| self.list.bare(ship)).collect();
        let carrier = |design: Rc<Design>| match item {
            _ if design.has(item) => Some(design),
            Item::Ship(_) => None,
            Item::Part(part) => self.with_part(&design, part, self.money),
        };
        let choices = [own, self.designs.clone(), bare].into_iter().map(|designs: Vec<_>| {
            Vec::from_iter(
                designs.into_iter().filter_map(carrier).filter(|it| it.price <= self.money),
            )
        });
        choices.into_iter().find(|designs| !designs.is_empty()).unwrap_or_default()
    }

    /// Adds one of a part to a design. It drops other parts, the worst first, until the game allows the
    /// design and it costs at most `max_price`.
    pub(super) fn with_part(
        &self,
        design: &Design,
        part: usize,
        max_price: u128,
    ) -> Option<Rc<Design>> {
        let mut counts = vec![(part, design.count_of(part) + 1)];
        let refit =
            |counts: &[_]| self.list.refit(design, counts).filter(|it| it.price <= max_price);
        // Dropping others cannot make room for a part that not even a bare ship can take.
        let estimate = self.list.part_price(design.ship, part);
        let Some(estimate) = estimate.filter(|_| counts[0].1 <= self.list.parts[part].most) else {
            return refit(&counts);
        };
        let others = self.list.worst_buys(design).into_iter().filter(|&other| other != part);
        let mut drops = others
            .flat_map(|other| (0..design.count_of(other)).rev().map(move |left| (other, left)));
        let mut estimate = design.price + estimate;
        loop {
            if let Some(found) = (estimate <= max_price).then(|| refit(&counts)).flatten() {
                return Some(found);
            }
            let (dropped, left) = drops.next()?;
            counts.push((dropped, left));
            estimate = estimate
                .saturating_sub(self.list.part_price(design.ship, dropped).unwrap_or(estimate));
        }
    }

    /// Lists every fleet of the space, unless there may be more than `limit`.
    pub fn all_fleets(&self, limit: usize) -> Option<Vec<Fleet>> {
        let choices = self.list.parts.iter().map(|part| u64::from(part.most) + 1);
        let loadouts = choices.fold(1, u64::saturating_mul);
        if loadouts > MAX_LISTED_LOADOUTS {
            return None;
        }
        let mut fleets = vec![Fleet::default()];
        for ship in 0..self.list.ships.len() {
            let without_ship = fleets.len();
            for design in (0..loadouts).filter_map(|number| self.numbered_design(ship, number)) {
                for at in 0..without_ship {
                    let most = self.affordable(&fleets[at], &design);
                    let least =
                        if let Constraint::FixedCount(count) = self.constraint { count } else { 1 };
                    let fleet = fleets[at].clone();
                    fleets.extend((least..=most).map(|count| fleet.clone().with(&design, count)));
                    if fleets.len() > limit + 1 {
                        return None;
                    }
                }
            }
        }
        fleets.retain(|fleet| self.contains(fleet));
        Some(fleets)
    }

    /// Lists every fleet that has no money left for another ship, unless there may be more than `limit`.
    pub fn all_full_fleets(&self, limit: usize) -> Option<Vec<Fleet>> {
        let mut fleets = self.all_fleets(MAX_FLEETS_FOR_EACH_FULL_ONE * limit)?;
        fleets.retain(|fleet| {
            let design = |ship| {
                fleet.squadron_of(ship).map_or(self.list.bare(ship), |own| own.design.clone())
            };
            (0..self.list.ships.len()).all(|ship| self.affordable(fleet, &design(ship)) == 0)
        });
        Some(distinct_fleets(fleets)).filter(|fleets| fleets.len() <= limit)
    }

    /// Returns the design whose counts of parts are the digits of a number, each in its own base.
    fn numbered_design(&self, ship: usize, mut number: u64) -> Option<Rc<Design>> {
        let counts = self.list.parts.iter().map(|part| {
            let base = u64::from(part.most) + 1;
            let digit = number % base;
            number /= base;
            digit as u32
        });
        self.list.design(ship, counts.enumerate().filter(|&(_, count)| count > 0).collect())
    }
}
