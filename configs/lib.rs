//! The stock games that are built into seatrial, as the text of their game files.

/// The rune-gun game.
pub const RUNEGUN: &str = include_str!("runegun.toml");

/// The vessel game. Its ships are invented samples.
pub const VESSEL: &str = include_str!("vessel.toml");
