//! From a checked vessel file to the kernel's game.

use std::collections::HashMap;

use seatrial_kernel::vessel::{
    Ability, AbilityKind, Crew, Effect, FATAL_EXHAUSTION, Hull, Officer, Place, Ram, Rules, Ship,
    TooLarge, Towing, Vessel, VesselLanguage, Weapon,
};
use seatrial_kernel::{Game, Listing};

use super::common::{listing, mounts, one_pilot, policies, stat};
use super::reading::Reading;
use super::{Ruleset, Words};
use crate::tree::Node;
use crate::{Fault, Faults};

pub const RULESET: Ruleset = Ruleset {
    name: "vessel",
    stock: seatrial_games::VESSEL,
    stock_caveat: Some(
        "The stock vessel ships are invented samples: the rule text lists no ships.",
    ),
    sections: &[super::vessel_keys::SECTIONS],
    words: Words::of::<VesselLanguage>(),
    build,
    doubts,
};

fn doubts(game: &Node) -> Vec<String> {
    let exhausted = game
        .at("ships")
        .children()
        .filter(|ship| ship.at("pilot_exhaustion").number::<u32>() >= FATAL_EXHAUSTION);
    let doubt = |ship: &Node| {
        format!(
            "`{}` starts each fight without its pilot: a `pilot_exhaustion` of {FATAL_EXHAUSTION} or more is fatal",
            ship.name
        )
    };
    exhausted.map(doubt).collect()
}

fn build(game: &Node, faults: &mut Faults) -> Box<dyn Game> {
    // Built once, so that ships with the same weapon share its dice tables.
    let weapons =
        game.at("weapons").children().map(|entry| (&*entry.name, weapon(entry))).collect();
    let ships =
        game.at("ships").children().map(|entry| ship(game, entry, &weapons, faults)).collect();
    let towing = Towing { hulls: game.at("hulls").children().map(hull).collect() };
    Box::new(Vessel::new(rules(game), towing, ships, policies(game)))
}

fn rules(game: &Node) -> Rules {
    let (rules, rulings) = (game.at("rules"), game.at("rulings"));
    let rerolls: Vec<Effect> = rulings.at("creature_rerolls").children().map(Node::word).collect();
    let table = || rulings.at("critical_table").weights();
    Rules {
        round_limit: game.at("fight").at("round_limit").number(),
        offensive_bonus: rules.at("offensive_bonus").number(),
        defensive_bonus: rules.at("defensive_bonus").number(),
        target_bonus: rules.at("target_bonus").number(),
        break_speed_percent: rules.at("break_speed_percent").number(),
        recoil_dc: rules.at("recoil_dc").number(),
        grapple_dc: rules.at("grapple_dc").number(),
        shaken_dc: rules.at("shaken_dc").number(),
        discord_dc: rules.at("discord_dc").number(),
        fire_damage: rules.at("fire_damage").dice(),
        repair_die: rules.at("repair_die").number(),
        manoeuvre_dc: rulings.at("manoeuvre_dc").number(),
        manoeuvre_dc_per_foe: rulings.at("manoeuvre_dc_per_foe").number(),
        critical_table: table().collect(),
        creature_table: table().filter(|(effect, _)| !rerolls.contains(effect)).collect(),
        critical_levels: rulings.at("critical_levels").word(),
        failed_manoeuvre_keeps_stance: rulings.at("failed_manoeuvre_keeps_stance").switch(),
        break_levels_persist: rulings.at("break_levels_persist").switch(),
        harpoon_locks_steady: rulings.at("harpoon_locks_steady").switch(),
        fire_ignores_threshold: rulings.at("fire_ignores_threshold").switch(),
        weapons_start_loaded: rulings.at("weapons_start_loaded").switch(),
        one_shot_a_turn: rulings.at("one_shot_a_turn").switch(),
        helmless_crew_fights: rulings.at("helmless_crew_fights").switch(),
        repairs_per_round: rulings.at("repairs_per_round").number(),
    }
}

fn hull(entry: &Node) -> Hull {
    Hull {
        name: entry.name.clone(),
        class: entry.at("class").number(),
        tows_small_worse: entry.at("tows_small_worse").switch(),
    }
}

