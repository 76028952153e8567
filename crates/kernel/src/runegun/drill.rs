//! A crew's turn, remembered.
//!
//! Against a lone enemy, a crew that is in the same state and range does the same things: only the
//! dice of its shots differ. So such a turn is played by the rules once and recorded, and after
//! that only its shots are rolled. Replays and explanations never use this, and the tests hold the
//! two against each other.

use super::CrewOrder;
use super::fight::Fight;
use super::gun_set::GunSet;
use super::plan::{CrewStep, Plan};
use super::state::{Afloat, Deck};
use super::volley::Shot;
use crate::dice::Roller;
use crate::engine::Observer;
use crate::memo::{UNKEYED, pack};
use crate::scale::Scale;

const MOST_MOUNTS: u32 = 16;
const MOST_BATTERIES: usize = 7;
const MOST_REACH: u32 = 20_000;
const MOST_SHOTS: usize = 14;
const TROUBLE_BITS: u32 = 3;
/// The low bits of a key are for how the enemy stands.
const BEARING_BITS: u32 = 5;

/// What a ship needs to be drilled.
pub(super) struct Drillbook {
    /// The lines at the end of the crew's list that roll dice, and so are never remembered.
    pub repairs: usize,
    /// With this many actions, more would change nothing.
    plenty: u32,
    /// For each distance, how many of the guns' ranges it is beyond.
    bands: Vec<u8>,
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
            && ship.guns.len() <= MOST_BATTERIES
            && plan.reach <= MOST_REACH;
        let is_plain = ship.officers.is_empty()
            && ship.crystals.is_none()
            && ship.guns.iter().all(|(gun, _)| gun.reload <= 1)
            && !(plan.hand.shuns_lamplight && enemy_has_lamps);
        let band = |distance| {
            ship.guns
                .iter()
                .flat_map(|(gun, _)| gun.range)
                .filter(|&range| range < distance)
                .count() as u8
        };
        (fits && is_plain && plan.crew.iter().rev().skip(repairs).all(is_fixed)).then(|| Self {
            repairs,
            // A gun can be fixed, loaded, helped, fired and loaded again, and Help keeps an action
            // in hand. Then come the helm, and all the sails, fires and breaches that a key holds.
            plenty: 6 * ship.mounts() + 1 + 3 * (1 << TROUBLE_BITS),
            bands: (0..=plan.reach + 1).map(band).collect(),
        })
    }
}

/// What a turn came to.
#[derive(Clone, Copy)]
pub(super) struct Drill<G> {
    deck: Deck<G>,
    next_key: u64,
    /// Drilled ships have few batteries, so a byte holds each [`Shot`].
    shots: [u8; MOST_SHOTS],
    fired: u8,
    actions: u8,
}

impl<G: GunSet> Drill<G> {
    pub const BLANK: Self =
        Self { deck: Deck::SHIPSHAPE, next_key: 0, shots: [0; MOST_SHOTS], fired: 0, actions: 0 };

    /// Notes a shot of the turn that is being played.
    #[inline(always)]
    pub fn record(&mut self, shot: Shot) {
        if let Some(slot) = self.shots.get_mut(usize::from(self.fired)) {
            *slot = shot.0 as u8;
        }
        self.fired = self.fired.saturating_add(1);
    }
}

impl<G: GunSet> Afloat<'_, G> {
    /// Call this after any change to the deck or to the crew's actions.
    #[inline(always)]
    pub fn rekey(&mut self) {
        let deck = &self.deck;
        self.drill_key = self.plan.drillbook.as_ref().map_or(UNKEYED, |book| {
            pack([
                (self.squadron.into(), 8),
                (deck.broken.low_word(), MOST_MOUNTS),
                (deck.unloaded.low_word(), MOST_MOUNTS),
                (deck.torn_sails.into(), TROUBLE_BITS),
                (deck.fires.into(), TROUBLE_BITS),
                (deck.breaches.into(), TROUBLE_BITS),
                (deck.helm_stopped.into(), 1),
                (self.actions.min(book.plenty).into(), 7),
                (0, BEARING_BITS),
            ])
        });
    }
}

impl<S: Scale, G: GunSet, D: Roller, O: Observer> Fight<'_, S, G, D, O> {
    /// Plays the crew's list, from memory if it can.
    #[inline(always)]
    pub fn drill(&mut self, me: usize) {
        let plan = self.ships[me].plan;
        let (Some(book), Some(enemy), false) = (&plan.drillbook, self.lone_enemy(me), O::WATCHING)
        else {
            return self.follow_the_list(me);
        };
        let band = book
            .bands
            .get(self.gap(me, enemy) as usize)
            .or(book.bands.last())
            .map_or(0, |&band| band);
        let key =
            self.ships[me].drill_key | u64::from(band) << 1 | u64::from(self.ships[enemy].evading);
        let Some(drill) = self.drills.get(key) else { return self.learn(me, key, book) };

        let ship = &mut self.ships[me];
        (ship.deck, ship.drill_key) = (drill.deck, drill.next_key);
        let (shots, fired, actions) = (drill.shots, usize::from(drill.fired), drill.actions);
        self.volley(me, enemy, 0, fired.min(MOST_SHOTS), |at| Shot(shots[at].into()));
        if book.repairs > 0 {
            self.repair_after(me, book, actions.into());
        }
    }

    #[inline(never)]
    fn learn(&mut self, me: usize, key: u64, book: &Drillbook) {
        let (steps, actions) = (&self.ships[me].plan.crew, self.ships[me].actions);
        self.recording.fired = 0;
        let spent = actions - self.work_as_crew(me, &steps[..steps.len() - book.repairs], actions);
        let ship = &self.ships[me];
        if !self.muster.over() && usize::from(self.recording.fired) <= MOST_SHOTS {
            self.drills.insert(
                key,
                Drill {
                    deck: ship.deck,
                    next_key: ship.drill_key,
                    actions: spent as u8,
                    ..self.recording
                },
            );
        }
        self.repair_after(me, book, spent);
    }

    #[inline(never)]
    fn repair_after(&mut self, me: usize, book: &Drillbook, spent: u32) {
        let ship = &self.ships[me];
        self.work_as_crew(
            me,
            &ship.plan.crew[ship.plan.crew.len() - book.repairs..],
            ship.actions - spent,
        );
    }
}
