//! The functions that a web worker can call. Each takes and returns plain data, whose TypeScript
//! types come from the structs.

use std::cell::{Cell, RefCell};

use futures::FutureExt;
use futures::future::LocalBoxFuture;
use js_sys::{Promise, Uint8Array};
use seatrial_app::{Batch, Counts, Executor, FightCache, Progress};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use crate::answer::Answer;
use crate::assist::Completions;
use crate::forms::Question;
use crate::problem::Problem;
use crate::view::View;
use crate::{
    BatchEncoder, CompletedRun, Example, FilledForm, OpenedFiles, PastePlan, PasteRequest, Project,
    TableEdit, Uploads,
};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "{ name: string; bytes: Uint8Array }")]
    pub type Upload;
    #[wasm_bindgen(method, getter)]
    fn name(upload: &Upload) -> String;
    #[wasm_bindgen(method, getter)]
    fn bytes(upload: &Upload) -> Uint8Array;

    #[wasm_bindgen(
        typescript_type = "{ fighters: number; fight(batch: string): Promise<string | null>; report(stage: string, done: number, duels: number): void }"
    )]
    pub type Page;
    #[wasm_bindgen(method, getter)]
    fn fighters(page: &Page) -> usize;
    #[wasm_bindgen(method)]
    fn fight(page: &Page, batch: &str) -> Promise;
    #[wasm_bindgen(method)]
    fn report(page: &Page, stage: &str, done: f64, duels: f64);

    #[wasm_bindgen(js_name = reportError)]
    fn report_error(error: JsError);
}

/// Reports panics to the page, since one that breaks off a promise would otherwise be lost.
#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| report_error(JsError::new(&panic.to_string()))));
}

/// An executor that sends batches to the page's workers. The page cancels a run by returning no
/// counts for a batch.
struct WorkerPool {
    page: Page,
    packer: RefCell<BatchEncoder>,
    is_cancelled: Cell<bool>,
}

impl Executor for WorkerPool {
    fn workers(&self) -> usize {
        self.page.fighters()
    }

    /// Batches are kept small, because an edit waits for those that are under way.
    fn max_work(&self) -> u64 {
        1 << 14
    }

    /// A worker remembers its fights from one question to the next.
    fn cache(&self) -> FightCache {
        thread_local!(static CACHE: FightCache = FightCache::default());
        CACHE.with(FightCache::clone)
    }

    fn fight(&self, batch: Batch) -> LocalBoxFuture<'_, Vec<Counts>> {
        let fought = JsFuture::from(self.page.fight(&self.packer.borrow_mut().pack(batch)));
        let counts = fought.map(|counts| serde_json::from_str(&counts.ok()?.as_string()?).ok());
        let cancel = || {
            self.is_cancelled.set(true);
            Vec::new()
        };
        counts.map(move |counts| counts.unwrap_or_else(cancel)).boxed_local()
    }

    fn report(&self, progress: Progress) {
        self.page.report(progress.stage, progress.done, progress.duels as f64);
    }

    fn is_cancelled(&self) -> bool {
        self.is_cancelled.get()
    }
}

/// A result for the page. Each use of it has a newtype below, which names its TypeScript type.
#[derive(Serialize, Tsify)]
#[serde(untagged)]
pub enum Outcome<T> {
    Done { done: T },
    Refused { problems: Vec<Problem> },
}

#[derive(Serialize, Tsify)]
pub struct EditResult(Outcome<String>);

#[derive(Serialize, Tsify)]
pub struct PasteResult(Outcome<PastePlan>);

#[derive(Serialize, Tsify)]
pub struct OpenResult(Outcome<OpenedFiles>);

#[derive(Serialize, Tsify)]
pub struct AskResult(Outcome<Answer>);

