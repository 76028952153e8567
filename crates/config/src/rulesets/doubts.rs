//! What any game allows, but its designer is unlikely to mean.

use indexmap::IndexMap;
use seatrial_kernel::house::HouseLine;
use seatrial_kernel::keys::Kind;

use super::ruleset::Ruleset;
use crate::spelling::DAMAGE_TYPES;
use crate::tree::Node;

const MOST_COMPARED: usize = 200;

/// The one of `others` that `word` is a letter or two from.
pub fn slip_for<'a>(word: &str, others: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let is_near = |other: &&str| {
        other.len() < 40
            && strsim::damerau_levenshtein(word, other) <= 1 + usize::from(other.len() > 6)
    };
    others.into_iter().filter(|_| word.len() < 40).find(is_near)
}

/// The first key that has a damage type, and whether anything deals it.
type Uses = IndexMap<String, (String, bool)>;

fn damage_types(node: &Node, kind: Kind, path: &dyn Fn() -> String, found: &mut Uses) {
    let mut note = |name: Option<&str>, deals: bool| {
        _ = name.map(|name| found.entry(name.into()).or_insert_with(|| (path(), deals)).1 |= deals)
    };
    match kind {
        Kind::DamageType => note(node.as_text(), true),
        Kind::List(Kind::DamageType, ..) => {
            node.children().for_each(|item| note(item.as_text(), false))
        }
        Kind::HouseLine(_) => {
            let line = node.as_text().and_then(|text| HouseLine::read(text).ok());
            note(line.as_ref().and_then(|(line, _)| line.damage_type()), true)
        }
        Kind::List(&item, ..) => {
            node.children().for_each(|child| damage_types(child, item, path, found))
        }
        Kind::Entries(keys) => node.children().for_each(|entry| {
            damage_types(entry, Kind::Record(keys), &|| format!("{}.{}", path(), entry.name), found)
        }),
        _ => kind.keys().for_each(|key| {
            let path = || format!("{}.{}", path(), key.name).trim_start_matches('.').into();
            node.get(key.name).inspect(|child| damage_types(child, key.kind, &path, found));
        }),
    }
}

/// A damage type is any word, so a slip in one would only stop matching.
fn of_damage_types(ruleset: &Ruleset, game: &Node) -> Vec<String> {
    let mut found = Uses::new();
    damage_types(game, ruleset.kind(), &String::new, &mut found);
    found.retain(|name, _| !DAMAGE_TYPES.contains(&&**name));
    let doubts = found.iter().take(MOST_COMPARED).enumerate().filter_map(|(at, (name, (path, is_dealt)))| {
        let others = DAMAGE_TYPES.into_iter().chain(found.keys().take(at).map(String::as_str));
        let why = match slip_for(name, others) {
            Some(meant) => format!("is not a usual one; did you mean `{meant}`?"),
            None if game.at("effects").get(name).is_some() || ruleset.words.stock.contains(&&**name) => {
                format!("has nothing to do with the effect of that name, which a line gives with `gains {name}`")
            }
            None if !is_dealt => "is one that nothing deals".into(),
            None => return None,
        };
        Some(format!("the damage type `{name}` in `{path}` {why}"))
    });
    doubts.collect()
}

fn of_effects(game: &Node) -> impl Iterator<Item = String> {
    let starts = [game.at("rules")].into_iter().chain(game.at("ships").children());
    let too_many = starts.flat_map(move |owner| {
        owner.at("effects").children().filter_map(move |levels| {
            let most = game.at("effects").find(&levels.name)?.at("max").as_whole()?;
            (levels.as_whole()? > most).then(|| {
                format!(
                    "`{}` gives {levels} levels of `{}`, whose `max` is {most}",
                    owner.name, levels.name
                )
            })
        })
    });
    let idle = game.at("effects").children().filter(|effect| {
        effect.at("max").as_whole() == Some(0) && effect.at("on_gain").children().next().is_none()
    });
    too_many.chain(idle.map(|effect| {
        format!("`effects.{}` does nothing: its `max` is 0, and it has no `on_gain`", effect.name)
    }))
}

pub fn of_any_game(ruleset: &Ruleset, game: &Node) -> Vec<String> {
    of_damage_types(ruleset, game).into_iter().chain(of_effects(game)).collect()
}
