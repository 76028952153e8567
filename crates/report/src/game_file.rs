//! What a search found, as a game file.

/// A game file, but for the path of the file that it extends, which depends on where it is put.
#[derive(Clone, Debug)]
pub struct GameFile {
    /// Paragraphs for its head.
    pub comments: Vec<String>,
    /// The name of that file, if there is one.
    pub extends: Option<String>,
    /// The rest, as TOML.
    pub text: String,
}

impl GameFile {
    /// `path_to` gives the way from the new file to another.
    pub fn write(&self, path_to: impl Fn(&str) -> String) -> String {
        let comments = Vec::from_iter(
            self.comments.iter().map(|paragraph| paragraph.replace(char::is_control, " ")),
        );
        let lines = comments.iter().flat_map(|paragraph| textwrap::wrap(paragraph, 98));
        let extends = self
            .extends
            .iter()
            .map(|file| format!("extends = {}\n", serde_json::Value::from(path_to(file))));
        lines.map(|line| format!("# {line}\n")).chain(extends).chain([self.text.clone()]).collect()
    }
}
