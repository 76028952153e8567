//! A duel from start to end: initiative, rounds, and the end of each round.

use super::drill::Drill;
use super::event::{Fate, Happening, Source};
use super::gun_set::GunSet;
use super::pilot::Course;
use super::plan::{Battle, Plan};
use super::positions::Positions;
use super::state::Afloat;
use super::turns::{Actor, Turn, Turns};
use super::{Gauge, Variable};
use crate::dice::{Label, Roller, Salvo, Stream};
use crate::engine::{self, Berth, Observer, Seating, Setup, Who};
use crate::memo::Memo;
use crate::outcome::Muster;
use crate::scale::Scale;
use crate::standing::Standing;
use crate::{Ending, Legend, Word};

/// Why dice are rolled. Each purpose has its own, so that one more roll for one shifts no other.
#[derive(Clone, Copy)]
pub(super) enum Purpose {
    Shot,
    StartRange,
    Initiative,
    ShotAtCrew,
    DamageTable,
    DeckFire,
    Ram,
    Boarding,
    Repair,
    Spell,
}

pub(super) struct Fight<'a, S: Scale, G, D, O> {
    pub battle: &'a Battle<'a, S, G>,
    /// Those of this round.
    pub dice: D,
    pub observer: O,
    pub round: u32,
    pub ships: S::List<Afloat<'a, G>, 2>,
    pub muster: Muster,
    pub turns: Turns<S>,
    /// Some ship may have a breach or be fleeing.
    pub round_needs_ending: bool,
    /// By side, for fleets.
    pub standing: [Standing; 2],
    /// By side, for a crowded fight.
    pub positions: [Positions; 2],
    crowded: bool,
    /// By side: its enemy, once there is only one.
    lone_enemies: [Option<u16>; 2],

    pub courses: Memo<Course>,
    pub drills: Memo<Drill<G>>,
    /// The shots of the turn that is being learnt, while they fit.
    pub recording: Option<Salvo>,
}

impl<S: Scale, G: GunSet> Setup for Battle<'_, S, G> {
    const LEGEND: &'static Legend = &super::explain::LEGEND;
    type Fight<'a, D: Roller, O: Observer>
        = Fight<'a, S, G, D, O>
    where
        Self: 'a;

    fn seating(&self) -> &Seating<'_> {
        &self.seating
    }

    fn build_tables(&self) {
        self.foregone.get_or_init(|| self.seating.tables(&self.plans, Plan::foregone_shots));
    }

    fn fight<D: Roller, O: Observer>(&self, dice: D, observer: O) -> Fight<'_, S, G, D, O> {
        let berths = &self.seating.berths;
        let foregone = |berth: &Berth| {
            self.foregone.get().filter(|_| !O::WATCHING).map_or(&[][..], |all| &all[berth.squadron])
        };
        Fight {
            battle: self,
            dice,
            observer,
            round: 0,
            ships: berths
                .iter()
                .map(|berth| Afloat::new(&self.plans[berth.squadron], berth, foregone(berth)))
                .collect(),
            muster: Muster::default(),
            turns: Turns::new(
                berths.len(),
                berths.iter().map(|berth| self.plans[berth.squadron].turns()).sum(),
            ),
            round_needs_ending: false,
            standing: Standing::by_side(berths, |berth| self.plans[berth.squadron].ship.hp),
            positions: self.seating.ships.map(Positions::new),
            crowded: self.seating.ships.iter().all(|&ships| ships > 2),
            lone_enemies: [None; 2],
            courses: Memo::new(Course::NONE),
            drills: Memo::new(Drill::BLANK),
            recording: None,
        }
    }
}

impl<S: Scale, G: GunSet, D: Roller, O: Observer> engine::Fight<D, O> for Fight<'_, S, G, D, O> {
    fn run(&mut self, dice: D) -> Ending {
        self.dice = dice;
        self.set_the_table();
        for round in 1..self.battle.rules.round_limit + 1 {
            (self.round, self.dice) = (round, self.dice.under(Label::ONE_ROUND_ON));
            self.play_round();
            if self.muster.over() {
                break;
            }
        }
        self.muster.ending(self.round)
    }

    fn observer(&mut self) -> &mut O {
        &mut self.observer
    }

    fn survivor(&self, ship: usize) -> Option<(i32, u32)> {
        let ship = &self.ships[ship];
        (!ship.out).then_some((ship.hp, ship.hands.living()))
    }

    fn gauges(&self, ship: usize) -> Vec<(&'static str, i64)> {
        let gauges = Gauge::ALL.iter().map(|&gauge| (gauge.name(), self.gauge(ship, gauge)));
        gauges.chain([("position", self.ships[ship].position)]).collect()
    }
}

