//! One file for each question: what it reads, and the words and tables of its answer.

mod audit;
mod balance;
mod build;
mod check;
mod company;
mod diff;
mod duel;
mod explanation;
mod house_rules;
mod matrix;
mod replay;
mod report;
mod search;
mod ships;
mod stock;
mod sweep;
mod swing;
mod tactics;
mod tow;
mod train;
mod tune;
mod upgrades;
mod value;

use seatrial_config::{Faults, Files};
use seatrial_report::Document;
use seatrial_sim::{Cancelled, Executor, Runner};

use crate::inputs::Inputs;
use crate::{Failure, Question, Request};

/// Answers a request. The document depends on the request and the files, and never on the executor.
pub async fn run(
    request: &Request,
    files: &dyn Files,
    executor: &dyn Executor,
) -> Result<Document, Failure> {
    let runner = Runner::default()
        .with_seed(request.seed)
        .with_effort(request.effort)
        .with_tactics(request.tactics.unwrap_or_default())
        .with_budget(request.budget.filter(|_| request.question.buys_fleets()).map(Into::into));
    let answered = runner.drive(executor, answer(Inputs::new(request, files, &runner))).await;
    answered.map_err(|Cancelled| Failure::Cancelled)?.map_err(Failure::BadInput)
}

async fn answer(inputs: Inputs<'_>) -> Result<Document, Faults> {
    match &inputs.request.question {
        Question::Duel { a, b } => duel::answer(inputs, [a, b]).await,
        Question::Matrix { sides } => matrix::answer(inputs, sides).await,
        Question::Replay { a, b, duel } => replay::answer(inputs, [a, b], *duel).await,
        Question::Value { ships, pin, table, effort } => {
            value::answer(inputs, ships, pin.as_deref(), *table, *effort).await
        }
        Question::Diff { sides, new, new_ships, change, tolerance } => {
            diff::answer(inputs, sides, [new, new_ships], change, *tolerance).await
        }
        Question::Check { baseline, tolerance } => {
            check::answer(inputs, baseline.as_deref(), *tolerance).await
        }
        Question::Sweep { values, sides } => sweep::answer(inputs, values, sides).await,
        Question::Tune { values, a, b, target } => {
            tune::answer(inputs, values, [a, b], *target).await
        }
        Question::Audit { sides } => audit::answer(inputs, sides).await,
        Question::Tactics { a, b } => tactics::answer(inputs, [a, b]).await,
        Question::Report { sides, pin, effort } => {
            report::answer(inputs, sides, pin.as_deref(), *effort).await
        }
        Question::Upgrades { ships, steps, effort } => {
            upgrades::answer(inputs, ships, steps, *effort).await
        }
        Question::Balance { vary, keep, effort } => {
            balance::answer(inputs, vary, keep, *effort).await
        }
        Question::Build { ship, against, target, effort } => {
            build::answer(inputs, ship.as_deref(), against, *target, *effort).await
        }
        Question::Train { a, b, effort } => train::answer(inputs, [a, b], *effort).await,
        Question::Ships => ships::answer(inputs),
        Question::Tow { tower, towed, helpers } => tow::answer(inputs, [tower, towed], *helpers),
        Question::Init { game } => stock::game_file(game),
        Question::Schema { game } => stock::schema(game.as_deref()),
    }
}
