//! Applies each ship's parts to its keys.

use std::collections::HashMap;

use seatrial_kernel::keys::{Key, Kind};

use crate::fault::{Fault, Faults};
use crate::tree::{Node, Table, Value, fold_name};

/// Returns the keys of a ship that a part's `adds` or `sets` may hold.
pub(crate) fn changeable_keys(kind: Kind) -> impl Iterator<Item = Key> {
    let (Kind::Adds(ship) | Kind::Sets(ship)) = kind else {
        unreachable!("only a part changes a ship")
    };
    let is_additive =
        |key: &Key| matches!(key.kind, Kind::Integer(..) | Kind::Counts(..) | Kind::List(..));
    Kind::Record(ship).keys().filter(move |key| {
        !["cost", "parts"].contains(&key.name)
            && (matches!(kind, Kind::Sets(_)) || is_additive(key))
    })
}

/// Whether a part's `only` allows a ship, given the folded names of that ship and its bases.
fn is_allowed_on(part: &Node, mut base_chain: impl Iterator<Item = String>) -> bool {
    let Some(only @ Node { value: Value::List(_), .. }) = part.get("only") else { return true };
    base_chain.any(|ship| only.children().any(|named| fold_name(&named.to_text()) == ship))
}

/// Rewrites each part's `only` to list every one of `ships` that may have it, so that it no longer
/// depends on `base`. `base_chain` gives the folded names of a ship and its bases.
pub(crate) fn flatten_only_lists(
    game: &mut Node,
    ships: &[&str],
    base_chain: impl Fn(&str) -> Vec<String>,
) {
    // Return before `get_mut`, which would stop the game from sharing its table with its clones.
    if game.get("parts").is_none() {
        return;
    }
    let parts = game.get_mut("parts").and_then(Node::table_mut);
    for part in parts.into_iter().flat_map(Table::values_mut) {
        let is_allowed = |ship: &&&str| is_allowed_on(part, base_chain(ship).into_iter());
        let owners = Vec::from_iter(ships.iter().filter(is_allowed));
        if let Some(Node { value: only @ Value::List(_), origin, .. }) = part.get_mut("only") {
            *only = owners.into_iter().map(|&ship| Node::new("", ship.into(), origin)).collect();
        }
    }
}

/// Returns the game with each ship's parts applied to its keys. `kind` is the kind of the `ships` section.
pub(crate) fn equip_ships(
    resolved: &Node,
    written: &Node,
    kind: Kind,
    faults: &mut Faults,
) -> Node {
    let (mut equipped, parts) = (resolved.clone(), resolved.at("parts"));
    for (name, ship) in resolved.at("ships").entries() {
        if !ship.at("parts").has_children() {
            continue;
        }
        let builder = ShipBuilder { ship: ship.clone(), kind, faults, set_by: HashMap::new() };
        let ship = builder
            .apply_parts(parts, |part| is_allowed_on(part, written.at("ships").base_chain(name)));
        if let Some(ships) = equipped.get_mut("ships") {
            ships.insert(name, ship);
        }
    }
    equipped
}

/// One ship, while its parts are being applied.
struct ShipBuilder<'a> {
    ship: Node,
    kind: Kind,
    faults: &'a mut Faults,
    /// For each key that a part has set, the name of that part.
    set_by: HashMap<String, String>,
}

