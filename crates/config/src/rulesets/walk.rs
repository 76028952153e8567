//! Visits every value of a checked game, with its kind.

use seatrial_kernel::house::HouseLine;
use seatrial_kernel::keys::Kind;

use crate::tree::Node;

/// One step of the way to a value.
#[derive(Clone, Copy)]
pub enum Step<'a> {
    /// A key or an entry, by its name.
    Name(&'a str),
    /// An item of a list.
    Index(usize),
}

/// Visits a value and each value within it, with its kind and the way to it. It does not enter a list of damage
/// types.
pub fn walk<'a>(node: &'a Node, kind: Kind, visit: &mut dyn FnMut(&'a Node, Kind, &[Step<'a>])) {
    walk_from(node, kind, &mut Vec::new(), visit);
}

fn walk_from<'a>(
    node: &'a Node,
    kind: Kind,
    path: &mut Vec<Step<'a>>,
    visit: &mut dyn FnMut(&'a Node, Kind, &[Step<'a>]),
) {
    visit(node, kind, path);
    let mut enter = |step, child, kind| {
        path.push(step);
        walk_from(child, kind, path, visit);
        path.pop();
    };
    match kind {
        Kind::List(Kind::DamageType, ..) => {}
        Kind::List(&item, ..) | Kind::OneOrMore(&item) => {
            node.children().enumerate().for_each(|(at, child)| enter(Step::Index(at), child, item))
        }
        Kind::Counts(_, &item) => {
            node.children().for_each(|it| enter(Step::Name(&it.name), it, item))
        }
        Kind::Entries(keys) => {
            node.children().for_each(|it| enter(Step::Name(&it.name), it, Kind::Record(keys)))
        }
        _ => {
            let record = match kind {
                Kind::Adds(keys) | Kind::Sets(keys) => Kind::Record(keys),
                kind => kind,
            };
            for key in record.keys() {
                node.get(key.name).inspect(|child| enter(Step::Name(key.name), child, key.kind));
            }
        }
    }
}

/// The names along a path, without the places in any lists.
pub fn names_of<'a>(path: &[Step<'a>]) -> impl DoubleEndedIterator<Item = &'a str> {
    path.iter().filter_map(|step| if let Step::Name(name) = step { Some(*name) } else { None })
}

/// The dotted key by which a warning names a value.
pub fn key_of(path: &[Step]) -> String {
    Vec::from_iter(names_of(path)).join(".")
}

/// Parses a value, if it is a line of a house rule.
pub fn house_line(node: &Node, kind: Kind) -> Option<HouseLine> {
    let Kind::HouseLine(context) = kind else { return None };
    Some(HouseLine::read(context, node.as_text()?).ok()?.0)
}
