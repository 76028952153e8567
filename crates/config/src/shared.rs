//! A value that copies of a game share, along with whatever has been worked out from it.

use std::any::Any;
use std::ops::Deref;
use std::sync::{Arc, Mutex, PoisonError};

type Memo = Arc<dyn Any + Send + Sync>;

/// Cheap to copy, so that a `base` or an edited copy of a game costs little.
#[derive(Clone, Debug, Default)]
pub struct Shared<T>(Arc<Remembering<T>>);

#[derive(Debug, Default)]
struct Remembering<T> {
    value: T,
    /// At most one of each type.
    memos: Mutex<Vec<Memo>>,
}

impl<T: Clone> Clone for Remembering<T> {
    fn clone(&self) -> Self {
        Self { value: self.value.clone(), memos: Mutex::default() }
    }
}

impl<T> From<T> for Shared<T> {
    fn from(value: T) -> Self {
        Self(Arc::new(Remembering { value, memos: Mutex::default() }))
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0.value
    }
}

impl<T: Clone> Shared<T> {
    /// Changes this copy alone, and forgets what was worked out from it.
    pub fn edit(&mut self) -> &mut T {
        let own = Arc::make_mut(&mut self.0);
        own.memos = Mutex::default();
        &mut own.value
    }

    /// Whether the two are copies of one value, and not merely equal.
    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// What `make` gave for any copy, if that is still `valid`, or else what it gives now.
    pub(crate) fn memo<M: Any + Send + Sync>(
        &self,
        valid: impl FnOnce(&M) -> bool,
        make: impl FnOnce() -> M,
    ) -> Arc<M> {
        let memos = || self.0.memos.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = memos().iter().find_map(|memo| memo.clone().downcast::<M>().ok());
        kept.filter(|kept| valid(kept)).unwrap_or_else(|| {
            let (made, mut memos) = (Arc::new(make()), memos());
            memos.retain(|memo| !memo.is::<M>());
            memos.push(made.clone());
            made
        })
    }
}
