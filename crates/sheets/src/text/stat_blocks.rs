//! Gathers the lines of a text into stat blocks, each a title and its labelled values.

use seatrial_config::pattern;

use super::fields::{Field, ended, fields, is_a_label};
use super::markdown::Line;
use crate::grid::{Knows, starts_with_a_figure};
use crate::headers::plain;

#[derive(Default)]
pub(super) struct Block {
    pub title: Line,
    /// The line in which the size is given, if one follows the title.
    pub size: Option<Field>,
    pub fields: Vec<Field>,
    /// The lines that gave those, to name if the block is not used.
    pub lines: Vec<Line>,
    /// A line under the title that could have been the name too.
    pub rival: Option<Line>,
}

impl Block {
    pub fn known(&self) -> usize {
        self.fields.iter().filter(|field| field.is_known).count()
    }

    /// The first field whose label, in its plain form, is one of these.
    pub fn field(&self, labels: &[&str]) -> Option<&Field> {
        self.fields.iter().find(|field| labels.contains(&&*plain(&field.label)))
    }

    fn repeats(&self, fields: &[Field]) -> bool {
        fields.iter().any(|field| field.is_known && self.field(&[&plain(&field.label)]).is_some())
    }
}

/// Whether a title is that of a part of the ship above it, such as `Movement: Sails`.
pub(super) fn names_a_component(title: &str) -> bool {
    pattern!(r"(?i)^hull$|^(control|movement|weapons?): *\D|\(crew:? \d").is_match(title.trim())
}

/// A few words that are not a sentence: `Lantern ship`, or `Pride of the North`.
fn could_be_a_name(text: &str) -> bool {
    let name = text.split('(').next().unwrap_or("");
    let words = Vec::from_iter(name.split_whitespace());
    let is_capitalised = |word: &&str| word.len() < 4 || !word.starts_with(char::is_lowercase);
    !name.contains([',', ';'])
        && (matches!(words.len(), 1..=2) || (words.len() < 7 && words.iter().all(is_capitalised)))
}

/// `Masts 2`, in the middle of a block that has no colons, is a label that is not known.
fn unmarked_field(line: &Line) -> Option<Field> {
    let found = pattern!(r"^\s*([A-Z][^\s\d]*(?: [^\s\d]+){0,2}) (\d.*)$").captures(&line.text)?;
    let (label, value) = (found[1].into(), ended(&found[2]).into());
    Some(Field { label, value, line: line.number, is_known: false })
}

/// The weapon that opens a paragraph in bold type, as in `Ballistas (2). Ranged Weapon Attack`.
fn run_in_weapon(line: &Line, knows: Knows) -> Option<String> {
    let &[0, end] = line.bold.first()? else { return None };
    let (title, rest) = (ended(&line.text[..end]), &line.text[end..]);
    let is_counted =
        pattern!(r"\(\d+\)$").is_match(title) && !pattern!(r"(?i)speed|base").is_match(rest);
    let is_an_attack = pattern!(r"(?i)^\W*ranged (weapon )?attack").is_match(rest);
    let is_a_weapon = (is_counted || is_an_attack) && !ended(rest).is_empty();
    (is_a_weapon && !is_a_label(title, knows) && !names_a_component(title)).then(|| title.into())
}

