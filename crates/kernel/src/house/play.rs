//! The house rules that are in play in one matchup. With none, every list here is empty.

use std::sync::Arc;

use super::line::{HouseLine, Verb};
use super::lists::{Act, Gift, Ready};
use super::spec::{Effect, Hindrance, Listed, Traits, Triggers};
use crate::fight::{Field, HP, Party};
use crate::policy::{Bounds, Expr, Language, List, Reading, Stock, Whose};
use crate::{Deed, Word, limits};

/// What a game gives to every matchup.
pub(crate) struct Terms<'g> {
    pub effects: &'g [Arc<Effect>],
    /// The levels that every ship starts with.
    pub everyones: &'g [(String, u32)],
    /// The effects on its table.
    pub listed: Vec<&'g str>,
    /// The section that its guns or weapons are in.
    pub armoury: &'static str,
    /// How many fields every ship has without house rules.
    pub common_fields: usize,
    pub round_limit: u32,
}

/// One kind of ship in the matchup.
pub(crate) struct Aboard<'g> {
    pub traits: &'g Traits,
    pub weapons: Vec<(&'g str, &'g Triggers)>,
}

pub(crate) struct InPlay<L: Language> {
    pub spec: Arc<Effect>,
    key: String,
    pub field: Field,
    pub on_gain: Vec<Ready<L>>,
    /// The first of its counts, which are those of [`InPlay::DEEDS`].
    pub deeds: usize,
}

impl<L: Language> InPlay<L> {
    pub const GAINED: usize = 0;
    pub const USED: usize = 1;
    pub const MENDED: usize = 2;
    pub const TURNS: usize = 3;
    const DEEDS: [&'static str; 4] =
        ["levels gained", "uses", "levels mended", "turns begun with it"];
}

/// The effects that add to a stat, each with what a level adds.
pub(crate) type Modifier = Vec<(Field, i32)>;

pub(crate) struct House<L: Language> {
    /// In the order of their names. Every ship has their fields, after the common ones.
    pub effects: Vec<InPlay<L>>,
    pub ac: Modifier,
    pub threshold: Modifier,
    pub speed: Modifier,
    pub attack: Modifier,
    /// By [`Hindrance`].
    pub attacks: [Vec<Field>; 2],
    pub attacked: [Vec<Field>; 2],
    /// By [`List`].
    pub stops: [Vec<Field>; 2],
    pub on_turn: Vec<Ready<L>>,
    pub on_round_end: Vec<Ready<L>>,
    pub on_struck: Vec<Ready<L>>,
    /// Those that have lines: each name, its `on_hit` and its `on_crit`.
    pub weapons: Vec<(String, [Vec<Ready<L>>; 2])>,
    pub has_lines: bool,
    pub has_defences: bool,
    /// What is counted, each under its entry in the game file.
    pub deeds: Vec<(String, Deed)>,
    /// What of the game's own a line gives, or a ship starts with.
    given: Vec<L::Stock>,
    everyones: Vec<(String, u32)>,
    common_fields: usize,
    round_limit: u32,
}

impl Effect {
    fn lines(&self) -> impl Iterator<Item = &HouseLine> {
        [&self.on_gain, &self.on_turn, &self.on_round_end, &self.on_struck].into_iter().flatten()
    }
}

/// Every name that a ship can gain or lose, in lower case and in order.
fn reachable(terms: &Terms, ships: &[Aboard]) -> Vec<String> {
    let counted = ships.iter().flat_map(|ship| ship.traits.effects.iter().chain(&ship.traits.uses));
    let triggers = ships
        .iter()
        .flat_map(|ship| &ship.weapons)
        .flat_map(|(_, triggers)| triggers.on_hit.iter().chain(&triggers.on_crit));
    let mut waiting: Vec<_> =
        counted.chain(terms.everyones).map(|(name, _)| name.as_str()).collect();
    waiting.extend(terms.listed.iter().copied().chain(triggers.filter_map(HouseLine::changes)));
    let mut reached = Vec::new();
    while let Some(name) = waiting.pop().map(str::to_lowercase) {
        if let Err(place) = reached.binary_search(&name) {
            let effect = terms.effects.iter().find(|effect| effect.name.to_lowercase() == name);
            waiting.extend(
                effect.iter().flat_map(|effect| effect.lines()).filter_map(HouseLine::changes),
            );
            reached.insert(place, name);
        }
    }
    reached
}

impl<L: Language> House<L> {
    pub fn new(terms: &Terms, ships: &[Aboard]) -> Self {
        let reached = reachable(terms, ships);
        let specs = reached.iter().filter_map(|key| {
            terms.effects.iter().find(|effect| effect.name.to_lowercase() == *key).zip(Some(key))
        });
        let effects: Vec<InPlay<L>> = (terms.common_fields..)
            .zip(specs)
            .map(|(field, (spec, key))| InPlay {
                spec: spec.clone(),
                key: key.clone(),
                field: Field(field),
                on_gain: Vec::new(),
                deeds: 0,
            })
            .collect();
        let modifier = |of: fn(&Effect) -> i32| {
            effects
                .iter()
                .map(|effect| (effect.field, of(&effect.spec)))
                .filter(|(_, each)| *each != 0)
                .collect()
        };
        let those = |that: &dyn Fn(&Effect) -> bool| {
            effects.iter().filter(|effect| that(&effect.spec)).map(|effect| effect.field).collect()
        };
        let ways = [Hindrance::Advantage, Hindrance::Disadvantage];
        let mut house = Self {
            ac: modifier(|effect| effect.ac),
            threshold: modifier(|effect| effect.threshold),
            speed: modifier(|effect| effect.speed),
            attack: modifier(|effect| effect.attack),
            attacks: ways.map(|way| those(&|effect| effect.attacks == Some(way))),
            attacked: ways.map(|way| those(&|effect| effect.attacked == Some(way))),
            stops: [List::Pilot, List::Crew]
                .map(|part| those(&|effect| effect.stops.contains(&part))),
            effects,
            on_turn: Vec::new(),
            on_round_end: Vec::new(),
            on_struck: Vec::new(),
            weapons: Vec::new(),
            has_lines: false,
            has_defences: ships.iter().any(|ship| ship.traits.has_defences()),
            deeds: Vec::new(),
            given: reached.iter().filter_map(|name| L::Stock::named(name)).collect(),
            everyones: terms.everyones.to_vec(),
            common_fields: terms.common_fields,
            round_limit: terms.round_limit,
        };
        (0..house.effects.len()).for_each(|place| house.ready_effect(place));
        for &(name, triggers) in ships.iter().flat_map(|ship| &ship.weapons) {
            if triggers.has_lines() && house.weapon(name).is_none() {
                let lists = [("on_hit", &triggers.on_hit), ("on_crit", &triggers.on_crit)]
                    .map(|list| house.ready([terms.armoury, name], list, None));
                house.weapons.push((name.into(), lists));
            }
        }
        house
    }

