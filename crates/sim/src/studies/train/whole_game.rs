//! Improves a whole game's policies, by training replies in the fights that set its prices until none gains.

use std::collections::{BTreeMap, HashSet};

use seatrial_config::{Faults, Game, Side};
use seatrial_kernel::policy::PolicyLine;

use super::differences::Differences;
use super::mutations::{PolicyText, Position};
use super::reply::{Reply, Role};
use super::trainee::TrainedLine;
use crate::float_order::sort_descending;
use crate::studies::prices::{Prices, PricingOptions, prices};
use crate::{Estimate, Runner};

/// The most times that the ships are priced and then trained.
const MAX_ROUNDS: usize = 4;
/// At an effort of 1, a ship is trained against at most this many others in one round.
const MAX_FOES: usize = 6;
/// How many replies are trained at once. Each holds some hundreds of games.
const CONCURRENT_REPLIES: usize = 8;

/// What has become of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineChangeKind {
    /// The written policy lacks the line.
    Added,
    /// The written policy has the line in another place.
    Moved,
    /// Only the written policy has the line.
    Removed,
}

/// One way in which a trained policy differs from a written one.
#[derive(Clone, Debug)]
pub struct LineChange {
    /// What has become of the line.
    pub kind: LineChangeKind,
    /// The line, as it is typed and in words.
    pub line: PolicyLine,
    /// The lines just before and after it, in the policy that has it.
    pub between: [Option<PolicyLine>; 2],
}

/// A policy that the game is better for.
#[derive(Clone, Debug)]
pub struct TrainedPolicy {
    /// The policy's name.
    pub name: String,
    /// The fleets that it was trained for, with its own first.
    pub fleets: [Side; 2],
    /// The share that it adds to its ship's worth in that fight.
    pub gain: Estimate,
    /// Each of its lines, with what the line is worth.
    pub lines: Vec<TrainedLine>,
    /// Its rule for which enemy gets each shot, and that of the written policy.
    pub targets: [String; 2],
    /// The name of the written policy that is most like it.
    pub nearest: String,
    /// How its lines differ from those of that policy.
    pub changes: Vec<LineChange>,
}

/// The result of the study.
pub struct WholeGameResult {
    /// The game, with the new policies added.
    pub game: Game,
    /// The new policies, each of which gains in some fight although the game has the others.
    pub policies: Vec<TrainedPolicy>,
    /// The fair prices without the new policies, and with them.
    pub prices: [Prices; 2],
    /// How many replies were trained.
    pub trained: usize,
    /// The ships that keep a policy of their own, and so were not trained.
    pub untrained: Vec<Side>,
    /// Whether the search ended because a whole round found no gain, and not at its limit.
    pub is_settled: bool,
}

/// Trains replies until none gains much, and prices the ships again.
pub async fn train_whole_game(
    runner: &Runner,
    written: &Game,
    options: &PricingOptions,
) -> Result<WholeGameResult, Faults> {
    let before = prices(&runner.subtask(0.03), written, options).await;
    let mut training =
        Training { written, game: written.clone(), kept: Vec::new(), seen: HashSet::new() };
    let (mut latest, mut is_settled) = (None, false);
    let max_foes = MAX_FOES * options.effort as usize;
    for round in 0..MAX_ROUNDS {
        let mut roles =
            training.new_roles(runner, latest.as_ref().unwrap_or(&before), round * max_foes);
        // A ship's other roles wait for the next round.
        let has_more = roles.iter().any(|roles| roles.len() > max_foes);
        roles.iter_mut().for_each(|roles| roles.truncate(max_foes));
        training.seen.extend(roles.iter().flatten().map(Role::key));
        if training.round(&runner.subtask(0.55), roles).await? {
            latest = Some(prices(&runner.subtask(0.05), &training.game, options).await);
        } else if !has_more {
            is_settled = true;
            break;
        }
    }

    training
        .drop_superseded(&runner.subtask(0.3).stage("Dropping spare policies", false, 1))
        .await?;
    let Training { game, kept, seen, .. } = training;
    let after = prices(&runner.subtask(0.3), &game, options).await;

    let describe = async |runner: Runner, (at, reply): (usize, &Reply)| {
        describe(
            &game,
            written.catalog().policies.len(),
            at,
            reply,
            reply.lines(&runner, &game).await,
        )
    };
    let stage = runner.stage("Weighing each line", false, kept.len());
    let policies = stage.fan_out(kept.iter().enumerate(), describe).await;
    let ships = options.ships.iter().map(|&ship| written.side_of([ship]));
    let untrained = ships.filter(|ship| runner.policy_set(written, ship) == [None]);
    Ok(WholeGameResult {
        game,
        policies,
        prices: [before, after],
        trained: seen.len(),
        untrained: untrained.collect(),
        is_settled,
    })
}

/// The policies that have been found so far.
struct Training<'a> {
    written: &'a Game,
    /// The written game, with a policy for each of `kept`.
    game: Game,
    kept: Vec<Reply>,
    /// The key of each role that has been trained.
    seen: HashSet<String>,
}

