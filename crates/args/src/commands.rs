//! Each command's arguments. Their doc comments are the text of `--help`.

use std::path::PathBuf;

use clap::{Parser, Subcommand, ValueEnum};
use seatrial_app::STOCK_GAMES;
use seatrial_kernel::limits;

use crate::options::{Buying, GameOptions, Options, OutputOptions, Pricing, Searching};
use crate::quantity;

const EXAMPLES: &str = "\
Examples:
  seatrial matrix                         Who beats whom?
  seatrial duel skiff:6 raider            One pairing, explained
  seatrial value                          What is each ship worth?
  seatrial balance --out fair.toml        Which few changes make it fair?
  seatrial init                           Write seatrial.toml, a game to edit
  seatrial diff -g runegun --new seatrial.toml
  seatrial report --out report.html       One page to share

A side is SHIP[:COUNT][@POLICY], joined by +: raider, skiff:20@ram, raider+skiff:3.

Exit status: 0 done; 1 a check failed or a result moved; 2 bad input; 3 a verdict is unsure; 130 interrupted.";

/// Fights millions of seeded ship duels, to show what each ship is worth and what a rule change moved
#[derive(Parser)]
#[command(name = "seatrial", version, after_help = EXAMPLES, max_term_width = 100)]
pub struct Cli {
    #[command(subcommand)]
    pub(crate) command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Who wins one pairing, how, and why?
    #[command(after_help = "Examples:
  seatrial duel raider lantern
  seatrial duel skiff raider --budget 60k
  seatrial duel skiff:20@ram warship --duels 1M
  seatrial duel corsair+lancer@ram ironclad --game vessel --out duel.json")]
    Duel {
        /// One side: SHIP[:COUNT][@POLICY], joined by +
        a: String,
        /// The other side
        b: String,
        #[command(flatten)]
        options: Buying,
    },
    /// Who beats whom? Fights every pairing
    #[command(after_help = "Examples:
  seatrial matrix --duels 1M --out results/runegun.csv
  seatrial matrix skiff:6 hauler:2 raider --precision 0.1
  seatrial matrix --ships fleet.xlsx --out win-rates.xlsx")]
    Matrix {
        /// Sides, each SHIP[:COUNT][@POLICY] [default: the roster]
        #[arg(value_name = "SIDE")]
        sides: Vec<String>,
        /// Write CSV as a square: each row's win rate against each column
        #[arg(long)]
        grid: bool,
        #[command(flatten)]
        options: Buying,
    },
    /// What happened in one fight? Tells it roll by roll
    #[command(after_help = "Examples:
  seatrial replay raider lantern --duel 7
  seatrial replay lancer@ram corsair --game vessel --seed 42")]
    Replay {
        /// One side: SHIP[:COUNT][@POLICY], joined by +
        a: String,
        /// The other side
        b: String,
        /// Which duel, counted from 0; `seatrial duel` names one for each outcome
        #[arg(long, value_name = "K", default_value = "0", value_parser = quantity::duel_number)]
        duel: u64,
        #[command(flatten)]
        options: Buying,
    },
    /// What is each ship worth? Break-even counts, fair prices and equal budgets
    #[command(after_help = "Examples:
  seatrial value
  seatrial value skiff raider warship --budget 120k --pin raider
  seatrial value --table break-even --out break-even.csv
  seatrial value --out fair.toml          Write the proposed prices as a game file")]
    Value {
        /// Ships, each SHIP[@POLICY] [default: the roster's]
        #[arg(value_name = "SHIP")]
        roster: Vec<String>,

        /// Which table a CSV holds; a workbook and JSON hold them all
        #[arg(long, value_enum, default_value = "prices")]
        table: Table,
        #[command(flatten)]
        options: Pricing,
    },
    /// What did my edit change? Fights the old and the new game on the same dice
    #[command(group = clap::ArgGroup::new("edit").required(true).multiple(true))]
    #[command(after_help = "Examples:
  seatrial diff --change ships.lantern.hp=270
  seatrial diff --game old.toml --new new.toml --out diff.html
  seatrial diff --ships monday.xlsx --new-ships tuesday.xlsx

--game is the old game. --set and --ships apply to both.
Exit status: 1 if a result moved, or else 3 if one is unsure.")]
    Diff {
        /// Sides, each SHIP[:COUNT][@POLICY] [default: the roster]
        #[arg(value_name = "SIDE")]
        sides: Vec<String>,
        /// The new game
        #[arg(long, value_name = "GAME", group = "edit")]
        new: Option<PathBuf>,
        /// The new game's ship sheet
        #[arg(long, value_name = "FILE", group = "edit")]
        new_ships: Option<PathBuf>,
        /// Change one key in the new game only; repeatable
        #[arg(long, value_name = "KEY=VALUE", group = "edit")]
        change: Vec<String>,
        /// A change within this many points, and twice that percentage of a fight's length, is the same
        #[arg(long, value_name = "POINTS", default_value = "1", value_parser = quantity::tolerance)]
        tolerance: f64,
        #[command(flatten)]
        options: Buying,
    },
    /// Do my balance goals still hold? Tests the game's [[expect]] entries, or a stored matrix
    #[command(after_help = "Examples:
  seatrial check
  seatrial check --baseline results/runegun.csv

A goal stands in the game file:
  [[expect]]
  a = \"raider:4\"
  b = \"warship\"
  a_win_rate = [0.45, 0.60]

Exit status: 1 if anything failed, or else 3 if anything is unsure.")]
    Check {
        /// Also hold the game against a table that `seatrial matrix` wrote earlier
        #[arg(long, value_name = "CSV")]
        baseline: Option<PathBuf>,
        /// A baseline's rates may move this many points, and its lengths twice that percentage
        #[arg(long, value_name = "POINTS", default_value = "1", value_parser = quantity::tolerance)]
        tolerance: f64,
        #[command(flatten)]
        options: Options,
    },
    /// How does it depend on this? Fights at each value of one key
    #[command(after_help = "Examples:
  seatrial sweep ships.lantern.hp=200..500:50 lantern raider
  seatrial sweep guns.light.damage=2d10,3d10,4d10 skiff:6 raider --out sweep.html
  seatrial sweep rulings.threshold_subtracts=false,true")]
    Sweep {
        /// A dotted key, then FROM..TO[:STEP] or a list with commas
        #[arg(value_name = "KEY=VALUES")]
        values: String,
        /// Sides, each SHIP[:COUNT][@POLICY] [default: the roster]
        #[arg(value_name = "SIDE")]
        sides: Vec<String>,
        #[command(flatten)]
        options: Buying,
    },
    /// Which value makes it fair? Searches one key for a target win rate
    #[command(after_help = "Examples:
  seatrial tune ships.lantern.hp=200..600 lantern raider
  seatrial tune ships.skiff.cost=500..5000 skiff raider --budget 60k
  seatrial tune guns.heavy.damage=3d10..10d10 raider:4 warship --target 0.4")]
    Tune {
        /// A dotted key, then the range to search
        #[arg(value_name = "KEY=FROM..TO")]
        values: String,
        /// The side whose win rate is tuned
        a: String,
        /// The other side
        b: String,
        /// The share of all duels that A should win
        #[arg(long, default_value = "0.5", value_parser = quantity::rate)]
        target: f64,
        #[command(flatten)]
        options: Buying,
    },
    /// Which readings of the rules decide my results? Tries the other answer to each ruling
    #[command(after_help = "Examples:
  seatrial audit
  seatrial audit skiff:6 raider
  seatrial audit --game vessel --out audit.xlsx")]
    Audit {
        /// Sides, each fought against each other [default: the roster's break-even fleets]
        #[arg(value_name = "SIDE")]
        sides: Vec<String>,
        #[command(flatten)]
        options: Options,
    },
    /// How should each side fight? Plays every policy against every policy
    #[command(after_help = "Examples:
  seatrial tactics raider lantern
  seatrial tactics lancer corsair --game vessel

A win scores +1, a loss -1, and anything else 0. `--tactics best` makes the other commands use the mixes found here.")]
    Tactics {
        /// One side. A ship that names a policy keeps it
        a: String,
        /// The other side
        b: String,
        #[command(flatten)]
        options: Options,
    },
    /// What is one more point, gun or part worth? A price list, with the bargains and the traps
    #[command(after_help = "Examples:
  seatrial upgrades raider
  seatrial upgrades raider warship --step hp=50 --step crew_type=navy
  seatrial upgrades --game shipyard.toml --out repriced.toml

It weighs the game's parts. With none, it weighs a step in each stat, gun and crew type.")]
    Upgrades {
        /// Ships, each SHIP[@POLICY] [default: the roster's]
        #[arg(value_name = "SHIP")]
        roster: Vec<String>,
        /// Add this to a ship's key, as in ac=1 or guns.heavy=1; repeatable
        #[arg(long, value_name = "KEY=N")]
        step: Vec<String>,
        /// Weigh them in fights of at least this much a side [default: about a dozen of the weaker ship]
        #[arg(long, value_name = "MONEY", value_parser = quantity::money)]
        budget: Option<u64>,
        #[command(flatten)]
        options: Searching,
    },
    /// Which few, round changes make it fair? Searches many keys at once
    #[command(after_help = "Examples:
  seatrial balance --out fair.toml
  seatrial balance --keep ships.raider.cost --budget 120k
  seatrial balance --vary 'ships.*.hp=50..600:10' --vary ships.lantern.guns.heavy=0..2

It aims at the game's [[expect]] goals. With none, it proposes the fair prices of `value`, or changes the keys of --vary until each ship is worth its price.
Exit status: 1 if a goal stays unmet, or else 3 if one is unsure.")]
    Balance {
        /// A key that may change, where * is every entry; repeatable [default: ships.*.cost]
        #[arg(long, value_name = "KEY=FROM..TO[:STEP]")]
        vary: Vec<String>,
        /// A key to leave as it is; repeatable
        #[arg(long, value_name = "KEY")]
        keep: Vec<String>,
        /// With no goals, the money for each side [default: the cost of the dearest ship]
        #[arg(long, value_name = "MONEY", value_parser = quantity::money)]
        budget: Option<u64>,
        #[command(flatten)]
        options: Searching,
    },
    /// What is the strongest loadout or fleet for the money?
    #[command(after_help = "Examples:
  seatrial build --budget 60k
  seatrial build --budget 60k --against warship --target 0.3
  seatrial build raider --budget 20k --game shipyard.toml --out best.toml

A part stands in the game file:
  [parts.armour]
  adds = { ac = 1 }
  cost = 900
  most = 2")]
    Build {
        /// The ship to fit with parts: SHIP[:COUNT][@POLICY] [default: build a mixed fleet]
        ship: Option<String>,
        /// The most to spend: 60000 or 60k
        #[arg(long, value_name = "MONEY", value_parser = quantity::money)]
        budget: u64,
        /// A foe, whatever it costs; repeatable [default: equal money of each ship]
        #[arg(long, value_name = "SIDE")]
        against: Vec<String>,
        /// Find the one that wins nearest to this often, in place of the strongest
        #[arg(long, value_name = "RATE", value_parser = quantity::rate)]
        target: Option<f64>,
        #[command(flatten)]
        options: Searching,
    },
    /// Is there a better way to fight than any policy yet written?
    #[command(after_help = "Examples:
  seatrial train lantern raider
  seatrial train reaver leviathan --game vessel --out trained.toml")]
    Train {
        /// The side that learns
        a: String,
        /// Its foe, which follows its own policy
        b: String,
        #[command(flatten)]
        options: Searching,
    },
    /// All of it, on one page to read and share
    #[command(after_help = "Examples:
  seatrial report
  seatrial report --ships fleet.xlsx --out fleet.html --out fleet-results.xlsx

With no --out, it writes report.html.")]
    Report {
        /// Sides, each SHIP[:COUNT][@POLICY] [default: the roster]
        #[arg(value_name = "SIDE")]
        sides: Vec<String>,
        #[command(flatten)]
        options: Pricing,
    },
    /// The ships, as a sheet that --ships reads back
    #[command(after_help = "Examples:
  seatrial ships --out fleet.xlsx
  seatrial ships --ships fleet.xlsx       See how your sheet is read")]
    Ships {
        #[command(flatten)]
        game: GameOptions,
        #[command(flatten)]
        output: OutputOptions,
    },
    /// What does towing cost? The speed that one hull loses by towing another
    #[command(after_help = "Examples:
  seatrial tow frigate sloop
  seatrial tow cutter cruiser --helpers 1

With no --game, it uses the vessel game, unless seatrial.toml has hulls of its own.
Exit status: 1 if the rules forbid the tow.")]
    Tow {
        /// The hull that tows
        tower: String,
        /// The hull that is towed
        towed: String,
        /// More ships of the tower's class that help
        #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u32).range(..=i64::from(limits::NUMBER)))]
        helpers: u32,
        #[command(flatten)]
        game: GameOptions,
        #[command(flatten)]
        output: OutputOptions,
    },
    /// Write a commented game file to edit
    #[command(after_help = "Examples:
  seatrial init
  seatrial init --game vessel my-fleet.toml

Commands use seatrial.toml when it is in the folder. An existing file is never replaced.")]
    Init {
        /// Where to write it; - is standard output [default: seatrial.toml]
        path: Option<PathBuf>,
        /// The same as PATH
        #[arg(short, long, value_name = "PATH", conflicts_with = "path")]
        out: Option<PathBuf>,
        /// The stock game to start from
        #[arg(short, long, default_value = STOCK_GAMES[0], value_parser = STOCK_GAMES, ignore_case = true)]
        game: String,
    },
    /// Print the JSON Schema with which editors complete and check game files
    #[command(after_help = "Example:
  seatrial schema --game runegun --out seatrial.schema.json

Then make this the first line of your game file:
  #:schema ./seatrial.schema.json")]
    Schema {
        /// Only this game's keys, for sharper messages [default: either game's]
        #[arg(short, long, value_parser = STOCK_GAMES)]
        game: Option<String>,
        /// The .json file to write; - is standard output
        #[arg(short, long, value_name = "PATH", default_value = "-")]
        out: PathBuf,
    },
    /// Print a script that lets your shell complete seatrial's commands
    #[command(
        after_help = "Example:\n  seatrial completions bash > ~/.local/share/bash-completion/completions/seatrial"
    )]
    Completions {
        /// Your shell
        shell: clap_complete::Shell,
    },
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Table {
    Prices,
    BreakEven,
    Budget,
    Scale,
}
