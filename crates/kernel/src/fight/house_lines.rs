//! Running the lines of house rules. In a list, the ship that has it is always the acting one.

use fearless_simd_macros::simd;

use super::Party::{self, Foe, Me};
use super::hooks::{Hooks, Stock};
use super::{Fight, Fleets, HANDS, HP, SEAT, Tallies};
use crate::dice::{Cup, Purpose};
use crate::house::{Act, Gift, InPlay, Ready, Verb};
use crate::lanes::{BLOCK, Col, Lanes, MOST_LANES, Mask, Words};
use crate::outcome::Fate;
use crate::{Word, limits};

const WRECKED: &Fate = &Fate::lost("wrecked by a house rule");
const SURRENDERED: &Fate = &Fate::lost("forced to surrender");
const FLED: &Fate = &Fate::fled("in flight under a house rule");
const BEATEN: &Fate = &Fate::lost("beaten by a house rule");

/// Who a list's `foe` is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Against {
    PolicysFoe,
    /// The other of the two ships in a hit.
    TheOther,
}

/// Some lanes' rows, with row 0 in the others.
fn rows_of<L: Lanes>(lanes: u64, row: impl Fn(usize) -> u32) -> [u32; MOST_LANES] {
    std::array::from_fn(
        |lane| if lane < L::COUNT && lanes >> lane & 1 == 1 { row(lane) } else { 0 },
    )
}

