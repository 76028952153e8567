//! Opening game files and sheets.

use seatrial_config::UncheckedGame;
use seatrial_sheets::take_ships;
use seatrial_studio::{Example, OpenedFiles, Project, Uploads, examples, open, parents, view};

use crate::{comments, game, new_project, stock};

const SHEET: &str = "Ship\tSpeed\tCrew\tAC\tHP\tThreshold\tDex save\tGuns\tCost\n\
    Thorn\t80\t10 to 20\t14\t150\t5\t+1\t2 light\t9,000\nraider\t90\t30\t15\t222\t10\t+2\t1 heavy\t15000\n\
    skiff\t100\t6\t13\t60\t0\t+2\t1 light\t500\n";

fn uploads(files: &[(&str, &str)]) -> Uploads {
    files.iter().map(|(name, text)| (name.to_string(), text.as_bytes().into())).collect()
}

fn opened(project: &Project, files: &[(&str, &str)]) -> OpenedFiles {
    open(project, &uploads(files), false).unwrap()
}

#[test]
fn a_sheet_gives_the_game_that_it_gives_the_command_line() {
    let [stock, _] = stock();
    for project in [
        stock,
        new_project("# Mine\nextends = 'runegun'\n[ships.raider]\nac = 3 # low\ncrystals = 2\n"),
    ] {
        let mut unchecked = UncheckedGame::parse("", &project.text).unwrap();
        take_ships(&mut unchecked, "sheet", &uploads(&[("sheet", SHEET)]));
        let after = opened(&project, &[("sheet", SHEET)]);
        assert!(!after.is_new && after.project.kept == project.text);
        assert_eq!(game(&after.project.text).hash(), unchecked.check().unwrap().hash());
        assert_eq!(view(&after.project, "").roster, ["Thorn", "raider", "skiff"]);
        let lost = Vec::from_iter(
            comments(&project.text)
                .into_iter()
                .filter(|comment| !after.project.text.contains(comment)),
        );
        assert!(
            lost.iter().all(|comment| comment.contains("80 or more")),
            "only the warship's own may go: {lost:?}"
        );
    }
}

#[test]
fn a_parent_can_be_opened_with_its_child_or_later() {
    let (top, under) =
        (("top.toml", "extends = '../old/under.toml'\r\n"), ("under.toml", "extends = 'vessel'"));
    let together = opened(&new_project(""), &[top, under]).project;
    let alone = opened(&new_project(""), &[top]).project;
    assert!(view(&alone, "").problems[0].message.contains("under.toml: open or drop it too"));
    assert_eq!(opened(&alone, &[under]).project, together);
    assert_eq!(view(&together, "").roster.len(), 7);
}

#[test]
fn a_newer_parent_takes_the_place_of_the_old_one() {
    let files = [
        ("fleet.toml", "extends = 'errata.toml'"),
        ("errata.toml", "extends = 'core.toml'"),
        ("core.toml", "extends = 'runegun'\nships.skiff.hp = 'oops'"),
    ];
    let broken = opened(&new_project(""), &files).project;
    assert_eq!(parents(&broken), ["errata.toml", "core.toml"]);
    assert!(view(&broken, "").hash.is_none());
    let core = "extends = 'runegun'\nships.skiff.hp = 71";
    let fixed = opened(&broken, &[("core.toml", core)]);
    assert!(!fixed.is_new && fixed.project.name == "fleet.toml");
    assert!(fixed.notes[0].contains("place of the `core.toml`"));
    assert_eq!(view(&fixed.project, "").hash.unwrap(), game(core).hash());
}