/// Puts on one line each value that is laid out over several.
fn unwrapped(lines: Vec<Line>, knows: Knows) -> Vec<Line> {
    let mut joined = Vec::<Line>::new();
    // The number of the last line that was taken, and whether it is an item under a label.
    let (mut end, mut is_listing) = (0, false);
    for line in lines {
        let is_next = line.number <= std::mem::replace(&mut end, line.number) + 1;
        let was_listing = std::mem::take(&mut is_listing);
        let Some(last) = joined.last_mut().filter(|_| line.level.is_none()) else {
            joined.push(line);
            continue;
        };
        let (above, text) = (last.text.trim(), line.text.trim());
        let is_a_value = starts_with_a_figure(text) && !names_a_component(text);
        let is_an_ability = || pattern!(r"(?i)^(str|con|int|wis|cha)$").is_match(above);
        let scores = || pattern!(r"\d+( ?\([^)]*\))?").find_iter(text);
        if above.len() < 80 && pattern!(r"(?i)^str\s+dex\s+con\b").is_match(above) && is_a_value {
            let dex = scores().nth(1).map_or("", |score| score.as_str());
            *last = Line::plain(line.number, format!("Dex score: {dex}"));
        } else if is_a_value
            && last.level.is_none()
            && !above.contains(|c: char| c.is_ascii_digit())
            && (is_a_label(ended(above), knows) || is_an_ability())
        {
            is_listing = above.to_lowercase().contains("gun") || plain(above) == "weapons";
            *last = Line::plain(last.number, format!("{}: {text}", ended(above)));
        } else if is_a_value && is_next && was_listing {
            is_listing = true;
            last.text.extend([", ", text]);
        } else if is_next && above.ends_with(',') && has_stats(last, knows) {
            let start = last.text.len() + 1;
            last.bold.extend(line.bold.iter().map(|span| span.map(|at| start + at)));
            last.text.extend([" ", &line.text]);
        } else {
            joined.push(line);
        }
    }
    joined
}

/// Whether a line has a label that is known, with a value. Lines of great length are prose or data.
pub(super) fn has_stats(line: &Line, knows: Knows) -> bool {
    line.text.len() < MOST_IN_A_LINE
        && fields(line, knows).1.iter().any(|field| field.is_known && !field.value.is_empty())
}

const MOST_IN_A_LINE: usize = 5_000;
const MOST_FIELDS: usize = 200;

/// The blocks, and the lines that are in none.
pub(super) fn gather(lines: Vec<Line>, knows: Knows) -> (Vec<Block>, Vec<Line>) {
    let mut gatherer = Gatherer { blocks: Vec::new(), prose: Vec::new(), spare_title: None, knows };
    unwrapped(lines, knows).into_iter().for_each(|line| gatherer.take(line));
    (gatherer.blocks, gatherer.prose)
}

struct Gatherer<'a> {
    blocks: Vec<Block>,
    prose: Vec<Line>,
    /// The line before this one, if it was not taken for a title but could be one. If the labels start
    /// again after it, then it is. With it is the number of fields that it gave.
    spare_title: Option<(Line, usize)>,
    knows: Knows<'a>,
}

