//! Extracts the lines and tables that a reader of some Markdown would see. Plain text is read as Markdown.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use seatrial_config::pattern;

/// One line, or one cell of a table, without its markup.
#[derive(Clone, Default)]
pub(super) struct Line {
    /// The line of the file that the text starts on, counted from 0.
    pub index: usize,
    pub text: String,
    /// Where each run of bold type starts and ends in the text.
    pub bold: Vec<[usize; 2]>,
    /// The level of the heading, counted from 1, if the line is one.
    pub heading_level: Option<usize>,
    /// Whether any of the line's letters are not in italics.
    pub has_non_italic: bool,
}

impl Line {
    pub fn plain(index: usize, text: impl Into<String>) -> Self {
        Self { index, text: text.into(), has_non_italic: true, ..Self::default() }
    }

    pub fn is_heading(&self) -> bool {
        self.heading_level.is_some()
    }

    /// Whether both lines are headings, and this one has the deeper level.
    pub fn is_subheading_of(&self, other: &Line) -> bool {
        other.is_heading() && self.heading_level > other.heading_level
    }

    pub fn is_all_bold(&self) -> bool {
        matches!(self.bold[..], [[start, end]] if self.text[start..end].trim() == self.text.trim())
    }
}

pub(super) enum Element {
    Line(Line),
    /// A table's rows, of which the first is the header.
    Table(Vec<Vec<Line>>),
}

#[derive(Default)]
pub(super) struct Page {
    pub elements: Vec<Element>,
    /// A description of each comment, footnote and struck-out text that was left out.
    pub omitted: Vec<String>,
}

/// Whether a line is the row of dashes under a table's header.
pub(super) fn is_delimiter_row(line: &str) -> bool {
    line.contains('|') && line.contains('-') && line.chars().all(|c| "|-:+> \t".contains(c))
}

/// Splits a row of a table that the Markdown parser took for a line of text.
fn split_cells(line: &Line) -> Vec<Line> {
    let text = line.text.trim();
    let inner = text.strip_prefix('|').unwrap_or(text);
    let cells = inner.strip_suffix('|').unwrap_or(inner).split('|');
    cells.map(|cell| Line::plain(line.index, cell)).collect()
}

pub(super) fn read(text: &str) -> Page {
    let mut builder = PageBuilder::default();
    builder.read(text, 0, false);
    builder.page
}

/// Builds a page from the Markdown parser's events.
#[derive(Default)]
struct PageBuilder {
    page: Page,
    /// The line or cell that is being read.
    line: Line,
    /// The rows so far of the table that is being read.
    table: Option<Vec<Vec<Line>>>,
    heading_level: Option<usize>,
    is_bold: bool,
    is_italic: bool,
    /// Whether the text is between two stars that the parser took for italics, though the first follows a digit.
    is_between_stars: bool,
    /// The struck-out or raised text that is being read, which is left out of the line.
    dropped: Option<String>,
    /// Whether the last element is a table that the parser did not take for one.
    has_loose_rows: bool,
}

