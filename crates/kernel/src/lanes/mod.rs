//! Lanes: every number of a fight is a column with an entry for each of several duels, and every
//! `if` is a mask.
//!
//! Each operation here compiles to an instruction or two, but only if it is inlined into a `#[simd]`
//! function. In any other function, each vector instruction becomes a call.

mod column;
mod mask;
mod transpose;
mod width;
mod words;

pub(crate) use column::{Col, Operand};
pub(crate) use mask::Mask;
pub(crate) use transpose::{BLOCK, Block, gather, scatter};
pub(crate) use width::{Lanes, MAX_LANES, Narrow, Short, Single, Wide};
pub(crate) use words::WordCol;