impl Gatherer<'_> {
    fn take(&mut self, line: Line) {
        if line.text.len() > MOST_IN_A_LINE {
            return self.prose.push(line);
        }
        if let Some(weapon) = run_in_weapon(&line, self.knows) {
            return self.open(Line { text: format!("Weapon: {weapon}"), ..line });
        }
        let (opening, mut fields) = fields(&line, self.knows);
        let mut name = opening.to_owned();
        let is_a_name = |field: &Field| ["name", "ship", "vessel"].contains(&&*plain(&field.label));
        if name.is_empty() && fields.first().is_some_and(is_a_name) {
            name = fields.remove(0).value;
            self.open(Line { text: name, ..line.clone() });
            return self.add(line, fields);
        }
        let known = Vec::from_iter(fields.iter().filter(|field| field.is_known));
        let is_a_title = line.level.is_some() || line.is_all_bold();
        // Text over a rule of dashes is a heading, whatever it says.
        let has_figures = known.iter().any(|field| starts_with_a_figure(&field.value));
        if is_a_title && !has_figures || fields.is_empty() {
            self.take_text(line, is_a_title);
        } else if name.is_empty() && known.is_empty() && self.has_moved_on() {
            self.pass_over(line);
        } else if name.is_empty() {
            let could_be_a_title = known.is_empty() || names_a_component(&line.text);
            let spare = could_be_a_title.then(|| (line.clone(), fields.len()));
            self.add(line, fields);
            self.spare_title = spare;
        } else if !known.is_empty() && (could_be_a_name(&name) || line.text.contains(':')) {
            self.open(Line { text: name, ..line.clone() });
            self.add(line, fields);
        } else {
            self.pass_over(line);
        }
    }

    /// Takes a line that has no labels: a title, a subtitle or prose.
    fn take_text(&mut self, line: Line, is_a_title: bool) {
        let text = ended(&line.text);
        let last = self.blocks.last().and_then(|block| block.lines.last());
        let follows_a_field = last.is_some_and(|last| last.number + 1 == line.number);
        let unmarked = unmarked_field(&line);
        let untouched = self.blocks.last_mut().filter(|block| block.fields.is_empty());
        let size = pattern!(r"(?i)^(tiny|small|medium|large|huge|gargantuan)\b").find(text);
        let heads_a_part = pattern!(
            r"(?i)^(stats|statistics|stat block|description|traits|actions|reactions|defen[cs]es?)$"
        );
        let heads_a_list = pattern!(r"(?i)\b(ships|\w+ships|vessels|vehicles|boats|fleets?)\b");
        let is_a_name = line.is_upright && could_be_a_name(text);
        let says_a_type = pattern!(r"(?i)\b(vehicle|ship|vessel|object)\b").is_match(text);
        match (untouched, size) {
            _ if heads_a_part.is_match(text) => self.prose.push(line),
            (Some(block), Some(size))
                if (line.level.is_none() || says_a_type)
                    && block.size.is_none()
                    && !(is_a_name && heads_a_list.is_match(&block.title.text)) =>
            {
                let (label, value) = ("Size".into(), size.as_str().into());
                block.size = Some(Field { label, value, line: line.number, is_known: true });
                // `Small Skiff` could be the name, under a heading of the page.
                let could_name_it = is_a_name && !says_a_type && size.len() < text.len();
                block.rival = block.rival.take().or(could_name_it.then(|| line.clone()));
                block.lines.push(line);
            }
            (Some(block), _)
                if !is_a_title
                    && line.number == block.title.number + 1
                    && !names_a_component(text)
                    && !heads_a_list.is_match(&block.title.text) =>
            {
                block.rival = is_a_name.then(|| line.clone());
                self.prose.push(line);
            }
            // Words that could be no name are a subtitle, even in bold type or as a lesser heading.
            (Some(block), _)
                if is_a_title
                    && !could_be_a_name(text)
                    && !names_a_component(text)
                    && line
                        .level
                        .is_none_or(|own| block.title.level.is_some_and(|above| own > above))
                    && could_be_a_name(&block.title.text)
                    && !heads_a_list.is_match(&block.title.text) =>
            {
                block.rival = Some(line.clone());
                self.prose.push(line);
            }
            _ if is_a_title && (line.level.is_some() || line.is_upright) => self.open(line),
            (None, _) if follows_a_field && unmarked.is_some() => {
                self.add(line.clone(), Vec::from_iter(unmarked));
                self.spare_title = Some((line, 1));
            }
            _ if is_a_name => self.open(line),
            _ => self.pass_over(line),
        }
    }

    /// Whether prose has followed the last block's values.
    fn has_moved_on(&self) -> bool {
        let block = self.blocks.last().filter(|block| !block.fields.is_empty());
        let ends = block.and_then(|block| block.lines.last()).zip(self.prose.last());
        ends.is_some_and(|(own, prose)| prose.number > own.number)
    }

    fn pass_over(&mut self, line: Line) {
        self.spare_title = Some((line.clone(), 0));
        self.prose.push(line);
    }

    fn open(&mut self, title: Line) {
        self.spare_title = None;
        let lines = vec![title.clone()];
        let title = Line { text: ended(&title.text).into(), bold: Vec::new(), ..title };
        self.blocks.push(Block { title, lines, ..Block::default() });
    }

    fn add(&mut self, line: Line, fields: Vec<Field>) {
        let spare = self.spare_title.take();
        let is_full = |block: &Block| block.fields.len() > MOST_FIELDS || block.repeats(&fields);
        if self.blocks.last().is_none_or(is_full) {
            match (spare, self.blocks.last_mut()) {
                (Some((title, given @ 1..)), Some(block)) => {
                    block.fields.truncate(block.fields.len() - given);
                    block.lines.pop();
                    self.open(title);
                }
                (Some((title, _)), _) => {
                    self.prose.pop();
                    self.open(title);
                }
                (None, _) => {
                    let title = Line::plain(line.number, "");
                    self.blocks.push(Block { title, ..Block::default() })
                }
            }
        }
        let block = self.blocks.last_mut().expect("there is one now");
        block.fields.extend(fields);
        block.lines.pop_if(|title| title.number == line.number);
        block.lines.push(line);
    }
}
