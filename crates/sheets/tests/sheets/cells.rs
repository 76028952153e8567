//! How single cells and columns are read.

use super::{assert_has, assert_refused, assert_reports, read, read_for};

/// A sheet with one ship, Tern, which is based on the raider and has these extra columns.
fn tern_sheet(headers: &str, cells: &str) -> String {
    format!("Ship;Base;{headers}\nTern;raider;{cells}")
}

#[test]
fn a_cell_is_read_as_a_rulebook_means_it() {
    for (headers, cells, expected) in [
        ("Threshold;Guns", "—;N/A", "tern.threshold=0; tern.guns.light="),
        ("Size;Weapons", "L;two heavy guns", "tern.size=large; tern.guns.heavy=2"),
        ("Crew", "9", "tern.crew_min=9"),
        ("Speed (yd);Range", "60 ft;far", "tern.speed=60"),
        ("Crew", "8/12", "tern.crew_min=8; tern.crew=12"),
        ("Min. crew;Max. crew", "8;12", "tern.crew_min=8; tern.crew=12"),
        ("Light guns;Heavy guns", "3;-", "tern.guns.light=3; tern.guns.heavy="),
        ("Armor Class;Speed", "16 (ironwood);fly 50 ft. (5 mph)", "tern.ac=16; tern.speed=50"),
        ("Hit Points", "300 (damage threshold 12)", "tern.hp=300; tern.threshold=12"),
        ("Cost (k);Speed (yards)", "12,5;20", "tern.cost=12500; tern.speed=60"),
        ("Price", "1.2M", "tern.cost=1200000"),
        ("Dex score", "7", "tern.dex_save=-2"),
        ("Dex", "16 (+3)", "tern.dex_save=3"),
        ("Dex save", "−3", "tern.dex_save=-3"),
    ] {
        assert_has(&read(tern_sheet(headers, cells)), expected);
    }
}

#[test]
fn a_cell_that_could_mean_two_things_is_an_error_that_says_why() {
    for (headers, cells, cause) in [
        ("Speed", "12 m", "metres"),
        ("Speed (km/h)", "12", "in `km`"),
        ("HP", "150%", "percentage"),
        ("HP", "+20", "that much more"),
        ("Guns", "+1 heavy", "that many more"),
        ("Guns;Light guns", "3 light;2", "one column has 3"),
        ("Dex", "13.0", "a score or a bonus"),
        ("Cost", "1,500k", "decimal"),
        ("Crew", "12 to 8", "backwards"),
        ("Size", "Colossal", "rules.ram_damage.colossal"),
        ("Crew;;AC", "8;12;14", "`12` is in a column with no header"),
    ] {
        assert_refused(tern_sheet(headers, cells), &[cause]);
    }
}

#[test]
fn what_was_converted_or_passed_over_is_reported() {
    let game = read(tern_sheet("Cost;AC", "9k;16 (ironwood)"));
    assert_reports(&game, &["Read 1 ship from sheet", "9k to 9000", "(ironwood)"]);
}

#[test]
fn only_a_blank_takes_the_bases_value() {
    let text = "Name,Base,Ram,Ability,Weapons\nGhost,lancer,,cloak 2,\nHulk,Ghost,none,-,n/a\nGun,Ghost,,great_gun cannon 3,";
    let expected = "ghost.ram.kind=piercing; hulk.ram=; hulk.ability=; hulk.weapons.ballista=; gun.ability.uses=3";
    assert_has(&read_for("vessel", text).unwrap(), expected);
    let game = read("Ship,Base,Crystals\nDry,raider,2\nWet,Dry,unlimited\nSame,Dry,");
    assert_has(&game, "wet.crystals=; same.crystals=2");
}

#[test]
fn a_name_keeps_an_apostrophe_that_seatrial_would_not_have_added() {
    let game = read("Ship,Base\n'Twas Brillig,skiff\n'=1+1,skiff");
    assert_eq!(
        Vec::from_iter(game.roster().iter().map(|side| side.to_string())),
        ["'Twas Brillig", "=1+1"]
    );
}

#[test]
fn a_short_file_in_windows_1252_is_western() {
    let game = read(encoding_rs::WINDOWS_1252.encode("Ship;Base;Cost\nBrûlot;skiff;£1,200").0);
    assert_has(&game, "Brûlot.cost=1200");
}

#[test]
fn a_redefined_ship_keeps_the_keys_that_have_no_column_with_a_warning() {
    let game = read_for("vessel", "Ship,HP\nLancer,300").unwrap();
    assert_has(&game, "lancer.hp=300; lancer.ram.kind=piercing");
    assert_reports(&game, &["keep what has no column", "ram = "]);
}

