//! Tells a designer's sheet from any other file, so that no result is written over it.

use seatrial_config::{Files, Ruleset, pattern};

use crate::grid::Grid;
use crate::headers::{GAME_HASH, Section};
use crate::location::Layout;
use crate::table::{Sheet, Table, parse_grids};
use crate::workbook::is_workbook;

/// The command that a workbook, a page of Markdown or a JSON file says that it came from.
fn recorded_command(bytes: &[u8], grids: &[Grid]) -> Option<String> {
    if is_workbook(bytes) {
        let mut rows = grids.iter().flat_map(|grid| &grid.rows);
        return rows.find_map(|row| match Vec::from_iter(row.texts())[..] {
            ["command", command] => Some(command.into()),
            _ => None,
        });
    }
    let text = String::from_utf8_lossy(bytes);
    let in_json = pattern!(r#"^\{\s*"version": ?"[^"]*",\s*"command": ?"([^"]*)"#).captures(&text);
    let in_markdown = || pattern!(r"seatrial [\d.]+\s+    (seatrial .*)\s*$").captures(&text);
    Some(in_json.or_else(in_markdown)?[1].into())
}

/// A CSV records no command, but seatrial stamps it with a `game_hash` column. A sheet has `hp` too.
fn is_result_csv(grid: &Grid) -> bool {
    let is_csv = grid.location.layout == Layout::Cells && grid.location.tab.is_none();
    let header = grid.rows.first().filter(|row| is_csv && row.index == 0);
    let has = |name| header.is_some_and(|header| header.texts().any(|text| text == name));
    has(GAME_HASH) && !has("hp")
}

/// Whether a file has a table of ships, guns or the like, for either game, and is not a result that
/// seatrial wrote. The table may have faults.
pub fn is_a_sheet(name: &str, files: &dyn Files) -> bool {
    let sections = Vec::from_iter(Ruleset::all().flat_map(Section::all));
    let is_known = |header: &str| sections.iter().any(|section| section.knows(header));
    let Ok(bytes) = files.read_all(name) else { return false };
    let grids = parse_grids(&bytes, &is_known).unwrap_or_default();
    let is_result = match recorded_command(&bytes, &grids) {
        // The `ships` command writes a sheet to edit, which is no result.
        Some(command) => command.split(' ').nth(1) != Some("ships"),
        None => grids.iter().any(is_result_csv),
    };
    let lists_entries =
        |table: Table| sections.iter().any(|own| own.count_known(&table.header) > 1);
    let mut tables = grids.into_iter().flat_map(|grid| Sheet::new(name, grid, &is_known).tables);
    !is_result && tables.any(lists_entries)
}
