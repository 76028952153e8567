//! All that the page shows of a game, short of fighting it.

use std::collections::{BTreeMap, HashSet};

use seatrial_config::tree::{Node, Value};
use seatrial_config::{Draft, Game, Part, Side, key_of};
use seatrial_kernel::keys::Kind;
use seatrial_report::thousands;
use serde::Serialize;
use tsify::Tsify;

use crate::Work;
use crate::forms::Offer;
use crate::grid::{Grid, Grids, has_a_grid};
use crate::key_help::key_help;
use crate::problem::Problem;
use crate::wording::heading;
use crate::worth::MOST_PRICED;

/// A longer list is no help to choose from.
const MOST_OFFERED: usize = 1_500;
const MOST_ON_BOARD: usize = 30;

#[derive(Debug, Default, Serialize, Tsify)]
pub struct View {
    /// It stands for all that can bear on a fight. A game with problems has none.
    pub hash: Option<String>,
    pub kept_hash: Option<String>,
    pub roster: Vec<String>,
    /// The sides that the map has room for, if that is not all. Edited ships are among them.
    pub shortlist: Option<Vec<String>>,
    /// The ships that the roster does not have.
    pub left_out: Vec<String>,
    /// The price of the roster's dearest side, now or in the kept version.
    pub dearest: Option<String>,
    /// Whether the roster has few enough ships to price at each edit. A game with problems does not say.
    pub has_worth: Option<bool>,
    pub problems: Vec<Problem>,
    pub warnings: Vec<String>,
    /// There are none while the text is not TOML.
    pub sections: Vec<Section>,
    /// That of the section that was asked for, or else of the ships.
    pub grid: Option<Grid>,
    /// Each name, with anything to show beside it.
    #[tsify(type = "Partial<Record<Offer, [string, string][]>>")]
    pub offers: BTreeMap<Offer, Vec<(String, String)>>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct Section {
    pub key: &'static str,
    pub label: String,
    pub about: String,
}

/// A work, with one of its sections as a table.
pub fn view(work: &Work, section: &str) -> View {
    let draft = work.draft();
    let game = draft.clone().and_then(Draft::check);
    let kept =
        (work.kept != work.text).then(|| work.with_text(work.kept.clone()).draft().ok()).flatten();
    let hash = |game: &Game| game.hash().to_owned();
    let mut view = match &game {
        Ok(game) => View {
            hash: Some(hash(game)),
            roster: game.roster().iter().map(ToString::to_string).collect(),
            left_out: left_out(game),
            has_worth: Some(fielded(game).len() <= MOST_PRICED),
            warnings: game.warnings(),
            offers: offers(game),
            ..View::default()
        },
        Err(faults) => View { problems: Problem::all(faults, work), ..View::default() },
    };
    let kept_game = kept.clone().and_then(|kept| kept.check().ok());
    view.kept_hash =
        if work.kept == work.text { view.hash.clone() } else { kept_game.as_ref().map(hash) };
    let prices = game
        .iter()
        .chain(&kept_game)
        .flat_map(|game| game.roster().iter().filter_map(|side| game.price(side)));
    view.dearest = prices.max().map(thousands);
    let Some((draft, written)) =
        draft.as_ref().ok().and_then(|draft| Some((draft, draft.written()?)))
    else {
        return view;
    };

    let mut sections = Vec::from_iter(draft.ruleset().kind().keys().filter(has_a_grid));
    sections.sort_by_key(|key| {
        (
            key.name != "ships",
            !matches!(key.kind, Kind::Entries(_)),
            matches!(key.kind, Kind::Record(_)),
        )
    });
    let kept_resolved = kept.as_ref().map(|kept| resolved(kept, kept_game.as_ref()));
    view.shortlist = game.as_ref().ok().and_then(|game| shortlist(game, kept_resolved.as_ref()));
    let grids = Grids {
        ruleset: draft.ruleset(),
        written,
        resolved: &resolved(draft, game.as_ref().ok()),
        game: game.as_ref().ok(),
        kept: kept.as_ref().and_then(|kept| Some([kept.written()?, kept_resolved.as_ref()?])),
        faults: game.as_ref().err().map_or(&[], |faults| faults.shown()),
    };
    view.grid = sections
        .iter()
        .find(|key| key.name == section)
        .or(sections.first())
        .map(|&key| grids.grid(key));
    view.sections = sections
        .into_iter()
        .map(|key| Section { key: key.name, label: heading(key.name), about: key_help(key) })
        .collect();
    view
}

/// A sound game has been resolved already.
fn resolved(draft: &Draft, game: Option<&Game>) -> Node {
    game.map_or_else(|| draft.resolved(), |game| game.resolved().clone())
}

/// The ships that the roster has.
fn fielded(game: &Game) -> HashSet<usize> {
    game.roster().iter().flat_map(Side::parts).map(|part| part.ship).collect()
}

fn left_out(game: &Game) -> Vec<String> {
    let fielded = fielded(game);
    let ships = game.catalog().ships.iter().enumerate();
    ships.filter(|(at, _)| !fielded.contains(at)).map(|(_, ship)| ship.name.to_string()).collect()
}

fn shortlist(game: &Game, kept: Option<&Node>) -> Option<Vec<String>> {
    let mut sides = Vec::from_iter(game.roster());
    sides.get(MOST_ON_BOARD)?;
    let is_edited = |part: &Part| {
        let ship = |resolved: &Node| {
            resolved.at("ships").find(&game.catalog().ships[part.ship].name).map(Node::to_string)
        };
        kept.is_some_and(|kept| ship(kept) != ship(game.resolved()))
    };
    sides.sort_by_cached_key(|side| !side.parts().iter().any(is_edited));
    Some(sides[..MOST_ON_BOARD].iter().map(|side| side.to_string()).collect())
}

fn offers(game: &Game) -> BTreeMap<Offer, Vec<(String, String)>> {
    let bare = |name: &str| (name.to_owned(), String::new());
    let names = |section| game.resolved().at(section).names().map(bare).collect();
    let mut keys = Vec::new();
    for section in ["ships"].into_iter().chain(
        game.resolved().names().filter(|name| !["ships", "policies", "expect"].contains(name)),
    ) {
        add_keys(game.resolved().at(section), &mut vec![section], &mut keys);
    }
    let numbers = game.ruleset().keys_of("ships").filter(|key| matches!(key.kind, Kind::Whole(..)));
    let offers = [
        (Offer::Ships, names("ships")),
        (Offer::Hulls, names("hulls")),
        (Offer::Keys, keys),
        (Offer::ShipKeys, numbers.map(|key| bare(key.name)).collect()),
    ];
    offers.into()
}

fn add_keys<'g>(node: &'g Node, path: &mut Vec<&'g str>, keys: &mut Vec<(String, String)>) {
    match &node.value {
        _ if keys.len() == MOST_OFFERED => {}
        Value::Table(table) => table.values().for_each(|child| {
            path.push(&child.name);
            add_keys(child, path, keys);
            path.pop();
        }),
        Value::List(_) => {}
        _ => keys.push((key_of(path.iter().copied()), format!("now {}", node.scalar()))),
    }
}
