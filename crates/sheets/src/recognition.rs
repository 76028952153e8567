//! Tells a designer's sheet from any other file, so that no result is written over it.

use seatrial_config::{Files, Ruleset, pattern};

use crate::headers::Section;
use crate::table::{self, Table};
use crate::workbook;

/// The command that a workbook, a page of Markdown or a JSON file says that it came from.
fn recorded_command(bytes: &[u8]) -> Option<String> {
    if let Some(grids) = workbook::read(bytes) {
        let rows = grids.iter().flatten().flat_map(|grid| &grid.rows);
        let mut texts = rows.map(|row| Vec::from_iter(row.texts().map(|(_, text)| text)));
        return texts.find_map(|row| match row[..] {
            ["command", command] => Some(command.into()),
            _ => None,
        });
    }
    let text = String::from_utf8_lossy(bytes);
    let in_json = pattern!(r#"^\{\s*"version": ?"[^"]*",\s*"command": ?"([^"]*)"#).captures(&text);
    let in_markdown = || pattern!(r"seatrial [\d.]+\s+    (seatrial .*)\s*$").captures(&text);
    Some(in_json.or_else(in_markdown)?[1].into())
}

/// What `ships` writes is a sheet to edit, and no result.
fn is_a_result(bytes: &[u8]) -> bool {
    if let Some(command) = recorded_command(bytes) {
        return command.split(' ').nth(1) != Some("ships");
    }
    // A CSV records no command, but has a column for the hash of its game.
    let header = String::from_utf8_lossy(bytes.split(|&byte| byte == b'\n').next().unwrap_or(&[]));
    let has = |name| header.trim().split([',', ';']).any(|column| column == name);
    has("game_hash") && !has("hp")
}

/// Whether a file has a table of ships, guns or the like, for either game, and is not one of our results.
/// The table may have faults.
pub fn is_a_sheet(name: &str, files: &dyn Files) -> bool {
    if files.bytes(name).is_ok_and(|bytes| is_a_result(&bytes)) {
        return false;
    }
    let sections = Vec::from_iter(Ruleset::all().flat_map(Section::all));
    let lists_entries = |table: &Table| {
        let headers = || table.header.texts().map(|(_, header)| header);
        sections.iter().any(|section| headers().filter(|one| section.knows(one)).count() > 1)
    };
    let knows = |header: &str| sections.iter().any(|section| section.knows(header));
    let sheets = table::open(name, files, &knows).unwrap_or_default();
    sheets.iter().flat_map(|sheet| &sheet.tables).any(lists_entries)
}
