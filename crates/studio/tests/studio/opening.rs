use seatrial_config::Draft;
use seatrial_sheets::take_ships;
use seatrial_studio::{Opened, Uploads, Work, examples, open, view};

use crate::{comments, game, stock, work};

const SHEET: &str = "Ship\tSpeed\tCrew\tAC\tHP\tThreshold\tDex save\tGuns\tCost\n\
    Thorn\t80\t10 to 20\t14\t150\t5\t+1\t2 light\t9,000\nraider\t90\t30\t15\t222\t10\t+2\t1 heavy\t15000\n\
    skiff\t100\t6\t13\t60\t0\t+2\t1 light\t500\n";

fn uploads(files: &[(&str, &str)]) -> Uploads {
    files.iter().map(|(name, text)| (name.to_string(), text.as_bytes().into())).collect()
}

fn opened(work: &Work, files: &[(&str, &str)]) -> Opened {
    open(work, &uploads(files), false).unwrap()
}

#[test]
fn a_sheet_gives_the_game_that_it_gives_the_command_line() {
    let [stock, _] = stock();
    for work in
        [stock, work("# Mine\nextends = 'runegun'\n[ships.raider]\nac = 3 # low\ncrystals = 2\n")]
    {
        let mut draft = Draft::parse("", &work.text).unwrap();
        take_ships(&mut draft, "sheet", &uploads(&[("sheet", SHEET)]));
        let after = opened(&work, &[("sheet", SHEET)]);
        assert!(!after.is_new && after.work.kept == work.text);
        assert_eq!(game(&after.work.text).hash(), draft.check().unwrap().hash());
        assert_eq!(view(&after.work, "").roster, ["Thorn", "raider", "skiff"]);
        let lost = Vec::from_iter(
            comments(&work.text).into_iter().filter(|comment| !after.work.text.contains(comment)),
        );
        assert!(
            lost.iter().all(|comment| comment.contains("80 or more")),
            "only the warship's own may go: {lost:?}"
        );
    }
}

#[test]
fn a_game_finds_what_it_extends_whenever_that_comes() {
    let (top, under) =
        (("top.toml", "extends = '../old/under.toml'\r\n"), ("under.toml", "extends = 'vessel'"));
    let together = opened(&work(""), &[top, under]).work;
    let alone = opened(&work(""), &[top]).work;
    assert!(view(&alone, "").problems[0].message.contains("under.toml: open or drop it too"));
    assert_eq!(opened(&alone, &[under]).work, together);
    assert_eq!(view(&together, "").roster.len(), 7);
}

#[test]
fn what_could_mean_two_things_is_refused() {
    let [stock, _] = stock();
    for (files, cause) in [
        (
            &[("a.toml", "extends = 'vessel'"), ("b.toml", "extends = 'vessel'")][..],
            "several games",
        ),
        (&[("a.csv", SHEET), ("b.csv", SHEET)], "replace the ships of the other"),
        (&[("pasted", "[ships.raider]\nhp = 5")], "only a part"),
        (&[("pasted", "Dear all,")], "header"),
    ] {
        let refusal = open(&stock, &uploads(files), false).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_sheet_costs_only_the_goals_that_it_breaks() {
    let goal = |foe| format!("\n[[expect]]\na = 'raider'\nb = '{foe}'\na_win_rate = [0.4, 0.6]\n");
    let after = opened(
        &work(&format!("extends = 'runegun'\n{}{}", goal("warship"), goal("skiff"))),
        &[("sheet", SHEET)],
    );
    assert!(after.work.text.contains(&goal("skiff")) && !after.work.text.contains("warship"));
    assert!(after.warnings.last().unwrap().contains("raider v warship"));
}

#[test]
fn a_sheet_can_join_the_ships_that_are_there() {
    let before = work(
        "extends = 'runegun'\nparts.keel = { adds = { ac = 1 }, cost = 5, only = ['warship'] }\nships.warship.parts.keel = 1\n",
    );
    assert_eq!(
        opened(&before, &[("sheet", SHEET)]).dropped.unwrap(),
        "hauler, lantern and warship"
    );
    let after = open(&before, &uploads(&[("sheet", SHEET)]), true).unwrap().work;
    assert_eq!(
        view(&after, "").roster,
        ["skiff", "hauler", "raider", "lantern", "warship", "Thorn"]
    );
    let changes = game(&before.text).changes(&game(&after.text));
    let keys = Vec::from_iter(changes.iter().map(|change| &*change.key));
    assert_eq!(
        keys,
        [
            "ships.raider.crew_min",
            "ships.raider.guns",
            "ships.raider.hp",
            "ships.skiff.crew_min",
            "ships.skiff.speed",
            "ships.thorn"
        ]
    );
}

#[test]
fn every_example_is_offered_and_sound() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../configs/examples"));
    assert_eq!(examples().len(), folder.unwrap().count());
    for (about, work) in examples() {
        let seen = view(&work, "");
        assert!(about.ends_with('.') && seen.hash.is_some() && seen.kept_hash.is_some(), "{about}");
    }
}
