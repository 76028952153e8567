//! The fleets that are one trade away from another. Their number grows only in step with the parts.

use super::fleet::{Fleet, Squadron, distinct_fleets};
use super::space::{Constraint, FleetSpace};

/// One part is swapped for another if their ranks multiply to at most this. The worst part that a ship has,
/// and the best that it could add, each have rank 1.
const MAX_SWAP_RANKS: usize = 24;

/// A changed fleet whose change is not yet spent, and the part that it has just given up.
type Trade = (Fleet, Option<usize>);

impl FleetSpace<'_> {
    /// Lists a fleet's neighbours, each with its change spent.
    pub fn neighbours(&self, fleet: &Fleet) -> Vec<Fleet> {
        let filled = self.trades(fleet).into_iter().map(|(fleet, sold)| self.filled(fleet, sold));
        self.distinct(filled, fleet)
    }

    /// Lists the neighbours that keep their change, for a search that may want a weaker or a cheaper fleet.
    pub fn thrifty_neighbours(&self, fleet: &Fleet) -> Vec<Fleet> {
        let resized = fleet.squadrons().iter().flat_map(|Squadron { design, count }| {
            let trade_sizes = trade_sizes(*count).into_iter();
            let counts =
                trade_sizes.flat_map(move |size| [count + size, count.saturating_sub(size)]);
            counts.map(|count| fleet.clone().with(design, count))
        });
        self.distinct(self.trades(fleet).into_iter().map(|(fleet, _)| fleet).chain(resized), fleet)
    }

    fn distinct(&self, fleets: impl Iterator<Item = Fleet>, except: &Fleet) -> Vec<Fleet> {
        let fleets = fleets.filter(|fleet| fleet != except && self.contains(fleet));
        distinct_fleets(fleets)
    }

    fn trades(&self, fleet: &Fleet) -> Vec<Trade> {
        let mut trades = Vec::new();
        if !matches!(self.constraint, Constraint::FixedCount(_)) {
            trades.extend(self.ship_trades(fleet).into_iter().map(|fleet| (fleet, None)));
        }
        if self.constraint != Constraint::OneKind {
            trades.extend(fleet.squadrons().iter().flat_map(|it| self.refits(fleet, it)));
        }
        trades
    }

    /// Sells some ships of one kind to buy another kind, or sells some of every kind to buy one more ship.
    fn ship_trades(&self, fleet: &Fleet) -> Vec<Fleet> {
        let own = fleet.squadrons().iter().map(|squadron| &squadron.design);
        let others = self.designs.iter().filter(|design| fleet.count_of(design.ship) == 0);
        let (change, mut trades) = (self.money.saturating_sub(fleet.cost()), Vec::new());
        for bought in own.chain(others) {
            let had = fleet.count_of(bought.ship);
            let one_more = fleet.clone().with(bought, had + 1);
            trades.push(self.shrunk(one_more, &Fleet::of(bought, had + 1)));
            for sold in fleet.squadrons().iter().filter(|it| it.design.ship != bought.ship) {
                let for_one =
                    bought.price.saturating_sub(change).div_ceil(sold.design.price.max(1));
                let for_one = u32::try_from(for_one).unwrap_or(u32::MAX);
                let left =
                    trade_sizes(sold.count).map(|size| sold.count.checked_sub(size.max(for_one)));
                for rest in
                    left.into_iter().flatten().map(|left| fleet.clone().with(&sold.design, left))
                {
                    let count = had + self.affordable(&rest, bought);
                    trades.push(rest.with(bought, count));
                }
            }
        }
        trades
    }

    /// Adds, drops or swaps one part of a squadron. Other parts or some ships pay for a dearer loadout.
    fn refits(&self, fleet: &Fleet, &Squadron { ref design, count }: &Squadron) -> Vec<Trade> {
        let list = self.list;
        let max_price = design.price + self.money.saturating_sub(fleet.cost()) / u128::from(count);
        let can_sell_ships = !matches!(self.constraint, Constraint::FixedCount(_));
        let has_room = |&part: &usize| design.count_of(part) < list.parts[part].most;
        let mut refits = Vec::new();
        for part in (0..list.parts.len()).filter(has_room) {
            let paid_by_ships = can_sell_ships.then(|| self.with_part(design, part, self.money));
            let added = [self.with_part(design, part, max_price), paid_by_ships.flatten()];
            refits.extend(added.map(|added| (added, None)));
        }
        let ranked = list.best_buys(design.ship);
        let unranked = (0..list.parts.len()).filter(|part| !ranked.contains(part));
        let wanted = Vec::from_iter(ranked.iter().copied().chain(unranked).filter(has_room));
        for (rank, sold) in (1..).zip(list.worst_buys(design)) {
            let fewer = (sold, design.count_of(sold) - 1);
            refits.push((list.refit(design, &[fewer]), Some(sold)));
            for &part in wanted.iter().filter(|&&part| part != sold).take(MAX_SWAP_RANKS / rank) {
                let swapped = list.refit(design, &[fewer, (part, design.count_of(part) + 1)]);
                refits.push((swapped, Some(sold)));
            }
        }
        let trades = refits.into_iter().filter_map(|(refit, sold)| {
            let refit = refit?;
            let kept = Fleet::of(&refit, if can_sell_ships { 1 } else { count });
            Some((self.shrunk(fleet.clone().with(&refit, count), &kept), sold))
        });
        trades.filter(|(fleet, _)| fleet.cost() <= self.money).collect()
    }
}

/// Returns the numbers of a squadron's ships that are worth trading at once. In a large squadron, one or
/// two ships are lost in the noise.
fn trade_sizes(count: u32) -> [u32; 4] {
    [(count / 16).max(1), (count / 5).max(2), count.div_ceil(2), count]
}
