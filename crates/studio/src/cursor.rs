//! Finds which key of a game the cursor is on. It uses only the lexer, since the text may be half typed.

use std::ops::Range;

use toml_parser::Source;
use toml_parser::lexer::TokenKind as Token;

/// The kind of token that belongs at the cursor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slot {
    /// A name in `[square.brackets]`.
    Header,
    Key,
    Value,
}

#[derive(Debug)]
pub struct Cursor {
    pub slot: Slot,
    /// The names that lead to the cursor.
    pub path: Vec<String>,
    /// The bare word or the string that the cursor is in or just after. With neither, this range is empty.
    pub word: Range<usize>,
}

impl Cursor {
    /// Returns the cursor at a byte offset, or `None` in a comment.
    pub fn at(text: &str, offset: usize) -> Option<Self> {
        let (mut slot, mut header, mut path) = (Slot::Key, Vec::new(), Vec::new());
        // For each open bracket: whether it is a table's, and how long the path was.
        let mut open = Vec::<(bool, usize)>::new();
        let mut word = offset..offset;
        for token in Source::new(text).lex().take_while(|token| token.span().start() < offset) {
            let span = token.span().start()..token.span().end();
            match (token.kind(), slot) {
                (Token::Comment, _) if span.end >= offset => return None,
                (
                    Token::Atom
                    | Token::BasicString
                    | Token::LiteralString
                    | Token::MlBasicString
                    | Token::MlLiteralString,
                    _,
                ) => {
                    if span.end >= offset {
                        word = span;
                    } else if slot != Slot::Value {
                        path.push(text[span].trim_matches(['"', '\'']).to_owned());
                    }
                }
                (Token::LeftSquareBracket, Slot::Key) if open.is_empty() => {
                    (slot, path) = (Slot::Header, Vec::new())
                }
                (Token::RightSquareBracket, Slot::Header) => header.clone_from(&path),
                (Token::Equals, Slot::Key) => slot = Slot::Value,
                (Token::LeftSquareBracket, Slot::Value) => open.push((false, path.len())),
                (Token::LeftCurlyBracket, Slot::Value) => {
                    open.push((true, path.len()));
                    slot = Slot::Key;
                }
                (Token::Comma, _) => {
                    if let Some(&(is_table, length)) = open.last() {
                        path.truncate(length);
                        slot = if is_table { Slot::Key } else { Slot::Value };
                    }
                }
                (Token::RightSquareBracket | Token::RightCurlyBracket, _) => {
                    path.truncate(open.pop().map_or(path.len(), |(_, length)| length));
                    slot = Slot::Value;
                }
                (Token::Newline, _) if open.is_empty() => {
                    (slot, path) = (Slot::Key, header.clone())
                }
                _ => {}
            }
        }
        Some(Self { slot, path, word })
    }
}
