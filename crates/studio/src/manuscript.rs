//! Makes a game file say a wanted game, by changing as little of its text as will do.

use seatrial_config::source::Origin;
use seatrial_config::tree::{Node, Value, fold};
use seatrial_config::{Draft, Fault, Faults, REPLACES, Ruleset};
use seatrial_kernel::keys::{Key, Kind, Need};
use toml_edit::DocumentMut;

use crate::cell::{node, text};
use crate::{Work, toml_text};

const DAMAGE: [&str; 2] = ["damage", "damage_type"];

/// A game file that is being changed.
pub struct Manuscript<'a> {
    work: &'a Work,
    pub document: DocumentMut,
    /// The game before any change.
    pub draft: Draft,
    pub written: Node,
}

/// The keys of one table, as they are and as they should be.
struct Difference<'n> {
    path: Vec<&'n str>,
    kind: Kind,
    now: &'n Node,
    wanted: &'n Node,
}

/// The top of the file, each section of keys and each entry.
fn differences<'n>(ruleset: &Ruleset, now: &'n Node, wanted: &'n Node) -> Vec<Difference<'n>> {
    let mut tables = vec![Difference { path: Vec::new(), kind: ruleset.kind(), now, wanted }];
    for Key { name, kind, .. } in ruleset.kind().keys() {
        let (now, wanted) = (now.at(name), wanted.at(name));
        match kind {
            Kind::Record(_) => tables.push(Difference { path: vec![name], kind, now, wanted }),
            Kind::Entries(_) => {
                tables.extend(wanted.table().into_iter().flatten().map(|(key, wanted)| {
                    Difference { path: vec![name, &wanted.name], kind, now: now.at(key), wanted }
                }))
            }
            _ => {}
        }
    }
    tables
}

impl Difference<'_> {
    fn is_a_key(&self, name: &str) -> bool {
        !self.path.is_empty()
            || self
                .kind
                .key(name)
                .is_some_and(|key| !matches!(key.kind, Kind::Record(_) | Kind::Entries(_)))
    }

    fn gone(&self) -> impl Iterator<Item = &str> {
        let names = self.now.table().into_iter().flat_map(|keys| keys.keys()).map(String::as_str);
        names.filter(|name| self.is_a_key(name) && self.wanted.get(name).is_none())
    }

    fn changed(&self) -> impl Iterator<Item = &Node> {
        let keys =
            self.wanted.table().into_iter().flatten().filter(|(name, _)| self.is_a_key(name));
        let is_new = |name: &str| self.now.at(name).to_string() != self.wanted.at(name).to_string();
        // The text may give both as one, in `damage = "3d10 fire"`.
        let is_parted = DAMAGE.into_iter().any(is_new) && self.is_damage_joined();
        keys.filter(move |(name, _)| is_new(name) || (is_parted && DAMAGE.contains(&name.as_str())))
            .map(|(_, node)| node)
    }

    fn is_damage_joined(&self) -> bool {
        let [dice, kind] = DAMAGE.map(|key| &self.now.at(key).origin);
        matches!((dice, kind), (Origin::Text(_, dice), Origin::Text(_, kind)) if dice == kind)
    }
}

/// What a file says to undo a key that another file gives. Some keys have no such word.
pub fn nothing(key: Key) -> Option<Node> {
    let value = match (key.kind, key.need) {
        (Kind::Switch, Need::Optional) => Value::Switch(false),
        (Kind::Switch, Need::Default(usual)) => Value::Switch(usual == "true"),
        (Kind::Text | Kind::Tag | Kind::DamageType, Need::Default(usual)) => {
            Value::Text(usual.into())
        }
        (Kind::Text | Kind::Tag | Kind::DamageType, _) => return None,
        (Kind::List(Kind::Record(_), ..), _) => Value::from_iter([]),
        _ => Value::Absent,
    };
    Some(Node { name: key.name.into(), value, ..Node::default() })
}

pub fn gone() -> Fault {
    Fault::new("that is no longer in the game")
}

/// The value of a key, which is given the value `or` if it has none.
pub fn child<'n>(parent: &'n mut Node, name: &str, or: Value) -> Result<&'n mut Node, Fault> {
    Ok(parent.table_mut().ok_or_else(gone)?.entry(fold(name)).or_insert(node(name, or)))
}

fn sound(work: &Work) -> Result<(Draft, Node), Faults> {
    let draft = work.draft()?;
    match draft.written().cloned() {
        Some(written) => Ok((draft, written)),
        None => Err(draft.check().err().unwrap_or_default()),
    }
}

