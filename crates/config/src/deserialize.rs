//! Deserializes the kernel's structs from a checked tree. A missing or invalid value has been reported
//! already, so it reads as zero or empty, and the search for further faults goes on.

use std::cell::RefCell;
use std::sync::Arc;

use seatrial_kernel::keys::{Key, Kind};
use serde::de::value::{Error, MapDeserializer, SeqDeserializer};
use serde::de::{DeserializeOwned, Deserializer, IntoDeserializer, Visitor};

use crate::tree::{MISSING, Node, Value, fold_name};

const LIMITS_FIT_FIELDS: &str = "each key's limits fit its field";

/// An entry that another entry refers to: its section, its folded name, and its value at the time.
type Dependency = (&'static str, String, Value);

/// Builds the kernel's structs from a game, and records which entries each one depends on.
pub(crate) struct SpecReader<'a> {
    pub game: &'a Node,
    /// The game before each ship's parts were applied to its keys.
    pub unequipped: &'a Node,
    sections: Kind,
    dependencies: RefCell<Vec<Dependency>>,
}

impl<'a> SpecReader<'a> {
    pub fn new(game: &'a Node, sections: Kind) -> Self {
        Self { game, unequipped: game, sections, dependencies: RefCell::default() }
    }

    /// Returns a reader of `equipped`, which is this reader's game with its ships' parts applied.
    pub fn equipped(self, equipped: &'a Node) -> Self {
        Self { game: equipped, ..self }
    }

    /// Deserializes one struct from the keys of all the sections that have no entries.
    pub fn rules<T: DeserializeOwned>(&self) -> T {
        let sections =
            self.sections.keys().filter(|section| matches!(section.kind, Kind::Record(_)));
        let fields = sections.flat_map(|section| {
            self.deserializer(self.game.at(section.name), section.kind).fields()
        });
        T::deserialize(MapDeserializer::<_, Error>::new(fields)).expect(LIMITS_FIT_FIELDS)
    }

    /// Deserializes an entry of a section. Each name of another entry becomes that entry.
    pub fn entry<T: DeserializeOwned>(&self, section: &str, entry: &Node) -> T {
        T::deserialize(self.deserializer(entry, self.kind_of(section))).expect(LIMITS_FIT_FIELDS)
    }

    /// Returns what `build` makes of an entry, and caches it. An edited copy of the game reuses the
    /// result, unless the edit changed the entry, an entry that it refers to, or `input`.
    pub fn cached<G, T>(&self, entry: &Node, input: G, build: impl FnOnce(G) -> T) -> Arc<T>
    where
        G: Copy + PartialEq + Send + Sync + 'static,
        T: Send + Sync + 'static,
    {
        let is_current = |(section, name, value): &Dependency| {
            self.game.at(section).at(name).value.ptr_eq(value)
        };
        let cached = entry.value.memo(
            |(old_input, dependencies, _): &(G, Vec<Dependency>, Arc<T>)| {
                *old_input == input && dependencies.iter().all(is_current)
            },
            || {
                self.dependencies.take();
                let built = Arc::new(build(input));
                (input, self.dependencies.take(), built)
            },
        );
        cached.2.clone()
    }

    /// Looks up an entry by name, and records it as a dependency.
    pub fn look_up(&self, section: &'static str, name: &str) -> &'a Node {
        let name = fold_name(name);
        let entry = self.game.at(section).at(&name);
        self.dependencies.borrow_mut().push((section, name, entry.value.clone()));
        entry
    }

    fn kind_of(&self, section: &str) -> Kind {
        self.sections.key(section).expect("the schema names only sections that exist").kind
    }

    fn deserializer(&'a self, node: &'a Node, kind: Kind) -> NodeDeserializer<'a> {
        NodeDeserializer { reader: self, node, kind, text: node.as_text(), entry: (node, kind) }
    }
}

/// Deserializes one value, as its `kind` directs.
#[derive(Clone, Copy)]
struct NodeDeserializer<'a> {
    reader: &'a SpecReader<'a>,
    node: &'a Node,
    kind: Kind,
    text: Option<&'a str>,
    /// The entry that contains the value.
    entry: (&'a Node, Kind),
}

