//! CSV: one header row, and one row for each result.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::{Cell, Table};

/// How a CSV is written.
#[derive(Clone, Copy, Debug, Default)]
pub struct Dialect {
    /// Starts it with a byte-order mark, without which Excel garbles accents.
    pub bom: bool,
    /// Writes `0,5` and separates with `;`, as spreadsheets do in much of Europe.
    pub decimal_comma: bool,
}

/// Whether a spreadsheet would run this text, or turn it into a number, date or truth value.
pub(crate) fn is_live(text: &str) -> bool {
    static CONVERTED: LazyLock<Regex> = LazyLock::new(|| {
        let month = "jan(uary?)?|feb(ruary?)?|m[aä]r(ch|z)?|apr(il)?|ma[iy]|jun[ei]?|jul[iy]?|aug(ust)?|sept?(ember)?\
            |o[ck]t(ober)?|nov(ember)?|de[cz](ember)?";
        let filler = format!(r"([-+.,:/%()$€£¥' \u{{a0}}]|{month})");
        let figures = format!(r"{filler}*\d({filler}|\d|[et][-+]?\d)*([ap]m?|z)?");
        Regex::new(&format!(r"^({figures}|true|false|wahr|falsch|vrai|faux|#[a-z/0]+[!?]?)$"))
            .expect("a valid pattern")
    });
    let trimmed = text.trim();
    let could_convert = trimmed.len() <= 6
        || trimmed.starts_with('#')
        || trimmed.contains(|c: char| c.is_ascii_digit());
    text.starts_with(['\'', '\t', '\r', '\n'])
        || trimmed.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
        || (could_convert && CONVERTED.is_match(&trimmed.to_lowercase()))
}

/// Text that a spreadsheet would run or convert gets a leading `'`, which seatrial's readers drop.
pub fn write(table: &Table, dialect: Dialect) -> Vec<u8> {
    // Names come round again and again.
    let mut live = std::collections::HashMap::new();
    let mut field = |cell: &Cell| match cell {
        Cell::Whole(number) => number.to_string(),
        Cell::Number(number, unit) => unit
            .store(*number)
            .to_string()
            .replace('.', if dialect.decimal_comma { "," } else { "." }),
        Cell::Text(text) if *live.entry(text.clone()).or_insert_with(|| is_live(text)) => {
            format!("'{text}")
        }
        cell => cell.to_string(),
    };
    let bytes = if dialect.bom { "\u{feff}".into() } else { Vec::new() };
    let mut writer = ::csv::WriterBuilder::new();
    let mut writer =
        writer.delimiter(if dialect.decimal_comma { b';' } else { b',' }).from_writer(bytes);
    let header: Vec<_> = table.columns.iter().map(Cell::text).collect();
    for row in [&header].into_iter().chain(&table.rows) {
        writer.write_record(row.iter().map(&mut field)).expect("rows are as long as the header");
    }
    writer.into_inner().expect("writing to memory")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_spreadsheet_would_run_or_convert_is_live() {
        for text in [
            "=1+1",
            "+1 Raider",
            "-x",
            "@SUM(A1)",
            " =1",
            "'quoted",
            "1-2",
            "007",
            "1e5",
            "50%",
            "$5",
            "(5)",
            "3:4",
            "1/2",
            "Mar 1",
            "SEPT2",
            "2 May",
            "TRUE",
            "#N/A",
            "2026-01-01T10:00",
            "9 am",
            "\tx",
        ] {
            assert!(is_live(text), "{text}");
        }
    }

    #[test]
    fn ordinary_text_is_not() {
        for text in [
            "raider",
            "raider:4",
            "3d10",
            "2d6+1",
            "4 light, 1 heavy",
            "May",
            "Mark 2",
            "<b>x</b>",
            "Gaiâ",
            "a",
            "",
        ] {
            assert!(!is_live(text), "{text}");
        }
    }

    #[test]
    fn the_european_dialect_swaps_both_marks() {
        let table =
            Table::from_records("", [vec![("a", Cell::text("Mk. II")), ("rate", Cell::rate(0.5))]]);
        let bytes = write(&table, Dialect { bom: true, decimal_comma: true });
        assert_eq!(String::from_utf8(bytes).unwrap(), "\u{feff}a;rate\nMk. II;0,5\n");
    }
}
