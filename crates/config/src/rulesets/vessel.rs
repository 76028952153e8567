//! The vessel game's sections, and the checks that span several of its keys.

use seatrial_kernel::Game;
use seatrial_kernel::keys::Key;
use seatrial_kernel::keys::Kind::Entries;
use seatrial_kernel::parts::Part;
use seatrial_kernel::vessel::{
    AbilityKind, Crew, FATAL_EXHAUSTION, Hull, Place, Role, Rules, Ship, TooLarge, Vessel, Weapon,
};

use super::ammunition::is_ammunition;
use super::common::{self, check_mounts, check_pilots};
use super::house;
use super::lints::common_lints;
use super::ruleset::{Assumption, LanguageInfo, Ruleset};
use crate::deserialize::SpecReader;
use crate::tree::Node;
use crate::{Fault, Faults};

pub const RULESET: Ruleset = Ruleset {
    name: "vessel",
    stock: seatrial_games::VESSEL,
    title: "The vessel game",
    has_sample_stats: true,
    assumptions: &[Assumption {
        order: "ability",
        ship_key: "ability",
        description: "abilities, whose rules are ours: the rule text only names them",
    }],
    sections: &[
        common::NAME,
        common::fight(Rules::FIGHT),
        common::rules(Rules::RULES),
        common::rulings(Rules::RULINGS),
        Key::new("hulls", Entries(Hull::KEYS), "Hull classes"),
        Key::new("roles", Entries(Role::KEYS), "Vessel roles"),
        Key::new("weapons", Entries(Weapon::KEYS), "Siege weapons"),
        common::crews(Crew::KEYS),
        house::EFFECTS,
        common::parts(&Part::keys(Ship::KEYS)),
        common::ships(Ship::KEYS),
        common::POLICIES,
        common::EXPECT,
    ],
    language: LanguageInfo::of::<Vessel>(),
    build,
    lints,
};

fn lints(game: &Node, written: &Node) -> Vec<String> {
    let exhausted = game
        .at("ships")
        .children()
        .filter(|ship| ship.at("pilot_exhaustion").as_integer() >= Some(FATAL_EXHAUSTION.into()));
    let warning = |ship: &Node| {
        format!(
            "`{}` starts each fight without its pilot: a `pilot_exhaustion` of {FATAL_EXHAUSTION} or more is fatal",
            ship.name
        )
    };
    exhausted.map(warning).chain(common_lints(&RULESET, [game, written], |_, _| None)).collect()
}

fn build(reader: &SpecReader, faults: &mut Faults) -> Box<dyn Game> {
    reader.game.at("weapons").children().for_each(|weapon| check_weapon(weapon, faults));
    common::build_game::<Vessel>(reader, faults, |entry, rules, faults| {
        reader.cached(entry, rules.repair_die, |repair_die| {
            let ship = reader.entry::<Ship>("ships", entry).normalised(repair_die);
            check_tow(reader.game, entry, &ship, faults);
            check_ability(entry.at("ability"), &ship, faults);
            let officers = entry.at("officers").children().zip(&ship.officers);
            let pilots = officers.filter(|(_, officer)| officer.pilot).map(|(node, _)| node);
            check_pilots(entry, pilots, faults);
            if ship.crew > 0 {
                check_places(entry, &ship, faults);
            }
            house::check_start_hp(entry, faults);
            check_mounts(reader, entry, "weapons", faults);
            ship
        })
    })
}

/// A weapon needs the keys that ammunition takes from the weapon that fires it.
fn check_weapon(weapon: &Node, faults: &mut Faults) {
    let missing = ["actions", "hp"].into_iter().filter(|key| weapon.get(key).is_none());
    let missing = Vec::from_iter(missing.map(|key| format!("`{key}`")));
    if weapon.table().is_some() && !is_ammunition(weapon) && !missing.is_empty() {
        let message = format!("`weapons.{}` has no {}", weapon.name, missing.join(", "));
        let help = "a new weapon needs every key, or a `base` to copy";
        faults.push(Fault::at(&weapon.name_origin, message).help(help));
    }
}

fn check_ability(given: &Node, ship: &Ship, faults: &mut Faults) {
    let great_gun =
        ship.ability.as_ref().is_some_and(|ability| ability.kind == AbilityKind::GreatGun);
    if given.at("kind").as_text().is_some() && great_gun != given.get("weapon").is_some() {
        faults.push(Fault::at(
            &given.origin,
            "a `great_gun` needs a `weapon`, and no other `ability` takes one",
        ));
    }
    let weapon = ship.ability.as_ref().and_then(|ability| ability.weapon.as_ref());
    if let Some(ammunition) = weapon.filter(|weapon| weapon.fired_from.is_some()) {
        let message = format!("`{}` is ammunition, so it cannot be a great gun", ammunition.name);
        faults.push(Fault::at(&given.at("weapon").origin, message));
    }
}

fn check_tow(game: &Node, entry: &Node, ship: &Ship, faults: &mut Faults) {
    let is_valid = |hull: &Hull| game.at("hulls").find(&hull.name).and_then(Node::table).is_some();
    if let Some(towed) = &*ship.towing
        && is_valid(&ship.hull)
        && is_valid(towed)
        && let Err(TooLarge { helpers_needed }) = ship.hull.tow(towed, *ship.tow_helpers)
    {
        let message = format!(
            "`{}` cannot tow a {}: it is too large for a {}",
            entry.name, towed.name, ship.hull.name
        );
        let help = format!("tow_helpers = {helpers_needed} would allow this `towing`");
        faults.push(Fault::at(&entry.at("towing").origin, message).help(help));
    }
}

/// Checks that the deck and the inside have room for everyone who must be there.
fn check_places(entry: &Node, ship: &Ship, faults: &mut Faults) {
    let placed =
        |place| ship.officers.iter().filter(|one| !one.pilot && one.place == place).count() as u32;
    let (on_deck, anywhere) = (placed(Some(Place::Deck)), placed(None));
    let inside = 1 + ship.spare_pilots + placed(Some(Place::Inside));
    let (key, fault) = if ship
        .officers
        .iter()
        .any(|one| one.pilot && one.place == Some(Place::Deck))
    {
        ("officers", "puts its pilot on deck, but the helm is inside".to_owned())
    } else if on_deck > ship.deck_crew {
        (
            "officers",
            format!("puts {on_deck} `officers` on deck, but its `deck_crew` is {}", ship.deck_crew),
        )
    } else if ship.deck_crew + inside > ship.crew {
        let need = format!(
            "{inside} must be inside: the pilot, the `spare_pilots` and any `officers` placed there"
        );
        (
            "crew",
            format!(
                "has a `crew` of {} with a `deck_crew` of {}, but {need}",
                ship.crew, ship.deck_crew
            ),
        )
    } else if on_deck + inside + anywhere > ship.crew {
        ("officers", "has more pilots and `officers` than `crew`".to_owned())
    } else {
        return;
    };
    let fault = Fault::at(&entry.at(key).origin, format!("`{}` {fault}", entry.name));
    faults.push(fault.help("`crew` counts everyone aboard, and `deck_crew` those of them on deck"));
}
