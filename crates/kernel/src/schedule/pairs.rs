//! One ship a side. Each duel stays in one lane from start to end, and the next takes its place.
//!
//! Duels with the same order of initiative can take every turn together, so they are sorted by it.

use fearless_simd_macros::simd;

use super::start::Start;
use super::{Outgrown, Scheduler};
use crate::dice::Keyed;
use crate::fight::{Fight, Rules};
use crate::lanes::{Col, Lanes, MOST_LANES, Mask, Words};
use crate::ledger::Ledger;
use crate::outcome::Ending;

/// With more turns in a round than this, too few duels share an order.
const MOST_TURNS: usize = 8;
const TURN_BITS: usize = 4;
/// So many are sorted at a time: many lanes' worth, and few enough to stay in cache.
const SORTED: usize = 32_768;
const IDLE: i32 = -1;

pub(crate) struct Pairs<'a, L: Lanes, B: Rules> {
    fight: Fight<'a, L, B>,
    start: Start,
    /// The duels that have not begun: each one's order of turns, then its place in the run.
    waiting: Vec<u64>,
    /// By place in the run: its ships' keys, and its range.
    drawn: Vec<([u32; 2], u32)>,

    places: [u32; MOST_LANES],
    orders: [u32; MOST_LANES],
    keys: [[u32; MOST_LANES]; 2],
    /// The turn that each lane takes next. The one after the last is the round's end.
    due: Col<L>,
    /// By turn: the one that follows it.
    after: Vec<Col<L>>,
}

impl<'a, L: Lanes, B: Rules> Pairs<'a, L, B> {
    pub fn suits(battle: &B) -> bool {
        let outfits = battle.plans().iter().map(AsRef::as_ref);
        battle.seating().ships() == 2
            && outfits.clone().all(|outfit| !outfit.starts_out())
            && outfits.map(|outfit| outfit.turns.len()).sum::<usize>() <= MOST_TURNS
    }

    #[simd]
    pub fn new(lanes: L, battle: &'a B, duels: usize) -> Self {
        let (start, zero) = (Start::new(battle), Col::all(lanes, 0));
        Self {
            fight: Fight::new(lanes, battle, L::COUNT, None),
            waiting: Vec::with_capacity(duels.min(SORTED)),
            drawn: Vec::with_capacity(duels.min(SORTED)),
            places: [0; _],
            orders: [0; _],
            keys: [[0; _]; 2],
            due: zero,
            after: vec![zero; start.turns.len() + 1],
            start,
        }
    }

    #[simd]
    fn draw(&mut self, lanes: L, seed: u64, duels: &[u64]) {
        self.drawn.clear();
        for (place, &duel) in duels.iter().enumerate() {
            self.start.draw(self.fight.battle, Keyed::new(seed, duel), None, None);
            let (last, mut order) = (self.start.turns.len() - 1, 0);
            self.start
                .order(lanes, |place, turn| order |= (turn as u64) << (TURN_BITS * (last - place)));
            let Start { keys, range, .. } = &self.start;
            self.waiting.push(order << u32::BITS | place as u64);
            self.drawn.push(([keys[0], keys[1]], *range as u32));
        }
        self.waiting.sort_unstable_by_key(|duel| (duel >> u32::BITS) as u32);
    }

    /// Begins a duel in each of `free`, while any are waiting.
    #[simd]
    fn refill(&mut self, free: Mask<L>) {
        let (round_end, mut ranges) = (self.start.turns.len(), Col::all(free.lanes(), 0));
        let mut filled = 0;
        for lane in free.each() {
            let Some(duel) = self.waiting.pop() else { break };
            let (keys, range) = self.drawn[duel as u32 as usize];
            self.places[lane] = duel as u32;
            [self.keys[0][lane], self.keys[1][lane]] = keys;
            ranges.put(lane, range.into());
            self.fight.begin_duel(lane, &keys);
            let order = (duel >> u32::BITS) as u32;
            if self.fight.ledger.is_some() {
                self.fight.note_initiative(
                    lane,
                    self.start.turns[(order >> (TURN_BITS * (round_end - 1))) as usize].seat,
                );
            }
            if self.fight.needs_order() {
                let turns = (0..round_end).rev().map(|later| {
                    self.start.turns[(order >> (TURN_BITS * later)) as usize % (1 << TURN_BITS)]
                });
                self.fight.note_order(
                    lane,
                    turns.filter(|turn| turn.turn == 0).map(|turn| (turn.seat, keys[turn.seat])),
                );
            }
            if std::mem::replace(&mut self.orders[lane], order) != order {
                let mut next = round_end;
                for later in 0..round_end {
                    let turn = (order >> (TURN_BITS * later)) as usize % (1 << TURN_BITS);
                    self.after[turn].put(lane, std::mem::replace(&mut next, turn) as i64);
                }
                self.after[round_end].put(lane, next as i64);
            }
            filled |= 1 << lane;
        }
        let filled = Mask::from_bits(free.lanes(), filled);
        self.fight.launch_pair(filled, ranges);
        self.due.set(free, filled.pick(self.after[round_end], IDLE));
    }

    /// The turn that is best taken next. Cheap ones go first, so that lanes whose orders differ
    /// still meet for the dear ones.
    #[inline(always)]
    fn busiest(&self) -> Option<usize> {
        if self.due.ne(self.due.at(0)).is_empty() {
            return self.due.at(0).try_into().ok();
        }
        let mut best = 0;
        for turn in 0..self.after.len() {
            let light = self.start.turns.get(turn).is_none_or(|turn| turn.light);
            let waiting = self.due.eq(turn).count() as usize;
            best = best.max(waiting << (8 * usize::from(light)) << TURN_BITS | turn);
        }
        (best >> TURN_BITS > 0).then_some(best % (1 << TURN_BITS))
    }

    #[simd]
    fn play(&mut self, lanes: L, duels: &[u64], endings: &mut [Ending]) -> Result<(), Outgrown> {
        self.refill(Mask::first(lanes, L::COUNT));
        while let Some(next) = self.busiest() {
            let on = self.due.eq(next);
            self.due.set(on, self.after[next]);
            if let Some(turn) = self.start.turns.get(next) {
                // A duel that is over rides along to the round's end, to keep in step.
                self.fight.act_as(turn.kind);
                self.fight.take_turn(
                    on & !self.fight.over,
                    turn.turn,
                    Words::from_lanes(lanes, &self.keys[turn.seat]),
                );
                continue;
            }
            let ended = self.fight.end_round(on);
            if self.fight.outgrown {
                return Err(Outgrown);
            }
            self.fight.close(ended, |lane, ending| {
                endings[self.places[lane] as usize] = ending;
                duels[self.places[lane] as usize]
            });
            self.fight.round.raise(on, 1);
            if !ended.is_empty() {
                self.refill(ended);
            }
        }
        Ok(())
    }
}

impl<L: Lanes, B: Rules> Scheduler for Pairs<'_, L, B> {
    fn run(&mut self, seed: u64, duels: &[u64], endings: &mut [Ending]) -> Result<(), Outgrown> {
        for (duels, endings) in duels.chunks(SORTED).zip(endings.chunks_mut(SORTED)) {
            self.draw(self.fight.lanes, seed, duels);
            self.play(self.fight.lanes, duels, endings)?;
        }
        Ok(())
    }

    fn ledger(&mut self) -> &mut Option<Ledger> {
        &mut self.fight.ledger
    }
}
