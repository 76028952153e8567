//! Which files are a designer's sheets, which a result must not be written over.

use seatrial_sheets::is_a_sheet;

use super::{STOCK_SHEET, files_with, workbook};

fn is_sheet(bytes: impl AsRef<[u8]>) -> bool {
    is_a_sheet("sheet", &files_with(bytes))
}

#[test]
fn a_sheet_needs_a_table_of_entries_which_may_have_faults() {
    assert!(is_sheet(STOCK_SHEET));
    assert!(is_sheet("Ship,Speed\nTern,fast"));
    assert!(!is_sheet("Wind,Days\nFair,3"));
    assert!(!is_sheet(b"PK\x03\x04 and no more"));
    assert!(!is_a_sheet("absent", &files_with(STOCK_SHEET)));
}

#[test]
fn a_stamped_csv_is_a_result_unless_it_has_hp() {
    for separator in [",", ";"] {
        let csv = |key| format!("ship,{key},game_hash\nTern,90,1f").replace(',', separator);
        assert_eq!([is_sheet(csv("cost")), is_sheet(csv("hp"))], [false, true]);
    }
}

#[test]
fn a_workbook_that_records_a_command_is_a_result_unless_that_is_ships() {
    let written_by = |command: &str| {
        workbook(|book| _ = book.add_worksheet().write_row(0, 0, ["command", command]).unwrap())
    };
    assert!(is_sheet(written_by("seatrial ships --out game.xlsx")));
    assert!(!is_sheet(written_by("seatrial report --out game.xlsx")));
}
