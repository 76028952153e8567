//! What only a workbook can hold: tabs, merged and hidden cells, formats and formulas.

use rust_xlsxwriter::{Format, Workbook, Worksheet};

use super::{
    assert_has, assert_refused, assert_reports, ods, ods_row, ods_text, read, workbook, zip_of,
};

/// A workbook whose tab of ships has been changed. Its header is row 4, with names in column B and HP in F.
fn fleet_workbook(change: impl FnOnce(&mut Worksheet)) -> Vec<u8> {
    workbook(|book| change(book.worksheet_from_index(1).unwrap()))
}

fn add_tab(book: &mut Workbook, name: &str, rows: &str) {
    let rows = rows.lines().map(|row| row.split(','));
    book.add_worksheet().set_name(name).unwrap().write_row_matrix(0, 0, rows).unwrap();
}

#[test]
fn each_tab_is_read_or_named() {
    let game = read(workbook(|book| {
        add_tab(book, "Weapons", "Name,Damage,Range\nLight,4d8,100/400");
        add_tab(book, "Crews", "Name,Base,Attack\nPirates,normal,+6");
        add_tab(book, "Cargo", "Good,Tons,Value\nSilk,3,900");
    }));
    let light = game.resolved().at("guns").at("light");
    assert_eq!(
        [light.at("damage").to_string(), light.at("range").to_string()],
        ["\"4d8\"", "[100, 400]"]
    );
    assert_eq!(game.resolved().at("crews").at("pirates").at("attack").as_integer(), Some(6));
    assert_reports(&game, &["Read 5 ships, 1 gun and 1 crew", "`Cargo`", "`Notes`"]);
}

#[test]
fn a_merged_cell_is_copied_into_each_of_its_rows() {
    let merged = fleet_workbook(|sheet| {
        _ = sheet
            .write(3, 10, "Crew type")
            .unwrap()
            .merge_range(7, 10, 9, 10, "navy", &Format::new())
            .unwrap()
    });
    assert_has(
        &read(merged),
        "hauler.crew_type=normal; raider.crew_type=navy; warship.crew_type=navy",
    );

    let two_rows_tall = ods_text("skiff").replacen(' ', " table:number-rows-spanned=\"2\" ", 1);
    let rows = [
        [ods_text("Ship"), ods_text("Base")],
        [ods_text("Tern"), two_rows_tall],
        [ods_text("Auk"), "<table:covered-table-cell/>".into()],
    ];
    assert_has(&read(ods(&rows.map(ods_row).concat())), "auk.hp=60");
}

#[test]
fn a_hidden_row_is_read_with_a_warning() {
    assert_reports(
        &read(fleet_workbook(|sheet| _ = sheet.set_row_hidden(5).unwrap())),
        &["hidden, but are read: Hauler"],
    );
}

#[test]
fn a_formula_with_no_value_and_a_percentage_are_errors() {
    assert_refused(
        fleet_workbook(|sheet| _ = sheet.write_formula(5, 5, "=F5*4").unwrap()),
        &["cell F6", "open the workbook"],
    );
    let percent = Format::new().set_num_format("0%");
    assert_refused(
        fleet_workbook(|sheet| _ = sheet.write_with_format(5, 5, 3, &percent).unwrap()),
        &["cell F6", "300%"],
    );
}

#[test]
fn a_password_is_named_as_the_cause() {
    let manifest = ("META-INF/manifest.xml", "<manifest:encryption-data/>");
    assert_refused(zip_of(&[("content.xml", "scrambled"), manifest]), &["has a password"]);
}

#[test]
fn the_old_excel_format_is_read() {
    assert_has(&read(include_bytes!("fleet.xls")), "Pétrel.hp=75; Pétrel.speed=120");
}

