//! Makes a table of each stat block, by the customs of fifth-edition rulebooks: a vehicle's hull, sails and
//! weapons may each have a block of their own, under the vehicle's.

use seatrial_config::pattern;

use super::fields::{Field, trim_punctuation};
use super::markdown::Line;
use super::stat_blocks::{Block, names_a_component};
use crate::grid::{Grid, IsKnown, Remarks, Row, without_footnote_marks};
use crate::headers::normalize_header;
use crate::import_log::Note;
use crate::labels::{CREATURE_CAPACITY, CREW, DEX_SAVE, HP, SAVING_THROWS, SPEED, TRAVEL_PACE};
use crate::location::StatBlock;

/// A rulebook's label from whose value a key's can be taken, such as `Travel Pace` for `speed`.
struct Equivalent {
    label: &'static str,
    /// The header of the key.
    header: &'static str,
    /// The equivalent is not used in a block that has one of these labels.
    unless: &'static [&'static str],
    /// Captures the key's value from the label's.
    extract: fn(&str) -> Option<regex_lite::Captures<'_>>,
}

const EQUIVALENTS: [Equivalent; 3] = [
    Equivalent {
        label: CREATURE_CAPACITY,
        header: "Crew",
        unless: &CREW,
        extract: |text| {
            let crew = pattern!(r"(?i)(\d[\d,]*) crew").captures(text);
            crew.or_else(|| pattern!(r"^(\d[\d,]*) [^\d]*$").captures(text))
        },
    },
    Equivalent {
        label: TRAVEL_PACE,
        header: "Speed",
        unless: &SPEED,
        extract: |text| pattern!(r"^([^(]*[^( ])").captures(text),
    },
    Equivalent {
        label: SAVING_THROWS,
        header: "Dex save",
        unless: &DEX_SAVE,
        extract: |text| pattern!(r"(?i)\bdex\w* ([-+−–]\d+)").captures(text),
    },
];

/// Gives a grid for each block that has stats. The lines of the others are added to `prose`.
pub(super) fn grids(blocks: Vec<Block>, prose: &mut Vec<Line>, is_known: IsKnown) -> Vec<Grid> {
    let mut vehicles = Vec::<(Block, Vec<Block>)>::new();
    for block in blocks {
        match vehicles.last_mut() {
            Some((owner, components)) if is_a_component(&block, owner) => components.push(block),
            // A stray line is no reason to separate a vehicle from its weapons.
            Some((owner, _))
                if owner.count_known() > 0
                    && block.count_known() == 0
                    && !block.title.is_heading() =>
            {
                prose.extend(block.lines)
            }
            _ => vehicles.push((block, Vec::new())),
        }
    }
    // If the next ship has only a plain line for its name, what looked like a name was the page's title.
    for at in 1..vehicles.len() {
        let next = &vehicles[at].0;
        let is_plain =
            next.count_known() > 1 && !next.title.is_heading() && next.other_name.is_none();
        let block = &mut vehicles[at - 1].0;
        if let Some(other_name) = block.other_name.take_if(|_| is_plain) {
            prose.retain(|line| line.index != other_name.index);
            let name = Line::plain(other_name.index, trim_punctuation(&other_name.text));
            prose.push(std::mem::replace(&mut block.title, name));
        }
    }
    let grid = |(mut block, mut components): (Block, Vec<Block>)| {
        let mut notes = Vec::new();
        components.retain(|component| !merge_component(component, &mut block, &mut notes));
        translate_labels(&mut block, &mut notes, is_known);
        if block.fields.iter().filter(|field| is_known(&field.label)).count() < 2 {
            prose.extend(components.into_iter().chain([block]).flat_map(|block| block.lines));
            return None;
        }
        Some(block_grid(block, components, notes))
    };
    vehicles.into_iter().filter_map(grid).collect()
}

