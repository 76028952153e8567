//! Puts a line of a policy into words, for a reader who does not know the policy language.

use std::sync::Arc;

use super::expr::{Expr, Op, ParsedExpr};
use super::gauge_words::GaugeWords::{self, Amount, Count, Flag};
use super::language::{CommonGauge, Language, Order};
use super::line::Line;
use crate::condition::StockCondition;
use crate::keyword::Keyword;

impl<L: Language> Line<L> {
    /// Says what the line's order does, in words that can follow "the pilot" or "the crew".
    pub(super) fn describe_order(&self) -> String {
        match (self.order, self.name.as_deref()) {
            (Order::Pilot(order), _) => L::PILOT_WORDS[order.index()].into(),
            (Order::Crew(order), None) => L::CREW_WORDS[order.index()].into(),
            (Order::Crew(order), Some(weapon)) => {
                format!("{} with {weapon}", L::CREW_WORDS[order.index()])
            }
            (Order::MendStock(stock), _) => stock.spec().mending.unwrap_or_default().1.into(),
            (Order::Mend, effect) => format!("mends {}", effect.unwrap_or("any effect")),
            (Order::Use, effect) => format!("uses {}", effect.unwrap_or_default()),
        }
    }

    /// Says what the whole line does, in the same manner.
    pub(super) fn describe(&self) -> String {
        let mut words = self.describe_order();
        match &self.to {
            Some(Expr::Number(0)) => words += " toward the foe",
            Some(to) => words += &format!(" to {} from the foe", amount::<L>(to, " ft")),
            None => {}
        }
        if let Some(condition) = &self.condition {
            words += &format!(" if {}", clause::<L>(condition));
        }
        words
    }
}

/// A variable that reads one ship.
struct ShipVariable<'a> {
    /// The ship as a subject, and as an owner.
    pronouns: [&'static str; 2],
    gauge: &'a str,
    words: GaugeWords<'a>,
}

impl<'a> ShipVariable<'a> {
    fn of<L: Language>(expr: &'a ParsedExpr) -> Option<Self> {
        let Expr::Read(name) = expr else { return None };
        let (ship, gauge) = name.split_once('.')?;
        let pronouns = if ship == "self" { ["it", "its"] } else { ["the foe", "the foe's"] };
        let of_condition = |condition: &L::Condition| {
            let (name, [_, plural]) = condition.spec().gauge?;
            (name == gauge || condition.name() == gauge).then_some(Count(plural))
        };
        let words = CommonGauge::named(gauge)
            .map(|common| *common.row())
            .or_else(|| L::Gauge::named(gauge).map(|own| L::GAUGE_WORDS[own.index()]))
            .or_else(|| L::Condition::ALL.iter().find_map(of_condition));
        // Any other name is that of an effect.
        Some(Self { pronouns, gauge, words: words.unwrap_or(Count(gauge)) })
    }

    fn as_amount(&self) -> String {
        let [subject, owner] = self.pronouns;
        match self.words {
            Amount(noun, _) => format!("{owner} {noun}"),
            Count(noun) => format!("{owner} count of {noun}"),
            Flag([_, yes]) => format!("(1 if {subject} {yes})"),
        }
    }

    /// Says that the variable is 0, or that it is not, unless that reads best as a comparison.
    fn as_clause(&self, is_zero: bool) -> Option<String> {
        let predicate = match self.words {
            Amount(..) => return None,
            Count(noun) => format!("has {} {noun}", if is_zero { "no" } else { "any" }),
            Flag(predicates) => predicates[usize::from(!is_zero)].into(),
        };
        Some(format!("{} {predicate}", self.pronouns[0]))
    }
}

/// Returns the words for a comparison, or `None` for any other operation.
fn comparison_words(op: Op) -> Option<&'static str> {
    Some(match op {
        Op::Below => "is less than",
        Op::AtMost => "is at most",
        Op::Equal => "is",
        Op::Unequal => "is not",
        Op::AtLeast => "is at least",
        Op::Above => "is more than",
        _ => return None,
    })
}

/// Whether an expression is true or false, as opposed to an amount.
fn is_logical(expr: &ParsedExpr) -> bool {
    let is_logical = |op: Op| matches!(op, Op::And | Op::Or) || comparison_words(op).is_some();
    matches!(expr, Expr::Chain(_, rest) if rest.iter().all(|&(op, _)| is_logical(op)))
}

fn unit<L: Language>(expr: &ParsedExpr) -> &str {
    match (expr, ShipVariable::of::<L>(expr)) {
        (_, Some(ShipVariable { words: Amount(_, unit), .. })) => unit,
        (Expr::Read(name), _) if &**name == "distance" => " ft",
        (Expr::Chain(first, rest), _) if matches!(rest[..], [(Op::Min | Op::Max, _)]) => {
            unit::<L>(first)
        }
        _ => "",
    }
}

