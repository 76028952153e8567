//! `diff`: what an edit changed.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use indexmap::IndexSet;
use seatrial_config::{Faults, Game, Metric, Side};
use seatrial_kernel::Outcome;
use seatrial_report::{
    self as report, Block, Cell, Data, Document, Dot, DotPlot, Record, Table, Unit, thousands,
};
use seatrial_sim::Mirror;
use seatrial_sim::stats::Z95;
use seatrial_sim::studies::diff::{Change, Changes, MOST_TIMES, Tolerance, Verdict, diff};

use crate::GameSource;
use crate::inputs::{Inputs, Read};
use crate::present::{
    MOST_DRAWN, MOST_SHOWN, UNDECIDED, amount, bought_record, columns, counted, interval, listed,
    note_policies, pair, show_first, span, unit_of, versus_for,
};

const A_WINS: Metric = Metric::Rate(Outcome::AWins);

/// `new_files` are the new game and its sheet, where they are not the old one's.
pub async fn answer(
    mut inputs: Inputs<'_>,
    typed: &[String],
    new_files: [&Option<String>; 2],
    change: &[String],
    tolerance: f64,
) -> Result<Document, Faults> {
    inputs.within("tolerance", tolerance, [0.0, 1.0]);
    let (given, [game, ships]) = (inputs.request.game.clone(), new_files.map(Clone::clone));
    let mut edited =
        GameSource { game: game.or(given.game), ships: ships.or(given.ships), set: given.set };
    let (old, new) = (inputs.game(), inputs.read(&edited, change));
    edited.set.extend_from_slice(change);
    let rosters = Rosters::new([&old, &new], typed, &mut inputs.faults);
    let shared = |game: usize| {
        rosters.iter().flat_map(|rosters| &rosters.shared).map(move |sides| &sides[game])
    };
    _ = inputs.can_buy(old.game.as_ref(), shared(0))
        && inputs.can_buy(new.game.as_ref(), shared(1));
    let (session, (new, rosters)) = inputs.finish(old, new.game.zip(rosters))?;
    let old = &session.game;

    let (allowed, shops) = (Tolerance { rate: tolerance }, !session.request.only_these_sides);
    let changes =
        Arc::new(diff(&session.runner, [old, &new], &rosters.shared, allowed, shops).await);
    let mut document = session.document("What the edit changed");
    let header = [
        "a",
        "b",
        "duels",
        "old_rate",
        "new_rate",
        "change",
        "change_low",
        "change_high",
        "old_rounds",
        "new_rounds",
        "verdict",
    ];
    let (stored, new_game) = (changes.clone(), new.clone());
    document.store(Data::streamed("diff", &header, move |sink| {
        let repriced =
            stored.repriced.iter().flat_map(|change| [change.clone(), change.clone().mirrored()]);
        stored.square.rows().chain(repriced).try_for_each(|change| sink(record(&change, &new_game)))
    }));
    add_keys(&mut document, old, &new);

    let mut once: Vec<_> = changes
        .square
        .once()
        .iter()
        .chain(&changes.repriced)
        .map(|change| ((change.verdict, change.size()), change))
        .collect();
    once.sort_by(|one, other| other.0.partial_cmp(&one.0).unwrap_or(std::cmp::Ordering::Equal));
    let once: Vec<_> = once.into_iter().map(|(_, change)| change).collect();
    let with = |verdict| {
        once.iter().copied().filter(|change| change.verdict == verdict).collect::<Vec<_>>()
    };
    let (moved, unsure) = (with(Verdict::Moved), with(Verdict::Unsure));
    add_changes(&mut document, "Pairings that moved", &moved);
    add_changes(&mut document, "Pairings that are unsure", &unsure);
    if rosters.shared.len() <= MOST_DRAWN {
        let every = Table::from_records("", once.iter().map(|change| shown(change)));
        document.blocks.push(Block::Appendix("Every pairing".into(), every));
    }
    note_policies(
        &mut document,
        &session.runner,
        once.iter().map(|change| (&change.sides, &change.policies[1])),
    );
    if let Some((change, duel)) =
        once.iter().find_map(|change| Some((change, change.paired.first_change?)))
    {
        document.text(format!(
            "Duel {duel} of {} ends another way. Watch it before and after:",
            titled(change)
        ));
        for (at, game) in [&session.request.game, &edited].into_iter().enumerate() {
            document.blocks.push(Block::Command(session.replay_command(
                game,
                change.fleets(at),
                duel,
            )));
        }
        if let Some(saving) = change.paired.saving().filter(|&saving| saving >= 1.1) {
            let duels = change.paired.duels() as f64;
            document.text(format!(
                "Pairing the dice saved about {} duels of each game there: separate runs would need {} times as many.",
                amount((duels * (saving - 1.0)).max(0.0).round()),
                amount(saving),
            ));
        }
    }

    document.findings.extend(money_findings(&changes));
    for (sides, verb) in [(&rosters.added, "Added"), (&rosters.removed, "Removed")] {
        document.findings.extend(
            (!sides.is_empty()).then(|| format!("{verb}, and so not compared: {}.", listed(sides))),
        );
    }
    let roster = |game: &Game| game.roster().iter().map(Side::to_string).collect::<Vec<_>>();
    let all_shared = rosters.added.is_empty() && rosters.removed.is_empty();
    if typed.is_empty() && all_shared && roster(old) != roster(&new) {
        document.findings.push(format!(
            "The roster is now {}. The sides of both rosters were compared.",
            listed(new.roster())
        ));
    }
    let lead = match (all_shared, changes.unbought.is_empty()) {
        (false, _) => "Among the sides that both games have",
        (true, false) => "With no regard to money",
        (true, true) if !changes.unaltered.is_empty() => "In the fights that were tried",
        (true, true) => "Nothing moved",
    };
    document.findings.extend(findings(once.len(), &moved, &unsure, tolerance, lead));
    document.findings.extend(session.rests_on(moved.iter().map(|change| change.assumed)));
    document.verdict = if !moved.is_empty() {
        report::Verdict::Failed
    } else if unsure.is_empty()
        && !once.is_empty()
        && rosters.removed.is_empty()
        && changes.unbought.is_empty()
    {
        report::Verdict::Done
    } else {
        report::Verdict::Unsure
    };
    Ok(document)
}

