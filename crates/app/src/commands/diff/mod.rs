//! `diff`: what an edit changed.

mod findings;
mod tables;

use std::cmp::Ordering;
use std::collections::HashSet;
use std::rc::Rc;

use clap::ValueHint;
use seatrial_report::{GameVersion, Status};
use seatrial_sim::studies::diff::{GameDiff, PairingDiff, Tolerance, Verdict, diff};

use crate::inputs::LoadedGame;
use crate::pairings::{MAX_APPENDIX_SIDES, note_policies};
use crate::prelude::*;
use crate::quantity;
use crate::settings::{GameSource, file_name};

/// What did my edit change? Fights the old and the new game on the same dice
#[derive(Args, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[command(group = clap::ArgGroup::new("edit").required(true).multiple(true))]
#[command(after_help = "Examples:
  seatrial diff --change ships.lantern.hp=270
  seatrial diff --game old.toml --new new.toml --out diff.html
  seatrial diff --ships monday.xlsx --new-ships tuesday.xlsx

--game is the old game. --set and --ships apply to both.
Exit status: 1 if a result moved, or else 3 if one is unsure.")]
pub struct Diff {
    /// Sides, each SHIP[:COUNT][@POLICY] [default: the roster]
    #[arg(value_name = "SIDE")]
    sides: Vec<String>,
    /// The new game
    #[arg(long, value_name = "GAME", group = "edit", value_parser = file_name(), value_hint = ValueHint::AnyPath)]
    new: Option<String>,
    /// The new game's ship sheet
    #[arg(long, value_name = "FILE", group = "edit", value_parser = file_name(), value_hint = ValueHint::AnyPath)]
    new_ships: Option<String>,
    /// Change one key in the new game only; repeatable
    #[arg(long, value_name = "KEY=VALUE", group = "edit")]
    change: Vec<String>,
    /// A change within this many points, and twice that percentage of a fight's length, is the same
    #[arg(long, value_name = "POINTS", default_value = "1", value_parser = quantity::tolerance)]
    tolerance: f64,
    #[command(flatten)]
    budget: FleetBudget,
}

impl Runnable for Diff {
    async fn run(&self, mut inputs: Inputs<'_>) -> Result<Document, Faults> {
        inputs.buy_fleets(self.budget);
        inputs.check_range("tolerance", self.tolerance, [0.0, 1.0]);
        let GameSource { game, ships, set } = inputs.settings.game.clone();
        let mut new_source = GameSource {
            game: self.new.clone().or(game),
            ships: self.new_ships.clone().or(ships),
            set,
        };
        let (old, new) = (inputs.load_game(), inputs.load(&new_source, &self.change));
        new_source.set.extend_from_slice(&self.change);
        let rosters = Rosters::new([&old, &new], &self.sides, &mut inputs.faults);
        let shared = |game: usize| {
            rosters.iter().flat_map(|rosters| &rosters.shared).map(move |sides| &sides[game])
        };
        _ = inputs.check_affordable(old.game.as_ref(), shared(0))
            && inputs.check_affordable(new.game.as_ref(), shared(1));
        let (context, (new, rosters)) = inputs.finish(old, new.game.zip(rosters))?;
        let (runner, old) = (&context.runner, &context.game);

        let tolerance = Tolerance { rate: self.tolerance };
        let adds_equal_money_fights = !context.settings.only_given_sides;
        let changes = Rc::new(
            diff(runner, [old, &new], &rosters.shared, tolerance, adds_equal_money_fights).await,
        );
        let ranked = rank(&changes);
        let [moved, unsure] = [Verdict::Moved, Verdict::Unsure].map(|verdict| {
            Vec::from_iter(ranked.iter().copied().filter(|change| change.verdict == verdict))
        });

        let mut document = context.document("What the edit changed");
        tables::store_changes(&mut document, changes.clone(), &new);
        tables::add_keys(&mut document, old, &new);
        tables::show_changes(&mut document, "Pairings that moved", &moved, &new);
        tables::show_changes(&mut document, "Pairings that are unsure", &unsure, &new);
        if rosters.shared.len() <= MAX_APPENDIX_SIDES {
            let columns = tables::columns(&new);
            columns.show_appendix(&mut document, "Every pairing", ranked.iter().copied());
        }
        let policies = ranked.iter().map(|change| (&change.sides, &change.policies[1]));
        note_policies(&mut document, runner, policies);
        offer_replays(&mut document, &context, &new_source, &ranked);

        findings::add_purchases(&mut document, &changes);
        document.list_finding("Added, and so not compared", rosters.added.iter().map(Term::side));
        document
            .list_finding("Removed, and so not compared", rosters.removed.iter().map(Term::side));
        let [old_roster, new_roster] =
            [old, &new].map(|game| Vec::from_iter(game.roster().iter().map(Term::side)));
        let all_shared = rosters.added.is_empty() && rosters.removed.is_empty();
        if self.sides.is_empty() && all_shared && old_roster != new_roster {
            let roster = list(new_roster).unwrap_or_default();
            document.finding(message!(
                "The roster is now {}. The sides of both rosters were compared.",
                roster
            ));
        }
        findings::add_verdicts(&mut document, ranked.len(), &moved, &unsure);
        if !ranked.is_empty() && moved.is_empty() && unsure.is_empty() {
            document.finding(findings::nothing_moved(&changes, all_shared, self.tolerance));
        }
        document.findings.extend(context.assumptions(moved.iter().map(|change| change.assumed)));
        let is_complete =
            !ranked.is_empty() && rosters.removed.is_empty() && changes.price_not_shown.is_empty();
        document.status = match (&moved[..], &unsure[..]) {
            ([], []) if is_complete => Status::Success,
            ([], _) => Status::Unsure,
            _ => Status::Failed,
        };
        Ok(document)
    }
}

