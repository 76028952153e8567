//! When to stop fighting: the one loop, and the counts of duels at which it looks.

use crate::run::tally::flight_lost;
use crate::{Count, Effort, Paired, Pairing, Runner, Tally};

const FIRST_LOOK: u64 = 1_000;
const SHIP_ROUNDS: u64 = 20_000_000;

/// The counts at which a run may stop. They are fixed, so a run that stops early is the start of
/// one that does not.
pub(crate) struct Looks {
    pub counts: Vec<u64>,
    /// The most that the question is worth, if there is a most.
    ship_rounds: Option<u64>,
    /// The margin at which it is likely to stop, if that is known.
    aim: Option<f64>,
}

/// Whether a tally has cost as many ship-rounds as one question is worth. It stands in for time,
/// which would differ between machines.
pub(crate) fn is_spent(pairing: &Pairing, tally: &Tally, ship_rounds: u64) -> bool {
    tally.rounds() * u128::from(pairing.ships()) >= ship_rounds.into()
}

impl Looks {
    pub fn at(counts: impl IntoIterator<Item = u64>) -> Self {
        Self { counts: counts.into_iter().collect(), ship_rounds: None, aim: None }
    }

    pub fn within(self, ship_rounds: u64) -> Self {
        Self { ship_rounds: Some(ship_rounds), ..self }
    }

    /// 1,000, 1,500, 2,000, 3,000, 4,000 and so on.
    fn rising(aim: f64) -> Self {
        Self {
            aim: Some(aim),
            ..Self::at((0..60).map(|look| (FIRST_LOOK + FIRST_LOOK / 2 * (look % 2)) << (look / 2)))
        }
    }

    /// A guess at the last look, for the progress bar alone. With no aim, it is the latest possible.
    fn likely_last(&self, pairing: &Pairing, tally: &Tally) -> u64 {
        let duels = tally.duels() as f64;
        let precise = self.aim.map(|aim| {
            if duels == 0.0 { aim.powi(-2) } else { duels * (tally.margin() / aim).powi(2) }
        });
        let each = if duels == 0.0 { 1.0 } else { tally.rounds() as f64 / duels }
            * f64::from(pairing.ships());
        let spent = self.ship_rounds.map(|most| most as f64 / each);
        let needed = precise.into_iter().chain(spent).fold(f64::INFINITY, f64::min);
        let enough = self.counts.iter().find(|&&count| count as f64 >= needed);
        enough.or(self.counts.last()).map_or(1, |&count| count)
    }
}

impl Runner {
    /// Fights on from look to look, until `settled` holds, the question has had what it is worth, or
    /// the looks run out.
    pub(crate) async fn fight_until<const N: usize, C: Count<N>>(
        &self,
        pairings: [&Pairing; N],
        count: &mut C,
        looks: &Looks,
        mut settled: impl FnMut(&C) -> bool,
    ) {
        let (whole, mut tally) = (self.part(1.0), count.tally());
        let first = tally.duels();
        for &duels in looks.counts.iter().filter(|&&duels| duels >= first) {
            let to_come = looks.likely_last(pairings[0], &tally).max(duels) - tally.duels();
            let fraction = (duels - tally.duels()) as f64 / to_come.max(1) as f64;
            whole.part(fraction).extend(pairings, count, duels).await;
            tally = count.tally();
            if settled(count)
                || looks.ship_rounds.is_some_and(|most| is_spent(pairings[0], &tally, most))
            {
                return;
            }
        }
    }

    /// Fights an old and a new pairing on the same dice in that way, and returns their duels as it scores them.
    pub(crate) async fn compare_until(
        &self,
        pairings: [&Pairing; 2],
        looks: &Looks,
        mut settled: impl FnMut(&Paired) -> bool,
    ) -> Paired {
        let judged =
            |raw: &Paired| if self.flight_loses { raw.recounted(flight_lost) } else { *raw };
        let mut paired = Paired::default();
        self.fight_until(pairings, &mut paired, looks, |paired| settled(&judged(paired))).await;
        judged(&paired)
    }

    /// Fights on as the effort says, where [`Effort::Auto`] stops at `enough`, which is likely to
    /// come at the margin `aim`.
    pub(crate) async fn sharpen(
        &self,
        pairing: &Pairing,
        count: &mut impl Count<1>,
        aim: f64,
        enough: impl Fn(&Tally) -> bool,
    ) {
        let looks = match self.effort {
            Effort::Duels(duels) => Looks::at([duels]),
            Effort::Precision(margin) => Looks::rising(margin),
            Effort::Auto => Looks::rising(aim).within(SHIP_ROUNDS),
        };
        let settled = |tally: Tally| match self.effort {
            Effort::Precision(margin) => tally.is_precise(margin),
            _ => enough(&tally),
        };
        self.fight_until([pairing], count, &looks, |count| settled(count.tally())).await;
    }

    /// Fights a pairing for as long as the effort says. On [`Effort::Auto`], that is until both win
    /// rates are known within half a point, or a very large fight has had its share of time.
    pub async fn count<C: Count<1> + Default>(&self, pairing: &Pairing) -> C {
        const USUAL: f64 = 0.005;
        let mut count = C::default();
        self.sharpen(pairing, &mut count, USUAL, |tally| tally.is_precise(USUAL)).await;
        count
    }

    /// The looks of a study that gives verdicts: the one count that the user's effort sets for these
    /// pairings, or else the study's `own`.
    pub(crate) async fn looks_or(
        &self,
        pairings: &[&Pairing],
        own: impl Iterator<Item = u64>,
    ) -> Looks {
        match self.effort {
            Effort::Auto => Looks::at(own),
            Effort::Duels(duels) => Looks::at([duels]),
            Effort::Precision(_) => {
                let duels = async |runner: Self, pairing: &&Pairing| {
                    runner.count::<Tally>(pairing).await.duels()
                };
                Looks::at(self.part(0.5).each(pairings.iter(), duels).await.into_iter().max())
            }
        }
    }

    /// The same, where its own double from about `first`, which starts lower for large fleets.
    pub(crate) async fn verdict_looks(
        &self,
        pairings: &[&Pairing],
        first: u64,
        looks: u32,
    ) -> Looks {
        let first = (20 * first / u64::from(pairings[0].ships())).clamp(first / 20, first);
        self.looks_or(pairings, (0..looks).map(|look| first << look)).await
    }
}
