//! The `seatrial` program: arguments in, and files and an exit status out.

mod arguments;
mod atomic_file;
mod environment;
mod eta;
mod file_names;
mod input_files;
mod outputs;
mod progress;
mod signals;

use std::io::Write;
use std::process::ExitCode;

use seatrial::ThreadExecutor;
use seatrial_app::{Failure, Fault, Request};
use seatrial_report::Status;

use crate::arguments::{Action, OutputOptions};
use crate::file_names::FileNames;
use crate::input_files::InputFiles;
use crate::outputs::{Outputs, check_stdout};
use crate::progress::{Indicator, print_line};
use crate::signals::{INTERRUPTED, delaying_hangup};

const FAILED: u8 = 1;
const BAD_INPUT: u8 = 2;
const UNSURE: u8 = 3;

fn main() -> ExitCode {
    let names = FileNames::default();
    let result = match arguments::read().and_then(|matches| arguments::action(&matches, &names)) {
        Ok(Action::Run { request, threads, output }) => run(*request, threads, output, &names),
        Ok(Action::PrintCompletions(shell)) => print_completions(shell).map_err(bad_input),
        Err(error) => error.exit(),
    };
    ExitCode::from(match result {
        Ok(Status::Success) => 0,
        Ok(Status::Failed) => FAILED,
        Ok(Status::Unsure) => UNSURE,
        Err(Failure::Cancelled) => INTERRUPTED,
        Err(Failure::BadInput(faults)) => {
            print_line(&faults.coloured());
            BAD_INPUT
        }
    })
}

fn bad_input(fault: Fault) -> Failure {
    Failure::BadInput(fault.into())
}

fn run(
    mut request: Request,
    threads: Option<usize>,
    options: OutputOptions,
    names: &FileNames,
) -> Result<Status, Failure> {
    let instructions = environment::instructions().map_err(bad_input)?;
    // Every other thread starts with SIGHUP blocked, so that this one can finish a file first.
    let bar = delaying_hangup(|| Indicator::new(options.quiet));
    delaying_hangup(|| signals::clean_up_on_signal(bar.clone()));
    let outputs = Outputs { options, kind: request.command.output(), names, bar: &bar };
    request.settings.only_first_table = outputs.are_all_csv();
    request.settings.for_a_workbook = outputs.have_a_workbook();
    let run_and_write = || {
        let bar = bar.clone();
        let start =
            || ThreadExecutor::new(threads, instructions, move |progress| bar.show(progress));
        let executor = delaying_hangup(start).map_err(|error| {
            let fault = Fault::new(format!("cannot start the threads: {error}"));
            bad_input(fault.help("try fewer, with --threads"))
        })?;
        let files = InputFiles::new(names, &outputs);
        let document = futures::executor::block_on(seatrial_app::run(&request, &files, &executor))?;
        let status = document.status;
        delaying_hangup(|| outputs.deliver(document)).map(|()| status).map_err(bad_input)
    };
    // The bar is cleared so that an error is not printed over it.
    run_and_write().inspect_err(|_| bar.clear())
}

fn print_completions(shell: clap_complete::Shell) -> Result<Status, Fault> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut arguments::parser(), "seatrial", &mut script);
    check_stdout(std::io::stdout().write_all(&script)).map(|()| Status::Success)
}
