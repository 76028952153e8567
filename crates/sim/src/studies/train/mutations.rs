//! A policy as lines of text, and the mutations that can be made to it.

use std::collections::BTreeSet;

use seatrial_config::tree::{Node, Value};
use seatrial_config::{Edit, Faults, Game, is_ammunition};
use seatrial_kernel::Keyword;
use seatrial_kernel::dice::DuelSeed;
use seatrial_kernel::keys::Kind;
use seatrial_kernel::policy::{NameKind, PolicyList, Target, quote_weapon};

/// No list grows past this many lines, so that a person can read it.
const MAX_LINES: usize = 14;
/// Many orders are of use only on this condition, so each is tried with it, and not left to chance.
const WHEN_HURT: &str = "self.hp_percent < 50";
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
/// These variables have too many values for a comparison with 0 to be a useful condition.
const MANY_VALUED: [&str; 16] = [
    "hp",
    "hp_percent",
    "crew",
    "crew_percent",
    "speed",
    "ships",
    "range",
    "reach",
    "dex_save",
    "con_save",
    "ac",
    "threshold",
    "piloting",
    "ram_damage",
    "spell_range",
    "can_teleport",
];

/// A line's list, and its index in that list.
pub(super) type Position = (usize, usize);

/// A policy, as it would be written.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct PolicyText {
    /// The pilot's lines, and then the crew's.
    pub lists: [Vec<String>; 2],
    /// The rule for which enemy gets each shot.
    pub target: String,
}

impl PolicyText {
    /// Reads each of a game's policies, in the catalog's order.
    pub fn all_in(game: &Game) -> Vec<Self> {
        game.resolved().at("policies").children().map(Self::read).collect()
    }

    fn read(policy: &Node) -> Self {
        let lines = |list: &PolicyList| {
            policy.at(list.name()).children().filter_map(Node::as_text).map(String::from).collect()
        };
        Self {
            lists: [&PolicyList::Pilot, &PolicyList::Crew].map(lines),
            target: policy.at("target").as_text().unwrap_or_default().into(),
        }
    }

    /// Returns a game with this policy added as its last, under a new name.
    pub fn added_to(&self, game: &Game) -> Result<Game, Faults> {
        let name = &*game.unused_name("policies", "trained");
        let lists = PolicyList::ALL.iter().zip(&self.lists);
        let lists = lists
            .map(|(list, lines)| (list.name(), Value::texts(lines.iter().map(String::as_str))));
        let target =
            (self.target != Target::Weakest.name()).then(|| ("target", Value::from(&*self.target)));
        game.edit(lists.chain(target).map(|(key, value)| Edit::new(["policies", name, key], value)))
    }

    pub fn positions(&self) -> impl Iterator<Item = Position> {
        (0..2).flat_map(|list| (0..self.lists[list].len()).map(move |at| (list, at)))
    }

    /// Measures how much there is to read. A condition counts as half a line.
    pub fn length(&self) -> f64 {
        self.positions().map(|position| self.length_of(position)).sum()
    }

    pub fn length_of(&self, position: Position) -> f64 {
        if split(self.line(position)).1.is_some() { 1.5 } else { 1.0 }
    }

    pub fn line(&self, (list, at): Position) -> &str {
        &self.lists[list][at]
    }

    fn edited(&self, list: usize, edit: impl FnOnce(&mut Vec<String>)) -> Self {
        let mut policy = self.clone();
        edit(&mut policy.lists[list]);
        policy
    }

    pub fn without(&self, (list, at): Position) -> Self {
        self.edited(list, |lines| drop(lines.remove(at)))
    }

    fn with_line(&self, (list, at): Position, line: String) -> Self {
        self.edited(list, |lines| lines[at] = line)
    }

    pub fn with_inserted(&self, (list, at): Position, line: &str) -> Self {
        self.edited(list, |lines| lines.insert(at, line.into()))
    }

    /// Returns each policy that lacks one line, or one condition, of this one.
    pub fn shortened(&self) -> Vec<Self> {
        let plain = |position| self.with_line(position, split(self.line(position)).0.into());
        self.positions().flat_map(|position| [self.without(position), plain(position)]).collect()
    }
}

/// Splits a line into its order, with any `to`, and its condition.
fn split(line: &str) -> (&str, Option<&str>) {
    let condition = line.to_ascii_lowercase().find(" if ");
    condition.map_or((line, None), |at| (&line[..at], Some(&line[at + 4..])))
}

/// Returns copies of a line, each with one of its numbers a little higher or lower.
fn renumbered(line: &str) -> Vec<String> {
    let mut lines = Vec::new();
    for word in line.split(|c: char| !c.is_alphanumeric() && c != '_') {
        let Ok(number) = word.parse::<u32>().map(i64::from) else { continue };
        let at = word.as_ptr() as usize - line.as_ptr() as usize;
        let (before, after) = (&line[..at], &line[at + word.len()..]);
        let step = match number {
            ..10 => 1,
            10..=100 => 5,
            _ => 50,
        };
        for other in [-4, -2, -1, 1, 2, 4].map(|steps| number + steps * step) {
            lines.extend((other >= 0).then(|| format!("{before}{other}{after}")));
        }
    }
    lines
}

