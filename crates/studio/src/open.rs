//! Files that are chosen, dropped or pasted: game files, and sheets of ships.

use seatrial_config::{Fault, Faults, Files, Ruleset, STOCK_GAMES, decode_with_warning, pattern};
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

/// A worked example of house rules, parts or characters.
#[derive(Debug, Serialize, Tsify)]
pub struct Example {
    /// What it shows.
    pub about: &'static str,
    /// The stock game that it extends.
    pub stock: Option<String>,
    /// The example as a new game.
    pub work: Work,
}

/// Each worked example.
pub fn examples() -> Vec<Example> {
    let examples = seatrial_games::EXAMPLES.iter().map(|(name, text)| {
        let lines = text.split_inclusive('\n').filter(|line| !line.starts_with("#   seatrial "));
        Example {
            about: text.lines().next().unwrap_or("").trim_start_matches("# "),
            stock: parent(text),
            work: fresh(&format!("{name}.toml"), &String::from_iter(lines)),
        }
    });
    examples.collect()
}

/// The file that a game file extends, less its folder.
fn parent(text: &str) -> Option<String> {
    let found =
        pattern!(r#"(?im)^\s*extends\s*=\s*["'](?:[^"'\n]*[/\\])?([^"'\n]*)"#).captures(text)?;
    Some(found[1].to_owned())
}

/// The files that a work's text extends, the nearest first. The last may not have been opened yet.
pub fn parents(work: &Work) -> Vec<String> {
    let (mut names, mut text) = (Vec::new(), Some(&work.text));
    while let Some(name) = text.and_then(|text| parent(text)) {
        if Ruleset::named(&name).is_some() || names.contains(&name) {
            break;
        }
        text = work.beside.get(&name);
        names.push(name);
    }
    names
}

/// Game files start a new work, unless the open one extends them. A sheet gives that work its ships,
/// in place of its own unless it `keeps_ships`.
pub fn open(work: &Work, uploads: &Uploads, keeps_ships: bool) -> Result<Opened, Faults> {
    let (mut games, mut sheets, mut encodings) = (Vec::new(), Vec::new(), Vec::new());
    for name in uploads.keys() {
        let bytes = (uploads as &dyn Files).bytes(name).map_err(Fault::new)?;
        let (text, encoding) = decode_with_warning(&bytes);
        // An editor in a page has one kind of line end.
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        if name.to_lowercase().ends_with(".toml") {
            games.push((name.clone(), text));
        } else if pattern!(r"(?im)^\s*(extends|ruleset)\s*=").is_match(&text) {
            games.push((format!("{name}.toml"), text));
        } else if pattern!(r"(?m)^\s*\[\[?\w+[^\]\n]*\]\]?\s*\n\s*\w+\s*=").is_match(&text) {
            let fault = Fault::new(format!("{name} is only a part of a game file"));
            return Err(fault.help("paste it into the game's own text, under Rules").into());
        } else {
            sheets.push(name);
            continue;
        }
        encodings.extend(encoding.map(|warning| format!("{name}: {warning}")));
    }
    let mut opened = with_games(work, games)?;
    match sheets[..] {
        [] => {}
        [sheet] => {
            let Taken { text, dropped, notes, warnings } =
                take_sheet(&opened.work, sheet, uploads, keeps_ships)?;
            let (work, notes) = (opened.work.with_text(text), [opened.notes, notes].concat());
            opened = Opened { work, dropped, notes, warnings, ..opened };
        }
        _ => {
            return Err(Fault::new("each sheet would replace the ships of the other")
                .help("open one at a time")
                .into());
        }
    }
    opened.warnings.extend(encodings);
    Ok(opened)
}

fn with_games(work: &Work, games: Vec<(String, String)>) -> Result<Opened, Fault> {
    if let Some((name, _)) = games.iter().find(|(name, text)| parent(text).as_ref() == Some(name)) {
        let fault = Fault::new(format!(
            "{name} extends a file of the same name, and a page has no folders to tell them apart"
        ));
        return Err(fault.help("rename one of them"));
    }
    let wanted = [parents(work), parents(&work.with_text(work.kept.clone()))].concat();
    let extended = Vec::from_iter(games.iter().filter_map(|(_, text)| parent(text)));
    let tops = Vec::from_iter(
        games.iter().filter(|(name, _)| !wanted.contains(name) && !extended.contains(name)),
    );
    if tops.is_empty() && !games.is_empty() && games.iter().all(|(name, _)| !wanted.contains(name))
    {
        return Err(Fault::new("these files extend each other in a circle")
            .help("make one of them extend a stock game"));
    }
    let mut opened = match tops[..] {
        [] => work.clone(),
        [(name, text)] => fresh(name, text),
        _ => {
            return Err(Fault::new("these are several games")
                .help("open one at a time, with any files that it extends"));
        }
    };
    let is_new = !tops.is_empty();
    let mut notes = Vec::new();
    for (name, text) in games.into_iter().filter(|(name, _)| *name != opened.name) {
        if opened.beside.insert(name.clone(), text).is_some() {
            notes.push(format!("It takes the place of the `{name}` that this game extended."));
        }
    }
    if is_new {
        notes.extend(borrow_parents(&mut opened, work));
    }
    Ok(Opened { work: opened, is_new, dropped: None, notes, warnings: Vec::new() })
}

/// Gives a new work the files that it extends and lacks, where the open work has them. Returns a note on each.
fn borrow_parents(new: &mut Work, open: &Work) -> Vec<String> {
    let mut notes = Vec::new();
    while let Some(name) = parents(new).pop().filter(|name| !new.beside.contains_key(name)) {
        let text = if name == open.name { Some(&open.text) } else { open.beside.get(&name) };
        let Some(text) = text.filter(|_| name != new.name) else { break };
        notes.push(format!(
            "It extends `{name}`, which was copied from the game that you had open."
        ));
        new.beside.insert(name, text.clone());
    }
    notes
}
