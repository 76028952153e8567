//! A question's document, as the page shows it and downloads it.

use seatrial_app::{Executor, Failure, Question};
use seatrial_config::Draft;
use seatrial_report::csv::Dialect;
use seatrial_report::{Block, Document, Format, Verdict, html};
use serde::Serialize;
use tsify::Tsify;

use crate::board::{Board, Move, board, is_repriced, moves};
use crate::film::Film;
use crate::problem::Problem;
use crate::proposal::{Proposal, proposal};
use crate::wording::reword;
use crate::work::Folder;
use crate::worth::{Worth, worth};
use crate::{Asked, Uploads, Work};

/// Laying out a larger piece would freeze the page.
const MOST_BYTES: usize = 400_000;
const MOST_SIDES: usize = 60;
const TOO_LARGE: &str = "A table here is too large for a screen. A downloaded workbook holds it.";

/// A document, kept for whatever is wanted of it next.
pub struct Answered {
    document: Document,
    for_board: bool,
    worth: Option<Worth>,
    proposal: Option<Proposal>,
    is_repriced: bool,
}

#[derive(Debug, Serialize, Tsify)]
pub struct Answer {
    pub title: String,
    pub findings: Vec<String>,
    pub warnings: Vec<String>,
    /// Whether a goal failed, or the like.
    pub is_amiss: bool,
    pub pieces: Vec<Piece>,
    pub caveat: Option<String>,
    pub small_print: Vec<String>,
    /// The command that gives it again.
    pub command: String,
    /// A search's changes, as TOML.
    pub proposal: Option<String>,
    /// What applying the proposal does, where the findings do not say.
    pub proposal_note: Option<String>,
    pub board: Option<Board>,
    pub moves: Vec<Move>,
    /// For a comparison with the kept version: whether any ship of both versions has another price.
    pub is_repriced: bool,
    pub worth: Option<Worth>,
}

#[derive(Debug, Serialize, Tsify)]
#[serde(tag = "is", rename_all = "snake_case")]
pub enum Piece {
    /// Users' text in it is escaped.
    Markup {
        html: String,
    },
    /// A replay to offer.
    Watch {
        label: &'static str,
        asked: Asked,
    },
    Film {
        film: Film,
    },
}

/// Answers a form. It has no problems if the executor stopped it.
pub async fn ask(
    work: &Work,
    uploads: &Uploads,
    asked: &Asked,
    executor: &dyn Executor,
) -> Result<Answered, Vec<Problem>> {
    let request = asked.request(work).map_err(|problem| vec![problem])?;
    match seatrial_app::run(&request, &Folder(work, uploads), executor).await {
        Ok(document) => {
            let is_for_worth =
                asked.for_board && matches!(request.question, Question::Value { .. });
            let game = is_for_worth.then(|| work.draft().and_then(Draft::check).ok()).flatten();
            let worth = game.and_then(|game| worth(&document, &game));
            let proposal = proposal(&document, &request.question, work);
            let is_repriced =
                matches!(request.question, Question::Diff { .. }) && is_repriced(work);
            Ok(Answered { document, for_board: asked.for_board, worth, proposal, is_repriced })
        }
        Err(Failure::BadInput(faults)) => Err(Problem::all(&faults, work)),
        Err(Failure::Cancelled) => Err(Vec::new()),
    }
}

impl Answered {
    /// What the page shows.
    pub fn shown(&self) -> Answer {
        let (document, about) = (&self.document, &self.document.about);
        let reworded = |texts: &[String]| Vec::from_iter(texts.iter().map(|text| reword(text)));
        Answer {
            title: document.title.clone(),
            findings: reworded(&document.findings),
            warnings: reworded(&about.warnings),
            is_amiss: document.verdict != Verdict::Done,
            pieces: if self.for_board { Vec::new() } else { self.pieces() },
            caveat: about.caveat.clone(),
            small_print: [reworded(&about.notes), vec![about.summary()]].concat(),
            command: about.command.clone(),
            proposal: self.proposal.as_ref().map(|proposal| proposal.changes.clone()),
            proposal_note: self.proposal.as_ref().and_then(|proposal| proposal.note.clone()),
            is_repriced: self.is_repriced,
            board: self.for_board.then(|| board(document)).flatten(),
            moves: if self.for_board { moves(document) } else { Vec::new() },
            worth: self.worth.clone(),
        }
    }

    fn pieces(&self) -> Vec<Piece> {
        if let Some(turns) = &self.document.film {
            return vec![Piece::Film { film: Film::of(turns) }];
        }
        let blocks = &self.document.blocks;
        let is_a_pair =
            blocks.iter().filter(|block| matches!(block, Block::Command(_))).count() == 2;
        let mut labels = ["Watch it before", "Watch it after"].into_iter().filter(|_| is_a_pair);
        let markup = |block: &Block| html::fragment(block, None);
        let too_large = || markup(&Block::Note(TOO_LARGE.into()));
        let pieces = blocks.iter().map(|block| {
            if let Block::Command(line) = block
                && let Some(asked) = Asked::typed(line)
            {
                return Piece::Watch { label: labels.next().unwrap_or("Watch a duel"), asked };
            }
            let html = match block {
                Block::Text(text) => markup(&Block::Text(reword(text))),
                Block::Note(text) => markup(&Block::Note(reword(text))),
                Block::HeatMap(map) if map.sides.len() > MOST_SIDES => too_large(),
                block => markup(block),
            };
            Piece::Markup { html: if html.len() > MOST_BYTES { too_large() } else { html } }
        });
        pieces.collect()
    }

    /// The very file that the command line writes. The error is a cause.
    pub fn file(&self, extension: &str, decimal_comma: bool) -> Result<Vec<u8>, String> {
        let (format, mut bytes) =
            (Format::of(extension).ok_or("that format is not known")?, Vec::new());
        let written =
            format.write(&self.document, Dialect { bom: true, decimal_comma }, false, &mut bytes);
        written.map(|()| bytes).map_err(|why| why.to_string())
    }
}
