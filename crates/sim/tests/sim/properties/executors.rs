//! Tests how a study uses its executor, and that no executor changes a result.

use std::cell::{Cell, RefCell};
use std::task::Poll;

use futures::FutureExt;
use futures::executor::block_on;
use futures::future::{LocalBoxFuture, poll_fn};
use seatrial_config::values::ValueSeries;
use seatrial_sim::studies::diff::{Tolerance, diff};
use seatrial_sim::studies::{audit, break_even, sweep, tactics, tune};
use seatrial_sim::{Batch, Cancelled, Counts, Executor, Progress, Tactics};

use super::*;

/// Imitates other processes. Batches and counts cross as JSON, and come back out of order.
#[derive(Default)]
struct RemoteExecutor {
    workers: usize,
    cancels_after: Option<usize>,
    /// How many jobs each batch had.
    batches: RefCell<Vec<usize>>,
    in_flight: Cell<usize>,
    max_in_flight: Cell<usize>,
    reports: RefCell<Vec<Progress>>,
}

impl RemoteExecutor {
    fn new(workers: usize) -> Self {
        Self { workers, ..Self::default() }
    }
}

impl Executor for RemoteExecutor {
    fn workers(&self) -> usize {
        self.workers
    }

    fn fight(&self, batch: Batch) -> LocalBoxFuture<'_, Vec<Counts>> {
        let received: Batch =
            serde_json::from_str(&serde_json::to_string(&batch).unwrap()).unwrap();
        let counts: Vec<_> = serde_json::from_str(
            &serde_json::to_string(&received.fight(Instructions::Best)).unwrap(),
        )
        .unwrap();
        self.batches.borrow_mut().push(counts.len());
        self.in_flight.update(|count| count + 1);
        self.max_in_flight.update(|most| most.max(self.in_flight.get()));
        let mut delay = self.batches.borrow().len() * 7 % 5;
        let late = poll_fn(move |context| {
            context.waker().wake_by_ref();
            delay.checked_sub(1).map_or(Poll::Ready(()), |left| (delay = left, Poll::Pending).1)
        });
        late.map(|()| (self.in_flight.update(|count| count - 1), counts).1).boxed_local()
    }

    fn report(&self, progress: Progress) {
        self.reports.borrow_mut().push(progress);
    }

    fn is_cancelled(&self) -> bool {
        self.cancels_after.is_some_and(|batches| self.batches.borrow().len() >= batches)
    }
}

#[test]
fn neither_the_number_of_workers_nor_serialising_changes_a_count() {
    let runner = runner(2_101);
    for Generated { game, text, sides } in games(12, Magnitudes::Usual) {
        let longer = game.with_setting("test", "fight.round_limit=7").unwrap();
        let study = async || {
            let explained = explain(&runner, &game, sides.each_ref()).await;
            assert_eq!(
                duel(&runner, &game, sides.each_ref()).await.tally,
                explained.row.tally,
                "{text}"
            );
            let changes = diff(
                &runner,
                [&game, &longer],
                &[[sides[0].clone(), sides[0].clone()]],
                Tolerance::default(),
                true,
            )
            .await;
            (explained.explanation, changes.pairings.unordered()[0].paired)
        };
        assert_eq!(
            block_on(runner.drive(&RemoteExecutor::new(7), study())),
            Ok(runner.block_on(study())),
            "{text}"
        );
    }
}

#[test]
fn neither_the_number_of_workers_nor_serialising_changes_a_search() {
    let game = Game::stock("runegun").unwrap();
    let pair = ["hauler", "lantern"].map(|side| game.side(side).unwrap());
    let (runner, values) = (runner(40), ValueSeries::parse("guns.heavy.reload=0..2").unwrap());
    let hp = ValueSeries::parse("ships.hauler.hp=100..900:200").unwrap();
    let study = async || {
        let ships = pair.each_ref().map(|side| side.groups()[0]);
        let found: [&dyn std::fmt::Debug; 5] = [
            &sweep::sweep(&runner, &game, &values, &pair).await.unwrap(),
            &tune::tune(&runner, &game, &hp, pair.each_ref(), 0.5).await.unwrap(),
            &break_even::break_evens(&runner, &game, &ships, 1).await,
            &duel(&runner.with_tactics(Tactics::Best), &game, [&pair[1]; 2]).await,
            &audit::audit(
                &runner,
                &game,
                game.ruling_variations().unwrap(),
                std::slice::from_ref(&pair),
            )
            .await,
        ];
        format!("{found:?}")
    };
    assert_eq!(
        block_on(runner.drive(&RemoteExecutor::new(5), study())),
        Ok(runner.block_on(study()))
    );
}

