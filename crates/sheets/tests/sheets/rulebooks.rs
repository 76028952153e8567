//! Invented ships, laid out as the books of the fifth edition lay out theirs.

use seatrial_config::Game;

use super::{assert_has, assert_refused, assert_reports, assert_ships, read, read_for};

fn warnings_with(game: &Game, part: &str) -> usize {
    game.warnings().iter().filter(|warning| warning.contains(part)).count()
}

#[test]
fn a_chapter_of_equipment_gives_only_its_ships() {
    let game = read(
        "# Goods and Services

Prices vary by port.

| Name | Cost | Damage | Weight | Properties |
|---|---|---|---|---|
| Gaff | 3 sp | 1d6 piercing | 3 lb. | Reach |
| Marlinspike | 5 cp | 1d4 piercing | 1 lb. | Finesse, light |

| Armor | Cost | Armor Class (AC) | Strength | Stealth | Weight |
|---|---|---|---|---|---|
| Oilskin | 8 gp | 11 + Dex modifier | — | — | 6 lb. |

| Animal | Cost | Speed | Carrying Capacity |
|---|---|---|---|
| Dock mule | 9 gp | 40 ft. | 400 lb. |

##### Waterborne Vehicles
| Ship | Cost | Speed | Crew | Passengers | Cargo (tons) | AC | HP | Damage Threshold |
|:--|--:|:-:|:-:|:-:|:-:|:-:|:-:|:-:|
| Punt | 40 gp | ½ mph | 1 | 2 | — | 10 | 30 | — |
| Hoy\\* | 4,500 gp | 2 1/2 mph | 6 | 8 | 30 | 14 | 140† | 10 |
| Carrack[^a] | 28,000 gp | 4 miles per hour | 45 | 30 | 150 | ~~14~~ 16 | 420<sup>2</sup> | 20 |

[^a]: Built only in the south.

| Service | Pay |
|---|---|
| Pilot | 3 gp a day |",
    );
    assert_ships(&game, &["Punt", "Hoy", "Carrack"]);
    assert_has(&game, "punt.speed=5; hoy.speed=25; carrack.speed=40; hoy.hp=140; carrack.hp=420");
    assert_has(
        &game,
        "carrack.ac=16; punt.threshold=0; hoy.dex_save=0; hoy.guns={}; hoy.cost=4500",
    );
    assert!(game.resolved().at("guns").find("gaff").is_none());
    assert_reports(
        &game,
        &["hand weapons", "`Service`", "struck-out `14`", "Punt, Hoy and Carrack"],
    );
    assert_eq!(["Dex save", "unarmed"].map(|part| warnings_with(&game, part)), [1, 1]);
}

const BLOCKS_WITH_WEAPONS: &str = "## Moth Barge
*Voidship (120 ft. by 30 ft.)*

| | |
|---|---|
| **Armor Class:** 17 (bronze) | **Cargo:** 25 tons |
| **Hit Points:** 310 | **Crew:** 11 |
| **Damage Threshold:** 20 | **Keel/Beam:** 120 ft./30 ft. |
| **Speed:** fly 35 ft. (4 mph) | **Cost:** 31,000 gp |

### 3 Heavy Guns (Crew: 2 Each)
**Armor Class:** 16
**Hit Points:** 60
**Cost:** 900 gp (gun), 5 gp (shot)

### Light Gun (Crew: 1)
**Armor Class:** 14
**Hit Points:** 40

### 2 Net Throwers (Crew: 3 Each)
**Armor Class:** 12
**Hit Points:** 25

***Net.*** *Ranged Weapon Attack:* +5 to hit, range 60/180 ft., one target. *Hit:* 7 (2d6) bludgeoning damage.

## Gnat
*Voidship (20 ft. by 5 ft.)*

**Armor Class:** 12
**Hit Points:** 45
**Speed:** fly 110 ft. (12½ mph)
**Crew:** 2
";

#[test]
fn weapons_with_stats_of_their_own_are_the_ships_guns() {
    let game = read(BLOCKS_WITH_WEAPONS);
    assert_ships(&game, &["Moth Barge", "Gnat"]);
    assert_has(
        &game,
        "Moth Barge.ac=17; Moth Barge.hp=310; Moth Barge.cost=31000; Moth Barge.speed=35",
    );
    assert_has(&game, "Moth Barge.guns={ heavy = 3, light = 1 }; gnat.guns={}; gnat.speed=110");
    assert_reports(&game, &["not fitted", "2 Net Throwers", "`Cargo`", "`Keel/Beam`"]);
}

