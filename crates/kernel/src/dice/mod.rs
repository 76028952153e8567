//! Dice: their notation, the tables that roll a whole sum in one draw, and where draws come from.

mod attack;
mod d20;
mod keyed;
mod notation;
mod salvo;
mod script;
mod table;
mod weights;

pub use attack::{Aim, Attack, Strike};
pub(crate) use d20::Check;
pub use d20::Edge;
pub use keyed::{Keyed, Label};
pub use notation::{Dice, DiceError};
pub(crate) use salvo::{Fired, Foregone, Harm, Next, Salvo};
pub use script::{Script, Throw};
pub use table::Roll;
pub use weights::Weights;

/// The source of one duel's dice.
pub trait Roller: Copy {
    /// The dice for one purpose.
    type Stream: Stream;

    /// Dice that depend on nothing but the duel and this label.
    fn stream(self, label: Label) -> Self::Stream;

    /// These dice, with `label` added to every label from now on.
    fn under(self, label: Label) -> Self;

    /// The `nth` of a run of attacks under one label. Each draw serves two.
    fn attack(self, label: Label, nth: u32, aim: &Aim, damage: &Roll) -> Attack;

    /// These dice as random words, unless they are scripted.
    fn keyed(self) -> Option<Keyed>;
}

/// A run of rolls.
pub trait Stream {
    /// Two d20s, of which a plain roll uses only the first.
    fn d20s(&mut self, edge: Edge) -> [i32; 2];

    /// For each of one or two rollers, a d20 and a word to break ties with: the lower goes first.
    fn initiative<const N: usize>(&mut self) -> [(i32, u32); N];

    /// An attack roll together with its damage.
    fn attack(&mut self, aim: &Aim, damage: &Roll) -> Attack;

    /// A sum of dice, with the dice doubled if it is `critical`. It is never below 0.
    fn roll(&mut self, roll: &Roll, critical: bool) -> i32;

    /// A number from 0 to `count` - 1, each as likely as the others.
    fn pick(&mut self, count: u32) -> u32;

    /// The d20 that is kept.
    #[inline(always)]
    fn d20(&mut self, edge: Edge) -> i32 {
        edge.keep(self.d20s(edge))
    }
}
