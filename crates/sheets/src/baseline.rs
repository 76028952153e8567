//! A table that `matrix` wrote earlier, perhaps saved again by a spreadsheet since.

use seatrial_config::message;
use seatrial_config::message::Hint;
use seatrial_config::source::Origin;
use seatrial_config::spelling::{Measure, tidy};
use seatrial_config::{Fault, Faults, Files};
use seatrial_kernel::{Outcome, Word, limits};

use crate::cells::whole;
use crate::grid::{Cell, Row};
use crate::headers::plain;
use crate::table::{self, Knows, Table, no_header};

const NEEDED: [&str; 4] = ["a", "b", "duels", "mean_rounds"];
const OPTIONAL: [&str; 2] = ["sd_rounds", "tactics"];

/// Stored results.
#[derive(Clone, Debug)]
pub struct Baseline {
    /// One for each ordered pairing.
    pub rows: Vec<BaselineRow>,
    /// How far a mean may be off, from the places that the file keeps of it.
    pub rounding: f64,
    /// The `--tactics` that it was fought with: `own`, `best` or `win`.
    pub tactics: &'static str,
}

/// The stored result of one pairing.
#[derive(Clone, Debug)]
pub struct BaselineRow {
    /// Side a, then side b, as they were typed.
    pub sides: [String; 2],
    /// Duels by [`Outcome`].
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
        let needed = || NEEDED.iter().chain(Outcome::NAMES);
        let knows =
            |header: &str| needed().chain(&OPTIONAL).any(|name| plain(name) == plain(header));
        let sheet = the_table(name, files, &knows)?;
        let reader = Reader {
            headers: sheet.header.texts().map(|(at, text)| (plain(text), at)).collect(),
            sheet: &sheet,
        };
        let mut faults = Faults::default();
        for name in needed() {
            let columns =
                reader.headers.iter().filter(|(header, _)| *header == plain(name)).count();
            if columns != 1 {
                let fault = Fault::at(
                    &Origin::place(&sheet.place),
                    format!("a baseline needs one `{name}` column, and this has {columns}"),
                );
                faults.push(
                    fault.help(message!("a baseline is the table that {}", Hint::BaselineSource)),
                );
            }
        }
        sheet.check_widths().for_each(|fault| faults.push(fault));
        let mut faults = faults.or(Faults::default())?;

        // A note or a total under the table names no pairing.
        let results =
            sheet.rows.iter().filter(|row| row.cells.len() > 1 && reader.cell(row, "b").is_some());
        let (mut rows, mut places, mut tactics) = (Vec::new(), 0, "own");
        for row in results {
            rows.extend(faults.keep(reader.row(row)));
            places = reader
                .read(row, "mean_rounds", real)
                .map_or(places, |(_, shown)| shown.max(places));
            let named = reader
                .read(row, "tactics", Cell::text)
                .map(|name| plain(&name))
                .unwrap_or_default();
            tactics = ["best", "win"].into_iter().find(|name| *name == named).unwrap_or(tactics);
        }
        if rows.is_empty() && faults.is_empty() {
            faults.push(Fault::at(
                &Origin::place(&sheet.place),
                "the baseline has no results under its header",
            ));
        }
        // Our own files drop trailing zeros, so whole means are more likely exact than rounded.
        let all_exact = rows.iter().all(|row| row.sd_rounds == Some(0.0));
        let rounding = if all_exact { 0.0 } else { 0.5 / 10_u64.pow(places.min(15) as u32) as f64 };
        faults.or(Self { rows, rounding, tactics })
    }
}

/// A number with a decimal point or comma, and how many places it shows.
fn real(cell: &Cell) -> Result<(f64, usize), String> {
    let typed = cell.text()?;
    let text = tidy(&typed).replace([' ', '\'', '’'], "");
    let (before, after) = text.rsplit_once(['.', ',']).unwrap_or((&text, ""));
    let number = match after {
        "" => before.parse(),
        _ => format!("{}.{after}", before.replace(['.', ','], "")).parse(),
    };
    let number = number
        .ok()
        .filter(|number: &f64| number.is_finite())
        .ok_or(format!("`{typed}` is not a number"))?;
    Ok((number, after.bytes().take_while(u8::is_ascii_digit).count()))
}

/// Among several, the one on a tab called `matrix`, or else the one that is clearly the likeliest.
fn the_table(name: &str, files: &dyn Files, knows: Knows) -> Result<Table, Fault> {
    let tables = table::open(name, files, knows)?
        .into_iter()
        .filter(|sheet| !sheet.place.is_hidden)
        .flat_map(|sheet| sheet.tables);
    let rank = |table: &Table| {
        (
            table.place.tab.as_deref().map(plain).as_deref() == Some("matrix"),
            table.header.texts().filter(|(_, text)| knows(text)).count(),
        )
    };
    let mut tables = Vec::from_iter(tables.map(|table| (rank(&table), table)));
    tables.sort_by_key(|(rank, _)| std::cmp::Reverse(*rank));
    if let [((is_named, best), first), ((also_named, next), second), ..] = &tables[..]
        && is_named == also_named
        && 3 * next > 2 * best
    {
        let fault = Fault::at(
            &second.place.at(&second.header, 0),
            format!("this table and the one in {} could each be the baseline", first.place),
        );
        return Err(fault.help("keep one, on a sheet called `matrix`"));
    }
    tables
        .into_iter()
        .next()
        .map(|(_, table)| table)
        .ok_or_else(|| no_header(name, "a, b, duels, a_wins"))
}

struct Reader<'a> {
    sheet: &'a Table,
    headers: Vec<(String, usize)>,
}

impl Reader<'_> {
    fn column(&self, name: &str) -> Option<usize> {
        let name = plain(name);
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
            Fault::at(
                &self.sheet.place.at(row, self.column(name).unwrap_or(0)),
                format!("cannot read `{name}`: {why}"),
            )
        })
    }

    fn row(&self, row: &Row) -> Result<BaselineRow, Fault> {
        let count = |cell: &Cell| match whole(cell, Measure::Count, 1.0)?.value {
            count @ 0..=1_000_000_000_000 => Ok(count as u64),
            count => Err(format!("{count} is not a count of duels")),
        };
        let rounds = |cell: &Cell| match real(cell)?.0 {
            rounds if (0.0..=limits::ROUNDS.into()).contains(&rounds) => Ok(rounds),
            rounds => Err(format!("{rounds} is not a number of rounds")),
        };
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
            budget: self
                .cell(row, "a_fleet")
                .map(|_| {
                    self.read(row, "budget", |cell| {
                        Ok(whole(cell, Measure::Money, 1.0)?.value.unsigned_abs())
                    })
                })
                .transpose()?,
            mean_rounds: self.read(row, "mean_rounds", rounds)?,
            sd_rounds: self
                .cell(row, "sd_rounds")
                .map(|_| self.read(row, "sd_rounds", rounds))
                .transpose()?,
        })
    }
}
