//! Turns text that is pasted into a table into edits, or recognises it as a sheet to open. Only a
//! header that exactly matches the table's labels is handled here. Any looser one is left to the `sheets` crate.

use std::collections::HashSet;

use seatrial_config::spelling::{means_none, means_unlimited};
use seatrial_config::tree::{Node, fold_name};
use seatrial_config::{BASE, Fault, Faults};
use seatrial_kernel::keys::{Key, Kind};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::rows::section_key;
use crate::typing::TypedCell;
use crate::wording::heading;
use crate::{Project, TableEdit};

/// The key that stands for the column of names.
const NAME: &str = "name";
/// A header is looked for in this many lines, since it may be under a title or two.
const MAX_HEADER_LINES: usize = 3;
/// Text with no tabs is a table or a stat block if it has at least this many column labels in it.
const MIN_LABELS: usize = 3;

/// Some text, and the place in a table where it was pasted.
#[derive(Clone, Debug, Deserialize, Tsify)]
pub struct PasteRequest {
    /// The section that the table shows.
    pub section: String,
    /// The text from the clipboard.
    pub text: String,
    /// The row with the cursor, and those that the table has below it.
    pub rows: Vec<String>,
    /// The key of the column with the cursor, and those to its right. The column of names is `name`.
    pub columns: Vec<String>,
}

/// What the page should do with a paste.
#[derive(Debug, PartialEq, Serialize, Tsify)]
#[serde(tag = "is", rename_all = "snake_case")]
pub enum PastePlan {
    /// Changes to the table.
    Edits {
        /// The edits, to be made in order as one step of undo.
        edits: Vec<TableEdit>,
    },
    /// The text has new entries under a header, and is to be opened as a sheet.
    Sheet,
}

type Line = Vec<String>;

/// Plans a paste. Cells with no header fill the table from the cursor. Cells under a header go to the
/// columns that it names.
pub fn paste(project: &Project, paste: &PasteRequest) -> Result<PastePlan, Faults> {
    let editor = project.editor()?;
    let section = section_key(editor.original().ruleset(), &paste.section)?;
    let table = Destination { section, entries: editor.written().at(section.name), paste };
    let lines = split_cells(&paste.text);
    let edits = match &lines[..] {
        [header, body @ ..] if !body.is_empty() && table.is_exact_header(header) => {
            table.place_by_header(header, body)?
        }
        _ if table.looks_like_sheet(&lines) => None,
        _ if paste.columns.first().is_some_and(|key| key == NAME) => {
            Some(table.place_by_name(&lines)?)
        }
        _ => Some(vec![table.set_cells(place_cells(&paste.rows, &paste.columns, &lines)?)]),
    };
    match edits {
        Some(edits) => Ok(PastePlan::Edits { edits }),
        None if table.has_names() => Ok(PastePlan::Sheet),
        None => Err(Fault::new("the pasted text has a header that is not of this table")
            .help("copy the cells without their header")
            .into()),
    }
}

/// Splits text into cells as a spreadsheet copies them: with tabs between, and quotes round a cell of
/// several lines.
fn split_cells(text: &str) -> Vec<Line> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    // The CSV reader skips an empty line, which here is a blank cell. So pad each line with one more cell.
    let padded = format!("{}\n", text.strip_suffix('\n').unwrap_or(&text)).replace('\n', "\t\n");
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(b'\t').has_headers(false).flexible(true);
    let line = |record: csv::StringRecord| {
        let cells = record.iter().take(record.len().saturating_sub(1).max(1));
        cells.map(|cell| cell.replace("\t\n", "\n").trim().to_owned()).collect()
    };
    reader.from_reader(padded.as_bytes()).into_records().flatten().map(line).collect()
}

/// Pairs each cell with its row and its column.
fn place_cells<'l>(
    rows: &[String],
    columns: &[String],
    lines: impl IntoIterator<Item = &'l Line>,
) -> Result<Vec<TypedCell>, Fault> {
    let mut cells = Vec::new();
    for (index, line) in
        lines.into_iter().enumerate().filter(|(index, line)| *index < rows.len() || !is_blank(line))
    {
        let (Some(row), true) =
            (rows.get(index), is_blank(line.get(columns.len()..).unwrap_or(&[])))
        else {
            let more = if index < rows.len() { "columns" } else { "rows" };
            let reason = format!("the pasted cells have more {more} than the table has from there");
            return Err(
                Fault::new(reason).help("copy them with their header, or from another cell")
            );
        };
        let typed = columns.iter().zip(line).filter(|(key, _)| *key != NAME);
        cells.extend(typed.map(|(key, text)| (row.clone(), key.clone(), text.clone())));
    }
    Ok(cells)
}

fn is_blank(cells: &[String]) -> bool {
    cells.iter().all(String::is_empty)
}

/// Returns the words of some text in lower case, each with a space before and after it.
fn words(text: &str) -> String {
    let words =
        text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    format!(" {} ", Vec::from_iter(words).join(" ").to_lowercase())
}

/// The table that receives a paste.
struct Destination<'a> {
    section: Key,
    /// The section's rows, as they were written.
    entries: &'a Node,
    paste: &'a PasteRequest,
}