#[test]
fn missing_columns_and_bad_cells_are_one_report() {
    assert_refused(
        "Ship,Speed,HP\nTern,fast,100",
        &["no column for", "`ac`", "`fast` is not a whole number"],
    );
}

#[test]
fn every_row_that_is_not_used_is_named_or_counted() {
    let names: String = (0..25).map(|at| format!("\nIdea {at}")).collect();
    assert_reports(&read(tern_sheet("HP", "90") + &names), &["`Idea 9`", "and 15 more"]);
}

#[test]
fn the_caveat_names_each_invented_entry_in_use() {
    let text = "Ship,Hull,Role,Prof,Speed,AC,HP,Threshold,Crew,Deck crew,Weapons\nAuk,boat,line,1,30,12,90,0,4,2,1 firepot";
    let caveat = read_for("vessel", text).unwrap().caveat().unwrap();
    assert!(
        ["hulls (boat)", "roles (line)", "weapons (firepot)", "crews (normal)"]
            .iter()
            .all(|part| caveat.contains(part)),
        "{caveat}"
    );
}

#[test]
fn a_redefined_entry_keeps_the_subkeys_that_have_no_column() {
    let game = read("Ship,Light guns\nLantern,5");
    assert_has(&game, "lantern.guns.light=5; lantern.guns.lamp=1");
    assert_reports(&game, &["guns.lamp = 1"]);
    let game = read_for("vessel", "Weapon,Load,Damage\nMangonels,4,6d10 fire").unwrap();
    let mangonel = game.resolved().at("weapons").at("mangonel");
    assert_eq!(
        ["load", "aim"].map(|part| mangonel.at("actions").at(part).as_integer()),
        [Some(4), Some(1)]
    );
    assert_eq!(mangonel.at("damage_type").as_text(), Some("fire"));
}

#[test]
fn a_part_takes_what_a_ships_cells_do() {
    for (adds, sets, expected) in [
        ("guns = 2 long gun, 1 heavy", "", "guns = { \"long gun\" = 2, heavy = 2, light = 4 }"),
        ("1 heavy", "", "guns = { heavy = 2, light = 4 }"),
        ("Guns: -1 light", "", "guns = { heavy = 1, light = 3 }"),
        ("guns.light = 1", "", "guns = { heavy = 1, light = 5 }"),
        ("Armor Class +2, speed = −10 yd", "", "speed = 60"),
        ("hp = 1,000, +1 AC", "", "hp = 1200"),
        ("", "crew_type = navy", "crew_type = \"navy\""),
        ("", "crew = 4 to 8, Crew type = Navy", "crew_min = 4"),
        ("", "resistances = fire, cold, size = L", "resistances = [\"fire\", \"cold\"]"),
    ] {
        let game = read(format!(
            "Ship;Base;Parts\nTern;raider;1 refit\n\nPart;Adds;Sets\nRefit;{adds};{sets}\n\nGun;Base;Damage\nLong gun;light;2d8"
        ));
        let tern = game.equipped().at("ships").at("tern").to_string();
        assert!(tern.contains(expected), "{expected} is not in {tern}");
    }
    assert_refused("Part;Adds;Cost\nRefit;luck = 2;5", &["`luck` is not a key"]);
    assert_refused("Part;Adds;Cost\nRefit;a bit faster;5", &["keys with their values"]);
}

#[test]
fn a_guns_crew_gives_its_reload_unless_it_has_one() {
    let game = read(
        "Gun,Crew,Range,Damage,Reload\nSwivel,1,50/100,1d8,\nSaker,2,50/100,2d8,\nBombard,4,50/100,9d8,\nOrgan,4,50/100,3d8,1",
    );
    let reload = |gun| game.resolved().at("guns").at(gun).at("reload").as_integer().unwrap();
    assert_eq!(["swivel", "saker", "bombard", "organ"].map(reload), [0, 1, 3, 1]);
}

#[test]
fn a_sheet_may_have_two_names_that_are_nearly_alike() {
    let game = read(
        "Gun,Range,Damage\nLight,50/100,1d8\nLight gun,50/100,2d8\n\nShip,Base,Parts\nSkiffs,skiff,1 keel\n\nPart,Adds,Only\nKeel,ac = 1,Skiffs",
    );
    let damage = |gun| game.resolved().at("guns").at(gun).at("damage").as_text().unwrap();
    assert_eq!(["light", "light gun"].map(damage), ["1d8", "2d8"]);
}
