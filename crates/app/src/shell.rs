//! Command lines, as documents give them for a reader to run.

/// Puts a command's words in order: its positional arguments come first, unless one could be taken
/// for an option.
pub fn command_words(command: &str, positional: Vec<String>, options: Vec<String>) -> Vec<String> {
    match positional.iter().any(|argument| argument.starts_with('-')) {
        true => [vec![command.into()], options, vec!["--".into()], positional].concat(),
        false => [vec![command.into()], positional, options].concat(),
    }
}

/// Joins a command's words after the program's name, with the quotes that a shell needs.
pub fn command_line(words: Vec<String>) -> String {
    let is_plain = |word: &str| {
        !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "_-+=:@./%,".contains(c))
    };
    let quote = |word: String| match shlex::try_quote(&word) {
        Ok(quoted) if !is_plain(&word) => quoted.into_owned(),
        _ => word,
    };
    format!("seatrial {}", Vec::from_iter(words.into_iter().map(quote)).join(" "))
}

/// Returns the command line that was typed, without the options that change no result.
pub fn recorded_command_line(words: &[String]) -> String {
    const ONE_WORD_OPTIONS: [&str; 5] = ["--threads=", "--out=", "-o", "--quiet", "--force"];
    let mut words = words.iter().cloned();
    let mut kept = Vec::new();
    while let Some(word) = words.next() {
        match word.as_str() {
            "--" => kept.extend([word].into_iter().chain(&mut words)),
            "--threads" | "--out" | "-o" => drop(words.next()),
            _ if ONE_WORD_OPTIONS.iter().any(|option| word.starts_with(option)) => {}
            _ => kept.push(word),
        }
    }
    command_line(kept)
}
