//! The house rules that are in play in one matchup. Where there are none, every list here is empty.

use std::sync::Arc;

use super::line::{HouseLine, Verb};
use super::list::{CompiledLine, ConditionRef, LineList, ListsByTrigger};
use super::spec::{AttackMode, Effect, ShipHouseKeys, TableResult};
use super::trigger::{Scope, Trigger, TriggerLines};
use crate::condition::StockCondition;
use crate::keyword::{Keyword, keywords};
use crate::policy::{Bounds, CommonGauge, Expr, Gauge, Language, PolicyList, Subject, Variable};
use crate::ships::{Field, HP, Party};
use crate::{HouseCounter, limits};

/// Everything in a game and a matchup that can bring a house rule into play.
pub(crate) struct Sources<'g> {
    pub effects: &'g [Arc<Effect>],
    /// The levels that every ship starts with.
    pub starting_effects: &'g [(String, u32)],
    /// The names of the effects that the game's tables can give.
    pub table_effects: Vec<&'g str>,
    pub ships: Vec<&'g ShipHouseKeys>,
    /// The section of the game file that holds `weapons`.
    pub weapon_section: &'static str,
    pub weapons: Vec<(&'g str, &'g TriggerLines)>,
    pub round_limit: u32,
}

impl Sources<'_> {
    /// Lists every name that a ship can gain or lose, sorted and in lower case.
    fn reachable_names(&self) -> Vec<String> {
        let of_ships = self.ships.iter().flat_map(|ship| ship.effects.iter().chain(&ship.uses));
        let of_weapons = self.weapons.iter().flat_map(|(_, lines)| lines.iter());
        let mut waiting = self.table_effects.clone();
        waiting.extend(of_ships.chain(self.starting_effects).map(|(name, _)| name.as_str()));
        waiting.extend(of_weapons.filter_map(HouseLine::changes));
        let mut reached = Vec::new();
        while let Some(name) = waiting.pop().map(str::to_lowercase) {
            if let Err(index) = reached.binary_search(&name) {
                let lines = self.effect(&name).into_iter().flat_map(|effect| effect.lines.iter());
                waiting.extend(lines.filter_map(HouseLine::changes));
                reached.insert(index, name);
            }
        }
        reached
    }

    fn effect(&self, lower_case_name: &str) -> Option<&Arc<Effect>> {
        self.effects.iter().find(|effect| effect.name.to_lowercase() == lower_case_name)
    }
}

keywords! {
    /// The counters that each effect has, with their labels.
    EffectCounter {
        Gained = "levels gained",
        Used = "uses",
        Mended = "levels mended",
        TurnsBegun = "turns begun with it",
    }
}

/// An effect that some ship in the matchup can gain.
pub(crate) struct ActiveEffect<L: Language> {
    pub spec: Arc<Effect>,
    lower_case_name: String,
    pub field: Field,
    /// The lists of the triggers whose scope is one effect.
    pub lists: ListsByTrigger<L>,
    /// The index of the first of its counters, which are in the order of [`EffectCounter`].
    pub first_counter: usize,
}

/// The field of each effect that changes a stat, with what one level adds.
pub(crate) type Modifier = Vec<(Field, i32)>;
/// The fields of the effects that give some rolls Advantage, and of those that give them Disadvantage.
pub(crate) type ModeEffects = [Vec<Field>; 2];

