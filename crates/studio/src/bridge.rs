//! What a worker can call. Each takes and gives plain data, whose TypeScript types come from the structs.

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
use crate::{Answered, Asked, Edit, Example, Opened, Packer, Paste, Pasted, Uploads, Work};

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

/// A panic would otherwise be lost where it breaks off a promise.
#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| report_error(JsError::new(&panic.to_string()))));
}

/// The page's workers. It stops a run by giving no counts for a batch.
struct Fighters {
    page: Page,
    packer: RefCell<Packer>,
    is_refused: Cell<bool>,
}

impl Executor for Fighters {
    fn workers(&self) -> usize {
        self.page.fighters()
    }

    /// An edit waits for the batches that are under way.
    fn most_work(&self) -> u64 {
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
        counts
            .map(|counts| counts.unwrap_or_else(|| (self.is_refused.set(true), Vec::new()).1))
            .boxed_local()
    }

    fn report(&self, progress: Progress) {
        self.page.report(progress.stage, progress.done, progress.duels as f64);
    }

    fn is_cancelled(&self) -> bool {
        self.is_refused.get()
    }
}

#[derive(Serialize, Tsify)]
#[serde(untagged)]
pub enum Outcome<T> {
    Done { done: T },
    Refused { problems: Vec<Problem> },
}

#[derive(Serialize, Tsify)]
pub struct Edited(Outcome<String>);

#[derive(Serialize, Tsify)]
pub struct Placed(Outcome<Pasted>);

#[derive(Serialize, Tsify)]
pub struct Read(Outcome<Opened>);

#[derive(Serialize, Tsify)]
pub struct Told(Outcome<Answer>);

#[derive(Serialize, Tsify)]
pub struct Start {
    version: &'static str,
    games: Vec<(&'static str, Work)>,
    examples: Vec<Example>,
    questions: Vec<Question>,
}

fn outcome<T>(result: Result<T, seatrial_app::Faults>, work: &Work) -> Outcome<T> {
    result.map_or_else(
        |faults| Outcome::Refused { problems: Problem::all(&faults, work) },
        |done| Outcome::Done { done },
    )
}

fn taken(uploads: Vec<Upload>) -> Uploads {
    uploads.iter().map(|upload| (upload.name(), upload.bytes().to_vec())).collect()
}

type Reply<T> = Result<Ts<T>, JsError>;

#[wasm_bindgen]
pub fn begin() -> Reply<Start> {
    Ok(Start {
        version: env!("CARGO_PKG_VERSION"),
        games: crate::stock_games(),
        examples: crate::examples(),
        questions: crate::questions(),
    }
    .into_ts()?)
}

#[wasm_bindgen]
pub fn view(work: Ts<Work>, section: &str) -> Reply<View> {
    Ok(crate::view(&work.to_rust()?, section).into_ts()?)
}

#[wasm_bindgen]
pub fn edit(work: Ts<Work>, edit: Ts<Edit>) -> Reply<Edited> {
    let work = work.to_rust()?;
    Ok(Edited(outcome(crate::edit(&work, &edit.to_rust()?), &work)).into_ts()?)
}

#[wasm_bindgen]
pub fn open(work: Ts<Work>, uploads: Vec<Upload>, keeps_ships: bool) -> Reply<Read> {
    let work = work.to_rust()?;
    Ok(Read(outcome(crate::open(&work, &taken(uploads), keeps_ships), &work)).into_ts()?)
}

#[wasm_bindgen]
pub fn paste(work: Ts<Work>, paste: Ts<Paste>) -> Reply<Placed> {
    let work = work.to_rust()?;
    Ok(Placed(outcome(crate::paste(&work, &paste.to_rust()?), &work)).into_ts()?)
}

#[wasm_bindgen]
pub fn parents(work: Ts<Work>) -> Result<Vec<String>, JsError> {
    Ok(crate::parents(&work.to_rust()?))
}

#[wasm_bindgen(js_name = isSameGame)]
pub fn is_same_game(one: Ts<Work>, other: Ts<Work>) -> Result<bool, JsError> {
    Ok(one.to_rust()?.is_same_game(&other.to_rust()?))
}

#[wasm_bindgen(js_name = passesSelfTest)]
pub fn passes_self_test() -> bool {
    crate::passes_self_test()
}

#[wasm_bindgen]
pub fn complete(work: Ts<Work>, place: usize) -> Reply<Completions> {
    Ok(crate::complete(&work.to_rust()?, place).unwrap_or_default().into_ts()?)
}

#[wasm_bindgen]
pub fn explain(work: Ts<Work>, place: usize) -> Result<Option<String>, JsError> {
    Ok(crate::explain(&work.to_rust()?, place))
}

#[wasm_bindgen]
pub fn fight(batch: &str) -> String {
    crate::fight(batch)
}

thread_local!(static LATEST: RefCell<Option<Answered>> = const { RefCell::new(None) });

/// The document is kept for [`file`].
#[wasm_bindgen]
pub async fn ask(
    work: Ts<Work>,
    uploads: Vec<Upload>,
    asked: Ts<Asked>,
    page: Page,
) -> Result<Ts<Told>, JsError> {
    let fighters = Fighters { page, packer: RefCell::default(), is_refused: Cell::new(false) };
    let told =
        match crate::ask(&work.to_rust()?, &taken(uploads), &asked.to_rust()?, &fighters).await {
            Ok(answered) => {
                let done = answered.shown();
                LATEST.set(Some(answered));
                Outcome::Done { done }
            }
            Err(problems) => Outcome::Refused { problems },
        };
    Ok(Told(told).into_ts()?)
}

/// This worker's latest answer, if it has one.
#[wasm_bindgen]
pub fn file(extension: &str, decimal_comma: bool) -> Result<Option<Vec<u8>>, JsError> {
    let bytes =
        LATEST.with_borrow(|answered| Some(answered.as_ref()?.file(extension, decimal_comma)));
    bytes.transpose().map_err(|why| JsError::new(&why))
}
