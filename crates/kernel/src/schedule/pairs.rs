//! The scheduler for one ship a side. Each duel stays in one lane, and the next takes its place when it ends.
//!
//! Duels with the same order of initiative can take every turn together, so they are sorted by that order.

use fearless_simd_macros::simd;

use super::scheduler::{Overflow, Scheduler};
use super::start::DuelStart;
use crate::dice::DuelSeed;
use crate::fight::{Fight, Rules};
use crate::lanes::{Col, Lanes, MAX_LANES, Mask, WordCol};
use crate::outcome::Ending;
use crate::recorder::Recorder;
use crate::ships::ShipStore;

/// With more turns in a round than this, too few duels share an order.
const MAX_TURNS: usize = 8;
/// An order of initiative is packed with this many bits for each turn, and the first turn highest.
const TURN_BITS: usize = 4;
/// This many duels are sorted at a time: enough to fill the lanes many times, and few enough to stay in cache.
const CHUNK: usize = 32_768;
/// The next turn of a lane that has no duel.
const IDLE: i32 = -1;

/// Unpacks an order of initiative into the index of each of its turns, from the first to the last.
#[inline(always)]
fn unpack(order: u32, turns: usize) -> impl DoubleEndedIterator<Item = usize> + Clone {
    (0..turns).rev().map(move |later| (order >> (TURN_BITS * later)) as usize % (1 << TURN_BITS))
}

/// A duel that has not begun. All of its start is sorted with it, so that the lanes are refilled without a cache miss.
#[derive(Clone, Copy)]
struct WaitingDuel {
    /// The packed order of initiative.
    order: u32,
    /// The duel's index in the chunk.
    index: u32,
    /// The ships' dice keys.
    keys: [u32; 2],
    range: u32,
}

pub(crate) struct Pairs<'a, L: Lanes, M: Rules> {
    fight: Fight<'a, L, M>,
    start: DuelStart,
    waiting: Vec<WaitingDuel>,

    /// The index in the chunk, the packed order and the ships' dice keys of the duel in each lane.
    indexes: [u32; MAX_LANES],
    orders: [u32; MAX_LANES],
    keys: [[u32; MAX_LANES]; 2],
    /// The turn that each lane takes next. The number after the last turn's stands for the round's end.
    next_turn: Col<L>,
    /// For each turn, the one that follows it in each lane.
    turn_after: Vec<Col<L>>,
}

impl<'a, L: Lanes, M: Rules> Pairs<'a, L, M> {
    pub fn supports(matchup: &M) -> bool {
        matchup.setup().seating.ships() == 2
            && matchup.layouts().all(|layout| !layout.starts_out())
            && matchup.layouts().map(|layout| layout.turns.len()).sum::<usize>() <= MAX_TURNS
    }

    #[simd]
    pub fn new(lanes: L, matchup: &'a M, duels: usize) -> Self {
        let (start, zero) = (DuelStart::new(matchup), Col::splat(lanes, 0));
        let ships =
            ShipStore::in_columns(lanes, &matchup.setup().seating, matchup.layouts().collect());
        Self {
            fight: Fight::new(lanes, matchup, ships, L::COUNT),
            waiting: Vec::with_capacity(duels.min(CHUNK)),
            indexes: [0; _],
            orders: [0; _],
            keys: [[0; _]; 2],
            next_turn: zero,
            turn_after: vec![zero; start.turns.len() + 1],
            start,
        }
    }

    /// Draws the start of every duel in a chunk, and sorts them by their order of initiative.
    #[simd]
    fn draw_starts(&mut self, lanes: L, seed: u64, duels: &[u64]) {
        for (index, &duel) in duels.iter().enumerate() {
            self.start.draw(self.fight.matchup, DuelSeed::new(seed, duel), None, None);
            let (last, mut order) = (self.start.turns.len() - 1, 0);
            self.start
                .order(lanes, |place, turn| order |= (turn as u32) << (TURN_BITS * (last - place)));
            let DuelStart { keys, range, .. } = &self.start;
            let (index, keys, range) = (index as u32, [keys[0], keys[1]], *range as u32);
            self.waiting.push(WaitingDuel { order, index, keys, range });
        }
        self.waiting.sort_unstable_by_key(|duel| duel.order);
    }

