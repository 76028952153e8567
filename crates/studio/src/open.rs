//! Files that are chosen, dropped or pasted: game files, and sheets of ships.

use seatrial_config::{Fault, Faults, Files, Ruleset, STOCK_GAMES, decode, pattern};
use serde::Serialize;
use tsify::Tsify;

use crate::sheet::{Taken, take_sheet};
use crate::{Uploads, Work};

/// What some files came to.
#[derive(Debug, Serialize, Tsify)]
pub struct Opened {
    /// The game now.
    pub work: Work,
    /// Whether it is another game than the one that was open.
    pub is_new: bool,
    /// The ships that a sheet took the place of, in words.
    pub dropped: Option<String>,
    /// What was understood.
    pub notes: Vec<String>,
    /// What was not used, or may not be meant.
    pub warnings: Vec<String>,
}

fn fresh(name: &str, text: &str) -> Work {
    Work { name: name.into(), text: text.into(), kept: text.into(), ..Work::default() }
}

/// Each stock game, with its title.
pub fn stock_games() -> Vec<(&'static str, Work)> {
    let rulesets = STOCK_GAMES.into_iter().filter_map(Ruleset::named);
    rulesets
        .map(|ruleset| (ruleset.title, fresh(&format!("{}.toml", ruleset.name), ruleset.stock)))
        .collect()
}

/// Each worked example, with what it shows. Its kept version is the stock game, so the map marks what it moves.
pub fn examples() -> Vec<(&'static str, Work)> {
    let examples = seatrial_games::EXAMPLES.iter().map(|(name, text)| {
        let lines = |wanted: fn(&str) -> bool| {
            String::from_iter(text.split_inclusive('\n').filter(|line| wanted(line)))
        };
        let work =
            fresh(&format!("{name}.toml"), &lines(|line| !line.starts_with("#   seatrial ")));
        let about = text.lines().next().unwrap_or("").trim_start_matches("# ");
        (about, Work { kept: lines(|line| line.starts_with("extends")), ..work })
    });
    examples.collect()
}

/// The file that a game file extends, less its folder.
fn parent(text: &str) -> Option<String> {
    let found =
        pattern!(r#"(?im)^\s*extends\s*=\s*["'](?:[^"'\n]*[/\\])?([^"'\n]*)"#).captures(text)?;
    Some(found[1].to_owned())
}

/// Game files start a new work, unless the open one is waiting for them. A sheet gives that work its ships,
/// in place of its own unless it `keeps_ships`.
pub fn open(work: &Work, uploads: &Uploads, keeps_ships: bool) -> Result<Opened, Faults> {
    let (mut games, mut sheets) = (Vec::new(), Vec::new());
    for name in uploads.keys() {
        let bytes = (uploads as &dyn Files).bytes(name).map_err(Fault::new)?;
        // An editor in a page has one kind of line end.
        let text = decode(&bytes).replace("\r\n", "\n").replace('\r', "\n");
        if name.to_lowercase().ends_with(".toml") {
            games.push((name.clone(), text));
        } else if pattern!(r"(?im)^\s*(extends|ruleset)\s*=").is_match(&text) {
            games.push((format!("{name}.toml"), text));
        } else if pattern!(r"(?m)^\s*\[\[?\w+[^\]\n]*\]\]?\s*\n\s*\w+\s*=").is_match(&text) {
            let fault = Fault::new(format!("{name} is only a part of a game file"));
            return Err(fault.help("paste it into the game's own text, under Rules").into());
        } else {
            sheets.push(name);
        }
    }
    let mut opened = with_games(work, games)?;
    match sheets[..] {
        [] => {}
        [sheet] => {
            let Taken { text, dropped, notes, warnings } =
                take_sheet(&opened.work, sheet, uploads, keeps_ships)?;
            opened =
                Opened { work: opened.work.with_text(text), dropped, notes, warnings, ..opened };
        }
        _ => {
            return Err(Fault::new("each sheet would replace the ships of the other")
                .help("open one at a time")
                .into());
        }
    }
    Ok(opened)
}

fn with_games(work: &Work, games: Vec<(String, String)>) -> Result<Opened, Fault> {
    if let Some((name, _)) = games.iter().find(|(name, text)| parent(text).as_ref() == Some(name)) {
        let fault = Fault::new(format!(
            "{name} extends a file of the same name, and a page has no folders to tell them apart"
        ));
        return Err(fault.help("rename one of them"));
    }
    let wanted = Vec::from_iter(
        [&work.text].into_iter().chain(work.beside.values()).filter_map(|text| parent(text)),
    );
    let parents = Vec::from_iter(games.iter().filter_map(|(_, text)| parent(text)));
    let is_awaited = |name: &String| wanted.contains(name) && !work.beside.contains_key(name);
    let tops =
        Vec::from_iter(games.iter().filter(|(name, _)| {
            !is_awaited(name) && (games.len() == 1 || !parents.contains(name))
        }));
    let mut opened = match tops[..] {
        [] => work.clone(),
        [(name, text)] => fresh(name, text),
        _ => {
            return Err(Fault::new("these are several games")
                .help("open one at a time, with any files that it extends"));
        }
    };
    let is_new = !tops.is_empty();
    opened.beside.extend(games.iter().filter(|(name, _)| *name != opened.name).cloned());
    Ok(Opened { work: opened, is_new, dropped: None, notes: Vec::new(), warnings: Vec::new() })
}
