use calamine::{Data, Reader, Xlsx};

use super::*;

const NAMES: [&str; 7] =
    ["=1+1", "+1 Raider", "<b>x</b>", "1-2", "'tis", "Gaiâ, \"Ü\"", "\u{1b}[31mred"];

fn odd_names() -> Desk {
    let ships =
        NAMES.map(|name| format!("[ships.{}]\nbase = 'skiff'\n", serde_json::Value::from(name)));
    Desk::with(
        "seatrial.toml",
        &format!(
            "extends = 'runegun'\nfight.roster = {}\n{}",
            serde_json::json!(NAMES),
            ships.concat()
        ),
    )
}

#[test]
fn names_stay_text_in_every_output() {
    let desk = odd_names();
    let screen = desk.run("matrix -n 5 -o x.html -o x.md -o x.xlsx").stdout;
    assert!(!screen.contains('\u{1b}') && screen.contains("<b>x</b>"));
    assert!(
        [desk.read("x.html"), desk.read("x.md")]
            .iter()
            .all(|page| !page.contains("<b>x") && page.contains("&lt;b&gt;x"))
    );
    let guarded: Vec<_> =
        desk.rows("matrix -n 5").into_iter().take(6).map(|row| row["b"].clone()).collect();
    assert_eq!(guarded, ["'=1+1", "'+1 Raider", "<b>x</b>", "'1-2", "''tis", "Gaiâ, \"Ü\""]);

    let mut book = Xlsx::new(std::io::Cursor::new(desk.bytes("x.xlsx"))).unwrap();
    assert_eq!(book.sheet_names(), ["matrix", "win rates", "about"]);
    assert!(book.worksheet_formula("matrix").unwrap().is_empty());
    let sheet = book.worksheet_range("matrix").unwrap();
    assert_eq!(
        [&sheet[(1, 1)], &sheet[(4, 1)], &sheet[(1, 2)]],
        [&Data::from("=1+1"), &Data::from("1-2"), &Data::Float(5.0)]
    );
}

#[test]
fn a_ship_sheet_reads_back_to_the_same_game() {
    let examples =
        fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../configs/examples")).unwrap();
    let games = examples.map(|entry| fs::read_to_string(entry.unwrap().path()).unwrap());
    for desk in games.map(|text| Desk::with("seatrial.toml", &text)).chain([odd_names()]) {
        let direct = desk.run("ships -o x.csv -o x.xlsx -o x.md -o -").stdout;
        desk.run("ships -o european.csv -o forced.md -o x.json --decimal-comma --force");
        for sheet in ["x.csv", "x.xlsx", "european.csv", "x.md", "forced.md", "x.json"] {
            let read_back = desk.run(&format!("ships --ships {sheet} -o - --quiet"));
            assert_eq!((read_back.stdout, read_back.stderr), (direct.clone(), String::new()));
        }
    }
}

#[test]
fn grid_and_decimal_comma_shape_the_csv() {
    let grid = Desk::new()
        .run("matrix skiff warship -n 2 --grid --decimal-comma --set ships.skiff.guns={} -o -")
        .stdout;
    assert!(grid.starts_with("a;skiff;warship\nskiff;0;0\nwarship;1;"), "{grid}");
    assert!(Desk::new().run("duel skiff skiff -n 7 --decimal-comma -o -").stdout.contains(";0,"));
}

#[test]
fn a_path_that_cannot_be_written_is_refused_before_the_run() {
    let desk = Desk::with("fleet.csv", "ship,base\nx,raider");
    fs::create_dir(desk.0.path().join("folder.csv")).unwrap();
    for out in ["x.txt", "missing/x.csv", "fleet.csv/x.csv", "folder.csv", "./fleet.csv"] {
        desk.ends(2, &format!("matrix -n 1e12 --ships fleet.csv -o good.csv -o {out}"))
            .says("cannot write");
    }
    assert_eq!((desk.files(), desk.read("fleet.csv")), (2, "ship,base\nx,raider".into()));
}

#[test]
fn bad_input_leaves_an_old_result_whole() {
    let desk = Desk::with("old.csv", "kept");
    desk.ends(2, "duel raider nobody -o old.csv");
    assert_eq!((desk.files(), desk.read("old.csv")), (1, "kept".into()));
}

