//! A game as it was written: a file over what it extends, then a sheet, then edits.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::check::Checker;
use crate::rulesets::{Ruleset, STOCK_GAMES};
use crate::schema::{Kind, Need};
use crate::source::{Origin, Source, decode, read_bytes};
use crate::suggest::{nearest, suggest};
use crate::tree::{Node, Value, same_name};
use crate::{Fault, Faults, Game, sheets};

const MOST_EXTENDS: usize = 64;

/// A game that has not been checked yet.
#[derive(Clone)]
pub struct Draft {
    pub(crate) ruleset: &'static Ruleset,
    pub(crate) root: Node,
    pub(crate) name: String,
    pub(crate) files: Vec<PathBuf>,
    pub(crate) has_sheet: bool,
    pub(crate) warnings: Vec<String>,
    /// Kept until [`Draft::check`], so that all faults are reported together.
    pub(crate) faults: Faults,
}

impl Draft {
    /// Opens a stock game by its name, or else a game file by its path.
    pub fn open(game: impl AsRef<Path>) -> Result<Self, Faults> {
        Self::follow(game.as_ref(), Path::new(""), &Origin::Nowhere, &[])
    }

    /// Reads a game file's text. A path in its `extends` starts from the current folder.
    pub fn parse(name: &str, text: &str) -> Result<Self, Faults> {
        Self::layer(&Source::new(name, text), Path::new(""), &[])
    }

    fn stock(ruleset: &'static Ruleset) -> Result<Self, Faults> {
        let mut root = Node::parse_file(&Source::new(
            format!("the stock {} game", ruleset.name),
            ruleset.stock,
        ))?;
        root.table_mut().map(|keys| keys.shift_remove("ruleset"));
        let (name, faults) = (ruleset.name.into(), Faults::default());
        Ok(Self {
            ruleset,
            root,
            name,
            files: Vec::new(),
            has_sheet: false,
            warnings: Vec::new(),
            faults,
        })
    }

    /// `extenders` are the files that led here.
    fn follow(
        game: &Path,
        folder: &Path,
        named_at: &Origin,
        extenders: &[PathBuf],
    ) -> Result<Self, Faults> {
        let typed = game.to_string_lossy();
        if let Some(ruleset) = Ruleset::named(&typed) {
            return Self::stock(ruleset);
        }
        let path = folder.join(game);
        let bytes = read_bytes(&path).map_err(|why| {
            let help = match nearest(&typed, STOCK_GAMES).filter(|_| !path.exists()) {
                Some(stock) => format!("did you mean the stock game, `{stock}`?"),
                None => format!("a game is {} or the path of a game file", STOCK_GAMES.join(", ")),
            };
            Fault::at(named_at, why).help(help)
        })?;
        let identity = path.canonicalize().unwrap_or_else(|_| path.clone());
        if extenders.contains(&identity) || extenders.len() == MOST_EXTENDS {
            let message =
                format!("`extends` leads round in a circle, or through over {MOST_EXTENDS} files");
            return Err(Fault::at(named_at, message)
                .help("the first file must extend a stock game")
                .into());
        }
        let source = Source::new(path.display().to_string(), decode(&bytes));
        let mut draft = Self::layer(
            &source,
            path.parent().unwrap_or(folder),
            &[extenders, &[identity]].concat(),
        )?;
        draft.files.push(path);
        Ok(draft)
    }

