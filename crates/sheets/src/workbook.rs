//! Reads xlsx, ods and xls, and refuses one that would unpack to a huge size.

mod number_formats;
mod ods;
mod size_limit;
mod tab;
mod xlsx;

use std::io::{Cursor, Read};

use calamine::{Reader, Xls, Xlsx, XlsxError};
use zip::ZipArchive;

use crate::grid::Grid;
use size_limit::{Error, SizeLimit};
use tab::Tab;

const ZIP: &[u8] = b"PK\x03\x04";
/// The signature of an xls file, and of any newer workbook that has a password.
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";

pub(crate) fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP) || bytes.starts_with(COMPOUND_FILE)
}

/// Gives a grid for each tab of a file that [`is_workbook`].
pub(crate) fn read(bytes: &[u8]) -> Result<Vec<Grid>, String> {
    let grids = if bytes.starts_with(ZIP) { read_zip(bytes) } else { read_xls(bytes) };
    grids.map_err(|why| match why.to_string() {
        why if why.contains("password") => {
            "this workbook has a password; save a copy without one, and read that".into()
        }
        why => format!("cannot read this workbook: {why}"),
    })
}

fn read_zip(bytes: &[u8]) -> Result<Vec<Grid>, Error> {
    let (mut archive, mut limit) = (ZipArchive::new(Cursor::new(bytes))?, SizeLimit::new());
    for at in 0..archive.len() {
        // An archive can lie about its sizes, so they are measured.
        let unpacked = std::io::copy(
            &mut archive.by_index(at)?.take(limit.bytes_left + 1),
            &mut std::io::sink(),
        )?;
        limit.spend(unpacked)?;
    }
    if archive.index_for_name("content.xml").is_some() {
        ods::read(bytes, archive)
    } else {
        xlsx::read(bytes, archive)
    }
}

fn read_xls(bytes: &[u8]) -> Result<Vec<Grid>, Error> {
    if let Err(locked @ XlsxError::Password) = Xlsx::new(Cursor::new(bytes)) {
        return Err(locked.into());
    }
    let (mut book, mut limit) = (Xls::new(Cursor::new(bytes))?, SizeLimit::new());
    let grids = Tab::all(&book).into_iter().map(|mut tab| {
        tab.add_cells(&book.worksheet_range(&tab.name)?);
        tab.add_merges(book.merge_cells_by_sheet_name(&tab.name)?);
        tab.into_grid(&mut limit)
    });
    let warning = "an xls file does not say which units its cells show, so each number is read as it is stored; \
        if any is shown with a unit such as `yd` or `k`, save the workbook as xlsx";
    grids.chain([Ok(Grid::with_warning(Some(warning.into())))]).collect()
}
