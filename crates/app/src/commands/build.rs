//! `build`: the strongest loadout or fleet for the money.

use seatrial_config::Edit;
use seatrial_config::tree::Value;
use seatrial_sim::Tactics;
use seatrial_sim::studies::build::{BuildOptions, BuildResult, BuildResults, ForSale, build};

use super::search;
use super::value::ships_in;
use crate::fleets::{describe_fleet, not_for_sale, parts_by_ship, parts_cell, ships_for_sale};
use crate::pairings::{SCORE_KEYS, WIN_RATE_KEYS};
use crate::prelude::*;
use crate::quantity;

/// A win rate this near the target meets it.
const TARGET_TOLERANCE: f64 = 0.05;

/// What is the strongest loadout or fleet for the money?
#[derive(Args, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[command(after_help = "Examples:
  seatrial build --budget 60k
  seatrial build --budget 60k --against warship --target 0.3
  seatrial build raider --budget 20k --game shipyard.toml --out best.toml

A part stands in the game file:
  [parts.armour]
  adds = { ac = 1 }
  cost = 900
  most = 2")]
pub struct Build {
    /// The ship to fit with parts: SHIP[:COUNT][@POLICY] [default: build a mixed fleet, with parts if the game has any]
    ship: Option<String>,
    /// The most to spend: 60000 or 60k
    #[arg(long, value_name = "MONEY", value_parser = quantity::money)]
    budget: u64,
    /// A foe, whatever it costs; repeatable [default: equal money of each ship]
    #[arg(long, value_name = "SIDE")]
    against: Vec<String>,
    /// Find the one that wins nearest to this often, in place of the strongest
    #[arg(long, value_name = "RATE", value_parser = quantity::rate)]
    target: Option<f64>,
    #[command(flatten)]
    effort: SearchEffort,
}

impl Runnable for Build {
    fn output(&self) -> OutputKind {
        OutputKind::Proposal
    }

    async fn run(&self, mut inputs: Inputs<'_>) -> Result<Document, Faults> {
        let budget = inputs.budget(Some(self.budget)).unwrap_or_default();
        if let Some(target) = self.target {
            inputs.check_range("target", target, [0.0, 1.0]);
        }
        let effort = inputs.effort(self.effort);
        let loaded = inputs.load_game();
        let ship = self.ship.as_ref().and_then(|ship| inputs.parse_side(&loaded, ship));
        inputs.require_prices(&loaded, &ship);
        let items = loaded
            .game
            .as_ref()
            .and_then(|game| inputs.faults.ok_or_record(for_sale(game, ship.as_ref())));
        let (mut foes, mut unaffordable) = (inputs.parse_sides(&loaded, &self.against), Vec::new());
        if let (Some(game), Some(foes), []) = (&loaded.game, &mut foes, &self.against[..]) {
            unaffordable =
                inputs.faults.ok_or_record(buy_foes(game, foes, budget)).unwrap_or_default();
        }
        let (context, (items, foes)) = inputs.finish(loaded, items.zip(foes))?;

        let context = context.for_pricing(1.0);
        let order = BuildOptions { items, budget, foes: &foes, target: self.target, effort };
        let result = build(&context.runner, &context.game, &order).await;
        let left_out = not_for_sale(&context.game, &ships_in(context.game.roster()))
            .filter(|_| ship.is_none());
        let Some(best) = result.builds.first() else {
            let wanted = match (ship, left_out) {
                (Some(ship), _) => message!("`{ship}`, even with no parts"),
                (None, Some(ships)) => {
                    message!("any ship of the roster, which leaves out {}", ships)
                }
                (None, None) => "any ship of the roster".into(),
            };
            let fault = Fault::new(message!("a budget of {budget} does not buy {}", wanted));
            return Err(fault.help(message!("raise {}", OptionName::Budget)).into());
        };

        let ranking = Ranking { result: &result, ship: ship.as_ref() };
        let subject = ship.as_ref().map_or("Fleets".into(), |ship| format!("Loadouts of {ship}"));
        let mut document = context.document(format!("{subject} for {}", thousands(budget)));
        ranking.add_tables(&mut document, &foes);
        let nouns = match (&ship, &left_out) {
            (Some(_), _) => ["loadout", "loadouts"],
            (None, Some(_)) => [
                "fleet of the ships that were not left out",
                "fleets of the ships that were not left out",
            ],
            (None, None) => ["fleet", "fleets"],
        };
        search::note_coverage(&mut document, result.coverage, nouns);
        ranking.add_findings(&mut document, self.target);
        document.list_finding("Left out of every fleet", left_out);
        document.list_finding("Some sides are not among the foes", unaffordable);
        document.findings.extend(context.assumptions([result.assumed]));
        match context.runner.tactics() {
            Tactics::Win => document.finding(message!("Ships played to win, so {} to fight these duels again.", Hint::UseWinTactics)),
            Tactics::Own => document.finding(message!(
                "A foe's flight counts as a win here, as it does in the column `a_holds_rate` of {}.",
                CommandName::Duel
            )),
            Tactics::Best => {}
        }
        let game = if ship.is_some() {
            document.finding(message!(
                "{}, it is {}. The parts shown are all that it has.",
                Hint::InProposedGame,
                Term::side(&best.fleet.side)
            ));
            best.game.clone()
        } else {
            let foes = foes.iter().filter(|foe| **foe != best.fleet.side);
            let roster = Value::texts([&best.fleet.side].into_iter().chain(foes).map(Side::as_ref));
            best.game.edit([Edit::new(["fight", "roster"], roster)])?
        };
        search::propose(&mut document, &context, &game)?;
        Ok(document)
    }
}

