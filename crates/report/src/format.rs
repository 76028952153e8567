//! The kinds of file that a document can become.

use std::io::{self, Write};

use crate::{Document, csv, html, json, markdown, xlsx};

/// One of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// The first table.
    Csv,
    /// Every table, and the findings.
    Json,
    /// What people read.
    Markdown,
    /// Every table, each on its sheet.
    Xlsx,
    /// What people read, with its charts.
    Html,
}

impl Format {
    /// The one that a file's name ends in, after its dot.
    pub fn of(extension: &str) -> Option<Self> {
        match extension.to_lowercase().as_str() {
            "csv" => Some(Self::Csv),
            "json" => Some(Self::Json),
            "md" => Some(Self::Markdown),
            "xlsx" => Some(Self::Xlsx),
            "html" | "htm" => Some(Self::Html),
            _ => None,
        }
    }

    /// Writes a document. With `grid`, a CSV holds its square of win rates.
    pub fn write(
        self,
        document: &Document,
        dialect: csv::Dialect,
        grid: bool,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        match self {
            Self::Csv => {
                let grid = document.win_rates().filter(|_| grid).map(|map| map.table().into());
                csv::write(grid.as_ref().unwrap_or(&document.tables[0]), dialect, out)
            }
            Self::Json => json::write(document, out),
            Self::Markdown => out.write_all(&markdown::write(document)),
            Self::Xlsx => out.write_all(&xlsx::write(document).map_err(io::Error::other)?),
            Self::Html => out.write_all(&html::write(document)),
        }
    }
}
