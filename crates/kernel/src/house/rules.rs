//! The house rules that are in play in one matchup. Where there are none, every list here is empty.

use std::ops::Range;
use std::sync::Arc;

use super::list::{ConditionRef, LineList, ListsByTrigger};
use super::spec::{Effect, ShipHouseKeys, TableResult};
use super::trigger::Trigger;
use crate::condition::StockCondition;
use crate::keyword::{Keyword, keywords};
use crate::policy::{Bounds, CommonGauge, Gauge, Language, Subject, Variable};
use crate::ships::{Field, HP, Party, ShipLayout};
use crate::{HouseCounter, limits};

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
    pub(super) lower_case_name: String,
    pub field: Field,
    pub timer: Option<Timer>,
    /// The lists of the triggers whose scope is one effect.
    pub lists: ListsByTrigger<L>,
    /// The index of the first of its counters, which are in the order of [`EffectCounter`].
    pub first_counter: usize,
}

/// Counts down to the end of an effect that `lasts`.
pub(crate) struct Timer {
    pub lasts: u32,
    /// The numbers of the fields that count the turns that are left, with one for each timed turn of a round.
    pub fields: Range<usize>,
    /// The index of the counter of how often the effect wears off.
    pub counter: usize,
}

/// An effect that `absorbs`.
pub(crate) struct Shield {
    /// An index into the effects that are in play.
    pub effect: usize,
    pub field: Field,
    /// The index of the counter of the HP that it absorbs.
    pub counter: usize,
}

/// A gun, a weapon or a spell that has lines, or that is ammunition.
pub(crate) struct ActiveWeapon<L: Language> {
    /// Its key in the game file, such as `guns.chain`.
    pub(super) entry: String,
    pub lists: ListsByTrigger<L>,
    /// For ammunition, the index of the counter of its shots.
    pub(super) shots_counter: Option<usize>,
}

/// One ship's shots of one kind of ammunition.
#[derive(Clone, Copy)]
pub(crate) struct AmmunitionStore {
    pub shots_left: Field,
    /// The index of the counter of the shots that are fired.
    pub counter: usize,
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
    pub damage: Modifier,
    pub actions: Modifier,
    pub attacks: ModeEffects,
    pub attacked: ModeEffects,
    /// The fields of the effects that stop a pilot, and of those that stop a crew.
    pub stops: [Vec<Field>; 2],
    /// The effects that absorb damage, in the order in which they do.
    pub shields: Vec<Shield>,
    /// The index of each effect that has a timer.
    pub timed_effects: Vec<usize>,
    /// How many fields every ship has, with those of the effects and their timers.
    pub(super) field_count: usize,

    /// The lists that run only while a ship has their effect, in the order of the effects.
    pub held_lists: ListsByTrigger<L>,
    /// The lists under `[rules]`.
    pub game_lists: ListsByTrigger<L>,
    pub weapons: Vec<ActiveWeapon<L>>,
    pub has_lines: bool,
    pub has_group_lines: bool,
    pub has_wreck_lists: bool,
    /// Whether an effect or a weapon can add to the damage of a hit.
    pub adds_damage: bool,
    pub has_defences: bool,
    pub has_vital_ships: bool,
    pub has_never_gains: bool,
    /// The most variables that any one line captures.
    pub max_captured: usize,

    /// Each counter, with the entry in the game file that it belongs to.
    pub counters: Vec<(String, HouseCounter)>,
    /// The stock conditions that a line gives, or that a ship starts with.
    pub(super) given: Vec<L::Condition>,
    /// The gauges that cannot be read, since one of the game's effects has the same name.
    pub(super) hidden_gauges: Vec<&'static str>,
    pub(super) starting_effects: Vec<(String, u32)>,
    pub(super) round_limit: u32,
}

impl<L: Language> HouseRules<L> {
    /// The index of an effect among those that are in play.
    pub fn effect(&self, name: &str) -> Option<usize> {
        let name = name.to_lowercase();
        self.effects.binary_search_by(|effect| effect.lower_case_name.cmp(&name)).ok()
    }

