//! Finds each side's best mix of policies for one fight, by the double oracle method.
//!
//! It solves the small game of the policies that are admitted so far. Then each side in turn races all
//! its policies against the other's mix, and the winner is admitted if it gains.

use futures::future::join_all;
use seatrial_config::{Game, Side};

use super::matrix_game::{best_mix, transposed};
use super::race::Race;
use crate::run::pairing::Policy;
use crate::run::sample::Standing;
use crate::run::square::swapped;
use crate::stats::jackknife::Jackknife;
use crate::{Mix, Pairing, Runner};

/// The most best replies that one search looks for.
const MOST_TURNS: usize = 12;
/// How many policies can reach the last round of a race.
const FINALISTS: u64 = 3;
/// A side with this score has nothing to gain from another policy.
const ROUT: f64 = 0.997;

/// The policies that each side can choose from.
pub(crate) type Pools = [Vec<Policy>; 2];

/// How carefully an equilibrium is found.
#[derive(Clone, Copy)]
pub(crate) struct Precision {
    /// The duels of a race's first round, and of its last.
    pub duels: [u64; 2],
    /// A policy leaves a race when it is this many standard errors behind.
    pub beaten: f64,
    /// A policy that is shown to be this far behind takes no part in its side's later races. If an earlier
    /// search showed that, the policy returns when the enemy changes its mix.
    pub hopeless: f64,
    /// A smaller gain is no reason to race on.
    pub indifference: f64,
    /// A smaller gain is no reason to change a policy, or to mix several.
    pub tolerance: f64,
    pub margin_weight: MarginWeight,
}

/// How much the margin of victory counts beside the score.
#[derive(Clone, Copy)]
pub(crate) enum MarginWeight {
    Fixed(f64),
    /// It is 2 after 16 duels, and fades as there come to be enough wins and losses.
    Fading,
}

/// How two sides play a fight.
#[derive(Clone, Debug)]
pub(crate) struct Play {
    pub mixes: [Mix; 2],
    /// Each side's other policies, the best first, each with how far it is shown to be behind the mix.
    rivals: [Vec<(Policy, f64)>; 2],
}

impl Play {
    /// Each side follows the first of its policies, and has tried no other.
    pub fn untried(policies: &Pools) -> Self {
        Self {
            mixes: policies.each_ref().map(|own| Mix::only(own[0])),
            rivals: policies.each_ref().map(|own| own[1..].iter().map(|&one| (one, 0.0)).collect()),
        }
    }

    /// The same mixes, for a fight so different that no rival is known to be behind.
    pub fn reopened(mut self) -> Self {
        self.rivals.iter_mut().flatten().for_each(|rival| rival.1 = 0.0);
        self
    }

    /// The policies of each side's mix, and up to `most` rivals that may be within `gap` of it.
    pub fn shortlist(&self, most: usize, gap: f64) -> Pools {
        [0, 1].map(|side| {
            let close = self.rivals[side].iter().filter(|rival| rival.1 <= gap).take(most);
            self.mixes[side].policies().chain(close.map(|rival| rival.0)).collect()
        })
    }

    /// The same mixes, whose only rivals are the policies that `other` uses.
    pub fn rivalled_by(&self, other: &Self) -> Self {
        let rivals = [0, 1].map(|side| {
            let unused =
                other.mixes[side].policies().filter(|&one| self.mixes[side].weight(one) == 0.0);
            unused.map(|policy| (policy, 0.0)).collect()
        });
        Self { mixes: self.mixes.clone(), rivals }
    }

    /// Whether a policy has been shown to be more than `gap` behind its side's mix.
    pub fn is_behind(&self, side: usize, policy: Policy, gap: f64) -> bool {
        self.rivals[side].iter().any(|rival| rival.0 == policy && rival.1 > gap)
    }

    pub fn mirrored(self) -> Self {
        Self { mixes: swapped(self.mixes), rivals: swapped(self.rivals) }
    }
}

/// The fight of two sides, under any of their policies. All of its duels meet the same dice.
pub(crate) struct PolicyGame<'a> {
    pub runner: Runner,
    pub game: &'a Game,
    pub sides: [Side; 2],
}

impl PolicyGame<'_> {
    /// How side a stands when both sides follow their mixes.
    pub async fn standing(&self, mixes: &[Mix; 2], duels: u64) -> Jackknife<Standing> {
        let cells = mixes[0].policies().flat_map(|a| mixes[1].policies().map(move |b| [a, b]));
        let fight = async |runner: Runner, [a, b]: [Policy; 2]| {
            let pairing = Pairing::pure(self.game, self.sides.each_ref(), [a, b]);
            (mixes[0].weight(a) * mixes[1].weight(b), runner.standing(&pairing, duels).await)
        };
        let cells = self.runner.part(0.05).each(Vec::from_iter(cells).into_iter(), fight).await;
        Jackknife::of(|at| Standing::weighted(cells.iter().map(|cell| (cell.0, cell.1.0[at]))))
    }

    /// Improves on `play` until neither side has a better reply in its pool.
    pub async fn equilibrium(&self, play: Play, pools: Pools, precision: Precision) -> Play {
        let admitted = play.shortlist(0, 0.0);
        DoubleOracle { fight: self, precision, pools, admitted, play }.solve().await
    }
}

struct DoubleOracle<'a> {
    fight: &'a PolicyGame<'a>,
    precision: Precision,
    pools: Pools,
    /// The policies of the small game.
    admitted: Pools,
    play: Play,
}

