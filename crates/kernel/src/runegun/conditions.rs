//! The rune-gun game's table of conditions.

use crate::condition::ConditionSpec;
use crate::keyword::keywords;

keywords! {
    /// A result on the Ship Damage Table, in the table's order. Its field, its gauge, the order that
    /// mends it and its counter all follow from its row here.
    Mishap: ConditionSpec {
        SailsTorn = "sails_torn" => ConditionSpec::with_levels("Sails Torn")
            .gauge("torn_sails", ["torn sail", "torn sails"])
            .mended_by("clear_sail", "clears a torn sail")
            .in_first_block()
            .listed(4),
        GunKnockedOut = "gun_knocked_out" => ConditionSpec::once("Gun Knocked Out")
            .gauge("broken_guns", ["broken gun", "broken guns"]),
        FireOnDeck = "fire_on_deck" => ConditionSpec::with_levels("Fire on Deck")
            .gauge("fires", ["fire", "fires"])
            .mended_by("put_out_fire", "puts out a fire")
            .listed(3),
        HelmShaken = "helm_shaken" => ConditionSpec::until_mended("Helm Shaken")
            .mended_by("restart_helm", "restarts the helm")
            .in_first_block()
            .listed(1),
        CrewHit = "crew_hit" => ConditionSpec::once("Crew Hit"),
        HullBreach = "hull_breach" => ConditionSpec::with_levels("Hull Breach")
            .gauge("breaches", ["breach", "breaches"])
            .mended_by("patch_breach", "patches a breach")
            .in_first_block()
            .listed(2),
    }
}
