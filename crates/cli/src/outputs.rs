//! Where results go. A file is replaced whole or not at all.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use seatrial_config::{Fault, Faults};
use seatrial_report::terminal::tame;
use seatrial_report::{Document, csv, html, json, markdown, terminal, xlsx};
use tempfile::NamedTempFile;

use crate::options::OutputOptions;

/// Held while temporary files exist, so that Ctrl-C leaves none behind.
pub static WRITING: Mutex<()> = Mutex::new(());

/// The one folder that is made if it is missing. Any other is more likely a slip.
const RESULTS: &str = "results";

#[derive(Clone, Copy)]
enum Format {
    Csv,
    Json,
    Markdown,
    Xlsx,
    Html,
}

pub struct Outputs {
    files: Vec<(PathBuf, Format)>,
    options: OutputOptions,
    /// CSV holds the square of win rates.
    pub grid: bool,
}

/// Writes a line to standard error. If that is closed, there is no one to tell.
pub fn tell(message: &str) {
    _ = writeln!(anstream::stderr(), "{message}");
}

pub fn warn(warning: &str) {
    tell(&format!("warning: {}", tame(warning)));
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

pub fn cannot_write(path: &Path, why: impl std::fmt::Display) -> Fault {
    Fault::new(format!("cannot write {}: {why}", path.display()))
}

/// Through any link, so that the link is kept.
fn real(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn temporary(folder: &Path) -> io::Result<NamedTempFile> {
    // Opened in the usual way, it gets the usual permissions, and not a private file's.
    tempfile::Builder::new().prefix(".seatrial").make_in(folder, |path| fs::File::create_new(path))
}

/// Writes a new file whole, and never over an old one.
pub fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = temporary(folder(path))?;
    file.write_all(bytes)?;
    file.persist_noclobber(path).map(drop).map_err(|failed| failed.error)
}

fn check(path: &Path, inputs: &[PathBuf]) -> Result<Format, Fault> {
    let format =
        match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
            "csv" => Format::Csv,
            "json" => Format::Json,
            "md" => Format::Markdown,
            "xlsx" => Format::Xlsx,
            "html" | "htm" => Format::Html,
            _ => {
                return Err(cannot_write(path, "its format is not known")
                    .help("end the name with .csv, .json, .md, .xlsx or .html"));
            }
        };
    let real = real(path);
    if inputs.iter().any(|input| self::real(input) == real) {
        return Err(
            cannot_write(path, "this command reads that file").help("give the result another name")
        );
    }
    match fs::metadata(&real) {
        Ok(old) if !old.is_file() => return Err(cannot_write(path, "it is not a file")),
        Ok(old) if old.permissions().readonly() => {
            return Err(cannot_write(path, "it is read-only"));
        }
        Err(why) if why.kind() != io::ErrorKind::NotFound => return Err(cannot_write(path, why)),
        Err(_) => {}
        Ok(_) => {
            let opened = OpenOptions::new().append(true).open(&real);
            opened.map_err(|why| {
                cannot_write(path, why).help("if a spreadsheet has it open, close it")
            })?;
        }
    }
    let existing = Some(folder(&real))
        .filter(|own| own.exists() || !own.ends_with(RESULTS))
        .unwrap_or(folder(folder(&real)));
    if !existing.exists() {
        return Err(cannot_write(path, format!("there is no folder {}", existing.display()))
            .help("make the folder first"));
    }
    let _writing = WRITING.lock();
    temporary(existing).map(|_| format).map_err(|why| cannot_write(path, why.kind()))
}

impl Outputs {
    /// Refuses any path that cannot be written, or that is one of `inputs`.
    pub fn new(options: &OutputOptions, inputs: &[PathBuf]) -> Result<Self, Faults> {
        let mut faults = Faults::default();
        let paths = options.out.iter().filter(|path| *path != Path::new("-"));
        let files = paths
            .filter_map(|path| Some((path.clone(), faults.keep(check(path, inputs))?)))
            .collect();
        faults.or(Self { files, options: options.clone(), grid: false })
    }

    pub fn csv_on_stdout(&self) -> bool {
        self.options.out.iter().any(|path| path == Path::new("-"))
    }

    /// Whether anything but CSV is wanted.
    pub fn wants_more_than_csv(&self) -> bool {
        !self.csv_on_stdout() || self.files.iter().any(|(_, format)| !matches!(format, Format::Csv))
    }

    fn csv(&self, document: &Document, bom: bool) -> Vec<u8> {
        let grid = document.win_rates().filter(|_| self.grid).map(|map| map.table());
        csv::write(
            grid.as_ref().unwrap_or(&document.tables[0]),
            csv::Dialect { bom, decimal_comma: self.options.decimal_comma },
        )
    }

    /// Writes the files, and shows the document.
    pub fn deliver(&self, document: &Document) -> Result<(), Fault> {
        // Shown even if a file fails, so that a long run is not lost.
        let saved = self.save(document);
        self.show(document).and(saved)
    }

    /// Writes standard output: the document, or CSV in its place.
    pub fn show(&self, document: &Document) -> Result<(), Fault> {
        if !self.csv_on_stdout() {
            return printed(anstream::stdout().write_all(terminal::write(document).as_bytes()));
        }
        let mut bytes = self.csv(document, false);
        if io::IsTerminal::is_terminal(&io::stdout()) {
            bytes = String::from_utf8_lossy(&bytes)
                .lines()
                .map(|line| tame(line) + "\n")
                .collect::<String>()
                .into();
        }
        printed(io::stdout().write_all(&bytes))?;
        document
            .findings
            .iter()
            .map(String::as_str)
            .chain(document.about.caveat)
            .for_each(|remark| self.remark(remark));
        Ok(())
    }

    fn remark(&self, remark: &str) {
        if !self.options.quiet {
            tell(&tame(remark));
        }
    }

    pub fn save(&self, document: &Document) -> Result<(), Fault> {
        let mut contents = Vec::new();
        for (path, format) in &self.files {
            contents.push(match format {
                Format::Csv => self.csv(document, true),
                Format::Json => json::write(document),
                Format::Markdown => markdown::write(document),
                Format::Xlsx => xlsx::write(document).map_err(|why| cannot_write(path, why))?,
                Format::Html => html::write(document),
            });
        }
        let _writing = WRITING.lock();
        let stage = |path: &Path, bytes: &[u8]| {
            fs::create_dir_all(folder(path))?;
            let mut file = temporary(folder(path))?;
            file.write_all(bytes)?;
            if let Ok(old) = fs::metadata(path) {
                file.as_file().set_permissions(old.permissions())?;
            }
            file.as_file().sync_all().map(|()| file)
        };
        // All are written before any old one is replaced.
        let staged = self.files.iter().zip(contents).map(|((path, _), bytes)| {
            stage(&real(path), &bytes).map_err(|why| cannot_write(path, why))
        });
        for (file, (path, _)) in staged.collect::<Result<Vec<_>, _>>()?.into_iter().zip(&self.files)
        {
            file.persist(real(path)).map_err(|why| cannot_write(path, why.error))?;
            self.remark(&format!("Wrote {}", path.display()));
        }
        Ok(())
    }
}
