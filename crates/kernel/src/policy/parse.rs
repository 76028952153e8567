//! The parser that policies and house rules share, for tokens, names and expressions.

use std::ops::Range;
use std::sync::Arc;

use super::expr::{Expr, Op, ParsedExpr};
use crate::dice::Dice;
use crate::limits;

type Parsed<T> = Result<T, LineError>;

pub(crate) const ONE_THING: &str = "a line does one thing; put the next in a line of its own";
const JOINING: [&str; 5] = ["and", "or", "not", "if", "to"];

const COMPARISONS: &[(&str, Op)] = &[
    ("<", Op::Below),
    ("<=", Op::AtMost),
    ("==", Op::Equal),
    ("!=", Op::Unequal),
    (">=", Op::AtLeast),
    (">", Op::Above),
];

/// What is wrong with a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LineError {
    /// The bytes of the line that are at fault.
    pub span: Range<usize>,
    /// The kind of fault.
    pub kind: LineErrorKind,
}

/// A kind of fault in a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LineErrorKind {
    /// The first word is not an order of this list.
    UnknownOrder,
    /// The first word is not a ship or a group that a house rule can be about.
    UnknownRecipient,
    /// The second word is not a verb of a house rule.
    UnknownVerb,
    /// Two words stand where the name of an effect should.
    SplitName,
    /// Any other fault, with its description.
    Syntax(String),
}

/// A name that a line uses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mention {
    /// The bytes of the line that hold the name.
    pub span: Range<usize>,
    /// What the name must refer to.
    pub kind: NameKind,
}

/// What a name in a line must refer to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NameKind {
    /// A variable that an expression can read.
    Variable,
    /// One of a designer's effects.
    Effect,
    /// An effect, or a stock condition that has levels.
    Levels,
    /// An effect, or any stock condition.
    Gained,
    /// A gun or a weapon. Its name may be in double quotes.
    Weapon,
    /// The word `within`, which only a game with distances has.
    Within,
    /// A damage type, which can be any word.
    DamageType,
    /// Text that is allowed but seldom meant, with the warning to show.
    Warning(&'static str),
}

fn in_a_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn is_dice(word: &str) -> bool {
    let digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    word.split_once(['d', 'D'])
        .is_some_and(|(count, sides)| digits(count) && digits(sides) && !sides.is_empty())
}

/// Whether a line could hold this text as one name, and not take it for dice.
pub fn is_a_name(word: &str) -> bool {
    word.starts_with(char::is_alphabetic) && word.chars().all(in_a_name) && !is_dice(word)
}

/// Whether a line could hold the name of a gun or a weapon without quotes.
fn is_plain_weapon(name: &str) -> bool {
    !name.is_empty() && name.chars().all(in_a_name) && !JOINING.contains(&&*name.to_lowercase())
}

/// Spells the name of a gun or a weapon as a line must.
pub fn quote_weapon(name: &str) -> String {
    if is_plain_weapon(name) { name.into() } else { format!("\"{}\"", name.replace('"', "\"\"")) }
}

/// Returns the name of a gun or a weapon, given its spelling in a line.
pub fn unquote_weapon(typed: &str) -> String {
    let inner = typed.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inner.map_or(typed.into(), |inner| inner.replace("\"\"", "\"").trim().into())
}

/// The length of the quoted text that `rest` starts with, in which two quotes together stand for one.
fn quoted_length(rest: &str) -> Option<usize> {
    let mut end = 0;
    while rest[end..].starts_with('"') {
        end += 2 + rest[end + 1..].find('"')?;
    }
    Some(end)
}

