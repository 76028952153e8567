//! "Did you mean" suggestions for unknown names.

use crate::tree::fold_name;

const MAX_LISTED: usize = 14;

fn sorted_words(name: &str) -> Vec<&str> {
    let mut words = Vec::from_iter(name.split(['_', ' ']));
    words.sort_unstable();
    words
}

/// Returns the known name that `typed` is most likely a typo of, by Damerau-Levenshtein distance.
pub(crate) fn nearest<'a>(
    typed: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let typed = fold_name(typed);
    let length = typed.chars().count();
    let candidates = known.into_iter().filter(|name| length < 100 && name.len() < 400);
    let scored = candidates.map(|name| {
        let folded = fold_name(name);
        let starts_alike = length.min(folded.len()) >= 3
            && (folded.starts_with(&typed) || typed.starts_with(&folded));
        let distance = strsim::damerau_levenshtein(&typed, &folded);
        // The right words in the wrong order count as one edit.
        let distance =
            if sorted_words(&typed) == sorted_words(&folded) { distance.min(1) } else { distance };
        (distance, starts_alike || strsim::jaro_winkler(&typed, &folded) > 0.82, name)
    });
    let near =
        scored.filter(|&(distance, looks_alike, _)| distance <= length.div_ceil(3) || looks_alike);
    near.min_by_key(|&(distance, ..)| distance).map(|(.., name)| name)
}

/// Joins up to `max` names with commas, and ends in an ellipsis if there are more.
pub(crate) fn abbreviated_list(names: &[&str], max: usize) -> String {
    names[..names.len().min(max)].join(", ") + if names.len() > max { ", …" } else { "" }
}

/// Returns a hint for an unknown name: the nearest known name, or else a list of the known names.
pub fn suggest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<_> = known.into_iter().collect();
    match nearest(typed, known.iter().copied()) {
        Some(name) => format!("did you mean `{name}`?"),
        None if known.is_empty() => "the game has none".into(),
        None => {
            format!("the choices are {}", abbreviated_list(&known, MAX_LISTED))
        }
    }
}
