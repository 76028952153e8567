//! Splits one line of a stat block into labels and values.

use seatrial_config::pattern;
use seatrial_config::spelling::means_none;

use super::markdown::Line;
use crate::grid::{IsKnown, starts_with_number};
use crate::headers::normalize_header;
use crate::labels;

const MAX_LABEL_WORDS: usize = 4;

/// A label with its value, such as `Speed: 120 ft`.
#[derive(Clone)]
pub(super) struct Field {
    pub label: String,
    pub value: String,
    /// The index of the line that the field is on.
    pub line: usize,
    /// Whether the label is the header of a key, or is usual in rulebooks.
    pub is_known: bool,
}

impl Field {
    pub fn normalized_label(&self) -> String {
        normalize_header(&self.label)
    }
}

pub(super) fn is_a_label(words: &str, is_known: IsKnown) -> bool {
    is_known(words) || labels::RULEBOOK_ONLY.contains(&&*normalize_header(words))
}

/// Trims the bullets and punctuation that separate a phrase from its neighbours.
pub(super) fn trim_punctuation(text: &str) -> &str {
    let text = text.trim_start_matches(['•', ':']).trim();
    let trimmed = text.trim_end_matches(['.', ',', ';', ':', '·', '|', ' ', '\t']);
    let undashed = trimmed.trim_end_matches(['–', '—']).trim_end_matches(" -").trim_end();
    // A dash alone is a value.
    if undashed.is_empty() { trimmed } else { undashed }
}

/// Where each phrase of a line starts: with bold type, or after punctuation that is outside brackets and
/// ends no abbreviation.
fn phrase_starts(line: &Line) -> Vec<usize> {
    let marks = pattern!(r"\([^()]*\)|(?i:\b(?:min|max)\. )|[.;,:·|–—] +| - +|\s\s+|\t")
        .find_iter(&line.text);
    let ends =
        marks.filter(|mark| !mark.as_str().starts_with(['(', 'm', 'M'])).map(|mark| mark.end());
    let first = line.text.len() - line.text.trim_start_matches([' ', '•']).len();
    let mut starts =
        Vec::from_iter(ends.chain([first]).chain(line.bold.iter().map(|[start, _]| *start)));
    starts.sort_unstable();
    starts.dedup();
    starts
}

/// The label that a phrase starts with, if any. `rest` runs to the end of the line, and `bold` is the length
/// of the bold type at its start.
fn leading_label<'a>(
    rest: &'a str,
    bold: Option<usize>,
    is_first: bool,
    is_known: IsKnown,
) -> Option<&'a str> {
    if !rest.starts_with(char::is_alphabetic) {
        return None;
    }
    let is_short = |label: &str| label.split_whitespace().count() <= MAX_LABEL_WORDS;
    let rest = &rest[..rest.char_indices().nth(200).map_or(rest.len(), |(at, _)| at)];
    if let Some((label, value)) = bold.and_then(|length| rest.split_at_checked(length)) {
        let value = value.trim_start_matches([' ', ':', '\u{a0}']);
        // A bold phrase with a full stop opens a paragraph, and one before brackets is a title.
        let is_marked = match label.trim_end().ends_with('.') {
            true => is_a_label(label, is_known) && starts_with_number(value),
            false => is_a_label(label, is_known) || !value.starts_with('('),
        };
        let is_whole = !label.trim_end_matches([':', ' ']).contains(':');
        if is_marked && is_whole && is_short(label) && !value.is_empty() {
            return Some(label);
        }
    }
    let before_a_colon =
        pattern!(r"^((?i:min\. |max\. )?(?:[^.;,:·|–—\t()]|\.\S|\([^():]*\))+?\.?) ?:")
            .captures(rest)
            .and_then(|found| found.get(1))
            .map(|label| label.as_str())
            .filter(|label| is_short(label) && !label.contains("  ") && !label.contains(" - "));
    if let Some(label) = before_a_colon.filter(|label| is_a_label(label, is_known)) {
        return Some(label);
    }
    // With no colon or bold type, only a label that is known can be told from its value.
    let spaces = Vec::from_iter(rest.match_indices([' ', '\u{a0}']).take(MAX_LABEL_WORDS));
    let bare = spaces.into_iter().rev().map(|(at, _)| rest.split_at(at)).find(|(label, value)| {
        (is_first || label.starts_with(char::is_uppercase))
            && !label.contains(|c: char| c.is_ascii_digit() || ",;:\t".contains(c))
            && could_be_value(label, value.trim())
            && is_a_label(label, is_known)
    });
    bare.map(|(label, _)| label).or(before_a_colon)
}

/// Whether some text could be the value of a label that has no colon.
fn could_be_value(label: &str, value: &str) -> bool {
    let takes_words = pattern!(r"(?i)^(base|policy|crew type|hull|role|ram|ability|guns|weapons)$");
    starts_with_number(value)
        || means_none(value)
        || (takes_words.is_match(label) && pattern!(r"^[a-z]\w*(,? \w+){0,3}$").is_match(value))
        || pattern!(r"(?i)^(fly|swim|sail|walk) \d").is_match(value)
        || pattern!(r"(?i)(immunities|resistances|vulnerabilities|^size|^saving throws)$")
            .is_match(label)
}

/// Splits a line such as `Skiff. Speed: 120 ft. AC: 13.` into its opening words and its fields.
pub(super) fn split_fields<'a>(line: &'a Line, is_known: IsKnown) -> (&'a str, Vec<Field>) {
    let (text, mut labels) = (&*line.text, Vec::<(usize, &str)>::new());
    for start in phrase_starts(line) {
        let after_last = labels.last().map_or(0, |(start, label)| start + label.len());
        let bold = line.bold.binary_search_by_key(&start, |[start, _]| *start).ok();
        let bold = bold.map(|at| line.bold[at][1] - start);
        let is_first = labels.is_empty() && text[..start].trim_matches([' ', '•']).is_empty();
        if start < after_last {
            continue;
        }
        let Some(label) = leading_label(&text[start..], bold, is_first, is_known) else { continue };
        // In `Speed: fly: 60`, the second label is part of the first one's value.
        let is_a_value = labels.last().is_some_and(|(_, last)| {
            trim_punctuation(&text[after_last..start]).is_empty()
                && is_a_label(last, is_known)
                && !is_a_label(label, is_known)
        });
        labels.extend((!is_a_value).then_some((start, label)));
    }
    let ends = labels.iter().skip(1).map(|(start, _)| *start).chain([text.len()]);
    let mut fields = Vec::from_iter(labels.iter().zip(ends).map(|(&(start, label), end)| Field {
        label: trim_punctuation(label).into(),
        value: trim_punctuation(text[start + label.len()..end].trim_start()).into(),
        line: line.index,
        is_known: is_a_label(trim_punctuation(label), is_known),
    }));
    let mut opening = labels.first().map_or(text.len(), |(start, _)| *start);
    // In `Tern: AC 14`, what looks like a label with no value is the name.
    if let [first, _, ..] = &fields[..]
        && !first.is_known
        && !first.value.contains(char::is_alphanumeric)
    {
        fields.remove(0);
        opening = labels[1].0;
    }
    (trim_punctuation(&text[..opening]), fields)
}
