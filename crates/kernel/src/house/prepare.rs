//! Finds the house rules that are in play in one matchup, gives them fields and counters, and compiles their lines.

use std::cell::RefCell;
use std::sync::Arc;

use super::line::{EACH, HouseLine, Recipient, Verb};
use super::list::{CompiledLine, LineList, ListsByTrigger, PerShip};
use super::rules::{ActiveEffect, ActiveWeapon, EffectCounter, HouseRules, Shield, Timer};
use super::sources::{ShipSource, Sources, WeaponSource};
use super::spec::{AttackMode, Effect};
use super::trigger::{Scope, Trigger};
use super::trigger_lines::TriggerLines;
use crate::keyword::Keyword;
use crate::policy::{Bounds, Expr, Language, ParsedExpr, PolicyList, Subject, Variable};
use crate::ships::Field;
use crate::{HouseCounter, LineOwner};

impl<L: Language> HouseRules<L> {
    pub fn new(sources: Sources<L>) -> Self {
        let mut house = Self::without_lists(&sources);
        for index in 0..house.effects.len() {
            house.prepare_effect(index);
        }
        sources.weapons().for_each(|weapon| house.prepare_weapon(weapon));
        sources.ships.iter().for_each(|ship| house.add_counters_of_orders(ship));
        house.game_lists = house.compile_lists(&["rules"], sources.game_lines, None);
        house.has_wreck_lists = !house.held_lists[Trigger::OnWreck].is_empty();
        house.adds_damage |= !house.damage.is_empty();
        house
    }

