//! A run's progress, shared out among its parts.

use std::cell::Cell;
use std::rc::Rc;

/// A part of a run. It is done when it is dropped, whatever it has reported.
#[derive(Default)]
pub(crate) struct Share {
    /// What it is a part of, and how large a part.
    whole: Option<(Rc<Share>, f64)>,
    given_out: Cell<f64>,
    done: Cell<f64>,
}

impl Share {
    /// A part that is this fraction of the whole of it.
    pub fn slice(self: &Rc<Self>, fraction: f64) -> Rc<Self> {
        self.given_out.set(self.given_out.get() + fraction);
        let whole = Some((self.clone(), fraction));
        Rc::new(Self { whole, given_out: 0.0.into(), done: 0.0.into() })
    }

    /// What has not been given out yet.
    pub fn rest(&self) -> f64 {
        (1.0 - self.given_out.get()).max(0.0)
    }

    /// Whether nothing in the run comes after it.
    pub fn is_last(&self) -> bool {
        self.whole.as_ref().is_none_or(|(whole, _)| whole.rest() < 1e-9 && whole.is_last())
    }

    pub fn done(&self) -> f64 {
        self.done.get()
    }

    pub fn advance(&self, fraction: f64) {
        let fraction = fraction.min(1.0 - self.done()).max(0.0);
        self.done.set(self.done() + fraction);
        if let Some((whole, size)) = &self.whole {
            whole.advance(fraction * size);
        }
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        self.advance(1.0);
    }
}
