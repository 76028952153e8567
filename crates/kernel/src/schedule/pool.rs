//! Fleets. Hardly two duels have the same order of initiative, so a duel has no lane of its own.
//!
//! Many more duels than lanes are under way at once, each waiting in the queue for the kind of ship
//! and turn that it needs next. The longest queue fills the lanes, takes that one turn, and is
//! dealt out again.

use fearless_simd::prelude::*;
use fearless_simd::u32x16;
use fearless_simd_macros::simd;

use super::start::Start;
use super::{Outgrown, Scheduler};
use crate::dice::Keyed;
use crate::fight::{Fight, Fleets, HP, Rules};
use crate::lanes::{Col, Lanes, MOST_LANES, Mask, Words};
use crate::ledger::Ledger;
use crate::outcome::Ending;

/// The most memory that the duels under way may take, unless one alone needs more.
const MOST_BYTES: usize = 32 << 20;
const QUEUES_IN_A_LOOK: usize = 32;
/// The first queue.
const ROUND_END: usize = 0;

/// One turn of a duel's round, or the round's end, which follows its last turn.
#[derive(Clone, Copy, Default)]
struct Step {
    key: u32,
    row: u32,
    queue: u32,
    duel: u32,
}

/// A duel that is under way.
#[derive(Clone, Copy, Default)]
struct Progress {
    /// In the run.
    place: u32,
    round: u32,
    /// How many turns a round has, and how many ships were in when they were counted.
    turns: u32,
    ships: [u16; 2],
}

/// The steps that wait for one kind of ship to take one of its turns.
struct Queue {
    kind: usize,
    turn: usize,
    light: bool,
    steps: Vec<Waiting>,
}

/// A step's place, below the round that it is in. One word moves faster than two.
type Waiting = u64;

#[inline]
fn waiting(step: usize, round: u32) -> Waiting {
    u64::from(round) << u32::BITS | step as u64
}

/// The steps that are in the lanes.
struct Batch {
    count: usize,
    /// What each does next, and in which queue.
    next: [Waiting; MOST_LANES],
    queues: [u32; MOST_LANES],
    rows: [u32; MOST_LANES],
    keys: [u32; MOST_LANES],
}

pub(crate) struct Pool<'a, L: Lanes, B: Rules> {
    pub fight: Fight<'a, L, B>,
    start: Start,
    steps: Vec<Step>,
    queues: Vec<Queue>,
    next_look: usize,
    /// By kind.
    first_queues: Vec<usize>,
    /// By duel.
    progress: Vec<Progress>,
}

impl<'a, L: Lanes, B: Rules> Pool<'a, L, B> {
    /// Enough duels that some queue nearly always fills the lanes. More would only crowd the cache.
    fn size(battle: &B) -> usize {
        let outfits = battle.plans().iter().map(AsRef::as_ref);
        let bytes = battle.seating().kinds.iter().zip(outfits.clone()).map(|(kind, outfit)| {
            let ship = size_of_val(&outfit.fresh[..]) + outfit.turns.len() * size_of::<Step>();
            kind.seats.len() * (ship + outfit.hold_bytes)
        });
        let queues = 1 + outfits.map(|outfit| outfit.turns.len()).sum::<usize>();
        let most = MOST_BYTES / (bytes.sum::<usize>() + queues * size_of::<Waiting>());
        if L::COUNT == 1 { 1 } else { (L::COUNT * queues * 3 / 4).min(most).max(1) }
    }

    pub fn new(lanes: L, battle: &'a B, duels: usize) -> Self {
        let (duels, start) = (1 + Self::size(battle).min(duels.max(1)), Start::new(battle));
        let queue =
            |kind, turn, light| Queue { kind, turn, light, steps: Vec::with_capacity(duels) };
        let (mut queues, mut first_queues) = (vec![queue(0, 0, true)], Vec::new());
        for (kind, plan) in battle.plans().iter().enumerate() {
            first_queues.push(queues.len());
            queues.extend(
                plan.as_ref()
                    .turns
                    .iter()
                    .enumerate()
                    .map(|(at, turn)| queue(kind, at, turn.light)),
            );
        }
        Self {
            fight: Fight::new(lanes, battle, duels, Some(Fleets::new(lanes, battle, duels))),
            steps: vec![Step::default(); duels * (1 + start.turns.len()) + 1],
            start,
            queues,
            next_look: 0,
            first_queues,
            progress: vec![Progress::default(); duels],
        }
    }

