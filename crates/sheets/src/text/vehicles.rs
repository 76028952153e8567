//! Makes a table of each stat block, by the customs of fifth-edition rulebooks: a vehicle's hull, sails and
//! weapons may each have a block of their own, under the vehicle's.

use seatrial_config::pattern;

use super::fields::{Field, ended};
use super::markdown::Line;
use super::stat_blocks::{Block, names_a_component};
use crate::account::Note;
use crate::grid::{Grid, Knows, Layout, Row, StatBlock, without_footnote_marks};
use crate::headers::plain;

const SPEED: [&str; 6] = ["speed", "speedwater", "speedair", "speedland", "move", "movement"];
const CREW: [&str; 4] = ["crew", "crewsize", "maxcrew", "hands"];
const HP: [&str; 2] = ["hp", "hitpoints"];

/// A grid for each block that has stats. The lines of the others are added to `prose`.
pub(super) fn grids(blocks: Vec<Block>, prose: &mut Vec<Line>, knows: Knows) -> Vec<Grid> {
    let mut vehicles = Vec::<(Block, Vec<Block>)>::new();
    for block in blocks {
        match vehicles.last_mut() {
            Some((owner, parts)) if is_a_component(&block, owner) => parts.push(block),
            // A stray line is no reason to part a vehicle from its weapons.
            Some((owner, _))
                if owner.known() > 0 && block.known() == 0 && block.title.level.is_none() =>
            {
                prose.extend(block.lines)
            }
            _ => vehicles.push((block, Vec::new())),
        }
    }
    // If the next ship has only a plain line for its name, what looked like a name was the page's title.
    for at in 1..vehicles.len() {
        let next = &vehicles[at].0;
        let is_plain = next.known() > 1 && next.title.level.is_none() && next.rival.is_none();
        let block = &mut vehicles[at - 1].0;
        if let Some(rival) = block.rival.take_if(|_| is_plain) {
            prose.retain(|line| line.number != rival.number);
            let name = Line::plain(rival.number, ended(&rival.text));
            prose.push(std::mem::replace(&mut block.title, name));
        }
    }
    let grid = |(mut block, mut parts): (Block, Vec<Block>)| {
        let mut notes = Vec::new();
        parts.retain(|part| !take_from(part, &mut block, &mut notes));
        restate(&mut block, &mut notes, knows);
        if block.fields.iter().filter(|field| knows(&field.label)).count() < 2 {
            prose.extend(parts.into_iter().chain([block]).flat_map(|block| block.lines));
            return None;
        }
        Some(Grid { notes, ..table(block, parts) })
    };
    vehicles.into_iter().filter_map(grid).collect()
}

fn is_a_component(block: &Block, owner: &Block) -> bool {
    let has = |labels: &[&str]| block.field(labels).is_some();
    let is_named_as_one = names_a_component(&block.title.text);
    let is_a_vehicle = has(&SPEED) && has(&HP) && (has(&CREW) || !is_named_as_one);
    let is_an_entry = is_a_vehicle || has(&["base", "basedon", "damage", "dmg"]);
    let is_under = block.title.level.zip(owner.title.level).is_some_and(|(own, above)| own > above);
    let is_a_hull = plain(&block.title.text) == "hull" && !owner.title.text.is_empty();
    is_a_hull || (owner.known() > 1 && !is_an_entry && (is_under || is_named_as_one))
}

/// A vehicle has the stats of its hull, and the speed of the first thing that moves it. Returns whether it
/// took any.
fn take_from(part: &Block, vehicle: &mut Block, notes: &mut Vec<(Note, String)>) -> bool {
    let title = plain(&part.title.text);
    let given = part.fields.iter().filter(|field| {
        let label = plain(&field.label);
        match SPEED.contains(&&*label) {
            true => {
                vehicle.field(&SPEED).is_none()
                    && (title == "hull" || title.starts_with("movement"))
            }
            false => title == "hull" && vehicle.field(&[&label]).is_none(),
        }
    });
    let given = Vec::from_iter(given.cloned());
    let took_any = !given.is_empty();
    if took_any && title != "hull" {
        let (name, source) = (&vehicle.title.text, &part.title.text);
        notes.push((Note::Assumed, format!("that {name} has only the speed of `{source}`")));
    }
    vehicle.fields.extend(given);
    took_any
}

/// Gives the labels of keys to what rulebooks say in other words, where the block lacks the key.
fn restate(block: &mut Block, notes: &mut Vec<(Note, String)>, knows: Knows) {
    let name = block.title.text.clone();
    let mut stand_in = |block: &mut Block,
                        theirs: &str,
                        ours: &str,
                        labels: &[&str],
                        value: &dyn Fn(&str) -> Option<String>| {
        let is_lacking = block.field(labels).is_none();
        let field =
            block.fields.iter_mut().find(|field| is_lacking && plain(&field.label) == theirs);
        if let Some((value, field)) = field.and_then(|field| Some((value(&field.value)?, field))) {
            notes.push((
                Note::Assumed,
                format!("that {name}'s `{ours}` is the {value} of its `{}`", field.label),
            ));
            (field.label, field.value) = (ours.into(), value);
        }
    };
    let first =
        |pattern: &regex_lite::Regex, text: &str| Some(pattern.captures(text)?[1].to_owned());
    stand_in(block, "creaturecapacity", "Crew", &CREW, &|text| {
        first(pattern!(r"(?i)(\d[\d,]*) crew"), text)
            .or_else(|| first(pattern!(r"^(\d[\d,]*) [^\d]*$"), text))
    });
    stand_in(block, "travelpace", "Speed", &SPEED, &|text| first(pattern!(r"^([^(]*[^( ])"), text));
    stand_in(block, "savingthrows", "Dex save", &["dexsave", "dexteritysave"], &|text| {
        first(pattern!(r"(?i)\bdex\w* ([-+−–]\d+)"), text)
    });
    // A saving throw includes the bonus from the score.
    if block.field(&["dexsave", "dexteritysave"]).is_some() {
        block.fields.retain(|field| !["dex", "dexscore"].contains(&&*plain(&field.label)));
    }
    for field in block.fields.iter_mut().filter(|field| plain(&field.label).starts_with("speed")) {
        field.label = pattern!(r"(?i) ?\((water|air|land)\)").replace(&field.label, "").into();
    }
    let size = block.size.take().filter(|_| knows("Size") && block.field(&["size"]).is_none());
    block.fields.extend(size);
    notes.extend(block.rival.iter().map(|rival| {
        (
            Note::Assumed,
            format!(
                "that {name} is the name, and not `{}` (line {})",
                rival.text.trim(),
                rival.number + 1
            ),
        )
    }));
}

fn table(block: Block, components: Vec<Block>) -> Grid {
    let Block { title, fields, .. } = block;
    let name =
        Field { label: "Name".into(), value: title.text, line: title.number, is_known: true };
    let fields = Vec::from_iter([name].into_iter().chain(fields));
    let row = |text: fn(&Field) -> &str| {
        Row::of_texts(title.number, fields.iter().map(|field| without_footnote_marks(text(field))))
    };
    let stat_block = StatBlock {
        lines: fields.iter().map(|field| field.line).collect(),
        components: components
            .into_iter()
            .map(|part| (part.title.number, part.title.text))
            .collect(),
    };
    Grid {
        layout: Layout::Lines,
        rows: [row(|field| &field.label), row(|field| &field.value)]
            .into_iter()
            .flatten()
            .collect(),
        stat_block: Some(stat_block),
        ..Grid::default()
    }
}
