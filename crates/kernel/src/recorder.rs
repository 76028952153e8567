//! Builds an [`Explanation`] as duels are fought.

use crate::counter::{Counter, FIRED_FIRST};
use crate::crew_and_powers::{PowerOutcome, ShipCounts};
use crate::explanation::{Explanation, Factor, HouseCounter, SUBSAMPLES, merge_lists};
use crate::keyword::Keyword;
use crate::outcome::{Ending, Fate, Outcome};
use crate::seating::{Seating, Side};

const ROUND_LIMIT: &Fate = &Fate::lost("round limit reached");

/// What is known so far of one duel that is under way.
#[derive(Clone)]
struct DuelRecord {
    first_to_act: Side,
    /// For each side, a bit for each of the legend's factors that it has done.
    factors: [u32; 2],
    /// The fate of the last ship to go out.
    last_fate: &'static Fate,
    /// Each round at whose end the side that was behind changed, with the side that then was.
    behind: Vec<(u32, Option<Side>)>,
}

impl DuelRecord {
    const NEW: Self = Self {
        first_to_act: Side::A,
        factors: [0; 2],
        last_fate: Fate::UNMANNED,
        behind: Vec::new(),
    };
}

pub(crate) struct Recorder {
    explanation: Explanation,
    /// The duels of each outcome, by fate. A map would cost more than all of a duel's other counts.
    endings: [Vec<(&'static Fate, u64)>; Outcome::ALL.len()],
    /// The lowest-numbered duel of each outcome.
    examples: [Option<u64>; Outcome::ALL.len()],
    /// For each squadron, how often each line of its policy has run.
    policy_lines: Vec<Vec<u128>>,
    /// The counts of each squadron.
    ship_counts: Vec<ShipCounts>,
    /// The house rules' counters, each with its entry in the game file.
    house_counters: Vec<(String, HouseCounter)>,
    /// The record of the duel in each slot.
    duels: Vec<DuelRecord>,
}

impl Recorder {
    pub fn new(seating: &Seating, house_counters: &[(String, HouseCounter)]) -> Self {
        let legend = seating.catalog.legend;
        let counts = vec![[0; 2]; legend.measures.len()];
        let factors = vec![Factor::default(); legend.factors.len()];
        Self {
            explanation: Explanation { counts, factors, ..Explanation::default() },
            endings: Default::default(),
            examples: Default::default(),
            policy_lines: vec![Vec::new(); seating.squadrons.len()],
            ship_counts: vec![ShipCounts::default(); seating.squadrons.len()],
            house_counters: house_counters.to_vec(),
            duels: Vec::new(),
        }
    }

    #[inline]
    pub fn begin_duel(&mut self, slot: usize, first_to_act: Side) {
        if slot >= self.duels.len() {
            self.duels.resize(slot + 1, DuelRecord::NEW);
        }
        let mut behind = std::mem::take(&mut self.duels[slot].behind);
        behind.clear();
        self.duels[slot] = DuelRecord { first_to_act, behind, ..DuelRecord::NEW };
    }

    #[inline]
    pub fn add(&mut self, side: Side, counter: Counter, amount: u64) {
        self.explanation.counts[counter.0][side as usize] += u128::from(amount);
    }

    #[inline]
    pub fn add_for_house_rule(&mut self, side: Side, counter: usize, amount: u64) {
        self.house_counters[counter].1.counts[side as usize] += u128::from(amount);
    }

    #[inline]
    pub fn policy_line(&mut self, squadron: usize, line: usize, times: u32) {
        let lines = &mut self.policy_lines[squadron];
        if line >= lines.len() {
            lines.resize(line + 1, 0);
        }
        lines[line] += u128::from(times);
    }

    #[inline]
    pub fn ship_out(&mut self, slot: usize, squadron: usize, fate: &'static Fate) {
        self.ship_counts[squadron].lost += u64::from(!fate.fled);
        self.duels[slot].last_fate = fate;
    }

    pub fn fall(&mut self, squadron: usize, officer: usize) {
        self.ship_counts[squadron].add_fall(officer);
    }

    #[inline]
    pub fn power(&mut self, squadron: usize, power: usize, outcome: PowerOutcome, times: u32) {
        self.ship_counts[squadron].add_chances(power, outcome, times.into());
    }

    #[inline]
    pub fn factor(&mut self, slot: usize, side: Side, factor: usize) {
        self.duels[slot].factors[side as usize] |= 1 << factor;
    }

    /// Notes that a side has fired first, unless either side has done so already.
    #[inline]
    pub fn shot(&mut self, slot: usize, side: Side) {
        let factors = &mut self.duels[slot].factors;
        factors[side as usize] |= !(factors[0] | factors[1]) & (1 << FIRED_FIRST);
    }

    /// Notes which side, if either, is behind at the end of a round.
    #[inline]
    pub fn behind(&mut self, slot: usize, round: u32, side: Option<Side>) {
        let changes = &mut self.duels[slot].behind;
        if changes.last().and_then(|last| last.1) != side {
            changes.push((round, side));
        }
    }

    /// Counts one ship that the winning `side` of the duel with this `number` has left.
    pub fn survivor(&mut self, number: u64, side: usize, hp: i64, crew: i64) {
        self.explanation.subsamples[number as usize % SUBSAMPLES].hp[side] +=
            u128::from(hp.unsigned_abs());
        let left = &mut self.explanation.survivors[side];
        left.ships += 1;
        left.hp += u128::from(hp.unsigned_abs());
        left.crew += u128::from(crew.unsigned_abs());
    }

    /// Counts a duel in which the enemy got through some of a side's waves.
    pub fn waves_beaten(&mut self, side: Side, waves: usize) {
        let duels = &mut self.explanation.waves_beaten[side as usize];
        duels.resize(duels.len().max(waves + 1), 0);
        duels[waves] += 1;
    }

    pub fn end_duel(&mut self, slot: usize, number: u64, Ending { outcome, rounds }: Ending) {
        let (duel, explanation) = (&self.duels[slot], &mut self.explanation);
        let fate = if outcome == Outcome::Timeout { ROUND_LIMIT } else { duel.last_fate };
        let endings = &mut self.endings[outcome as usize];
        match endings.iter_mut().find(|(known, _)| std::ptr::eq(*known, fate)) {
            Some((_, duels)) => *duels += 1,
            None => endings.push((fate, 1)),
        }
        let example = &mut self.examples[outcome as usize];
        *example = Some(example.map_or(number, |first| first.min(number)));

        let subsample = &mut explanation.subsamples[number as usize % SUBSAMPLES];
        subsample.outcomes[outcome as usize] += 1;
        subsample.rounds += u128::from(rounds);
        explanation.lengths.resize(explanation.lengths.len().max(rounds as usize + 1), 0);
        explanation.lengths[rounds as usize] += 1;

        let by_one_side = duel.factors[0] ^ duel.factors[1];
        let by_the_winner = outcome.winner().map_or(0, |side| by_one_side & duel.factors[side]);
        for (bit, factor) in explanation.factors.iter_mut().enumerate() {
            factor.duels += u64::from(by_one_side >> bit & 1);
            factor.wins += u64::from(by_the_winner >> bit & 1);
        }
        explanation.initiative.count(duel.first_to_act as usize, outcome);
        if let Some(&(_, Some(side))) = duel.behind.iter().rfind(|(round, _)| *round <= rounds / 2)
        {
            explanation.behind.count(side as usize, outcome);
        }
    }

    pub fn finish(self, seating: &Seating) -> Explanation {
        let mut explanation = self.explanation;
        for (&outcome, endings) in Outcome::ALL.iter().zip(self.endings) {
            for (fate, duels) in endings {
                let by_fate = explanation.endings.entry(outcome).or_default();
                *by_fate.entry(fate.description.into()).or_default() += duels;
            }
            explanation
                .examples
                .extend(self.examples[outcome as usize].map(|duel| (outcome, duel)));
        }
        for (index, seated) in seating.squadrons.iter().enumerate() {
            let (side, lines) = (seated.side as usize, &self.policy_lines[index]);
            let ran = lines.iter().rposition(|&times| times > 0).map_or(0, |last| last + 1);
            let of_policy = explanation.lines[side].entry(seated.squadron.policy).or_default();
            merge_lists(of_policy, &lines[..ran], |all, times| *all += times);
            explanation.ship_counts[side]
                .entry(seated.squadron.ship)
                .or_default()
                .merge(&self.ship_counts[index]);
        }
        for (entry, counter) in self.house_counters {
            explanation.house.entry(entry).or_default().push(counter);
        }
        explanation
    }
}
