//! How far fair prices hold: against each foe, and in fights of other sizes.

use seatrial_config::{Game, Side};
use seatrial_kernel::limits;

use super::break_even::NoCount;
use super::prices::{Fitted, Prices, weaker_first};
use super::worth::WorthInFight;
use crate::solve::curve::Curve;
use crate::{Estimate, Runner};

/// A large fight has this many times the budget.
pub const LARGE: u128 = 5;

/// How far from even one pairing is, when both sides have the same money.
#[derive(Clone, Debug)]
pub struct Mismatch {
    /// One of the ship that loses, and one of its foe.
    pub sides: [Side; 2],
    /// What the money buys of each.
    pub fleets: [Side; 2],
    /// How many of the loser, for each of its foe, draw level with the foe's fleet.
    pub count: Estimate,
    /// How many times its foe's spending on fighting the loser needs to draw level.
    pub outspend: Estimate,
}

/// How many of one ship draw level with so many of another.
#[derive(Clone, Debug)]
pub struct Scaled {
    /// Places among the ships: a, then b.
    pub ships: [usize; 2],
    /// How many of b.
    pub b_count: u32,
    /// How many of a there are for each b.
    pub count: Result<Estimate, NoCount>,
}

/// Worth by the size of the fight.
#[derive(Clone, Debug)]
pub struct BySize {
    /// Each ship against one of each other, and against as many as the budget and the large budget buy.
    pub counts: Vec<Scaled>,
    /// By ship: its fair price against single ships, at the budget, and at [`LARGE`] times the budget.
    pub fair: Vec<Option<[Estimate; 3]>>,
    /// By ship: the fights of any size in which it is worth least, and most.
    pub extremes: Vec<Option<[WorthInFight; 2]>>,
    /// The lesser of the two budgets, if either, at which a side would have too many ships.
    pub outgrown: Option<u128>,
}

impl Prices {
    /// Finds how uneven each pairing is at the prices of `game`, the worst first. `game` must differ from the
    /// one that was priced only in its prices.
    pub async fn mismatches(
        &mut self,
        runner: &Runner,
        game: &Game,
        budget: u128,
    ) -> Vec<Mismatch> {
        let care = self.market.care().quick();
        let find = async |runner: Runner, (_, curve): (_, &mut Curve)| {
            let mut sides = curve.ships.map(|ship| game.side_of([ship]));
            let ratio =
                |[a, b]: &[Side; 2]| game.fighting_cost(a) as f64 / game.fighting_cost(b) as f64;
            let count = curve.count(game.buy(&sides[1], budget).ships().into())?;
            let outspend = Some(count.value * ratio(&sides)).filter(|times| times.is_normal())?;
            let winner = usize::from(outspend >= 1.0);
            sides.rotate_left(1 - winner);
            let fleets = sides.each_ref().map(|side| game.buy(side, budget));
            let count = curve.against(&runner, winner, fleets[1].ships(), care).await.ok()?;
            let outspend = count.map(|count| count * ratio(&sides));
            Some(Mismatch { outspend, count, sides, fleets })
        };
        let runner = runner.stage("Fighting for equal money", false, self.curves.once().len());
        let mut found =
            Vec::from_iter(runner.each(self.curves.placed_mut(), find).await.into_iter().flatten());
        found.sort_by(|one, other| other.outspend.value.total_cmp(&one.outspend.value));
        found
    }

    /// Fights each pairing at the other sizes that the listed and the fair prices give.
    pub async fn by_size(&mut self, runner: &Runner) -> BySize {
        let (care, budgets) = (self.market.care().quick(), [self.budget, LARGE * self.budget]);
        let usual: Fitted = (self.prices.iter())
            .map(|price| {
                Some((price.worth.as_ref()?.fair.map(|fair| fair - price.other_worth as f64), 0.0))
            })
            .collect();
        // The largest fights come first, so that more of the others can be read off them.
        let counts = self.scale(&runner.part(0.8), budgets).await;
        let (large, _) = self.fit_to(runner, budgets[1], usual.clone(), care).await;

        let single = self.fit(|_| 1.0);
        let fair = (0..usual.len()).map(|ship| {
            let whole =
                |fitted: &Fitted| Some(fitted[ship]?.0.map(|price| price + self.other_worth(ship)));
            Some([whole(&single)?, whole(&usual)?, whole(&large)?])
        });
        let (mut extremes, mut outgrown) =
            (vec![None::<[WorthInFight; 2]>; usual.len()], Vec::new());
        for (places, curve) in self.curves.placed().filter(|(_, curve)| curve.single().is_ok()) {
            let ships = weaker_first(places, curve);
            let is_too_much =
                |&money: &u128| self.bought(&usual, ships[1], money) > curve.most_foes();
            outgrown.extend(budgets.into_iter().find(is_too_much));
            for (_, level) in curve.levels() {
                let worths = self.worths(&usual, ships, level.count().value, &level.fleets);
                for (ship, seen) in ships.into_iter().zip(worths) {
                    match extremes[ship].get_or_insert_with(|| [seen.clone(), seen.clone()]) {
                        [least, _] if seen.worth < least.worth => *least = seen,
                        [_, most] if seen.worth > most.worth => *most = seen,
                        _ => {}
                    }
                }
            }
        }
        BySize { counts, fair: fair.collect(), extremes, outgrown: outgrown.into_iter().min() }
    }

    async fn scale(&mut self, runner: &Runner, [usual, large]: [u128; 2]) -> Vec<Scaled> {
        let (game, care) = (&self.game, self.market.care().quick());
        let rows = async |runner: Runner, (places, curve): ([usize; 2], &mut Curve)| {
            let (mut rows, places) = (Vec::new(), weaker_first(places, curve));
            for (budget, b) in
                [large, usual, 0].into_iter().flat_map(|budget| [(budget, 0), (budget, 1)])
            {
                let b_count = game.buy(&game.side_of([curve.ships[b]]), budget).ships();
                let count = match curve.against(&runner.part(0.3), b, b_count, care).await {
                    Ok(count) if count.value * f64::from(b_count) > limits::SHIPS.into() => {
                        Err(NoCount::TooMany)
                    }
                    count => count,
                };
                rows.push(Scaled { ships: [places[1 - b], places[b]], b_count, count });
            }
            rows
        };
        let runner = runner.stage("Trying larger fleets", false, self.curves.once().len());
        let mut rows = runner.each(self.curves.placed_mut(), rows).await.concat();
        rows.sort_by_key(|row| (row.ships, row.b_count));
        rows.dedup_by_key(|row| (row.ships, row.b_count));
        rows
    }
}
