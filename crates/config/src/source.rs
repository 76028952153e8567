//! Places in what users wrote.

use std::ops::Range;
use std::sync::Arc;

/// A game file, or a piece of a command line.
#[derive(Debug)]
pub struct Source {
    /// What messages call it.
    pub name: String,
    /// All of it.
    pub text: String,
}

impl Source {
    /// One that many places can share.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Arc<Self> {
        Arc::new(Self { name: name.into(), text: text.into() })
    }
}

/// Where a value was written.
#[derive(Clone, Debug, Default)]
pub enum Origin {
    /// Some bytes of a text.
    Text(Arc<Source>, Range<usize>),
    /// A file, sheet or cell, in words.
    Place(Arc<str>),
    /// No place that a user could look at.
    #[default]
    Nowhere,
}

impl Origin {
    /// See [`Origin::Place`].
    pub fn place(place: impl std::fmt::Display) -> Self {
        Self::Place(place.to_string().into())
    }

    /// All of a piece of text that was typed on the command line.
    pub fn typed(name: &str, text: &str) -> Self {
        Self::Text(Source::new(name, text), 0..text.len())
    }

    /// What was typed there, if that is known.
    pub(crate) fn text(&self) -> &str {
        if let Self::Text(source, span) = self { &source.text[span.clone()] } else { "" }
    }

    pub(crate) fn is_in(&self, name: &str) -> bool {
        matches!(self, Self::Text(source, _) if source.name == name)
    }

    /// Narrows to `part` of `text`, the string that was written here. A string that was written
    /// with escapes cannot be found, and is pointed at whole.
    pub fn within(&self, text: &str, part: Range<usize>) -> Self {
        if let Self::Text(source, span) = self
            && let Some(at) = source.text[span.clone()].find(text)
        {
            return Self::Text(
                source.clone(),
                span.start + at + part.start..span.start + at + part.end,
            );
        }
        self.clone()
    }
}
