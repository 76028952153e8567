//! A policy as its designer defined it.

use std::sync::Arc;

use super::language::{Language, PolicyList};
use super::line::Line;
use crate::keyword::keywords;

keywords! {
    /// Which enemy gets each shot, among those that can be fired on, with that enemy in words.
    Target: &'static str {
        Weakest = "weakest" => "the weakest enemy",
        Strongest = "strongest" => "the strongest enemy",
        Vital = "vital" => "a vital enemy first",
        Random = "random" => "a random enemy",
    }
}

/// How a ship fights. Policies that copy a list share it.
#[derive(Clone, Debug, Hash)]
pub struct Policy<L: Language> {
    /// The pilot's list, of which the pilot takes the first line that is legal and whose condition is true.
    pub pilot: Arc<Vec<Line<L>>>,
    /// The crew's list, which the crew works down once, repeating each line while it can.
    pub crew: Arc<Vec<Line<L>>>,
    /// Which enemy the ship fires on.
    pub target: Target,
}

/// One line of a policy, as a designer knows it.
#[derive(Clone, Debug)]
pub struct PolicyLine {
    /// The list that holds the line.
    pub list: PolicyList,
    /// The order that the line gives.
    pub order: &'static str,
    /// The line as it was typed.
    pub text: String,
    /// What the order does, in words that can follow "the pilot" or "the crew", such as "rams".
    pub action: String,
    /// The whole line in such words, as in "rams if its HP is more than 50".
    pub description: String,
}

impl<L: Language> Policy<L> {
    pub(crate) fn lines(&self) -> Vec<PolicyLine> {
        let listed = |list, line: &Line<L>| PolicyLine {
            list,
            order: line.order.name(),
            text: line.text.clone(),
            action: line.describe_order(),
            description: line.describe(),
        };
        let pilot = self.pilot.iter().map(|line| listed(PolicyList::Pilot, line));
        pilot.chain(self.crew.iter().map(|line| listed(PolicyList::Crew, line))).collect()
    }
}
