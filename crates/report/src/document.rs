//! What a command has to say, before it takes any format.

use crate::{Cell, Data, GameFile, Record, Span, Stream, Table, Turn, Unit};

/// A square of figures: each side against each.
#[derive(Clone, Debug)]
pub struct HeatMap {
    /// The rows, which are also the columns.
    pub sides: Vec<String>,
    /// Row by row.
    pub cells: Vec<Span>,
    /// Rates are coloured by their distance from even, and anything else by its size.
    pub unit: Unit,
}

impl HeatMap {
    /// The square as a plain table.
    pub fn table(&self) -> Table {
        let mut table =
            Table::new("grid", ["a"].into_iter().chain(self.sides.iter().map(String::as_str)));
        for (side, cells) in self.rows() {
            table.rows.push(
                [Cell::text(side)]
                    .into_iter()
                    .chain(cells.iter().map(|cell| Cell::Number(cell.value, self.unit)))
                    .collect(),
            );
        }
        table
    }

    /// Each side's mean against the others, the highest first. Their duels are independent, so the
    /// intervals' reaches add in squares.
    pub(crate) fn ranking(&self) -> Vec<(&String, Span)> {
        let means = self.rows().enumerate().map(|(own, (side, cells))| {
            let others =
                || cells.iter().enumerate().filter(|(at, _)| *at != own).map(|(_, cell)| cell);
            let count = others().count() as f64;
            let reach = |end: fn(&Span) -> f64| {
                others().map(|cell| (end(cell) - cell.value).powi(2)).sum::<f64>().sqrt() / count
            };
            let value = others().map(|cell| cell.value).sum::<f64>() / count;
            (
                side,
                Span {
                    value,
                    low: value - reach(|cell| cell.low),
                    high: value + reach(|cell| cell.high),
                },
            )
        });
        let mut ranking: Vec<_> = means.collect();
        ranking.sort_by(|one, other| other.1.value.total_cmp(&one.1.value));
        ranking
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = (&String, &[Span])> {
        self.sides.iter().zip(self.cells.chunks(self.sides.len().max(1)))
    }
}

/// One bar of a histogram.
#[derive(Clone, Debug)]
pub struct Bar {
    /// What it counts.
    pub label: String,
    /// Its share of the whole.
    pub share: f64,
}

/// One row of a [`DotPlot`].
#[derive(Clone, Debug)]
pub struct Dot {
    /// What it measures.
    pub label: String,
    /// The figure, with its interval.
    pub span: Span,
    /// A second figure to hold it against.
    pub mark: Option<f64>,
}

/// Figures with their intervals, on one axis.
#[derive(Clone, Debug)]
pub struct DotPlot {
    /// Top to bottom.
    pub dots: Vec<Dot>,
    /// Amounts go on a logarithmic axis, and changes on an even one that includes 0.
    pub unit: Unit,
    /// What the dots are.
    pub dot_name: &'static str,
    /// What the marks are, if there are any.
    pub mark_name: &'static str,
}

/// A rate at each of some values.
#[derive(Clone, Debug)]
pub struct Curve {
    /// What the rate is.
    pub title: String,
    /// Each value, its rate, and anything more to say of it.
    pub points: Vec<(String, Span, String)>,
    /// The number that each value stands for, if all lie on one scale.
    pub numbers: Option<Vec<f64>>,
    /// A rate to draw a line at.
    pub level: f64,
}

/// A small chart for each of some things, all over the same steps.
#[derive(Clone, Debug)]
pub struct Trends {
    /// What the figures are, and what the line across is.
    pub title: String,
    /// From left to right.
    pub steps: Vec<String>,
    /// Each one's name, its figure at each step, and a figure to draw a line at.
    pub panels: Vec<(String, Vec<f64>, f64)>,
}

/// A piece of what people read.
#[derive(Clone)]
pub enum Block {
    /// Starts a section.
    Heading(String),
    /// A paragraph.
    Text(String),
    /// A paragraph of small print.
    Note(String),
    /// A command to type.
    Command(String),
    /// A table.
    Table(Table),
    /// A titled table that is too long for a terminal.
    Appendix(String, Table),
    /// A coloured square.
    HeatMap(HeatMap),
    /// A histogram.
    Bars(Vec<Bar>),
    /// A picture of figures that a table also gives. Only a page draws it.
    DotPlot(DotPlot),
    /// The same holds for this.
    Trends(Trends),
    /// A small chart.
    Curve(Curve),
    /// Lines, each with its indent. A terminal shows nothing else of a document that has them.
    Log(Stream<(usize, String)>),
    /// The whole text of a file, such as a game to edit. The same holds for it.
    File(String),
}

/// Where a result came from.
#[derive(Clone, Debug, Default)]
pub struct About {
    /// The stock game's name, or the game file's path.
    pub game: String,
    /// The hash of the resolved game.
    pub game_hash: String,
    /// The seed.
    pub seed: u64,
    /// The program's version.
    pub version: &'static str,
    /// The command that gives this result again.
    pub command: String,
    /// What must be said under every table of this game.
    pub caveat: Option<String>,
    /// What was read from a sheet, and how.
    pub notes: Vec<String>,
    /// What of the inputs was not used, or may not be meant.
    pub warnings: Vec<String>,
}

impl About {
    /// The game, the seed and the version, in a sentence.
    pub fn summary(&self) -> String {
        format!(
            "Game {} ({}), seed {}, seatrial {}.",
            self.game, self.game_hash, self.seed, self.version
        )
    }
}

/// How a command came out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Verdict {
    /// Nothing is amiss.
    #[default]
    Done,
    /// There were too few duels to tell.
    Unsure,
    /// A check failed, a result moved, or the rules forbid what was asked.
    Failed,
}

