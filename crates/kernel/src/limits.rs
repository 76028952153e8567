//! The largest inputs that a game may hold. Within these, no fight overflows.

/// The most ships on one side, or in one roster.
pub const SHIPS: u32 = 1_000;
/// The most hands aboard one ship.
pub const HANDS: u32 = 10_000;
/// The most guns or weapons on one ship.
pub const GUNS: u32 = 1_000;
/// The most named characters aboard one ship.
pub const OFFICERS: u32 = 100;
/// The most rounds in one fight.
pub const ROUNDS: u32 = 10_000;
/// The most dice in one sum.
pub const DICE: u32 = 200;
/// The most sides of one die.
pub const SIDES: u32 = 1_000;
/// The largest bonus or penalty.
pub const BONUS: i32 = 100;
/// The highest price.
pub const PRICE: u64 = 1_000_000_000_000;
/// The highest `cost_percent` of a part.
pub const PART_PERCENT: u32 = 1_000;
/// The largest of any other number.
pub const NUMBER: u32 = 1_000_000;
/// How deeply a policy's expression may nest.
pub const DEPTH: usize = 64;
/// The most effects in one game.
pub const EFFECTS: usize = 64;
/// The most lines in one list of a house rule.
pub const HOUSE_LINES: usize = 32;
/// The most levels that a house rule can bring a ship to.
pub const LEVELS: u32 = 1_000;
/// The most turns that an effect `lasts`.
pub const LASTS: u32 = 1_000;
/// The most attacks of one hand in one exchange of a boarding.
pub const MELEE_ATTACKS: u32 = 100;
/// The most times that one line of a house rule names dice.
pub const ROLLS: usize = 32;