#[test]
fn init_writes_the_stock_game_for_later_commands_and_never_over_a_file() {
    let desk = Desk::new();
    desk.run("init --game vessel");
    assert_eq!(
        desk.rows("duel corsair lancer -n 9"),
        desk.rows("duel corsair lancer -n 9 -g vessel")
    );
    desk.ends(2, "init").says("exists already");
    assert!(desk.read("seatrial.toml").contains("ruleset = \"vessel\"") && desk.files() == 1);
}

#[cfg(unix)]
#[test]
fn a_result_keeps_the_link_and_permissions_of_the_file_that_it_replaces() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let desk = Desk::with("real.csv", "old");
    let (real, link) = (desk.0.path().join("real.csv"), desk.0.path().join("link.csv"));
    fs::set_permissions(&real, fs::Permissions::from_mode(0o664)).unwrap();
    symlink(&real, &link).unwrap();
    desk.run("duel skiff skiff -n 1 -o link.csv");
    assert!(link.is_symlink() && desk.read("real.csv").contains("skiff"));
    assert_eq!(fs::metadata(real).unwrap().permissions().mode() & 0o777, 0o664);
    fs::remove_file(desk.0.path().join("real.csv")).unwrap();
    desk.run("duel skiff skiff -n 1 -o link.csv");
    assert!(link.is_symlink() && desk.read("real.csv").contains("skiff"));
}

#[cfg(unix)]
#[test]
fn a_signal_ends_a_huge_fight_and_leaves_old_files_whole() {
    use std::io::{BufRead, BufReader};
    use std::os::unix::process::ExitStatusExt;
    let desk = Desk::with("fleet.csv", "ship,base,hp\nx,warship,1000000");
    desk.write("old.csv", "kept");
    for signal in [2, 15] {
        let mut command = desk.command("duel x:1000 x:1000 -n 1e12 --ships fleet.csv -o old.csv");
        let mut child = command.stderr(std::process::Stdio::piped()).spawn().unwrap();
        // Its line on the sheet says that it has started.
        let mut stderr = BufReader::new(child.stderr.take().unwrap());
        stderr.read_line(&mut String::new()).unwrap();
        assert!(
            Command::new("sh")
                .args(["-c", &format!("kill -{signal} {}", child.id())])
                .status()
                .unwrap()
                .success()
        );
        // Only a death by the signal stops a shell's loop.
        assert_eq!(
            (child.wait().unwrap().signal(), desk.files(), desk.read("old.csv")),
            (Some(signal), 2, "kept".into())
        );
    }
}

#[test]
fn a_bad_file_a_bad_side_and_a_bad_output_path_are_one_report() {
    for (slip, cause) in
        [("ships.raider.hp = -1", "not -1"), ("ships.raider.hp = 2d6", "not valid TOML")]
    {
        let desk = Desk::with(
            "seatrial.toml",
            &format!("extends = 'runegun'\n{slip}\nships.own.base = 'raider'"),
        );
        for command in [
            "duel own rader",
            "diff own rader --change ships.own.ac=1",
            "sweep ships.own.ac=1,2 own rader",
        ] {
            let run = desk
                .ends(2, &format!("{command} -o missing/x.csv"))
                .says(cause)
                .says("did you mean `raider`?")
                .says("no folder missing");
            assert_eq!(run.stderr.matches("error:").count(), 3, "{}", run.stderr);
        }
    }
    Desk::new()
        .ends(2, "sweep ships.raider.hp=0,1 rader -o x.txt")
        .says("not 0")
        .says("`rader`")
        .says("x.txt");
}

#[test]
fn extends_starts_from_the_folder_of_the_file_that_says_it() {
    let desk = Desk::with("parent.toml", "extends = 'runegun'\nships.own.base = 'raider'");
    fs::create_dir(desk.0.path().join("inner")).unwrap();
    desk.write("inner/child.toml", "extends = '../parent.toml'");
    desk.run("ships -g inner/child.toml").says("6 ships");
    desk.write("parent.toml", "extends = 'inner/child.toml'");
    desk.ends(2, "ships -g inner/child.toml").says("circle").says("--> inner/../parent.toml:1");
}

