//! Users' files, and places in them.

use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

const MOST_BYTES: u64 = 10 << 20;

#[derive(Debug)]
pub(crate) struct Source {
    pub name: String,
    pub text: String,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Arc<Self> {
        Arc::new(Self { name: name.into(), text: text.into() })
    }
}

/// Where a value was written.
#[derive(Clone, Debug, Default)]
pub(crate) enum Origin {
    Text(Arc<Source>, Range<usize>),
    /// A file, sheet or cell, in words.
    Place(Arc<str>),
    #[default]
    Nowhere,
}

impl Origin {
    pub fn place(place: impl std::fmt::Display) -> Self {
        Self::Place(place.to_string().into())
    }

    /// All of a piece of text that was typed on the command line.
    pub fn typed(name: &str, text: &str) -> Self {
        Self::Text(Source::new(name, text), 0..text.len())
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

/// The error is a cause, to follow the file's name.
pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes));
    match read {
        Err(error) => Err(format!("cannot read {}: {error}", path.display())),
        Ok(length) if length as u64 > MOST_BYTES => {
            Err(format!("{} is over the limit of 10 MB for a file", path.display()))
        }
        Ok(_) => Ok(bytes),
    }
}

pub(crate) fn decode(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Allow).decode(bytes).0.into_owned()
}
