//! Sequential testing: fights more duels until a test is settled, and looks only at fixed numbers of duels.

use crate::run::tally::fleeing_as_loss;
use crate::{Accumulator, Effort, PairedTally, Pairing, Runner, Tally};

const FIRST_LOOK: u64 = 1_000;
const MAX_SHIP_ROUNDS: u64 = 20_000_000;

/// The interim looks of a sequential test. They come at fixed numbers of duels, so a run that stops early
/// is a prefix of one that does not.
pub(crate) struct Looks {
    pub duels: Vec<u64>,
    /// The test also stops once it has cost this much. See [`has_cost`].
    max_ship_rounds: Option<u64>,
    /// The margin of error at which the test is likely to stop. Only the progress bar uses it.
    likely_margin: Option<f64>,
}

/// A study's default looks. Each has twice the duels of the one before.
pub(crate) struct Schedule {
    /// The duels at the first look. A fight of over 20 ships starts with fewer.
    pub first: u64,
    pub looks: u32,
    pub max_ship_rounds: u64,
}

/// Whether a tally has cost this many ships times rounds. That stands in for time, which differs by machine.
pub(crate) fn has_cost(pairing: &Pairing, tally: &Tally, ship_rounds: u64) -> bool {
    tally.rounds * u128::from(pairing.ships()) >= ship_rounds.into()
}

impl Looks {
    pub fn at(duels: impl IntoIterator<Item = u64>) -> Self {
        Self { duels: duels.into_iter().collect(), max_ship_rounds: None, likely_margin: None }
    }

    /// Looks at 1,000, 1,500, 2,000, 3,000, 4,000 duels and so on.
    fn geometric(likely_margin: f64, max_ship_rounds: Option<u64>) -> Self {
        let duels = (0..60).map(|look| (FIRST_LOOK + FIRST_LOOK / 2 * (look % 2)) << (look / 2));
        Self { likely_margin: Some(likely_margin), max_ship_rounds, ..Self::at(duels) }
    }

    /// Predicts the duels at the last look, for the progress bar. With no evidence, it predicts the most.
    fn likely_last(&self, pairing: &Pairing, tally: &Tally) -> u64 {
        let duels = tally.duels() as f64;
        let until_precise = self.likely_margin.map(|margin| {
            if duels == 0.0 { margin.powi(-2) } else { duels * (tally.margin() / margin).powi(2) }
        });
        let rounds = if duels == 0.0 { 1.0 } else { tally.rounds as f64 / duels };
        let until_capped =
            self.max_ship_rounds.map(|cap| cap as f64 / (rounds * f64::from(pairing.ships())));
        let needed = until_precise.into_iter().chain(until_capped).fold(f64::INFINITY, f64::min);
        let enough = self.duels.iter().find(|&&look| look as f64 >= needed);
        enough.or(self.duels.last()).map_or(1, |&look| look)
    }
}

impl Runner {
    /// Adds duels to `counts` from look to look, until `is_settled` holds, the cost reaches its cap, or the
    /// looks run out.
    pub(crate) async fn fight_until<const N: usize, A: Accumulator<N>>(
        &self,
        pairings: [&Pairing; N],
        counts: &mut A,
        looks: &Looks,
        mut is_settled: impl FnMut(&A) -> bool,
    ) {
        let (task, mut tally) = (self.subtask(1.0), counts.tally());
        let first = tally.duels();
        for &duels in looks.duels.iter().filter(|&&duels| duels >= first) {
            let to_come = looks.likely_last(pairings[0], &tally).max(duels) - tally.duels();
            let fraction = (duels - tally.duels()) as f64 / to_come.max(1) as f64;
            task.subtask(fraction).fight_up_to(pairings, counts, duels).await;
            tally = counts.tally();
            let is_capped =
                looks.max_ship_rounds.is_some_and(|cap| has_cost(pairings[0], &tally, cap));
            if is_settled(counts) || is_capped {
                return;
            }
        }
    }

    /// Runs [`Self::fight_until`] on an old and a new pairing with common random numbers. The outcomes are
    /// counted as [`Self::judged`] counts them.
    pub(crate) async fn compare_until(
        &self,
        pairings: [&Pairing; 2],
        looks: &Looks,
        mut is_settled: impl FnMut(&PairedTally) -> bool,
    ) -> PairedTally {
        let judged = |raw: PairedTally| {
            if self.fleeing_loses { raw.map_outcomes(fleeing_as_loss) } else { raw }
        };
        let mut paired = PairedTally::default();
        self.fight_until(pairings, &mut paired, looks, |paired| is_settled(&judged(*paired))).await;
        judged(paired)
    }

    /// Adds duels to `counts` for as long as the effort says. [`Effort::Auto`] stops once `is_enough`
    /// holds, which is expected at a margin of error of `likely_margin`.
    pub(crate) async fn fight_to_effort(
        &self,
        pairing: &Pairing,
        counts: &mut impl Accumulator<1>,
        likely_margin: f64,
        is_enough: impl Fn(&Tally) -> bool,
    ) {
        let looks = match self.effort {
            Effort::Duels(duels) => Looks::at([duels]),
            Effort::Precision(margin) => Looks::geometric(margin, None),
            Effort::Auto => Looks::geometric(likely_margin, Some(MAX_SHIP_ROUNDS)),
        };
        let is_settled = |tally: Tally| match self.effort {
            Effort::Precision(margin) => tally.margin() <= margin,
            _ => is_enough(&tally),
        };
        self.fight_until([pairing], counts, &looks, |counts| is_settled(counts.tally())).await;
    }

    /// Fights a pairing for as long as the effort says. [`Effort::Auto`] stops when both win rates are
    /// known within half a point, or when a very large fight reaches the cap on its cost.
    pub async fn fight<A: Accumulator<1> + Default>(&self, pairing: &Pairing) -> A {
        const MARGIN: f64 = 0.005;
        let mut counts = A::default();
        self.fight_to_effort(pairing, &mut counts, MARGIN, |tally| tally.margin() <= MARGIN).await;
        counts
    }

    /// Returns the duels of the single look that the user's effort sets, or `None` for [`Effort::Auto`].
    pub(crate) async fn fixed_look(&self, pairings: &[&Pairing]) -> Option<u64> {
        let needed =
            async |runner: Self, pairing: &&Pairing| runner.fight::<Tally>(pairing).await.duels();
        match self.effort {
            Effort::Auto => None,
            Effort::Duels(duels) => Some(duels),
            Effort::Precision(_) => {
                self.subtask(0.5).fan_out(pairings, needed).await.into_iter().max()
            }
        }
    }

    /// Returns the user's fixed look, or else the looks of a study's `schedule`.
    pub(crate) async fn looks(&self, pairings: &[&Pairing], schedule: Schedule) -> Looks {
        let Schedule { first, looks, max_ship_rounds } = schedule;
        let first = (20 * first / u64::from(pairings[0].ships())).clamp(first / 20, first);
        let doubling = Vec::from_iter((0..looks).map(|look| first << look));
        let duels = self.fixed_look(pairings).await.map_or(doubling, |duels| vec![duels]);
        Looks { duels, max_ship_rounds: Some(max_ship_rounds), likely_margin: None }
    }
}
