//! What a part `adds` and `sets`.

use seatrial_kernel::keys::Kind;

use super::{Checker, join};
use crate::Fault;
use crate::parts::changed_keys;
use crate::tree::{Node, Table, Value};

impl Checker<'_> {
    pub(super) fn changes(&mut self, table: &Table, kind: Kind, path: &str) -> Value {
        let (ship, mut checked) = (self.ruleset.kind_of("ships"), Table::new());
        for (name, node) in table {
            let at = join(path, &node.name);
            let Some(key) = changed_keys(kind).find(|key| key.name == name) else {
                let help = match (name.as_str(), ship.key(name)) {
                    ("cost", _) => "a part's price is its own `cost`".into(),
                    ("parts", _) => "a part cannot hold other parts".into(),
                    (_, Some(_)) => format!("`{name}` is not a number, so it belongs in `sets`"),
                    (_, None) => self.ruleset.mend_key(name, ship, "ships"),
                };
                self.faults.push(
                    Fault::at(&node.name_origin, format!("a part cannot have `{at}`")).help(help),
                );
                continue;
            };
            let value = match (kind, key.kind, node.table()) {
                (Kind::Adds(_), Kind::Counts(&of, &count), Some(counts)) => {
                    self.counts(counts, of, either_way(count), &at)
                }
                (Kind::Adds(_), ..) => self.check(node, either_way(key.kind), &at).value,
                _ => self.none(node, key).unwrap_or_else(|| self.check(node, key.kind, &at).value),
            };
            checked.insert(name.clone(), Node { value, ..node.clone() });
        }
        checked.into()
    }
}

fn either_way(kind: Kind) -> Kind {
    if let Kind::Whole(_, most) = kind { Kind::Whole(-most, most) } else { kind }
}
