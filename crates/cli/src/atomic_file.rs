//! Writes a file whole or not at all, and leaves nothing else behind.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use seatrial_app::Fault;
use tempfile::NamedTempFile;

/// Every temporary file that has been made, for Ctrl-C to remove.
static TEMPORARY_FILES: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// The one folder that is made if it is missing. Any other missing folder is more likely a typing
/// mistake.
const RESULTS: &str = "results";

/// Locks the list of temporary files. While the lock is held, no other thread makes or moves a
/// file.
pub fn lock_temporary_files() -> MutexGuard<'static, Vec<PathBuf>> {
    TEMPORARY_FILES.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn cannot_write(path: &Path, error: impl std::fmt::Display) -> Fault {
    Fault::new(format!("cannot write {}: {error}", path.display()))
}

/// Follows symbolic links, even to a file that does not exist yet, so that writing keeps the link.
pub fn resolve_links(path: &Path) -> PathBuf {
    const MAX_LINKS: usize = 40;
    let links = std::iter::successors(Some(path.to_owned()), |link| {
        Some(folder(link).join(fs::read_link(link).ok()?))
    });
    path.canonicalize().unwrap_or_else(|_| links.take(MAX_LINKS).last().unwrap_or_default())
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Returns the path of `file` as the game file at `from` must give it.
pub fn relative_path(file: &Path, from: &Path) -> String {
    let (file, from) = (resolve_links(file), resolve_links(folder(from)));
    let relative = pathdiff::diff_paths(&file, from).unwrap_or(file);
    // A name with no extension could be taken for a stock game.
    let relative =
        if relative.extension().is_none() { Path::new(".").join(relative) } else { relative };
    relative.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

fn create_temporary(folder: &Path) -> io::Result<NamedTempFile> {
    // `File::create_new` gives the usual permissions, where tempfile's default would make it
    // private.
    let mut created = lock_temporary_files();
    let file = tempfile::Builder::new()
        .prefix(".seatrial")
        .make_in(folder, |path| fs::File::create_new(path))?;
    created.push(file.path().into());
    Ok(file)
}

/// Writes a new file whole, and never over an old one.
pub fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = create_temporary(folder(path))?;
    file.write_all(bytes)?;
    file.persist_noclobber(path).map(drop).map_err(|failed| failed.error)
}

/// Refuses a path that cannot be written, or that is one of `inputs`.
pub fn check(path: &Path, inputs: &[PathBuf]) -> Result<(), Fault> {
    let target = resolve_links(path);
    if inputs.iter().any(|input| resolve_links(input) == target) {
        return Err(
            cannot_write(path, "this command reads that file").help("give the result another name")
        );
    }
    match fs::metadata(&target) {
        Ok(old) if !old.is_file() => return Err(cannot_write(path, "it is not a file")),
        Ok(old) if old.permissions().readonly() => {
            return Err(cannot_write(path, "it is read-only"));
        }
        Err(error) if error.kind() != io::ErrorKind::NotFound => {
            return Err(cannot_write(path, error));
        }
        Err(_) => {}
        Ok(_) => {
            let opened = OpenOptions::new().append(true).open(&target);
            opened.map_err(|error| {
                cannot_write(path, error).help("if a spreadsheet has it open, close it")
            })?;
        }
    }
    let existing = Some(folder(&target))
        .filter(|own| own.exists() || !own.ends_with(RESULTS))
        .unwrap_or(folder(folder(&target)));
    if !existing.exists() {
        return Err(cannot_write(path, format!("there is no folder {}", existing.display()))
            .help("make the folder first"));
    }
    create_temporary(existing).map(drop).map_err(|error| cannot_write(path, error.kind()))
}

/// Writes a temporary file beside `path`, ready to be renamed over it.
pub fn stage(
    path: &Path,
    write: impl FnOnce(&fs::File) -> io::Result<()>,
) -> io::Result<NamedTempFile> {
    fs::create_dir_all(folder(path))?;
    let file = create_temporary(folder(path))?;
    write(file.as_file())?;
    if let Ok(old) = fs::metadata(path) {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file().sync_all().map(|()| file)
}