    fn without_lists(sources: &Sources<L>) -> Self {
        let names = sources.reachable_names();
        let specs = names.iter().filter_map(|name| Some((name, sources.effect(name)?)));
        let effects =
            Vec::from_iter(specs.zip(L::FIELD_COUNT..).map(|((name, spec), field)| ActiveEffect {
                spec: spec.clone(),
                lower_case_name: name.clone(),
                field: Field(field),
                timer: None,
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
        let ships = || sources.ships.iter().map(|ship| ship.keys);
        Self {
            ac: modifier(|effect| effect.ac),
            threshold: modifier(|effect| effect.threshold),
            speed: modifier(|effect| effect.speed),
            attack: modifier(|effect| effect.attack),
            damage: modifier(|effect| effect.damage),
            actions: modifier(|effect| effect.actions),
            attacks: modes.map(|mode| fields_where(&|effect| effect.attacks == Some(mode))),
            attacked: modes.map(|mode| fields_where(&|effect| effect.attacked == Some(mode))),
            stops: [PolicyList::Pilot, PolicyList::Crew]
                .map(|part| fields_where(&|effect| effect.stops.contains(&part))),
            field_count: L::FIELD_COUNT + effects.len(),
            effects,
            shields: Vec::new(),
            timed_effects: Vec::new(),
            held_lists: ListsByTrigger::new(),
            game_lists: ListsByTrigger::new(),
            weapons: Vec::new(),
            has_lines: false,
            has_group_lines: false,
            has_wreck_lists: false,
            adds_damage: false,
            has_defences: ships().any(|ship| ship.has_defences()),
            has_vital_ships: ships().any(|ship| ship.vital),
            has_never_gains: ships().any(|ship| !ship.never_gains.is_empty()),
            max_captured: 0,
            counters: Vec::new(),
            given: names.iter().filter_map(|name| L::Condition::named(name)).collect(),
            hidden_gauges: (L::UNRESERVED_GAUGES.iter().copied())
                .filter(|name| sources.effect(name).is_some())
                .collect(),
            starting_effects: sources.starting_effects.to_vec(),
            round_limit: sources.round_limit,
        }
    }

    fn prepare_effect(&mut self, index: usize) {
        let (spec, field) = (self.effects[index].spec.clone(), self.effects[index].field);
        let entry = ["effects", &spec.name];
        self.effects[index].first_counter = self.counters.len();
        for label in EffectCounter::NAMES {
            self.add_counter(&entry, label, false);
        }
        if spec.absorbs {
            let counter = self.add_counter(&entry, "HP absorbed", false);
            self.shields.push(Shield { effect: index, field, counter });
        }
        if let Some(lasts) = spec.lasts {
            let counter = self.add_counter(&entry, "times that it wore off", false);
            let first_field = self.field_count;
            self.field_count += L::TIMED_TURNS;
            self.effects[index].timer =
                Some(Timer { lasts, fields: first_field..self.field_count, counter });
            self.timed_effects.push(index);
        }
        self.effects[index].lists = self.compile_lists(&entry, &spec.lines, Some(field));
    }

    fn prepare_weapon(&mut self, &WeaponSource { entry, lines, is_ammunition }: &WeaponSource) {
        if (is_ammunition || !lines.is_empty()) && self.weapon(entry).is_none() {
            let shots_counter =
                is_ammunition.then(|| self.add_counter(&entry, "shots fired", false));
            let lists = self.compile_lists(&entry, lines, None);
            self.adds_damage |= !lists[Trigger::ExtraDamage].is_empty();
            self.weapons.push(ActiveWeapon { entry: entry.join("."), lists, shots_counter });
        }
    }

    fn add_counters_of_orders(&mut self, ship: &ShipSource<L>) {
        let mut officers = ship.officers.iter().filter(|it| !it.orders.is_empty()).peekable();
        if officers.peek().is_none() || self.first_counter_of_orders(ship.name).is_some() {
            return;
        }
        for officer in officers {
            for line in officer.orders {
                let label = format!("orders of {}: {}", officer.name, line.text());
                self.add_counter(&["ships", ship.name], &label, true);
            }
        }
    }

    /// Returns the index of the new counter. `entry` is the key in the game file that it belongs to.
    fn add_counter(&mut self, entry: &[&str], label: &str, is_line: bool) -> usize {
        self.counters
            .push((entry.join("."), HouseCounter { what: label.into(), is_line, counts: [0; 2] }));
        self.counters.len() - 1
    }

    /// Compiles the lists of an entry, and is given its `field` if it is an effect. It adds to `held_lists`
    /// those that belong there, and returns the others.
    fn compile_lists(
        &mut self,
        entry: &[&str],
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
            self.has_lines = true;
            for line in &lines {
                self.has_group_lines |= matches!(line.recipient, Recipient::Several(..));
                self.max_captured = self.max_captured.max(line.captured.len());
            }
            let row = trigger.row();
            let is_held = row.scope == Scope::HeldEffects;
            // A ship's list stops as soon as its foe is out, even if no line reads that ship.
            let stops_with_foe = row.context.owner == LineOwner::Ship && lines.len() > 1;
            let list = LineList {
                owner: entry[entry.len() - 1].into(),
                trigger,
                needs_levels_in: field.filter(|_| is_held),
                has_foe: row.is_within_an_attack()
                    || stops_with_foe
                    || lines.iter().any(|line| line.uses_foe || matches!(line.verb, Verb::Wins)),
                lines,
            };
            let lists = if is_held { &mut self.held_lists } else { &mut own_lists };
            lists[trigger].push(list);
        }
        own_lists
    }

    /// Adds a line's counters, and compiles the line unless it can never run.
    fn compile_line(
        &mut self,
        entry: &[&str],
        trigger: Trigger,
        line: &HouseLine,
    ) -> Option<CompiledLine<L>> {
        let runs_counter =
            self.add_counter(entry, &format!("{}: {}", trigger.name(), line.text), true);
        let amount_label = match line.verb {
            Verb::Takes(_) => Some("HP lost by that line"),
            Verb::Heals => Some("HP healed by that line"),
            Verb::LosesHands => Some("hands lost by that line"),
            _ => None,
        };
        amount_label.map(|label| self.add_counter(entry, label, false));

        let reads_each = |expr: &Option<ParsedExpr>| {
            expr.as_ref().is_some_and(|expr| expr.reads(&|name| name.starts_with(EACH)))
        };
        let per_ship =
            PerShip { condition: reads_each(&line.condition), amount: reads_each(&line.amount) };
        let captured = RefCell::default();
        let [for_condition, for_amount] = [per_ship.condition, per_ship.amount].map(|per_ship| {
            let (house, captured) = (&*self, per_ship.then_some(&captured));
            move |name: &Arc<str>| house.line_variable(name, captured)
        });
        Some(CompiledLine {
            recipient: line.recipient,
            verb: line.verb.resolve(|name| self.condition(name))?,
            amount: line.amount.as_ref().map(|amount| amount.fold_constants(&for_amount).0),
            condition: Expr::condition(&line.condition, &for_condition)?,
            per_ship,
            captured: captured.take(),
            uses_foe: line.uses_foe(),
            text: line.text.clone(),
            runs_counter,
        })
    }

    /// Resolves a name in a line. While an expression is worked out for each ship of a group, that ship is the
    /// acting one. So whatever else the expression reads of ships is added to `captured`, to be read beforehand.
    fn line_variable(
        &self,
        name: &str,
        captured: Option<&RefCell<Vec<Variable<L::Gauge>>>>,
    ) -> Option<(Variable<L::Gauge>, Bounds)> {
        if let Some(gauge) = name.strip_prefix(EACH) {
            return Some((Variable::Gauge(Subject::Own, self.gauge(gauge)?), Bounds::ANY));
        }
        let (variable, bounds) = self.variable(name, Subject::CurrentFoe, &|_, _| Bounds::ANY)?;
        let (Some(captured), Variable::Gauge(..) | Variable::Distance(_)) = (captured, variable)
        else {
            return Some((variable, bounds));
        };
        let mut captured = captured.borrow_mut();
        let index = captured.iter().position(|known| *known == variable).unwrap_or_else(|| {
            captured.push(variable);
            captured.len() - 1
        });
        Some((Variable::Captured(index), bounds))
    }
}
