use seatrial_config::Faults;
use seatrial_report::{Cell, Table};

use crate::Status;
use crate::options::{GameOptions, OutputOptions};
use crate::outputs::Outputs;
use crate::present::{counted, scalar};
use crate::session::{announced, document};

/// What most ships have, and a screen has room for.
const ON_SCREEN: [&str; 9] =
    ["ship", "speed", "crew", "ac", "hp", "threshold", "guns", "weapons", "cost"];

/// The ships, as a sheet that --ships reads back
#[derive(clap::Args)]
#[command(after_help = "Examples:
  seatrial ships --out fleet.xlsx
  seatrial ships --ships fleet.xlsx       See how your sheet is read")]
pub struct Args {
    #[command(flatten)]
    game: GameOptions,
    #[command(flatten)]
    output: OutputOptions,
}

pub fn run(args: Args) -> Result<Status, Faults> {
    let game = announced(args.game.draft()?.check()?);
    let (outputs, sheet) = (Outputs::new(&args.output, game.files())?, game.ship_sheet());
    let cells = |row: &Vec<Option<_>>| {
        row.iter().map(|value| Cell::from(value.as_ref().map(scalar))).collect::<Vec<_>>()
    };
    let records = || sheet.rows.iter().map(|row| sheet.headers.iter().copied().zip(cells(row)));

    let mut document = document(&game, 1, counted(sheet.rows.len(), "ship"));
    document.store(Table::from_records("ships", records().map(Iterator::collect)));
    document
        .show(records().map(|record| record.filter(|(key, _)| ON_SCREEN.contains(key)).collect()));
    let others = records().map(|mut record| {
        let name = record.next().into_iter();
        let is_usual =
            |cell: &Cell| matches!(cell, Cell::Empty | Cell::Switch(false) | Cell::Whole(0));
        let rest = record
            .filter(|(key, cell)| !ON_SCREEN.contains(key) && !is_usual(cell))
            .map(|(key, cell)| format!("{key} {cell}"));
        name.chain([("other keys", Cell::text(rest.collect::<Vec<_>>().join(", ")))]).collect()
    });
    document.show(others);
    outputs.deliver(&document)?;
    Ok(Status::Done)
}
