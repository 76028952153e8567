//! Groups the lines of a page into stat blocks, each a title and its labelled values.

use seatrial_config::pattern;

use super::fields::{Field, is_a_label, split_fields, trim_punctuation};
use super::markdown::Line;
use crate::grid::{IsKnown, starts_with_number};
use crate::headers::normalize_header;
use crate::labels;

/// A longer line than this is prose or data.
const MAX_LINE_BYTES: usize = 5_000;
const MAX_FIELDS: usize = 200;

#[derive(Default)]
pub(super) struct Block {
    pub title: Line,
    /// The size from a subtitle such as `Large vehicle`.
    pub size: Option<Field>,
    pub fields: Vec<Field>,
    /// The lines that the block came from, to report if it is not used.
    pub lines: Vec<Line>,
    /// A line under the title that could have been the name too.
    pub other_name: Option<Line>,
}

impl Block {
    pub fn count_known(&self) -> usize {
        self.fields.iter().filter(|field| field.is_known).count()
    }

    /// Whether the block has a field whose normalized label is one of `labels`.
    pub fn has(&self, labels: &[&str]) -> bool {
        self.fields.iter().any(|field| labels.contains(&&*field.normalized_label()))
    }

    /// Whether the block already has any of the known labels among `fields`.
    fn repeats(&self, fields: &[Field]) -> bool {
        fields.iter().any(|field| field.is_known && self.has(&[&field.normalized_label()]))
    }
}

/// Whether a title is that of a component of the ship above it, such as `Movement: Sails`.
pub(super) fn names_a_component(title: &str) -> bool {
    pattern!(r"(?i)^hull$|^(control|movement|weapons?): *\D|\(crew:? \d").is_match(title.trim())
}

/// Whether some text is a few words and not a sentence, as `Lantern ship` and `Pride of the North` are.
fn could_be_a_name(text: &str) -> bool {
    let name = text.split('(').next().unwrap_or("");
    let words = Vec::from_iter(name.split_whitespace());
    let is_capitalised = |word: &&str| word.len() < 4 || !word.starts_with(char::is_lowercase);
    !name.contains([',', ';'])
        && (matches!(words.len(), 1..=2) || (words.len() < 7 && words.iter().all(is_capitalised)))
}

/// Reads a line such as `Masts 2` as a field with an unknown label, for a block that has no colons.
fn unmarked_field(line: &Line) -> Option<Field> {
    let found = pattern!(r"^\s*([A-Z][^\s\d]*(?: [^\s\d]+){0,2}) (\d.*)$").captures(&line.text)?;
    let (label, value) = (found[1].into(), trim_punctuation(&found[2]).into());
    Some(Field { label, value, line: line.index, is_known: false })
}

/// The weapon that opens a paragraph in bold type, as in `Ballistas (2). Ranged Weapon Attack`.
fn inline_weapon(line: &Line, is_known: IsKnown) -> Option<String> {
    let &[0, end] = line.bold.first()? else { return None };
    let (title, rest) = (trim_punctuation(&line.text[..end]), &line.text[end..]);
    let is_counted =
        pattern!(r"\(\d+\)$").is_match(title) && !pattern!(r"(?i)speed|base").is_match(rest);
    let is_an_attack = pattern!(r"(?i)^\W*ranged (weapon )?attack").is_match(rest);
    let is_a_weapon = (is_counted || is_an_attack) && !trim_punctuation(rest).is_empty();
    (is_a_weapon && !is_a_label(title, is_known) && !names_a_component(title)).then(|| title.into())
}