fn is_a_component(block: &Block, owner: &Block) -> bool {
    let is_named_as_one = names_a_component(&block.title.text);
    let is_a_vehicle =
        block.has(&SPEED) && block.has(&HP) && (block.has(&CREW) || !is_named_as_one);
    let is_an_entry = is_a_vehicle || block.has(&["base", "basedon", "damage", "dmg"]);
    let is_under = block.title.is_subheading_of(&owner.title);
    let is_a_hull = normalize_header(&block.title.text) == "hull" && !owner.title.text.is_empty();
    is_a_hull || (owner.count_known() > 1 && !is_an_entry && (is_under || is_named_as_one))
}

/// Gives a vehicle the stats of its hull, and the speed of the first component that moves it. Returns
/// whether this component gave any.
fn merge_component(
    component: &Block,
    vehicle: &mut Block,
    notes: &mut Vec<(Note, String)>,
) -> bool {
    let title = normalize_header(&component.title.text);
    let is_hull = title == "hull";
    let given =
        component.fields.iter().filter(|field| match SPEED.contains(&&*field.normalized_label()) {
            true => (is_hull || title.starts_with("movement")) && !vehicle.has(&SPEED),
            false => is_hull && !vehicle.has(&[&field.normalized_label()]),
        });
    let given = Vec::from_iter(given.cloned());
    let took_any = !given.is_empty();
    if took_any && !is_hull {
        let (name, source) = (&vehicle.title.text, &component.title.text);
        notes.push((Note::Assumed, format!("that {name} has only the speed of `{source}`")));
    }
    vehicle.fields.extend(given);
    took_any
}

/// Rewrites a rulebook's own labels as the headers of keys, where the block lacks those keys.
fn translate_labels(block: &mut Block, notes: &mut Vec<(Note, String)>, is_known: IsKnown) {
    let name = block.title.text.clone();
    for Equivalent { label, header, unless, extract } in EQUIVALENTS {
        if !block.has(unless)
            && let Some(field) =
                block.fields.iter_mut().find(|field| field.normalized_label() == label)
            && let Some(found) = extract(&field.value)
        {
            let (value, source) = (found[1].to_owned(), &field.label);
            let item = format!("that {name}'s `{header}` is the {value} of its `{source}`");
            notes.push((Note::Assumed, item));
            (field.label, field.value) = (header.into(), value);
        }
    }
    // A saving throw includes the bonus from the score.
    if block.has(&DEX_SAVE) {
        block.fields.retain(|field| !["dex", "dexscore"].contains(&&*field.normalized_label()));
    }
    for field in
        block.fields.iter_mut().filter(|field| field.normalized_label().starts_with("speed"))
    {
        field.label = pattern!(r"(?i) ?\((water|air|land)\)").replace(&field.label, "").into();
    }
    let size = block.size.take().filter(|_| is_known("Size") && !block.has(&["size"]));
    block.fields.extend(size);
    if let Some(other_name) = &block.other_name {
        let (text, line) = (other_name.text.trim(), other_name.index + 1);
        let item = format!("that {name} is the name, and not `{text}` (line {line})");
        notes.push((Note::Assumed, item));
    }
}

/// A grid with a row of the block's labels, and a row of its values.
fn block_grid(block: Block, components: Vec<Block>, notes: Vec<(Note, String)>) -> Grid {
    let Block { title, mut fields, .. } = block;
    let line = title.index;
    fields.insert(0, Field { label: "Name".into(), value: title.text, line, is_known: true });
    let labels = Row::from_texts(line, fields.iter().map(|own| without_footnote_marks(&own.label)));
    let values = Row::from_texts(line, fields.iter().map(|own| without_footnote_marks(&own.value)));
    let rows = labels.into_iter().chain(values).collect();
    let mut grid = Grid::on_page(rows, Remarks { notes, ..Remarks::default() });
    grid.location.stat_block = Some(StatBlock {
        lines: fields.iter().map(|field| field.line).collect(),
        components: components.into_iter().map(|own| (own.title.index, own.title.text)).collect(),
    });
    grid
}
