//! The columns of a table, each declared once with its stored form and its shown form.

use std::borrow::Borrow;
use std::fmt::Display;
use std::io;

use seatrial_config::message::Hint;
use seatrial_config::{Scalar, message};
use seatrial_report::{
    Block, Cell, DataTable, Document, Dot, DotPlot, Measurement, Sink, Stream, Table, Unit,
    pluralize,
};
use seatrial_sim::Estimate;

/// A table on a screen stops after this many rows. The files hold every row.
pub const MAX_SHOWN_ROWS: usize = 30;
/// An appendix whose rows could be countless stops after this many.
pub const MAX_APPENDIX_ROWS: usize = 10_000;
/// The usual title of the column that follows an estimate.
pub const INTERVAL: &str = "95% interval";

/// The columns of a table whose rows are of type `T`.
///
/// A column is *stored* under a key, in the table that programs read (CSV, JSON and xlsx). It is
/// *shown* under a title, in the table that people read. Many columns are both.
pub struct Columns<'a, T> {
    stored: Vec<Group<'a, T>>,
    shown: Vec<Group<'a, T>>,
    empty_width: usize,
}

/// Adjacent columns whose cells are worked out together.
struct Group<'a, T> {
    names: Vec<String>,
    push_cells: PushCells<'a, T>,
}

type PushCells<'a, T> = Box<dyn Fn(&T, &mut Vec<Cell>) + 'a>;

impl<'a, T: 'a> Group<'a, T> {
    fn new<const N: usize>(names: [&str; N], cells: impl Fn(&T) -> [Cell; N] + 'a) -> Self {
        let push_cells = Box::new(move |row: &T, out: &mut Vec<Cell>| out.extend(cells(row)));
        Self { names: names.map(Into::into).into(), push_cells }
    }

    fn within<Outer>(self, part: fn(&Outer) -> &T) -> Group<'a, Outer>
    where
        Outer: 'a,
    {
        let Self { names, push_cells } = self;
        Group { names, push_cells: Box::new(move |row, out| push_cells(part(row), out)) }
    }
}

impl<'a, T: 'a> Columns<'a, T> {
    pub fn new() -> Self {
        Self { stored: Vec::new(), shown: Vec::new(), empty_width: usize::MAX }
    }

    /// Adds a column that is both stored and shown.
    pub fn both(self, key: &str, title: &str, cell: impl Fn(&T) -> Cell + Copy + 'a) -> Self {
        self.stored(key, cell).shown(title, cell)
    }

    /// Adds a column that is only stored.
    pub fn stored(self, key: &str, cell: impl Fn(&T) -> Cell + 'a) -> Self {
        self.stored_group([key], move |row| [cell(row)])
    }

    /// Adds a column that is only shown.
    pub fn shown(mut self, title: &str, cell: impl Fn(&T) -> Cell + 'a) -> Self {
        self.shown.push(Group::new([title], move |row| [cell(row)]));
        self
    }

    /// Adds several columns that are only stored.
    pub fn stored_group<const N: usize>(
        mut self,
        keys: [&str; N],
        cells: impl Fn(&T) -> [Cell; N] + 'a,
    ) -> Self {
        self.stored.push(Group::new(keys, cells));
        self
    }

    /// Adds an estimate. It is stored as its value and the two ends of its interval, of which an
    /// open one is blank. Its value is shown under the first of `titles`, and its interval under the
    /// second, if those are given.
    pub fn estimate<E: Into<Option<Estimate>>>(
        self,
        keys: [&str; 3],
        titles: &[&str],
        unit: Unit,
        estimate: impl Fn(&T) -> E + Copy + 'a,
    ) -> Self {
        self.estimate_with_unit(keys, titles, move |row| Some((estimate(row).into()?, unit)))
    }

    /// Adds an estimate whose unit differs from row to row. See [`Self::estimate`].
    pub fn estimate_with_unit(
        mut self,
        keys: [&str; 3],
        titles: &[&str],
        estimate: impl Fn(&T) -> Option<(Estimate, Unit)> + Copy + 'a,
    ) -> Self {
        let forms = [|estimate: Estimate, unit| Cell::Number(estimate.value, unit), interval];
        for (title, form) in titles.iter().zip(forms) {
            self = self.shown(title, move |row| {
                estimate(row).map(|(estimate, unit)| form(estimate, unit)).into()
            });
        }
        self.stored_group(keys, move |row| match estimate(row) {
            Some((Estimate { value, low, high }, unit)) => [value, low, high]
                .map(|number| (!number.is_infinite()).then_some(Cell::Number(number, unit)).into()),
            None => Default::default(),
        })
    }

    /// Adds the columns of another table, whose row is a part of this one's.
    pub fn include<Part: 'a>(mut self, other: Columns<'a, Part>, part: fn(&T) -> &Part) -> Self {
        self.stored.extend(other.stored.into_iter().map(|group| group.within(part)));
        self.shown.extend(other.shown.into_iter().map(|group| group.within(part)));
        self
    }

    /// Stores the seed and the game's hash at this point. Otherwise they are the last columns.
    pub fn provenance(self, document: &Document) -> Self {
        let [(seed_key, seed), (hash_key, hash)] = document.provenance_columns();
        self.stored_group([seed_key, hash_key], move |_| [seed.clone(), hash.clone()])
    }

    /// Moves the latest shown column to the left of the one with this title.
    pub fn shown_before(mut self, title: &str) -> Self {
        let index = self.shown.iter().position(|group| group.names == [title]);
        self.shown[index.expect("that title is declared earlier")..].rotate_right(1);
        self
    }

    /// Leaves the latest shown column out of the table for people, unless the condition holds.
    pub fn shown_if(mut self, condition: bool) -> Self {
        self.shown.truncate(self.shown.len() - usize::from(!condition));
        self
    }

    /// Leaves the column with this title out of the table for people.
    pub fn hide(mut self, title: &str) -> Self {
        self.shown.retain(|group| group.names != [title]);
        self
    }

    /// Makes a stored table that has no rows keep only so many of its first columns.
    pub fn width_if_empty(self, empty_width: usize) -> Self {
        Self { empty_width, ..self }
    }

    /// Returns the table for programs.
    pub fn stored_table(
        &self,
        name: &'static str,
        rows: impl IntoIterator<Item: Borrow<T>>,
    ) -> Table {
        let rows = Vec::from_iter(rows.into_iter().map(|row| cells(&self.stored, row.borrow())));
        Table { name, columns: self.keys(rows.is_empty()), rows }
    }

    /// Returns the table for people, which has no header if it has no rows.
    pub fn shown_table(&self, rows: impl IntoIterator<Item: Borrow<T>>) -> Table {
        let rows = Vec::from_iter(rows.into_iter().map(|row| cells(&self.shown, row.borrow())));
        let columns = if rows.is_empty() { Vec::new() } else { names(&self.shown).collect() };
        Table { name: "", columns, rows }
    }

    fn keys(&self, is_empty: bool) -> Vec<String> {
        names(&self.stored).take(if is_empty { self.empty_width } else { usize::MAX }).collect()
    }

    /// Adds the table for programs to a document.
    pub fn store(
        &self,
        document: &mut Document,
        name: &'static str,
        rows: impl IntoIterator<Item: Borrow<T>>,
    ) {
        document.store(self.stored_table(name, rows));
    }

    /// Adds the table for people to a document, unless it has no rows.
    pub fn show(&self, document: &mut Document, rows: impl IntoIterator<Item: Borrow<T>>) {
        document.show(self.shown_table(rows));
    }

    /// Shows a table under a heading of its own, unless it has no rows.
    pub fn show_section(&self, document: &mut Document, heading: &str, rows: &[T]) {
        if !rows.is_empty() {
            document.heading(heading);
            self.show(document, rows);
        }
    }

    /// Shows the first [`MAX_SHOWN_ROWS`] rows, and says how many more the files hold.
    pub fn show_first(&self, document: &mut Document, rows: impl IntoIterator<Item: Borrow<T>>) {
        let mut rows = rows.into_iter();
        self.show(document, rows.by_ref().take(MAX_SHOWN_ROWS));
        if let more @ 1.. = rows.count() {
            let more = pluralize(more, "more row");
            document.note(message!("And {more}, which {} holds.", Hint::FileWithAllRows));
        }
    }

    /// Shows a long table in the formats that have room for it.
    pub fn show_appendix(
        &self,
        document: &mut Document,
        title: &str,
        rows: impl IntoIterator<Item: Borrow<T>>,
    ) {
        document.blocks.push(Block::Appendix(title.into(), self.shown_table(rows)));
    }
}

