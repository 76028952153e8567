//! A replay as the studio draws it, turn by turn.

/// What happened in one turn, and how that left the ships.
#[derive(Clone, Debug)]
pub struct Turn {
    /// The log's lines, each with its indent.
    pub lines: Vec<(usize, String)>,
    /// The same ships in every turn.
    pub ships: Vec<Ship>,
}

/// One ship, after a turn.
#[derive(Clone, Debug)]
pub struct Ship {
    /// As the log calls it.
    pub name: String,
    /// 0 for side a, and 1 for side b.
    pub side: usize,
    /// 0 once it is out of the fight.
    pub hp: i64,
    /// Its HP when it is whole.
    pub full_hp: i64,
    /// In feet along the line, in a game that has one.
    pub position: Option<i64>,
}
