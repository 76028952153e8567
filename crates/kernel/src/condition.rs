//! The rows of a game's table of stock conditions, which are those that its own rules inflict.
//!
//! A row says what a condition is called, and whether it has a field, a gauge and an order that
//! mends it. What the condition does to a ship is a rule of its game.

use crate::keyword::Keyword;
use crate::ships::Field;

/// A game's table of stock conditions, which `keywords!` declares and `fields!` gives fields to.
pub trait StockCondition: Keyword {
    /// The field of each condition that lasts, in the table's order.
    const FIELDS: &'static [Option<Field>];

    /// The condition's row in the table.
    fn spec(self) -> &'static ConditionSpec;

    /// The field of a condition that lasts. It panics for one that happens only once.
    #[inline(always)]
    fn field(self) -> Field {
        Self::FIELDS[self.index()].expect("only a lasting condition has a field")
    }

    /// Whether a house rule can read, add to and take from the condition's levels.
    fn has_levels(self) -> bool {
        self.spec().duration == Duration::Levels
    }

    /// Every condition, in the order in which their gauges and orders are listed to users.
    fn in_listed_order() -> Vec<Self> {
        let mut conditions = Self::ALL.to_vec();
        conditions.sort_by_key(|condition| condition.spec().listed);
        conditions
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Duration {
    Once,
    UntilMended,
    Levels,
}

/// One row of a table of stock conditions.
#[derive(Clone, Copy)]
pub struct ConditionSpec {
    /// The rulebook's name for the condition, which replays and counters use.
    pub(crate) title: &'static str,
    duration: Duration,
    /// The gauge that reads the condition, with the singular and plural for a replay's status line.
    pub(crate) gauge: Option<(&'static str, [&'static str; 2])>,
    /// The crew's order that removes one level, with what a replay says that the crew does.
    pub(crate) mending: Option<(&'static str, &'static str)>,
    in_first_block: bool,
    listed: u8,
}

impl ConditionSpec {
    /// A condition that happens once, and has no field.
    pub(crate) const fn once(title: &'static str) -> Self {
        let (gauge, mending) = (None, None);
        Self {
            title,
            duration: Duration::Once,
            gauge,
            mending,
            in_first_block: false,
            listed: u8::MAX,
        }
    }

    /// A condition that a ship either has or lacks. Its field is 1 or 0.
    pub(crate) const fn until_mended(title: &'static str) -> Self {
        Self { duration: Duration::UntilMended, ..Self::once(title) }
    }

    /// A condition that a ship has any number of levels of. Its field counts them.
    pub(crate) const fn with_levels(title: &'static str) -> Self {
        Self { duration: Duration::Levels, ..Self::once(title) }
    }

    /// Gives the levels a gauge. For a condition with no levels, `name` is one of the game's own gauges.
    pub(crate) const fn gauge(self, name: &'static str, nouns: [&'static str; 2]) -> Self {
        Self { gauge: Some((name, nouns)), ..self }
    }

    pub(crate) const fn mended_by(self, order: &'static str, description: &'static str) -> Self {
        Self { mending: Some((order, description)), ..self }
    }

    /// Puts the field among the first eight, which a fleet always loads into columns.
    pub(crate) const fn in_first_block(self) -> Self {
        Self { in_first_block: true, ..self }
    }

    /// Sets where the condition's gauge and order are listed. Without this, they come last.
    pub(crate) const fn listed(self, position: u8) -> Self {
        Self { listed: position, ..self }
    }

    /// Numbers the fields of a table's lasting conditions from `next`, starting with those that
    /// belong in the first block. Returns them, and the first number that is left over.
    pub(crate) const fn assign_fields<const N: usize>(
        table: &[Self],
        mut next: usize,
    ) -> ([Option<Field>; N], usize) {
        let (mut fields, mut step) = ([None; N], 0);
        while step < 2 * N {
            let (row, is_first_pass) = (&table[step % N], step < N);
            if !matches!(row.duration, Duration::Once) && row.in_first_block == is_first_pass {
                assert!(!is_first_pass || next < crate::lanes::BLOCK, "the first block is full");
                fields[step % N] = Some(Field(next));
                next += 1;
            }
            step += 1;
        }
        (fields, next)
    }
}

/// Declares and numbers the fields that every ship of a game has: some for the first block, one for
/// each lasting condition, and then the rest. `FIELD_COUNT` is how many that makes.
macro_rules! fields {
    (
        after $last_shared:ident;
        first_block { $($(#[$about_first:meta])* $first:ident,)+ }
        conditions $conditions:ty;
        rest { $($(#[$about_rest:meta])* $rest:ident,)+ }
    ) => {
        $crate::ships::numbered_fields!($last_shared.0 + 1, AFTER_FIRST: $($(#[$about_first])* $first,)+);
        const CONDITIONS: ([Option<$crate::ships::Field>; <$conditions>::ROWS.len()], usize) =
            $crate::condition::ConditionSpec::assign_fields(<$conditions>::ROWS, AFTER_FIRST);
        $crate::ships::numbered_fields!(CONDITIONS.1, FIELD_COUNT: $($(#[$about_rest])* $rest,)+);

        impl $crate::condition::StockCondition for $conditions {
            const FIELDS: &'static [Option<$crate::ships::Field>] = &CONDITIONS.0;

            fn spec(self) -> &'static $crate::condition::ConditionSpec {
                self.row()
            }
        }
    };
}
pub(crate) use fields;
