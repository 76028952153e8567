//! The cache of fights, which saves a search from fighting the same duels twice.

use std::cell::RefCell;
use std::num::NonZero;
use std::rc::Rc;

use futures::lock::Mutex;
use lru::LruCache;

use super::pairing::PairingKey;
use super::sample::Sample;

/// The capacity of the cache. Each sample of a pairing takes about 2 KB.
const MAX_PAIRINGS: NonZero<usize> = NonZero::new(32_768).unwrap();

/// The samples of one pairing on one seed, each a prefix of the next. Whoever holds the lock fights any
/// missing duels, so that two tasks never both fight them.
pub(crate) type Samples = Rc<Mutex<Vec<Rc<Sample>>>>;

/// A least-recently-used cache of samples. Its key is everything that decides a fight, so it stays valid
/// across edits to a game and never changes a result. Clones share their contents.
#[derive(Clone)]
pub struct FightCache(Rc<RefCell<LruCache<(PairingKey, u64), Samples>>>);

impl Default for FightCache {
    fn default() -> Self {
        let mut pairings = LruCache::unbounded();
        pairings.resize(MAX_PAIRINGS);
        Self(Rc::new(pairings.into()))
    }
}

impl FightCache {
    pub(crate) fn samples(&self, key: PairingKey, seed: u64) -> Samples {
        self.0.borrow_mut().get_or_insert((key, seed), Samples::default).clone()
    }
}
