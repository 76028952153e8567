//! A copy-on-write pointer that also caches values derived from its contents.

use std::any::Any;
use std::ops::Deref;
use std::sync::{Arc, Mutex, PoisonError};

type Memo = Arc<dyn Any + Send + Sync>;

/// A value that clones share until one is changed, so that a `base` or an edited game costs little.
#[derive(Clone, Debug, Default)]
pub struct Shared<T>(Arc<Memoized<T>>);

#[derive(Debug, Default)]
struct Memoized<T> {
    value: T,
    /// The cached values, at most one of each type.
    memos: Mutex<Vec<Memo>>,
}

impl<T: Clone> Clone for Memoized<T> {
    fn clone(&self) -> Self {
        Self { value: self.value.clone(), memos: Mutex::default() }
    }
}

impl<T> From<T> for Shared<T> {
    fn from(value: T) -> Self {
        Self(Arc::new(Memoized { value, memos: Mutex::default() }))
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0.value
    }
}

impl<T: Clone> Shared<T> {
    /// Returns the value to change in this clone alone, and clears what was cached for it.
    pub fn make_mut(&mut self) -> &mut T {
        let own = Arc::make_mut(&mut self.0);
        own.memos = Mutex::default();
        &mut own.value
    }

    /// Whether the two are clones of one value, and not merely equal.
    pub(crate) fn ptr_eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// Returns the cached value of type `M`, if there is one and it is still `valid`. Otherwise it
    /// caches and returns the result of `make`.
    pub(crate) fn memo<M: Any + Send + Sync>(
        &self,
        valid: impl FnOnce(&M) -> bool,
        make: impl FnOnce() -> M,
    ) -> Arc<M> {
        let memos = || self.0.memos.lock().unwrap_or_else(PoisonError::into_inner);
        let cached = memos().iter().find_map(|memo| memo.clone().downcast::<M>().ok());
        cached.filter(|cached| valid(cached)).unwrap_or_else(|| {
            let (made, mut memos) = (Arc::new(make()), memos());
            memos.retain(|memo| !memo.is::<M>());
            memos.push(made.clone());
            made
        })
    }
}
