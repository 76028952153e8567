//! Dice that a test controls or watches.

use std::cell::RefCell;
use std::collections::VecDeque;

use super::roll::Roll;
use super::roll_mode::RollMode;

/// One scripted roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScriptedRoll {
    /// One d20. Ties, for initiative and for the weakest enemy, go to whoever is listed first.
    D20(i32),
    /// Two d20s with Advantage.
    Advantage(i32, i32),
    /// Two d20s with Disadvantage.
    Disadvantage(i32, i32),
    /// What some dice show together, before any flat bonus.
    Sum(i32),
    /// One of several things, counted from 0. A choice among just one thing takes no throw.
    Pick(u32),
}

/// The random bits that one roll used. Two rolls that have the same draw are not independent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Draw {
    /// A random word. No two dice keys give the same word.
    Word(u32),
    /// The bits that a d20 left unused of this word.
    Leftover(u32),
}

/// Notes the draw of every roll in one duel, and can also say what each roll shows.
#[derive(Debug)]
pub struct Script {
    rolls: Option<RefCell<VecDeque<ScriptedRoll>>>,
    draws: RefCell<Vec<Draw>>,
}

impl Script {
    /// A script of a duel's rolls, in order. It panics if the rules ask for another kind of roll than the next.
    pub fn new(rolls: impl IntoIterator<Item = ScriptedRoll>) -> Self {
        Self { rolls: Some(RefCell::new(rolls.into_iter().collect())), ..Self::watching() }
    }

    /// A script that leaves the dice random, and only notes their draws.
    pub fn watching() -> Self {
        Self { rolls: None, draws: RefCell::default() }
    }

    /// The throws that no rule asked for.
    pub fn left_over(&self) -> Vec<ScriptedRoll> {
        self.rolls.iter().flat_map(|rolls| rolls.borrow().clone()).collect()
    }

    /// The draw of each roll so far, in order.
    pub fn draws(&self) -> Vec<Draw> {
        self.draws.borrow().clone()
    }

    #[cold]
    #[inline(never)]
    pub(super) fn note(&self, draw: Draw) -> &Self {
        self.draws.borrow_mut().push(draw);
        self
    }

    /// Reads the next throw. It returns `None` only for a script that is just watching.
    fn next<T>(&self, wanted: &str, read: impl FnOnce(ScriptedRoll) -> Option<T>) -> Option<T> {
        let scripted = self.rolls.as_ref()?.borrow_mut().pop_front();
        scripted.and_then(read).or_else(|| {
            panic!(
                "the rules roll {wanted}, but the script has {scripted:?}, then {:?}",
                self.left_over()
            )
        })
    }

    /// Dice that can only show 0 take no throw.
    #[cold]
    pub(super) fn sum(&self, roll: &Roll, critical: bool) -> Option<i32> {
        self.rolls.as_ref()?;
        roll.sum_if_dice_show(critical, 0).or_else(|| {
            self.next("a Sum that the dice can show", |scripted| match scripted {
                ScriptedRoll::Sum(shown) => roll.sum_if_dice_show(critical, shown),
                _ => None,
            })
        })
    }

    #[cold]
    pub(super) fn d20s(&self, mode: RollMode) -> Option<[i32; 2]> {
        self.next(&format!("a d20 ({mode:?})"), |scripted| match (mode, scripted) {
            (RollMode::Plain, ScriptedRoll::D20(face)) => Some([face; 2]),
            (RollMode::Advantage, ScriptedRoll::Advantage(first, second))
            | (RollMode::Disadvantage, ScriptedRoll::Disadvantage(first, second)) => {
                Some([first, second])
            }
            _ => None,
        })
    }

    #[cold]
    pub(super) fn pick(&self, count: u32) -> Option<u32> {
        if count == 1 {
            return Some(0);
        }
        self.next(&format!("a Pick below {count}"), |scripted| match scripted {
            ScriptedRoll::Pick(picked) if picked < count => Some(picked),
            _ => None,
        })
    }
}
