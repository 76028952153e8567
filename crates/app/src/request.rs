//! What can be asked, as plain data. The manual's page on commands says what each part means.

use seatrial_sim::{Effort, Tactics};
use serde::{Deserialize, Serialize};

/// The game file that is used, if there is one, when no game is named.
pub const OWN_GAME: &str = "seatrial.toml";

/// One question about one game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Request {
    /// What is asked.
    pub question: Question,
    /// Of which game.
    #[serde(default)]
    pub game: GameSource,
    /// How many duels each pairing gets.
    #[serde(default)]
    pub effort: Effort,
    /// Which policy a ship follows when its side names none. By default its own, or where ships are priced, [`Tactics::Win`].
    #[serde(default)]
    pub tactics: Option<Tactics>,
    /// The money for each side: to buy copies of itself, or where ships are priced, the size of fight to price them for.
    #[serde(default)]
    pub budget: Option<u64>,
    /// Which dice it meets.
    #[serde(default = "usual_seed")]
    pub seed: u64,
    /// Whether only the document's first table will be read, so that the rest can be left undone.
    #[serde(default)]
    pub only_first_table: bool,
    /// Whether fair prices are wanted soon, and may be rough.
    #[serde(default)]
    pub is_first_glance: bool,
    /// Whether `diff` is to leave out the fights for equal money that a change of price would add.
    #[serde(default)]
    pub only_these_sides: bool,
    /// Whether it will be written as a workbook, whose sheets have room for only so many rows.
    #[serde(default)]
    pub for_a_workbook: bool,
    /// The command that asks the same, for the document to record.
    #[serde(default)]
    pub command: String,
}

fn usual_seed() -> u64 {
    1
}

impl From<Question> for Request {
    fn from(question: Question) -> Self {
        let (game, effort, tactics, budget, only_first_table, for_a_workbook, command) =
            Default::default();
        Self {
            question,
            game,
            effort,
            tactics,
            budget,
            seed: usual_seed(),
            only_first_table,
            is_first_glance: false,
            only_these_sides: false,
            for_a_workbook,
            command,
        }
    }
}

/// Where a game comes from.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct GameSource {
    /// A stock game or a file. By default [`OWN_GAME`], or else the first stock game.
    pub game: Option<String>,
    /// A sheet, whose ships take the place of the game's.
    pub ships: Option<String>,
    /// Edits, each `KEY=VALUE`.
    pub set: Vec<String>,
}

/// One for each command. Sides are as a designer types them, and no `sides` are the game's roster.
/// Rates and tolerances are fractions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[allow(missing_docs, reason = "each field is the command's argument of that name")]
pub enum Question {
    Duel {
        a: String,
        b: String,
    },
    Matrix {
        sides: Vec<String>,
    },
    Replay {
        a: String,
        b: String,
        duel: u64,
    },
    Value {
        ships: Vec<String>,
        pin: Option<String>,
        table: ValueTable,
        effort: u32,
    },
    Diff {
        sides: Vec<String>,
        new: Option<String>,
        new_ships: Option<String>,
        change: Vec<String>,
        tolerance: f64,
    },
    Check {
        baseline: Option<String>,
        tolerance: f64,
    },
    Sweep {
        values: String,
        sides: Vec<String>,
    },
    Tune {
        values: String,
        a: String,
        b: String,
        target: f64,
    },
    Audit {
        sides: Vec<String>,
    },
    Tactics {
        a: String,
        b: String,
    },
    Upgrades {
        ships: Vec<String>,
        steps: Vec<String>,
        effort: u32,
    },
    Balance {
        vary: Vec<String>,
        keep: Vec<String>,
        effort: u32,
    },
    Build {
        ship: Option<String>,
        against: Vec<String>,
        target: Option<f64>,
        effort: u32,
    },
    Train {
        a: String,
        b: String,
        effort: u32,
    },
    Report {
        sides: Vec<String>,
        pin: Option<String>,
        effort: u32,
    },
    Ships,
    Tow {
        tower: String,
        towed: String,
        helpers: u32,
    },
    Init {
        game: String,
    },
    Schema {
        game: Option<String>,
    },
}

impl Question {
    /// Whether a budget buys copies of each of its sides.
    pub(crate) fn buys_fleets(&self) -> bool {
        use Question::*;
        matches!(
            self,
            Duel { .. } | Matrix { .. } | Replay { .. } | Diff { .. } | Sweep { .. } | Tune { .. }
        )
    }

    pub(crate) fn prices_ships(&self) -> bool {
        use Question::*;
        matches!(
            self,
            Value { .. } | Report { .. } | Upgrades { .. } | Balance { .. } | Build { .. }
        )
    }
}

/// Which of `value`'s tables comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ValueTable {
    /// Listed and fair prices.
    Prices,
    /// Break-even counts.
    BreakEven,
    /// Fights at equal budgets.
    Budget,
    /// Break-even counts by the size of the fleet.
    Scale,
}

impl GameSource {
    /// As it would be typed.
    pub(crate) fn words(&self) -> Vec<String> {
        let files = self
            .game
            .iter()
            .map(|game| ("--game", game))
            .chain(self.ships.iter().map(|sheet| ("--ships", sheet)));
        let options = files.chain(self.set.iter().map(|setting| ("--set", setting)));
        options.flat_map(|(option, value)| [option.into(), value.clone()]).collect()
    }
}

/// A command's sides come first, unless one could be taken for an option.
pub fn command_words(command: &str, sides: Vec<String>, options: Vec<String>) -> Vec<String> {
    match sides.iter().any(|side| side.starts_with('-')) {
        true => [vec![command.into()], options, vec!["--".into()], sides].concat(),
        false => [vec![command.into()], sides, options].concat(),
    }
}

/// Words as a shell needs them.
pub fn command_line(words: impl IntoIterator<Item = String>) -> String {
    let plain = |word: &str| {
        !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "_-+=:@./%,".contains(c))
    };
    let quote = |word: String| match shlex::try_quote(&word) {
        Ok(quoted) if !plain(&word) => quoted.into_owned(),
        _ => word,
    };
    ["seatrial".into()]
        .into_iter()
        .chain(words.into_iter().map(quote))
        .collect::<Vec<_>>()
        .join(" ")
}