impl<L: Lanes, B: Hooks> Fight<'_, L, B> {
    #[simd]
    pub(super) fn on_turn(&mut self, on: Mask<L>) {
        if self.ledger.is_some() {
            for effect in &self.house.effects {
                let begun = (on & self.get(Me, effect.field).gt(0)).then(1);
                self.count_deed(Me, effect.deeds + InPlay::<B::Language>::TURNS, begun);
            }
        }
        self.run_lists(on, Me, &self.house.on_turn, Against::PolicysFoe);
    }

    /// Ships go in the order of their pilots.
    #[simd]
    pub(super) fn on_round_end(&mut self, on: Mask<L>) {
        let (ships, mut keys) = (self.seating.ships(), [0; MOST_LANES]);
        for place in 0..ships {
            let seats = Col::by_lane(on, |lane| {
                let (seat, key) = self.pilots[self.duel_in[lane] as usize * ships + place];
                keys[lane] = key;
                seat.into()
            });
            let dice = Cup::new(Words::from_lanes(self.lanes, &keys), self.round, self.script);
            let mut waiting = on & !self.over;
            while let Some(first) = waiting.each().next() {
                let kind = self.seating.kind_of[seats.at(first) as usize];
                let alike = waiting & self.are_of_kind(seats, kind);
                waiting &= !alike;
                if self.fleets.is_some() {
                    let rows = rows_of::<L>(alike.bits(), |lane| {
                        self.row(self.duel_in[lane] as usize, seats.at(lane) as usize)
                    });
                    self.bring_in(alike, kind, true, &rows);
                } else {
                    self.act_as(kind);
                }
                self.line_dice =
                    dice.of(Purpose::HouseLine).in_turn(self.plan.as_ref().turns.len());
                self.run_own_lists(alike, &self.house.on_round_end, Against::PolicysFoe);
                if self.fleets.is_some() {
                    self.put_back(alike);
                }
            }
        }
    }

    #[inline(always)]
    fn are_of_kind(&self, seats: Col<L>, kind: usize) -> Mask<L> {
        seats.ge(self.seating.kinds[kind].seats.start)
            & seats.lt(self.seating.kinds[kind].seats.end)
    }

    /// After a shot, ram or spell at the foe is resolved in full: the `weapon`'s lines, if it has any, and
    /// then the foe's own.
    #[inline(always)]
    pub fn after_a_hit(
        &mut self,
        hit: Mask<L>,
        critical: Mask<L>,
        weapon: Option<usize>,
        taken: Col<L>,
    ) {
        if self.house.has_lines && !hit.is_empty() {
            self.lines_of_a_hit(hit, critical, weapon, taken);
        }
    }

    #[simd]
    fn lines_of_a_hit(
        &mut self,
        hit: Mask<L>,
        critical: Mask<L>,
        weapon: Option<usize>,
        taken: Col<L>,
    ) {
        self.damage = self.fit(hit, taken);
        if let Some((_, [on_hit, on_crit])) = weapon.map(|weapon| &self.house.weapons[weapon]) {
            self.run_lists(hit, Me, on_hit, Against::TheOther);
            self.run_lists(hit & critical, Me, on_crit, Against::TheOther);
        }
        self.run_lists(hit & taken.gt(0), Foe, &self.house.on_struck, Against::TheOther);
    }

    /// Runs some lists of either party's, and leaves the two parties as they were.
    #[simd]
    pub(super) fn run_lists(
        &mut self,
        on: Mask<L>,
        owner: Party,
        lists: &[Ready<B::Language>],
        against: Against,
    ) {
        let mut due = Mask::none(self.lanes);
        for list in lists {
            due |= self.has_its_levels(on, owner, list);
        }
        if due.is_empty() {
            return;
        }
        let (kind, worker, silent) = (self.kind, self.worker, self.silent);
        match (self.fleets.as_ref().map(|fleets| (fleets.rows, fleets.in_use)), owner) {
            (None, _) => {
                self.act_as(kind ^ owner as usize);
                self.run_own_lists(due, lists, against);
                self.act_as(kind);
            }
            (Some(([_, foes], _)), Me) => {
                self.run_own_lists(due, lists, against);
                self.face(self.lanes, &foes);
            }
            (Some(([own, foes], in_use)), Foe) => {
                // Their turns are light, and so leave the acting ship's scratch fields alone.
                let (light, seats) = (self.in_columns[0] == BLOCK, self.get(Foe, SEAT));
                self.put_back(in_use);
                while let Some(first) = due.each().next() {
                    let kind = self.seating.kind_of[seats.at(first) as usize];
                    let alike = due & self.are_of_kind(seats, kind);
                    due &= !alike;
                    self.bring_in(
                        alike,
                        kind,
                        true,
                        &rows_of::<L>(alike.bits(), |lane| foes[lane]),
                    );
                    self.face(self.lanes, &rows_of::<L>(alike.bits(), |lane| own[lane]));
                    self.run_own_lists(alike, lists, against);
                    self.put_back(alike);
                }
                self.bring_in(in_use, kind, light, &own);
                self.face(self.lanes, &foes);
            }
        }
        (self.worker, self.silent) = (worker, silent);
    }

    #[inline(always)]
    fn has_its_levels(&self, on: Mask<L>, owner: Party, list: &Ready<B::Language>) -> Mask<L> {
        match list.needs {
            Some(levels) => on & self.get(owner, levels).gt(0),
            None => on,
        }
    }

    /// A list does not start, and stops at once, when its own ship or its foe is out.
    #[simd]
    fn run_own_lists(&mut self, on: Mask<L>, lists: &[Ready<B::Language>], against: Against) {
        for list in lists {
            let mut on = self.has_its_levels(on & self.able(), Me, list);
            if against == Against::PolicysFoe && !on.is_empty() {
                self.fleets.iter_mut().for_each(Fleets::forget_foes);
                self.find_foe(on);
            }
            for act in &list.acts {
                on &= self.able() & self.get(Foe, HP).gt(0);
                if on.is_empty() {
                    break;
                }
                let holds = self.holds(on, &act.condition);
                if !holds.is_empty() {
                    self.carry_out(holds, &list.source, act);
                } else {
                    self.tell_line(&list.source, act, false);
                }
            }
        }
    }

    /// One that does not hold is told only for its dice.
    #[inline(always)]
    fn tell_line(&self, source: &str, act: &Act<B::Language>, holds: bool) {
        let Some(narrator) = self.listener() else { return };
        let (rolls, ship) = (narrator.rolls.take().join(", "), narrator.name(self.seat(0, Me)));
        match (holds, rolls.is_empty()) {
            (true, true) => narrator.say(1, format!("{ship}'s {source}: {}", act.text)),
            (true, false) => narrator.say(1, format!("{ship}'s {source}: {} ({rolls})", act.text)),
            (false, false) => narrator
                .say(1, format!("{ship}'s {source}: {} ({rolls}, so it does not)", act.text)),
            (false, true) => {}
        }
    }

    #[simd]
    fn carry_out(&mut self, on: Mask<L>, source: &str, act: &Act<B::Language>) {
        let most = L::ROOM.min(limits::NUMBER.into());
        let amount = match (&act.amount, &act.verb) {
            (Some(amount), _) => self.value(on, amount).max(0).min(most),
            (None, Verb::Loses(_)) => Col::all(self.lanes, L::MOST),
            (None, _) => Col::all(self.lanes, 1),
        };
        self.count_deed(Me, act.deed, on.then(1));
        self.tell_line(source, act, true);
        let (whom, some) = (act.whom, on & amount.gt(0));
        if some.is_empty() {
            return;
        }
        match &act.verb {
            Verb::Takes(damage_type) => {
                self.takes(some, act, amount, damage_type.as_deref().unwrap_or(""))
            }
            Verb::Heals => {
                let healed = self.heal(some, whom, amount);
                self.count_deed(Me, act.deed + 1, healed);
                self.tell_of(whom, || {
                    format!("heals {}, and has {} HP", healed.at(0), self.cell(0, whom, HP))
                });
            }
            &Verb::Gains(Gift::Effect(effect)) => self.gain_effect(some, whom, effect, amount),
            &Verb::Gains(Gift::Stock(stock)) => self.gain_stock(some, whom, stock, amount),
            &Verb::Loses(gift) => self.loses(some, whom, gift, amount),
            Verb::LosesHands => {
                let (lost, dice) =
                    (some.then(amount.min(self.get(whom, HANDS))), self.fresh_dice(some));
                self.count_deed(Me, act.deed + 1, lost);
                for lane in some.each() {
                    let mut dice = dice.stream(lane, Purpose::Victim);
                    (0..lost.at(lane)).for_each(|_| B::lose_a_hand(self, lane, whom, &mut dice));
                }
            }
            Verb::Surrenders => self.put_out(on, whom, SURRENDERED),
            Verb::Flees => self.put_out(on, whom, FLED),
            Verb::Wins => self.put_side_out(on, !whom, BEATEN),
        }
    }

    /// It meets no threshold, rolls on no table, and strikes nothing.
    #[inline(always)]
    fn takes(&mut self, on: Mask<L>, act: &Act<B::Language>, damage: Col<L>, damage_type: &str) {
        let whom = act.whom;
        let (damage, _) = self.defend(whom, damage_type, damage);
        let taken = (on & self.stat(whom, |plan| self.battle.ignores(plan, damage_type)).eq(0))
            .then(damage);
        self.count_deed(Me, act.deed + 1, taken.min(self.get(whom, HP)));
        Tallies::of(self, on).damage(taken, whom, B::HOUSE_DAMAGE);
        self.tell_of(whom, || {
            format!(
                "takes {}, and has {} HP left",
                taken.at(0),
                (self.cell(0, whom, HP) - taken.at(0)).max(0)
            )
        });
        self.lose_hp(on, whom, taken, WRECKED);
    }

    #[inline(always)]
    fn gain_stock(&mut self, on: Mask<L>, whom: Party, stock: Stock<B>, mut levels: Col<L>) {
        let (kept, dice) = (self.house.levels(Gift::Stock(stock)), self.fresh_dice(on));
        let Some((field, most)) = kept else {
            return B::inflict(self, on, whom, stock, levels, &dice);
        };
        let had = self.get(whom, field);
        levels = levels.min((Col::all(self.lanes, most) - had).max(0));
        B::inflict(self, on, whom, stock, levels, &dice);
        let has = self.get(whom, field);
        self.tell_levels(whom, stock.name(), ("gains", (has - had).at(0)), Some(has));
    }

    #[inline(always)]
    fn loses(&mut self, on: Mask<L>, whom: Party, gift: Gift<Stock<B>>, levels: Col<L>) {
        let Some((field, _)) = self.house.levels(gift) else { return };
        let had = self.get(whom, field);
        let lost = had.min(levels);
        self.set(on, whom, field, had - lost);
        let name = match gift {
            Gift::Stock(stock) => stock.name(),
            Gift::Effect(effect) => &self.house.effects[effect].spec.name,
        };
        self.tell_levels(whom, name, ("loses", lost.at(0)), Some(had - lost));
    }
}