fn weapon(entry: &Node) -> Weapon {
    let actions = entry.at("actions");
    Weapon {
        name: entry.name.clone(),
        attack: entry.at("attack").number(),
        damage: entry.at("damage").dice(),
        load: actions.at("load").number(),
        aim: actions.at("aim").number(),
        fire: actions.at("fire").number(),
        hp: entry.at("hp").number(),
        harpoon: entry.at("harpoon").number(),
        critical_effects: entry.at("critical_effects").children().map(Node::word).collect(),
    }
}

fn crew(officer: Option<&Node>, crew: &Node) -> Crew {
    let at = |key| stat(officer, crew, key);
    Crew {
        proficiency: at("proficiency").number(),
        performance: at("performance").number(),
        ac: at("ac").number(),
        hp: at("hp").number(),
        dex_save: at("dex_save").number(),
    }
}

fn ability(entry: &Node, weapons: &HashMap<&str, Weapon>, faults: &mut Faults) -> Ability {
    let kind = entry.at("kind").word();
    if entry.at("kind").as_text().is_some()
        && (kind == AbilityKind::GreatGun) != entry.get("weapon").is_some()
    {
        faults.push(Fault::at(
            &entry.origin,
            "a `great_gun` needs a `weapon`, and no other `ability` takes one",
        ));
    }
    Ability {
        kind,
        weapon: weapons.get(entry.at("weapon").text()).cloned(),
        uses: entry.at("uses").optional(),
    }
}

fn speed(game: &Node, entry: &Node, faults: &mut Faults) -> u32 {
    let speed = entry.at("speed").number();
    let [own, towed] = ["hull", "towing"].map(|key| game.entry("hulls", entry.at(key)));
    if own.table().is_none() || towed.table().is_none() {
        return speed;
    }
    match hull(own).tow(&hull(towed), entry.at("tow_helpers").number()) {
        Ok(loss) => loss.slow(speed),
        Err(TooLarge { helpers_needed }) => {
            let message = format!(
                "`{}` cannot tow a {}: it is too large for a {}",
                entry.name, towed.name, own.name
            );
            let help = format!("tow_helpers = {helpers_needed} would allow this `towing`");
            faults.push(Fault::at(&entry.at("towing").origin, message).help(help));
            speed
        }
    }
}

fn ship(
    game: &Node,
    entry: &Node,
    weapons: &HashMap<&str, Weapon>,
    faults: &mut Faults,
) -> (Listing, Ship) {
    let hands = game.entry("crews", entry.at("crew_type"));
    let attack = |section, key| game.entry(section, entry.at(key)).at("attack").number::<i32>();
    let officer = |one: &Node| Officer {
        name: one.at("name").text().into(),
        pilot: one.at("pilot").switch(),
        place: one.get("place").map(Node::word),
        stats: crew(Some(one), hands),
    };
    let ship = Ship {
        attack: attack("hulls", "hull") + attack("roles", "role"),
        proficiency: entry.at("proficiency").number(),
        speed: speed(game, entry, faults),
        ac: entry.at("ac").number(),
        hp: entry.at("hp").number(),
        threshold: entry.at("threshold").number(),
        crew: entry.at("crew").number(),
        deck_crew: entry.at("deck_crew").number(),
        crew_type: crew(None, hands),
        weapons: mounts(game, entry, "weapons")
            .map(|(weapon, count)| (weapons[&*weapon.name].clone(), count))
            .collect(),
        ram: entry
            .get("ram")
            .map(|ram| Ram { kind: ram.at("kind").word(), damage: ram.at("damage").dice() }),
        spare_pilots: entry.at("spare_pilots").number(),
        pilot_exhaustion: entry.at("pilot_exhaustion").number(),
        hours_on_helm: entry.at("hours_on_helm").number(),
        creature: entry.at("creature").switch(),
        ability: entry.get("ability").map(|one| ability(one, weapons, faults)),
        officers: entry.at("officers").children().map(officer).collect(),
    };
    one_pilot(
        entry,
        entry.at("officers").children().filter(|one| one.at("pilot").switch()),
        faults,
    );
    if ship.crew > 0 {
        check_places(entry, &ship, faults);
    }
    (listing(game, entry, "weapons", ship.crew, faults), ship)
}

/// Everyone needs somewhere to stand.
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