#[test]
fn past_a_screenful_a_matrix_is_a_ranking_that_says_where_the_rest_is() {
    // Ship 0 alone has guns, so it wins every duel, and the others win none.
    let ships: String = (1..40).map(|at| format!("s{at},skiff,none\n")).collect();
    let desk = Desk::with("fleet.csv", &format!("ship,base,guns\n{ships}s0,warship,"));
    let run = desk
        .run("matrix --ships fleet.csv -n 2 -o all.csv")
        .says("1 s0 100%")
        .says("40 s39 0%")
        .says("Every pairing is in all.csv");
    assert!(run.stdout.lines().count() < 80);
    assert_eq!(desk.read("all.csv").lines().count(), 1 + 40 * 40);
    desk.run("matrix --ships fleet.csv -n 2").says("--out FILE.csv writes every pairing");
}

#[test]
fn a_ship_that_a_slip_hides_is_not_also_called_unknown() {
    for slip in ["[ships.raider]\nguns = { light = 1\n[ships.petrel]", "[ship.petrel]"] {
        let desk =
            Desk::with("seatrial.toml", &format!("extends = 'runegun'\n{slip}\nbase = 'raider'"));
        assert!(!desk.ends(2, "duel petrel raider").stderr.contains("no ship called"));
    }
}

#[test]
fn no_result_replaces_a_sheet_of_ships_without_force() {
    let desk =
        Desk::with("typed.csv", "Name,Base,HP,Remarks\nAuk,raider,not yet,mine\nSkua,raider,150,");
    desk.write("typed.md", "| Ship | AC | HP |\n|---|---|---|\n| Auk | 14 | 120 |");
    desk.run("ships -g vessel -o book.xlsx");
    desk.run("ships -o own.json -o own.md -o own.csv");
    desk.write("slips.csv", "Ship,Hit Ponts,Cost\nAuk,lots,15,000");
    desk.write("guns.md", "|Gun|Damage|Range|\n|-|-|-|\n|swivel|1d8|60|\n\n    seatrial matrix");
    for file in [
        "typed.csv",
        "typed.md",
        "book.xlsx",
        "own.json",
        "own.md",
        "own.csv",
        "slips.csv",
        "guns.md",
    ] {
        let before = desk.bytes(file);
        desk.ends(2, &format!("duel skiff skiff -n 1 -o {file}"))
            .says("is a sheet of ships")
            .says("--force");
        assert_eq!(desk.bytes(file), before);
        desk.run(&format!("duel skiff skiff -n 1 -o {file} --force"));
    }
}

#[test]
fn every_result_can_replace_an_earlier_one() {
    let desk = Desk::new();
    let commands = [
        "report skiff hauler",
        "value skiff hauler",
        "upgrades skiff --step hp=9",
        "duel skiff hauler",
        "matrix skiff",
        "matrix skiff hauler --grid",
        "matrix skiff",
    ];
    for command in commands {
        desk.run(&format!("{command} -n 8 --tactics own -o r.csv -o r.md -o r.xlsx -o r.json"));
    }
    assert_eq!(desk.files(), 4);
}

#[cfg(unix)]
#[test]
fn a_hangup_during_a_write_leaves_no_temporary_file_and_nohup_still_holds() {
    use std::os::unix::process::ExitStatusExt;
    let ships = String::from_iter((0..90).map(|at| format!("s{at},skiff\n")));
    for (ignored, signal) in [("", Some(1)), ("trap '' HUP;", None)] {
        let desk = Desk::with("fleet.csv", &format!("ship,base\n{ships}"));
        let program = env!("CARGO_BIN_EXE_seatrial");
        let line = format!(
            "{ignored} exec '{program}' matrix --ships fleet.csv -n 1 -o big.csv -o big.json >/dev/null 2>&1"
        );
        let mut child =
            Command::new("sh").args(["-c", &line]).current_dir(desk.0.path()).spawn().unwrap();
        let is_writing = || {
            let mut files = fs::read_dir(desk.0.path()).unwrap().flatten();
            files.any(|file| {
                file.file_name() != "fleet.csv" && file.metadata().is_ok_and(|file| file.len() > 0)
            })
        };
        while !is_writing() {
            assert!(child.try_wait().unwrap().is_none());
        }
        Command::new("sh").args(["-c", &format!("kill -HUP {}", child.id())]).status().unwrap();
        let status = child.wait().unwrap();
        // The run may just have ended before the signal came.
        assert!(status.signal() == signal || status.success(), "{status}");
        assert_eq!((desk.files(), desk.read("big.csv").lines().count()), (3, 1 + 90 * 90));
    }
}