impl Training<'_> {
    /// Lists each ship's roles in the fights that set some prices, except those that are played as they were
    /// when they were last trained. Each list starts about `skipped` foes along.
    fn new_roles(&self, runner: &Runner, fair: &Prices, skipped: usize) -> Vec<Vec<Role>> {
        let (fidelity, effort) = (fair.options.fidelity(), fair.options.effort);
        let mut by_ship = BTreeMap::<_, Vec<_>>::new();
        for (fight, side) in fair.fights.iter().flat_map(|fight| [(fight, 0), (fight, 1)]) {
            let ship = self.game.side_of([fight.ships[side]]);
            if runner.policy_set(&self.game, &ship) != [None] {
                let role = Role { fight: fight.clone(), side, fidelity, effort };
                by_ship.entry(ship.to_string()).or_default().push(role);
            }
        }
        let by_ship = by_ship.into_values().enumerate().map(|(at, mut roles)| {
            let first = (at + skipped) % roles.len();
            roles.rotate_left(first);
            roles.into_iter().filter(|role| !self.seen.contains(&role.key())).collect()
        });
        by_ship.collect()
    }

    /// Trains each ship against one foe, and then against the next, so that later replies can start from
    /// earlier ones. Returns whether any was kept.
    async fn round(&mut self, runner: &Runner, by_ship: Vec<Vec<Role>>) -> Result<bool, Faults> {
        let (kept, foes) = (self.kept.len(), by_ship.iter().map(Vec::len).max().unwrap_or(0));
        for foe in 0..foes {
            let stage =
                runner.subtask(1.0 / (foes - foe) as f64).stage("Training replies", false, 1);
            let roles = Vec::from_iter(by_ship.iter().filter_map(|roles| roles.get(foe)));
            let train = async |runner: Runner, role: &Role| {
                role.train(&runner, &self.game, self.written.catalog().policies.len()).await
            };
            let replies = stage.fan_out_limited(CONCURRENT_REPLIES, roles.into_iter(), train).await;
            let mut replies = Vec::from_iter(replies.into_iter().flatten());
            sort_descending(&mut replies, |reply| reply.gain.value);
            // Several ships often find the same idea, so each must still gain beside those that are kept.
            for reply in replies {
                self.keep_if_it_gains(&stage, reply).await?;
            }
        }
        Ok(self.kept.len() > kept)
    }

    /// Drops each policy that no longer gains beside the others, since a later one often does all that an
    /// earlier one did.
    async fn drop_superseded(&mut self, runner: &Runner) -> Result<(), Faults> {
        let mut dropped = Vec::new();
        for _ in 0..self.kept.len() {
            let reply = self.kept.remove(0);
            self.game = self
                .kept
                .iter()
                .try_fold(self.written.clone(), |game, other| other.policy.added_to(&game))?;
            dropped.extend(self.keep_if_it_gains(&runner.subtask(0.1), reply).await?);
        }
        // A policy may have been dropped in favour of one that was then dropped too.
        for reply in dropped.into_iter().rev() {
            self.keep_if_it_gains(&runner.subtask(0.1), reply).await?;
        }
        Ok(())
    }

    /// Adds a reply to the game if it gains beside the policies that are there, and otherwise returns it.
    async fn keep_if_it_gains(
        &mut self,
        runner: &Runner,
        reply: Reply,
    ) -> Result<Option<Reply>, Faults> {
        let Some(gain) = reply.role.gain(runner, &self.game, &reply.policy).await else {
            return Ok(Some(reply));
        };
        self.game = reply.policy.added_to(&self.game)?;
        self.kept.push(Reply {
            gain,
            role: reply.role.in_written_game(runner, self.written),
            ..reply
        });
        Ok(None)
    }
}

/// Describes the new policy number `at` of a game, whose first policies are `written` ones.
fn describe(
    game: &Game,
    written: usize,
    at: usize,
    reply: &Reply,
    lines: Vec<TrainedLine>,
) -> TrainedPolicy {
    let (texts, policy) = (PolicyText::all_in(game), &reply.policy);
    let nearest = policy.nearest(&texts[..written]);
    let line_at = |policy: usize, (list, at): Position| {
        let lines = game.rules().lines(policy).into_iter();
        lines.filter(|line| line.list as usize == list).nth(at)
    };
    let change = |kind, policy: usize, (list, place): Position| {
        let before = place.checked_sub(1).and_then(|before| line_at(policy, (list, before)));
        let between = [before, line_at(policy, (list, place + 1))];
        Some(LineChange { kind, line: line_at(policy, (list, place))?, between })
    };
    let Differences { mut removed, added } = policy.differences_from(&texts[nearest]);
    let mut changes = Vec::new();
    for position in added {
        let was = removed.iter().position(|&[was, _]| {
            was.0 == position.0 && texts[nearest].line(was) == policy.line(position)
        });
        let kind = was
            .map(|was| removed.remove(was))
            .map_or(LineChangeKind::Added, |_| LineChangeKind::Moved);
        changes.extend(change(kind, written + at, position));
    }
    changes.extend(
        removed.into_iter().filter_map(|[was, _]| change(LineChangeKind::Removed, nearest, was)),
    );
    TrainedPolicy {
        name: game.catalog().policies[written + at].clone(),
        fleets: reply.fleets.clone(),
        gain: reply.gain,
        lines,
        targets: [policy, &texts[nearest]].map(|policy| policy.target.clone()),
        nearest: game.catalog().policies[nearest].clone(),
        changes,
    }
}