    #[inline]
    fn first_step(&self, duel: usize) -> usize {
        duel * (self.start.turns.len() + 1)
    }

    #[simd]
    fn begin_duel(&mut self, lanes: L, duel: usize, place: usize, dice: Keyed) {
        let (first, fight, start) = (self.first_step(duel), &mut self.fight, &mut self.start);
        start.draw(fight.battle, dice, fight.script, fight.listener());
        fight.begin_duel(duel, &start.keys);
        fight.launch_fleets(duel, start.range, &start.ties);

        let (turns, steps) = (start.turns.len(), &mut self.steps[first..]);
        start.order(lanes, |place, turn| steps[place].queue = turn as u32);
        fight.note_initiative(duel, start.turns[steps[0].queue as usize].seat);
        let pilots = steps[..turns]
            .iter()
            .map(|step| start.turns[step.queue as usize])
            .filter(|turn| turn.turn == 0);
        if fight.needs_order() {
            fight.note_order(duel, pilots.map(|turn| (turn.seat, start.keys[turn.seat])));
        }
        for step in &mut steps[..turns] {
            let turn = start.turns[step.queue as usize];
            let (key, row) = (start.keys[turn.seat], fight.row(duel, turn.seat));
            *step = Step {
                key,
                row,
                queue: (self.first_queues[turn.kind] + turn.turn) as u32,
                duel: duel as u32,
            };
        }
        steps[turns] = Step { duel: duel as u32, ..Step::default() };
        let ships = fight.ships_left(duel);
        self.progress[duel] =
            Progress { place: place as u32, round: 0, turns: turns as u32, ships };
        let (first, queue) = self.begin_round(lanes, duel);
        self.queues[queue as usize].steps.push(first);
    }

    /// Returns its first step, and the queue for that.
    #[inline(always)]
    fn begin_round(&mut self, lanes: L, duel: usize) -> (Waiting, u32) {
        let (first, progress, ships) =
            (self.first_step(duel), &mut self.progress[duel], self.fight.ships_left(duel));
        progress.round += 1;
        // Ships that are out lose their turns.
        if std::mem::replace(&mut progress.ships, ships) != ships {
            let (steps, mut kept) = (&mut self.steps[first..=first + progress.turns as usize], 0);
            for place in 0..steps.len() - 1 {
                let step = steps[place];
                steps[kept] = step;
                kept += usize::from(self.fight.is_in(step.row));
            }
            (steps[kept], progress.turns) = (steps[steps.len() - 1], kept as u32);
        }
        let Progress { round, turns, .. } = *progress;
        if self.fight.listener().is_some() {
            self.fight.duel_in[0] = duel as u32;
            self.fight.tell_round(Mask::only(lanes, 0), round);
        }
        let step = first + if ships.contains(&0) { turns as usize } else { 0 };
        (waiting(step, round), self.steps[step].queue)
    }

    /// Of very many queues, only the longest of the next few: a look at all would outlast a turn.
    #[inline]
    fn longest(&mut self) -> usize {
        let mut longest = (0, ROUND_END);
        for _ in 0..self.queues.len().div_ceil(QUEUES_IN_A_LOOK) {
            let look = self.queues.iter().enumerate().skip(self.next_look).take(QUEUES_IN_A_LOOK);
            longest = look.map(|(at, queue)| (queue.steps.len(), at)).max().unwrap_or(longest);
            self.next_look += QUEUES_IN_A_LOOK;
            self.next_look *= usize::from(self.next_look < self.queues.len());
            if longest.0 > 0 {
                break;
            }
        }
        longest.1
    }

    /// Fills the lanes from the longest queue, and says which that was.
    #[inline(always)]
    fn take_longest(&mut self, batch: &mut Batch) -> usize {
        let longest = self.longest();
        let queue = &mut self.queues[longest];
        batch.count = queue.steps.len().min(L::COUNT);
        let left = queue.steps.len() - batch.count;
        let steps = &self.steps[..];
        for (lane, &waiting) in (0..L::COUNT).zip(&queue.steps[left..]) {
            let [Step { key, row, duel, .. }, next] =
                *steps[waiting as u32 as usize..].first_chunk().expect("a spare step ends them");
            (batch.rows[lane], self.fight.duel_in[lane]) = (row, duel);
            (batch.next[lane], batch.queues[lane]) = (waiting + 1, next.queue);
            batch.keys[lane] = key;
            self.fight.round.put(lane, (waiting >> u32::BITS) as i64);
        }
        batch.rows[batch.count..L::COUNT].fill(0);
        queue.steps.truncate(left);
        longest
    }

