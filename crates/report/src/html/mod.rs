//! One HTML file with no scripts, which needs nothing from the network.

mod charts;

use maud::{DOCTYPE, Markup, PreEscaped, html};
use seatrial_config::message::{Term, Wording};

use crate::{Block, Cell, Document, HeatMap, Table, Unit};

const CONTENT_SECURITY_POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:";
/// Beyond this many sides, a heat map's columns are numbered and its figures are shorter.
const MAX_NAMED_COLUMNS: usize = 8;
/// On a phone, each row of a broader table becomes a few labelled lines.
const PHONE_CHARACTERS: usize = 44;

/// Writes a page that opens with the findings, and ends with the command that gives them again.
pub fn write(document: &Document) -> Vec<u8> {
    let about = &document.about;
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(CONTENT_SECURITY_POLICY);
                link rel="icon" href="data:,";
                title { (document.title) }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body {
                main {
                    h1 { (document.title) }
                    @if !document.findings.is_empty() {
                        ul.findings { @for finding in document.worded_findings() { li { (finding) } } }
                    }
                    @for warning in &about.warnings { p { strong { "Warning: " } (warning) } }
                    @for shown in &document.blocks { (block(shown, about.caveat.as_deref(), Term::for_command_line)) }
                    h2 { "Run it again" }
                    pre { code { (about.command) } }
                    @for note in &about.notes { p.note { (note) } }
                    p.note { (about.summary()) }
                }
            }
        }
    };
    (page.into_string() + "\n").into_bytes()
}

/// Writes one block in a front end's wording, for a page that includes `style.css`.
pub fn fragment(shown: &Block, wording: Wording) -> String {
    block(shown, None, wording).into_string()
}

fn block(block: &Block, caveat: Option<&str>, wording: Wording) -> Markup {
    let caveat = html! { @if let Some(caveat) = caveat { p.note { (caveat) } } };
    html! {
        @match block {
            Block::Heading(text) => h2 { (text) },
            Block::Text(text) => p { (text.render(wording)) },
            Block::Note(text) => p.note { (text.render(wording)) },
            Block::Replay(offer) => pre { code { (offer.command_line) } },
            Block::File(text) => pre { code { (text) } },
            Block::Table(shown) => { (table(shown)) (caveat) },
            Block::Appendix(title, shown) => details { summary { (title) } (table(shown)) (caveat) },
            Block::HeatMap(map) => { (heat_map(map)) (caveat) },
            Block::Bars(bars) => (charts::bars(bars)),
            Block::DotPlot(plot) => (charts::dot_plot(plot)),
            Block::SmallMultiples(panels) => (charts::small_multiples(panels)),
            Block::LineChart(chart) => (charts::line_chart(chart)),
            Block::Log(lines) => div.log { @for (depth, line) in lines.to_vec() { p class=(format!("depth{depth}")) { (line) } } },
        }
    }
}

fn table(table: &Table) -> Markup {
    let is_numeric: Vec<_> =
        (0..table.columns.len()).map(|column| table.is_numeric_column(column)).collect();
    let longest = |column: usize| {
        table.rows.iter().map(|row| row[column].to_string().chars().count() + 1).fold(5, usize::max)
    };
    let is_broad = (0..table.columns.len()).map(longest).sum::<usize>() > PHONE_CHARACTERS;
    html! {
        div.scroll tabindex="0" {
            table.broad[is_broad] {
                thead { tr { @for (column, &figure) in table.columns.iter().zip(&is_numeric) { th.figure[figure] scope="col" { (column) } } } }
                tbody {
                    @for row in &table.rows {
                        tr { @for (index, cell) in row.iter().enumerate() { td.figure[is_numeric[index]] data-label=[is_broad.then(|| &table.columns[index])] { (cell) } } }
                    }
                }
            }
        }
    }
}

fn heat_map(map: &HeatMap) -> Markup {
    let (shade, dense) = (map.colours(), map.sides.len() > MAX_NAMED_COLUMNS);
    let short = |value: f64| match map.unit {
        _ if !dense => map.unit.show(value),
        Unit::Rate => format!("{:.0}", 100.0 * value),
        _ => format!("{value:.0}"),
    };
    html! {
        div.scroll.wide[dense] tabindex="0" {
            table.heat.dense[dense] {
                thead { tr {
                    td {}
                    @for (index, side) in map.sides.iter().enumerate() {
                        th scope="col" title=(side) { @if dense { (index + 1) } @else { span { (side) } } }
                    }
                } }
                tbody {
                    @for (index, (side, cells)) in map.rows().enumerate() {
                        tr {
                            th scope="row" { @if dense { b { (index + 1) } " " } (side) }
                            @for (other, cell) in map.sides.iter().zip(cells) {
                                @let exact = format!("{side} v {other}: {} ({})", map.unit.show(cell.value), Cell::Interval(cell.low, cell.high, map.unit));
                                td style=(format!("background:{}", shade(cell.value))) title=(exact) {
                                    (short(cell.value).trim_end_matches('%'))
                                    @if map.unit == Unit::Rate && !dense { span.unit { "%" } }
                                }
                            }
                        }
                    }
                }
            }
        }
        @if dense {
            p.note { "Each column has the number of a row, and a narrow screen scrolls sideways. Figures are rounded to whole " (if map.unit == Unit::Rate { "percentages" } else { "numbers" }) "." }
        }
    }
}
