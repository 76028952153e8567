//! What each release wrote must still open, whole. `tests/released` has a folder for each.

use std::fs;
use std::path::{Path, PathBuf};

use super::Sandbox;

/// Returns each file with `part` in its name, after the game file that its release wrote beside it.
fn stored(part: &str) -> Vec<[String; 2]> {
    let within = |folder: &Path| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let quoted = |path: PathBuf| shlex::try_quote(path.to_str().unwrap()).unwrap().into_owned();
    let files = within(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released"))
        .flat_map(|release| within(&release));
    let found: Vec<_> = files
        .filter_map(|file| {
            let (game, _) = file.file_name()?.to_str()?.split_once(part)?;
            Some([quoted(file.with_file_name(format!("{game}.toml"))), quoted(file.clone())])
        })
        .collect();
    assert!(!found.is_empty());
    found
}

#[test]
fn a_stored_ship_sheet_gives_the_very_ships_of_its_stored_game_file() {
    for [game, sheet] in stored("-ships") {
        let ships = |more: &str| Sandbox::new().rows(&format!("ships --game {game} {more}"));
        assert_eq!(ships(&format!("--ships {sheet}")), ships(""), "{sheet}");
    }
}

#[test]
fn a_stored_game_file_still_meets_its_stored_baselines() {
    for [game, baseline] in stored("-baseline") {
        let sandbox = Sandbox::new();
        let pairings = sandbox.rows(&format!("matrix --game {game} --duels 1")).len();
        sandbox
            .run(&format!("check --game {game} --baseline {baseline}"))
            .assert_says(&format!("in {pairings} rows"));
    }
}

/// Where policies tie, another release or seed may choose other mixes, so such a baseline need not be met.
#[test]
fn a_stored_baseline_of_best_tactics_is_read_whole_and_known_as_one() {
    for [game, baseline] in stored("-best-tactics") {
        let (sandbox, check) =
            (Sandbox::new(), format!("check --game {game} --baseline {baseline}"));
        sandbox.run_expecting(2, &check).assert_says("set --tactics to best");
        let pairings = sandbox.rows(&format!("matrix --game {game} --duels 1")).len();
        let output = sandbox.command(&format!("{check} --tactics best -n 100")).output().unwrap();
        assert!(matches!(output.status.code(), Some(0 | 1 | 3)), "{output:?}");
        assert!(String::from_utf8(output.stdout).unwrap().contains(&format!("in {pairings} rows")));
    }
}
