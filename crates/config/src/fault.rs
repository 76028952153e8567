//! Errors in users' input, each with its location and a suggested fix.

use std::fmt;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use crate::message::Message;
use crate::source::Origin;

/// Faults beyond this many are only counted.
const MAX_SHOWN: usize = 100;

/// One error in a user's input.
#[derive(Clone, Debug)]
pub struct Fault {
    /// What is wrong.
    pub message: Message,
    /// Where the wrong input was written.
    pub origin: Origin,
    /// A suggested fix.
    pub help: Option<Message>,
}

impl Fault {
    /// Creates a fault that has no location.
    pub fn new(message: impl Into<Message>) -> Self {
        Self::at(&Origin::Nowhere, message)
    }

    /// Creates a fault in what was written at `origin`.
    pub fn at(origin: &Origin, message: impl Into<Message>) -> Self {
        Self { message: message.into(), origin: origin.clone(), help: None }
    }

    /// Adds a suggested fix. An empty one is ignored.
    pub fn help(self, help: impl Into<Message>) -> Self {
        Self { help: help.into().non_empty(), ..self }
    }

    fn render(&self, renderer: &Renderer) -> String {
        // Users' text must not send control codes to the terminal, or flood it.
        let sanitize = |text: &str| -> String {
            text.chars().take(600).map(|c| if c.is_control() { '\u{fffd}' } else { c }).collect()
        };
        let title = match &self.origin {
            Origin::Place(place) => format!("{place}: {}", self.message.for_command_line()),
            _ => self.message.for_command_line(),
        };
        let mut group =
            annotate_snippets::Group::with_title(Level::ERROR.primary_title(sanitize(&title)));
        if let Origin::Text(source, span) = &self.origin {
            // A table's span may run over many lines, so underline only the first.
            let line = source.text[span.clone()].find(['\r', '\n']).unwrap_or(span.len());
            let caret = AnnotationKind::Primary.span(span.start..span.start + line);
            group = group.element(
                Snippet::source(&source.text).path(sanitize(&source.name)).annotation(caret),
            );
        }
        if let Some(help) = &self.help {
            group = group.element(Level::HELP.message(sanitize(&help.for_command_line())));
        }
        renderer.render(&[group])
    }
}

/// All the faults in some input.
#[derive(Clone, Default)]
pub struct Faults {
    shown: Vec<Fault>,
    hidden: usize,
}

impl Faults {
    /// Adds a fault, unless it is a duplicate, as when a ship and its copies share one.
    pub fn push(&mut self, fault: Fault) {
        let same = |other: &Fault| match (&fault.origin, &other.origin) {
            (Origin::Text(one, span), Origin::Text(two, other_span)) => {
                (&one.name, span, &fault.message) == (&two.name, other_span, &other.message)
            }
            (Origin::Place(one), Origin::Place(two)) => {
                (one, &fault.message) == (two, &other.message)
            }
            (Origin::Nowhere, Origin::Nowhere) => fault.message == other.message,
            _ => false,
        };
        if self.is_full() {
            self.hidden += 1;
        } else if !self.shown.iter().any(same) {
            self.shown.push(fault);
        }
    }

    /// Adds all the faults of `other`.
    pub fn append(&mut self, other: Self) {
        self.hidden += other.hidden;
        other.shown.into_iter().for_each(|fault| self.push(fault));
    }

    /// Returns a result's value, or records its faults and returns `None`.
    pub fn ok_or_record<T>(&mut self, result: Result<T, impl Into<Self>>) -> Option<T> {
        result.map_err(|faults| self.append(faults.into())).ok()
    }

    /// Returns `value` if there are no faults, and otherwise the faults.
    pub fn into_result<T>(self, value: T) -> Result<T, Self> {
        if self.is_empty() { Ok(value) } else { Err(self) }
    }

    /// Whether there are no faults.
    pub fn is_empty(&self) -> bool {
        self.shown.is_empty()
    }

    /// Returns the first hundred faults, in the order that they were found.
    pub fn shown(&self) -> &[Fault] {
        &self.shown
    }

    /// Whether further faults will only be counted, so that no time need be spent on their help.
    pub(crate) fn is_full(&self) -> bool {
        self.shown.len() >= MAX_SHOWN
    }

    /// Renders the faults with terminal colours. `Display` renders them without.
    pub fn coloured(&self) -> String {
        self.render(&Renderer::styled())
    }

    fn render(&self, renderer: &Renderer) -> String {
        let mut parts: Vec<_> = self.shown.iter().map(|fault| fault.render(renderer)).collect();
        if self.hidden > 0 {
            parts.push(format!("and {} more faults", self.hidden));
        }
        parts.join("\n\n")
    }
}

impl From<Fault> for Faults {
    fn from(fault: Fault) -> Self {
        Self { shown: vec![fault], hidden: 0 }
    }
}

impl fmt::Display for Faults {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.render(&Renderer::plain()))
    }
}

impl fmt::Debug for Faults {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl std::error::Error for Faults {}
