//! Several numbers in one piece of text, such as the start ranges `150, 300, 600`.

use crate::pattern;

/// Splits the text into the text of each number. The error is a cause.
pub fn split_numbers(typed: &str) -> Result<Vec<&str>, String> {
    let doubtful = pattern!(r"(?:^|\D)((\d{1,3})[, \x{a0}](\d{3}))(?:\D|$)");
    if let Some(found) = doubtful.captures(typed) {
        let [both, first, second] = [1, 2, 3].map(|group| &found[group]);
        return Err(format!(
            "`{both}` could be two numbers or one; write `{first}, {second}` or `{first}{second}`"
        ));
    }
    let numbers = pattern!(r"(?i)[,;/]|\b(?:and|or)\b").split(typed);
    Ok(numbers.map(str::trim).filter(|number| !number.is_empty()).collect())
}
