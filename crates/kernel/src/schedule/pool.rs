//! The scheduler for fleets. Hardly two duels have the same order of initiative, so no duel has a lane of its own.
//!
//! Many more duels than lanes are under way at once. Each waits in the queue for the squadron and the turn
//! that it needs next. The longest queue fills the lanes and takes that one turn, and its duels are queued again.

use fearless_simd::prelude::*;
use fearless_simd::u32x16;
use fearless_simd_macros::simd;

use super::scheduler::{Overflow, Scheduler};
use super::start::DuelStart;
use crate::dice::DuelSeed;
use crate::fight::{Fight, Rules, ShipTemplate};
use crate::lanes::{Col, Lanes, MAX_LANES, Mask, WordCol};
use crate::outcome::Ending;
use crate::recorder::Recorder;
use crate::ships::{HP, ShipStore};

/// The most memory that the duels under way may take, unless one alone needs more.
const MAX_BYTES: usize = 32 << 20;
const QUEUES_PER_SCAN: usize = 32;
/// The indexes of the queues for the end of a round and for its start.
const ROUND_END: usize = 0;
const ROUND_START: usize = 1;

/// One step of a duel's round: the round's start, a ship's turn, or the round's end.
#[derive(Clone, Copy, Default)]
struct Step {
    /// The ship's dice key.
    key: u32,
    row: u32,
    queue: u32,
    slot: u32,
}

/// How far the duel in one slot has got.
#[derive(Clone, Copy, Default)]
struct DuelProgress {
    /// The duel's index in the run.
    index: u32,
    round: u32,
    /// How many turns a round has.
    turns: u32,
    /// How many ships of each side were in when those turns were counted.
    ships: [u16; 2],
}

/// The steps that are waiting for one squadron to take one of its turns.
struct Queue {
    squadron: usize,
    turn: usize,
    light: bool,
    entries: Vec<QueueEntry>,
}

/// A step's index, packed below the round that it is in, since one word moves faster than two.
type QueueEntry = u64;

#[inline]
fn queue_entry(step: usize, round: u32) -> QueueEntry {
    u64::from(round) << u32::BITS | step as u64
}

/// The steps that are in the lanes.
struct LaneSteps {
    count: usize,
    /// The step that each lane's duel takes after this one, and the queue for that step.
    next: [QueueEntry; MAX_LANES],
    queues: [u32; MAX_LANES],
    rows: [u32; MAX_LANES],
    keys: [u32; MAX_LANES],
}

pub(crate) struct Pool<'a, L: Lanes, M: Rules> {
    pub fight: Fight<'a, L, M>,
    start: DuelStart,
    /// The steps of one round, for each slot in turn.
    steps: Vec<Step>,
    /// Where ships can arrive late, a copy of `steps` from which no turn is ever dropped.
    all_steps: Vec<Step>,
    queues: Vec<Queue>,
    /// The queue at which the next search for the longest one starts.
    next_scan: usize,
    /// The index of each squadron's first queue.
    first_queues: Vec<usize>,
    /// The progress of each slot.
    progress: Vec<DuelProgress>,
}

impl<'a, L: Lanes, M: Rules> Pool<'a, L, M> {
    /// How many duels to keep under way: enough that some queue nearly always fills the lanes. More would
    /// only crowd the cache.
    fn capacity(matchup: &M) -> usize {
        let bytes = matchup.setup().seating.squadrons.iter().zip(matchup.layouts()).map(
            |(squadron, layout)| {
                let ship =
                    size_of_val(&layout.initial[..]) + layout.turns.len() * size_of::<Step>();
                squadron.seats.len()
                    * (ship + layout.full_crew as usize * M::Template::BYTES_PER_HAND)
            },
        );
        let queues = 1 + matchup.layouts().map(|layout| layout.turns.len()).sum::<usize>();
        let most = MAX_BYTES / (bytes.sum::<usize>() + queues * size_of::<QueueEntry>());
        if L::COUNT == 1 { 1 } else { (L::COUNT * queues * 3 / 4).min(most).max(1) }
    }

    pub fn new(lanes: L, matchup: &'a M, duels: usize) -> Self {
        // Slot 0 is kept for idle lanes.
        let (slots, start) =
            (1 + Self::capacity(matchup).min(duels.max(1)), DuelStart::new(matchup));
        let queue = |squadron, turn, light| Queue {
            squadron,
            turn,
            light,
            entries: Vec::with_capacity(slots),
        };
        let (mut queues, mut first_queues) =
            (vec![queue(0, 0, true), queue(0, 0, true)], Vec::new());
        for (squadron, layout) in matchup.layouts().enumerate() {
            first_queues.push(queues.len());
            queues.extend(
                layout
                    .turns
                    .iter()
                    .enumerate()
                    .map(|(index, turn)| queue(squadron, index, turn.light)),
            );
        }
        let (seating, has_positions) =
            (&matchup.setup().seating, !matchup.start_ranges().is_empty());
        let ships =
            ShipStore::in_rows(lanes, seating, matchup.layouts().collect(), slots, has_positions);
        let steps = vec![Step::default(); slots * (start.turns.len() + 2) + 1];
        Self {
            all_steps: if ships.has_arrivals { steps.clone() } else { Vec::new() },
            steps,
            fight: Fight::new(lanes, matchup, ships, slots),
            start,
            queues,
            next_scan: 0,
            first_queues,
            progress: vec![DuelProgress::default(); slots],
        }
    }

