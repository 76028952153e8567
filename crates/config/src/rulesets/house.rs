//! The section `effects`, and the checks of house rules that span several keys.

use std::sync::Arc;

use seatrial_kernel::house::{Effect, HouseLine, Trigger};
use seatrial_kernel::keys::{Key, Kind};
use seatrial_kernel::limits;
use seatrial_kernel::policy::{NameKind, is_a_name};

use super::ruleset::{LanguageInfo, Ruleset};
use crate::deserialize::SpecReader;
use crate::tree::{Node, fold_name};
use crate::{Fault, Faults};

pub const EFFECTS: Key =
    Key::new("effects", Kind::Entries(Effect::KEYS), "House rules: what a ship can have levels of")
        .or("{}");

pub fn effects(reader: &SpecReader, words: &LanguageInfo, faults: &mut Faults) -> Vec<Arc<Effect>> {
    let section = reader.game.at("effects");
    if let Some(extra) = section.children().nth(limits::EFFECTS) {
        let message = format!(
            "there are {} effects, over the limit of {}",
            section.children().count(),
            limits::EFFECTS
        );
        faults.push(Fault::at(&extra.name_origin, message));
        return Vec::new();
    }
    let effect = |entry| {
        faults.ok_or_record(check_name(entry, words));
        entry
            .at("on_gain")
            .children()
            .for_each(|line| _ = faults.ok_or_record(check_no_loop(line, entry, section)));
        reader.cached(entry, (), |()| reader.entry("effects", entry))
    };
    section.children().map(effect).collect()
}

impl Ruleset {
    /// Refuses a name that an effect cannot have in this game.
    pub fn check_effect_name(&self, name: &str) -> Result<(), Fault> {
        check_name(&Node { name: name.into(), ..Node::default() }, &self.language)
    }
}

fn check_name(entry: &Node, words: &LanguageInfo) -> Result<(), Fault> {
    let name = fold_name(&entry.name);
    let fault = |why| {
        Fault::at(&entry.name_origin, format!("an effect cannot be called `{}`: {why}", entry.name))
    };
    if !is_a_name(&entry.name) || name != entry.name.to_lowercase() {
        return Err(fault("a line could not tell it from what is around it")
            .help("use one word that starts with a letter, such as `chain_shot`"));
    }
    if words.is_reserved(&name) {
        return Err(fault("the game already uses that word")
            .help(format!("choose another, such as `house_{name}`")));
    }
    Ok(())
}

fn check_no_loop(line: &Node, entry: &Node, effects: &Node) -> Result<(), Fault> {
    let text = line.as_text().unwrap_or("");
    let Ok((read, mentions)) = HouseLine::read(Trigger::OnGain.row().context, text) else {
        return Ok(());
    };
    let given = read.gives().and_then(|name| effects.find(name));
    let named = mentions
        .into_iter()
        .find(|mention| matches!(mention.kind, NameKind::Gained | NameKind::Levels));
    match given.zip(named).filter(|(given, _)| given.at("on_gain").children().next().is_some()) {
        None => Ok(()),
        Some((given, named)) => {
            let message = format!(
                "`effects.{}.on_gain` cannot give `{}`, which has an `on_gain` of its own",
                entry.name, given.name
            );
            Err(Fault::at(&line.origin.narrow(text, named.span), message)
                .help("that could go on for ever; copy its lines here, or give it from `on_turn` or `on_round_end`"))
        }
    }
}

pub fn check_start_hp(ship: &Node, faults: &mut Faults) {
    let start = ship.at("start_hp");
    if let Some((start_hp, hp)) =
        start.as_integer().zip(ship.at("hp").as_integer()).filter(|(start, hp)| start > hp)
    {
        let message = format!(
            "`{}` has a `start_hp` of {start_hp}, which is more than its `hp` of {hp}",
            ship.name
        );
        faults.push(Fault::at(&start.origin, message).help("`hp` is the most that it can have"));
    }
}
