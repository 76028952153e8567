//! The weapons that a stat block lists under titles of their own, such as `2 Light Guns (Crew: 1 Each)`.

use seatrial_config::pattern;
use seatrial_config::tree::{Node, Table, Value};

use super::Reader;
use crate::account::Note;
use crate::cells::{self, Reading};
use crate::grid::{Cell, Row};

impl Reader<'_> {
    /// Fits those that the game has, unless the block has a line for its guns. Names all the others.
    pub(super) fn fit_components(&mut self, row: &Row, name: &str, keys: &mut Table) {
        let (place, game) = (&self.context.table.place, self.context.game);
        let Some(block) = &place.stat_block else { return };
        let key = self.context.section.guns().filter(|key| !self.columns.give(key.name));
        let (origin, mut fitted) = (place.at(row, 0), Vec::new());
        let reading = Reading { game, origin: &origin, scale: 1.0 };
        for (line, title) in &block.components {
            let bare = pattern!(r"(?i)^weapons?: *| *\([^)]*[a-z][^)]*\)").replace_all(title, "");
            let is_known = |key| match cells::read(&bare, key, game) {
                Ok(Value::Table(guns)) => {
                    !guns.is_empty() && guns.keys().all(|gun| game.at(key.name).get(gun).is_some())
                }
                _ => false,
            };
            let told = format!("`{title}` (line {})", line + 1);
            match key {
                Some(key) if is_known(key) => {
                    self.account.note(Note::PassedOver, format!("the stats under {told}"));
                    fitted.push(bare);
                }
                Some(key) if pattern!(r"(?i)^weapons?:|^\d|\(crew").is_match(title) => {
                    let cause =
                        format!("these are not fitted, since no table of {} has them", key.name);
                    self.account.warn(place, &cause, format!("{name}'s {told}"));
                }
                _ => self.account.note(Note::PassedOver, told),
            }
        }
        if let Some(key) = key.filter(|_| !fitted.is_empty())
            && let Ok((guns, _)) = reading.value(&Cell::Text(fitted.join(", ")), key)
        {
            keys.insert(key.name.into(), Node::new(key.name, guns, &origin));
        }
    }
}
