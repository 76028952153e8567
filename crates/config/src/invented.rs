//! Which of our made-up samples a game still rests on.

use indexmap::{IndexMap, IndexSet};
use seatrial_kernel::keys::Kind;

use crate::Ruleset;
use crate::tree::Node;

const MOST_NAMED: usize = 12;

/// Each entry that `node` names, with its section.
fn named<'a>(
    node: &'a Node,
    kind: Kind,
    game: &'a Node,
    found: &mut Vec<(&'static str, &'a Node)>,
) {
    let mut note =
        |section, name| found.extend(game.at(section).find(name).map(|entry| (section, entry)));
    match kind {
        Kind::Name(section) => note(section, node.as_text().unwrap_or("")),
        Kind::Counts(&Kind::Name(section), _) => node.names().for_each(|name| note(section, name)),
        _ => kind.keys().for_each(|key| named(node.at(key.name), key.kind, game, found)),
    }
}

/// What a reader of any result from `game` must know. Both games are resolved.
pub(crate) fn caveat(ruleset: &Ruleset, game: &Node, stock: &Node) -> Option<String> {
    let stock_name = ruleset.stock_name();
    let is_a_copy = |section: &str, entry: &Node| {
        stock
            .at(section)
            .find(&entry.name)
            .is_some_and(|ours| ours.to_string() == entry.to_string())
    };
    let is_ours = |section: &str, entry: &Node| {
        section != "policies"
            && (entry.children().any(|key| key.origin.is_in(&stock_name))
                || is_a_copy(section, entry))
    };
    let (samples, own): (Vec<_>, Vec<_>) = game
        .at("ships")
        .children()
        .partition(|ship| stock.at("ships").find(&ship.name).is_some() && is_ours("ships", ship));
    let (ships, mut used) = (
        ruleset.kind().key("ships")?.kind,
        Vec::from_iter(own.iter().map(|&ship| ("ships", ship))),
    );
    own.iter().for_each(|ship| named(ship, ships, game, &mut used));
    let mut by_section = IndexMap::<_, IndexSet<_>>::new();
    for (section, entry) in used.into_iter().filter(|(section, entry)| is_ours(section, entry)) {
        by_section.entry(section).or_default().insert(entry.name.as_str());
    }
    let lists = Vec::from_iter(by_section.iter().map(|(section, names)| {
        let more = if names.len() > MOST_NAMED { ", …" } else { "" };
        format!(
            "{section} ({}{more})",
            Vec::from_iter(names.iter().copied().take(MOST_NAMED)).join(", ")
        )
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
