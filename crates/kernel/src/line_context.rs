//! What a line of a house rule may say and read, which depends on the list that it is in.

/// Whom a line belongs to, and so what its `self` is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineOwner {
    /// A ship that is still in.
    Ship,
    /// A ship that has just been wrecked. The line can read it, but cannot change it.
    Wreck,
    /// No ship. The line has no `self` and no `foe`, so it is about `everyone`.
    Nobody,
}

/// What the lines of one list may say and read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LineContext {
    /// Whom the lines belong to.
    pub owner: LineOwner,
    /// Whether the lines can read `damage`.
    pub reads_damage: bool,
    /// Whether the lines can read `roll`.
    pub reads_roll: bool,
    /// Whether each line is only an amount, with a condition if it needs one.
    pub is_amount: bool,
}

impl LineContext {
    pub(crate) const fn of(owner: LineOwner) -> Self {
        Self { owner, reads_damage: false, reads_roll: false, is_amount: false }
    }

    /// Lists the variables that these lines can read and a policy cannot, apart from those of `each`.
    pub fn extra_variables(self) -> impl Iterator<Item = &'static str> + Clone {
        self.reads_damage.then_some("damage").into_iter().chain(self.reads_roll.then_some("roll"))
    }
}
