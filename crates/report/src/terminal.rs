//! The terminal, in 80 columns. Colours are ANSI codes, for the caller to strip where unwanted.

use std::io::{self, Write};

use anstyle::{Ansi256Color, Style};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::{
    Bar, Block, Cell, Document, HeatMap, LineChart, Point, Table, Unit, palette, thousands,
};

const WIDTH: usize = 80;
const GAP: usize = 2;
/// A heat map with more sides would not fit a screen, and is shown as a ranking.
pub const MAX_HEAT_MAP_SIDES: usize = 14;
/// How many rows of a long ranking are shown from its top, and from its bottom.
const RANKING_ENDS: [usize; 2] = [15, 5];
const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();

/// Replaces the characters that could move the cursor, change the colours or reverse the text.
pub fn sanitize(text: &str) -> String {
    let is_unsafe =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(['\n', '\t'], " ").replace(is_unsafe, "\u{fffd}")
}

/// Writes a document, with its findings last, where the eye is when the command ends. `saved` names
/// the files that hold what a screen has no room for.
pub fn write(document: &Document, saved: &[String], out: &mut dyn Write) -> io::Result<()> {
    let mut parts = vec![paragraph(&document.title, BOLD)];
    let mut after_heading = false;
    for block in &document.blocks {
        let lines = match block {
            Block::Heading(text) => paragraph(text, BOLD),
            Block::Text(text) => paragraph(&text.for_command_line(), Style::new()),
            Block::Note(text) => paragraph(&text.for_command_line(), DIM),
            Block::Replay(offer) => vec![format!("  {}", sanitize(&offer.command_line))],
            Block::Table(shown) => table(shown),
            Block::HeatMap(map) if map.sides.len() > MAX_HEAT_MAP_SIDES => ranking(map, saved),
            Block::HeatMap(map) => heat_map(map),
            Block::Bars(shown) => bars(shown),
            Block::LineChart(shown) => line_chart(shown),
            Block::File(text) => return out.write_all(text.as_bytes()),
            Block::Log(lines) => {
                return lines.each(|(depth, text)| {
                    let style = if depth == 0 { BOLD } else { Style::new() };
                    writeln!(out, "{}{style}{}{style:#}", "  ".repeat(depth), sanitize(&text))
                });
            }
            Block::Appendix(..) | Block::DotPlot(_) | Block::SmallMultiples(_) => continue,
        };
        match parts.last_mut() {
            Some(last) if after_heading || matches!(block, Block::Note(_) | Block::Replay(_)) => {
                last.extend(lines)
            }
            _ => parts.push(lines),
        }
        after_heading = matches!(block, Block::Heading(_));
    }
    let about = &document.about;
    parts.push(
        [about.caveat.as_deref().unwrap_or(""), &about.summary()]
            .iter()
            .filter(|text| !text.is_empty())
            .flat_map(|text| paragraph(text, DIM))
            .collect(),
    );
    parts.push(
        document
            .worded_findings()
            .iter()
            .flat_map(|finding| paragraph(finding, Style::new()))
            .collect(),
    );
    let parts: Vec<_> =
        parts.iter().filter(|lines| !lines.is_empty()).map(|lines| lines.join("\n")).collect();
    writeln!(out, "{}", parts.join("\n\n"))
}

fn wrap(text: &str, width: usize) -> Vec<String> {
    let options =
        textwrap::Options::new(width).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(&sanitize(text), options).into_iter().map(Into::into).collect()
}

fn paragraph(text: &str, style: Style) -> Vec<String> {
    wrap(text, WIDTH).into_iter().map(|line| format!("{style}{line}{style:#}")).collect()
}

/// Makes text exactly `width` columns wide, by padding it or by cutting it short with an ellipsis.
fn pad_or_truncate(text: &str, width: usize, right: bool) -> String {
    let mut text = sanitize(text);
    if text.width() > width {
        let mut room = width - 1;
        let fits = |c: &char| {
            room.checked_sub(c.width().unwrap_or(0)).inspect(|left| room = *left).is_some()
        };
        text = text.chars().take_while(fits).chain(['…']).collect();
    }
    let padding = " ".repeat(width.saturating_sub(text.width()));
    if right { padding + &text } else { text + &padding }
}

fn table(table: &Table) -> Vec<String> {
    let body = table.rows.iter().map(|row| row.iter().map(ToString::to_string).collect());
    let rows: Vec<Vec<String>> = [table.columns.clone()].into_iter().chain(body).collect();
    let is_numeric: Vec<_> =
        (0..table.columns.len()).map(|column| table.is_numeric_column(column)).collect();
    let widest = |column: usize, rows: &[Vec<String>]| {
        rows.iter().map(|row| sanitize(&row[column]).width()).fold(1, usize::max).min(WIDTH)
    };
    let mut widths: Vec<_> = (0..is_numeric.len()).map(|column| widest(column, &rows)).collect();
    // Text and headers wrap before any number does.
    let min_widths: Vec<_> = (0..is_numeric.len())
        .map(|column| if is_numeric[column] { widest(column, &rows[1..]).max(8) } else { 10 })
        .collect();
    while widths.iter().sum::<usize>() + GAP * (widths.len() - 1) > WIDTH {
        let slack =
            |column: &usize| (widths[*column].saturating_sub(min_widths[*column]), widths[*column]);
        let Some(column) = (0..widths.len()).max_by_key(slack).filter(|&column| widths[column] > 2)
        else {
            break;
        };
        widths[column] -= 1;
    }
    let mut lines = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        let wrapped: Vec<_> =
            row.iter().zip(&widths).map(|(text, &width)| wrap(text, width)).collect();
        for line in 0..wrapped.iter().map(Vec::len).max().unwrap_or(0) {
            let cell = |column: usize| {
                pad_or_truncate(
                    wrapped[column].get(line).map_or("", String::as_str),
                    widths[column],
                    is_numeric[column],
                )
            };
            let text = (0..row.len()).map(cell).collect::<Vec<_>>().join(&" ".repeat(GAP));
            let style = if index == 0 { DIM } else { Style::new() };
            lines.push(format!("{style}{}{style:#}", text.trim_end()));
        }
    }
    lines
}

