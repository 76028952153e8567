//! The names by which a request knows the paths on a command line.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use seatrial_app::Files;

/// A request names files with text, and not every path is text.
#[derive(Default)]
pub struct Names(RefCell<HashMap<String, PathBuf>>);

impl Names {
    pub fn of(&self, path: &Path) -> String {
        let name = path.display().to_string();
        self.0.borrow_mut().insert(name.clone(), path.into());
        name
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.borrow().get(name).cloned().unwrap_or(name.into())
    }
}

/// For a file that is only looked at, and is no input of the command.
impl Files for Names {
    fn open(&self, name: &str) -> io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(File::open(self.path(name))?))
    }
}
