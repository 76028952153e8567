//! The progress bar, on standard error, and only if that is a terminal.

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use indicatif::{HumanDuration, ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle};
use seatrial_app::Progress;
use seatrial_report::terminal::tame;
use seatrial_report::thousands;

use crate::pace::Pace;

const STEPS: u64 = 10_000;
const TICK: Duration = Duration::from_millis(100);

/// Writes a line to standard error. If that is closed, there is no one to tell.
pub fn tell(message: &str) {
    _ = writeln!(anstream::stderr(), "{message}");
}

#[derive(Default)]
struct State {
    progress: Progress,
    pace: Pace,
}

#[derive(Clone)]
pub struct Bar {
    bar: ProgressBar,
    state: Arc<Mutex<State>>,
}

fn lock(state: &Mutex<State>) -> MutexGuard<'_, State> {
    state.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Bar {
    pub fn new(quiet: bool) -> Self {
        let bar = ProgressBar::with_draw_target(Some(STEPS), ProgressDrawTarget::hidden());
        let state = Arc::<Mutex<State>>::default();
        // Worked out at each tick, so that a time left goes as soon as the run stalls.
        let ticked = state.clone();
        let more = move |bar: &ProgressState, out: &mut dyn std::fmt::Write| {
            let State { progress, pace } = &mut *lock(&ticked);
            let left = pace.time_left(bar.elapsed(), progress.measured.then_some(progress.done));
            _ = left.map(|left| write!(out, ", {:#} left", HumanDuration(left)));
            _ = write!(out, " ({} duels)", thousands(progress.duels));
        };
        if let Ok(style) =
            ProgressStyle::with_template("{prefix} {wide_bar:.blue} {percent:>3}%{more}")
        {
            bar.set_style(style.with_key("more", more).progress_chars("━╸─"));
        }
        if !quiet && io::stderr().is_terminal() {
            let shown = bar.clone().with_prefix("Reading");
            // A quick answer needs no bar, and nor does one that cannot have a thread for it.
            _ = std::thread::Builder::new().spawn(move || {
                std::thread::sleep(2 * TICK);
                shown.set_draw_target(ProgressDrawTarget::stderr());
                shown.enable_steady_tick(TICK);
            });
        }
        Self { bar, state }
    }

    pub fn show(&self, progress: Progress) {
        if std::mem::replace(&mut lock(&self.state).progress, progress).stage != progress.stage {
            self.bar.set_prefix(progress.stage);
        }
        // It says 100% only once every duel has been fought.
        self.bar.set_position((progress.done.min(0.99) * STEPS as f64) as u64);
    }

    /// Nobody knows how long a file will be, so a spinner takes the bar's place.
    pub fn writing(&self, path: &Path) {
        if let Ok(style) = ProgressStyle::with_template("{prefix} {spinner:.blue}") {
            self.bar.set_style(style);
        }
        self.bar.set_prefix(tame(&format!("Writing {}", path.display())));
    }

    pub fn tell(&self, message: &str) {
        self.bar.suspend(|| tell(message));
    }

    pub fn clear(&self) {
        self.bar.finish_and_clear();
    }
}
