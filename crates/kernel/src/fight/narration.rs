//! The parts of a replay's text that every game shares. A replay has one duel, in the first lane.

use super::damage::HitResult;
use super::matchup::{MatchupData, ShipTemplate};
use super::state::Fight;
use crate::dice::{Check, Reason, Roll, RollMode};
use crate::game::ShipSnapshot;
use crate::keyword::Keyword;
use crate::lanes::{Col, Lanes};
use crate::narrator::{Narrator, Who};
use crate::policy::Language;
use crate::ships::Party::{self, Foe, Me};
use crate::ships::{Field, HP, POSITION};

impl<'a, L: Lanes, M: MatchupData> Fight<'a, L, M> {
    /// Only a single lane can be narrated, so the compiler drops all narration from wider copies of the rules.
    #[inline]
    pub fn narrator(&self) -> Option<&Narrator<'a>> {
        self.narrator.as_ref().filter(|_| L::COUNT == 1)
    }

    /// Identifies a party, or a named character aboard it.
    pub fn who(&self, party: Party, officer: Option<usize>) -> Who<'a> {
        let officer = officer.map(|officer| self.template_in(0, party).officer_name(officer));
        Who { seat: self.ships.seat(0, party), officer }
    }

    /// Identifies whoever is acting.
    pub fn actor(&self) -> Who<'a> {
        self.who(Me, (self.acting_hand.lane(0) as usize).checked_sub(1))
    }

    /// Says what the crew did with some actions, if it `spent` any.
    #[inline(always)]
    pub fn narrate_crew_action<T: AsRef<str>>(
        &self,
        spent: Col<L>,
        description: impl FnOnce() -> T,
    ) {
        if let Some(narrator) = self.narrator().filter(|_| spent.lane(0) > 0) {
            narrator.crew_action(self.actor(), description().as_ref(), spent.lane(0));
        }
    }

    /// Says what a house rule did to a party.
    #[inline(always)]
    pub(super) fn narrate_effect_on(&self, party: Party, description: impl FnOnce() -> String) {
        if let Some(narrator) = self.narrator() {
            narrator.detail(format!(
                "{} {}",
                narrator.name(self.ships.seat(0, party)),
                description()
            ));
        }
    }

    /// Gives the replay a frame, which shows every ship as it stands between turns.
    #[inline(always)]
    pub fn emit_frame(&self) {
        let Some(narrator) = self.narrator() else { return };
        (narrator.frame)(&mut (0..self.seating.ships()).map(|seat| ShipSnapshot {
            name: narrator.name(seat),
            side: narrator.letters[self.seating.side_of(seat) as usize],
            hp: self.ships.hp_in_or_to_come(0, seat).max(0),
            full_hp: self.template_at(seat).layout().full_hp.into(),
            position: M::Language::HAS_DISTANCE.then(|| self.ships.get_at_seat(0, seat, POSITION)),
            fate: match self.ships.is_to_come(0, seat) {
                true => Some("still to come"),
                false => narrator.fate_if_afloat(seat),
            },
        }));
    }

    /// The HP that a party will have left once some are `taken`.
    pub fn hp_after(&self, party: Party, taken: Col<L>) -> i64 {
        (self.ships.get_in(0, party, HP) - taken.lane(0)).max(0)
    }

    /// Describes a hit on a party called `ship`, before its HP are taken. `what` is the kind of damage.
    pub fn describe_hit(&self, ship: &str, party: Party, what: &str, hit: HitResult<L>) -> String {
        let (damage, hp) = (hit.damage.lane(0), self.hp_after(party, hit.taken));
        match hit.taken.lane(0) {
            0 if hit.immune.contains(0) => format!("{damage} {what}, to which {ship} is immune"),
            0 if hit.absorbed.contains(0) => {
                format!("{damage} {what}, and none of it reaches {ship}")
            }
            0 => format!("{damage} {what} bounces off {ship}"),
            taken if taken != damage => {
                format!("{damage} {what}: {ship} takes {taken}, {hp} HP left")
            }
            _ => format!("{damage} {what}: {ship} has {hp} HP left"),
        }
    }

    pub fn describe_check(&self, check: Check) -> String {
        self.describe_d20(check, "DC", if check.passed() { "succeeds" } else { "fails" })
    }

    /// Describes an attack roll, whose `check` has the target's AC as its DC.
    pub fn describe_attack(
        &self,
        check: Check,
        [hit, critical]: [bool; 2],
        damage: &Roll,
    ) -> String {
        let result = match (hit, critical) {
            (false, _) => "misses".into(),
            (true, false) => format!("hits for {}", damage.notation(false)),
            (true, true) => format!("a CRITICAL hit for {}", damage.notation(true)),
        };
        self.describe_d20(check, "AC", &result)
    }

    fn describe_d20(&self, check: Check, against: &str, result: &str) -> String {
        let Check { face, mode, bonus, dc, .. } = check;
        let [advantage, disadvantage] = [0, 1].map(|way| self.reasons(check, way).join(" and "));
        let why = match mode {
            RollMode::Advantage => format!(" (with Advantage from {advantage})"),
            RollMode::Disadvantage => format!(" (with Disadvantage from {disadvantage})"),
            RollMode::Plain if advantage.is_empty() => String::new(),
            RollMode::Plain => {
                format!(" (Advantage from {advantage} cancels Disadvantage from {disadvantage})")
            }
        };
        format!("d20 {face}{bonus:+} = {} against {against} {dc}, {result}{why}", face + bonus)
    }

    /// Names the reasons for a roll's Advantage, if `way` is 0, or for its Disadvantage, if it is 1.
    fn reasons(&self, check: Check, way: usize) -> Vec<&str> {
        let names = check.reasons.iter(way).flat_map(|reason| match reason {
            Reason::OwnEffect => self.held_effects(Me, &self.house.attacks[way]),
            Reason::FoesEffect => self.held_effects(Foe, &self.house.attacked[way]),
            _ => vec![reason.name()],
        });
        names.collect()
    }

    /// Names the effects that a party has levels of, among those with these fields.
    pub(super) fn held_effects(&self, party: Party, fields: &[Field]) -> Vec<&str> {
        let is_held = |field| fields.contains(&field) && self.ships.get_in(0, party, field) > 0;
        let held = self.house.effects.iter().filter(|effect| is_held(effect.field));
        held.map(|effect| &*effect.spec.name).collect()
    }
}
