//! The ways that a text can hold a table: with a separator, in Markdown, or as a rulebook's stat lines.

use seatrial_config::pattern;
use seatrial_report::csv::is_live;

use crate::grid::{Cell, Grid, Layout, Row};

/// The text, read in each way. `knows` says whether some words are a header.
pub(crate) fn readings(text: &str, knows: &dyn Fn(&str) -> bool) -> Vec<Grid> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let separated = b",;\t|"
        .iter()
        .filter(|separator| text.as_bytes().contains(separator))
        .map(|&separator| separated(&text, separator));
    let markdown = text.lines().any(is_a_rule).then(|| markdown(&text));
    markdown.into_iter().chain(separated).chain([stat_lines(&text, knows)]).collect()
}

fn row<'a>(number: usize, texts: impl Iterator<Item = &'a str>) -> Option<Row> {
    // The mark that our own CSVs put before text that a spreadsheet would run or convert.
    let unguarded =
        |text: &'a str| text.strip_prefix('\'').filter(|rest| is_live(rest)).unwrap_or(text);
    let cells = Vec::from_iter(
        texts
            .enumerate()
            .filter_map(|(column, text)| Some((column, Cell::typed(unguarded(text))?))),
    );
    (!cells.is_empty()).then_some(Row { number, cells, fields: None })
}

fn separated(text: &str, separator: u8) -> Grid {
    let mut reader = csv::ReaderBuilder::new();
    let reader =
        reader.delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let (mut rows, mut number) = (Vec::new(), 0);
    for record in reader.into_records().flatten() {
        // The reader passes over empty lines, but a spreadsheet counts them.
        let start = record.position().map_or(0, |position| position.byte() as usize);
        number += 1 + text.as_bytes()[start..].iter().take_while(|&&byte| byte == b'\n').count();
        rows.extend(
            row(number - 1, record.iter()).map(|row| Row { fields: Some(record.len()), ..row }),
        );
    }
    Grid { rows, ..Grid::default() }
}

/// The line under a Markdown table's header.
fn is_a_rule(line: &str) -> bool {
    line.contains('|') && line.contains('-') && line.chars().all(|c| "|-:+> \t".contains(c))
}

/// Less its bold and italics, links and escapes.
fn unmarked(text: &str) -> String {
    if !text.contains(['*', '_', '`', '\\', '&', '[', '<']) {
        return text.into();
    }
    let marks =
        pattern!(r"\\([[:punct:]])|\[([^\]]*)\]\([^)]*\)|\*\*+|__+|`|^\s*[*_]+|[*_]+\s*$|&#8288;");
    let text = marks.replace_all(text, "$1$2").replace("<br>", "\n");
    text.replace("&nbsp;", " ").replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
}

fn markdown(text: &str) -> Grid {
    let mut grid = Grid { layout: Layout::Lines, ..Grid::default() };
    for (number, line) in text.lines().enumerate().filter(|(_, line)| !is_a_rule(line)) {
        let line = line.trim_start_matches(['>', ' ']).trim_end().replace("\\|", "\0");
        let inner = line.strip_prefix('|').unwrap_or(&line);
        let cells = Vec::from_iter(
            inner
                .strip_suffix('|')
                .unwrap_or(inner)
                .split('|')
                .map(|cell| unmarked(cell).replace('\0', "|")),
        );
        let row = row(number, cells.iter().map(String::as_str))
            .map(|row| Row { fields: Some(cells.len()), ..row });
        if line.contains('|') { &mut grid.rows } else { &mut grid.prose }.extend(row);
    }
    grid
}