/// Mutates policies, with the orders and conditions that one game allows.
pub(super) struct Mutator {
    /// For each list, every order that it allows, and every line that the game's own policies have in it.
    orders: [Vec<String>; 2],
    conditions: Vec<String>,
    seed: u64,
}

impl Mutator {
    pub fn new(game: &Game, written: &[PolicyText], seed: u64) -> Self {
        let (ruleset, effects) = (game.ruleset(), &game.catalog().effects);
        // Each ending comes with the kind of name that it must be read as, if it is a name.
        let mut endings = vec![(String::new(), None)];
        endings.extend(effects.iter().map(|effect| (format!(" {effect}"), Some(NameKind::Effect))));
        endings.extend(DESTINATIONS.map(|to| (format!(" to {to}"), None)));
        let weapons = game.resolved().at(ruleset.weapon_section()).children();
        let ammunition = weapons.filter(|weapon| is_ammunition(weapon));
        endings.extend(
            ammunition
                .map(|kind| (format!(" {}", quote_weapon(&kind.name)), Some(NameKind::Weapon))),
        );
        let orders = [PolicyList::Pilot, PolicyList::Crew].map(|list| {
            let form = |order, (ending, name): &(String, Option<NameKind>)| {
                let line = format!("{order}{ending}");
                let mentions = ruleset.mentions(Kind::Line(list), &line).ok()?;
                name.is_none_or(|name| mentions.iter().any(|it| it.kind == name)).then_some(line)
            };
            let forms = |order| endings.iter().filter_map(move |ending| form(order, ending));
            let mut lines = BTreeSet::from_iter(ruleset.orders(list).into_iter().flat_map(forms));
            lines.extend(written.iter().flat_map(|policy| policy.lists[list as usize].clone()));
            Vec::from_iter(lines)
        });
        let mut conditions = Vec::new();
        for variable in ruleset.variables(effects) {
            let thresholds: &[u32] = match variable.rsplit('.').next().unwrap_or_default() {
                "hp_percent" => &[25, 50, 75],
                "crew_percent" => &[50, 75],
                "round" => &[2, 4],
                "distance" => &[150, 300],
                "ships" => &[2],
                name if MANY_VALUED.contains(&name) => &[],
                _ => &[1],
            };
            conditions.extend(thresholds.iter().flat_map(|threshold| match threshold {
                1 => [format!("{variable} == 0"), format!("{variable} > 0")],
                _ => [format!("{variable} < {threshold}"), format!("{variable} >= {threshold}")],
            }));
        }
        for name in ["hp_percent", "crew", "ships"] {
            conditions.extend(["<", ">"].map(|sign| format!("self.{name} {sign} foe.{name}")));
        }
        Self { orders, conditions, seed }
    }

    /// Returns every simple mutation, and a `random` number of the very many that add a condition. Each
    /// `step` of a climb draws different ones.
    pub fn neighbours(&self, policy: &PolicyText, step: u32, random: u32) -> Vec<PolicyText> {
        let mut found = policy.shortened();
        let retargeted = |&target: &&str| PolicyText { target: target.into(), ..policy.clone() };
        found.extend(Target::NAMES.iter().map(retargeted));
        for position @ (list, at) in policy.positions() {
            let (lines, rest) = (&policy.lists[list], policy.without(position));
            let variants = renumbered(&lines[at]).into_iter();
            found.extend(variants.map(|line| policy.with_line(position, line)));
            found.extend((0..lines.len()).map(|to| rest.with_inserted((list, to), &lines[at])));
        }
        for (list, orders) in self.orders.iter().enumerate() {
            let lines = &policy.lists[list];
            for order in orders.iter().filter(|order| !lines.contains(order)) {
                found.extend((0..=lines.len()).map(|at| policy.with_inserted((list, at), order)));
                found.push(
                    policy.with_inserted((list, 0), &format!("{} if {WHEN_HURT}", split(order).0)),
                );
            }
        }
        let mut dice =
            (0..).map(|roll| DuelSeed::branch(DuelSeed::branch(self.seed, step.into()), roll));
        let mut roll_below = |count: usize| (dice.next().unwrap_or(0) % count as u64) as usize;
        for _ in 0..random {
            let list = roll_below(2);
            let condition = &self.conditions[roll_below(self.conditions.len())];
            let lines = &policy.lists[list];
            let order = &self.orders[list][roll_below(self.orders[list].len())];
            let at = roll_below(lines.len() + 1).min(roll_below(lines.len() + 1));
            let guarded = |line| format!("{} if {condition}", split(line).0);
            found.push(match lines.get(at).filter(|_| roll_below(3) == 0) {
                Some(line) => policy.with_line((list, at), guarded(line)),
                None => policy.with_inserted((list, at), &guarded(order)),
            });
        }
        let max_lines = |list: usize| MAX_LINES.max(policy.lists[list].len());
        found.retain(|other| (0..2).all(|list| other.lists[list].len() <= max_lines(list)));
        found
    }
}
