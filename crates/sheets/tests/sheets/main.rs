//! Ship sheets and baselines, as people and spreadsheets save them.

mod cells;
mod layouts;
mod pages;
mod recognition;
mod rulebooks;
mod workbooks;

use std::collections::HashMap;
use std::io::Write;

use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};
use seatrial_config::{Faults, Game, UncheckedGame};
use seatrial_sheets::{Baseline, take_ships};

/// The ships of the rune-gun rule text, in that text's own notation.
const STOCK_SHEET: &str = "Our fleet,,,,,,,,

Ship,Speed,Crew,AC,Hit Points,Threshold,Dex Save,Guns,Cost
Skiff,120 ft.,2 to 6,13,60,0,+2,1 light,500 Crowns
Hauler,50 ft.,10 to 20,12,250,10,-1,2 light,\"8,000 Crowns\"
,,,,,,,,
Raider,90 ft.,15 to 30,15,200,10,+2,\"4 light, 1 heavy\",\"15,000 Crowns\"
Lantern,90 ft.,20-40,15,250,15,+1,\"2 light, 1 lamp\",\"20,000 Crowns\"
Warship,60 ft.,80 or more,17,500,20,-2,8 heavy,\"60,000 Crowns\"
";

/// A file system with one file, called `sheet`.
fn files_with(bytes: impl AsRef<[u8]>) -> HashMap<String, Vec<u8>> {
    HashMap::from([("sheet".into(), bytes.as_ref().into())])
}

fn read_for(game: &str, bytes: impl AsRef<[u8]>) -> Result<Game, Faults> {
    let files = files_with(bytes);
    let mut unchecked = UncheckedGame::open(game, &files)?;
    take_ships(&mut unchecked, "sheet", &files);
    unchecked.check()
}

fn read(bytes: impl AsRef<[u8]>) -> Game {
    read_for("runegun", bytes).unwrap()
}

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, parts: &[&str]) {
    let message = read_for("runegun", bytes).err().expect("it is refused").to_string();
    assert!(parts.iter().all(|part| message.contains(part)), "{parts:?} is not all in\n{message}");
}

/// Checks a list of `SHIP.KEY=VALUE`, separated by `; `. A blank VALUE means that the key is absent.
#[track_caller]
fn assert_has(game: &Game, expected: &str) {
    for setting in expected.split("; ") {
        let (path, value) = setting.split_once('=').unwrap();
        let found =
            path.split('.').try_fold(game.resolved().at("ships"), |node, name| node.find(name));
        assert_eq!(
            found.map(|node| node.to_scalar().to_string()).unwrap_or_default(),
            value,
            "{path}"
        );
    }
}

#[track_caller]
fn assert_ships(game: &Game, names: &[&str]) {
    assert_eq!(Vec::from_iter(game.resolved().at("ships").names()), names);
}

/// Checks that the game's notes and warnings contain each of `parts`.
#[track_caller]
fn assert_reports(game: &Game, parts: &[&str]) {
    let report = [game.notes().to_vec(), game.warnings()].concat().join("\n");
    assert!(parts.iter().all(|part| report.contains(part)), "{parts:?} is not all in\n{report}");
}

fn stock_rows() -> Vec<Vec<String>> {
    let mut reader =
        csv::ReaderBuilder::new().has_headers(false).from_reader(STOCK_SHEET.as_bytes());
    reader.records().map(|row| row.unwrap().iter().map(Into::into).collect()).collect()
}

/// An xlsx file with a tab of notes and then a tab of the stock ships, after any `change`.
fn workbook(change: impl FnOnce(&mut Workbook)) -> Vec<u8> {
    let mut book = Workbook::new();
    book.add_worksheet().set_name("Notes").unwrap().write(0, 0, "Nothing here").unwrap();
    book.add_worksheet().set_name("Fleet").unwrap().write_row_matrix(2, 1, stock_rows()).unwrap();
    change(&mut book);
    book.save_to_buffer().unwrap()
}