impl<'a> NodeDeserializer<'a> {
    fn child(self, node: &'a Node, kind: Kind) -> Self {
        Self { node, kind, text: node.as_text(), ..self }
    }

    /// If the value is the name of an entry, returns a deserializer for that entry.
    fn dereference(self) -> Self {
        let Kind::Name(section) = self.kind else { return self };
        let entry = self.reader.look_up(section, self.text.unwrap_or(""));
        self.reader.deserializer(entry, self.reader.kind_of(section))
    }

    fn field(self, name: &str) -> Self {
        self.child(self.node.at(name), self.kind.key(name).expect("a record's own key").kind)
    }

    fn fields(self) -> impl Iterator<Item = (&'static str, Self)> {
        let changed = match self.kind {
            Kind::Changes(_, named_by) => {
                self.child(self.entry.0, self.entry.1).field(named_by).dereference().node
            }
            _ => &MISSING,
        };
        self.kind.fields().iter().map(move |&Key { name, kind, .. }| match kind {
            Kind::Changes(..) | Kind::Group(_) => (name, self.child(self.node, kind)),
            _ => (name, self.child(self.node.get(name).unwrap_or(changed.at(name)), kind)),
        })
    }

    fn items(self) -> impl Iterator<Item = Self> {
        let item = match self.kind {
            Kind::List(&item, ..) | Kind::OneOrMore(&item) => item,
            kind => kind,
        };
        let is_read = move |node: &&Node| {
            node.as_text().is_some() || !matches!(item, Kind::Line(_) | Kind::HouseLine(_))
        };
        self.node.children().filter(is_read).map(move |node| self.child(node, item))
    }
}

impl<'de> IntoDeserializer<'de, Error> for NodeDeserializer<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> Deserializer<'de> for NodeDeserializer<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.kind {
            Kind::Integer(..) => visitor.visit_i64(self.node.as_integer().unwrap_or(0)),
            Kind::Bool => visitor.visit_bool(self.node.is_true()),
            Kind::Dice => visitor.visit_str(self.text.unwrap_or("0")),
            Kind::List(..) | Kind::OneOrMore(_) => {
                visitor.visit_seq(SeqDeserializer::new(self.items()))
            }
            Kind::Group(_) => visitor.visit_map(MapDeserializer::new(self.fields())),
            Kind::Counts(&of, &count) => {
                let mut names = Vec::from_iter(self.node.names());
                // Use the rulebook's order for a dice table, so that a file's order changes no roll.
                if let Kind::ChoiceOrEffect(words) = of {
                    let rank = |name| words.iter().position(|&word| word == name);
                    names.sort_by_key(|&name| (rank(name).unwrap_or(words.len()), fold_name(name)));
                }
                let pair = |name| {
                    vec![
                        Self { kind: of, text: Some(name), ..self },
                        self.child(self.node.at(&fold_name(name)), count),
                    ]
                };
                visitor.visit_seq(SeqDeserializer::new(names.into_iter().map(pair)))
            }
            _ => visitor.visit_str(self.text.unwrap_or("")),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if matches!(self.node.value, Value::Invalid) {
            visitor.visit_none()
        } else {
            visitor.visit_some(self)
        }
    }

    fn deserialize_tuple<V: Visitor<'de>>(
        self,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        let zeros = std::iter::repeat(self.child(&MISSING, Kind::Integer(0, 0)));
        visitor.visit_seq(SeqDeserializer::new(self.items().chain(zeros).take(length)))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        words: &[&str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_enum(self.text.unwrap_or(words[0]).into_deserializer())
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let record = self.dereference();
        let name = Self { kind: Kind::Text, text: Some(&record.node.name), ..record };
        let name = matches!(record.kind, Kind::Entries(_)).then_some(("name", name));
        visitor.visit_map(MapDeserializer::new(record.fields().chain(name)))
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct
        newtype_struct seq tuple_struct map identifier ignored_any
    }
}
