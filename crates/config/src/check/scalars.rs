//! Checks numbers, dice, sizes and the words for "none".

use seatrial_kernel::dice::Dice;
use seatrial_kernel::keys::{Key, Kind, Presence};

use super::{Checker, wrong_type};
use crate::message;
use crate::message::{Hint, Message};
use crate::spelling::{self, Damage, Measure, means_none, means_unlimited};
use crate::suggest::{nearest, suggest};
use crate::tree::{Node, Table, Value, fold_name};
use crate::{Fault, pattern};

impl Checker<'_> {
    pub(super) fn integer(&mut self, node: &Node, kind: Kind, path: &str) -> Result<i64, Fault> {
        let Kind::Integer(min, max) = kind else { unreachable!("only a number is whole") };
        let wrong = || wrong_type(node, path, &format!("a whole number from {min} to {max}"));
        let signed = Some(node.origin.text()).filter(|typed| typed.starts_with('+') && min >= 0);
        if pattern!(r"^[1-9]\d{0,2}\.\d{3}$").is_match(node.origin.text()) {
            let help = "the point could mark thousands or not; write the number without it";
            return Err(wrong().help(help));
        }
        let number = match node.as_text().or(signed) {
            Some(typed) => {
                let number = spelling::parse_integer(typed, Measure::of(path, kind), 1.0)
                    .map_err(|reason| wrong().help(reason))?;
                self.warnings.extend(
                    number.remark.map(|aside| format!("in `{path}`, `({aside})` is not used")),
                );
                Some(number.value)
            }
            None => {
                node.as_float().filter(|number| number.fract() == 0.0).map(|number| number as i64)
            }
        };
        number
            .filter(|number| (min..=max).contains(number))
            .ok_or_else(|| wrong().help(self.ruleset.describe_key(path)))
    }

    pub(super) fn dice(&mut self, node: &Node, path: &str) -> Result<Value, Fault> {
        let Damage { dice: typed, mean, damage_type } = Damage::parse(&node.to_text());
        if typed.starts_with('+') || node.origin.text().starts_with('+') {
            let message =
                format!("`{path}` is given new dice here, and a `+` could mean that much more");
            return Err(Fault::at(&node.origin, message).help("write the whole sum, as in 3d10+2"));
        }
        let dice: Dice = typed.parse().map_err(|reason| {
            Fault::at(&node.origin, format!("`{path}` cannot be {node}: {reason}"))
                .help("dice look like 3d10, d20, 2d6 + 1d4 - 1, 7 or 16 (3d10) piercing")
        })?;
        let mut warn = |reason: String| self.warnings.push(format!("`{path}` is {node}, {reason}"));
        if dice.highest() <= 0 && typed != "0" {
            warn(format!(
                "which comes to at most {}, so it can never deal damage; dice look like 3d10",
                dice.highest()
            ));
        } else if pattern!(r"^\d+ ?- ?\d+$").is_match(&typed) {
            warn(format!("which is a subtraction and always {dice}; dice look like 3d10"));
        }
        if mean.is_some_and(|mean| (2 * i128::from(mean) - i128::from(dice.twice_mean())).abs() > 1)
        {
            warn(format!(
                "but {dice} averages {}; the dice are used",
                f64::from(dice.twice_mean()) / 2.0
            ));
        }
        if let Some(name) =
            damage_type.filter(|&name| !(path.contains("ram") && name == "bludgeoning"))
        {
            warn(format!("but it has no damage type to set, so `{name}` is not used"));
        }
        Ok(Value::Text(dice.to_string().into()))
    }

    /// Checks that a ship's size is one of the keys of the table `section.key`.
    pub(super) fn size(
        &self,
        typed: &str,
        [section, key]: [&str; 2],
        node: &Node,
        path: &str,
    ) -> Result<String, Fault> {
        let (sizes, size) = (self.root.at(section).at(key), fold_name(typed));
        if sizes.get(&size).is_some() {
            return Ok(size);
        }
        let mut help = Message::from(suggest(typed, sizes.names()));
        if nearest(typed, sizes.names()).is_none() {
            help.append(message!(
                "; add a size by giving its ram, as in {}{section}.{key}.{size}=16d10",
                Hint::BeforeSetting
            ));
        }
        Err(Fault::at(
            &node.origin,
            format!("`{typed}` in `{path}` is not one of the keys of `{section}.{key}`"),
        )
        .help(help))
    }

    /// If the node holds a word such as `none`, returns what that means for this key.
    pub(super) fn none_value(&self, node: &Node, key: Key) -> Option<Value> {
        let text = if matches!(node.value, Value::Absent) { "none" } else { node.as_text()? };
        let is_text = node.as_text().is_some();
        let is_limit = key.need == Presence::Optional
            && matches!(key.kind, Kind::Integer(..))
            && key.name != "cost";
        match (key.kind, key.need) {
            _ if !(means_none(text) || (is_limit && means_unlimited(text))) => None,
            (Kind::Name(section), _) if is_text && self.root.at(section).find(text).is_some() => {
                None
            }
            (Kind::Text | Kind::Tag | Kind::DamageType | Kind::Bool, _) if is_text => None,
            (_, Presence::Optional | Presence::Default(_)) => Some(Value::Absent),
            // Everything has an AC, so a dash there is more likely a missing value than 0.
            (Kind::Integer(..=0, _), _) if key.name != "ac" => Some(Value::Integer(0)),
            (Kind::Counts(_, Kind::Integer(..)), _) => Some(Table::new().into()),
            (Kind::List(_, 0, _), _) => Some(Value::from_iter([])),
            _ => None,
        }
    }
}