impl<'a, S: Scale, G: GunSet, D: Roller, O: Observer> Fight<'a, S, G, D, O> {
    #[inline(always)]
    fn set_the_table(&mut self) {
        let battle = self.battle;
        let ranges = &battle.rules.start_range;
        let mut dice = self.dice.stream(Label::TABLE.purpose(Purpose::StartRange as u32));
        let range = i64::from(
            ranges[if ranges.len() == 1 { 0 } else { dice.pick(ranges.len() as u32) as usize }],
        );
        self.see(Happening::Start { range });
        (self.round, self.round_needs_ending) = (0, false);
        self.muster = Muster::new(battle.seating.ships);
        for ship in self.ships.as_mut() {
            ship.reset(range * ship.side as i64);
        }
        if !S::ONE_ON_ONE {
            for side in 0..2 {
                self.standing[side].reset();
                self.note_if_alone(side);
                self.positions[side].reset(range * side as i64, self.muster.ships(side));
            }
        }
        self.take_bearings();
        let mut place = 0;
        for ship in 0..self.ships.as_ref().len() {
            let plan = self.ships[ship].plan;
            let mut roll = |fight: &mut Self, turn: Turn, officer, (face, tie)| {
                let bonus = plan.person(officer).stats.initiative;
                fight.see(Happening::Initiative {
                    who: fight.who(ship, officer),
                    actor: turn.actor(),
                    face,
                    bonus,
                });
                fight.turns.order[place] = turn.rolled(face + bonus, tie);
                place += 1;
            };
            let [pilot, crew] = self.dice_for(ship, Purpose::Initiative, 0).initiative();
            roll(self, Turn::pilot(ship), plan.named_pilot.filter(|_| !S::ONE_ON_ONE), pilot);
            roll(self, Turn::crew(ship), None, crew);
            for officer in (0..plan.officers.len())
                .filter(|&at| !S::ONE_ON_ONE && Some(at) != plan.named_pilot)
            {
                let [own] =
                    self.dice_for(ship, Purpose::Initiative, 1 + officer as u32).initiative();
                roll(self, Turn::officer(ship, officer), Some(officer), own);
            }
        }
        self.turns.start();
    }

    #[inline(always)]
    fn play_round(&mut self) {
        self.see(Happening::Round(self.round));
        if O::WATCHING {
            self.report_status();
        }
        for word in 0..self.turns.places.as_ref().len() {
            let mut due = self.turns.places[word].due;
            while due != 0 {
                let place = 64 * word + due.trailing_zeros() as usize;
                let turn = self.turns.at(place);
                let was_plain = match (S::ONE_ON_ONE, turn.ship()) {
                    // Each ship gets its own copy of the turn, with its addresses fixed.
                    (true, 0) => self.take_turn(0, turn.actor(), place),
                    (true, _) => self.take_turn(1, turn.actor(), place),
                    (_, me) => self.take_turn(me, turn.actor(), place),
                };
                if was_plain {
                    due &= due - 1;
                } else if self.muster.over() {
                    return;
                } else {
                    due = self.turns.places[word].due & (due ^ due.wrapping_neg());
                }
            }
        }
        if self.round_needs_ending {
            self.end_round();
        }
    }

    /// Says whether the turn was plain: sure to have woken no pilot, and put no ship out.
    #[inline(always)]
    fn take_turn(&mut self, me: usize, actor: Actor, place: usize) -> bool {
        match actor {
            Actor::Pilot => self.pilot_turn(me, place),
            Actor::Officer(officer) if !S::ONE_ON_ONE => {
                if !self.ships[me].out {
                    self.officer_turn(me, officer);
                }
                false
            }
            _ => self.crew_turn(me),
        }
    }

    fn report_status(&mut self) {
        for at in 0..self.ships.as_ref().len() {
            let ship = &self.ships[at];
            let troubles = [
                ship.deck.torn_sails,
                ship.deck.broken.count(),
                ship.deck.fires,
                ship.deck.breaches,
            ];
            if !ship.out {
                self.see(Happening::Status {
                    ship: at,
                    hp: ship.hp,
                    crew: ship.hands.living(),
                    troubles,
                });
            }
        }
    }

    #[inline(never)]
    fn end_round(&mut self) {
        let (rules, ships) = (self.battle.rules, 0..self.ships.as_ref().len());
        let mut anyone_flees = false;
        self.round_needs_ending = false;
        for at in ships.clone() {
            let ship = &self.ships[at];
            if u32::from(ship.fleeing) | ship.deck.breaches == 0 || ship.out {
                continue;
            }
            anyone_flees |= ship.fleeing;
            self.round_needs_ending = true;
            let leaks =
                rules.breach_ignores_threshold || rules.breach_damage >= ship.plan.ship.threshold;
            if ship.deck.breaches > 0 && leaks {
                let loss = i64::from(ship.deck.breaches) * i64::from(rules.breach_damage);
                let loss = loss.min(i32::MAX.into()) as i32;
                self.take_damage(at, Source::Breach, loss, loss, false);
            }
        }
        if !anyone_flees || self.muster.over() {
            return;
        }
        // All at once: every escape is judged before any ship leaves.
        for at in ships.clone() {
            let ship = &self.ships[at];
            let escapes =
                ship.fleeing && !ship.out && self.distance(at) > rules.escape_range.into();
            self.ships[at].fleeing = escapes;
        }
        for at in ships {
            if self.ships[at].fleeing {
                self.put_out(at, Fate::Fled);
            }
        }
    }

