//! A section's named entries, and what each takes from its `base`.

use seatrial_kernel::keys::Kind;

use super::{Checker, join};
use crate::Fault;
use crate::shared::Shared;
use crate::suggest::suggest;
use crate::tree::{Node, Table, Value, fold};

impl Checker<'_> {
    pub(super) fn entries(&mut self, table: &Table, kind: Kind, section: &str) -> Value {
        let kept = self.kept(table, section);
        let mut own = Vec::new();
        for (entry, kept) in table.values().zip(&kept) {
            if let Some(Node { value: Value::Table(keys), .. }) = kept {
                own.push(Some(keys.clone()));
                continue;
            }
            let path = join(section, &entry.name);
            if entry.name.is_empty() {
                self.faults.push(Fault::at(
                    &entry.name_origin,
                    format!("one of the {section} has no name"),
                ));
            }
            own.push(entry.table().map(|keys| self.given(keys, kind, &path).into()));
            if entry.table().is_none() && !matches!(entry.value, Value::Invalid) {
                let fault =
                    Fault::at(&entry.name_origin, format!("`{path}` must be a table of keys"));
                self.faults.push(
                    fault.help(format!("put its keys under a line such as [{section}.NAME]")),
                );
            }
        }
        // What was kept is whole already.
        let base = |(entry, kept): (_, &Option<_>)| {
            if kept.is_some() { Some(None) } else { self.base(entry, table, section) }
        };
        let bases: Vec<_> = table.values().zip(&kept).map(base).collect();
        let resolved = table.iter().enumerate().map(|(at, (key, entry))| {
            if let Some(kept) = &kept[at] {
                return (key.clone(), kept.clone());
            }
            let keys = self.inherit(at, &own, &bases, entry);
            let value = keys.map_or(Value::Invalid, Value::from);
            let mut entry = Node { value, ..entry.clone() };
            self.complete(&mut entry, kind, &join(section, &table[at].name));
            (key.clone(), entry)
        });
        resolved.collect::<Table>().into()
    }

    /// For each entry: what it came to earlier, unless the edit touched it or a `base` of it.
    fn kept(&self, table: &Table, section: &str) -> Vec<Option<Node>> {
        let earlier = self.earlier.at(section);
        let base = |&(_, entry): &(_, &Node)| {
            table.get_key_value(&fold(&entry.get("base")?.scalar().to_string()))
        };
        let kept = table.iter().map(|(key, entry)| {
            // The earlier game had no circle, so any circle has a touched entry in it.
            let mut chain = std::iter::successors(Some((key, entry)), base);
            earlier
                .unchanged(key, entry)
                .filter(|_| chain.all(|(key, entry)| earlier.unchanged(key, entry).is_some()))
                .cloned()
        });
        kept.collect()
    }

    /// `Some(None)` is an entry with no base, and `None` one whose base does not exist.
    fn base(&mut self, entry: &Node, table: &Table, section: &str) -> Option<Option<usize>> {
        let Some(base) = entry.get("base") else { return Some(None) };
        let name = base.scalar().to_string();
        table.get_index_of(&fold(&name)).map(Some).or_else(|| {
            let fault = Fault::at(
                &base.origin,
                format!("the `base` of `{}`, `{name}`, is not one of the {section}", entry.name),
            );
            self.faults.push(fault.help(suggest(&name, table.values().map(|entry| &*entry.name))));
            None
        })
    }

    fn inherit(
        &mut self,
        mut at: usize,
        own: &[Option<Shared<Table>>],
        bases: &[Option<Option<usize>>],
        entry: &Node,
    ) -> Option<Table> {
        let mut keys = Table::new();
        for _ in 0..own.len() {
            for (name, node) in own[at].as_deref()? {
                if !keys.contains_key(name) {
                    keys.insert(name.clone(), node.clone());
                }
            }
            match bases[at]? {
                Some(base) => at = base,
                None => return Some(keys),
            }
        }
        let fault = Fault::at(
            &entry.get("base")?.origin,
            format!("the `base` of `{}` leads round in a circle", entry.name),
        );
        self.faults.push(fault.help("one entry in the chain must have no `base`"));
        None
    }
}
