//! Ctrl-C, and being told to stop. One fight can be huge, so the program ends without waiting for it.

use seatrial_app::Failure;

use crate::bar::{Bar, tell};
use crate::replace;

pub const INTERRUPTED: u8 = 130;

fn end(bar: &Bar, die: impl FnOnce()) {
    let temporary = replace::hold();
    temporary.iter().for_each(|path| _ = std::fs::remove_file(path));
    bar.clear();
    tell(&Failure::Cancelled.to_string());
    die();
    std::process::exit(INTERRUPTED.into());
}

/// A shell stops a loop only if the program dies of the signal itself.
#[cfg(unix)]
pub fn end_cleanly(bar: Bar) {
    use signal_hook::consts::{SIGINT, SIGTERM};
    use signal_hook::{iterator::Signals, low_level::emulate_default_handler};

    let Ok(mut signals) = Signals::new([SIGINT, SIGTERM]) else { return };
    _ = std::thread::Builder::new().spawn(move || {
        signals.forever().for_each(|signal| end(&bar, || _ = emulate_default_handler(signal)));
    });
}

#[cfg(not(unix))]
pub fn end_cleanly(bar: Bar) {
    _ = ctrlc::set_handler(move || end(&bar, || ()));
}

/// Delays a hang-up (SIGHUP) until `work` is done, and keeps it from any thread that `work` starts.
///
/// A handler would end a run that `nohup` was meant to protect. This leaves the signal its own effect.
pub fn delaying_hangup<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(unix)]
    let hangup = nix::sys::signal::SigSet::from(nix::sys::signal::SIGHUP);
    #[cfg(unix)]
    let _ = hangup.thread_block();
    let done = work();
    #[cfg(unix)]
    let _ = hangup.thread_unblock();
    done
}
