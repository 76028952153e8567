//! Parts, and the files that searches write.

use std::fs;

use crate::{Sandbox, number};

const SHIPYARD: &str = include_str!("../../../../configs/examples/shipyard.toml");

fn shipyard() -> Sandbox {
    Sandbox::with_file("seatrial.toml", SHIPYARD)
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
        .map(|edit| shipyard().rows(&format!("duel Thorn lantern:2 -n 300 {edit}")).remove(0));
    for column in ["a_wins", "mean_rounds", "a_cost"] {
        assert_eq!(fitted[column], typed[column]);
    }
    shipyard()
        .run_expecting(1, "diff Thorn raider -n 2000 --change parts.armour.adds.ac=2")
        .assert_says("parts.armour.adds");
}

#[test]
fn a_percentage_is_of_the_ships_price_without_any_part() {
    // The raider's hull is 15,000. Its one heavy gun makes 16,000, and the gun that a part brings is not counted.
    let game = "extends = 'runegun'
        guns.heavy.cost = 1000
        parts.gunners = { cost = 50, cost_percent = 10, most = 2 }
        parts.chaser = { adds = { guns = { heavy = 1 } }, cost = 300 }
        ships.new = { base = 'raider', parts = { gunners = 2, chaser = 1 } }
        ships.old = { base = 'new', used = true }
        rules.used_price_percent = 50";
    let row = Sandbox::with_file("seatrial.toml", game).rows("duel new old -n 1").remove(0);
    let new = 16_000.0 + 2.0 * (50.0 + 1_600.0) + 300.0 + 1_000.0;
    assert_eq!([number(&row, "a_cost"), number(&row, "b_cost")], [new, new / 2.0]);
}

#[test]
fn upgrades_prices_a_part_by_percentage_only_where_that_fits_the_ships() {
    // A hold is worth its `other_worth` alone, which is the same sum on any ship. A better crew is
    // worth about the same share of any ship.
    let game = "extends = 'vessel'
        fight.roster = ['courier', 'ironclad']
        parts.hold = { adds = { other_worth = 900 }, cost_percent = 7 }
        parts.veterans = { adds = { proficiency = 2 }, cost = 100 }";
    let sandbox = Sandbox::with_file("seatrial.toml", game);
    let rows = sandbox.rows("upgrades -o priced.toml");
    let priced = sandbox.read("priced.toml");
    assert!(priced.contains("[parts.hold]\ncost_percent = 0\ncost = 900\n"), "{priced}");
    let worths =
        rows.iter().filter(|row| row["key"] == "parts.veterans").map(|row| number(row, "worth"));
    let percent =
        worths.zip([8_000.0, 50_000.0]).map(|(worth, price)| 50.0 * worth / price).sum::<f64>();
    assert!(
        priced.contains(&format!("[parts.veterans]\ncost = 0\ncost_percent = {percent:.0}\n")),
        "{priced}"
    );
}

#[test]
fn a_fault_in_a_part_names_it() {
    for (setting, expected) in [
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
        shipyard().run_expecting(2, &format!("ships --set '{setting}'")).assert_says(expected);
    }
    shipyard()
        .run_expecting(
            2,
            "ships --set parts.armour.sets.crew_type=husk --set ships.Thorn.parts.marines=1",
        )
        .assert_says("both set `crew_type`");
}

#[test]
fn a_sheet_gives_parts_and_its_copies_may_have_those_of_their_base() {
    let sandbox = shipyard();
    sandbox.write("fleet.md", "| Ship | Base | Parts |\n|-|-|-|\n| Wasp | raider | 1 heavy gun, 2 spikes |\n\n| Part | Adds | Cost | Most |\n|-|-|-|-|\n| spikes | ac = 1, hp = 5 | 100 | 2 |\n");
    assert_eq!(sandbox.rows("ships --ships fleet.md")[0]["whole_cost"], "18200");
    sandbox.run("build Wasp --budget 19k --ships fleet.md -n 16 -o best.toml");
    let ships = sandbox.rows("ships -g best.toml");
    assert_eq!([&ships[0]["whole_cost"], &ships[1]["ship"]], ["18200", "built"]);
}

