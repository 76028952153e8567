//! Writes an [`Explanation`] as duels are fought.

use crate::company::{CHANCES, Fortunes, raise};
use crate::explanation::{Deed, Explanation, Factor, HEATS, add_each};
use crate::outcome::{Ending, Fate, Outcome};
use crate::seating::{Seating, Side};
use crate::words::Word;

/// Every game's first factor.
pub(crate) const FIRED_FIRST: &str = "fired first";

const ROUND_LIMIT: &Fate = &Fate::lost("round limit reached");

pub(crate) struct Ledger {
    explanation: Explanation,
    /// By outcome. A map would cost more than the rest of a duel's counts together.
    endings: [Vec<(&'static Fate, u64)>; 6],
    examples: [Option<u64>; 6],
    /// By kind.
    lines: Vec<Vec<u128>>,
    fortunes: Vec<Fortunes>,
    /// By place among the duels under way: each round at whose end another side, or neither, was behind.
    leads: Vec<Vec<(u32, Option<Side>)>>,
    /// Those of house rules, each with its entry.
    deeds: Vec<(String, Deed)>,
}

impl Ledger {
    pub fn new(seating: &Seating, deeds: &[(String, Deed)]) -> Self {
        let legend = seating.catalog.legend;
        let (counts, factors) =
            (vec![[0; 2]; legend.measures.len()], vec![Factor::default(); legend.factors.len()]);
        let explanation = Explanation { counts, factors, ..Explanation::default() };
        Self {
            explanation,
            endings: Default::default(),
            examples: [None; 6],
            lines: vec![Vec::new(); seating.kinds.len()],
            fortunes: vec![Fortunes::default(); seating.kinds.len()],
            leads: Vec::new(),
            deeds: deeds.to_vec(),
        }
    }

    #[inline]
    pub fn count(&mut self, side: Side, measure: impl Into<usize>, amount: u64) {
        self.explanation.counts[measure.into()][side as usize] += u128::from(amount);
    }

    #[inline]
    pub fn line(&mut self, kind: usize, line: usize, times: u32) {
        let lines = &mut self.lines[kind];
        if line >= lines.len() {
            lines.resize(line + 1, 0);
        }
        lines[line] += u128::from(times);
    }

    #[inline]
    pub fn deed(&mut self, side: Side, deed: usize, amount: u64) {
        self.deeds[deed].1.counts[side as usize] += u128::from(amount);
    }

    /// A ship of this kind is out of the fight.
    #[inline]
    pub fn out(&mut self, kind: usize, fate: &Fate) {
        self.fortunes[kind].lost += u64::from(!fate.fled);
    }

    pub fn fall(&mut self, kind: usize, character: usize) {
        raise(&mut self.fortunes[kind].falls, character, 1);
    }

    #[inline]
    pub fn chance(&mut self, kind: usize, power: usize, chance: usize, times: u32) {
        raise(&mut self.fortunes[kind].chances, CHANCES * power + chance, times.into());
    }

    /// At the end of a round of the duel in some place.
    #[inline]
    pub fn behind(&mut self, place: usize, round: u32, behind: Option<Side>) {
        if place >= self.leads.len() {
            self.leads.resize(place + 1, Vec::new());
        }
        let leads = &mut self.leads[place];
        if leads.last().and_then(|last| last.1) != behind {
            leads.push((round, behind));
        }
    }

    /// For a duel that has ended, in which `first` took the first turn.
    #[inline]
    pub fn swing(&mut self, place: usize, first: Side, Ending { outcome, rounds }: Ending) {
        self.explanation.initiative.count(first as usize, outcome);
        let Some(leads) = self.leads.get_mut(place) else { return };
        if let Some(&(_, Some(behind))) = leads.iter().rfind(|(round, _)| *round <= rounds / 2) {
            self.explanation.behind.count(behind as usize, outcome);
        }
        leads.clear();
    }

    pub fn survivor(&mut self, duel: u64, side: usize, hp: i64, crew: i64) {
        self.explanation.heats[duel as usize % HEATS].hp[side] += u128::from(hp.unsigned_abs());
        let left = &mut self.explanation.survivors[side];
        left.ships += 1;
        left.hp += u128::from(hp.unsigned_abs());
        left.crew += u128::from(crew.unsigned_abs());
    }

    /// `fate` is that of the last ship out, and `deeds` has a bit for each factor of each side.
    pub fn close(&mut self, duel: u64, ending: Ending, fate: &'static Fate, deeds: [u32; 2]) {
        let (outcome, rounds) = (ending.outcome, ending.rounds as usize);
        let fate = if outcome == Outcome::Timeout { ROUND_LIMIT } else { fate };
        let endings = &mut self.endings[outcome as usize];
        match endings.iter_mut().find(|(known, _)| std::ptr::eq(*known, fate)) {
            Some((_, duels)) => *duels += 1,
            None => endings.push((fate, 1)),
        }
        let example = &mut self.examples[outcome as usize];
        *example = Some(example.map_or(duel, |first| first.min(duel)));

        let Explanation { lengths, factors, heats, .. } = &mut self.explanation;
        let heat = &mut heats[duel as usize % HEATS];
        heat.outcomes[outcome as usize] += 1;
        heat.rounds += u128::from(ending.rounds);
        lengths.resize(lengths.len().max(rounds + 1), 0);
        lengths[rounds] += 1;
        let by_one_side = deeds[0] ^ deeds[1];
        let by_the_winner = outcome.winner().map_or(0, |side| by_one_side & deeds[side]);
        for (bit, factor) in factors.iter_mut().enumerate() {
            factor.duels += u64::from(by_one_side >> bit & 1);
            factor.wins += u64::from(by_the_winner >> bit & 1);
        }
    }

    pub fn finish(mut self, seating: &Seating) -> Explanation {
        for ((&outcome, endings), example) in
            Outcome::ALL.iter().zip(self.endings).zip(self.examples)
        {
            for (fate, duels) in endings {
                *self
                    .explanation
                    .endings
                    .entry(outcome)
                    .or_default()
                    .entry(fate.told.into())
                    .or_default() += duels;
            }
            self.explanation.examples.extend(example.map(|duel| (outcome, duel)));
        }
        for (kind, lines) in seating.kinds.iter().zip(&self.lines) {
            let ran = lines.iter().rposition(|&times| times > 0).map_or(0, |last| last + 1);
            let of_policy =
                self.explanation.lines[kind.side as usize].entry(kind.squadron.policy).or_default();
            add_each(of_policy, &lines[..ran], |all, times| *all += times);
        }
        for (kind, fortunes) in seating.kinds.iter().zip(&self.fortunes) {
            self.explanation.fortunes[kind.side as usize]
                .entry(kind.squadron.ship)
                .or_default()
                .merge(fortunes);
        }
        self.deeds
            .into_iter()
            .for_each(|(entry, deed)| self.explanation.house.entry(entry).or_default().push(deed));
        self.explanation
    }
}
