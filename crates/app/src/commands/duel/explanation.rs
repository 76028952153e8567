//! The parts of `duel` that say how the fights went, and why.

use std::cmp::Reverse;

use seatrial_kernel::policy::{PolicyLine, PolicyList};
use seatrial_kernel::{CounterLabel, Explanation, Factor, Keyword, Legend};
use seatrial_report::Bar;
use seatrial_sim::studies::matrix::ExplainedRow;

use super::house_rules::{self, EventRow, event_columns};
use super::{characters, swing, waves};
use crate::pairings::{WIN_RATE_KEYS, note_policies};
use crate::phrases::side_labels;
use crate::prelude::*;

const MAX_BARS: usize = 14;

pub fn add(document: &mut Document, context: &Context, explained: &ExplainedRow) {
    let (ExplainedRow { row, explanation, .. }, catalog) = (explained, context.game.catalog());
    add_outcomes(document, explained);
    note_policies(document, &context.runner, [(row.fleets(), &row.policies)]);
    document.text("To watch one of those duels, give its number:");
    let first = explanation.examples.values().next().copied().unwrap_or(0);
    document.blocks.push(context.replay_offer(&context.settings.game, None, row.fleets(), first));
    waves::add(document, &context.game, explained);
    add_endings(document, explained);
    add_lengths(document, &explanation.lengths);
    add_survivors(document, explained);
    swing::add(document, explanation, &side_labels(row.fleets()));
    characters::add(document, &context.game, explained);
    add_events(document, catalog.legend, explained);
    house_rules::add(document, catalog, explained);
    add_factors(document, row.tally.duels(), catalog.legend, explanation);
    add_unused_lines(document, &catalog.policies, explained);
}

fn outcome_cell(outcome: Outcome, [a, b]: &[String; 2]) -> Cell {
    Cell::text(match outcome {
        Outcome::AWins => format!("{a} wins"),
        Outcome::BWins => format!("{b} wins"),
        Outcome::AFled => format!("{a} flees"),
        Outcome::BFled => format!("{b} flees"),
        Outcome::Draw => "draw".into(),
        Outcome::Timeout => "timeout".into(),
    })
}

fn add_outcomes(document: &mut Document, ExplainedRow { row, explanation, .. }: &ExplainedRow) {
    let (tally, names) = (&row.tally, &side_labels(row.fleets()));
    let columns = Columns::<Outcome>::new()
        .stored("outcome", |outcome| outcome.name().into())
        .shown("Outcome", |&outcome| outcome_cell(outcome, names))
        .shown("Duels", |&outcome| Cell::integer(tally.count(outcome)))
        .shown("Share", |&outcome| Cell::rate(tally.rate(outcome).value))
        .shown(INTERVAL, |&outcome| interval(tally.rate(outcome), Unit::Rate))
        .both("duel", "Example", |outcome| {
            explanation.examples.get(outcome).copied().map(Cell::integer).into()
        });
    columns.show(document, Outcome::ALL);
    columns.store(document, "replays", explanation.examples.keys());
}

fn add_endings(document: &mut Document, ExplainedRow { row, explanation, .. }: &ExplainedRow) {
    let (duels, names) = (row.tally.duels(), &side_labels(row.fleets()));
    let mut endings = Vec::from_iter(explanation.endings.iter().flat_map(|(&outcome, ways)| {
        ways.iter().map(move |(how, &count)| (outcome, how.as_str(), count))
    }));
    endings.sort_by_key(|&(outcome, _, count)| (outcome, Reverse(count)));
    let columns = Columns::<(Outcome, &str, u64)>::new()
        .stored("outcome", |(outcome, ..)| outcome.name().into())
        .shown("Outcome", |&(outcome, ..)| outcome_cell(outcome, names))
        .both("how", "The last ship out was", |&(_, how, _)| how.into())
        .stored("duels", |&(.., count)| Cell::integer(count))
        .both("share", "Share", |&(.., count)| Cell::rate(count as f64 / duels as f64));
    document.heading("How the fights ended");
    columns.show(document, &endings);
    columns.store(document, "endings", &endings);
}

/// Adds a histogram of `lengths`, which counts the duels that lasted each number of rounds.
fn add_lengths(document: &mut Document, lengths: &[u64]) {
    let duels: u64 = lengths.iter().sum();
    let seen = (0..lengths.len()).filter(|&rounds| lengths[rounds] > 0);
    Columns::<usize>::new()
        .stored("rounds", |&rounds| Cell::integer(rounds))
        .stored("duels", |&rounds| Cell::integer(lengths[rounds]))
        .store(document, "lengths", seen.clone());

    // The rarest thousandth of the duels at either end joins the bar next to it.
    let past_the_tail = |order: &mut dyn Iterator<Item = usize>| {
        let mut passed = 0;
        for rounds in order {
            passed += lengths[rounds];
            if passed > duels / 1000 {
                return rounds;
            }
        }
        1
    };
    let (first, last) = (past_the_tail(&mut seen.clone()), past_the_tail(&mut seen.clone().rev()));
    let (shortest, longest) = (seen.clone().next().unwrap_or(1), lengths.len() - 1);
    let width = (last - first + 1).div_ceil(MAX_BARS);
    let bars = (first..=last).step_by(width).map(|start| {
        let (from, to) = (
            if start == first { shortest } else { start },
            if start + width > last { longest } else { start + width - 1 },
        );
        let label = if from == to { from.to_string() } else { format!("{from} to {to}") };
        Bar { label, share: lengths[from..=to].iter().sum::<u64>() as f64 / duels as f64 }
    });
    document.heading("Length in rounds");
    document.blocks.push(Block::Bars(bars.collect()));
}

