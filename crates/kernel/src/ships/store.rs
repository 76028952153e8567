//! Reads and writes the fields of the acting ships and their foes, wherever those are kept.

use std::ops::{Index, IndexMut};

use fearless_simd_macros::simd;

use super::field::{Field, HP, Party, SEAT};
use super::layout::ShipLayout;
use super::rows::Rows;
use crate::lanes::{BLOCK, Col, Lanes, MAX_LANES, Mask, Operand};
use crate::seating::{Seating, Side};

/// The ships of all the duels that are under way.
pub(crate) struct ShipStore<'a, L: Lanes> {
    pub(super) lanes: L,
    pub(super) seating: &'a Seating<'a>,
    /// The layout of each squadron.
    pub(super) layouts: Vec<&'a ShipLayout>,
    /// The side and the squadron of the acting ships.
    pub side: Side,
    pub squadron: usize,
    /// The lanes in which a side has no ship in, so that the round is over. So is the duel, unless more are to come.
    pub over: Mask<L>,
    /// Whether any ship joins the fight after its start.
    pub has_arrivals: bool,
    /// The slot of the duel that is in each lane. Slots number the duels that are under way.
    pub slots: [u32; MAX_LANES],
    /// The fields of each [`Party`].
    pub(super) columns: [Box<[Col<L>]>; 2],
    /// How many of each party's columns are up to date. The other fields are read from the rows.
    pub(super) loaded: [usize; 2],
    /// With one ship a side, the lanes in which each side's ship has fled.
    pub(super) fled: [Mask<L>; 2],
    /// Only fleets have rows.
    pub(super) rows: Option<Rows<L>>,
}

impl<'a, L: Lanes> ShipStore<'a, L> {
    /// A store for one ship a side, in which each lane is the slot of one duel.
    #[simd]
    pub fn in_columns(lanes: L, seating: &'a Seating<'a>, layouts: Vec<&'a ShipLayout>) -> Self {
        let columns = layouts.iter().map(|layout| layout.column_count()).max().unwrap_or(0);
        let (zero, none) = (Col::splat(lanes, 0), Mask::none(lanes));
        Self {
            lanes,
            seating,
            has_arrivals: layouts.iter().any(|layout| layout.comes_later()),
            layouts,
            side: Side::A,
            squadron: 0,
            over: none,
            slots: std::array::from_fn(|lane| (lane % L::COUNT) as u32),
            columns: [(); 2].map(|()| vec![zero; columns].into()),
            loaded: [columns; 2],
            fled: [none; 2],
            rows: None,
        }
    }

    /// A store for fleets, with room for duels in this many slots.
    pub fn in_rows(
        lanes: L,
        seating: &'a Seating<'a>,
        layouts: Vec<&'a ShipLayout>,
        slots: usize,
        has_positions: bool,
    ) -> Self {
        let rows = Some(Rows::new(lanes, seating, &layouts, slots, has_positions));
        Self { rows, slots: [0; _], ..Self::in_columns(lanes, seating, layouts) }
    }

    /// Gives the turn to the ships of one squadron. Returns whether the acting side has changed.
    #[inline(always)]
    pub fn act_as(&mut self, squadron: usize) -> bool {
        let side = self.seating.squadrons[squadron].side;
        let has_changed = side != self.side;
        if has_changed {
            self.columns.swap(0, 1);
        }
        (self.side, self.squadron) = (side, squadron);
        has_changed
    }

    #[inline]
    pub fn is_loaded(&self, party: Party, field: Field) -> bool {
        field.0 < BLOCK || field.0 < self.loaded[party as usize]
    }

    /// Reads a field that the ships of every squadron have.
    #[inline(always)]
    pub fn get(&self, party: Party, field: Field) -> Col<L> {
        match &self.rows {
            Some(rows) if !self.is_loaded(party, field) => rows.get(self.lanes, party, field),
            _ => self.columns[party as usize][field.0],
        }
    }

