//! How the rules report what happens: to a ledger for an explanation, or to a replay's narrator.

use super::{Battle, Fight, HANDS, HP, POSITION, Party};
use crate::company::{CHANCES, Chance};
use crate::dice::Attack;
use crate::game::Standing;
use crate::lanes::{Col, Lanes, Mask};
use crate::narrator::{Narrator, Who};
use crate::outcome::Ending;
use crate::policy::Language;
use crate::seating::Side;

/// Something that happened in a fight.
pub(crate) trait Event<L: Lanes, B: Battle> {
    fn record(self, ledger: Tallies<L, B>);
    /// It happened in the first lane.
    fn tell(self, fight: &Fight<L, B>, narrator: &Narrator);
}

/// The ledger, open at the lanes in which something happened, a bit for each.
pub(crate) struct Tallies<'f, 'a, L: Lanes, B: Battle>(&'f mut Fight<'a, L, B>, u64);

impl<'f, 'a, L: Lanes, B: Battle> Tallies<'f, 'a, L, B> {
    #[inline(always)]
    pub(super) fn of(fight: &'f mut Fight<'a, L, B>, on: Mask<L>) -> Self {
        Self(fight, on.bits())
    }

    /// Before the HP are taken. What is more than a ship has left counts apart.
    #[inline(always)]
    pub fn damage(&mut self, taken: Col<L>, party: Party, measure: impl Into<usize>) {
        let lost = taken.min(self.0.get(party, HP));
        self.sum(lost, party, measure);
        self.sum(taken - lost, party, B::OVERKILL);
    }

    #[inline]
    pub fn add(&mut self, party: Party, measure: impl Into<usize>, amount: u64) {
        let side = self.0.side_of(party);
        if let Some(ledger) = &mut self.0.ledger {
            ledger.count(side, measure, amount);
        }
    }

    #[inline(always)]
    pub fn count(&mut self, party: Party, measure: impl Into<usize>) {
        self.add(party, measure, self.1.count_ones().into());
    }

    #[inline(always)]
    pub fn count_where(&mut self, holds: Mask<L>, party: Party, measure: impl Into<usize>) {
        self.add(party, measure, (self.1 & holds.bits()).count_ones().into());
    }

    /// `amount` must be 0 in other lanes.
    #[inline(always)]
    pub fn sum(&mut self, amount: Col<L>, party: Party, measure: impl Into<usize>) {
        self.add(party, measure, amount.total() as u64);
    }

    /// `fired` is the first of three measures: shots, hits and criticals.
    #[inline(always)]
    pub fn shot(&mut self, fired: impl Into<usize>, Attack { hit, critical }: Attack<L>) {
        let fired = fired.into();
        self.count(Party::Me, fired);
        self.count_where(hit, Party::Me, fired + 1);
        self.count_where(critical, Party::Me, fired + 2);
        let (on, fight) = (Mask::from_bits(self.0.lanes, self.1), &mut *self.0);
        for lane in (on & fight.silent).each() {
            let (side, deeds) = (fight.side as usize, &mut fight.duel_mut(lane).deeds);
            deeds[side] |= !(deeds[0] | deeds[1]) & 1;
        }
        fight.silent &= !on;
    }

    /// A named character falls, if there is one, in the one lane that is open.
    #[inline]
    pub fn fall(&mut self, party: Party, character: Option<usize>) {
        let Some(character) = character else { return };
        let kind = self.0.seating.kind_of[self.0.seat(self.1.trailing_zeros() as usize, party)];
        self.0.ledger.iter_mut().for_each(|ledger| ledger.fall(kind, character));
    }

    /// One of the acting ship's powers has a chance, with the lanes for each [`Chance`].
    #[inline(always)]
    pub fn power(&mut self, power: usize, lanes: [Mask<L>; CHANCES]) {
        let Some(ledger) = &mut self.0.ledger else { return };
        for (chance, lanes) in lanes.into_iter().enumerate() {
            ledger.chance(self.0.kind, power, chance, lanes.count());
        }
    }

    #[inline]
    pub fn use_power(&mut self, power: usize) {
        let kind = self.0.kind;
        self.0.ledger.iter_mut().for_each(|ledger| {
            ledger.chance(kind, power, Chance::Taken as usize, self.1.count_ones())
        });
    }

    /// The acting side has done one of the legend's factors, in the one lane that is open.
    #[inline]
    pub fn deed(&mut self, factor: usize) {
        let side = self.0.side as usize;
        self.0.duel_mut(self.1.trailing_zeros() as usize).deeds[side] |= 1 << factor;
    }
}

