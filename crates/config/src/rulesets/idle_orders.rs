//! Lints for ammunition and uses that no order spends, and for orders that are never legal.

use std::collections::HashSet;

use seatrial_kernel::keys::Kind;
use seatrial_kernel::policy::{NameKind, PolicyList, quote_weapon, unquote_weapon};

use super::ammunition::is_ammunition;
use super::ruleset::Ruleset;
use crate::tree::{Node, fold_name};

/// Says why an order, given by its first word, is never legal for a named character.
pub type RoleCheck = fn(&Node, &str) -> Option<String>;

/// The keys that a shot of ammunition takes from the gun or weapon that fires it.
const MOUNTED_GUNS_KEYS: [&str; 3] = ["reload", "shots_per_crystal", "actions"];

/// What an order spends or works, by its folded name.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Named {
    Weapon(String),
    Use(String),
}

fn first_word(line: &Node) -> String {
    fold_name(line.as_text().and_then(|text| text.split_whitespace().next()).unwrap_or(""))
}

fn named_by(ruleset: &Ruleset, list: PolicyList, line: &Node) -> Option<Named> {
    let text = line.as_text()?;
    let first = ruleset.mentions(Kind::Line(list), text).ok()?.into_iter().next()?;
    let name = fold_name(&unquote_weapon(&text[first.span]));
    match first.kind {
        NameKind::Weapon => Some(Named::Weapon(name)),
        NameKind::Effect if first_word(line) == "use" => Some(Named::Use(name)),
        _ => None,
    }
}

/// A rune-gun gunner or captain has a duty of their own, and never follows the crew's list.
fn follows_crews_list(officer: &Node) -> bool {
    !matches!(officer.at("role").as_text(), Some("gunner" | "captain"))
}

/// Whether named gunners keep every one of a ship's guns of some kind, so that the crew fires none of them.
fn gunners_keep_all(ship: &Node, section: &str, gun: &str) -> bool {
    let gunners =
        ship.at("officers").children().filter(|it| it.at("role").as_text() == Some("gunner"));
    let by_name = gunners.clone().filter(|gunner| gunner.at("gun").as_text() == Some(gun));
    let mounted: i64 = ship.at(section).children().filter_map(Node::as_integer).sum();
    gunners.count() as i64 >= mounted
        || Some(by_name.count() as i64) >= ship.at(section).at(&fold_name(gun)).as_integer()
}

struct Linter<'a> {
    ruleset: &'a Ruleset,
    game: &'a Node,
    /// What the lines of all the game's policies name.
    in_policies: HashSet<Named>,
    warnings: Vec<String>,
}

