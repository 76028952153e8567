//! The data that a ruleset prepares for a matchup, before its first duel.

use crate::counter::{CommonCounter, Counter};
use crate::dice::Stream;
use crate::house::ShipHouseKeys;
use crate::narrator::Narrator;
use crate::policy::Language;
use crate::setup::Setup;
use crate::ships::ShipLayout;

/// One ruleset's matchup, with all that can be worked out before the first duel.
pub(crate) trait MatchupData: Sized + Send + Sync {
    type Language: Language;
    type Template: ShipTemplate;
    /// Where the counters that every ruleset has stand among this one's.
    const COMMON_COUNTERS: Counter<CommonCounter>;

    fn setup(&self) -> &Setup<'_, Self::Language, Self::Template>;

    /// The magnitude of the largest number that the rules put in a column. It chooses the lanes' width.
    /// A number that grows during a fight is left out, and goes through `check_overflow` instead.
    fn largest(&self) -> i64;

    /// The distances at which a duel can start. A game with no positions has none.
    fn start_ranges(&self) -> &[u32] {
        &[]
    }

    /// Whether the ruleset itself makes a ship immune to a type of damage.
    fn is_immune(&self, _ship: &Self::Template, _damage_type: &str) -> bool {
        false
    }

    /// The layout of each squadron.
    fn layouts(&self) -> impl Iterator<Item = &ShipLayout> + Clone {
        self.setup().templates.iter().map(ShipTemplate::layout)
    }
}

/// All that the ships of one squadron share: their stats, their fields and their compiled policy.
pub(crate) trait ShipTemplate {
    /// The state of one ship that does not fit in columns, such as the HP of each hand.
    type ScalarState;
    /// About how many bytes of scalar state each hand takes.
    const BYTES_PER_HAND: usize;

    fn layout(&self) -> &ShipLayout;
    fn house_keys(&self) -> &ShipHouseKeys;
    fn officer_name(&self, officer: usize) -> &str;
    /// Allocates all the memory that one ship's scalar state can need.
    fn new_state(&self) -> Self::ScalarState;
    /// Makes the scalar state of the ship in `seat` ready for a new duel.
    fn reset_state(
        &self,
        state: &mut Self::ScalarState,
        dice: Stream,
        seat: usize,
        narrator: Option<&Narrator>,
    );
}

/// The largest magnitude among some numbers, which may be of different types.
macro_rules! largest {
    ($($number:expr),+ $(,)?) => { 0_i64 $(.max(i64::from($number).abs()))+ };
}
pub(crate) use largest;
