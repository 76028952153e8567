//! The progress bar, on standard error, and only if that is a terminal.

use std::io::{self, Write};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use indicatif::{HumanDuration, ProgressBar, ProgressState, ProgressStyle};
use seatrial_app::Progress;
use seatrial_report::terminal::tame;
use seatrial_report::thousands;

use crate::pace::Pace;

const STEPS: u64 = 10_000;

/// Writes a line to standard error. If that is closed, there is no one to tell.
pub fn tell(message: &str) {
    _ = writeln!(anstream::stderr(), "{message}");
}

#[derive(Default)]
struct State {
    progress: Progress,
    pace: Pace,
    /// Of the file that is being written, if one is.
    bytes: Option<usize>,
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
        let bar = if quiet { ProgressBar::hidden() } else { ProgressBar::new(STEPS) };
        let state = Arc::<Mutex<State>>::default();
        // Worked out at each tick, so that a time left goes as soon as the run stalls.
        let ticked = state.clone();
        let more = move |bar: &ProgressState, out: &mut dyn std::fmt::Write| {
            let State { progress, pace, bytes } = &mut *lock(&ticked);
            let left = pace.time_left(bar.elapsed(), progress.measured.then_some(progress.done));
            _ = match (bytes, left) {
                (Some(bytes), _) => write!(out, " ({} MB)", thousands(*bytes >> 20)),
                (None, Some(left)) => write!(
                    out,
                    ", {:#} left ({} duels)",
                    HumanDuration(left),
                    thousands(progress.duels)
                ),
                (None, None) => write!(out, " ({} duels)", thousands(progress.duels)),
            };
        };
        if let Ok(style) =
            ProgressStyle::with_template("{prefix} {wide_bar:.blue} {percent:>3}%{more}")
        {
            bar.set_style(style.with_key("more", more).progress_chars("━╸─"));
        }
        if !bar.is_hidden() {
            bar.set_prefix("Reading");
            bar.enable_steady_tick(Duration::from_millis(100));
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

    /// Counts what goes into a file.
    pub fn writing(&self, path: &Path, file: impl Write) -> impl Write {
        lock(&self.state).bytes = Some(0);
        self.bar.set_position(STEPS);
        self.bar.set_prefix(tame(&format!("Writing {}", path.display())));
        Counted { file, state: &self.state }
    }

    pub fn tell(&self, message: &str) {
        self.bar.suspend(|| tell(message));
    }

    pub fn clear(&self) {
        self.bar.finish_and_clear();
    }
}

struct Counted<'a, W> {
    file: W,
    state: &'a Mutex<State>,
}

impl<W: Write> Write for Counted<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file
            .write(bytes)
            .inspect(|written| *lock(self.state).bytes.get_or_insert(0) += written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
