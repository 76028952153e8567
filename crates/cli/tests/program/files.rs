//! The files that the program reads and writes, and what it leaves behind when it fails.

use calamine::{Data, Reader, Xlsx};

use super::*;

const NAMES: [&str; 7] =
    ["=1+1", "+1 Raider", "<b>x</b>", "1-2", "'tis", "Gaiâ, \"Ü\"", "\u{1b}[31mred"];

fn odd_names() -> Sandbox {
    let ships =
        NAMES.map(|name| format!("[ships.{}]\nbase = 'skiff'\n", serde_json::Value::from(name)));
    Sandbox::with_file(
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
    let sandbox = odd_names();
    let screen = sandbox.run("matrix -n 5 -o x.html -o x.md -o x.xlsx").stdout;
    assert!(!screen.contains('\u{1b}') && screen.contains("<b>x</b>"));
    assert!(
        [sandbox.read("x.html"), sandbox.read("x.md")]
            .iter()
            .all(|page| !page.contains("<b>x") && page.contains("&lt;b&gt;x"))
    );
    let guarded: Vec<_> =
        sandbox.rows("matrix -n 5").into_iter().take(6).map(|row| row["b"].clone()).collect();
    assert_eq!(guarded, ["'=1+1", "'+1 Raider", "<b>x</b>", "'1-2", "''tis", "Gaiâ, \"Ü\""]);

    let mut book = Xlsx::new(std::io::Cursor::new(sandbox.bytes("x.xlsx"))).unwrap();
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
    for sandbox in games.map(|text| Sandbox::with_file("seatrial.toml", &text)).chain([odd_names()])
    {
        let direct = sandbox.run("ships -o x.csv -o x.xlsx -o x.md -o -").stdout;
        sandbox.run("ships -o european.csv -o forced.md -o x.json --decimal-comma --force");
        for sheet in ["x.csv", "x.xlsx", "european.csv", "x.md", "forced.md", "x.json"] {
            let read_back = sandbox.run(&format!("ships --ships {sheet} -o - --quiet"));
            assert_eq!((read_back.stdout, read_back.stderr), (direct.clone(), String::new()));
        }
    }
}

#[test]
fn grid_and_decimal_comma_shape_the_csv() {
    let grid = Sandbox::new()
        .run("matrix skiff warship -n 2 --grid --decimal-comma --set ships.skiff.guns={} -o -")
        .stdout;
    assert!(grid.starts_with("a;skiff;warship\nskiff;0;0\nwarship;1;"), "{grid}");
    assert!(
        Sandbox::new().run("duel skiff skiff -n 7 --decimal-comma -o -").stdout.contains(";0,")
    );
}

#[test]
fn a_path_that_cannot_be_written_is_refused_before_the_run() {
    let sandbox = Sandbox::with_file("fleet.csv", "ship,base\nx,raider");
    fs::create_dir(sandbox.0.path().join("folder.csv")).unwrap();
    for out in ["x.txt", "missing/x.csv", "fleet.csv/x.csv", "folder.csv", "./fleet.csv"] {
        sandbox
            .run_expecting(2, &format!("matrix -n 1e12 --ships fleet.csv -o good.csv -o {out}"))
            .assert_says("cannot write");
    }
    assert_eq!(
        (sandbox.file_count(), sandbox.read("fleet.csv")),
        (2, "ship,base\nx,raider".into())
    );
}

#[test]
fn bad_input_leaves_an_old_result_whole() {
    let sandbox = Sandbox::with_file("old.csv", "kept");
    sandbox.run_expecting(2, "duel raider nobody -o old.csv");
    assert_eq!((sandbox.file_count(), sandbox.read("old.csv")), (1, "kept".into()));
}

#[test]
fn init_writes_the_stock_game_for_later_commands_and_never_over_a_file() {
    let sandbox = Sandbox::new();
    sandbox.run("init --game vessel");
    assert_eq!(
        sandbox.rows("duel corsair lancer -n 9"),
        sandbox.rows("duel corsair lancer -n 9 -g vessel")
    );
    sandbox.run_expecting(2, "init").assert_says("exists already");
    assert!(
        sandbox.read("seatrial.toml").contains("ruleset = \"vessel\"") && sandbox.file_count() == 1
    );
}

#[cfg(unix)]
#[test]
fn a_result_keeps_the_link_and_permissions_of_the_file_that_it_replaces() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let sandbox = Sandbox::with_file("real.csv", "old");
    let (real, link) = (sandbox.0.path().join("real.csv"), sandbox.0.path().join("link.csv"));
    fs::set_permissions(&real, fs::Permissions::from_mode(0o664)).unwrap();
    symlink(&real, &link).unwrap();
    sandbox.run("duel skiff skiff -n 1 -o link.csv");
    assert!(link.is_symlink() && sandbox.read("real.csv").contains("skiff"));
    assert_eq!(fs::metadata(real).unwrap().permissions().mode() & 0o777, 0o664);
    fs::remove_file(sandbox.0.path().join("real.csv")).unwrap();
    sandbox.run("duel skiff skiff -n 1 -o link.csv");
    assert!(link.is_symlink() && sandbox.read("real.csv").contains("skiff"));
}

