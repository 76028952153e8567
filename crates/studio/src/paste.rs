//! Works out what text that is pasted into a table means: some edits, or a sheet to open.

use std::collections::HashSet;

use seatrial_config::spelling::{says_none, says_unlimited};
use seatrial_config::tree::{Node, fold};
use seatrial_config::{Fault, Faults};
use seatrial_kernel::keys::{Key, Kind};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::cell::BASE;
use crate::manuscript::{Manuscript, gone};
use crate::typing::TypedCell;
use crate::wording::heading;
use crate::{Edit, Work};

/// The key that stands for the column of names.
const NAME: &str = "name";
/// A header may be under a title or two.
const HEADER_WITHIN: usize = 3;
/// Text with no tabs is a table or a stat block if it has this many labels of columns in it.
const FEWEST_LABELS: usize = 3;

/// Some text, and the place in a table where it was pasted.
#[derive(Clone, Debug, Deserialize, Tsify)]
pub struct Paste {
    /// That of the table.
    pub section: String,
    /// What was on the clipboard.
    pub text: String,
    /// The row with the cursor, and those that the table has below it.
    pub rows: Vec<String>,
    /// The key of the column with the cursor, and those to its right. The column of names is `name`.
    pub columns: Vec<String>,
}

/// What a paste comes to.
#[derive(Debug, PartialEq, Serialize, Tsify)]
#[serde(tag = "is", rename_all = "snake_case")]
pub enum Pasted {
    /// Changes to the table.
    Edits {
        /// They are to be made in turn, as one step.
        edits: Vec<Edit>,
    },
    /// The text has new entries under a header, and is to be opened as a sheet.
    Sheet,
}

type Line = Vec<String>;

/// Cells with no header fill the table from the cursor. Cells under a header go where it says.
pub fn paste(work: &Work, paste: &Paste) -> Result<Pasted, Faults> {
    let script = Manuscript::open(work)?;
    let section = script.draft.ruleset().kind().key(&paste.section).ok_or_else(gone)?;
    let table = Table { section, entries: script.written.at(section.name), paste };
    let lines = lines(&paste.text);
    let edits = match &lines[..] {
        [header, body @ ..] if !body.is_empty() && table.is_a_header(header) => {
            table.by_header(header, body)?
        }
        _ if table.has_a_header(&lines) => None,
        _ if paste.columns.first().is_some_and(|key| key == NAME) => {
            Some(table.with_names(&lines)?)
        }
        _ => Some(vec![table.typing(fill(&paste.rows, &paste.columns, &lines)?)]),
    };
    match edits {
        Some(edits) => Ok(Pasted::Edits { edits }),
        None if table.has_names() => Ok(Pasted::Sheet),
        None => Err(Fault::new("the pasted text has a header that is not of this table")
            .help("copy the cells without their header")
            .into()),
    }
}

/// The cells as a spreadsheet copies them, with a tab between, and quotes round any that has several lines.
fn lines(text: &str) -> Vec<Line> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    // The reader passes over an empty line, which here is a blank cell. So each line gets one more cell.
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
fn fill<'l>(
    rows: &[String],
    columns: &[String],
    lines: impl IntoIterator<Item = &'l Line>,
) -> Result<Vec<TypedCell>, Fault> {
    let mut cells = Vec::new();
    for (at, line) in
        lines.into_iter().enumerate().filter(|(at, line)| *at < rows.len() || !is_blank(line))
    {
        let (Some(row), true) = (rows.get(at), is_blank(line.get(columns.len()..).unwrap_or(&[])))
        else {
            let more = if at < rows.len() { "columns" } else { "rows" };
            let why = format!("the pasted cells have more {more} than the table has from there");
            return Err(Fault::new(why).help("copy them with their header, or from another cell"));
        };
        let typed = columns.iter().zip(line).filter(|(key, _)| *key != NAME);
        cells.extend(typed.map(|(key, text)| (row.clone(), key.clone(), text.clone())));
    }
    Ok(cells)
}

fn is_blank(cells: &[String]) -> bool {
    cells.iter().all(String::is_empty)
}

/// The words of some text in lower case, each with a space before and after it.
fn words(text: &str) -> String {
    let words =
        text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    format!(" {} ", Vec::from_iter(words).join(" ").to_lowercase())
}

struct Table<'a> {
    section: Key,
    /// As they are written.
    entries: &'a Node,
    paste: &'a Paste,
}

