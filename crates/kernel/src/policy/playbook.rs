//! Whole policies.

use std::sync::Arc;

use super::fold::{Bounds, Step, steps};
use super::language::{Language, List};
use super::line::Line;
use crate::Word;

/// How a ship fights. Policies that copy a list share it.
#[derive(Clone, Debug, Hash)]
pub struct Policy<L: Language> {
    /// The pilot takes the first line that is legal and holds.
    pub pilot: Arc<Vec<Line<L::Pilot, L::Variable>>>,
    /// The crew works down the list once, repeating each line while it can.
    pub crew: Arc<Vec<Line<L::Crew, L::Variable>>>,
}

/// One line of a policy, as a designer knows it.
#[derive(Clone, Debug)]
pub struct PolicyLine {
    /// The list that holds it.
    pub list: List,
    /// The order that it gives.
    pub order: &'static str,
    /// The line as it was typed.
    pub text: String,
}

impl<L: Language> Policy<L> {
    pub(crate) fn lines(&self) -> Vec<PolicyLine> {
        fn listed<O: Word, V>(list: List, line: &Line<O, V>) -> PolicyLine {
            PolicyLine { list, order: line.order.name(), text: line.text.clone() }
        }
        let pilot = self.pilot.iter().map(|line| listed(List::Pilot, line));
        pilot.chain(self.crew.iter().map(|line| listed(List::Crew, line))).collect()
    }

    /// The pilot's lines that one ship could ever take, simplified by what is known of it.
    pub(crate) fn pilot_steps(
        &self,
        possible: impl Fn(L::Pilot) -> bool,
        known: &dyn Fn(L::Variable) -> Bounds,
    ) -> Vec<Step<L::Pilot, L::Variable>> {
        steps(&self.pilot, 0, possible, known)
    }

    /// The same for the crew's lines.
    pub(crate) fn crew_steps(
        &self,
        possible: impl Fn(L::Crew) -> bool,
        known: &dyn Fn(L::Variable) -> Bounds,
    ) -> Vec<Step<L::Crew, L::Variable>> {
        steps(&self.crew, self.pilot.len(), possible, known)
    }
}
