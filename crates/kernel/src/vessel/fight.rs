//! A duel from start to end: initiative, rounds, and each ship's activation.

use super::event::{Fate, Happening, Source};
use super::plan::Battle;
use super::routine::Chores;
use super::siege::Drill;
use super::state::{Activation, Afloat, Stance};
use super::{Gauge, Variable};
use crate::dice::{Label, Roller, Stream};
use crate::engine::{self, Berth, Observer, Seating, Setup, Who};
use crate::initiative::{self, Initiative};
use crate::memo::Memo;
use crate::outcome::Muster;
use crate::scale::Scale;
use crate::standing::Standing;
use crate::{Ending, Legend, Word};

/// Why dice are rolled. Each purpose has its own, so that one more roll for one shifts no other.
#[derive(Clone, Copy)]
pub(super) enum Purpose {
    Shot,
    Initiative,
    Fire,
    Manoeuvre,
    Ram,
    Discord,
    ShotAtCrew,
    Critical,
    Repair,
}

pub(super) struct Fight<'a, S: Scale, D, O> {
    pub battle: &'a Battle<'a, S>,
    /// Those of this round.
    pub dice: D,
    pub observer: O,
    pub round: u32,
    pub ships: S::List<Afloat<'a>, 2>,
    pub muster: Muster,
    pub turns: S::List<Initiative, 2>,
    pub so_far: Activation,
    pub drills: Memo<Drill>,
    pub chores: Memo<Chores>,
    /// By side. One ship against one needs neither.
    pub standing: [Standing; 2],
    pub in_break: [u32; 2],
}

impl<S: Scale> Setup for Battle<'_, S> {
    const LEGEND: &'static Legend = &super::explain::LEGEND;
    type Fight<'a, D: Roller, O: Observer>
        = Fight<'a, S, D, O>
    where
        Self: 'a;

    fn seating(&self) -> &Seating<'_> {
        &self.seating
    }

    fn build_tables(&self) {
        self.foregone.get_or_init(|| {
            self.seating.tables(&self.plans, |own, enemy| own.foregone_shots(enemy, self.rules))
        });
    }

    fn fight<D: Roller, O: Observer>(&self, dice: D, observer: O) -> Fight<'_, S, D, O> {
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
                .map(|berth| {
                    Afloat::new(
                        &self.plans[berth.squadron],
                        berth,
                        self.rules,
                        !O::WATCHING,
                        foregone(berth),
                    )
                })
                .collect(),
            muster: Muster::default(),
            turns: berths.iter().map(|_| Initiative::default()).collect(),
            so_far: Activation::default(),
            drills: Memo::new(Drill::BLANK),
            chores: Memo::new(Chores::default()),
            standing: Standing::by_side(berths, |berth| self.plans[berth.squadron].ship.hp),
            in_break: [0; 2],
        }
    }
}

impl<S: Scale, D: Roller, O: Observer> engine::Fight<D, O> for Fight<'_, S, D, O> {
    fn run(&mut self, dice: D) -> Ending {
        self.dice = dice;
        self.set_the_table();
        'fight: for round in 1..self.battle.rules.round_limit + 1 {
            (self.round, self.dice) = (round, self.dice.under(Label::ONE_ROUND_ON));
            self.see(Happening::Round(self.round));
            if O::WATCHING {
                self.report_status();
            }
            for place in 0..self.turns.as_ref().len() {
                match (S::ONE_ON_ONE, self.turns[place].turn()) {
                    // Each ship gets its own copy of the turn, with its addresses fixed.
                    (true, 0) => self.take_turn(0),
                    (true, _) => self.take_turn(1),
                    (_, me) => self.take_turn(me),
                }
                if self.muster.over() {
                    break 'fight;
                }
            }
        }
        self.muster.ending(self.round)
    }

    fn observer(&mut self) -> &mut O {
        &mut self.observer
    }

    fn survivor(&self, ship: usize) -> Option<(i32, u32)> {
        let ship = &self.ships[ship];
        (!ship.is.out).then_some((ship.hp, ship.hands.living()))
    }

    fn gauges(&self, ship: usize) -> Vec<(&'static str, i64)> {
        Gauge::ALL.iter().map(|&gauge| (gauge.name(), self.gauge(ship, gauge))).collect()
    }
}