impl Table<'_> {
    fn has_names(&self) -> bool {
        matches!(self.section.kind, Kind::Entries(_))
    }

    fn typing(&self, cells: Vec<TypedCell>) -> Edit {
        Edit::Type { section: self.section.name.into(), cells }
    }

    /// Each way to head a column, with that column's key.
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

    /// The key of the column that a cell heads. A header with a unit or a sign is for the sheets' reader.
    fn key_headed(&self, cell: &str) -> Option<&'static str> {
        let is_plain =
            cell.chars().all(|letter| letter.is_alphanumeric() || " _-.".contains(letter));
        let cell = Some(words(cell)).filter(|_| is_plain)?;
        self.labels().into_iter().find(|(label, _)| *label == cell).map(|(_, key)| key)
    }

    /// Whether every cell heads a column of its own.
    fn is_a_header(&self, line: &Line) -> bool {
        let keys = Option::<HashSet<_>>::from_iter(line.iter().map(|cell| self.key_headed(cell)));
        keys.is_some_and(|keys| keys.len() == line.len())
    }

    /// Whether the text has a header of some other kind, or is a stat block.
    fn has_a_header(&self, lines: &[Line]) -> bool {
        let labels = self.labels();
        if lines.iter().all(|line| line.len() == 1) {
            let text = words(&self.paste.text);
            let found = labels.iter().filter(|(label, _)| text.contains(label));
            let is_one_value =
                lines.len() == 1 && self.paste.columns.first().is_some_and(|key| key != NAME);
            if HashSet::<_>::from_iter(found.map(|(_, key)| key)).len() >= FEWEST_LABELS {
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
        let is_a_number = |key: &str| {
            self.section.kind.key(key).is_some_and(|key| matches!(key.kind, Kind::Whole(..)))
        };
        let is_a_word = |cell: &str| cell.contains(char::is_alphabetic) && !says_no_number(cell);
        let mut landing = self.paste.columns.iter().zip(first);
        let has_misfits = landing.any(|(key, cell)| is_a_number(key) && is_a_word(cell));
        (has_misfits && !has_figures(first) && has_figures(second))
            || lines.iter().take(HEADER_WITHIN).any(|line| labelled(line) > 1)
    }

    /// `None` if the lines name entries that the game does not have.
    fn by_header(&self, header: &Line, body: &[Line]) -> Result<Option<Vec<Edit>>, Fault> {
        let keys = header.iter().filter_map(|cell| self.key_headed(cell));
        let keys = Vec::from_iter(keys.map(str::to_owned));
        let Some(names) = keys.iter().position(|key| key == NAME) else {
            return Ok(Some(vec![self.typing(fill(&self.paste.rows, &keys, body)?)]));
        };
        let body = Vec::from_iter(body.iter().filter(|line| !is_blank(line)));
        let row = |line: &&Line| Some(self.entries.find(line.get(names)?)?.name.clone());
        let Some(rows) = Option::<Vec<_>>::from_iter(body.iter().map(row)) else { return Ok(None) };
        refuse_repeats(&rows)?;
        Ok(Some(vec![self.typing(fill(&rows, &keys, body)?)]))
    }

    /// The lines take the place of as many rows, and any more are added. A line with the name of one of those
    /// rows goes to that row, so that the order of the lines does not matter.
    fn with_names(&self, lines: &[Line]) -> Result<Vec<Edit>, Fault> {
        let lines = Vec::from_iter(lines.iter().filter(|line| !is_blank(line)));
        let names = Vec::from_iter(lines.iter().map(|line| line[0].clone()));
        refuse_repeats(&names)?;
        let covered = &self.paste.rows[..names.len().min(self.paste.rows.len())];
        let [named, kept] = [&names[..], covered]
            .map(|names| HashSet::<_>::from_iter(names.iter().map(|name| fold(name))));
        let mut others = covered.iter().filter(|row| !named.contains(&fold(row)));
        let (section, mut edits, mut added) = (self.section.name, Vec::new(), Vec::new());
        for name in names.iter().filter(|name| !kept.contains(&fold(name))).cloned() {
            match others.next().cloned() {
                Some(row) => edits.push(Edit::Rename { section: section.into(), row, name }),
                None => added.push(name),
            }
        }
        if !added.is_empty() {
            edits.push(Edit::AddBlank { section: section.into(), rows: added });
        }
        edits.push(self.typing(fill(&names, &self.paste.columns, lines)?));
        Ok(edits)
    }
}

fn says_no_number(cell: &str) -> bool {
    says_none(cell) || says_unlimited(cell)
}

fn refuse_repeats(names: &[String]) -> Result<(), Fault> {
    let mut seen = HashSet::new();
    match names.iter().find(|name| !name.is_empty() && !seen.insert(fold(name))) {
        Some(name) => Err(Fault::new(format!("two of the pasted rows are called `{name}`"))),
        None => Ok(()),
    }
}