pub(crate) struct HouseRules<L: Language> {
    /// The effects in the order of their names. Every ship has their fields, after the game's own.
    pub effects: Vec<ActiveEffect<L>>,
    pub ac: Modifier,
    pub threshold: Modifier,
    pub speed: Modifier,
    pub attack: Modifier,
    pub attacks: ModeEffects,
    pub attacked: ModeEffects,
    /// The fields of the effects that stop a pilot, and of those that stop a crew.
    pub stops: [Vec<Field>; 2],
    /// The lists that run only while a ship has their effect, in the order of the effects.
    pub held_lists: ListsByTrigger<L>,
    /// The name and the lists of each gun or weapon that has lines.
    pub weapons: Vec<(String, ListsByTrigger<L>)>,
    pub has_lines: bool,
    pub has_defences: bool,
    pub has_vital_ships: bool,
    /// Each counter, with the entry in the game file that it belongs to.
    pub counters: Vec<(String, HouseCounter)>,
    /// The stock conditions that a line gives, or that a ship starts with.
    given: Vec<L::Condition>,
    starting_effects: Vec<(String, u32)>,
    round_limit: u32,
}

impl<L: Language> HouseRules<L> {
    pub fn new(sources: Sources) -> Self {
        let names = sources.reachable_names();
        let specs = names.iter().filter_map(|name| Some((name, sources.effect(name)?)));
        let effects =
            Vec::from_iter(specs.zip(L::FIELD_COUNT..).map(|((name, spec), field)| ActiveEffect {
                spec: spec.clone(),
                lower_case_name: name.clone(),
                field: Field(field),
                lists: ListsByTrigger::new(),
                first_counter: 0,
            }));
        let modifier = |per_level: fn(&Effect) -> i32| {
            let all = effects.iter().map(|effect| (effect.field, per_level(&effect.spec)));
            all.filter(|(_, per_level)| *per_level != 0).collect()
        };
        let fields_where = |test: &dyn Fn(&Effect) -> bool| {
            effects.iter().filter(|effect| test(&effect.spec)).map(|effect| effect.field).collect()
        };
        let modes = [AttackMode::Advantage, AttackMode::Disadvantage];
        let mut house = Self {
            ac: modifier(|effect| effect.ac),
            threshold: modifier(|effect| effect.threshold),
            speed: modifier(|effect| effect.speed),
            attack: modifier(|effect| effect.attack),
            attacks: modes.map(|mode| fields_where(&|effect| effect.attacks == Some(mode))),
            attacked: modes.map(|mode| fields_where(&|effect| effect.attacked == Some(mode))),
            stops: [PolicyList::Pilot, PolicyList::Crew]
                .map(|part| fields_where(&|effect| effect.stops.contains(&part))),
            effects,
            held_lists: ListsByTrigger::new(),
            weapons: Vec::new(),
            has_lines: false,
            has_defences: sources.ships.iter().any(|ship| ship.has_defences()),
            has_vital_ships: sources.ships.iter().any(|ship| ship.vital),
            counters: Vec::new(),
            given: names.iter().filter_map(|name| L::Condition::named(name)).collect(),
            starting_effects: sources.starting_effects.to_vec(),
            round_limit: sources.round_limit,
        };
        for index in 0..house.effects.len() {
            let (spec, field) = (house.effects[index].spec.clone(), house.effects[index].field);
            house.effects[index].first_counter = house.counters.len();
            for label in EffectCounter::NAMES {
                house.add_counter(["effects", &spec.name], label, false);
            }
            house.effects[index].lists =
                house.compile_lists(["effects", &spec.name], &spec.lines, Some(field));
        }
        for &(name, lines) in &sources.weapons {
            if !lines.is_empty() && house.weapon(name).is_none() {
                let lists = house.compile_lists([sources.weapon_section, name], lines, None);
                house.weapons.push((name.into(), lists));
            }
        }
        house
    }

    /// `entry` is the section and the name of the effect or weapon that the counter belongs to.
    fn add_counter(&mut self, entry: [&str; 2], label: &str, is_line: bool) {
        self.counters
            .push((entry.join("."), HouseCounter { what: label.into(), is_line, counts: [0; 2] }));
    }

