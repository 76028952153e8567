//! The lines and tables that a reader of some Markdown would see. Plain text is Markdown with no marks.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use seatrial_config::pattern;

/// One line or one cell of a table, without its marks.
#[derive(Clone, Default)]
pub(super) struct Line {
    /// From 0.
    pub number: usize,
    pub text: String,
    /// Where each run of bold type starts and ends in the text.
    pub bold: Vec<[usize; 2]>,
    /// From 1, if it is a heading.
    pub level: Option<usize>,
    /// Whether any of its letters are not in italics.
    pub is_upright: bool,
}

impl Line {
    pub fn plain(number: usize, text: impl Into<String>) -> Self {
        Self { number, text: text.into(), is_upright: true, ..Self::default() }
    }

    pub fn is_all_bold(&self) -> bool {
        matches!(self.bold[..], [[start, end]] if self.text[start..end].trim() == self.text.trim())
    }
}

pub(super) enum Piece {
    Line(Line),
    /// Its rows, of which the first is the header.
    Table(Vec<Vec<Line>>),
}

#[derive(Default)]
pub(super) struct Page {
    pub pieces: Vec<Piece>,
    /// The comments and the struck-out text, each with its line.
    pub unseen: Vec<String>,
}

/// The line under a table's header.
pub(super) fn is_a_rule(line: &str) -> bool {
    line.contains('|') && line.contains('-') && line.chars().all(|c| "|-:+> \t".contains(c))
}

/// Those of a row that the parser took for text.
fn cells(line: &Line) -> Vec<Line> {
    let text = line.text.trim();
    let inner = text.strip_prefix('|').unwrap_or(text);
    let cells = inner.strip_suffix('|').unwrap_or(inner).split('|');
    cells.map(|cell| Line::plain(line.number, cell)).collect()
}

pub(super) fn read(text: &str) -> Page {
    let mut page = Page::default();
    Reader { page: &mut page, state: State::default() }.read(text, 0, false);
    page
}

struct Reader<'a> {
    page: &'a mut Page,
    state: State,
}

#[derive(Default)]
struct State {
    line: Line,
    /// The rows of the table that it is in.
    table: Option<Vec<Vec<Line>>>,
    level: Option<usize>,
    is_bold: bool,
    is_italic: bool,
    /// Whether it is between two stars that the parser took for italics, though the first follows a figure.
    is_between_stars: bool,
    /// The struck-out or raised text that it is in.
    dropped: Option<String>,
    /// Whether the last piece is a table that the parser did not take for one.
    has_loose_rows: bool,
}

