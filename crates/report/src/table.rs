//! Tables: small ones for people to read, and ones of any length for programs.

use std::io;
use std::rc::Rc;

use crate::Cell;

/// One row, with the name of each column.
pub type Record<'a> = Vec<(&'a str, Cell)>;

/// Rows under one header.
#[derive(Clone, Debug, Default)]
pub struct Table {
    /// The name of the table's sheet in a workbook, and its key in JSON. It has at most 31
    /// characters.
    pub name: &'static str,
    /// The header.
    pub columns: Vec<String>,
    /// The rows, each as long as the header.
    pub rows: Vec<Vec<Cell>>,
}

impl Table {
    /// Makes a table with no rows yet.
    pub fn new(name: &'static str, columns: impl IntoIterator<Item = impl ToString>) -> Self {
        Self {
            name,
            columns: columns.into_iter().map(|column| column.to_string()).collect(),
            rows: Vec::new(),
        }
    }

    /// Makes a table whose header is that of its first record.
    pub fn from_records<'a>(
        name: &'static str,
        records: impl IntoIterator<Item = Record<'a>>,
    ) -> Self {
        let mut records = records.into_iter().peekable();
        let table = Self::new(name, records.peek().into_iter().flatten().map(|(column, _)| column));
        Self {
            rows: records
                .map(|record| record.into_iter().map(|(_, cell)| cell).collect())
                .collect(),
            ..table
        }
    }

    /// Whether a column holds numbers, and so is aligned to the right.
    pub(crate) fn is_numeric_column(&self, column: usize) -> bool {
        self.rows.iter().any(|row| row[column].is_numeric())
    }
}

/// The callback that receives a [`Stream`]'s items. An error from it stops the stream.
pub type Sink<'a, T> = &'a mut dyn FnMut(T) -> io::Result<()>;

/// A sequence that is generated again each time that it is read, so that it need never be held in
/// memory.
#[derive(Clone)]
pub struct Stream<T>(Rc<Generator<T>>);

type Generator<T> = dyn Fn(Sink<T>) -> io::Result<()>;

impl<T> Stream<T> {
    /// Makes a stream. `generate` must give the same items each time that it is called.
    pub fn new(generate: impl Fn(Sink<T>) -> io::Result<()> + 'static) -> Self {
        Self(Rc::new(generate))
    }

    /// Passes each item to `sink`, as far as the first error.
    pub fn each(&self, mut sink: impl FnMut(T) -> io::Result<()>) -> io::Result<()> {
        self.0(&mut sink)
    }

    /// Collects all the items.
    pub fn to_vec(&self) -> Vec<T> {
        let mut items = Vec::new();
        _ = self.each(|item| {
            items.push(item);
            Ok(())
        });
        items
    }
}

/// A table for programs and spreadsheets.
#[derive(Clone)]
pub struct DataTable {
    /// The table's name, as in [`Table::name`].
    pub name: &'static str,
    /// The header.
    pub columns: Vec<String>,
    /// The rows, each as long as the header.
    pub rows: Stream<Vec<Cell>>,
}

impl From<Table> for DataTable {
    fn from(Table { name, columns, rows }: Table) -> Self {
        Self {
            name,
            columns,
            rows: Stream::new(move |sink| rows.iter().cloned().try_for_each(sink)),
        }
    }
}
