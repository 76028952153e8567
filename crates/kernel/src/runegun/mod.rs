//! The rune-gun game: ships on an endless line, with guns, rams and boarders.

mod boarding;
mod crew;
mod damage;
mod drill;
mod event;
mod explain;
mod fight;
mod foresight;
mod gun_set;
mod gunnery;
mod hands;
mod language;
mod narrate;
mod officers;
mod pilot;
mod plan;
mod positions;
mod spec;
mod state;
mod turns;
mod volley;

pub use language::{CrewOrder, Gauge, PilotOrder, RuneGunLanguage, Variable};
pub use spec::{Crew, Gun, Lamp, Mishap, Officer, Role, Rules, Ship, Size, Spell, SpellRoll};

use crate::engine::Seating;
use crate::game::fingerprint;
use crate::policy::{Playbook, Policy};
use crate::scale::{Fleets, OneOnOne};
use crate::{Catalog, Game, Lineup, Listing, Matchup};
use gun_set::Wide;
use plan::Battle;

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
        let seating = Seating::new(&self.catalog, seats, fingerprint);
        let mut ships = seating.berths.iter().map(|berth| &self.ships[berth.listing]);
        if ships.clone().any(|ship| ship.mounts() > u64::BITS) {
            Box::new(Battle::<Fleets, Wide>::new(self, seats, seating))
        } else if seating.one_on_one() && ships.all(|ship| ship.officers.is_empty()) {
            Box::new(Battle::<OneOnOne, u64>::new(self, seats, seating))
        } else {
            Box::new(Battle::<Fleets, u64>::new(self, seats, seating))
        }
    }
}
