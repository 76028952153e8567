//! Workbooks: a sheet for each table, the win rates as a heat map, and a record of the run.

use rust_xlsxwriter::{
    ConditionalFormat3ColorScale, ConditionalFormatType, DocProperties, ExcelDateTime, Format,
    FormatBorder, Workbook, Worksheet, XlsxError,
};
use unicode_width::UnicodeWidthStr;

use crate::csv::needs_escaping;
use crate::{Cell, DataTable, Document, Table, Unit, palette};

/// Spreadsheets keep 15 digits, so a longer whole number goes in as text.
const MAX_EXACT_INTEGER: i128 = 999_999_999_999_999;

/// The most rows that a sheet can hold under its header.
pub const MAX_ROWS: u64 = (1 << 20) - 1;

/// Writes a workbook. The same document always gives the same bytes.
pub fn write(document: &Document) -> Result<Vec<u8>, XlsxError> {
    let mut book = Workbook::new();
    book.set_properties(
        &DocProperties::new().set_creation_datetime(&ExcelDateTime::from_ymd(2000, 1, 1)?),
    );
    for table in &document.tables {
        let sheet = book.add_worksheet();
        let rows = fill_sheet(sheet, table)?;
        sheet.autofilter(0, 0, rows, table.columns.len().saturating_sub(1) as u16)?;
    }
    if let Some(map) = document.win_rates() {
        let mut table = Table { name: "win rates", ..map.table() };
        table.columns[0] = "row beats column".into();
        let scale = ConditionalFormat3ColorScale::new()
            .set_minimum(ConditionalFormatType::Number, 0)
            .set_midpoint(ConditionalFormatType::Number, 0.5)
            .set_maximum(ConditionalFormatType::Number, 1)
            .set_minimum_color(palette::packed(palette::LOSES))
            .set_midpoint_color(palette::packed(palette::EVEN))
            .set_maximum_color(palette::packed(palette::WINS));
        let (sheet, count) = (book.add_worksheet(), map.sides.len());
        fill_sheet(sheet, &table.into())?;
        sheet.set_freeze_panes(1, 1)?.add_conditional_format(
            1,
            1,
            count as u32,
            count as u16,
            &scale,
        )?;
        if let Some(caveat) = &document.about.caveat {
            sheet.write_string(count as u32 + 2, 0, caveat)?;
        }
    }
    let sheet = book.add_worksheet();
    fill_sheet(sheet, &about(document).into())?;
    sheet.set_column_width(1, 100)?;
    normalize_zip_headers(book.save_to_buffer()?)
        .map_err(|error| std::io::Error::other(error).into())
}

/// A zip archive records which system wrote it, and each entry's permissions in that system's way.
/// This rewrites both as Unix would, so that every system gives the same bytes.
fn normalize_zip_headers(mut bytes: Vec<u8>) -> zip::result::ZipResult<Vec<u8>> {
    let mut archive = zip::ZipArchive::new(std::io::Cursor::new(&bytes))?;
    let headers = (0..archive.len())
        .map(|index| Ok(archive.by_index_raw(index)?.central_header_start() as usize));
    for header in zip::result::ZipResult::<Vec<_>>::from_iter(headers)? {
        bytes[header + 5] = zip::System::Unix as u8;
        bytes[header + 38..][..4].copy_from_slice(&(0o100_600_u32 << 16).to_le_bytes());
    }
    Ok(bytes)
}

fn about(document: &Document) -> Table {
    let about = &document.about;
    let facts = [
        ("title", Cell::text(&document.title)),
        ("game", Cell::text(&about.game)),
        ("game_hash", Cell::text(&about.game_hash)),
        ("seed", Cell::text(about.seed)),
        ("version", Cell::text(about.version)),
        ("command", Cell::text(&about.command)),
    ];
    let findings =
        document.worded_findings().into_iter().map(|finding| ("finding", Cell::text(finding)));
    let rows = facts
        .into_iter()
        .chain(about.caveat.iter().map(|caveat| ("caveat", Cell::text(caveat))))
        .chain(about.notes.iter().map(|note| ("note", Cell::text(note))))
        .chain(about.warnings.iter().map(|warning| ("warning", Cell::text(warning))))
        .chain(findings);
    Table::from_records(
        "about",
        rows.map(|(key, value)| vec![("item", key.into()), ("value", value)]),
    )
}

