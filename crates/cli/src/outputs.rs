//! Writes a document to the files that `--out` names, and to standard output.

use std::fs;
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Write};
use std::path::{Path, PathBuf};

use seatrial_app::{DEFAULT_GAME_FILE, Fault, Faults, OutputKind};
use seatrial_report::terminal::sanitize;
use seatrial_report::{Block, Document, Format, csv, terminal};
use tempfile::NamedTempFile;

use crate::arguments::OutputOptions;
use crate::atomic_file::{self, cannot_write, resolve_links};
use crate::file_names::FileNames;
use crate::progress::{Indicator, print_line};

const STANDARD_OUTPUT: &str = "-";
const FORMATS: &str = "end the name with .csv, .json, .md, .xlsx or .html";

/// Returns the format that a path's extension asks for, or `None` for a game file.
fn format_of(path: &Path) -> Result<Option<Format>, Fault> {
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    match Format::from_extension(&extension) {
        None if !extension.eq_ignore_ascii_case("toml") => {
            Err(cannot_write(path, "its format is not known").help(FORMATS))
        }
        format => Ok(format),
    }
}

fn refuse_to_replace(path: &Path, reason: &str) -> Fault {
    cannot_write(path, format!("{reason}; it was left as it is"))
        .help("add --force to replace it, or give another name")
}

/// Whether a file of this name could be read as a sheet, which only HTML and TOML never are.
fn can_be_a_sheet(path: &Path) -> bool {
    format_of(path).is_ok_and(|format| format.is_some_and(|format| format != Format::Html))
}

fn is_a_sheet(path: &Path) -> bool {
    let names = FileNames::default();
    can_be_a_sheet(path) && seatrial_app::is_a_sheet(&names.register(path), &names)
}

/// Turns a failure to write standard output into a fault, unless its reader only stopped early, as
/// `head` does.
pub fn check_stdout(result: io::Result<()>) -> Result<(), Fault> {
    match result {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Fault::new(format!("cannot write the result: {error}")))
        }
        _ => Ok(()),
    }
}

/// The destinations of one command's document.
pub struct Outputs<'a> {
    pub options: OutputOptions,
    pub kind: OutputKind,
    pub names: &'a FileNames,
    pub bar: &'a Indicator,
}