impl<T: 'static> Columns<'static, T> {
    /// Stores a table that may be too long to hold. `generate` gives its rows whenever it is written.
    pub fn store_streamed(
        self,
        document: &mut Document,
        name: &'static str,
        generate: impl Fn(Sink<T>) -> io::Result<()> + 'static,
    ) {
        let is_empty = generate(&mut |_| Err(io::ErrorKind::Interrupted.into())).is_ok();
        let columns = self.keys(is_empty);
        let rows = Stream::new(move |sink| generate(&mut |row| sink(cells(&self.stored, &row))));
        document.store(DataTable { name, columns, rows });
    }
}

fn names<T>(groups: &[Group<T>]) -> impl Iterator<Item = String> {
    groups.iter().flat_map(|group| group.names.iter().cloned())
}

fn cells<T>(groups: &[Group<T>], row: &T) -> Vec<Cell> {
    let mut cells = Vec::with_capacity(3 * groups.len());
    groups.iter().for_each(|group| (group.push_cells)(row, &mut cells));
    cells
}

/// Adds a chart of labelled estimates, unless there are none. `legend` says what they are.
pub fn add_dot_plot(
    document: &mut Document,
    legend: &'static str,
    unit: Unit,
    estimates: impl Iterator<Item = (String, Estimate)>,
) {
    let dots = Vec::from_iter(estimates.map(|(label, estimate)| Dot {
        label,
        measurement: measurement(estimate),
        mark: None,
    }));
    if !dots.is_empty() {
        document.blocks.push(Block::DotPlot(DotPlot {
            dots,
            unit,
            dot_name: legend,
            mark_name: "",
        }));
    }
}

pub fn measurement(Estimate { value, low, high }: Estimate) -> Measurement {
    Measurement { value, low, high }
}

pub fn interval(estimate: Estimate, unit: Unit) -> Cell {
    Cell::Interval(estimate.low, estimate.high, unit)
}

/// Makes a cell of text for each side of a pairing.
pub fn texts(values: &[impl Display; 2]) -> [Cell; 2] {
    values.each_ref().map(Cell::text)
}

pub fn scalar(value: &Scalar) -> Cell {
    match value {
        Scalar::Integer(number) => Cell::integer(*number),
        Scalar::Bool(value) => Cell::Bool(*value),
        Scalar::Text(text) => Cell::text(text),
    }
}
