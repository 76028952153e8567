//! A game as it was written: a file over what it extends, then a sheet, then edits.

use std::collections::HashMap;
use std::sync::Arc;

use crate::check::{Earlier, resolve};
use crate::files::{Files, decode_with_warning};
use crate::parse::BACKSLASH;
use crate::parts;
use crate::side::Names;
use crate::source::{Origin, Source};
use crate::suggest::{nearest, suggest};
use crate::tree::{Node, Table, fold};
use crate::{Fault, Faults, Ruleset, STOCK_GAMES};

const MOST_EXTENDS: usize = 64;

/// What a sheet gives to a game.
#[derive(Default)]
pub struct Imported {
    /// Its entries, by section.
    pub sections: Table,
    /// The game's ship that each of its ships is a copy of, by folded names.
    pub bases: HashMap<String, String>,
    /// What was understood.
    pub notes: Vec<String>,
    /// What was not used, or may not be meant.
    pub warnings: Vec<String>,
    /// What is wrong.
    pub faults: Faults,
}

/// A game that has not been checked yet.
#[derive(Clone)]
pub struct Draft {
    pub(crate) ruleset: &'static Ruleset,
    pub(crate) root: Node,
    pub(crate) name: String,
    pub(crate) sheet: Option<String>,
    /// The files that are not all TOML. Any further fault may only follow from that.
    pub(crate) garbled: Vec<Arc<Source>>,
    pub(crate) warnings: Vec<String>,
    pub(crate) notes: Vec<String>,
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
        Self {
            ruleset,
            root,
            name,
            sheet: None,
            garbled: Vec::new(),
            warnings,
            notes: Vec::new(),
            faults,
        }
    }

    fn stock(ruleset: &'static Ruleset) -> Self {
        let source = Source::new(ruleset.stock_name(), ruleset.stock);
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
                _ if game.contains(char::is_control) => BACKSLASH.into(),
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
        let (text, warning) = decode_with_warning(&bytes);
        let warning = warning.map(|warning| format!("{name}: {warning}"));
        let mut draft =
            Self::layer(&Source::new(name, text), files, &[chain, &[identity]].concat())?;
        draft.warnings.extend(warning);
        Ok(draft)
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
        draft.clear_replaced(&mut layer);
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

    /// Which game's rules it follows.
    pub fn ruleset(&self) -> &'static Ruleset {
        self.ruleset
    }

    /// Its values as they were written. `None` if a file is not all TOML, when some may be lost.
    pub fn written(&self) -> Option<&Node> {
        self.garbled.is_empty().then_some(&self.root)
    }

    /// As [`Game::resolved`](crate::Game::resolved), where a value with a fault is invalid.
    pub fn resolved(&self) -> Node {
        resolve(self.ruleset, &self.root, Earlier::NONE, (&mut Faults::default(), &mut Vec::new()))
    }

    /// Lays a game file over it, whatever that file says that it extends.
    pub fn lay_over(&mut self, name: &str, text: &str) {
        let mut layer = Node::parse_file(&Source::new(name, text), &mut self.faults);
        layer.table_mut().map(|keys| keys.shift_remove("extends"));
        self.merge(layer);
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

    /// Takes a sheet's ships in place of its own, and its other entries in place of those with their
    /// names. `read` is given the game so far, with each `base` resolved.
    pub fn import(&mut self, name: &str, read: impl FnOnce(&Node) -> Imported) {
        let Imported { sections, bases, notes, warnings, faults } = read(&self.resolved());
        let mut layer = Node { value: sections.into(), ..Node::default() };
        self.notes.extend(notes);
        self.warnings.extend(warnings);
        self.faults.append(faults);
        self.split_damage(&mut layer);
        if let Some(ships) = layer.get("ships") {
            // The ships that a part's `only` names are about to go.
            let old = self.root.at("ships").clone();
            let lineage = |ship: &str| {
                let own = Vec::from_iter(ships.lineage(ship));
                let copied = own.last().and_then(|first| bases.get(first));
                own.into_iter().chain(copied.into_iter().flat_map(|base| old.lineage(base)))
            };
            parts::list_owners(&mut self.root, &Vec::from_iter(ships.names()), |part, ship| {
                parts::is_for(part, lineage(ship))
            });
        }
        for section in layer.children().filter(|section| section.name != "ships") {
            let own = self.root.table_mut().map(|root| {
                root.entry(section.name.clone())
                    .or_insert(Node { value: Table::new().into(), ..section.clone() })
            });
            own.and_then(Node::table_mut)
                .zip(section.table())
                .into_iter()
                .for_each(|(own, new)| own.extend(new.clone()));
        }
        if let Some(ships) = layer.get("ships") {
            self.replace_ships(ships.clone());
            let fight = self.root.table_mut().and_then(|root| root.get_mut("fight")?.table_mut());
            fight.map(|fight| fight.shift_remove("roster"));
            self.sheet = Some(name.into());
        }
    }
}
