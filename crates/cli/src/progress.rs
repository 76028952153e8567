//! The progress bar, which is drawn on standard error if that is a terminal.

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use indicatif::{HumanDuration, ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle};
use seatrial_app::Progress;
use seatrial_report::terminal::sanitize;
use seatrial_report::thousands;

use crate::eta::EtaEstimator;

const STEPS: u64 = 10_000;
const TICK: Duration = Duration::from_millis(100);

/// Writes a line to standard error, and ignores a failure, since there is nowhere to report it.
pub fn print_line(message: &str) {
    _ = writeln!(anstream::stderr(), "{message}");
}

#[derive(Default)]
struct State {
    progress: Progress,
    eta: EtaEstimator,
}

#[derive(Clone)]
pub struct Indicator {
    bar: ProgressBar,
    state: Arc<Mutex<State>>,
}

fn lock(state: &Mutex<State>) -> MutexGuard<'_, State> {
    state.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Indicator {
    pub fn new(quiet: bool) -> Self {
        let bar = ProgressBar::with_draw_target(Some(STEPS), ProgressDrawTarget::hidden());
        let state = Arc::<Mutex<State>>::default();
        // The time left is worked out at each tick, so that it disappears as soon as the run
        // stalls.
        let shared_state = state.clone();
        let write_suffix = move |bar: &ProgressState, out: &mut dyn std::fmt::Write| {
            let State { progress, eta } = &mut *lock(&shared_state);
            let left = eta.time_left(bar.elapsed(), progress.is_linear.then_some(progress.done));
            _ = left.map(|left| write!(out, ", {:#} left", HumanDuration(left)));
            _ = write!(out, " ({} duels)", thousands(progress.duels));
        };
        if let Ok(style) =
            ProgressStyle::with_template("{prefix} {wide_bar:.blue} {percent:>3}%{write_suffix}")
        {
            bar.set_style(style.with_key("more", write_suffix).progress_chars("━╸─"));
        }
        if !quiet && io::stderr().is_terminal() {
            let shown = bar.clone().with_prefix("Reading");
            // The bar appears after a delay, so a quick run shows none. If no thread can be started
            // for it, it never does.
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
        // The bar stops at 99%, so that it never claims to be done while duels remain.
        self.bar.set_position((progress.done.min(0.99) * STEPS as f64) as u64);
    }

    /// Replaces the bar with a spinner while a file is written, since the file's length is not
    /// known.
    pub fn writing(&self, path: &Path) {
        if let Ok(style) = ProgressStyle::with_template("{prefix} {spinner:.blue}") {
            self.bar.set_style(style);
        }
        self.bar.set_prefix(sanitize(&format!("Writing {}", path.display())));
    }

    pub fn print_line(&self, message: &str) {
        self.bar.suspend(|| print_line(message));
    }

    pub fn clear(&self) {
        self.bar.finish_and_clear();
    }
}