    fn ready_effect(&mut self, place: usize) {
        let (spec, field) = (self.effects[place].spec.clone(), self.effects[place].field);
        let entry = ["effects", &spec.name];
        self.effects[place].deeds = self.deeds.len();
        InPlay::<L>::DEEDS.into_iter().for_each(|what| self.count(entry, what.into(), false));
        self.effects[place].on_gain = self.ready(entry, ("on_gain", &spec.on_gain), None);
        let [on_turn, on_round_end, on_struck] = [
            ("on_turn", &spec.on_turn),
            ("on_round_end", &spec.on_round_end),
            ("on_struck", &spec.on_struck),
        ]
        .map(|list| self.ready(entry, list, Some(field)));
        self.on_turn.extend(on_turn);
        self.on_round_end.extend(on_round_end);
        self.on_struck.extend(on_struck);
    }

    fn count(&mut self, entry: [&str; 2], what: String, is_line: bool) {
        self.deeds.push((entry.join("."), Deed { what, is_line, counts: [0; 2] }));
    }

    /// One list, or none if no line of it can ever run.
    fn ready(
        &mut self,
        entry: [&str; 2],
        (list, lines): (&str, &Vec<HouseLine>),
        needs: Option<Field>,
    ) -> Vec<Ready<L>> {
        let mut acts = Vec::new();
        for line in lines {
            let deed = self.deeds.len();
            self.count(entry, format!("{list}: {}", line.text), true);
            match line.verb {
                Verb::Takes(_) => self.count(entry, "HP lost by that line".into(), false),
                Verb::Heals => self.count(entry, "HP healed by that line".into(), false),
                Verb::LosesHands => self.count(entry, "hands lost by that line".into(), false),
                _ => {}
            }
            acts.extend(self.act(line, deed));
        }
        self.has_lines |= !acts.is_empty();
        Vec::from_iter((!acts.is_empty()).then(|| Ready {
            source: format!("{}, {list}", entry[1]),
            needs,
            acts,
        }))
    }

    fn act(&self, line: &HouseLine, deed: usize) -> Option<Act<L>> {
        let known = |name: &Arc<str>| self.reading(name, Whose::AtHand, &|_, _| Bounds::ANY);
        let verb = match &line.verb {
            Verb::Takes(damage_type) => Verb::Takes(damage_type.clone()),
            Verb::Heals => Verb::Heals,
            Verb::Gains(name) => Verb::Gains(self.gift(name)?),
            Verb::Loses(name) => Verb::Loses(self.gift(name)?),
            Verb::LosesHands => Verb::LosesHands,
            Verb::Surrenders => Verb::Surrenders,
            Verb::Flees => Verb::Flees,
            Verb::Wins => Verb::Wins,
        };
        let (amount, condition) = (
            line.amount.as_ref().map(|amount| amount.folded(&known).0),
            Expr::condition(&line.condition, &known)?,
        );
        Some(Act { whom: line.whom, verb, amount, condition, text: line.text.clone(), deed })
    }

