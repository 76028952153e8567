//! What a crew's orders come to aboard one ship.

use super::battery::{MountSet, ShotChoice};
use crate::ships::Field;

/// A crew's order, or the part of it that concerns some of the ship's mounts.
pub(super) enum Task {
    /// `battery` is an index into the ship's batteries.
    Fire {
        battery: usize,
        shot: ShotChoice,
        guns: MountSet,
        at_crew: bool,
    },
    /// A named gunner fires their own gun.
    FireOwnGun {
        shot: ShotChoice,
        at_crew: bool,
    },
    Help,
    CaptainsHelp,
    Reload(MountSet),
    /// These guns each need several `actions`, and each has a field that counts those it has had.
    ReloadSlowly {
        actions: u32,
        guns: Vec<(MountSet, Field)>,
    },
    FixGun(MountSet),
    Repair,
    LightLamp {
        range: u32,
        lamps: MountSet,
    },
    Cast,
}
