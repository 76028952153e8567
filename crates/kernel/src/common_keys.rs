//! The keys that every ruleset has. Each `spec.rs` places them among its own keys.

use crate::house::{STARTING_LEVELS, USES};
use crate::keys::Kind::{Bool, Integer, Line, List, Name, Text};
use crate::keys::{self, Key, MAX_ITEMS, NUMBER, POSITIVE, PRICE};
use crate::limits;
use crate::policy::PolicyList;

// The keys of `[fight]` and `[rules]`.
pub const ROUND_LIMIT: Key = Key::new(
    "round_limit",
    Integer(1, limits::ROUNDS as i64),
    "Whole rounds after which a duel is a timeout",
);
pub const DEFAULT_POLICY: Key =
    Key::new("policy", Name("policies"), "The policy of a ship that names none");
pub const ROSTER: Key =
    Key::new("roster", List(&Text, 1, MAX_ITEMS), "The sides of a matrix; every ship if left out")
        .optional();
pub const STARTING_EFFECTS: Key =
    Key::new("effects", STARTING_LEVELS, "The levels of each effect that every ship starts with")
        .or("{}");

// The keys of a ship.
pub const SPEED: Key =
    Key::new("speed", NUMBER, "Feet that it moves in a turn").headers(&["move", "movement"]);
pub const CREW: Key =
    Key::new("crew", keys::HANDS, "Everyone aboard, the pilot included").headers(&[
        "hands",
        "crew size",
        "max crew",
        "crew max",
        "maximum crew",
        "largest crew",
        "full crew",
    ]);
pub const AC: Key = Key::new("ac", NUMBER, "Armour Class").headers(&[
    "armor class",
    "armour class",
    "armor",
    "armour",
]);
pub const HP: Key = Key::new("hp", POSITIVE, "Hit Points").headers(&[
    "hit points",
    "hull points",
    "max hp",
    "health",
]);
pub const THRESHOLD_HEADERS: &[&str] = &["damage threshold", "dt"];
pub const COST: Key = Key::new(
    "cost",
    PRICE,
    "Its price, before the prices of its guns and hands. Only a study of money needs it",
)
.optional()
.headers(&["price", "hull price", "hull cost"]);
pub const OTHER_WORTH: Key = Key::new(
    "other_worth",
    PRICE,
    "The part of its price that pays for all but fighting, such as its hold",
)
.or("0");
pub const CREW_TYPE: Key =
    Key::new("crew_type", Name("crews"), "The stats of its ordinary hands").or("normal");
pub const POLICY: Key =
    Key::new("policy", Name("policies"), "How it fights, unless a side names another policy")
        .optional();
pub const CREATURE: Key = Key::new("creature", Bool, "Whether it is a living thing").or("false");

/// `officer` is the record of one named character in this ruleset.
pub const fn officers(officer: &'static keys::Kind) -> Key {
    let kind = List(officer, 0, limits::OFFICERS as usize);
    Key::new("officers", kind, "Named characters, who are among `crew`").or("[]")
}

/// `shots` is a table of the ship's shots of each kind, in this ruleset.
pub const fn ammunition(shots: keys::Kind) -> Key {
    Key::new("ammunition", shots, "How many shots of each kind of ammunition it has for a fight")
        .or("{}")
        .unhashed_at_default()
}

// The keys of a named character.
pub const ORDERS: Key = Key::new(
    "orders",
    List(&Line(PolicyList::Crew), 0, limits::HOUSE_LINES),
    "Lines like a crew's. The first that is legal and holds is their action",
)
.optional();
pub const OWN_USES: Key =
    Key::new("uses", USES, "How often in a fight they alone can `use` each effect").optional();

// The keys of a gun or a weapon.
/// `section` is where this ruleset keeps its guns or weapons.
pub const fn fired_from(section: &'static str) -> Key {
    Key::new("fired_from", Name(section), "Makes it ammunition, which is fired from this")
        .optional()
}

pub const CRIT_ON: Key =
    Key::new("crit_on", Integer(2, 20), "A natural roll of this or more hits, and is critical")
        .or("20");
