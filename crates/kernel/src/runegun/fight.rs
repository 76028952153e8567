//! A duel from start to end: initiative, rounds, and the end of each round.

use super::event::{Fate, Happening, Source};
use super::gun_set::GunSet;
use super::plan::Battle;
use super::positions::Positions;
use super::state::Afloat;
use super::turns::{Actor, Turn, Turns};
use super::{Gauge, Variable};
use crate::dice::{Label, Roller, Stream};
use crate::engine::{self, Observer, Seating, Setup, Who};
use crate::initiative::Initiative;
use crate::outcome::Muster;
use crate::scale::Scale;
use crate::standing::Standing;
use crate::{Ending, Legend, Word};

/// Why dice are rolled. Each purpose has its own, so that one more roll for one shifts no other.
#[derive(Clone, Copy)]
pub(super) enum Purpose {
    StartRange,
    Initiative,
    Shot,
    DamageTable,
    DeckFire,
    Ram,
    Boarding,
    Repair,
    Spell,
}

pub(super) struct Fight<'a, S: Scale, G, D, O> {
    pub battle: &'a Battle<'a, S, G>,
    pub dice: D,
    pub observer: O,
    pub round: u32,
    pub ships: S::Ships<Afloat<'a, G>>,
    pub muster: Muster,
    pub turns: Turns,
    /// Some ship may have a breach or be fleeing.
    pub round_needs_ending: bool,
    /// By side. One ship against one needs neither.
    pub standing: [Standing; 2],
    pub positions: [Positions; 2],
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

    fn fight<D: Roller, O: Observer>(&self, dice: D, observer: O) -> Fight<'_, S, G, D, O> {
        let berths = &self.seating.berths;
        Fight {
            battle: self,
            dice,
            observer,
            round: 0,
            ships: berths
                .iter()
                .map(|berth| Afloat::new(&self.plans[berth.squadron], berth))
                .collect(),
            muster: Muster::default(),
            turns: Turns::new(self.turns.len()),
            round_needs_ending: false,
            standing: Standing::by_side(berths, |berth| self.plans[berth.squadron].ship.hp),
            positions: self.seating.ships.map(Positions::new),
        }
    }
}

impl<S: Scale, G: GunSet, D: Roller, O: Observer> engine::Fight<D, O> for Fight<'_, S, G, D, O> {
    fn run(&mut self, dice: D) -> Ending {
        self.dice = dice;
        self.set_the_table();
        while self.round < self.battle.rules.round_limit && !self.muster.over() {
            self.round += 1;
            self.play_round();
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
        let range = i64::from(ranges[dice.pick(ranges.len() as u32) as usize]);
        self.see(Happening::Start { range });
        (self.round, self.round_needs_ending) = (0, false);
        self.muster = Muster::new(battle.seating.ships);
        for ship in self.ships.as_mut() {
            ship.reset(range * ship.side as i64);
        }
        if !S::ONE_ON_ONE {
            for side in 0..2 {
                self.standing[side].reset();
                self.positions[side].reset(range * side as i64, self.muster.ships(side));
            }
        }
        for (at, &Turn { ship, actor, initiative: bonus }) in battle.turns.iter().enumerate() {
            let ship = usize::from(ship);
            let (nth, officer) = match actor {
                Actor::Pilot => (0, self.ships[ship].plan.named_pilot),
                Actor::Crew => (1, None),
                Actor::Officer(officer) => (2 + u32::from(officer), Some(officer.into())),
            };
            let (face, tie) = self.dice_for(ship, Purpose::Initiative, nth).initiative();
            if O::WATCHING {
                self.see(Happening::Initiative {
                    who: self.who(ship, officer),
                    actor,
                    face,
                    bonus,
                });
            }
            self.turns.rolls[at] = Initiative::new(at, face + bonus, tie);
        }
        self.turns.start();
    }

    #[inline(always)]
    fn play_round(&mut self) {
        self.see(Happening::Round(self.round));
        if O::WATCHING {
            self.report_status();
        }
        let mut from = 0;
        while let Some(place) = self.turns.next(from) {
            from = place + 1;
            let turn = self.battle.turns[self.turns.rolls[place].turn()];
            let me = usize::from(turn.ship);
            if !S::ONE_ON_ONE && self.ships[me].out {
                self.turns.retire(place);
                continue;
            }
            match turn.actor {
                Actor::Pilot => self.pilot_turn(me, place),
                Actor::Crew => self.crew_turn(me),
                Actor::Officer(officer) => self.officer_turn(me, officer.into()),
            }
            if self.muster.over() {
                return;
            }
        }
        if self.round_needs_ending {
            self.end_round();
        }
    }

    fn report_status(&mut self) {
        for at in 0..self.ships.as_ref().len() {
            let ship = &self.ships[at];
            let troubles = [ship.torn_sails, ship.broken.count(), ship.fires, ship.breaches];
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
            if ship.out {
                continue;
            }
            anyone_flees |= ship.fleeing;
            self.round_needs_ending |= ship.fleeing || ship.breaches > 0;
            let leaks =
                rules.breach_ignores_threshold || rules.breach_damage >= ship.plan.ship.threshold;
            if ship.breaches > 0 && leaks {
                let loss = i64::from(ship.breaches) * i64::from(rules.breach_damage);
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
            self.positions[ship.side].leave(ship.position);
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
    pub fn dice_for(&self, ship: usize, purpose: Purpose, nth: u32) -> D::Stream {
        self.dice.stream(self.ships[ship].seat.round(self.round).purpose(purpose as u32).nth(nth))
    }

    #[inline(always)]
    pub fn gap(&self, one: usize, other: usize) -> i64 {
        (self.ships[one].position - self.ships[other].position).abs()
    }

    /// To the nearest enemy.
    #[inline(always)]
    pub fn distance(&self, me: usize) -> i64 {
        if S::ONE_ON_ONE {
            return self.gap(0, 1);
        }
        let [down, up] = self.positions[self.ships[me].side ^ 1].gaps(self.ships[me].position);
        down.min(up)
    }

    /// The weakest enemy of which `choose` makes something.
    #[inline(always)]
    pub fn weakest<T>(&self, me: usize, mut choose: impl FnMut(usize) -> Option<T>) -> Option<T> {
        if S::ONE_ON_ONE {
            return choose(me ^ 1);
        }
        self.standing[self.ships[me].side ^ 1].weakest_first().find_map(choose)
    }

    /// The nearest enemy, and the weakest among equals.
    #[inline(always)]
    pub fn foe(&self, me: usize) -> usize {
        let distance = self.distance(me);
        self.weakest(me, |enemy| {
            (S::ONE_ON_ONE || self.gap(me, enemy) == distance).then_some(enemy)
        })
        .expect("the fight goes on")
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
            Gauge::Breaches => ship.breaches.into(),
            Gauge::Fires => ship.fires.into(),
            Gauge::TornSails => ship.torn_sails.into(),
            Gauge::BrokenGuns => ship.broken.count().into(),
        }
    }
}
