//! What one more point, gun or part is worth.

use seatrial_config::{Assumed, Edit, Game, Part, Step};

use super::prices::Prices;
use crate::solve::curve::Curve;
use crate::solve::fleets::Fleets;
use crate::solve::level::{Guess, NoCount};
use crate::solve::level_search::{Care, Criterion, LevelSearch};
use crate::stats::Z95;
use crate::{Effort, Estimate, Pairing, Runner};

const MOST_FOES: usize = 5;
/// The weaker side has at least this many ships, so that one more is a small step.
const FINE: f64 = 10.0;
const MOST_WEAKER: f64 = 250.0;
/// A step that leaves no level within the limit on ships counts as moving it by at most this factor.
const LARGEST_BOUND: f64 = 4.0;
/// After a step that moves the log of the level by this much, both sides try every policy again.
const LARGE_STEP: f64 = 0.12;
/// The ends of a plateau that is wider than this factor are found only roughly.
const WIDE_PLATEAU: f64 = 2.5;
/// Where duels last this share of the round limit on average, many of them time out.
const NEAR_THE_LIMIT: f64 = 0.7;
/// The ship-rounds of a gain's first measure. Each later one has three times as many as the last.
const SHIP_ROUNDS: f64 = 16_000.0;
const MOST_MEASURES: i32 = 5;
/// A share is sharp when its interval is within this many points, or within this part of the share.
const SHARP: [f64; 2] = [0.0095, 0.14];
/// The standard error that the choice of policies adds to the log of a gain: a part of that log, and a fixed
/// amount if the step changes the policies, or if many duels time out. Both are calibrated.
const POLICY_ERROR: [f64; 2] = [0.05, 0.005];

/// What one step does for one ship.
#[derive(Clone, Debug)]
pub struct Upgrade {
    /// One of the ship.
    pub ship: Part,
    /// The step.
    pub step: Step,
    /// The share of the ship's fighting worth that it adds. A gain within the noise is 0.
    pub share: Estimate,
    /// Whether some foe was so outmatched that the share is only a bound. Its interval is then open at that end.
    pub is_bound: bool,
    /// The foe against which it adds least, and most, each with its share.
    pub by_foe: [(Part, f64); 2],
    /// What it adds to the ship's price.
    pub cost: i128,
    /// And to its `other_worth`.
    pub other_worth: f64,
}

/// What the study found.
#[derive(Clone, Debug, Default)]
pub struct Upgrades {
    /// By ship, and then by step.
    pub upgrades: Vec<Upgrade>,
    /// The ships that draw level with no foe.
    pub unmatched: Vec<Part>,
    /// What the policies bring in.
    pub assumed: Assumed,
}

/// The fight of a ship against one foe, in which a fixed number of the stronger meets a fleet of the weaker.
struct Contest<'a> {
    foe: Part,
    /// The side that the ship is on: 0 if it is the weaker.
    side: usize,
    /// The search in the game as it is. Every step meets the same dice.
    search: LevelSearch<'a>,
    /// Where the two ships draw level in that game.
    level: Guess,
}

/// What a step adds in one contest.
struct Gain<'a> {
    contest: &'a Contest<'a>,
    /// The log of how many times its old worth the ship has.
    log: f64,
    /// How far its 95% interval reaches for the dice alone, and with all else that a seed can change.
    margins: [f64; 2],
    /// Where the ship draws level after the step. If it does not, the gain is only a bound.
    level: Result<Guess, NoCount>,
    /// How many times it has been measured.
    measures: i32,
}

impl<'a> Contest<'a> {
    /// `ships` are the ship, its copy in `game` that takes the steps, and the foe. `None` if no fleets draw level.
    async fn new(
        runner: Runner,
        game: &'a Game,
        prices: &Prices,
        ships: [Part; 3],
    ) -> Option<Self> {
        let ([ship, copy, foe], care) = (ships, prices.market.care());
        let is_theirs = |curve: &&Curve| [[ship, foe], [foe, ship]].contains(&curve.ships);
        let curve = match prices.curves.once().iter().find(is_theirs) {
            Some(curve) => curve.clone(),
            None => Curve::new(&runner.part(0.2), &prices.game, [ship, foe], care).await,
        };
        let (count, price) =
            (curve.single().ok()?.guess.count, game.cost(&game.side_of([curve.ships[1]])));
        let bought = prices.market.budget.and_then(|money| money.checked_div(price)).unwrap_or(0);
        let foes = (FINE / count).ceil().max(bought as f64).min(MOST_WEAKER / count).max(1.0);

        let (side, mut ships) = (usize::from(curve.ships[0] != ship), curve.ships);
        ships[side] = copy;
        let search = LevelSearch {
            runner: curve.search(&runner, foes as u32, care).runner,
            fleets: Fleets { game, ships, foes: foes as u32 },
            criterion: Criterion::Lead,
            care: Care { ship_rounds: SHIP_ROUNDS * f64::from(care.effort), ..care },
        };
        let level = search.search(&curve.nearest(foes)?.1.guess).await.ok()?;
        Some(Self { foe, side, search, level: Guess { plateau: None, ..level } })
    }

