//! Where results go.

use std::fs;
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Write};
use std::path::{Path, PathBuf};

use seatrial_app::{Fault, Faults, OWN_GAME};
use seatrial_report::terminal::tame;
use seatrial_report::{Block, Document, Format, csv, terminal};
use tempfile::NamedTempFile;

use crate::bar::{Bar, tell};
use crate::names::Names;
use crate::replace::{self, cannot_write, real};
use seatrial_args::{Form, OutputOptions};

const STANDARD_OUTPUT: &str = "-";
const FORMATS: &str = "end the name with .csv, .json, .md, .xlsx or .html";

/// `None` is a game file.
fn format(path: &Path) -> Result<Option<Format>, Fault> {
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    match Format::of(&extension) {
        None if !extension.eq_ignore_ascii_case("toml") => {
            Err(cannot_write(path, "its format is not known").help(FORMATS))
        }
        format => Ok(format),
    }
}

/// Refuses to replace a file, for some reason.
fn kept(path: &Path, why: &str) -> Fault {
    cannot_write(path, format!("{why}; it was left as it is"))
        .help("add --force to replace it, or give another name")
}

/// A page of HTML is the one format that is never read as a sheet.
fn can_be_a_sheet(path: &Path) -> bool {
    format(path).is_ok_and(|format| format.is_some_and(|format| format != Format::Html))
}

fn is_a_sheet(path: &Path) -> bool {
    let names = Names::default();
    can_be_a_sheet(path) && seatrial_app::is_a_sheet(&names.of(path), &names)
}

/// A reader that stops early, such as `head`, is no fault.
pub fn printed(result: io::Result<()>) -> Result<(), Fault> {
    match result {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Fault::new(format!("cannot write the result: {error}")))
        }
        _ => Ok(()),
    }
}

pub struct Outputs<'a> {
    pub options: OutputOptions,
    pub form: Form,
    pub bar: &'a Bar,
}

