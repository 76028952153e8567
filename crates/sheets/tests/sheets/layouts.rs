//! The same two ships, laid out in each way that people do.

use super::{assert_has, assert_refused, assert_reports, read, read_for};

const PLAIN: &str = "Ship,Size,Speed,Crew,AC,HP,Threshold,Dex save,Guns,Cost
Tern,small,100,3 to 8,14,70,0,+3,1 light,900
Auk,large,40,20 to 50,16,400,15,-1,3 heavy,30000";

#[test]
fn every_layout_gives_the_same_ships() {
    let (header, rows) = PLAIN.split_once('\n').unwrap();
    let (tern, auk) = rows.split_once('\n').unwrap();
    let cells = Vec::from_iter(PLAIN.lines().map(|line| Vec::from_iter(line.split(','))));
    let transposed =
        Vec::from_iter((0..10).map(|at| [0, 1, 2].map(|row| cells[row][at]).join("\t")));
    for text in [
        format!("Scouts\n{header}\n{tern}\n\nShips of the line\n{header}\n{auk}"),
        format!("{PLAIN}\nTotal,,,,,470,,,,30900\n\nPrices are in Crowns."),
        format!("Our fleet\n\n{}", transposed.join("\n")),
        "# Ships\n\nTwo of them, so far.\n\n| Ship | Size | Speed | Crew | AC | HP | Threshold | Dex save | Guns | Cost |\n\
         |:--|---|--:|---|---|---|---|---|---|---|\n| **Tern** | Small | 100 ft. | 3–8 | 14 | 70 | — | +3 | 1 light | 900 |\n\
         | *Auk* | Large | 40 ft. | 20–50 | 16 | 400 | 15 | −1 | 3 heavy | 30,000 |".into(),
        "Ships, by size.\nTern. Size: small. Speed: 100 ft. Crew: 3 to 8. AC: 14. Hit Points: 70. Threshold: 0. Dex Save: +3. \
         Guns: 1 light. Cost: 900 Crowns.\n\n## Auk\n- **Size:** large\n- **Speed:** 40 ft.\n- **Crew:** 20 to 50\n- **AC:** 16\n\
         - **HP:** 400\n- **Threshold:** 15\n- **Dex save:** -1\n- **Guns:** 3 heavy\n- **Cost:** 30,000".into(),
    ] {
        let game = read(&text);
        assert_eq!(read(PLAIN).changes(&game), [], "{text}");
        assert_reports(&game, &["Read 2 ships"]);
    }
}

#[test]
fn a_second_table_may_have_other_columns() {
    let game = read(format!("{PLAIN}\n\nVariants\nShip,Base,Crew type\nRoyal Auk,Auk,navy"));
    assert_has(&game, "Royal Auk.hp=400; Royal Auk.crew_type=navy; tern.hp=70");
}

#[test]
fn a_ship_needs_no_price() {
    let game = read(PLAIN.replace(",900", ","));
    assert_eq!(
        Vec::from_iter(game.roster().iter().map(|side| game.price(side))),
        [None, Some(30_000)]
    );
    assert_reports(&game, &["no price for Tern"]);
}

#[test]
fn a_table_of_weapons_gives_ships_their_own() {
    let text = "Weapon,To hit,Damage,Load,Aim,Fire,HP\nGiant cannon,+2,44 (8d10) bludgeoning,3,1,1,80\n\n\
        Ship,Base,Weapons,Ability\nAuk,corsair,2 giant cannons,great_gun giant cannon";
    let game = read_for("vessel", text).unwrap();
    assert_has(&game, "auk.weapons.Giant cannon=2; auk.ability.weapon=Giant cannon");
    let cannon = game.resolved().at("weapons").find("giant cannon").unwrap();
    assert_eq!(
        ["damage", "damage_type"].map(|key| cannon.at(key).as_text()),
        [Some("8d10"), Some("bludgeoning")]
    );
    assert_reports(&game, &["Read 1 ship and 1 weapon"]);
}

#[test]
fn a_quote_that_swallows_rows_is_an_error() {
    assert_refused(PLAIN.replace("1 light", "\"1 light"), &["never closed"]);
}

#[test]
fn tables_may_stand_side_by_side() {
    let game = read(
        "Ship,Base,Guns,,Gun,Damage,Range\nTern,skiff,2 swivels,,Swivel,1d8,50/100\nAuk,hauler,,,,,",
    );
    assert_has(&game, "tern.guns.swivel=2; auk.guns.light=2");
}

#[test]
fn a_stat_block_needs_no_colons() {
    assert_has(
        &read("Skiff\n-----\n**Armor Class** 14\n**Hit Points** 70\n**Speed** 100 ft."),
        "skiff.ac=14; skiff.speed=100",
    );
}

#[test]
fn guns_on_a_row_of_their_own_and_an_unknown_base_are_errors() {
    assert_refused(PLAIN.replace("900\n", "900\n,,,,,,,,1 heavy,\n"), &["row 3", "needs a name"]);
    assert_refused("Ship,Base\nTern,skif", &["did you mean `skiff`?"]);
}

#[test]
fn a_header_may_take_two_rows() {
    assert_has(
        &read("Ship,Base,Speed,Cost\n,,yd,k\nMean Streak,skiff,10,2"),
        "Mean Streak.speed=30; Mean Streak.cost=2000",
    );
}

#[test]
fn a_stat_block_may_have_a_subtitle_and_a_wrapped_line() {
    let game = read("### Raider\n*Large ship*\nAC: 14\nGuns: 1 light,\n2 heavy\nCost: 900");
    assert_has(&game, "raider.size=large; raider.guns.heavy=2; raider.cost=900");
}
