//! A crew's turn, remembered.
//!
//! A crew that is in the same state, and has its enemies at the same range, does the same things:
//! only the dice of its shots differ. So such a turn is played by the rules once and recorded, and
//! after that only its shots are rolled. Replays and explanations never use this, and the tests
//! hold the two against each other.

use super::CrewOrder;
use super::fight::Fight;
use super::gun_set::GunSet;
use super::plan::{CrewStep, Plan};
use super::state::{Afloat, Deck};
use crate::dice::{Roller, Salvo};
use crate::engine::Observer;
use crate::memo::{UNKEYED, pack};
use crate::scale::Scale;

const MOST_MOUNTS: u32 = 16;
const MOST_REACH: u32 = 20_000;
const TROUBLE_BITS: u32 = 3;
/// From the bottom, a key holds how the enemy stands, then the deck, then the crew.
const BEARING_BITS: u32 = 5;
const DECK_BITS: u32 = 2 * MOST_MOUNTS + 3 * TROUBLE_BITS + 1;
/// Marks the key of a turn that has fires to roll before its drill, or repairs after it.
const IN_PART: u64 = 1 << 62;
/// The bearing of an enemy that no gun reaches.
const OUT_OF_RANGE: u8 = (1 << BEARING_BITS) - 2;

/// What a ship needs to be drilled.
pub(super) struct Drillbook {
    /// The lines at the end of the crew's list that roll dice, and so are never remembered.
    pub repairs: usize,
    /// With this many actions, more would change nothing.
    plenty: u32,
    /// For each distance, twice the number of the guns' ranges that it is beyond.
    pub bands: Vec<u8>,
}

impl Drillbook {
    /// `None` if the turn can depend on anything that a key leaves out.
    pub fn new<G: GunSet>(plan: &Plan<G>, enemy_has_lamps: bool) -> Option<Self> {
        use CrewOrder::{FireAtCrew, LightLamp, Repair};
        let ship = plan.ship;
        let repairs = plan.crew.iter().rev().take_while(|step| step.order == Repair).count();
        let is_fixed = |step: &CrewStep| {
            step.condition.is_none() && !matches!(step.order, FireAtCrew | LightLamp | Repair)
        };
        let fits = ship.mounts() <= MOST_MOUNTS
            && ship.guns.len() <= super::volley::SALVO_BATTERIES
            && plan.reach <= MOST_REACH;
        let is_plain = ship.officers.is_empty()
            && ship.crystals.is_none()
            && ship.guns.iter().all(|(gun, _)| gun.reload <= 1)
            && !(plan.hand.shuns_lamplight && enemy_has_lamps);
        (fits && is_plain && plan.crew.iter().rev().skip(repairs).all(is_fixed)).then(|| {
            let mut bands = vec![0; plan.reach as usize + 1];
            for range in ship.guns.iter().flat_map(|(gun, _)| gun.range) {
                bands[range as usize + 1..].iter_mut().for_each(|band| *band += 2);
            }
            // A gun can be fixed, loaded, helped, fired and loaded again, and Help keeps an action
            // in hand. Then come the helm, and all the sails, fires and breaches that a key holds.
            Self { repairs, plenty: 6 * ship.mounts() + 1 + 3 * (1 << TROUBLE_BITS), bands }
        })
    }
}

/// What a turn came to.
#[derive(Clone, Copy)]
pub(super) struct Drill<G> {
    deck: Deck<G>,
    next_key: u64,
    salvo: Salvo,
    actions: u32,
}

impl<G: GunSet> Drill<G> {
    pub const BLANK: Self =
        Self { deck: Deck::SHIPSHAPE, next_key: 0, salvo: Salvo::EMPTY, actions: 0 };
}

