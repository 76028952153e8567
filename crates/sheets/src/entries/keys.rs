//! Reads one cell of a row into the keys of its entry.

use seatrial_config::spelling::{Damage, Measure, Number, means_none, normalize};
use seatrial_config::tree::{Node, Table, Value, fold_name};
use seatrial_kernel::keys::{Key, Kind, Presence};

use super::{Entry, EntryReader};
use crate::cells::{self, CellParser};
use crate::columns::Column;
use crate::grid::Cell;
use crate::headers::{ColumnKind, normalize_header};
use crate::import_log::Note;
use crate::labels::SIZES;

/// No Dex bonus is likely to be higher than this, so a higher number looks like a Dex score.
const MAX_LIKELY_BONUS: i64 = 9;

/// A cell that is not blank, with its column, that column's key, and a parser for it.
#[derive(Clone, Copy)]
struct Input<'a> {
    cell: &'a Cell,
    column: &'a Column,
    key: Key,
    parser: CellParser<'a>,
}

impl EntryReader<'_> {
    /// Reads a column's cell into an entry, unless it is blank. `inherited` gives the keys of its base.
    pub(super) fn read_cell(
        &mut self,
        entry: &mut Entry,
        column: &Column,
        inherited: &dyn Fn(&str) -> Option<Node>,
    ) -> Result<(), String> {
        let (Some(cell), Some(key)) = (entry.row.cell(column.index), column.kind.key()) else {
            return Ok(());
        };
        let origin = &self.location.origin([entry.row.index, column.index]);
        let parser = CellParser { game: self.context.game, origin, scale: column.scale };
        let input = Input { cell, column, key, parser };
        if matches!(column.kind, ColumnKind::Gunners(_)) {
            self.read_gunners(entry, input)
        } else if let Some(subkey) = column.subkey() {
            let start =
                || inherited(key.name).unwrap_or(parser.node(key.name, Table::new().into()));
            self.read_subkey(entry, input, subkey, start)
        } else if let Some(range) = cells::crew_range(cell, key, self.context.section) {
            self.read_crew_range(entry, input, range)
        } else {
            self.read_key(entry, input)
        }
    }

    fn read_key(&mut self, entry: &mut Entry, input: Input) -> Result<(), String> {
        let Input { cell, column, key, parser } = input;
        let (mut value, Number { is_converted, remark: aside, .. }) = parser.parse(cell, key)?;
        if let Value::Integer(number) = &mut value {
            *number = self.dex_as_bonus(entry, input, *number)?;
        }
        self.use_nearest_size(&mut value, key, &entry.name);
        let text = cell.text()?;
        if key.name == "damage"
            && self.context.section.has_key("damage_type")
            && !entry.keys.contains_key("damage_type")
            && let Some(damage_type) = Damage::parse(&text).damage_type
        {
            entry.set("damage_type", Value::Text(damage_type.into()), parser.origin);
        }
        let subject = format!("{}'s `{}`", entry.name, column.header);
        let needs_a_number =
            matches!(key.kind, Kind::Integer(..=0, _)) && key.need == Presence::Required;
        if needs_a_number && key.name != "threshold" && means_none(&text) {
            self.log.note(Note::Assumed, format!("0 for {subject}"));
        }
        if is_converted || matches!(column.kind, ColumnKind::AbilityScore(_)) {
            let converted = parser.node("", value.clone());
            self.log.note(Note::Converted, format!("{text} to {converted} for {subject}"));
        }
        for aside in aside.iter().flat_map(|aside| aside.split(", ")) {
            if let Some((key, number)) = self.stat_in_aside(aside) {
                entry.set(key.name, Value::Integer(number), parser.origin);
            } else {
                let cell = self.location.cell_name([entry.row.index, column.index]);
                self.log.note(Note::PassedOver, format!("`({aside})` in {cell}"));
            }
        }
        entry.set(key.name, value, parser.origin);
        Ok(())
    }

    /// Reads a column such as `Load` or `Light guns`. `start` gives the whole key, if the entry lacks it.
    fn read_subkey(
        &self,
        entry: &mut Entry,
        Input { cell, column, key, parser }: Input,
        (name, subkey): (&str, Key),
        start: impl FnOnce() -> Node,
    ) -> Result<(), String> {
        let (is_none, is_count) = (cell.says_none(), column.counted_entry.is_some());
        let value =
            if is_none && is_count { Value::Integer(0) } else { parser.parse(cell, subkey)?.0 };
        let node = parser.node(name, value);
        let has_whole_key_too = self.columns.0.iter().any(|other| {
            other.counted_entry.is_none()
                && other.kind.name() == key.name
                && entry.row.cell(other.index).is_some()
        });
        let parent = entry.keys.entry(key.name.into()).or_insert_with(start);
        if let Some(stated) = parent.find(name).filter(|_| has_whole_key_too)
            && stated.to_string() != node.to_string()
        {
            let (header, text) = (&column.header, cell.text()?);
            return Err(format!("one column has {stated} for `{name}`, and `{header}` has {text}"));
        }
        let mut subkeys = parent.table().cloned().unwrap_or_default();
        subkeys.insert(fold_name(name), node);
        let removes_key = is_none && !is_count && subkey.need == Presence::Required;
        parent.value = if removes_key { Value::Absent } else { subkeys.into() };
        Ok(())
    }

    /// Sets both `crew_min` and `crew` from a range such as `15 to 30`.
    fn read_crew_range(
        &mut self,
        entry: &mut Entry,
        input: Input,
        (least, most): (i64, Option<i64>),
    ) -> Result<(), String> {
        let stated = self.columns.cell(entry.row, "crew_min");
        let stated = stated.and_then(|cell| cells::whole(cell, Measure::Count, 1.0).ok());
        match most {
            Some(most) if most < least => return Err(format!("{least} to {most} runs backwards")),
            _ if stated.is_some_and(|stated| stated.value != least) => {
                return Err("its range does not start at its `crew_min`".into());
            }
            Some(_) => {}
            None => {
                let item = format!("{} sails with {least}", entry.name);
                self.log.warn(self.location, "with no largest crew", item);
            }
        }
        entry.set("crew_min", Value::Integer(least), input.parser.origin);
        entry.set("crew", Value::Integer(most.unwrap_or(least)), input.parser.origin);
        Ok(())
    }

    /// Turns a gun's crew into its reload: one hand fires it, and each other spends an action to reload
    /// it. A `Reload` cell takes precedence.
    fn read_gunners(&mut self, entry: &mut Entry, input: Input) -> Result<(), String> {
        let Input { cell, column, parser, .. } = input;
        if self.columns.cell(entry.row, "reload").is_some() {
            self.log.note(Note::PassedOver, format!("`{}` where there is a reload", column.header));
            return Ok(());
        }
        let hands = if means_none(&cell.text()?) {
            0
        } else {
            cells::whole(cell, Measure::Count, 1.0)?.value
        };
        let reload = (hands - 1).max(0);
        if reload > 0 {
            let item = format!("a crew of {hands} to a reload of {reload} for {}", entry.name);
            self.log.note(Note::Converted, item);
        }
        entry.set("reload", Value::Integer(reload), parser.origin);
        Ok(())
    }

    /// Replaces a size of the fifth edition that the game lacks with the nearest that the game has.
    fn use_nearest_size(&mut self, value: &mut Value, key: Key, name: &str) {
        let (Kind::KeyOf(section, table), Value::Text(typed)) = (key.kind, &*value) else { return };
        let (known, typed) = (self.context.game.at(section).at(table), fold_name(typed));
        let sizes = SIZES.iter().enumerate().filter(|(_, size)| known.get(size).is_some());
        if known.get(&typed).is_none()
            && let Some(rank) = SIZES.iter().position(|size| *size == typed)
            && let Some((_, &nearest)) = sizes.min_by_key(|(other, _)| other.abs_diff(rank))
        {
            let cause = format!("the game has no {typed} size, so these ram as {nearest} ships");
            self.log.warn(self.location, &cause, name.into());
            *value = Value::Text(nearest.into());
        }
    }

    /// Reads a remark in brackets, such as `damage threshold 15`, if it gives a key that has no column.
    fn stat_in_aside(&self, aside: &str) -> Option<(Key, i64)> {
        let (label, number) = aside.rsplit_once(' ')?;
        let key = self.context.section.key_for_header(label)?;
        (!self.columns.has_key(key.name)).then_some((key, number.parse().ok()?))
    }

    /// A stat block's Dex is a score, and a game's is a bonus. This converts a score, refuses a Dex that
    /// could be either, and returns any other number as it is.
    fn dex_as_bonus(&mut self, entry: &Entry, input: Input, number: i64) -> Result<i64, String> {
        let Input { cell, column, key, .. } = input;
        let is_unsigned =
            |cell: &Cell| cell.text().is_ok_and(|text| !normalize(&text).contains(['+', '-']));
        let could_be_a_score = |cell: &Cell| {
            is_unsigned(cell)
                && cells::whole(cell, Measure::Bonus, 1.0).is_ok_and(|number| number.value > 2)
        };
        if !key.name.starts_with("dex") || !is_unsigned(cell) {
            return Ok(number);
        } else if matches!(column.kind, ColumnKind::AbilityScore(_)) {
            return Ok((number - 10).div_euclid(2));
        } else if self.columns.is_exported(entry.row) {
            return Ok(number);
        }
        let mut cells = self.context.table.rows.iter().filter_map(|row| row.cell(column.index));
        let is_high = number > MAX_LIKELY_BONUS;
        if ["dex", "dexterity"].contains(&&*normalize_header(&column.header))
            && (is_high || (self.context.section.is_ships() && cells.all(could_be_a_score)))
        {
            return Err(format!(
                "{number} could be a score or a bonus; head the column `Dex score`, or write a bonus with its sign"
            ));
        } else if is_high {
            let cause =
                "these are read as bonuses, but look like scores, whose column is `Dex score`";
            self.log.warn(self.location, cause, format!("{number} for {}", entry.name));
        }
        Ok(number)
    }
}
