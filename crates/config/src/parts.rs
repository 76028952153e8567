//! Fits each ship with its parts.

use std::collections::HashMap;

use seatrial_kernel::keys::{Key, Kind};

use crate::fault::{Fault, Faults};
use crate::tree::{Node, Table, Value, fold};

/// The keys of a ship that may stand in a part's `adds` or `sets`.
pub(crate) fn changed_keys(kind: Kind) -> impl Iterator<Item = Key> {
    let (Kind::Adds(ship) | Kind::Sets(ship)) = kind else {
        unreachable!("only a part changes a ship")
    };
    let can_grow =
        |key: &Key| matches!(key.kind, Kind::Whole(..) | Kind::Counts(..) | Kind::List(..));
    Kind::Record(ship).keys().filter(move |key| {
        !["cost", "parts"].contains(&key.name) && (matches!(kind, Kind::Sets(_)) || can_grow(key))
    })
}

pub(crate) fn is_for(part: &Node, mut lineage: impl Iterator<Item = String>) -> bool {
    let Some(only @ Node { value: Value::List(_), .. }) = part.get("only") else { return true };
    lineage.any(|ship| only.children().any(|named| fold(&named.scalar().to_string()) == ship))
}

/// Makes each `only` list just those of `ships` that the part is for, so that it needs no `base`.
pub(crate) fn list_owners(game: &mut Node, ships: &[&str], is_for: impl Fn(&Node, &str) -> bool) {
    if game.get("parts").is_none() {
        return;
    }
    let parts = game.table_mut().and_then(|game| game.get_mut("parts")?.table_mut());
    for part in parts.into_iter().flat_map(Table::values_mut) {
        let owners = Vec::from_iter(ships.iter().filter(|ship| is_for(part, ship)));
        let only = part.table_mut().and_then(|keys| keys.get_mut("only"));
        if let Some(only) = only.filter(|only| matches!(only.value, Value::List(_))) {
            only.value = owners
                .into_iter()
                .map(|&ship| Node::new("", Value::Text(ship.into()), &only.origin))
                .collect();
        }
    }
}

/// The game with each ship's parts worked into its keys. `kind` is that of the section of ships.
pub(crate) fn fit(resolved: &Node, written: &Node, kind: Kind, faults: &mut Faults) -> Node {
    let (mut fitted, parts) = (resolved.clone(), resolved.at("parts"));
    for (name, ship) in resolved.at("ships").table().into_iter().flatten() {
        if ship.at("parts").children().next().is_none() {
            continue;
        }
        let refit = Refit { ship: ship.clone(), kind, faults, set_by: HashMap::new() };
        let ship = refit.with(parts, |part| is_for(part, written.at("ships").lineage(name)));
        fitted
            .table_mut()
            .and_then(|game| game.get_mut("ships")?.table_mut())
            .map(|ships| ships.insert(name.clone(), ship));
    }
    fitted
}

struct Refit<'a> {
    ship: Node,
    kind: Kind,
    faults: &'a mut Faults,
    /// By key.
    set_by: HashMap<String, String>,
}

