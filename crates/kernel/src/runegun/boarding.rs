//! Boarding, fought out within the pilot's turn.

use fearless_simd_macros::simd;

use super::Fight;
use super::event::{Happening, Source, TAKEN};
use crate::dice::{Check, Edges, Purpose, Stream};
use crate::fight::Party::{self, Foe, Me};
use crate::lanes::{Col, Lanes, Mask};

const MOST_EXCHANGES: u32 = 100;

impl<L: Lanes> Fight<'_, '_, L> {
    #[simd]
    pub(super) fn board(&mut self, on: Mask<L>) {
        self.come_alongside(on);
        self.see(on, Happening::Boarded);
        on.each().for_each(|lane| self.boarding(lane));
    }

    fn boarding(&mut self, lane: usize) {
        let living = |fight: &Self| [Me, Foe].map(|party| fight.hold(lane, party).living());
        let (at_first, morale) = (living(self), self.battle.rules.boarding_morale_percent);
        let mut dice = self.dice.stream(lane, Purpose::Boarding);
        for number in 1..=MOST_EXCHANGES {
            // Everyone who lives now strikes, even if they fall before their blow is rolled.
            let (hands, named) =
                (living(self), [Me, Foe].map(|party| self.hold(lane, party).named()));
            self.see_in(lane, Happening::Exchange { number, hands });
            for (party, enemy) in [(Me, Foe), (Foe, Me)] {
                let (mut dice, named) = (dice.fork(), named[party as usize]);
                for officer in
                    (0..self.plan_in(lane, party).officers.len()).filter(|at| named >> at & 1 == 1)
                {
                    self.melee(self.lanes, lane, [party, enemy], (Some(officer), 1), dice.fork());
                }
                self.melee(
                    self.lanes,
                    lane,
                    [party, enemy],
                    (None, hands[party as usize] - named.count_ones()),
                    dice,
                );
                self.call_the_roll(lane, enemy);
            }
            let now = living(self);
            let gives_up = |&party: &Party| {
                (at_first[party as usize] - now[party as usize]) * 100
                    >= morale * at_first[party as usize]
            };
            // If both give up, only the boarders' ship is taken.
            if let Some(loser) = [Me, Foe].into_iter().find(gives_up) {
                return self.put_out_in(self.lanes, lane, loser, TAKEN);
            }
        }
    }

    /// Few duels board in any one turn, so here a lane is one of the `attackers` of a single duel.
    #[simd]
    fn melee(
        &mut self,
        lanes: L,
        duel: usize,
        [party, enemy]: [Party; 2],
        (officer, attackers): (Option<usize>, u32),
        mut dice: Stream,
    ) {
        let (attacker, defenders) =
            (self.plan_in(duel, party).person(officer), self.plan_in(duel, enemy));
        let (bonus, d20s) = (attacker.stats.melee_attack, dice.fork());
        for first in (0..attackers).step_by(L::COUNT) {
            let hands = Col::numbers(lanes) + first;
            let on = hands.lt(attackers).when(self.hold(duel, enemy).living() > 0);
            // A blow that would miss the lowest AC aboard needs no victim.
            let d20 = self.dice.sideways(d20s, hands).d20(
                on,
                Purpose::Attack,
                Edges::plain(lanes),
                bonus,
                defenders.hand_ac,
            );
            let (attack, best_ac) = (d20.attack(on), d20.best_ac());
            self.see(
                on & !attack.hit,
                Happening::Melee { party, officer, check: d20.at(0), hit: false },
            );
            let critical = attack.critical.bits();
            self.with_hold(
                duel,
                enemy,
                #[inline(always)]
                |fight, hands| {
                    for lane in attack.hit.each() {
                        if hands.living() == 0 {
                            return;
                        }
                        let mut hand = hands.random(&mut dice);
                        let dc = defenders.person(hand.officer()).stats.ac.into();
                        let hit = best_ac.at(lane) >= dc;
                        fight.see_in(
                            duel,
                            Happening::Melee {
                                party,
                                officer,
                                check: Check { dc, ..d20.at(lane) },
                                hit,
                            },
                        );
                        if hit {
                            let damage = dice.roll(&attacker.melee, critical >> lane & 1 == 1);
                            hand = fight.wound(duel, enemy, hand, Source::Melee, damage);
                        }
                        hands.put_back(hand);
                    }
                },
            );
        }
    }
}
