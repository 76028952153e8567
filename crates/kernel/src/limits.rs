//! The largest inputs that a game may hold. Within these, no fight overflows.

/// Ships on one side, or in one roster.
pub const SHIPS: u32 = 1_000;
/// Hands aboard one ship.
pub const HANDS: u32 = 10_000;
/// Guns or weapons on one ship.
pub const GUNS: u32 = 1_000;
/// Named characters aboard one ship.
pub const OFFICERS: u32 = 100;
/// Rounds in one fight.
pub const ROUNDS: u32 = 10_000;
/// Dice in one sum.
pub const DICE: u32 = 200;
/// Sides of one die.
pub const SIDES: u32 = 1_000;
/// The size of a bonus, either way.
pub const BONUS: i32 = 100;
/// A price.
pub const PRICE: u64 = 1_000_000_000_000;
/// Any other number.
pub const NUMBER: u32 = 1_000_000;
/// How deeply a policy's expression may nest.
pub const DEPTH: usize = 64;
/// Effects in one game.
pub const EFFECTS: usize = 64;
/// Lines in one list of a house rule.
pub const HOUSE_LINES: usize = 32;
/// Levels that a house rule can bring a ship to.
pub const LEVELS: u32 = 1_000;
/// Times that one line of a house rule names dice.
pub const ROLLS: usize = 32;
