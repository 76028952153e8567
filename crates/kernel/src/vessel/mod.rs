//! The vessel game: stances in place of positions, siege weapons, and criticals that cascade.

mod activation;
mod armament;
mod battle;
mod crew;
mod critical;
mod damage;
mod event;
mod explain;
mod gauges;
mod hands;
mod helm;
mod language;
mod narrate;
mod pilot;
mod plan;
mod ram;
mod siege;
mod spec;
mod towing;

pub use language::{CrewOrder, Gauge, PilotOrder, Variable, VesselLanguage};
pub use spec::{
    Ability, AbilityKind, Crew, CriticalLevels, Effect, FATAL_EXHAUSTION, Officer, Place, Ram,
    RamKind, Rules, Ship, Weapon,
};
pub use towing::{Hull, SpeedLoss, TooLarge, Towing};

use crate::game::fingerprint;
use crate::policy::{Playbook, Policy};
use crate::seating::Seating;
use crate::{Catalog, Game, Lineup, Listing, Matchup};
use battle::Battle;
use plan::Repairs;

type Fight<'a, 'g, L> = crate::fight::Fight<'a, L, Battle<'g>>;

/// A vessel game.
pub struct Vessel {
    rules: Rules,
    ships: Vec<Ship>,
    repairs: Repairs,
    towing: Towing,
    playbook: Playbook<VesselLanguage>,
    catalog: Catalog,
}

impl Vessel {
    /// Puts a game together. Each listing's policy is a place in `policies`.
    pub fn new(
        rules: Rules,
        towing: Towing,
        ships: Vec<(Listing, Ship)>,
        policies: Vec<(String, Policy<VesselLanguage>)>,
    ) -> Self {
        let (listings, mut ships): (_, Vec<Ship>) = ships.into_iter().unzip();
        ships.iter_mut().for_each(Ship::mount_biggest_first);
        let mut catalog =
            Catalog { ships: listings, round_limit: rules.round_limit, ..Catalog::default() };
        let playbook = Playbook::new(policies, &mut catalog);
        Self { repairs: Repairs::new(&rules), rules, ships, towing, playbook, catalog }
    }
}

impl Game for Vessel {
    fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    fn matchup(&self, seats: [&Lineup; 2]) -> Box<dyn Matchup + '_> {
        let fingerprint = fingerprint(&self.rules, seats, |squadron| {
            (&self.ships[squadron.ship], &self.playbook.policies[squadron.policy])
        });
        Box::new(Battle::new(self, seats, Seating::new(&self.catalog, seats, fingerprint)))
    }

    fn towing(&self) -> Option<&Towing> {
        Some(&self.towing)
    }
}
