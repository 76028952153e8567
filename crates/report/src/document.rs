//! A command's result, before it is written in any format.

use seatrial_config::message;
use seatrial_config::message::Message;

use crate::{
    Bar, Cell, DataTable, DotPlot, GameFile, HeatMap, LineChart, ReplayOffer, ReplayTurn,
    SmallMultiples, Stream, Table, Unit, list,
};

/// One element of the part of a document that people read.
#[derive(Clone)]
pub enum Block {
    /// Starts a section.
    Heading(String),
    /// A paragraph.
    Text(Message),
    /// A paragraph of small print.
    Note(Message),
    /// A duel that the reader may want to watch.
    Replay(ReplayOffer),
    /// A table.
    Table(Table),
    /// A titled table that is too long for a terminal.
    Appendix(String, Table),
    /// A coloured grid.
    HeatMap(HeatMap),
    /// A histogram.
    Bars(Vec<Bar>),
    /// A chart that only HTML draws, so a table must give its values too.
    DotPlot(DotPlot),
    /// A set of charts that only HTML draws, so a table must give their values too.
    SmallMultiples(SmallMultiples),
    /// A line chart, which is a table or bars in other formats than HTML.
    LineChart(LineChart),
    /// Lines, each with its indent. A terminal shows nothing else of a document that has them.
    Log(Stream<(usize, String)>),
    /// The whole text of a file. A terminal shows nothing else of a document that has one.
    File(String),
}

/// Where a result came from.
#[derive(Clone, Debug, Default)]
pub struct Provenance {
    /// The stock game's name, or the game file's path.
    pub game: String,
    /// The hash of the resolved game.
    pub game_hash: String,
    /// The seed of the dice.
    pub seed: u64,
    /// The program's version.
    pub version: &'static str,
    /// The command line that gives this result again.
    pub command: String,
    /// A warning that goes under every table of this game.
    pub caveat: Option<String>,
    /// Notes on what was read from a sheet, and how.
    pub notes: Vec<String>,
    /// Warnings about input that was not used, or may be a mistake.
    pub warnings: Vec<String>,
}

impl Provenance {
    /// Returns a sentence that gives the game, the seed and the version.
    pub fn summary(&self) -> String {
        format!(
            "Game {} ({}), seed {}, seatrial {}.",
            self.game, self.game_hash, self.seed, self.version
        )
    }
}

/// How a command came out, which sets the program's exit status.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Status {
    /// Nothing is wrong.
    #[default]
    Success,
    /// There were too few duels to tell.
    Unsure,
    /// A check failed, a result moved, or the rules forbid what was asked.
    Failed,
}

/// A command's whole result.
#[derive(Clone, Default)]
pub struct Document {
    /// The main heading.
    pub title: String,
    /// Where the result came from.
    pub about: Provenance,
    /// The answer, in sentences. A page opens with them, and a terminal ends with them.
    pub findings: Vec<Message>,
    /// The body, for people to read.
    pub blocks: Vec<Block>,
    /// The tables for programs and spreadsheets. A CSV holds the first.
    pub tables: Vec<DataTable>,
    /// Whether the tables are a sheet of ships that can be read back, so that Markdown needs them.
    pub is_a_sheet: bool,
    /// A replay's log with the state of the ships, for a front end that can animate it.
    pub replay_turns: Option<Stream<ReplayTurn>>,
    /// The game that a search proposes.
    pub game_file: Option<GameFile>,
    /// How the command came out, for a script to act on.
    pub status: Status,
}

impl Document {
    /// Returns the heat map of win rates, if the document has one.
    pub fn win_rates(&self) -> Option<&HeatMap> {
        self.blocks.iter().find_map(|block| match block {
            Block::HeatMap(map) if map.unit == Unit::Rate => Some(map),
            _ => None,
        })
    }

    /// Returns a copy whose body is its data tables.
    pub(crate) fn with_data_tables_shown(&self) -> Self {
        let whole = |data: &DataTable| Table {
            name: data.name,
            columns: data.columns.clone(),
            rows: data.rows.to_vec(),
        };
        Self {
            blocks: self.tables.iter().map(|data| Block::Table(whole(data))).collect(),
            ..self.clone()
        }
    }

    /// Adds a heading.
    pub fn heading(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Heading(text.into()));
    }

    /// Adds a paragraph.
    pub fn text(&mut self, text: impl Into<Message>) {
        self.blocks.push(Block::Text(text.into()));
    }

    /// Adds a paragraph of small print.
    pub fn note(&mut self, text: impl Into<Message>) {
        self.blocks.push(Block::Note(text.into()));
    }

    /// Adds a finding.
    pub fn finding(&mut self, text: impl Into<Message>) {
        self.findings.push(text.into());
    }

    /// Adds the finding "`lead`: a, b and c.", unless there are no items.
    pub fn list_finding(&mut self, lead: &str, items: impl IntoIterator<Item: Into<Message>>) {
        self.findings.extend(list(items).map(|items| message!("{lead}: {}.", items)));
    }

    /// Turns the findings so far into paragraphs of the body.
    pub fn move_findings_to_body(&mut self) {
        self.blocks.extend(self.findings.drain(..).map(Block::Text));
    }

    /// Returns the findings as the terminal and the files word them.
    pub fn worded_findings(&self) -> Vec<String> {
        self.findings.iter().map(Message::for_command_line).collect()
    }

    /// Adds a table for people to read, unless it has no rows.
    pub fn show(&mut self, table: Table) {
        if !table.rows.is_empty() {
            self.blocks.push(Block::Table(table));
        }
    }

    /// Returns the columns that say where a row of data came from, with their values.
    pub fn provenance_columns(&self) -> [(&'static str, Cell); 2] {
        [("seed", Cell::integer(self.about.seed)), ("game_hash", Cell::text(&self.about.game_hash))]
    }

    /// Adds a table for programs to read, with any [`Self::provenance_columns`] that it lacks.
    pub fn store(&mut self, table: impl Into<DataTable>) {
        let DataTable { name, mut columns, rows } = table.into();
        let mut missing = self.provenance_columns().to_vec();
        missing.retain(|(column, _)| !columns.iter().any(|own| own == column));
        columns.extend(missing.iter().map(|(column, _)| column.to_string()));
        let rows = Stream::new(move |sink| {
            rows.each(|mut row| {
                row.extend(missing.iter().map(|(_, cell)| cell.clone()));
                sink(row)
            })
        });
        self.tables.push(DataTable { name, columns, rows });
    }
}