/// Returns what the search can buy: parts for `ship`, or with no ship, the roster's ships.
fn for_sale(game: &Game, ship: Option<&Side>) -> Result<ForSale, Fault> {
    match ship.map(Side::groups) {
        None => Ok(ForSale::Ships(ships_for_sale(game, &ships_in(game.roster())))),
        Some(_) if game.resolved().at("parts").children().next().is_none() => {
            let message =
                format!("{} has no parts, so a ship has no loadout to choose", game.name());
            let help = message!("add some{}, or name no ship to build a fleet", Hint::WherePartsGo);
            Err(Fault::new(message).help(help))
        }
        Some(&[ship]) => Ok(ForSale::Parts(ship)),
        Some(_) => Err(Fault::new("`build` fits out one kind of ship")
            .help("name just one, or none to build a mixed fleet")),
    }
}

/// Replaces each foe with the fleet of it that the budget buys. It drops those that the budget
/// cannot buy, and returns the reasons.
fn buy_foes(game: &Game, foes: &mut Vec<Side>, budget: u128) -> Result<Vec<String>, Fault> {
    let mut reasons = Vec::new();
    foes.retain(|foe| {
        game.check_budget(foe, budget).map_err(|reason| reasons.push(reason)).is_ok()
    });
    foes.iter_mut().for_each(|foe| *foe = game.buy(foe, budget));
    if foes.is_empty() {
        let fault = Fault::new(format!(
            "a budget of {budget} can be spent on no side of the roster, so there is no foe: {}",
            list_text(&reasons)
        ));
        let help =
            message!("change {}, or name a foe with {}", OptionName::Budget, OptionName::Against);
        return Err(fault.help(help));
    }
    Ok(reasons)
}

fn cost(loadout: &BuildResult) -> u128 {
    loadout.fleet.cost
}

/// The best builds that a search found, of which there is at least one.
struct Ranking<'a> {
    result: &'a BuildResults,
    /// The ship that was given parts, or `None` if fleets were built.
    ship: Option<&'a Side>,
}

