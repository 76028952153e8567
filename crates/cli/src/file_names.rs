//! The names by which a request knows the paths on a command line.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use seatrial_app::Files;

/// Maps names back to paths. A request names files with text, and not every path is valid Unicode.
#[derive(Default)]
pub struct FileNames(RefCell<HashMap<String, PathBuf>>);

impl FileNames {
    /// Returns the name for a path, and remembers the path under it.
    pub fn register(&self, path: &Path) -> String {
        let name = path.display().to_string();
        self.0.borrow_mut().insert(name.clone(), path.into());
        name
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.borrow().get(name).cloned().unwrap_or(name.into())
    }
}

/// Opens a file that is only inspected, without counting it as an input of the command.
impl Files for FileNames {
    fn open(&self, name: &str) -> io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(File::open(self.path(name))?))
    }
}
