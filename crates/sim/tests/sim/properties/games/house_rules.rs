//! Generates a game's random house rules, as edits.

use rand::RngExt;
use seatrial_kernel::house::{Group, Scope, Trigger};
use seatrial_kernel::policy::{Language, Target};
use seatrial_kernel::{Keyword, LineContext, LineOwner, StockCondition};

use super::{EFFECTS, Generator};

const DICE: [&str; 4] = ["1d20", "2d6", "d2", "200d1000"];

impl Generator {
    /// Returns whom a line is about, and whether that is a group.
    fn recipient<L: Language>(&mut self, owner: LineOwner) -> (String, bool) {
        match owner {
            LineOwner::Nobody => return ("everyone".into(), true),
            LineOwner::Wreck if self.rng.random_bool(0.3) => return ("foe".into(), false),
            LineOwner::Ship if self.rng.random_bool(0.7) => {
                return (self.pick(&["self", "foe"]).into(), false);
            }
            _ => {}
        }
        let within = if L::HAS_DISTANCE && self.rng.random_bool(0.5) { "within N400" } else { "" };
        (format!("{} {}", self.pick(Group::NAMES), self.fill(within)), true)
    }

    fn house_line<L: Language>(&mut self, givable: &[&str], context: LineContext) -> String {
        let (whom, is_group) = self.recipient::<L>(context.owner);
        let mut house_terms = Vec::from(DICE);
        house_terms.extend(context.extra_variables());
        if is_group && !context.is_amount {
            house_terms.extend([
                "each.hp_percent",
                "each.acid",
                "each.ships",
                "each.ac",
                "each.crew",
            ]);
        }
        let line = self.line_with_terms::<L>(givable, &house_terms, (context, is_group));
        match context.owner {
            _ if context.is_amount => line,
            LineOwner::Nobody => {
                let line = line.replace("self.", "each.").replace("foe.", "each.");
                format!("{whom} {}", line.replace("distance", "round"))
            }
            _ => format!("{whom} {line}"),
        }
    }

    /// Returns the part of a line that follows whom it is about.
    fn line_with_terms<L: Language>(
        &mut self,
        givable: &[&str],
        house_terms: &[&str],
        (context, is_group): (LineContext, bool),
    ) -> String {
        let amount = match self.rng.random_range(0..4) {
            0 => self.expression::<L>(1, house_terms),
            1 => self.pick(&house_terms[..3]).into(),
            _ => self.fill("P5").replace('-', ""),
        };
        let conditions =
            L::Condition::ALL.iter().filter(|stock| stock.has_levels()).map(|stock| stock.name());
        let levelled = self.pick(&Vec::from_iter(conditions.chain(givable.iter().copied())));
        let (action, is_rare) = match self.rng.random_range(0..12) {
            _ if context.is_amount => (format!("{}{amount}", self.pick(&["", "", "0 - "])), false),
            0 | 1 => (format!("takes {amount} {}", self.pick(&["", "fire", "piercing"])), false),
            2 => (format!("heals {amount}"), false),
            3 => (format!("gains {amount} {levelled}"), false),
            4..7 => (format!("gains {}", self.pick(givable)), false),
            7 => (format!("gains {}", self.pick(L::Condition::NAMES)), false),
            8 => (format!("loses {} {levelled}", self.pick(&["", "1"])), false),
            9 => (format!("loses {amount} hands"), false),
            _ => (
                self.pick(&["surrenders", "flees", "wins"][..3 - usize::from(is_group)]).into(),
                true,
            ),
        };
        let condition = match self.rng.random_bool(0.4) {
            _ if is_rare => "if 1d20 == 1".into(),
            true => format!("if {}", self.expression::<L>(2, house_terms)),
            false => String::new(),
        };
        format!("{action} {condition}")
    }

    fn house_list<L: Language>(
        &mut self,
        key: &str,
        givable: &[&str],
        context: LineContext,
    ) -> Option<String> {
        let lines =
            (0..self.rng.random_range(1..=3)).map(|_| self.house_line::<L>(givable, context));
        Some(format!("{key}={:?}", Vec::from_iter(lines))).filter(|_| self.rng.random_bool(0.35))
    }