    /// Compiles the lists of an effect, whose `field` is given, or of a weapon. It adds to `held_lists`
    /// those that belong there, and returns the others.
    fn compile_lists(
        &mut self,
        entry: [&str; 2],
        written: &TriggerLines,
        field: Option<Field>,
    ) -> ListsByTrigger<L> {
        let mut own_lists = ListsByTrigger::new();
        for (&trigger, lines) in &written.0 {
            let lines = Vec::from_iter(
                lines.iter().filter_map(|line| self.compile_line(entry, trigger, line)),
            );
            if lines.is_empty() {
                continue;
            }
            let is_held = trigger.row().scope == Scope::HeldEffects;
            let list = LineList {
                owner: entry[1].into(),
                trigger,
                needs_levels_in: field.filter(|_| is_held),
                lines,
            };
            let lists = if is_held { &mut self.held_lists } else { &mut own_lists };
            lists[trigger].push(list);
            self.has_lines = true;
        }
        own_lists
    }

    /// Adds a line's counters, and compiles the line unless it can never run.
    fn compile_line(
        &mut self,
        entry: [&str; 2],
        trigger: Trigger,
        line: &HouseLine,
    ) -> Option<CompiledLine<L>> {
        let runs_counter = self.counters.len();
        self.add_counter(entry, &format!("{}: {}", trigger.name(), line.text), true);
        match line.verb {
            Verb::Takes(_) => self.add_counter(entry, "HP lost by that line", false),
            Verb::Heals => self.add_counter(entry, "HP healed by that line", false),
            Verb::LosesHands => self.add_counter(entry, "hands lost by that line", false),
            _ => {}
        }
        let variable =
            |name: &Arc<str>| self.variable(name, Subject::CurrentFoe, &|_, _| Bounds::ANY);
        Some(CompiledLine {
            whom: line.whom,
            verb: line.verb.resolve(|name| self.condition(name))?,
            amount: line.amount.as_ref().map(|amount| amount.fold_constants(&variable).0),
            condition: Expr::condition(&line.condition, &variable)?,
            text: line.text.clone(),
            runs_counter,
        })
    }

    /// The index of an effect among those that are in play.
    pub fn effect(&self, name: &str) -> Option<usize> {
        let name = name.to_lowercase();
        self.effects.binary_search_by(|effect| effect.lower_case_name.cmp(&name)).ok()
    }

    /// The index of a gun or weapon in `weapons`, if it has lines.
    pub fn weapon(&self, name: &str) -> Option<usize> {
        self.weapons.iter().position(|(each, _)| each == name)
    }

    fn condition(&self, name: &str) -> Option<ConditionRef<L::Condition>> {
        let stock = L::Condition::named(name).map(ConditionRef::Stock);
        stock.or_else(|| self.effect(name).map(ConditionRef::Effect))
    }

    pub fn table_result<S: Copy>(&self, result: &TableResult<S>) -> Option<ConditionRef<S>> {
        match result {
            TableResult::Stock(stock) => Some(ConditionRef::Stock(*stock)),
            TableResult::Effect(name) => self.effect(name).map(ConditionRef::Effect),
        }
    }

    /// The name by which a line of a house rule calls a condition.
    pub fn name_of(&self, condition: ConditionRef<L::Condition>) -> &str {
        match condition {
            ConditionRef::Stock(stock) => stock.name(),
            ConditionRef::Effect(effect) => &self.effects[effect].spec.name,
        }
    }

    /// The field of a condition that has levels, and the most that a house rule can bring them to.
    pub fn levels_of(&self, condition: ConditionRef<L::Condition>) -> Option<(Field, u32)> {
        match condition {
            ConditionRef::Stock(stock) => {
                stock.has_levels().then(|| (stock.field(), limits::LEVELS))
            }
            ConditionRef::Effect(effect) => {
                Some((self.effects[effect].field, self.effects[effect].spec.max))
            }
        }
    }

    /// Whether a house rule can give some ship a stock condition.
    pub fn gives(&self, stock: L::Condition) -> bool {
        self.given.contains(&stock)
    }

    #[inline]
    pub fn acts_at_round_end(&self) -> bool {
        !self.held_lists[Trigger::OnRoundEnd].is_empty()
    }

