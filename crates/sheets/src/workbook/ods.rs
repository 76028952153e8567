//! OpenDocument spreadsheets.

use std::io::{BufReader, Cursor, Read};

use calamine::{Ods, OdsError, Reader};
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::allowance::{Allowance, CELL_BYTES, Failure};
use super::shown::{Marks, with_unit};
use super::tab::Tab;
use crate::grid::{Cell, Grid};

pub(super) fn read(
    bytes: &[u8],
    mut archive: ZipArchive<Cursor<&[u8]>>,
) -> Result<Vec<Grid>, Failure> {
    let mut manifest = String::new();
    archive.by_name("META-INF/manifest.xml")?.read_to_string(&mut manifest)?;
    if manifest.contains("encryption-data") {
        return Err(OdsError::Password.into());
    }
    let (allowance, marks) = (Allowance::new(), Marks::Local);
    let mut survey = Survey { allowance, marks, tabs: Vec::new(), at: Spot::default() };
    if let Ok(styles) = archive.by_name("styles.xml") {
        survey.read(styles)?;
        survey.tabs.clear();
    }
    survey.read(archive.by_name("content.xml")?)?;
    let mut book = Ods::new(Cursor::new(bytes))?;
    let grids =
        Tab::all(&book).into_iter().zip(survey.tabs).map(|(Tab { name, is_hidden, .. }, marks)| {
            let mut tab = Tab { name, is_hidden, ..marks };
            tab.take(&book.worksheet_range(&tab.name)?);
            tab.finish(&mut survey.allowance)
        });
    grids.collect()
}

/// An ods file says "this cell, a million times" in a few bytes, and calamine fills in every cell up
/// to the last that is used. This counts that cost first, and notes what calamine does not tell.
struct Survey {
    allowance: Allowance,
    marks: Marks,
    tabs: Vec<Tab>,
    at: Spot,
}

/// How far it has got in one tab.
#[derive(Default)]
struct Spot {
    rows: std::ops::Range<usize>,
    column: usize,
    declared_columns: usize,
    width: usize,
    area: u64,
    /// Of the cell that it is in.
    copies: u64,
    first_column: usize,
    number: Option<f64>,
    /// What the cell shows, if it holds a number.
    shown: String,
    is_in_a_comment: bool,
}

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    Some(tag.try_get_attribute(name).ok()??.value.into())
}

fn count(tag: &BytesStart, name: &str) -> Result<usize, Failure> {
    Ok(attribute(tag, name).map_or(Ok(1_u32), |count| count.parse())? as usize)
}

impl Survey {
    fn read(&mut self, content: impl Read) -> Result<(), Failure> {
        let (mut reader, mut buffer) =
            (quick_xml::Reader::from_reader(BufReader::new(content)), Vec::new());
        reader.config_mut().expand_empty_elements = true;
        loop {
            buffer.clear();
            match reader.read_event_into(&mut buffer)? {
                Event::Eof => return Ok(()),
                Event::Text(text) => {
                    self.allowance.spend(self.at.copies.saturating_mul(text.len() as u64))?;
                    self.show(&text.xml10_content());
                }
                Event::GeneralRef(name) if &*name == "apos" => self.show("'"),
                Event::End(tag) if tag.name().0 == "office:annotation" => {
                    self.at.is_in_a_comment = false
                }
                Event::End(tag) if tag.name().0.ends_with("table-cell") => {
                    let (number, shown) =
                        (self.at.number.take(), std::mem::take(&mut self.at.shown));
                    self.mark(number.and_then(|number| with_unit(number, &shown, self.marks)));
                }
                Event::Start(tag) if tag.name().0 == "table:table" => {
                    self.tabs.push(Tab::default());
                    self.at = Spot::default();
                }
                Event::Start(tag) => self.see(&tag)?,
                _ => {}
            }
        }
    }

    fn show(&mut self, text: &str) {
        if self.at.number.is_some() && !self.at.is_in_a_comment {
            self.at.shown.push_str(text);
        }
    }

    /// Gives the cell that it is in, and its copies, another value than calamine would.
    fn mark(&mut self, cell: Option<Cell>) {
        let (Some(tab), Some(cell), at) = (self.tabs.last_mut(), cell, &self.at) else { return };
        for row in at.rows.clone() {
            tab.cells
                .extend((at.first_column..at.column).map(|column| ([row, column], cell.clone())));
        }
    }

    fn see(&mut self, tag: &BytesStart) -> Result<(), Failure> {
        if tag.name().0 == "number:number"
            && attribute(tag, "number:display-factor").is_some()
            && attribute(tag, "number:decimal-places").is_some_and(|places| places == "3")
        {
            self.marks = Marks::Unknown;
        }
        let (Some(tab), at) = (self.tabs.last_mut(), &mut self.at) else { return Ok(()) };
        let is_hidden =
            || attribute(tag, "table:visibility").is_some_and(|visibility| visibility != "visible");
        let after =
            |first: usize, name| count(tag, name).map(|count| first..first.saturating_add(count));
        match tag.name().0 {
            "table:table-column" => {
                let columns = after(at.declared_columns, "table:number-columns-repeated")?;
                at.declared_columns = columns.end;
                tab.hidden[1].extend(is_hidden().then_some(columns));
            }
            "table:table-row" => {
                (at.rows, at.column) = (after(at.rows.end, "table:number-rows-repeated")?, 0);
                tab.hidden[0].extend(is_hidden().then(|| at.rows.clone()));
            }
            "table:table-cell" | "table:covered-table-cell" => {
                let columns = after(at.column, "table:number-columns-repeated")?;
                (at.first_column, at.column, at.copies, at.number) =
                    (columns.start, columns.end, 0, None);
                if !tag
                    .attributes()
                    .flatten()
                    .any(|each| each.key.0.contains("value") || each.key.0.ends_with("formula"))
                {
                    return Ok(());
                }
                (at.width, at.copies) =
                    (at.width.max(columns.end), at.rows.len() as u64 * columns.len() as u64);
                let grown =
                    (at.rows.end as u64).saturating_mul(at.width as u64).saturating_sub(at.area);
                at.area += grown;
                self.allowance.spend(grown.saturating_mul(CELL_BYTES))?;
                self.allowance
                    .spend(at.copies.saturating_sub(1).saturating_mul(tag.len() as u64))?;
                let merge = [
                    after(at.rows.start, "table:number-rows-spanned")?,
                    after(columns.start, "table:number-columns-spanned")?,
                ];
                tab.merges.extend(merge.iter().any(|span| span.len() > 1).then_some(merge));
                let number = attribute(tag, "office:value").and_then(|number| number.parse().ok());
                match attribute(tag, "office:value-type").as_deref() {
                    Some("percentage") => self.mark(number.map(Cell::percent)),
                    None => self.mark(attribute(tag, "table:formula").map(|_| Cell::Unsaved)),
                    Some(_) => at.number = number,
                }
            }
            "office:annotation" => at.is_in_a_comment = true,
            "text:s" => {
                self.allowance.spend(at.copies.saturating_mul(count(tag, "text:c")? as u64))?;
                self.show(" ");
            }
            _ => {}
        }
        Ok(())
    }
}
