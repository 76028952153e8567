//! The weapons that a stat block lists under titles of their own, such as `2 Light Guns (Crew: 1 Each)`.

use seatrial_config::pattern;
use seatrial_config::tree::Value;

use super::{Entry, EntryReader};
use crate::cells::{self, CellParser};
use crate::grid::Cell;
use crate::import_log::Note;

impl EntryReader<'_> {
    /// Arms a ship with those of its components that are guns of the game, unless its stat block has a
    /// line for guns. Every other component is reported as not used.
    pub(super) fn add_components(&mut self, entry: &mut Entry) {
        let (location, game) = (self.location, self.context.game);
        let Some(block) = &location.stat_block else { return };
        let key = self.context.section.guns_key().filter(|key| !self.columns.has_key(key.name));
        let mut guns = Vec::new();
        for (line, title) in &block.components {
            let bare = pattern!(r"(?i)^weapons?: *| *\([^)]*[a-z][^)]*\)").replace_all(title, "");
            let is_known = |key| match cells::read(&bare, key, game) {
                Ok(Value::Table(guns)) => {
                    !guns.is_empty() && guns.keys().all(|gun| game.at(key.name).get(gun).is_some())
                }
                _ => false,
            };
            let item = format!("`{title}` (line {})", line + 1);
            match key {
                Some(key) if is_known(key) => {
                    self.log.note(Note::PassedOver, format!("the stats under {item}"));
                    guns.push(bare);
                }
                Some(key) if pattern!(r"(?i)^weapons?:|^\d|\(crew").is_match(title) => {
                    let cause =
                        format!("these are not fitted, since no table of {} has them", key.name);
                    self.log.warn(location, &cause, format!("{}'s {item}", entry.name));
                }
                _ => self.log.note(Note::PassedOver, item),
            }
        }
        let origin = location.origin([entry.row.index, 0]);
        let parser = CellParser { game, origin: &origin, scale: 1.0 };
        if let Some(key) = key.filter(|_| !guns.is_empty())
            && let Ok((value, _)) = parser.parse(&Cell::Text(guns.join(", ")), key)
        {
            entry.set(key.name, value, &origin);
        }
    }
}
