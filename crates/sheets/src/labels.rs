//! The words that rulebooks use for a ship's stats. Each is in the form that `headers::normalize` gives.

/// The sizes of the fifth edition, from the smallest up.
pub(crate) const SIZES: [&str; 6] = ["tiny", "small", "medium", "large", "huge", "gargantuan"];

/// The two games' names for a ship's guns, which are both a key of a ship and a section.
pub(crate) const GUNS: [&str; 2] = ["guns", "weapons"];
pub(crate) const NAME: [&str; 3] = ["name", "ship", "vessel"];
pub(crate) const SPEED: [&str; 6] =
    ["speed", "speedwater", "speedair", "speedland", "move", "movement"];
pub(crate) const CREW: [&str; 4] = ["crew", "crewsize", "maxcrew", "hands"];
pub(crate) const HP: [&str; 2] = ["hp", "hitpoints"];
pub(crate) const DEX_SAVE: [&str; 2] = ["dexsave", "dexteritysave"];

pub(crate) const CREATURE_CAPACITY: &str = "creaturecapacity";
pub(crate) const TRAVEL_PACE: &str = "travelpace";
pub(crate) const SAVING_THROWS: &str = "savingthrows";

/// The labels that rulebooks give vehicles, and that are no key of either game.
pub(crate) const RULEBOOK_ONLY: [&str; 8] = [
    CREATURE_CAPACITY,
    TRAVEL_PACE,
    SAVING_THROWS,
    "cargocapacity",
    "cargo",
    "passengers",
    "keelbeam",
    "conditionimmunities",
];
