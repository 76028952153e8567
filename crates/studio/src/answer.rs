//! A command's document, as the page shows it and downloads it.

use seatrial_app::{Command, Executor, Failure};
use seatrial_config::UncheckedGame;
use seatrial_report::csv::Dialect;
use seatrial_report::{Block, Document, Format, GameVersion, Status, html};
use serde::Serialize;
use tsify::Tsify;

use crate::problem::Problem;
use crate::project::ProjectFiles;
use crate::proposal::{Proposal, proposal};
use crate::replay_frames::ReplayFrames;
use crate::win_rate_map::{RateChange, WinRateMap, is_repriced, rate_changes, win_rate_map};
use crate::wording::{for_page, term};
use crate::worth::{Worth, worth};
use crate::{FilledForm, Project, Uploads};

/// Laying out a larger piece of HTML would freeze the page.
const MAX_PIECE_BYTES: usize = 400_000;
const MAX_HEAT_MAP_SIDES: usize = 60;
const TOO_LARGE: &str = "A table here is too large for a screen. A downloaded workbook holds it.";

/// A command's document, which is kept so that it can be both shown and downloaded.
pub struct CompletedRun {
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
    /// Whether the command failed or was unsure, as when a goal is not met.
    pub has_failed: bool,
    pub pieces: Vec<Piece>,
    pub caveat: Option<String>,
    pub small_print: Vec<String>,
    /// The command line that gives this answer again.
    pub command: String,
    /// A search's changes, as TOML.
    pub proposal: Option<String>,
    /// What applying the proposal does, where the findings do not say.
    pub proposal_note: Option<String>,
    pub board: Option<WinRateMap>,
    pub moves: Vec<RateChange>,
    /// For a comparison with the kept version: whether any ship of both versions has another price.
    pub is_repriced: bool,
    pub worth: Option<Worth>,
}

#[derive(Debug, Serialize, Tsify)]
#[serde(tag = "is", rename_all = "snake_case")]
pub enum Piece {
    /// HTML, in which users' text is escaped.
    Markup {
        html: String,
    },
    /// A button that offers a replay.
    Watch {
        label: &'static str,
        asked: FilledForm,
    },
    Replay {
        frames: ReplayFrames,
    },
}

/// Runs the command that a form describes. The error is an empty list if the executor cancelled it.
pub async fn ask(
    project: &Project,
    uploads: &Uploads,
    asked: &FilledForm,
    executor: &dyn Executor,
) -> Result<CompletedRun, Vec<Problem>> {
    let request = asked.request(project).map_err(|problem| vec![problem])?;
    match seatrial_app::run(&request, &ProjectFiles(project, uploads), executor).await {
        Ok(document) => {
            let is_for_worth = asked.for_board && matches!(request.command, Command::Value(_));
            let game =
                is_for_worth.then(|| project.parse().and_then(UncheckedGame::check).ok()).flatten();
            let worth = game.and_then(|game| worth(&document, &game));
            let proposal = proposal(&document, &request.command, project);
            let is_repriced = matches!(request.command, Command::Diff(_)) && is_repriced(project);
            Ok(CompletedRun { document, for_board: asked.for_board, worth, proposal, is_repriced })
        }
        Err(Failure::BadInput(faults)) => Err(Problem::all(&faults, project)),
        Err(Failure::Cancelled) => Err(Vec::new()),
    }
}

impl CompletedRun {
    /// Returns the answer as the page shows it.
    pub fn to_answer(&self) -> Answer {
        let (document, about) = (&self.document, &self.document.about);
        Answer {
            title: document.title.clone(),
            findings: document.findings.iter().map(for_page).collect(),
            warnings: about.warnings.clone(),
            has_failed: document.status != Status::Success,
            pieces: if self.for_board { Vec::new() } else { self.pieces() },
            caveat: about.caveat.clone(),
            small_print: [about.notes.clone(), vec![about.summary()]].concat(),
            command: about.command.clone(),
            proposal: self.proposal.as_ref().map(|proposal| proposal.changes.clone()),
            proposal_note: self.proposal.as_ref().and_then(|proposal| proposal.note.clone()),
            is_repriced: self.is_repriced,
            board: self.for_board.then(|| win_rate_map(document)).flatten(),
            moves: if self.for_board { rate_changes(document) } else { Vec::new() },
            worth: self.worth.clone(),
        }
    }

    fn pieces(&self) -> Vec<Piece> {
        if let Some(turns) = &self.document.replay_turns {
            return vec![Piece::Replay { frames: ReplayFrames::new(turns) }];
        }
        self.document.blocks.iter().map(piece).collect()
    }

    /// Returns the same file that the command line writes, or the reason that it cannot be written.
    pub fn file(&self, extension: &str, decimal_comma: bool) -> Result<Vec<u8>, String> {
        let (format, mut bytes) =
            (Format::from_extension(extension).ok_or("that format is not known")?, Vec::new());
        let written =
            format.write(&self.document, Dialect { bom: true, decimal_comma }, false, &mut bytes);
        written.map(|()| bytes).map_err(|error| error.to_string())
    }
}

fn piece(block: &Block) -> Piece {
    let too_large = || html::fragment(&Block::Note(TOO_LARGE.into()), term);
    let html = match block {
        Block::Replay(offer) => {
            let label = match offer.version {
                Some(GameVersion::Old) => "Watch it before",
                Some(GameVersion::New) => "Watch it after",
                None => "Watch a duel",
            };
            return Piece::Watch { label, asked: FilledForm::for_replay(offer) };
        }
        Block::HeatMap(map) if map.sides.len() > MAX_HEAT_MAP_SIDES => too_large(),
        block => html::fragment(block, term),
    };
    Piece::Markup { html: if html.len() > MAX_PIECE_BYTES { too_large() } else { html } }
}
