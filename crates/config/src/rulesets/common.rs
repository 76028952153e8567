//! The keys that every game has, and what is built from them.

use seatrial_kernel::policy::{Language, Line, List, Order, Policy, Variable};
use seatrial_kernel::{Listing, limits};

use super::reading::Reading;
use crate::goal::GOAL;
use crate::schema::{HANDS, Key, Kind, MOST_ITEMS, NUMBER, POSITIVE, PRICE, key, list_of};
use crate::tree::{Node, fold};
use crate::{Fault, Faults};

pub const FIGHT: [Key; 3] = [
    key(
        "round_limit",
        Kind::Whole(1, limits::ROUNDS as i64),
        "Whole rounds after which a duel is a timeout",
    ),
    key("policy", Kind::Name("policies"), "The policy of a ship that names none"),
    key(
        "roster",
        Kind::List(&Kind::Text, 1, MOST_ITEMS),
        "The sides of a matrix; every ship if left out",
    )
    .optional(),
];

pub const POLICIES: Key = key(
    "policies",
    Kind::Entries(&[&[
        key(
            "pilot",
            list_of(&Kind::Line(List::Pilot)),
            "The pilot takes the first line that is legal and holds",
        ),
        key(
            "crew",
            list_of(&Kind::Line(List::Crew)),
            "The crew goes down this list once, repeating each line while it can",
        ),
    ]]),
    "How ships fight",
);

pub const EXPECT: Key =
    key("expect", list_of(&GOAL), "Balance goals for `seatrial check`").optional();

pub const SPEED: Key =
    key("speed", NUMBER, "Feet that it moves in a turn").headers(&["move", "movement"]);
pub const CREW: Key = key("crew", HANDS, "Everyone aboard, the pilot included").headers(&[
    "hands",
    "crew size",
    "max crew",
    "crew max",
    "maximum crew",
    "largest crew",
    "full crew",
]);

pub const HULL_STATS: [Key; 3] = [
    key("ac", NUMBER, "Armour Class").headers(&["armor class", "armour class", "armor", "armour"]),
    key("hp", POSITIVE, "Hit Points").headers(&["hit points", "hull points", "max hp", "health"]),
    key("threshold", NUMBER, "Damage below this does nothing").headers(&["damage threshold", "dt"]),
];

pub const SHIP_EXTRAS: [Key; 4] = [
    key("cost", PRICE, "Its price, before the prices of its guns and hands").headers(&["price"]),
    key("crew_type", Kind::Name("crews"), "The stats of its ordinary hands").or("normal"),
    key("policy", Kind::Name("policies"), "How it fights, unless a side names another policy")
        .optional(),
    key("creature", Kind::Switch, "Whether it is a living thing").or("false"),
];

pub const REPAIRS_PER_ROUND: Key =
    key("repairs_per_round", NUMBER, "Repair actions that a ship may take in a round");

pub fn policies<L: Language>(game: &Node) -> Vec<(String, Policy<L>)> {
    fn lines<O: Order, V: Variable>(list: &Node) -> Vec<Line<O, V>> {
        list.children().filter_map(|line| Line::parse(line.as_text()?).ok()).collect()
    }
    let policy =
        |entry: &Node| Policy { pilot: lines(entry.at("pilot")), crew: lines(entry.at("crew")) };
    game.at("policies").children().map(|entry| (entry.name.clone(), policy(entry))).collect()
}

/// A ship's guns or weapons, each with its entry and its count.
pub fn mounts<'a>(
    game: &'a Node,
    ship: &'a Node,
    section: &'a str,
) -> impl Iterator<Item = (&'a Node, u32)> + Clone {
    ship.at(section)
        .children()
        .filter_map(|count| Some((game.at(section).find(&count.name)?, count.number())))
}

/// A named character's keys over those of the ship's crew.
pub fn stat<'a>(officer: Option<&'a Node>, crew: &'a Node, key: &str) -> &'a Node {
    officer.and_then(|officer| officer.get(key)).unwrap_or(crew.at(key))
}

/// A ship that sails with `hands` aboard, and has its guns in `section`.
pub fn listing(
    game: &Node,
    ship: &Node,
    section: &str,
    hands: u32,
    faults: &mut Faults,
) -> Listing {
    let mounted: u32 = mounts(game, ship, section).map(|(_, count)| count).sum();
    if mounted > limits::GUNS {
        let message =
            format!("`{}` has {mounted} {section}, over the limit of {}", ship.name, limits::GUNS);
        faults.push(Fault::at(&ship.at(section).origin, message));
    }
    let (crew, officers) = (game.entry("crews", ship.at("crew_type")), ship.at("officers"));
    let price = |node: &Node| node.number::<u64>();
    let ordinary = u64::from(hands).saturating_sub(officers.children().count() as u64);
    let cost = price(ship.at("cost"))
        + mounts(game, ship, section)
            .map(|(gun, count)| price(gun.at("cost")) * u64::from(count))
            .sum::<u64>()
        + officers.children().map(|officer| price(stat(Some(officer), crew, "cost"))).sum::<u64>()
        + price(crew.at("cost")) * ordinary;
    let policy = ship.get("policy").unwrap_or(game.at("fight").at("policy"));
    let policy = game
        .at("policies")
        .table()
        .and_then(|policies| policies.get_index_of(&fold(policy.text())));
    Listing { name: ship.name.clone(), cost, policy: policy.unwrap_or(0) }
}

/// Refuses a second pilot among the named characters.
pub fn one_pilot<'a>(ship: &Node, mut pilots: impl Iterator<Item = &'a Node>, faults: &mut Faults) {
    if let Some(second) = pilots.nth(1) {
        faults.push(Fault::at(
            &second.origin,
            format!("`{}` has more than one named pilot", ship.name),
        ));
    }
}
