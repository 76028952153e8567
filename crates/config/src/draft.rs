//! A game as it was written: a file over what it extends, then a sheet, then edits.

use std::collections::HashMap;
use std::sync::Arc;

use seatrial_kernel::keys::{Kind, Need};

use crate::check::{Earlier, resolve};
use crate::files::{Files, decode};
use crate::side::Names;
use crate::source::{Origin, Source};
use crate::suggest::{nearest, suggest};
use crate::tree::{Node, Table, fold, same_name};
use crate::{Fault, Faults, Ruleset, STOCK_GAMES};

const MOST_EXTENDS: usize = 64;

/// A game that has not been checked yet.
#[derive(Clone)]
pub struct Draft {
    pub(crate) ruleset: &'static Ruleset,
    pub(crate) root: Node,
    pub(crate) name: String,
    pub(crate) has_sheet: bool,
    /// The files that are not all TOML. Any further fault may only follow from that.
    pub(crate) garbled: Vec<Arc<Source>>,
    pub(crate) warnings: Vec<String>,
    /// Kept until [`Draft::check`], so that all faults are reported together.
    pub(crate) faults: Faults,
}

impl Draft {
    /// Opens a stock game by its name, or else a game file.
    pub fn open(game: &str, files: &dyn Files) -> Result<Self, Faults> {
        Self::follow(game, files, None, &[])
    }

    /// Reads the text of a game file that extends no other file.
    pub fn parse(name: &str, text: &str) -> Result<Self, Faults> {
        Self::layer(&Source::new(name, text), &HashMap::new(), &[])
    }

    pub(crate) fn new(ruleset: &'static Ruleset, root: Node) -> Self {
        let (name, warnings, faults) = (ruleset.name.into(), Vec::new(), Faults::default());
        Self { ruleset, root, name, has_sheet: false, garbled: Vec::new(), warnings, faults }
    }

    fn stock(ruleset: &'static Ruleset) -> Self {
        let source = Source::new(format!("the stock {} game", ruleset.name), ruleset.stock);
        let mut faults = Faults::default();
        let mut root = Node::parse_file(&source, &mut faults);
        root.table_mut().map(|keys| keys.shift_remove("ruleset"));
        Self { faults, ..Self::new(ruleset, root) }
    }

    /// `extender` is the file that names `game`, and the place. `chain` is the files that led here.
    fn follow(
        game: &str,
        files: &dyn Files,
        extender: Option<(&str, &Origin)>,
        chain: &[String],
    ) -> Result<Self, Faults> {
        if let Some(ruleset) = Ruleset::named(game) {
            return Ok(Self::stock(ruleset));
        }
        let (name, named_at) = extender
            .map_or((game.into(), &Origin::Nowhere), |(within, origin)| {
                (files.beside(within, game), origin)
            });
        let bytes = files.bytes(&name).map_err(|why| {
            let help = match nearest(game, STOCK_GAMES).filter(|_| !files.has(&name)) {
                Some(stock) => format!("did you mean the stock game, `{stock}`?"),
                None => format!("a game is {} or the path of a game file", STOCK_GAMES.join(", ")),
            };
            Fault::at(named_at, why).help(help)
        })?;
        let identity = files.identity(&name);
        if chain.contains(&identity) || chain.len() == MOST_EXTENDS {
            let message =
                format!("`extends` leads round in a circle, or through over {MOST_EXTENDS} files");
            return Err(Fault::at(named_at, message)
                .help("the first file must extend a stock game")
                .into());
        }
        Self::layer(&Source::new(name, decode(&bytes)), files, &[chain, &[identity]].concat())
    }

    fn layer(source: &Arc<Source>, files: &dyn Files, chain: &[String]) -> Result<Self, Faults> {
        let mut faults = Faults::default();
        let mut layer = Node::parse_file(source, &mut faults);
        let mut draft = match Self::under(&mut layer, source, files, chain) {
            Err(_) if !faults.is_empty() => return Err(faults),
            under => under?,
        };
        draft.name.clone_from(&source.name);
        draft.garbled.extend((!faults.is_empty()).then(|| source.clone()));
        draft.faults.append(faults);
        draft.merge(layer);
        Ok(draft)
    }

    /// The game that a file starts from.
    fn under(
        layer: &mut Node,
        source: &Arc<Source>,
        files: &dyn Files,
        chain: &[String],
    ) -> Result<Self, Faults> {
        let mut take = |key| layer.table_mut()?.shift_remove(key);
        match (take("extends"), take("ruleset")) {
            (Some(parent), None) => Self::follow(
                &parent.scalar().to_string(),
                files,
                Some((&source.name, &parent.origin)),
                chain,
            ),
            (None, Some(ruleset)) => {
                let name = ruleset.scalar().to_string();
                let unknown =
                    Fault::at(&ruleset.origin, format!("there is no `ruleset` called `{name}`"));
                let mut draft = Self::stock(
                    Ruleset::named(&name).ok_or(unknown.help(suggest(&name, STOCK_GAMES)))?,
                );
                draft.replace_ships(Node::new(
                    "ships",
                    Table::new().into(),
                    &Origin::place(&source.name),
                ));
                Ok(draft)
            }
            (_, second) => {
                let slip = layer.children().find(|key| {
                    nearest(&key.name, ["extends", "ruleset"]).is_some() && key.table().is_none()
                });
                let top = Origin::Text(source.clone(), 0..0);
                let origin = second.as_ref().or(slip).map_or(&top, |key| &key.name_origin);
                let help = "start with `extends = \"runegun\"` to change the stock game, or with `ruleset = \"runegun\"` \
                    to bring only your own ships; \"vessel\" is the other game";
                Err(Fault::at(origin, "a game file needs exactly one of `extends` and `ruleset`")
                    .help(help)
                    .into())
            }
        }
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

    /// Which game's rules it follows.
    pub fn ruleset(&self) -> &'static Ruleset {
        self.ruleset
    }

    /// Its ships and policies, with which sides can be read even if it has faults. `None` if it has
    /// no ships, when every side would only be one more fault.
    pub fn names(&self) -> Option<Names> {
        let is_known = |section: &&Node| self.ruleset.kind().key(&fold(&section.name)).is_some();
        let strays =
            self.root.children().filter(|section| !is_known(section)).flat_map(Node::names);
        let unread = Vec::from_iter(self.garbled.iter().map(|source| &*source.text).chain(strays));
        Some(Names::new(&self.root, &unread.join("\n"))).filter(|names| names.counts()[0] > 0)
    }

    /// Takes a section of ships in place of its own. `read` is given the game so far, with each
    /// `base` resolved, and somewhere to put warnings and faults.
    pub fn take_ships(&mut self, read: impl FnOnce(&Node, &mut Vec<String>, &mut Faults) -> Node) {
        let game = resolve(
            self.ruleset,
            &self.root,
            Earlier::NONE,
            (&mut Faults::default(), &mut Vec::new()),
        );
        let ships = read(&game, &mut self.warnings, &mut self.faults);
        self.replace_ships(ships);
        let fight = self.root.table_mut().and_then(|root| root.get_mut("fight")?.table_mut());
        fight.map(|fight| fight.shift_remove("roster"));
        self.has_sheet = true;
    }
}
