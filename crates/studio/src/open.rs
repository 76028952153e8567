//! Opens files that are chosen, dropped or pasted: game files, and sheets of ships.

use seatrial_config::{Fault, Faults, Files, Ruleset, decode_with_warning, pattern};
use serde::Serialize;
use tsify::Tsify;

use crate::sheet::{ImportedSheet, import_sheet};
use crate::{Project, Uploads};

/// The result of opening some files.
#[derive(Debug, Serialize, Tsify)]
pub struct OpenedFiles {
    /// The project afterwards.
    pub project: Project,
    /// Whether this is a new project, and not a change to the one that was open.
    pub is_new: bool,
    /// The names of the ships that a sheet removed, as a phrase.
    pub dropped: Option<String>,
    /// Notes on how the files were read.
    pub notes: Vec<String>,
    /// Warnings about input that was not used, or that may be a mistake.
    pub warnings: Vec<String>,
}

fn new_project(name: &str, text: &str) -> Project {
    Project { name: name.into(), text: text.into(), kept: text.into(), ..Project::default() }
}

/// Returns each stock game as a new project, with its title.
pub fn stock_games() -> Vec<(&'static str, Project)> {
    let project = |ruleset: &Ruleset| new_project(&format!("{}.toml", ruleset.name), ruleset.stock);
    Ruleset::all().map(|ruleset| (ruleset.title, project(ruleset))).collect()
}

/// A worked example of house rules, parts or characters.
#[derive(Debug, Serialize, Tsify)]
pub struct Example {
    /// A sentence on what the example shows.
    pub about: &'static str,
    /// The stock game that the example extends.
    pub stock: Option<String>,
    /// The example as a new project.
    pub project: Project,
}

/// Returns every worked example.
pub fn examples() -> Vec<Example> {
    let examples = seatrial_games::EXAMPLES.iter().map(|(name, text)| {
        let lines = text.split_inclusive('\n').filter(|line| !line.starts_with("#   seatrial "));
        Example {
            about: text.lines().next().unwrap_or("").trim_start_matches("# "),
            stock: parent(text),
            project: new_project(&format!("{name}.toml"), &String::from_iter(lines)),
        }
    });
    examples.collect()
}

/// Returns the name of the file that a game file extends, without its folder.
fn parent(text: &str) -> Option<String> {
    let found =
        pattern!(r#"(?im)^\s*extends\s*=\s*["'](?:[^"'\n]*[/\\])?([^"'\n]*)"#).captures(text)?;
    Some(found[1].to_owned())
}

/// Returns the files that a project's text extends, the nearest first. The last may not have been opened yet.
pub fn parents(project: &Project) -> Vec<String> {
    let (mut names, mut text) = (Vec::new(), Some(&project.text));
    while let Some(name) = text.and_then(|text| parent(text)) {
        if Ruleset::named(&name).is_some() || names.contains(&name) {
            break;
        }
        text = project.parent_files.get(&name);
        names.push(name);
    }
    names
}

/// Opens some files. Game files start a new project, unless the open one extends them. A sheet replaces
/// the project's ships, or with `keeps_ships` adds to them.
pub fn open(
    project: &Project,
    uploads: &Uploads,
    keeps_ships: bool,
) -> Result<OpenedFiles, Faults> {
    let (mut games, mut sheets, mut encoding_warnings) = (Vec::new(), Vec::new(), Vec::new());
    for name in uploads.keys() {
        let bytes = (uploads as &dyn Files).read_all(name).map_err(Fault::new)?;
        let (text, warning) = decode_with_warning(&bytes);
        // The page's editor supports only `\n` as a line ending.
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
        encoding_warnings.extend(warning.map(|warning| format!("{name}: {warning}")));
    }
    let mut opened = open_game_files(project, games)?;
    match sheets[..] {
        [] => {}
        [sheet] => {
            let ImportedSheet { text, dropped, notes, warnings } =
                import_sheet(&opened.project, sheet, uploads, keeps_ships)?;
            let (project, notes) = (opened.project.with_text(text), [opened.notes, notes].concat());
            opened = OpenedFiles { project, dropped, notes, warnings, ..opened };
        }
        _ => {
            return Err(Fault::new("each sheet would replace the ships of the other")
                .help("open one at a time")
                .into());
        }
    }
    opened.warnings.extend(encoding_warnings);
    Ok(opened)
}

/// Opens game files, each given as its name and its text. The one that no other extends is the new project.
fn open_game_files(project: &Project, games: Vec<(String, String)>) -> Result<OpenedFiles, Fault> {
    if let Some((name, _)) = games.iter().find(|(name, text)| parent(text).as_ref() == Some(name)) {
        let fault = Fault::new(format!(
            "{name} extends a file of the same name, and a page has no folders to tell them apart"
        ));
        return Err(fault.help("rename one of them"));
    }
    let needed = [parents(project), parents(&project.with_text(project.kept.clone()))].concat();
    let extended = Vec::from_iter(games.iter().filter_map(|(_, text)| parent(text)));
    let roots = Vec::from_iter(
        games.iter().filter(|(name, _)| !needed.contains(name) && !extended.contains(name)),
    );
    if roots.is_empty() && !games.is_empty() && games.iter().all(|(name, _)| !needed.contains(name))
    {
        return Err(Fault::new("these files extend each other in a circle")
            .help("make one of them extend a stock game"));
    }
    let mut opened = match roots[..] {
        [] => project.clone(),
        [(name, text)] => new_project(name, text),
        _ => {
            return Err(Fault::new("these are several games")
                .help("open one at a time, with any files that it extends"));
        }
    };
    let is_new = !roots.is_empty();
    let mut notes = Vec::new();
    for (name, text) in games.into_iter().filter(|(name, _)| *name != opened.name) {
        if opened.parent_files.insert(name.clone(), text).is_some() {
            notes.push(format!("It takes the place of the `{name}` that this game extended."));
        }
    }
    if is_new {
        notes.extend(copy_parents(&mut opened, project));
    }
    Ok(OpenedFiles { project: opened, is_new, dropped: None, notes, warnings: Vec::new() })
}

/// Copies from the open project each file that a new project extends and lacks. Returns a note on each.
fn copy_parents(new: &mut Project, open: &Project) -> Vec<String> {
    let mut notes = Vec::new();
    while let Some(name) = parents(new).pop().filter(|name| !new.parent_files.contains_key(name)) {
        let text = if name == open.name { Some(&open.text) } else { open.parent_files.get(&name) };
        let Some(text) = text.filter(|_| name != new.name) else { break };
        notes.push(format!(
            "It extends `{name}`, which was copied from the game that you had open."
        ));
        new.parent_files.insert(name, text.clone());
    }
    notes
}
