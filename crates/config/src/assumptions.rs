//! Tracks which assumptions a result depends on. An assumption is a rule that the rulebook lacks, and
//! that seatrial supplies.

use std::ops::BitOr;

use seatrial_kernel::Squadron;

use crate::Game;
use crate::rulesets::Assumption;

const FLEE: &str = "flee";

/// A set of assumptions, with a bit for each one in the ruleset's list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AssumptionSet(u8);

impl AssumptionSet {
    /// Returns this set without the members of `other`.
    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl BitOr for AssumptionSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl FromIterator<Self> for AssumptionSet {
    fn from_iter<I: IntoIterator<Item = Self>>(sets: I) -> Self {
        sets.into_iter().fold(Self::default(), Self::bitor)
    }
}

impl Game {
    /// Returns the assumptions that a squadron can use, given its ship and its policy.
    pub fn assumptions_of(&self, squadron: &Squadron) -> AssumptionSet {
        let entry = |section, index| Some(self.equipped().at(section).table()?.get_index(index)?.1);
        let (Some(ship), Some(policy)) =
            (entry("ships", squadron.ship), entry("policies", squadron.policy))
        else {
            return AssumptionSet::default();
        };
        let ordered = policy.value.memo(
            |_| true,
            || {
                let lines = self.rules().lines(squadron.policy);
                self.assumptions_where(|rule| lines.iter().any(|line| line.order == rule.order))
            },
        );
        ordered.without(self.assumptions_where(|rule| ship.get(rule.ship_key).is_none()))
    }

    /// Whether a policy's pilot flees at once, whatever happens.
    pub fn only_flees(&self, policy: usize) -> bool {
        let first = self.rules().lines(policy).into_iter().next();
        first.is_some_and(|line| line.text.eq_ignore_ascii_case(FLEE))
    }

    /// Removes the assumed rule for fleeing, for results on which fleeing had no effect.
    pub fn without_fleeing(&self, assumed: AssumptionSet) -> AssumptionSet {
        assumed.without(self.assumptions_where(|rule| rule.order == FLEE))
    }

    /// Describes each assumption in a set, as in "boarding, whose rule is ours".
    pub fn describe_assumptions(
        &self,
        AssumptionSet(set): AssumptionSet,
    ) -> impl Iterator<Item = &'static str> {
        let rules = (0..).zip(self.ruleset().assumptions);
        rules.filter(move |(bit, _)| set >> bit & 1 == 1).map(|(_, rule)| rule.description)
    }

    fn assumptions_where(&self, test: impl Fn(&Assumption) -> bool) -> AssumptionSet {
        let rules = (0..).zip(self.ruleset().assumptions);
        rules.filter(|(_, rule)| test(rule)).map(|(bit, _)| AssumptionSet(1 << bit)).collect()
    }
}
