//! The kinds of file that a document can become.

use std::io::{self, Write};

use crate::{Document, csv, html, json, markdown, xlsx};

/// A file format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Holds the first data table.
    Csv,
    /// Holds every data table, and the findings.
    Json,
    /// Holds the findings and the body.
    Markdown,
    /// Holds every data table, each on its own sheet.
    Xlsx,
    /// Holds the findings and the body, with its charts.
    Html,
}

impl Format {
    /// Returns the format for a file name's extension, which is given without its dot.
    pub fn from_extension(extension: &str) -> Option<Self> {
        match extension.to_lowercase().as_str() {
            "csv" => Some(Self::Csv),
            "json" => Some(Self::Json),
            "md" => Some(Self::Markdown),
            "xlsx" => Some(Self::Xlsx),
            "html" | "htm" => Some(Self::Html),
            _ => None,
        }
    }

    /// Writes a document. With `grid`, a CSV holds the heat map of win rates.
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