/// Puts on one line each value that is laid out over several.
fn join_wrapped_lines(lines: Vec<Line>, is_known: IsKnown) -> Vec<Line> {
    let mut joined = Vec::<Line>::new();
    // The index of the previous line, and whether that line is an item of a list under a label.
    let (mut end, mut is_listing) = (0, false);
    for line in lines {
        let is_next = line.index <= std::mem::replace(&mut end, line.index) + 1;
        let was_listing = std::mem::take(&mut is_listing);
        let Some(last) = joined.last_mut().filter(|_| !line.is_heading()) else {
            joined.push(line);
            continue;
        };
        let (above, text) = (last.text.trim(), line.text.trim());
        let is_a_value = starts_with_number(text) && !names_a_component(text);
        let is_an_ability = || pattern!(r"(?i)^(str|con|int|wis|cha)$").is_match(above);
        let scores = || pattern!(r"\d+( ?\([^)]*\))?").find_iter(text);
        if above.len() < 80 && pattern!(r"(?i)^str\s+dex\s+con\b").is_match(above) && is_a_value {
            let dex = scores().nth(1).map_or("", |score| score.as_str());
            *last = Line::plain(line.index, format!("Dex score: {dex}"));
        } else if is_a_value
            && !last.is_heading()
            && !above.contains(|c: char| c.is_ascii_digit())
            && (is_a_label(trim_punctuation(above), is_known) || is_an_ability())
        {
            is_listing =
                above.to_lowercase().contains("gun") || normalize_header(above) == "weapons";
            *last = Line::plain(last.index, format!("{}: {text}", trim_punctuation(above)));
        } else if is_a_value && is_next && was_listing {
            is_listing = true;
            last.text.extend([", ", text]);
        } else if is_next && above.ends_with(',') && has_stats(last, is_known) {
            let start = last.text.len() + 1;
            last.bold.extend(line.bold.iter().map(|span| span.map(|at| start + at)));
            last.text.extend([" ", &line.text]);
        } else {
            joined.push(line);
        }
    }
    joined
}

/// Whether a line has a label that is known, with a value.
pub(super) fn has_stats(line: &Line, is_known: IsKnown) -> bool {
    let is_stat = |field: &Field| field.is_known && !field.value.is_empty();
    line.text.len() < MAX_LINE_BYTES && split_fields(line, is_known).1.iter().any(is_stat)
}

/// Gives the stat blocks, and the lines that are in none.
pub(super) fn parse(lines: Vec<Line>, is_known: IsKnown) -> (Vec<Block>, Vec<Line>) {
    let mut parser =
        BlockParser { blocks: Vec::new(), prose: Vec::new(), possible_title: None, is_known };
    join_wrapped_lines(lines, is_known).into_iter().for_each(|line| parser.push_line(line));
    (parser.blocks, parser.prose)
}

struct BlockParser<'a> {
    blocks: Vec<Block>,
    prose: Vec<Line>,
    /// The previous line, if it was not taken for a title but could be one, with the number of fields
    /// that it gave. It becomes a title if the labels start again after it.
    possible_title: Option<(Line, usize)>,
    is_known: IsKnown<'a>,
}

