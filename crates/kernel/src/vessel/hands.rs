//! Everyone aboard one vessel, on deck and inside.

use super::fields::{ACTIONS, DECK_HANDS};
use super::spec::{FATAL_EXHAUSTION, Place, Ship};
use crate::officer_set::OfficerSet;
use crate::ships::{Field, HANDS};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Duty {
    Crew,
    SparePilot,
    Pilot,
    FormerPilot,
}

#[derive(Clone, Copy)]
pub(super) struct Hand {
    pub hp: i32,
    pub duty: Duty,
    /// Ordinary hands count up from 1, and named characters count down from -1.
    number: i16,
    pub stunned: bool,
}

impl Hand {
    pub fn officer(self) -> Option<usize> {
        usize::try_from(-1 - self.number).ok()
    }

    pub fn number(self) -> usize {
        self.number.unsigned_abs().into()
    }

    /// Whether the hand takes Crew Actions.
    pub fn works(self) -> bool {
        matches!(self.duty, Duty::Crew | Duty::SparePilot)
    }
}

/// Some of the hands who take Crew Actions.
#[derive(Clone, Copy)]
struct Workforce {
    /// How many are ordinary hands, with the spare pilots.
    ordinary: u32,
    officers: OfficerSet,
}

impl Workforce {
    #[inline]
    fn remove_if(&mut self, condition: bool, hand: Hand) {
        match hand.officer() {
            Some(officer) => self.officers.remove_if(condition, officer),
            None => self.ordinary -= u32::from(condition),
        }
    }
}

#[derive(Clone)]
pub(super) struct Hands {
    /// The living hands in each [`Place`].
    places: [Vec<Hand>; 2],
    /// Everyone who takes Crew Actions.
    working: Workforce,
    /// The working hands who are not stunned.
    able: Workforce,
    spare_pilots: u32,
    /// Most duels harm nobody, and so leave nothing to reset.
    has_changed: bool,
}

impl Hands {
    /// Everyone aboard at the start of a fight. In each place, the named characters come first.
    pub fn new(ship: &Ship) -> Self {
        let hand = |hp, duty, number| Hand { hp, duty, number, stunned: false };
        let (mut places, mut working_officers) =
            ([Vec::new(), Vec::new()], OfficerSet::all(ship.officers.len()));
        let mut officers = Vec::from_iter(ship.officers.iter().enumerate());
        officers.sort_by_key(|(_, officer)| officer.place.is_none());
        for (index, officer) in officers {
            let deck_has_room = places[Place::Deck as usize].len() < ship.deck_crew as usize;
            let by_default =
                if deck_has_room && !officer.pilot { Place::Deck } else { Place::Inside };
            let duty = if officer.pilot { Duty::Pilot } else { Duty::Crew };
            let character = hand(officer.stats.hp, duty, -1 - index as i16);
            places[officer.place.unwrap_or(by_default) as usize].push(character);
            working_officers.remove_if(officer.pilot, index);
        }
        let ordinary = |duty| hand(ship.crew_type.hp, duty, 0);
        let [deck, inside] = &mut places;
        if !ship.officers.iter().any(|officer| officer.pilot) {
            inside.push(ordinary(Duty::Pilot));
        }
        inside.extend((0..ship.spare_pilots).map(|_| ordinary(Duty::SparePilot)));
        inside.resize((ship.crew - ship.deck_crew) as usize, ordinary(Duty::Crew));
        deck.resize(ship.deck_crew as usize, ordinary(Duty::Crew));
        let unnamed = deck.iter_mut().chain(&mut *inside).filter(|hand| hand.number == 0);
        unnamed.zip(1..).for_each(|(hand, number)| hand.number = number);
        inside.retain(|hand| hand.duty != Duty::Pilot || ship.pilot_exhaustion < FATAL_EXHAUSTION);
        let working = Workforce {
            ordinary: ship.crew - 1 - working_officers.count(),
            officers: working_officers,
        };
        Self { places, working, able: working, spare_pilots: ship.spare_pilots, has_changed: false }
    }

    #[inline]
    pub fn reset(&mut self, at_first: &Self) {
        if std::mem::take(&mut self.has_changed) {
            for (hands, at_first) in self.places.iter_mut().zip(&at_first.places) {
                hands.clone_from(at_first);
            }
            (self.working, self.able) = (at_first.working, at_first.able);
            self.spare_pilots = at_first.spare_pilots;
        }
    }

    /// How many hands are alive.
    #[inline]
    pub fn count(&self) -> u32 {
        (self.places[0].len() + self.places[1].len()) as u32
    }

    #[inline]
    pub fn at(&self, place: Place) -> &[Hand] {
        &self.places[place as usize]
    }

    /// The value of each of the ship's fields that counts hands.
    #[inline]
    pub fn fields(&self) -> [(Field, i64); 3] {
        let on_deck = self.at(Place::Deck).len() as i64;
        [(HANDS, self.count().into()), (DECK_HANDS, on_deck), (ACTIONS, self.able.ordinary.into())]
    }

    /// The named characters who can take a Crew Action.
    pub fn able_officers(&self) -> OfficerSet {
        self.able.officers
    }

    /// Wounds a hand, and returns them as the wound leaves them.
    pub fn wound(&mut self, place: Place, index: usize, damage: i32) -> Hand {
        self.has_changed = true;
        let hands = &mut self.places[place as usize];
        hands[index].hp = (hands[index].hp - damage).max(0);
        let hand = hands[index];
        if hand.hp == 0 {
            hands.swap_remove(index);
            self.leave_workforce(hand);
        }
        hand
    }

    fn leave_workforce(&mut self, hand: Hand) {
        self.spare_pilots -= u32::from(hand.duty == Duty::SparePilot);
        self.working.remove_if(hand.works(), hand);
        self.able.remove_if(hand.works() && !hand.stunned, hand);
    }

    /// Stuns each working hand for whom `saves` returns false.
    #[inline]
    pub fn shake(&mut self, mut saves: impl FnMut(Hand) -> bool) {
        self.has_changed = true;
        for hand in self.places.iter_mut().flatten().filter(|hand| hand.works() && !hand.stunned) {
            hand.stunned = !saves(*hand);
            self.able.remove_if(hand.stunned, *hand);
        }
    }

    /// Every stunned hand recovers.
    #[inline]
    pub fn recover(&mut self) {
        self.places.iter_mut().flatten().for_each(|hand| hand.stunned = false);
        self.able = self.working;
    }

    /// Gives another duty to the first hand who has one duty, and returns that hand as they were.
    fn reassign(&mut self, from: Duty, to: Duty) -> Option<Hand> {
        self.has_changed = true;
        let hand = self.places[Place::Inside as usize].iter_mut().find(|hand| hand.duty == from)?;
        Some(std::mem::replace(hand, Hand { duty: to, ..*hand }))
    }

    /// The index of the pilot at the helm, among the hands who are inside.
    pub fn pilot(&self) -> Option<usize> {
        self.at(Place::Inside).iter().position(|hand| hand.duty == Duty::Pilot)
    }

    pub fn relieve_pilot(&mut self) {
        self.reassign(Duty::Pilot, Duty::FormerPilot);
    }

    /// Puts a spare pilot at the helm, and returns whether one was alive to take it.
    pub fn promote_spare(&mut self) -> bool {
        let spare =
            if self.spare_pilots > 0 { self.reassign(Duty::SparePilot, Duty::Pilot) } else { None };
        spare.map(|spare| self.leave_workforce(spare)).is_some()
    }
}