impl<G: GunSet> Afloat<'_, G> {
    /// How a lone enemy stands, as far as the guns can tell.
    #[inline(always)]
    fn bearing<S: Scale>(&self, foe: &Self) -> u64 {
        let band = if S::ONE_ON_ONE {
            self.band
        } else {
            self.band_at(self.position.abs_diff(foe.position))
        };
        u64::from(band | u8::from(foe.evading))
    }

    #[inline(always)]
    pub fn band_at(&self, distance: u64) -> u8 {
        self.bands.get(distance as usize).map_or(OUT_OF_RANGE, |&band| band)
    }

    /// Call this after any change to the crew's actions.
    #[inline(always)]
    pub fn rekey_crew(&mut self) {
        self.crew_key = self.plan.drillbook.as_ref().map_or(UNKEYED, |book| {
            pack([
                (self.squadron.into(), 8),
                (self.actions.min(book.plenty).into(), 7),
                (0, DECK_BITS + BEARING_BITS),
            ])
        });
        self.rekey();
    }

    /// Call this after any change to the deck.
    #[inline(always)]
    pub fn rekey(&mut self) {
        let Deck { broken, unloaded, torn_sails, fires, breaches, helm_stopped } = self.deck;
        let troubles = [torn_sails, fires, breaches]
            .into_iter()
            .fold(helm_stopped.into(), |key: u32, count| key << TROUBLE_BITS | count);
        let deck = (u64::from(troubles) << MOST_MOUNTS | broken.low_word()) << MOST_MOUNTS
            | unloaded.low_word();
        let fits = (torn_sails | fires | breaches) >> TROUBLE_BITS == 0;
        self.drill_key = if fits { self.crew_key | deck << BEARING_BITS } else { UNKEYED };
    }
}

impl<S: Scale, G: GunSet, D: Roller, O: Observer> Fight<'_, S, G, D, O> {
    /// One against one, call this after a ship moves.
    #[inline(always)]
    pub fn take_bearings(&mut self) {
        if S::ONE_ON_ONE {
            let [one, other] = S::both(&mut self.ships, 0, 1);
            let distance = one.position.abs_diff(other.position);
            (one.band, other.band) = (one.band_at(distance), other.band_at(distance));
        }
    }

    /// Plays the crew's turn from memory if it takes nothing but shots, and says whether it was plain.
    #[inline(always)]
    pub fn drill(&mut self, me: usize) -> Option<bool> {
        let enemy = self.lone_enemy(me).filter(|_| !O::WATCHING)?;
        let [ship, foe] = S::both(&mut self.ships, me, enemy);
        let drill = self.drills.get(ship.drill_key | ship.bearing::<S>(foe))?;
        (ship.deck, ship.drill_key) = (drill.deck, drill.next_key);
        // A lone ship has no rank to keep up.
        let (salvo, fired) = (drill.salvo, ship.plain_shots::<S>(foe, self.dice, 0, drill.salvo));
        if fired.is_all() {
            return Some(true);
        }
        self.follow_up(me, enemy, 0, salvo, fired);
        Some(false)
    }

    /// Plays the crew's list, once any fires have burnt: from memory as far as it can.
    #[inline(always)]
    pub fn drill_in_part(&mut self, me: usize) {
        let plan = self.ships[me].plan;
        let (Some(book), Some(enemy), false) = (&plan.drillbook, self.lone_enemy(me), O::WATCHING)
        else {
            return self.follow_the_list(me);
        };
        let (drilled, repairs) = plan.crew.split_at(plan.crew.len() - book.repairs);
        let [ship, foe] = S::both(&mut self.ships, me, enemy);
        let in_part = if ship.deck.fires > 0 || !repairs.is_empty() { IN_PART } else { 0 };
        let (key, actions) = (ship.drill_key | ship.bearing::<S>(foe) | in_part, ship.actions);
        let left = match self.drills.get(key) {
            None => self.learn(me, key, drilled),
            Some(&drill) => {
                (ship.deck, ship.drill_key) = (drill.deck, drill.next_key);
                self.volley(me, enemy, 0, drill.salvo);
                actions - drill.actions
            }
        };
        if !repairs.is_empty() {
            self.work_as_crew(me, repairs, left);
        }
    }

    /// Returns the actions that are left.
    #[inline(never)]
    fn learn(&mut self, me: usize, key: u64, steps: &[CrewStep]) -> u32 {
        let actions = self.ships[me].actions;
        self.recording = Some(Salvo::EMPTY);
        let left = self.work_as_crew(me, steps, actions);
        if let Some(salvo) = self.recording.take().filter(|_| !self.muster.over()) {
            let ship = &self.ships[me];
            self.drills.insert(
                key,
                Drill { deck: ship.deck, next_key: ship.drill_key, salvo, actions: actions - left },
            );
        }
        left
    }
}
