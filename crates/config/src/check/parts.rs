//! Checks the `adds` and `sets` tables of a part.

use seatrial_kernel::keys::Kind;

use super::{Checker, join};
use crate::Fault;
use crate::parts::changeable_keys;
use crate::tree::{Table, Value};

impl Checker<'_> {
    pub(super) fn part_changes(&mut self, table: &Table, kind: Kind, path: &str) -> Value {
        let (ship, mut checked) = (self.ruleset.kind_of("ships"), Table::new());
        for (name, node) in table {
            let key_path = join(path, &node.name);
            let Some(key) = changeable_keys(kind).find(|key| key.name == name) else {
                let help = match (name.as_str(), ship.key(name)) {
                    ("cost", _) => "a part's price is its own `cost`".into(),
                    ("parts", _) => "a part cannot hold other parts".into(),
                    (_, Some(_)) => format!("`{name}` is not a number, so it belongs in `sets`"),
                    (_, None) => self.ruleset.key_hint(name, ship, "ships"),
                };
                let message = format!("a part cannot have `{key_path}`");
                self.faults.push(Fault::at(&node.name_origin, message).help(help));
                continue;
            };
            let value = match (kind, key.kind, node.table()) {
                (Kind::Adds(_), Kind::Counts(&of, &count), Some(counts)) => {
                    self.counts(counts, of, signed(count), &key_path)
                }
                (Kind::Adds(_), ..) => self.check(node, signed(key.kind), &key_path).value,
                _ => self.key_value(node, key, &key_path).value,
            };
            checked.insert(name.clone(), node.with_value(value));
        }
        checked.into()
    }
}

/// Lets a number also be negative, since a part may lower a stat.
fn signed(kind: Kind) -> Kind {
    if let Kind::Integer(_, max) = kind { Kind::Integer(-max, max) } else { kind }
}