#[derive(Default)]
struct Rosters {
    shared: Vec<[Side; 2]>,
    added: Vec<Side>,
    removed: Vec<Side>,
}

impl Rosters {
    fn new([old, new]: [&Read; 2], typed: &[String], faults: &mut Faults) -> Option<Self> {
        let listed = [old, new]
            .into_iter()
            .flat_map(|read| &read.game)
            .flat_map(Game::roster)
            .map(Side::to_string);
        let (mut rosters, mut seen, names) =
            (Self::default(), HashSet::new(), [old.names.as_ref()?, new.names.as_ref()?]);
        for text in if typed.is_empty() { listed.collect() } else { typed.to_vec() } {
            let found = names.map(|names| names.read(&text));
            if found.iter().flatten().next().is_some_and(|side| !seen.insert(side.to_string())) {
                continue;
            }
            match found {
                [Ok(old), Ok(new)] => rosters.shared.push([old, new]),
                [Ok(old), Err(_)] => rosters.removed.push(old),
                [Err(_), Ok(new)] => rosters.added.push(new),
                [Err(unknown), Err(_)] => faults.push(unknown),
            }
        }
        Some(rosters)
    }
}

fn before_and_after(change: &Change, metric: Metric) -> [f64; 2] {
    [change.paired.old, change.paired.new].map(|tally| tally.estimate(metric, Z95).value)
}

