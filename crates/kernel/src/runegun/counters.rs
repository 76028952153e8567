//! What `duel` counts in a rune-gun fight.

use std::sync::LazyLock;

use super::conditions::Mishap;
use crate::Legend;
use crate::counter::{CommonCounter, DAMAGE_TAKEN, counters};

counters! {
    GUN_DAMAGE = (DAMAGE_TAKEN, "from guns"),
    RAM_DAMAGE = (DAMAGE_TAKEN, "from rams"),
    SPELL_DAMAGE = (DAMAGE_TAKEN, "from spells"),
    BREACH_DAMAGE = (DAMAGE_TAKEN, "from hull breaches"),
    COMMON[CommonCounter] = CommonCounter::topic_and_label,
    MISHAPS[Mishap] = |mishap| ("Damage table", mishap.row().title.to_lowercase()),
    LOST_TO_FIRES = ("Hands lost", "to deck fires"),
    LOST_TO_CREW_HITS = ("Hands lost", "to crew hits"),
    LOST_TO_SHOTS = ("Hands lost", "to guns and spells"),
    LOST_IN_BOARDINGS = ("Hands lost", "in boardings"),
    LOST_TO_HOUSE_RULES = ("Hands lost", "to house rules"),
    FEET_SAILED = ("Moves", "feet sailed"),
    RAMS = ("Moves", "rams"),
    BOARDINGS = ("Moves", "boardings"),
}

pub(super) static LEGEND: LazyLock<Legend> = LazyLock::new(|| Legend::new(measures(), Vec::new()));
