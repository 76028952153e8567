//! From TOML to values.

use std::ops::Range;
use std::sync::Arc;

use regex_lite::Regex;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::brackets::{Unclosed, unclosed};
use crate::source::{Origin, Source};
use crate::tree::{Node, Scalar, Table, Value, insert_new};
use crate::{Fault, Faults, pattern};

pub(crate) const BACKSLASH: &str = "in \"double quotes\", a backslash starts a code such as \\t; write a path with /, as in \"base/test.toml\"";

/// For a line that is not TOML.
fn mend(line: &str) -> String {
    let line = line.split(" #").next().unwrap_or("").trim();
    let rewritten = |pattern: &Regex, with: &str| {
        pattern.is_match(line).then(|| pattern.replace_all(line, with))
    };
    if line.contains(['“', '”', '‘', '’']) {
        "use straight quotes (\"), not the curly ones of a word processor".into()
    } else if line.contains('\\') {
        BACKSLASH.into()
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
    /// What `text` means after the `=` of `--set`.
    pub fn read(text: &str) -> Self {
        Node::typed(&Source::new("", text), 0..text.len()).scalar()
    }
}

impl Node {
    /// All that can be read of a file. `faults` gets what cannot.
    pub(crate) fn parse_file(source: &Arc<Source>, faults: &mut Faults) -> Self {
        let (table, errors) = DeTable::parse_recoverable(&source.text);
        let mut next_line = 0;
        let mut errors: Vec<_> =
            errors.iter().map(|error| (error.span().unwrap_or(0..0), error)).collect();
        errors.sort_by_key(|(span, _)| span.start);
        let unclosed = errors.first().and_then(|_| unclosed(&source.text));
        // The parser's complaints from there on only follow from that slip.
        errors.retain(|(span, _)| {
            unclosed.as_ref().is_none_or(|slip| span.start < slip.trusted_until())
        });
        for (span, error) in errors {
            // The parser's later complaints about a line follow from its first.
            if span.start < next_line {
                continue;
            }
            let rest = source.text.get(span.start..).unwrap_or("");
            let line = rest.split('\n').next().unwrap_or("");
            next_line = span.start + line.len() + 1;
            let before = source.text.get(..span.start).and_then(|text| text.rsplit('\n').next());
            let help = mend(&format!("{}{line}", before.unwrap_or("")));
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

    /// A TOML value, or else a bare string.
    pub fn typed(source: &Arc<Source>, span: Range<usize>) -> Self {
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
            DeValue::Boolean(switch) => Value::Switch(*switch),
            DeValue::Datetime(date) => Value::Text(date.to_string().into()),
            DeValue::Float(real) => Value::Real(real.as_str().parse().unwrap_or(f64::NAN)),
            DeValue::Integer(whole) => i64::from_str_radix(whole.as_str(), whole.radix())
                .map_or(Value::Real(f64::INFINITY), Value::Whole),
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
