//! A fleet, with what is known of its fights.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::run::sample::Means;
use crate::solve::equilibrium::Profile;
use crate::solve::purchases::Fleet;
use crate::stats::jackknife::Jackknife;

/// How much the margin of victory counts beside the score, since only the margin still moves in a rout.
pub(super) const MARGIN_WEIGHT: f64 = 0.5;

/// Some fleets, each with the share of players who bring it, the largest share first.
pub(super) type Field = Vec<(Fleet, f64)>;

/// How well the result of a fight is known.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Accuracy {
    /// Policies that were far behind in a similar fight are not tried again, and in a large fight none is.
    Quick,
    /// Every policy is tried, unless the fight is large and the policy was far behind in a similar one. The
    /// result is measured on dice that no search has used.
    Careful,
}

/// How a fleet does against one foe.
pub(super) struct Fight {
    pub profile: Profile,
    pub accuracy: Accuracy,
    pub means: Jackknife<Means>,
}

/// A fleet, with its results against the foes that it has met.
#[derive(Clone)]
pub(super) struct Contender {
    pub fleet: Fleet,
    pub fights: BTreeMap<Fleet, Rc<Fight>>,
    /// The fights of a similar fleet, from which the search for this one's policies can start.
    similar: BTreeMap<Fleet, Rc<Fight>>,
    /// Whether that fleet is so alike that a policy which is far behind for one must be so for the other.
    is_close: bool,
}

impl Contender {
    pub fn new(fleet: Fleet) -> Self {
        Self { fleet, fights: BTreeMap::new(), similar: BTreeMap::new(), is_close: false }
    }

    /// Returns a contender whose fleet is a small change to this one's.
    pub fn neighbour(&self, fleet: Fleet) -> Self {
        match fleet == self.fleet {
            true => self.clone(),
            false => Self { is_close: true, ..self.relative(fleet) },
        }
    }

    /// Returns a contender whose fleet is only roughly like this one's.
    pub fn relative(&self, fleet: Fleet) -> Self {
        Self { similar: self.fights.clone(), ..Self::new(fleet) }
    }

    /// Returns a statistic of the fight against a foe that the fleet has met.
    pub fn against(&self, foe: &Fleet, of: impl Fn(&Means) -> f64) -> Jackknife {
        self.fights[foe].means.map(of)
    }

    /// Returns the mean of a statistic over a field that the fleet has met.
    pub fn mean(&self, field: &Field, of: impl Fn(&Means) -> f64) -> Jackknife {
        let terms = field.iter().map(|(foe, weight)| (*weight, self.against(foe, &of)));
        Jackknife::weighted_sum(&Vec::from_iter(terms))
    }

    pub fn score(&self, field: &Field) -> f64 {
        self.mean(field, Means::score).value()
    }

    pub fn utility(&self, field: &Field) -> Jackknife {
        self.mean(field, |means| means.utility(MARGIN_WEIGHT))
    }

    /// Guesses how many times its money the fleet needs to draw level with a field. By Lanchester's square
    /// law, that follows from the share of their HP that the winners have left.
    pub fn money_needed(&self, field: &Field) -> f64 {
        let margin = self.mean(field, |means| means.victory_margin).value().min(0.0);
        (1.0 - margin * margin).max(0.01).sqrt().recip()
    }

    /// Guesses how both sides would play against a foe, from the most similar fight that is known.
    pub fn guess(&self, foe: &Fleet) -> Option<Profile> {
        let close = self.fights.get(foe).or(self.similar.get(foe).filter(|_| self.is_close));
        let rough = || {
            let fight =
                self.similar.get(foe).or(self.fights.values().chain(self.similar.values()).next());
            Some(fight?.profile.clone().with_gaps_reset())
        };
        close.map(|fight| fight.profile.clone()).or_else(rough)
    }
}