/// Writes a table to a sheet, and returns the number of rows under the header.
fn fill_sheet(sheet: &mut Worksheet, table: &DataTable) -> Result<u32, XlsxError> {
    let header = Format::new().set_bold().set_border_bottom(FormatBorder::Thin);
    let (plain, wrapped) = (Format::new(), Format::new().set_text_wrap());
    // Keeps text from turning into a formula when someone edits the cell.
    let guarded = Format::new().set_quote_prefix();
    let [rate, points, amount] =
        ["0.00%", "+0.00%;-0.00%;0.00%", "#,##0.00"].map(|code| Format::new().set_num_format(code));
    sheet.set_name(table.name)?.set_freeze_panes(1, 0)?;
    for (column, title) in (0..).zip(&table.columns) {
        sheet.write_string_with_format(0, column, title, &header)?;
    }
    // The header needs room for its filter button.
    let (mut widths, mut row) =
        (Vec::from_iter(table.columns.iter().map(|title| title.width() + 4)), 0);
    let mut write_row = |cells: Vec<Cell>| {
        row += 1;
        if u64::from(row) > MAX_ROWS {
            return Err(std::io::Error::other(
                "a sheet has room for about a million rows; write a CSV instead",
            )
            .into());
        }
        for ((column, cell), width) in (0..).zip(&cells).zip(&mut widths) {
            let shown = cell.to_string();
            *width = (*width).max(shown.width() + if cell.is_numeric() { 4 } else { 2 });
            match *cell {
                Cell::Empty => continue,
                Cell::Bool(value) => sheet.write_boolean(row, column, value),
                Cell::Integer(number) if number.abs() <= MAX_EXACT_INTEGER => {
                    sheet.write_number(row, column, number as f64)
                }
                Cell::Integer(number) => sheet.write_string(row, column, number.to_string()),
                Cell::Number(number, unit) => {
                    let format = match unit {
                        Unit::Rate => &rate,
                        Unit::Points => &points,
                        Unit::Amount | Unit::Signed => &amount,
                    };
                    sheet.write_number_with_format(
                        row,
                        column,
                        unit.round_for_files(number),
                        format,
                    )
                }
                _ if needs_escaping(&shown) => {
                    sheet.write_string_with_format(row, column, shown, &guarded)
                }
                _ => sheet.write_string_with_format(
                    row,
                    column,
                    &shown,
                    if shown.len() > 100 { &wrapped } else { &plain },
                ),
            }?;
        }
        Ok::<_, XlsxError>(())
    };
    table.rows.each(|cells| write_row(cells).map_err(std::io::Error::other))?;
    for (column, width) in (0..).zip(widths) {
        sheet.set_column_width(column, width.min(80) as f64)?;
    }
    Ok(row)
}

#[cfg(test)]
mod tests {
    use std::io::{Cursor, Write};

    #[test]
    fn the_system_that_wrote_an_archive_leaves_no_trace() {
        let [unix, windows] = [zip::System::Unix, zip::System::Dos].map(|system| {
            let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
            archive
                .start_file(
                    "a",
                    zip::write::SimpleFileOptions::default().unix_permissions(0o600).system(system),
                )
                .unwrap();
            archive.write_all(b"a").unwrap();
            archive.finish().unwrap().into_inner()
        });
        assert_ne!(unix, windows);
        assert_eq!(super::normalize_zip_headers(windows).unwrap(), unix);
    }
}