    /// A place among the effects in play.
    pub fn effect(&self, name: &str) -> Option<usize> {
        let key = name.to_lowercase();
        self.effects.binary_search_by(|effect| effect.key.cmp(&key)).ok()
    }

    /// A place in `weapons`, if it has lines.
    pub fn weapon(&self, name: &str) -> Option<usize> {
        self.weapons.iter().position(|(each, _)| each == name)
    }

    fn gift(&self, name: &str) -> Option<Gift<L::Stock>> {
        L::Stock::named(name).map(Gift::Stock).or_else(|| self.effect(name).map(Gift::Effect))
    }

    pub fn listed<W: Copy>(&self, result: &Listed<W>) -> Option<Gift<W>> {
        match result {
            Listed::Stock(stock) => Some(Gift::Stock(*stock)),
            Listed::Effect(name) => self.effect(name).map(Gift::Effect),
        }
    }

    /// Where a ship's levels are, and the most that a house rule can bring them to.
    pub fn levels(&self, gift: Gift<L::Stock>) -> Option<(Field, u32)> {
        match gift {
            Gift::Stock(stock) => Some((stock.field()?, limits::LEVELS)),
            Gift::Effect(place) => Some((self.effects[place].field, self.effects[place].spec.max)),
        }
    }

    pub fn gives(&self, stock: L::Stock) -> bool {
        self.given.contains(&stock)
    }

    /// What a name in an expression comes to. `foe` says which foe it means.
    pub(super) fn reading(
        &self,
        name: &str,
        foe: Whose,
        bounds: &dyn Fn(Party, L::Gauge) -> Bounds,
    ) -> Option<(Reading<L::Gauge>, Bounds)> {
        let (party, whose, name) = match name.split_once('.') {
            None if name == "round" => {
                return Some((Reading::Round, Bounds(1, self.round_limit.into())));
            }
            None if name == "distance" => {
                return Some((Reading::Distance(foe), Bounds::NOT_NEGATIVE));
            }
            None if name == "damage" => return Some((Reading::Damage, Bounds::NOT_NEGATIVE)),
            None => unreachable!("`{name}` has been checked to be a variable"),
            Some(("self", name)) => (Party::Me, Whose::Own, name),
            Some((_, name)) => (Party::Foe, foe, name),
        };
        if let Some(gauge) = L::Gauge::named(name) {
            return Some((Reading::Gauge(whose, gauge), bounds(party, gauge)));
        }
        Some((Reading::Levels(whose, self.levels(self.gift(name)?)?.0), Bounds::NOT_NEGATIVE))
    }

    /// How many fields every ship has.
    pub fn fields(&self) -> usize {
        self.common_fields + self.effects.len()
    }

    /// Gives a new ship's `fields` its starting HP and levels.
    pub fn start(&self, traits: &Traits, fields: &mut [i64]) {
        if let Some(hp) = traits.start_hp {
            fields[HP.0] = fields[HP.0].min(hp.into());
        }
        for (name, levels) in self.everyones.iter().chain(&traits.effects) {
            if let Some((Field(field), most)) = self.gift(name).and_then(|gift| self.levels(gift)) {
                fields[field] = (fields[field] + i64::from(*levels)).min(most.into());
            }
        }
    }

    /// The most that effects can add to a stat, or take from it.
    pub fn reach(&self, modifier: &Modifier) -> i64 {
        let most =
            |field: Field| i64::from(self.effects[field.0 - self.common_fields].spec.max.max(1));
        modifier.iter().map(|&(field, each)| i64::from(each).abs() * most(field)).sum()
    }

    /// The size of the largest number in a fight, from that without house rules.
    pub fn largest(&self, stock: i64) -> i64 {
        let reach = [&self.ac, &self.threshold, &self.speed, &self.attack]
            .map(|modifier| self.reach(modifier))
            .into_iter()
            .max();
        let weapons = self.weapons.iter().flat_map(|(_, lists)| lists);
        let lists = self
            .effects
            .iter()
            .map(|effect| &effect.on_gain)
            .chain([&self.on_turn, &self.on_round_end, &self.on_struck])
            .chain(weapons);
        // Full sail doubles a speed, and a vulnerability any damage.
        let largest = lists
            .flatten()
            .map(Ready::largest)
            .fold(stock.saturating_add(2 * reach.unwrap_or(0)), i64::max);
        largest.saturating_mul(1 + i64::from(self.has_defences))
    }
}
