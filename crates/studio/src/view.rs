//! All that the page shows of a game without fighting it.

use std::collections::{BTreeMap, HashSet};

use seatrial_config::tree::{Node, Value};
use seatrial_config::{Game, ShipGroup, Side, UncheckedGame, dotted_key};
use seatrial_kernel::keys::{Key, Kind};
use seatrial_report::thousands;
use serde::Serialize;
use tsify::Tsify;

use crate::Project;
use crate::forms::SuggestionKind;
use crate::grid::{Grid, GridBuilder, has_grid};
use crate::key_help::key_help;
use crate::problem::Problem;
use crate::wording::heading;
use crate::worth::MAX_PRICED_SHIPS;

/// The most keys that a form suggests. A longer list would be no help to choose from.
const MAX_SUGGESTED_KEYS: usize = 1_500;
const MAX_MAP_SIDES: usize = 30;

#[derive(Debug, Default, Serialize, Tsify)]
pub struct View {
    /// A hash of all that can affect a fight. A game with problems has none.
    pub hash: Option<String>,
    pub kept_hash: Option<String>,
    pub roster: Vec<String>,
    /// The sides to show on the map, if it has no room for the whole roster. Edited ships come first.
    pub shortlist: Option<Vec<String>>,
    /// The ships that the roster does not have.
    pub off_roster: Vec<String>,
    /// The price of the roster's most expensive side, now or in the kept version.
    pub highest_price: Option<String>,
    /// Whether the roster has few enough ships to price at each edit. It is `None` for a game with problems.
    pub has_worth: Option<bool>,
    pub problems: Vec<Problem>,
    pub warnings: Vec<String>,
    /// The sections that have tables. There are none while the text has a syntax error.
    pub sections: Vec<Section>,
    /// The table of the section that was asked for, or else of the ships.
    pub grid: Option<Grid>,
    /// The names that a form's fields suggest, each with a note to show beside it.
    #[tsify(type = "Partial<Record<SuggestionKind, [string, string][]>>")]
    pub suggestions: BTreeMap<SuggestionKind, Vec<(String, String)>>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct Section {
    pub key: &'static str,
    pub label: String,
    pub about: String,
}

/// Describes a project, with one of its sections as a table.
pub fn view(project: &Project, section: &str) -> View {
    let unchecked = project.parse();
    let game = unchecked.clone().and_then(UncheckedGame::check);
    let kept = (project.kept != project.text)
        .then(|| project.with_text(project.kept.clone()).parse().ok())
        .flatten();
    let hash = |game: &Game| game.hash().to_owned();
    let mut view = match &game {
        Ok(game) => View {
            hash: Some(hash(game)),
            roster: game.roster().iter().map(ToString::to_string).collect(),
            off_roster: ships_off_roster(game),
            has_worth: Some(ships_in_roster(game).len() <= MAX_PRICED_SHIPS),
            warnings: game.warnings(),
            suggestions: suggestions(game),
            ..View::default()
        },
        Err(faults) => View { problems: Problem::all(faults, project), ..View::default() },
    };
    let kept_game = kept.clone().and_then(|kept| kept.check().ok());
    view.kept_hash =
        if project.kept == project.text { view.hash.clone() } else { kept_game.as_ref().map(hash) };
    let prices = game
        .iter()
        .chain(&kept_game)
        .flat_map(|game| game.roster().iter().filter_map(|side| game.price(side)));
    view.highest_price = prices.max().map(thousands);
    let Some((unchecked, written)) =
        unchecked.as_ref().ok().and_then(|unchecked| Some((unchecked, unchecked.written()?)))
    else {
        return view;
    };

    let mut sections = Vec::from_iter(unchecked.ruleset().kind().keys().filter(has_grid));
    sections.sort_by_key(tab_order);
    let kept_resolved = kept.as_ref().map(|kept| resolved(kept, kept_game.as_ref()));
    view.shortlist = game.as_ref().ok().and_then(|game| shortlist(game, kept_resolved.as_ref()));
    let builder = GridBuilder {
        ruleset: unchecked.ruleset(),
        written,
        resolved: &resolved(unchecked, game.as_ref().ok()),
        game: game.as_ref().ok(),
        kept: kept.as_ref().and_then(|kept| Some([kept.written()?, kept_resolved.as_ref()?])),
        faults: game.as_ref().err().map_or(&[], |faults| faults.shown()),
    };
    let selected = sections.iter().find(|key| key.name == section).or(sections.first());
    view.grid = selected.map(|&key| builder.grid(key));
    view.sections = sections
        .into_iter()
        .map(|key| Section { key: key.name, label: heading(key.name), about: key_help(key) })
        .collect();
    view
}

fn tab_order(section: &Key) -> u8 {
    match section.kind {
        _ if section.name == "ships" => 0,
        Kind::Entries(_) => 1,
        Kind::Record(_) => 3,
        _ => 2,
    }
}

/// Returns a game's resolved values. They are taken from the checked game if there is one, to save time.
fn resolved(unchecked: &UncheckedGame, game: Option<&Game>) -> Node {
    game.map_or_else(|| unchecked.resolved(), |game| game.resolved().clone())
}

/// Returns the index of each ship that is in the roster.
fn ships_in_roster(game: &Game) -> HashSet<usize> {
    game.roster().iter().flat_map(Side::groups).map(|group| group.ship).collect()
}

fn ships_off_roster(game: &Game) -> Vec<String> {
    let ships_in_roster = ships_in_roster(game);
    let ships = game.catalog().ships.iter().enumerate();
    ships
        .filter(|(index, _)| !ships_in_roster.contains(index))
        .map(|(_, ship)| ship.name.to_string())
        .collect()
}

fn shortlist(game: &Game, kept: Option<&Node>) -> Option<Vec<String>> {
    let mut sides = Vec::from_iter(game.roster());
    sides.get(MAX_MAP_SIDES)?;
    let is_edited = |group: &ShipGroup| {
        let ship = |resolved: &Node| {
            resolved.at("ships").find(&game.catalog().ships[group.ship].name).map(Node::to_string)
        };
        kept.is_some_and(|kept| ship(kept) != ship(game.resolved()))
    };
    sides.sort_by_cached_key(|side| !side.groups().iter().any(is_edited));
    Some(sides[..MAX_MAP_SIDES].iter().map(|side| side.to_string()).collect())
}

fn suggestions(game: &Game) -> BTreeMap<SuggestionKind, Vec<(String, String)>> {
    let bare = |name: &str| (name.to_owned(), String::new());
    let names = |section| game.resolved().at(section).names().map(bare).collect();
    let mut keys = Vec::new();
    for section in ["ships"].into_iter().chain(
        game.resolved().names().filter(|name| !["ships", "policies", "expect"].contains(name)),
    ) {
        add_keys(game.resolved().at(section), &mut vec![section], &mut keys);
    }
    let numbers =
        game.ruleset().keys_of("ships").filter(|key| matches!(key.kind, Kind::Integer(..)));
    let suggestions = [
        (SuggestionKind::Ships, names("ships")),
        (SuggestionKind::Hulls, names("hulls")),
        (SuggestionKind::Keys, keys),
        (SuggestionKind::ShipKeys, numbers.map(|key| bare(key.name)).collect()),
    ];
    suggestions.into()
}

fn add_keys<'g>(node: &'g Node, path: &mut Vec<&'g str>, keys: &mut Vec<(String, String)>) {
    match &node.value {
        _ if keys.len() == MAX_SUGGESTED_KEYS => {}
        Value::Table(table) => table.values().for_each(|child| {
            path.push(&child.name);
            add_keys(child, path, keys);
            path.pop();
        }),
        Value::List(_) => {}
        _ => keys.push((dotted_key(path.iter().copied()), format!("now {}", node.to_scalar()))),
    }
}
