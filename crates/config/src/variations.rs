//! The single changes to a game that `audit` tries: other readings of its rulings, and other rules.

use seatrial_kernel::keys::Kind;

use crate::rulesets::{Step, is_ammunition, walk};
use crate::tree::{Node, Value, dotted_key, fold_name};
use crate::{Edit, Faults, Game, Scalar, UncheckedGame, pattern};

/// One change to one rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variation {
    /// The name of a ruling, or the dotted key of any other rule.
    pub key: String,
    /// What the rule is, in words.
    pub about: String,
    /// The game's own value.
    pub value: Scalar,
    /// The value that is tried in its place. With none, the rule is taken away.
    pub alternative: Option<Scalar>,
}

/// Spells a path as `--set` takes it.
fn settable_key(path: &[Step]) -> String {
    let names = Vec::from_iter(path.iter().map(|step| match step {
        Step::Name(name) => name.to_string(),
        Step::Index(index) => index.to_string(),
    }));
    dotted_key(names.iter().map(String::as_str))
}

/// Gives the value at a path a new one, or with `None`, removes it.
fn replace(node: &mut Node, path: &[Step], new: Option<Value>) {
    let child = match (&mut node.value, path, &new) {
        (_, [], _) => return node.value = new.unwrap_or(Value::Absent),
        (Value::List(items), &[Step::Index(at)], None) => return drop(items.make_mut().remove(at)),
        (_, [Step::Name(name)], None) => return drop(node.remove(&fold_name(name))),
        (Value::List(items), &[Step::Index(at), ..], _) => items.make_mut().get_mut(at),
        (_, [Step::Name(name), ..], _) => node.get_mut(&fold_name(name)),
        _ => None,
    };
    if let Some(child) = child {
        replace(child, &path[1..], new);
    }
}

/// Halves a sum of dice, or doubles it. An odd number of dice is halved by halving their sides.
fn scale_dice(dice: &str, doubles: bool) -> String {
    let scaled = pattern!(r"(\d+)(?:d(\d+))?").replace_all(dice, |term: &regex_lite::Captures| {
        let number = |group| term.get(group).and_then(|digits| digits.as_str().parse::<u64>().ok());
        match (number(1).unwrap_or(0), number(2)) {
            (flat, None) => (if doubles { 2 * flat } else { flat / 2 }).to_string(),
            (count, Some(sides)) if doubles => format!("{}d{sides}", 2 * count),
            (count, Some(sides)) if count % 2 == 0 => format!("{}d{sides}", count / 2),
            (count, Some(sides)) => format!("{count}d{}", (sides / 2).max(1)),
        }
    });
    scaled.into()
}

/// Returns half and twice a number or a sum of dice, less any that comes to the same.
fn halved_and_doubled(node: &Node, kind: Kind) -> Vec<Scalar> {
    let mut scaled = match (kind, node.as_integer()) {
        (Kind::Integer(min, max), Some(number)) => {
            [number / 2, number * 2].map(|it| Scalar::Integer(it.clamp(min, max))).into()
        }
        (Kind::Dice, _) => {
            [false, true].map(|it| Scalar::Text(scale_dice(&node.to_text(), it))).into()
        }
        _ => Vec::new(),
    };
    scaled.retain(|value| *value != node.to_scalar());
    scaled
}

/// Lists the variations of a game's rules. Its game has no `base`, so that a change to one entry reaches no other.
struct RuleVariations<'a> {
    game: &'a Game,
    root: &'a Node,
    found: Vec<(Variation, Game)>,
}

