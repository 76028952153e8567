//! Fills the kernel's serde structs from a checked tree. A value that is missing or invalid has
//! been reported already, so it reads as nothing and the search for further faults goes on.

use std::cell::RefCell;
use std::sync::Arc;

use seatrial_kernel::keys::{Key, Kind};
use serde::de::value::{Error, MapDeserializer, SeqDeserializer};
use serde::de::{DeserializeOwned, Deserializer, IntoDeserializer, Visitor};

use crate::tree::{NOTHING, Node, Value, fold};

const FITS: &str = "each key's limits fit its field";

/// An entry that another one names: its section, its folded name, and what it held.
type Followed = (&'static str, String, Value);

pub(crate) struct Reader<'a> {
    pub game: &'a Node,
    sections: Kind,
    followed: RefCell<Vec<Followed>>,
}

impl<'a> Reader<'a> {
    pub fn new(game: &'a Node, sections: Kind) -> Self {
        Self { game, sections, followed: RefCell::default() }
    }

    /// One struct from the keys of every section that has no entries.
    pub fn rules<T: DeserializeOwned>(&self) -> T {
        let sections =
            self.sections.keys().filter(|section| matches!(section.kind, Kind::Record(_)));
        let fields = sections
            .flat_map(|section| self.typed(self.game.at(section.name), section.kind).fields());
        T::deserialize(MapDeserializer::<_, Error>::new(fields)).expect(FITS)
    }

    /// An entry of a section, with the entries that it names in place of their names.
    pub fn entry<T: DeserializeOwned>(&self, section: &str, entry: &Node) -> T {
        T::deserialize(self.typed(entry, self.kind_of(section))).expect(FITS)
    }

    /// What `build` makes of an entry. An edited copy of the game reuses that, unless the edit
    /// touched the entry, one that it names, or `given`.
    pub fn kept<G, T>(&self, entry: &Node, given: G, build: impl FnOnce(G) -> T) -> Arc<T>
    where
        G: Copy + PartialEq + Send + Sync + 'static,
        T: Send + Sync + 'static,
    {
        let stands =
            |(section, name, held): &Followed| self.game.at(section).at(name).value.is(held);
        let kept = entry.value.memo(
            |(then, followed, _): &(G, Vec<Followed>, Arc<T>)| {
                *then == given && followed.iter().all(stands)
            },
            || {
                self.followed.take();
                let built = Arc::new(build(given));
                (given, self.followed.take(), built)
            },
        );
        kept.2.clone()
    }

    /// The entry of a section that has this name.
    pub fn follow(&self, section: &'static str, name: &str) -> &'a Node {
        let name = fold(name);
        let entry = self.game.at(section).at(&name);
        self.followed.borrow_mut().push((section, name, entry.value.clone()));
        entry
    }

    fn kind_of(&self, section: &str) -> Kind {
        self.sections.key(section).expect("a name is that of a section").kind
    }

    fn typed(&'a self, node: &'a Node, kind: Kind) -> Typed<'a> {
        Typed { reader: self, node, kind, text: node.as_text(), entry: (node, kind) }
    }
}

#[derive(Clone, Copy)]
struct Typed<'a> {
    reader: &'a Reader<'a>,
    node: &'a Node,
    kind: Kind,
    text: Option<&'a str>,
    /// The entry that it is a part of.
    entry: (&'a Node, Kind),
}

impl<'a> Typed<'a> {
    fn part(self, node: &'a Node, kind: Kind) -> Self {
        Self { node, kind, text: node.as_text(), ..self }
    }

    /// A name stands for the entry that it names.
    fn followed(self) -> Self {
        let Kind::Name(section) = self.kind else { return self };
        self.reader.typed(
            self.reader.follow(section, self.text.unwrap_or("")),
            self.reader.kind_of(section),
        )
    }

    fn field(self, name: &str) -> Self {
        self.part(self.node.at(name), self.kind.key(name).expect("a record's own key").kind)
    }

    fn fields(self) -> impl Iterator<Item = (&'static str, Self)> {
        let changed = match self.kind {
            Kind::Changes(_, named_by) => {
                self.part(self.entry.0, self.entry.1).field(named_by).followed().node
            }
            _ => &NOTHING,
        };
        self.kind.fields().iter().map(move |&Key { name, kind, .. }| match kind {
            Kind::Changes(..) | Kind::Group(_) => (name, self.part(self.node, kind)),
            _ => (name, self.part(self.node.get(name).unwrap_or(changed.at(name)), kind)),
        })
    }

    fn items(self) -> impl Iterator<Item = Self> {
        let item = if let Kind::List(&item, ..) | Kind::OneOrMore(&item) = self.kind {
            item
        } else {
            self.kind
        };
        let is_read =
            move |node: &&Node| node.as_text().is_some() || !matches!(item, Kind::HouseLine(_));
        self.node.children().filter(is_read).map(move |node| self.part(node, item))
    }
}

impl<'de> IntoDeserializer<'de, Error> for Typed<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> Deserializer<'de> for Typed<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.kind {
            Kind::Whole(..) => visitor.visit_i64(self.node.as_whole().unwrap_or(0)),
            Kind::Switch => visitor.visit_bool(matches!(self.node.value, Value::Switch(true))),
            Kind::Dice => visitor.visit_str(self.text.unwrap_or("0")),
            Kind::List(..) | Kind::OneOrMore(_) => {
                visitor.visit_seq(SeqDeserializer::new(self.items()))
            }
            Kind::Counts(&of, &count) => {
                let mut names = Vec::from_iter(self.node.names());
                // A table's results keep the manual's order, so that the order of typing moves no dice.
                if let Kind::ChoiceOrEffect(words) = of {
                    names.sort_by_key(|name| {
                        (
                            words.iter().position(|word| word == name).unwrap_or(words.len()),
                            fold(name),
                        )
                    });
                }
                let pair = |name| {
                    vec![
                        Self { kind: of, text: Some(name), ..self },
                        self.part(self.node.at(&fold(name)), count),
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
        let nothing = std::iter::repeat(self.part(&NOTHING, Kind::Whole(0, 0)));
        visitor.visit_seq(SeqDeserializer::new(self.items().chain(nothing).take(length)))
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
        let record = self.followed();
        let name = Self { kind: Kind::Text, text: Some(&record.node.name), ..record };
        let name = matches!(record.kind, Kind::Entries(_)).then_some(("name", name));
        visitor.visit_map(MapDeserializer::new(record.fields().chain(name)))
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct
        newtype_struct seq tuple_struct map identifier ignored_any
    }
}
