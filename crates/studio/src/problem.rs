//! Faults, as the page shows them.

use seatrial_config::message::Message;
use seatrial_config::source::Origin;
use seatrial_config::{Fault, Faults};
use serde::Serialize;
use tsify::Tsify;

use crate::Project;
use crate::wording::{capitalised, for_page};

const MAX_MESSAGE_CHARS: usize = 600;

/// One fault, as the page shows it.
#[derive(Clone, Debug, Default, Serialize, Tsify)]
pub struct Problem {
    pub message: String,
    pub help: Option<String>,
    /// The line, cell or field that has the fault, in words.
    pub place: Option<String>,
    /// The fault's range in the project's text, in UTF-16 offsets.
    pub span: Option<(usize, usize)>,
}

/// Converts a byte offset into the UTF-16 offset that JavaScript uses.
pub fn utf16_offset(text: &str, byte: usize) -> usize {
    text[..byte].encode_utf16().count()
}

fn sentence(message: &Message) -> String {
    capitalised(&String::from_iter(for_page(message).chars().take(MAX_MESSAGE_CHARS)))
}

impl Problem {
    pub fn new(message: impl Into<Message>) -> Self {
        Self { message: sentence(&message.into()), ..Self::default() }
    }

    pub fn of(fault: &Fault, project: &Project) -> Self {
        let mut problem =
            Self { help: fault.help.as_ref().map(sentence), ..Self::new(fault.message.clone()) };
        match &fault.origin {
            Origin::Text(source, span) => {
                let (text, line) =
                    (&source.text, 1 + source.text[..span.start].matches('\n').count());
                let is_own = source.name == project.name && *text == project.text;
                // A table's span may run over many lines, so mark only the first.
                let end = span.start + text[span.clone()].find('\n').unwrap_or(span.len());
                problem.span =
                    is_own.then(|| (utf16_offset(text, span.start), utf16_offset(text, end)));
                problem.place = Some(match is_own {
                    true => format!("Line {line}"),
                    false if text.contains('\n') => format!("{}, line {line}", source.name),
                    false => format!("In “{}”", String::from_iter(text.chars().take(80))),
                });
            }
            Origin::Place(place) => problem.place = Some(place.to_string()),
            Origin::Nowhere => {}
        }
        problem
    }

    pub fn all(faults: &Faults, project: &Project) -> Vec<Self> {
        faults.shown().iter().map(|fault| Self::of(fault, project)).collect()
    }
}
