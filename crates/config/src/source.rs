//! Locations in what users wrote.

use std::ops::Range;
use std::sync::Arc;

/// A game file, or a piece of a command line.
#[derive(Debug)]
pub struct Source {
    /// The name that messages give to the source.
    pub name: String,
    /// The whole text.
    pub text: String,
}

impl Source {
    /// Creates a source that many origins can share.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Arc<Self> {
        Arc::new(Self { name: name.into(), text: text.into() })
    }
}

/// Where a value was written.
#[derive(Clone, Debug, Default)]
pub enum Origin {
    /// A range of bytes in a source.
    Text(Arc<Source>, Range<usize>),
    /// A file, sheet or cell, in words.
    Place(Arc<str>),
    /// No place that a user could look at.
    #[default]
    Nowhere,
}

impl Origin {
    /// Creates an [`Origin::Place`].
    pub fn place(place: impl std::fmt::Display) -> Self {
        Self::Place(place.to_string().into())
    }

    /// Creates an origin that covers all of one argument from the command line.
    pub fn argument(name: &str, text: &str) -> Self {
        Self::Text(Source::new(name, text), 0..text.len())
    }

    /// Returns the text at this origin, or an empty string if it is not in a source.
    pub(crate) fn text(&self) -> &str {
        if let Self::Text(source, span) = self { &source.text[span.clone()] } else { "" }
    }

    pub(crate) fn is_in(&self, name: &str) -> bool {
        matches!(self, Self::Text(source, _) if source.name == name)
    }

    /// Narrows this origin to the range `part` of `text`, the string that was written here. A string
    /// that was written with escapes cannot be found, and then the origin stays as it is.
    pub fn narrow(&self, text: &str, part: Range<usize>) -> Self {
        if let Self::Text(source, span) = self
            && let Some(at) = source.text[span.clone()].find(text)
        {
            let start = span.start + at;
            return Self::Text(source.clone(), start + part.start..start + part.end);
        }
        self.clone()
    }
}
