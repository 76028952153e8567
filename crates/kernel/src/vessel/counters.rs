//! What `duel` counts in a vessel fight.

use std::sync::LazyLock;

use super::conditions::CriticalEffect;
use super::fields::Stance;
use crate::counter::{CommonCounter, DAMAGE_TAKEN, counters};
use crate::{Keyword, Legend};

counters! {
    SIEGE_DAMAGE = (DAMAGE_TAKEN, "from siege weapons"),
    RAM_DAMAGE = (DAMAGE_TAKEN, "from rams"),
    RECOIL_DAMAGE = (DAMAGE_TAKEN, "from recoil"),
    FIRE_DAMAGE = (DAMAGE_TAKEN, "from Fire"),
    COMMON[CommonCounter] = CommonCounter::topic_and_label,
    TURNS[Stance] = |stance| ("Turns in each stance", stance.name().into()),
    MANOEUVRES = ("Piloting", "manoeuvres tried"),
    FAILED_MANOEUVRES = ("Piloting", "manoeuvres failed"),
    INSPIRATIONS = ("Piloting", "Heroic Inspiration spent"),
    RAMS_THAT_HIT = ("Piloting", "rams that hit"),
    ABILITIES = ("Piloting", "abilities used"),
    LOST_TO_DISCORD = ("Crew", "actions lost to Discord"),
    HANDS_STUNNED = ("Crew", "hands stunned"),
    HANDS_LOST = ("Crew", "hands lost"),
    CRITICAL_EFFECTS[CriticalEffect] = |effect| ("Critical effects suffered", effect.row().to_string()),
}

/// This game's own factors are its Critical Effects, in their order.
pub(super) static LEGEND: LazyLock<Legend> = LazyLock::new(|| {
    Legend::new(
        measures(),
        CriticalEffect::ROWS.iter().map(|title| format!("inflicted {title}")).collect(),
    )
});