#[cfg(unix)]
#[test]
fn a_signal_ends_a_huge_fight_and_leaves_old_files_whole() {
    use std::io::{BufRead, BufReader};
    use std::os::unix::process::ExitStatusExt;
    let sandbox = Sandbox::with_file("fleet.csv", "ship,base,hp\nx,warship,1000000");
    sandbox.write("old.csv", "kept");
    for signal in [2, 15] {
        let mut command =
            sandbox.command("duel x:1000 x:1000 -n 1e12 --ships fleet.csv -o old.csv");
        let mut child = command.stderr(std::process::Stdio::piped()).spawn().unwrap();
        // The program's note on the sheet shows that it has started.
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
            (child.wait().unwrap().signal(), sandbox.file_count(), sandbox.read("old.csv")),
            (Some(signal), 2, "kept".into())
        );
    }
}

#[test]
fn a_bad_file_a_bad_side_and_a_bad_output_path_are_one_report() {
    for (mistake, cause) in
        [("ships.raider.hp = -1", "not -1"), ("ships.raider.hp = 2d6", "not valid TOML")]
    {
        let sandbox = Sandbox::with_file(
            "seatrial.toml",
            &format!("extends = 'runegun'\n{mistake}\nships.own.base = 'raider'"),
        );
        for command in [
            "duel own rader",
            "diff own rader --change ships.own.ac=1",
            "sweep ships.own.ac=1,2 own rader",
        ] {
            let run = sandbox
                .run_expecting(2, &format!("{command} -o missing/x.csv"))
                .assert_says(cause)
                .assert_says("did you mean `raider`?")
                .assert_says("no folder missing");
            assert_eq!(run.stderr.matches("error:").count(), 3, "{}", run.stderr);
        }
    }
    Sandbox::new()
        .run_expecting(2, "sweep ships.raider.hp=0,1 rader -o x.txt")
        .assert_says("not 0")
        .assert_says("`rader`")
        .assert_says("x.txt");
}

#[test]
fn extends_starts_from_the_folder_of_the_file_that_says_it() {
    let sandbox =
        Sandbox::with_file("parent.toml", "extends = 'runegun'\nships.own.base = 'raider'");
    fs::create_dir(sandbox.0.path().join("inner")).unwrap();
    sandbox.write("inner/child.toml", "extends = '../parent.toml'");
    sandbox.run("ships -g inner/child.toml").assert_says("6 ships");
    sandbox.write("parent.toml", "extends = 'inner/child.toml'");
    sandbox
        .run_expecting(2, "ships -g inner/child.toml")
        .assert_says("circle")
        .assert_says("--> inner/../parent.toml:1");
}

