//! The policy language: lines of the form `ORDER [to EXPR] [if EXPR]`.

mod expr;
mod fold;
mod parse;

use std::fmt::Debug;
use std::hash::{Hash, Hasher};
use std::ops::Range;

pub(crate) use expr::{Expr, Op};
pub(crate) use fold::{Bounds, Step};

use crate::words::words;
use crate::{PolicyLine, Word};

words! {
    /// The two lists of a policy.
    List { Pilot = "pilot", Crew = "crew" }
}

/// A game's words.
pub trait Language: Clone + Debug + Hash {
    /// The pilot's orders.
    type Pilot: Order;
    /// The crew's orders.
    type Crew: Order;
    /// What a line can read.
    type Variable: Variable;
}

/// The first word of a line.
pub trait Order: Word {
    /// Whether `to` may follow it.
    fn moves(self) -> bool {
        false
    }
}

/// A name in an expression.
pub trait Variable: Copy + Eq + Hash + Debug {
    /// Every variable, with its name.
    fn all() -> Vec<(String, Self)>;
}

/// Names each gauge twice, once after `self.` and once after `foe.`.
pub(crate) fn gauges<G: Word, V>(own: fn(G) -> V, foe: fn(G) -> V) -> Vec<(String, V)> {
    let named = |whose, of: fn(G) -> V| {
        G::ALL.iter().map(move |&gauge| (format!("{whose}.{}", gauge.name()), of(gauge)))
    };
    named("self", own).chain(named("foe", foe)).collect()
}

/// One line of a policy.
#[derive(Clone, Debug)]
pub struct Line<O, V> {
    order: O,
    to: Option<Expr<V>>,
    condition: Option<Expr<V>>,
    text: String,
}

/// Spacing and letter case do not count.
impl<O: Hash, V: Hash> Hash for Line<O, V> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.order, &self.to, &self.condition).hash(state);
    }
}

/// What is wrong with a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LineError {
    /// The bytes of the line that are at fault.
    pub span: Range<usize>,
    /// The fault.
    pub problem: Problem,
}

/// A kind of fault in a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Problem {
    /// The first word is no order of this list.
    UnknownOrder,
    /// A name is no variable of this game.
    UnknownVariable,
    /// Anything else, in words.
    Syntax(String),
}

/// How a ship fights.
#[derive(Clone, Debug, Hash)]
pub struct Policy<L: Language> {
    /// The pilot takes the first line that is legal and holds.
    pub pilot: Vec<Line<L::Pilot, L::Variable>>,
    /// The crew works down the list once, repeating each line while it can.
    pub crew: Vec<Line<L::Crew, L::Variable>>,
}

/// A game's policies, with every line numbered as the catalog lists it.
pub(crate) struct Playbook<L: Language> {
    pub policies: Vec<Policy<L>>,
    first_lines: Vec<usize>,
}

impl<L: Language> Playbook<L> {
    pub fn new(named: Vec<(String, Policy<L>)>, catalog: &mut crate::Catalog) -> Self {
        fn listed<O: Word, V>(policy: usize, list: List, line: &Line<O, V>) -> PolicyLine {
            PolicyLine { policy, list, order: line.order.name(), text: line.text.clone() }
        }
        let (names, policies): (_, Vec<_>) = named.into_iter().unzip();
        catalog.policies = names;
        let mut first_lines = Vec::new();
        for (at, policy) in policies.iter().enumerate() {
            first_lines.push(catalog.lines.len());
            catalog.lines.extend(policy.pilot.iter().map(|line| listed(at, List::Pilot, line)));
            catalog.lines.extend(policy.crew.iter().map(|line| listed(at, List::Crew, line)));
        }
        Self { policies, first_lines }
    }

    /// The pilot's lines that one ship could ever take, simplified by what is known of it.
    pub fn pilot(
        &self,
        policy: usize,
        possible: impl Fn(L::Pilot) -> bool,
        known: &dyn Fn(L::Variable) -> Bounds,
    ) -> Vec<Step<L::Pilot, L::Variable>> {
        fold::steps(&self.policies[policy].pilot, self.first_lines[policy], possible, known)
    }

    /// The same for the crew's lines.
    pub fn crew(
        &self,
        policy: usize,
        possible: impl Fn(L::Crew) -> bool,
        known: &dyn Fn(L::Variable) -> Bounds,
    ) -> Vec<Step<L::Crew, L::Variable>> {
        let first = self.first_lines[policy] + self.policies[policy].pilot.len();
        fold::steps(&self.policies[policy].crew, first, possible, known)
    }
}
