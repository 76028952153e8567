//! From a checked rune-gun file to the kernel's game.

use std::collections::HashMap;

use seatrial_kernel::runegun::{
    Crew, Gun, Lamp, Officer, Role, Rules, RuneGun, RuneGunLanguage, Ship, Spell,
};
use seatrial_kernel::{Game, Listing, Word};

use super::common::{listing, mounts, one_pilot, policies, stat};
use super::reading::Reading;
use super::{Ruleset, Words};
use crate::tree::Node;
use crate::{Fault, Faults};

pub const RULESET: Ruleset = Ruleset {
    name: "runegun",
    stock: seatrial_games::RUNEGUN,
    stock_caveat: None,
    sections: &[super::runegun_keys::SECTIONS],
    words: Words::of::<RuneGunLanguage>(),
    build,
    doubts: |_| Vec::new(),
};

fn build(game: &Node, faults: &mut Faults) -> Box<dyn Game> {
    // Built once, so that ships with the same gun share its dice tables.
    let guns = game
        .at("guns")
        .children()
        .filter_map(|entry| Some((&*entry.name, gun(entry, faults)?)))
        .collect();
    let ships = game.at("ships").children().map(|entry| ship(game, entry, &guns, faults)).collect();
    Box::new(RuneGun::new(rules(game), ships, policies(game)))
}

fn rules(game: &Node) -> Rules {
    let (fight, rules, rulings) = (game.at("fight"), game.at("rules"), game.at("rulings"));
    Rules {
        start_range: fight.at("start_range").children().map(Node::number).collect(),
        round_limit: fight.at("round_limit").number(),
        damage_table_at: rules.at("damage_table_at").number(),
        damage_table: rules.at("damage_table").weights().collect(),
        sails_torn_speed: rules.at("sails_torn_speed").number(),
        deck_fire_damage: rules.at("deck_fire_damage").dice(),
        helm_save_dc: rules.at("helm_save_dc").number(),
        crew_hit_dc: rules.at("crew_hit_dc").number(),
        crew_hit_damage: rules.at("crew_hit_damage").dice(),
        breach_damage: rules.at("breach_damage").number(),
        facing_percent: rules.at("facing_percent").number(),
        ram_run_up: rules.at("ram_run_up").number(),
        ram_damage: ["small", "medium", "large"].map(|size| rules.at("ram_damage").at(size).dice()),
        ram_save_dc: rules.at("ram_save_dc").number(),
        half_cover: rules.at("half_cover").number(),
        lamp_affects: rules.at("lamp_affects").texts(),
        ship_immunities: rules.at("ship_immunities").texts(),
        threshold_subtracts: rulings.at("threshold_subtracts").switch(),
        crit_below_threshold_rolls: rulings.at("crit_below_threshold_rolls").switch(),
        breach_ignores_threshold: rulings.at("breach_ignores_threshold").switch(),
        lamp_is_gun: rulings.at("lamp_is_gun").switch(),
        sails_stack: rulings.at("sails_stack").switch(),
        ram_backs_off: rulings.at("ram_backs_off").switch(),
        dex_adds_to_damage: rulings.at("dex_adds_to_damage").switch(),
        hands_per_area: rulings.at("hands_per_area").number(),
        helps_per_round: rulings.at("helps_per_round").number(),
        repair_hp: rulings.at("repair_hp").dice(),
        repairs_per_round: rulings.at("repairs_per_round").number(),
        escape_range: rulings.at("escape_range").number(),
        boarding_morale_percent: rulings.at("boarding_morale_percent").number(),
    }
}

/// `None` for a lamp.
fn gun(entry: &Node, faults: &mut Faults) -> Option<Gun> {
    let [lamp, damage, range] =
        ["lamp_range", "damage", "range"].map(|key| entry.get(key).is_some());
    if entry.table().is_some() && (damage == lamp || range == lamp) {
        let message = format!(
            "`guns.{}` needs both `damage` and `range`, or else only `lamp_range`",
            entry.name
        );
        faults.push(
            Fault::at(&entry.name_origin, message).help("a new gun can copy another with `base`"),
        );
    }
    let range: Vec<_> = entry.at("range").children().filter_map(Node::optional).collect();
    let range: [u32; 2] = range.try_into().unwrap_or_default();
    if range[0] > range[1] {
        let fault = Fault::at(
            &entry.at("range").origin,
            format!("in `guns.{}.range`, the normal range is longer than the long", entry.name),
        );
        faults.push(fault.help("the shorter comes first, as in [150, 600]"));
    }
    (!lamp).then(|| Gun {
        name: entry.name.clone(),
        damage: entry.at("damage").dice(),
        damage_type: entry.at("damage_type").text().into(),
        range,
        reload: entry.at("reload").number(),
        shots_per_crystal: entry.at("shots_per_crystal").optional(),
    })
}

fn crew(officer: Option<&Node>, crew: &Node) -> Crew {
    let at = |key| stat(officer, crew, key);
    Crew {
        attack: at("attack").number(),
        dex: at("dex").number(),
        ac: at("ac").number(),
        hp: at("hp").number(),
        initiative: at("initiative").number(),
        dex_save: at("dex_save").number(),
        con_save: at("con_save").number(),
        melee_attack: at("melee_attack").number(),
        melee_damage: at("melee_damage").dice(),
        tags: at("tags").texts(),
    }
}

