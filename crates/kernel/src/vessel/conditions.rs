//! The vessel game's table of conditions, and the Critical Effects that inflict most of them.

use crate::condition::ConditionSpec;
use crate::keyword::keywords;

keywords! {
    /// A condition that the rules or a house rule can inflict. Its field, its gauge and the order that
    /// mends it all follow from its row here.
    Condition: ConditionSpec {
        Fire = "fire" => ConditionSpec::with_levels("Fire")
            .gauge("fire", ["Fire", "Fire"])
            .mended_by("extinguish", "fights the Fire")
            .listed(2),
        RiggingSheared = "rigging_sheared" => ConditionSpec::with_levels("Rigging Sheared")
            .gauge("sheared", ["Sheared", "Sheared"])
            .mended_by("clear_rigging", "clears the rigging")
            .in_first_block()
            .listed(3),
        Discord = "discord" => ConditionSpec::with_levels("Discord")
            .gauge("discord", ["Discord", "Discord"])
            .listed(1),
        Harpooned = "harpooned" => ConditionSpec::with_levels("Harpooned")
            .gauge("harpooned", ["Harpooned", "Harpooned"])
            .mended_by("clear_harpoon", "cuts a harpoon free")
            .in_first_block()
            .listed(4),
        Shaken = "shaken" => ConditionSpec::once("Shaken"),
        HelmShock = "helm_shock" => ConditionSpec::once("Helm Shock"),
    }
}

keywords! {
    /// What a critical hit can do, with its title. Each has a counter and a factor, which follow from this.
    CriticalEffect: &'static str {
        HullHoled = "hull_holed" => "Hull Holed",
        DeckCrewHit = "deck_crew_hit" => "Deck Crew Hit",
        WeaponDamaged = "weapon_damaged" => "Weapon Damaged",
        Fire = "fire" => Condition::Fire.row().title,
        Shaken = "shaken" => Condition::Shaken.row().title,
        RiggingSheared = "rigging_sheared" => Condition::RiggingSheared.row().title,
        InteriorCrewHit = "interior_crew_hit" => "Interior Crew Hit",
        HelmShock = "helm_shock" => Condition::HelmShock.row().title,
    }
}
