//! The parts of `duel` that say why.

use seatrial_config::Side;
use seatrial_kernel::policy::{List, PolicyLine};
use seatrial_kernel::{Explanation, Legend, Measure, Outcome, Word};
use seatrial_report::{Bar, Block, Cell, Document, Table, Unit};
use seatrial_sim::Tally;
use seatrial_sim::stats::{Z95, wilson};
use seatrial_sim::studies::matrix::Explained;

use crate::present::{columns, interval, note_policies};
use crate::session::Session;

const MOST_BARS: usize = 14;
const SIDES: [&str; 2] = ["a", "b"];

/// The sides' names, told apart in a mirror match.
pub fn labels(sides: &[Side; 2]) -> [String; 2] {
    [0, 1].map(|at| {
        if sides[0] == sides[1] {
            format!("{} ({})", sides[at], SIDES[at])
        } else {
            sides[at].to_string()
        }
    })
}

pub fn add(document: &mut Document, session: &Session, explained: &Explained) {
    let Explained { row, explanation, idle_lines } = explained;
    let names = labels(row.fleets());
    outcomes(document, &row.tally, explanation, &names);
    note_policies(document, &session.runner, [(row.fleets(), &row.policies)]);
    document.text("To watch one of those duels, give its number:");
    let first = explanation.examples.values().next().copied().unwrap_or(0);
    document.blocks.push(Block::Command(session.replay_command(
        &session.request.game,
        row.fleets(),
        first,
    )));
    endings(document, row.tally.duels(), explanation, &names);
    lengths(document, &explanation.lengths);
    winners(document, &row.tally, explanation, &names);
    super::swing::add(document, explanation, &names);
    super::company::add(document, &session.game, explained);
    let legend = session.game.catalog().legend;
    counts(document, row.tally.duels(), legend, explanation, &names);
    super::house_rules::add(
        document,
        session.game.catalog(),
        row.tally.duels(),
        explanation,
        &names,
    );
    factors(document, row.tally.duels(), legend, explanation);

    let idle = || (0..2).flat_map(|side| idle_lines[side].iter().map(move |line| (side, line)));
    let policy =
        |&(policy, _): &(usize, PolicyLine)| Cell::text(&session.game.catalog().policies[policy]);
    let record = |(side, line): (usize, _)| {
        vec![
            ("side", SIDES[side].into()),
            ("policy", policy(line)),
            ("list", line.1.list.name().into()),
            ("line", Cell::text(&line.1.text)),
        ]
    };
    document.store(
        Table::from_records("lines_never_run", idle().map(record))
            .or_header(&["side", "policy", "list", "line"]),
    );
    if idle().next().is_some() {
        document.heading("Policy lines that never ran");
    }
    let shown = (0..2).flat_map(|side| {
        let lists =
            idle_lines[side].chunk_by(|one, other| (one.0, one.1.list) == (other.0, other.1.list));
        lists.map(move |lines| (side, lines))
    });
    document.show(shown.map(|(side, lines)| {
        let texts: Vec<_> = lines.iter().map(|(_, line)| line.text.as_str()).collect();
        let list = if lines[0].1.list == List::Pilot { "pilot" } else { "crew" };
        vec![
            ("Side", Cell::text(&names[side])),
            ("Policy", policy(&lines[0])),
            ("List", list.into()),
            ("Lines", Cell::text(texts.join("; "))),
        ]
    }));
}

fn told(outcome: Outcome, [a, b]: &[String; 2]) -> Cell {
    Cell::text(match outcome {
        Outcome::AWins => format!("{a} wins"),
        Outcome::BWins => format!("{b} wins"),
        Outcome::AFled => format!("{a} flees"),
        Outcome::BFled => format!("{b} flees"),
        Outcome::Draw => "draw".into(),
        Outcome::Timeout => "timeout".into(),
    })
}

fn outcomes(
    document: &mut Document,
    tally: &Tally,
    explanation: &Explanation,
    names: &[String; 2],
) {
    let example =
        |outcome| Cell::from(explanation.examples.get(&outcome).map(|&duel| Cell::whole(duel)));
    document.show(Outcome::ALL.iter().map(|&outcome| {
        vec![
            ("Outcome", told(outcome, names)),
            ("Duels", Cell::whole(tally.count(outcome))),
            ("Share", Cell::rate(tally.rate(outcome).value)),
            ("95% interval", interval(tally.rate(outcome), Unit::Rate)),
            ("Example", example(outcome)),
        ]
    }));
    let examples = explanation
        .examples
        .keys()
        .map(|&outcome| vec![("outcome", outcome.name().into()), ("duel", example(outcome))]);
    document.store(Table::from_records("replays", examples));
}

fn endings(document: &mut Document, duels: u64, explanation: &Explanation, names: &[String; 2]) {
    let mut endings: Vec<_> = explanation
        .endings
        .iter()
        .flat_map(|(&outcome, ways)| {
            ways.iter().map(move |(how, &count)| (outcome, how.as_str(), count))
        })
        .collect();
    endings.sort_by_key(|&(outcome, _, count)| (outcome, std::cmp::Reverse(count)));
    let share = |count: u64| Cell::rate(count as f64 / duels as f64);
    document.heading("How the fights ended");
    document.show(endings.iter().map(|&(outcome, how, count)| {
        vec![
            ("Outcome", told(outcome, names)),
            ("The last ship out was", how.into()),
            ("Share", share(count)),
        ]
    }));
    let records = endings.iter().map(|&(outcome, how, count)| {
        vec![
            ("outcome", outcome.name().into()),
            ("how", how.into()),
            ("duels", Cell::whole(count)),
            ("share", share(count)),
        ]
    });
    document.store(Table::from_records("endings", records));
}

