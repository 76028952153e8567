//! The part of `duel` that says what became of named characters, spells and abilities.

use indexmap::IndexMap;
use seatrial_config::Game;
use seatrial_kernel::{Chance, Fortunes, Power};
use seatrial_report::{Cell, Document, Table, Unit};
use seatrial_sim::Estimate;
use seatrial_sim::stats::{Z95, wilson};
use seatrial_sim::studies::matrix::Explained;

use crate::present::{columns, interval, listed, percent, show_first};

const SIDES: [&str; 2] = ["a", "b"];

struct Aboard<'a, T> {
    side: usize,
    ship: &'a str,
    name: String,
    fortune: T,
}

/// `has_order` is whether any policy that its ships followed has the order that uses it.
fn why_unused(power: &Power, at: usize, fortunes: &Fortunes, has_order: bool) -> String {
    let causes = [
        (Chance::Outranked, "an earlier spell in the list was cast instead"),
        (Chance::TooFar, "the foe was out of its range"),
        (Chance::Harmless, "it cannot harm the foe, for a threshold or an immunity"),
    ];
    let causes = Vec::from_iter(
        causes
            .into_iter()
            .filter(|&(chance, _)| fortunes.chances(at, chance) > 0)
            .map(|(_, cause)| cause),
    );
    match &causes[..] {
        _ if power.uses == Some(0) => "it has no uses".into(),
        _ if !has_order => format!("the policy has no `{}` line", power.order),
        [] => format!(
            "the `{}` line never came up: its condition failed, an earlier line ran, or no one was left to take it",
            power.order
        ),
        causes => causes.join(", or else "),
    }
}

pub fn add(document: &mut Document, game: &Game, Explained { row, explanation, .. }: &Explained) {
    let (duels, mut characters, mut powers) = (row.tally.duels(), Vec::new(), Vec::new());
    for (side, fleet) in row.fleets().iter().enumerate() {
        let mut counts = IndexMap::<_, u64>::new();
        fleet
            .parts()
            .iter()
            .for_each(|part| *counts.entry(part.ship).or_default() += u64::from(part.count));
        for (place, count) in counts {
            let (company, ship, fortunes) = (
                game.rules().company(place),
                &*game.catalog().ships[place].name,
                &explanation.fortunes[side][&place],
            );
            for (at, name) in company.characters.into_iter().enumerate() {
                // Shipmates' fates go together, so a whole duel counts as one draw.
                let (falls, value) =
                    (fortunes.falls(at), fortunes.falls(at) as f64 / (count * duels) as f64);
                let fortune = Estimate {
                    value,
                    low: wilson(falls / count, duels, Z95).low,
                    high: wilson(falls.div_ceil(count), duels, Z95).high,
                };
                characters.push(Aboard { side, ship, name, fortune });
            }
            for (at, power) in company.powers.iter().enumerate() {
                let mut lines =
                    explanation.lines[side].keys().flat_map(|&policy| game.rules().lines(policy));
                let (uses, has_order) = (
                    fortunes.chances(at, Chance::Taken),
                    lines.any(|line| line.order == power.order),
                );
                let name = power
                    .owner
                    .iter()
                    .map(|owner| format!("{owner}'s "))
                    .chain([power.name.clone()])
                    .collect();
                let fortune = (
                    uses as f64 / (count * duels) as f64,
                    (uses == 0).then(|| why_unused(power, at, fortunes, has_order)),
                );
                powers.push(Aboard { side, ship, name, fortune });
            }
        }
    }
    let whose = |side: usize, ship: &str| {
        if row.fleets()[1 - side]
            .parts()
            .iter()
            .all(|part| game.catalog().ships[part.ship].name != ship)
        {
            ship.to_owned()
        } else {
            format!("{ship} ({})", SIDES[side])
        }
    };
    add_characters(document, &characters, &whose);
    add_powers(document, &powers, &whose);
}

fn add_characters(
    document: &mut Document,
    characters: &[Aboard<Estimate>],
    whose: &dyn Fn(usize, &str) -> String,
) {
    let records = characters.iter().map(|one| {
        let who = vec![
            ("side", SIDES[one.side].into()),
            ("ship", one.ship.into()),
            ("name", Cell::text(&one.name)),
        ];
        [who, columns(["fall_rate", "fall_low", "fall_high"], Some(one.fortune), Unit::Rate)]
            .concat()
    });
    document.store(Table::from_records("characters", records).or_header(&[
        "side",
        "ship",
        "name",
        "fall_rate",
        "fall_low",
        "fall_high",
    ]));
    let Some(likeliest) =
        characters.iter().min_by(|one, other| other.fortune.value.total_cmp(&one.fortune.value))
    else {
        return;
    };
    document.heading("Named characters");
    show_first(
        document,
        characters.iter().map(|one| {
            vec![
                ("Name", Cell::text(&one.name)),
                ("Ship", Cell::text(whose(one.side, one.ship))),
                ("Falls", Cell::rate(one.fortune.value)),
                ("95% interval", interval(one.fortune, Unit::Rate)),
            ]
        }),
    );
    document
        .note("One falls at 0 HP. What becomes of those aboard a ship that is lost is not played.");
    document.findings.push(match likeliest.fortune.value {
        0.0 => "No named character fell.".into(),
        rate => {
            format!("{} is the likeliest to fall, in {} of duels.", likeliest.name, percent(rate))
        }
    });
}

fn add_powers(
    document: &mut Document,
    powers: &[Aboard<(f64, Option<String>)>],
    whose: &dyn Fn(usize, &str) -> String,
) {
    let header = ["side", "ship", "name", "uses_per_duel", "why_never_used"];
    let records = powers.iter().map(|Aboard { side, ship, name, fortune: (uses, why) }| {
        header
            .into_iter()
            .zip([
                SIDES[*side].into(),
                (*ship).into(),
                Cell::text(name),
                Cell::amount(*uses),
                why.as_deref().into(),
            ])
            .collect()
    });
    document.store(Table::from_records("powers", records).or_header(&header));
    if !powers.is_empty() {
        document.heading("Spells and abilities");
    }
    let unused = Vec::from_iter(
        powers.iter().filter_map(|one| Some(format!("{} ({})", one.name, one.fortune.1.as_ref()?))),
    );
    show_first(
        document,
        powers.iter().map(|Aboard { side, ship, name, fortune: (uses, why) }| {
            let used = [
                ("Name", Cell::text(name)),
                ("Ship", Cell::text(whose(*side, ship))),
                ("Uses in a duel", Cell::amount(*uses)),
            ];
            used.into_iter()
                .chain((!unused.is_empty()).then(|| ("Never used, since", why.as_deref().into())))
                .collect()
        }),
    );
    document
        .findings
        .extend((!unused.is_empty()).then(|| format!("Never used: {}.", listed(unused))));
}
