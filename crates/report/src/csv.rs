//! CSV: one header row, and one row for each result.

use std::collections::HashMap;
use std::io::{self, Write};
use std::sync::LazyLock;

use regex_lite::Regex;

use crate::{Cell, DataTable};

/// How a CSV is written.
#[derive(Clone, Copy, Debug, Default)]
pub struct Dialect {
    /// Starts the file with a byte-order mark, without which Excel garbles accents.
    pub bom: bool,
    /// Writes `0,5` and separates with `;`, as spreadsheets do in much of Europe.
    pub decimal_comma: bool,
}

/// Whether a spreadsheet would run this text, or turn it into a number, date or truth value.
pub fn needs_escaping(text: &str) -> bool {
    static CONVERTED: LazyLock<Regex> = LazyLock::new(|| {
        let month = "jan(uary?)?|feb(ruary?)?|m[aä]r(ch|z)?|apr(il)?|ma[iy]|jun[ei]?|jul[iy]?|aug(ust)?|sept?(ember)?\
            |o[ck]t(ober)?|nov(ember)?|de[cz](ember)?";
        let filler = format!(r"([-+.,:/%()$€£¥' \u{{a0}}]|{month})");
        let numbers = format!(r"{filler}*\d({filler}|\d|[et][-+]?\d)*([ap]m?|z)?");
        Regex::new(&format!(r"^({numbers}|true|false|wahr|falsch|vrai|faux|#[a-z/0]+[!?]?)$"))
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

/// Writes a table. Text that a spreadsheet would run or convert gets a leading `'`, which
/// seatrial's readers drop.
pub fn write(table: &DataTable, dialect: Dialect, out: &mut dyn Write) -> io::Result<()> {
    // The same names recur in row after row, as do the numbers of short runs, so their formatted
    // text is cached.
    const MAX_CACHED: usize = 10_000;
    let (mut escaped_texts, mut numbers) = (HashMap::new(), HashMap::new());
    out.write_all(if dialect.bom { "\u{feff}".as_bytes() } else { b"" })?;
    let mut writer = ::csv::WriterBuilder::new()
        .delimiter(if dialect.decimal_comma { b';' } else { b',' })
        .from_writer(out);
    let mut write_row = |row: Vec<Cell>| {
        if escaped_texts.len().max(numbers.len()) > MAX_CACHED {
            (escaped_texts, numbers) = Default::default();
        }
        for cell in row {
            let written = match cell {
                Cell::Integer(number) => writer.write_field(number.to_string()),
                Cell::Number(number, unit) => writer.write_field(
                    numbers.entry((number.to_bits(), unit as u8)).or_insert_with(|| {
                        unit.round_for_files(number)
                            .to_string()
                            .replace('.', if dialect.decimal_comma { "," } else { "." })
                    }),
                ),
                Cell::Text(text) => {
                    writer.write_field(escaped_texts.entry(text).or_insert_with_key(|text| {
                        if needs_escaping(text) { format!("'{text}") } else { text.clone() }
                    }))
                }
                cell => writer.write_field(cell.to_string()),
            };
            written.map_err(into_io_error)?;
        }
        writer.write_record(None::<&[u8]>).map_err(into_io_error)
    };
    write_row(table.columns.iter().map(Cell::text).collect())?;
    table.rows.each(write_row)?;
    writer.flush()
}

/// Unwraps the I/O error, because the csv crate's own conversion would hide a closed pipe.
fn into_io_error(error: ::csv::Error) -> io::Error {
    match error.into_kind() {
        ::csv::ErrorKind::Io(error) => error,
        other => unreachable!("rows are as long as the header: {other:?}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_that_a_spreadsheet_would_run_or_convert_is_escaped() {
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
            assert!(needs_escaping(text), "{text}");
        }
    }

    #[test]
    fn ordinary_text_is_not_escaped() {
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
            assert!(!needs_escaping(text), "{text}");
        }
    }

    #[test]
    fn the_european_dialect_swaps_both_marks() {
        let table = crate::Table::from_records(
            "",
            [vec![("a", Cell::text("Mk. II")), ("rate", Cell::rate(0.5))]],
        );
        let mut bytes = Vec::new();
        write(&table.into(), Dialect { bom: true, decimal_comma: true }, &mut bytes).unwrap();
        assert_eq!(String::from_utf8(bytes).unwrap(), "\u{feff}a;rate\nMk. II;0,5\n");
    }
}