impl<'a, S: Scale, D: Roller, O: Observer> Fight<'a, S, D, O> {
    #[inline(always)]
    fn set_the_table(&mut self) {
        (self.round, self.in_break) = (0, [0; 2]);
        self.muster = Muster::new(self.battle.seating.ships);
        if !S::ONE_ON_ONE {
            self.standing.iter_mut().for_each(Standing::reset);
        }
        for ship in 0..self.turns.as_ref().len() {
            self.ships[ship].reset();
            let bonus = self.ships[ship].pilot.map_or(0, |pilot| pilot.bonus);
            let [(face, tie)] = self.dice_for(ship, Purpose::Initiative, 0).initiative();
            self.see(Happening::Initiative {
                who: self.who(ship, None),
                aboard: false,
                face,
                bonus,
            });
            self.turns[ship] = Initiative::new(ship, face + bonus, tie);
            if !self.ships[ship].plan.officers.is_empty() {
                self.roll_initiative_aboard(ship);
            }
        }
        initiative::sort(self.turns.as_mut());
    }

    /// Crews here have no initiative bonus of their own, so Dex stands in.
    #[inline(never)]
    fn roll_initiative_aboard(&mut self, ship: usize) {
        let plan = self.ships[ship].plan;
        self.ships[ship].crew_turns.clear();
        for turn in 0..=plan.officers.len() {
            let officer = turn.checked_sub(1);
            if officer.is_none() || officer != plan.named_pilot {
                let bonus = plan.person(officer).stats.dex_save;
                let [(face, tie)] =
                    self.dice_for(ship, Purpose::Initiative, 1 + turn as u32).initiative();
                self.see(Happening::Initiative {
                    who: self.who(ship, officer),
                    aboard: true,
                    face,
                    bonus,
                });
                self.ships[ship].crew_turns.push(Initiative::new(turn, face + bonus, tie));
            }
        }
        initiative::sort(&mut self.ships[ship].crew_turns);
    }

    fn report_status(&mut self) {
        for at in 0..self.turns.as_ref().len() {
            let ship = &self.ships[at];
            let (crew, piloted) = (ship.hands.living(), ship.pilot.is_some());
            if !ship.is.out {
                self.see(Happening::Status { ship: at, hp: ship.hp, crew, is: ship.is, piloted });
            }
        }
    }

    #[inline(always)]
    fn take_turn(&mut self, me: usize) {
        if O::WATCHING || !self.routine_activation(me) {
            self.activate(me);
        }
    }

    #[inline(never)]
    fn activate(&mut self, me: usize) {
        if !S::ONE_ON_ONE && self.ships[me].is.out {
            return;
        }
        self.so_far = Activation::default();
        self.ships[me].is.cloaked = false;
        if self.ships[me].is.fire > 0 && !self.burn(me) {
            return;
        }
        if self.pilot_turn(me) {
            self.see(Happening::Holds { ship: me, stance: self.ships[me].is.stance });
            self.crew_turn(me);
        }
    }

    /// Says whether the ship is still in.
    #[inline(never)]
    fn burn(&mut self, me: usize) -> bool {
        let (battle, ship) = (self.battle, &self.ships[me]);
        let threshold =
            if battle.rules.fire_ignores_threshold { 0 } else { ship.plan.ship.threshold };
        let mut dice = self.dice_for(me, Purpose::Fire, 0);
        // Levels can run into millions, so the rolling stops once the ship is sure to be wrecked.
        let (mut damage, mut levels) =
            (0, if battle.fire.most(false) > 0 { ship.is.fire } else { 0 });
        while levels > 0 && damage < ship.hp.max(threshold) {
            damage += dice.roll(&battle.fire, false);
            levels -= 1;
        }
        self.take_damage(me, Source::Fire, damage, threshold)
    }

    /// Says whether the ship is still in.
    #[inline(always)]
    pub fn take_damage(
        &mut self,
        ship: usize,
        source: Source,
        damage: i32,
        threshold: i32,
    ) -> bool {
        let taken = if damage >= threshold { damage } else { 0 };
        let hp = self.ships[ship].hp - taken;
        self.see(Happening::Hit { ship, source, damage, taken, hp: hp.max(0) });
        if hp > 0 {
            self.set_hp(ship, hp);
        } else {
            self.wreck(ship, source);
        }
        hp > 0
    }

