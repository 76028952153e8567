//! `tow`: what towing costs.

use seatrial_config::Ruleset;
use seatrial_kernel::limits;
use seatrial_kernel::vessel::{Hull, TooLarge};
use seatrial_report::{Status, Table};

use crate::prelude::*;
use crate::runnable::Scope;

/// The section of a game that towing is worked out from.
const HULLS: &str = "hulls";

/// What does towing cost? The speed that one hull loses by towing another
#[derive(Args, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[command(after_help = "Examples:
  seatrial tow frigate sloop
  seatrial tow cutter cruiser --helpers 1

With no --game, it uses the vessel game, unless seatrial.toml has hulls of its own.
Exit status: 1 if the rules forbid the tow.")]
pub struct Tow {
    /// The hull that tows
    tower: String,
    /// The hull that is towed
    towed: String,
    /// More ships of the tower's class that help
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u32).range(..=i64::from(limits::NUMBER)))]
    helpers: u32,
}

impl Runnable for Tow {
    const SCOPE: Scope = Scope::Game;

    async fn run(&self, mut inputs: Inputs<'_>) -> Result<Document, Faults> {
        let helpers = self.helpers;
        inputs.check_range("helpers", helpers.into(), [0.0, limits::NUMBER.into()]);
        let mut source = inputs.settings.game.clone();
        if source.game.is_none() {
            let with_hulls =
                inputs.open(&source).ok().and_then(|game| game.ruleset().other_with_section(HULLS));
            source.game = with_hulls.map(|ruleset| ruleset.name.into());
        }
        let loaded = inputs.load(&source, &[]);
        let [tower, towed] = [&self.tower, &self.towed]
            .map(|name| inputs.faults.ok_or_record(hull(loaded.game.as_ref()?, name)));
        let (context, (tower, towed)) = inputs.finish(loaded, tower.zip(towed))?;
        let loss = tower.tow(&towed, helpers);

        let helped = if helpers > 0 {
            format!(" with {}", pluralize(helpers, "helper"))
        } else {
            String::new()
        };
        let mut document =
            context.document(format!("{} towing {}{helped}", tower.name, towed.name));
        let share = |percent: u32| Cell::rate(f64::from(percent) / 100.0);
        let record = vec![
            ("tower", Cell::text(&tower.name)),
            ("towed", Cell::text(&towed.name)),
            ("helpers", Cell::integer(helpers)),
            ("tactical_loss", loss.ok().map(|loss| share(loss.tactical)).into()),
            ("cruising_loss", loss.ok().map(|loss| share(loss.cruising)).into()),
            (
                "helpers_needed",
                loss.err().map(|refusal| Cell::integer(refusal.helpers_needed)).into(),
            ),
        ];
        document.store(Table::from_records("tow", [record]));
        document.finding(match loss {
            Ok(loss) => format!(
                "It loses {}% of its tactical speed and {}% of its cruising speed.",
                loss.tactical, loss.cruising
            ),
            Err(TooLarge { helpers_needed }) => format!(
                "The rules forbid this tow. With {} of the tower's class, they would allow it.",
                pluralize(helpers_needed, "helper")
            ),
        });
        document.status = if loss.is_ok() { Status::Success } else { Status::Failed };
        Ok(document)
    }
}

fn hull(game: &Game, name: &str) -> Result<Hull, Fault> {
    let Some(Ruleset { name: other, .. }) = game.ruleset().other_with_section(HULLS) else {
        return game.entry(HULLS, "hull", name);
    };
    let own = game.ruleset().name;
    let fault = Fault::new(format!("the {own} game has no towing; it belongs to the {other} game"));
    Err(fault.help(Hint::UseGame(other)))
}