impl<'a, L: Lanes, B: Battle> Fight<'a, L, B> {
    /// Only a single lane can be told.
    #[inline]
    pub fn listener(&self) -> Option<&Narrator<'a>> {
        self.narrator.as_ref().filter(|_| L::COUNT == 1)
    }

    #[inline(always)]
    pub fn see(&mut self, on: Mask<L>, event: impl Event<L, B>) {
        if let Some(narrator) = self.listener() {
            if !on.is_empty() {
                event.tell(self, narrator);
            }
        } else if self.ledger.is_some() {
            event.record(Tallies(self, on.bits()));
        }
    }

    #[inline(always)]
    pub fn see_in(&mut self, lane: usize, event: impl Event<L, B>) {
        if let Some(narrator) = self.listener() {
            event.tell(self, narrator);
        } else if self.ledger.is_some() {
            event.record(Tallies(self, 1 << lane));
        }
    }

    /// Between turns, when every ship of a replay's one duel lies in its row.
    #[inline(always)]
    pub fn show_ships(&self) {
        let Some((narrator, fleets)) = self.listener().zip(self.fleets.as_ref()) else { return };
        (narrator.scene)(&mut self.seating.kind_of.iter().enumerate().map(|(seat, &kind)| {
            let row = fleets.row(1, seat);
            Standing {
                name: narrator.name(seat),
                side: narrator.letters[self.seating.kinds[kind].side as usize],
                hp: fleets.in_row(row, HP).max(0),
                full_hp: self.battle.plans()[kind].as_ref().full_hp.into(),
                position: B::Language::HAS_DISTANCE.then(|| fleets.in_row(row, POSITION)),
            }
        }));
    }

    /// `line` is a place in the acting ship's policy.
    #[inline(always)]
    pub fn ran_line(&mut self, on: Mask<L>, line: u32) {
        if let Some(ledger) = &mut self.ledger {
            ledger.line(self.kind, line as usize, on.count());
        }
    }

    /// Counts something that a house rule did. `amount` must be 0 in other lanes.
    #[inline(always)]
    pub(super) fn count_deed(&mut self, party: Party, deed: usize, amount: Col<L>) {
        let side = self.side_of(party);
        if let Some(ledger) = &mut self.ledger {
            ledger.deed(side, deed, amount.total() as u64);
        }
    }

    /// Tells what has become of a party in the first lane, under a house rule.
    #[inline(always)]
    pub(super) fn tell_of(&self, party: Party, what: impl FnOnce() -> String) {
        if let Some(narrator) = self.listener() {
            narrator.say(2, format!("{} {}", narrator.name(self.seat(0, party)), what()));
        }
    }

    /// `has` is its levels now, for what has any.
    #[inline(always)]
    pub(super) fn tell_levels(
        &self,
        party: Party,
        name: &str,
        (verb, levels): (&str, i64),
        has: Option<Col<L>>,
    ) {
        self.tell_of(party, || {
            has.map_or(format!("{verb} {name}"), |has| {
                format!("{verb} {levels} {name}, and has {}", has.at(0))
            })
        });
    }

    /// A party in the first lane, or a named character aboard it.
    pub fn who(&self, party: Party, officer: Option<usize>) -> Who<'a> {
        let plan = self.plan_in(0, party);
        Who { seat: self.seat(0, party), officer: officer.map(|officer| B::officer(plan, officer)) }
    }

    /// Whoever is acting in the first lane.
    pub fn actor(&self) -> Who<'a> {
        self.who(Party::Me, (self.worker.at(0) as usize).checked_sub(1))
    }

    pub(super) fn enter_in_ledger(&mut self, lane: usize, number: u64, ending: Ending) {
        let (place, duel) = (self.duel_in[lane] as usize, *self.duel(lane));
        let Some(ledger) = &mut self.ledger else { return };
        ledger.close(number, ending, duel.fate, duel.deeds);
        ledger.swing(place, duel.first, ending);
        let Some(winner) = ending.outcome.winner() else { return };
        match &self.fleets {
            None => {
                let ship = &self.ships[winner ^ self.side as usize];
                ledger.survivor(number, winner, ship[HP.0].at(lane), ship[HANDS.0].at(lane));
            }
            Some(fleets) => {
                for seat in fleets.chart.afloat(place, Side::BOTH[winner]) {
                    let row = fleets.row(place, seat);
                    ledger.survivor(
                        number,
                        winner,
                        fleets.in_row(row, HP),
                        fleets.in_row(row, HANDS),
                    );
                }
            }
        }
    }
}