    /// The index of the step for a slot's first turn, which follows that for the round's start.
    #[inline]
    fn first_turn(&self, slot: usize) -> usize {
        slot * (self.start.turns.len() + 2) + 1
    }

    /// Begins the duel that has this `index` in the run.
    #[simd]
    fn begin_duel(&mut self, lanes: L, slot: usize, index: usize, dice: DuelSeed) {
        let (first, fight, start) = (self.first_turn(slot), &mut self.fight, &mut self.start);
        start.draw(fight.matchup, dice, fight.script, fight.narrator());
        fight.begin_duel(slot, &start.keys);
        fight.ships.start_fleets(slot, start.range, &start.ties);

        // Each step's `queue` holds the index of its turn, until the step is filled in below.
        let (turns, steps) = (start.turns.len(), &mut self.steps[first..]);
        start.order(lanes, |place, turn| steps[place].queue = turn as u32);
        if fight.needs_initiative() {
            let order = steps[..turns].iter().map(|step| start.turns[step.queue as usize]);
            fight.note_initiative(slot, &start.keys, order.map(|turn| (turn.seat, turn.turn)));
        }
        for step in &mut steps[..turns] {
            let turn = start.turns[step.queue as usize];
            let (key, row) = (start.keys[turn.seat], fight.ships.row(slot, turn.seat));
            let queue = (self.first_queues[turn.squadron] + turn.turn) as u32;
            *step = Step { key, row, queue, slot: slot as u32 };
        }
        let step_for = |queue| Step { slot: slot as u32, queue: queue as u32, ..Step::default() };
        (self.steps[first - 1], self.steps[first + turns]) =
            (step_for(ROUND_START), step_for(ROUND_END));
        let ships = fight.ships.fleet_sizes(slot);
        self.progress[slot] =
            DuelProgress { index: index as u32, round: 0, turns: turns as u32, ships };
        if !self.all_steps.is_empty() {
            self.all_steps[first..=first + turns]
                .copy_from_slice(&self.steps[first..=first + turns]);
            self.drop_idle_turns(slot);
        }
        let (first, queue) = self.begin_round(slot);
        self.queues[queue as usize].entries.push(first);
    }

    /// Begins the next round of a slot's duel. Returns the round's first step, and the queue for it.
    #[inline(always)]
    fn begin_round(&mut self, slot: usize) -> (QueueEntry, u32) {
        self.progress[slot].round += 1;
        let (first, round) = (self.first_turn(slot), self.progress[slot].round);
        let any_arrive = self.fight.open_round(slot, round);
        if any_arrive {
            let all = first..=first + self.start.turns.len();
            self.steps[all.clone()].copy_from_slice(&self.all_steps[all]);
            self.progress[slot].turns = self.start.turns.len() as u32;
        }
        let ships = self.fight.ships.fleet_sizes(slot);
        if std::mem::replace(&mut self.progress[slot].ships, ships) != ships || any_arrive {
            self.drop_idle_turns(slot);
        }
        let step = match ships.contains(&0) {
            true => first + self.progress[slot].turns as usize,
            false => first - usize::from(self.fight.house.acts_at_round_start()),
        };
        (queue_entry(step, round), self.steps[step].queue)
    }

    /// Drops the turns of a slot's ships that are not in.
    #[inline(always)]
    fn drop_idle_turns(&mut self, slot: usize) {
        let (first, turns) = (self.first_turn(slot), self.progress[slot].turns as usize);
        let (steps, mut kept) = (&mut self.steps[first..=first + turns], 0);
        for place in 0..turns {
            let step = steps[place];
            steps[kept] = step;
            kept += usize::from(self.fight.ships.is_in(step.row));
        }
        (steps[kept], self.progress[slot].turns) = (steps[turns], kept as u32);
    }

    /// Finds the longest queue. Of very many it scans only the next few, since a full scan would outlast a turn.
    #[inline]
    fn longest_queue(&mut self) -> usize {
        let mut longest = (0, ROUND_END);
        for _ in 0..self.queues.len().div_ceil(QUEUES_PER_SCAN) {
            let scanned = self.queues.iter().enumerate().skip(self.next_scan).take(QUEUES_PER_SCAN);
            longest =
                scanned.map(|(index, queue)| (queue.entries.len(), index)).max().unwrap_or(longest);
            self.next_scan += QUEUES_PER_SCAN;
            self.next_scan *= usize::from(self.next_scan < self.queues.len());
            if longest.0 > 0 {
                break;
            }
        }
        longest.1
    }