    fn layer(source: &Arc<Source>, folder: &Path, extenders: &[PathBuf]) -> Result<Self, Faults> {
        let mut layer = Node::parse_file(source)?;
        let mut take = |key| layer.table_mut()?.shift_remove(key);
        let mut draft = match (take("extends"), take("ruleset")) {
            (Some(parent), None) => Self::follow(
                parent.scalar().to_string().as_ref(),
                folder,
                &parent.origin,
                extenders,
            )?,
            (None, Some(ruleset)) => {
                let name = ruleset.scalar().to_string();
                let unknown =
                    Fault::at(&ruleset.origin, format!("there is no `ruleset` called `{name}`"));
                let mut draft = Self::stock(
                    Ruleset::named(&name).ok_or(unknown.help(suggest(&name, STOCK_GAMES)))?,
                )?;
                draft.replace_ships(Node::new(
                    "ships",
                    Value::Table(Arc::default()),
                    &Origin::place(&source.name),
                ));
                draft
            }
            (_, second) => {
                let slip = layer.children().find(|key| {
                    nearest(&key.name, ["extends", "ruleset"]).is_some() && key.table().is_none()
                });
                let top = Origin::Text(source.clone(), 0..0);
                let origin = second.as_ref().or(slip).map_or(&top, |key| &key.name_origin);
                let help = "start with `extends = \"runegun\"` to change the stock game, or with `ruleset = \"runegun\"` \
                    to bring only your own ships; \"vessel\" is the other game";
                return Err(Fault::at(
                    origin,
                    "a game file needs exactly one of `extends` and `ruleset`",
                )
                .help(help)
                .into());
            }
        };
        draft.name.clone_from(&source.name);
        draft.merge(layer);
        Ok(draft)
    }

    fn replace_ships(&mut self, ships: Node) {
        self.root.table_mut().map(|root| root.insert("ships".into(), ships));
    }

    /// Sections and their entries merge key by key. A key's value is replaced whole.
    pub(crate) fn merge(&mut self, layer: Node) {
        fn merge(old: &mut Node, new: Node, levels: usize) {
            match (old.table_mut(), new.table()) {
                (Some(old), Some(keys)) if levels > 0 => {
                    for (key, node) in keys {
                        match old.get_mut(key) {
                            Some(old) => merge(old, node.clone(), levels - 1),
                            None => drop(old.insert(key.clone(), node.clone())),
                        }
                    }
                }
                _ => *old = new,
            }
        }
        for (name, section) in layer.table().into_iter().flatten() {
            let kind = self.ruleset.kind().key(name).map(|key| key.kind);
            if let Some(kind @ Kind::Entries(_)) = kind {
                self.refuse_namesakes(name, section, kind);
            }
            let Some(root) = self.root.table_mut() else { return };
            let levels = if matches!(kind, Some(Kind::Entries(_))) { 2 } else { 1 };
            merge(root.entry(name.clone()).or_default(), section.clone(), levels);
        }
    }

    /// `[ships.Raider]` with a key or two is an edit of `raider`. With all that a new ship needs,
    /// it is as likely meant as a second ship, and guessing wrong would lose the first.
    fn refuse_namesakes(&mut self, name: &str, section: &Node, kind: Kind) {
        for entry in section.children() {
            let mut needed = kind.keys().filter(|key| key.need == Need::Required);
            let stands_alone =
                entry.get("base").is_some() || needed.all(|key| entry.get(key.name).is_some());
            let older = self.root.get(name).and_then(|older| older.find(&entry.name));
            if let Some(older) = older.filter(|older| stands_alone && older.name != entry.name) {
                let help = format!(
                    "to change `{}`, spell it just so; to add another, choose a new name",
                    older.name
                );
                self.faults.push(same_name(older, entry).help(help));
            }
        }
    }

    /// Takes the ships from a CSV, TSV, xlsx or ods sheet, in place of the game's own.
    pub fn ships(&mut self, sheet: &Path) {
        let (mut ignored, root) = (Faults::default(), &self.root);
        let game = Checker { ruleset: self.ruleset, root, faults: &mut ignored }.check(
            root,
            self.ruleset.kind(),
            "",
        );
        let ships =
            sheets::read_ships(sheet, self.ruleset, &game, &mut self.warnings, &mut self.faults);
        self.replace_ships(ships);
        let fight = self.root.table_mut().and_then(|root| root.get_mut("fight")?.table_mut());
        fight.map(|fight| fight.shift_remove("roster"));
        self.files.push(sheet.to_owned());
        self.has_sheet = true;
    }

    /// Checks the whole game, and reports every fault at once.
    pub fn check(self) -> Result<Game, Faults> {
        let (mut faults, root) = (self.faults.clone(), &self.root);
        let resolved = Checker { ruleset: self.ruleset, root, faults: &mut faults }.check(
            root,
            self.ruleset.kind(),
            "",
        );
        Game::new(self, resolved, faults)
    }
}
