//! The stock games that are built into seatrial, as the text of their game files.

/// The rune-gun game.
pub const RUNEGUN: &str = include_str!("runegun.toml");

/// The vessel game. Its ships are invented samples.
pub const VESSEL: &str = include_str!("vessel.toml");

macro_rules! examples {
    ($($name:literal),+) => { &[$(($name, include_str!(concat!("examples/", $name, ".toml")))),+] };
}

/// Worked examples, by name. Each extends a stock game, and its first line says what it shows.
pub const EXAMPLES: &[(&str, &str)] = examples!(
    "ambush",
    "ammunition",
    "chain-shot",
    "convoy",
    "flagship",
    "fort",
    "goals",
    "hot-shot",
    "keen-guns",
    "kraken",
    "magazine",
    "misfire",
    "named-characters",
    "new-loadout",
    "new-policy",
    "powder-magazine",
    "rally",
    "regeneration",
    "reinforcements",
    "resistance",
    "shields",
    "shipyard",
    "surrender",
    "vessel-abilities",
    "vessel-party",
    "vessel-shipyard",
    "weather"
);