impl Linter<'_> {
    fn own_orders(&self, officer: &Node) -> Vec<Named> {
        let lines = officer.at("orders").children();
        lines.filter_map(|line| named_by(self.ruleset, PolicyList::Crew, line)).collect()
    }

    /// Warns of a ship's ammunition and uses, if nothing can spend them.
    fn lint_supplies(&mut self, ship: &Node) {
        let (section, name) = (self.ruleset.weapon_section(), &ship.name);
        let aboard =
            Vec::from_iter(ship.at("officers").children().flat_map(|it| self.own_orders(it)));
        let is_ordered =
            |named: Named| self.in_policies.contains(&named) || aboard.contains(&named);
        for kind in ship.at("ammunition").names() {
            let gun = self.game.at(section).at(&fold_name(kind)).at("fired_from").to_text();
            if ship.at(section).find(&gun).is_none() {
                self.warnings.push(format!(
                    "`{name}` can never fire its `{kind}`, since it mounts no `{gun}`"
                ));
            } else if gunners_keep_all(ship, section, &gun)
                && !aboard.contains(&Named::Weapon(fold_name(kind)))
            {
                self.warnings.push(format!(
                    "no order fires the `{kind}` of `{name}`: named gunners keep every `{gun}`, so put `fire {}` \
                     in their own `orders`",
                    quote_weapon(kind)
                ));
            } else if !is_ordered(Named::Weapon(fold_name(kind))) {
                self.warnings.push(format!(
                    "no order fires the `{kind}` of `{name}`: a plain `fire` never uses ammunition, so put \
                     `fire {}` before it in a policy",
                    quote_weapon(kind)
                ));
            }
        }
        let idle =
            ship.at("uses").names().filter(|effect| !is_ordered(Named::Use(fold_name(effect))));
        self.warnings.extend(idle.map(|effect| {
            format!("`{name}` has `uses` of `{effect}`, but no policy has the order `use {effect}`")
        }));
    }

    /// Warns of a named character's uses that no order spends, and of their orders that are never legal.
    fn lint_officer(&mut self, ship: &Node, officer: &Node, why_not_their_job: RoleCheck) {
        let who = format!("{} of `{}`", officer.at("name").to_text(), ship.name);
        let own = self.own_orders(officer);
        for effect in officer.at("uses").names() {
            let named = Named::Use(fold_name(effect));
            let is_in_policy = follows_crews_list(officer) && self.in_policies.contains(&named);
            if !own.contains(&named) && !is_in_policy {
                self.warnings
                    .push(format!("{who} has `uses` of `{effect}`, but no order `use {effect}`"));
            }
        }
        let has = |owner: &Node, key, name: &str| owner.at(key).get(name).is_some();
        for line in officer.at("orders").children() {
            let lacks = match named_by(self.ruleset, PolicyList::Crew, line) {
                Some(Named::Use(effect)) => (!has(officer, "uses", &effect)
                    && !has(ship, "uses", &effect))
                .then(|| format!("neither they nor the ship have `uses` of `{effect}`")),
                Some(Named::Weapon(name)) => self.why_cannot_fire(ship, officer, &name),
                None => None,
            };
            if let Some(why) = why_not_their_job(officer, &first_word(line)).or(lacks) {
                self.warnings
                    .push(format!("{who} can never follow `{}`, since {why}", line.to_text()));
            }
        }
    }

    /// Says why a named character can never fire the gun, weapon or ammunition with this folded name, if so.
    fn why_cannot_fire(&self, ship: &Node, officer: &Node, name: &str) -> Option<String> {
        let section = self.ruleset.weapon_section();
        if ship.at(section).get(name).or(ship.at("ammunition").get(name)).is_none() {
            return Some(format!("the ship has no `{name}`"));
        }
        let fired_from = self.game.at(section).at(name).at("fired_from").as_text().unwrap_or(name);
        let kept =
            officer.at("gun").as_text().filter(|kept| fold_name(kept) != fold_name(fired_from))?;
        Some(format!("a gunner fires only their own gun, which is `{kept}`"))
    }

    /// Warns of ammunition that no ship has or can buy, and of the keys of its own that are never read.
    fn lint_ammunition(&mut self, written: &Node) {
        let (game, section) = (self.game, self.ruleset.weapon_section());
        let parts = game.at("parts").children().flat_map(|part| [part.at("adds"), part.at("sets")]);
        let owned =
            game.at("ships").children().chain(parts).flat_map(|it| it.at("ammunition").names());
        let with_bases =
            HashSet::<_>::from_iter(owned.flat_map(|name| written.at(section).base_chain(name)));
        for (name, kind) in game.at(section).entries().filter(|(_, kind)| is_ammunition(kind)) {
            let (entry, gun) =
                (format!("{section}.{}", kind.name), kind.at("fired_from").to_text());
            if !with_bases.contains(name) {
                self.warnings.push(format!(
                    "`{entry}` can never be fired, since it is in no ship's `ammunition`"
                ));
            }
            let guns_own = game.at(section).at(&fold_name(&gun));
            let ignored = MOUNTED_GUNS_KEYS.iter().filter(|key| {
                written.at(section).at(name).get(key).is_some()
                    && !kind.at(key).has_same_value(guns_own.at(key))
            });
            self.warnings.extend(ignored.map(|key| {
                format!("`{entry}.{key}` does nothing, since ammunition has the `{key}` of `{gun}`, which fires it")
            }));
        }
    }
}

pub fn lint_orders(
    ruleset: &Ruleset,
    [game, written]: [&Node; 2],
    why_not_their_job: RoleCheck,
) -> Vec<String> {
    let in_policies = game.at("policies").children().flat_map(|policy| {
        let lists =
            [(PolicyList::Pilot, policy.at("pilot")), (PolicyList::Crew, policy.at("crew"))];
        lists.into_iter().flat_map(|(list, lines)| {
            lines.children().filter_map(move |line| named_by(ruleset, list, line))
        })
    });
    let mut linter =
        Linter { ruleset, game, in_policies: in_policies.collect(), warnings: Vec::new() };
    linter.lint_ammunition(written);
    for ship in game.at("ships").children() {
        linter.lint_supplies(ship);
        ship.at("officers")
            .children()
            .for_each(|it| linter.lint_officer(ship, it, why_not_their_job));
    }
    linter.warnings
}
