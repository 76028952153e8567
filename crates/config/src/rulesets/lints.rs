//! Lints: warnings about what any game allows, but its designer is unlikely to mean.

use indexmap::IndexMap;
use seatrial_kernel::house::HouseLine;
use seatrial_kernel::keys::Kind;

use super::idle_orders::{RoleCheck, lint_orders};
use super::idle_rules::lint_house_rules;
use super::ruleset::Ruleset;
use super::walk::{house_line, key_of, walk};
use crate::spelling::DAMAGE_TYPES;
use crate::tree::Node;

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

fn damage_types(ruleset: &Ruleset, game: &Node) -> DamageTypeUses {
    let mut found = DamageTypeUses::new();
    walk(game, ruleset.kind(), &mut |node, kind, path| {
        let mut note = |name: Option<&str>, deals: bool| {
            if let Some(name) = name {
                found.entry(name.into()).or_insert_with(|| (key_of(path), deals)).1 |= deals;
            }
        };
        match kind {
            Kind::DamageType => note(node.as_text(), true),
            Kind::List(Kind::DamageType, ..) => {
                node.children().for_each(|item| note(item.as_text(), false))
            }
            Kind::HouseLine(_) => {
                note(house_line(node, kind).as_ref().and_then(HouseLine::damage_type), true)
            }
            _ => {}
        }
    });
    found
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

/// Returns the warnings that apply under every ruleset, given a checked game and that game as it was written.
pub fn common_lints(
    ruleset: &Ruleset,
    [game, written]: [&Node; 2],
    why_not_their_job: RoleCheck,
) -> Vec<String> {
    let orders = lint_orders(ruleset, [game, written], why_not_their_job);
    [lint_damage_types(ruleset, game), lint_house_rules(ruleset, [game, written]), orders].concat()
}
