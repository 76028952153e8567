//! Lists of values, typed edits and steps: the ways in which a study changes a game.

use seatrial_config::tree::Value;
use seatrial_config::values::ValueSeries;
use seatrial_config::{Edit, Game, KeyPath, Scalar, UpgradeStep};

fn runegun() -> Game {
    Game::stock("runegun").unwrap()
}

/// Returns the price that each value of the list gives a raider.
fn prices(list: &str) -> Vec<u128> {
    let (game, values) =
        (runegun(), ValueSeries::parse(&format!("ships.raider.cost={list}")).unwrap());
    values.check(&game).unwrap();
    let price = |game: Game| game.cost(&game.side("raider").unwrap());
    (0..values.count()).map(|at| price(values.apply(&game, at).unwrap())).collect()
}

#[test]
fn values_are_spelt_as_in_a_game_file() {
    for list in [
        "10000,15000,20000",
        "10k,15k,20k",
        "10,000, 15,000, 20,000",
        "10k..20k:5k",
        "10,000..20,000:5,000",
        "10_000..20_000:5000",
    ] {
        assert_eq!(prices(list), [10_000, 15_000, 20_000], "{list}");
    }
    assert_eq!(prices("50,100,150"), [50, 100, 150]);
    assert_eq!(prices("1, 500"), [1, 500]);
}

#[test]
fn a_comma_that_could_separate_thousands_or_values_is_refused() {
    for list in ["1,500", "10,000", "10,000,20,000"] {
        let fault = ValueSeries::parse(&format!("ships.raider.cost={list}")).unwrap_err();
        assert!(format!("{fault:?}").contains("could be one value or two"), "{list}");
    }
}

#[test]
fn a_list_is_refused_if_it_is_more_like_the_keys_value_as_one_number() {
    let check = |text| ValueSeries::parse(text).unwrap().check(&runegun());
    // A warship costs 60,000, and a skiff 500.
    let faults = check("ships.warship.cost=72,500").unwrap_err().to_string();
    assert!(faults.contains("`72,500` could be one value or two"), "{faults}");
    assert!(
        check("ships.warship.cost=72, 500").is_ok() && check("ships.skiff.cost=72,500").is_ok()
    );
}

#[test]
fn a_typed_edit_gives_the_game_that_its_text_does() {
    let game = runegun();
    for (edit, text) in [
        (Edit::new(["ships", "raider", "hp"], 321), "ships.raider.hp=321"),
        (Edit::new(["guns", "light", "damage"], "5d6"), "guns.light.damage=5d6"),
        (Edit::new(["ships", "raider", "used"], &Scalar::Bool(true)), "ships.raider.used=true"),
        (
            Edit::new(["ships", "raider", "guns"], Value::counts([("heavy", 2)])),
            "ships.raider.guns={heavy=2}",
        ),
        (
            Edit::new(["policies", "standard", "pilot"], Value::texts(["flee"])),
            "policies.standard.pilot=['flee']",
        ),
    ] {
        let edited = game.edit([edit]).unwrap();
        assert_eq!(edited.hash(), game.with_setting("--set", text).unwrap().hash(), "{text}");
        assert_ne!(edited.hash(), game.hash(), "{text}");
    }
}

#[test]
fn typed_edits_are_checked_together() {
    let (game, arm) = (runegun(), Edit::new(["ships", "raider", "guns", "long"], 1));
    assert!(game.edit([arm.clone()]).is_err());
    assert!(game.edit([arm, Edit::new(["guns", "long", "base"], "light")]).is_ok());
    assert!(game.edit([Edit::new(["ships", "raider", "hp"], -1)]).is_err());
}

#[test]
fn a_step_adds_to_a_number_or_to_a_missing_count_and_to_no_other_missing_key() {
    let game = runegun();
    let skiff = game.side("skiff").unwrap().groups()[0].ship;
    let stepped = |key: &str, by| {
        let step = UpgradeStep { key: KeyPath::parse(key), value: Scalar::Integer(by) };
        let key = game.ship_key(skiff).join(&step.key);
        step.apply(&game, skiff).map(|game| game.value_at(&key)).map_err(|why| why.to_string())
    };
    assert_eq!(stepped("hp", 10), Ok(Some(Scalar::Integer(60 + 10))));
    assert_eq!(stepped("guns.heavy", 1), Ok(Some(Scalar::Integer(1))));
    assert!(stepped("crystals", 1).unwrap_err().contains("`ships.skiff.crystals` is not set"));
}