fn lengths(document: &mut Document, lengths: &[u64]) {
    let duels: u64 = lengths.iter().sum();
    let seen = (0..lengths.len()).filter(|&rounds| lengths[rounds] > 0);
    let records = seen.clone().map(|rounds| {
        vec![("rounds", Cell::whole(rounds)), ("duels", Cell::whole(lengths[rounds]))]
    });
    document.store(Table::from_records("lengths", records));

    // The rarest lengths at either end join the bar next to them.
    let common = |order: Vec<usize>| {
        let mut passed = 0;
        order
            .into_iter()
            .find(|&rounds| (passed += lengths[rounds], passed > duels / 1000).1)
            .unwrap_or(1)
    };
    let (first, last) = (common(seen.clone().collect()), common(seen.clone().rev().collect()));
    let (shortest, longest) = (seen.clone().next().unwrap_or(1), lengths.len() - 1);
    let width = (last - first + 1).div_ceil(MOST_BARS);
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

fn winners(document: &mut Document, tally: &Tally, explanation: &Explanation, names: &[String; 2]) {
    let wins = [Outcome::AWins, Outcome::BWins].map(|outcome| tally.count(outcome));
    let record = |side: usize, name: &str, titles: [&'static str; 4]| {
        let left = explanation.survivors[side];
        let means = [left.ships, left.hp, left.crew]
            .map(|sum| Cell::amount(sum as f64 / wins[side] as f64));
        titles.into_iter().zip([name.into()].into_iter().chain(means)).collect()
    };
    let (won, titles) = (
        (0..2).filter(|&side| wins[side] > 0),
        ["side", "mean_ships_left", "mean_hp_left", "mean_crew_left"],
    );
    document.store(
        Table::from_records("winners", won.clone().map(|side| record(side, SIDES[side], titles)))
            .or_header(&titles),
    );
    if wins != [0; 2] {
        document.heading("What the winner had left, on average");
        document
            .show(won.map(|side| record(side, &names[side], ["Winner", "Ships", "HP", "Crew"])));
    }
}

fn counts(
    document: &mut Document,
    duels: u64,
    legend: &Legend,
    explanation: &Explanation,
    names: &[String; 2],
) {
    let measures = || legend.measures.iter().zip(&explanation.counts);
    let mean = |total: u128| Cell::amount(total as f64 / duels as f64);
    let records = measures().map(|(measure, &[a, b])| {
        vec![
            ("topic", measure.topic.into()),
            ("measure", measure.label.into()),
            ("a_per_duel", mean(a)),
            ("b_per_duel", mean(b)),
        ]
    });
    document.store(Table::from_records("events", records));

    let topics: Vec<_> = measures()
        .filter(|(_, totals)| **totals != [0; 2])
        .map(|(measure, _)| measure.topic)
        .collect();
    let is_shown = |(measure, _): &(&Measure, _)| {
        topics.contains(&measure.topic)
            && !(measure.label.ends_with("house rules") && explanation.house.is_empty())
    };
    let (mut topic, mut shown) = ("", Vec::new());
    for (measure, &[a, b]) in measures().filter(is_shown) {
        let heading = (std::mem::replace(&mut topic, measure.topic) != measure.topic)
            .then_some(measure.topic);
        shown.push(vec![
            ("", heading.into()),
            ("", measure.label.into()),
            (&*names[0], mean(a)),
            (&*names[1], mean(b)),
        ]);
    }
    if !shown.is_empty() {
        document.heading("In an average duel");
        document.show(shown);
    }
}

fn factors(document: &mut Document, duels: u64, legend: &Legend, explanation: &Explanation) {
    let factors = legend.factors.iter().zip(&explanation.factors);
    let rated: Vec<_> = factors
        .map(|(deed, factor)| {
            (*deed, factor, (factor.duels > 0).then(|| wilson(factor.wins, factor.duels, Z95)))
        })
        .collect();
    let records = rated.iter().map(|&(deed, factor, rate)| {
        let counts = vec![
            ("factor", deed.into()),
            ("duels", Cell::whole(factor.duels)),
            ("wins", Cell::whole(factor.wins)),
        ];
        [counts, columns(["win_rate", "win_low", "win_high"], rate, Unit::Rate)].concat()
    });
    document.store(Table::from_records("factors", records));
    if rated.iter().any(|(.., rate)| rate.is_some()) {
        document.heading("What decided fights");
    }
    document.show(rated.iter().filter_map(|&(deed, factor, rate)| {
        Some(vec![
            ("When only one side", deed.into()),
            ("Share of duels", Cell::rate(factor.duels as f64 / duels as f64)),
            ("It won", Cell::rate(rate?.value)),
            ("95% interval", interval(rate?, Unit::Rate)),
        ])
    }));
    if rated.len() > 1 && rated.iter().any(|(.., rate)| rate.is_some()) {
        document.note("The side that lands more shots does more of all these, so compare them with each other.");
    }
}
