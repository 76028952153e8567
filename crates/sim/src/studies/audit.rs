//! A sensitivity analysis, which shows the rules and the readings of them that matter.

use seatrial_config::{AssumptionSet, Game, Metric, ShipGroup, Side, Variation};
use seatrial_kernel::{Explanation, Outcome};

use super::break_even::BreakEven;
use crate::float_order::sort_descending;
use crate::run::pairing::map_ships;
use crate::run::stopping::Schedule;
use crate::solve::tactics::available_policies;
use crate::stats::Z95;
use crate::{Estimate, PairTable, PairedTally, Pairing, Runner};

const TARGET_MARGIN: f64 = 0.01;
const SCHEDULE: Schedule = Schedule { first: 1_000, looks: 6, max_ship_rounds: 1_500_000 };
/// This many duels show whether a policy brings a variation into play.
const PROBE_DUELS: u64 = 128;
/// Another policy is measured if it seems to move a win rate by this much more than the ships' own policies do.
const MIN_EXTRA_EFFECT: f64 = 0.05;
const MAX_RETRIED: usize = 3;

/// The effect of one variation of a game, in one pairing.
#[derive(Clone, Debug)]
pub struct Trial {
    /// What was changed.
    pub variation: Variation,
    /// The rules that the policies can use and that the rulebook lacks.
    pub assumed: AssumptionSet,
    /// The sides that fought.
    pub sides: [Side; 2],
    /// The sides' policies, in words.
    pub policies: [String; 2],
    /// The duels without the variation, and with it.
    pub paired: PairedTally,
    /// Whether the variation affected anything in any duel. If not, these duels say nothing about it.
    pub exercised: bool,
}

fn win_rate(side: usize) -> Metric {
    Metric::Rate(Outcome::won_by(side))
}

impl Trial {
    /// Returns the change in one side's win rate, with its 95% interval.
    pub fn change(&self, side: usize) -> Option<Estimate> {
        self.exercised.then(|| self.paired.change(win_rate(side), Z95))
    }

    /// Returns the side whose win rate moved more, with its change. A tie goes to side a.
    pub fn largest_change(&self) -> Option<(usize, Estimate)> {
        let [a, b] = [self.change(0)?, self.change(1)?];
        Some(if b.value.abs() > a.value.abs() { (1, b) } else { (0, a) })
    }

    /// Returns the absolute size of the larger change in a win rate.
    pub fn effect_size(&self) -> Option<f64> {
        self.largest_change().map(|(_, change)| change.value.abs())
    }
}

/// Returns the whole fleets nearest to even, once for each pair of ships, with the larger fleet first.
pub fn even_fleets(counts: &PairTable<BreakEven>) -> Vec<[Side; 2]> {
    counts.rows().filter(|found| found.is_weaker_first).filter_map(|found| found.fleets).collect()
}

/// Tries every variation of a game in every fight, and returns the largest change first. A variation is tried
/// again under the policies that make more of it.
pub async fn audit(
    runner: &Runner,
    game: &Game,
    variations: Vec<(Variation, Game)>,
    fights: &[[Side; 2]],
) -> Vec<Trial> {
    let variants =
        Vec::from_iter(variations.into_iter().map(|(variation, game)| Variant { variation, game }));
    let runner = runner.stage("Trying other rules", false, variants.len());
    let seat = async |runner: Runner, [a, b]: &[Side; 2]| runner.pairing(game, [a, b]).await;
    let pairings = runner.subtask(0.05).fan_out(fights, seat).await;
    let try_everywhere = async |runner: Runner, variant: &Variant| {
        let trial = async |runner: Runner, old: &Pairing| variant.trial(&runner, old).await;
        let mut trials = runner.subtask(0.4).fan_out(&pairings, trial).await;
        let usual = trials.iter().filter_map(Trial::effect_size).reduce(f64::max);
        let probe =
            async |runner, sides| most_sensitive(&runner, [game, &variant.game], sides).await;
        let probed = runner.subtask(0.7).fan_out(fights, probe).await;
        let mut probed = Vec::from_iter(probed.into_iter().flatten());
        probed.retain(|&(effect, _)| usual.is_none_or(|usual| effect >= usual + MIN_EXTRA_EFFECT));
        sort_descending(&mut probed, |&(effect, _)| effect);
        let retry = async |runner: Runner, (_, sides): &(_, [Side; 2])| {
            trial(runner.subtask(1.0), &seat(runner.subtask(0.0), sides).await).await
        };
        trials.extend(runner.fan_out(probed.iter().take(MAX_RETRIED), retry).await);
        trials
    };
    let mut trials = runner.fan_out(&variants, try_everywhere).await.concat();
    sort_descending(&mut trials, |trial| trial.effect_size().unwrap_or(-1.0));
    trials
}

/// The game with one variation.
struct Variant {
    variation: Variation,
    game: Game,
}

impl Variant {
    async fn trial(&self, runner: &Runner, old: &Pairing) -> Trial {
        let new = runner.pairing(&self.game, old.sides().each_ref()).await;
        let looks = runner.looks(&[old, &new], SCHEDULE).await;
        let is_precise = |paired: &PairedTally| {
            (0..2).all(|side| paired.change(win_rate(side), Z95).margin() <= TARGET_MARGIN)
        };
        let paired = runner.compare_until([old, &new], &looks, is_precise).await;
        // A variation can act without changing any ending. Then it still shows in the count of some event.
        let events = async |pairing| {
            let mut explanation = Explanation::default();
            runner
                .fight_up_to([pairing], &mut explanation, paired.duels().min(SCHEDULE.first))
                .await;
            explanation.without_idle_rules()
        };
        let exercised =
            paired.differs() || (!paired.identical && events(old).await != events(&new).await);
        Trial {
            variation: self.variation.clone(),
            assumed: old.assumed(),
            sides: old.sides().clone(),
            policies: old.policies(),
            exercised,
            paired,
        }
    }
}

/// Tries each other policy on each side, to find the one under which two games differ most. Returns the
/// change in a win rate, and the sides with that policy. The change in length breaks ties.
async fn most_sensitive(
    runner: &Runner,
    games: [&Game; 2],
    sides: &[Side; 2],
) -> Option<(f64, [Side; 2])> {
    let mut variations = Vec::new();
    for (at, side) in sides.iter().enumerate() {
        for policy in available_policies(games[0], side).into_iter().skip(1) {
            let mut varied = sides.clone();
            varied[at] = map_ships(games[0], side, |part| ShipGroup {
                policy: part.policy.or(policy),
                ..part
            });
            variations.push(varied);
        }
    }
    let probe = async |runner: Runner, sides: [Side; 2]| {
        // Every variant needs the same sample of the game as it is, and finds it in the cache.
        let old = runner.means(&Pairing::pure(games[0], &sides, [None; 2]), PROBE_DUELS).await;
        let new = runner.means(&Pairing::pure(games[1], &sides, [None; 2]), PROBE_DUELS).await;
        let moved = |of| (new.full_sample().metric(of) - old.full_sample().metric(of)).abs();
        let effect = [moved(win_rate(0)).max(moved(win_rate(1))), moved(Metric::MeanRounds)];
        (new != old).then_some((effect, sides))
    };
    let probed = runner.fan_out(variations, probe).await.into_iter().flatten();
    let largest = probed.reduce(|largest, next| if next.0 > largest.0 { next } else { largest });
    largest.map(|([in_win_rate, _], sides)| (in_win_rate, sides))
}
