//! One ship during a fight.

use super::gun_set::GunSet;
use super::hands::Hands;
use super::plan::Plan;
use super::spec::Rules;
use crate::dice::{Foregone, Label};
use crate::engine::Berth;

pub(super) struct Afloat<'a, G> {
    pub plan: &'a Plan<'a, G>,
    pub side: usize,
    pub squadron: u16,
    pub squadron_on_side: u16,
    pub seat: Label,

    pub out: bool,
    pub hp: i32,
    pub position: i64,
    top_speed: i64,
    /// Each of these two halves its speed.
    half_hp: i32,
    short_handed: bool,
    pub evading: bool,
    pub fleeing: bool,

    pub deck: Deck<G>,
    /// The deck and the actions, as a drill is looked up by them.
    pub drill_key: u64,
    pub crew_key: u64,
    /// Those of the drillbook, if there is one.
    pub bands: &'a [u8],
    /// The one that its enemy is in, in a fight of one against one.
    pub band: u8,
    /// By enemy squadron. It may be empty.
    pub foregone: &'a [Foregone],
    /// For each gun that needs several actions to reload, how many are left.
    pub reloading: Vec<u32>,
    /// The guns of living named gunners.
    pub kept: G,
    pub lit: G,
    pub power: u128,
    /// Shots that will have Advantage.
    pub help: u32,

    pub hands: Hands,
    /// What the ordinary hands have between them.
    pub actions: u32,
    /// By named character, then by spell.
    pub casts: Vec<Vec<u32>>,

    pub this_round: Round<G>,
    /// This round's shots at each enemy in a fleet, as the facing limit counts them.
    pub faced: Vec<(usize, u32)>,
}

/// What there is to load and to mend.
#[derive(Clone, Copy)]
pub(super) struct Deck<G> {
    pub broken: G,
    pub unloaded: G,
    pub torn_sails: u32,
    pub fires: u32,
    pub breaches: u32,
    pub helm_stopped: bool,
}

impl<G: GunSet> Deck<G> {
    pub const SHIPSHAPE: Self = Self {
        broken: G::NONE,
        unloaded: G::NONE,
        torn_sails: 0,
        fires: 0,
        breaches: 0,
        helm_stopped: false,
    };

    #[inline(always)]
    pub fn needs_mending(&self) -> bool {
        self.helm_stopped
            | (self.torn_sails | self.fires | self.breaches != 0)
            | !self.broken.is_empty()
    }
}

/// What a ship has done in one round.
#[derive(Clone, Copy)]
pub(super) struct Round<G> {
    pub number: u32,
    pub fired: G,
    pub shots: u32,
    pub helps: u32,
    pub repairs: u32,
}

impl<G: GunSet> Round<G> {
    #[inline(always)]
    fn new(number: u32) -> Self {
        Self { number, fired: G::NONE, shots: 0, helps: 0, repairs: 0 }
    }
}

impl<'a, G: GunSet> Afloat<'a, G> {
    /// Takes all the memory that the ship can need. [`Afloat::reset`] fills it in.
    pub fn new(plan: &'a Plan<'a, G>, berth: &Berth, foregone: &'a [Foregone]) -> Self {
        Self {
            plan,
            side: berth.side,
            squadron: berth.squadron as u16,
            squadron_on_side: berth.squadron_on_side as u16,
            seat: berth.seat,
            out: false,
            hp: 0,
            position: 0,
            evading: false,
            fleeing: false,
            deck: Deck::SHIPSHAPE,
            drill_key: 0,
            crew_key: 0,
            bands: plan.drillbook.as_ref().map_or(&[], |book| &book.bands),
            band: 0,
            foregone,
            top_speed: plan.ship.speed.into(),
            half_hp: if plan.ship.creature { 0 } else { plan.ship.hp / 2 },
            short_handed: false,
            reloading: vec![0; plan.battery_of.len()],
            kept: G::NONE,
            lit: G::NONE,
            power: 0,
            help: 0,
            hands: Hands::new(plan.ship),
            actions: 0,
            casts: plan.ship.officers.iter().map(|one| vec![0; one.spells.len()]).collect(),
            this_round: Round::new(0),
            faced: Vec::with_capacity(plan.battery_of.len()),
        }
    }

    #[inline(always)]
    pub fn reset(&mut self, position: i64) {
        let ship = self.plan.ship;
        (self.hp, self.position, self.deck) = (ship.hp, position, Deck::SHIPSHAPE);
        (self.out, self.evading, self.fleeing) = (false, false, false);
        (self.lit, self.help, self.this_round.number) = (G::NONE, 0, 0);
        self.power = self.plan.power;
        if self.hands.reset(ship) {
            self.casts.iter_mut().for_each(|casts| casts.fill(0));
            self.call_the_roll();
        }
        self.drill_key = self.crew_key;
    }

    /// Works out who does what, at the start and after each death.
    #[inline(always)]
    pub fn call_the_roll(&mut self) {
        self.short_handed =
            self.hands.living() < self.plan.ship.crew_min && !self.plan.ship.creature;
        if self.plan.officers.is_empty() {
            self.actions = self.hands.living().saturating_sub(1);
            return self.rekey_crew();
        }
        self.actions = self.hands.ordinary().saturating_sub(self.named_pilot().is_none().into());
        let keepers =
            self.plan.kept.iter().enumerate().filter(|(officer, _)| self.hands.lives(*officer));
        self.kept =
            keepers.filter_map(|(_, gun)| *gun).fold(G::NONE, |kept, gun| kept.or(G::one(gun)));
        self.rekey_crew();
    }

    #[inline]
    pub fn named_pilot(&self) -> Option<usize> {
        self.plan.named_pilot.filter(|&pilot| self.hands.lives(pilot))
    }

    /// The named character at the helm. With no ordinary hand left, another must take it.
    pub fn at_the_helm(&self) -> Option<usize> {
        self.named_pilot().or(self.hands.first_officer().filter(|_| self.hands.ordinary() == 0))
    }

    /// Whether anyone who lives aboard is hindered by a lamp.
    pub fn shuns_lamplight(&self) -> bool {
        let mut officers = self.plan.officers.iter().enumerate();
        (self.plan.hand.shuns_lamplight && self.hands.ordinary() > 0)
            || officers.any(|(at, officer)| officer.shuns_lamplight && self.hands.lives(at))
    }

    /// Whichever of the ship's turns comes first in a round clears the last round's counts.
    #[inline(always)]
    pub fn enter_round(&mut self, round: u32) {
        if self.this_round.number != round {
            self.this_round = Round::new(round);
            self.faced.clear();
        }
    }

    #[inline(always)]
    pub fn speed(&self, rules: &Rules) -> i64 {
        let torn = i64::from(self.deck.torn_sails) * i64::from(rules.sails_torn_speed);
        (self.top_speed - torn).max(0)
            >> (u32::from(self.hp <= self.half_hp) + u32::from(self.short_handed))
    }

    /// The guns that work, are loaded and have not fired this round.
    #[inline(always)]
    pub fn ready(&self) -> G {
        self.plan.guns.without(self.deck.broken.or(self.deck.unloaded).or(self.this_round.fired))
    }
}
