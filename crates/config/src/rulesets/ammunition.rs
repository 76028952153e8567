//! The checks that keep ammunition apart from the guns or weapons that fire it.

use crate::deserialize::SpecReader;
use crate::tree::Node;
use crate::{Fault, Faults};

/// Whether an entry among a checked game's guns or weapons is ammunition.
pub fn is_ammunition(weapon: &Node) -> bool {
    weapon.get("fired_from").is_some()
}

/// Checks the `fired_from` of each entry of the `section` that holds the guns or weapons.
pub fn check_entries(game: &Node, section: &str, faults: &mut Faults) {
    let is_lamp = |weapon: &Node| weapon.get("lamp_range").is_some();
    for kind in game.at(section).children() {
        let given = kind.at("fired_from");
        let Some(fired_from) = given.as_text().and_then(|name| game.at(section).find(name)) else {
            continue;
        };
        let (name, other) = (&kind.name, &fired_from.name);
        let message = if is_lamp(kind) {
            format!("`{name}` is a lamp, so it cannot be ammunition")
        } else if is_lamp(fired_from) {
            format!("`{name}` cannot be fired from `{other}`, which is a lamp")
        } else if is_ammunition(fired_from) {
            format!("`{name}` cannot be fired from `{other}`, which is ammunition itself")
        } else {
            continue;
        };
        let help = format!("`fired_from` names one of the {section} that a ship mounts and fires");
        faults.push(Fault::at(&given.origin, message).help(help));
    }
}

/// Refuses ammunition among the guns or weapons that a ship mounts, and anything else among its `ammunition`. `keys` are
/// those of the ship that is called `owner`, or those that the part of that name changes.
pub fn check_keys(
    reader: &SpecReader,
    (owner, keys): (&str, &Node),
    section: &'static str,
    faults: &mut Faults,
) {
    for mounted in keys.at(section).children() {
        if is_ammunition(reader.look_up(section, &mounted.name)) {
            let name = &mounted.name;
            let message = format!("`{name}` is ammunition, so `{owner}` cannot mount it");
            let help = format!("give the ship shots of it, as in `ammunition = {{ {name} = 6 }}`");
            faults.push(Fault::at(&mounted.name_origin, message).help(help));
        }
    }
    for carried in keys.at("ammunition").children() {
        let kind = reader.look_up(section, &carried.name);
        if kind.table().is_some() && !is_ammunition(kind) {
            let name = &carried.name;
            let message =
                format!("`{name}` is in the `ammunition` of `{owner}`, but it is not ammunition");
            let help = format!("give `{section}.{name}` a `fired_from`, to say what fires it");
            faults.push(Fault::at(&carried.name_origin, message).help(help));
        }
    }
}
