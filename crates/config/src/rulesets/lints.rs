//! Lints: warnings about what any game allows, but its designer is unlikely to mean.

use std::collections::HashSet;

use indexmap::IndexMap;
use seatrial_kernel::house::HouseLine;
use seatrial_kernel::keys::Kind;

use super::ruleset::Ruleset;
use crate::spelling::DAMAGE_TYPES;
use crate::tree::{Node, fold_name};

const MAX_COMPARED: usize = 200;

/// Returns the first of `others` that differs from `word` by only a letter or two.
pub fn find_near_miss<'a>(
    word: &str,
    others: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let is_near = |other: &&str| {
        other.len() < 40
            && strsim::damerau_levenshtein(word, other) <= 1 + usize::from(other.len() > 6)
    };
    others.into_iter().filter(|_| word.len() < 40).find(is_near)
}

/// For each damage type, the first key that names it, and whether anything deals it.
type DamageTypeUses = IndexMap<String, (String, bool)>;

/// Builds a value's dotted key on demand, since it is seldom needed.
type LazyPath<'a> = &'a dyn Fn() -> String;

/// Visits a value and each value within it, with its kind and its dotted key.
fn walk(node: &Node, kind: Kind, path: LazyPath, visit: &mut dyn FnMut(&Node, Kind, LazyPath)) {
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

fn damage_types(ruleset: &Ruleset, game: &Node) -> DamageTypeUses {
    let mut found = DamageTypeUses::new();
    walk(game, ruleset.kind(), &String::new, &mut |node, kind, path| {
        let mut note = |name: Option<&str>, deals: bool| {
            if let Some(name) = name {
                found.entry(name.into()).or_insert_with(|| (path(), deals)).1 |= deals;
            }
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

/// Returns the folded name of each effect that a ship can start with, use, roll on a table or gain by a line.
fn obtainable_effects(ruleset: &Ruleset, game: &Node) -> HashSet<String> {
    let mut obtainable = HashSet::new();
    walk(game, ruleset.kind(), &String::new, &mut |node, kind, _| match kind {
        Kind::HouseLine(_) => {
            obtainable.extend(house_line(node).and_then(|line| line.gives().map(fold_name)))
        }
        Kind::ChoiceOrEffect(_) | Kind::Condition | Kind::Name("effects") => {
            obtainable.extend(node.as_text().map(fold_name))
        }
        Kind::Counts(Kind::ChoiceOrEffect(_) | Kind::Condition | Kind::Name("effects"), _) => {
            obtainable.extend(node.names().map(fold_name))
        }
        _ => {}
    });
    obtainable
}

/// Says why an effect, or its `stops`, can never act. Returns `None` if it can.
fn why_inert(effect: &Node, obtainable: &HashSet<String>) -> Option<String> {
    let (name, max) = (fold_name(&effect.name), effect.at("max").as_integer());
    let ends_it = |line: HouseLine| {
        line.always_loses()
            .is_some_and(|(lost, every_level)| lost == name && (every_level || max == Some(1)))
    };
    let is_set = |key| effect.at(key).has_children();
    if max == Some(0) && !is_set("on_gain") {
        Some("does nothing: its `max` is 0, and it has no `on_gain`".into())
    } else if !obtainable.contains(&name) {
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

/// Finds suspect damage types. Any word is allowed as one, so a typo would silently fail to match.
fn lint_damage_types(ruleset: &Ruleset, game: &Node) -> Vec<String> {
    let mut found = damage_types(ruleset, game);
    found.retain(|name, _| !DAMAGE_TYPES.contains(&&**name));
    let mut warnings = Vec::new();
    for (index, (name, (path, is_dealt))) in found.iter().take(MAX_COMPARED).enumerate() {
        let others = DAMAGE_TYPES.into_iter().chain(found.keys().take(index).map(String::as_str));
        let is_effect =
            game.at("effects").get(name).is_some() || ruleset.language.stock.contains(&&**name);
        let reason = match find_near_miss(name, others) {
            Some(meant) => format!("is not a usual one; did you mean `{meant}`?"),
            None if is_effect => format!(
                "has nothing to do with the effect of that name, which a line gives with `gains {name}`"
            ),
            None if !is_dealt => "is one that nothing deals".into(),
            None => continue,
        };
        warnings.push(format!("the damage type `{name}` in `{path}` {reason}"));
    }
    warnings
}

fn lint_effects(ruleset: &Ruleset, game: &Node) -> Vec<String> {
    if !game.at("effects").has_children() {
        return Vec::new();
    }
    let mut warnings = Vec::new();
    for owner in [game.at("rules")].into_iter().chain(game.at("ships").children()) {
        for levels in owner.at("effects").children() {
            let (owner, name) = (&owner.name, &levels.name);
            let max = game.at("effects").at(&fold_name(name)).at("max").as_integer();
            if let Some(max) = max.filter(|&max| levels.as_integer() > Some(max)) {
                warnings.push(format!(
                    "`{owner}` gives {levels} levels of `{name}`, whose `max` is {max}"
                ));
            }
        }
    }
    let obtainable = obtainable_effects(ruleset, game);
    let inert = |effect: &Node| {
        Some(format!("`effects.{}` {}", effect.name, why_inert(effect, &obtainable)?))
    };
    warnings.extend(game.at("effects").children().filter_map(inert));
    warnings
}

/// Returns the warnings that apply under every ruleset.
pub fn common_lints(ruleset: &Ruleset, game: &Node) -> Vec<String> {
    lint_damage_types(ruleset, game).into_iter().chain(lint_effects(ruleset, game)).collect()
}