#[test]
fn a_unit_in_a_number_format_counts() {
    let formatted = |column, code| {
        fleet_workbook(|sheet| {
            _ = sheet.write_with_format(5, column, 9, &Format::new().set_num_format(code)).unwrap()
        })
    };
    assert_has(&read(formatted(9, "0\"k\"")), "hauler.cost=9000");
    assert_has(&read(formatted(9, "0.000,\"k\"")), "hauler.cost=9");
    assert_refused(formatted(2, "0\\ \\m"), &["metres"]);
}

#[test]
fn a_merged_cell_heads_the_columns_under_it() {
    let mut book = Workbook::new();
    let sheet = book.add_worksheet();
    for (text, [top, left, bottom, right]) in
        [("Ship", [0, 0, 1, 0]), ("Base", [0, 1, 1, 1]), ("Guns", [0, 2, 0, 3])]
    {
        sheet.merge_range(top, left as u16, bottom, right as u16, text, &Format::new()).unwrap();
    }
    sheet
        .write_row(1, 2, ["Light", "Heavy"])
        .unwrap()
        .write_row(2, 0, ["Tern", "skiff", "3", "2"])
        .unwrap();
    assert_has(&read(book.save_to_buffer().unwrap()), "tern.guns.light=3; tern.guns.heavy=2");
}

#[test]
fn a_unit_counts_whatever_else_the_format_shows() {
    for (number, code, cost) in [
        (7.0, "0\"k\"_)", 7_000),
        (7.0, "\"£\"0\"k\"", 7_000),
        (7.0, "[$€-407]0\\ \"k\";[Red]\\-0", 7_000),
        (7.5, "_(* #,##0\" k\"_);_(* \\(#,##0\\)", 7_500),
        (2_300.0, "#,##0\"k\"", 2_300_000),
        (2_345.0, "0,\"k\"", 2_345),
        (2_300.0, "0.000,\"k\"", 2_300),
        (400.0, "0,\"k\"", 400),
        (2_500_000.0, "[>=1000000]0.0,,\"M\";0,\"k\"", 2_500_000),
        (7.0, "General\"k\"", 7_000),
        (1_800.0, "\"K \"#,##0", 1_800),
        (7_000.0, "#,##0.00\\ \"zł\"", 7_000),
    ] {
        let format = Format::new().set_num_format(code);
        let game = read(fleet_workbook(|sheet| {
            _ = sheet.write_with_format(5, 9, number, &format).unwrap()
        }));
        assert_eq!(
            game.resolved().at("ships").at("hauler").at("cost").as_integer(),
            Some(cost),
            "{code}"
        );
    }
}

#[test]
fn a_format_that_cannot_be_read_is_an_error() {
    for code in ["]General", "é]General", "General AM/P.00000000000000000000"] {
        let format = Format::new().set_num_format(code);
        let book = fleet_workbook(|sheet| _ = sheet.write_with_format(5, 9, 7, &format).unwrap());
        assert_refused(book, &["cell J6", "format"]);
    }
}

#[test]
fn an_ods_cell_is_read_as_it_is_shown() {
    let comment = "<office:annotation><text:p>was 3 m</text:p></office:annotation>";
    for (number, before, shown, cost) in [
        (7, comment, "7k", 7_000),
        (7, "", "<text:s/>£7<text:s/>k ", 7_000),
        (2_300, "", "2.300k", 2_300_000),
        (2_300, "", "2,3k", 2_300),
        (2_300, comment, "2,300", 2_300),
    ] {
        let cell = format!(
            "<table:table-cell office:value-type=\"float\" office:value=\"{number}\">\
             {before}<text:p>{shown}</text:p></table:table-cell>"
        );
        let header = ods_row(["Ship", "Base", "Cost"].map(ods_text));
        let rows = header + &ods_row([ods_text("Tern"), ods_text("skiff"), cell]);
        assert_has(&read(ods(&rows)), &format!("tern.cost={cost}"));
    }
}

#[test]
fn the_old_excel_format_says_that_its_units_are_not_known() {
    assert_reports(&read(include_bytes!("fleet.xls")), &["which units its cells show", "as xlsx"]);
}