impl BlockParser<'_> {
    fn push_line(&mut self, line: Line) {
        if line.text.len() > MAX_LINE_BYTES {
            return self.prose.push(line);
        }
        if let Some(weapon) = inline_weapon(&line, self.is_known) {
            return self.start_block(Line { text: format!("Weapon: {weapon}"), ..line });
        }
        let (opening, mut fields) = split_fields(&line, self.is_known);
        let mut name = opening.to_owned();
        let is_a_name = |field: &Field| labels::NAME.contains(&&*field.normalized_label());
        if name.is_empty() && fields.first().is_some_and(is_a_name) {
            name = fields.remove(0).value;
            self.start_block(Line { text: name, ..line.clone() });
            return self.add_fields(line, fields);
        }
        let known = Vec::from_iter(fields.iter().filter(|field| field.is_known));
        let is_a_title = line.is_heading() || line.is_all_bold();
        // Markdown makes a heading of any text above a row of dashes, so a heading may hold stats.
        let has_numbers = known.iter().any(|field| starts_with_number(&field.value));
        if is_a_title && !has_numbers || fields.is_empty() {
            self.push_unlabelled(line, is_a_title);
        } else if name.is_empty() && known.is_empty() && self.is_after_prose() {
            self.push_prose(line);
        } else if name.is_empty() {
            let could_be_a_title = known.is_empty() || names_a_component(&line.text);
            let title = could_be_a_title.then(|| (line.clone(), fields.len()));
            self.add_fields(line, fields);
            self.possible_title = title;
        } else if !known.is_empty() && (could_be_a_name(&name) || line.text.contains(':')) {
            self.start_block(Line { text: name, ..line.clone() });
            self.add_fields(line, fields);
        } else {
            self.push_prose(line);
        }
    }

    /// Handles a line that has no labels: a title, a subtitle or prose.
    fn push_unlabelled(&mut self, line: Line, is_a_title: bool) {
        let text = trim_punctuation(&line.text);
        let last = self.blocks.last().and_then(|block| block.lines.last());
        let follows_a_field = last.is_some_and(|last| last.index + 1 == line.index);
        let unmarked = unmarked_field(&line);
        let empty_block = self.blocks.last_mut().filter(|block| block.fields.is_empty());
        let size = pattern!(&format!(r"(?i)^({})\b", labels::SIZES.join("|"))).find(text);
        let subheading = pattern!(
            r"(?i)^(stats|statistics|stat block|description|traits|actions|reactions|defen[cs]es?)$"
        );
        let list_heading = pattern!(r"(?i)\b(ships|\w+ships|vessels|vehicles|boats|fleets?)\b");
        let is_a_name = line.has_non_italic && could_be_a_name(text);
        let says_a_type = pattern!(r"(?i)\b(vehicle|ship|vessel|object)\b").is_match(text);
        match (empty_block, size) {
            _ if subheading.is_match(text) => self.prose.push(line),
            (Some(block), Some(size))
                if (!line.is_heading() || says_a_type)
                    && block.size.is_none()
                    && !(is_a_name && list_heading.is_match(&block.title.text)) =>
            {
                let (label, value) = ("Size".into(), size.as_str().into());
                block.size = Some(Field { label, value, line: line.index, is_known: true });
                // `Small Skiff` could be the name, under a heading of the page.
                let could_name_it = is_a_name && !says_a_type && size.len() < text.len();
                block.other_name = block.other_name.take().or(could_name_it.then(|| line.clone()));
                block.lines.push(line);
            }
            (Some(block), _)
                if !is_a_title
                    && line.index == block.title.index + 1
                    && !names_a_component(text)
                    && !list_heading.is_match(&block.title.text) =>
            {
                block.other_name = is_a_name.then(|| line.clone());
                self.prose.push(line);
            }
            // Words that could be no name are a subtitle, even in bold type or as a lesser heading.
            (Some(block), _)
                if is_a_title
                    && !could_be_a_name(text)
                    && !names_a_component(text)
                    && (!line.is_heading() || line.is_subheading_of(&block.title))
                    && could_be_a_name(&block.title.text)
                    && !list_heading.is_match(&block.title.text) =>
            {
                block.other_name = Some(line.clone());
                self.prose.push(line);
            }
            _ if is_a_title && (line.is_heading() || line.has_non_italic) => self.start_block(line),
            (None, _) if follows_a_field && unmarked.is_some() => {
                self.add_fields(line.clone(), Vec::from_iter(unmarked));
                self.possible_title = Some((line, 1));
            }
            _ if is_a_name => self.start_block(line),
            _ => self.push_prose(line),
        }
    }

    /// Whether prose has followed the last block's values.
    fn is_after_prose(&self) -> bool {
        let block = self.blocks.last().filter(|block| !block.fields.is_empty());
        let ends = block.and_then(|block| block.lines.last()).zip(self.prose.last());
        ends.is_some_and(|(own, prose)| prose.index > own.index)
    }

    fn push_prose(&mut self, line: Line) {
        self.possible_title = Some((line.clone(), 0));
        self.prose.push(line);
    }

    fn start_block(&mut self, title: Line) {
        self.possible_title = None;
        let lines = vec![title.clone()];
        let title = Line { text: trim_punctuation(&title.text).into(), bold: Vec::new(), ..title };
        self.blocks.push(Block { title, lines, ..Block::default() });
    }

    /// Adds fields to the last block, or to a new one if that has any of their labels already.
    fn add_fields(&mut self, line: Line, fields: Vec<Field>) {
        let possible_title = self.possible_title.take();
        let is_full = |block: &Block| block.fields.len() > MAX_FIELDS || block.repeats(&fields);
        if self.blocks.last().is_none_or(is_full) {
            match (possible_title, self.blocks.last_mut()) {
                (Some((title, given @ 1..)), Some(block)) => {
                    block.fields.truncate(block.fields.len() - given);
                    block.lines.pop();
                    self.start_block(title);
                }
                (Some((title, _)), _) => {
                    self.prose.pop();
                    self.start_block(title);
                }
                (None, _) => {
                    let title = Line::plain(line.index, "");
                    self.blocks.push(Block { title, ..Block::default() })
                }
            }
        }
        let block = self.blocks.last_mut().expect("there is one now");
        block.fields.extend(fields);
        block.lines.pop_if(|title| title.index == line.index);
        block.lines.push(line);
    }
}
