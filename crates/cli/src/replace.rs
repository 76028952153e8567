//! Writes a file whole or not at all, and leaves nothing else behind.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use seatrial_app::Fault;
use tempfile::NamedTempFile;

/// Every temporary file that there has been, for Ctrl-C to remove.
static TEMPORARY: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// The one folder that is made if it is missing. Any other is more likely a slip.
const RESULTS: &str = "results";

/// While this is held, no other thread makes or moves a file.
pub fn hold() -> MutexGuard<'static, Vec<PathBuf>> {
    TEMPORARY.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn cannot_write(path: &Path, why: impl std::fmt::Display) -> Fault {
    Fault::new(format!("cannot write {}: {why}", path.display()))
}

/// Through any link, even to a file that is not there yet, so that the link is kept.
pub fn real(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 40;
    let links = std::iter::successors(Some(path.to_owned()), |link| {
        Some(folder(link).join(fs::read_link(link).ok()?))
    });
    path.canonicalize().unwrap_or_else(|_| links.take(MOST_LINKS).last().unwrap_or_default())
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The path of `file`, as the game file at `from` must give it.
pub fn way_to(file: &Path, from: &Path) -> String {
    let (file, from) = (real(file), real(folder(from)));
    let way = pathdiff::diff_paths(&file, from).unwrap_or(file);
    // A bare name could be that of a stock game.
    let way = if way.extension().is_none() { Path::new(".").join(way) } else { way };
    way.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

fn temporary(folder: &Path) -> io::Result<NamedTempFile> {
    // Opened in the usual way, it gets the usual permissions, and not a private file's.
    let mut made = hold();
    let file = tempfile::Builder::new()
        .prefix(".seatrial")
        .make_in(folder, |path| fs::File::create_new(path))?;
    made.push(file.path().into());
    Ok(file)
}

/// Writes a new file whole, and never over an old one.
pub fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = temporary(folder(path))?;
    file.write_all(bytes)?;
    file.persist_noclobber(path).map(drop).map_err(|failed| failed.error)
}

/// Refuses a path that cannot be written, or that is one of `inputs`.
pub fn check(path: &Path, inputs: &[PathBuf]) -> Result<(), Fault> {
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
    temporary(existing).map(drop).map_err(|why| cannot_write(path, why.kind()))
}

/// A file beside `path` that is ready to take its place.
pub fn stage(
    path: &Path,
    write: impl FnOnce(&fs::File) -> io::Result<()>,
) -> io::Result<NamedTempFile> {
    fs::create_dir_all(folder(path))?;
    let file = temporary(folder(path))?;
    write(file.as_file())?;
    if let Ok(old) = fs::metadata(path) {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file().sync_all().map(|()| file)
}
