//! Markdown, for a wiki or a pull request.

use crate::terminal::sanitize;
use crate::{Block, Cell, Document, Point, Table, Unit};

/// Writes a document, with its findings first.
pub fn write(document: &Document) -> Vec<u8> {
    let stored = document.is_a_sheet.then(|| document.with_data_tables_shown());
    let document = stored.as_ref().unwrap_or(document);
    let caveat = document
        .about
        .caveat
        .as_ref()
        .map_or(String::new(), |caveat| format!("\n\n*{}*", escape(caveat)));
    let table = |table: &Table| format!("{}{caveat}", pipe_table(table));
    let mut parts = vec![format!("# {}", escape(&document.title))];
    parts.push(
        document
            .worded_findings()
            .iter()
            .map(|finding| format!("- {}", escape(finding)))
            .collect::<Vec<_>>()
            .join("\n"),
    );
    parts.extend(
        document.about.warnings.iter().map(|warning| format!("**Warning:** {}", escape(warning))),
    );
    parts.extend(document.blocks.iter().map(|block| {
        match block {
            Block::Heading(text) => format!("## {}", escape(text)),
            Block::Text(text) | Block::Note(text) => escape(&text.for_command_line()),
            Block::Replay(offer) => code(&offer.command_line),
            Block::Table(shown) => table(shown),
            Block::Appendix(title, shown) => format!("### {}\n\n{}", escape(title), table(shown)),
            Block::HeatMap(map) => table(&map.table()),
            Block::Bars(bars) => pipe_table(&Table::from_records(
                "",
                bars.iter().map(|bar| {
                    vec![("", Cell::text(&bar.label)), ("Share", Cell::rate(bar.share))]
                }),
            )),
            Block::DotPlot(_) | Block::SmallMultiples(_) => String::new(),
            Block::LineChart(chart) => table(&Table::from_records(
                "",
                chart.points.iter().map(|Point { label, rate, detail }| {
                    let interval = Cell::Interval(rate.low, rate.high, Unit::Rate);
                    vec![
                        ("Value", Cell::text(label)),
                        (&chart.title, Cell::rate(rate.value)),
                        ("95% interval", interval),
                        ("", Cell::text(detail)),
                    ]
                }),
            )),
            Block::File(text) => text.lines().map(code).collect::<Vec<_>>().join("\n"),
            Block::Log(lines) => lines
                .to_vec()
                .iter()
                .map(|(depth, line)| format!("{}- {}", "  ".repeat(*depth), escape(line)))
                .collect::<Vec<_>>()
                .join("\n"),
        }
    }));
    parts.extend(document.about.notes.iter().map(|note| escape(note)));
    parts.extend([escape(&document.about.summary()), code(&document.about.command)]);
    parts.retain(|part| !part.is_empty());
    (parts.join("\n\n") + "\n").into_bytes()
}

/// Formats a line as an indented code block, which no text can close early.
fn code(command: &str) -> String {
    format!("    {}", sanitize(command))
}

fn pipe_table(table: &Table) -> String {
    let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    let rule = (0..table.columns.len())
        .map(|column| if table.is_numeric_column(column) { "--:" } else { "---" }.into());
    let mut lines = vec![
        line(table.columns.iter().map(|column| escape(column)).collect()),
        line(rule.collect()),
    ];
    let cell =
        |cell: &Cell| if cell.is_numeric() { cell.to_string() } else { escape(&cell.to_string()) };
    lines.extend(table.rows.iter().map(|row| line(row.iter().map(cell).collect())));
    lines.join("\n")
}

fn escape(text: &str) -> String {
    let (text, mut escaped) = (sanitize(text), String::new());
    for (index, c) in text.char_indices() {
        let (before, after) = (&text[..index], &text[index + c.len_utf8()..]);
        let is_markup = match c {
            '\\' | '`' | '*' | '[' | ']' | '|' | '~' | '#' | '$' => true,
            '_' => {
                !(before.ends_with(char::is_alphanumeric)
                    && after.starts_with(char::is_alphanumeric))
            }
            '+' | '-' => before.is_empty() && !after.starts_with(char::is_alphanumeric),
            '.' if before.to_lowercase().ends_with("www") => true,
            '.' | ')' => after.starts_with(' ') && before.bytes().all(|byte| byte.is_ascii_digit()),
            ':' => after.starts_with("//"),
            _ => false,
        };
        match c {
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '&' => escaped += "&amp;",
            // No backslash keeps an address from becoming a link, but an invisible word joiner does.
            '@' if after
                .split(' ')
                .next()
                .is_some_and(|host| host.trim_end_matches('.').contains('.')) =>
            {
                escaped += "&#8288;@"
            }
            _ if is_markup => escaped.extend(['\\', c]),
            _ => escaped.push(c),
        }
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::escape;

    #[test]
    fn markup_in_a_name_stays_text() {
        assert_eq!(
            escape("<b>x</b> | [a](b) *c* _d_ e_f"),
            r"&lt;b&gt;x&lt;/b&gt; \| \[a\](b) \*c\* \_d\_ e_f"
        );
        assert_eq!(escape("1. first"), r"1\. first");
        assert_eq!(
            escape("www.a.com a@b.com raider@ram."),
            r"www\.a.com a&#8288;@b.com raider@ram."
        );
    }
}
