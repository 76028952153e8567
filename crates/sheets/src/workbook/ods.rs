//! Reads OpenDocument spreadsheets.

use std::io::{BufReader, Cursor, Read};

use calamine::{Ods, OdsError, Reader};
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::number_formats::{Separators, with_unit};
use super::size_limit::{CELL_BYTES, Error, SizeLimit};
use super::tab::Tab;
use crate::grid::{Cell, Grid};

pub(super) fn read(
    bytes: &[u8],
    mut archive: ZipArchive<Cursor<&[u8]>>,
) -> Result<Vec<Grid>, Error> {
    let mut manifest = String::new();
    archive.by_name("META-INF/manifest.xml")?.read_to_string(&mut manifest)?;
    if manifest.contains("encryption-data") {
        return Err(OdsError::Password.into());
    }
    let (limit, separators) = (SizeLimit::new(), Separators::Local);
    let mut scan = Prescan { limit, separators, tabs: Vec::new(), at: Position::default() };
    if let Ok(styles) = archive.by_name("styles.xml") {
        scan.read(styles)?;
        scan.tabs.clear();
    }
    scan.read(archive.by_name("content.xml")?)?;
    let mut book = Ods::new(Cursor::new(bytes))?;
    let grids = Tab::all(&book).into_iter().zip(scan.tabs).map(|(listed, scanned)| {
        let mut tab = Tab { name: listed.name, is_hidden: listed.is_hidden, ..scanned };
        tab.add_cells(&book.worksheet_range(&tab.name)?);
        tab.into_grid(&mut scan.limit)
    });
    grids.collect()
}

/// An ods file says "this cell, a million times" in a few bytes, and calamine fills in every cell up
/// to the last that is used. This pass over the XML counts that cost first, and records what
/// calamine does not report: units, percentages, merges, and hidden rows and columns.
struct Prescan {
    limit: SizeLimit,
    separators: Separators,
    tabs: Vec<Tab>,
    at: Position,
}

/// How far the scan has got in one tab.
#[derive(Default)]
struct Position {
    rows: std::ops::Range<usize>,
    column: usize,
    declared_columns: usize,
    width: usize,
    /// How many cells calamine will allocate for the tab so far.
    area: u64,
    /// How many times the current cell is repeated.
    copies: u64,
    first_column: usize,
    number: Option<f64>,
    /// What the current cell shows, if it holds a number.
    shown: String,
    is_in_a_comment: bool,
}

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    Some(tag.try_get_attribute(name).ok()??.value.into())
}

fn count(tag: &BytesStart, name: &str) -> Result<usize, Error> {
    Ok(attribute(tag, name).map_or(Ok(1_u32), |count| count.parse())? as usize)
}

impl Prescan {
    fn read(&mut self, content: impl Read) -> Result<(), Error> {
        let (mut reader, mut buffer) =
            (quick_xml::Reader::from_reader(BufReader::new(content)), Vec::new());
        reader.config_mut().expand_empty_elements = true;
        loop {
            buffer.clear();
            match reader.read_event_into(&mut buffer)? {
                Event::Eof => return Ok(()),
                Event::Text(text) => {
                    self.limit.spend(self.at.copies.saturating_mul(text.len() as u64))?;
                    self.push_shown(&text.xml10_content());
                }
                Event::GeneralRef(name) if &*name == "apos" => self.push_shown("'"),
                Event::End(tag) if tag.name().0 == "office:annotation" => {
                    self.at.is_in_a_comment = false
                }
                Event::End(tag) if tag.name().0.ends_with("table-cell") => {
                    let (number, shown) =
                        (self.at.number.take(), std::mem::take(&mut self.at.shown));
                    self.override_cell(
                        number.and_then(|number| with_unit(number, &shown, self.separators)),
                    );
                }
                Event::Start(tag) if tag.name().0 == "table:table" => {
                    self.tabs.push(Tab::default());
                    self.at = Position::default();
                }
                Event::Start(tag) => self.on_start_tag(&tag)?,
                _ => {}
            }
        }
    }

    fn push_shown(&mut self, text: &str) {
        if self.at.number.is_some() && !self.at.is_in_a_comment {
            self.at.shown.push_str(text);
        }
    }

    /// Gives the current cell and its copies a value that overrides calamine's.
    fn override_cell(&mut self, cell: Option<Cell>) {
        let (Some(tab), Some(cell), at) = (self.tabs.last_mut(), cell, &self.at) else { return };
        for row in at.rows.clone() {
            tab.cells
                .extend((at.first_column..at.column).map(|column| ([row, column], cell.clone())));
        }
    }

    fn on_start_tag(&mut self, tag: &BytesStart) -> Result<(), Error> {
        if tag.name().0 == "number:number"
            && attribute(tag, "number:display-factor").is_some()
            && attribute(tag, "number:decimal-places").is_some_and(|places| places == "3")
        {
            self.separators = Separators::Unknown;
        }
        let (Some(tab), at) = (self.tabs.last_mut(), &mut self.at) else { return Ok(()) };
        let is_hidden =
            || attribute(tag, "table:visibility").is_some_and(|visibility| visibility != "visible");
        let span_from =
            |first: usize, name| count(tag, name).map(|count| first..first.saturating_add(count));
        match tag.name().0 {
            "table:table-column" => {
                let columns = span_from(at.declared_columns, "table:number-columns-repeated")?;
                at.declared_columns = columns.end;
                tab.hidden_columns.extend(is_hidden().then_some(columns));
            }
            "table:table-row" => {
                (at.rows, at.column) = (span_from(at.rows.end, "table:number-rows-repeated")?, 0);
                tab.hidden_rows.extend(is_hidden().then(|| at.rows.clone()));
            }
            "table:table-cell" | "table:covered-table-cell" => {
                let columns = span_from(at.column, "table:number-columns-repeated")?;
                (at.first_column, at.column, at.copies, at.number) =
                    (columns.start, columns.end, 0, None);
                let mut keys = tag.attributes().flatten().map(|attribute| attribute.key.0);
                if !keys.any(|key| key.contains("value") || key.ends_with("formula")) {
                    return Ok(());
                }
                (at.width, at.copies) =
                    (at.width.max(columns.end), at.rows.len() as u64 * columns.len() as u64);
                let grown =
                    (at.rows.end as u64).saturating_mul(at.width as u64).saturating_sub(at.area);
                at.area += grown;
                self.limit.spend(grown.saturating_mul(CELL_BYTES))?;
                self.limit.spend(at.copies.saturating_sub(1).saturating_mul(tag.len() as u64))?;
                let merge = [
                    span_from(at.rows.start, "table:number-rows-spanned")?,
                    span_from(columns.start, "table:number-columns-spanned")?,
                ];
                tab.merges.extend(merge.iter().any(|span| span.len() > 1).then_some(merge));
                let number = attribute(tag, "office:value").and_then(|number| number.parse().ok());
                match attribute(tag, "office:value-type").as_deref() {
                    Some("percentage") => self.override_cell(number.map(Cell::percent)),
                    None => self
                        .override_cell(attribute(tag, "table:formula").map(|_| Cell::Unevaluated)),
                    Some(_) => at.number = number,
                }
            }
            "office:annotation" => at.is_in_a_comment = true,
            "text:s" => {
                self.limit.spend(at.copies.saturating_mul(count(tag, "text:c")? as u64))?;
                self.push_shown(" ");
            }
            _ => {}
        }
        Ok(())
    }
}
