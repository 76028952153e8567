//! The progress bar, and Ctrl-C.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use seatrial_report::thousands;
use seatrial_sim::Progress;

use crate::{Status, outputs};

/// On standard error, and only if that is a terminal.
pub struct Bar {
    bar: ProgressBar,
    /// Where each step has a known count, the bar moves with every duel. Otherwise this is 0.
    duels_per_step: AtomicU64,
    duels: AtomicU64,
}

impl Bar {
    /// Also takes over Ctrl-C. One fight can be huge, so the program ends without waiting for it.
    pub fn new(quiet: bool) -> Self {
        let bar = if quiet { ProgressBar::hidden() } else { ProgressBar::no_length() };
        if let Ok(style) = ProgressStyle::with_template(
            "{prefix} {wide_bar:.blue} {percent:>3}%, {eta} left {msg}",
        ) {
            bar.set_style(style.progress_chars("━╸─"));
        }
        let interrupted = bar.clone();
        _ = ctrlc::set_handler(move || {
            let _writing = outputs::WRITING.lock();
            interrupted.finish_and_clear();
            outputs::tell("Interrupted.");
            std::process::exit(Status::Interrupted as i32);
        });
        Self { bar, duels_per_step: 0.into(), duels: 0.into() }
    }

    pub fn clear(&self) {
        self.bar.finish_and_clear();
    }
}

impl Progress for Bar {
    fn stage(&self, name: &str, steps: usize, duels: Option<u64>) {
        if self.bar.is_hidden() {
            return;
        }
        self.duels_per_step.store(duels.unwrap_or(0), Ordering::Relaxed);
        self.bar.set_length((steps as u64).saturating_mul(duels.unwrap_or(1)));
        self.bar.set_prefix(name.to_owned());
        self.bar.reset();
        self.bar.enable_steady_tick(Duration::from_millis(100));
    }

    fn step(&self) {
        match self.duels_per_step.load(Ordering::Relaxed) {
            0 => self.bar.inc(1),
            // A step that stopped early, or fought more than once, still counts as one.
            duels => self.bar.set_position(self.bar.position().div_ceil(duels) * duels),
        }
    }

    fn fought(&self, duels: u64) {
        if self.bar.is_hidden() {
            return;
        }
        if self.duels_per_step.load(Ordering::Relaxed) > 0 {
            self.bar.inc(duels);
        }
        self.bar.set_message(format!(
            "({} duels)",
            thousands(self.duels.fetch_add(duels, Ordering::Relaxed) + duels)
        ));
    }
}