impl Outputs<'_> {
    fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.options.out.iter().filter(|path| *path != Path::new(STANDARD_OUTPUT))
    }

    fn csv_on_stdout(&self) -> bool {
        self.options.out.iter().any(|path| path == Path::new(STANDARD_OUTPUT))
    }

    /// Whether standard output and every file get CSV, so that only the first table is needed.
    pub fn are_all_csv(&self) -> bool {
        self.csv_on_stdout()
            && self
                .files()
                .all(|path| format_of(path).is_ok_and(|format| format == Some(Format::Csv)))
    }

    pub fn have_a_workbook(&self) -> bool {
        self.files().any(|path| format_of(path).is_ok_and(|format| format == Some(Format::Xlsx)))
    }

    /// Refuses any path that cannot be written, or that is one of `inputs`.
    pub fn check(&self, inputs: &[PathBuf]) -> Result<(), Faults> {
        let mut faults = Faults::default();
        for path in self.files() {
            faults
                .ok_or_record(atomic_file::check(path, inputs).and_then(|()| self.may_write(path)));
        }
        faults.into_result(())
    }

    fn may_write(&self, path: &Path) -> Result<(), Fault> {
        match (format_of(path)?, &self.kind) {
            (None, kind) if *kind != OutputKind::Proposal => {
                Err(cannot_write(path, "only `value` and the searches write a game file")
                    .help(FORMATS))
            }
            _ if self.options.force || !path.exists() => Ok(()),
            (None, _) => Err(refuse_to_replace(path, "it exists, and may hold your own work")),
            // `ships` compares an old sheet with the new one later, once that has been staged.
            (_, kind) if *kind != OutputKind::ShipSheet && is_a_sheet(path) => {
                Err(refuse_to_replace(path, "it is a sheet of ships, and may hold your own work"))
            }
            _ => Ok(()),
        }
    }

    pub fn warn(&self, warning: &str) {
        self.bar.print_line(&format!("warning: {}", sanitize(warning)));
    }

    pub fn remark(&self, remark: &str) {
        if !self.options.quiet {
            self.bar.print_line(&sanitize(remark));
        }
    }

    /// Writes the files, and shows the document.
    pub fn deliver(&self, mut document: Document) -> Result<(), Fault> {
        match (&self.kind, &document.blocks[..]) {
            (OutputKind::NewGame(name), [Block::File(text)]) if name != STANDARD_OUTPUT => {
                self.bar.clear();
                return create_game_file(&self.names.path(name), text);
            }
            (OutputKind::Schema(name), [Block::File(text)]) if name != STANDARD_OUTPUT => {
                return self.write_schema(&self.names.path(name), text);
            }
            _ => {}
        }
        // The document is shown even if a file fails, so that a long run is not lost.
        let saved = self.save(&document);
        self.bar.clear();
        if self.kind == OutputKind::Page {
            document.blocks.clear();
        }
        check_stdout(self.show(&document, saved.as_deref().unwrap_or_default()))
            .and(saved.map(drop))
    }

    fn write_schema(&self, path: &Path, text: &str) -> Result<(), Fault> {
        self.bar.clear();
        if format_of(path).ok().flatten() != Some(Format::Json) {
            return Err(cannot_write(path, "a schema is JSON").help("end the name with .json"));
        }
        atomic_file::check(path, &[])?;
        let staged =
            atomic_file::stage(&resolve_links(path), |mut file| file.write_all(text.as_bytes()));
        self.persist(staged.map_err(|error| cannot_write(path, error))?, path).map(drop)
    }

    fn persist(&self, file: NamedTempFile, path: &Path) -> Result<String, Fault> {
        let _lock = atomic_file::lock_temporary_files();
        file.persist(resolve_links(path)).map_err(|error| cannot_write(path, error.error))?;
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
        format.write(document, dialect, self.kind == OutputKind::Grid, out)
    }

    /// Writes standard output: the document, or CSV in its place.
    fn show(&self, document: &Document, saved: &[String]) -> io::Result<()> {
        if !self.csv_on_stdout() {
            let mut screen = BufWriter::new(anstream::stdout());
            return terminal::write(document, saved, &mut screen).and_then(|()| screen.flush());
        }
        let mut stdout =
            SanitizedStdout { is_terminal: io::stdout().is_terminal(), partial_line: Vec::new() };
        let written = self.write(Format::Csv, document, false, &mut stdout);
        for remark in document.worded_findings().iter().chain(&document.about.caveat) {
            self.remark(remark);
        }
        written
    }

    /// Writes every file, and returns their names.
    fn save(&self, document: &Document) -> Result<Vec<String>, Fault> {
        let stage = |path: &PathBuf| {
            // The path is checked again, since a file may have appeared there during a long search.
            let format = self.may_write(path).and(format_of(path))?;
            let staged = atomic_file::stage(&resolve_links(path), |file| {
                self.bar.writing(path);
                let mut out = BufWriter::with_capacity(1 << 16, file);
                match format {
                    Some(format) => self.write(format, document, true, &mut out),
                    None => document.game_file.iter().try_for_each(|game| {
                        let text =
                            game.to_toml(|file| atomic_file::relative_path(Path::new(file), path));
                        out.write_all(text.as_bytes())
                    }),
                }?;
                out.flush()
            });
            staged.map_err(|error| cannot_write(path, error))
        };
        let staged = Vec::from_iter(self.files().map(|path| (stage(path), path)));
        self.bar.clear();
        let differs = |file: &NamedTempFile, path| {
            fs::read(path).is_ok_and(|old| !old.is_empty() && fs::read(file).ok() != Some(old))
        };
        let is_guarded = self.kind == OutputKind::ShipSheet && !self.options.force;
        let mut sheets = staged.iter().filter(|(_, path)| is_guarded && can_be_a_sheet(path));
        if let Some((_, path)) =
            sheets.find(|(file, path)| file.as_ref().is_ok_and(|file| differs(file, path)))
        {
            let reason = "it exists and is not the same, so it may hold your edits";
            return Err(refuse_to_replace(path, reason));
        }
        // Every file is tried before an error is returned, so one failure loses no other file.
        let results =
            Vec::from_iter(staged.into_iter().map(|(file, path)| self.persist(file?, path)));
        results.into_iter().collect()
    }
}

/// Standard output, with control characters replaced if it is a terminal.
struct SanitizedStdout {
    is_terminal: bool,
    partial_line: Vec<u8>,
}

impl Write for SanitizedStdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if !self.is_terminal {
            return io::stdout().write(bytes);
        }
        self.partial_line.extend(bytes);
        let end =
            self.partial_line.iter().rposition(|&byte| byte == b'\n').map_or(0, |index| index + 1);
        for line in String::from_utf8_lossy(self.partial_line.drain(..end).as_slice()).lines() {
            writeln!(io::stdout(), "{}", sanitize(line))?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}

fn create_game_file(path: &Path, text: &str) -> Result<(), Fault> {
    atomic_file::create(path, text.as_bytes()).map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => cannot_write(path, "it exists already, and was left as it is")
            .help("give another name, as in `seatrial init new.toml`"),
        kind => cannot_write(path, kind),
    })?;
    let option = if path == Path::new(DEFAULT_GAME_FILE) {
        String::new()
    } else {
        format!(" --game {}", path.display())
    };
    let path = path.display();
    print_line(&sanitize(&format!("Wrote {path}. Edit it, then run `seatrial matrix{option}`.")));
    Ok(())
}