pub(crate) struct Parser<'a> {
    text: &'a str,
    token: Range<usize>,
    depth: usize,
    /// How many more times the line may name dice. It is `None` in a policy, which may name none.
    rolls_left: Option<usize>,
    mentions: Vec<Mention>,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str, allows_dice: bool) -> Self {
        let mut parser = Self {
            text,
            token: 0..0,
            depth: 0,
            rolls_left: allows_dice.then_some(limits::ROLLS),
            mentions: Vec::new(),
        };
        parser.advance();
        parser
    }

    /// Whether nothing is left of the line, except perhaps a condition.
    pub fn at_end(&self) -> bool {
        self.peek().is_empty() || self.peek().eq_ignore_ascii_case("if")
    }

    /// Takes the next token as a name, and returns it in lower case.
    pub fn mention(&mut self, kind: NameKind) -> Arc<str> {
        let name = self.peek().to_lowercase().into();
        self.mentions.push(Mention { span: self.token.clone(), kind });
        self.advance();
        name
    }

    pub fn name(&mut self, kind: NameKind, if_missing: &str) -> Parsed<Arc<str>> {
        if self.at_end() || !is_a_name(self.peek()) {
            self.fail(if_missing)
        } else {
            Ok(self.mention(kind))
        }
    }

    /// Parses the name of a gun or a weapon, if one comes next, and returns it in lower case.
    pub fn weapon(&mut self) -> Parsed<Option<Arc<str>>> {
        let (word, start) = (self.peek(), self.token.start);
        if word == "\"" {
            return self.fail("a closing `\"` is missing");
        } else if !word.starts_with('"') && !is_plain_weapon(word) {
            return Ok(None);
        }
        let name = unquote_weapon(&self.mention(NameKind::Weapon));
        if !word.starts_with('"') && (self.peek() == "-" || is_plain_weapon(self.peek())) {
            let why = "a name with a space or a hyphen goes in double quotes, and a condition starts with `if`";
            let kind = LineErrorKind::Syntax(why.into());
            return Err(LineError { span: start..self.token.end, kind });
        }
        Ok(Some(name.into()))
    }

    pub fn warn(&mut self, span: Range<usize>, why: &'static str) {
        self.mentions.push(Mention { span, kind: NameKind::Warning(why) });
    }

    /// The token after the next one.
    pub fn peek_second(&self) -> &'a str {
        let mut ahead = Self { mentions: Vec::new(), token: self.token.clone(), ..*self };
        ahead.advance();
        ahead.peek()
    }

    /// Makes an error that points at the next two tokens.
    pub fn error_in_two_words(&mut self, kind: LineErrorKind) -> LineError {
        let start = self.token.start;
        self.advance();
        LineError { span: start..self.token.end, kind }
    }

    /// Parses the line's condition, if it has one, and checks that the line ends there. `form` is its syntax.
    pub fn finish(mut self, form: &str) -> Parsed<(Option<ParsedExpr>, Vec<Mention>)> {
        let condition = self.eat("if").then(|| self.expression()).transpose()?;
        match self.peek() {
            "" => Ok((condition, self.mentions)),
            "=" if self.peek_second() == ">" => self.fail("write `>=`"),
            "=" if self.peek_second() == "<" => self.fail("write `<=`"),
            "=" => self.fail("write `==` to compare"),
            "and" if condition.is_none() => self.fail(ONE_THING),
            "%" => self.fail("write a percentage with no `%`, as in `self.hp_percent < 25`"),
            _ => self.fail(&format!("the line should end here; a line is `{form}`")),
        }
    }

    pub fn peek(&self) -> &'a str {
        &self.text[self.token.clone()]
    }

    pub fn advance(&mut self) {
        let rest = self.text[self.token.end..].trim_start();
        let in_word = |c: char| in_a_name(c) || c == '.';
        let length = match rest.chars().next() {
            None => 0,
            Some(first) if in_word(first) => rest.find(|c| !in_word(c)).unwrap_or(rest.len()),
            Some('"') => quoted_length(rest).unwrap_or(1),
            Some('<' | '>' | '=' | '!') if rest[1..].starts_with('=') => 2,
            Some(first) => first.len_utf8(),
        };
        let start = self.text.len() - rest.len();
        self.token = start..start + length;
    }

    pub fn eat(&mut self, word: &str) -> bool {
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

    pub fn error(&self, kind: LineErrorKind) -> LineError {
        LineError { span: self.token.clone(), kind }
    }

    pub fn fail<T>(&self, why: &str) -> Parsed<T> {
        Err(self.error(LineErrorKind::Syntax(why.to_owned())))
    }

    fn nested(&mut self, inner: fn(&mut Self) -> Parsed<ParsedExpr>) -> Parsed<ParsedExpr> {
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
        part: fn(&mut Self) -> Parsed<ParsedExpr>,
    ) -> Parsed<ParsedExpr> {
        let (first, mut rest) = (part(self)?, Vec::new());
        while let Some(op) = self.eat_op(ops) {
            let (start, operand) = (self.token.clone(), part(self)?);
            if matches!((op, &operand), (Op::And | Op::Or, Expr::Number(2..))) {
                self.warn(start, "a number alone is always true; give each side of `and` or `or` its own comparison, or write `>=`");
            }
            rest.push((op, operand));
        }
        Ok(if rest.is_empty() { first } else { Expr::Chain(first.into(), rest.into()) })
    }

    pub fn expression(&mut self) -> Parsed<ParsedExpr> {
        self.chain(&[("or", Op::Or)], |parser| parser.chain(&[("and", Op::And)], Self::not))
    }

    fn not(&mut self) -> Parsed<ParsedExpr> {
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

    fn sum(&mut self) -> Parsed<ParsedExpr> {
        self.chain(&[("+", Op::Add), ("-", Op::Subtract)], |parser| {
            parser.chain(&[("*", Op::Multiply), ("/", Op::Divide)], Self::atom)
        })
    }

    fn atom(&mut self) -> Parsed<ParsedExpr> {
        if self.eat("-") {
            return Ok(Expr::pair(Expr::Number(0), Op::Subtract, self.nested(Self::atom)?));
        }
        if self.eat("(") {
            let inner = self.nested(Self::expression)?;
            return self.expect(")").map(|()| inner);
        }
        if let Some(op) = self.eat_op(&[("min", Op::Min), ("max", Op::Max)]) {
            self.expect("(")?;
            let left = self.nested(Self::expression)?;
            self.expect(",")?;
            let right = self.nested(Self::expression)?;
            return self.expect(")").map(|()| Expr::pair(left, op, right));
        }
        let word = self.peek();
        let atom = if is_dice(word) {
            match word.parse::<Dice>() {
                _ if self.rolls_left == Some(0) => {
                    return self
                        .fail(&format!("a line may roll dice at most {} times", limits::ROLLS));
                }
                _ if self.rolls_left.is_none() => {
                    return self.fail("only a house rule can roll dice; a policy cannot");
                }
                Ok(dice) => {
                    self.rolls_left = self.rolls_left.map(|left| left - 1);
                    Expr::Dice(dice.into())
                }
                Err(why) => return self.fail(&why.to_string()),
            }
        } else if word.starts_with(|c: char| c.is_ascii_digit()) {
            match word.parse() {
                Ok(number) => Expr::Number(number),
                Err(_) => return self.fail("this is not a whole number of at most 18 digits"),
            }
        } else if word.starts_with(char::is_alphabetic) && !JOINING.contains(&&*word.to_lowercase())
        {
            return Ok(Expr::Read(self.mention(NameKind::Variable)));
        } else {
            return self.fail("a number, a variable or a `(` is missing here");
        };
        self.advance();
        Ok(atom)
    }
}
