//! Gives the two sides of a fight their policies, under a runner's tactics.

use seatrial_config::{Game, ShipGroup, Side};
use seatrial_kernel::SUBSAMPLES;

use super::equilibrium::{MarginWeight, OracleSettings, PolicyGame, Profile};
use crate::run::pair_table::swapped;
use crate::run::pairing::{Policy, map_ships};
use crate::run::runner::Substream;
use crate::{Mix, Pairing, Runner, Tactics};

/// The search for large fleets starts on a scale model, with about this many ships on the smaller side.
const MODEL_SHIPS: u32 = 12;
/// A margin of victory this wide in the model leaves no doubt about the full fight.
const DECISIVE_MARGIN: f64 = 0.5;
/// With fewer duels than this, wins and losses alone cannot tell policies apart.
const FEW_DUELS: u64 = 256;

/// Lists every policy that a side can be given, with its first ship's own policy first. A side that names a
/// policy for all of its ships has no choice.
pub(crate) fn available_policies(game: &Game, side: &Side) -> Vec<Policy> {
    let Some(free) = side.groups().iter().find(|part| part.policy.is_none()) else {
        return vec![None];
    };
    let own = game.catalog().ships[free.ship].policy;
    let mut policies: Vec<_> = (0..game.catalog().policies.len()).collect();
    // They are sorted by name, so that their order in the game file does not count.
    policies.sort_by_key(|&policy| (policy != own, game.catalog().policies[policy].to_lowercase()));
    policies.into_iter().map(Some).collect()
}

impl Runner {
    /// Returns the policies that a side chooses from under this runner's tactics.
    pub(crate) fn policy_set(&self, game: &Game, side: &Side) -> Vec<Policy> {
        let has_its_own = |part: &ShipGroup| {
            part.policy.is_some() || game.catalog().ships[part.ship].names_policy
        };
        match self.tactics {
            Tactics::Own => vec![None],
            Tactics::Win if side.groups().iter().all(has_its_own) => vec![None],
            Tactics::Win | Tactics::Best => {
                let (mut policies, offered) =
                    (available_policies(game, side), self.offered_policies);
                policies.retain(|policy| policy.zip(offered).is_none_or(|(at, count)| at < count));
                policies
            }
        }
    }

    /// Where only some ships of a side choose a policy, fixes the policies of the others.
    pub(crate) fn fix_own_policies(&self, game: &Game, side: &Side) -> Side {
        if self.tactics != Tactics::Win || self.policy_set(game, side) == [None] {
            return side.clone();
        }
        map_ships(game, side, |part| {
            let ship = &game.catalog().ships[part.ship];
            ShipGroup { policy: part.policy.or(ship.names_policy.then_some(ship.policy)), ..part }
        })
    }

    /// Seats two sides under this runner's budget and tactics. The search for mixes has its own dice and
    /// its own effort, so that the mixes depend only on the game, the sides and the seed.
    pub async fn pairing(&self, game: &Game, requested: [&Side; 2]) -> Pairing {
        self.seat(game, requested, false).await
    }

    /// Does the work of [`Self::pairing`], with a cheaper search for mixes if the pairing `is_rough`.
    pub(crate) async fn seat(&self, game: &Game, requested: [&Side; 2], is_rough: bool) -> Pairing {
        let bought = |side: &Side| self.budget.map_or(side.clone(), |money| game.buy(side, money));
        let sides = requested.map(|side| self.fix_own_policies(game, &bought(side)));
        let sides = sides.each_ref();
        // The search is boxed, so that the many pairings that need none have small futures.
        let search = |sides| Box::pin(self.best_mixes(game, sides, is_rough));
        let mixes = match self.tactics {
            Tactics::Own => [None; 2].map(Mix::pure),
            _ if sides[0].sits_first(sides[1]) => search(sides).await,
            _ => swapped(search(swapped(sides)).await),
        };
        let mut pairing = Pairing::new(game, sides, mixes);
        (pairing.requested, pairing.budget) = (requested.map(Side::clone), self.budget);
        pairing
    }

    async fn best_mixes(&self, game: &Game, sides: [&Side; 2], is_rough: bool) -> [Mix; 2] {
        let (runner, [a, b]) =
            (self.subtask(0.3).substream(Substream::Mixes), sides.map(Side::ship_count));
        let shrunk_by = |scale: u32| {
            let shrink = |part: ShipGroup| ShipGroup {
                count: (part.count + scale / 2).max(scale) / scale,
                ..part
            };
            let sides = sides.map(|side| map_ships(game, side, shrink));
            PolicyGame { runner: runner.subtask(0.5), game, sides }
        };
        let settings = |scale: u32| self.oracle_settings((a + b) / scale, is_rough);
        let mut policies = sides.map(|side| self.policy_set(game, side));
        let (mut profile, mut is_decided) = (Profile::initial(&policies), false);
        if self.fleeing_loses && a + b >= 4 * MODEL_SHIPS {
            let scale = (a.min(b) / MODEL_SHIPS).max(1);
            let model = shrunk_by(scale);
            // A fight of many ships against few cannot shrink. It is seldom close, so a rough search skips it.
            if scale > 1 || !is_rough {
                profile = model.equilibrium(profile, policies, settings(scale)).await;
                policies = profile.shortlist(2, 0.05);
            }
            let means = model.means(&profile.mixes, SUBSAMPLES as u64).await;
            is_decided = means.full_sample().victory_margin.abs() > DECISIVE_MARGIN;
        }
        if !is_decided {
            profile = shrunk_by(1).equilibrium(profile, policies, settings(1)).await;
        }
        // A mirror match is symmetric, so one mix is the best for both sides.
        [0, usize::from(sides[0] != sides[1])].map(|side| profile.mixes[side].clone())
    }

    fn oracle_settings(&self, ships: u32, is_rough: bool) -> OracleSettings {
        // Where fleeing loses, ships are being priced, which takes many searches that must each be cheap.
        let (ship_duels, elimination_z, prune_gap, min_gain) = match self.fleeing_loses {
            true if is_rough => ([64_u64, 256], 2.0, 0.5, 0.01),
            true => ([256, 4_096], 2.0, 0.5, 0.01),
            false => ([1_024, 65_536], 3.0, f64::INFINITY, 0.005),
        };
        let duels =
            ship_duels.map(|all| all.div_ceil(ships.into()).next_multiple_of(SUBSAMPLES as u64));
        let is_noisy = self.fleeing_loses && duels[1] < FEW_DUELS;
        let margin_weight =
            if is_noisy { MarginWeight::Decaying } else { MarginWeight::Fixed(0.0) };
        let indifference = min_gain;
        OracleSettings { duels, elimination_z, indifference, prune_gap, min_gain, margin_weight }
    }
}
