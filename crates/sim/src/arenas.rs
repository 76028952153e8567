//! One thread's room to fight a pairing in.

use std::ops::Range;

use seatrial_kernel::{Arena, Ending, Explanation, Outcome, Rig};

use crate::Pairing;

/// An arena for each matchup that the pairing's mixes can draw, made when it is first needed.
pub(crate) struct Arenas<'p> {
    pairing: &'p Pairing<'p>,
    seed: u64,
    arenas: Vec<Option<Box<dyn Arena + 'p>>>,
    /// By matchup: the duels of this batch that drew it.
    drawn: Vec<Vec<u64>>,
    endings: Vec<Ending>,
}

impl<'p> Arenas<'p> {
    pub fn new(pairing: &'p Pairing<'p>, seed: u64) -> Self {
        let (arenas, drawn) = pairing.matchups.iter().map(|_| (None, Vec::new())).unzip();
        Self { pairing, seed, arenas, drawn, endings: Vec::new() }
    }

    /// Gives each arena its share of the duels.
    fn deal(&mut self, duels: Range<u64>, mut fight: impl FnMut(&mut dyn Arena, &[u64])) {
        self.drawn.iter_mut().for_each(Vec::clear);
        duels.for_each(|duel| self.drawn[self.pairing.draw(self.seed, duel)].push(duel));
        for ((arena, matchup), duels) in
            self.arenas.iter_mut().zip(&self.pairing.matchups).zip(&self.drawn)
        {
            if !duels.is_empty() {
                fight(
                    arena
                        .get_or_insert_with(|| matchup.arena(duels.len(), Rig::default()))
                        .as_mut(),
                    duels,
                );
            }
        }
    }

    /// How each duel ended, in order.
    pub fn fight(&mut self, duels: Range<u64>) -> &[Ending] {
        let (pairing, seed, first) = (self.pairing, self.seed, duels.start);
        let mut endings = std::mem::take(&mut self.endings);
        endings
            .resize((duels.end - first) as usize, Ending { outcome: Outcome::Timeout, rounds: 0 });
        self.deal(duels, |arena, duels| {
            for (duel, &ending) in duels.iter().zip(arena.fight(seed, duels)) {
                endings[(duel - first) as usize] = pairing.as_named(ending);
            }
        });
        self.endings = endings;
        &self.endings
    }

    /// Explains the duels, in a part for each matchup.
    pub fn explain(&mut self, duels: Range<u64>, mut each: impl FnMut(Explanation)) {
        let (swapped, seed) = (self.pairing.swapped, self.seed);
        self.deal(duels, |arena, duels| {
            let seated = arena.explain(seed, duels);
            each(if swapped { seated.mirrored() } else { seated });
        });
    }
}
