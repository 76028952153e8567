//! The colours of a heat map: blue and orange, which stay apart without colour vision. All are
//! light enough to print black figures on.

use crate::{HeatMap, Unit};

pub(crate) type Rgb = [u8; 3];

pub(crate) const LOSES: Rgb = [0xf0, 0xa2, 0x5a];
pub(crate) const EVEN: Rgb = [0xf7, 0xf7, 0xf5];
pub(crate) const WINS: Rgb = [0x6b, 0xa8, 0xdc];
const HIGH_AMOUNT: Rgb = [0xa9, 0x9b, 0xd0];

/// Returns a function from a value in the map to its colour.
pub(crate) fn colour_scale(map: &HeatMap) -> impl Fn(f64) -> Rgb + use<> {
    let (unit, max) = (map.unit, map.cells.iter().map(|cell| cell.value).fold(1.0, f64::max));
    move |value| {
        let (end, share) = match unit {
            Unit::Rate => (if value < 0.5 { LOSES } else { WINS }, (2.0 * value - 1.0).abs()),
            _ => (HIGH_AMOUNT, value / max),
        };
        std::array::from_fn(|index| {
            (f64::from(EVEN[index]) * (1.0 - share) + f64::from(end[index]) * share).round() as u8
        })
    }
}

pub(crate) fn packed([red, green, blue]: Rgb) -> u32 {
    u32::from_be_bytes([0, red, green, blue])
}

impl HeatMap {
    /// Returns a function from a value in the map to its CSS colour.
    pub fn colours(&self) -> impl Fn(f64) -> String + use<> {
        let shade = colour_scale(self);
        move |figure| format!("#{:06x}", packed(shade(figure)))
    }
}
