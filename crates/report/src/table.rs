//! Tables: small ones for people to read, and ones of any length for programs.

use std::io;
use std::sync::Arc;

use crate::Cell;

/// One row, with the name of each column.
pub type Record<'a> = Vec<(&'a str, Cell)>;

/// Rows under one header.
#[derive(Clone, Debug, Default)]
pub struct Table {
    /// Its sheet in a workbook, and its key in JSON. At most 31 characters.
    pub name: &'static str,
    /// The header.
    pub columns: Vec<String>,
    /// Each as long as the header.
    pub rows: Vec<Vec<Cell>>,
}

impl Table {
    /// A table with no rows yet.
    pub fn new(name: &'static str, columns: impl IntoIterator<Item = impl ToString>) -> Self {
        Self {
            name,
            columns: columns.into_iter().map(|column| column.to_string()).collect(),
            rows: Vec::new(),
        }
    }

    /// A table whose header is that of its first record.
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

    /// Gives a table with no rows a header all the same.
    pub fn or_header(self, columns: &[&str]) -> Self {
        if self.rows.is_empty() { Self::new(self.name, columns) } else { self }
    }

    /// Whether a column holds figures, and so is aligned to the right.
    pub(crate) fn has_figures(&self, column: usize) -> bool {
        self.rows.iter().any(|row| row[column].is_figure())
    }
}

/// What a [`Stream`] hands its items to. An error stops it.
pub type Sink<'a, T> = &'a mut dyn FnMut(T) -> io::Result<()>;

/// Items that are worked out each time that they are written, so that they need never all be held.
#[derive(Clone)]
pub struct Stream<T>(Arc<Pour<T>>);

type Pour<T> = dyn Fn(Sink<T>) -> io::Result<()> + Send + Sync;

impl<T> Stream<T> {
    /// `pour` must give the same items each time.
    pub fn new(pour: impl Fn(Sink<T>) -> io::Result<()> + Send + Sync + 'static) -> Self {
        Self(Arc::new(pour))
    }

    /// Goes through the items, as far as the first error.
    pub fn each(&self, mut sink: impl FnMut(T) -> io::Result<()>) -> io::Result<()> {
        self.0(&mut sink)
    }

    /// All of them at once.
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
pub struct Data {
    /// As a [`Table`]'s.
    pub name: &'static str,
    /// The header.
    pub columns: Vec<String>,
    /// Each as long as the header.
    pub rows: Stream<Vec<Cell>>,
}

impl Data {
    /// Its header is that of its first record, or with none, `header`.
    pub fn streamed(
        name: &'static str,
        header: &[&str],
        records: impl Fn(Sink<Record<'static>>) -> io::Result<()> + Send + Sync + 'static,
    ) -> Self {
        let mut columns = header.to_vec();
        _ = records(&mut |first| {
            columns = first.iter().map(|(column, _)| *column).collect();
            Err(io::ErrorKind::Interrupted.into())
        });
        let rows = Stream::new(move |sink| {
            records(&mut |record| sink(record.into_iter().map(|(_, cell)| cell).collect()))
        });
        Self { name, columns: columns.into_iter().map(Into::into).collect(), rows }
    }
}

impl From<Table> for Data {
    fn from(Table { name, columns, rows }: Table) -> Self {
        Self {
            name,
            columns,
            rows: Stream::new(move |sink| rows.iter().cloned().try_for_each(sink)),
        }
    }
}
