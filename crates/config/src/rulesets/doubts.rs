//! What any game allows, but its designer is unlikely to mean.

use std::collections::HashSet;

use indexmap::IndexMap;
use seatrial_kernel::house::HouseLine;
use seatrial_kernel::keys::Kind;

use super::ruleset::Ruleset;
use crate::spelling::DAMAGE_TYPES;
use crate::tree::{Node, fold};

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

/// Works out a value's dotted key, which is seldom needed.
type Path<'a> = &'a dyn Fn() -> String;

/// Visits a value and each value within it, with its kind and its dotted key.
fn walk(node: &Node, kind: Kind, path: Path, visit: &mut dyn FnMut(&Node, Kind, Path)) {
    visit(node, kind, path);
    match kind {
        Kind::List(Kind::DamageType, ..) => {}
        Kind::List(&item, ..) | Kind::OneOrMore(&item) | Kind::Counts(_, &item) => {
            node.children().for_each(|child| walk(child, item, path, visit))
        }
        Kind::Entries(keys) => node.children().for_each(|entry| {
            walk(entry, Kind::Record(keys), &|| format!("{}.{}", path(), entry.name), visit)
        }),
        Kind::Adds(keys) | Kind::Sets(keys) => walk(node, Kind::Record(keys), path, visit),
        _ => kind.keys().for_each(|key| {
            let path = || format!("{}.{}", path(), key.name).trim_start_matches('.').into();
            node.get(key.name).inspect(|child| walk(child, key.kind, &path, visit));
        }),
    }
}

fn house_line(node: &Node) -> Option<HouseLine> {
    Some(HouseLine::read(node.as_text()?).ok()?.0)
}

fn damage_types(ruleset: &Ruleset, game: &Node) -> Uses {
    let mut found = Uses::new();
    walk(game, ruleset.kind(), &String::new, &mut |node, kind, path| {
        let mut note = |name: Option<&str>, deals: bool| {
            _ = name
                .map(|name| found.entry(name.into()).or_insert_with(|| (path(), deals)).1 |= deals)
        };
        match kind {
            Kind::DamageType => note(node.as_text(), true),
            Kind::List(Kind::DamageType, ..) => {
                node.children().for_each(|item| note(item.as_text(), false))
            }
            Kind::HouseLine(_) => {
                note(house_line(node).as_ref().and_then(HouseLine::damage_type), true)
            }
            _ => {}
        }
    });
    found
}

/// The names, folded, of all that a ship can start with, use, roll on a table or gain by a line.
fn given_effects(ruleset: &Ruleset, game: &Node) -> HashSet<String> {
    let mut given = HashSet::new();
    walk(game, ruleset.kind(), &String::new, &mut |node, kind, _| match kind {
        Kind::HouseLine(_) => {
            given.extend(house_line(node).and_then(|line| line.gives().map(fold)))
        }
        Kind::ChoiceOrEffect(_) | Kind::Condition | Kind::Name("effects") => {
            given.extend(node.as_text().map(fold))
        }
        Kind::Counts(Kind::ChoiceOrEffect(_) | Kind::Condition | Kind::Name("effects"), _) => {
            given.extend(node.names().map(fold))
        }
        _ => {}
    });
    given
}

/// Why an effect, or its `stops`, can never act.
fn why_idle(effect: &Node, given: &HashSet<String>) -> Option<String> {
    let (name, most) = (fold(&effect.name), effect.at("max").as_whole());
    let ends_it = |line: HouseLine| {
        line.always_loses()
            .is_some_and(|(lost, every_level)| lost == name && (every_level || most == Some(1)))
    };
    let is_set = |key| effect.at(key).children().next().is_some();
    if most == Some(0) && !is_set("on_gain") {
        Some("does nothing: its `max` is 0, and it has no `on_gain`".into())
    } else if !given.contains(&name) {
        Some("can never act, since no ship starts with it or `uses` it, and no line or table gives it".into())
    } else if is_set("on_gain")
        && effect.at("on_gain").children().filter_map(house_line).all(ends_it)
    {
        Some("can never act, since its `on_gain` takes it away as soon as it is gained".into())
    } else if is_set("stops") && effect.at("on_turn").children().filter_map(house_line).any(ends_it)
    {
        Some(format!(
            "ends before it can stop a pilot's turn, since a stop is tested after `on_turn`. To stop one turn, \
             give 2 levels, with a `max` of 2, and write `self loses 1 {name}`"
        ))
    } else {
        None
    }
}

/// A damage type is any word, so a slip in one would only stop matching.
fn of_damage_types(ruleset: &Ruleset, game: &Node) -> Vec<String> {
    let mut found = damage_types(ruleset, game);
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

fn of_effects(ruleset: &Ruleset, game: &Node) -> Vec<String> {
    if game.at("effects").children().next().is_none() {
        return Vec::new();
    }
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
    let given = given_effects(ruleset, game);
    let idle =
        |effect: &Node| Some(format!("`effects.{}` {}", effect.name, why_idle(effect, &given)?));
    too_many.chain(game.at("effects").children().filter_map(idle)).collect()
}

pub fn of_any_game(ruleset: &Ruleset, game: &Node) -> Vec<String> {
    of_damage_types(ruleset, game).into_iter().chain(of_effects(ruleset, game)).collect()
}