fn zip_of(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// An ods file with one tab, which has this XML for its rows.
fn ods(rows: &str) -> Vec<u8> {
    let content = format!(
        "<office:document-content><table:table table:name=\"Fleet\">{rows}</table:table></office:document-content>"
    );
    zip_of(&[
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest:manifest></manifest:manifest>"),
        ("content.xml", &content),
    ])
}

fn ods_row(cells: impl IntoIterator<Item = String>) -> String {
    format!("<table:table-row>{}</table:table-row>", String::from_iter(cells))
}

fn ods_text(text: &str) -> String {
    format!(
        "<table:table-cell office:value-type=\"string\"><text:p>{text}</text:p></table:table-cell>"
    )
}

#[test]
fn the_rule_texts_ships_are_the_stock_ships_but_for_the_open_ended_crew() {
    let typed = read(STOCK_SHEET);
    let changes = Game::stock("runegun").unwrap().changes(&typed);
    assert_eq!(
        changes.iter().map(|change| (&*change.key, change.new.as_deref())).collect::<Vec<_>>(),
        [("ships.warship.crew", Some("80"))]
    );
    assert!(matches!(&typed.warnings()[..], [only] if only.contains("sails with 80")));
}

#[test]
fn non_breaking_spaces_are_spaces() {
    assert!(read(STOCK_SHEET).changes(&read(STOCK_SHEET.replace(' ', "\u{a0}"))).is_empty());
}

#[test]
fn a_blank_for_guns_is_an_unarmed_ship_and_a_warning() {
    let game = read(STOCK_SHEET.replace("8 heavy", ""));
    assert!(game.warnings().iter().any(|warning| warning.contains("Warship has no guns")));
}

#[test]
fn separators_encodings_and_workbooks_all_read_alike() {
    let joined = |separator| {
        stock_rows().iter().map(|row| row.join(separator)).collect::<Vec<_>>().join("\r\n")
    };
    let reversed = stock_rows()
        .into_iter()
        .map(|row| row.into_iter().rev().collect::<Vec<_>>().join(" ; ").to_uppercase());
    let cells = |row: &Vec<String>| ods_row(row.iter().map(|text| ods_text(text)));
    for bytes in [
        joined(";").into_bytes(),
        format!("\u{feff}{}", joined("\t")).encode_utf16().flat_map(u16::to_le_bytes).collect(),
        reversed.collect::<Vec<_>>().join("\r").into_bytes(),
        workbook(|_| {}),
        ods(&stock_rows().iter().map(cells).collect::<String>()),
    ] {
        assert_eq!(read(bytes).hash(), read(STOCK_SHEET).hash());
    }
}

#[test]
fn a_name_keeps_its_accents_from_windows_1252() {
    let text = STOCK_SHEET.replace("Skiff", "Frégate légère");
    assert_eq!(
        read(encoding_rs::WINDOWS_1252.encode(&text).0).roster()[0].to_string(),
        "Frégate légère"
    );
}

#[test]
fn guns_can_be_written_in_many_ways() {
    for guns in [
        "4x light; 1x heavy",
        "light: 4, heavy: 1",
        "4 Light Rune Guns and 1 Heavy Gun.",
        "heavy + 2 light + 2 lights",
        "{ light = 4, heavy = 1 }",
    ] {
        assert_eq!(
            read(STOCK_SHEET.replace("4 light, 1 heavy", guns)).hash(),
            read(STOCK_SHEET).hash(),
            "{guns}"
        );
    }
}

#[test]
fn an_unknown_column_is_a_warning_and_a_near_miss_is_an_error() {
    let noted = read(STOCK_SHEET.replace("Cost\n", "Cost,Notes\n"));
    assert!(
        noted
            .warnings()
            .iter()
            .any(|warning| warning.contains("J3") && warning.contains("`Notes`"))
    );
    assert_refused(
        STOCK_SHEET.replace("Threshold", "Treshold"),
        &["cell F3", "did you mean `threshold`?"],
    );
    assert_refused(
        STOCK_SHEET.replace("Cost\n", "Cost,Deck Crew\n"),
        &["belongs to the vessel game"],
    );
    assert_refused(STOCK_SHEET.replace("Cost\n", "Cost,HP\n"), &["second column"]);
}

#[test]
fn an_error_names_the_sheet_the_cell_and_the_cause() {
    assert_refused(STOCK_SHEET.replace("2 to 6", "06-Feb"), &["cell C4", "date"]);
    assert_refused(STOCK_SHEET.replace(",250,10,", ",,10,"), &["cell E5", "blank"]);
    assert_refused(STOCK_SHEET.replace("8 heavy", "8 hevy"), &["cell H9", "`heavy`"]);
    assert_refused(STOCK_SHEET.replace("Lantern", "raider"), &["cell A8", "the same name"]);
    assert_refused(
        STOCK_SHEET.replace("\"8,000 Crowns\"", "8,000"),
        &["row 5", "more cells than the header"],
    );
    let dated = workbook(|book| {
        let (date, format) =
            (ExcelDateTime::from_ymd(2026, 2, 6).unwrap(), Format::new().set_num_format("d-mmm"));
        book.worksheet_from_index(1).unwrap().write_with_format(4, 3, &date, &format).unwrap();
    });
    assert_refused(dated, &["sheet `Fleet`", "cell D5", "date"]);
}

#[test]
fn two_sheets_that_could_each_be_meant_are_an_error_until_one_is_named() {
    let twice = |name: &'static str| {
        workbook(|book| {
            _ = book
                .add_worksheet()
                .set_name(name)
                .unwrap()
                .write_row_matrix(0, 0, &stock_rows()[..4])
                .unwrap()
        })
    };
    assert_refused(twice("Old"), &["sheet `Old`, cell A3", "the first is in sheet, sheet `Fleet`"]);
    assert_eq!(read(twice("Ships")).roster().len(), 2);
}