#[test]
fn a_new_project_copies_its_parents_from_the_open_one() {
    let files = [("errata.toml", "extends = 'core.toml'"), ("core.toml", "extends = 'vessel'")];
    let open = opened(&new_project(""), &files).project;
    let open = Project { text: "extends = 'core.toml'\nships.lancer.hp = 77".into(), ..open };
    let child = opened(&open, &[("even.toml", "extends = '../errata.toml'\nships.lancer.ac = 9")]);
    assert!(child.is_new && child.notes.len() == 2);
    let whole = game("extends = 'vessel'\nships.lancer = { hp = 77, ac = 9 }");
    assert_eq!(view(&child.project, "").hash.unwrap(), whole.hash());

    // A parent that comes with the new game is the one that is meant.
    let own = ("errata.toml", "extends = 'runegun'");
    let child = opened(&open, &[("even.toml", "extends = 'errata.toml'"), own]);
    assert_eq!(Vec::from_iter(child.project.parent_files.values()), [own.1]);
    assert!(opened(&open, &[("apart.toml", "extends = 'vessel'")]).project.parent_files.is_empty());
}

#[test]
fn comments_and_layout_do_not_make_a_different_game() {
    let first = new_project(
        "extends = 'runegun'\nships.skiff.hp = 71\nrules.damage_table = { crew_hit = 1, sails_torn = 2 }",
    );
    for (from, to, is_same) in [
        ("ships.skiff.hp = 71", "# Tougher.\nships.skiff = { hp = 71 } # was 50", true),
        ("71", "72", false),
        ("71", "71 oops", false),
        ("71", "71\nexpect = [{ a = 'skiff', b = 'raider', a_win_rate = [0, 0.1] }]", false),
        ("crew_hit = 1, sails_torn = 2", "sails_torn = 2, crew_hit = 1", false),
    ] {
        assert_eq!(
            first.is_same_game(&new_project(&first.text.replace(from, to))),
            is_same,
            "{to}"
        );
    }
}

#[test]
fn what_could_mean_two_things_is_refused() {
    let [stock, _] = stock();
    for (files, cause) in [
        (
            &[("a.toml", "extends = 'vessel'"), ("b.toml", "extends = 'vessel'")][..],
            "several games",
        ),
        (&[("a.toml", "extends = 'b.toml'"), ("b.toml", "extends = 'a.toml'")], "in a circle"),
        (&[("a.csv", SHEET), ("b.csv", SHEET)], "replace the ships of the other"),
        (&[("pasted", "[ships.raider]\nhp = 5")], "only a part"),
        (&[("pasted", "Dear all,")], "header"),
    ] {
        let refusal = open(&stock, &uploads(files), false).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_sheet_removes_only_the_goals_that_it_breaks() {
    let goal = |foe| format!("\n[[expect]]\na = 'raider'\nb = '{foe}'\na_win_rate = [0.4, 0.6]\n");
    let after = opened(
        &new_project(&format!("extends = 'runegun'\n{}{}", goal("warship"), goal("skiff"))),
        &[("sheet", SHEET)],
    );
    assert!(after.project.text.contains(&goal("skiff")) && !after.project.text.contains("warship"));
    assert!(after.warnings.last().unwrap().contains("raider v warship"));
}

#[test]
fn a_sheet_can_join_the_ships_that_are_there() {
    let before = new_project(
        "extends = 'runegun'\nparts.keel = { adds = { ac = 1 }, cost = 5, only = ['warship'] }\nships.warship.parts.keel = 1\n",
    );
    assert_eq!(
        opened(&before, &[("sheet", SHEET)]).dropped.unwrap(),
        "hauler, lantern and warship"
    );
    let after = open(&before, &uploads(&[("sheet", SHEET)]), true).unwrap().project;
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
fn every_example_is_offered_and_valid() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../configs/examples"));
    assert_eq!(examples().len(), folder.unwrap().count());
    for Example { about, stock, project } in examples() {
        let seen = view(&project, "");
        assert!(about.ends_with('.') && seen.hash.is_some() && stock.is_some(), "{about}");
        assert_eq!(project.kept, project.text, "dropping the changes must leave the example");
    }
}

#[test]
fn a_game_file_that_is_not_unicode_gets_a_warning() {
    let [stock, _] = stock();
    let text = b"extends = 'runegun'\nname = 'Fr\xe9gates de la c\xf4te'".to_vec();
    let opened = open(&stock, &Uploads::from([("old.toml".into(), text)]), false).unwrap();
    assert!(opened.project.text.contains("Frégates de la côte"));
    assert!(opened.warnings.concat().contains("old.toml: it is not in Unicode"));
}
