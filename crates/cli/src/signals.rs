//! Handles Ctrl-C and SIGTERM. One fight can be huge, so the program ends without waiting for it.

use seatrial_app::Failure;

use crate::atomic_file;
use crate::progress::{Indicator, print_line};

pub const INTERRUPTED: u8 = 130;

fn clean_up_and_exit(bar: &Indicator, reraise: impl FnOnce()) {
    let temporary = atomic_file::lock_temporary_files();
    temporary.iter().for_each(|path| _ = std::fs::remove_file(path));
    bar.clear();
    print_line(&Failure::Cancelled.to_string());
    reraise();
    std::process::exit(INTERRUPTED.into());
}

/// Removes temporary files on a signal, and then raises it again, because a shell stops a loop only
/// if the program dies of the signal itself.
#[cfg(unix)]
pub fn clean_up_on_signal(bar: Indicator) {
    use signal_hook::consts::{SIGINT, SIGTERM};
    use signal_hook::{iterator::Signals, low_level::emulate_default_handler};

    let Ok(mut signals) = Signals::new([SIGINT, SIGTERM]) else { return };
    _ = std::thread::Builder::new().spawn(move || {
        signals
            .forever()
            .for_each(|signal| clean_up_and_exit(&bar, || _ = emulate_default_handler(signal)));
    });
}

#[cfg(not(unix))]
pub fn clean_up_on_signal(bar: Indicator) {
    _ = ctrlc::set_handler(move || clean_up_and_exit(&bar, || ()));
}

/// Delays a hang-up (SIGHUP) until `work` is done, and keeps it from any thread that `work` starts.
///
/// A handler would end a run that `nohup` was meant to protect. This leaves the signal its own effect.
pub fn delaying_hangup<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(unix)]
    let hangup = nix::sys::signal::SigSet::from(nix::sys::signal::SIGHUP);
    #[cfg(unix)]
    let _ = hangup.thread_block();
    let result = work();
    #[cfg(unix)]
    let _ = hangup.thread_unblock();
    result
}
