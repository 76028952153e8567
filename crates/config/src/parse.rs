//! Parses TOML into [`Node`]s, with hints for common syntax errors.

use std::ops::Range;
use std::sync::Arc;

use regex_lite::Regex;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::brackets::{Unclosed, unclosed};
use crate::source::{Origin, Source};
use crate::split::split_top_level;
use crate::tree::{Node, Scalar, Table, Value, insert_new};
use crate::{Fault, Faults, pattern};

pub(crate) const BACKSLASH_HINT: &str = "in \"double quotes\", a backslash starts a code such as \\t; write a path with /, as in \"base/test.toml\"";

/// Returns a hint for a line that is not valid TOML.
fn syntax_hint(line: &str) -> String {
    let line = line.split(" #").next().unwrap_or("").trim();
    let rewritten = |pattern: &Regex, with: &str| {
        pattern.is_match(line).then(|| pattern.replace_all(line, with))
    };
    if line.contains(['“', '”', '‘', '’']) {
        "use straight quotes (\"), not the curly ones of a word processor".into()
    } else if line.contains('\\') {
        BACKSLASH_HINT.into()
    } else if let Some(line) =
        rewritten(pattern!(r#"^(\[+\w+\.)([^"'\]]*[^\w"'\]-][^"'\]]*)(\]+)$"#), "$1\"$2\"$3")
    {
        format!("a name with a space or a mark in it goes in quotes: {line}")
    } else if pattern!(r"= *\d{1,3}([, ]\d{3})+$").is_match(line) {
        format!(
            "a number has no commas or spaces: {}",
            pattern!(r"(\d)[, ](\d)").replace_all(line, "$1$2")
        )
    } else if let Some(line) = rewritten(pattern!(r"^([\w.]+) +(\w+ *=.*)$"), "${1}_$2") {
        format!("a key has `_` for a space: {line}")
    } else if let Some(line) =
        rewritten(pattern!(r#"^([\w.]+ *= *)([^"'\[{ ][^"'\[{]*)$"#), "$1\"$2\"")
    {
        format!("text and dice go in quotes: {line}")
    } else {
        "a line is `key = value` or `[section]`, and text and dice go in \"quotes\"".into()
    }
}

impl Scalar {
    /// Parses text as the value after the `=` of `--set`.
    pub fn parse(text: &str) -> Self {
        Node::parse_str("", text).to_scalar()
    }
}

impl Node {
    /// Parses as much of a file as it can, and adds the syntax errors to `faults`.
    pub(crate) fn parse_file(source: &Arc<Source>, faults: &mut Faults) -> Self {
        let (table, errors) = DeTable::parse_recoverable(&source.text);
        let mut next_line = 0;
        let mut errors: Vec<_> =
            errors.iter().map(|error| (error.span().unwrap_or(0..0), error)).collect();
        errors.sort_by_key(|(span, _)| span.start);
        let unclosed = errors.first().and_then(|_| unclosed(&source.text));
        // The parser's errors after an unclosed bracket are only its consequences.
        errors.retain(|(span, _)| {
            unclosed.as_ref().is_none_or(|unclosed| span.start < unclosed.trusted_until())
        });
        for (span, error) in errors {
            // The parser's later errors on a line are consequences of its first.
            if span.start < next_line {
                continue;
            }
            let rest = source.text.get(span.start..).unwrap_or("");
            let line = rest.split('\n').next().unwrap_or("");
            next_line = span.start + line.len() + 1;
            let before = source.text.get(..span.start).and_then(|text| text.rsplit('\n').next());
            let help = syntax_hint(&format!("{}{line}", before.unwrap_or("")));
            let origin = source.text.get(span.clone()).map(|_| Origin::Text(source.clone(), span));
            let origin = origin.unwrap_or_else(|| Origin::place(&source.name));
            faults.push(
                Fault::at(&origin, format!("this is not valid TOML: {}", error.message()))
                    .help(help),
            );
        }
        if let Some(Unclosed::Bracket(span, closer)) = unclosed {
            let message = format!("this is not valid TOML: this bracket has no closing `{closer}`");
            let fault = Fault::at(&Origin::Text(source.clone(), span), message);
            faults.push(fault.help(format!("add `{closer}` after the last thing that it holds")));
        }
        Self::from_toml(&Spanned::new(0..0, DeValue::Table(table.into_inner())), source, 0, faults)
    }

    /// Parses a span of `source` as a TOML value, or else takes it as an unquoted string.
    pub fn parse_value(source: &Arc<Source>, span: Range<usize>) -> Self {
        let text = &source.text[span.clone()];
        let start = span.start + text.len() - text.trim_start().len();
        let mut faults = Faults::default();
        let toml = DeValue::parse(text.trim())
            .ok()
            .map(|value| Self::from_toml(&value, source, start, &mut faults));
        toml.filter(|_| faults.is_empty()).unwrap_or_else(|| {
            Self::new("", Value::Text(text.trim().into()), &Origin::Text(source.clone(), span))
        })
    }

    /// Parses all of `text` as [`Node::parse_value`] does. Messages call that text `source_name`.
    pub fn parse_str(source_name: &str, text: &str) -> Self {
        Self::parse_value(&Source::new(source_name, text), 0..text.len())
    }

    /// Parses a dotted key into a node for each of its names. The nodes have origins, but no values.
    pub(crate) fn parse_key(source: &Arc<Source>, key: Range<usize>) -> Vec<Self> {
        let step = |span: Range<usize>| {
            let span = key.start + span.start..key.start + span.end;
            let unquoted = Self::parse_value(source, span.clone());
            let name = unquoted.as_text().unwrap_or(&source.text[span.clone()]).trim();
            Self::new(name, Value::Invalid, &Origin::Text(source.clone(), span))
        };
        split_top_level(&source.text[key.clone()], '.').into_iter().map(step).collect()
    }

    fn from_toml(
        value: &Spanned<DeValue>,
        source: &Arc<Source>,
        offset: usize,
        faults: &mut Faults,
    ) -> Self {
        let at = |span: Range<usize>| {
            Origin::Text(source.clone(), span.start + offset..span.end + offset)
        };
        let converted = match value.get_ref() {
            DeValue::String(text) => Value::Text(text.as_ref().into()),
            DeValue::Boolean(flag) => Value::Bool(*flag),
            DeValue::Datetime(date) => Value::Text(date.to_string().into()),
            DeValue::Float(real) => Value::Float(real.as_str().parse().unwrap_or(f64::NAN)),
            DeValue::Integer(whole) => i64::from_str_radix(whole.as_str(), whole.radix())
                .map_or(Value::Float(f64::INFINITY), Value::Integer),
            DeValue::Array(items) => {
                items.iter().map(|item| Self::from_toml(item, source, offset, faults)).collect()
            }
            DeValue::Table(entries) => {
                let mut entries: Vec<_> = entries.iter().collect();
                entries.sort_by_key(|(key, _)| key.span().start);
                let mut table = Table::new();
                for (key, entry) in entries {
                    let node = Self::from_toml(entry, source, offset, faults);
                    let node = Self {
                        name: key.get_ref().trim().into(),
                        name_origin: at(key.span()),
                        ..node
                    };
                    insert_new(&mut table, node, faults);
                }
                table.into()
            }
        };
        Self::new("", converted, &at(value.span()))
    }
}
