//! The colours of a heat map: blue and orange, which stay apart without colour vision. All are
//! light enough to print black figures on.

use crate::{HeatMap, Unit};

pub(crate) type Rgb = [u8; 3];

pub(crate) const LOSES: Rgb = [0xf0, 0xa2, 0x5a];
pub(crate) const EVEN: Rgb = [0xf7, 0xf7, 0xf5];
pub(crate) const WINS: Rgb = [0x6b, 0xa8, 0xdc];
const LONG: Rgb = [0xa9, 0x9b, 0xd0];

/// The colour of each figure in a map.
pub(crate) fn shades(map: &HeatMap) -> impl Fn(f64) -> Rgb + use<> {
    let (unit, most) = (map.unit, map.cells.iter().map(|cell| cell.value).fold(1.0, f64::max));
    move |value| {
        let (end, share) = match unit {
            Unit::Rate => (if value < 0.5 { LOSES } else { WINS }, (2.0 * value - 1.0).abs()),
            _ => (LONG, value / most),
        };
        std::array::from_fn(|at| {
            (f64::from(EVEN[at]) * (1.0 - share) + f64::from(end[at]) * share).round() as u8
        })
    }
}

pub(crate) fn number([red, green, blue]: Rgb) -> u32 {
    u32::from_be_bytes([0, red, green, blue])
}

impl HeatMap {
    /// Each figure's colour, as CSS has it.
    pub fn colours(&self) -> impl Fn(f64) -> String + use<> {
        let shade = shades(self);
        move |figure| format!("#{:06x}", number(shade(figure)))
    }
}
