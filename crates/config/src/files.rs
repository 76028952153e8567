//! Where users' files come from: a disk, a page, or a test.

use std::collections::HashMap;
use std::io::{self, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use crate::fault::Faults;

const MOST_BYTES: u64 = 10 << 20;

/// A source of files, each known by a name.
pub trait Files {
    /// Starts to read one.
    fn open(&self, name: &str) -> io::Result<Box<dyn Read + '_>>;

    /// The name of the file that is meant when the file `within` says `name`.
    fn beside(&self, _within: &str, name: &str) -> String {
        name.into()
    }

    /// The same for any two names of one file.
    fn identity(&self, name: &str) -> String {
        name.into()
    }

    /// Called once, when every input has been read and before any fight, with what was understood
    /// and what is doubtful. Faults, such as a result that would replace an input, join those of the inputs.
    fn all_read(&self, _notes: &[String], _warnings: &[String]) -> Result<(), Faults> {
        Ok(())
    }
}

impl dyn Files + '_ {
    /// Whether there is a file of this name, readable or not.
    pub fn has(&self, name: &str) -> bool {
        self.open(name).err().is_none_or(|error| error.kind() != io::ErrorKind::NotFound)
    }

    /// All of a file. The error names the file and the cause.
    pub fn bytes(&self, name: &str) -> Result<Vec<u8>, String> {
        let mut bytes = Vec::new();
        match self.open(name).and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes)) {
            Err(error) => Err(format!("cannot read {name}: {error}")),
            Ok(length) if length as u64 > MOST_BYTES => {
                Err(format!("{name} is over the limit of 10 MB for a file"))
            }
            Ok(_) => Ok(bytes),
        }
    }
}

/// Files in memory, by name.
impl Files for HashMap<String, Vec<u8>> {
    fn open(&self, name: &str) -> io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(&self.get(name).ok_or(io::ErrorKind::NotFound)?[..]))
    }
}

/// A file's text, in whatever encoding it was saved.
pub fn decode(bytes: &[u8]) -> String {
    decode_with_warning(bytes).0
}

/// The same, and if it is not Unicode, a warning that names the encoding that was assumed.
pub fn decode_with_warning(bytes: &[u8]) -> (String, Option<String>) {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // A short file has few clues, and with no hint, `û` and `£` are taken for Baltic or Polish letters.
    let (text, encoding, _) = detector.guess(Some(b"uk"), Utf8Detection::Allow).decode(bytes);
    let warning = (!encoding.name().starts_with("UTF")).then(|| {
        format!(
            "it is not in Unicode, and is assumed to be in {}; if any name looks wrong, save it as UTF-8",
            encoding.name()
        )
    });
    (text.into_owned(), warning)
}
