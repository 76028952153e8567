//! `build`: the strongest loadout or fleet for the money.

use seatrial_config::tree::Value;
use seatrial_config::{Edit, Fault, Faults, Game, Side};
use seatrial_report::{Cell, Document, Table, Unit, thousands};
use seatrial_sim::Tactics;
use seatrial_sim::studies::build::{Builds, Built, Order, Wares, build};

use super::search;
use super::value::ships_in;
use crate::inputs::Inputs;
use crate::present::{columns, interval, listed, pair, percent, show_first, with_interval};

/// A win rate this near the target meets it.
const NEAR: f64 = 0.05;

/// Why a fleet cannot be built with a ship, whatever the budget.
fn why_not_for_sale(game: &Game, ship: &Side) -> Option<&'static str> {
    match game.price(ship) {
        None => Some("it has no cost"),
        Some(0) => Some("it is free, so no budget limits its number"),
        Some(_) => None,
    }
}

fn wares(game: &Game, ship: Option<&Side>) -> Result<Wares, Fault> {
    match ship.map(Side::parts) {
        None => {
            let mut ships = ships_in(game.roster());
            ships.retain(|&ship| why_not_for_sale(game, &game.side_of([ship])).is_none());
            Ok(Wares::Ships(ships))
        }
        Some(_) if game.resolved().at("parts").children().next().is_none() => {
            let fault = Fault::new(format!(
                "{} has no parts, so a ship has no loadout to choose",
                game.name()
            ));
            Err(fault.help(
                "add some, as `seatrial build --help` shows, or name no ship to build a fleet",
            ))
        }
        Some(&[ship]) => Ok(Wares::Parts(ship)),
        Some(_) => Err(Fault::new("`build` fits out one kind of ship")
            .help("name just one, or none to build a mixed fleet")),
    }
}

pub async fn answer(
    mut inputs: Inputs<'_>,
    ship: Option<&str>,
    against: &[String],
    target: Option<f64>,
    effort: u32,
) -> Result<Document, Faults> {
    target.into_iter().for_each(|target| inputs.within("target", target, [0.0, 1.0]));
    let budget = inputs
        .faults
        .keep(inputs.request.budget.map(u128::from).ok_or(Fault::new("`build` needs a `budget`")));
    let read = search::open(&mut inputs, effort);
    let ship = ship.and_then(|ship| inputs.faults.keep(read.names.as_ref()?.read(ship)));
    inputs.need_prices(&read, &ship);
    let wares = read.game.as_ref().and_then(|game| inputs.faults.keep(wares(game, ship.as_ref())));
    let (mut foes, mut unbought) = (inputs.sides(&read, against), Vec::new());
    if let (Some(game), Some(budget), Some(foes), []) = (&read.game, budget, &mut foes, against) {
        foes.retain(|foe| game.check_budget(foe, budget).map_err(|why| unbought.push(why)).is_ok());
        foes.iter_mut().for_each(|foe| *foe = game.buy(foe, budget));
        if foes.is_empty() {
            let fault = Fault::new(format!(
                "a budget of {budget} can be spent on no side of the roster, so there is no foe: {}",
                listed(&unbought)
            ));
            inputs.faults.push(fault.help("change --budget, or name a foe with --against"));
        }
    }
    let (session, (wares, (foes, budget))) = inputs.finish(read, wares.zip(foes.zip(budget)))?;
    let (session, order) =
        (session.pricing(1.0), Order { wares, budget, foes: &foes, target, effort });
    let found = build(&session.runner, &session.game, &order).await;
    let left_out =
        ships_in(session.game.roster()).into_iter().filter(|_| ship.is_none()).filter_map(|part| {
            let ship = session.game.side_of([part]);
            Some(format!("{ship} ({})", why_not_for_sale(&session.game, &ship)?))
        });
    let left_out = Some(listed(left_out)).filter(|told| !told.is_empty());
    let Some(best) = found.builds.first() else {
        let but = left_out.map_or(String::new(), |told| format!(", which leaves out {told}"));
        let what = ship.map_or(format!("any ship of the roster{but}"), |ship| {
            format!("`{ship}`, even with no parts")
        });
        return Err(Fault::new(format!("a budget of {budget} does not buy {what}"))
            .help("raise --budget")
            .into());
    };

    let told = Told { found: &found, ship: ship.as_ref() };
    let what = ship.as_ref().map_or("Fleets".into(), |ship| format!("Loadouts of {ship}"));
    let mut document = session.document(format!("{what} for {}", thousands(budget)));
    told.add_tables(&mut document, &foes);
    let candidates = match (&ship, &left_out) {
        (Some(_), _) => ["loadout", "loadouts"],
        (None, Some(_)) => [
            "fleet of the ships that were not left out",
            "fleets of the ships that were not left out",
        ],
        (None, None) => ["fleet", "fleets"],
    };
    search::note(&mut document, found.searched, candidates);
    document.findings = told.findings(target);
    document.findings.extend(left_out.map(|told| format!("Left out of every fleet: {told}.")));
    document.findings.extend(
        (!unbought.is_empty())
            .then(|| format!("Some sides are not among the foes: {}.", listed(unbought))),
    );
    document.findings.extend(session.rests_on([found.assumed]));
    document.findings.extend(match session.runner.tactics() {
        Tactics::Win => Some("Ships played to win, so add `--tactics win` to fight these duels again.".into()),
        Tactics::Own => Some("A foe's flight counts as a win here, as it does in the column `a_holds_rate` of `seatrial duel`.".into()),
        Tactics::Best => None,
    });
    let game = match ship {
        Some(_) => {
            document.findings.push(format!(
                "In a game file from --out, it is {}. The parts shown are all that it has.",
                best.side
            ));
            best.game.clone()
        }
        None => {
            let foes = foes.iter().filter(|foe| **foe != best.side);
            let roster = Value::texts([&best.side].into_iter().chain(foes).map(Side::as_ref));
            best.game.edit([Edit::new(["fight", "roster"], roster)])?
        }
    };
    search::propose(&mut document, &game, &session.opened)?;
    Ok(document)
}