/// `Skiff. Speed: 120 ft. AC: 13.` is a name, and then each label with its value.
fn fields<'a>(line: &'a str, knows: &dyn Fn(&str) -> bool) -> (&'a str, Vec<[&'a str; 2]>) {
    let (mut name, mut fields, mut from) = ("", Vec::<[&str; 2]>::new(), 0);
    let mut after_colon = 0;
    for (colon, _) in line.match_indices(':') {
        let since = std::mem::replace(&mut after_colon, colon + 1);
        let ends = [". ", "; ", ", ", " - ", "– ", "— ", "· ", "  ", "\t"]
            .map(|end| line[since..colon].rfind(end).map(|at| since + at + end.len()));
        let Some(start) = ends.into_iter().flatten().max().or(fields.is_empty().then_some(since))
        else {
            continue;
        };
        let label = line[start..colon].trim();
        let is_a_label = label.starts_with(char::is_alphabetic) && label.split(' ').count() <= 3;
        if is_a_label && (knows(label) || start > since) {
            *fields.last_mut().map_or(&mut name, |[_, value]| value) = &line[from..start];
            fields.push([label, ""]);
            from = colon + 1;
        }
    }
    *fields.last_mut().map_or(&mut name, |[_, value]| value) = &line[from..];
    (name, fields)
}

/// Each entry becomes a table of its own, since each may have other labels. Its fields may run on
/// over the next lines.
fn stat_lines(text: &str, knows: &dyn Fn(&str) -> bool) -> Grid {
    let tidy = |text: &str| {
        text.trim_start_matches(['#', '>', '•', ' ']).trim_start_matches("- ").trim().to_owned()
    };
    let ended = |text: &str| {
        text.trim_end_matches(['.', ',', ';', ':', '–', '—', '·', ' ', '\t'])
            .trim_end_matches(" -")
            .to_owned()
    };
    let mut entries = Vec::<(usize, Vec<[String; 2]>, Vec<Row>)>::new();
    let mut prose = Vec::new();
    // In a stat block, bold type does a colon's job.
    let labelled = |line| {
        pattern!(r"\*\*([^*:.]+)\*\* +([^:\s])").replace(line, |found: &regex_lite::Captures| {
            format!("{}{} {}", &found[1], if knows(&found[1]) { ":" } else { "" }, &found[2])
        })
    };
    let lines = text.lines().map(|line| tidy(&unmarked(&labelled(line)))).enumerate();
    for (number, line) in lines.filter(|(_, line)| line.contains(char::is_alphanumeric)) {
        let Some(whole) = row(number, [&*line].into_iter()) else { continue };
        if let Some((_, own, lines)) = entries.last_mut() {
            let size = pattern!(r"(?i)^(tiny|small|medium|large|huge|gargantuan)( \w+|$)")
                .captures(&line)
                .filter(|_| own.len() == 1 && !line.contains(':'));
            let is_wrapped = own.len() > 1
                && lines
                    .last()
                    .is_some_and(|last| last.texts().any(|(_, text)| text.ends_with(',')));
            if let Some(size) = size {
                match knows("Size") {
                    true => own.push(["Size".into(), size[1].into()]),
                    false => prose.push(whole),
                }
                continue;
            } else if let (true, Some([_, value]), (rest, more)) =
                (is_wrapped, own.last_mut(), fields(&line, knows))
            {
                *value = ended(&format!("{value}, {rest}"));
                own.extend(more.into_iter().map(|[label, value]| [label.into(), ended(value)]));
                lines.push(whole);
                continue;
            }
        }
        let (name, fields) = fields(&line, knows);
        let is_named = fields
            .first()
            .is_some_and(|[label, _]| ["name", "ship", "vessel"].contains(&&*label.to_lowercase()));
        if !name.is_empty() || is_named || entries.is_empty() {
            entries.push((
                number,
                Vec::from_iter((!is_named).then(|| ["Name".into(), ended(name)])),
                Vec::new(),
            ));
        }
        let (_, own, lines) = entries.last_mut().expect("there is one now");
        own.extend(fields.into_iter().map(|[label, value]| [label.into(), ended(value)]));
        lines.push(whole);
    }
    let mut grid = Grid { layout: Layout::Lines, prose, ..Grid::default() };
    for (number, fields, lines) in entries {
        match fields.iter().filter(|[label, _]| knows(label)).count() {
            3.. => grid.rows.extend(
                [0, 1]
                    .into_iter()
                    .filter_map(|part| row(number, fields.iter().map(|field| &*field[part]))),
            ),
            _ => grid.prose.extend(lines),
        }
    }
    grid
}