    /// Fills the lanes from the longest queue, and returns the index of that queue.
    #[inline(always)]
    fn fill_lanes(&mut self, in_lanes: &mut LaneSteps) -> usize {
        let longest = self.longest_queue();
        let (entries, steps) = (&mut self.queues[longest].entries, &self.steps[..]);
        in_lanes.count = entries.len().min(L::COUNT);
        let left = entries.len() - in_lanes.count;
        for (lane, &entry) in (0..L::COUNT).zip(&entries[left..]) {
            let [Step { key, row, slot, .. }, next] =
                *steps[entry as u32 as usize..].first_chunk().expect("a spare step ends them");
            (in_lanes.rows[lane], self.fight.ships.slots[lane]) = (row, slot);
            (in_lanes.next[lane], in_lanes.queues[lane]) = (entry + 1, next.queue);
            in_lanes.keys[lane] = key;
            self.fight.round.set_lane(lane, (entry >> u32::BITS) as i64);
        }
        in_lanes.rows[in_lanes.count..L::COUNT].fill(0);
        entries.truncate(left);
        longest
    }

    /// Plays a turn, or the start of a round.
    #[inline(always)]
    fn run_step(&mut self, on: Mask<L>, queue: usize, in_lanes: &mut LaneSteps) {
        let (Queue { squadron, turn, light, .. }, fight) = (&self.queues[queue], &mut self.fight);
        (fight.ships.over, fight.before_first_shot) = (Mask::none(on.width()), on);
        if queue == ROUND_START {
            fight.run_round_start_lists(on);
        } else {
            fight.act_as(*squadron);
            fight.ships.load_rows(on, *light, &in_lanes.rows);
            let keys = WordCol::from_lanes(on.width(), &in_lanes.keys);
            fight.run_turn(on & fight[HP].gt(0), *turn, keys);
            fight.ships.unload();
        }
        // Where a side has no ship in, the duel skips to the end of its round.
        for lane in self.fight.ships.over.iter() {
            let slot = self.fight.ships.slot(lane);
            let DuelProgress { round, turns, .. } = self.progress[slot];
            in_lanes.next[lane] = queue_entry(self.first_turn(slot) + turns as usize, round);
            in_lanes.queues[lane] = ROUND_END as u32;
        }
        self.enqueue(on, in_lanes);
    }

    /// Queues the next step of each lane. It fills one queue at a time, so that no push waits for the last.
    #[inline(always)]
    fn enqueue(&mut self, on: Mask<L>, in_lanes: &LaneSteps) {
        let mut left = on.bits();
        while left != 0 {
            let (queue, mut alike) = (in_lanes.queues[left.trailing_zeros() as usize], 0);
            for (first, queues) in (0..L::COUNT).step_by(16).zip(in_lanes.queues.chunks_exact(16)) {
                alike |=
                    u32x16::from_slice(on.token(), queues).simd_eq(queue).to_bitmask() << first;
            }
            alike &= left;
            left &= !alike;
            self.queues[queue as usize].entries.extend((0..alike.count_ones()).map(|_| {
                let lane = alike.trailing_zeros() as usize % MAX_LANES;
                alike &= alike - 1;
                in_lanes.next[lane]
            }));
        }
    }

    #[simd]
    fn run_duels(
        &mut self,
        lanes: L,
        seed: u64,
        duels: &[u64],
        endings: &mut [Ending],
    ) -> Result<(), Overflow> {
        let mut waiting = duels.iter().map(|&number| DuelSeed::new(seed, number)).enumerate();
        for (slot, (index, dice)) in (1..self.progress.len()).zip(&mut waiting) {
            self.begin_duel(lanes, slot, index, dice);
        }
        let mut in_lanes =
            LaneSteps { count: 0, next: [0; _], queues: [0; _], rows: [0; _], keys: [0; _] };
        while !self.fight.overflowed {
            self.fight.emit_frame();
            let queue = self.fill_lanes(&mut in_lanes);
            let on = Mask::first_n(lanes, in_lanes.count);
            if in_lanes.count == 0 {
                return Ok(());
            } else if queue != ROUND_END {
                self.run_step(on, queue, &mut in_lanes);
                continue;
            }
            let slots = self.fight.ships.slots.map(|slot| slot as usize);
            let is_over =
                |lane: usize| self.fight.ships.fleet_sizes(slots[lane]).contains(&0).into();
            self.fight.ships.over = Col::from_fn(on, is_over).gt(0);
            let ended = self.fight.run_round_end(on);
            for lane in ended.iter() {
                let index = self.progress[slots[lane]].index as usize;
                endings[index] = self.fight.end_duel(lane, duels[index]);
            }
            for (lane, (index, dice)) in ended.iter().zip(&mut waiting) {
                self.begin_duel(lanes, slots[lane], index, dice);
            }
            for lane in (on & !ended).iter() {
                (in_lanes.next[lane], in_lanes.queues[lane]) = self.begin_round(slots[lane]);
            }
            self.enqueue(on & !ended, &in_lanes);
        }
        Err(Overflow)
    }
}

impl<L: Lanes, M: Rules> Scheduler for Pool<'_, L, M> {
    fn run(&mut self, seed: u64, duels: &[u64], endings: &mut [Ending]) -> Result<(), Overflow> {
        self.run_duels(self.fight.lanes, seed, duels, endings)
    }

    fn recorder(&mut self) -> &mut Option<Recorder> {
        &mut self.fight.recorder
    }
}
