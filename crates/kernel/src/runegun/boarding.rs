//! Boarding, fought out within the pilot's turn.

use super::damage::Blow;
use super::event::{Fate, Happening, Source};
use super::fight::{Fight, Purpose};
use super::gun_set::GunSet;
use crate::dice::{Edge, Roller};
use crate::engine::Observer;
use crate::scale::Scale;

const MOST_EXCHANGES: u32 = 100;

impl<S: Scale, G: GunSet, D: Roller, O: Observer> Fight<'_, S, G, D, O> {
    #[inline(never)]
    pub fn board(&mut self, me: usize) {
        let foe = self.foe(me);
        self.move_to(me, self.ships[foe].position);
        self.see(Happening::Boarded { ship: me, foe });
        let living = |fight: &Self| [me, foe].map(|ship| fight.ships[ship].hands.living());
        let at_first = living(self);
        for number in 1..=MOST_EXCHANGES {
            self.see(Happening::Exchange { number, hands: living(self) });
            // Everyone who lives now strikes, even if they fall before their blow is rolled.
            let parties = [me, foe].map(|ship| self.ships[ship].hands.party());
            for (nth, (party, (own, enemy))) in
                (2 * number..).zip(parties.into_iter().zip([(me, foe), (foe, me)]))
            {
                let mut dice = self.dice_for(me, Purpose::Boarding, nth);
                for officer in party {
                    let (person, who) =
                        (self.ships[own].plan.person(officer), self.who(own, officer));
                    let (bonus, damage) = (person.stats.melee_attack, &person.melee);
                    let blow =
                        Blow { source: Source::Melee, edge: Edge::Plain, bonus, cover: 0, damage };
                    self.attack_hand(enemy, blow, &mut dice, |rolled| Happening::Melee {
                        who,
                        rolled,
                    });
                }
            }
            let (now, morale) = (living(self), self.battle.rules.boarding_morale_percent);
            let gives_up = |at: usize| (at_first[at] - now[at]) * 100 >= morale * at_first[at];
            if let Some(loser) = (0..2).find(|&at| gives_up(at)) {
                return self.put_out([me, foe][loser], Fate::Taken);
            }
        }
    }
}
