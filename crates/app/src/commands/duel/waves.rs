//! The part of `duel` that says how far a side got through the enemy's waves.

use seatrial_kernel::Factor;
use seatrial_sim::studies::matrix::ExplainedRow;

use super::swing::win_rate;
use crate::phrases::side_labels;
use crate::prelude::*;

/// Of more waves than this, a finding names only the first and the last.
const MAX_NAMED: usize = 4;

struct WaveRow {
    /// The side that comes in waves.
    side: usize,
    /// The wave's number, from 1.
    number: usize,
    ships: Side,
    /// All the duels, with those in which the enemy got through this wave.
    of_all: Factor,
    /// The duels in which the enemy got through the waves before, with those in which it got through this one too.
    of_reached: Factor,
}

fn rows(
    game: &Game,
    ExplainedRow { row, explanation, .. }: &ExplainedRow,
    side: usize,
) -> Vec<WaveRow> {
    let by_waves_beaten = &explanation.waves_beaten[side];
    let at_least = |waves: usize| by_waves_beaten.iter().skip(waves).sum();
    let waves = row.fleets()[side].waves().zip(1..).filter(|_| !by_waves_beaten.is_empty());
    let rows = waves.map(|(groups, number)| WaveRow {
        side,
        number,
        ships: game.side_of(groups.iter().copied()),
        of_all: Factor { duels: at_least(0), wins: at_least(number) },
        of_reached: Factor { duels: at_least(number - 1), wins: at_least(number) },
    });
    rows.collect()
}

fn finding(enemy: &str, rows: &[WaveRow]) -> Message {
    let is_named =
        |row: &&WaveRow| rows.len() <= MAX_NAMED || [1, rows.len()].contains(&row.number);
    let shares = rows.iter().filter(is_named).map(|row| {
        let share = percent(row.of_all.wins as f64 / row.of_all.duels as f64);
        match row.number {
            1 => format!("the first wave in {share} of duels"),
            number if number < rows.len() => format!("the first {number} in {share}"),
            2 => format!("both in {share}"),
            number => format!("all {number} in {share}"),
        }
    });
    message!("{} gets through {}.", Term::side(enemy), list_text(shares))
}

pub fn add(document: &mut Document, game: &Game, explained: &ExplainedRow) {
    let (names, by_side) =
        (side_labels(explained.row.fleets()), [0, 1].map(|side| rows(game, explained, side)));
    if by_side.iter().all(Vec::is_empty) {
        return;
    }
    let columns = Columns::<WaveRow>::new()
        .stored("side", |row| SIDE_LETTERS[row.side].into())
        .both("wave", "Wave", |row| Cell::integer(row.number))
        .both("ships", "Ships", |row| Cell::text(&row.ships))
        .stored("duels_reached", |row| Cell::integer(row.of_reached.duels))
        .stored("duels_beaten", |row| Cell::integer(row.of_all.wins))
        .estimate(
            ["beaten_rate", "beaten_low", "beaten_high"],
            &["Gets through", INTERVAL],
            Unit::Rate,
            |row| win_rate(row.of_all),
        )
        .shown("Once it gets there", |row| {
            win_rate(row.of_reached).map(|it| Cell::rate(it.value)).into()
        });
    columns.store(document, "waves", by_side.iter().flatten());
    for (side, rows) in by_side.iter().enumerate().filter(|(_, rows)| !rows.is_empty()) {
        let enemy = &names[1 - side];
        columns.show_section(document, &format!("How far {enemy} gets"), rows);
        document.finding(finding(enemy, rows));
    }
    document.note("A side gets through a wave if it is still in when that wave's ships are wrecked, taken or fled.");
}