#[test]
fn a_row_can_start_from_one_of_the_games_ships() {
    let game =
        read_for("vessel", "Name,Base,HP,Ram\nlancer,lancer,,\nHeavy,lancer,300,Shearing 2d10 + 1")
            .unwrap();
    let same = Game::stock("vessel").unwrap().with_setting(
        "",
        "ships.heavy={ base = 'lancer', hp = 300, ram = { kind = 'shearing', damage = '2d10+1' } }",
    );
    assert!(same.unwrap().changes(&game).iter().all(|change| change.new.is_none()));
    assert_eq!(game.roster().len(), 2);
}

#[test]
fn a_sheet_past_the_limits_is_refused() {
    let many: String = (0..1001).map(|at| format!("s{at},raider\n")).collect();
    assert_refused(format!("ship,base\n{many}"), &["1001 ships"]);
    assert_refused(ods(&" ".repeat(51 << 20)), &["50 MB"]);
    let bomb = "<table:table-row table:number-rows-repeated=\"1000000\"><table:table-cell table:number-columns-repeated=\"90\" \
        office:value-type=\"float\" office:value=\"1\"/></table:table-row>";
    assert_refused(ods(bomb), &["50 MB"]);
    assert_refused(b"PK\x03\x04 and no more", &["cannot read this workbook"]);
    assert_refused("", &["no header row"]);
}

#[test]
fn a_far_off_stray_cell_costs_nothing() {
    let stray = workbook(|book| {
        _ = book.worksheet_from_index(1).unwrap().write(1_048_575, 16_383, "x").unwrap()
    });
    assert_eq!(read(stray).hash(), read(STOCK_SHEET).hash());
}

#[test]
fn a_baseline_reads_after_a_european_spreadsheet_has_saved_it() {
    let text = "Last night\r\n\r\nA;B;Duels;a_wins;b_wins;a_fled;b_fled;draws;timeouts;a_win_rate;Mean Rounds\r\n\
        '=1+1;raider:4;1,00E+06;900.000;99 000;0;0;1000;0;90%;9,52\r\n";
    let baseline = Baseline::open("sheet", &files_with(text)).unwrap();
    let row = &baseline.rows[0];
    assert_eq!(
        (&row.sides, row.outcomes, row.mean_rounds),
        (&["=1+1".into(), "raider:4".into()], [900_000, 99_000, 0, 0, 1000, 0], 9.52)
    );
    assert_eq!(baseline.rounding, 0.005);
    assert!(
        Baseline::open("sheet", &files_with(text.replace("99 000", "9,9E+03")))
            .unwrap_err()
            .to_string()
            .contains("sum to 910900")
    );
}
