//! One cell of a row, as keys of its entry.

use seatrial_config::Fault;
use seatrial_config::spelling::{Damage, Measure, Number, says_none, tidy};
use seatrial_config::tree::{Node, Table, Value, fold};
use seatrial_kernel::keys::{Key, Kind, Need};

use super::Reader;
use crate::account::Note;
use crate::cells::{self, Reading};
use crate::columns::Column;
use crate::grid::{Cell, Row};
use crate::headers::{Holds, plain};

/// No Dex bonus is this high, so a number that is must be a score.
const HIGHEST_LIKELY_BONUS: i64 = 9;

const SIZES: [&str; 6] = ["tiny", "small", "medium", "large", "huge", "gargantuan"];

impl Reader<'_> {
    pub(super) fn refuse(
        &mut self,
        row: &Row,
        column: &Column,
        name: &str,
        why: &str,
        keys: &mut Table,
    ) {
        let Some(key) = column.holds.key() else { return };
        let origin = self.context.table.place.at(row, column.at);
        let help = if why.contains("date") {
            "format the column as text and type it again; a range such as `2 to 6` is safe"
        } else {
            key.about
        };
        self.account.faults.push(
            Fault::at(&origin, format!("cannot read the `{}` of {name}: {why}", key.name))
                .help(help),
        );
        keys.insert(key.name.into(), Node::new(key.name, Value::Invalid, &origin));
    }

    /// Reads one cell into `keys`, unless it is blank.
    pub(super) fn take(
        &mut self,
        row: &Row,
        column: &Column,
        name: &str,
        keys: &mut Table,
        of_base: &dyn Fn(&str) -> Option<Node>,
    ) -> Result<(), String> {
        let (Some(cell), Some(key)) = (row.cell(column.at), column.holds.key()) else {
            return Ok(());
        };
        if matches!(column.holds, Holds::Gunners(_)) {
            return self.take_gunners(row, column, name, keys);
        }
        let (place, origin) =
            (&self.context.table.place, self.context.table.place.at(row, column.at));
        let reading = Reading { game: self.context.game, origin: &origin, scale: column.scale };
        let node = |name: &str, value| Node::new(name, value, &origin);
        let part = match (column.holds, &column.counts, key.kind) {
            (Holds::Part(_, part), ..) => Some((part.name, part)),
            (_, Some(entry), Kind::Counts(_, &count)) => {
                Some((&**entry, Key { kind: count, ..key }))
            }
            _ => None,
        };
        if let Some((part_name, part)) = part {
            let is_none = cell.text().is_ok_and(|text| says_none(&text));
            let value = if is_none && column.counts.is_some() {
                Value::Whole(0)
            } else {
                reading.value(cell, part)?.0
            };
            let whole = keys.entry(key.name.into()).or_insert_with(|| {
                of_base(key.name).unwrap_or(node(key.name, Table::new().into()))
            });
            let stated = whole.find(part_name).filter(|_| {
                self.columns.0.iter().any(|other| {
                    other.counts.is_none()
                        && other.holds.name() == key.name
                        && row.cell(other.at).is_some()
                })
            });
            if let Some(stated) =
                stated.filter(|stated| stated.to_string() != node("", value.clone()).to_string())
            {
                return Err(format!(
                    "one column has {stated} for `{part_name}`, and `{}` has {}",
                    column.header,
                    cell.text()?
                ));
            }
            if whole.table().is_none() {
                whole.value = Table::new().into();
            }
            match is_none && part.need == Need::Required && column.counts.is_none() {
                true => whole.value = Value::Absent,
                false => drop(
                    whole
                        .table_mut()
                        .map(|parts| parts.insert(fold(part_name), node(part_name, value))),
                ),
            }
            return Ok(());
        }
        if let Some((least, most)) = cells::range(cell, Measure::Count, 1.0)
            .filter(|_| key.name == "crew" && self.context.section.key("crew_min").is_some())
        {
            let stated = self
                .columns
                .cell(row, "crew_min")
                .and_then(|cell| cells::whole(cell, Measure::Count, 1.0).ok());
            match most {
                Some(most) if most < least => {
                    return Err(format!("{least} to {most} runs backwards"));
                }
                _ if stated.is_some_and(|stated| stated.value != least) => {
                    return Err("its range does not start at its `crew_min`".into());
                }
                None => self.account.warn(
                    place,
                    "with no largest crew",
                    format!("{name} sails with {least}"),
                ),
                Some(_) => {}
            }
            keys.extend(
                [("crew_min", least), ("crew", most.unwrap_or(least))]
                    .map(|(key, hands)| (key.into(), node(key, Value::Whole(hands)))),
            );
            return Ok(());
        }
        let (mut value, Number { is_converted, aside, .. }) = reading.value(cell, key)?;
        if let Value::Whole(number) = &mut value {
            self.check_dex(row, column, name, number)?;
        }
        self.fit_size(&mut value, key, name);
        let typed_damage = Damage::read(&cell.text()?).damage_type.filter(|_| key.name == "damage");
        if let Some(name) =
            typed_damage.filter(|_| self.context.section.key("damage_type").is_some())
        {
            keys.entry("damage_type".into())
                .or_insert(node("damage_type", Value::Text(name.into())));
        }
        let is_a_number = matches!(key.kind, Kind::Whole(..=0, _)) && key.need == Need::Required;
        if is_a_number && key.name != "threshold" && says_none(&cell.text()?) {
            self.account.note(Note::Assumed, format!("0 for {name}'s `{}`", column.header));
        }
        if is_converted || matches!(column.holds, Holds::Score(_)) {
            self.account.note(
                Note::Converted,
                format!(
                    "{} to {} for {name}'s `{}`",
                    cell.text()?,
                    node("", value.clone()),
                    column.header
                ),
            );
        }
        for aside in aside.iter().flat_map(|aside| aside.split(", ")) {
            match self.stat_in(aside) {
                Some((key, number)) => {
                    keys.insert(key.name.into(), node(key.name, Value::Whole(number)));
                }
                None => self.account.note(
                    Note::PassedOver,
                    format!("`({aside})` in {}", place.cell(row, column.at)),
                ),
            }
        }
        keys.insert(key.name.into(), node(key.name, value));
        Ok(())
    }

    /// One hand fires a gun, and each other spends an action to reload it. A `Reload` of its own comes first.
    fn take_gunners(
        &mut self,
        row: &Row,
        column: &Column,
        name: &str,
        keys: &mut Table,
    ) -> Result<(), String> {
        let (place, Some(cell)) = (&self.context.table.place, row.cell(column.at)) else {
            return Ok(());
        };
        if self.columns.cell(row, "reload").is_some() {
            self.account
                .note(Note::PassedOver, format!("`{}` where there is a reload", column.header));
            return Ok(());
        }
        let hands = if says_none(&cell.text()?) {
            0
        } else {
            cells::whole(cell, Measure::Count, 1.0)?.value
        };
        let reload = (hands - 1).max(0);
        if reload > 0 {
            self.account.note(
                Note::Converted,
                format!("a crew of {hands} to a reload of {reload} for {name}"),
            );
        }
        keys.insert(
            "reload".into(),
            Node::new("reload", Value::Whole(reload), &place.at(row, column.at)),
        );
        Ok(())
    }

    /// One of the fifth edition's sizes that the game lacks becomes the nearest that it has.
    fn fit_size(&mut self, value: &mut Value, key: Key, name: &str) {
        let (Kind::KeyOf(section, table), Value::Text(typed)) = (key.kind, &*value) else { return };
        let (known, typed) = (self.context.game.at(section).at(table), fold(typed));
        let Some(own) =
            SIZES.iter().position(|size| *size == typed).filter(|_| known.get(&typed).is_none())
        else {
            return;
        };
        let sizes = SIZES.iter().enumerate().filter(|(_, size)| known.get(size).is_some());
        if let Some((_, &nearest)) = sizes.min_by_key(|(at, _)| at.abs_diff(own)) {
            let cause = format!("the game has no {typed} size, so these ram as {nearest} ships");
            self.account.warn(&self.context.table.place, &cause, name.into());
            *value = Value::Text(nearest.into());
        }
    }

    /// `damage threshold 15`, for a key that has no column.
    fn stat_in(&self, aside: &str) -> Option<(Key, i64)> {
        let (label, number) = aside.rsplit_once(' ')?;
        let (Holds::Key(key), "") = self.context.section.find(label)? else { return None };
        (!self.columns.give(key.name)).then_some((key, number.parse().ok()?))
    }

    /// A stat block's Dex is a score, and ours is a bonus.
    fn check_dex(
        &mut self,
        row: &Row,
        column: &Column,
        name: &str,
        number: &mut i64,
    ) -> Result<(), String> {
        let table = self.context.table;
        let is_unsigned =
            |cell: &Cell| cell.text().is_ok_and(|text| !tidy(&text).contains(['+', '-']));
        let could_be_a_score = |cell: &Cell| {
            is_unsigned(cell)
                && cells::whole(cell, Measure::Bonus, 1.0).is_ok_and(|number| number.value > 2)
        };
        let all_could = || {
            self.context.section.name == "ships"
                && table.rows.iter().filter_map(|row| row.cell(column.at)).all(could_be_a_score)
        };
        match column.holds {
            Holds::Score(_) if row.cell(column.at).is_some_and(is_unsigned) => {
                *number = (*number - 10).div_euclid(2)
            }
            Holds::Key(key)
                if key.name.starts_with("dex")
                    && !self.columns.is_ours(row)
                    && row.cell(column.at).is_some_and(is_unsigned) =>
            {
                let is_high = *number > HIGHEST_LIKELY_BONUS;
                if ["dex", "dexterity"].contains(&&*plain(&column.header))
                    && (is_high || all_could())
                {
                    return Err(format!(
                        "{number} could be a score or a bonus; head the column `Dex score`, or write a bonus with its sign"
                    ));
                } else if is_high {
                    let cause = "these are read as bonuses, but look like scores, whose column is `Dex score`";
                    self.account.warn(&table.place, cause, format!("{number} for {name}"));
                }
            }
            _ => {}
        }
        Ok(())
    }
}