    fn search_in<'g>(&self, runner: &Runner, game: &'g Game) -> LevelSearch<'g> {
        let LevelSearch { fleets: Fleets { ships, foes, .. }, criterion, care, .. } = self.search;
        let runner = runner.part(0.3).with_seed(self.search.runner.seed());
        LevelSearch { runner, fleets: Fleets { game, ships, foes }, criterion, care }
    }

    /// Measures what the ship gains in `game`, where it has taken a step. `None` if the step leaves a stalemate.
    async fn gain(&self, runner: Runner, game: &Game) -> Option<Gain<'_>> {
        let mut start = self.search_in(&runner, game).adapt(self.side, self.level.clone()).await;
        // A measure would follow ships that the step has disarmed all the way to the limit on ships.
        let [weaker, stronger] = self.search.fleets.ships.map(|part| part.ship);
        let is_disarmed = |game: &Game| {
            game.rules().cannot_hurt(weaker, stronger) || game.rules().cannot_hurt(stronger, weaker)
        };
        if is_disarmed(game) == is_disarmed(self.search.fleets.game) {
            match self.measure(&runner, game, Ok(start), 1).await? {
                gain if gain.log.abs() <= LARGE_STEP => return Some(gain),
                gain => start = gain.level.unwrap_or(self.level.clone()),
            }
        }
        let start = Guess { play: start.play.reopened(), ..start };
        self.measure(&runner, game, self.search_in(&runner, game).search(&start).await, 1).await
    }

    /// Takes the `nth` measure of a gain, from about where the ship draws level in `game`.
    async fn measure(
        &self,
        runner: &Runner,
        game: &Game,
        level: Result<Guess, NoCount>,
        nth: i32,
    ) -> Option<Gain<'_>> {
        let duels = self.search.duels(&self.level, 3.0_f64.powi(nth - 1));
        // Both games choose between the policies of either, so that neither gains by a luckier search.
        let measure = async |game, own: &Guess, other: &Guess| {
            let own = Guess { play: own.play.rivalled_by(&other.play), plateau: None, ..*own };
            self.search_in(runner, game).measure(&own, duels).await
        };
        let stepped = level.as_ref().unwrap_or(&self.level);
        let old = measure(self.search.fleets.game, &self.level, stepped).await.ok()?;
        let new = match &level {
            Ok(level) => measure(game, level, &self.level).await,
            Err(why) => Err(*why),
        };
        let (shift, unseen) = match &new {
            Ok(new) => {
                (new.log.less(&old.log).estimate(), unseen_margin(game, &old.guess, &new.guess))
            }
            Err(NoCount::OutOfReach(side) | NoCount::Harmless(side)) => {
                let fleets = &self.search.fleets;
                let to_end = fleets.count_at(fleets.ends()[1 - side]) / old.guess.count;
                (
                    Estimate::around(
                        libm::log(to_end.clamp(1.0 / LARGEST_BOUND, LARGEST_BOUND)),
                        0.0,
                    ),
                    0.0,
                )
            }
            Err(_) => return None,
        };
        let unseen = libm::hypot(unseen, Z95 * POLICY_ERROR[0] * shift.value);
        Some(Gain {
            contest: self,
            log: [-1.0, 1.0][self.side] * shift.value,
            margins: [shift.margin(), libm::hypot(shift.margin(), unseen)],
            level: level.and_then(|level| Ok(Guess { count: new?.guess.count, ..level })),
            measures: nth,
        })
    }
}

/// What doubt about the policies adds to the margin of a gain, or a wide plateau whose ends move by different amounts.
fn unseen_margin(game: &Game, old: &Guess, new: &Guess) -> f64 {
    let width = |guess: &Guess| guess.plateau.as_ref().map(|[low, high]| high.0 / low.0);
    let widths = width(old).zip(width(new)).filter(|(old, _)| *old > WIDE_PLATEAU);
    let stretch = widths.map_or(0.0, |(old, new)| libm::log(new / old) / 2.0);
    let may_stall = old.rounds > NEAR_THE_LIMIT * f64::from(game.catalog().round_limit);
    let is_in_doubt = may_stall || old.play.mixes != new.play.mixes;
    libm::hypot(stretch, Z95 * POLICY_ERROR[1] * f64::from(is_in_doubt))
}

/// Some of `roster`, evenly spread.
fn foes(roster: &[Part]) -> Vec<Part> {
    let count = roster.len().min(MOST_FOES);
    (0..count).map(|at| roster[at * (roster.len() - 1) / (count - 1).max(1)]).collect()
}