impl Destination<'_> {
    fn has_names(&self) -> bool {
        matches!(self.section.kind, Kind::Entries(_))
    }

    fn set_cells(&self, cells: Vec<TypedCell>) -> TableEdit {
        TableEdit::Type { section: self.section.name.into(), cells }
    }

    /// Returns each label that can head a column, with that column's key.
    fn labels(&self) -> Vec<(String, &'static str)> {
        let (mut labels, section) = (Vec::new(), self.section.name);
        for key in self.section.kind.keys().chain(self.has_names().then_some(BASE)) {
            labels.push((words(&heading(key.name)), key.name));
            labels.extend(key.headers.iter().map(|header| (words(header), key.name)));
        }
        let names = [NAME, section, section.trim_end_matches('s')];
        labels.extend(names.iter().filter(|_| self.has_names()).map(|name| (words(name), NAME)));
        labels
    }

    /// Returns the key of the column that a cell heads. A header with a unit or a symbol matches nothing here.
    fn column_of(&self, cell: &str) -> Option<&'static str> {
        let is_plain =
            cell.chars().all(|letter| letter.is_alphanumeric() || " _-.".contains(letter));
        let cell = Some(words(cell)).filter(|_| is_plain)?;
        self.labels().into_iter().find(|(label, _)| *label == cell).map(|(_, key)| key)
    }

    /// Whether each cell of a line is the label of a different column.
    fn is_exact_header(&self, line: &Line) -> bool {
        let keys = Option::<HashSet<_>>::from_iter(line.iter().map(|cell| self.column_of(cell)));
        keys.is_some_and(|keys| keys.len() == line.len())
    }

    /// Whether the text seems to have a header of some other kind, or to be a stat block.
    fn looks_like_sheet(&self, lines: &[Line]) -> bool {
        let labels = self.labels();
        if lines.iter().all(|line| line.len() == 1) {
            let text = words(&self.paste.text);
            let found = labels.iter().filter(|(label, _)| text.contains(label));
            let is_one_value =
                lines.len() == 1 && self.paste.columns.first().is_some_and(|key| key != NAME);
            if HashSet::<_>::from_iter(found.map(|(_, key)| key)).len() >= MIN_LABELS {
                return !is_one_value;
            }
        }
        let has_figures = |line: &Line| line.iter().any(|cell| cell.contains(char::is_numeric));
        let labelled = |line: &Line| {
            let starts =
                |cell: &&String| labels.iter().any(|(label, _)| words(cell).starts_with(label));
            line.iter().filter(|cell| !cell.contains(char::is_numeric)).filter(starts).count()
        };
        let [first, second, ..] = lines else { return lines.iter().any(|line| labelled(line) > 1) };
        // Words that would go into columns of numbers, over a line of figures, are a header in any language.
        let is_numeric_key = |key: &str| {
            self.section.kind.key(key).is_some_and(|key| matches!(key.kind, Kind::Integer(..)))
        };
        let is_word = |cell: &str| {
            cell.contains(char::is_alphabetic) && !means_none(cell) && !means_unlimited(cell)
        };
        let mut placed = self.paste.columns.iter().zip(first);
        let has_words_for_numbers = placed.any(|(key, cell)| is_numeric_key(key) && is_word(cell));
        (has_words_for_numbers && !has_figures(first) && has_figures(second))
            || lines.iter().take(MAX_HEADER_LINES).any(|line| labelled(line) > 1)
    }

    /// Places cells by their header. Returns `None` if the lines name entries that the game does not have.
    fn place_by_header(
        &self,
        header: &Line,
        body: &[Line],
    ) -> Result<Option<Vec<TableEdit>>, Fault> {
        let keys = header.iter().filter_map(|cell| self.column_of(cell));
        let keys = Vec::from_iter(keys.map(str::to_owned));
        let Some(names) = keys.iter().position(|key| key == NAME) else {
            return Ok(Some(vec![self.set_cells(place_cells(&self.paste.rows, &keys, body)?)]));
        };
        let body = Vec::from_iter(body.iter().filter(|line| !is_blank(line)));
        let row = |line: &&Line| Some(self.entries.find(line.get(names)?)?.name.clone());
        let Some(rows) = Option::<Vec<_>>::from_iter(body.iter().map(row)) else { return Ok(None) };
        reject_duplicates(&rows)?;
        Ok(Some(vec![self.set_cells(place_cells(&rows, &keys, body)?)]))
    }

    /// Places lines that start with names. They replace as many rows from the cursor, and any more are
    /// added. A line with the name of one of those rows goes to that row, so that the order of the
    /// lines does not matter.
    fn place_by_name(&self, lines: &[Line]) -> Result<Vec<TableEdit>, Fault> {
        let lines = Vec::from_iter(lines.iter().filter(|line| !is_blank(line)));
        let names = Vec::from_iter(lines.iter().map(|line| line[0].clone()));
        reject_duplicates(&names)?;
        let covered = &self.paste.rows[..names.len().min(self.paste.rows.len())];
        let [named, existing] = [&names[..], covered]
            .map(|names| HashSet::<_>::from_iter(names.iter().map(|name| fold_name(name))));
        let mut others = covered.iter().filter(|row| !named.contains(&fold_name(row)));
        let (section, mut edits, mut added) = (self.section.name, Vec::new(), Vec::new());
        for name in names.iter().filter(|name| !existing.contains(&fold_name(name))).cloned() {
            match others.next().cloned() {
                Some(row) => edits.push(TableEdit::Rename { section: section.into(), row, name }),
                None => added.push(name),
            }
        }
        if !added.is_empty() {
            edits.push(TableEdit::AddBlank { section: section.into(), rows: added });
        }
        edits.push(self.set_cells(place_cells(&names, &self.paste.columns, lines)?));
        Ok(edits)
    }
}

fn reject_duplicates(names: &[String]) -> Result<(), Fault> {
    let mut seen = HashSet::new();
    match names.iter().find(|name| !name.is_empty() && !seen.insert(fold_name(name))) {
        Some(name) => Err(Fault::new(format!("two of the pasted rows are called `{name}`"))),
        None => Ok(()),
    }
}
