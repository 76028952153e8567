//! The section `effects`, and the checks of house rules that span several keys.

use std::sync::Arc;

use indexmap::IndexMap;
use seatrial_kernel::house::{Effect, HouseLine, KEYWORDS, VERBS};
use seatrial_kernel::keys::{Key, Kind};
use seatrial_kernel::limits;
use seatrial_kernel::policy::{Named, is_a_name};

use super::ruleset::{Ruleset, Words};
use crate::tree::{Node, fold};
use crate::typed::Reader;
use crate::{Fault, Faults};

pub const EFFECTS: Key =
    Key::new("effects", Kind::Entries(Effect::KEYS), "House rules: what a ship can have levels of")
        .or("{}");

/// Those of the fifth edition, which a slip is most likely meant for.
const DAMAGE_TYPES: &str = "acid bludgeoning cold fire force lightning necrotic piercing poison psychic radiant slashing thunder";

pub fn effects(reader: &Reader, words: &Words, faults: &mut Faults) -> Vec<Arc<Effect>> {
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
        faults.keep(check_name(entry, words));
        entry
            .at("on_gain")
            .children()
            .for_each(|line| _ = faults.keep(check_no_loop(line, entry, section)));
        reader.kept(entry, (), |()| reader.entry("effects", entry))
    };
    section.children().map(effect).collect()
}

fn check_name(entry: &Node, words: &Words) -> Result<(), Fault> {
    let name = fold(&entry.name);
    let fault = |why| {
        Fault::at(&entry.name_origin, format!("an effect cannot be called `{}`: {why}", entry.name))
    };
    if !is_a_name(&entry.name) {
        return Err(fault("a line could not tell it from what is around it")
            .help("use one word that starts with a letter, such as `chain_shot`"));
    }
    let is_listed = [&KEYWORDS[..], &VERBS, words.stock, words.results].concat().contains(&&*name);
    if is_listed || (words.variables)(&[]).contains(&format!("self.{name}")) {
        return Err(fault("the game already uses that word")
            .help(format!("choose another, such as `house_{name}`")));
    }
    Ok(())
}

fn check_no_loop(line: &Node, entry: &Node, effects: &Node) -> Result<(), Fault> {
    let text = line.as_text().unwrap_or("");
    let Ok((read, mentions)) = HouseLine::read(text) else { return Ok(()) };
    let given = read.gives().and_then(|name| effects.find(name));
    let named =
        mentions.into_iter().find(|mention| matches!(mention.named, Named::Gained | Named::Levels));
    match given.zip(named).filter(|(given, _)| given.at("on_gain").children().next().is_some()) {
        None => Ok(()),
        Some((given, named)) => {
            let message = format!(
                "`effects.{}.on_gain` cannot give `{}`, which has an `on_gain` of its own",
                entry.name, given.name
            );
            Err(Fault::at(&line.origin.within(text, named.span), message)
                .help("that could go on for ever; copy its lines here, or give it from `on_turn` or `on_round_end`"))
        }
    }
}

pub fn check_start_hp(ship: &Node, faults: &mut Faults) {
    let start = ship.at("start_hp");
    if let Some((start_hp, hp)) =
        start.as_whole().zip(ship.at("hp").as_whole()).filter(|(start, hp)| start > hp)
    {
        let message = format!(
            "`{}` has a `start_hp` of {start_hp}, which is more than its `hp` of {hp}",
            ship.name
        );
        faults.push(Fault::at(&start.origin, message).help("`hp` is the most that it can have"));
    }
}

/// Each damage type in a part of a game, with the first key that has it.
fn damage_types(
    node: &Node,
    kind: Kind,
    path: &dyn Fn() -> String,
    found: &mut IndexMap<String, String>,
) {
    let mut note =
        |name: Option<&str>| _ = name.map(|name| found.entry(name.into()).or_insert_with(path));
    match kind {
        Kind::Tag => note(node.as_text()),
        Kind::HouseLine(_) => note(
            node.as_text()
                .and_then(|text| HouseLine::read(text).ok())
                .as_ref()
                .and_then(|(line, _)| line.damage_type()),
        ),
        Kind::List(&item, ..) => {
            node.children().for_each(|child| damage_types(child, item, path, found))
        }
        Kind::Entries(keys) => node.children().for_each(|entry| {
            damage_types(entry, Kind::Record(keys), &|| format!("{}.{}", path(), entry.name), found)
        }),
        // The other tags are those of crews.
        _ => kind.keys().filter(|key| !["tags", "lamp_affects"].contains(&key.name)).for_each(
            |key| {
                let path = || format!("{}.{}", path(), key.name).trim_start_matches('.').into();
                node.get(key.name).inspect(|child| damage_types(child, key.kind, &path, found));
            },
        ),
    }
}

/// A damage type is any word, so a slip in one would only stop matching.
pub fn doubts(ruleset: &Ruleset, game: &Node) -> Vec<String> {
    const MOST_COMPARED: usize = 200;
    let mut found = IndexMap::new();
    damage_types(game, ruleset.kind(), &String::new, &mut found);
    found.retain(|name, _| !DAMAGE_TYPES.split(' ').any(|usual| usual == name) && name.len() < 40);
    let doubts = found.iter().take(MOST_COMPARED).enumerate().filter_map(|(at, (name, path))| {
        let mut others = DAMAGE_TYPES.split(' ').chain(found.keys().take(at).map(String::as_str));
        let meant = others.find(|other| strsim::damerau_levenshtein(name, other) <= 1 + usize::from(other.len() > 6))?;
        Some(format!("the damage type `{name}` in `{path}` looks like a slip for `{meant}`, and will not match it"))
    });
    doubts.collect()
}
