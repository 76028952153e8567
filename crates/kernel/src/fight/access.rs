//! How rules read and write a ship's fields, wherever they lie.

use std::ops::{Index, IndexMut};

use fearless_simd_macros::simd;

use super::{Battle, Field, Fight, POSITION, Party, SEAT};
use crate::lanes::{BLOCK, Col, Lanes, MOST_LANES, Mask, Operand};
use crate::seating::Side;

/// The acting ship's fields. In a light turn, only those of the first block.
impl<L: Lanes, B: Battle> Index<Field> for Fight<'_, L, B> {
    type Output = Col<L>;

    #[inline]
    fn index(&self, field: Field) -> &Col<L> {
        debug_assert!(self.is_in_columns(Party::Me, field));
        &self.ships[0][field.0]
    }
}

impl<L: Lanes, B: Battle> IndexMut<Field> for Fight<'_, L, B> {
    #[inline]
    fn index_mut(&mut self, field: Field) -> &mut Col<L> {
        debug_assert!(self.is_in_columns(Party::Me, field));
        &mut self.ships[0][field.0]
    }
}

impl<'a, L: Lanes, B: Battle> Fight<'a, L, B> {
    #[inline]
    fn is_in_columns(&self, party: Party, field: Field) -> bool {
        field.0 < BLOCK || field.0 < self.in_columns[party as usize]
    }

    /// A field that every kind of ship has.
    #[inline(always)]
    pub fn get(&self, party: Party, field: Field) -> Col<L> {
        match &self.fleets {
            Some(fleets) if !self.is_in_columns(party, field) => {
                fleets.fetch(self.lanes, party, field)
            }
            _ => self.ships[party as usize][field.0],
        }
    }

    #[inline(always)]
    pub fn set(&mut self, on: Mask<L>, party: Party, field: Field, value: impl Operand<L>) {
        let (value, in_columns) = (Col::all(self.lanes, value), self.is_in_columns(party, field));
        match &mut self.fleets {
            Some(fleets) if !in_columns => return fleets.write(on, party, field, value),
            Some(fleets) if party == Party::Foe => fleets.changed |= on.bits(),
            _ => {}
        }
        self.ships[party as usize][field.0].set(on, value);
    }

    /// Adds to a count that nothing bounds.
    #[inline(always)]
    pub fn gain(&mut self, on: Mask<L>, party: Party, field: Field, levels: impl Operand<L>) {
        if self.is_in_columns(party, field) {
            let levels = self.fit(on, self.get(party, field) + levels);
            return self.set(on, party, field, levels);
        }
        let levels = Col::all(self.lanes, levels);
        on.each().for_each(|lane| self.gain_in(lane, party, field, levels.at(lane)));
    }

    #[inline]
    pub fn cell(&self, lane: usize, party: Party, field: Field) -> i64 {
        match &self.fleets {
            Some(fleets) if !self.is_in_columns(party, field) => fleets.cell(lane, party, field),
            _ => self.ships[party as usize][field.0].at(lane),
        }
    }

    #[inline]
    pub fn put(&mut self, lane: usize, party: Party, field: Field, value: impl Into<i64>) {
        let (value, in_columns) = (value.into(), self.is_in_columns(party, field));
        match &mut self.fleets {
            Some(fleets) if !in_columns => return fleets.put(lane, party, field, value),
            Some(fleets) if party == Party::Foe => fleets.changed |= 1 << lane,
            _ => {}
        }
        self.ships[party as usize][field.0].put(lane, value);
    }

    #[inline]
    pub fn gain_in(&mut self, lane: usize, party: Party, field: Field, levels: i64) {
        let levels = self.cell(lane, party, field) + levels;
        self.outgrown |= levels > L::ROOM;
        self.put(lane, party, field, levels.min(L::ROOM));
    }

    /// Every number that can grow passes through here, so that none wraps unseen.
    #[inline(always)]
    pub fn fit(&mut self, on: Mask<L>, number: Col<L>) -> Col<L> {
        if L::COUNT == 1 {
            return number;
        }
        let fitted = number.min(L::ROOM).max(-L::ROOM);
        self.outgrown |= !(on & fitted.ne(number)).is_empty();
        fitted
    }

