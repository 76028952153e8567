//! One line of a policy.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use serde::{Deserialize, Deserializer};

use super::expr::ParsedExpr;
use super::language::{Language, Order, PolicyList};
use super::parse::{LineError, LineErrorKind, Mention, NameKind, Parser};

/// One line of a policy.
#[derive(Clone, Debug)]
pub struct Line<L: Language> {
    pub(crate) order: Order<L>,
    /// The effect, the gun or the weapon that the order names, in lower case.
    pub(crate) name: Option<Arc<str>>,
    pub(crate) to: Option<ParsedExpr>,
    pub(crate) condition: Option<ParsedExpr>,
    pub(super) text: String,
}

/// Lines that differ only in spacing and letter case have the same hash.
impl<L: Language> Hash for Line<L> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.order, &self.name, &self.to, &self.condition).hash(state);
    }
}

impl<L: Language> Line<L> {
    /// Parses `ORDER [NAME] [to EXPR] [if EXPR]`, in any letter case. The caller must check that the names
    /// which the line mentions exist.
    pub fn read(list: PolicyList, text: &str) -> Result<(Self, Vec<Mention>), LineError> {
        let mut parser = Parser::new(text, false);
        if parser.peek().is_empty() {
            return parser.fail("a line needs an order");
        }
        let order = Order::all(list)
            .into_iter()
            .find(|order| order.name().eq_ignore_ascii_case(parser.peek()));
        let order = order.ok_or_else(|| parser.error(LineErrorKind::UnknownOrder))?;
        parser.advance();
        let name = match order {
            Order::Mend if parser.at_end() => None,
            Order::Mend | Order::Use => Some(parser.name(
                NameKind::Effect,
                &format!("`{}` needs the name of an effect here", order.name()),
            )?),
            _ if order.names_a_weapon() => parser.weapon()?,
            _ => None,
        };
        if !order.moves(list) && parser.peek().eq_ignore_ascii_case("to") {
            return parser.fail(&format!("`{}` takes no `to`", order.name()));
        }
        let to = parser.eat("to").then(|| parser.expression()).transpose()?;
        let (condition, mentions) = parser.finish("ORDER [to EXPR] [if EXPR]")?;
        Ok((Self { order, name, to, condition, text: text.trim().to_owned() }, mentions))
    }

    /// The line as it was typed.
    pub(crate) fn text(&self) -> &str {
        &self.text
    }
}

/// Reads one of a named character's orders, which is like a line of a crew's list.
impl<'de, L: Language> Deserialize<'de> for Line<L> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let read = Self::read(PolicyList::Crew, &String::deserialize(deserializer)?);
        read.map(|(line, _)| line).map_err(|why| serde::de::Error::custom(format!("{why:?}")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runegun::RuneGun;

    fn parse(text: &str) -> Result<Line<RuneGun>, LineError> {
        Line::read(PolicyList::Pilot, text).map(|(line, _)| line)
    }

    /// Evaluates an expression in which every variable is `reading`.
    fn value(expr: &str, reading: i64) -> i64 {
        parse(&format!("sail if {expr}")).unwrap().condition.unwrap().value(&|_| reading)
    }

    #[test]
    fn not_binds_looser_than_a_comparison() {
        assert_eq!([40, 60].map(|hp| value("not self.hp < 50", hp)), [0, 1]);
    }

    #[test]
    fn operators_bind_in_the_usual_order() {
        for (expr, expected) in [
            ("2 + 3 * 4", 14),
            ("(2 + 3) * 4", 20),
            ("10 - 3 - 2", 5),
            ("1 or 1 and 0", 1),
            ("not 0 and 0", 0),
            ("MIN(3, 2) + max(-1, -4)", 1),
            ("1 + 1 == 2 and 3 != 4 and 2 <= 2 and 2 >= 2 and 3 > 2", 1),
        ] {
            assert_eq!(value(expr, 0), expected, "{expr}");
        }
    }

    #[test]
    fn division_rounds_down_and_by_zero_is_zero() {
        let quotients =
            ["7 / 2", "-7 / 2", "7 / -2", "-7 / -2", "7 / 0"].map(|expr| value(expr, 0));
        assert_eq!(quotients, [3, -4, -4, 3, 0]);
    }

    #[test]
    fn arithmetic_saturates() {
        assert_eq!(value("round * round + 1", i64::MAX), i64::MAX);
        assert_eq!(value("round / -1", i64::MIN), i64::MAX);
    }

    #[test]
    fn nesting_is_limited_but_length_is_not() {
        let nested = |depth| format!("sail if {}1{}", "(".repeat(depth), ")".repeat(depth));
        assert!(parse(&nested(64)).is_ok());
        assert!(parse(&nested(65)).is_err());
        assert!(parse(&format!("sail if {}1", "not - ".repeat(100_000))).is_err());
        assert_eq!(
            value(&"1 + ".repeat(100_000).chars().chain(['0']).collect::<String>(), 0),
            100_000
        );
    }

    #[test]
    fn a_gun_is_named_with_quotes_or_without() {
        let gun = |text| Line::<RuneGun>::read(PolicyList::Crew, text).map(|(line, _)| line.name);
        for (line, name) in [
            ("fire if round > 1", None),
            ("FIRE Chain if round > 1", Some("chain")),
            ("fire_at_crew \"long shot\"", Some("long shot")),
            ("fire \"6\"\" if\" if 1", Some("6\" if")),
            ("fire 24pdr", Some("24pdr")),
        ] {
            assert_eq!(gun(line).unwrap().as_deref(), name, "{line}");
        }
        for (line, word) in
            [("fire long shot", "long shot"), ("fire \"long", "\""), ("reload heavy", "heavy")]
        {
            assert_eq!(&line[gun(line).unwrap_err().span], word, "{line}");
        }
    }

    #[test]
    fn a_fault_points_at_its_word() {
        for (line, word) in [
            ("sial", "sial"),
            ("sail if d20 > 1", "d20"),
            ("use if round", "if"),
            ("sail if 1 < 2 <= 3", "<="),
            ("ram to 5", "to"),
            ("sail if round = 1", "="),
            ("sail to 1.5", "1.5"),
            ("sail if (1", ""),
            ("sail if ≥", "≥"),
            ("", ""),
        ] {
            assert_eq!(&line[parse(line).unwrap_err().span], word, "{line}");
        }
    }
}
