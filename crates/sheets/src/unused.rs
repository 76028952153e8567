//! Reports everything in a sheet that is not in a table with a known header.

use seatrial_report::pluralize;

use crate::grid::{IsKnown, Row};
use crate::import_log::{ImportLog, Note};
use crate::table::Sheet;

/// If a page has more lines of prose than this, they are counted and not quoted.
const MAX_QUOTED_LINES: usize = 3;

/// Whether a row has so much in it that it may be a ship.
fn may_be_a_ship(row: &Row, is_known: IsKnown) -> bool {
    let is_stat =
        |pair: &&[&str]| pair[1].starts_with(|c: char| c.is_ascii_digit()) && is_known(pair[0]);
    let has_stats = |text: &str| {
        let words = text.split([' ', ':', ',', ';']).filter(|word| !word.is_empty());
        Vec::from_iter(words).windows(2).filter(is_stat).count() > 2
            || text.matches('|').count() > 2
    };
    row.cells.len() > 2 || row.texts().any(has_stats)
}

pub(crate) fn report_unused(sheet: &Sheet, is_known: IsKnown, log: &mut ImportLog) {
    let Sheet { location, tables, loose_rows, remarks, .. } = sheet;
    let file = &location.file;
    remarks.notes.iter().for_each(|(note, item)| log.note(*note, item.clone()));
    remarks.warning.iter().for_each(|warning| log.warn_of_file(file, warning));
    match location.tab.as_ref().map(|tab| format!("`{tab}`")) {
        Some(_) if tables.is_empty() && loose_rows.is_empty() => {}
        Some(tab) if location.is_hidden => log.warn(file, "hidden sheets are not read", tab),
        Some(tab) if tables.is_empty() && loose_rows.iter().any(|row| row.count_numeric() > 1) => {
            log.warn(file, "sheets with no header that is known are not read", tab)
        }
        Some(tab) if tables.is_empty() => log.note(Note::PassedOver, format!("the sheet {tab}")),
        _ => report_rows(sheet, is_known, log),
    }
}

fn report_rows(sheet: &Sheet, is_known: IsKnown, log: &mut ImportLog) {
    let location = &sheet.location;
    for rows in &sheet.unknown_tables {
        let table = format!("the table that starts with {}", rows[0].describe(location));
        match rows.iter().any(|row| row.count_numeric() > 3) {
            true => log.warn(location, "tables with no header that is known are not read", table),
            false => log.note(Note::PassedOver, table),
        }
    }
    let rows = sheet.loose_rows.iter().chain(&sheet.remarks.prose);
    let (ships, prose): (Vec<_>, Vec<_>) = rows.partition(|row| may_be_a_ship(row, is_known));
    for row in ships {
        log.warn(location, "rows that are under no header are not used", row.describe(location));
    }
    if prose.len() > MAX_QUOTED_LINES && sheet.loose_rows.is_empty() {
        log.note(Note::PassedOver, format!("{} of other text", pluralize(prose.len(), "line")));
    } else {
        prose.into_iter().for_each(|row| log.note(Note::PassedOver, row.describe(location)));
    }
}
