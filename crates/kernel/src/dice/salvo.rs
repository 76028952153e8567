//! The hot loop of both games: a few shots at one ship, each of which is one look in a table.
//!
//! The tables hold no rules of their own. Each is filled in by asking a game's rules what an
//! attack would do, and sends any shot that does more than take HP back to those rules.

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
    /// The shots that it did not fire, from the start of a pair. The first needs the rules.
    rest: Salvo,
    /// A bit for each slot of the pairs that it reached, the last lowest: whether more follows.
    more: u32,
}

impl Fired {
    #[inline(always)]
    pub fn none_of(salvo: Salvo) -> Self {
        Self { rest: salvo, more: 0 }
    }

    #[inline(always)]
    pub fn is_all(self) -> bool {
        self.rest.0 | u64::from(self.more) == 0
    }

    /// The number of slots in the pairs of `salvo` that are wholly done.
    #[inline(always)]
    fn done(self, salvo: Salvo) -> u32 {
        salvo.slots().next_multiple_of(2) - self.rest.slots().next_multiple_of(2)
    }

    /// The slots of `salvo` that were fired, and from which something more follows.
    #[inline(always)]
    pub fn eventful(mut self, salvo: Salvo) -> impl Iterator<Item = u32> {
        let reached = self.done(salvo) + if self.rest == Salvo::EMPTY { 0 } else { 2 };
        std::iter::from_fn(move || {
            let bit = self.more.checked_ilog2()?;
            self.more ^= 1 << bit;
            Some(reached - 1 - bit)
        })
    }

    /// The slot of `salvo` that needs the rules, if one does.
    #[inline(always)]
    pub fn stopped_at(self, salvo: Salvo) -> Option<u32> {
        (self.rest != Salvo::EMPTY).then(|| self.done(salvo) + u32::from(self.rest.kind(0) == 0))
    }
}

/// An entry is the HP lost, with this bit if more follows. Three entries sum without a carry into it.
const AND_MORE: i32 = 1 << 14;
const MOST_HP: i32 = AND_MORE / 4;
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
                .map_or(UNKNOWN, |harm| (harm.hp + i32::from(harm.and_more) * AND_MORE) as i16);
        }
    }

    /// Takes each shot's damage off `hp`, until one is not known or would leave none. The slots
    /// are those of [`Roller::attack`] under `label`, from number `first` on, which is even.
    #[inline(always)]
    pub fn fire(&self, dice: Keyed, label: Label, first: u32, salvo: Salvo, hp: &mut i32) -> Fired {
        // A negative sum, read as unsigned, is more HP than any ship has.
        let lost = |entries: i32| (entries & !(3 * AND_MORE)) as u32;
        let (mut dice, mut fired, mut left) =
            (dice.under(label.nth(first / 2)), Fired::none_of(salvo), *hp as u32);
        while fired.rest != Salvo::EMPTY {
            let words = dice.stream(Label::TABLE).next_u64();
            let one = i32::from(self.0[fired.rest.kind(0)][(words >> (64 - BUCKET_BITS)) as usize]);
            let both = one
                + i32::from(
                    self.0[fired.rest.kind(1)][(words as u32 >> (32 - BUCKET_BITS)) as usize],
                );
            if lost(both) >= left {
                fired.more *= 4;
                if lost(one) < left {
                    left -= lost(one);
                    fired = Fired {
                        rest: Salvo(fired.rest.0 & !(Salvo::KINDS as u64 - 1)),
                        more: fired.more + (2 * one / AND_MORE) as u32,
                    };
                }
                break;
            }
            left -= lost(both);
            fired = Fired {
                rest: fired.rest.skip(2),
                more: 4 * fired.more + (both + one) as u32 / AND_MORE as u32,
            };
            dice = dice.under(Label::TABLE.nth(1));
        }
        *hp = left as i32;
        fired
    }
}
