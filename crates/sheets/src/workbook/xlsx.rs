//! Excel's workbooks.

use std::collections::HashMap;
use std::io::{BufReader, Cursor};

use calamine::{Data, DataRef, Reader, Xlsx};
use quick_xml::events::Event;
use seatrial_config::pattern;
use ssfmt::{FormatOptions, NumberFormat};
use zip::ZipArchive;

use super::allowance::{Allowance, Failure};
use super::shown::{Marks, with_unit};
use super::tab::{Tab, cell, cost};
use crate::grid::{Cell, Grid};

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;
type Attributes = HashMap<String, String>;

/// Calls `see` with each of the `wanted` tags in a part, for what calamine does not tell.
fn tags(
    archive: &mut Archive,
    part: &str,
    wanted: &[&str],
    mut see: impl FnMut(&str, Attributes),
) -> Result<(), Failure> {
    let Ok(part) = archive.by_name(part) else { return Ok(()) };
    let (mut reader, mut buffer) =
        (quick_xml::Reader::from_reader(BufReader::new(part)), Vec::new());
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer)? {
            Event::Eof => return Ok(()),
            Event::Start(tag) | Event::Empty(tag)
                if wanted.contains(&tag.local_name().as_ref()) =>
            {
                let attributes = tag
                    .attributes()
                    .flatten()
                    .map(|each| (each.key.local_name().as_ref().into(), each.value.into()));
                see(tag.local_name().as_ref(), attributes.collect());
            }
            _ => {}
        }
    }
}

fn is_set(attributes: &Attributes, name: &str) -> bool {
    attributes.get(name).is_some_and(|value| value == "1" || value == "true")
}

/// Each tab's part by its name, and whether a program wrote the book without working out its formulas.
fn contents(archive: &mut Archive) -> Result<(HashMap<String, String>, bool), Failure> {
    let (mut targets, mut parts, mut is_unworked) = (HashMap::new(), HashMap::new(), false);
    tags(archive, "xl/_rels/workbook.xml.rels", &["Relationship"], |_, mut link| {
        targets.extend(link.remove("Id").zip(link.remove("Target")))
    })?;
    tags(archive, "xl/workbook.xml", &["sheet", "calcPr"], |_, tag| {
        let name = tag
            .get("name")
            .and_then(|name| Some(quick_xml::escape::unescape(name).ok()?.into_owned()));
        let target = tag.get("id").and_then(|id| targets.get(id));
        parts.extend(
            name.zip(
                target.map(|target| {
                    target.strip_prefix('/').map_or(format!("xl/{target}"), Into::into)
                }),
            ),
        );
        is_unworked |= is_set(&tag, "fullCalcOnLoad");
    })?;
    Ok((parts, is_unworked))
}

/// `None` for a format that shows a number as it is. The error is a cell that says why it cannot be read.
fn format(code: &str) -> Option<Result<NumberFormat, Cell>> {
    // The library panics on a `]` that nothing opens before `General`, and on some formats of dates.
    let is_sound = !pattern!(r"(?is)^(?:[^\[][^\]]*)?\]\s*general\s*$").is_match(code);
    let parsed = || Some(code).filter(|_| is_sound).and_then(|code| NumberFormat::parse(code).ok());
    let parsed = || parsed().filter(|format| !format.is_date_format()).ok_or(Cell::UnknownFormat);
    (!["", "General"].contains(&code)).then(parsed)
}

fn formatted(number: f64, format: &NumberFormat) -> Cell {
    let shown =
        || with_unit(number, &format.format(number, &FormatOptions::default()), Marks::English);
    match format.is_percentage() {
        true => Cell::percent(number),
        false => shown().unwrap_or(Cell::Number(number)),
    }
}

pub(super) fn read(bytes: &[u8], mut archive: Archive) -> Result<Vec<Grid>, Failure> {
    let (mut book, mut allowance) = (Xlsx::new(Cursor::new(bytes))?, Allowance::new());
    let (parts, is_unworked) = contents(&mut archive)?;
    let grids = Tab::all(&book).into_iter().map(|mut tab| {
        // Cell by cell: a whole range would fill in all the blanks up to a far-off stray.
        let mut reader = book.worksheet_cells_reader(&tab.name)?;
        let formats = reader
            .styles()
            .iter()
            .map(|style| style.number_format.as_ref().map_or("", |format| &format.format_code));
        let formats = Vec::from_iter(formats.map(format));
        while let Some((found, style)) = reader.next_cell_with_style_id()? {
            let ((row, column), read) =
                (found.get_position(), cell(&Data::from(found.get_value().clone())));
            let read = match (read, formats.get(style).and_then(Option::as_ref)) {
                (Some(Cell::Number(number)), Some(Ok(format))) => formatted(number, format),
                (Some(Cell::Number(_)), Some(Err(unread))) => unread.clone(),
                (Some(read), _) => read,
                (None, _) => continue,
            };
            allowance.spend(cost(&read))?;
            tab.cells.insert([row as usize, column as usize], read);
        }
        drop(reader);
        let mut reader = book.worksheet_cells_reader(&tab.name)?;
        while let Some(found) = reader.next_cell_with_formula_metadata()? {
            let is_a_stand_in =
                is_unworked && matches!(found.value, DataRef::Float(0.0) | DataRef::Int(0));
            if found.formula.is_some() && (found.value == DataRef::Empty || is_a_stand_in) {
                tab.cells.insert([found.pos.0 as usize, found.pos.1 as usize], Cell::Unsaved);
            }
        }
        drop(reader);
        tab.take_merges(book.merge_cells_by_sheet_name(&tab.name)?);
        tags(
            &mut archive,
            parts.get(&tab.name).map_or("", |part| part),
            &["row", "col"],
            |name, tag| {
                let number = |key| tag.get(key)?.parse::<usize>().ok();
                let (axis, ends) = if name == "row" { (0, ["r"; 2]) } else { (1, ["min", "max"]) };
                let span = number(ends[0])
                    .zip(number(ends[1]))
                    .map(|(first, last)| first.saturating_sub(1)..last);
                tab.hidden[axis].extend(span.filter(|_| is_set(&tag, "hidden")));
            },
        )?;
        tab.finish(&mut allowance)
    });
    grids.collect()
}
