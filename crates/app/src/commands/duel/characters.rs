//! The part of `duel` that says what became of named characters, spells and abilities.

use indexmap::IndexMap;
use seatrial_kernel::{Power, PowerOutcome, ShipCounts};
use seatrial_sim::stats::{Z95, wilson};
use seatrial_sim::studies::matrix::ExplainedRow;

use crate::prelude::*;

/// A named character, a spell or an ability, and the ship that carries it.
struct CharacterOrPower<'a> {
    side: usize,
    ship: &'a str,
    /// The ship's name, with its side's letter if the other side has that ship too.
    ship_label: String,
    name: String,
}

struct CharacterRow<'a> {
    aboard: CharacterOrPower<'a>,
    /// The chance that the character falls to 0 HP.
    falls: Estimate,
    /// The chance that the character's ship is lost.
    lost: Estimate,
}

struct PowerRow<'a> {
    aboard: CharacterOrPower<'a>,
    uses_per_duel: f64,
    why_never_used: Option<String>,
}

/// Explains why a power was never used. `has_order` is whether any policy that its ship followed
/// has the order that uses it.
fn why_unused(power: &Power, index: usize, ship_counts: &ShipCounts, has_order: bool) -> String {
    let causes = [
        (PowerOutcome::Outranked, "an earlier spell in the list was cast instead"),
        (PowerOutcome::TooFar, "the foe was out of its range"),
        (PowerOutcome::Harmless, "it cannot harm the foe, for a threshold or an immunity"),
    ];
    let causes = Vec::from_iter(
        causes
            .into_iter()
            .filter(|&(chance, _)| ship_counts.power_outcomes(index, chance) > 0)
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

pub fn add(
    document: &mut Document,
    game: &Game,
    ExplainedRow { row, explanation, .. }: &ExplainedRow,
) {
    let (duels, mut characters, mut powers) = (row.tally.duels(), Vec::new(), Vec::new());
    for (side, fleet) in row.fleets().iter().enumerate() {
        let mut counts = IndexMap::<_, u64>::new();
        for part in fleet.groups() {
            *counts.entry(part.ship).or_default() += u64::from(part.count);
        }
        for (ship_index, count) in counts {
            let crew_and_powers = game.rules().crew_and_powers(ship_index);
            let ship_counts = &explanation.ship_counts[side][&ship_index];
            let ship = &*game.catalog().ships[ship_index].name;
            let ship_label =
                match row.fleets()[1 - side].groups().iter().any(|foe| foe.ship == ship_index) {
                    true => format!("{ship} ({})", SIDE_LETTERS[side]),
                    false => ship.to_owned(),
                };
            let aboard =
                |name| CharacterOrPower { side, ship, ship_label: ship_label.clone(), name };
            // The fates of a side's ships are correlated, so a whole duel counts as one sample.
            let chance = |times: u64| Estimate {
                value: times as f64 / (count * duels) as f64,
                low: wilson(times / count, duels, Z95).low,
                high: wilson(times.div_ceil(count), duels, Z95).high,
            };
            for (index, name) in crew_and_powers.characters.into_iter().enumerate() {
                let [falls, lost] = [ship_counts.falls(index), ship_counts.lost].map(chance);
                characters.push(CharacterRow { aboard: aboard(name), falls, lost });
            }
            for (index, power) in crew_and_powers.powers.iter().enumerate() {
                let mut lines =
                    explanation.lines[side].keys().flat_map(|&policy| game.rules().lines(policy));
                let has_order = lines.any(|line| line.order == power.order);
                let uses = ship_counts.power_outcomes(index, PowerOutcome::Taken);
                let owner =
                    power.owner.as_ref().map_or(String::new(), |owner| format!("{owner}'s "));
                powers.push(PowerRow {
                    aboard: aboard(owner + &power.name),
                    uses_per_duel: uses as f64 / (count * duels) as f64,
                    why_never_used: (uses == 0)
                        .then(|| why_unused(power, index, ship_counts, has_order)),
                });
            }
        }
    }
    add_characters(document, &characters);
    add_powers(document, &powers);
}

fn aboard_columns<'a>() -> Columns<'a, CharacterOrPower<'a>> {
    Columns::<CharacterOrPower>::new()
        .stored("side", |aboard| SIDE_LETTERS[aboard.side].into())
        .stored("ship", |aboard| aboard.ship.into())
        .both("name", "Name", |aboard| Cell::text(&aboard.name))
        .shown("Ship", |aboard| Cell::text(&aboard.ship_label))
}

fn add_characters(document: &mut Document, rows: &[CharacterRow]) {
    let lost_titles = ["Lost with the ship", "Its 95% interval"];
    let columns = Columns::<CharacterRow>::new()
        .include(aboard_columns(), |row| &row.aboard)
        .estimate(["fall_rate", "fall_low", "fall_high"], &["Falls", INTERVAL], Unit::Rate, |row| {
            row.falls
        })
        .estimate(["lost_rate", "lost_low", "lost_high"], &lost_titles, Unit::Rate, |row| row.lost);
    columns.store(document, "characters", rows);
    let (Some(most_fallen), Some(most_lost)) = (
        rows.iter().min_by(|one, other| other.falls.value.total_cmp(&one.falls.value)),
        rows.iter().min_by(|one, other| other.lost.value.total_cmp(&one.lost.value)),
    ) else {
        return;
    };
    document.heading("Named characters");
    columns.show_first(document, rows);
    document.note(
        "A character falls at 0 HP. They are lost with a ship that is wrecked, taken or surrendered, whether or not they \
         fell first. What becomes of them then is not played.",
    );
    let lost = match most_lost.lost.value {
        0.0 => "No named character's ship was lost.".into(),
        rate => message!(
            "The named characters aboard {} are lost with their ship in {} of duels.",
            Term::side(&most_lost.aboard.ship_label),
            percent(rate)
        ),
    };
    let fell = match most_fallen.falls.value {
        0.0 => "None fell to 0 HP in the fighting.".into(),
        rate => format!(
            "{} is the likeliest to fall, in {} of duels.",
            most_fallen.aboard.name,
            percent(rate)
        ),
    };
    document.finding(message!("{} {fell}", lost));
}

fn add_powers(document: &mut Document, rows: &[PowerRow]) {
    let unused =
        Vec::from_iter(rows.iter().filter_map(|row| {
            Some(format!("{} ({})", row.aboard.name, row.why_never_used.as_ref()?))
        }));
    let columns = Columns::<PowerRow>::new()
        .include(aboard_columns(), |row| &row.aboard)
        .both("uses_per_duel", "Uses in a duel", |row| Cell::amount(row.uses_per_duel))
        .both("why_never_used", "Never used, since", |row| row.why_never_used.as_deref().into())
        .shown_if(!unused.is_empty());
    columns.store(document, "powers", rows);
    if !rows.is_empty() {
        document.heading("Spells and abilities");
    }
    columns.show_first(document, rows);
    document.list_finding("Never used", unused);
}
