//! `replaces = ["guns"]`: the sections in which a game file inherits no entries.

use seatrial_kernel::keys::{Key, Kind, list_of};

use crate::suggest::suggest;
use crate::tree::{Node, Table, Value, fold};
use crate::{Draft, Fault};

/// It stands at the top of a file, beside `extends` or `ruleset`.
pub const REPLACES: Key = Key::new(
    "replaces",
    list_of(&Kind::Text),
    "Sections that have only this file's entries, such as guns or hulls",
)
.optional();

impl Draft {
    /// Takes `replaces` out of a file that is about to be merged, and empties each section that it names.
    pub(crate) fn clear_replaced(&mut self, layer: &mut Node) {
        let Some(list) = layer.table_mut().and_then(|keys| keys.shift_remove(REPLACES.name)) else {
            return;
        };
        if !matches!(list.value, Value::List(_)) {
            let fault = Fault::at(&list.origin, "`replaces` must be a list of sections");
            return self.faults.push(fault.help("for example, replaces = [\"crews\"]"));
        }
        let sections = self.ruleset.kind().keys();
        let sections = sections.filter(|key| matches!(key.kind, Kind::Entries(_)));
        let sections = Vec::from_iter(sections.map(|key| key.name));
        for item in list.children() {
            let name = fold(&item.scalar().to_string());
            if !sections.contains(&name.as_str()) {
                let message = format!("`{name}` in `replaces` is not a section of named entries");
                let help = suggest(&name, sections.iter().copied());
                self.faults.push(Fault::at(&item.origin, message).help(help));
            } else if let Some(root) = self.root.table_mut() {
                root.insert(name.clone(), Node::new(&name, Table::new().into(), &item.origin));
            }
        }
    }
}