    /// The index in `weapons` of the entry that has this section and name, if it is there.
    pub fn weapon(&self, [section, name]: [&str; 2]) -> Option<usize> {
        self.weapons.iter().position(|weapon| weapon.entry.split_once('.') == Some((section, name)))
    }

    /// Gives a ship a field for its `shots` of some ammunition, which is found as in `weapon`.
    pub fn add_ammunition(
        &self,
        layout: &mut ShipLayout,
        entry: [&str; 2],
        shots: u32,
    ) -> AmmunitionStore {
        let counter = self.weapon(entry).and_then(|weapon| self.weapons[weapon].shots_counter);
        let counter = counter.expect("all of a ship's ammunition is in play");
        AmmunitionStore { shots_left: layout.add_field(shots.into()), counter }
    }

    /// The index of the first counter of the orders of a ship's named characters, if they have any.
    pub fn first_counter_of_orders(&self, ship: &str) -> Option<usize> {
        self.counters.iter().position(|(entry, _)| entry.strip_prefix("ships.") == Some(ship))
    }

    pub(super) fn condition(&self, name: &str) -> Option<ConditionRef<L::Condition>> {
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

    /// The lists that run when a ship gains a condition.
    #[inline]
    pub fn on_gain(&self, condition: ConditionRef<L::Condition>) -> &[LineList<L>] {
        match condition {
            ConditionRef::Stock(_) => &[],
            ConditionRef::Effect(effect) => &self.effects[effect].lists[Trigger::OnGain],
        }
    }

    /// Whether a house rule can give some ship a stock condition.
    pub fn gives(&self, stock: L::Condition) -> bool {
        self.given.contains(&stock)
    }

    /// The set of the conditions that a ship never gains, with the bit of each.
    pub fn never_gained(&self, ship: &ShipHouseKeys) -> u128 {
        let conditions = ship.never_gains.iter().filter_map(|name| self.condition(name));
        conditions.fold(0, |set, condition| set | condition.bit())
    }

    #[inline]
    pub fn acts_at_round_start(&self) -> bool {
        !(self.game_lists[Trigger::OnStart].is_empty()
            && self.game_lists[Trigger::OnRoundStart].is_empty())
    }

    /// Whether any list runs for several ships in their order of initiative.
    pub fn needs_initiative(&self) -> bool {
        self.acts_at_round_end() || self.has_wreck_lists || self.has_group_lines
    }

    #[inline]
    pub fn acts_at_round_end(&self) -> bool {
        !self.held_lists[Trigger::OnRoundEnd].is_empty()
    }

    /// Finds what a name after `self.` or `foe.` reads. An effect that is not in play has no gauge.
    pub fn gauge(&self, name: &str) -> Option<Gauge<L::Gauge>> {
        let gauge =
            CommonGauge::named(name).map(Gauge::Common).or(L::Gauge::named(name).map(Gauge::Own));
        if gauge.is_some() && !self.hidden_gauges.iter().any(|it| it.eq_ignore_ascii_case(name)) {
            return gauge;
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
            None if name == "roll" => return Some((Variable::Roll, Bounds(1, 20))),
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
        let mut fields = vec![0; self.field_count];
        for timer in self.effects.iter().flat_map(|effect| &effect.timer) {
            fields[timer.fields.clone()].fill(timer.lasts.into());
        }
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
        let modifiers =
            [&self.ac, &self.threshold, &self.speed, &self.attack, &self.damage, &self.actions];
        let shields = Vec::from_iter(self.shields.iter().map(|shield| (shield.field, 1)));
        let changes = modifiers.into_iter().chain([&shields]).map(|it| self.max_change(it));
        let change = changes.max().unwrap_or(0);
        let lists = (self.effects.iter().map(|effect| &effect.lists))
            .chain(self.weapons.iter().map(|weapon| &weapon.lists))
            .chain([&self.held_lists, &self.game_lists]);
        // Full Sail doubles a speed, and a vulnerability doubles any damage.
        let largest =
            lists.map(ListsByTrigger::largest).fold(stock.saturating_add(2 * change), i64::max);
        largest.saturating_mul(1 + i64::from(self.has_defences))
    }
}
