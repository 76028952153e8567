//! Names all of a sheet that is in no table that could be read.

use seatrial_report::counted;

use crate::account::{Account, Note};
use crate::grid::{Knows, Row};
use crate::table::Sheet;

/// Any more lines of prose than this are only counted.
const MOST_QUOTED: usize = 3;

/// Whether a row has so much in it that it may be a ship.
fn has_stats(row: &Row, knows: Knows) -> bool {
    let is_stats = |text: &str| {
        let words =
            Vec::from_iter(text.split([' ', ':', ',', ';']).filter(|word| !word.is_empty()));
        let stats = words
            .windows(2)
            .filter(|pair| pair[1].starts_with(|c: char| c.is_ascii_digit()) && knows(pair[0]));
        stats.count() > 2 || text.matches('|').count() > 2
    };
    row.cells.len() > 2 || row.texts().any(|(_, text)| is_stats(text))
}

pub(crate) fn name_the_rest(file: &str, sheet: &Sheet, knows: Knows, account: &mut Account) {
    let (place, is_empty) = (&sheet.place, sheet.tables.is_empty() && sheet.strays.is_empty());
    sheet.notes.iter().for_each(|(note, what)| account.note(*note, what.clone()));
    sheet.warning.iter().for_each(|warning| account.warn_of_all(file, warning));
    match &place.tab {
        Some(_) if is_empty => {}
        Some(tab) if place.is_hidden => {
            account.warn(file, "hidden sheets are not read", format!("`{tab}`"))
        }
        Some(tab) if sheet.tables.is_empty() => {
            match sheet.strays.iter().any(|row| row.figures() > 1) {
                true => account.warn(
                    file,
                    "sheets with no header that is known are not read",
                    format!("`{tab}`"),
                ),
                false => account.note(Note::PassedOver, format!("the sheet `{tab}`")),
            }
        }
        _ => name_rows(sheet, knows, account),
    }
}

fn name_rows(sheet: &Sheet, knows: Knows, account: &mut Account) {
    let told = |row: &Row| format!("{} ({})", row.opening(), sheet.place.cell(row, row.cells[0].0));
    for rows in &sheet.others {
        let table = format!("the table that starts with {}", told(&rows[0]));
        match rows.iter().any(|row| row.figures() > 3) {
            true => account.warn(
                &sheet.place,
                "tables with no header that is known are not read",
                table,
            ),
            false => account.note(Note::PassedOver, table),
        }
    }
    let rows = sheet.strays.iter().chain(&sheet.prose);
    let (stats, words): (Vec<_>, Vec<_>) = rows.partition(|row| has_stats(row, knows));
    for row in stats {
        account.warn(&sheet.place, "rows that are under no header are not used", told(row));
    }
    match words.len() > MOST_QUOTED && sheet.strays.is_empty() {
        true => account
            .note(Note::PassedOver, format!("{} of other text", counted(words.len(), "line"))),
        false => words.into_iter().for_each(|row| account.note(Note::PassedOver, told(row))),
    }
}