#[test]
fn past_a_screenful_a_matrix_is_a_ranking_that_says_where_the_rest_is() {
    // Ship 0 alone has guns, so it wins every duel, and the others win none.
    let ships: String = (1..40).map(|index| format!("s{index},skiff,none\n")).collect();
    let sandbox = Sandbox::with_file("fleet.csv", &format!("ship,base,guns\n{ships}s0,warship,"));
    let run = sandbox
        .run("matrix --ships fleet.csv -n 2 -o all.csv")
        .assert_says("1 s0 100%")
        .assert_says("40 s39 0%")
        .assert_says("Every pairing is in all.csv");
    assert!(run.stdout.lines().count() < 80);
    assert_eq!(sandbox.read("all.csv").lines().count(), 1 + 40 * 40);
    sandbox.run("matrix --ships fleet.csv -n 2").assert_says("--out FILE.csv writes every pairing");
}

#[test]
fn a_ship_that_a_syntax_error_hides_is_not_also_called_unknown() {
    for mistake in ["[ships.raider]\nguns = { light = 1\n[ships.petrel]", "[ship.petrel]"] {
        let sandbox = Sandbox::with_file(
            "seatrial.toml",
            &format!("extends = 'runegun'\n{mistake}\nbase = 'raider'"),
        );
        assert!(!sandbox.run_expecting(2, "duel petrel raider").stderr.contains("no ship called"));
    }
}

#[test]
fn no_result_replaces_a_sheet_of_ships_without_force() {
    let sandbox = Sandbox::with_file(
        "typed.csv",
        "Name,Base,HP,Remarks\nAuk,raider,not yet,mine\nSkua,raider,150,",
    );
    sandbox.write("typed.md", "| Ship | AC | HP |\n|---|---|---|\n| Auk | 14 | 120 |");
    sandbox.run("ships -g vessel -o book.xlsx");
    sandbox.run("ships -o own.json -o own.md -o own.csv");
    sandbox.write("slips.csv", "Ship,Hit Ponts,Cost\nAuk,lots,15,000");
    sandbox.write("guns.md", "|Gun|Damage|Range|\n|-|-|-|\n|swivel|1d8|60|\n\n    seatrial matrix");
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
        let before = sandbox.bytes(file);
        sandbox
            .run_expecting(2, &format!("duel skiff skiff -n 1 -o {file}"))
            .assert_says("is a sheet of ships")
            .assert_says("--force");
        assert_eq!(sandbox.bytes(file), before);
        sandbox.run(&format!("duel skiff skiff -n 1 -o {file} --force"));
    }
}

#[test]
fn every_result_can_replace_an_earlier_one() {
    let sandbox = Sandbox::new();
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
        sandbox.run(&format!("{command} -n 8 --tactics own -o r.csv -o r.md -o r.xlsx -o r.json"));
    }
    assert_eq!(sandbox.file_count(), 4);
}

#[cfg(unix)]
#[test]
fn a_hangup_during_a_write_leaves_no_temporary_file_and_nohup_still_holds() {
    use std::os::unix::process::ExitStatusExt;
    let ships = String::from_iter((0..90).map(|index| format!("s{index},skiff\n")));
    for (ignored, signal) in [("", Some(1)), ("trap '' HUP;", None)] {
        let sandbox = Sandbox::with_file("fleet.csv", &format!("ship,base\n{ships}"));
        let program = env!("CARGO_BIN_EXE_seatrial");
        let line = format!(
            "{ignored} exec '{program}' matrix --ships fleet.csv -n 1 -o big.csv -o big.json >/dev/null 2>&1"
        );
        let mut child =
            Command::new("sh").args(["-c", &line]).current_dir(sandbox.0.path()).spawn().unwrap();
        let is_writing = || {
            let mut files = fs::read_dir(sandbox.0.path()).unwrap().flatten();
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
        assert_eq!(
            (sandbox.file_count(), sandbox.read("big.csv").lines().count()),
            (3, 1 + 90 * 90)
        );
    }
}
