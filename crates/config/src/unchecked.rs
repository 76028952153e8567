//! A game before it is checked: a file merged over what it extends, then any sheet, then any edits.

use std::collections::HashMap;
use std::sync::Arc;

use crate::check::{Previous, resolve};
use crate::files::{Files, decode_with_warning};
use crate::parse::BACKSLASH_HINT;
use crate::parts;
use crate::side::NameIndex;
use crate::source::{Origin, Source};
use crate::suggest::{nearest, suggest};
use crate::tree::{Node, Table, fold_name};
use crate::{Fault, Faults, Ruleset, STOCK_GAMES};

const MAX_EXTENDS_DEPTH: usize = 64;

/// The entries that were read from a sheet, and the messages about them.
#[derive(Default)]
pub struct SheetImport {
    /// The entries, by section.
    pub sections: Table,
    /// For each of the sheet's ships that copies a ship of the game, the ship that it copies. Both
    /// names are folded.
    pub bases: HashMap<String, String>,
    /// Notes on how the sheet was read.
    pub notes: Vec<String>,
    /// Warnings about cells that were not used, or that may be mistakes.
    pub warnings: Vec<String>,
    /// The sheet's faults.
    pub faults: Faults,
}

/// A game that has not been checked yet.
#[derive(Clone)]
pub struct UncheckedGame {
    pub(crate) ruleset: &'static Ruleset,
    pub(crate) root: Node,
    pub(crate) name: String,
    /// The name of the sheet that gave the game its ships, if one did.
    pub(crate) sheet: Option<String>,
    /// The files with TOML syntax errors. If there are any, other faults may be mere consequences.
    pub(crate) unparsed_files: Vec<Arc<Source>>,
    pub(crate) warnings: Vec<String>,
    pub(crate) notes: Vec<String>,
    /// The faults so far. They wait for [`UncheckedGame::check`], so that all are reported together.
    pub(crate) faults: Faults,
}

impl UncheckedGame {
    /// Opens a stock game by its name, or else a game file.
    pub fn open(game: &str, files: &dyn Files) -> Result<Self, Faults> {
        Self::load(game, files, None, &[])
    }

    /// Reads the text of a game file that extends no other file.
    pub fn parse(name: &str, text: &str) -> Result<Self, Faults> {
        Self::load_source(&Source::new(name, text), &HashMap::new(), &[])
    }

    pub(crate) fn new(ruleset: &'static Ruleset, root: Node) -> Self {
        Self {
            ruleset,
            root,
            name: ruleset.name.into(),
            sheet: None,
            unparsed_files: Vec::new(),
            warnings: Vec::new(),
            notes: Vec::new(),
            faults: Faults::default(),
        }
    }

    fn stock(ruleset: &'static Ruleset) -> Self {
        let source = Source::new(ruleset.stock_name(), ruleset.stock);
        let mut faults = Faults::default();
        let mut root = Node::parse_file(&source, &mut faults);
        root.remove("ruleset");
        Self { faults, ..Self::new(ruleset, root) }
    }

    /// Loads a stock game or a file. `extended_by` is the file that names `game`, and where it does so.
    /// `chain` holds the files that led here, to detect a cycle.
    fn load(
        game: &str,
        files: &dyn Files,
        extended_by: Option<(&str, &Origin)>,
        chain: &[String],
    ) -> Result<Self, Faults> {
        if let Some(ruleset) = Ruleset::named(game) {
            return Ok(Self::stock(ruleset));
        }
        let (name, named_at) = extended_by
            .map_or((game.into(), &Origin::Nowhere), |(within, origin)| {
                (files.resolve_path(within, game), origin)
            });
        let bytes = files.read_all(&name).map_err(|reason| {
            let help = match nearest(game, STOCK_GAMES).filter(|_| !files.exists(&name)) {
                _ if game.contains(char::is_control) => BACKSLASH_HINT.into(),
                Some(stock) => format!("did you mean the stock game, `{stock}`?"),
                None => format!("a game is {} or the path of a game file", STOCK_GAMES.join(", ")),
            };
            Fault::at(named_at, reason).help(help)
        })?;
        let identity = files.canonical_name(&name);
        if chain.contains(&identity) || chain.len() == MAX_EXTENDS_DEPTH {
            let message = format!(
                "`extends` leads round in a circle, or through over {MAX_EXTENDS_DEPTH} files"
            );
            let help = "the first file must extend a stock game";
            return Err(Fault::at(named_at, message).help(help).into());
        }
        let (text, warning) = decode_with_warning(&bytes);
        let warning = warning.map(|warning| format!("{name}: {warning}"));
        let mut unchecked =
            Self::load_source(&Source::new(name, text), files, &[chain, &[identity]].concat())?;
        unchecked.warnings.extend(warning);
        Ok(unchecked)
    }

    /// Parses one file, and merges it over the game that it starts from.
    fn load_source(
        source: &Arc<Source>,
        files: &dyn Files,
        chain: &[String],
    ) -> Result<Self, Faults> {
        let mut faults = Faults::default();
        let mut layer = Node::parse_file(source, &mut faults);
        let mut unchecked = match Self::load_parent(&mut layer, source, files, chain) {
            Err(_) if !faults.is_empty() => return Err(faults),
            parent => parent?,
        };
        unchecked.name.clone_from(&source.name);
        unchecked.unparsed_files.extend((!faults.is_empty()).then(|| source.clone()));
        unchecked.faults.append(faults);
        unchecked.clear_replaced(&mut layer);
        unchecked.merge(layer);
        Ok(unchecked)
    }