#[test]
fn a_search_writes_a_game_that_loads_from_anywhere_and_replaces_none_unasked() {
    let sandbox = shipyard();
    fs::create_dir(sandbox.0.path().join("found")).unwrap();
    let build = "build raider --budget 17k --against lantern --set ships.lantern.hp=300 -n 64";
    let best = sandbox.rows(&format!("{build} -o found/best.toml")).remove(0);
    assert!(sandbox.read("found/best.toml").contains("extends = \"../seatrial.toml\""));
    assert_eq!(
        sandbox.rows("duel built lantern -g found/best.toml -n 1")[0]["a_cost"],
        best["cost"]
    );
    assert_eq!(sandbox.rows("ships -g found/best.toml")[3]["hp"], "300");

    sandbox.write("mine.toml", "# mine");
    sandbox.run_expecting(2, &format!("{build} -o mine.toml")).assert_says("--force");
    sandbox
        .run_expecting(2, &format!("{build} -o seatrial.toml --force"))
        .assert_says("this command reads that file");
    sandbox
        .run_expecting(2, "matrix -o new.toml")
        .assert_says("only `value` and the searches write a game file");
    assert_eq!([sandbox.read("mine.toml"), sandbox.read("seatrial.toml")], ["# mine", SHIPYARD]);
    sandbox.run(&format!("{build} -o mine.toml --force"));
    assert!(sandbox.read("mine.toml").contains("[ships.built]"));
}

#[test]
fn what_balance_writes_passes_check() {
    let goal =
        "extends = 'runegun'\n[[expect]]\na = 'lantern'\nb = 'raider'\na_win_rate = [0.4, 0.6]";
    let sandbox = Sandbox::with_file("seatrial.toml", goal);
    sandbox
        .run_expecting(1, "balance -n 200")
        .assert_says("no price moves a goal that has no `budget`");
    let changes = sandbox
        .rows("balance --vary ships.*.hp=100..500:50 --keep ships.raider -n 1000 -o fair.toml");
    assert!(
        changes.len() == 1
            && changes[0]["key"] == "ships.lantern.hp"
            && number(&changes[0], "new") > 250.0
    );
    sandbox.run("check -g fair.toml");
    sandbox.run("balance -g fair.toml").assert_says("nothing needs to change");
    sandbox
        .run_expecting(2, "balance --keep ships.radier.cost")
        .assert_says("did you mean `ships.raider.cost`");
}

#[test]
fn no_search_depends_on_the_number_of_threads() {
    let sandbox = shipyard();
    for (search, then) in [
        ("upgrades raider", "upgrades raider -n 1"),
        ("balance", "matrix -n 1"),
        ("build --budget 40k", "matrix -n 1"),
        ("meta --budget 40k", "matrix -n 1"),
        ("train --budget 30k", "value -n 16"),
        ("train lantern raider", "duel lantern raider --tactics best -n 1"),
    ] {
        let [one, three] = [1, 3].map(|threads| {
            let roster = "--set 'fight.roster=[\"raider\", \"lantern\"]'";
            let run = sandbox
                .run(&format!("{search} {roster} -n 16 --threads {threads} -o found.toml --force"));
            (run.stdout, sandbox.read("found.toml"))
        });
        assert_eq!(one, three);
        sandbox.run(&format!("{then} -g found.toml"));
    }
}

#[test]
fn balance_finds_prices_that_are_right_only_together() {
    let goal = "extends = 'vessel'\n[[expect]]\na = 'corsair'\nb = 'lancer'\nbudget = 100000\na_win_rate = [0.4, 0.6]";
    let sandbox = Sandbox::with_file("seatrial.toml", goal);
    sandbox.run("balance --vary ships.corsair.cost=10000..30000 --vary ships.lancer.cost=10000..30000 -n 512 -o fair.toml");
    sandbox.run("check -g fair.toml");
}

#[test]
fn a_kept_price_does_not_follow_its_base() {
    let (sandbox, roster) =
        (shipyard(), "--set 'fight.roster=[\"raider\", \"Thorn\", \"hauler\"]'");
    sandbox.run(&format!("balance {roster} --tactics own -n 200 --set ships.raider.ac=20 --keep ships.Thorn --keep ships.hauler --set ships.Thorn.ac=9 -o fair.toml"));
    let ships = sandbox.rows("ships -g fair.toml");
    assert!(number(&ships[2], "cost") > 15_000.0 && ships[5]["cost"] == "15000");
    sandbox.run_expecting(2, "balance --budget 10k").assert_says("does not buy one `raider`");
}