impl Outputs<'_> {
    fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.options.out.iter().filter(|path| *path != Path::new(STANDARD_OUTPUT))
    }

    fn csv_on_stdout(&self) -> bool {
        self.options.out.iter().any(|path| path == Path::new(STANDARD_OUTPUT))
    }

    pub fn are_all_csv(&self) -> bool {
        self.csv_on_stdout()
            && self.files().all(|path| format(path).is_ok_and(|format| format == Some(Format::Csv)))
    }

    pub fn have_a_workbook(&self) -> bool {
        self.files().any(|path| format(path).is_ok_and(|format| format == Some(Format::Xlsx)))
    }

    /// Refuses any path that cannot be written, or that is one of `inputs`.
    pub fn check(&self, inputs: &[PathBuf]) -> Result<(), Faults> {
        let mut faults = Faults::default();
        for path in self.files() {
            faults.keep(replace::check(path, inputs).and_then(|()| self.may_write(path)));
        }
        faults.or(())
    }

    fn may_write(&self, path: &Path) -> Result<(), Fault> {
        match (format(path)?, &self.form) {
            (None, form) if *form != Form::Search => {
                Err(cannot_write(path, "only `value` and the searches write a game file")
                    .help(FORMATS))
            }
            _ if self.options.force || !path.exists() => Ok(()),
            (None, _) => Err(kept(path, "it exists, and may hold your own work")),
            // A sheet of ships is held against the new one, once that is written.
            (_, form) if *form != Form::Editable && is_a_sheet(path) => {
                Err(kept(path, "it is a sheet of ships, and may hold your own work"))
            }
            _ => Ok(()),
        }
    }

    pub fn warn(&self, warning: &str) {
        self.bar.tell(&format!("warning: {}", tame(warning)));
    }

    pub fn remark(&self, remark: &str) {
        if !self.options.quiet {
            self.bar.tell(&tame(remark));
        }
    }

    /// Writes the files, and shows the document.
    pub fn deliver(&self, mut document: Document) -> Result<(), Fault> {
        match (&self.form, &document.blocks[..]) {
            (Form::NewGame(path) | Form::Schema(path), _) if path == Path::new(STANDARD_OUTPUT) => {
            }
            (Form::NewGame(path), [Block::File(text)]) => {
                return (self.bar.clear(), new_game(path, text)).1;
            }
            (Form::Schema(path), [Block::File(text)]) => return self.schema(path, text),
            _ => {}
        }
        // Shown even if a file fails, so that a long run is not lost.
        let saved = self.save(&document);
        self.bar.clear();
        if self.form == Form::Brief {
            document.blocks.clear();
        }
        printed(self.show(&document, saved.as_deref().unwrap_or_default())).and(saved.map(drop))
    }

    fn schema(&self, path: &Path, text: &str) -> Result<(), Fault> {
        self.bar.clear();
        if format(path).ok().flatten() != Some(Format::Json) {
            return Err(cannot_write(path, "a schema is JSON").help("end the name with .json"));
        }
        replace::check(path, &[])?;
        let staged = replace::stage(&real(path), |mut file| file.write_all(text.as_bytes()));
        self.put_in_place(staged.map_err(|why| cannot_write(path, why))?, path).map(drop)
    }

    fn put_in_place(&self, file: NamedTempFile, path: &Path) -> Result<String, Fault> {
        let _held = replace::hold();
        file.persist(real(path)).map_err(|why| cannot_write(path, why.error))?;
        self.remark(&format!("Wrote {}", path.display()));
        Ok(path.display().to_string())
    }

    fn write(
        &self,
        format: Format,
        document: &Document,
        bom: bool,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let dialect = csv::Dialect { bom, decimal_comma: self.options.decimal_comma };
        format.write(document, dialect, self.form == Form::Grid, out)
    }

    /// Writes standard output: the document, or CSV in its place.
    fn show(&self, document: &Document, saved: &[String]) -> io::Result<()> {
        if !self.csv_on_stdout() {
            let mut screen = BufWriter::new(anstream::stdout());
            return terminal::write(document, saved, &mut screen).and_then(|()| screen.flush());
        }
        let written = self.write(
            Format::Csv,
            document,
            false,
            &mut Tamed { on: io::stdout().is_terminal(), unfinished: Vec::new() },
        );
        document
            .findings
            .iter()
            .chain(&document.about.caveat)
            .for_each(|remark| self.remark(remark));
        written
    }

    /// Returns the names of the files.
    fn save(&self, document: &Document) -> Result<Vec<String>, Fault> {
        let stage = |path: &PathBuf| {
            // A file may have come there during a long search.
            let format = self.may_write(path).and(format(path))?;
            let staged = replace::stage(&real(path), |file| {
                self.bar.writing(path);
                let mut out = BufWriter::with_capacity(1 << 16, file);
                match format {
                    Some(format) => self.write(format, document, true, &mut out),
                    None => document.game_file.iter().try_for_each(|game| {
                        out.write_all(
                            game.write(|file| replace::way_to(Path::new(file), path)).as_bytes(),
                        )
                    }),
                }?;
                out.flush()
            });
            staged.map_err(|why| cannot_write(path, why))
        };
        let staged = Vec::from_iter(self.files().map(|path| (stage(path), path)));
        self.bar.clear();
        let differs = |file: &NamedTempFile, path| {
            fs::read(path).is_ok_and(|old| !old.is_empty() && fs::read(file).ok() != Some(old))
        };
        let is_guarded = self.form == Form::Editable && !self.options.force;
        let mut sheets = staged.iter().filter(|(_, path)| is_guarded && can_be_a_sheet(path));
        if let Some((_, path)) =
            sheets.find(|(file, path)| file.as_ref().is_ok_and(|file| differs(file, path)))
        {
            return Err(kept(path, "it exists and is not the same, so it may hold your edits"));
        }
        // One that fails costs none of the others.
        Vec::from_iter(staged.into_iter().map(|(file, path)| self.put_in_place(file?, path)))
            .into_iter()
            .collect()
    }
}

/// Standard output, where users' text must not steer a terminal.
struct Tamed {
    on: bool,
    unfinished: Vec<u8>,
}

impl Write for Tamed {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if !self.on {
            return io::stdout().write(bytes);
        }
        self.unfinished.extend(bytes);
        let whole = self.unfinished.iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1);
        for line in String::from_utf8_lossy(self.unfinished.drain(..whole).as_slice()).lines() {
            writeln!(io::stdout(), "{}", tame(line))?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}

fn new_game(path: &Path, text: &str) -> Result<(), Fault> {
    replace::create(path, text.as_bytes()).map_err(|why| match why.kind() {
        ErrorKind::AlreadyExists => cannot_write(path, "it exists already, and was left as it is")
            .help("give another name, as in `seatrial init new.toml`"),
        kind => cannot_write(path, kind),
    })?;
    let option = if path == Path::new(OWN_GAME) {
        String::new()
    } else {
        format!(" --game {}", path.display())
    };
    tell(&tame(&format!("Wrote {}. Edit it, then run `seatrial matrix{option}`.", path.display())));
    Ok(())
}