impl Refit<'_> {
    /// Values are replaced first, and then added to, so that the order of the parts does not count.
    fn with(mut self, parts: &Node, is_for_it: impl Fn(&Node) -> bool) -> Node {
        let (listed, name) = (self.ship.at("parts").clone(), self.ship.name.clone());
        let taken = || {
            listed
                .children()
                .filter_map(|count| Some((parts.find(&count.name)?, count.as_whole()?, count)))
        };
        for (part, count, node) in taken() {
            let most = part.at("most").as_whole().unwrap_or(count);
            if !is_for_it(part) {
                let fault = Fault::at(
                    &node.name_origin,
                    format!("the part `{}` is not for `{name}`", part.name),
                );
                self.faults.push(fault.help(format!(
                    "`parts.{}.only` is {}",
                    part.name,
                    part.at("only")
                )));
            } else if count > most {
                let fault = Fault::at(
                    &node.origin,
                    format!(
                        "`{name}` has {count} of the part `{}`, and may have at most {most}",
                        part.name
                    ),
                );
                self.faults
                    .push(fault.help(format!("raise `parts.{}.most` to allow more", part.name)));
            }
            part.at("sets").children().for_each(|value| self.set(part, value, node));
        }
        let mut added = Table::new();
        for (part, count, _) in taken() {
            for (key, step) in part.at("adds").table().into_iter().flatten() {
                if let Some(keys) = self
                    .ship
                    .table_mut()
                    .filter(|keys| keys.contains_key(key) || step.as_whole().is_none())
                {
                    add(keys, key, step, count);
                    added.insert(key.clone(), Node { name: part.name.clone(), ..step.clone() });
                }
            }
        }
        for (key, by) in &added {
            self.hold_within_limits(key, by);
        }
        let used: i64 =
            taken().map(|(part, count, _)| count * part.at("slots").as_whole().unwrap_or(0)).sum();
        if let Some(slots) = self.ship.at("slots").as_whole().filter(|&slots| used > slots) {
            self.faults.push(Fault::at(
                &listed.origin,
                format!("the parts of `{name}` take {used} slots, and it has {slots}: {listed}"),
            ));
        }
        self.ship
    }

    fn set(&mut self, part: &Node, value: &Node, listed: &Node) {
        let key = fold(&value.name);
        if let Some(other) = self.set_by.insert(key.clone(), part.name.clone()) {
            let message = format!(
                "the parts `{other}` and `{}` of `{}` both set `{key}`",
                part.name, self.ship.name
            );
            self.faults.push(Fault::at(&listed.name_origin, message).help("keep only one"));
        }
        let Some(keys) = self.ship.table_mut() else { return };
        match value.value {
            Value::Absent => drop(keys.shift_remove(&key)),
            _ => drop(keys.insert(key, value.clone())),
        }
    }

    /// `by` is the last step that was added, under the name of its part.
    fn hold_within_limits(&mut self, key: &str, by: &Node) {
        let (Some(limits), name) = (self.kind.key(key), self.ship.name.clone()) else { return };
        let Some(node) = self.ship.table_mut().and_then(|keys| keys.get_mut(key)) else { return };
        let (figures, [least, most]) = match limits.kind {
            Kind::Whole(least, most) => (Vec::from_iter(node.as_whole()), [least, most]),
            Kind::Counts(_, &Kind::Whole(least, most)) => {
                node.table_mut()
                    .into_iter()
                    .for_each(|counts| counts.retain(|_, count| count.as_whole() != Some(0)));
                (node.children().filter_map(Node::as_whole).collect(), [least, most])
            }
            Kind::List(_, least, most) => {
                (vec![node.children().count() as i64], [least as i64, most as i64])
            }
            _ => return,
        };
        if let Some(figure) = figures.into_iter().find(|figure| !(least..=most).contains(figure)) {
            let message = format!(
                "with the part `{}`, `{key}` of `{name}` comes to {figure}, and must be from {least} to {most}",
                by.name
            );
            self.faults.push(Fault::at(&by.origin, message));
            node.value = Value::Invalid;
        }
    }
}

fn add(keys: &mut Table, key: &str, step: &Node, times: i64) {
    let own =
        keys.entry(key.into()).or_insert_with(|| Node { value: Value::Absent, ..step.clone() });
    match &step.value {
        Value::Whole(step) => own.value = Value::Whole(own.as_whole().unwrap_or(0) + step * times),
        Value::Table(steps) => {
            let mut counts = own.table().cloned().unwrap_or_default();
            steps.iter().for_each(|(key, step)| add(&mut counts, key, step, times));
            own.value = counts.into();
        }
        Value::List(items) => {
            own.value =
                own.children().chain((0..times).flat_map(|_| items.iter())).cloned().collect()
        }
        _ => {}
    }
}