fn ranking(map: &HeatMap, saved: &[String]) -> Vec<String> {
    let (count, [top, bottom]) = (map.sides.len(), RANKING_ENDS);
    let ranked = (1..).zip(map.ranking()).filter(|&(rank, _)| rank <= top || rank + bottom > count);
    let records = ranked.map(|(rank, (side, mean))| {
        vec![
            ("Rank", Cell::integer(rank)),
            ("Side", Cell::text(side)),
            ("Against all others", Cell::Number(mean.value, map.unit)),
            ("95% interval", Cell::Interval(mean.low, mean.high, map.unit)),
        ]
    });
    let shown = if count > top + bottom {
        format!("the first {top} and the last {bottom}")
    } else {
        "the ranking".into()
    };
    let rest = match saved {
        [] => "--out FILE.csv writes every pairing".into(),
        files => format!("Every pairing is in {}", files.join(" and ")),
    };
    let note = format!(
        "{} sides are too many for a square on a screen, so this is {shown}. {rest}.",
        thousands(count)
    );
    [table(&Table::from_records("", records)), paragraph(&note, DIM)].concat()
}

fn heat_map(map: &HeatMap) -> Vec<String> {
    const MIN_COLUMN_WIDTH: usize = 7;
    let count = map.sides.len();
    let longest = map.sides.iter().map(|side| sanitize(side).width()).fold(0, usize::max);
    let name_widths: Vec<_> =
        map.sides.iter().map(|side| (sanitize(side).width() + 1).max(MIN_COLUMN_WIDTH)).collect();
    // Where the names do not fit across the top, numbers stand for them.
    let numbered = longest + name_widths.iter().map(|width| width + 1).sum::<usize>() > WIDTH;
    let digits = if numbered { count.to_string().len() + 1 } else { 0 };
    let label_width = digits + if numbered { longest.min(26) } else { longest };
    let width = |column: usize| if numbered { MIN_COLUMN_WIDTH } else { name_widths[column] };
    let columns: Vec<_> = (0..count).collect();
    let (shade, mut lines) = (palette::colour_scale(map), Vec::new());
    for columns in columns.chunks(if numbered {
        (WIDTH - label_width) / (MIN_COLUMN_WIDTH + 1)
    } else {
        count
    }) {
        let title = |&column: &usize| {
            pad_or_truncate(
                &if numbered { (column + 1).to_string() } else { map.sides[column].clone() },
                width(column),
                true,
            ) + " "
        };
        let header = " ".repeat(label_width) + &columns.iter().map(title).collect::<String>();
        lines.extend([String::new(), format!("{DIM}{}{DIM:#}", header.trim_end())]);
        for (index, (side, cells)) in map.rows().enumerate() {
            let label = if numbered {
                format!("{:>1$} {side}", index + 1, digits - 1)
            } else {
                side.clone()
            };
            let cell = |&column: &usize| {
                // Maps the colour onto the 256-colour cube, which every terminal has.
                let [red, green, blue] =
                    shade(cells[column].value).map(|level| level.saturating_sub(35) / 40);
                let style = Ansi256Color(16).on(Ansi256Color(16 + 36 * red + 6 * green + blue));
                format!(
                    "{style}{} {style:#}",
                    pad_or_truncate(&map.unit.show(cells[column].value), width(column), true)
                )
            };
            lines.push(
                pad_or_truncate(&label, label_width, false)
                    + &columns.iter().map(cell).collect::<String>(),
            );
        }
    }
    lines.split_off(1)
}

/// Draws a bar that fills `share` of `width` columns, to an eighth of a column.
fn bar(share: f64, width: usize) -> String {
    let eighths = (share * 8.0 * width as f64).round() as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

fn label_width<'a>(labels: impl Iterator<Item = &'a String>) -> usize {
    labels.map(|label| sanitize(label).width()).fold(1, usize::max).min(16)
}

fn bars(bars: &[Bar]) -> Vec<String> {
    let (width, max) = (
        label_width(bars.iter().map(|bar| &bar.label)),
        bars.iter().map(|bar| bar.share).fold(0.0, f64::max),
    );
    let line = |Bar { label, share }: &Bar| {
        format!(
            "{} {:>7} {}",
            pad_or_truncate(label, width, true),
            Unit::Rate.show(*share),
            bar(share / max, 40)
        )
    };
    bars.iter().map(|shown| line(shown).trim_end().to_owned()).collect()
}

fn line_chart(chart: &LineChart) -> Vec<String> {
    const LENGTH: usize = 20;
    let width = label_width(chart.points.iter().map(|point| &point.label));
    let mut lines = paragraph(&chart.title, DIM);
    for Point { label, rate, detail } in &chart.points {
        let (shown, margin) = (
            Unit::Rate.show(rate.value),
            100.0 * (rate.high - rate.value).max(rate.value - rate.low),
        );
        let line = format!(
            "{} {shown:>6} ±{margin:<4.1}|{}| ",
            pad_or_truncate(label, width, true),
            pad_or_truncate(&bar(rate.value, LENGTH), LENGTH, false)
        );
        for (index, detail) in wrap(detail, WIDTH - line.width()).iter().enumerate() {
            let start = if index == 0 { line.clone() } else { " ".repeat(line.width()) };
            lines.push(format!("{start}{DIM}{detail}{DIM:#}"));
        }
    }
    lines
}