struct Told<'a> {
    found: &'a Builds,
    /// `None` for fleets.
    ship: Option<&'a Side>,
}

impl Told<'_> {
    /// As a sheet's cell would have them.
    fn parts(&self, built: &Built) -> String {
        let taken = self.found.wares.iter().zip(&built.basket).filter(|(_, count)| **count > 0);
        Vec::from_iter(
            taken
                .filter(|_| self.ship.is_some())
                .map(|((name, _), count)| format!("{count} {name}")),
        )
        .join(", ")
    }

    fn name(&self, built: &Built) -> String {
        match (self.ship, self.parts(built)) {
            (None, _) => built.side.to_string(),
            (Some(_), parts) if parts.is_empty() => "no parts".into(),
            (Some(_), parts) => parts,
        }
    }

    fn add_tables(&self, document: &mut Document, foes: &[Side]) {
        let (builds, cost) =
            (&self.found.builds, |built: &Built| Cell::whole(built.game.cost(&built.side)));
        let record = |built: &Built| {
            [
                vec![
                    ("side", Cell::text(self.ship.unwrap_or(&built.side))),
                    ("parts", Cell::text(self.parts(built))),
                    ("cost", cost(built)),
                ],
                columns(["score", "score_low", "score_high"], Some(built.score), Unit::Signed),
                columns(["win_rate", "win_low", "win_high"], Some(built.win_rate), Unit::Rate),
                vec![("margin", Cell::Number(built.margin, Unit::Signed))],
            ]
            .concat()
        };
        document.store(Table::from_records("build", builds.iter().map(record)));
        document.show(builds.iter().map(|built| {
            vec![
                (if self.ship.is_some() { "Parts" } else { "Fleet" }, Cell::text(self.name(built))),
                ("Cost", cost(built)),
                ("Wins", Cell::rate(built.win_rate.value)),
                ("Score", Cell::Number(built.score.value, Unit::Signed)),
                ("95% interval", interval(built.score, Unit::Signed)),
            ]
        }));
        document.note("The score is wins less losses, averaged over the foes, where a side that flees has lost. A tie goes to the wider margin of victory.");
        let by_foe = || foes.iter().zip(&builds[0].by_foe);
        document.store(Table::from_records(
            "foes",
            by_foe().map(|(foe, (wins, policies))| {
                [
                    vec![("foe", Cell::text(foe))],
                    columns(["win_rate", "win_low", "win_high"], Some(*wins), Unit::Rate),
                    pair(["policy", "foe_policy"], policies.each_ref()),
                ]
                .concat()
            }),
        ));
        document.heading("The first against each foe");
        show_first(
            document,
            by_foe().map(|(foe, (wins, policies))| {
                [
                    vec![("Foe", Cell::text(foe)), ("Wins", Cell::rate(wins.value))],
                    pair(["It follows", "The foe follows"], policies.each_ref()),
                ]
                .concat()
            }),
        );
    }

    fn findings(&self, target: Option<f64>) -> Vec<String> {
        let (builds, best) = (&self.found.builds, &self.found.builds[0]);
        let name =
            self.ship.map_or(self.name(best), |ship| format!("{ship} with {}", self.name(best)));
        let (cost, wins) =
            (thousands(best.game.cost(&best.side)), with_interval(best.win_rate, Unit::Rate));
        let mut findings = vec![match target {
            None if best.win_rate.value == 0.0 => {
                format!("None was found that wins at all. The nearest to it is {name}, for {cost}.")
            }
            None => format!("The strongest is {name}, for {cost}. It wins {wins} of its duels."),
            Some(target) if (best.win_rate.value - target).abs() <= NEAR => {
                format!("The nearest to {} is {name}, for {cost}. It wins {wins}.", percent(target))
            }
            Some(target) => format!(
                "Nothing was found that wins about {}. The nearest is {name}, for {cost}, which wins {wins}.",
                percent(target)
            ),
        }];
        let level = || builds[1..].iter().filter(|built| !built.is_behind);
        let price = |built: &Built| built.game.cost(&built.side);
        if let Some(cheapest) = level().min_by_key(|built| price(built)) {
            let cheaper = format!(
                " The cheapest of those is {}, for {}.",
                self.name(cheapest),
                thousands(price(cheapest))
            );
            let cheaper = if price(cheapest) < price(best) { &cheaper } else { "" };
            findings.push(format!(
                "Within the noise, it is no better than {} of the runners-up.{cheaper}",
                level().count()
            ));
        }
        let wares = |is_wanted: &dyn Fn(usize, bool) -> bool| {
            let takers = |ware: usize| builds.iter().filter(|built| built.basket[ware] > 0).count();
            listed(
                self.found
                    .wares
                    .iter()
                    .enumerate()
                    .filter(|(ware, (_, fits))| is_wanted(takers(*ware), *fits))
                    .map(|(_, (name, _))| name),
            )
        };
        let count = builds.len();
        let lists = [
            (
                format!("Always taken, among the best {count}"),
                wares(&|takers, _| takers == count && count > 1),
            ),
            (
                format!("Never taken, among the best {count}"),
                wares(&|takers, fits| takers == 0 && fits),
            ),
            ("Not allowed, or past the budget".into(), wares(&|_, fits| !fits)),
        ];
        findings.extend(
            lists
                .into_iter()
                .filter(|(_, names)| !names.is_empty())
                .map(|(lead, names)| format!("{lead}: {names}.")),
        );
        findings
    }
}
