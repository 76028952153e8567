//! A policy as lines of text, and the small edits that can be made to it.

use seatrial_config::tree::{Node, Value};
use seatrial_config::{Edit, Game};
use seatrial_kernel::Word;
use seatrial_kernel::dice::Keyed;
use seatrial_kernel::policy::{List, Target};

/// No list grows past this, so that a person can read it.
const MOST_LINES: usize = 14;
const DESTINATIONS: [&str; 8] = [
    "0",
    "self.range",
    "self.reach",
    "foe.range + 10",
    "foe.reach + 10",
    "self.spell_range",
    "60",
    "300",
];
/// What has too many values for "any at all" to be a useful test.
const GAUGES: [&str; 14] = [
    "hp",
    "hp_percent",
    "crew",
    "crew_percent",
    "speed",
    "ships",
    "range",
    "reach",
    "dex_save",
    "threshold",
    "piloting",
    "ram_damage",
    "spell_range",
    "can_teleport",
];

/// A policy, as it would be written.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Draft {
    /// The pilot's lines, and then the crew's.
    pub lists: [Vec<String>; 2],
    /// Which enemy gets each shot.
    pub target: String,
}

impl Draft {
    pub(super) fn read(policy: &Node) -> Self {
        let lines = |list: &List| {
            policy.at(list.name()).children().filter_map(Node::as_text).map(String::from).collect()
        };
        Self {
            lists: [&List::Pilot, &List::Crew].map(lines),
            target: policy.at("target").as_text().unwrap_or_default().into(),
        }
    }

    /// The edits that add it to a game under this name.
    pub(super) fn edits(&self, name: &str) -> Vec<Edit> {
        let lists = List::ALL.iter().zip(&self.lists);
        let lists = lists
            .map(|(list, lines)| (list.name(), Value::texts(lines.iter().map(String::as_str))));
        let target =
            (self.target != Target::Weakest.name()).then(|| ("target", Value::from(&*self.target)));
        lists.chain(target).map(|(key, value)| Edit::new(["policies", name, key], value)).collect()
    }

    /// Each line's list and its place there.
    pub(super) fn places(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..2).flat_map(|list| (0..self.lists[list].len()).map(move |at| (list, at)))
    }

    /// How much there is to read. A condition counts as half a line.
    pub(super) fn length(&self) -> f64 {
        self.lists
            .iter()
            .flatten()
            .map(|line| if split(line).1.is_some() { 1.5 } else { 1.0 })
            .sum()
    }

    fn edited(&self, list: usize, edit: impl FnOnce(&mut Vec<String>)) -> Self {
        let mut draft = self.clone();
        edit(&mut draft.lists[list]);
        draft
    }

    pub(super) fn without(&self, (list, at): (usize, usize)) -> Self {
        self.edited(list, |lines| drop(lines.remove(at)))
    }

    fn with_line(&self, (list, at): (usize, usize), line: String) -> Self {
        self.edited(list, |lines| lines[at] = line)
    }

    /// Less one line, or one condition.
    pub(super) fn shortened(&self) -> Vec<Self> {
        let plain = |place: (usize, usize)| {
            self.with_line(place, split(&self.lists[place.0][place.1]).0.into())
        };
        self.places().flat_map(|place| [self.without(place), plain(place)]).collect()
    }
}

/// A line's order, with any `to`, and its condition.
fn split(line: &str) -> (&str, Option<&str>) {
    line.to_ascii_lowercase()
        .find(" if ")
        .map_or((line, None), |at| (&line[..at], Some(&line[at + 4..])))
}

/// A line with each of its numbers a little higher or lower.
fn renumbered(line: &str) -> Vec<String> {
    let mut lines = Vec::new();
    for word in line.split(|c: char| !c.is_alphanumeric() && c != '_') {
        let (Ok(number), at) =
            (word.parse::<u32>().map(i64::from), word.as_ptr() as usize - line.as_ptr() as usize)
        else {
            continue;
        };
        let step = match number {
            ..10 => 1,
            10..=100 => 5,
            _ => 50,
        };
        let others = [-4, -2, -1, 1, 2, 4]
            .map(|steps| number + steps * step)
            .into_iter()
            .filter(|other| *other >= 0);
        lines.extend(
            others.map(|other| format!("{}{other}{}", &line[..at], &line[at + word.len()..])),
        );
    }
    lines
}

