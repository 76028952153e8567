//! Writes a sheet's ships into a game file. What the sheet only repeats stays as it was written.

use seatrial_config::tree::{Node, Value, fold};
use seatrial_config::{Faults, Game};
use seatrial_kernel::keys::{Key, Kind, Need};
use seatrial_report::listed;
use seatrial_sheets::take_ships;

use crate::manuscript::Manuscript;
use crate::{Uploads, Work};

pub struct Taken {
    pub text: String,
    pub dropped: Option<String>,
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
}

pub fn take_sheet(
    work: &Work,
    sheet: &str,
    uploads: &Uploads,
    keeps_ships: bool,
) -> Result<Taken, Faults> {
    let mut script = Manuscript::open(work)?;
    let (mut draft, resolved) = (script.draft.clone(), script.draft.resolved());
    take_ships(&mut draft, sheet, uploads);
    let mut wanted = draft.written().cloned().unwrap_or_default();
    let game = draft.check()?;
    for Key { name, kind, .. } in
        game.ruleset().kind().keys().filter(|key| matches!(key.kind, Kind::Entries(_)))
    {
        let section = Section {
            kind,
            written: script.written.at(name),
            resolved: [resolved.at(name), game.resolved().at(name)],
        };
        let entries = wanted.table_mut().and_then(|game| game.get_mut(name)?.table_mut());
        entries
            .into_iter()
            .flatten()
            .for_each(|(entry, node)| section.keep_writing(entry, node, name == "ships"));
    }
    let mut warnings = game.warnings();
    let dropped = Vec::from_iter(
        script.written.at("ships").names().filter(|ship| wanted.at("ships").find(ship).is_none()),
    );
    let dropped = (!dropped.is_empty() && !keeps_ships).then(|| listed(dropped));
    if keeps_ships {
        keep_ships(&script.written, &mut wanted);
    } else {
        warnings.extend(remove_broken_goals(&mut script, &mut wanted, &game));
    }
    Ok(Taken { text: script.say(&wanted)?, dropped, notes: game.notes().into(), warnings })
}

/// Gives back the ships that the sheet does not have, with the roster and their right to parts.
fn keep_ships(written: &Node, wanted: &mut Node) {
    let mut ships = written.at("ships").table().cloned().unwrap_or_default();
    let others =
        Vec::from_iter(ships.keys().filter(|ship| wanted.at("ships").get(ship).is_none()).cloned());
    ships.extend(wanted.at("ships").table().cloned().unwrap_or_default());
    let Some(game) = wanted.table_mut() else { return };
    game.insert("ships".into(), Node { value: ships.into(), ..written.at("ships").clone() });
    game.insert("fight".into(), written.at("fight").clone());
    for (name, part) in game.get_mut("parts").and_then(Node::table_mut).into_iter().flatten() {
        let owners = written.at("parts").at(name).at("only").children();
        let owners = owners.filter(|ship| others.contains(&fold(&ship.scalar().to_string())));
        if let Some(only) = part.table_mut().and_then(|keys| keys.get_mut("only"))
            && matches!(only.value, Value::List(_))
        {
            only.value = only.children().chain(owners).cloned().collect();
        }
    }
}

/// Says which.
fn remove_broken_goals(script: &mut Manuscript, wanted: &mut Node, game: &Game) -> Vec<String> {
    let mut told = Vec::new();
    for (at, goal) in
        Vec::from_iter(game.resolved().at("expect").children().enumerate()).into_iter().rev()
    {
        let [a, b] = ["a", "b"].map(|side| goal.at(side).scalar().to_string());
        if game.side(&a).is_err() || game.side(&b).is_err() {
            script.remove_item(wanted, "expect", at);
            told.push(format!("The goal for {a} v {b} names a ship that the sheet does not have, so it was removed."));
        }
    }
    told
}

struct Section<'a> {
    kind: Kind,
    /// Before the sheet.
    written: &'a Node,
    /// Before it, and after.
    resolved: [&'a Node; 2],
}

impl Section<'_> {
    /// Whether an entry comes to the same, and so do all that it copies.
    fn is_unchanged(&self, entry: &str) -> bool {
        self.written.lineage(entry).all(|entry| {
            self.resolved[0].at(&entry).to_string() == self.resolved[1].at(&entry).to_string()
        })
    }

    /// A ship's `base` also decides which parts it can buy, so there only the sheet's own stands.
    fn keep_writing(&self, entry: &str, node: &mut Node, is_a_ship: bool) {
        let old = self.written.at(entry);
        if old.table().is_some() && !is_a_ship && self.is_unchanged(entry) {
            node.value = old.value.clone();
        }
        let Some(keys) = node.table_mut().filter(|keys| !keys.contains_key("base")) else { return };
        for Key { name, need, .. } in self.kind.keys() {
            let [was, is] = self.resolved.map(|section| section.at(entry).at(name));
            match (old.get(name), need) {
                (Some(own), _) if was.to_string() == is.to_string() => {
                    _ = keys.insert(name.into(), own.clone())
                }
                (None, Need::Default(usual)) if is.scalar().to_string() == usual => {
                    _ = keys.shift_remove(name)
                }
                _ => {}
            }
        }
    }
}
