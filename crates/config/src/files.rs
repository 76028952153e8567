//! Access to users' files, whether on a disk, in a browser or in a test.

use std::collections::HashMap;
use std::io::{self, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use crate::fault::Faults;

const MAX_FILE_BYTES: u64 = 10 << 20;

/// A source of files, each known by a name.
pub trait Files {
    /// Opens a file for reading.
    fn open(&self, name: &str) -> io::Result<Box<dyn Read + '_>>;

    /// Returns the name of the file that the path `name` refers to, when the file `within` holds it.
    fn resolve_path(&self, _within: &str, name: &str) -> String {
        name.into()
    }

    /// Returns a name that is the same for every path to one file.
    fn canonical_name(&self, name: &str) -> String {
        name.into()
    }

    /// Called once with the notes and warnings, after every input has been read and before any fight.
    /// The faults that it returns, such as an output that would replace an input, join those of the inputs.
    fn on_inputs_read(&self, _notes: &[String], _warnings: &[String]) -> Result<(), Faults> {
        Ok(())
    }
}

impl dyn Files + '_ {
    /// Whether there is a file of this name, readable or not.
    pub fn exists(&self, name: &str) -> bool {
        self.open(name).err().is_none_or(|error| error.kind() != io::ErrorKind::NotFound)
    }

    /// Reads a whole file. The error names the file and the cause.
    pub fn read_all(&self, name: &str) -> Result<Vec<u8>, String> {
        let mut bytes = Vec::new();
        match self.open(name).and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
        {
            Err(error) => Err(format!("cannot read {name}: {error}")),
            Ok(length) if length as u64 > MAX_FILE_BYTES => {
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

/// Decodes a file from whatever encoding it was saved in. If that is not Unicode, it also returns a
/// warning that names the encoding that it assumed.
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
