//! The rune-gun game: ships on an endless line, with guns, rams and boarders.

mod battery;
mod battle;
mod boarding;
mod casualties;
mod crew;
mod damage;
mod event;
mod explain;
mod foresight;
mod gauges;
mod gunnery;
mod hands;
mod lamp;
mod language;
mod narrate;
mod officers;
mod pilot;
mod plan;
mod reload;
mod round;
mod spec;
mod spells;

pub use language::{CrewOrder, Gauge, PilotOrder, RuneGunLanguage, Variable};
pub use spec::{Crew, Gun, Lamp, Mishap, Officer, Role, Rules, Ship, Size, Spell, SpellRoll};

use crate::game::fingerprint;
use crate::policy::{Playbook, Policy};
use crate::seating::Seating;
use crate::{Catalog, Game, Lineup, Listing, Matchup};
use battle::Battle;

type Fight<'a, 'g, L> = crate::fight::Fight<'a, L, Battle<'g>>;

/// A rune-gun game.
pub struct RuneGun {
    rules: Rules,
    ships: Vec<Ship>,
    playbook: Playbook<RuneGunLanguage>,
    catalog: Catalog,
}

impl RuneGun {
    /// Puts a game together. Each listing's policy is a place in `policies`.
    pub fn new(
        rules: Rules,
        ships: Vec<(Listing, Ship)>,
        policies: Vec<(String, Policy<RuneGunLanguage>)>,
    ) -> Self {
        let (listings, mut ships): (_, Vec<Ship>) = ships.into_iter().unzip();
        ships.iter_mut().for_each(Ship::mount_biggest_first);
        let mut catalog =
            Catalog { ships: listings, round_limit: rules.round_limit, ..Catalog::default() };
        Self { rules, ships, playbook: Playbook::new(policies, &mut catalog), catalog }
    }
}

impl Game for RuneGun {
    fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    fn matchup(&self, seats: [&Lineup; 2]) -> Box<dyn Matchup + '_> {
        let fingerprint = fingerprint(&self.rules, seats, |squadron| {
            (&self.ships[squadron.ship], &self.playbook.policies[squadron.policy])
        });
        Box::new(Battle::new(self, seats, Seating::new(&self.catalog, seats, fingerprint)))
    }
}
