//! Reads a baseline: a table that the `matrix` command wrote, which a spreadsheet may have saved since.

use seatrial_config::message;
use seatrial_config::message::Hint;
use seatrial_config::source::Origin;
use seatrial_config::spelling::{Measure, normalize};
use seatrial_config::{Fault, Faults, Files};
use seatrial_kernel::{Keyword, Outcome, limits};

use crate::cells::whole;
use crate::grid::{Cell, IsKnown, Row};
use crate::headers::normalize_header;
use crate::table::{self, Table, no_header};

const REQUIRED: [&str; 4] = ["a", "b", "duels", "mean_rounds"];
const OPTIONAL: [&str; 2] = ["sd_rounds", "tactics"];

/// The results of an earlier run of `matrix`.
#[derive(Clone, Debug)]
pub struct Baseline {
    /// One row for each ordered pairing.
    pub rows: Vec<BaselineRow>,
    /// How far a mean may be off, given the number of decimal places in the file.
    pub rounding: f64,
    /// The `--tactics` that the duels were fought with: `own`, `best` or `win`.
    pub tactics: &'static str,
}

/// The stored result of one pairing.
#[derive(Clone, Debug)]
pub struct BaselineRow {
    /// Side a, then side b, as they were typed.
    pub sides: [String; 2],
    /// The number of duels that ended in each [`Outcome`].
    pub outcomes: [u64; 6],
    /// The mean length of a duel.
    pub mean_rounds: f64,
    /// The standard deviation of that length, if the file has it.
    pub sd_rounds: Option<f64>,
    /// The money with which each side bought copies of itself.
    pub budget: Option<u64>,
}

impl Baseline {
    /// Reads a CSV or a workbook. Only counts are used: a spreadsheet may have rounded the rates.
    pub fn open(name: &str, files: &dyn Files) -> Result<Self, Faults> {
        let required = || REQUIRED.iter().chain(Outcome::NAMES);
        let is_known = |header: &str| {
            required()
                .chain(&OPTIONAL)
                .any(|name| normalize_header(name) == normalize_header(header))
        };
        let table = find_results_table(name, files, &is_known)?;
        let reader = RowReader {
            headers: table
                .header
                .text_cells()
                .map(|(at, text)| (normalize_header(text), at))
                .collect(),
            table: &table,
        };
        let mut faults = Faults::default();
        for name in required() {
            let columns = reader
                .headers
                .iter()
                .filter(|(header, _)| *header == normalize_header(name))
                .count();
            if columns != 1 {
                let fault = Fault::at(
                    &Origin::place(&table.location),
                    format!("a baseline needs one `{name}` column, and this has {columns}"),
                );
                faults.push(
                    fault.help(message!("a baseline is the table that {}", Hint::BaselineSource)),
                );
            }
        }
        table.malformed_rows().into_iter().for_each(|fault| faults.push(fault));
        let mut faults = faults.into_result(Faults::default())?;

        // A note or a total under the table names no pairing.
        let results =
            table.rows.iter().filter(|row| row.cells.len() > 1 && reader.cell(row, "b").is_some());
        let (mut rows, mut places, mut tactics) = (Vec::new(), 0, "own");
        for row in results {
            rows.extend(faults.ok_or_record(reader.read_row(row)));
            let shown = reader.read(row, "mean_rounds", decimal).map_or(0, |(_, shown)| shown);
            places = places.max(shown);
            let named =
                normalize_header(&reader.read(row, "tactics", Cell::text).unwrap_or_default());
            tactics = ["best", "win"].into_iter().find(|name| *name == named).unwrap_or(tactics);
        }
        if rows.is_empty() && faults.is_empty() {
            let message = "the baseline has no results under its header";
            faults.push(Fault::at(&Origin::place(&table.location), message));
        }
        // seatrial's own files drop trailing zeros, so whole means are more likely exact than rounded.
        let all_exact = rows.iter().all(|row| row.sd_rounds == Some(0.0));
        let rounding = if all_exact { 0.0 } else { 0.5 / 10_u64.pow(places.min(15) as u32) as f64 };
        faults.into_result(Self { rows, rounding, tactics })
    }
}

