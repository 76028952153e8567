//! Two sides, seated and ready to fight.

use seatrial_config::{Game, Side};
use seatrial_kernel::dice::{Keyed, Part, Weights};
use seatrial_kernel::{Ending, LogLine, Matchup};

use crate::arenas::Arenas;

/// However many matchups share them, so that memory stays small.
const MOST_IN_A_BATCH: u64 = 1 << 17;

/// How often a side follows each policy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mix {
    /// `None` is each ship's own policy. The parts sum to [`Mix::WHOLE`].
    pub(crate) parts: Vec<(Option<usize>, u32)>,
}

impl Mix {
    pub(crate) const WHOLE: u32 = 1_000;

    /// Always one policy, or with `None`, always each ship's own.
    pub fn only(policy: Option<usize>) -> Self {
        Self { parts: vec![(policy, Self::WHOLE)] }
    }

    /// The share of duels in which the side follows `policy`.
    pub fn weight(&self, policy: Option<usize>) -> f64 {
        let part = self.parts.iter().find(|part| part.0 == policy);
        part.map_or(0.0, |part| f64::from(part.1) / f64::from(Self::WHOLE))
    }
}

/// A fight between two sides. Whichever is named first, they take the same seats and so meet the
/// same dice; results are turned round to match the names.
pub struct Pairing<'g> {
    game: &'g Game,
    sides: [Side; 2],
    mixes: [Mix; 2],
    pub(crate) swapped: bool,
    /// By seat: places in that seat's mix.
    draws: [Weights<usize>; 2],
    /// For each policy of seat a, one for each policy of seat b.
    pub(crate) matchups: Vec<Box<dyn Matchup + 'g>>,
}

impl<'g> Pairing<'g> {
    /// `forbidden` is an order that each side may not give.
    pub fn new(
        game: &'g Game,
        sides: [&Side; 2],
        mixes: [Mix; 2],
        forbidden: [Option<&'static str>; 2],
    ) -> Self {
        let swapped = !sides[0].sits_first(sides[1]);
        let seats = if swapped { [1, 0] } else { [0, 1] };
        let lineups = seats.map(|side| {
            let lineup = |&(policy, _): &_| seatrial_kernel::Lineup {
                forbidden: forbidden[side],
                ..game.lineup(sides[side], policy)
            };
            mixes[side].parts.iter().map(lineup).collect::<Vec<_>>()
        });
        let matchups = lineups[0]
            .iter()
            .flat_map(|a| lineups[1].iter().map(move |b| game.rules().matchup([a, b])))
            .collect();
        let draws =
            seats.map(|side| mixes[side].parts.iter().map(|part| part.1).enumerate().collect());
        Self { game, sides: sides.map(Side::clone), mixes, swapped, draws, matchups }
    }

    /// Side a, then side b.
    pub fn sides(&self) -> &[Side; 2] {
        &self.sides
    }

    /// Each side's mix.
    pub fn mixes(&self) -> &[Mix; 2] {
        &self.mixes
    }

    /// The game that they fight in.
    pub fn game(&self) -> &'g Game {
        self.game
    }

    /// The ships of both sides together.
    pub fn ships(&self) -> u32 {
        self.sides.iter().map(Side::ships).sum()
    }

    /// The policies that some ship of a side may follow, as places in the catalog.
    pub fn fielded(&self, side: usize) -> Vec<usize> {
        let lineups =
            self.mixes[side].parts.iter().map(|part| self.game.lineup(&self.sides[side], part.0));
        let mut policies: Vec<_> =
            lineups.flat_map(|lineup| lineup.squadrons).map(|squadron| squadron.policy).collect();
        policies.sort_unstable();
        policies.dedup();
        policies
    }

    /// Each side's policies in words: `standard`, `ram+standard`, or `kite 60% / ram 40%`.
    pub fn policies(&self) -> [String; 2] {
        [0, 1].map(|side| {
            let Mix { parts } = &self.mixes[side];
            let told = parts.iter().map(|&(policy, weight)| match parts.len() {
                1 => policy_names(self.game, &self.sides[side], policy),
                _ => format!(
                    "{} {}%",
                    policy_names(self.game, &self.sides[side], policy),
                    f64::from(weight) / 10.0
                ),
            });
            told.collect::<Vec<_>>().join(" / ")
        })
    }

    /// Whether every duel of the two is sure to be the same.
    pub fn fights_like(&self, other: &Pairing) -> bool {
        let likeness = |pairing: &Pairing| {
            let weights = pairing
                .mixes
                .each_ref()
                .map(|mix| mix.parts.iter().map(|part| part.1).collect::<Vec<_>>());
            (
                pairing.swapped,
                weights,
                pairing.matchups.iter().map(|matchup| matchup.fingerprint()).collect::<Vec<_>>(),
            )
        };
        likeness(self) == likeness(other)
    }

    /// The matchup that a duel draws.
    #[inline]
    pub(crate) fn draw(&self, seed: u64, duel: u64) -> usize {
        if self.matchups.len() == 1 {
            return 0;
        }
        let [a, b] = [0, 1].map(|seat| {
            let mut dice = Keyed::new(seed, duel).stream(Part::Policy(seat));
            self.draws[seat].roll(&mut dice).unwrap_or(0)
        });
        a * self.draws[1].results().count() + b
    }

    #[inline]
    pub(crate) fn as_named(&self, ending: Ending) -> Ending {
        Ending {
            outcome: if self.swapped { ending.outcome.mirrored() } else { ending.outcome },
            ..ending
        }
    }

    /// Tells one duel: the very one that a tally counts under this number.
    pub fn replay(&self, seed: u64, duel: u64, log: &mut dyn FnMut(LogLine)) -> Ending {
        self.as_named(self.matchups[self.draw(seed, duel)].replay(seed, duel, log))
    }

    /// The policies that each side follows in one duel.
    pub fn policies_in(&self, seed: u64, duel: u64) -> [String; 2] {
        let (drawn, columns) = (self.draw(seed, duel), self.draws[1].results().count());
        [0, 1].map(|side| {
            let part = if (side == 1) == self.swapped { drawn / columns } else { drawn % columns };
            policy_names(self.game, &self.sides[side], self.mixes[side].parts[part].0)
        })
    }

    pub(crate) fn arenas(&self, seed: u64) -> Arenas<'_> {
        Arenas::new(self, seed)
    }

    /// How many duels a thread should take at a time.
    pub(crate) fn batch(&self) -> u64 {
        self.matchups.iter().map(|matchup| matchup.batch() as u64).sum::<u64>().min(MOST_IN_A_BATCH)
    }
}

/// The policies of a side's ships, when those that name none follow `policy`.
pub(crate) fn policy_names(game: &Game, side: &Side, policy: Option<usize>) -> String {
    let mut names = Vec::new();
    for squadron in game.lineup(side, policy).squadrons {
        let name = game.catalog().policies[squadron.policy].as_str();
        if !names.contains(&name) {
            names.push(name);
        }
    }
    names.join("+")
}