    /// Finds what a name after `self.` or `foe.` reads. An effect that is not in play has no gauge.
    pub fn gauge(&self, name: &str) -> Option<Gauge<L::Gauge>> {
        if let Some(gauge) =
            CommonGauge::named(name).map(Gauge::Common).or(L::Gauge::named(name).map(Gauge::Own))
        {
            return Some(gauge);
        }
        let has_this_gauge =
            |stock: &L::Condition| stock.spec().gauge.is_some_and(|(gauge, _)| gauge == name);
        let stock = L::Condition::ALL.iter().copied().find(has_this_gauge).map(ConditionRef::Stock);
        let (field, _) = self.levels_of(stock.or_else(|| self.condition(name))?)?;
        Some(Gauge::Levels(field))
    }

    /// Resolves a name in an expression to a variable and its bounds. `foe` says which ship `foe` is.
    pub(super) fn variable(
        &self,
        name: &str,
        foe: Subject,
        bounds: &dyn Fn(Party, Gauge<L::Gauge>) -> Bounds,
    ) -> Option<(Variable<L::Gauge>, Bounds)> {
        let (party, subject, name) = match name.split_once('.') {
            None if name == "round" => {
                return Some((Variable::Round, Bounds(1, self.round_limit.into())));
            }
            None if name == "distance" => {
                return Some((Variable::Distance(foe), Bounds::NOT_NEGATIVE));
            }
            None if name == "damage" => return Some((Variable::Damage, Bounds::NOT_NEGATIVE)),
            None => unreachable!("`{name}` has been checked to be a variable"),
            Some(("self", name)) => (Party::Me, Subject::Own, name),
            Some((_, name)) => (Party::Foe, foe, name),
        };
        let gauge = self.gauge(name)?;
        Some((Variable::Gauge(subject, gauge), bounds(party, gauge)))
    }

    /// Lists the starting values of the fields that every ship has: the game's `initial` values, with the
    /// ship's starting HP and levels.
    pub fn initial_fields(&self, ship: &ShipHouseKeys, initial: &[(Field, i64)]) -> Vec<i64> {
        let mut fields = vec![0; L::FIELD_COUNT + self.effects.len()];
        initial.iter().for_each(|&(field, value)| fields[field.0] = value);
        if let Some(hp) = ship.start_hp {
            fields[HP.0] = fields[HP.0].min(hp.into());
        }
        for (name, levels) in self.starting_effects.iter().chain(&ship.effects) {
            if let Some((Field(field), max)) =
                self.condition(name).and_then(|each| self.levels_of(each))
            {
                fields[field] = (fields[field] + i64::from(*levels)).min(max.into());
            }
        }
        fields
    }

    /// The most that effects can add to a stat, or take from it.
    pub fn max_change(&self, modifier: &Modifier) -> i64 {
        let max_levels =
            |field: Field| i64::from(self.effects[field.0 - L::FIELD_COUNT].spec.max.max(1));
        modifier
            .iter()
            .map(|&(field, per_level)| i64::from(per_level).abs() * max_levels(field))
            .sum()
    }

    /// The magnitude of the largest number in a fight, given that of the largest without house rules.
    pub fn largest(&self, stock: i64) -> i64 {
        let modifiers = [&self.ac, &self.threshold, &self.speed, &self.attack];
        let change =
            modifiers.into_iter().map(|modifier| self.max_change(modifier)).max().unwrap_or(0);
        let lists = (self.effects.iter().map(|effect| &effect.lists))
            .chain(self.weapons.iter().map(|(_, lists)| lists))
            .chain([&self.held_lists]);
        // Full Sail doubles a speed, and a vulnerability doubles any damage.
        let largest =
            lists.map(ListsByTrigger::largest).fold(stock.saturating_add(2 * change), i64::max);
        largest.saturating_mul(1 + i64::from(self.has_defences))
    }
}
