//! The part of `duel` that says how swingy a fight is: how much comebacks and initiative matter.

use seatrial_kernel::{Explanation, Factor};
use seatrial_sim::stats::{Z95, wilson};

use crate::prelude::*;

/// Returns the win rate among some duels, if there were any.
pub fn win_rate(factor: Factor) -> Option<Estimate> {
    (factor.duels > 0).then(|| wilson(factor.wins, factor.duels, Z95))
}

struct SwingRow {
    key: &'static str,
    title: String,
    duels: u64,
    rate: Option<Estimate>,
}

pub fn add(
    document: &mut Document,
    Explanation { initiative, behind, .. }: &Explanation,
    [a, b]: &[String; 2],
) {
    let comebacks = [0, 1].map(|side| behind.of(side, side));
    let either = Factor {
        duels: comebacks[0].duels + comebacks[1].duels,
        wins: comebacks[0].wins + comebacks[1].wins,
    };
    let [first, second] = [0, 1].map(|side| initiative.of(side, 0));
    let worth = win_rate(first).zip(win_rate(second)).map(|(first, second)| first.minus(second));
    let rows = [
        ("comeback", "The side that is behind at half time wins".to_owned(), either),
        ("a_comeback", format!("{a} wins from behind"), comebacks[0]),
        ("b_comeback", format!("{b} wins from behind"), comebacks[1]),
        ("a_wins_with_initiative", format!("{a} wins, having won initiative"), first),
        ("a_wins_without_initiative", format!("{a} wins, having lost it"), second),
    ];
    let rows = rows.map(|(key, title, factor)| SwingRow {
        key,
        title,
        duels: factor.duels,
        rate: win_rate(factor),
    });
    let duels = first.duels + second.duels;
    let worth_row = SwingRow { key: "initiative_worth", title: String::new(), duels, rate: worth };
    let columns = Columns::<SwingRow>::new()
        .stored("measure", |row| row.key.into())
        .shown("How often", |row| Cell::text(&row.title))
        .stored("duels", |row| Cell::integer(row.duels))
        .estimate(["rate", "low", "high"], &["Share", INTERVAL], Unit::Rate, |row| row.rate)
        .shown("Of duels", |row| Cell::integer(row.duels));
    columns.store(document, "swing", rows.iter().chain([&worth_row]));
    document.heading("How swingy it is");
    columns.show(document, rows.iter().filter(|row| row.rate.is_some()));
    document.note("A side is behind if it has the smaller share of its HP left after half of that duel's rounds. It has won initiative if it takes the first turn.");

    let from_behind = [a, b].into_iter().zip(comebacks).filter_map(|(side, factor)| {
        Some(message!("{} wins {} of the time", Term::side(side), percent(win_rate(factor)?.value)))
    });
    let comeback =
        list(from_behind).map(|rates| message!("When it is behind at half time, {}.", rates));
    let worth = worth.map(|worth| {
        let points = with_interval(worth, Unit::Points);
        message!("Winning initiative is worth {points} points of {}'s win rate.", Term::side(a))
    });
    document.findings.extend(Message::join(comeback.into_iter().chain(worth), " ").non_empty());
}
