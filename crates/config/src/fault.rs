//! What is wrong with some input, where, and how to mend it.

use std::fmt;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use crate::message::Message;
use crate::source::Origin;

/// More than this many, and the first few are the ones to mend.
const MOST_SHOWN: usize = 100;

/// One thing that is wrong.
#[derive(Clone, Debug)]
pub struct Fault {
    /// What is wrong.
    pub message: Message,
    /// Where.
    pub origin: Origin,
    /// A likely mend.
    pub help: Option<Message>,
}

impl Fault {
    /// A fault that belongs to no place in a file.
    pub fn new(message: impl Into<Message>) -> Self {
        Self::at(&Origin::Nowhere, message)
    }

    /// A fault in what was written at `origin`.
    pub fn at(origin: &Origin, message: impl Into<Message>) -> Self {
        Self { message: message.into(), origin: origin.clone(), help: None }
    }

    /// Adds a likely mend.
    pub fn help(self, help: impl Into<Message>) -> Self {
        Self { help: help.into().non_empty(), ..self }
    }

    fn render(&self, renderer: &Renderer) -> String {
        // Users' text must not steer the terminal, or fill it.
        let tame = |text: &str| -> String {
            text.chars().take(600).map(|c| if c.is_control() { '\u{fffd}' } else { c }).collect()
        };
        let title = match &self.origin {
            Origin::Place(place) => format!("{place}: {}", self.message.for_command_line()),
            _ => self.message.for_command_line(),
        };
        let mut group =
            annotate_snippets::Group::with_title(Level::ERROR.primary_title(tame(&title)));
        if let Origin::Text(source, span) = &self.origin {
            // A table's span may run over many lines, of which the first says enough.
            let line = source.text[span.clone()].find(['\r', '\n']).unwrap_or(span.len());
            let caret = AnnotationKind::Primary.span(span.start..span.start + line);
            group = group
                .element(Snippet::source(&source.text).path(tame(&source.name)).annotation(caret));
        }
        if let Some(help) = &self.help {
            group = group.element(Level::HELP.message(tame(&help.for_command_line())));
        }
        renderer.render(&[group])
    }
}

/// Everything that is wrong with some input.
#[derive(Clone, Default)]
pub struct Faults {
    shown: Vec<Fault>,
    hidden: usize,
}

impl Faults {
    /// Adds one, unless it is there already: a ship and its copies can share a fault.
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

    /// Adds all of another's.
    pub fn append(&mut self, other: Self) {
        self.hidden += other.hidden;
        other.shown.into_iter().for_each(|fault| self.push(fault));
    }

    /// Keeps the faults of a failed result, and returns the value of any other.
    pub fn keep<T>(&mut self, result: Result<T, impl Into<Self>>) -> Option<T> {
        result.map_err(|faults| self.append(faults.into())).ok()
    }

    /// `value` if nothing is wrong.
    pub fn or<T>(self, value: T) -> Result<T, Self> {
        if self.is_empty() { Ok(value) } else { Err(self) }
    }

    /// Whether nothing is wrong.
    pub fn is_empty(&self) -> bool {
        self.shown.is_empty()
    }

    /// The first hundred or so, in the order that they were found.
    pub fn shown(&self) -> &[Fault] {
        &self.shown
    }

    /// Once it is, no time need go on suggestions.
    pub(crate) fn is_full(&self) -> bool {
        self.shown.len() >= MOST_SHOWN
    }

    /// The messages with terminal colours. `Display` gives them plain.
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
