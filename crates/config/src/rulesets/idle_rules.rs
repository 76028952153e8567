//! Lints for the effects and lines of house rules that can never act.

use std::collections::{HashMap, HashSet};

use seatrial_kernel::Keyword;
use seatrial_kernel::house::{Effect, HouseLine, Trigger};
use seatrial_kernel::keys::{Kind, Presence};

use super::ammunition::is_ammunition;
use super::ruleset::Ruleset;
use super::walk::{Step, house_line, key_of, names_of, walk};
use crate::tree::{Node, fold_name};

/// The keys of an effect that matter even if no ship can hold a level of it.
const KEYS_WITHOUT_LEVELS: [&str; 3] = ["max", "on_gain", "cost"];

/// Returns the folded name of each effect that a ship can start with, use, roll on a table or gain by a line.
fn obtainable_effects(ruleset: &Ruleset, game: &Node) -> HashSet<String> {
    // An effect's own lines give others only if that effect can be had itself.
    let (mut waiting, mut given_by) = (Vec::new(), HashMap::<_, Vec<_>>::new());
    walk(game, ruleset.kind(), &mut |node, kind, path| match kind {
        Kind::HouseLine(_) => {
            let given = house_line(node, kind).and_then(|line| line.gives().map(fold_name));
            match path {
                [Step::Name("effects"), Step::Name(owner), ..] => {
                    given_by.entry(fold_name(owner)).or_default().extend(given)
                }
                _ => waiting.extend(given),
            }
        }
        Kind::ChoiceOrEffect(_) | Kind::Condition | Kind::Name("effects") => {
            waiting.extend(node.as_text().map(fold_name))
        }
        Kind::Counts(Kind::ChoiceOrEffect(_) | Kind::Condition | Kind::Name("effects"), _) => {
            waiting.extend(node.names().map(fold_name))
        }
        _ => {}
    });
    let mut obtainable = HashSet::new();
    while let Some(name) = waiting.pop() {
        waiting.extend(given_by.remove(&name).unwrap_or_default());
        obtainable.insert(name);
    }
    obtainable
}

fn lines_of(effect: &Node, trigger: Trigger) -> impl Iterator<Item = HouseLine> {
    let kind = Kind::HouseLine(trigger.row().context);
    effect.at(trigger.name()).children().filter_map(move |line| house_line(line, kind))
}

/// Finds a key of an effect that is not at its default, and that acts only while a ship holds a level.
fn key_that_needs_levels(effect: &Node) -> Option<&'static str> {
    let keys =
        Kind::Record(Effect::KEYS).keys().filter(|key| !KEYS_WITHOUT_LEVELS.contains(&key.name));
    let mut set = keys.filter(|key| {
        effect.get(key.name).is_some_and(|value| match (key.need, key.kind) {
            (_, Kind::List(..)) => value.has_children(),
            (Presence::Default(default), _) => value.to_text() != default,
            _ => true,
        })
    });
    Some(set.next()?.name)
}

/// Says why an effect, or a part of it, can never act. Returns `None` if it can.
fn why_idle(effect: &Node, obtainable: &HashSet<String>) -> Option<String> {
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
    } else if let Some(key) = key_that_needs_levels(effect).filter(|_| max == Some(0)) {
        Some(format!("has a `max` of 0, so no ship ever holds it, and its `{key}` can never act"))
    } else if is_set("on_gain") && lines_of(effect, Trigger::OnGain).all(ends_it) {
        Some("can never act, since its `on_gain` takes it away as soon as it is gained".into())
    } else if is_set("stops") && lines_of(effect, Trigger::OnTurn).any(ends_it) {
        Some(
            "ends before it can stop a pilot's turn, since a stop is tested after `on_turn`. To stop one turn, \
             write `lasts = 1` in place of that line"
                .into(),
        )
    } else {
        None
    }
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
                    "`{owner}` gives `{name}` a level of {levels}, and its `max` is {max}"
                ));
            }
        }
    }
    let obtainable = obtainable_effects(ruleset, game);
    let idle = |effect: &Node| {
        Some(format!("`effects.{}` {}", effect.name, why_idle(effect, &obtainable)?))
    };
    warnings.extend(game.at("effects").children().filter_map(idle));
    warnings
}

/// The highest that a variable can read in a line of an `owner`, if the game itself limits that.
fn most(game: &Node, owner: &Node, variable: &str) -> Option<i64> {
    match variable.split_once('.') {
        None if variable == "round" => game.at("fight").at("round_limit").as_integer(),
        // A shot is never fired past its range, and nothing moves a ship before its lines have run.
        None if variable == "distance" => {
            let range = owner.at("range");
            range.children().last().unwrap_or(range).as_integer().or(Some(i64::MAX))
        }
        None => Some(i64::MAX),
        Some((_, effect)) => game.at("effects").at(effect).at("max").as_integer(),
    }
}

/// Warns of the lines whose condition can never hold, and of those of a gun, weapon or spell that no ship has.
fn lint_lines(ruleset: &Ruleset, game: &Node, written: &Node) -> Vec<String> {
    let (mut warnings, mut with_lines, mut owned) = (Vec::new(), Vec::new(), HashSet::new());
    walk(game, ruleset.kind(), &mut |node, kind, path| match kind {
        Kind::Name(section) => owned.extend(node.as_text().map(|name| (section, name))),
        Kind::Counts(&Kind::Name(section), _) => {
            owned.extend(node.names().map(|name| (section, name)))
        }
        Kind::HouseLine(_) => {
            let names = Vec::from_iter(names_of(path));
            let owner = game.at(names[0]).at(&fold_name(names[1]));
            let line = house_line(node, kind).zip(names.last().and_then(|key| Trigger::named(key)));
            if line.is_some_and(|(line, trigger)| {
                !line.can_run(trigger, |name| most(game, owner, name))
            }) {
                let (key, text) = (key_of(path), node.to_text());
                warnings.push(format!(
                    "in `{key}`, `{text}` can never run, since its condition cannot hold there"
                ));
            }
            // Effects and ammunition have warnings of their own.
            if names.len() == 3 && names[0] != "effects" && !is_ammunition(owner) {
                with_lines.push((names[0], names[1]));
            }
        }
        _ => {}
    });
    with_lines.dedup();
    // An entry's lines can also run in the entries that copy it.
    let with_bases = HashSet::<_>::from_iter(owned.into_iter().flat_map(|(section, name)| {
        written.at(section).base_chain(name).map(move |base| (section, base))
    }));
    with_lines.retain(|&(section, name)| !with_bases.contains(&(section, fold_name(name))));
    warnings.extend(with_lines.into_iter().map(|(section, name)| {
        format!("the lines of `{section}.{name}` can never run, since no ship has it")
    }));
    warnings
}

pub fn lint_house_rules(ruleset: &Ruleset, [game, written]: [&Node; 2]) -> Vec<String> {
    let round_limit = game.at("fight").at("round_limit").as_integer().unwrap_or(1);
    let late =
        game.at("ships").children().filter(|it| it.at("arrives").as_integer() > Some(round_limit));
    let late = late.map(|ship| {
        format!(
            "`{}` `arrives` after the `round_limit` of {round_limit}, so it comes only if its side has no ship in",
            ship.name
        )
    });
    [lint_effects(ruleset, game), lint_lines(ruleset, game, written), late.collect()].concat()
}