/// Measures some gains again until their geometric mean is sharp, and returns that as a share.
async fn mean_share(runner: &Runner, game: &Game, gains: &mut [Gain<'_>]) -> Estimate {
    loop {
        // The gains have dice of their own, so their errors add in squares.
        let margin = gains.iter().map(|gain| gain.margins[1].powi(2)).sum::<f64>().sqrt();
        let sum = Estimate::around(gains.iter().map(|gain| gain.log).sum(), margin);
        let share = sum.map(|sum| libm::expm1(sum / gains.len() as f64));
        let is_sharp = share.margin() <= SHARP[0].max(SHARP[1] * share.value.abs());
        // More duels go to the gain whose error is the cheapest to cut.
        let promise = |gain: &Gain| gain.margins[0].powi(2) / 3.0_f64.powi(gain.measures);
        let is_noisy = |gain: &Gain| gain.margins[0] > gain.margins[1] / 3.0;
        let open = gains.iter_mut().filter(|gain| gain.measures < MOST_MEASURES && is_noisy(gain));
        let next = open.max_by(|one, other| promise(one).total_cmp(&promise(other)));
        let Some(gain) = next.filter(|_| !is_sharp && runner.effort == Effort::Auto) else {
            return share;
        };
        match gain.contest.measure(runner, game, gain.level.clone(), gain.measures + 1).await {
            Some(sharper) => *gain = sharper,
            None => gain.measures = MOST_MEASURES,
        }
    }
}

/// Weighs each of `steps` that one ship can take. `None` if it draws level with none of its `foes`.
async fn of_one(
    runner: Runner,
    prices: &Prices,
    ship: Part,
    foes: &[Part],
    steps: &[Step],
) -> Option<(Vec<Upgrade>, Assumed)> {
    // A copy takes the steps, so that the ship itself can be among its foes.
    let (name, ships) = (prices.game.spare_name("ships", "trial"), &prices.game.catalog().ships);
    let plain =
        prices.game.edit([Edit::new(["ships", &name, "base"], &*ships[ship.ship].name)]).ok()?;
    let copy = Part { ship: ships.len(), ..ship };
    let start = async |runner, &foe| Contest::new(runner, &plain, prices, [ship, copy, foe]).await;
    let contests = runner.part(0.1).each(foes.iter(), start).await;
    let contests =
        Some(Vec::from_iter(contests.into_iter().flatten())).filter(|all| !all.is_empty())?;

    let keys = |game: &Game| game.fitted().at("ships").at(&name).to_string();
    let upgrade = async |runner: Runner, step: &Step| {
        let game = step.taken(&plain, copy.ship).ok().filter(|game| keys(game) != keys(&plain))?;
        let gain = async |runner, contest| Contest::gain(contest, runner, &game).await;
        let gains = runner.part(0.6).each(contests.iter(), gain).await;
        let mut gains = Vec::from_iter(gains.into_iter().flatten());
        let mut share = mean_share(&runner, &game, &mut gains).await.or_nothing();
        for bound in gains.iter().filter(|gain| gain.level.is_err()) {
            if bound.log > 0.0 { share.high = f64::INFINITY } else { share.low = -1.0 }
        }
        gains.sort_by(|one, other| one.log.total_cmp(&other.log));
        let [old, new] = [&plain, &game].map(|game| &game.catalog().ships[copy.ship]);
        Some(Upgrade {
            ship,
            step: step.clone(),
            share,
            is_bound: gains.iter().any(|gain| gain.level.is_err()),
            by_foe: [gains.first()?, gains.last()?]
                .map(|gain| (gain.contest.foe, libm::expm1(gain.log))),
            cost: i128::from(new.cost) - i128::from(old.cost),
            other_worth: new.other_worth as f64 - old.other_worth as f64,
        })
    };
    let assumed = contests.iter().map(|Contest { search, level, .. }| {
        let (sides, mixes) = (search.fleets.sides(1.0), level.play.mixes.clone());
        Pairing::new(&plain, sides.each_ref(), mixes).assumed()
    });
    let upgrades = runner.each(steps.iter(), upgrade).await.into_iter().flatten();
    Some((upgrades.collect(), plain.without_flight(assumed.collect())))
}

/// Weighs each of `steps` that each of `ships` can take, against foes from `roster`. The searches start from
/// the counts behind `prices`, and take their budget and their effort.
pub async fn upgrades(
    runner: &Runner,
    prices: &Prices,
    [ships, roster]: [&[Part]; 2],
    steps: &[Step],
) -> Upgrades {
    let (runner, foes) = (runner.stage("Weighing upgrades", false, ships.len()), foes(roster));
    let weigh = async |runner, &ship| (ship, of_one(runner, prices, ship, &foes, steps).await);
    let mut all = Upgrades::default();
    for (ship, found) in runner.each(ships.iter(), weigh).await {
        all.unmatched.extend(found.is_none().then_some(ship));
        let (upgrades, assumed) = found.unwrap_or_default();
        all.upgrades.extend(upgrades);
        all.assumed = all.assumed | assumed;
    }
    all
}
