//! A roster as a sheet: one row for each ship, and one column for each of its keys.

use seatrial_config::source::Origin;
use seatrial_config::tree::{Node, Scalar, Table, Value, fold, insert_new};
use seatrial_config::{Draft, Fault, Faults, Files, Game, Ruleset};
use seatrial_kernel::keys::{Key, Kind, Need};
use seatrial_kernel::limits;

use crate::cells;
use crate::grid::{Cell, Row};
use crate::sheet::{Sheet, Wanted, plain};

const NAME: Key = Key::new("ship", Kind::Text, "").headers(&[
    "name",
    "ship name",
    "vessel",
    "vessel name",
    "ships",
]);
const BASE: Key = Key::new("base", Kind::Text, "").optional().headers(&["based on"]);

/// Columns that every table of ours carries, as [`plain`] leaves them.
const STAMPS: [&str; 2] = ["seed", "gamehash"];

/// Every ship of a game, in rows that [`take_ships`] reads back.
#[derive(Clone, Debug)]
pub struct ShipSheet {
    /// `ship`, then each key.
    pub headers: Vec<&'static str>,
    /// `None` is a blank cell.
    pub rows: Vec<Vec<Option<Scalar>>>,
}

impl From<&Game> for ShipSheet {
    fn from(game: &Game) -> Self {
        let (ruleset, game) = (game.ruleset(), game.resolved());
        let row = |ship: &Node| {
            let cells = ruleset.ship_keys().map(|key| cells::write(ship.get(key.name)?, key));
            [Some(Scalar::Text(ship.name.clone()))].into_iter().chain(cells).collect()
        };
        Self {
            headers: [NAME].into_iter().chain(ruleset.ship_keys()).map(|key| key.name).collect(),
            rows: game.get("ships").into_iter().flat_map(Node::children).map(row).collect(),
        }
    }
}

/// Each way to head a column, as [`plain`] leaves it.
fn spellings(ruleset: &Ruleset) -> Vec<(String, Key)> {
    let keys = [NAME, BASE].into_iter().chain(ruleset.ship_keys());
    keys.flat_map(|key| {
        [key.name]
            .into_iter()
            .chain(key.headers.iter().copied())
            .map(move |name| (plain(name), key))
    })
    .collect()
}

/// Gives a draft the ships of a sheet, in place of its own. Checking the draft reports any fault.
pub fn take_ships(draft: &mut Draft, name: &str, files: &dyn Files) {
    let ruleset = draft.ruleset();
    draft.take_ships(|game, warnings, faults| {
        read_ships(name, files, ruleset, game, warnings, faults)
    });
}

fn read_ships(
    name: &str,
    files: &dyn Files,
    ruleset: &Ruleset,
    game: &Node,
    warnings: &mut Vec<String>,
    faults: &mut Faults,
) -> Node {
    let spellings = spellings(ruleset);
    let knows = |header: &str| spellings.iter().any(|(known, _)| *known == plain(header));
    let wanted = Wanted { sheet: "ships", example: "Ship, Speed, AC, HP", knows: &knows };
    let Some(sheet) = faults.keep(Sheet::open(name, files, &wanted)) else {
        return Node::default();
    };
    let mut reader = Reader { sheet: &sheet, ruleset, game, columns: Vec::new(), warnings, faults };
    let Some(name_column) = reader.read_header(&spellings) else { return Node::default() };
    Node::new("ships", reader.read_rows(name_column), &sheet.origin())
}

struct Reader<'a> {
    sheet: &'a Sheet,
    ruleset: &'a Ruleset,
    game: &'a Node,
    columns: Vec<(usize, Key)>,
    warnings: &'a mut Vec<String>,
    faults: &'a mut Faults,
}

