//! The orders and gauges that a game's policies and house rules can name.

use std::fmt::Debug;
use std::hash::Hash;

use super::gauge_words::GaugeWords::{self, Amount};
use crate::condition::StockCondition;
use crate::keyword::{Keyword, keywords};

keywords! {
    /// The two lists of a policy, and the two parts of a ship that follow them.
    PolicyList { Pilot = "pilot", Crew = "crew" }
}

keywords! {
    /// The gauges that every game has.
    CommonGauge: GaugeWords<'static> {
        Hp = "hp" => Amount("HP", ""),
        HpPercent = "hp_percent" => Amount("share of HP left", "%"),
        Crew = "crew" => Amount("number of hands", ""),
        CrewPercent = "crew_percent" => Amount("share of crew left", "%"),
        Speed = "speed" => Amount("speed", " ft"),
        Ships = "ships" => Amount("fleet size", ""),
        Ac = "ac" => Amount("AC", ""),
        Threshold = "threshold" => Amount("damage threshold", ""),
    }
}

/// The keywords that are a game's own. Its conditions add their gauges and orders to these.
pub trait Language: Copy + Debug + Eq + Hash + Send + Sync + 'static {
    /// The pilot's orders, less `use`.
    type Pilot: Keyword;
    /// The crew's orders, less `use` and those that mend.
    type Crew: Keyword;
    /// The gauges, less the common ones and those of conditions.
    type Gauge: Keyword;
    /// The conditions that the game's own rules inflict, which a house rule can inflict too.
    type Condition: StockCondition;
    /// The results on the game's damage table or critical table.
    type Result: Keyword;

    /// Whether ships have positions.
    const HAS_DISTANCE: bool;
    /// How many fields every ship has, before any for house rules.
    const FIELD_COUNT: usize;
    /// The pilot's orders that `to` may follow.
    const MOVING_ORDERS: &'static [Self::Pilot];
    /// The crew's orders that the name of a gun or a weapon may follow.
    const FIRING_ORDERS: &'static [Self::Crew];
    /// The gauges whose names an effect may have too, and which then read that effect's levels. No stock policy
    /// may read one of these.
    const UNRESERVED_GAUGES: &'static [&'static str];
    /// How many of a ship's first turns in a round count toward an effect's `lasts`.
    const TIMED_TURNS: usize;
    /// The order that a pilot takes in a turn that is spent on `use`.
    const ORDER_WHILE_USING: Self::Pilot;
    /// The order and the gauge before which those of the conditions are listed to users.
    const CONDITIONS_LISTED_BEFORE: (Self::Crew, Self::Gauge);
    /// What each of the pilot's orders does, in words that can follow "the pilot".
    const PILOT_WORDS: &'static [&'static str];
    /// What each of the crew's orders does, in words that can follow "the crew".
    const CREW_WORDS: &'static [&'static str];
    /// How a sentence refers to each gauge.
    const GAUGE_WORDS: &'static [GaugeWords<'static>];
}

/// The first word of a line of a policy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Order<L: Language> {
    /// One of the game's own orders for the pilot.
    Pilot(L::Pilot),
    /// One of the game's own orders for the crew.
    Crew(L::Crew),
    /// The crew's order that mends a stock condition, such as `patch_breach`.
    MendStock(L::Condition),
    /// `mend`, which mends the effect that it names, or any if it names none.
    Mend,
    /// `use`, which gives the ship the effect that it names.
    Use,
}

impl<L: Language> Order<L> {
    /// Lists the orders that a line in one of a policy's lists can give, in the manual's order.
    pub fn all(list: PolicyList) -> Vec<Self> {
        if list == PolicyList::Pilot {
            return L::Pilot::ALL.iter().copied().map(Self::Pilot).chain([Self::Use]).collect();
        }
        let mut orders = Vec::from_iter(L::Crew::ALL.iter().copied().map(Self::Crew));
        let mended = L::Condition::in_listed_order()
            .into_iter()
            .filter(|each| each.spec().mending.is_some());
        let place = L::CONDITIONS_LISTED_BEFORE.0.index();
        orders.splice(place..place, mended.map(Self::MendStock));
        orders.extend([Self::Mend, Self::Use]);
        orders
    }

    /// The order as it is typed.
    pub fn name(self) -> &'static str {
        match self {
            Self::Pilot(order) => order.name(),
            Self::Crew(order) => order.name(),
            Self::MendStock(condition) => condition.spec().mending.unwrap_or_default().0,
            Self::Mend => "mend",
            Self::Use => "use",
        }
    }

    /// Whether `to` may follow the order, in a line of this list.
    pub fn moves(self, list: PolicyList) -> bool {
        match self {
            Self::Pilot(order) => L::MOVING_ORDERS.contains(&order),
            Self::Use => {
                list == PolicyList::Pilot && L::MOVING_ORDERS.contains(&L::ORDER_WHILE_USING)
            }
            _ => false,
        }
    }

    /// Whether the name of an effect may follow the order.
    pub fn names_an_effect(self) -> bool {
        matches!(self, Self::Mend | Self::Use)
    }

    /// Whether the name of a gun or a weapon may follow the order.
    pub fn names_a_weapon(self) -> bool {
        matches!(self, Self::Crew(order) if L::FIRING_ORDERS.contains(&order))
    }
}

/// Lists the name of every gauge that a game has without effects, in the manual's order.
pub(crate) fn gauge_names<L: Language>() -> Vec<&'static str> {
    let with_levels = L::Condition::in_listed_order().into_iter().filter(|each| each.has_levels());
    let of_conditions = Vec::from_iter(with_levels.filter_map(|each| Some(each.spec().gauge?.0)));
    let (before, after) = L::Gauge::NAMES.split_at(L::CONDITIONS_LISTED_BEFORE.1.index());
    [CommonGauge::NAMES, before, &of_conditions, after].concat()
}

/// Lists every name that a policy's expression can read, in a game with these effects.
pub fn variables<L: Language>(effects: &[String]) -> Vec<String> {
    let mut of_a_ship = gauge_names::<L>();
    for condition in L::Condition::ALL.iter().filter(|each| each.has_levels()) {
        if !of_a_ship.contains(&condition.name()) {
            of_a_ship.push(condition.name());
        }
    }
    of_a_ship.retain(|name| !effects.iter().any(|effect| effect == name));
    of_a_ship.extend(effects.iter().map(String::as_str));
    let mut names = vec!["round".to_owned()];
    names.extend(L::HAS_DISTANCE.then(|| "distance".to_owned()));
    for whose in ["self", "foe"] {
        names.extend(of_a_ship.iter().map(|name| format!("{whose}.{name}")));
    }
    names
}
