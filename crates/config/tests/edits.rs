//! An edited game reuses all that it can, and must still be the game that a fresh reading gives.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use seatrial_config::{Game, UncheckedGame};

const RUNEGUN: &str = "extends = 'runegun'
    guns.long = { base = 'light', range = [300, 900] }
    crews.elite = { base = 'navy', hp = 30 }
    spells.zap = { range = 100, damage = '2d6', roll = 'save' }
    policies.own.base = 'ram'
    ships.child = { base = 'raider', guns = { long = 2 }, policy = 'own', used = true }
    [ships.grandchild]
    base = 'child'
    crew_type = 'elite'
    officers = [{ name = 'M', role = 'mage', spells = ['zap'] }, { name = 'G', role = 'gunner', gun = 'long' }]";

const RUNEGUN_EDITS: &[&str] = &[
    "ships.raider.hp=N",
    "ships.raider.crew_min=N",
    "ships.child.ac=N",
    "ships.child.guns.long=N",
    "ships.child.base=warship",
    "ships.raider.base=grandchild",
    "ships.newN.base=child",
    "guns.light.damage=Nd6",
    "guns.long.cost=N",
    "guns.long.lamp_range=N",
    "crews.navy.attack=N",
    "crews.normal.cost=N",
    "spells.zap.range=N",
    "rulings.full_crews=false",
    "rulings.full_crews=true",
    "rules.used_price_percent=N",
    "policies.ram.pilot=['ram if round > N']",
    "policies.newN.base=own",
    "fight.policy=kite",
    "fight.roster=['child:N']",
    "ships.grandchild.officers.m.hp=N",
];

const VESSEL: &str = "extends = 'vessel'
    ships.tug = { base = 'corsair', towing = 'cruiser', ability = { kind = 'great_gun', weapon = 'ballista' } }";

const VESSEL_EDITS: &[&str] = &[
    "hulls.cruiser.class=N",
    "hulls.sloop.attack=N",
    "ships.tug.role=own",
    "roles.own.attack=N",
    "expect=[{ a = 'tug:N', b = 'corsair', a_win_rate = [0, 1] }]",
    "weapons.ballista.actions.load=N",
    "crews.normal.proficiency=N",
    "ships.corsair.deck_crew=N",
    "ships.corsair.speed=N0",
    "rules.repair_die=N",
    "ships.tug.tow_helpers=N",
];

/// Returns all that a fight, a price or a table can show of a game.
fn observable_state(game: &Game) -> impl PartialEq + std::fmt::Debug + use<> {
    let ship = |ship: &seatrial_kernel::CatalogShip| {
        let lineup = game.lineup(&game.side(&ship.name).unwrap(), None);
        (ship.name.clone(), ship.cost, game.rules().fingerprint([&lineup; 2]))
    };
    (
        game.hash().to_owned(),
        Vec::from_iter(game.catalog().ships.iter().map(ship)),
        game.catalog().policies.clone(),
        format!("{:?}", game.goals().ok()),
    )
}

#[test]
fn a_chain_of_edits_gives_the_game_or_the_faults_that_a_fresh_reading_does() {
    let (mut rng, mut refused) = (Pcg64::seed_from_u64(1), 0);
    for (text, edits) in [(RUNEGUN, RUNEGUN_EDITS), (VESSEL, VESSEL_EDITS)].repeat(15) {
        let mut unchecked = UncheckedGame::parse("game", text).unwrap();
        let mut game = unchecked.clone().check().unwrap();
        for _ in 0..12 {
            let edit = edits[rng.random_range(..edits.len())]
                .replace('N', &rng.random_range(0..12).to_string());
            let (mut next, before) = (unchecked.clone(), observable_state(&game));
            next.set("edit", &edit);
            let [edited, fresh] = [game.with_setting("edit", &edit), next.clone().check()];
            assert_eq!(
                observable_state(&game),
                before,
                "{edit} changed the game that it was an edit of"
            );
            match (edited, fresh) {
                (Ok(edited), Ok(fresh)) => {
                    assert_eq!(
                        (observable_state(&edited), edited.roster()),
                        (observable_state(&fresh), fresh.roster()),
                        "{edit}"
                    );
                    (game, unchecked) = (edited, next);
                }
                (edited, fresh) => {
                    assert_eq!(
                        edited.err().map(|faults| faults.to_string()),
                        fresh.err().map(|faults| faults.to_string())
                    );
                    refused += 1;
                }
            }
        }
    }
    assert!((10..180).contains(&refused));
}

#[test]
fn a_game_survives_a_round_trip_through_json() {
    for text in [RUNEGUN, VESSEL] {
        let game = UncheckedGame::parse("game", text).unwrap().check().unwrap();
        let sent: Game = serde_json::from_str(&serde_json::to_string(&game).unwrap()).unwrap();
        assert_eq!(observable_state(&sent), observable_state(&game));
    }
}

#[test]
fn a_patch_holds_only_the_changes_in_canonical_form() {
    let original = UncheckedGame::parse("game.toml", "extends = 'runegun'").unwrap();
    let settings = [
        "ships.'The \"Q\"'.base=raider",
        "ships.skiff.guns={ light = 1, Heavy = 2 }",
        "policies.ram.pilot=['flee if self.hp < 10 and round > 2', 'ram if distance < 100', 'evade']",
    ];
    let game = original.clone().check().unwrap().with_settings("edit", settings).unwrap();
    let patch = game.patch(&original).unwrap();
    assert_eq!(patch.extends.as_deref(), Some("game.toml"));
    assert_eq!(
        patch.text,
        r#"
[ships.skiff]
guns = { heavy = 2, light = 1 }

[ships."The \"Q\""]
base = "raider"

[policies.ram]
pilot = [
  "flee if self.hp < 10 and round > 2",
  "ram if distance < 100",
  "evade",
]
"#
    );
}
