//! The game that a search proposes, as a game file.

/// A game file whose `extends` path is not yet fixed, since that depends on where it is written.
#[derive(Clone, Debug)]
pub struct GameFile {
    /// Paragraphs for the comment at the top of the file.
    pub comments: Vec<String>,
    /// The name of the file that this one extends, if there is one.
    pub extends: Option<String>,
    /// The rest of the file, as TOML.
    pub text: String,
    /// The name of a policy that the file adds, if training showed it to beat the written ones.
    pub better_policy: Option<String>,
}

impl GameFile {
    /// Returns the whole file. `path_to` gives another file's path relative to this one.
    pub fn to_toml(&self, path_to: impl Fn(&str) -> String) -> String {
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