    /// Loads the game that a file starts from, and removes the key that names it.
    fn load_parent(
        layer: &mut Node,
        source: &Arc<Source>,
        files: &dyn Files,
        chain: &[String],
    ) -> Result<Self, Faults> {
        match (layer.remove("extends"), layer.remove("ruleset")) {
            (Some(parent), None) => {
                Self::load(&parent.to_text(), files, Some((&source.name, &parent.origin)), chain)
            }
            (None, Some(ruleset)) => {
                let name = ruleset.to_text();
                let unknown =
                    Fault::at(&ruleset.origin, format!("there is no `ruleset` called `{name}`"));
                let unknown = unknown.help(suggest(&name, STOCK_GAMES));
                let mut unchecked = Self::stock(Ruleset::named(&name).ok_or(unknown)?);
                let no_ships =
                    Node::new("ships", Table::new().into(), &Origin::place(&source.name));
                unchecked.root.insert("ships", no_ships);
                Ok(unchecked)
            }
            (_, second) => {
                let misspelled = layer.children().find(|key| {
                    nearest(&key.name, ["extends", "ruleset"]).is_some() && key.table().is_none()
                });
                let top = Origin::Text(source.clone(), 0..0);
                let origin = second.as_ref().or(misspelled).map_or(&top, |key| &key.name_origin);
                let help = "start with `extends = \"runegun\"` to change the stock game, or with `ruleset = \"runegun\"` \
                    to bring only your own ships; \"vessel\" is the other game";
                let message = "a game file needs exactly one of `extends` and `ruleset`";
                Err(Fault::at(origin, message).help(help).into())
            }
        }
    }

    /// Returns the ruleset that the game follows.
    pub fn ruleset(&self) -> &'static Ruleset {
        self.ruleset
    }

    /// Returns the values as they were written, or `None` if a syntax error may have lost some.
    pub fn written(&self) -> Option<&Node> {
        self.unparsed_files.is_empty().then_some(&self.root)
    }

    /// Returns the values that [`Game::resolved`](crate::Game::resolved) would have, even if the game
    /// has faults. A value with a fault is invalid.
    pub fn resolved(&self) -> Node {
        resolve(self.ruleset, &self.root, Previous::NONE, &mut Faults::default(), &mut Vec::new())
    }

    /// Merges a game file over this game, and ignores that file's `extends`.
    pub fn merge_overlay(&mut self, name: &str, text: &str) {
        let mut layer = Node::parse_file(&Source::new(name, text), &mut self.faults);
        layer.remove("extends");
        self.merge(layer);
    }

    /// Returns the names of the ships and policies, so that sides can be checked even in a game with
    /// faults. Returns `None` if there are no ships, when every side would only add another fault.
    pub fn names(&self) -> Option<NameIndex> {
        let is_known =
            |section: &&Node| self.ruleset.kind().key(&fold_name(&section.name)).is_some();
        let in_unknown_sections =
            self.root.children().filter(|section| !is_known(section)).flat_map(Node::names);
        let unparsed = Vec::from_iter(
            self.unparsed_files.iter().map(|source| &*source.text).chain(in_unknown_sections),
        );
        Some(NameIndex::new(&self.root, &unparsed.join("\n"))).filter(|names| names.counts()[0] > 0)
    }

    /// Replaces all the ships with those of a sheet, and any other entries with the sheet's of the same
    /// names. `read` reads the sheet, given the resolved game so far.
    pub fn import(&mut self, name: &str, read: impl FnOnce(&Node) -> SheetImport) {
        let SheetImport { sections, bases, notes, warnings, faults } = read(&self.resolved());
        let mut layer = Node::synthetic("", sections);
        self.notes.extend(notes);
        self.warnings.extend(warnings);
        self.faults.append(faults);
        self.split_damage(&mut layer);
        if let Some(ships) = layer.get("ships") {
            // A part's `only` may name ships that the sheet replaces, so list the sheet's copies of them.
            let old = self.root.at("ships").clone();
            let base_chain = |ship: &str| {
                let own = Vec::from_iter(ships.base_chain(ship));
                let copied = own.last().and_then(|first| bases.get(first));
                let inherited = copied.into_iter().flat_map(|base| old.base_chain(base));
                own.into_iter().chain(inherited).collect()
            };
            parts::flatten_only_lists(&mut self.root, &Vec::from_iter(ships.names()), base_chain);
        }
        for section in layer.children().filter(|section| section.name != "ships") {
            let Some(root) = self.root.table_mut() else { break };
            let own = root.entry(section.name.clone()).or_insert(section.with_value(Table::new()));
            if let Some((own, new)) = own.table_mut().zip(section.table()) {
                own.extend(new.clone());
            }
        }
        if let Some(ships) = layer.get("ships") {
            self.root.insert("ships", ships.clone());
            self.root.get_mut("fight").and_then(|fight| fight.remove("roster"));
            self.sheet = Some(name.into());
        }
    }
}