#[test]
fn a_table_of_guns_lets_a_stat_block_fit_them() {
    let guns = "\n| Gun | Crew | Range | Damage |\n|-|-|-|-|\n| Net thrower | 3 | 60/180 ft. | 2d6 bludgeoning |";
    let game = read(format!("{BLOCKS_WITH_WEAPONS}{guns}"));
    assert_has(&game, "Moth Barge.guns.Net thrower=2");
}

const BLOCK_WITH_COMPONENTS: &str = "> ## Salt Lugger
> *Gargantuan vehicle (70 ft. by 18 ft.)*
> ___
> - **Creature Capacity** 16 crew, 10 passengers
> - **Cargo Capacity** 40 tons
> - **Travel Pace** 3 miles per hour (72 miles per day)
> ___
> |STR|DEX|CON|INT|WIS|CHA|
> |:-:|:-:|:-:|:-:|:-:|:-:|
> |18 (+4)|6 (−2)|15 (+2)|0|0|0|
> ___
> - **Damage Immunities** poison, psychic
> - **Condition Immunities** blinded, charmed, prone
> ### Actions
> The lugger takes two of the actions below.
>
> ***Move.*** The helm moves the lugger with its sails.
> ### Hull
> - **Armor Class** 14
> - **Hit Points** 240 (damage threshold 12)
> ### Control: Helm
> - **Armor Class** 17
> - **Hit Points** 40
> ### Movement: Sails
> - **Armor Class** 11
> - **Hit Points** 80; −5 ft. speed per 20 damage taken
> - **Speed (water)** 40 ft.; 10 ft. when it heads into the wind
> ### Weapons: Light Guns (2)
> - **Armor Class** 15
> - **Hit Points** 35 each
";

const LUGGER_KEYS: &str = "Salt Lugger.ac=14; Salt Lugger.hp=240; Salt Lugger.threshold=12; Salt Lugger.speed=40; \
    Salt Lugger.crew=16; Salt Lugger.dex_save=-2; Salt Lugger.size=large; Salt Lugger.guns={ light = 2 }; \
    Salt Lugger.immunities=[\"poison\", \"psychic\"]";

#[test]
fn a_vehicle_has_the_stats_of_its_hull_and_the_speed_of_its_sails() {
    let game = read(BLOCK_WITH_COMPONENTS);
    assert_ships(&game, &["Salt Lugger"]);
    assert_has(&game, LUGGER_KEYS);
    assert_reports(&game, &["no gargantuan size", "Control: Helm", "Creature Capacity"]);
}

#[test]
fn the_same_vehicle_may_be_pasted_from_a_page_with_no_markup() {
    let lines =
        BLOCK_WITH_COMPONENTS.lines().filter(|line| !line.contains("___") && !line.contains(":-:"));
    let bare = |line: &str| {
        line.replace(['>', '#', '*'], "")
            .replace('|', " ")
            .trim_start_matches([' ', '-'])
            .to_owned()
    };
    let game = read(Vec::from_iter(lines.map(bare)).join("\n"));
    assert_ships(&game, &["Salt Lugger"]);
    assert_has(&game, LUGGER_KEYS);
}

#[test]
fn a_war_machine_has_its_thresholds_in_brackets_and_its_scores_down_the_page() {
    let game = read(
        "Cinder Sledge
Huge vehicle (5,000 lb.)

Creature Capacity 5 Medium creatures
Cargo Capacity 800 lb.
Armor Class 20 (18 while motionless)
Hit Points 130 (damage threshold 8, mishap threshold 16)
Speed 95 ft.
STR
16 (+3)
DEX
15 (+2)
CON
17 (+3)
Damage Immunities fire, poison

Steady Runners. The sledge ignores ice, and has 3 seats.",
    );
    assert_ships(&game, &["Cinder Sledge"]);
    assert_has(
        &game,
        "Cinder Sledge.crew=5; Cinder Sledge.ac=20; Cinder Sledge.threshold=8; Cinder Sledge.dex_save=2",
    );
    assert_reports(&game, &["mishap threshold 16"]);
}