/// What the page needs before it can draw anything.
#[derive(Serialize, Tsify)]
pub struct StartupData {
    version: &'static str,
    games: Vec<(&'static str, Project)>,
    examples: Vec<Example>,
    questions: Vec<Question>,
}

fn outcome<T>(result: Result<T, seatrial_app::Faults>, project: &Project) -> Outcome<T> {
    result.map_or_else(
        |faults| Outcome::Refused { problems: Problem::all(&faults, project) },
        |done| Outcome::Done { done },
    )
}

fn read_uploads(uploads: Vec<Upload>) -> Uploads {
    uploads.iter().map(|upload| (upload.name(), upload.bytes().to_vec())).collect()
}

type Reply<T> = Result<Ts<T>, JsError>;

#[wasm_bindgen]
pub fn begin() -> Reply<StartupData> {
    Ok(StartupData {
        version: env!("CARGO_PKG_VERSION"),
        games: crate::stock_games(),
        examples: crate::examples(),
        questions: crate::questions(),
    }
    .into_ts()?)
}

#[wasm_bindgen]
pub fn view(project: Ts<Project>, section: &str) -> Reply<View> {
    Ok(crate::view(&project.to_rust()?, section).into_ts()?)
}

#[wasm_bindgen]
pub fn edit(project: Ts<Project>, edit: Ts<TableEdit>) -> Reply<EditResult> {
    let project = project.to_rust()?;
    Ok(EditResult(outcome(crate::edit(&project, &edit.to_rust()?), &project)).into_ts()?)
}

#[wasm_bindgen]
pub fn open(project: Ts<Project>, uploads: Vec<Upload>, keeps_ships: bool) -> Reply<OpenResult> {
    let project = project.to_rust()?;
    Ok(OpenResult(outcome(crate::open(&project, &read_uploads(uploads), keeps_ships), &project))
        .into_ts()?)
}

#[wasm_bindgen]
pub fn paste(project: Ts<Project>, paste: Ts<PasteRequest>) -> Reply<PasteResult> {
    let project = project.to_rust()?;
    Ok(PasteResult(outcome(crate::paste(&project, &paste.to_rust()?), &project)).into_ts()?)
}

#[wasm_bindgen]
pub fn parents(project: Ts<Project>) -> Result<Vec<String>, JsError> {
    Ok(crate::parents(&project.to_rust()?))
}

#[wasm_bindgen(js_name = isSameGame)]
pub fn is_same_game(one: Ts<Project>, other: Ts<Project>) -> Result<bool, JsError> {
    Ok(one.to_rust()?.is_same_game(&other.to_rust()?))
}

#[wasm_bindgen(js_name = passesSelfTest)]
pub fn passes_self_test() -> bool {
    crate::passes_self_test()
}

#[wasm_bindgen]
pub fn complete(project: Ts<Project>, offset: usize) -> Reply<Completions> {
    Ok(crate::complete(&project.to_rust()?, offset).unwrap_or_default().into_ts()?)
}

#[wasm_bindgen]
pub fn explain(project: Ts<Project>, offset: usize) -> Result<Option<String>, JsError> {
    Ok(crate::explain(&project.to_rust()?, offset))
}

#[wasm_bindgen]
pub fn fight(batch: &str) -> String {
    crate::fight(batch)
}

thread_local!(static LATEST: RefCell<Option<CompletedRun>> = const { RefCell::new(None) });

/// Runs the command that a form describes, and keeps its document for [`file`].
#[wasm_bindgen]
pub async fn ask(
    project: Ts<Project>,
    uploads: Vec<Upload>,
    asked: Ts<FilledForm>,
    page: Page,
) -> Result<Ts<AskResult>, JsError> {
    let pool = WorkerPool { page, packer: RefCell::default(), is_cancelled: Cell::new(false) };
    let (project, uploads) = (project.to_rust()?, read_uploads(uploads));
    let result = match crate::ask(&project, &uploads, &asked.to_rust()?, &pool).await {
        Ok(answered) => {
            let done = answered.to_answer();
            LATEST.set(Some(answered));
            Outcome::Done { done }
        }
        Err(problems) => Outcome::Refused { problems },
    };
    Ok(AskResult(result).into_ts()?)
}

/// Returns this worker's latest answer as a file, if it has one.
#[wasm_bindgen]
pub fn file(extension: &str, decimal_comma: bool) -> Result<Option<Vec<u8>>, JsError> {
    let bytes =
        LATEST.with_borrow(|answered| Some(answered.as_ref()?.file(extension, decimal_comma)));
    bytes.transpose().map_err(|error| JsError::new(&error))
}
