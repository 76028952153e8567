//! The files that a command reads.

use std::cell::RefCell;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use seatrial_app::{Faults, Files};

use crate::atomic_file::resolve_links;
use crate::file_names::FileNames;
use crate::outputs::Outputs;

/// Opens files from the disk, and records them so that no output overwrites one.
pub struct InputFiles<'a> {
    names: &'a FileNames,
    outputs: &'a Outputs<'a>,
    opened: RefCell<Vec<PathBuf>>,
}

impl<'a> InputFiles<'a> {
    pub fn new(names: &'a FileNames, outputs: &'a Outputs) -> Self {
        Self { names, outputs, opened: RefCell::default() }
    }
}

impl Files for InputFiles<'_> {
    fn open(&self, name: &str) -> io::Result<Box<dyn Read + '_>> {
        self.names.open(name).inspect(|_| self.opened.borrow_mut().push(self.names.path(name)))
    }

    fn resolve_path(&self, within: &str, name: &str) -> String {
        self.names.register(&self.names.path(within).parent().unwrap_or(Path::new("")).join(name))
    }

    fn canonical_name(&self, name: &str) -> String {
        resolve_links(&self.names.path(name)).display().to_string()
    }

    fn on_inputs_read(&self, notes: &[String], warnings: &[String]) -> Result<(), Faults> {
        notes.iter().for_each(|note| self.outputs.remark(note));
        warnings.iter().for_each(|warning| self.outputs.warn(warning));
        self.outputs.check(&self.opened.borrow())
    }
}
