//! `upgrades`: a price list for parts and stats.

use std::collections::HashSet;

use indexmap::IndexMap;
use seatrial_config::tree::Value;
use seatrial_config::{Edit, Fault, Faults, Game, KeyPath, Part, Scalar, Step, split_outside};
use seatrial_kernel::keys::MOST_ITEMS;
use seatrial_kernel::limits;
use seatrial_report::{Cell, Document, Record, Table, Unit, thousands};
use seatrial_sim::Estimate;
use seatrial_sim::studies::prices::{Market, Prices, prices};
use seatrial_sim::studies::upgrades::{Upgrade, upgrades};
use seatrial_sim::studies::worth::MISPRICED;

use super::search;
use super::value::{refuse_fleets, ships_in};
use crate::inputs::Inputs;
use crate::present::{
    MOST_SHOWN, amount, columns, interval, listed, percent, round_price, scalar, show_first,
};

/// How many bargains, and how many traps, get a mention.
const MOST_TOLD: usize = 4;

/// A step must suit at least one of the ships.
fn read_step(game: &Game, ships: &[Part], typed: &str) -> Result<Step, Faults> {
    let key = &typed[split_outside(typed, '=').swap_remove(0)];
    let no_value = Fault::new(format!("--step needs KEY=N, and `{typed}` has no number"))
        .help("for example, hp=25 or guns.heavy=1");
    let step = Step {
        key: KeyPath::parse(key),
        by: Scalar::read(typed.get(key.len() + 1..).ok_or(no_value)?.trim()),
    };
    let tried = ships.iter().map(|ship| step.taken(game, ship.ship).map(drop));
    tried
        .reduce(|so_far, next| so_far.or_else(|faults| next.map_err(|_| faults)))
        .unwrap_or(Ok(()))
        .map(|()| step)
}

pub async fn answer(
    mut inputs: Inputs<'_>,
    typed: &[String],
    steps: &[String],
    effort: u32,
) -> Result<Document, Faults> {
    let read = search::open(&mut inputs, effort);
    let sides = inputs.sides(&read, typed);
    if let Some(sides) = sides.as_deref().filter(|_| !typed.is_empty()) {
        inputs.faults.keep(refuse_fleets("upgrades", sides));
    }
    let ships = sides.as_deref().map(ships_in);
    let steps = read.game.as_ref().zip(ships.as_ref()).map(|(game, ships)| match steps {
        [] => Step::usual(game),
        _ => steps
            .iter()
            .filter_map(|step| inputs.faults.keep(read_step(game, ships, step)))
            .collect(),
    });
    let (session, (ships, steps)) = inputs.finish(read, ships.zip(steps))?;
    let session = session.pricing(1.0);
    let (runner, game) = (&session.runner, &session.game);
    let roster = ships_in(game.roster());
    // A ship from outside the roster, or one with no price, takes no share of the roster's total.
    let guests = ships.iter().copied().filter(|ship| !roster.contains(ship));
    let all = Vec::from_iter(roster.iter().copied().chain(guests));
    let has_price = |&at: &usize| game.price(&game.side_of([roster[at]])).is_some();
    let sharers = Vec::from_iter((0..roster.len()).filter(has_price));
    let market = Market {
        ships: all,
        pinned: sharers,
        budget: session.request.budget.map(Into::into),
        effort,
        is_first_glance: false,
    };
    let fair = prices(&runner.part(1.0 / (1 + ships.len()) as f64), game, &market).await;
    let found = upgrades(runner, &fair, [&ships, &roster], &steps).await;

    let mut document = session.document("What each upgrade is worth");
    let priced =
        Vec::from_iter(found.upgrades.iter().map(|upgrade| Priced::new(game, &fair, upgrade)));
    document.store(
        Table::from_records("upgrades", priced.iter().map(Priced::record)).or_header(&[
            "ship",
            "key",
            "step",
            "share",
            "share_low",
            "share_high",
            "worth",
            "cost",
        ]),
    );
    let has_prices = priced.iter().any(|priced| priced.cost().is_some());
    for of_a_ship in
        priced.chunk_by(|one, other| one.upgrade.ship == other.upgrade.ship).take(MOST_SHOWN)
    {
        let Priced { ship, basis, .. } = &of_a_ship[0];
        document.heading(basis.map_or(ship.clone(), |basis| {
            format!("{ship}, whose fighting is worth {}", amount(basis.value))
        }));
        let mut rows = Vec::from_iter(of_a_ship);
        rows.sort_by(|one, other| other.upgrade.share.value.total_cmp(&one.upgrade.share.value));
        show_first(&mut document, rows.iter().map(|priced| priced.shown(has_prices)));
    }
    document.note(
        "A share is how much more the ship is worth in fleet fights, averaged over its foes. Its worth in money is that share of the \
         ship's fair price, as `seatrial value` finds it, less any other worth. The interval covers the dice and the choice of \
         policies, and a gain within it is shown as 0. \
         Several upgrades together need not be worth their sum, and a lone ship, as `build` fits out, may want others.",
    );
    document.findings = findings(&priced);
    let unmatched = listed(found.unmatched.iter().map(|&ship| game.side_of([ship])));
    document.findings.extend(
        (!unmatched.is_empty())
            .then(|| format!("Not weighed, since no fleet draws level with them: {unmatched}.")),
    );
    let weighed = HashSet::<_>::from_iter(
        found.upgrades.iter().map(|upgrade| (upgrade.ship, &upgrade.step.key)),
    );
    let untaken = ships
        .iter()
        .filter(|ship| !found.unmatched.contains(ship))
        .flat_map(|&ship| steps.iter().map(move |step| (ship, &step.key)));
    let untaken = listed(
        untaken
            .filter(|step| !weighed.contains(step))
            .map(|(ship, key)| format!("{key} on {}", game.side_of([ship]))),
    );
    if !untaken.is_empty() {
        document
            .note(format!("Not weighed, since it is not allowed, changes nothing or leaves only stalemates: {untaken}."));
    }
    document.findings.extend(session.rests_on([found.assumed]));
    search::propose(&mut document, &game.edit(price_list(game, &priced))?, &session.opened)?;
    Ok(document)
}

