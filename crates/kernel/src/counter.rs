//! What `duel` counts for each side. A game declares its counters with `counters!`.

use std::marker::PhantomData;

use crate::explanation::{CounterLabel, Legend};
use crate::keyword::{Keyword, keywords};

pub(crate) const DAMAGE_TAKEN: &str = "Damage taken";

/// The index of the factor "fired first" in every game's legend.
pub(crate) const FIRED_FIRST: usize = 0;
/// The index of the first of a game's own factors.
pub(crate) const FIRST_OWN_FACTOR: usize = 1;

keywords! {
    /// The counters that every game has, each with its label and its topic.
    CommonCounter: &'static str {
        HouseRuleDamage = "from house rules" => DAMAGE_TAKEN,
        Overkill = "overkill, past its last HP" => DAMAGE_TAKEN,
        Repaired = "repaired" => DAMAGE_TAKEN,
        Shots = "fired" => "Shots",
        Hits = "hit" => "Shots",
        Criticals = "hit critically" => "Shots",
        HitsThatHarmed = "did damage" => "Hits taken",
        HitsThatBounced = "bounced off the threshold" => "Hits taken",
    }
}

impl CommonCounter {
    pub(crate) fn topic_and_label(self) -> (&'static str, String) {
        (self.row(), self.name().into())
    }
}

impl CounterLabel {
    /// Whether only house rules can add to this counter.
    pub fn is_of_house_rules(&self) -> bool {
        self.label.ends_with(" house rules")
    }
}

/// An index into the counts of an explanation. With a type of keyword `K`, it is the first of a
/// group that has a counter for each keyword.
#[derive(Clone, Copy)]
pub(crate) struct Counter<K = ()>(pub usize, PhantomData<K>);

impl<K> Counter<K> {
    /// The counter that follows rows of these widths.
    pub const fn after(mut widths: &[usize]) -> Self {
        let mut index = 0;
        while let [width, rest @ ..] = widths {
            (index, widths) = (index + *width, rest);
        }
        Self(index, PhantomData)
    }
}

impl Counter {
    pub fn measures(self, (topic, label): (&'static str, &'static str)) -> Vec<CounterLabel> {
        vec![CounterLabel { topic, label }]
    }
}

impl<K: Keyword> Counter<K> {
    /// The counter of one keyword in this group.
    #[inline(always)]
    pub fn of(self, keyword: K) -> Counter {
        Counter(self.0 + keyword.index(), PhantomData)
    }

    pub fn measures(self, describe: fn(K) -> (&'static str, String)) -> Vec<CounterLabel> {
        let described = K::ALL.iter().map(|&keyword| describe(keyword));
        described.map(|(topic, label)| CounterLabel { topic, label: label.leak() }).collect()
    }
}

impl Legend {
    /// A legend lasts as long as the program does, so its text is leaked.
    pub(crate) fn new(measures: Vec<CounterLabel>, own_factors: Vec<String>) -> Self {
        let own_factors = own_factors.into_iter().map(|factor| &*factor.leak());
        let factors = Vec::from_iter(["fired first"].into_iter().chain(own_factors));
        Self { measures: measures.leak(), factors: factors.leak() }
    }
}

/// Declares a game's counters in the order in which they are shown, and `measures()`, which labels
/// them. A row is `NAME = (topic, label)`, or for a group `NAME[Keyword] = a function to those two`.
macro_rules! counters {
    ($($name:ident $([$keyword:ty])? = $description:expr,)+) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Row { $($name),+ }
        const WIDTHS: &[usize] = &[$(1 $(* <$keyword as $crate::keyword::Keyword>::ALL.len())?),+];

        $(pub(super) const $name: $crate::counter::Counter<$($keyword)?> =
            $crate::counter::Counter::after(WIDTHS.split_at(Row::$name as usize).0);)+

        fn measures() -> Vec<$crate::explanation::CounterLabel> {
            [$($name.measures($description)),+].concat()
        }
    };
}
pub(crate) use counters;
