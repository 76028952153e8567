//! Dice that are written out beforehand, to test a rule.

use std::cell::RefCell;
use std::collections::VecDeque;

use super::edges::Edge;
use super::roll::Roll;

/// One scripted roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Throw {
    /// A plain d20. Ties, for initiative and for Weakest, go to whoever is listed first.
    D20(i32),
    /// Two d20s with Advantage.
    Advantage(i32, i32),
    /// Two d20s with Disadvantage.
    Disadvantage(i32, i32),
    /// What some dice show together, before any flat bonus.
    Sum(i32),
    /// One of several things, counted from 0. There is no throw for a choice of one.
    Pick(u32),
}

/// The rolls of a whole duel, in order. It panics when the rules ask for another kind of roll
/// than the one that is next.
#[derive(Debug)]
pub struct Script(RefCell<VecDeque<Throw>>);

impl Script {
    /// A script of these throws.
    pub fn new(throws: impl IntoIterator<Item = Throw>) -> Self {
        Self(RefCell::new(throws.into_iter().collect()))
    }

    /// The throws that nothing asked for.
    pub fn left_over(&self) -> Vec<Throw> {
        self.0.borrow().iter().copied().collect()
    }

    fn throw<T>(&self, wanted: &str, read: impl FnOnce(Throw) -> Option<T>) -> T {
        let throw = self.0.borrow_mut().pop_front();
        throw.and_then(read).unwrap_or_else(|| {
            panic!(
                "the rules roll {wanted}, but the script has {throw:?}, then {:?}",
                self.left_over()
            )
        })
    }

    pub(super) fn sum(&self, roll: &Roll, critical: bool) -> i32 {
        roll.with_dice(critical, 0).unwrap_or_else(|| {
            self.throw("a Sum that the dice can show", |throw| match throw {
                Throw::Sum(shown) => roll.with_dice(critical, shown),
                _ => None,
            })
        })
    }

    pub(super) fn d20s(&self, edge: Edge) -> [i32; 2] {
        self.throw(&format!("a d20 ({edge:?})"), |throw| match (edge, throw) {
            (Edge::Plain, Throw::D20(face)) => Some([face; 2]),
            (Edge::Advantage, Throw::Advantage(first, second))
            | (Edge::Disadvantage, Throw::Disadvantage(first, second)) => Some([first, second]),
            _ => None,
        })
    }

    pub(super) fn pick(&self, count: u32) -> u32 {
        if count == 1 {
            return 0;
        }
        self.throw(&format!("a Pick below {count}"), |throw| match throw {
            Throw::Pick(picked) if picked < count => Some(picked),
            _ => None,
        })
    }
}