/// Reads a number with a decimal point or comma, and counts its decimal places.
fn decimal(cell: &Cell) -> Result<(f64, usize), String> {
    let typed = cell.text()?;
    let text = normalize(&typed).replace([' ', '\'', '’'], "");
    let (before, after) = text.rsplit_once(['.', ',']).unwrap_or((&text, ""));
    let number = match after {
        "" => before.parse(),
        _ => format!("{}.{after}", before.replace(['.', ','], "")).parse(),
    };
    let number = number.ok().filter(|number: &f64| number.is_finite());
    let number = number.ok_or(format!("`{typed}` is not a number"))?;
    Ok((number, after.bytes().take_while(u8::is_ascii_digit).count()))
}

/// Picks a file's table of results: the one on a tab called `matrix`, or else the clearly likeliest.
fn find_results_table(name: &str, files: &dyn Files, is_known: IsKnown) -> Result<Table, Fault> {
    let sheets = table::open(name, files, is_known)?.into_iter();
    let tables = sheets.filter(|sheet| !sheet.location.is_hidden).flat_map(|sheet| sheet.tables);
    let rank = |table: &Table| {
        let is_named =
            table.location.tab.as_deref().is_some_and(|tab| normalize_header(tab) == "matrix");
        (is_named, table.header.texts().filter(|text| is_known(text)).count())
    };
    let mut tables = Vec::from_iter(tables.map(|table| (rank(&table), table)));
    tables.sort_by_key(|(rank, _)| std::cmp::Reverse(*rank));
    if let [((is_named, best), first), ((also_named, next), second), ..] = &tables[..]
        && is_named == also_named
        && 3 * next > 2 * best
    {
        let message =
            format!("this table and the one in {} could each be the baseline", first.location);
        let fault = second.location.fault([second.header.index, 0], message);
        return Err(fault.help("keep one, on a sheet called `matrix`"));
    }
    let best = tables.into_iter().next().map(|(_, table)| table);
    best.ok_or_else(|| no_header(name, "a, b, duels, a_wins"))
}

struct RowReader<'a> {
    table: &'a Table,
    /// Each normalized header, with its column.
    headers: Vec<(String, usize)>,
}

impl RowReader<'_> {
    fn column(&self, name: &str) -> Option<usize> {
        let name = normalize_header(name);
        self.headers.iter().find(|(header, _)| *header == name).map(|(_, column)| *column)
    }

    fn cell<'a>(&self, row: &'a Row, name: &str) -> Option<&'a Cell> {
        row.cell(self.column(name)?)
    }

    fn read<T>(
        &self,
        row: &Row,
        name: &str,
        read: impl Fn(&Cell) -> Result<T, String>,
    ) -> Result<T, Fault> {
        self.cell(row, name).map_or(Err("it is blank".into()), read).map_err(|why| {
            let cell = [row.index, self.column(name).unwrap_or(0)];
            self.table.location.fault(cell, format!("cannot read `{name}`: {why}"))
        })
    }

    fn read_row(&self, row: &Row) -> Result<BaselineRow, Fault> {
        let count = |cell: &Cell| match whole(cell, Measure::Count, 1.0)?.value {
            count @ 0..=1_000_000_000_000 => Ok(count as u64),
            count => Err(format!("{count} is not a count of duels")),
        };
        let rounds = |cell: &Cell| match decimal(cell)?.0 {
            rounds if (0.0..=limits::ROUNDS.into()).contains(&rounds) => Ok(rounds),
            rounds => Err(format!("{rounds} is not a number of rounds")),
        };
        let money = |cell: &Cell| Ok(whole(cell, Measure::Money, 1.0)?.value.unsigned_abs());
        let has = |name| self.cell(row, name).is_some();
        let mut outcomes = [0; 6];
        for (outcome, name) in outcomes.iter_mut().zip(Outcome::NAMES) {
            *outcome = self.read(row, name, count)?;
        }
        self.read(row, "duels", |cell| match (count(cell)?, outcomes.iter().sum::<u64>()) {
            (duels, sum) if duels == sum && duels > 0 => Ok(()),
            (duels, sum) => Err(format!("it is {duels}, but the six outcomes sum to {sum}")),
        })?;
        Ok(BaselineRow {
            sides: [self.read(row, "a", Cell::text)?, self.read(row, "b", Cell::text)?],
            outcomes,
            // Without `a_fleet`, the sides are the fleets themselves.
            budget: has("a_fleet").then(|| self.read(row, "budget", money)).transpose()?,
            mean_rounds: self.read(row, "mean_rounds", rounds)?,
            sd_rounds: has("sd_rounds").then(|| self.read(row, "sd_rounds", rounds)).transpose()?,
        })
    }
}
