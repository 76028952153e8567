//! The sections that every game has, and what is built from them.

use std::sync::Arc;

use seatrial_kernel::keys::Kind::{self, Entries, Record};
use seatrial_kernel::keys::{Key, list_of};
use seatrial_kernel::policy::{Language, Line, Policy, PolicyList, Target};
use seatrial_kernel::{CatalogShip, Game, GameOf, Keyword, Ruleset, limits};

use super::ruleset::LanguageInfo;
use super::{ammunition, house};
use crate::deserialize::SpecReader;
use crate::metric::GOAL;
use crate::tree::{Node, fold_name};
use crate::{Fault, Faults};

pub const NAME: Key = Key::new("name", Kind::Text, "What reports call the game").optional();

pub const fn fight(keys: &'static [Key]) -> Key {
    Key::new("fight", Record(keys), "How a duel is set up")
}

pub const fn rules(keys: &'static [Key]) -> Key {
    Key::new("rules", Record(keys), "The rulebook's numbers")
}

pub const fn rulings(keys: &'static [Key]) -> Key {
    Key::new("rulings", Record(keys), "Answers to what the rulebook leaves open")
}

pub const fn crews(keys: &'static [Key]) -> Key {
    Key::new("crews", Entries(keys), "The stats of ordinary hands")
}

pub const fn parts(keys: &'static [Key]) -> Key {
    Key::new("parts", Entries(keys), "What ships can buy").optional()
}

pub const fn ships(keys: &'static [Key]) -> Key {
    Key::new("ships", Entries(keys), "The ships")
}

pub const POLICIES: Key = Key::new(
    "policies",
    Entries(&[
        Key::new(
            "pilot",
            list_of(&Kind::Line(PolicyList::Pilot)),
            "The pilot takes the first line that is legal and holds",
        ),
        Key::new(
            "crew",
            list_of(&Kind::Line(PolicyList::Crew)),
            "The crew goes down this list once, repeating each line while it can",
        ),
        Key::new("target", Kind::Choice(Target::NAMES), "Which enemy gets each shot").or("weakest"),
    ]),
    "How ships fight",
);

pub const EXPECT: Key =
    Key::new("expect", list_of(&GOAL), "Balance goals for `seatrial check`").optional();

/// Builds the kernel's game, given a function that builds and checks one of its ships.
pub fn build_game<R: Ruleset>(
    reader: &SpecReader,
    faults: &mut Faults,
    build_ship: impl Fn(&Node, &R::Rules, &mut Faults) -> Arc<R::Ship>,
) -> Box<dyn Game> {
    let (game, rules) = (reader.game, reader.rules::<R::Rules>());
    ammunition::check_entries(game, R::WEAPON_SECTION, faults);
    for part in game.at("parts").children() {
        for keys in [part.at("adds"), part.at("sets")] {
            ammunition::check_keys(reader, (&part.name, keys), R::WEAPON_SECTION, faults);
        }
    }
    let effects = house::effects(reader, &LanguageInfo::of::<R>(), faults);
    let entries = game.at("ships").children().zip(reader.unequipped.at("ships").children());
    let ships = Vec::from_iter(entries.map(|(entry, unequipped)| {
        let ship = build_ship(entry, &rules, faults);
        // Without its parts the ship is only priced, and need not be legal.
        let unequipped = build_ship(unequipped, &rules, &mut Faults::default());
        let prices = R::prices([&unequipped, &ship], &rules, &effects);
        let policy = R::common_keys(&ship).policy.unwrap_or(R::common_rules(&rules).policy);
        (catalog_ship(game, entry, prices, policy), ship)
    }));
    let policies = game.at("policies").children().map(|entry| (entry.name.clone(), policy(entry)));
    Box::new(GameOf::<R>::new(rules, effects, ships, policies.collect()))
}

/// Each of a policy's lists is parsed once, however many policies and edited games share it.
fn policy<L: Language>(entry: &Node) -> Policy<L> {
    let lines = |list: PolicyList| {
        let node = entry.at(list.name());
        let parse = |line: &Node| Some(Line::<L>::read(list, line.as_text()?).ok()?.0);
        node.value.memo(|_| true, || Vec::from_iter(node.children().filter_map(parse)))
    };
    let target = entry.at("target").as_text().and_then(Target::named).unwrap_or(Target::Weakest);
    Policy { pilot: lines(PolicyList::Pilot), crew: lines(PolicyList::Crew), target }
}

fn catalog_ship(game: &Node, ship: &Node, prices: [u64; 2], policy: &str) -> CatalogShip {
    let [cost_without_parts, cost] = prices;
    let policy =
        game.at("policies").table().and_then(|policies| policies.get_index_of(&fold_name(policy)));
    CatalogShip {
        name: ship.name.clone(),
        cost,
        cost_without_parts,
        hull_cost: ship.at("cost").as_integer().map(i64::unsigned_abs),
        other_worth: ship.at("other_worth").as_integer().map_or(0, i64::unsigned_abs),
        policy: policy.unwrap_or(0),
        names_policy: ship.get("policy").is_some(),
    }
}

/// Refuses too many guns or weapons, which stand under the ship's `key`, and any that are mixed up with ammunition.
pub fn check_mounts(reader: &SpecReader, ship: &Node, key: &'static str, faults: &mut Faults) {
    ammunition::check_keys(reader, (&ship.name, ship), key, faults);
    let mounted: i64 = ship.at(key).children().filter_map(Node::as_integer).sum();
    if mounted > limits::GUNS.into() {
        let message =
            format!("`{}` has {mounted} {key}, over the limit of {}", ship.name, limits::GUNS);
        faults.push(Fault::at(&ship.at(key).origin, message));
    }
}

/// Refuses a second pilot among the named characters, and a pilot with orders or uses of their own.
pub fn check_pilots<'a>(ship: &Node, pilots: impl Iterator<Item = &'a Node>, faults: &mut Faults) {
    for (index, pilot) in pilots.enumerate() {
        if index == 1 {
            let message = format!("`{}` has more than one named pilot", ship.name);
            faults.push(Fault::at(&pilot.origin, message));
        }
        for given in
            [pilot.at("orders"), pilot.at("uses")].into_iter().filter(|it| it.has_children())
        {
            let fault =
                Fault::at(&given.name_origin, format!("a pilot cannot have `{}`", given.name));
            faults.push(
                fault.help(
                    "a pilot follows the policy's `pilot` list, and spends the ship's `uses`",
                ),
            );
        }
    }
}
