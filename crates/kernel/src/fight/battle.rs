//! What a game must give for its duels to be fought.

use super::field::{Field, HP};
use crate::dice::Stream;
use crate::house::{House, Traits};
use crate::lanes::BLOCK;
use crate::narrator::Narrator;
use crate::policy::{Language, Target};
use crate::seating::Seating;

/// One game's matchup, with all that can be worked out before its first duel.
pub(crate) trait Battle: Sized + Send + Sync {
    type Language: Language;
    /// One kind of ship under its policy.
    type Plan: AsRef<Outfit>;
    /// What is too ragged about a ship to keep in fields, such as the HP of each hand.
    type Hold;
    /// Its measure of the damage that a wreck had no HP left for.
    const OVERKILL: usize;

    fn seating(&self) -> &Seating<'_>;
    fn house(&self) -> &House<Self::Language>;
    /// By kind.
    fn plans(&self) -> &[Self::Plan];
    /// The size of the largest number that the rules start from. It chooses the lanes.
    fn largest(&self) -> i64;
    /// Empty for a game with no positions.
    fn start_ranges(&self) -> &[u32];

    /// Takes all the memory that a ship can need.
    fn hold(plan: &Self::Plan) -> Self::Hold;
    /// Makes a hold ready for a new duel. `told` is the ship's seat, and who to tell.
    fn launch(
        plan: &Self::Plan,
        hold: &mut Self::Hold,
        dice: Stream,
        told: (usize, Option<&Narrator>),
    );
    fn traits(plan: &Self::Plan) -> &Traits;
    fn officer(plan: &Self::Plan, officer: usize) -> &str;
}

/// One of a ship's places in the order of initiative.
pub(crate) struct Turn {
    pub initiative: i32,
    /// As in "initiative for the crew of ...".
    pub part: &'static str,
    pub officer: Option<usize>,
    /// Whether it seldom needs more than the first block of fields.
    pub light: bool,
}

/// A kind of ship's fields and turns.
pub(crate) struct Outfit {
    /// What each field that lasts from turn to turn starts at.
    pub fresh: Vec<i64>,
    /// How many more there are, which last for one turn.
    scratch: usize,
    pub turns: Vec<Turn>,
    /// About how many bytes its hold takes.
    pub hold_bytes: usize,
    pub full_hp: i32,
    pub target: Target,
}

impl Outfit {
    /// Every ship of a matchup has the same first fields. Those that are not `given`, by the game or by
    /// its house rules, start at 0.
    pub fn new<L: Language>(
        house: &House<L>,
        (full_hp, traits): (i32, &Traits),
        target: Target,
        given: &[(Field, i64)],
        hold_bytes: usize,
    ) -> Self {
        let mut fresh = vec![0; house.fields()];
        given.iter().for_each(|&(field, value)| fresh[field.0] = value);
        house.start(traits, &mut fresh);
        Self { fresh, scratch: 0, turns: Vec::new(), hold_bytes, full_hp, target }
    }

    pub fn field(&mut self, fresh: i64) -> Field {
        assert_eq!(self.scratch, 0, "fields that last come first");
        self.fresh.push(fresh);
        Field(self.fresh.len() - 1)
    }

    /// A field that the rules clear before they use it. Unless it `lasts`, no scheduler moves it.
    pub fn scratch(&mut self, lasts: bool) -> Field {
        if lasts {
            return self.field(0);
        }
        self.scratch += 1;
        Field(self.fields() - 1)
    }

    pub fn fields(&self) -> usize {
        self.fresh.len() + self.scratch
    }

    pub fn blocks(&self) -> usize {
        self.fresh.len().div_ceil(BLOCK)
    }

    pub(super) fn columns(&self) -> usize {
        self.fields().next_multiple_of(BLOCK)
    }

    pub fn starts_out(&self) -> bool {
        self.fresh[HP.0] == 0
    }
}

/// The size of the largest of some numbers, of any types.
macro_rules! largest {
    ($($number:expr),+ $(,)?) => { 0_i64 $(.max(i64::from($number).abs()))+ };
}
pub(crate) use largest;
