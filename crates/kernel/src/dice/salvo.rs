//! The hot loop of both games: a few shots at one ship, each of which is one look in a table.
//!
//! The tables hold no rules of their own. Each is filled in by asking a game's rules what an
//! attack would do, and sends any shot that does more than take HP back to those rules.

use rand::Rng;

use super::table::{BUCKET_BITS, BUCKETS};
use super::{Aim, Attack, Keyed, Label, Roll, Roller};

const SHOT_BITS: u32 = 4;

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
    pub fn first(self) -> usize {
        self.0 as usize % Self::KINDS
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

/// Where the hot loop gave up.
#[derive(Clone, Copy)]
pub(crate) struct Pause {
    /// The shot that needs the rules, and all after it.
    pub salvo: Salvo,
    entry: i32,
}

impl Pause {
    /// Leaves the first shot, if there is one, to the rules.
    #[inline(always)]
    pub fn at_once(salvo: Salvo) -> Result<(), Self> {
        if salvo == Salvo::EMPTY { Ok(()) } else { Err(Self { salvo, entry: UNKNOWN }) }
    }

    /// What that shot does, unless it must be rolled in full to find out.
    #[inline(always)]
    pub fn harm(self) -> Option<Harm> {
        (self.entry != UNKNOWN)
            .then_some(Harm { hp: self.entry.max(-2 - self.entry), and_more: self.entry < 0 })
    }
}

/// An entry is the HP lost; or this; or, where more follows, -2 less the HP lost.
const UNKNOWN: i32 = -1;

/// What each kind of shot does to one kind of target, for the leading bits of its word.
pub(crate) struct Foregone(Box<[[i16; BUCKETS]; Salvo::KINDS]>);

impl Foregone {
    /// It knows nothing until it is told.
    pub fn new() -> Self {
        let entries = vec![[UNKNOWN as i16; BUCKETS]; Salvo::KINDS].into_boxed_slice();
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
                .map(|harm| if harm.and_more { -2 - harm.hp } else { harm.hp });
            *entry = known.and_then(|known| known.try_into().ok()).unwrap_or(UNKNOWN as i16);
        }
    }

    /// Takes each shot's damage off `hp`, until one would do more than that or leave none. The
    /// shots are those of [`Roller::attack`] from number `first` on.
    #[inline(always)]
    pub fn fire(
        &self,
        dice: Keyed,
        label: Label,
        first: u32,
        mut salvo: Salvo,
        hp: &mut i32,
    ) -> Result<(), Pause> {
        let (mut dice, mut skip) = (dice.under(label.nth(first / 2)), first % 2 == 1);
        let mut shoot = |salvo: Salvo, bucket: u64| {
            let entry = i32::from(self.0[salvo.first()][bucket as usize]);
            // A negative entry, read as unsigned, is more HP than any ship has.
            if entry as u32 >= *hp as u32 {
                return Err(Pause { salvo, entry });
            }
            *hp -= entry;
            Ok(salvo.rest())
        };
        while salvo != Salvo::EMPTY {
            let words = dice.stream(Label::TABLE).next_u64();
            dice = dice.under(Label::TABLE.nth(1));
            if !std::mem::take(&mut skip) {
                salvo = shoot(salvo, words >> (64 - BUCKET_BITS))?;
                if salvo == Salvo::EMPTY {
                    break;
                }
            }
            salvo = shoot(salvo, u64::from(words as u32 >> (32 - BUCKET_BITS)))?;
        }
        Ok(())
    }
}