impl Reader<'_> {
    /// `first` is the number of the text's first line. Text that `is_nested` came from a block of code or
    /// HTML, which often wraps or indents a stat block.
    fn read(&mut self, text: &str, first: usize, is_nested: bool) {
        let breaks = Vec::from_iter(text.match_indices('\n').map(|(at, _)| at));
        let options =
            Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_OLD_FOOTNOTES;
        let (mut block, mut cell_end) = (None::<(usize, String)>, 0);
        let mut events = Parser::new_ext(text, options).into_offset_iter();
        while let Some((event, span)) = events.next() {
            let number = first + breaks.partition_point(|&at| at < span.start);
            match event {
                Event::Start(Tag::FootnoteDefinition(_)) => {
                    events.find(|(event, _)| *event == Event::End(TagEnd::FootnoteDefinition));
                    self.page.unseen.push(format!("the footnote at line {}", number + 1));
                }
                Event::Start(Tag::CodeBlock(_) | Tag::HtmlBlock) => {
                    self.end_line();
                    block = Some((number, String::new()));
                }
                Event::Text(text) | Event::Html(text) if block.is_some() => {
                    let (start, held) = block.as_mut().expect("it is in a block");
                    *start = if held.is_empty() { number } else { *start };
                    held.push_str(&text);
                }
                Event::End(TagEnd::CodeBlock | TagEnd::HtmlBlock) => {
                    let (start, held) = block.take().unwrap_or_default();
                    self.read_block(&held, start, is_nested);
                }
                Event::Start(Tag::Table(_)) => {
                    self.end_line();
                    self.state.table = Some(Vec::new());
                }
                Event::Start(Tag::TableHead | Tag::TableRow) => {
                    self.state.table.iter_mut().for_each(|rows| rows.push(Vec::new()))
                }
                Event::End(TagEnd::TableCell) => {
                    cell_end = span.end;
                    self.end_cell(number);
                }
                // The parser drops the cells that have no header, and they must be refused.
                Event::End(TagEnd::TableRow) => {
                    let rest = text.get(cell_end..span.end).unwrap_or("");
                    let rest = rest.trim_matches(|c: char| c == '|' || c.is_whitespace());
                    if !rest.is_empty() {
                        self.add(rest, number);
                        self.end_cell(number);
                    }
                }
                Event::End(TagEnd::Table) => {
                    self.page.pieces.extend(self.state.table.take().map(Piece::Table));
                    self.state.has_loose_rows = false;
                }
                event => self.see(event, number),
            }
        }
        self.end_line();
    }

    /// Takes in anything that stands within a line, or ends one.
    fn see(&mut self, event: Event, number: usize) {
        match event {
            Event::Text(text) | Event::Code(text) => self.add(&text, number),
            Event::InlineHtml(tag) => self.see_html(&tag, number),
            Event::Start(Tag::Strong) => self.state.is_bold = true,
            Event::End(TagEnd::Strong) => self.state.is_bold = false,
            // In `2*light, 1*heavy` the stars are signs of multiplication.
            Event::Start(Tag::Emphasis)
                if self.state.line.text.ends_with(|c: char| c.is_ascii_digit()) =>
            {
                self.state.is_between_stars = true;
                self.add("*", number);
            }
            Event::End(TagEnd::Emphasis) if self.state.is_between_stars => {
                self.state.is_between_stars = false;
                self.add("*", number);
            }
            Event::Start(Tag::Emphasis) => self.state.is_italic = true,
            Event::End(TagEnd::Emphasis) => self.state.is_italic = false,
            Event::Start(Tag::Strikethrough | Tag::Image { .. }) => {
                self.state.dropped = Some(String::new())
            }
            Event::End(TagEnd::Strikethrough) => self.name_dropped("struck-out", number),
            Event::End(TagEnd::Image) => self.state.dropped = None,
            Event::Start(Tag::Link { .. }) | Event::End(TagEnd::Link) => {}
            Event::FootnoteReference(_) | Event::TaskListMarker(_) => {}
            Event::SoftBreak | Event::HardBreak => self.end_line(),
            event => {
                self.end_line();
                self.end_marks(number);
                self.state.level = match event {
                    Event::Start(Tag::Heading { level, .. }) => Some(level as usize),
                    _ => None,
                };
            }
        }
    }

    fn see_html(&mut self, tag: &str, number: usize) {
        let name = pattern!(r"^</?(\w+)").captures(tag).map(|found| found[1].to_lowercase());
        let opens = !tag.starts_with("</");
        match name.as_deref() {
            None => self.page.unseen.push(format!("the comment at line {}", number + 1)),
            Some("br") if self.state.table.is_some() => self.add("\n", number),
            Some("br") => self.end_line(),
            Some("b" | "strong") => self.state.is_bold = opens,
            Some("i" | "em") => self.state.is_italic = opens,
            Some("s" | "del" | "strike" | "sup") if opens => {
                self.state.dropped = Some(String::new())
            }
            Some("s" | "del" | "strike") => self.name_dropped("struck-out", number),
            Some("sup") => self.name_dropped("raised", number),
            Some("a" | "u" | "p" | "div" | "span" | "font" | "small" | "img" | "nobr") => {}
            // A name such as `<Unnamed>` only looks like a tag.
            Some(_) => self.add(tag, number),
        }
    }

    fn read_block(&mut self, text: &str, first: usize, is_nested: bool) {
        let (mut seen, mut from, mut number) = (String::new(), 0, first);
        for unseen in pattern!(
            r"(?s)<!--.*?(?:-->|$)|</?(?:div|section|aside|details|summary|center|p)\b[^>]*>"
        )
        .find_iter(text)
        {
            let (before, breaks) =
                (&text[from..unseen.start()], unseen.as_str().matches('\n').count());
            number += before.matches('\n').count();
            if unseen.as_str().starts_with("<!--") {
                self.page.unseen.push(format!("the comment at line {}", number + 1));
            }
            seen.extend([before, &"\n".repeat(breaks)]);
            (from, number) = (unseen.end(), number + breaks);
        }
        seen.push_str(&text[from..]);
        if !is_nested {
            return self.read(&seen, first, true);
        }
        for (number, line) in (first..).zip(seen.lines()) {
            self.add(line, number);
            self.end_line();
        }
    }

    fn name_dropped(&mut self, what: &str, number: usize) {
        let told = |text: String| format!("the {what} `{}` (line {})", text.trim(), number + 1);
        self.page.unseen.extend(self.state.dropped.take().map(told));
    }

    /// An HTML tag that is never closed reaches no further than its paragraph or its cell.
    fn end_marks(&mut self, number: usize) {
        self.name_dropped("struck-out", number);
        (self.state.is_bold, self.state.is_italic) = (false, false);
    }

    fn add(&mut self, text: &str, number: usize) {
        let State { line, dropped, is_bold, is_italic, .. } = &mut self.state;
        if let Some(dropped) = dropped {
            return dropped.push_str(text);
        }
        let start = line.text.len();
        line.number = if start == 0 { number } else { line.number };
        // We write this joiner to keep a name from becoming a link.
        line.text.extend(text.split('\u{2060}'));
        line.is_upright |= !*is_italic && text.contains(char::is_alphabetic);
        match line.bold.last_mut() {
            _ if !*is_bold => {}
            Some([_, end]) if *end == start => *end = line.text.len(),
            _ => line.bold.push([start, line.text.len()]),
        }
    }

    fn end_cell(&mut self, number: usize) {
        self.end_marks(number);
        let cell = Line { number, ..std::mem::take(&mut self.state.line) };
        if let Some(row) = self.state.table.as_mut().and_then(|rows| rows.last_mut()) {
            row.push(cell);
        }
    }

    fn end_line(&mut self) {
        if self.state.table.is_some() {
            return;
        }
        let line = Line { level: self.state.level, ..std::mem::take(&mut self.state.line) };
        let text = line.text.trim();
        let last = self.page.pieces.last();
        let follows_a_row =
            matches!(last, Some(Piece::Table(rows)) if rows[0].len() == cells(&line).len());
        if is_a_rule(text) {
            let is_a_header =
                |piece: &mut Piece| matches!(piece, Piece::Line(line) if line.text.contains('|'));
            if let Some(Piece::Line(header)) = self.page.pieces.pop_if(is_a_header) {
                self.page.pieces.push(Piece::Table(vec![cells(&header)]));
                self.state.has_loose_rows = true;
            }
        } else if text.contains(char::is_alphanumeric) {
            match text.starts_with('|') || (follows_a_row && text.contains('|')) {
                true => self.add_loose_row(cells(&line)),
                false => self.page.pieces.push(Piece::Line(line)),
            }
        }
    }

    /// A table that is typed by hand may have a blank line in it, or a rule of the wrong length.
    fn add_loose_row(&mut self, row: Vec<Line>) {
        match self.page.pieces.last_mut() {
            Some(Piece::Table(rows)) if self.state.has_loose_rows || rows[0].len() <= row.len() => {
                rows.push(row)
            }
            _ => self.page.pieces.push(Piece::Table(vec![row])),
        }
        self.state.has_loose_rows = true;
    }
}
