//! A project: the game file that a designer is editing, and the files that go with it.

use std::collections::{BTreeMap, HashMap};
use std::io::{self, Read};

use seatrial_config::tree::Node;
use seatrial_config::{Faults, Files, TomlEditor, UncheckedGame};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// One game that is being edited. Browsers and saved copies store this, so a change to its serialized
/// form needs a migration.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Project {
    /// The name of the game file.
    pub name: String,
    /// The text of the game file.
    pub text: String,
    /// The text of the kept version, from which changes are measured.
    pub kept: String,
    /// The text of each game file that this one extends, by name.
    #[tsify(type = "Record<string, string>")]
    #[serde(rename = "beside")]
    pub parent_files: BTreeMap<String, String>,
}

/// The bytes of files that were chosen, dropped or pasted, by name.
pub type Uploads = HashMap<String, Vec<u8>>;

impl Project {
    pub(crate) fn kept_name(&self) -> String {
        format!("kept-{}", self.name)
    }

    pub(crate) fn with_text(&self, text: String) -> Self {
        Self { text, ..self.clone() }
    }

    pub(crate) fn parse(&self) -> Result<UncheckedGame, Faults> {
        UncheckedGame::open(&self.name, self)
    }

    pub(crate) fn editor(&self) -> Result<TomlEditor<'_>, Faults> {
        TomlEditor::new(&self.text, |text| self.with_text(text.into()).parse())
    }

    /// Whether the two texts give the same keys and values, whatever their comments and layout.
    pub fn is_same_game(&self, other: &Self) -> bool {
        let (Ok(one), Ok(other)) = (self.parse(), other.parse()) else { return false };
        one.ruleset().name == other.ruleset().name
            && one.written().zip(other.written()).is_some_and(|(one, other)| is_same(one, other))
    }
}

/// Compares two values in order. A table's order matters, since it is that of a roster or of the
/// results on a die.
fn is_same(one: &Node, other: &Node) -> bool {
    match [one, other].map(|node| node.children().count()) {
        [0, 0] => one.has_same_value(other),
        [count, others] => {
            count == others
                && (one.children().zip(other.children()))
                    .all(|(one, other)| one.name == other.name && is_same(one, other))
        }
    }
}

impl Files for Project {
    fn open(&self, name: &str) -> io::Result<Box<dyn Read + '_>> {
        let own = [(self.name.clone(), &self.text), (self.kept_name(), &self.kept)];
        let text = own.into_iter().find(|(own, _)| own == name).map(|(_, text)| text);
        let absent = || io::Error::new(io::ErrorKind::NotFound, "open or drop it too");
        Ok(Box::new(text.or(self.parent_files.get(name)).ok_or_else(absent)?.as_bytes()))
    }

    /// A browser has no folders, so a path stands for the file at its end.
    fn resolve_path(&self, _within: &str, path: &str) -> String {
        path.rsplit(['/', '\\']).next().unwrap_or(path).into()
    }
}

/// A project's own files, and some uploads.
pub(crate) struct ProjectFiles<'a>(pub &'a Project, pub &'a Uploads);

impl Files for ProjectFiles<'_> {
    fn open(&self, name: &str) -> io::Result<Box<dyn Read + '_>> {
        self.0.open(name).or_else(|absent| self.1.open(name).map_err(|_| absent))
    }

    fn resolve_path(&self, within: &str, name: &str) -> String {
        self.0.resolve_path(within, name)
    }
}