/// What new lines are made of, in one game.
pub(super) struct Phrasebook {
    /// By list, with the lines of the written policies.
    orders: [Vec<String>; 2],
    conditions: Vec<String>,
    seed: u64,
}

impl Phrasebook {
    pub fn new(game: &Game, written: &[Draft], seed: u64) -> Self {
        let (ruleset, effects) = (game.ruleset(), &game.catalog().effects);
        let orders = [List::Pilot, List::Crew].map(|list| {
            let forms = ruleset.orders(list).iter().flat_map(|order| {
                let ends = effects
                    .iter()
                    .map(|effect| format!(" {effect}"))
                    .chain(DESTINATIONS.map(|to| format!(" to {to}")));
                [String::new()].into_iter().chain(ends).map(move |end| format!("{order}{end}"))
            });
            let borrowed = written.iter().flat_map(|policy| &policy.lists[list as usize]).cloned();
            let mut orders =
                Vec::from_iter(forms.filter(|line| ruleset.is_a_line(list, line)).chain(borrowed));
            orders.sort();
            orders.dedup();
            orders
        });
        let variables = ruleset.variables(effects);
        let mut conditions = Vec::new();
        for variable in &variables {
            let bars: &[u32] = match variable.rsplit('.').next().unwrap_or_default() {
                "hp_percent" => &[25, 50, 75],
                "crew_percent" => &[50, 75],
                "round" => &[2, 4],
                "distance" => &[150, 300],
                "ships" => &[2],
                gauge if GAUGES.contains(&gauge) => &[],
                _ => &[1],
            };
            conditions.extend(bars.iter().flat_map(|bar| match bar {
                1 => [format!("{variable} == 0"), format!("{variable} > 0")],
                _ => [format!("{variable} < {bar}"), format!("{variable} >= {bar}")],
            }));
        }
        conditions.extend(
            ["hp_percent", "crew", "ships"].into_iter().flat_map(|gauge| {
                ["<", ">"].map(|sign| format!("self.{gauge} {sign} foe.{gauge}"))
            }),
        );
        Self { orders, conditions, seed }
    }

    /// Every plain edit, and `drawn` of the very many that bring in a condition. Each `step` draws others.
    pub fn near(&self, draft: &Draft, step: u32, drawn: u32) -> Vec<Draft> {
        let mut near = draft.shortened();
        near.extend(
            Target::NAMES.iter().map(|&target| Draft { target: target.into(), ..draft.clone() }),
        );
        for place @ (list, at) in draft.places() {
            near.extend(
                renumbered(&draft.lists[list][at])
                    .into_iter()
                    .map(|line| draft.with_line(place, line)),
            );
            near.extend((0..draft.lists[list].len()).map(|to| {
                draft.edited(list, |lines| {
                    let line = lines.remove(at);
                    lines.insert(to, line)
                })
            }));
        }
        for (list, orders) in self.orders.iter().enumerate() {
            let lines = &draft.lists[list];
            for order in orders.iter().filter(|order| !lines.contains(order)) {
                near.extend(
                    (0..=lines.len())
                        .map(|at| draft.edited(list, |lines| lines.insert(at, order.clone()))),
                );
            }
        }
        let mut dice = (0..).map(|roll| Keyed::branch(Keyed::branch(self.seed, step.into()), roll));
        let mut below = |count: usize| (dice.next().unwrap_or(0) % count as u64) as usize;
        for _ in 0..drawn {
            let (list, condition) = (below(2), &self.conditions[below(self.conditions.len())]);
            let (lines, order) =
                (&draft.lists[list], &self.orders[list][below(self.orders[list].len())]);
            let at = below(lines.len() + 1).min(below(lines.len() + 1));
            near.push(match lines.get(at).filter(|_| below(3) == 0) {
                Some(line) => {
                    draft.with_line((list, at), format!("{} if {condition}", split(line).0))
                }
                None => draft.edited(list, |lines| {
                    lines.insert(at, format!("{} if {condition}", split(order).0))
                }),
            });
        }
        near.retain(|other| {
            (0..2).all(|list| other.lists[list].len() <= MOST_LINES.max(draft.lists[list].len()))
        });
        near
    }
}