fn spell(entry: &Node) -> Spell {
    Spell {
        name: entry.name.clone(),
        range: entry.at("range").number(),
        damage: entry.at("damage").dice(),
        damage_type: entry.at("damage_type").text().into(),
        roll: entry.at("roll").word(),
        uses: entry.at("uses").optional(),
        harms_objects: entry.at("harms_objects").switch(),
    }
}

fn officer(game: &Node, entry: &Node, hands: &Node, faults: &mut Faults) -> Officer {
    for (key, role) in
        [("lends_dex_save", Role::Pilot), ("gun", Role::Gunner), ("spells", Role::Mage)]
    {
        if let Some(given) = entry
            .get(key)
            .filter(|_| entry.at("role").as_text().is_some_and(|own| own != role.name()))
        {
            faults.push(Fault::at(
                &given.name_origin,
                format!("only a {} can have `{key}`", role.name()),
            ));
        }
    }
    let stats = crew(Some(entry), hands);
    let spell_attack = entry.at("spell_attack").optional().unwrap_or(stats.attack);
    Officer {
        name: entry.at("name").text().into(),
        role: entry.at("role").word(),
        stats,
        lends_dex_save: entry.at("lends_dex_save").switch(),
        gun: entry.at("gun").as_text().map(Into::into),
        proficiency: entry.at("proficiency").number(),
        martial: entry.at("martial").switch(),
        spells: entry
            .at("spells")
            .children()
            .map(|name| spell(game.entry("spells", name)))
            .collect(),
        spell_attack,
        spell_dc: entry.at("spell_dc").optional().unwrap_or(8 + spell_attack),
    }
}

fn ship(
    game: &Node,
    entry: &Node,
    guns: &HashMap<&str, Gun>,
    faults: &mut Faults,
) -> (Listing, Ship) {
    let (hands, mounted) =
        (game.entry("crews", entry.at("crew_type")), mounts(game, entry, "guns"));
    let officers: Vec<_> =
        entry.at("officers").children().map(|one| officer(game, one, hands, faults)).collect();
    let lamp = |(lamp, count): (&Node, u32)| {
        Some((
            Lamp { name: lamp.name.clone(), lamp_range: lamp.at("lamp_range").optional()? },
            count,
        ))
    };
    let sails_with = if game.at("rulings").at("full_crews").switch() { "crew" } else { "crew_min" };
    let ship = Ship {
        size: entry.at("size").word(),
        speed: entry.at("speed").number(),
        crew_min: entry.at("crew_min").number(),
        crew: entry.at(sails_with).number::<u32>().max(officers.len() as u32),
        ac: entry.at("ac").number(),
        hp: entry.at("hp").number(),
        threshold: entry.at("threshold").number(),
        dex_save: entry.at("dex_save").number(),
        guns: mounted
            .clone()
            .filter_map(|(gun, count)| Some((guns.get(&*gun.name)?.clone(), count)))
            .collect(),
        lamps: mounted.filter_map(lamp).collect(),
        crew_type: crew(None, hands),
        crystals: entry.at("crystals").optional(),
        creature: entry.at("creature").switch(),
        officers,
    };
    check_officers(entry, &ship, faults);
    let mut listing = listing(game, entry, "guns", ship.crew, faults);
    if entry.at("used").switch() {
        let percent: u128 = game.at("rules").at("used_price_percent").number();
        listing.cost = (u128::from(listing.cost) * percent / 100) as u64;
    }
    (listing, ship)
}

fn check_officers(entry: &Node, ship: &Ship, faults: &mut Faults) {
    let officers = entry.at("officers");
    let with_role =
        |role: Role| officers.children().filter(move |one| one.at("role").text() == role.name());
    one_pilot(entry, with_role(Role::Pilot), faults);
    if entry.at("crew").optional().is_some_and(|crew: usize| crew < ship.officers.len()) {
        let fault = Fault::at(
            &officers.origin,
            format!("`{}` has more `officers` than `crew`", entry.name),
        );
        faults.push(fault.help("named characters count among the crew"));
    }
    for (at, gunner) in with_role(Role::Gunner).enumerate() {
        let wanted = gunner.at("gun").as_text();
        let rivals = with_role(Role::Gunner)
            .take(at)
            .filter(|other| other.at("gun").as_text() == wanted)
            .count();
        let mounted = |name: Option<&str>| -> u32 {
            ship.guns
                .iter()
                .filter(|(gun, _)| name.is_none_or(|name| name == gun.name))
                .map(|gun| gun.1)
                .sum()
        };
        if rivals as u32 >= mounted(wanted) || at as u32 >= mounted(None) {
            let (kind, name) =
                (wanted.map_or(String::new(), |gun| format!("`{gun}` ")), gunner.at("name").text());
            let fault = Fault::at(
                &gunner.origin,
                format!("`{}` has no {kind}gun left for {name} to keep", entry.name),
            );
            faults.push(fault.help("each gunner needs a mounted gun of their own"));
        }
    }
}