impl RuleVariations<'_> {
    /// Adds a variation, unless it would pass a limit, as twice the most dice would.
    fn add(&mut self, variation: Variation, change: impl FnOnce(&mut Node)) {
        let mut unchecked = self.game.unchecked().clone();
        change(&mut unchecked.root);
        self.found.extend(self.game.edited(unchecked).ok().map(|game| (variation, game)));
    }

    fn remove(&mut self, path: &[Step], about: String, value: Scalar) {
        let variation = Variation { key: settable_key(path), about, value, alternative: None };
        self.add(variation, |root| replace(root, path, None));
    }

    fn scale(&mut self, node: &Node, kind: Kind, path: &[Step], about: &str) {
        for alternative in halved_and_doubled(node, kind) {
            let (key, value, new) =
                (settable_key(path), node.to_scalar(), Value::from(&alternative));
            let variation =
                Variation { key, about: about.into(), value, alternative: Some(alternative) };
            self.add(variation, |root| replace(root, path, Some(new)));
        }
    }

    /// Takes away an effect or a kind of ammunition, with the levels, uses or shots of it that ships have. An effect
    /// stays in the game, since lines name it, but a ship that gains it gets nothing.
    fn remove_entry(&mut self, section: &'static str, entry: &Node, about: String) {
        let (root, kind) = (self.root, self.game.ruleset().kind());
        let key = dotted_key([section, &entry.name]);
        let value = Scalar::Text("present".into());
        self.add(Variation { key, about, value, alternative: None }, |changed| {
            walk(root, kind, &mut |node, kind, path| {
                let counts_it = match kind {
                    Kind::Counts(&Kind::Name(of), _) => of == section,
                    Kind::Counts(Kind::Condition, _) => section == "effects",
                    _ => false,
                };
                if counts_it && node.find(&entry.name).is_some() {
                    replace(changed, &[path, &[Step::Name(&entry.name)]].concat(), None);
                }
            });
            if section == "effects" {
                let key = |key| [section, &entry.name, key].map(Step::Name);
                replace(changed, &key("max"), Some(Value::Integer(0)));
                replace(changed, &key("on_gain"), None);
            }
        });
    }

    fn visit(&mut self, node: &Node, kind: Kind, path: &[Step]) {
        let ruleset = self.game.ruleset();
        match (kind, path) {
            (Kind::Counts(Kind::ChoiceOrEffect(_), _), _) => {
                for result in node.children() {
                    let about = format!("The result {} on its table", result.name);
                    self.remove(
                        &[path, &[Step::Name(&result.name)]].concat(),
                        about,
                        result.to_scalar(),
                    );
                }
            }
            (Kind::Integer(..) | Kind::Dice, [Step::Name("rules"), Step::Name(name), ..]) => {
                let key = ruleset.keys_of("rules").find(|key| key.name == *name);
                let is_a_weight = |kind| matches!(kind, Kind::Counts(Kind::ChoiceOrEffect(_), _));
                if let Some(key) = key.filter(|key| !is_a_weight(key.kind)) {
                    self.scale(node, kind, path, key.about);
                }
            }
            (Kind::Record(_), [Step::Name("effects"), _]) => {
                self.remove_entry("effects", node, format!("The effect {}", node.name))
            }
            (Kind::Record(_), [_, _]) if is_ammunition(node) => {
                let about = format!("The ammunition {}", node.name);
                self.remove_entry(ruleset.weapon_section(), node, about)
            }
            (Kind::HouseLine(_), _) | (Kind::Line(_), [Step::Name("ships" | "parts"), ..]) => {
                self.remove(path, format!("The line “{}”", node.to_text()), node.to_scalar())
            }
            _ => {}
        }
    }
}

impl Game {
    /// Returns each other answer that seatrial knows to each ruling, with the game that it gives.
    pub fn ruling_variations(&self) -> Result<Vec<(Variation, Self)>, Faults> {
        let mut found = Vec::new();
        for key in self.ruleset().keys_of("rulings") {
            let value = self.resolved().at("rulings").at(key.name).to_scalar();
            for other in key.readings.iter().filter(|other| **other != value.to_string()) {
                let other = Scalar::parse(other);
                let game = self.edit([Edit::new(["rulings", key.name], &other)])?;
                let (key, about, value) = (key.name.into(), key.about.into(), value.clone());
                found.push((Variation { key, about, value, alternative: Some(other) }, game));
            }
        }
        Ok(found)
    }

    /// Returns each number under `[rules]` halved and doubled, and each table result, effect, kind of ammunition
    /// and line taken away. Each comes with the game that it gives.
    pub fn rule_variations(&self) -> Result<Vec<(Variation, Self)>, Faults> {
        let root = self.flattened();
        let game = &UncheckedGame { root: root.clone(), ..self.unchecked().clone() }.check()?;
        let mut variations = RuleVariations { game, root: &root, found: Vec::new() };
        walk(&root, self.ruleset().kind(), &mut |node, kind, path| {
            variations.visit(node, kind, path)
        });
        Ok(variations.found)
    }
}
