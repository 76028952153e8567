//! Everyone aboard one vessel, on deck and inside.

use super::spec::{FATAL_EXHAUSTION, Place, Ship};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Post {
    Hand,
    Spare,
    Pilot,
    FormerPilot,
}

#[derive(Clone, Copy)]
pub(super) struct Hand {
    pub hp: i32,
    pub post: Post,
    /// Ordinary hands count up from 1, and named characters down from -1.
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

    pub fn works(self) -> bool {
        matches!(self.post, Post::Hand | Post::Spare)
    }
}

/// Who can act.
#[derive(Clone, Copy, Default)]
struct Strength {
    /// Ordinary hands, spares among them.
    actions: u32,
    /// A bit for each named character.
    officers: u128,
}

impl Strength {
    fn lose(&mut self, hand: Hand) {
        match hand.officer() {
            Some(officer) => self.officers &= !(1 << officer),
            None => self.actions -= 1,
        }
    }
}

#[derive(Clone)]
pub(super) struct Hands {
    /// The living, by [`Place`].
    places: [Vec<Hand>; 2],
    working: Strength,
    /// The same, less the stunned.
    able: Strength,
    spares: u32,
    /// Most duels touch no one, and so leave nothing to reset.
    touched: bool,
}

impl Hands {
    /// The company at the start of a fight: named characters first in each place.
    pub fn muster(ship: &Ship) -> Self {
        let hand = |hp, post, number| Hand { hp, post, number, stunned: false };
        let mut places = [Vec::new(), Vec::new()];
        let mut officers: Vec<_> = (0..).zip(&ship.officers).collect();
        officers.sort_by_key(|(_, officer)| officer.place.is_none());
        let mut working = Strength::default();
        for (at, officer) in officers {
            let deck_has_room = places[Place::Deck as usize].len() < ship.deck_crew as usize;
            let by_default =
                if deck_has_room && !officer.pilot { Place::Deck } else { Place::Inside };
            let post = if officer.pilot { Post::Pilot } else { Post::Hand };
            places[officer.place.unwrap_or(by_default) as usize].push(hand(
                officer.stats.hp,
                post,
                -1 - at,
            ));
            working.officers |= u128::from(!officer.pilot) << at;
        }
        let ordinary = |post| hand(ship.crew_type.hp, post, 0);
        let [deck, inside] = &mut places;
        if !ship.officers.iter().any(|officer| officer.pilot) {
            inside.push(ordinary(Post::Pilot));
        }
        inside.extend((0..ship.spare_pilots).map(|_| ordinary(Post::Spare)));
        inside.resize((ship.crew - ship.deck_crew) as usize, ordinary(Post::Hand));
        deck.resize(ship.deck_crew as usize, ordinary(Post::Hand));
        let unnamed = deck.iter_mut().chain(&mut *inside).filter(|hand| hand.number == 0);
        unnamed.zip(1..).for_each(|(hand, number)| hand.number = number);
        inside.retain(|hand| hand.post != Post::Pilot || ship.pilot_exhaustion < FATAL_EXHAUSTION);
        working.actions = ship.crew - 1 - working.officers.count_ones();
        Self { places, working, able: working, spares: ship.spare_pilots, touched: false }
    }

    #[inline]
    pub fn reset(&mut self, at_first: &Self) {
        if std::mem::take(&mut self.touched) {
            for (hands, at_first) in self.places.iter_mut().zip(&at_first.places) {
                hands.clone_from(at_first);
            }
            (self.working, self.able) = (at_first.working, at_first.able);
            self.spares = at_first.spares;
        }
    }

    #[inline]
    pub fn living(&self) -> u32 {
        (self.places[0].len() + self.places[1].len()) as u32
    }

    #[inline]
    pub fn at(&self, place: Place) -> &[Hand] {
        &self.places[place as usize]
    }

    /// The actions of the ordinary hands.
    #[inline]
    pub fn actions(&self) -> u32 {
        self.able.actions
    }

    /// A bit for each named character who can act.
    pub fn able_officers(&self) -> u128 {
        self.able.officers
    }

    /// Returns the hand as the wound leaves them.
    pub fn wound(&mut self, place: Place, at: usize, damage: i32) -> Hand {
        self.touched = true;
        let hands = &mut self.places[place as usize];
        hands[at].hp = (hands[at].hp - damage).max(0);
        let hand = hands[at];
        if hand.hp == 0 {
            hands.swap_remove(at);
            self.stand_down(hand);
        }
        hand
    }

    fn stand_down(&mut self, hand: Hand) {
        self.spares -= u32::from(hand.post == Post::Spare);
        if hand.works() {
            self.working.lose(hand);
            if !hand.stunned {
                self.able.lose(hand);
            }
        }
    }

    /// Stuns each working hand who does not pass `saves`.
    #[inline]
    pub fn shake(&mut self, mut saves: impl FnMut(Hand) -> bool) {
        self.touched = true;
        for hand in self.places.iter_mut().flatten().filter(|hand| hand.works() && !hand.stunned) {
            hand.stunned = !saves(*hand);
            match hand.officer() {
                Some(officer) => self.able.officers &= !(u128::from(hand.stunned) << officer),
                None => self.able.actions -= u32::from(hand.stunned),
            }
        }
    }

    #[inline]
    pub fn recover(&mut self) {
        self.places.iter_mut().flatten().for_each(|hand| hand.stunned = false);
        self.able = self.working;
    }

    /// Gives the first hand with one post another, and returns them as they were.
    fn reassign(&mut self, from: Post, to: Post) -> Option<Hand> {
        self.touched = true;
        let hand = self.places[Place::Inside as usize].iter_mut().find(|hand| hand.post == from)?;
        Some(std::mem::replace(hand, Hand { post: to, ..*hand }))
    }

    /// Where inside the pilot at the helm is.
    pub fn pilot(&self) -> Option<usize> {
        self.at(Place::Inside).iter().position(|hand| hand.post == Post::Pilot)
    }

    pub fn relieve_pilot(&mut self) {
        self.reassign(Post::Pilot, Post::FormerPilot);
    }

    /// Puts a spare at the helm, if one lives.
    pub fn promote_spare(&mut self) -> bool {
        let spare = if self.spares > 0 { self.reassign(Post::Spare, Post::Pilot) } else { None };
        spare.map(|spare| self.stand_down(spare)).is_some()
    }
}
