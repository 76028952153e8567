//! JSON: where the result came from, its findings, and every table as a list of records.

use std::io::{self, Write};

use serde::ser::{Serialize, SerializeMap, SerializeSeq, Serializer};

use crate::{Cell, DataTable, Document};

/// Writes a document. The first table is under `results`, and each other under its own name.
pub fn write(document: &Document, out: &mut dyn Write) -> io::Result<()> {
    serde_json::to_writer_pretty(&mut *out, document)?;
    writeln!(out)
}

impl Serialize for Document {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (about, mut map) = (&self.about, serializer.serialize_map(None)?);
        map.serialize_entry("version", about.version)?;
        map.serialize_entry("command", &about.command)?;
        map.serialize_entry("game", &about.game)?;
        map.serialize_entry("game_hash", &about.game_hash)?;
        map.serialize_entry("seed", &about.seed)?;
        map.serialize_entry("caveat", &about.caveat)?;
        map.serialize_entry("notes", &about.notes)?;
        map.serialize_entry("warnings", &about.warnings)?;
        map.serialize_entry("findings", &self.worded_findings())?;
        for (index, table) in self.tables.iter().enumerate() {
            map.serialize_entry(if index == 0 { "results" } else { table.name }, table)?;
        }
        map.end()
    }
}

impl Serialize for DataTable {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        struct Record<'a>(&'a [String], &'a [Cell]);

        impl Serialize for Record<'_> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_map(self.0.iter().zip(self.1))
            }
        }

        let (mut rows, mut written) = (serializer.serialize_seq(None)?, Ok(()));
        _ = self.rows.each(|row| {
            written = rows.serialize_element(&Record(&self.columns, &row));
            written.as_ref().copied().map_err(|_| io::ErrorKind::Interrupted.into())
        });
        written.and_then(|()| rows.end())
    }
}

impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Empty => serializer.serialize_none(),
            Self::Bool(value) => serializer.serialize_bool(*value),
            Self::Integer(number) => serializer.serialize_i128(*number),
            Self::Number(number, unit) => serializer.serialize_f64(unit.round_for_files(*number)),
            Self::Text(_) | Self::Interval(..) => serializer.collect_str(self),
        }
    }
}