impl DoubleOracle<'_> {
    /// What one side makes as large as it can, from -1 to 1, when it follows `own` against `theirs`.
    async fn payoff(&self, side: usize, own: &Mix, theirs: &Mix, duels: u64) -> Jackknife {
        let weight = match self.precision.margin_weight {
            MarginWeight::Fixed(weight) => weight,
            MarginWeight::Fading => 32.0 / duels as f64,
        };
        let (mut mixes, sign) = ([own.clone(), theirs.clone()], [1.0, -1.0][side]);
        mixes.rotate_left(side);
        self.fight.standing(&mixes, duels).await.map(|a| sign * a.lead(weight) / (1.0 + weight))
    }

    /// Solves the small game, with so many duels in each of its cells.
    async fn best_mixes(&self, duels: u64) -> [Mix; 2] {
        let [rows, columns] = &self.admitted;
        let cells = rows.iter().flat_map(|&a| columns.iter().map(move |&b| [a, b].map(Mix::only)));
        let cells = cells.map(async |[a, b]| self.payoff(0, &a, &b, duels).await.value());
        let table = Vec::from_iter(join_all(cells).await.chunks(columns.len()).map(Vec::from));
        let mix = |own, table: &[_]| Mix::rounded(own, &best_mix(table, self.precision.tolerance));
        [mix(rows, &table), mix(columns, &transposed(&table))]
    }

    /// Races a side's pool against the other side's mix. Returns any policy that beats the side's own mix,
    /// with the duels that showed it.
    async fn best_reply(&self, side: usize, pool: &[Policy]) -> Option<(Policy, u64)> {
        let Precision { duels, beaten, indifference, tolerance, .. } = self.precision;
        let [held, theirs] = [side, 1 - side].map(|side| &self.play.mixes[side]);
        let payoff =
            async |_: &Runner, own: &Mix, duels| self.payoff(side, own, theirs, duels).await;
        let others = pool.iter().map(|&one| Mix::only(one)).filter(|mix| mix != held);
        let candidates = [held.clone()].into_iter().chain(others).collect();
        let room = FINALISTS * duels[1];
        let race = Race { duels, growth: 4, winners: 1, beaten, indifference, room };
        let (winners, duels) = race.run(&self.fight.runner.part(0.0), candidates, payoff).await;
        let gain = winners[0].1.value() - self.payoff(side, held, theirs, duels).await.value();
        winners[0].0.policies().next().filter(|_| gain > tolerance).map(|policy| (policy, duels))
    }

    /// Ranks the unused policies of a side's pool, from the first round of their race.
    async fn rank_rivals(&mut self, side: usize, pool: &[Policy]) {
        let Precision { duels: [duels, _], beaten, .. } = self.precision;
        let [held, theirs] = [side, 1 - side].map(|side| &self.play.mixes[side]);
        let (bar, mut gaps) = (self.payoff(side, held, theirs, duels).await, Vec::new());
        for &policy in pool.iter().filter(|&&policy| held.weight(policy) == 0.0) {
            let payoff = self.payoff(side, &Mix::only(policy), theirs, duels).await;
            gaps.extend((payoff != bar).then(|| (policy, bar.less(&payoff))));
        }
        gaps.sort_by(|one, other| one.1.value().total_cmp(&other.1.value()));
        // Policies that act alike count as one.
        gaps.dedup_by_key(|(_, gap)| *gap);
        let ranked = gaps.into_iter().map(|(one, gap)| (one, gap.value() - beaten * gap.error()));
        self.play.rivals[side].retain(|(policy, _)| !pool.contains(policy));
        self.play.rivals[side].splice(..0, ranked);
    }

    async fn solve(mut self) -> Play {
        let Precision { duels: [first, last], hopeless, .. } = self.precision;
        // By side: the enemy's mix that it has answered already.
        let (mut answered, start) = ([None, None], self.play.clone());
        for side in (1..=MOST_TURNS).map(|turn| turn % 2) {
            let theirs = self.play.mixes[1 - side].clone();
            let mut pool = self.pools[side].clone();
            pool.retain(|&one| {
                theirs != start.mixes[1 - side] || !start.is_behind(side, one, hopeless)
            });
            if pool.len() < 2 || answered[side].replace(theirs.clone()) == Some(theirs) {
                continue;
            }
            let score = self.fight.standing(&self.play.mixes, first).await.whole().score();
            if [score, -score][side] >= ROUT {
                continue;
            }
            let reply = self.best_reply(side, &pool).await;
            self.rank_rivals(side, &pool).await;
            if let Some((policy, duels)) = reply {
                let is_new = !self.admitted[side].contains(&policy);
                self.admitted[side].extend(is_new.then_some(policy));
                self.play.mixes = self.best_mixes(duels).await;
                // Only a true mix earns more duels.
                if self.play.mixes.iter().any(|mix| mix.policies().count() > 1) {
                    self.play.mixes = self.best_mixes(last).await;
                }
            }
            let (admitted, play) = (&self.admitted[side], &self.play);
            let is_out = |one| pool.contains(&one) && play.is_behind(side, one, hopeless);
            self.pools[side].retain(|&one| admitted.contains(&one) || !is_out(one));
        }
        // A policy that has left the mix is still a rival, and one that has joined it is none.
        for ((mix, rivals), admitted) in
            self.play.mixes.iter().zip(&mut self.play.rivals).zip(self.admitted)
        {
            let unranked =
                admitted.into_iter().filter(|one| rivals.iter().all(|rival| rival.0 != *one));
            rivals.extend(Vec::from_iter(unranked.map(|policy| (policy, 0.0))));
            rivals.retain(|rival| mix.weight(rival.0) == 0.0);
        }
        self.play
    }
}
