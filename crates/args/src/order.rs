//! From a command's arguments to a request, and to what is done with its answer.

use std::path::{Path, PathBuf};

use seatrial_app::{
    Effort, GameSource, OWN_GAME, Question, Request, Tactics, ValueTable, command_line,
};

use crate::commands::{Cli, Command, Table};
use crate::options::{self, Buying, GameOptions, Options, OutputOptions, Pricing, Searching};

const USUAL_REPORT: &str = "report.html";

/// What a command does differently with its document.
#[derive(PartialEq)]
pub enum Form {
    /// Nothing.
    Usual,
    /// CSV holds the square of win rates.
    Grid,
    /// The page is the place to read it. The terminal gets only the findings.
    Brief,
    /// It is a game file, to be made here.
    NewGame(PathBuf),
    /// It is a schema, to be written here.
    Schema(PathBuf),
    /// It is a sheet that designers edit, so an old one that differs is kept.
    Editable,
    /// It comes with a game file, which replaces an old one only by force.
    Search,
}

/// A command, understood.
pub struct Order {
    /// What it asks.
    pub request: Request,
    /// How many to fight on, if it says.
    pub threads: Option<usize>,
    /// Where the answer goes.
    pub output: OutputOptions,
    /// In what form.
    pub form: Form,
}

impl Order {
    /// `typed` are the words that were parsed, and `name` gives the name by which a request knows a
    /// file. `Err` is the shell whose completions are wanted.
    pub fn new(
        Cli { command }: Cli,
        typed: &[String],
        name: impl Fn(&Path) -> String,
    ) -> Result<Self, clap_complete::Shell> {
        let name = |path: Option<PathBuf>| path.map(|path| name(&path));
        let bare = |question: Question| Self {
            request: Request { command: recorded_command(typed), ..question.into() },
            threads: None,
            output: OutputOptions::default(),
            form: Form::Usual,
        };
        let of_game = |question, GameOptions { game, set, ships }, output| {
            let mut order = Self { output, ..bare(question) };
            order.request.game = GameSource { game: name(game), ships: name(ships), set };
            order
        };
        let fought = |question, Options { game, duels, output }| {
            let mut order =
                Self { threads: duels.threads.map(Into::into), ..of_game(question, game, output) };
            order.request.seed = duels.seed;
            order.request.effort = duels
                .duels
                .map(Effort::Duels)
                .or(duels.precision.map(Effort::Precision))
                .unwrap_or_default();
            order.request.tactics = duels.tactics.map(|tactics| match tactics {
                options::Tactics::Own => Tactics::Own,
                options::Tactics::Best => Tactics::Best,
                options::Tactics::Win => Tactics::Win,
            });
            order
        };
        let bought = |question, Buying { budget, options }| {
            let mut order = fought(question, options);
            order.request.budget = budget;
            order
        };
        let searched = |question, budget, Searching { options, .. }| Self {
            form: Form::Search,
            ..bought(question, Buying { budget, options })
        };
        Ok(match command {
            Command::Duel { a, b, options } => bought(Question::Duel { a, b }, options),
            Command::Matrix { sides, grid, options } => Self {
                form: if grid { Form::Grid } else { Form::Usual },
                ..bought(Question::Matrix { sides }, options)
            },
            Command::Replay { a, b, duel, options } => {
                bought(Question::Replay { a, b, duel }, options)
            }
            Command::Value { roster, table, options: Pricing { budget, pin, effort, options } } => {
                let table = match table {
                    Table::Prices => ValueTable::Prices,
                    Table::BreakEven => ValueTable::BreakEven,
                    Table::Budget => ValueTable::Budget,
                    Table::Scale => ValueTable::Scale,
                };
                let question = Question::Value { ships: roster, pin, table, effort: effort.times };
                searched(question, budget, Searching { effort, options })
            }
            Command::Diff { sides, new, new_ships, change, tolerance, options } => bought(
                Question::Diff {
                    sides,
                    new: name(new),
                    new_ships: name(new_ships),
                    change,
                    tolerance,
                },
                options,
            ),
            Command::Check { baseline, tolerance, options } => {
                fought(Question::Check { baseline: name(baseline), tolerance }, options)
            }
            Command::Sweep { values, sides, options } => {
                bought(Question::Sweep { values, sides }, options)
            }
            Command::Tune { values, a, b, target, options } => {
                bought(Question::Tune { values, a, b, target }, options)
            }
            Command::Audit { sides, options } => fought(Question::Audit { sides }, options),
            Command::Tactics { a, b, options } => fought(Question::Tactics { a, b }, options),
            Command::Upgrades { roster, step, budget, options } => searched(
                Question::Upgrades { ships: roster, steps: step, effort: options.effort.times },
                budget,
                options,
            ),
            Command::Balance { vary, keep, budget, options } => searched(
                Question::Balance { vary, keep, effort: options.effort.times },
                budget,
                options,
            ),
            Command::Build { ship, budget, against, target, options } => searched(
                Question::Build { ship, against, target, effort: options.effort.times },
                Some(budget),
                options,
            ),
            Command::Train { a, b, options } => {
                searched(Question::Train { a, b, effort: options.effort.times }, None, options)
            }
            Command::Report { sides, options: Pricing { budget, pin, effort, mut options } } => {
                if options.output.out.is_empty() {
                    options.output.out.push(USUAL_REPORT.into());
                }
                Self {
                    form: Form::Brief,
                    ..bought(
                        Question::Report { sides, pin, effort: effort.times },
                        Buying { budget, options },
                    )
                }
            }
            Command::Ships { game, output } => {
                Self { form: Form::Editable, ..of_game(Question::Ships, game, output) }
            }
            Command::Tow { tower, towed, helpers, game, output } => {
                of_game(Question::Tow { tower, towed, helpers }, game, output)
            }
            Command::Init { path, out, game } => Self {
                form: Form::NewGame(path.or(out).unwrap_or(OWN_GAME.into())),
                ..bare(Question::Init { game })
            },
            Command::Schema { game, out } => {
                Self { form: Form::Schema(out), ..bare(Question::Schema { game }) }
            }
            Command::Completions { shell } => return Err(shell),
        })
    }
}

/// This run's command, less the options that change no result.
fn recorded_command(typed: &[String]) -> String {
    let mut typed = typed.iter().cloned();
    let mut kept = Vec::new();
    while let Some(word) = typed.next() {
        match word.as_str() {
            "--" => kept.extend([word].into_iter().chain(&mut typed)),
            "--threads" | "--out" | "-o" => drop(typed.next()),
            _ if ["--threads=", "--out=", "-o", "--quiet", "--force"]
                .iter()
                .any(|option| word.starts_with(option)) => {}
            _ => kept.push(word),
        }
    }
    command_line(kept)
}
