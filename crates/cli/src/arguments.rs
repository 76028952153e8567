//! The command line: the commands of `seatrial-app`, and the arguments that only this program has.
//! The doc comments on the fields here are the text of `--help`.

use std::path::PathBuf;

use clap::error::{ContextKind, ContextValue};
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches, value_parser};
use clap_complete::Shell;
use seatrial_app::{OutputKind, Request, Scope};

use crate::file_names::FileNames;

const COMPLETIONS: &str = "completions";
const DEFAULT_REPORT: &str = "report.html";

/// Where results go.
#[derive(Args, Default)]
#[command(next_help_heading = "The output")]
pub struct OutputOptions {
    /// Write a .csv, .json, .md, .xlsx or .html file, or from value or a search a .toml game file; repeatable. - is CSV on standard output
    #[arg(short, long, value_name = "PATH")]
    pub out: Vec<PathBuf>,

    /// Let --out replace a game file or a sheet of ships that is there already
    #[arg(long)]
    pub force: bool,

    /// Write CSV with 0,5 and semicolons, for European spreadsheets
    #[arg(long)]
    pub decimal_comma: bool,

    /// Show no progress or remarks on standard error; warnings and errors stay
    #[arg(long)]
    pub quiet: bool,
}

/// What a command line asks for.
pub enum Action {
    Run { request: Box<Request>, threads: Option<usize>, output: OutputOptions },
    PrintCompletions(Shell),
}

pub fn parser() -> Command {
    let threads = Arg::new("threads")
        .long("threads")
        .value_name("THREADS")
        .value_parser(value_parser!(u16).range(1..=1024))
        .help("It never changes a result [default: every core]");
    let shell =
        Arg::new("shell").value_name("SHELL").required(true).value_parser(value_parser!(Shell));
    let completions = Command::new(COMPLETIONS)
        .about("Print a script that lets your shell complete seatrial's commands")
        .after_help("Example:\n  seatrial completions bash > ~/.local/share/bash-completion/completions/seatrial")
        .arg(shell.help("Your shell"));
    let parser = seatrial_app::parser(|command, scope| match scope {
        Scope::Standalone => command,
        Scope::Game => OutputOptions::augment_args(command),
        Scope::Duels => OutputOptions::augment_args(command.arg(&threads)),
    });
    parser.subcommand(completions)
}

/// Matches the program's arguments. A stray `then` comes from a side with waves that was typed without quotes.
pub fn read() -> Result<ArgMatches, clap::Error> {
    parser().try_get_matches().map_err(|mut error| {
        if error.get(ContextKind::InvalidArg) == Some(&ContextValue::String("then".into())) {
            let tip = "a side with waves goes in quotes, as in \"skiff:3 then raider\"";
            error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
        }
        error
    })
}

/// Interprets what [`parser`] matched, and records in `names` each path that is not valid Unicode.
pub fn action(matches: &ArgMatches, names: &FileNames) -> Result<Action, clap::Error> {
    let (name, arguments) = matches.subcommand().unwrap_or(("", matches));
    if let Some(&shell) = (name == COMPLETIONS).then(|| arguments.get_one("shell")).flatten() {
        return Ok(Action::PrintCompletions(shell));
    }
    let values = arguments.ids().filter_map(|id| arguments.get_raw(id.as_str())).flatten();
    for value in values.filter(|value| value.to_str().is_none()) {
        names.register(value.as_ref());
    }
    let words = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    let request = Box::new(Request::from_matches(matches, &Vec::from_iter(words))?);
    let mut output = match request.command.scope() {
        Scope::Standalone => OutputOptions::default(),
        _ => OutputOptions::from_arg_matches(arguments)?,
    };
    if request.command.output() == OutputKind::Page && output.out.is_empty() {
        output.out.push(DEFAULT_REPORT.into());
    }
    let threads = arguments.try_get_one::<u16>("threads").ok().flatten().map(|&count| count.into());
    Ok(Action::Run { request, threads, output })
}
