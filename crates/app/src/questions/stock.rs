//! `init` and `schema`: the files that a designer starts from.

use seatrial_config::{Fault, Faults, Ruleset, STOCK_GAMES, json_schema};
use seatrial_report::{Block, Document};

fn named(game: &str) -> Result<&'static Ruleset, Fault> {
    let unknown = || Fault::new(format!("there is no stock game called `{game}`"));
    Ruleset::named(game)
        .ok_or_else(|| unknown().help(format!("the choices are {}", STOCK_GAMES.join(", "))))
}

fn file(text: String) -> Document {
    Document { blocks: vec![Block::File(text)], ..Document::default() }
}

pub fn game_file(game: &str) -> Result<Document, Faults> {
    Ok(file(named(game)?.stock.into()))
}

pub fn schema(game: Option<&str>) -> Result<Document, Faults> {
    Ok(file(format!(
        "{:#}\n",
        json_schema(game.map(named).transpose()?.map(|ruleset| ruleset.name))
    )))
}
