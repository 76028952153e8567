//! An upgrade's worth in money, and the tables of those.

use seatrial_config::{Scalar, UpgradeStep};
use seatrial_sim::studies::prices::Prices;
use seatrial_sim::studies::upgrades::Upgrade;
use seatrial_sim::studies::worth::MISPRICED_SHARE;

use crate::columns::MAX_SHOWN_ROWS;
use crate::pairings::WORTH_KEYS;
use crate::prelude::*;

/// One upgrade of one ship, valued in money.
pub struct Appraisal<'a> {
    pub upgrade: &'a Upgrade,
    ship: Side,
    /// The name of the part that the upgrade adds, if it adds one.
    pub part: Option<String>,
    /// How much of the ship's fair price, or else of its listed price, pays for fighting.
    fighting_price: Option<Estimate>,
    /// The upgrade's worth in money, if the ship has a fighting price.
    pub worth: Option<Estimate>,
    /// The foe against which the upgrade adds least, and the one against which it adds most.
    foes: [Side; 2],
}

/// How an upgrade's cost compares with its worth.
#[derive(Clone, Copy, PartialEq)]
pub enum UpgradeVerdict {
    Bargain,
    Fair,
    Trap,
    Unsure,
}

impl<'a> Appraisal<'a> {
    pub fn new(game: &Game, fair: &Prices, upgrade: &'a Upgrade) -> Self {
        let ship = game.side_of([upgrade.ship]);
        let price = fair.prices.iter().find(|price| price.ship == ship);
        let fair = price.and_then(|price| {
            Some(price.worth.as_ref()?.fair.map(|fair| fair - price.other_worth as f64))
        });
        let listed_price =
            game.price(&ship).map(|_| Estimate::around(game.fighting_cost(&ship) as f64, 0.0));
        let fighting_price = fair.or(listed_price).filter(|price| price.value > 0.0);
        let is_added = |part: &&str| upgrade.step.key.is_within(&["parts", part].into());
        Self {
            upgrade,
            ship,
            part: game.resolved().at("parts").names().find(is_added).map(String::from),
            fighting_price,
            worth: fighting_price
                .map(|price| upgrade.share.times(price).map(|worth| worth + upgrade.other_worth)),
            foes: upgrade.by_foe.map(|(foe, _)| game.side_of([foe])),
        }
    }

    /// Returns the share that the upgrade adds to its ship's worth.
    pub fn share(&self) -> f64 {
        self.upgrade.share.value
    }

    /// Returns the upgrade's cost, unless it is a bare step in a stat that costs nothing.
    pub fn cost(&self) -> Option<i128> {
        Some(self.upgrade.cost).filter(|cost| *cost != 0 || self.part.is_some())
    }

    pub fn name(&self) -> String {
        let UpgradeStep { key, value: by } = &self.upgrade.step;
        match (&self.part, by) {
            (Some(part), Scalar::Integer(1)) => part.clone(),
            (_, Scalar::Integer(by)) => format!("{key} {by:+}"),
            _ => format!("{key} = {by}"),
        }
    }

    pub fn name_on_ship(&self) -> Message {
        message!("{} on {}", self.name(), Term::side(&self.ship))
    }

    pub fn deal(&self) -> Option<UpgradeVerdict> {
        let (worth, cost) = (self.worth?, self.cost()? as f64);
        Some(match (worth.value - cost).abs() > MISPRICED_SHARE * cost.abs() {
            true if worth.low > cost => UpgradeVerdict::Bargain,
            true if worth.high < cost => UpgradeVerdict::Trap,
            true => UpgradeVerdict::Unsure,
            false => UpgradeVerdict::Fair,
        })
    }
}

fn columns<'a>(has_costs: bool) -> Columns<'a, Appraisal<'a>> {
    let bound = |item: &Appraisal| match item.upgrade.is_bound {
        true if item.share() < 0.0 => " (at most)",
        true => " (at least)",
        false => "",
    };
    let against = |end: usize| {
        move |item: &Appraisal| {
            [Cell::text(&item.foes[end]), Cell::Number(item.upgrade.by_foe[end].1, Unit::Points)]
        }
    };
    Columns::<Appraisal>::new()
        .stored("ship", |item| Cell::text(&item.ship))
        .stored("key", |item| Cell::text(&item.upgrade.step.key))
        .stored("step", |item| scalar(&item.upgrade.step.value))
        .shown("Upgrade", move |item| Cell::text(item.name() + bound(item)))
        .estimate(["share", "share_low", "share_high"], &["Adds, %"], Unit::Points, |item| {
            item.upgrade.share
        })
        .shown(INTERVAL, |item| {
            let share = item.upgrade.share;
            share.high.is_finite().then(|| interval(share, Unit::Points)).into()
        })
        .estimate(WORTH_KEYS, &[], Unit::Amount, |item| item.worth)
        .shown("Worth", |item| {
            item.worth.map(|worth| Cell::integer(worth.value.round() as i128)).into()
        })
        .both("cost", "Costs", |item| item.cost().map(Cell::integer).into())
        .shown_if(has_costs)
        .both("verdict", "Verdict", |item| {
            item.deal().map(|deal| ["bargain", "fair", "trap", "unsure"][deal as usize]).into()
        })
        .shown_if(has_costs)
        .stored_group(["least_against", "least_share"], against(0))
        .stored_group(["most_against", "most_share"], against(1))
        .stored("is_bound", |item| Cell::Bool(item.upgrade.is_bound))
        .width_if_empty(10)
}

/// Stores every appraisal, and shows a table for each ship.
pub fn add_tables(document: &mut Document, appraisals: &[Appraisal]) {
    let columns = columns(appraisals.iter().any(|item| item.cost().is_some()));
    let mut stored = columns.stored_table("upgrades", appraisals);
    if appraisals.is_empty() {
        stored.columns.retain(|key| !WORTH_KEYS[1..].contains(&key.as_str()));
    }
    document.store(stored);
    let by_ship = appraisals.chunk_by(|one, other| one.upgrade.ship == other.upgrade.ship);
    for appraisals in by_ship.take(MAX_SHOWN_ROWS) {
        let Appraisal { ship, fighting_price, .. } = &appraisals[0];
        document.heading(match fighting_price {
            Some(price) => format!("{ship}, whose fighting is worth {}", amount(price.value)),
            None => ship.to_string(),
        });
        let mut rows = Vec::from_iter(appraisals);
        rows.sort_by(|one, other| other.share().total_cmp(&one.share()));
        columns.show_first(document, rows);
    }
    document.note(message!(
        "A share is how much more the ship is worth in fleet fights, averaged over its foes. Its worth in money is that share of the \
         ship's fair price, as {} finds it, less any other worth. The interval covers the dice and the choice of \
         policies, and a gain within it is shown as 0. \
         Several upgrades together need not be worth their sum, and a lone ship, as `build` fits out, may want others.",
        CommandName::Value
    ));
}