    /// Begins a duel in each of the `free` lanes, while any are waiting.
    #[simd]
    fn refill(&mut self, free: Mask<L>) {
        let (round_end, mut ranges) = (self.start.turns.len(), Col::splat(free.width(), 0));
        let mut filled = 0;
        for lane in free.iter() {
            let Some(WaitingDuel { order, index, keys, range }) = self.waiting.pop() else { break };
            self.indexes[lane] = index;
            [self.keys[0][lane], self.keys[1][lane]] = keys;
            ranges.set_lane(lane, range.into());
            self.fight.begin_duel(lane, &keys);
            if self.fight.needs_initiative() {
                let turns = unpack(order, round_end).map(|turn| self.start.turns[turn]);
                self.fight.note_initiative(lane, &keys, turns.map(|turn| (turn.seat, turn.turn)));
            }
            if std::mem::replace(&mut self.orders[lane], order) != order {
                let mut next = round_end;
                for turn in unpack(order, round_end).rev() {
                    self.turn_after[turn].set_lane(lane, std::mem::replace(&mut next, turn) as i64);
                }
                self.turn_after[round_end].set_lane(lane, next as i64);
            }
            filled |= 1 << lane;
        }
        let filled = Mask::from_bits(free.width(), filled);
        self.fight.ships.start_pairs(filled, ranges);
        self.fight.round.set(filled, 1);
        self.fight.before_first_shot |= filled;
        self.next_turn.set(free, filled.select(self.turn_after[round_end], IDLE));
    }

    /// Plays the start of a round, in those lanes of `on` that have a duel.
    #[inline(always)]
    fn start_round(&mut self, on: Mask<L>) {
        if self.fight.house.acts_at_round_start() {
            self.fight.run_round_start_lists(on & self.next_turn.ne(IDLE));
        }
    }

    /// Chooses the turn that the most lanes are waiting for. Light turns go first, so that lanes whose
    /// orders differ still meet for the costly ones. Returns `None` once every lane is idle.
    #[inline(always)]
    fn choose_turn(&self) -> Option<usize> {
        if self.next_turn.ne(self.next_turn.lane(0)).is_empty() {
            return self.next_turn.lane(0).try_into().ok();
        }
        let mut best = 0;
        for turn in 0..self.turn_after.len() {
            let light = self.start.turns.get(turn).is_none_or(|turn| turn.light);
            let priority = (self.next_turn.eq(turn).count() as usize) << (8 * usize::from(light));
            best = best.max(priority << TURN_BITS | turn);
        }
        (best >> TURN_BITS > 0).then_some(best % (1 << TURN_BITS))
    }

    #[simd]
    fn run_chunk(
        &mut self,
        lanes: L,
        duels: &[u64],
        endings: &mut [Ending],
    ) -> Result<(), Overflow> {
        self.refill(Mask::first_n(lanes, L::COUNT));
        self.start_round(Mask::first_n(lanes, L::COUNT));
        while let Some(next) = self.choose_turn() {
            let on = self.next_turn.eq(next);
            self.next_turn.set(on, self.turn_after[next]);
            if let Some(turn) = self.start.turns.get(next) {
                // A duel that is over waits for the round's end, to keep in step with the others.
                self.fight.act_as(turn.squadron);
                let keys = WordCol::from_lanes(lanes, &self.keys[turn.seat]);
                self.fight.run_turn(on & !self.fight.ships.over, turn.turn, keys);
                continue;
            }
            let ended = self.fight.run_round_end(on);
            if self.fight.overflowed {
                return Err(Overflow);
            }
            for lane in ended.iter() {
                let index = self.indexes[lane] as usize;
                endings[index] = self.fight.end_duel(lane, duels[index]);
            }
            self.fight.round.add_where(on, 1);
            if !ended.is_empty() {
                self.refill(ended);
            }
            self.start_round(on);
        }
        Ok(())
    }
}

impl<L: Lanes, M: Rules> Scheduler for Pairs<'_, L, M> {
    fn run(&mut self, seed: u64, duels: &[u64], endings: &mut [Ending]) -> Result<(), Overflow> {
        for (duels, endings) in duels.chunks(CHUNK).zip(endings.chunks_mut(CHUNK)) {
            self.draw_starts(self.fight.lanes, seed, duels);
            self.run_chunk(self.fight.lanes, duels, endings)?;
        }
        Ok(())
    }

    fn recorder(&mut self) -> &mut Option<Recorder> {
        &mut self.fight.recorder
    }
}