#[test]
fn a_monster_among_the_ships_is_passed_over() {
    let game = read(
        "## Reef Eel
*Large beast, unaligned*

**AC** 13 **Initiative** +2 (12)
**HP** 45 (6d10 + 12)
**Speed** 10 ft., swim 50 ft.
**Senses** darkvision 60 ft.

## Eel Catcher
**AC** 12 **HP** 90 **Speed** 0 ft., swim 45 ft. **Crew** 4
**Saving Throws** Dex +1, Con +3",
    );
    assert_ships(&game, &["Eel Catcher"]);
    assert_has(&game, "Eel Catcher.speed=45; Eel Catcher.hp=90; Eel Catcher.dex_save=1");
    assert_reports(&game, &["`Reef Eel` (line 1)", "`crew`"]);
}

#[test]
fn a_wiki_lays_a_stat_block_out_in_two_columns() {
    let block = |name, hp| {
        format!(
            "### {name}\n\n| Statistic | Value |\n|-|-|\n| Armor Class | 13 |\n| Hit Points | {hp} |\n| Speed | 6 mph |\n| Crew | 3–9 |\n\n"
        )
    };
    let game = read(block("Dhoni", 85) + &block("Great Dhoni", 170));
    assert_ships(&game, &["Dhoni", "Great Dhoni"]);
    assert_has(&game, "dhoni.hp=85; Great Dhoni.hp=170; dhoni.speed=60; dhoni.crew_min=3");
}

#[test]
fn a_gazetteer_runs_its_ships_into_paragraphs() {
    let game = read(
        "Three yards build for the river trade.

**Reed Skimmer.** AC 12, HP 55, Speed 80 ft., Crew 3, Cost 700 gp.

**Toll Hulk:** AC 16; HP 380 (damage threshold 18); Speed 20 ft.; Crew 26; Guns 2 heavy, 1 light.",
    );
    assert_ships(&game, &["Reed Skimmer", "Toll Hulk"]);
    assert_has(
        &game,
        "Reed Skimmer.cost=700; Toll Hulk.threshold=18; Toll Hulk.guns={ heavy = 2, light = 1 }",
    );
}

#[test]
fn a_homebrew_page_may_wrap_its_blocks_in_html_and_list_its_guns() {
    let game = read(
        "# Ships of the Strait

<div class=\"wide\">
## Xebec
A raider from the southern shore, quick in light airs.
</div>

### Statistics
- <b>Armour Class</b> 14<br><b>Hit Points</b> 190
- **Speed** 100 ft.
- **Crew** 12 to 28
- **Guns**
  - 3 light
  - 1 heavy

\\page",
    );
    assert_ships(&game, &["Xebec"]);
    assert_has(&game, "xebec.ac=14; xebec.hp=190; xebec.guns={ heavy = 1, light = 3 }");
}

#[test]
fn what_a_rulebook_leaves_open_is_an_error_that_names_the_cause() {
    let block = "## Dune Yawl\n**Armor Class** 13\n**Hit Points** 75\n**Speed** 60 ft.\n**Crew** 5";
    assert_refused(
        block.replace("60 ft.", "20 ft., fly 60 ft."),
        &["line 4", "more than one speed"],
    );
    assert_refused(block.replace("60 ft.", "7 knots"), &["line 4", "`knots`"]);
    assert_refused(block.replace("**Hit Points** 75\n", ""), &["no line for `hp`", "Dune Yawl"]);
    assert_refused(block.replace("Crew** 5", "Crew** varies"), &["line 5", "`varies`"]);
    assert_refused(
        "| Item | Cost | Speed |\n|-|-|-|\n| Yawl | 900 gp | 2 mph |",
        &["no column for", "`ac`", "`hp`"],
    );
    let message = read_for("vessel", block).err().unwrap().to_string();
    assert!(
        ["`hull`", "`role`", "`deck_crew`"].iter().all(|key| message.contains(key)),
        "{message}"
    );
}

#[test]
fn a_hand_weapon_does_not_replace_the_siege_weapon_of_its_name() {
    let text = "| Weapon | Damage | Properties |\n|-|-|-|\n| Harpoon | 1d8 piercing | Thrown |\n| Oar | 1d4 bludgeoning | Reach |\n\n\
        | Ship | Base |\n|-|-|\n| Whaler | corsair |";
    let game = read_for("vessel", text).unwrap();
    assert_eq!(game.resolved().at("weapons").at("harpoon").at("damage").as_text(), Some("2d10"));
}
