//! Reads xlsx, ods and xls, and refuses one that would unpack to a huge size.

mod allowance;
mod ods;
mod shown;
mod tab;
mod xlsx;

use std::io::{Cursor, Read};

use calamine::{Reader, Xls, Xlsx, XlsxError};
use zip::ZipArchive;

use crate::grid::Grid;
use allowance::{Allowance, Failure};
use tab::Tab;

const ZIP: &[u8] = b"PK\x03\x04";
/// Holds an xls, or any newer workbook that has a password.
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";

/// `None` if it is no workbook. The error is a cause.
pub(crate) fn read(bytes: &[u8]) -> Option<Result<Vec<Grid>, String>> {
    let read = match bytes.get(..4)? {
        ZIP => unpack(bytes),
        COMPOUND_FILE => xls(bytes),
        _ => return None,
    };
    Some(read.map_err(|why| match why.to_string() {
        why if why.contains("password") => {
            "this workbook has a password; save a copy without one, and read that".into()
        }
        why => format!("cannot read this workbook: {why}"),
    }))
}

fn unpack(bytes: &[u8]) -> Result<Vec<Grid>, Failure> {
    let (mut archive, mut packed) = (ZipArchive::new(Cursor::new(bytes))?, Allowance::new());
    for at in 0..archive.len() {
        // An archive can lie about its sizes, so they are measured.
        let unpacked =
            std::io::copy(&mut archive.by_index(at)?.take(packed.0 + 1), &mut std::io::sink())?;
        packed.spend(unpacked)?;
    }
    if archive.index_for_name("content.xml").is_some() {
        ods::read(bytes, archive)
    } else {
        xlsx::read(bytes, archive)
    }
}

fn xls(bytes: &[u8]) -> Result<Vec<Grid>, Failure> {
    if let Err(locked @ XlsxError::Password) = Xlsx::new(Cursor::new(bytes)) {
        return Err(locked.into());
    }
    let (mut book, mut allowance) = (Xls::new(Cursor::new(bytes))?, Allowance::new());
    let grids = Tab::all(&book).into_iter().map(|mut tab| {
        tab.take(&book.worksheet_range(&tab.name)?);
        tab.take_merges(book.merge_cells_by_sheet_name(&tab.name)?);
        tab.finish(&mut allowance)
    });
    let warning = "an xls file does not say which units its cells show, so each number is read as it is stored; \
        if any is shown with a unit such as `yd` or `k`, save the workbook as xlsx";
    grids.chain([Ok(Grid { warning: Some(warning.into()), ..Grid::default() })]).collect()
}
