//! Remembers what the rules made of a situation that keeps coming back.

const SLOT_BITS: u32 = 12;

/// A fixed number of answers. A new one may push an old one out, which costs only time.
pub(crate) struct Memo<T> {
    slots: Box<[(u64, T); 1 << SLOT_BITS]>,
}

/// Set in the key of a situation that does not fit in a key. Nothing is remembered of those.
pub(crate) const UNKEYED: u64 = 1 << 63;

impl<T: Copy> Memo<T> {
    pub fn new(blank: T) -> Self {
        // Slot 0 is where key 0 goes, so key 0 marks any other slot as empty.
        let slots: Box<[_]> =
            (0..1 << SLOT_BITS).map(|slot| (u64::from(slot == 0), blank)).collect();
        Self { slots: slots.try_into().unwrap_or_else(|_| unreachable!("the length is fixed")) }
    }

    #[inline(always)]
    fn slot(key: u64) -> usize {
        (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOT_BITS)) as usize
    }

    #[inline(always)]
    pub fn get(&self, key: u64) -> Option<&T> {
        let (known, answer) = &self.slots[Self::slot(key)];
        (*known == key).then_some(answer)
    }

    pub fn insert(&mut self, key: u64, answer: T) {
        if key & UNKEYED == 0 {
            self.slots[Self::slot(key)] = (key, answer);
        }
    }
}

/// Packs numbers into a key, each in its number of bits.
#[inline(always)]
pub(crate) fn pack<const N: usize>(fields: [(u64, u32); N]) -> u64 {
    let (mut key, mut overflow) = (0, 0);
    for (number, bits) in fields {
        key = key << bits | number;
        overflow |= number >> bits;
    }
    if overflow == 0 { key } else { UNKEYED }
}