/// Returns each pairing once: those that moved, then those that are unsure, and the largest first.
fn rank(changes: &GameDiff) -> Vec<&PairingDiff> {
    let each_once = changes.pairings.unordered().iter().chain(&changes.repriced);
    let mut ranked =
        Vec::from_iter(each_once.map(|change| ((change.verdict, change.size()), change)));
    ranked.sort_by(|(one, _), (other, _)| other.partial_cmp(one).unwrap_or(Ordering::Equal));
    ranked.into_iter().map(|(_, change)| change).collect()
}

/// Offers a replay in each game of a duel that the edit gave another outcome.
fn offer_replays(
    document: &mut Document,
    context: &Context,
    new_source: &GameSource,
    ranked: &[&PairingDiff],
) {
    let changed = ranked.iter().find_map(|change| Some((change, change.paired.first_change?)));
    let Some((change, duel)) = changed else { return };
    document.text(message!(
        "Duel {duel} of {} ends another way. Watch it before and after:",
        tables::name(change)
    ));
    for (version, source) in
        [(GameVersion::Old, &context.settings.game), (GameVersion::New, new_source)]
    {
        let fleets = change.fleets(version as usize);
        document.blocks.push(context.replay_offer(source, Some(version), fleets, duel));
    }
    if let Some(saving) = change.paired.variance_reduction().filter(|&saving| saving >= 1.1) {
        let duels = change.paired.duels() as f64;
        document.text(format!(
            "Pairing the dice saved about {} duels of each game there: separate runs would need {} times as many.",
            amount((duels * (saving - 1.0)).max(0.0).round()),
            amount(saving),
        ));
    }
}

/// The sides to compare, sorted by which of the two games have them.
#[derive(Default)]
struct Rosters {
    /// The sides of both games, each as the old game has it and as the new one does.
    shared: Vec<[Side; 2]>,
    added: Vec<Side>,
    removed: Vec<Side>,
}

impl Rosters {
    /// Sorts the given sides, or if none are given, those of both games' rosters.
    fn new(games: [&LoadedGame; 2], given: &[String], faults: &mut Faults) -> Option<Self> {
        let names = [games[0].names.as_ref()?, games[1].names.as_ref()?];
        let both_rosters = games.into_iter().flat_map(|loaded| &loaded.game).flat_map(Game::roster);
        let texts = if given.is_empty() {
            both_rosters.map(Side::to_string).collect()
        } else {
            given.to_vec()
        };
        let (mut rosters, mut seen) = (Self::default(), HashSet::new());
        for text in texts {
            let sides = names.map(|names| names.parse_side(&text));
            if sides.iter().flatten().next().is_some_and(|side| !seen.insert(side.to_string())) {
                continue;
            }
            match sides {
                [Ok(old), Ok(new)] => rosters.shared.push([old, new]),
                [Ok(old), Err(_)] => rosters.removed.push(old),
                [Err(_), Ok(new)] => rosters.added.push(new),
                [Err(unknown), Err(_)] => faults.push(unknown),
            }
        }
        Some(rosters)
    }
}
