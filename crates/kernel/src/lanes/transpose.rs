//! Transposes rows into columns and back. A row belongs to one lane, and may lie anywhere in memory.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::column::Col;
use super::width::{Lanes, MAX_LANES};

/// How many numbers of a row move together.
pub(crate) const BLOCK: usize = 8;

pub(crate) type Block<L> = [<L as Lanes>::Cell; BLOCK];

/// A strip is 128 bits of a row or a column.
type Strip<L> = <<L as Lanes>::Vector as SimdBase<<L as ExtractToken>::S>>::Block;

/// Iterates over the first lane of each strip of a column that has a lane whose bit is set in `wanted`.
#[inline(always)]
fn wanted_strips<L: Lanes>(mut wanted: u64) -> impl Iterator<Item = usize> {
    let side = Strip::<L>::LEN;
    std::iter::from_fn(move || {
        let first = wanted.trailing_zeros() as usize % L::COUNT / side * side;
        let strip = (wanted != 0).then_some(first);
        wanted &= !(((1 << side) - 1) << first);
        strip
    })
}

/// Fills `columns`, at least in the lanes whose bit is set in `wanted`. `rows` has each lane's index in `blocks`.
#[simd]
pub(crate) fn gather<L: Lanes>(
    lanes: L,
    wanted: u64,
    blocks: &[Block<L>],
    rows: &[u32; MAX_LANES],
    columns: &mut [Col<L>; BLOCK],
) {
    let side = Strip::<L>::LEN;
    if L::COUNT < side {
        return columns
            .iter_mut()
            .zip(blocks[rows[0] as usize])
            .for_each(|(to, cell)| to.0.as_mut()[0] = cell);
    }
    for first in wanted_strips::<L>(wanted) {
        for part in (0..BLOCK).step_by(side) {
            let mut square = [Strip::<L>::splat(lanes.token(), L::cell(0)); BLOCK];
            for lane in 0..side {
                let row = &blocks[rows[first + lane] as usize][part..part + side];
                square[lane] = SimdBase::from_slice(lanes.token(), row);
            }
            square = transposed::<L>(square);
            for at in 0..side {
                square[at].store_slice(&mut columns[part + at].0.as_mut()[first..][..side]);
            }
        }
    }
}

/// Writes `columns` back to their rows. It may also write the rows of lanes that are not `wanted`.
#[simd]
pub(crate) fn scatter<L: Lanes>(
    lanes: L,
    wanted: u64,
    blocks: &mut [Block<L>],
    rows: &[u32; MAX_LANES],
    columns: &[Col<L>; BLOCK],
) {
    let side = Strip::<L>::LEN;
    if L::COUNT < side {
        return blocks[rows[0] as usize] = columns.map(|column| column.0.as_ref()[0]);
    }
    for first in wanted_strips::<L>(wanted) {
        for part in (0..BLOCK).step_by(side) {
            let mut square = [Strip::<L>::splat(lanes.token(), L::cell(0)); BLOCK];
            for at in 0..side {
                let strip = &columns[part + at].0.as_ref()[first..][..side];
                square[at] = SimdBase::from_slice(lanes.token(), strip);
            }
            square = transposed::<L>(square);
            for lane in 0..side {
                square[lane].store_slice(&mut blocks[rows[first + lane] as usize][part..][..side]);
            }
        }
    }
}

/// Transposes a square whose side is 2 to the power n, by n perfect shuffles.
#[inline(always)]
fn transposed<L: Lanes>(mut square: [Strip<L>; BLOCK]) -> [Strip<L>; BLOCK] {
    let half = Strip::<L>::LEN / 2;
    for _ in 0..Strip::<L>::LEN.ilog2() {
        let before = square;
        for pair in 0..half {
            (square[2 * pair], square[2 * pair + 1]) = before[pair].interleave(before[pair + half]);
        }
    }
    square
}