fn record(change: &Change, new: &Game) -> Record<'static> {
    let paired = &change.paired;
    let both = |names: [&'static str; 2], metric| {
        names.into_iter().zip(
            before_and_after(change, metric).map(|figure| Cell::Number(figure, unit_of(metric))),
        )
    };
    let mut record = pair(["a", "b"], change.sides.each_ref());
    record.push(("duels", Cell::whole(paired.duels())));
    record.extend(both(["old_rate", "new_rate"], A_WINS));
    record.extend(columns(
        ["change", "change_low", "change_high"],
        Some(paired.change(A_WINS, Z95)),
        Unit::Points,
    ));
    record.extend(both(["old_rounds", "new_rounds"], Metric::MeanRounds));
    record.push(("verdict", ["same", "unsure", "moved"][change.verdict as usize].into()));
    record.push((
        "moved_in",
        Cell::text(change.moved.iter().map(|metric| metric.name()).collect::<Vec<_>>().join(" ")),
    ));
    let longer = Some(paired.change(Metric::MeanRounds, Z95));
    record.extend(columns(
        ["rounds_change", "rounds_change_low", "rounds_change_high"],
        longer,
        Unit::Signed,
    ));
    let others = [
        ["old_a_fled", "new_a_fled"],
        ["old_b_fled", "new_b_fled"],
        ["old_draws", "new_draws"],
        ["old_timeouts", "new_timeouts"],
    ];
    record.extend(both(["old_b_rate", "new_b_rate"], Metric::Rate(Outcome::BWins)));
    for (names, outcome) in others.into_iter().zip(UNDECIDED) {
        record.extend(
            names
                .into_iter()
                .zip([paired.old, paired.new].map(|tally| Cell::whole(tally.count(outcome)))),
        );
    }
    record.push(("saving", paired.saving().map(Cell::amount).into()));
    record.push(("changed_duel", paired.first_change.map(Cell::whole).into()));
    record.extend(pair(["a_policy", "b_policy"], change.policies[0].each_ref()));
    record.extend(pair(["new_a_policy", "new_b_policy"], change.policies[1].each_ref()));
    record.push(("new_game_hash", Cell::text(new.hash())));
    record.extend(bought_record(change.bought[0].as_deref()));
    record.extend(
        ["new_a_fleet", "new_b_fleet"]
            .into_iter()
            .zip(bought_record(change.bought[1].as_deref()).into_iter().map(|(_, fleet)| fleet)),
    );
    record
}

fn add_keys(document: &mut Document, old: &Game, new: &Game) {
    let keys = old.changes(new);
    let record = |key: &seatrial_config::KeyChange, [name, old, new]: [&'static str; 3]| {
        let value = |value: &Option<String>| Cell::text(value.as_deref().unwrap_or("(none)"));
        vec![(name, Cell::text(&key.key)), (old, value(&key.old)), (new, value(&key.new))]
    };
    let header = ["key", "old", "new"];
    document.store(
        Table::from_records("keys", keys.iter().map(|key| record(key, header))).or_header(&header),
    );
    document.heading("Keys that differ");
    if keys.is_empty() {
        document.text("None: the two games have the same rules and ships.");
    }
    show_first(document, keys.iter().map(|key| record(key, ["Key", "Old", "New"])));
}

fn titled(change: &Change) -> String {
    versus_for(&change.sides, change.bought[0].as_deref())
}

fn shift(change: &Change, metric: Metric) -> String {
    let [old, new] = before_and_after(change, metric).map(|figure| unit_of(metric).show(figure));
    format!("{old} → {new}")
}

fn shown(change: &Change) -> Record<'static> {
    let gain = change.paired.change(A_WINS, Z95);
    vec![
        ("a v b", Cell::text(titled(change))),
        ("a wins", Cell::text(shift(change, A_WINS))),
        ("Points", Cell::Number(gain.value, Unit::Points)),
        ("95% interval", interval(gain, Unit::Points)),
        ("Rounds", Cell::text(shift(change, Metric::MeanRounds))),
    ]
}

