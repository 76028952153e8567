//! The lines of house rules as a game file lists them, by trigger.

use std::collections::BTreeMap;

use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::line::HouseLine;
use super::trigger::Trigger;

/// The lines that an effect, a weapon or a whole game has for each of its triggers.
#[derive(Clone, Debug, Hash)]
pub struct TriggerLines(pub(super) BTreeMap<Trigger, Vec<HouseLine>>);

impl TriggerLines {
    pub(crate) fn is_empty(&self) -> bool {
        self.iter().next().is_none()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &HouseLine> {
        self.0.values().flatten()
    }
}

impl<'de> Deserialize<'de> for TriggerLines {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let read_list = |(trigger, texts): (Trigger, Vec<String>)| {
            let read = |text: &String| match HouseLine::read(trigger.row().context, text) {
                Ok((line, _)) => Ok(line),
                Err(why) => Err(D::Error::custom(format!("{why:?}"))),
            };
            Ok((trigger, texts.iter().map(read).collect::<Result<_, _>>()?))
        };
        let lists = BTreeMap::deserialize(deserializer)?.into_iter().map(read_list);
        lists.collect::<Result<_, _>>().map(Self)
    }
}
