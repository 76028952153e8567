//! Faults, as the page shows them.

use seatrial_config::message::Message;
use seatrial_config::source::Origin;
use seatrial_config::{Fault, Faults};
use serde::Serialize;
use tsify::Tsify;

use crate::Work;
use crate::wording::{capitalised, for_page};

const MOST_CHARACTERS: usize = 600;

/// One thing that is wrong.
#[derive(Clone, Debug, Default, Serialize, Tsify)]
pub struct Problem {
    pub message: String,
    pub help: Option<String>,
    /// A line, a cell or a field, in words.
    pub place: Option<String>,
    /// Where it is in the work's text, as JavaScript counts.
    pub span: Option<(usize, usize)>,
}

/// The place that JavaScript gives to a byte of some text.
pub fn in_utf16(text: &str, byte: usize) -> usize {
    text[..byte].encode_utf16().count()
}

fn sentence(message: &Message) -> String {
    capitalised(&String::from_iter(for_page(message).chars().take(MOST_CHARACTERS)))
}

impl Problem {
    pub fn new(message: impl Into<Message>) -> Self {
        Self { message: sentence(&message.into()), ..Self::default() }
    }

    pub fn of(fault: &Fault, work: &Work) -> Self {
        let mut problem =
            Self { help: fault.help.as_ref().map(sentence), ..Self::new(fault.message.clone()) };
        match &fault.origin {
            Origin::Text(source, span) => {
                let (text, line) =
                    (&source.text, 1 + source.text[..span.start].matches('\n').count());
                let is_own = source.name == work.name && *text == work.text;
                // A table's span may run over many lines, of which the first says enough.
                let end = span.start + text[span.clone()].find('\n').unwrap_or(span.len());
                problem.span = is_own.then(|| (in_utf16(text, span.start), in_utf16(text, end)));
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

    pub fn all(faults: &Faults, work: &Work) -> Vec<Self> {
        faults.shown().iter().map(|fault| Self::of(fault, work)).collect()
    }
}
