//! Tracks a run's progress as a tree of tasks, each of which is a fraction of its parent.

use std::cell::Cell;
use std::rc::Rc;

/// One task of a run. It counts as complete once it is dropped, whatever it has reported.
#[derive(Default)]
pub(crate) struct ProgressNode {
    /// The parent task, and the fraction of it that this task stands for.
    parent: Option<(Rc<ProgressNode>, f64)>,
    allocated: Cell<f64>,
    pub done: Cell<f64>,
}

impl ProgressNode {
    /// Starts a subtask that stands for `fraction` of this task.
    pub fn child(self: &Rc<Self>, fraction: f64) -> Rc<Self> {
        self.allocated.update(|allocated| allocated + fraction);
        let parent = Some((self.clone(), fraction));
        Rc::new(Self { parent, allocated: 0.0.into(), done: 0.0.into() })
    }

    /// Returns the fraction of this task that no subtask stands for yet.
    pub fn unallocated(&self) -> f64 {
        (1.0 - self.allocated.get()).max(0.0)
    }

    /// Whether nothing in the run comes after this task.
    pub fn is_last(&self) -> bool {
        self.parent
            .as_ref()
            .is_none_or(|(parent, _)| parent.unallocated() < 1e-9 && parent.is_last())
    }

    pub fn advance(&self, fraction: f64) {
        let fraction = fraction.min(1.0 - self.done.get()).max(0.0);
        self.done.update(|done| done + fraction);
        if let Some((parent, size)) = &self.parent {
            parent.advance(fraction * size);
        }
    }
}

impl Drop for ProgressNode {
    fn drop(&mut self) {
        self.advance(1.0);
    }
}
