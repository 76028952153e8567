//! The hot loop of both games: a few shots at one ship, each of which is one look in a table.
//!
//! The tables hold no rules of their own. Each is filled in by asking a game's rules what an
//! attack would do, and sends any shot that does more than take HP back to those rules.

use rand::Rng;

use super::{Aim, Attack, Keyed, Label, Roll, Roller};

const SHOT_BITS: u32 = 4;
const BUCKET_BITS: u32 = 11;
const BUCKETS: usize = 1 << BUCKET_BITS;

/// Some shots in order, each one of a few kinds that the game numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Salvo(u64);

impl Salvo {
    /// The shots fill a word from the bottom, under a 1 that marks their end.
    pub const EMPTY: Self = Self(1);
    pub const KINDS: usize = 1 << SHOT_BITS;
    pub const MOST: u32 = u64::BITS / SHOT_BITS - 1;

    /// With one more shot at the end, if it fits.
    #[inline(always)]
    pub fn then(self, kind: usize) -> Option<Self> {
        let end = self.0.ilog2();
        (kind < Self::KINDS && self.len() < Self::MOST)
            .then(|| Self(self.0 ^ 1 << end | ((Self::KINDS | kind) as u64) << end))
    }

    /// With one more shot at the front. It must fit.
    #[inline(always)]
    pub fn after(self, kind: usize) -> Self {
        Self(self.0 << SHOT_BITS | kind as u64)
    }

    #[inline(always)]
    pub fn len(self) -> u32 {
        self.0.ilog2() / SHOT_BITS
    }

    #[inline(always)]
    pub fn kind(self, at: u32) -> usize {
        (self.0 >> (SHOT_BITS * at)) as usize % Self::KINDS
    }

    #[inline(always)]
    pub fn rest(self) -> Self {
        Self(self.0 >> SHOT_BITS)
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
    /// The shots that it did not fire. The first of them needs the rules.
    pub rest: Salvo,
    /// A bit for each shot that it fired, the last lowest: whether something more follows.
    more: u32,
}

impl Fired {
    #[inline(always)]
    pub fn none_of(salvo: Salvo) -> Self {
        Self { rest: salvo, more: 0 }
    }

    #[inline(always)]
    pub fn is_all(self) -> bool {
        (self.rest.0 | u64::from(self.more) << 1) == Salvo::EMPTY.0
    }

    /// The shots of `salvo` from which something more follows, by their places in it.
    #[inline(always)]
    pub fn eventful(mut self, salvo: Salvo) -> impl Iterator<Item = u32> {
        std::iter::from_fn(move || {
            let bit = self.more.checked_ilog2()?;
            self.more ^= 1 << bit;
            Some(salvo.len() - self.rest.len() - 1 - bit)
        })
    }
}

/// Any other entry is twice the HP lost, plus 1 if something more follows.
const UNKNOWN: i16 = -1;

/// What each kind of shot does to one kind of target, for the leading bits of its word.
pub(crate) struct Foregone(Box<[[i16; BUCKETS]; Salvo::KINDS]>);

impl Foregone {
    /// It knows nothing until it is told.
    pub fn new() -> Self {
        let entries = vec![[UNKNOWN; BUCKETS]; Salvo::KINDS].into_boxed_slice();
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
        let Some(entries) = self.0.get_mut(kind) else { return };
        let mut at_end = at_bucket(0);
        for (bucket, entry) in entries.iter_mut().enumerate() {
            let at_start = std::mem::replace(&mut at_end, at_bucket(bucket + 1));
            let known = at_start
                .1
                .filter(|_| at_start == at_end)
                .map(|harm| 2 * harm.hp + i32::from(harm.and_more));
            *entry = known.and_then(|known| known.try_into().ok()).unwrap_or(UNKNOWN);
        }
    }

    /// Takes each shot's damage off `hp`, until one is not known or would leave none. The shots are
    /// those of [`Roller::attack`] from number `first` on.
    #[inline(always)]
    pub fn fire(&self, dice: Keyed, label: Label, first: u32, salvo: Salvo, hp: &mut i32) -> Fired {
        let (mut dice, mut skip) = (dice.under(label.nth(first / 2)), first % 2 == 1);
        let mut fired = Fired::none_of(salvo);
        // Says whether there is a next shot to go on to.
        let mut shoot = |bucket: u64| {
            let entry = i32::from(self.0[fired.rest.kind(0)][bucket as usize]);
            // A negative entry, read as unsigned, is more HP than any ship has.
            let lost = entry as u32 >> 1;
            if lost >= *hp as u32 {
                return false;
            }
            *hp -= lost as i32;
            fired = Fired { rest: fired.rest.rest(), more: 2 * fired.more + (entry as u32 & 1) };
            fired.rest != Salvo::EMPTY
        };
        let mut going = salvo != Salvo::EMPTY;
        while going {
            let words = dice.stream(Label::TABLE).next_u64();
            dice = dice.under(Label::TABLE.nth(1));
            going = (std::mem::take(&mut skip) || shoot(words >> (64 - BUCKET_BITS)))
                && shoot(u64::from(words as u32 >> (32 - BUCKET_BITS)));
        }
        fired
    }
}