impl ShipBuilder<'_> {
    /// Applies every `sets` and then every `adds`, so that the order of the parts does not matter.
    fn apply_parts(mut self, parts: &Node, is_allowed: impl Fn(&Node) -> bool) -> Node {
        let (listed, name) = (self.ship.at("parts").clone(), self.ship.name.clone());
        let installed = || {
            listed
                .children()
                .filter_map(|node| Some((parts.find(&node.name)?, node.as_integer()?, node)))
        };
        for (part, count, node) in installed() {
            let (max, part_name) = (part.at("most").as_integer().unwrap_or(count), &part.name);
            if !is_allowed(part) {
                let message = format!("the part `{part_name}` is not for `{name}`");
                let help = format!("`parts.{part_name}.only` is {}", part.at("only"));
                self.faults.push(Fault::at(&node.name_origin, message).help(help));
            } else if count > max {
                let message = format!(
                    "`{name}` has {count} of the part `{part_name}`, and may have at most {max}"
                );
                let help = format!("raise `parts.{part_name}.most` to allow more");
                self.faults.push(Fault::at(&node.origin, message).help(help));
            }
            part.at("sets").children().for_each(|value| self.set(part, value, node));
        }
        let mut added = Table::new();
        for (part, count, _) in installed() {
            for (key, amount) in part.at("adds").entries() {
                let Some(keys) = self.ship.table_mut() else { break };
                if keys.contains_key(key) || amount.as_integer().is_none() {
                    add(keys, key, amount, count);
                    added.insert(key.clone(), Node { name: part.name.clone(), ..amount.clone() });
                }
            }
        }
        for (key, addition) in &added {
            self.check_limits(key, addition);
        }
        let used: i64 = installed()
            .map(|(part, count, _)| count * part.at("slots").as_integer().unwrap_or(0))
            .sum();
        if let Some(slots) = self.ship.at("slots").as_integer().filter(|&slots| used > slots) {
            let message =
                format!("the parts of `{name}` take {used} slots, and it has {slots}: {listed}");
            self.faults.push(Fault::at(&listed.origin, message));
        }
        self.ship
    }

    fn set(&mut self, part: &Node, value: &Node, listed: &Node) {
        let key = fold_name(&value.name);
        if let Some(other) = self.set_by.insert(key.clone(), part.name.clone()) {
            let message = format!(
                "the parts `{other}` and `{}` of `{}` both set `{key}`",
                part.name, self.ship.name
            );
            self.faults.push(Fault::at(&listed.name_origin, message).help("keep only one"));
        }
        match value.value {
            Value::Absent => drop(self.ship.remove(&key)),
            _ => self.ship.insert(&key, value.clone()),
        }
    }

    /// Reports a key that parts have taken outside its limits. `addition` is the last amount that was
    /// added, and is named after its part.
    fn check_limits(&mut self, key: &str, addition: &Node) {
        let (Some(limits), name) = (self.kind.key(key), self.ship.name.clone()) else { return };
        let Some(node) = self.ship.get_mut(key) else { return };
        let (figures, [min, max]) = match limits.kind {
            Kind::Integer(min, max) => (Vec::from_iter(node.as_integer()), [min, max]),
            Kind::Counts(_, &Kind::Integer(min, max)) => {
                if let Some(counts) = node.table_mut() {
                    counts.retain(|_, count| count.as_integer() != Some(0));
                }
                (node.children().filter_map(Node::as_integer).collect(), [min, max])
            }
            Kind::List(_, min, max) => {
                (vec![node.children().count() as i64], [min as i64, max as i64])
            }
            _ => return,
        };
        if let Some(figure) = figures.into_iter().find(|figure| !(min..=max).contains(figure)) {
            let message = format!(
                "with the part `{}`, `{key}` of `{name}` comes to {figure}, and must be from {min} to {max}",
                addition.name
            );
            self.faults.push(Fault::at(&addition.origin, message));
            node.value = Value::Invalid;
        }
    }
}

fn add(keys: &mut Table, key: &str, amount: &Node, times: i64) {
    let own = keys.entry(key.into()).or_insert_with(|| amount.with_value(Value::Absent));
    match &amount.value {
        Value::Integer(amount) => {
            own.value = Value::Integer(own.as_integer().unwrap_or(0) + amount * times)
        }
        Value::Table(amounts) => {
            let mut counts = own.table().cloned().unwrap_or_default();
            amounts.iter().for_each(|(key, amount)| add(&mut counts, key, amount, times));
            own.value = counts.into();
        }
        Value::List(items) => {
            own.value =
                own.children().chain((0..times).flat_map(|_| items.iter())).cloned().collect()
        }
        _ => {}
    }
}
