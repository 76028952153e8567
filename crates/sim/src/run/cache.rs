//! The cache of fights, which saves a search from fighting the same duels twice.

use std::cell::RefCell;
use std::num::NonZero;
use std::rc::Rc;

use futures::lock::Mutex;
use lru::LruCache;

use super::pairing::Identity;
use super::sample::Sample;

/// The most pairings that are remembered. Each sample of one takes about 2 KB.
const MOST_PAIRINGS: NonZero<usize> = NonZero::new(32_768).unwrap();

/// The samples of one pairing on one seed, each a longer run of the same duels. Whoever holds the lock
/// fights any that are missing, so that two steps of a study never both fight them.
pub(crate) type Samples = Rc<Mutex<Vec<Rc<Sample>>>>;

/// Remembers fights by all that decides them, so it holds across edits to a game. It changes how long
/// a study takes, and never its result. Copies of a cache share their contents.
#[derive(Clone)]
pub struct FightCache(Rc<RefCell<LruCache<(Identity, u64), Samples>>>);

impl Default for FightCache {
    fn default() -> Self {
        let mut pairings = LruCache::unbounded();
        pairings.resize(MOST_PAIRINGS);
        Self(Rc::new(pairings.into()))
    }
}

impl FightCache {
    pub(crate) fn samples(&self, identity: Identity, seed: u64) -> Samples {
        self.0.borrow_mut().get_or_insert((identity, seed), Samples::default).clone()
    }
}