    #[inline(always)]
    pub fn wreck(&mut self, ship: usize, source: Source) {
        self.put_out(ship, Fate::Wrecked(source));
        self.ships[ship].hp = 0;
    }

    #[inline(always)]
    pub fn set_hp(&mut self, at: usize, hp: i32) {
        let ship = &mut self.ships[at];
        if !S::ONE_ON_ONE {
            self.standing[ship.side & 1].change(at, ship.hp, hp);
        }
        ship.hp = hp;
    }

    /// After shots have taken HP off the weakest ship of a side.
    #[inline(always)]
    pub fn rerank_weakest(&mut self, at: usize) {
        if !S::ONE_ON_ONE {
            self.standing[self.ships[at].side & 1].weaken(at, self.ships[at].hp);
        }
    }

    #[inline(always)]
    pub fn set_stance(&mut self, at: usize, stance: Stance) {
        let ship = &mut self.ships[at];
        if !S::ONE_ON_ONE && (stance == Stance::Break) != (ship.is.stance == Stance::Break) {
            self.in_break[ship.side & 1] += u32::from(stance == Stance::Break);
            self.in_break[ship.side & 1] -= u32::from(ship.is.stance == Stance::Break);
        }
        ship.is.stance = stance;
    }

    #[inline(never)]
    pub fn put_out(&mut self, at: usize, fate: Fate) {
        self.set_stance(at, Stance::Steady);
        let ship = &mut self.ships[at];
        if std::mem::replace(&mut ship.is.out, true) {
            return;
        }
        self.muster.strike_off(ship.side, matches!(fate, Fate::BrokeAway | Fate::Teleported));
        if !S::ONE_ON_ONE {
            self.standing[ship.side].remove(at, ship.hp);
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

    /// The weakest enemy that passes a test.
    #[inline(always)]
    pub fn weakest(&self, me: usize, wanted: impl Fn(&Afloat) -> bool) -> Option<usize> {
        if S::ONE_ON_ONE {
            return wanted(&self.ships[me ^ 1]).then_some(me ^ 1);
        }
        self.standing[!self.ships[me].side & 1]
            .weakest_first()
            .find(|&enemy| wanted(&self.ships[enemy]))
    }

    #[inline(always)]
    pub fn foe(&self, me: usize) -> usize {
        if S::ONE_ON_ONE { me ^ 1 } else { self.standing[!self.ships[me].side & 1].weakest() }
    }

    /// How many enemies have a stance other than Break.
    #[inline(always)]
    pub fn engaged_enemies(&self, me: usize) -> u32 {
        if S::ONE_ON_ONE {
            return (self.ships[me ^ 1].is.stance != Stance::Break).into();
        }
        let enemy = !self.ships[me].side & 1;
        self.muster.ships(enemy) - self.in_break[enemy]
    }

    #[inline(always)]
    pub fn grappled(&self, ship: usize) -> bool {
        self.ships[ship].is.grappled_by.is_some_and(|by| !self.ships[by.into()].is.out)
    }

    #[inline(always)]
    pub fn read(&self, me: usize, variable: Variable) -> i64 {
        match variable {
            Variable::Round => self.round.into(),
            Variable::Own(gauge) => self.gauge(me, gauge),
            Variable::Foe(gauge) => self.gauge(self.foe(me), gauge),
        }
    }

    #[inline]
    fn gauge(&self, at: usize, gauge: Gauge) -> i64 {
        let ship = &self.ships[at];
        match gauge {
            Gauge::Hp => ship.hp.into(),
            Gauge::HpPercent => (ship.hp * 100 / ship.plan.ship.hp).into(),
            Gauge::Crew => ship.hands.living().into(),
            Gauge::Speed => ship.plan.ship.speed.into(),
            Gauge::Ships => self.muster.ships(ship.side).into(),
            Gauge::Discord => ship.is.discord.into(),
            Gauge::Fire => ship.is.fire.into(),
            Gauge::Sheared => ship.is.sheared.into(),
            Gauge::Harpooned => ship.is.harpooned.into(),
            Gauge::BreakLevels => ship.is.break_levels.into(),
            Gauge::Grappled => self.grappled(at).into(),
        }
    }
}