impl Ranking<'_> {
    fn parts(&self, loadout: &BuildResult) -> String {
        match self.ship {
            Some(_) => loadout.fleet.squadrons.iter().map(parts_cell).collect(),
            None => parts_by_ship(&loadout.fleet),
        }
    }

    fn name(&self, loadout: &BuildResult) -> String {
        match (self.ship, self.parts(loadout)) {
            (None, _) => describe_fleet(&loadout.fleet),
            (Some(_), parts) if parts.is_empty() => "no parts".into(),
            (Some(_), parts) => parts,
        }
    }

    fn add_tables(&self, document: &mut Document, foes: &[Side]) {
        let builds = &self.result.builds;
        let columns = Columns::<BuildResult>::new()
            .stored("side", |loadout| Cell::text(self.ship.unwrap_or(&loadout.fleet.side)))
            .stored("parts", |loadout| Cell::text(self.parts(loadout)))
            .shown(if self.ship.is_some() { "Parts" } else { "Fleet" }, |loadout| {
                Cell::text(self.name(loadout))
            })
            .both("cost", "Cost", |loadout| Cell::integer(cost(loadout)))
            .estimate(SCORE_KEYS, &["Score", INTERVAL], Unit::Signed, |loadout| loadout.score)
            .estimate(WIN_RATE_KEYS, &["Wins"], Unit::Rate, |loadout| loadout.win_rate)
            .shown_before("Score")
            .stored("margin", |loadout| Cell::Number(loadout.victory_margin, Unit::Signed));
        columns.store(document, "build", builds);
        columns.show(document, builds);
        document.note("The score is wins less losses, averaged over the foes, where a side that flees has lost. A tie goes to the wider margin of victory.");

        let rows = || foes.iter().zip(&builds[0].by_foe);
        let columns = Columns::<(&Side, &(Estimate, [String; 2]))>::new()
            .both("foe", "Foe", |(foe, _)| Cell::text(foe))
            .estimate(WIN_RATE_KEYS, &["Wins"], Unit::Rate, |(_, (wins, _))| *wins)
            .both("policy", "It follows", |(_, (_, [own, _]))| Cell::text(own))
            .both("foe_policy", "The foe follows", |(_, (_, [_, foes]))| Cell::text(foes));
        columns.store(document, "foes", rows());
        document.heading("The first against each foe");
        columns.show_first(document, rows());
    }

    fn add_findings(&self, document: &mut Document, target: Option<f64>) {
        let (builds, best) = (&self.result.builds, &self.result.builds[0]);
        let name = match self.ship {
            Some(ship) => message!("{} with {}", Term::side(ship), self.name(best)),
            None => self.name(best).into(),
        };
        let (price, wins) = (thousands(cost(best)), with_interval(best.win_rate, Unit::Rate));
        document.finding(match target {
            None if best.win_rate.value == 0.0 => {
                message!("None was found that wins at all. The nearest to it is {}, for {price}.", name)
            }
            None => message!("The strongest is {}, for {price}. It wins {wins} of its duels.", name),
            Some(target) if (best.win_rate.value - target).abs() <= TARGET_TOLERANCE => {
                message!("The nearest to {} is {}, for {price}. It wins {wins}.", percent(target), name)
            }
            Some(target) => message!(
                "Nothing was found that wins about {}. The nearest is {}, for {price}, which wins {wins}.",
                percent(target), name
            ),
        });
        let tied = Vec::from_iter(builds[1..].iter().filter(|loadout| !loadout.is_behind));
        if let Some(cheapest) = tied.iter().min_by_key(|loadout| cost(loadout)) {
            let mut finding =
                format!("Within the noise, it is no better than {} of the runners-up.", tied.len());
            if cost(cheapest) < cost(best) {
                let (name, price) = (self.name(cheapest), thousands(cost(cheapest)));
                finding += &format!(" The cheapest of those is {name}, for {price}.");
            }
            document.finding(finding);
        }

        let (mut always, mut never, mut unavailable) = (Vec::new(), Vec::new(), Vec::new());
        let count = builds.len();
        for (name, takers) in &self.result.items {
            match *takers {
                None => unavailable.push(name),
                Some(0) => never.push(name),
                Some(takers) if takers == count && count > 1 => always.push(name),
                Some(_) => {}
            }
        }
        document.list_finding(&format!("Always taken, among the best {count}"), always);
        document.list_finding(&format!("Never taken, among the best {count}"), never);
        document.list_finding("Not allowed, or past the budget", unavailable);
    }
}
