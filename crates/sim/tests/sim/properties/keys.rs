//! Every number and switch of a game file does something. One that is read but never used would
//! leave a designer's edit without effect.

use std::collections::BTreeSet;

use seatrial_config::Side;
use seatrial_config::tree::{Node, Value};
use seatrial_kernel::Explanation;
use seatrial_kernel::keys::Kind;

use super::*;

/// Collects each key under `kind` that holds a number, a switch or dice, with `*` for any entry or item.
pub fn collect_keys(kind: Kind, path: &str, found: &mut BTreeSet<String>) {
    match kind {
        Kind::Integer(..) | Kind::Bool | Kind::Dice => drop(found.insert(path.into())),
        Kind::Entries(keys) | Kind::List(&Kind::Record(keys), ..) => {
            collect_keys(Kind::Record(keys), &format!("{path}.*"), found)
        }
        Kind::List(&item, ..) | Kind::OneOrMore(&item) | Kind::Counts(_, &item) => {
            collect_keys(item, &format!("{path}.*"), found)
        }
        _ => kind
            .keys()
            .for_each(|key| collect_keys(key.kind, &format!("{path}.{}", key.name), found)),
    }
}

/// Lists each place in a game that a key from [`collect_keys`] stands for, as a dotted key with its value.
pub fn places<'g>(game: &'g Game, key: &str) -> Vec<(String, &'g Node)> {
    let mut places = vec![(String::new(), game.resolved())];
    for name in key.split('.').skip(1) {
        let children = |(path, node): &(String, &'g Node)| match name {
            "*" if node.table().is_some() => Vec::from_iter(
                node.children().map(|child| (format!("{path}.'{}'", child.name), child)),
            ),
            "*" => node
                .children()
                .enumerate()
                .map(|(index, child)| (format!("{path}.{index}"), child))
                .collect(),
            _ => vec![(format!("{path}.{name}"), node.at(name))],
        };
        places = places.iter().flat_map(children).collect();
    }
    places.into_iter().map(|(path, node)| (path[1..].to_owned(), node)).collect()
}

/// Returns some edits that change the value at one place.
fn edits((place, node): (String, &Node)) -> Vec<String> {
    let values = match node.value {
        Value::Integer(number) => {
            [2 * number + 9, number / 3, number + 1].map(|new| new.to_string()).into()
        }
        Value::Bool(switch) => vec![(!switch).to_string()],
        _ => ["1", "40", "true"].map(Into::into).into(),
    };
    values.iter().map(|value| format!("{place}={value}")).collect()
}

fn observe(game: &Game, sides: &[Side; 2]) -> (Explanation, [Option<u128>; 2], u128) {
    let ExplainedRow { explanation, row, .. } =
        run_study!(explain, &runner(40), game, sides.each_ref());
    (explanation, row.costs, game.fighting_cost(&sides[0]))
}

#[test]
fn every_number_and_switch_changes_some_fight_or_price() {
    for ruleset in STOCK_GAMES {
        let mut without_effect = BTreeSet::new();
        collect_keys(Game::stock(ruleset).unwrap().ruleset().kind(), "", &mut without_effect);
        // These keys only allow or refuse something, and each has a test of its own.
        without_effect.retain(|key| {
            !key.starts_with(".expect") && !key.ends_with(".slots") && key != ".parts.*.most"
        });
        assert!(without_effect.len() > 60);
        for seed in 0..2_000 {
            if without_effect.is_empty() {
                break;
            }
            let Generated { game, sides, .. } = generate(ruleset, seed, Magnitudes::Usual);
            let fitted = format!(
                "ships.'{}'.parts.plating=1",
                game.catalog().ships[sides[0].groups()[0].ship].name
            );
            let game = game
                .with_settings("test", ["parts.plating={ adds = { ac = 1 }, cost = 5 }", &fitted])
                .unwrap_or(game);
            let original = observe(&game, &sides);
            without_effect.retain(|key| {
                places(&game, key)
                    .into_iter()
                    .flat_map(edits)
                    .filter_map(|edit| game.with_setting("test", &edit).ok())
                    .all(|edited| observe(&edited, &sides) == original)
            });
        }
        assert_eq!(without_effect, BTreeSet::new(), "in the {ruleset} game");
    }
}