fn parsed(text: &str) -> Result<DocumentMut, Fault> {
    text.parse().map_err(|why: toml_edit::TomlError| Fault::new(why.message()))
}

impl<'a> Manuscript<'a> {
    pub fn open(work: &'a Work) -> Result<Self, Faults> {
        let (draft, written) = sound(work)?;
        Ok(Self { work, document: parsed(&work.text)?, draft, written })
    }

    fn reread(&self) -> Result<Node, Faults> {
        let text = self.document.to_string();
        Ok(if text == self.work.text {
            self.written.clone()
        } else {
            sound(&self.work.with_text(text))?.1
        })
    }

    /// Removes one item of a list, here and in `wanted`, so that the others keep their own comments.
    pub fn remove_item(&mut self, wanted: &mut Node, section: &str, at: usize) {
        toml_text::remove_entry(&mut self.document, section, &at.to_string());
        let Some(game) = wanted.table_mut() else { return };
        let Some(list) = game.get_mut(section) else { return };
        list.value = list
            .children()
            .enumerate()
            .filter(|(other, _)| *other != at)
            .map(|(_, item)| item.clone())
            .collect();
        if list.children().next().is_none() {
            game.shift_remove(section);
        }
    }

    /// Makes the file inherit no entries in a section, which is the only way for it to lose one.
    fn stop_inheriting(&mut self, section: &str) {
        if section == "ships" {
            toml_text::rename(&mut self.document, &[], "extends", "ruleset");
            let ruleset = text("ruleset", self.draft.ruleset().name);
            return toml_text::put(&mut self.document, &[], &ruleset);
        }
        let listed = toml_text::texts(&mut self.document, REPLACES.name);
        let sections = listed.iter().map(String::as_str).chain([section]);
        let sections = sections.map(|section| text("", section)).collect();
        toml_text::put(&mut self.document, &[], &node(REPLACES.name, sections));
    }

    /// Lets an entry have this spelling of its name, where it would inherit one in another letter case.
    pub fn respell(&mut self, section: &str, name: &str) -> Result<(), Faults> {
        if self.reread()?.at(section).find(name).is_some_and(|entry| entry.name != name) {
            self.stop_inheriting(section);
        }
        Ok(())
    }

    /// `wanted` is the game as it would be written, over all that the file extends.
    pub fn say(mut self, wanted: &Node) -> Result<String, Faults> {
        let ruleset = self.draft.ruleset();
        let sections = || ruleset.kind().keys().filter(|key| matches!(key.kind, Kind::Entries(_)));
        let gone = |now: &Node| {
            let entries = sections().flat_map(|key| {
                now.at(key.name).names().map(move |name| (key.name, name.to_owned()))
            });
            Vec::from_iter(
                entries.filter(|(section, name)| wanted.at(section).find(name).is_none()),
            )
        };
        gone(&self.written)
            .iter()
            .for_each(|(section, name)| toml_text::remove_entry(&mut self.document, section, name));
        for table in differences(ruleset, &self.written, wanted) {
            for name in table.gone() {
                let can_stay = table.kind.key(name).and_then(nothing).is_some();
                toml_text::remove_key(&mut self.document, &table.path, name, can_stay);
            }
        }
        let mut now = self.reread()?;
        // The ships come first, since a file that stops extending another inherits the stock entries again.
        for section in ["ships"].into_iter().chain(sections().map(|key| key.name)) {
            if gone(&now).iter().any(|(inherited, _)| *inherited == section) {
                self.stop_inheriting(section);
                now = self.reread()?;
            }
        }
        for table in differences(ruleset, &now, wanted) {
            let undone = table.gone().map(|name| {
                let fault = || {
                    Fault::new(format!(
                        "`{name}` comes from the game that this one extends, and cannot be left out"
                    ))
                };
                table.kind.key(name).and_then(nothing).ok_or_else(fault)
            });
            let undone = Result::<Vec<_>, _>::from_iter(undone)?;
            if table.now.table().is_none()
                && table.wanted.table().is_some_and(|keys| keys.is_empty())
            {
                toml_text::table_at(&mut self.document, &table.path)
                    .as_table_mut()
                    .into_iter()
                    .for_each(|table| table.set_implicit(false));
            }
            table
                .changed()
                .chain(&undone)
                .for_each(|node| toml_text::put(&mut self.document, &table.path, node));
        }
        let now = self.reread()?;
        for Key { name, .. } in sections() {
            if !now.at(name).names().eq(wanted.at(name).names()) {
                self.document = parsed(&self.document.to_string())?;
                toml_text::sort(&mut self.document, &node(name, wanted.at(name).value.clone()));
            }
        }
        Ok(self.document.to_string())
    }
}