impl PageBuilder {
    /// `first` is the index of the text's first line. Text that `is_nested` came from a block of code or
    /// HTML, which often wraps or indents a stat block.
    fn read(&mut self, text: &str, first: usize, is_nested: bool) {
        let breaks = Vec::from_iter(text.match_indices('\n').map(|(at, _)| at));
        let options =
            Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_OLD_FOOTNOTES;
        let (mut block, mut cell_end) = (None::<(usize, String)>, 0);
        let mut events = Parser::new_ext(text, options).into_offset_iter();
        while let Some((event, span)) = events.next() {
            let index = first + breaks.partition_point(|&at| at < span.start);
            match event {
                Event::Start(Tag::FootnoteDefinition(_)) => {
                    events.find(|(event, _)| *event == Event::End(TagEnd::FootnoteDefinition));
                    self.page.omitted.push(format!("the footnote at line {}", index + 1));
                }
                Event::Start(Tag::CodeBlock(_) | Tag::HtmlBlock) => {
                    self.end_line();
                    block = Some((index, String::new()));
                }
                Event::Text(text) | Event::Html(text) if block.is_some() => {
                    let (start, contents) = block.as_mut().expect("it is in a block");
                    *start = if contents.is_empty() { index } else { *start };
                    contents.push_str(&text);
                }
                Event::End(TagEnd::CodeBlock | TagEnd::HtmlBlock) => {
                    let (start, contents) = block.take().unwrap_or_default();
                    self.read_block(&contents, start, is_nested);
                }
                Event::Start(Tag::Table(_)) => {
                    self.end_line();
                    self.table = Some(Vec::new());
                }
                Event::Start(Tag::TableHead | Tag::TableRow) => {
                    self.table.iter_mut().for_each(|rows| rows.push(Vec::new()))
                }
                Event::End(TagEnd::TableCell) => {
                    cell_end = span.end;
                    self.end_cell(index);
                }
                // The parser drops the cells that have no header, and they must be refused.
                Event::End(TagEnd::TableRow) => {
                    let rest = text.get(cell_end..span.end).unwrap_or("");
                    let rest = rest.trim_matches(|c: char| c == '|' || c.is_whitespace());
                    if !rest.is_empty() {
                        self.push_text(rest, index);
                        self.end_cell(index);
                    }
                }
                Event::End(TagEnd::Table) => {
                    self.page.elements.extend(self.table.take().map(Element::Table));
                    self.has_loose_rows = false;
                }
                event => self.on_inline_event(event, index),
            }
        }
        self.end_line();
    }

    /// Handles any event that stands within a line, or ends one.
    fn on_inline_event(&mut self, event: Event, index: usize) {
        match event {
            Event::Text(text) | Event::Code(text) => self.push_text(&text, index),
            Event::InlineHtml(tag) => self.on_inline_html(&tag, index),
            Event::Start(Tag::Strong) => self.is_bold = true,
            Event::End(TagEnd::Strong) => self.is_bold = false,
            // In `2*light, 1*heavy` the stars are signs of multiplication.
            Event::Start(Tag::Emphasis)
                if self.line.text.ends_with(|c: char| c.is_ascii_digit()) =>
            {
                self.is_between_stars = true;
                self.push_text("*", index);
            }
            Event::End(TagEnd::Emphasis) if self.is_between_stars => {
                self.is_between_stars = false;
                self.push_text("*", index);
            }
            Event::Start(Tag::Emphasis) => self.is_italic = true,
            Event::End(TagEnd::Emphasis) => self.is_italic = false,
            Event::Start(Tag::Strikethrough | Tag::Image { .. }) => {
                self.dropped = Some(String::new())
            }
            Event::End(TagEnd::Strikethrough) => self.end_dropped("struck-out", index),
            Event::End(TagEnd::Image) => self.dropped = None,
            Event::Start(Tag::Link { .. }) | Event::End(TagEnd::Link) => {}
            Event::FootnoteReference(_) | Event::TaskListMarker(_) => {}
            Event::SoftBreak | Event::HardBreak => self.end_line(),
            event => {
                self.end_line();
                self.end_styles(index);
                self.heading_level = match event {
                    Event::Start(Tag::Heading { level, .. }) => Some(level as usize),
                    _ => None,
                };
            }
        }
    }

    fn on_inline_html(&mut self, tag: &str, index: usize) {
        let name = pattern!(r"^</?(\w+)").captures(tag).map(|found| found[1].to_lowercase());
        let opens = !tag.starts_with("</");
        match name.as_deref() {
            None => self.page.omitted.push(format!("the comment at line {}", index + 1)),
            Some("br") if self.table.is_some() => self.push_text("\n", index),
            Some("br") => self.end_line(),
            Some("b" | "strong") => self.is_bold = opens,
            Some("i" | "em") => self.is_italic = opens,
            Some("s" | "del" | "strike" | "sup") if opens => self.dropped = Some(String::new()),
            Some("s" | "del" | "strike") => self.end_dropped("struck-out", index),
            Some("sup") => self.end_dropped("raised", index),
            Some("a" | "u" | "p" | "div" | "span" | "font" | "small" | "img" | "nobr") => {}
            // A name such as `<Unnamed>` only looks like a tag.
            Some(_) => self.push_text(tag, index),
        }
    }