    /// A fixed stat as a column, so that one pass of a rule serves foes of several kinds.
    #[inline(always)]
    pub fn stat<T: Into<i64>>(&self, party: Party, of: impl Fn(&B::Plan) -> T) -> Col<L> {
        match (party, self.enemy_plans) {
            (Party::Me, _) => Col::all(self.lanes, of(self.plan).into()),
            (Party::Foe, [only]) => Col::all(self.lanes, of(only).into()),
            (Party::Foe, _) => self.stat_by_kind(self.lanes, |plan| of(plan).into()),
        }
    }

    #[simd]
    fn stat_by_kind(&self, lanes: L, of: impl Fn(&B::Plan) -> i64) -> Col<L> {
        let mut stat = Col::all(lanes, of(&self.enemy_plans[0]));
        // A pass for each kind costs about what a look-up for three lanes does.
        let in_use = self.fleets.as_ref().map(|fleets| fleets.in_use);
        if let Some(in_use) =
            in_use.filter(|in_use| (in_use.count() as usize) < 3 * self.enemy_plans.len())
        {
            in_use.each().for_each(|lane| stat.put(lane, of(self.plan_in(lane, Party::Foe))));
            return stat;
        }
        let (seat, kinds) =
            (self.get(Party::Foe, SEAT), &self.seating.kinds[self.seating.kinds(!self.side)]);
        for (kind, plan) in kinds.iter().zip(self.enemy_plans).skip(1) {
            stat.set(seat.ge(kind.seats.start), of(plan));
        }
        stat
    }

    #[inline]
    pub fn side_of(&self, party: Party) -> Side {
        if party == Party::Me { self.side } else { !self.side }
    }

    #[inline]
    pub fn seat(&self, lane: usize, party: Party) -> usize {
        self.cell(lane, party, SEAT) as usize
    }

    #[inline]
    pub fn plan_in(&self, lane: usize, party: Party) -> &'a B::Plan {
        match (party, self.enemy_plans) {
            (Party::Me, _) => self.plan,
            (Party::Foe, [only]) => only,
            (Party::Foe, _) => &self.battle.plans()[self.seating.kind_of[self.seat(lane, party)]],
        }
    }

    #[inline]
    pub(super) fn berth(&self, lane: usize, party: Party) -> usize {
        self.duel_in[lane % MOST_LANES] as usize * self.seating.ships() + self.seat(lane, party)
    }

    #[inline]
    pub fn hold(&self, lane: usize, party: Party) -> &B::Hold {
        &self.holds[self.berth(lane, party)]
    }

    #[inline]
    pub fn hold_mut(&mut self, lane: usize, party: Party) -> &mut B::Hold {
        let berth = self.berth(lane, party);
        &mut self.holds[berth]
    }

    /// Lends a ship's hold to a rule that needs the rest of the fight as well.
    #[inline(always)]
    pub fn with_hold<T>(
        &mut self,
        lane: usize,
        party: Party,
        rule: impl FnOnce(&mut Self, &mut B::Hold) -> T,
    ) -> T {
        let (berth, mut holds) = (self.berth(lane, party), std::mem::take(&mut self.holds));
        let result = rule(self, &mut holds[berth]);
        // What stood in for them is empty, and dropping it would only be a branch.
        std::mem::forget(std::mem::replace(&mut self.holds, holds));
        result
    }

    /// Puts new ships in some lanes of a fight with one a side.
    #[simd]
    pub fn launch_pair(&mut self, on: Mask<L>, start_range: Col<L>) {
        for (seat, plan) in self.battle.plans().iter().enumerate() {
            let ship = &mut self.ships[seat ^ self.side as usize];
            for (column, &fresh) in ship.iter_mut().zip(&plan.as_ref().fresh) {
                column.set(on, fresh);
            }
            ship[SEAT.0].set(on, seat);
            ship[POSITION.0].raise(on.when(seat == 1), start_range);
        }
        self.round.set(on, 1);
        self.over &= !on;
        self.fled = [self.fled[0] & !on, self.fled[1] & !on];
        self.silent |= on;
    }
}
