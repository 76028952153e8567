//! Checks a section's named entries, and resolves what each inherits from its `base`.

use seatrial_kernel::keys::{Kind, MAX_ITEMS};

use super::{Checker, join};
use crate::Fault;
use crate::shared::Shared;
use crate::suggest::suggest;
use crate::tree::{Node, Table, Value, fold_name};

impl Checker<'_> {
    pub(super) fn entries(
        &mut self,
        table: &Table,
        kind: Kind,
        section: &str,
    ) -> Result<Value, Fault> {
        if let Some((_, extra)) = table.get_index(MAX_ITEMS) {
            let message =
                format!("there are {} {section}, over the limit of {MAX_ITEMS}", table.len());
            return Err(Fault::at(&extra.name_origin, message));
        }
        let reused = self.reusable(table, section);
        let mut own = Vec::new();
        for (entry, reused) in table.values().zip(&reused) {
            if let Some(Node { value: Value::Table(keys), .. }) = reused {
                own.push(Some(keys.clone()));
                continue;
            }
            let path = join(section, &entry.name);
            if entry.name.is_empty() {
                let message = format!("one of the {section} has no name");
                self.faults.push(Fault::at(&entry.name_origin, message));
            }
            own.push(entry.table().map(|keys| self.written_keys(keys, kind, &path).into()));
            if entry.table().is_none() && !matches!(entry.value, Value::Invalid) {
                let message = format!("`{path}` must be a table of keys");
                let help = format!("put its keys under a line such as [{section}.NAME]");
                self.faults.push(Fault::at(&entry.name_origin, message).help(help));
            }
        }
        // A reused entry has already inherited from its base.
        let base = |(entry, reused): (_, &Option<_>)| {
            if reused.is_some() { Some(None) } else { self.base(entry, table, section) }
        };
        let bases: Vec<_> = table.values().zip(&reused).map(base).collect();
        let resolved = table.iter().enumerate().map(|(index, (key, entry))| {
            if let Some(reused) = &reused[index] {
                return (key.clone(), reused.clone());
            }
            let keys = self.inherit(index, &own, &bases, entry);
            let mut entry = entry.with_value(keys.map_or(Value::Invalid, Value::from));
            self.fill_defaults(&mut entry, kind, &join(section, &table[index].name));
            (key.clone(), entry)
        });
        Ok(resolved.collect::<Table>().into())
    }

    /// Returns each entry's previous resolved form, unless the edit touched it or one of its bases.
    fn reusable(&self, table: &Table, section: &str) -> Vec<Option<Node>> {
        let previous = self.previous.at(section);
        let base = |&(_, entry): &(_, &Node)| {
            table.get_key_value(&fold_name(&entry.get("base")?.to_text()))
        };
        let reused = table.iter().map(|(key, entry)| {
            // The previous game had no cycle, so any cycle holds a touched entry, and this ends.
            let mut chain = std::iter::successors(Some((key, entry)), base);
            previous
                .unchanged(key, entry)
                .filter(|_| chain.all(|(key, entry)| previous.unchanged(key, entry).is_some()))
                .cloned()
        });
        reused.collect()
    }

    /// Returns the index of an entry's base, or `Some(None)` if it has no `base`. `None` means that the
    /// base does not exist, which is reported.
    fn base(&mut self, entry: &Node, table: &Table, section: &str) -> Option<Option<usize>> {
        let Some(base) = entry.get("base") else { return Some(None) };
        let name = base.to_text();
        table.get_index_of(&fold_name(&name)).map(Some).or_else(|| {
            let message =
                format!("the `base` of `{}`, `{name}`, is not one of the {section}", entry.name);
            let help = suggest(&name, table.values().map(|entry| &*entry.name));
            self.faults.push(Fault::at(&base.origin, message).help(help));
            None
        })
    }

    /// Collects the keys of an entry and of its chain of bases. The nearest value of each key wins.
    fn inherit(
        &mut self,
        mut index: usize,
        own: &[Option<Shared<Table>>],
        bases: &[Option<Option<usize>>],
        entry: &Node,
    ) -> Option<Table> {
        let mut keys = Table::new();
        for _ in 0..own.len() {
            for (name, node) in own[index].as_deref()? {
                if !keys.contains_key(name) {
                    keys.insert(name.clone(), node.clone());
                }
            }
            match bases[index]? {
                Some(base) => index = base,
                None => return Some(keys),
            }
        }
        let message = format!("the `base` of `{}` leads round in a circle", entry.name);
        let fault = Fault::at(&entry.get("base")?.origin, message);
        self.faults.push(fault.help("one entry in the chain must have no `base`"));
        None
    }
}