/// A command's whole result.
#[derive(Clone, Default)]
pub struct Document {
    /// What it is.
    pub title: String,
    /// Where it came from.
    pub about: About,
    /// The answer, in plain sentences. A page opens with them, and a terminal ends with them.
    pub findings: Vec<String>,
    /// What people read.
    pub blocks: Vec<Block>,
    /// What programs read. A CSV holds the first.
    pub tables: Vec<Data>,
    /// Whether those are ships that can be read again, so that Markdown must hold them too.
    pub is_a_sheet: bool,
    /// A replay's log again, for whoever can draw it.
    pub film: Option<Stream<Turn>>,
    /// What a search found.
    pub game_file: Option<GameFile>,
    /// How it came out, for a script to act on.
    pub verdict: Verdict,
}

impl Document {
    /// The square of win rates, if it has one.
    pub fn win_rates(&self) -> Option<&HeatMap> {
        self.blocks.iter().find_map(|block| match block {
            Block::HeatMap(map) if map.unit == Unit::Rate => Some(map),
            _ => None,
        })
    }

    /// With the tables that programs read in place of what people do.
    pub(crate) fn as_stored(&self) -> Self {
        let whole = |data: &Data| Table {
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
    pub fn text(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Text(text.into()));
    }

    /// Makes the findings so far into paragraphs, so that others can take their place.
    pub fn file_findings(&mut self) {
        self.blocks.extend(self.findings.drain(..).map(Block::Text));
    }

    /// Adds small print.
    pub fn note(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Note(text.into()));
    }

    /// Adds a table for people to read, unless it has no rows.
    pub fn show<'a>(&mut self, records: impl IntoIterator<Item = Record<'a>>) {
        let table = Table::from_records("", records);
        if !table.rows.is_empty() {
            self.blocks.push(Block::Table(table));
        }
    }

    /// The columns that say where a stored row came from.
    pub fn stamps(&self) -> Record<'static> {
        vec![
            ("seed", Cell::whole(self.about.seed)),
            ("game_hash", Cell::text(&self.about.game_hash)),
        ]
    }

    /// Adds a table for programs to read. Each row gets whichever of the [`Self::stamps`] it lacks.
    pub fn store(&mut self, table: impl Into<Data>) {
        let Data { name, mut columns, rows } = table.into();
        let mut stamps = self.stamps();
        stamps.retain(|(column, _)| !columns.iter().any(|own| own == column));
        columns.extend(stamps.iter().map(|(column, _)| column.to_string()));
        let rows = Stream::new(move |sink| {
            rows.each(|mut row| {
                row.extend(stamps.iter().map(|(_, cell)| cell.clone()));
                sink(row)
            })
        });
        self.tables.push(Data { name, columns, rows });
    }
}