    #[inline(always)]
    fn take_turn(&mut self, on: Mask<L>, queue: usize, batch: &mut Batch) {
        let Queue { kind, turn, light, .. } = self.queues[queue];
        self.fight.over = Mask::none(on.lanes());
        self.fight.bring_in(on, kind, light, &batch.rows);
        self.fight.take_turn(
            on & self.fight[HP].gt(0),
            turn,
            Words::from_lanes(on.lanes(), &batch.keys),
        );
        self.fight.put_back(on);
        for lane in self.fight.over.each() {
            let duel = self.fight.duel_in[lane] as usize;
            let Progress { round, turns, .. } = self.progress[duel];
            batch.next[lane] = waiting(self.first_step(duel) + turns as usize, round);
            batch.queues[lane] = ROUND_END as u32;
        }
        self.deal(on, batch);
    }

    /// Queues what each lane does next. Going a queue at a time, no push waits for the one before.
    #[inline(always)]
    fn deal(&mut self, on: Mask<L>, batch: &Batch) {
        let mut left = on.bits();
        while left != 0 {
            let (queue, mut alike) = (batch.queues[left.trailing_zeros() as usize], 0);
            for (first, queues) in (0..L::COUNT).step_by(16).zip(batch.queues.chunks_exact(16)) {
                alike |=
                    u32x16::from_slice(on.token(), queues).simd_eq(queue).to_bitmask() << first;
            }
            alike &= left;
            left &= !alike;
            self.queues[queue as usize].steps.extend((0..alike.count_ones()).map(|_| {
                let lane = alike.trailing_zeros() as usize % MOST_LANES;
                alike &= alike - 1;
                batch.next[lane]
            }));
        }
    }

    #[simd]
    fn play(
        &mut self,
        lanes: L,
        seed: u64,
        duels: &[u64],
        endings: &mut [Ending],
    ) -> Result<(), Outgrown> {
        let mut unbegun = duels.iter().map(|&number| Keyed::new(seed, number)).enumerate();
        for (duel, (place, dice)) in (1..self.progress.len()).zip(&mut unbegun) {
            self.begin_duel(lanes, duel, place, dice);
        }
        let mut batch =
            Batch { count: 0, next: [0; _], queues: [0; _], rows: [0; _], keys: [0; _] };
        while !self.fight.outgrown {
            self.fight.show_ships();
            let queue = self.take_longest(&mut batch);
            let on = Mask::first(lanes, batch.count);
            if batch.count == 0 {
                return Ok(());
            } else if queue != ROUND_END {
                self.take_turn(on, queue, &mut batch);
                continue;
            }
            let duel_in = self.fight.duel_in.map(|duel| duel as usize);
            self.fight.over =
                Col::by_lane(on, |lane| self.fight.ships_left(duel_in[lane]).contains(&0).into())
                    .gt(0);
            let ended = self.fight.end_round(on);
            self.fight.close(ended, |lane, ending| {
                let place = self.progress[duel_in[lane]].place as usize;
                endings[place] = ending;
                duels[place]
            });
            for (lane, (place, dice)) in ended.each().zip(&mut unbegun) {
                self.begin_duel(lanes, duel_in[lane], place, dice);
            }
            for lane in (on & !ended).each() {
                (batch.next[lane], batch.queues[lane]) = self.begin_round(lanes, duel_in[lane]);
            }
            self.deal(on & !ended, &batch);
        }
        Err(Outgrown)
    }
}

impl<L: Lanes, B: Rules> Scheduler for Pool<'_, L, B> {
    fn run(&mut self, seed: u64, duels: &[u64], endings: &mut [Ending]) -> Result<(), Outgrown> {
        self.play(self.fight.lanes, seed, duels, endings)
    }

    fn ledger(&mut self) -> &mut Option<Ledger> {
        &mut self.fight.ledger
    }
}