#[test]
fn many_small_pairings_keep_every_worker_busy_with_few_batches() {
    let (game, runner, executor) =
        (Game::stock("runegun").unwrap(), runner(1), RemoteExecutor::new(4));
    let policies = &game.catalog().policies;
    let sides = game
        .roster()
        .iter()
        .flat_map(|ship| policies.iter().map(move |policy| format!("{ship}@{policy}")));
    let sides: Vec<_> = sides.map(|side| game.side(&side).unwrap()).collect();
    block_on(runner.drive(&executor, matrix(&runner, &game, &sides))).unwrap();
    let (batches, pairings) = (executor.batches.take(), sides.len() * (sides.len() + 1) / 2);
    assert_eq!(batches.iter().sum::<usize>(), pairings);
    assert!(executor.max_in_flight.get() >= 4 && batches.len() < pairings / 10, "{batches:?}");
}

type Study =
    for<'a> fn(&'a Runner, &'a Game, &'a [seatrial_config::Side; 2]) -> LocalBoxFuture<'a, ()>;

#[test]
fn progress_never_goes_back_and_is_measured_only_when_the_counts_are_known() {
    let game = Game::stock("runegun").unwrap();
    let pair = ["hauler", "lantern"].map(|side| game.side(side).unwrap());
    let reports = |effort, study: Study| {
        let (runner, executor) = (Runner::default().with_effort(effort), RemoteExecutor::new(2));
        block_on(runner.drive(&executor, study(&runner, &game, &pair))).unwrap();
        let reports = executor.reports.take();
        assert!(
            reports.is_sorted_by_key(|report| report.done)
                && reports.iter().all(|report| report.done <= 1.0)
        );
        assert!(reports.last().unwrap().done > 0.45);
        reports
    };
    for effort in [Effort::Duels(500_000), Effort::Precision(0.002)] {
        let reports = reports(effort, |runner, game, pair| {
            duel(runner, game, [&pair[0]; 2]).map(drop).boxed_local()
        });
        // An even fight needs 240,000 duels for that precision, and the next look is at 256,000.
        let total = if effort == Effort::Duels(500_000) { 500_000.0 } else { 256_000.0 };
        assert!(
            reports.iter().all(|report| report.is_linear
                && (report.done - report.duels as f64 / total).abs() < 0.02),
            "{reports:?}"
        );
    }
    for reports in [
        reports(Effort::Auto, |runner, game, pair| {
            Box::pin(async {
                _ = break_even::break_evens(
                    runner,
                    game,
                    &pair.each_ref().map(|side| side.groups()[0]),
                    1,
                )
                .await
            })
        }),
        reports(Effort::Duels(50), |runner, game, pair| {
            Box::pin(async {
                _ = matrix(runner, game, &[pair[0].clone(), game.side("skiff:9").unwrap()]).await
            })
        }),
        reports(Effort::Duels(50), |runner, game, pair| {
            tactics::tactics(runner, game, pair.each_ref()).map(drop).boxed_local()
        }),
        reports(Effort::Duels(50), |runner, game, pair| {
            audit::audit(
                runner,
                game,
                game.ruling_variations().unwrap(),
                std::slice::from_ref(pair),
            )
            .map(drop)
            .boxed_local()
        }),
    ] {
        assert!(reports.iter().all(|report| !report.is_linear));
    }
}

#[test]
fn a_cancelled_run_sends_no_more_batches() {
    let (game, runner) = (Game::stock("vessel").unwrap(), runner(1_000_000_000_000));
    let executor = RemoteExecutor { cancels_after: Some(2), ..RemoteExecutor::new(1) };
    let ended = block_on(runner.drive(&executor, matrix(&runner, &game, game.roster())));
    assert_eq!((ended.err(), executor.batches.borrow().len()), (Some(Cancelled), 2));
}