    #[inline(never)]
    pub fn put_out(&mut self, at: usize, fate: Fate) {
        let ship = &mut self.ships[at];
        if std::mem::replace(&mut ship.out, true) {
            return;
        }
        self.muster.strike_off(ship.side, fate == Fate::Fled);
        if !S::ONE_ON_ONE {
            self.standing[ship.side].remove(at, ship.hp);
            if self.crowded {
                self.positions[ship.side].leave(ship.position);
            }
            let side = ship.side;
            self.note_if_alone(side);
            self.turns.retire(at);
            self.turns.wake_pilots();
        }
        self.see(Happening::Out { ship: at, fate });
    }

    #[inline(always)]
    pub fn see(&mut self, happening: Happening<'a>) {
        self.observer.see(happening);
    }

    #[inline(always)]
    pub fn who(&self, ship: usize, officer: Option<usize>) -> Who<'a> {
        Who { ship, officer: officer.and_then(|at| self.ships[ship].plan.officers.get(at)?.name) }
    }

    #[inline(always)]
    pub fn label(&self, ship: usize, purpose: Purpose) -> Label {
        self.ships[ship].seat.purpose(purpose as u32)
    }

    #[inline(always)]
    pub fn dice_for(&self, ship: usize, purpose: Purpose, nth: u32) -> D::Stream {
        self.dice.stream(self.label(ship, purpose).nth(nth))
    }

    /// With many ships on both sides, an index of their positions is cheaper than a search.
    #[inline(always)]
    pub fn crowded(&self) -> bool {
        !S::ONE_ON_ONE && self.crowded
    }

    #[inline(always)]
    pub fn lone_enemy(&self, me: usize) -> Option<usize> {
        if S::ONE_ON_ONE {
            Some(me ^ 1)
        } else {
            self.lone_enemies[self.ships[me].side & 1].map(usize::from)
        }
    }

    fn note_if_alone(&mut self, side: usize) {
        let last =
            self.standing[side].weakest_first().next().filter(|_| self.muster.ships(side) == 1);
        self.lone_enemies[1 - side] = last.map(|ship| ship as u16);
    }

    #[inline(always)]
    pub fn gap(&self, one: usize, other: usize) -> i64 {
        (self.ships[one].position - self.ships[other].position).abs()
    }

    /// To the nearest enemy.
    #[inline(always)]
    pub fn distance(&self, me: usize) -> i64 {
        if !self.crowded() {
            return self.gap(me, self.foe(me));
        }
        let [down, up] = self.positions[!self.ships[me].side & 1].gaps(self.ships[me].position);
        down.min(up)
    }

    /// The weakest enemy of which `choose` makes something.
    #[inline(always)]
    pub fn weakest<T>(&self, me: usize, mut choose: impl FnMut(usize) -> Option<T>) -> Option<T> {
        if S::ONE_ON_ONE {
            return choose(me ^ 1);
        }
        // `find_map` would not be inlined.
        for enemy in self.standing[!self.ships[me].side & 1].weakest_first() {
            if let found @ Some(_) = choose(enemy) {
                return found;
            }
        }
        None
    }

    /// The nearest enemy, and the weakest among equals.
    #[inline(always)]
    pub fn foe(&self, me: usize) -> usize {
        self.lone_enemy(me).unwrap_or_else(|| self.foe_in_fleet(me))
    }

    #[inline(never)]
    fn foe_in_fleet(&self, me: usize) -> usize {
        let mut enemies = self.standing[!self.ships[me].side & 1].weakest_first();
        let foe = if self.crowded() {
            let distance = self.distance(me);
            enemies.find(|&enemy| self.gap(me, enemy) == distance)
        } else {
            enemies.min_by_key(|&enemy| self.gap(me, enemy))
        };
        foe.expect("the fight goes on")
    }

    #[inline(always)]
    pub fn read(&self, me: usize, variable: Variable) -> i64 {
        match variable {
            Variable::Round => self.round.into(),
            Variable::Distance => self.distance(me),
            Variable::Own(gauge) => self.gauge(me, gauge),
            Variable::Foe(gauge) => self.gauge(self.foe(me), gauge),
        }
    }

    #[inline]
    fn gauge(&self, ship: usize, gauge: Gauge) -> i64 {
        let ship = &self.ships[ship];
        match gauge {
            Gauge::Hp => ship.hp.into(),
            Gauge::HpPercent => (ship.hp * 100 / ship.plan.ship.hp).into(),
            Gauge::Crew => ship.hands.living().into(),
            Gauge::Speed => ship.speed(self.battle.rules),
            Gauge::Ships => self.muster.ships(ship.side).into(),
            Gauge::Range => ship.plan.range.into(),
            Gauge::Reach => ship.plan.reach.into(),
            Gauge::Breaches => ship.deck.breaches.into(),
            Gauge::Fires => ship.deck.fires.into(),
            Gauge::TornSails => ship.deck.torn_sails.into(),
            Gauge::BrokenGuns => ship.deck.broken.count().into(),
        }
    }
}
