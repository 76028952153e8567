//! Did-you-mean.

use crate::tree::fold;

const MOST_LISTED: usize = 14;

fn sorted_words(name: &str) -> Vec<&str> {
    let mut words = Vec::from_iter(name.split(['_', ' ']));
    words.sort_unstable();
    words
}

/// The known name that `typed` is most likely a slip for.
pub(crate) fn nearest<'a>(
    typed: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let typed = fold(typed);
    let length = typed.chars().count();
    let alike = known.into_iter().filter(|name| length < 100 && name.len() < 400);
    let scored = alike.map(|name| {
        let folded = fold(name);
        let starts_alike = length.min(folded.len()) >= 3
            && (folded.starts_with(&typed) || typed.starts_with(&folded));
        let slips = strsim::damerau_levenshtein(&typed, &folded);
        (
            // The right words in the wrong order are one slip.
            if sorted_words(&typed) == sorted_words(&folded) { slips.min(1) } else { slips },
            starts_alike || strsim::jaro_winkler(&typed, &folded) > 0.82,
            name,
        )
    });
    let near = scored.filter(|&(slips, looks_alike, _)| slips <= length.div_ceil(3) || looks_alike);
    near.min_by_key(|&(slips, ..)| slips).map(|(.., name)| name)
}

/// A mend for an unknown name: the nearest known one, or else a list of them.
pub fn suggest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<_> = known.into_iter().collect();
    match nearest(typed, known.iter().copied()) {
        Some(name) => format!("did you mean `{name}`?"),
        None if known.is_empty() => "the game has none".into(),
        None => {
            let listed = known[..known.len().min(MOST_LISTED)].join(", ");
            format!(
                "the choices are {listed}{}",
                if known.len() > MOST_LISTED { ", …" } else { "" }
            )
        }
    }
}
