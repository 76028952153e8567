//! Reads one line of a policy.

use std::ops::Range;

use super::expr::{Expr, Op};
use super::{Line, LineError, Order, Problem, Variable};
use crate::limits;

type Parsed<T> = Result<T, LineError>;

const COMPARISONS: &[(&str, Op)] = &[
    ("<", Op::Below),
    ("<=", Op::AtMost),
    ("==", Op::Equal),
    ("!=", Op::Unequal),
    (">=", Op::AtLeast),
    (">", Op::Above),
];

impl<O: Order, V: Variable> Line<O, V> {
    /// Reads `ORDER [to EXPR] [if EXPR]`, in any letter case.
    pub fn parse(text: &str) -> Parsed<Self> {
        let mut parser = Parser { text, token: 0..0, depth: 0, variables: V::all() };
        parser.advance();
        if parser.peek().is_empty() {
            return parser.fail("a line needs an order");
        }
        let order = O::named(parser.peek()).ok_or_else(|| parser.error(Problem::UnknownOrder))?;
        parser.advance();
        if !order.moves() && parser.peek().eq_ignore_ascii_case("to") {
            return parser.fail(&format!("`{}` takes no `to`", order.name()));
        }
        let to = parser.eat("to").then(|| parser.or()).transpose()?;
        let condition = parser.eat("if").then(|| parser.or()).transpose()?;
        match parser.peek() {
            "" => Ok(Self { order, to, condition, text: text.trim().to_owned() }),
            "=" => parser.fail("write `==` to compare"),
            _ => parser.fail("the line should end here; a line is `ORDER [to EXPR] [if EXPR]`"),
        }
    }
}

struct Parser<'a, V> {
    text: &'a str,
    token: Range<usize>,
    depth: usize,
    variables: Vec<(String, V)>,
}

impl<V: Variable> Parser<'_, V> {
    fn peek(&self) -> &str {
        &self.text[self.token.clone()]
    }

    fn advance(&mut self) {
        let rest = self.text[self.token.end..].trim_start();
        let in_word = |c: char| c.is_alphanumeric() || c == '_' || c == '.';
        let length = match rest.chars().next() {
            None => 0,
            Some(first) if in_word(first) => rest.find(|c| !in_word(c)).unwrap_or(rest.len()),
            Some('<' | '>' | '=' | '!') if rest[1..].starts_with('=') => 2,
            Some(first) => first.len_utf8(),
        };
        let start = self.text.len() - rest.len();
        self.token = start..start + length;
    }

    fn eat(&mut self, word: &str) -> bool {
        let found = self.peek().eq_ignore_ascii_case(word);
        if found {
            self.advance();
        }
        found
    }

    fn eat_op(&mut self, ops: &[(&str, Op)]) -> Option<Op> {
        ops.iter().find(|(word, _)| self.eat(word)).map(|&(_, op)| op)
    }

    fn expect(&mut self, word: &str) -> Parsed<()> {
        if self.eat(word) { Ok(()) } else { self.fail(&format!("a `{word}` is missing here")) }
    }

    fn error(&self, problem: Problem) -> LineError {
        LineError { span: self.token.clone(), problem }
    }

    fn fail<T>(&self, why: &str) -> Parsed<T> {
        Err(self.error(Problem::Syntax(why.to_owned())))
    }

    fn nested(&mut self, inner: fn(&mut Self) -> Parsed<Expr<V>>) -> Parsed<Expr<V>> {
        if self.depth == limits::DEPTH {
            return self.fail(&format!("an expression may be at most {} deep", limits::DEPTH));
        }
        self.depth += 1;
        let expr = inner(self);
        self.depth -= 1;
        expr
    }

    fn chain(
        &mut self,
        ops: &[(&str, Op)],
        part: fn(&mut Self) -> Parsed<Expr<V>>,
    ) -> Parsed<Expr<V>> {
        let (first, mut rest) = (part(self)?, Vec::new());
        while let Some(op) = self.eat_op(ops) {
            rest.push((op, part(self)?));
        }
        Ok(if rest.is_empty() { first } else { Expr::Chain(Box::new(first), rest) })
    }

    fn or(&mut self) -> Parsed<Expr<V>> {
        self.chain(&[("or", Op::Or)], |parser| parser.chain(&[("and", Op::And)], Self::not))
    }

    fn not(&mut self) -> Parsed<Expr<V>> {
        if self.eat("not") {
            return Ok(Expr::pair(self.nested(Self::not)?, Op::Equal, Expr::Number(0)));
        }
        let left = self.sum()?;
        let Some(op) = self.eat_op(COMPARISONS) else { return Ok(left) };
        let right = self.sum()?;
        if COMPARISONS.iter().any(|(word, _)| *word == self.peek()) {
            return self.fail("comparisons do not chain; join two with `and`");
        }
        Ok(Expr::pair(left, op, right))
    }

    fn sum(&mut self) -> Parsed<Expr<V>> {
        self.chain(&[("+", Op::Add), ("-", Op::Subtract)], |parser| {
            parser.chain(&[("*", Op::Multiply), ("/", Op::Divide)], Self::atom)
        })
    }

    fn atom(&mut self) -> Parsed<Expr<V>> {
        if self.eat("-") {
            return Ok(Expr::pair(Expr::Number(0), Op::Subtract, self.nested(Self::atom)?));
        }
        if self.eat("(") {
            let inner = self.nested(Self::or)?;
            return self.expect(")").map(|()| inner);
        }
        if let Some(op) = self.eat_op(&[("min", Op::Min), ("max", Op::Max)]) {
            self.expect("(")?;
            let left = self.nested(Self::or)?;
            self.expect(",")?;
            let right = self.nested(Self::or)?;
            return self.expect(")").map(|()| Expr::pair(left, op, right));
        }
        let word = self.peek();
        let atom = if word.starts_with(|c: char| c.is_ascii_digit()) {
            match word.parse() {
                Ok(number) => Expr::Number(number),
                Err(_) => return self.fail("this is not a whole number of at most 18 digits"),
            }
        } else if word.starts_with(char::is_alphabetic) {
            let known = self.variables.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
            Expr::Read(known.ok_or_else(|| self.error(Problem::UnknownVariable))?.1)
        } else {
            return self.fail("a number, a variable or a `(` is missing here");
        };
        self.advance();
        Ok(atom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runegun::{PilotOrder, Variable as Reading};

    fn parse(text: &str) -> Parsed<Line<PilotOrder, Reading>> {
        Line::parse(text)
    }

    /// Every variable reads as `reading`.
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
    fn a_fault_points_at_its_word() {
        for (line, word) in [
            ("sial", "sial"),
            ("sail if self.hpp > 1", "self.hpp"),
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