fn add_changes(document: &mut Document, heading: &str, changes: &[&Change]) {
    if changes.is_empty() {
        return;
    }
    document.heading(heading);
    let dot = |change: &&Change, metric| Dot {
        label: titled(change),
        span: span(change.paired.change(metric, Z95)),
        mark: None,
    };
    for (metric, unit, dot_name) in [
        (A_WINS, Unit::Points, "change in a's win rate, in points"),
        (Metric::MeanRounds, Unit::Signed, "change in rounds"),
    ] {
        let dots = changes.iter().take(MOST_SHOWN).map(|change| dot(change, metric)).collect();
        document.blocks.push(Block::DotPlot(DotPlot { dots, unit, dot_name, mark_name: "" }));
    }
    show_first(document, changes.iter().map(|change| shown(change)));
    let others = changes.iter().flat_map(|change| {
        let happens = |&outcome: &Outcome| {
            change.paired.old.count(outcome) + change.paired.new.count(outcome) > 0
        };
        UNDECIDED.into_iter().filter(happens).map(Metric::Rate).map(|metric| {
            let shift = Cell::text(shift(change, metric));
            vec![
                ("a v b", Cell::text(titled(change))),
                ("Nobody wins", metric.name().into()),
                ("Old → new", shift),
            ]
        })
    });
    show_first(document, others);
}

fn money_findings(changes: &Changes) -> Vec<String> {
    let mut bought = BTreeMap::<u128, IndexSet<String>>::new();
    for change in changes.square.once().iter().chain(&changes.repriced) {
        let Some(before) = &change.bought[0] else { continue };
        let fleets = before.fleets.iter().zip(change.fleets(1));
        let altered = fleets.filter(|(old, new)| old.as_ref() != new.as_ref());
        bought
            .entry(before.budget)
            .or_default()
            .extend(altered.map(|(old, new)| format!("{new} in place of {old}")));
    }
    let told = bought.into_iter().map(|(budget, fleets)| {
        let fleets =
            if fleets.is_empty() { "the same fleets as before".into() } else { listed(fleets) };
        format!("{} now buys {fleets}", thousands(budget))
    });
    let told = Vec::from_iter(told).join("; and ");
    let if_any = |sides: &[Side], tell: &dyn Fn(String) -> String| {
        (!sides.is_empty()).then(|| tell(listed(sides)))
    };
    let findings = [
        (!told.is_empty()).then(|| format!("In fights for equal money, {told}.")),
        if_any(&changes.unaltered, &|sides| {
            format!(
                "The new price of {sides} buys no other fleet at up to {MOST_TIMES} times the dearest price. A larger --budget would show it."
            )
        }),
        if_any(&changes.unbought, &|sides| {
            format!(
                "The price of {sides} changed, but no fight for equal money could be bought to show it. Try --budget, with another side."
            )
        }),
        if_any(&changes.left_out, &|sides| {
            format!(
                "Left out of fights for equal money, for want of a price or because it buys too many: {sides}."
            )
        }),
    ];
    findings.into_iter().flatten().collect()
}

fn findings(
    pairings: usize,
    moved: &[&Change],
    unsure: &[&Change],
    tolerance: f64,
    lead: &str,
) -> Vec<String> {
    let mut findings = Vec::new();
    if let Some((largest, &metric)) =
        moved.first().and_then(|change| Some((change, change.moved.first()?)))
    {
        let [a, b] = &largest.sides;
        let what = match metric {
            Metric::Rate(Outcome::AWins) => format!("the win rate of {a}"),
            Metric::Rate(Outcome::BWins) => format!("the win rate of {b}"),
            Metric::MeanRounds => "the mean length in rounds".into(),
            other => other.name().into(),
        };
        let [old, new] =
            before_and_after(largest, metric).map(|figure| unit_of(metric).show(figure));
        findings.push(format!(
            "{} of {} moved. The largest is {}: {what} went from {old} to {new}.",
            moved.len(),
            counted(pairings, "pairing"),
            titled(largest)
        ));
    }
    if !unsure.is_empty() {
        findings.push(format!(
            "Unsure of {}: more duels, or a wider --tolerance, would settle it.",
            counted(unsure.len(), "pairing")
        ));
    }
    match pairings {
        0 => findings
            .push("The two games have no side in common, so nothing could be compared.".into()),
        _ if findings.is_empty() => {
            let points = (1e6 * tolerance).round() / 1e4;
            findings.push(format!(
                "{}: every rate is the same within ±{points} points, and every length within {}%.",
                lead,
                2.0 * points
            ));
        }
        _ => {}
    }
    findings
}
