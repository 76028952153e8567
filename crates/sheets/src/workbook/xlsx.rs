//! Reads Excel's xlsx workbooks.

use std::collections::HashMap;
use std::io::{BufReader, Cursor};

use calamine::{Data, DataRef, Reader, Xlsx};
use quick_xml::events::Event;
use seatrial_config::pattern;
use ssfmt::{FormatOptions, NumberFormat};
use zip::ZipArchive;

use super::number_formats::{Separators, with_unit};
use super::size_limit::{Error, SizeLimit};
use super::tab::{Tab, convert_cell, memory_cost};
use crate::grid::{Cell, Grid};

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;
type Attributes = HashMap<String, String>;

/// Calls `visit` with each of the `wanted` tags in a file of the archive, for what calamine does not report.
fn visit_tags(
    archive: &mut Archive,
    path: &str,
    wanted: &[&str],
    mut visit: impl FnMut(&str, Attributes),
) -> Result<(), Error> {
    let Ok(path) = archive.by_name(path) else { return Ok(()) };
    let (mut reader, mut buffer) =
        (quick_xml::Reader::from_reader(BufReader::new(path)), Vec::new());
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer)? {
            Event::Eof => return Ok(()),
            Event::Start(tag) | Event::Empty(tag)
                if wanted.contains(&tag.local_name().as_ref()) =>
            {
                let attributes = tag.attributes().flatten().map(|attribute| {
                    (attribute.key.local_name().as_ref().into(), attribute.value.into())
                });
                visit(tag.local_name().as_ref(), attributes.collect());
            }
            _ => {}
        }
    }
}

fn is_set(attributes: &Attributes, name: &str) -> bool {
    attributes.get(name).is_some_and(|value| value == "1" || value == "true")
}

/// The path of each tab's XML by the tab's name, and whether the book's formulas were never evaluated.
fn read_index(archive: &mut Archive) -> Result<(HashMap<String, String>, bool), Error> {
    let (mut targets, mut paths, mut is_unevaluated) = (HashMap::new(), HashMap::new(), false);
    visit_tags(archive, "xl/_rels/workbook.xml.rels", &["Relationship"], |_, mut link| {
        targets.extend(link.remove("Id").zip(link.remove("Target")))
    })?;
    visit_tags(archive, "xl/workbook.xml", &["sheet", "calcPr"], |_, tag| {
        if let Some(name) = tag.get("name").and_then(|name| quick_xml::escape::unescape(name).ok())
            && let Some(target) = tag.get("id").and_then(|id| targets.get(id))
        {
            let path = target.strip_prefix('/').map_or(format!("xl/{target}"), Into::into);
            paths.insert(name.into_owned(), path);
        }
        is_unevaluated |= is_set(&tag, "fullCalcOnLoad");
    })?;
    Ok((paths, is_unevaluated))
}

/// Gives `None` for a format that shows a number as it is. The error is a cell that says why it cannot be read.
fn parse_format(code: &str) -> Option<Result<NumberFormat, Cell>> {
    // The library panics on a `]` that nothing opens before `General`, and on some formats of dates.
    let is_safe = !pattern!(r"(?is)^(?:[^\[][^\]]*)?\]\s*general\s*$").is_match(code);
    let parsed = || Some(code).filter(|_| is_safe).and_then(|code| NumberFormat::parse(code).ok());
    let parsed = || parsed().filter(|format| !format.is_date_format()).ok_or(Cell::UnknownFormat);
    (!["", "General"].contains(&code)).then(parsed)
}

fn formatted(number: f64, format: &NumberFormat) -> Cell {
    let shown = || {
        with_unit(number, &format.format(number, &FormatOptions::default()), Separators::English)
    };
    match format.is_percentage() {
        true => Cell::percent(number),
        false => shown().unwrap_or(Cell::Number(number)),
    }
}

pub(super) fn read(bytes: &[u8], mut archive: Archive) -> Result<Vec<Grid>, Error> {
    let (mut book, mut limit) = (Xlsx::new(Cursor::new(bytes))?, SizeLimit::new());
    let (paths, is_unevaluated) = read_index(&mut archive)?;
    let grids = Tab::all(&book).into_iter().map(|mut tab| {
        // Cell by cell: a whole range would fill in all the blanks up to a far-off stray.
        let mut reader = book.worksheet_cells_reader(&tab.name)?;
        let formats = reader
            .styles()
            .iter()
            .map(|style| style.number_format.as_ref().map_or("", |format| &format.format_code));
        let formats = Vec::from_iter(formats.map(parse_format));
        while let Some((found, style)) = reader.next_cell_with_style_id()? {
            let ((row, column), read) =
                (found.get_position(), convert_cell(&Data::from(found.get_value().clone())));
            let read = match (read, formats.get(style).and_then(Option::as_ref)) {
                (Some(Cell::Number(number)), Some(Ok(format))) => formatted(number, format),
                (Some(Cell::Number(_)), Some(Err(unreadable))) => unreadable.clone(),
                (Some(read), _) => read,
                (None, _) => continue,
            };
            limit.spend(memory_cost(&read))?;
            tab.cells.insert([row as usize, column as usize], read);
        }
        drop(reader);
        let mut reader = book.worksheet_cells_reader(&tab.name)?;
        while let Some(found) = reader.next_cell_with_formula_metadata()? {
            let is_placeholder =
                is_unevaluated && matches!(found.value, DataRef::Float(0.0) | DataRef::Int(0));
            if found.formula.is_some() && (found.value == DataRef::Empty || is_placeholder) {
                tab.cells.insert([found.pos.0 as usize, found.pos.1 as usize], Cell::Unevaluated);
            }
        }
        drop(reader);
        tab.add_merges(book.merge_cells_by_sheet_name(&tab.name)?);
        let path = paths.get(&tab.name).map_or("", |path| path);
        visit_tags(&mut archive, path, &["row", "col"], |name, tag| {
            let number = |key| tag.get(key)?.parse::<usize>().ok();
            let span = |first, last| Some(number(first)?.saturating_sub(1)..number(last)?);
            match name {
                _ if !is_set(&tag, "hidden") => {}
                "row" => tab.hidden_rows.extend(span("r", "r")),
                _ => tab.hidden_columns.extend(span("min", "max")),
            }
        })?;
        tab.into_grid(&mut limit)
    });
    grids.collect()
}
