//! The hot loop of both games: a few shots at one ship, each of which is one look in a table.
//!
//! The tables hold no rules of their own. Each is filled in by asking a game's rules what an
//! attack would do, and sends any shot that does more than take HP back to those rules.

use std::hint::select_unpredictable;

use rand::Rng;

use super::{Aim, Attack, Keyed, Label, Roll, Roller};

const KIND_BITS: u32 = 4;
const BUCKET_BITS: u32 = 11;
const BUCKETS: usize = 1 << BUCKET_BITS;

/// Some shots in a row of slots, the first lowest. Each is of a kind that the game numbers from 1.
/// Slots come in pairs, since one draw serves two, and the very first may be left empty.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Salvo(u64);

impl Salvo {
    pub const EMPTY: Self = Self(0);
    pub const KINDS: usize = 1 << KIND_BITS;
    /// One less than the slots, so that a salvo can always start on the second.
    pub const MOST: u32 = u64::BITS / KIND_BITS - 1;

    /// `count` shots of one kind, from 1 to [`Salvo::MOST`], or none.
    #[inline(always)]
    pub fn of(kind: usize, count: u32) -> Self {
        Self(
            (kind as u64 * (u64::MAX / (Self::KINDS as u64 - 1)))
                & ((1 << (KIND_BITS * count)) - 1),
        )
    }

    /// With more shots after its last, if they fit.
    #[inline(always)]
    pub fn then(self, more: Self) -> Option<Self> {
        (self.slots() + more.slots() <= Self::MOST)
            .then(|| Self(self.0 | more.0 << (KIND_BITS * self.slots())))
    }

    /// Up to and including its last shot.
    #[inline(always)]
    pub fn slots(self) -> u32 {
        (u64::BITS - self.0.leading_zeros()).div_ceil(KIND_BITS)
    }

    #[inline(always)]
    pub fn kind(self, slot: u32) -> usize {
        (self.0 >> (KIND_BITS * slot)) as usize % Self::KINDS
    }

    /// With its first `count` shots of another kind.
    #[inline(always)]
    pub fn led_by(self, kind: usize, count: u32) -> Self {
        Self(self.0 & !Self::of(Self::KINDS - 1, count).0 | Self::of(kind, count).0)
    }

    /// Its shots from a slot on, moved to the front.
    #[inline(always)]
    pub fn skip(self, slots: u32) -> Self {
        Self(self.0.unbounded_shr(KIND_BITS * slots))
    }

    /// As shots number `first` and on of a run: the number of its first slot, and its slots.
    #[inline(always)]
    pub fn from(self, first: u32) -> (u32, Self) {
        (first & !1, Self(self.0 << (KIND_BITS * (first % 2))))
    }
}

/// What an attack does to its target.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Harm {
    pub hp: i32,
    /// Something more follows, such as a roll on the damage table.
    pub and_more: bool,
}

/// How far the hot loop got.
#[derive(Clone, Copy)]
pub(crate) struct Fired {
    /// From the bottom: zeros, a marker, and for each slot that is done, whether more follows.
    more: u32,
    pub next: Next,
}

/// Why the hot loop stopped where it did.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Next {
    Nothing,
    /// The next shot takes all the HP that are left.
    Wrecks,
    /// The next shot is not in the table.
    Unknown,
}

impl Fired {
    const NOTHING_YET: Self = Self { more: 1 << 31, next: Next::Nothing };

    #[inline(always)]
    pub fn none_of(salvo: Salvo) -> Self {
        let more = Self::NOTHING_YET.more >> u32::from(salvo.kind(0) == 0);
        Self { more, next: if salvo == Salvo::EMPTY { Next::Nothing } else { Next::Unknown } }
    }

    /// With more slots done, whose bits are the lowest of `sum`.
    #[inline(always)]
    fn then(self, slots: u32, sum: i32) -> Self {
        Self { more: self.more >> slots | (sum as u32) << (32 - slots), ..self }
    }

    #[inline(always)]
    fn unmarked(self) -> u32 {
        self.more & (self.more - 1)
    }

    #[inline(always)]
    pub fn is_all(self) -> bool {
        self.next == Next::Nothing && self.unmarked() == 0
    }

