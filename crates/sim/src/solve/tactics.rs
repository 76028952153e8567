//! Gives the two sides of a fight their policies, under a runner's tactics.

use seatrial_config::{Game, Part, Side};
use seatrial_kernel::HEATS;

use super::equilibrium::{MarginWeight, Play, PolicyGame, Precision};
use crate::run::pairing::Policy;
use crate::run::runner::Branch;
use crate::run::square::swapped;
use crate::{Mix, Pairing, Runner, Tactics};

/// The search for a fight of large fleets starts on a model of it, with about this many ships on the smaller side.
const MODEL_SHIPS: u32 = 12;
/// A margin of victory this wide in a model leaves no doubt about the fight itself.
const CRUSHING: f64 = 0.5;
/// With fewer duels than this, wins and losses alone cannot tell policies apart.
const FEW_DUELS: u64 = 256;
/// A race's first round and its last have this many duels, divided by the ships in the fight. The searches
/// are for `--tactics best`, for a fight in which a flight loses, and for a first look at such a fight.
const SHIP_DUELS: [[u64; 2]; 3] = [[1_024, 65_536], [256, 4_096], [64, 256]];

/// Every policy that a side can be given, its first ship's own first. A side that names a policy for
/// all its ships has no choice.
pub(crate) fn choices(game: &Game, side: &Side) -> Vec<Policy> {
    let Some(free) = side.parts().iter().find(|part| part.policy.is_none()) else {
        return vec![None];
    };
    let own = game.catalog().ships[free.ship].policy;
    let mut policies: Vec<_> = (0..game.catalog().policies.len()).collect();
    // By name, so that the order of the game file does not count.
    policies.sort_by_key(|&policy| (policy != own, game.catalog().policies[policy].to_lowercase()));
    policies.into_iter().map(Some).collect()
}

impl Runner {
    /// The policies that a side chooses from under this runner's tactics.
    pub(crate) fn pool(&self, game: &Game, side: &Side) -> Vec<Policy> {
        let has_its_own =
            |part: &Part| part.policy.is_some() || game.catalog().ships[part.ship].names_policy;
        match self.tactics {
            Tactics::Own => vec![None],
            Tactics::Win if side.parts().iter().all(has_its_own) => vec![None],
            Tactics::Win | Tactics::Best => choices(game, side),
        }
    }

    /// A side as it fights. Where only some of its ships choose a policy, it names those of the others.
    pub(crate) fn fielded(&self, game: &Game, side: &Side) -> Side {
        if self.tactics != Tactics::Win || self.pool(game, side) == [None] {
            return side.clone();
        }
        game.side_of(side.parts().iter().map(|&part| {
            let ship = &game.catalog().ships[part.ship];
            Part { policy: part.policy.or(ship.names_policy.then_some(ship.policy)), ..part }
        }))
    }

    /// Seats two sides under this runner's budget and tactics. The search for mixes has its own dice
    /// and its own effort, so that the mixes depend only on the game, the sides and the seed.
    pub async fn pairing(&self, game: &Game, asked: [&Side; 2]) -> Pairing {
        self.seat(game, asked, false).await
    }

    /// The same, with a cheaper search for mixes if the pairing is only for a `first_look`.
    pub(crate) async fn seat(&self, game: &Game, asked: [&Side; 2], first_look: bool) -> Pairing {
        let bought = |side: &Side| self.budget.map_or(side.clone(), |money| game.buy(side, money));
        let sides = asked.map(|side| self.fielded(game, &bought(side)));
        let sides = sides.each_ref();
        // The search is boxed, so that the many pairings that need none stay small.
        let search = |sides| Box::pin(self.best_mixes(game, sides, first_look));
        let mixes = match self.tactics {
            Tactics::Own => [None; 2].map(Mix::only),
            _ if sides[0].sits_first(sides[1]) => search(sides).await,
            _ => swapped(search(swapped(sides)).await),
        };
        let mut pairing = Pairing::new(game, sides, mixes);
        (pairing.asked, pairing.budget) = (asked.map(Side::clone), self.budget);
        pairing
    }

    async fn best_mixes(&self, game: &Game, sides: [&Side; 2], first_look: bool) -> [Mix; 2] {
        let (runner, [a, b]) = (self.part(0.3).branch(Branch::Mixes), sides.map(Side::ships));
        let shrunk_by = |scale: u32| {
            let shrunk =
                |&part: &Part| Part { count: (part.count + scale / 2).max(scale) / scale, ..part };
            let sides = sides.map(|side| game.side_of(side.parts().iter().map(shrunk)));
            PolicyGame { runner: runner.part(0.5), game, sides }
        };
        let mut pools = sides.map(|side| self.pool(game, side));
        let (mut play, mut is_settled) = (Play::untried(&pools), false);
        if self.flight_loses && a + b >= 4 * MODEL_SHIPS {
            let scale = (a.min(b) / MODEL_SHIPS).max(1);
            let model = shrunk_by(scale);
            // A fight of many ships against few cannot shrink. It is seldom close, so a first look skips its search.
            if scale > 1 || !first_look {
                play = model
                    .equilibrium(play, pools, self.precision((a + b) / scale, first_look))
                    .await;
                pools = play.shortlist(2, 0.05);
            }
            is_settled =
                model.standing(&play.mixes, HEATS as u64).await.whole().margin.abs() > CRUSHING;
        }
        if !is_settled {
            play = shrunk_by(1).equilibrium(play, pools, self.precision(a + b, first_look)).await;
        }
        // A mirror match is even, so one mix is the best for both sides.
        [0, usize::from(sides[0] != sides[1])].map(|side| play.mixes[side].clone())
    }

    fn precision(&self, ships: u32, first_look: bool) -> Precision {
        let ship_duels =
            SHIP_DUELS[if self.flight_loses { 1 + usize::from(first_look) } else { 0 }];
        let duels = ship_duels.map(|all| all.div_ceil(ships.into()).next_multiple_of(HEATS as u64));
        let margin_weight = MarginWeight::Fixed(0.0);
        let rough = Precision {
            duels,
            beaten: 2.0,
            hopeless: 0.5,
            indifference: 0.01,
            tolerance: 0.01,
            margin_weight,
        };
        match self.flight_loses {
            true if duels[1] < FEW_DUELS => {
                Precision { margin_weight: MarginWeight::Fading, ..rough }
            }
            true => rough,
            false => Precision {
                beaten: 3.0,
                hopeless: f64::INFINITY,
                indifference: 0.005,
                tolerance: 0.005,
                ..rough
            },
        }
    }
}
