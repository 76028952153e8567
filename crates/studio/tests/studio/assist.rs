//! Completions and hover help in the text editor.

use seatrial_studio::{complete, explain, view};

use crate::{new_project, stock};

const START: &str = "extends = 'runegun' # ⚓🐙\neffects.rust.ac = -1\n";

/// Returns what the text becomes with each completion at `|`.
fn completed(text: &str) -> Vec<String> {
    let (before, after) = text.split_once('|').unwrap();
    let before = Vec::from_iter(START.encode_utf16().chain(before.encode_utf16()));
    let whole = new_project(&(String::from_utf16(&before).unwrap() + after));
    let found = complete(&whole, before.len()).unwrap_or_default();
    let kept = String::from_utf16(&before[..found.from]).unwrap().replace(START, "");
    let rest = after.encode_utf16().skip(found.to.saturating_sub(before.len()));
    let rest = String::from_utf16(&Vec::from_iter(rest)).unwrap();
    found.options.iter().map(|option| format!("{kept}{}{rest}", option.apply)).collect()
}

#[test]
fn completions_suit_their_context() {
    for (typed, offered, wrong) in [
        ("[sh|", "[ships", "[name"),
        ("[ships.ra|]", "[ships.raider]", "[ships.hp]"),
        ("[ships.raider]\nthr|", "[ships.raider]\nthreshold = ", "[ships.raider]\nreload = "),
        ("[ships.x]\nbase = |", "[ships.x]\nbase = \"skiff\"", "[ships.x]\nbase = \"navy\""),
        (
            "ships.x = { hp = 1, guns = { h| } }",
            "ships.x = { hp = 1, guns = { heavy =  } }",
            "ships.x = { hp = 1, guns = { hp =  } }",
        ),
        (
            "[policies.x]\npilot = [\n 'flee',\n 'ev|'\n]",
            "[policies.x]\npilot = [\n 'flee',\n 'evade'\n]",
            "[policies.x]\npilot = [\n 'flee',\n 'fire'\n]",
        ),
        (
            "policies.x.crew = ['fire if foe.r|']",
            "policies.x.crew = ['fire if foe.rust']",
            "policies.x.crew = ['fire if fire']",
        ),
        (
            "guns.light.on_hit = ['foe gains |']",
            "guns.light.on_hit = ['foe gains rust']",
            "guns.light.on_hit = ['foe gains takes']",
        ),
    ] {
        let found = completed(typed);
        assert!(
            found.contains(&offered.into()) && !found.contains(&wrong.into()),
            "{typed}: {found:?}"
        );
    }
    assert_eq!(completed("# a comm|"), [""; 0]);
}

#[test]
fn a_completion_replaces_the_whole_word() {
    for (typed, expected) in [
        (
            "guns.light.on_hit = ['foe gains hull_b|reach if 1']",
            "guns.light.on_hit = ['foe gains hull_breach if 1']",
        ),
        ("policies.x.crew = ['fire if fo|e.hp > 1']", "policies.x.crew = ['fire if foe.rust > 1']"),
        ("ships.x.thr|eshold = 1", "ships.x.threshold = 1"),
        ("ships.'A B' = {}\nships.x.base = 'A| B'", "ships.'A B' = {}\nships.x.base = 'skiff'"),
        ("ships.x.used = tr|ue # so", "ships.x.used = false # so"),
    ] {
        assert!(completed(typed).contains(&expected.into()), "{typed}: {:?}", completed(typed));
    }
}

#[test]
fn nothing_is_offered_after_a_closing_quote() {
    for typed in
        ["policies.x.crew = [\"fire if 1\"|]", "ships.x.base = 'skiff'|", "ships.x.size = \"\"|"]
    {
        assert_eq!(completed(typed), [""; 0], "{typed}");
    }
}

#[test]
fn every_key_of_the_stock_games_has_help() {
    for project in stock() {
        let (mut start, mut section) = (0, "");
        for line in project.text.split_inclusive('\n') {
            section = line
                .strip_prefix('[')
                .and_then(|header| header.split(['.', ']']).next())
                .unwrap_or(section);
            if let Some((key, _)) =
                line.split_once(" = ").filter(|_| line.starts_with(char::is_alphabetic))
            {
                let help = explain(&project, start + 1).unwrap();
                let is_an_entry = line.contains(" = {") && help.starts_with(section);
                assert!(help.starts_with(&format!("{key}: ")) || is_an_entry, "{key}: {help}");
            }
            start += line.encode_utf16().count();
        }
    }
}

#[test]
fn no_offset_in_malformed_text_panics() {
    let project = new_project(&format!(
        "{START}]]}}, = [[a.'é\"\n[ships . x.y.z.1.2.3.4.5.6]\n=\"\"\"é\n{{[ #"
    ));
    let offered = (0..200)
        .filter(|&place| complete(&project, place).is_some() | explain(&project, place).is_some());
    assert!(offered.count() > 0);
}

#[test]
fn a_problems_span_is_in_utf16_offsets() {
    let text = format!("{START}ships.raider.hp = 'many'");
    let (start, end) = view(&new_project(&text), "").problems[0].span.unwrap();
    assert_eq!(
        String::from_utf16(&Vec::from_iter(text.encode_utf16())[start..end]).unwrap(),
        "'many'"
    );
}