    /// Reads a block of code or HTML as Markdown, without its comments and its wrapping tags.
    fn read_block(&mut self, text: &str, first: usize, is_nested: bool) {
        let (mut visible, mut from, mut index) = (String::new(), 0, first);
        let markup = pattern!(
            r"(?s)<!--.*?(?:-->|$)|</?(?:div|section|aside|details|summary|center|p)\b[^>]*>"
        );
        for found in markup.find_iter(text) {
            let (before, breaks) =
                (&text[from..found.start()], found.as_str().matches('\n').count());
            index += before.matches('\n').count();
            if found.as_str().starts_with("<!--") {
                self.page.omitted.push(format!("the comment at line {}", index + 1));
            }
            visible.extend([before, &"\n".repeat(breaks)]);
            (from, index) = (found.end(), index + breaks);
        }
        visible.push_str(&text[from..]);
        if !is_nested {
            return self.read(&visible, first, true);
        }
        for (index, line) in (first..).zip(visible.lines()) {
            self.push_text(line, index);
            self.end_line();
        }
    }

    fn end_dropped(&mut self, what: &str, index: usize) {
        let describe = |text: String| format!("the {what} `{}` (line {})", text.trim(), index + 1);
        self.page.omitted.extend(self.dropped.take().map(describe));
    }

    /// Ends all styles, so that an HTML tag that is never closed reaches no further than its paragraph or cell.
    fn end_styles(&mut self, index: usize) {
        self.end_dropped("struck-out", index);
        (self.is_bold, self.is_italic) = (false, false);
    }

    fn push_text(&mut self, text: &str, index: usize) {
        let Self { line, dropped, is_bold, is_italic, .. } = self;
        if let Some(dropped) = dropped {
            return dropped.push_str(text);
        }
        let start = line.text.len();
        line.index = if start == 0 { index } else { line.index };
        // seatrial writes this word joiner to keep a name from becoming a link.
        line.text.extend(text.split('\u{2060}'));
        line.has_non_italic |= !*is_italic && text.contains(char::is_alphabetic);
        match line.bold.last_mut() {
            _ if !*is_bold => {}
            Some([_, end]) if *end == start => *end = line.text.len(),
            _ => line.bold.push([start, line.text.len()]),
        }
    }

    fn end_cell(&mut self, index: usize) {
        self.end_styles(index);
        let cell = Line { index, ..std::mem::take(&mut self.line) };
        if let Some(row) = self.table.as_mut().and_then(|rows| rows.last_mut()) {
            row.push(cell);
        }
    }

    fn end_line(&mut self) {
        if self.table.is_some() {
            return;
        }
        let line = Line { heading_level: self.heading_level, ..std::mem::take(&mut self.line) };
        let text = line.text.trim();
        let last = self.page.elements.last();
        let follows_a_row =
            matches!(last, Some(Element::Table(rows)) if rows[0].len() == split_cells(&line).len());
        if is_delimiter_row(text) {
            let is_a_header = |element: &mut Element| matches!(element, Element::Line(line) if line.text.contains('|'));
            if let Some(Element::Line(header)) = self.page.elements.pop_if(is_a_header) {
                self.page.elements.push(Element::Table(vec![split_cells(&header)]));
                self.has_loose_rows = true;
            }
        } else if text.contains(char::is_alphanumeric) {
            match text.starts_with('|') || (follows_a_row && text.contains('|')) {
                true => self.add_loose_row(split_cells(&line)),
                false => self.page.elements.push(Element::Line(line)),
            }
        }
    }

    /// Adds a row that the parser missed, as it does after a blank line or a delimiter row of the wrong length.
    fn add_loose_row(&mut self, row: Vec<Line>) {
        match self.page.elements.last_mut() {
            Some(Element::Table(rows)) if self.has_loose_rows || rows[0].len() <= row.len() => {
                rows.push(row)
            }
            _ => self.page.elements.push(Element::Table(vec![row])),
        }
        self.has_loose_rows = true;
    }
}
