//! Finds a bracket that is never closed. A TOML parser notices that only later, and then reports every line.

use std::ops::Range;

use toml_parser::Source;
use toml_parser::lexer::TokenKind;

pub(crate) enum Unclosed {
    /// The span of an opening bracket, and the closing bracket that it lacks.
    Bracket(Range<usize>, char),
    /// A string between brackets that lacks its closing quote, and so takes in the rest of its line.
    Quote(Range<usize>),
}

impl Unclosed {
    /// Returns the offset after which the parser's errors are only consequences of this one.
    pub fn trusted_until(&self) -> usize {
        match self {
            Self::Bracket(span, _) => span.start,
            Self::Quote(span) => span.end + 1,
        }
    }
}

/// Returns the first bracket or string that is left open.
pub(crate) fn unclosed(text: &str) -> Option<Unclosed> {
    let mut open = Vec::new();
    for token in Source::new(text).lex() {
        let span = token.span().start()..token.span().end();
        match token.kind() {
            TokenKind::LeftSquareBracket => open.push((span, ']')),
            TokenKind::LeftCurlyBracket => open.push((span, '}')),
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => match open.pop() {
                Some((opener, closer)) if !text[span].starts_with(closer) => {
                    return Some(Unclosed::Bracket(opener, closer));
                }
                _ => {}
            },
            TokenKind::BasicString | TokenKind::LiteralString if !open.is_empty() => {
                let quote = &text[span.start..][..1];
                if span.len() == 1 || !text[span.clone()].ends_with(quote) {
                    return Some(Unclosed::Quote(span));
                }
            }
            _ => {}
        }
    }
    open.into_iter().next().map(|(opener, closer)| Unclosed::Bracket(opener, closer))
}
