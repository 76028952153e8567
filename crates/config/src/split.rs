//! Splits typed text into the items of a list.

use std::ops::Range;

use crate::pattern;

/// Splits `text` at each `separator` that is outside quotes and brackets.
pub fn split_top_level(text: &str, separator: char) -> Vec<Range<usize>> {
    let (mut spans, mut start) = (Vec::new(), 0);
    let (mut quote, mut depth, mut escaped) = (None, 0_usize, false);
    for (at, c) in text.char_indices() {
        // An apostrophe inside a word is a letter, as in Queen's.
        let opens = c == '"' || (c == '\'' && !text[..at].ends_with(char::is_alphanumeric));
        match (quote, c) {
            _ if std::mem::take(&mut escaped) => {}
            (Some('"'), '\\') => escaped = true,
            (Some(open), _) => quote = (c != open).then_some(open),
            (None, _) if opens => quote = Some(c),
            (None, '[' | '{') => depth += 1,
            (None, ']' | '}') => depth = depth.saturating_sub(1),
            (None, _) if c == separator && depth == 0 => {
                spans.push(start..at);
                start = at + c.len_utf8();
            }
            _ => {}
        }
    }
    spans.push(start..text.len());
    spans
}

/// Splits a list of numbers, such as the start ranges `150, 300, 600`. It fails if a comma could be
/// part of a number.
pub fn split_numbers(typed: &str) -> Result<Vec<&str>, String> {
    let ambiguous = pattern!(r"(?:^|\D)((\d{1,3})[, \x{a0}](\d{3}))(?:\D|$)");
    if let Some(found) = pattern!(r"(?i)\d,\d{1,2} ?[km]\b|\.\d{3},\d+").find(typed) {
        let found = found.as_str();
        return Err(format!(
            "the comma in `{found}` could be decimal or part two numbers; write whole numbers, as in `150, 1500`"
        ));
    }
    if let Some(found) = ambiguous.captures(typed) {
        let [both, first, second] = [1, 2, 3].map(|group| &found[group]);
        return Err(format!(
            "`{both}` could be two numbers or one; write `{first}, {second}` or `{first}{second}`"
        ));
    }
    // Do not split inside a remark in brackets, or at the slash of a unit such as `ft/round`.
    let marks = pattern!(r"(?i)\([^)]*\)|/ *[a-z]+|([,;/]|\b(?:and|or)\b)").captures_iter(typed);
    let (mut numbers, mut start) = (Vec::new(), 0);
    for separator in marks.filter_map(|found| found.get(1)) {
        numbers.push(&typed[start..separator.start()]);
        start = separator.end();
    }
    numbers.push(&typed[start..]);
    Ok(numbers.into_iter().map(str::trim).filter(|number| !number.is_empty()).collect())
}
