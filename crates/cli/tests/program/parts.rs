//! Parts, and the files that searches write.

use std::fs;

use crate::{Desk, number};

const YARD: &str = include_str!("../../../../configs/examples/shipyard.toml");

fn yard() -> Desk {
    Desk::with("seatrial.toml", YARD)
}

#[test]
fn a_ship_with_parts_fights_and_costs_as_if_its_keys_were_typed() {
    let fitted = "--set 'ships.Thorn.parts={ armour = 2, heavy_gun = 1, marines = 1, ribs = 1 }'";
    let typed = [
        "parts={}",
        "ac=17",
        "guns.heavy=2",
        "crew_type=navy",
        "threshold=12",
        "speed=80",
        "cost=22200",
    ];
    let typed = typed.map(|setting| format!("--set ships.Thorn.{setting}")).join(" ");
    let [fitted, typed] = [fitted, &typed]
        .map(|edit| yard().rows(&format!("duel Thorn lantern:2 -n 300 {edit}")).remove(0));
    for column in ["a_wins", "mean_rounds", "a_cost"] {
        assert_eq!(fitted[column], typed[column]);
    }
    yard()
        .ends(1, "diff Thorn raider -n 2000 --change parts.armour.adds.ac=2")
        .says("parts.armour.adds");
}

#[test]
fn a_fault_in_a_part_names_it() {
    for (setting, told) in [
        (
            "ships.Thorn.parts.armour=3",
            "`Thorn` has 3 of the part `armour`, and may have at most 2",
        ),
        ("ships.hauler.parts.heavy_gun=1", "the part `heavy_gun` is not for `hauler`"),
        ("ships.Thorn.parts={ heavy_gun = 1, light_gun = 2 }", "take 4 slots, and it has 3"),
        ("ships.Thorn.parts.armor=1", "did you mean `armour`"),
        ("parts.armour.adds.ac=-8", "with the part `armour`, `ac` of `Thorn` comes to -1"),
        ("parts.armour.adds.guns.lamp=-1", "with the part `armour`, `guns` of `Thorn` comes to -2"),
        ("parts.armour.adds.size=1", "a part cannot have `parts.armour.adds.size`"),
        ("parts.armour.sets.crew_type=navvy", "`parts.armour.sets.crew_type`"),
        ("parts.armour.only=[\"raidr\"]", "`raidr` in `parts.armour.only`"),
    ] {
        yard().ends(2, &format!("ships --set '{setting}'")).says(told);
    }
    yard()
        .ends(2, "ships --set parts.armour.sets.crew_type=husk --set ships.Thorn.parts.marines=1")
        .says("both set `crew_type`");
}

#[test]
fn a_sheet_gives_parts_and_its_copies_may_have_those_of_their_base() {
    let desk = yard();
    desk.write("fleet.md", "| Ship | Base | Parts |\n|-|-|-|\n| Wasp | raider | 1 heavy gun, 2 spikes |\n\n| Part | Adds | Cost | Most |\n|-|-|-|-|\n| spikes | ac = 1, hp = 5 | 100 | 2 |\n");
    assert_eq!(desk.rows("ships --ships fleet.md")[0]["whole_cost"], "18200");
    desk.run("build Wasp --budget 19k --ships fleet.md -n 16 -o best.toml");
    let ships = desk.rows("ships -g best.toml");
    assert_eq!([&ships[0]["whole_cost"], &ships[1]["ship"]], ["18200", "built"]);
}

#[test]
fn a_search_writes_a_game_that_loads_from_anywhere_and_replaces_none_unasked() {
    let desk = yard();
    fs::create_dir(desk.0.path().join("found")).unwrap();
    let build = "build raider --budget 17k --against lantern --set ships.lantern.hp=300 -n 64";
    let best = desk.rows(&format!("{build} -o found/best.toml")).remove(0);
    assert!(desk.read("found/best.toml").contains("extends = \"../seatrial.toml\""));
    assert_eq!(desk.rows("duel built lantern -g found/best.toml -n 1")[0]["a_cost"], best["cost"]);
    assert_eq!(desk.rows("ships -g found/best.toml")[3]["hp"], "300");

    desk.write("mine.toml", "# mine");
    desk.ends(2, &format!("{build} -o mine.toml")).says("--force");
    desk.ends(2, &format!("{build} -o seatrial.toml --force")).says("this command reads that file");
    desk.ends(2, "matrix -o new.toml").says("only `value` and the searches write a game file");
    assert_eq!([desk.read("mine.toml"), desk.read("seatrial.toml")], ["# mine", YARD]);
    desk.run(&format!("{build} -o mine.toml --force"));
    assert!(desk.read("mine.toml").contains("[ships.built]"));
}

#[test]
fn what_balance_writes_passes_check() {
    let goal =
        "extends = 'runegun'\n[[expect]]\na = 'lantern'\nb = 'raider'\na_win_rate = [0.4, 0.6]";
    let desk = Desk::with("seatrial.toml", goal);
    desk.ends(1, "balance -n 200").says("no price moves a goal that has no `budget`");
    let changes =
        desk.rows("balance --vary ships.*.hp=100..500:50 --keep ships.raider -n 1000 -o fair.toml");
    assert!(
        changes.len() == 1
            && changes[0]["key"] == "ships.lantern.hp"
            && number(&changes[0], "new") > 250.0
    );
    desk.run("check -g fair.toml");
    desk.run("balance -g fair.toml").says("nothing needs to change");
    desk.ends(2, "balance --keep ships.radier.cost").says("did you mean `ships.raider.cost`");
}

#[test]
fn no_search_depends_on_the_number_of_threads() {
    let desk = yard();
    for (search, then) in [
        ("upgrades raider", "upgrades raider -n 1"),
        ("balance", "matrix -n 1"),
        ("build --budget 40k", "matrix -n 1"),
        ("train lantern raider", "duel lantern@trained raider -n 1"),
    ] {
        let [one, three] = [1, 3].map(|threads| {
            let roster = "--set 'fight.roster=[\"raider\", \"lantern\"]'";
            let run = desk
                .run(&format!("{search} {roster} -n 16 --threads {threads} -o found.toml --force"));
            (run.stdout, desk.read("found.toml"))
        });
        assert_eq!(one, three);
        desk.run(&format!("{then} -g found.toml"));
    }
}

#[test]
fn balance_finds_prices_that_are_right_only_together() {
    let goal = "extends = 'vessel'\n[[expect]]\na = 'corsair'\nb = 'lancer'\nbudget = 100000\na_win_rate = [0.4, 0.6]";
    let desk = Desk::with("seatrial.toml", goal);
    desk.run("balance --vary ships.corsair.cost=10000..30000 --vary ships.lancer.cost=10000..30000 -n 512 -o fair.toml");
    desk.run("check -g fair.toml");
}

#[test]
fn a_kept_price_does_not_follow_its_base() {
    let (desk, roster) = (yard(), "--set 'fight.roster=[\"raider\", \"Thorn\", \"hauler\"]'");
    desk.run(&format!("balance {roster} --tactics own -n 200 --set ships.raider.ac=20 --keep ships.Thorn --keep ships.hauler --set ships.Thorn.ac=9 -o fair.toml"));
    let ships = desk.rows("ships -g fair.toml");
    assert!(number(&ships[2], "cost") > 15_000.0 && ships[5]["cost"] == "15000");
    desk.ends(2, "balance --budget 10k").says("does not buy one `raider`");
}
