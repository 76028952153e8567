//! The places where the shared code calls into a game's own rules.

use super::matchup::MatchupData;
use super::state::Fight;
use crate::dice::{LaneDice, Stream};
use crate::lanes::{Col, Lanes, Mask};
use crate::policy::Language;
use crate::ships::Party;

pub(crate) type OwnGauge<M> = <<M as MatchupData>::Language as Language>::Gauge;
pub(crate) type Condition<M> = <<M as MatchupData>::Language as Language>::Condition;

/// A game's own rules. `impl_rules!` forwards each of these to the game's method of the same name.
pub(crate) trait Rules: MatchupData {
    /// What a crew's order comes to aboard one ship.
    type Task;

    /// Plays one of the acting ship's turns. `turn` is an index into them, and 0 is the pilot's.
    fn take_turn<L: Lanes>(fight: &mut Fight<L, Self>, on: Mask<L>, turn: usize);

    /// Applies the game's rules for the end of a turn, which hold even if that turn was cut short.
    fn end_turn<L: Lanes>(fight: &mut Fight<L, Self>, on: Mask<L>);

    /// Applies the game's rules for the end of a round.
    fn end_round<L: Lanes>(fight: &mut Fight<L, Self>, on: Mask<L>);

    /// Carries out a task while it is legal, up to `most` times, for a crew that has `actions` left.
    /// Returns the actions that it spent.
    fn take_task<L: Lanes>(
        fight: &mut Fight<L, Self>,
        on: Mask<L>,
        task: &Self::Task,
        most: Col<L>,
        actions: Col<L>,
    ) -> Col<L>;

    fn speed<L: Lanes>(fight: &Fight<L, Self>, party: Party) -> Col<L>;

    fn ac<L: Lanes>(fight: &Fight<L, Self>, party: Party) -> Col<L>;

    fn own_gauge<L: Lanes>(
        fight: &Fight<L, Self>,
        on: Mask<L>,
        party: Party,
        gauge: OwnGauge<Self>,
    ) -> Col<L>;

    /// Gives a ship a stock condition, as the game's own rules would. `levels` is ignored for a
    /// condition that has none.
    fn inflict<L: Lanes>(
        fight: &mut Fight<L, Self>,
        on: Mask<L>,
        party: Party,
        condition: Condition<Self>,
        levels: Col<L>,
        dice: &LaneDice<L>,
    );

    /// Kills a random living hand.
    fn lose_a_hand<L: Lanes>(
        fight: &mut Fight<L, Self>,
        lane: usize,
        party: Party,
        dice: &mut Stream,
    );

    /// Describes the acting ship's conditions, for the status line of a replay.
    fn status<L: Lanes>(fight: &Fight<L, Self>) -> String;
}

/// Implements [`Rules`] for a game's matchup. A game writes its rules as methods of `Fight`, and Rust
/// has no bound for "`Fight` has these methods at every width", so each one is forwarded.
macro_rules! impl_rules {
    ($matchup:ty, $task:ty) => {
        const _: () = {
            use $crate::dice::{LaneDice, Stream};
            use $crate::fight::{Fight, MatchupData, Rules};
            use $crate::lanes::{Col, Lanes, Mask};
            use $crate::policy::Language;
            use $crate::ships::Party;

            impl Rules for $matchup {
                type Task = $task;
                impl_rules!(@ mut take_turn(on: Mask<L>, turn: usize));
                impl_rules!(@ mut end_turn(on: Mask<L>));
                impl_rules!(@ mut end_round(on: Mask<L>));
                impl_rules!(@ mut take_task(on: Mask<L>, task: &$task, most: Col<L>, actions: Col<L>) -> Col<L>);
                impl_rules!(@ ref speed(party: Party) -> Col<L>);
                impl_rules!(@ ref ac(party: Party) -> Col<L>);
                impl_rules!(@ ref own_gauge(
                    on: Mask<L>, party: Party, gauge: <<Self as MatchupData>::Language as Language>::Gauge
                ) -> Col<L>);
                impl_rules!(@ mut inflict(
                    on: Mask<L>, party: Party, condition: <<Self as MatchupData>::Language as Language>::Condition,
                    levels: Col<L>, dice: &LaneDice<L>
                ));
                impl_rules!(@ mut lose_a_hand(lane: usize, party: Party, dice: &mut Stream));
                impl_rules!(@ ref status() -> String);
            }
        };
    };
    (@ mut $name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)?) => {
        #[inline(always)]
        fn $name<L: Lanes>(fight: &mut Fight<L, Self>, $($argument: $type),*) $(-> $result)? {
            fight.$name($($argument),*)
        }
    };
    (@ ref $name:ident($($argument:ident: $type:ty),*) -> $result:ty) => {
        #[inline(always)]
        fn $name<L: Lanes>(fight: &Fight<L, Self>, $($argument: $type),*) -> $result {
            fight.$name($($argument),*)
        }
    };
}
pub(crate) use impl_rules;
