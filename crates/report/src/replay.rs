//! Replays: an offer to watch one, and its turns for the studio to animate.

/// A duel that the reader of a document may want to watch.
#[derive(Clone, Debug)]
pub struct ReplayOffer {
    /// Which game the duel is fought in, if the document compares two.
    pub version: Option<GameVersion>,
    /// The arguments of the `replay` command, each with its name.
    pub arguments: Vec<(&'static str, String)>,
    /// The same command as a line for a shell.
    pub command_line: String,
}

/// One of the two games that `diff` compares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameVersion {
    /// The game before the edit.
    Old,
    /// The game after the edit.
    New,
}

/// What happened in one turn, and how that left the ships.
#[derive(Clone, Debug)]
pub struct ReplayTurn {
    /// The log's lines, each with its indent.
    pub lines: Vec<(usize, String)>,
    /// Every ship of the duel, in the same order in every turn.
    pub ships: Vec<ShipState>,
}

/// One ship after a turn.
#[derive(Clone, Debug)]
pub struct ShipState {
    /// The ship's name in the log.
    pub name: String,
    /// The ship's side: 0 for a, and 1 for b.
    pub side: usize,
    /// The ship's HP, which is 0 once it is out of the fight for any reason.
    pub hp: i64,
    /// The ship's HP when it is undamaged.
    pub full_hp: i64,
    /// The ship's position in feet along the line, in a game that has positions.
    pub position: Option<i64>,
    /// What became of the ship if it is out but not wrecked, such as "out of reach".
    pub fate: Option<&'static str>,
}