struct Priced<'a> {
    upgrade: &'a Upgrade,
    ship: String,
    /// The part's name, if it is one.
    part: Option<String>,
    /// The part of the ship's fair price that pays for fighting. With no fair price, it is that of the listed one.
    basis: Option<Estimate>,
    /// In money, if there is a basis.
    worth: Option<Estimate>,
    foes: [String; 2],
}

impl<'a> Priced<'a> {
    fn new(game: &Game, fair: &Prices, upgrade: &'a Upgrade) -> Self {
        let ship = game.side_of([upgrade.ship]);
        let price = fair.prices.iter().find(|price| price.ship == ship);
        let fair = price.and_then(|price| {
            Some(price.worth.as_ref()?.fair.map(|fair| fair - price.other_worth as f64))
        });
        let listed =
            game.price(&ship).map(|_| Estimate::around(game.fighting_cost(&ship) as f64, 0.0));
        let basis = fair.or(listed).filter(|basis| basis.value > 0.0);
        let is_meant = |name: &&str| upgrade.step.key.is_within(&["parts", name].into());
        Self {
            upgrade,
            ship: ship.to_string(),
            part: game.resolved().at("parts").names().find(is_meant).map(String::from),
            basis,
            worth: basis
                .map(|basis| upgrade.share.times(basis).map(|worth| worth + upgrade.other_worth)),
            foes: upgrade.by_foe.map(|(foe, _)| game.side_of([foe]).to_string()),
        }
    }

    fn cost(&self) -> Option<i128> {
        Some(self.upgrade.cost).filter(|cost| *cost != 0 || self.part.is_some())
    }

    fn name(&self) -> String {
        let Step { key, by } = &self.upgrade.step;
        match (&self.part, by) {
            (Some(part), Scalar::Whole(1)) => part.clone(),
            (_, Scalar::Whole(by)) => format!("{key} {by:+}"),
            _ => format!("{key} = {by}"),
        }
    }

    fn verdict(&self) -> Option<&'static str> {
        let (worth, cost) = (self.worth?, self.cost()? as f64);
        Some(match (worth.value - cost).abs() > MISPRICED * cost.abs() {
            true if worth.low > cost => "bargain",
            true if worth.high < cost => "trap",
            true => "unsure",
            false => "fair",
        })
    }

    fn record(&self) -> Record<'static> {
        let Upgrade { step, share, by_foe, is_bound, .. } = self.upgrade;
        [
            vec![
                ("ship", Cell::text(&self.ship)),
                ("key", Cell::text(&step.key)),
                ("step", scalar(&step.by)),
            ],
            columns(["share", "share_low", "share_high"], Some(*share), Unit::Points),
            columns(["worth", "worth_low", "worth_high"], self.worth, Unit::Amount),
            vec![
                ("cost", self.cost().map(Cell::whole).into()),
                ("verdict", self.verdict().into()),
                ("least_against", Cell::text(&self.foes[0])),
                ("least_share", Cell::Number(by_foe[0].1, Unit::Points)),
                ("most_against", Cell::text(&self.foes[1])),
                ("most_share", Cell::Number(by_foe[1].1, Unit::Points)),
                ("is_bound", Cell::Switch(*is_bound)),
            ],
        ]
        .concat()
    }

    fn shown(&self, has_prices: bool) -> Record<'static> {
        let share = self.upgrade.share;
        let bound = match self.upgrade.is_bound {
            true if share.value < 0.0 => " (at most)",
            true => " (at least)",
            false => "",
        };
        let mut record = vec![
            ("Upgrade", Cell::text(self.name() + bound)),
            ("Adds, %", Cell::Number(share.value, Unit::Points)),
            ("95% interval", share.high.is_finite().then(|| interval(share, Unit::Points)).into()),
            ("Worth", self.worth.map(|worth| Cell::whole(worth.value.round() as i128)).into()),
        ];
        record.extend(
            [("Costs", self.cost().map(Cell::whole).into()), ("Verdict", self.verdict().into())]
                .into_iter()
                .filter(|_| has_prices),
        );
        record
    }
}

