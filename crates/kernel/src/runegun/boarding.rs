//! Boarding, which is fought out within the pilot's turn.

use fearless_simd_macros::simd;

use super::Fight;
use super::event::{Event, Source, TAKEN};
use super::hands::Living;
use crate::dice::{Check, Purpose, RollModes, Stream};
use crate::lanes::{Col, Lanes, Mask};
use crate::ships::Party::{self, Foe, Me};

const MAX_EXCHANGES: u32 = 100;

/// Some hands of one crew who attack with the same stats: one named character, or all the ordinary hands.
#[derive(Clone, Copy)]
struct Attackers {
    party: Party,
    officer: Option<usize>,
    count: u32,
}

impl<L: Lanes> Fight<'_, '_, L> {
    #[simd]
    pub(super) fn board(&mut self, on: Mask<L>) {
        self.come_alongside(on);
        self.emit(on, Event::Boarded);
        on.iter().for_each(|lane| self.boarding(lane));
    }

    /// The crews exchange blows until one of them gives up.
    fn boarding(&mut self, lane: usize) {
        let crews = |fight: &Self| [Me, Foe].map(|party| fight.scalar_state(lane, party).living());
        let (at_first, mut dice) = (crews(self), self.dice.stream(lane, Purpose::Boarding));
        for number in 1..=MAX_EXCHANGES {
            // Everyone who is alive now strikes, even if they fall before their blow is rolled.
            let [boarders, defenders] = crews(self);
            self.emit_in(
                lane,
                Event::Exchange { number, hands: [boarders.count, defenders.count] },
            );
            self.crew_attacks(lane, Me, boarders, dice.fork());
            self.crew_attacks(lane, Foe, defenders, dice.fork());
            // If both crews give up, only the boarders' ship is taken.
            for party in [Me, Foe] {
                if self.gives_up(lane, party, at_first[party as usize].count) {
                    return self.put_out_in(self.lanes, lane, party, TAKEN);
                }
            }
        }
    }

    /// Whether a crew has lost enough of the hands with which it began the boarding to give up.
    fn gives_up(&self, lane: usize, party: Party, at_first: u32) -> bool {
        let lost = at_first - self.scalar_state(lane, party).count();
        lost * 100 >= self.matchup.rules.boarding_morale_percent * at_first
    }

    /// Each of the `living` makes their attacks, with the named characters first.
    fn crew_attacks(&mut self, lane: usize, party: Party, living: Living, mut dice: Stream) {
        for officer in living.named.iter().map(Some) {
            self.melee(self.lanes, lane, Attackers { party, officer, count: 1 }, dice.fork());
        }
        self.melee(
            self.lanes,
            lane,
            Attackers { party, officer: None, count: living.ordinary() },
            dice,
        );
        self.update_crew_fields(lane, !party);
    }

    /// Few duels board in any one turn, so here each lane is one attack, in the duel of `duels_lane`.
    #[simd]
    fn melee(&mut self, lanes: L, duels_lane: usize, attackers: Attackers, mut dice: Stream) {
        let Attackers { party, officer, count } = attackers;
        let attacker = self.template_in(duels_lane, party).people.person(officer);
        let (defenders, d20_dice) = (&self.template_in(duels_lane, !party).people, dice.fork());
        let attacks = count * attacker.stats.melee_attacks;
        for first in (0..attacks).step_by(L::COUNT) {
            let numbers = Col::lane_indices(lanes) + first;
            let on = numbers.lt(attacks).only_if(self.scalar_state(duels_lane, !party).count() > 0);
            // A blow that would miss the lowest AC aboard needs no victim.
            let (bonus, ac) = (attacker.stats.melee_attack, defenders.lowest_ac);
            let d20 = self.dice.lane_per_attack(d20_dice, numbers).d20(
                on,
                Purpose::Attack,
                RollModes::normal(lanes),
                bonus,
                ac,
            );
            let (attack, best_ac) = (d20.attack(on), d20.best_ac());
            self.emit(
                on & !attack.hit,
                Event::Melee { party, officer, check: d20.lane(0), hit: false },
            );
            self.with_scalar_state(
                duels_lane,
                !party,
                #[inline(always)]
                |fight, hands| {
                    for blow in attack.hit.iter() {
                        if hands.count() == 0 {
                            return;
                        }
                        let mut victim = hands.take_random(&mut dice);
                        let ac = defenders.person(victim.officer()).stats.ac.into();
                        let (hit, check) =
                            (best_ac.lane(blow) >= ac, Check { dc: ac, ..d20.lane(blow) });
                        fight.emit_in(duels_lane, Event::Melee { party, officer, check, hit });
                        if hit {
                            let damage = dice.roll(&attacker.melee, check.is_natural_20());
                            victim = fight.wound(duels_lane, !party, victim, Source::Melee, damage);
                        }
                        hands.put_back(victim);
                    }
                },
            );
        }
    }
}
