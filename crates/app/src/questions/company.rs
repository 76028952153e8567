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
            // The fates of a side's ships go together, so a whole duel counts as one draw.
            let chance = |times: u64| Estimate {
                value: times as f64 / (count * duels) as f64,
                low: wilson(times / count, duels, Z95).low,
                high: wilson(times.div_ceil(count), duels, Z95).high,
            };
            for (at, name) in company.characters.into_iter().enumerate() {
                let fortune = [fortunes.falls(at), fortunes.lost].map(chance);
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

/// Each character's fortune is their chance of falling, and then their ship's of being lost.
fn add_characters(
    document: &mut Document,
    characters: &[Aboard<[Estimate; 2]>],
    whose: &dyn Fn(usize, &str) -> String,
) {
    const FALL: [&str; 3] = ["fall_rate", "fall_low", "fall_high"];
    const LOST: [&str; 3] = ["lost_rate", "lost_low", "lost_high"];
    let records = characters.iter().map(|Aboard { side, ship, name, fortune: [falls, lost] }| {
        let who = vec![
            ("side", SIDES[*side].into()),
            ("ship", (*ship).into()),
            ("name", Cell::text(name)),
        ];
        [who, columns(FALL, Some(*falls), Unit::Rate), columns(LOST, Some(*lost), Unit::Rate)]
            .concat()
    });
    let header = [["side", "ship", "name"], FALL, LOST].concat();
    document.store(Table::from_records("characters", records).or_header(&header));
    let likeliest = |fate: usize| {
        characters
            .iter()
            .min_by(|one, other| other.fortune[fate].value.total_cmp(&one.fortune[fate].value))
    };
    let (Some(to_fall), Some(to_be_lost)) = (likeliest(0), likeliest(1)) else { return };
    document.heading("Named characters");
    show_first(
        document,
        characters.iter().map(|Aboard { side, ship, name, fortune: [falls, lost] }| {
            vec![
                ("Name", Cell::text(name)),
                ("Ship", Cell::text(whose(*side, ship))),
                ("Falls", Cell::rate(falls.value)),
                ("95% interval", interval(*falls, Unit::Rate)),
                ("Lost with the ship", Cell::rate(lost.value)),
                ("Its 95% interval", interval(*lost, Unit::Rate)),
            ]
        }),
    );
    document.note(
        "A character falls at 0 HP. They are lost with a ship that is wrecked, taken or surrendered, whether or not they \
         fell first. What becomes of them then is not played.",
    );
    let lost = match to_be_lost.fortune[1].value {
        0.0 => "No named character's ship was lost.".into(),
        rate => format!(
            "The named characters aboard {} are lost with their ship in {} of duels.",
            whose(to_be_lost.side, to_be_lost.ship),
            percent(rate)
        ),
    };
    let fell = match to_fall.fortune[0].value {
        0.0 => "None fell to 0 HP in the fighting.".into(),
        rate => {
            format!("{} is the likeliest to fall, in {} of duels.", to_fall.name, percent(rate))
        }
    };
    document.findings.push(format!("{lost} {fell}"));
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