impl Reader<'_> {
    fn column(&self, name: &str) -> Option<usize> {
        self.columns.iter().find(|(_, key)| key.name == name).map(|(column, _)| *column)
    }

    /// Returns the column of the names, if the rows are worth reading.
    fn read_header(&mut self, spellings: &[(String, Key)]) -> Option<usize> {
        let (sheet, mut faults) = (self.sheet, Faults::default());
        for (column, header) in
            sheet.header.texts().filter(|(_, header)| !STAMPS.contains(&&*plain(header)))
        {
            let (typed, origin) = (plain(&header), sheet.at(&sheet.header, column));
            let is = |(known, _): &&(String, Key)| *known == typed;
            let near = |(known, _): &&(String, Key)| {
                let length = known.len().min(typed.len());
                length >= 3
                    && strsim::damerau_levenshtein(known, &typed) <= if length < 8 { 1 } else { 2 }
            };
            if let Some(&(_, key)) = spellings.iter().find(is) {
                if self.column(key.name).is_some() {
                    faults.push(
                        Fault::at(
                            &origin,
                            format!("`{header}` is a second column for `{}`", key.name),
                        )
                        .help("keep only one"),
                    );
                }
                self.columns.push((column, key));
            } else if let Some(other) = self
                .ruleset
                .others()
                .find(|other| self::spellings(other).iter().any(|known| is(&known)))
            {
                let help = format!("rename the column, or add --game {}", other.name);
                faults.push(Fault::at(&origin, self.ruleset.belongs_to(&header, other)).help(help));
            } else if let Some((_, key)) = spellings.iter().find(near) {
                faults.push(
                    Fault::at(&origin, format!("unknown column `{header}`"))
                        .help(format!("did you mean `{}`?", key.name)),
                );
            } else {
                self.warnings.push(format!(
                    "{}: the column `{header}` is not known, and is ignored",
                    sheet.place(&sheet.header, column)
                ));
            }
        }
        // A crew range gives `crew_min`, and a size can be assumed.
        let needed = [NAME]
            .into_iter()
            .chain(self.ruleset.ship_keys().filter(|_| self.column("base").is_none()));
        let needed = needed
            .filter(|key| key.need == Need::Required && !["crew_min", "size"].contains(&key.name));
        let missing: Vec<_> = needed
            .filter(|key| self.column(key.name).is_none())
            .map(|key| format!("`{}`", key.name))
            .collect();
        if !missing.is_empty() && faults.is_empty() {
            let fault = Fault::at(
                &sheet.at(&sheet.header, 0),
                format!("the header has no column for {}", missing.join(", ")),
            );
            faults.push(
                fault.help("`seatrial ships --out ships.xlsx` writes a sheet with every column"),
            );
        }
        sheet.check_widths().for_each(|fault| faults.push(fault));
        self.faults.keep(faults.or(()))?;
        self.column(NAME.name)
    }

    fn read_rows(&mut self, name_column: usize) -> Value {
        let (sheet, mut ships) = (self.sheet, Table::new());
        let filled = |row: &Row| {
            self.columns.iter().filter(|(column, _)| row.cell(*column).is_some()).count()
        };
        let is_total = |row: &Row| {
            let name =
                row.cell(name_column).and_then(|name| name.text().ok()).map(|name| plain(&name));
            name.is_some_and(|name| ["total", "totals", "sum", "average"].contains(&&*name))
                && 2 * filled(row) < self.columns.len() + 4
        };
        let (rows, others): (Vec<_>, Vec<_>) =
            sheet.rows.iter().partition(|row| filled(row) > 1 && !is_total(row));
        if rows.is_empty() || rows.len() > limits::SHIPS as usize {
            let message =
                format!("the sheet has {} ships; it needs from 1 to {}", rows.len(), limits::SHIPS);
            self.faults.push(Fault::at(&sheet.origin(), message));
            return Value::Invalid;
        }
        for row in others.into_iter().take(10) {
            let (column, text) = row.texts().next().unwrap_or_default();
            self.warnings.push(format!(
                "{}: the row `{text}` has no ship's stats, and is ignored",
                sheet.place(row, column)
            ));
        }
        for row in rows {
            let origin = sheet.at(row, name_column);
            let name = row.cell(name_column).map_or(Err("it is blank".into()), Cell::text);
            let name =
                name.map_err(|why| Fault::at(&origin, format!("a ship needs a name, but {why}")));
            if let Some(name) = self.faults.keep(name) {
                let keys = self.read_keys(row, &name);
                insert_new(&mut ships, Node::new(&name, keys.into(), &origin), self.faults);
            }
        }
        self.copy_bases_from_the_game(&mut ships);
        ships.into()
    }

    fn read_keys(&mut self, row: &Row, ship: &str) -> Table {
        let has_base = self.column("base").is_some_and(|column| row.cell(column).is_some());
        let (mut keys, mut smallest_crew) = (Table::new(), None);
        for (column, key) in
            self.columns.clone().into_iter().filter(|(_, key)| key.name != NAME.name)
        {
            let origin = self.sheet.at(row, column);
            let range = row
                .cell(column)
                .and_then(cells::range)
                .filter(|_| key.name == "crew" && self.has_key("crew_min"));
            let value = match (row.cell(column), range) {
                (_, Some((least, Some(most)))) if most < least => {
                    Err(format!("{least} to {most} runs backwards"))
                }
                (_, Some((least, most))) => {
                    smallest_crew = Some(Node::new("crew_min", Value::Whole(least), &origin));
                    if most.is_none() {
                        self.warnings.push(format!(
                            "{}: {ship} has no largest crew, so it sails with {least}",
                            self.sheet.place(row, column)
                        ));
                    }
                    Ok(Some(Value::Whole(most.unwrap_or(least))))
                }
                (Some(cell), _) => cells::read(cell, key.kind, self.game, &origin),
                _ if has_base || key.need != Need::Required || key.name == "crew_min" => Ok(None),
                _ if matches!(key.kind, Kind::Counts(..)) => {
                    let place = self.sheet.place(row, column);
                    self.warnings
                        .push(format!("{place}: it is blank, so {ship} has no {}", key.name));
                    Ok(Some(Table::new().into()))
                }
                _ => Err("it is blank".into()),
            };
            let value = value.unwrap_or_else(|why| {
                let help = if why.contains("date") {
                    "format the column as text and type it again; a range such as `2 to 6` is safe"
                } else {
                    key.about
                };
                self.faults.push(
                    Fault::at(&origin, format!("cannot read the `{}` of {ship}: {why}", key.name))
                        .help(help),
                );
                Some(Value::Invalid)
            });
            keys.extend(value.map(|value| (key.name.into(), Node::new(key.name, value, &origin))));
        }
        let alone = keys
            .get("crew")
            .filter(|_| !has_base && self.has_key("crew_min") && !keys.contains_key("crew_min"));
        if let Some(smallest) =
            smallest_crew.or(alone.map(|crew| Node { name: "crew_min".into(), ..crew.clone() }))
            && let Some(other) = keys.insert("crew_min".into(), smallest.clone())
            && other.as_whole() != smallest.as_whole()
        {
            self.faults.push(Fault::at(
                &other.origin,
                format!("the `crew_min` of {ship} is not the start of its `crew` range"),
            ));
        }
        if !has_base && self.has_key("size") && self.column("size").is_none() {
            keys.insert("size".into(), self.assume_size(ship));
        }
        keys
    }

    fn has_key(&self, name: &str) -> bool {
        self.ruleset.ship_keys().any(|key| key.name == name)
    }

    /// The rule text gives sizes apart from its table of ships, so a sheet typed from it has none.
    fn assume_size(&mut self, ship: &str) -> Node {
        let namesake = |name: &str| self.game.get("ships")?.find(name)?.get("size").cloned();
        namesake(ship).or_else(|| namesake(fold(ship).trim_end_matches(" ship"))).unwrap_or_else(
            || {
                self.warnings
                    .push(format!("the sheet has no Size column, so {ship} rams as a medium ship"));
                Node::new("size", Value::Text("medium".into()), &Origin::Nowhere)
            },
        )
    }

    /// The sheet replaces the game's ships, but a row can still start from one of them.
    fn copy_bases_from_the_game(&self, ships: &mut Table) {
        for at in 0..ships.len() {
            let base = ships[at].get("base").and_then(Node::as_text).map(fold);
            let outside =
                base.filter(|base| ships.get_index_of(base).is_none_or(|found| found == at));
            if let Some(base) = outside.and_then(|base| self.game.get("ships")?.get(&base)?.table())
                && let Some(keys) = ships[at].table_mut()
            {
                keys.shift_remove("base");
                for (name, value) in base {
                    keys.entry(name.clone()).or_insert_with(|| value.clone());
                }
            }
        }
    }
}
