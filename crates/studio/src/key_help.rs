//! Help text for a key: what it is for, and what it may hold.

use seatrial_kernel::LineOwner;
use seatrial_kernel::keys::{Key, Kind, Presence};
use seatrial_report::thousands;

use crate::wording::describe_key;

fn describe_kind(kind: Kind) -> Option<String> {
    Some(match kind {
        Kind::Integer(least, most) => {
            format!("A whole number from {} to {}", thousands(least), thousands(most))
        }
        Kind::OneOrMore(Kind::Integer(..)) => {
            "One or more numbers, such as 150, 300 in a table, or [150, 300] in the text".into()
        }
        Kind::Dice => "Dice, such as 3d10 or 1d6+1".into(),
        Kind::Choice(words) => format!("One of {}", words.join(", ")),
        Kind::Name(section) => format!("One of the {section}"),
        Kind::Counts(Kind::Name(section), _) => format!("A number for each of some {section}"),
        Kind::Bounds(_) => {
            "The lowest and the highest, such as 45% to 55% in a table, or [0.45, 0.55] in the text"
                .into()
        }
        Kind::List(Kind::Line(_), ..) => {
            "Each line is an order, and may end in `if` and a condition".into()
        }
        Kind::List(Kind::HouseLine(context), ..) => {
            let example = match context.owner {
                _ if context.is_amount => "2d6 if roll >= 15",
                LineOwner::Ship => "foe takes 1d6 fire if foe.hp < 50",
                LineOwner::Wreck => "everyone takes 4d6 fire if 1d20 < 11",
                LineOwner::Nobody => "everyone takes 1d6 cold if round > 3",
            };
            format!("Each line is like `{example}`")
        }
        Kind::Adds(_) | Kind::Sets(_) => "Keys of a ship, such as ac = 1".into(),
        _ => return None,
    })
}

pub fn key_help(key: Key) -> String {
    let usual = match key.need {
        Presence::Default(usual) if !["[]", "{}", ""].contains(&usual) => {
            Some(format!("By default {usual}"))
        }
        _ => None,
    };
    let sentences = [Some(describe_key(key)), describe_kind(key.kind), usual].into_iter().flatten();
    let ended = sentences
        .map(|sentence| if sentence.ends_with(['.', '?']) { sentence } else { sentence + "." });
    Vec::from_iter(ended).join(" ")
}
