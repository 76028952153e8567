//! The rune-gun game's sections, and the checks that span several of its keys.

use indexmap::IndexSet;
use seatrial_kernel::house::Trigger;
use seatrial_kernel::keys::Key;
use seatrial_kernel::keys::Kind::Entries;
use seatrial_kernel::parts::Part;
use seatrial_kernel::runegun::{Crew, CrewOrder, Gun, Role, Rules, RuneGun, Ship, Spell};
use seatrial_kernel::{Game, Keyword};

use super::common::{self, check_mounts, check_pilots};
use super::house;
use super::lints::{common_lints, find_near_miss};
use super::ruleset::{Assumption, LanguageInfo, Ruleset};
use crate::deserialize::SpecReader;
use crate::tree::Node;
use crate::{Fault, Faults};

pub const RULESET: Ruleset = Ruleset {
    name: "runegun",
    stock: seatrial_games::RUNEGUN,
    title: "The rune-gun game",
    has_sample_stats: false,
    assumptions: &[
        Assumption {
            order: "board",
            ship_key: "crew",
            description: "boarding, whose rule is ours: the rule text expects most fights to end that way, but does not say how",
        },
        Assumption { order: "flee", ship_key: "speed", description: "fleeing, whose rule is ours" },
    ],
    sections: &[
        common::NAME,
        common::fight(Rules::FIGHT),
        common::rules(Rules::RULES),
        common::rulings(Rules::RULINGS),
        Key::new("guns", Entries(Gun::KEYS), "Guns and lamps"),
        common::crews(Crew::KEYS),
        Key::new("spells", Entries(Spell::KEYS), "Spells for named mages").or("{}"),
        house::EFFECTS,
        common::parts(&Part::keys(Ship::KEYS)),
        common::ships(Ship::KEYS),
        common::POLICIES,
        common::EXPECT,
    ],
    language: LanguageInfo::of::<RuneGun>(),
    build,
    lints,
};

/// Warns of a crew's tag that nearly matches one in `lamp_affects`. A tag that matches nothing is usual.
fn lints(game: &Node, written: &Node) -> Vec<String> {
    let tags = |list: &'_ Node| {
        Vec::from_iter(list.children().filter_map(Node::as_text).map(String::from))
    };
    let affected = tags(game.at("rules").at("lamp_affects"));
    let named = game.at("ships").children().flat_map(|ship| ship.at("officers").children());
    let crews_tags = IndexSet::<_>::from_iter(
        game.at("crews").children().chain(named).flat_map(|crew| tags(crew.at("tags"))),
    );
    let warnings = crews_tags.iter().filter(|tag| !affected.contains(tag)).filter_map(|tag| {
        let near = find_near_miss(tag, affected.iter().map(String::as_str))?;
        Some(format!("`rules.lamp_affects` has `{near}`, and a crew has the tag `{tag}`; did you mean `{tag}` in both?"))
    });
    let warnings = warnings.take(10).chain(lint_spells(game));
    warnings.chain(common_lints(&RULESET, [game, written], why_not_their_job)).collect()
}

/// Warns of a spell's `on_hit`, if that spell is never cast at a ship itself.
fn lint_spells(game: &Node) -> impl Iterator<Item = String> {
    let has_creatures = game.at("ships").children().any(|ship| ship.at("creature").is_true());
    let idle = game.at("spells").children().filter(move |spell| {
        spell.at("on_hit").has_children() && !spell.at("harms_objects").is_true() && !has_creatures
    });
    idle.map(|spell| {
        format!("`spells.{}.on_hit` can never run, since without `harms_objects` the spell strikes only hands", spell.name)
    })
}

/// Says why an order is never legal for a named character, if their role rules it out.
fn why_not_their_job(officer: &Node, order: &str) -> Option<String> {
    let role = match CrewOrder::named(order)? {
        CrewOrder::Fire | CrewOrder::FireAtCrew | CrewOrder::Reload => Role::Gunner,
        CrewOrder::Help => Role::Captain,
        CrewOrder::Cast => Role::Mage,
        _ => return None,
    };
    (officer.at("role").as_text() != Some(role.name()))
        .then(|| format!("only a {} can follow the order `{order}`", role.name()))
}

fn build(reader: &SpecReader, faults: &mut Faults) -> Box<dyn Game> {
    reader.game.at("guns").children().for_each(|gun| check_gun(gun, faults));
    reader.game.at("spells").children().for_each(|spell| check_spell(spell, faults));
    common::build_game::<RuneGun>(reader, faults, |entry, rules, faults| {
        reader.cached(entry, *rules.full_crews, |full_crews| {
            let ship = reader.entry::<Ship>("ships", entry).normalised(full_crews);
            entry.at("officers").children().for_each(|officer| check_role(officer, faults));
            check_officers(entry, &ship, faults);
            house::check_start_hp(entry, faults);
            check_mounts(reader, entry, "guns", faults);
            ship
        })
    })
}

fn check_gun(entry: &Node, faults: &mut Faults) {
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
    let mut lines = Trigger::NAMES.iter().flat_map(|trigger| entry.at(trigger).children());
    if let Some(line) = lines.next().filter(|_| lamp) {
        faults.push(Fault::at(
            &line.origin,
            format!("`guns.{}` is a lamp, which never hits", entry.name),
        ));
    }
    if !entry.at("range").children().filter_map(Node::as_integer).is_sorted() {
        let fault = Fault::at(
            &entry.at("range").origin,
            format!("in `guns.{}.range`, the normal range is longer than the long", entry.name),
        );
        faults.push(fault.help("the shorter comes first, as in [150, 600]"));
    }
}

fn check_spell(spell: &Node, faults: &mut Faults) {
    if spell.at("hands").as_integer() == Some(0) && !spell.at("harms_objects").is_true() {
        let message = format!("`spells.{}` would strike nothing, with no `hands`", spell.name);
        let help = "give it 1 or more, or `harms_objects = true` to cast it at the ship";
        faults.push(Fault::at(&spell.at("hands").origin, message).help(help));
    }
}

fn check_role(entry: &Node, faults: &mut Faults) {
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
}

fn check_officers(entry: &Node, ship: &Ship, faults: &mut Faults) {
    let officers = entry.at("officers");
    let with_role = |role: Role| {
        officers.children().filter(move |one| one.at("role").as_text() == Some(role.name()))
    };
    check_pilots(entry, with_role(Role::Pilot), faults);
    if entry.at("crew").as_integer().is_some_and(|crew| crew < ship.officers.len() as i64) {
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
            let (kind, name) = (
                wanted.map_or(String::new(), |gun| format!("`{gun}` ")),
                gunner.at("name").as_text().unwrap_or(""),
            );
            let fault = Fault::at(
                &gunner.origin,
                format!("`{}` has no {kind}gun left for {name} to keep", entry.name),
            );
            faults.push(fault.help("each gunner needs a mounted gun of their own"));
        }
    }
}
