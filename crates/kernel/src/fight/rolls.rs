//! A d20 roll in words, with the reasons for its Advantage and Disadvantage.

use super::Party::{Foe, Me};
use super::{Battle, Fight};
use crate::Word;
use crate::dice::{Check, Edge, Reason, Roll};
use crate::lanes::Lanes;

impl<L: Lanes, B: Battle> Fight<'_, L, B> {
    pub fn tell_check(&self, check: Check) -> String {
        self.tell_d20(check, "DC", if check.passed() { "succeeds" } else { "fails" })
    }

    /// The check's DC is the target's AC.
    pub fn tell_attack(&self, check: Check, [hit, critical]: [bool; 2], damage: &Roll) -> String {
        let result = match (hit, critical) {
            (false, _) => "misses".into(),
            (true, false) => format!("hits for {}", damage.told(false)),
            (true, true) => format!("a CRITICAL hit for {}", damage.told(true)),
        };
        self.tell_d20(check, "AC", &result)
    }

    fn tell_d20(&self, check: Check, against: &str, result: &str) -> String {
        let Check { face, edge, bonus, dc, .. } = check;
        let [helping, hindering] = [0, 1].map(|way| self.reasons(check, way).join(" and "));
        let why = match edge {
            Edge::Advantage => format!(" (with Advantage from {helping})"),
            Edge::Disadvantage => format!(" (with Disadvantage from {hindering})"),
            Edge::Plain if helping.is_empty() => String::new(),
            Edge::Plain => {
                format!(" (Advantage from {helping} cancels Disadvantage from {hindering})")
            }
        };
        format!("d20 {face}{bonus:+} = {} against {against} {dc}, {result}{why}", face + bonus)
    }

    fn reasons(&self, check: Check, way: usize) -> Vec<&str> {
        let named = check.reasons.each(way).flat_map(|reason| {
            let (party, tipping) = match reason {
                Reason::OwnEffect => (Me, &self.house.attacks[way]),
                Reason::FoesEffect => (Foe, &self.house.attacked[way]),
                _ => return vec![reason.name()],
            };
            let effects = self.house.effects.iter().filter(|effect| {
                tipping.contains(&effect.field) && self.cell(0, party, effect.field) > 0
            });
            effects.map(|effect| &*effect.spec.name).collect()
        });
        named.collect()
    }
}