    /// The slots that were fired, and from which something more follows.
    #[inline(always)]
    pub fn eventful(self) -> impl Iterator<Item = u32> {
        let (first, mut left) = (self.more.trailing_zeros() + 1, self.unmarked());
        std::iter::from_fn(move || {
            let slot = (left != 0).then(|| left.trailing_zeros() - first)?;
            left &= left - 1;
            Some(slot)
        })
    }

    /// Takes out the first eventful slot, and says whether there was one.
    #[inline(always)]
    pub fn take_event(&mut self) -> bool {
        let events = self.unmarked();
        self.more ^= events & events.wrapping_neg();
        events != 0
    }

    /// The first slot that is not done.
    #[inline(always)]
    pub fn next_slot(self) -> u32 {
        31 - self.more.trailing_zeros()
    }
}

/// An entry is the HP lost, shifted by this, and its lowest bit says whether more follows.
const HP_SHIFT: u32 = 2;
const MOST_HP: i32 = 1 << (14 - HP_SHIFT);
/// No sum with this in it is positive.
const UNKNOWN: i16 = i16::MIN;

/// What each kind of shot does to one kind of target, for the leading bits of its word.
pub(crate) struct Foregone(Box<[[i16; BUCKETS]; Salvo::KINDS]>);

impl Foregone {
    /// It knows only that an empty slot does nothing.
    pub fn new() -> Self {
        let mut entries = vec![[UNKNOWN; BUCKETS]; Salvo::KINDS].into_boxed_slice();
        entries[0].fill(0);
        Self(entries.try_into().unwrap_or_else(|_| unreachable!("the length is fixed")))
    }

    /// `harm` gives `None` to keep an attack for the rules. More damage must not do less harm.
    pub fn learn(
        &mut self,
        kind: usize,
        aim: &Aim,
        damage: &Roll,
        harm: impl Fn(Attack) -> Option<Harm>,
    ) {
        let at_bucket = |bucket: usize| {
            let attack = aim.attack(
                damage,
                ((bucket as u64) << (32 - BUCKET_BITS)).min(u32::MAX.into()) as u32,
            );
            (attack.strike, harm(attack))
        };
        let mut at_end = at_bucket(0);
        for (bucket, entry) in self.0[kind].iter_mut().enumerate() {
            let at_start = std::mem::replace(&mut at_end, at_bucket(bucket + 1));
            let known = at_start.1.filter(|harm| at_start == at_end && harm.hp < MOST_HP);
            *entry = known
                .map_or(UNKNOWN, |harm| (harm.hp << HP_SHIFT | i32::from(harm.and_more)) as i16);
        }
    }

    /// Takes each shot's damage off `hp`, until one is not known or would leave none. The slots
    /// are those of [`Roller::attack`] under `label`, from number `first` on, which is even.
    #[inline(always)]
    pub fn fire(&self, dice: Keyed, label: Label, first: u32, salvo: Salvo, hp: &mut i32) -> Fired {
        // A negative sum, read as unsigned, is more HP than any ship has.
        let lost = |entries: i32| (entries >> HP_SHIFT) as u32;
        let (mut dice, mut rest) = (dice.under(label.nth(first / 2)), salvo);
        let (mut fired, mut left) = (Fired::NOTHING_YET, *hp as u32);
        while rest != Salvo::EMPTY {
            let words = dice.stream(Label::TABLE).next_u64();
            let one = i32::from(self.0[rest.kind(0)][(words >> (64 - BUCKET_BITS)) as usize]);
            let two =
                i32::from(self.0[rest.kind(1)][(words as u32 >> (32 - BUCKET_BITS)) as usize]);
            if lost(one + two) >= left {
                let stopper;
                (left, fired, stopper) = select_unpredictable(
                    lost(one) < left,
                    (left.wrapping_sub(lost(one)), fired.then(1, one), two),
                    (left, fired, one),
                );
                fired.next = if stopper < 0 { Next::Unknown } else { Next::Wrecks };
                break;
            }
            (left, fired) = (left - lost(one + two), fired.then(2, one + 2 * two));
            (dice, rest) = (dice.under(Label::TABLE.nth(1)), rest.skip(2));
        }
        *hp = left as i32;
        fired
    }
}
