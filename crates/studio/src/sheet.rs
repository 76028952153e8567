//! Writes a sheet's ships into a game file. What the sheet only repeats stays as it was written.

use seatrial_config::Faults;
use seatrial_config::tree::{Node, fold};
use seatrial_kernel::keys::{Key, Kind, Need};
use seatrial_sheets::take_ships;

use crate::manuscript::Manuscript;
use crate::wording::reword;
use crate::{Uploads, Work};

/// The new text, with the sheet's notes and its warnings.
pub fn take_sheet(
    work: &Work,
    sheet: &str,
    uploads: &Uploads,
) -> Result<(String, [Vec<String>; 2]), Faults> {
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
    let mut warnings = Vec::from_iter(game.warnings().iter().map(|warning| reword(warning)));
    for (at, goal) in
        Vec::from_iter(game.resolved().at("expect").children().enumerate()).into_iter().rev()
    {
        let [a, b] = ["a", "b"].map(|side| goal.at(side).scalar().to_string());
        if game.side(&a).is_err() || game.side(&b).is_err() {
            script.remove_item(&mut wanted, "expect", at);
            warnings.push(format!("The goal for {a} v {b} names a ship that the sheet does not have, so it was removed."));
        }
    }
    Ok((script.say(&wanted)?, [game.notes().into(), warnings]))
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
        let base =
            |entry: &String| Some(fold(&self.written.at(entry).get("base")?.scalar().to_string()));
        let mut chain = std::iter::successors(Some(entry.to_owned()), base)
            .take(self.written.children().count() + 1);
        chain.all(|entry| {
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