fn findings(priced: &[Priced]) -> Vec<String> {
    let mut findings = Vec::new();
    for (verdict, lead, sign) in
        [("bargain", "The best bargains", 1.0), ("trap", "The worst traps", -1.0)]
    {
        let judged = priced.iter().filter(|priced| priced.verdict() == Some(verdict));
        let mut judged = Vec::from_iter(
            judged.filter_map(|priced| Some((priced, priced.worth?.value, priced.cost()?))),
        );
        let return_on = |&(_, worth, cost): &(&Priced, f64, i128)| {
            (sign * worth / cost.max(1) as f64, cost as f64)
        };
        judged.sort_by(|one, other| {
            return_on(other).partial_cmp(&return_on(one)).unwrap_or(std::cmp::Ordering::Equal)
        });
        let told = judged.iter().take(MOST_TOLD).map(|(priced, worth, cost)| {
            format!(
                "{} on {} (costs {}, worth {})",
                priced.name(),
                priced.ship,
                thousands(cost),
                amount(worth.round())
            )
        });
        findings.extend((!judged.is_empty()).then(|| format!("{lead}: {}.", listed(told))));
    }
    if findings.is_empty() && priced.iter().any(|priced| priced.verdict().is_some()) {
        findings.push("No upgrade's price is shown to be over 10% from its worth.".into());
    }
    let harmful = priced.iter().filter(|priced| {
        priced.part.is_some() && priced.worth.is_some_and(|worth| worth.high < 0.0)
    });
    let harmful = listed(harmful.map(|priced| format!("{} on {}", priced.name(), priced.ship)));
    findings.extend(
        (!harmful.is_empty()).then(|| format!("Worse than nothing, at any price: {harmful}.")),
    );
    let best = priced
        .iter()
        .max_by(|one, other| one.upgrade.share.value.total_cmp(&other.upgrade.share.value));
    findings.push(match best {
        Some(best) if best.upgrade.share.value > 0.0 => format!(
            "The largest gain is {} on {}, which adds {} to its worth.",
            best.name(),
            best.ship,
            percent_of(best.upgrade.share.value)
        ),
        Some(_) => "No upgrade is shown to gain anything.".into(),
        None => "No upgrade could be weighed on these ships.".into(),
    });
    findings
}

fn percent_of(share: f64) -> String {
    if share < 0.99 { percent(share) } else { format!("{:.0}%", 100.0 * share) }
}

fn as_a_price(worth: f64) -> i64 {
    round_price(worth.clamp(0.0, limits::PRICE as f64)) as i64
}

/// Edits that give each part its mean worth for a price, and make a part of each other step that gains.
fn price_list(game: &Game, priced: &[Priced]) -> Vec<Edit> {
    let (mut edits, mut by_part) = (Vec::new(), IndexMap::<_, Vec<f64>>::new());
    for priced in priced {
        // Guns and hands may have prices of their own, which a part that adds them already pays.
        let Some(unpaid) = priced.worth.map(|worth| worth.value - priced.upgrade.cost as f64)
        else {
            continue;
        };
        let Step { key, by } = &priced.upgrade.step;
        match &priced.part {
            Some(part) if *by == Scalar::Whole(1) => by_part.entry(part).or_default().push(unpaid),
            None if priced.upgrade.share.value > 0.0 => {
                let ship = &game.catalog().ships[priced.upgrade.ship.ship].name;
                let name = format!("{ship} {}", priced.name())
                    .replace(['"', '+', '='], "")
                    .replace(['.', ' '], "_")
                    .replace("__", "_");
                let part = KeyPath::from(["parts", &game.spare_name("parts", &name)]);
                let how = if matches!(by, Scalar::Whole(_)) { "adds" } else { "sets" };
                let own = [
                    Edit::new(part.join(&[how].into()).join(key), by),
                    Edit::new(part.join(&["cost"].into()), as_a_price(unpaid)),
                    Edit::new(part.join(&["only"].into()), Value::texts([&**ship])),
                ];
                edits.extend(game.edit(own.clone()).is_ok().then_some(own).into_iter().flatten());
            }
            _ => {}
        }
    }
    edits.truncate(3 * (MOST_ITEMS - game.resolved().at("parts").names().count()));
    let repriced = by_part.into_iter().map(|(part, unpaid)| {
        let listed = game
            .resolved()
            .at("parts")
            .find(part)
            .and_then(|part| part.at("cost").as_whole())
            .unwrap_or(0);
        let price = listed as f64 + unpaid.iter().sum::<f64>() / unpaid.len() as f64;
        Edit::new(["parts", part, "cost"], as_a_price(price))
    });
    edits.extend(repriced);
    edits
}
