//! Reads xlsx and ods, and refuses one that would unpack to a huge size.

use std::io::{BufReader, Cursor, Read};

use calamine::{Data, Ods, Reader, SheetType, SheetVisible, Xlsx};
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use crate::grid::{Cell, Grid, Row};

const MOST_UNPACKED: u64 = 50 << 20;
/// What a cell costs in memory, beyond its text.
const CELL_BYTES: u64 = 50;
const TOO_LARGE: &str = "it unpacks to more than the limit of 50 MB";

type Failure = Box<dyn std::error::Error>;

/// The error is a cause.
pub(crate) fn read(bytes: &[u8]) -> Result<Vec<Grid>, String> {
    unpack(bytes).map_err(|why| format!("cannot read this workbook: {why}"))
}

/// What is left of the limit.
struct Allowance(u64);

impl Allowance {
    fn spend(&mut self, bytes: u64) -> Result<(), Failure> {
        self.0 = self.0.checked_sub(bytes).ok_or(TOO_LARGE)?;
        Ok(())
    }
}

fn unpack(bytes: &[u8]) -> Result<Vec<Grid>, Failure> {
    let mut archive = ZipArchive::new(Cursor::new(bytes))?;
    let mut packed = Allowance(MOST_UNPACKED);
    for at in 0..archive.len() {
        // An archive can lie about its sizes, so they are measured.
        let unpacked =
            std::io::copy(&mut archive.by_index(at)?.take(packed.0 + 1), &mut std::io::sink())?;
        packed.spend(unpacked)?;
    }
    let mut allowance = Allowance(MOST_UNPACKED);
    if let Ok(content) = archive.by_name("content.xml") {
        measure_ods(content, &mut allowance)?;
        let mut book = Ods::new(Cursor::new(bytes))?;
        let grids = visible(&book).into_iter().map(|name| {
            let range = book.worksheet_range(&name)?;
            let (top, left) = range.start().unwrap_or_default();
            let cells = range.used_cells().map(|(row, column, data)| {
                (row + top as usize, column + left as usize, data.clone())
            });
            Ok(grid(name, cells.collect()))
        });
        return grids.collect();
    }
    let mut book = Xlsx::new(Cursor::new(bytes))?;
    let grids = visible(&book).into_iter().map(|name| {
        // Cell by cell: a whole range would fill in all the blanks up to a far-off stray.
        let (mut reader, mut cells) = (book.worksheet_cells_reader(&name)?, Vec::new());
        while let Some(cell) = reader.next_cell()? {
            let ((row, column), data) = (cell.get_position(), Data::from(cell.get_value().clone()));
            if data != Data::Empty {
                allowance.spend(
                    CELL_BYTES + if let Data::String(text) = &data { text.len() as u64 } else { 0 },
                )?;
                cells.push((row as usize, column as usize, data));
            }
        }
        Ok(grid(name, cells))
    });
    grids.collect()
}

fn visible<'a>(book: &impl Reader<Cursor<&'a [u8]>>) -> Vec<String> {
    let shown = book.sheets_metadata().iter().filter(|sheet| {
        sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet
    });
    shown.map(|sheet| sheet.name.clone()).collect()
}

/// An ods file says "this cell, a million times" in a few bytes, and its reader fills in every
/// cell up to the last that is used. This counts that cost first.
fn measure_ods(content: impl Read, allowance: &mut Allowance) -> Result<(), Failure> {
    let repeats = |tag: &BytesStart, name| -> Result<u64, Failure> {
        Ok(tag
            .try_get_attribute(name)?
            .map(|count| count.value.parse())
            .transpose()?
            .unwrap_or(1_u32)
            .into())
    };
    let (mut reader, mut buffer) =
        (quick_xml::Reader::from_reader(BufReader::new(content)), Vec::new());
    reader.config_mut().expand_empty_elements = true;
    let (mut rows, mut row_repeats, mut columns, mut width, mut area) = (0_u64, 1, 0_u64, 0, 0);
    let mut copies = 0_u64;
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer)? {
            Event::Eof => return Ok(()),
            Event::Text(text) => allowance.spend(copies.saturating_mul(text.len() as u64))?,
            Event::Start(tag) => match tag.name().0 {
                "table:table" => (rows, width, area) = (0, 0, 0),
                "table:table-row" => {
                    row_repeats = repeats(&tag, "table:number-rows-repeated")?;
                    (rows, columns) = (rows + row_repeats, 0);
                }
                "table:table-cell" | "table:covered-table-cell" => {
                    let cell_repeats = repeats(&tag, "table:number-columns-repeated")?;
                    let used = tag.attributes().flatten().any(|each| {
                        each.key.0.contains("value") || each.key.0.ends_with("formula")
                    });
                    (columns, copies) =
                        (columns + cell_repeats, if used { cell_repeats * row_repeats } else { 0 });
                    if used {
                        width = columns.max(width);
                        let grown = rows.saturating_mul(width).saturating_sub(area);
                        area += grown;
                        allowance.spend(grown.saturating_mul(CELL_BYTES))?;
                        allowance
                            .spend((copies.saturating_sub(1)).saturating_mul(tag.len() as u64))?;
                    }
                }
                "text:s" => allowance.spend(copies.saturating_mul(repeats(&tag, "text:c")?))?,
                _ => {}
            },
            _ => {}
        }
    }
}

fn grid(sheet: String, mut cells: Vec<(usize, usize, Data)>) -> Grid {
    cells.sort_by_key(|&(row, column, _)| (row, column));
    let rows = cells.chunk_by(|one, other| one.0 == other.0).map(|row| Row {
        number: row[0].0 + 1,
        cells: row.iter().filter_map(|(_, column, data)| Some((*column, cell(data)?))).collect(),
        fields: None,
    });
    Grid { sheet: Some(sheet), rows: rows.filter(|row| !row.cells.is_empty()).collect() }
}

fn cell(data: &Data) -> Option<Cell> {
    match data {
        Data::Empty => None,
        Data::String(text) => Cell::typed(text),
        Data::Int(number) => Some(Cell::Number(*number as f64)),
        Data::Float(number) => Some(Cell::Number(*number)),
        Data::Bool(switch) => Some(Cell::Switch(*switch)),
        Data::DateTime(_) | Data::DateTimeIso(_) | Data::DurationIso(_) => Some(Cell::Date),
        Data::Error(error) => Some(Cell::Error(error.to_string())),
    }
}