    /// Returns edits for a random subset of `keys`, which are separated by `;`.
    fn some_edits(&mut self, entry: &str, keys: &str) -> Vec<String> {
        self.some_of("", keys).lines().skip(1).map(|line| format!("{entry}.{line}")).collect()
    }

    /// Generates lists for some of an entry's triggers, which come from the kernel's own table of them.
    fn house_lists<L: Language>(&mut self, entry: &str, scope: Scope) -> Vec<String> {
        let triggers = Trigger::ALL.iter().filter(|trigger| trigger.row().scope == scope);
        let lists = triggers.filter_map(|trigger| {
            self.house_list::<L>(
                &format!("{entry}.{}", trigger.name()),
                &EFFECTS,
                trigger.row().context,
            )
        });
        lists.collect()
    }

    pub(super) fn house_rules<L: Language>(
        &mut self,
        weapons: [&str; 3],
        spells: &[&str],
        table: &str,
    ) -> Vec<String> {
        let mut edits = Vec::from(EFFECTS.map(|name| format!("effects.{name}={{}}")));
        if self.rng.random_bool(0.4) {
            return edits;
        }
        for (at, name) in EFFECTS.into_iter().enumerate() {
            let (entry, ways) = (format!("effects.{name}"), ["'advantage'", "'disadvantage'"]);
            let keys = format!(
                "max = {}; ac = B; threshold = N9; speed = {}; attack = B; attacks = {}; attacked = {}; mend = true; cost = P90; \
                 damage = {}; actions = {}; absorbs = true; lasts = {}",
                self.between(0, 4, 1_000).max(0),
                self.between(-1_000_000, 40, 1_000_000) * self.pick(&[1, -1]),
                self.pick(&ways),
                self.pick(&ways),
                self.between(-1_000_000, 6, 1_000_000),
                self.between(-10_000, 3, 300),
                self.between(1, 3, 1_000),
            );
            edits.extend(self.some_edits(&entry, &keys));
            edits.push(format!(
                "{entry}.stops={}",
                self.pick(&["[]", "[]", "[]", "[]", "['pilot']", "['crew']"])
            ));
            // Only the first two effects have an `on_gain`, which may give only the other two.
            edits.extend(
                self.house_list::<L>(
                    &format!("{entry}.on_gain"),
                    &EFFECTS[2..],
                    Trigger::OnGain.row().context,
                )
                .filter(|_| at < 2),
            );
            edits.extend(self.house_lists::<L>(&entry, Scope::HeldEffects));
        }
        for weapon in weapons {
            edits.extend(self.some_edits(weapon, "crit_on = 15"));
            edits.extend(self.house_lists::<L>(weapon, Scope::Weapon));
        }
        for ship in ["ships.x", "ships.y"] {
            let (effect, condition) = (self.pick(&EFFECTS), L::Condition::NAMES[0]);
            let keys = format!(
                "start_hp = 1; vital = true; immunities = ['fire']; resistances = ['piercing', 'fire']; \
                 vulnerabilities = ['bludgeoning', 'fire']; effects.{effect} = 2; effects.{condition} = 1; \
                 uses = {{ acid = N3, blaze = N3, charm = N3, dread = N3 }}; arrives = {}; \
                 never_gains = ['{}', '{}']",
                self.between(1, 4, 10_000),
                self.pick(&EFFECTS),
                self.pick(L::Condition::NAMES),
            );
            edits.extend(self.some_edits(ship, &keys));
        }
        let everyones = format!("effects.{} = 1", self.pick(&EFFECTS));
        edits.extend(self.some_edits("rules", &everyones));
        edits.extend(self.house_lists::<L>("rules", Scope::Game));
        for spell in spells {
            let context = LineContext { reads_roll: false, ..Trigger::OnHit.row().context };
            edits.extend(self.house_list::<L>(&format!("{spell}.on_hit"), &EFFECTS, context));
        }
        edits.extend(self.some_edits(table, "acid = N3; blaze = N3; dread = N3"));
        edits.extend(
            ["plain", "fussy", "standard"]
                .map(|policy| format!("policies.{policy}.target={}", self.pick(Target::NAMES))),
        );
        edits
    }
}
