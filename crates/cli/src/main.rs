//! The `seatrial` program: arguments in, and files and an exit status out.

mod bar;
mod disk;
mod names;
mod outputs;
mod pace;
mod replace;
mod signals;

use std::io::Write;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use seatrial::Threads;
use seatrial_app::{Failure, Fault, Faults};
use seatrial_args::{Cli, Order};
use seatrial_report::Verdict;

use crate::bar::{Bar, tell};
use crate::disk::Disk;
use crate::names::Names;
use crate::outputs::{Outputs, printed};
use crate::signals::{INTERRUPTED, delaying_hangup};

const FAILED: u8 = 1;
const BAD_INPUT: u8 = 2;
const UNSURE: u8 = 3;

fn main() -> ExitCode {
    let names = Names::default();
    let typed =
        Vec::from_iter(std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()));
    let ended = match Order::new(Cli::parse(), &typed, |path| names.of(path)) {
        Ok(order) => carry_out(order, names),
        Err(shell) => completions(shell).map_err(bad_input),
    };
    ExitCode::from(match ended {
        Ok(Verdict::Done) => 0,
        Ok(Verdict::Failed) => FAILED,
        Ok(Verdict::Unsure) => UNSURE,
        Err(Failure::Cancelled) => INTERRUPTED,
        Err(Failure::BadInput(faults)) => {
            tell(&faults.coloured());
            BAD_INPUT
        }
    })
}

fn bad_input(fault: Fault) -> Failure {
    Failure::BadInput(Faults::from(fault))
}

fn carry_out(
    Order { mut request, threads, output, form }: Order,
    names: Names,
) -> Result<Verdict, Failure> {
    // Only this thread can hear a hang-up, so that it can finish a file first.
    let bar = delaying_hangup(|| Bar::new(output.quiet));
    delaying_hangup(|| signals::end_cleanly(bar.clone()));
    let (outputs, shown) = (Outputs { options: output, form, bar: &bar }, bar.clone());
    request.only_first_table = outputs.are_all_csv();
    request.for_a_workbook = outputs.have_a_workbook();
    let answer = || {
        let start = || Threads::new(threads, move |progress| shown.show(progress));
        let executor = delaying_hangup(start).map_err(|why| {
            bad_input(
                Fault::new(format!("cannot start the threads: {why}"))
                    .help("try fewer, with --threads"),
            )
        })?;
        let document = futures::executor::block_on(seatrial_app::run(
            &request,
            &Disk::new(names, &outputs),
            &executor,
        ))?;
        let verdict = document.verdict;
        delaying_hangup(|| outputs.deliver(document)).map(|()| verdict).map_err(bad_input)
    };
    // So that an error is not printed over the bar.
    answer().inspect_err(|_| bar.clear())
}

fn completions(shell: clap_complete::Shell) -> Result<Verdict, Fault> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "seatrial", &mut script);
    printed(std::io::stdout().write_all(&script)).map(|()| Verdict::Done)
}
