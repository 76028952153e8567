//! Several numbers in one piece of text, such as the start ranges `150, 300, 600`.

use crate::pattern;

/// Splits the text into the text of each number. The error is a cause.
pub fn split_numbers(typed: &str) -> Result<Vec<&str>, String> {
    let doubtful = pattern!(r"(?:^|\D)((\d{1,3})[, \x{a0}](\d{3}))(?:\D|$)");
    if let Some(found) = pattern!(r"(?i)\d,\d{1,2} ?[km]\b|\.\d{3},\d+").find(typed) {
        let found = found.as_str();
        return Err(format!(
            "the comma in `{found}` could be decimal or part two numbers; write whole numbers, as in `150, 1500`"
        ));
    }
    if let Some(found) = doubtful.captures(typed) {
        let [both, first, second] = [1, 2, 3].map(|group| &found[group]);
        return Err(format!(
            "`{both}` could be two numbers or one; write `{first}, {second}` or `{first}{second}`"
        ));
    }
    // A remark in brackets parts nothing, and nor does the stroke of a unit such as `ft/round`.
    let marks = pattern!(r"(?i)\([^)]*\)|/ *[a-z]+|([,;/]|\b(?:and|or)\b)").captures_iter(typed);
    let (mut numbers, mut start) = (Vec::new(), 0);
    for separator in marks.filter_map(|found| found.get(1)) {
        numbers.push(&typed[start..separator.start()]);
        start = separator.end();
    }
    numbers.push(&typed[start..]);
    Ok(numbers.into_iter().map(str::trim).filter(|number| !number.is_empty()).collect())
}