/// Words an expression as an amount. A plain number is followed by `unit`.
fn amount<L: Language>(expr: &ParsedExpr, unit: &str) -> String {
    let term = |term: &ParsedExpr, unit| match term {
        Expr::Chain(..) if !is_logical(term) => format!("({})", amount::<L>(term, unit)),
        _ => amount::<L>(term, unit),
    };
    match expr {
        Expr::Number(number) => format!("{number}{unit}"),
        Expr::Read(name) => {
            ShipVariable::of::<L>(expr).map_or(format!("the {name}"), |ship| ship.as_amount())
        }
        Expr::Chain(..) if is_logical(expr) => format!("(1 if {})", clause::<L>(expr)),
        Expr::Chain(first, rest) => {
            rest.iter().fold(term(first, unit), |left, (op, right)| match op {
                Op::Min => format!("the lesser of {left} and {}", term(right, unit)),
                Op::Max => format!("the greater of {left} and {}", term(right, unit)),
                Op::Multiply => left + " times " + &term(right, ""),
                Op::Divide => left + " divided by " + &term(right, ""),
                Op::Subtract => left + " minus " + &term(right, unit),
                _ => left + " plus " + &term(right, unit),
            })
        }
        Expr::Dice(_) | Expr::Within(..) => unreachable!("a policy as it was typed has neither"),
    }
}

/// Words an expression as a statement that is true when the expression is.
fn clause<L: Language>(expr: &ParsedExpr) -> String {
    let Expr::Chain(first, rest) = expr else {
        return comparison::<L>(expr, Op::Unequal, &Expr::Number(0));
    };
    let operand = |operand: &Expr<Arc<str>>| match operand {
        Expr::Chain(_, inner) if matches!(inner[0].0, Op::And | Op::Or) => {
            format!("({})", clause::<L>(operand))
        }
        _ => clause::<L>(operand),
    };
    match rest[0] {
        (op @ (Op::And | Op::Or), _) => {
            let operands = [&**first].into_iter().chain(rest.iter().map(|(_, right)| right));
            Vec::from_iter(operands.map(operand)).join(if op == Op::And { " and " } else { " or " })
        }
        (op, ref right) if is_logical(expr) => comparison::<L>(first, op, right),
        _ => comparison::<L>(expr, Op::Unequal, &Expr::Number(0)),
    }
}

fn comparison<L: Language>(left: &ParsedExpr, op: Op, right: &ParsedExpr) -> String {
    let [left_ship, right_ship] = [left, right].map(ShipVariable::of::<L>);
    if matches!((op, right), (Op::Equal | Op::Unequal | Op::Above, Expr::Number(0))) {
        if op == Op::Equal && is_logical(left) {
            return format!("it is not true that ({})", clause::<L>(left));
        } else if let Some(clause) =
            left_ship.as_ref().and_then(|ship| ship.as_clause(op == Op::Equal))
        {
            return clause;
        }
    }
    let right = match left_ship.zip(right_ship) {
        Some((left, right)) if left.gauge == right.gauge && right.pronouns[0] != "it" => {
            right.pronouns[1].into()
        }
        _ => amount::<L>(right, unit::<L>(left)),
    };
    format!("{} {} {right}", amount::<L>(left, ""), comparison_words(op).unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::policy::PolicyList::{self, Crew, Pilot};
    use crate::runegun::RuneGun;
    use crate::vessel::Vessel;

    fn describe<L: Language>(list: PolicyList, line: &str) -> String {
        Line::<L>::read(list, line).unwrap().0.describe()
    }

    #[test]
    fn a_line_reads_as_a_sentence() {
        for (list, line, words) in [
            (Pilot, "full_sail to 0", "goes at full sail toward the foe"),
            (
                Pilot,
                "evade to foe.range + 10",
                "evades to the foe's normal range plus 10 ft from the foe",
            ),
            (
                Pilot,
                "board if self.crew > foe.crew",
                "boards if its number of hands is more than the foe's",
            ),
            (
                Pilot,
                "flee if min(self.hp_percent, 90) <= 50",
                "flees if the lesser of its share of HP left and 90 is at most 50%",
            ),
            (
                Pilot,
                "ram if not (round < 2 or distance >= 60)",
                "rams if it is not true that (the round is less than 2 or the distance is at least 60 ft)",
            ),
            (
                Crew,
                "patch_breach if foe.fires and not self.frost",
                "patches a breach if the foe has any fires and it has no frost",
            ),
            (
                Crew,
                "mend frost if (self.hp + 1) / 2",
                "mends frost if (its HP plus 1) divided by 2 is not 0",
            ),
        ] {
            assert_eq!(describe::<RuneGun>(list, line), words);
        }
        assert_eq!(
            describe::<Vessel>(
                Pilot,
                "ability if not self.can_teleport or (foe.grappled and round == 1)"
            ),
            "uses the ship's ability if it cannot teleport or (the foe is grappled and the round is 1)"
        );
    }
}
