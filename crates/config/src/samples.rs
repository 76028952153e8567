//! Warns when a game still uses sample stats. Those are made up for a stock game whose rulebook lists no ships.

use indexmap::{IndexMap, IndexSet};
use seatrial_kernel::keys::Kind;

use crate::Ruleset;
use crate::suggest::abbreviated_list;
use crate::tree::Node;

const MAX_NAMED: usize = 12;

/// Collects each entry that `node` refers to by name, with its section.
fn collect_references<'a>(
    node: &'a Node,
    kind: Kind,
    game: &'a Node,
    found: &mut Vec<(&'static str, &'a Node)>,
) {
    let mut add =
        |section, name| found.extend(game.at(section).find(name).map(|entry| (section, entry)));
    match kind {
        Kind::Name(section) => add(section, node.as_text().unwrap_or("")),
        Kind::Counts(&Kind::Name(section), _) => node.names().for_each(|name| add(section, name)),
        _ => {
            kind.keys().for_each(|key| collect_references(node.at(key.name), key.kind, game, found))
        }
    }
}

/// Returns a notice that names the samples which `game` uses, if it uses any. Both games are resolved.
pub(crate) fn caveat(ruleset: &Ruleset, game: &Node, stock: &Node) -> Option<String> {
    let stock_name = ruleset.stock_name();
    let is_copy = |section: &str, entry: &Node| {
        stock.at(section).find(&entry.name).is_some_and(|sample| sample.has_same_value(entry))
    };
    let has_sample_stats = |section: &str, entry: &Node| {
        section != "policies"
            && (entry.children().any(|key| key.origin.is_in(&stock_name))
                || is_copy(section, entry))
    };
    let is_sample = |ship: &&Node| {
        stock.at("ships").find(&ship.name).is_some() && has_sample_stats("ships", ship)
    };
    let (samples, own): (Vec<_>, Vec<_>) = game.at("ships").children().partition(is_sample);
    let mut used = Vec::from_iter(own.iter().map(|&ship| ("ships", ship)));
    own.iter().for_each(|ship| collect_references(ship, ruleset.kind_of("ships"), game, &mut used));
    let mut by_section = IndexMap::<_, IndexSet<_>>::new();
    for (section, entry) in
        used.into_iter().filter(|(section, entry)| has_sample_stats(section, entry))
    {
        by_section.entry(section).or_default().insert(entry.name.as_str());
    }
    let lists = Vec::from_iter(by_section.into_iter().map(|(section, names)| {
        format!("{section} ({})", abbreviated_list(&Vec::from_iter(names), MAX_NAMED))
    }));
    let samples = (!samples.is_empty()).then(|| {
        format!(
            "The stock {} ships are invented samples: the rule text lists no ships.",
            ruleset.name
        )
    });
    let own = (!lists.is_empty())
        .then(|| format!("Your ships use stats that we invented, for these {}.", lists.join(", ")));
    Some(Vec::from_iter(samples.into_iter().chain(own)).join(" "))
        .filter(|caveat| !caveat.is_empty())
}