fn add_survivors(document: &mut Document, ExplainedRow { row, explanation, .. }: &ExplainedRow) {
    let (tally, names) = (&row.tally, &side_labels(row.fleets()));
    let wins = [Outcome::AWins, Outcome::BWins].map(|outcome| tally.count(outcome));
    let survivors = &explanation.survivors;
    let mean = |side: usize, total| Cell::amount(total / wins[side] as f64);
    let columns = Columns::<usize>::new()
        .stored("side", |&side| SIDE_LETTERS[side].into())
        .shown("Winner", |&side| Cell::text(&names[side]))
        .both("mean_ships_left", "Ships", |&side| mean(side, survivors[side].ships as f64))
        .both("mean_hp_left", "HP", |&side| mean(side, survivors[side].hp as f64))
        .both("mean_crew_left", "Crew", |&side| mean(side, survivors[side].crew as f64));
    let winners = Vec::from_iter((0..2).filter(|&side| wins[side] > 0));
    columns.store(document, "winners", &winners);
    columns.show_section(document, "What the winner had left, on average", &winners);
}

fn add_events(document: &mut Document, legend: &Legend, explained: &ExplainedRow) {
    let explanation = &explained.explanation;
    let measures = || legend.measures.iter().zip(&explanation.counts);
    let row = |(measure, &counts): (&CounterLabel, _)| {
        EventRow::new(measure.topic, measure.label, counts)
    };
    let columns = event_columns("topic", &explained.row);
    columns.store(document, "events", measures().map(row));

    let happened = measures().filter(|(_, counts)| **counts != [0; 2]);
    let topics = Vec::from_iter(happened.map(|(measure, _)| measure.topic));
    let is_shown = |(measure, _): &(&CounterLabel, _)| {
        topics.contains(&measure.topic)
            && !(measure.is_of_house_rules() && explanation.house.is_empty())
    };
    let shown = EventRow::grouped(measures().filter(is_shown).map(row));
    columns.show_section(document, "In an average duel", &shown);
}

/// Adds how often a side won when it alone did something, such as firing first.
fn add_factors(document: &mut Document, duels: u64, legend: &Legend, explanation: &Explanation) {
    let rows =
        Vec::from_iter(legend.factors.iter().copied().zip(explanation.factors.iter().copied()));
    let columns = Columns::<(&str, Factor)>::new()
        .both("factor", "When only one side", |&(name, _)| name.into())
        .stored("duels", |(_, factor)| Cell::integer(factor.duels))
        .shown("Share of duels", |(_, factor)| Cell::rate(factor.duels as f64 / duels as f64))
        .stored("wins", |(_, factor)| Cell::integer(factor.wins))
        .estimate(WIN_RATE_KEYS, &["It won", INTERVAL], Unit::Rate, |&(_, factor)| {
            swing::win_rate(factor)
        });
    columns.store(document, "factors", &rows);
    let happened = Vec::from_iter(rows.iter().copied().filter(|(_, factor)| factor.duels > 0));
    columns.show_section(document, "What decided fights", &happened);
    if rows.len() > 1 && !happened.is_empty() {
        document.note("The side that lands more shots does more of all these, so compare them with each other.");
    }
}

/// Adds the policy lines that never ran. Each is given with the index of its policy.
fn add_unused_lines(document: &mut Document, policies: &[String], explained: &ExplainedRow) {
    let (unused, names) = (&explained.unused_lines, side_labels(explained.row.fleets()));
    // A stored row has one line. A shown row has all the lines of one list of one policy.
    let columns = Columns::<(usize, &[(usize, PolicyLine)])>::new()
        .stored("side", |&(side, _)| SIDE_LETTERS[side].into())
        .shown("Side", |&(side, _)| Cell::text(&names[side]))
        .both("policy", "Policy", |(_, lines)| Cell::text(&policies[lines[0].0]))
        .stored("list", |(_, lines)| lines[0].1.list.name().into())
        .shown("List", |(_, lines)| {
            if lines[0].1.list == PolicyList::Pilot { "pilot" } else { "crew" }.into()
        })
        .both("line", "Lines", |(_, lines)| {
            Cell::text(Vec::from_iter(lines.iter().map(|(_, line)| &*line.text)).join("; "))
        });
    let lines = (0..2).flat_map(|side| unused[side].chunks(1).map(move |line| (side, line)));
    columns.store(document, "lines_never_run", lines);
    let lists = (0..2).flat_map(|side| {
        let lists =
            unused[side].chunk_by(|one, other| (one.0, one.1.list) == (other.0, other.1.list));
        lists.map(move |lines| (side, lines))
    });
    columns.show_section(document, "Policy lines that never ran", &Vec::from_iter(lists));
}