    /// Writes a field that the ships of every squadron have. HP are written by `set_hp`.
    #[inline(always)]
    pub fn set(&mut self, on: Mask<L>, party: Party, field: Field, value: impl Operand<L>) {
        let (value, is_loaded) = (Col::splat(self.lanes, value), self.is_loaded(party, field));
        match &mut self.rows {
            Some(rows) if !is_loaded => return rows.set(on, party, field, value),
            Some(rows) if party == Party::Foe => rows.dirty_foes |= on.bits(),
            _ => {}
        }
        self.columns[party as usize][field.0].set(on, value);
    }

    #[inline(always)]
    pub fn set_hp(&mut self, on: Mask<L>, party: Party, hp: impl Operand<L>) {
        self.set(on, party, HP, hp);
        if let Some(rows) = &mut self.rows {
            rows.dirty_hp[party as usize] |= on.bits();
        }
    }

    /// Reads a field in one lane.
    #[inline]
    pub fn get_in(&self, lane: usize, party: Party, field: Field) -> i64 {
        match &self.rows {
            Some(rows) if !self.is_loaded(party, field) => rows.get_in(lane, party, field),
            _ => self.columns[party as usize][field.0].lane(lane),
        }
    }

    /// Writes a field in one lane.
    #[inline]
    pub fn set_in(&mut self, lane: usize, party: Party, field: Field, value: impl Into<i64>) {
        let (value, is_loaded) = (value.into(), self.is_loaded(party, field));
        match &mut self.rows {
            Some(rows) if !is_loaded => return rows.set_in(lane, party, field, value),
            Some(rows) if party == Party::Foe => rows.dirty_foes |= 1 << lane,
            _ => {}
        }
        self.columns[party as usize][field.0].set_lane(lane, value);
    }

    /// Reads a field of any ship in a lane's duel. During a turn, the fields of the acting ship and
    /// its foe may be out of date, except that their HP are 0 as soon as they are out.
    #[inline]
    pub fn get_at_seat(&self, lane: usize, seat: usize, field: Field) -> i64 {
        match &self.rows {
            Some(rows) => rows.read(rows.row(self.slot(lane), seat), field),
            None => self.columns[seat ^ self.side as usize][field.0].lane(lane),
        }
    }

    /// Reads a field of the ship in one seat, in each lane of `on`, as `get_at_seat` does.
    #[inline(always)]
    pub fn column_at_seat(&self, on: Mask<L>, seat: usize, field: Field) -> Col<L> {
        match &self.rows {
            Some(rows) => {
                Col::from_fn(on, |lane| rows.read(rows.row(self.slot(lane), seat), field))
            }
            None => self.columns[seat ^ self.side as usize][field.0],
        }
    }

    /// The lanes that hold a duel in this turn.
    #[inline(always)]
    pub fn lanes_in_use(&self) -> Mask<L> {
        match &self.rows {
            Some(rows) => rows.in_use,
            None => !Mask::none(self.lanes),
        }
    }

    #[inline]
    pub fn side_of(&self, party: Party) -> Side {
        if party == Party::Me { self.side } else { !self.side }
    }

    #[inline]
    pub fn seat(&self, lane: usize, party: Party) -> usize {
        self.get_in(lane, party, SEAT) as usize
    }

    #[inline]
    pub fn slot(&self, lane: usize) -> usize {
        self.slots[lane % MAX_LANES] as usize
    }

    /// A ship's index among all the ships under way, counting through each slot's seats in turn.
    #[inline]
    pub fn ship_index(&self, lane: usize, party: Party) -> usize {
        self.slot(lane) * self.seating.ships() + self.seat(lane, party)
    }
}

/// Gives a field of the acting ship. In a light turn, only those of the first block are there.
impl<L: Lanes> Index<Field> for ShipStore<'_, L> {
    type Output = Col<L>;

    #[inline]
    fn index(&self, field: Field) -> &Col<L> {
        debug_assert!(self.is_loaded(Party::Me, field), "a light turn must use `get`");
        &self.columns[0][field.0]
    }
}

impl<L: Lanes> IndexMut<Field> for ShipStore<'_, L> {
    #[inline]
    fn index_mut(&mut self, field: Field) -> &mut Col<L> {
        debug_assert!(self.is_loaded(Party::Me, field), "a light turn must use `set`");
        &mut self.columns[0][field.0]
    }
}
