//! What one more point, gun or part is worth, from how far it moves a ship's break-even counts.

use seatrial_config::{AssumptionSet, Edit, Game, ShipGroup, UpgradeStep};

use super::prices::Prices;
use crate::float_order::sort_ascending;
use crate::solve::bisection::evenly_spaced;
use crate::solve::break_even::{BreakEvenPoint, NoCount};
use crate::solve::curve::Curve;
use crate::solve::fleets::Fleets;
use crate::solve::root_finder::{Criterion, RootFinder};
use crate::stats::Z95;
use crate::{Effort, Estimate, Pairing, Runner};

const MAX_FOES: usize = 5;
/// The weaker side has at least this many ships, so that one more is a small change.
const MIN_WEAKER_SHIPS: f64 = 10.0;
const MAX_WEAKER_SHIPS: f64 = 250.0;
/// An upgrade that leaves no count within the limit on ships is taken to move it by at most this factor.
const MAX_BOUND: f64 = 4.0;
/// If an upgrade moves the logarithm of the count by more than this, both sides try every policy again.
const LARGE_GAIN: f64 = 0.12;
/// The ends of a plateau that is wider than this factor are found only roughly.
const WIDE_PLATEAU: f64 = 2.5;
/// Where duels last this share of the round limit on average, many of them time out.
const NEAR_ROUND_LIMIT: f64 = 0.7;
/// The duels times ships times rounds of a gain's first measurement. Each later one has three times as many.
const SHIP_ROUNDS: f64 = 16_000.0;
const MAX_MEASUREMENTS: i32 = 5;
/// A share is precise enough when its margin of error is within either of these.
const ABSOLUTE_MARGIN: f64 = 0.0095;
const RELATIVE_MARGIN: f64 = 0.14;
/// The choice of policies adds a calibrated standard error of this share of a gain's logarithm.
const RELATIVE_POLICY_ERROR: f64 = 0.05;
/// The choice of policies adds this much more if the upgrade changes them, or if many duels time out.
const FIXED_POLICY_ERROR: f64 = 0.005;

/// What one upgrade does for one ship.
#[derive(Clone, Debug)]
pub struct Upgrade {
    /// The ship that is upgraded.
    pub ship: ShipGroup,
    /// The change that is made to the ship.
    pub step: UpgradeStep,
    /// The share of the ship's fighting worth that the upgrade adds. An insignificant gain is 0.
    pub share: Estimate,
    /// Whether some foe was so outmatched that the share is only a bound. Its interval is then open at that end.
    pub is_bound: bool,
    /// The foes against which the upgrade adds least and most, each with its share.
    pub by_foe: [(ShipGroup, f64); 2],
    /// What the upgrade adds to the ship's price.
    pub cost: i128,
    /// What the upgrade adds to the ship's `other_worth`.
    pub other_worth: f64,
}

/// The result of the study.
#[derive(Clone, Debug, Default)]
pub struct Upgrades {
    /// The upgrades, ordered by ship and then by step.
    pub upgrades: Vec<Upgrade>,
    /// The ships that break even with no foe.
    pub unmatched: Vec<ShipGroup>,
    /// The rules that the policies can use and that the rulebook lacks.
    pub assumed: AssumptionSet,
}

/// The fight of the ship as it is against one foe, with which each upgrade is compared on the same dice.
struct Control<'a> {
    foe: ShipGroup,
    /// The side that the ship is on, which is 0 if it is the weaker.
    side: usize,
    finder: RootFinder<'a>,
    point: BreakEvenPoint,
    /// The cost of a first measurement, at the user's effort.
    ship_rounds: f64,
}

/// What an upgrade adds against one foe.
struct Gain<'a> {
    control: &'a Control<'a>,
    /// The logarithm of the ship's new worth over its old.
    log: f64,
    /// The margin of error of `log` from the dice alone.
    sampling_margin: f64,
    /// The margin of error of `log` from everything that a seed can change.
    total_margin: f64,
    /// Where the upgraded ship breaks even. If it does not, the gain is only a bound.
    point: Result<BreakEvenPoint, NoCount>,
    measurements: i32,
}

impl<'a> Control<'a> {
    /// `ships` are the ship, the copy of it in `game` that is upgraded, and the foe. Returns `None` if no
    /// fleets of them break even.
    async fn new(
        runner: Runner,
        game: &'a Game,
        prices: &Prices,
        ships: [ShipGroup; 3],
    ) -> Option<Self> {
        let ([ship, copy, foe], fidelity) = (ships, prices.options.fidelity());
        let is_theirs = |curve: &&Curve| [[ship, foe], [foe, ship]].contains(&curve.ships);
        let curve = match prices.curves.unordered().iter().find(is_theirs) {
            Some(curve) => curve.clone(),
            None => Curve::new(&runner.subtask(0.2), &prices.game, [ship, foe], fidelity).await,
        };
        let count = curve.against_one().ok()?.point.count;
        let price = game.cost(&game.side_of([curve.ships[1]]));
        let bought = prices.options.budget.and_then(|money| money.checked_div(price)).unwrap_or(0);
        let foes = (MIN_WEAKER_SHIPS / count).ceil().max(bought as f64);
        let foes = foes.min(MAX_WEAKER_SHIPS / count).max(1.0);

        let (side, mut ships) = (usize::from(curve.ships[0] != ship), curve.ships);
        ships[side] = copy;
        let fleets = Fleets { game, ships, foes: foes as u32 };
        let runner = curve.finder(&runner, fleets.foes, fidelity).runner;
        let finder = RootFinder { runner, fleets, criterion: Criterion::Utility, fidelity };
        let point = finder.locate(&curve.nearest(foes)?.1.point).await.ok()?;
        let ship_rounds = SHIP_ROUNDS * f64::from(prices.options.effort);
        Some(Self { foe, side, finder, point, ship_rounds })
    }

    /// Returns the control's search, on the same dice, in another game.
    fn finder_in<'g>(&self, runner: &Runner, game: &'g Game) -> RootFinder<'g> {
        let RootFinder { fleets: Fleets { ships, foes, .. }, criterion, fidelity, .. } =
            self.finder;
        let runner = runner.subtask(0.3).with_seed(self.finder.runner.seed());
        RootFinder { runner, fleets: Fleets { game, ships, foes }, criterion, fidelity }
    }

    /// Measures what the ship gains in `game`, where it is upgraded. Returns `None` if that leaves a stalemate.
    async fn gain(&self, runner: Runner, game: &Game) -> Option<Gain<'_>> {
        let mut start = self.finder_in(&runner, game).adapt_policies(self.side, &self.point).await;
        // A measurement would follow ships that the upgrade has made harmless all the way to the limit on ships.
        let [weaker, stronger] = self.finder.fleets.ships.map(|part| part.ship);
        let has_harmless = |game: &Game| {
            game.rules().cannot_hurt(weaker, stronger) || game.rules().cannot_hurt(stronger, weaker)
        };
        if has_harmless(game) == has_harmless(self.finder.fleets.game) {
            match self.measure(&runner, game, Ok(start), 1).await? {
                gain if gain.log.abs() <= LARGE_GAIN => return Some(gain),
                gain => start = gain.point.unwrap_or(self.point.clone()),
            }
        }
        start.profile = start.profile.with_gaps_reset();
        self.measure(&runner, game, self.finder_in(&runner, game).locate(&start).await, 1).await
    }

    /// Takes the `nth` measurement of a gain, from roughly where the upgraded ship breaks even in `game`.
    async fn measure(
        &self,
        runner: &Runner,
        game: &Game,
        point: Result<BreakEvenPoint, NoCount>,
        nth: i32,
    ) -> Option<Gain<'_>> {
        let duels = self.finder.duels(&self.point, 3.0_f64.powi(nth - 1) * self.ship_rounds);
        // Both games choose between the policies of either, so that neither gains by a luckier search.
        let measure = async |game, own: &BreakEvenPoint, other: &BreakEvenPoint| {
            let profile = own.profile.with_rivals_from(&other.profile);
            let start = BreakEvenPoint { profile, plateau: None, ..*own };
            self.finder_in(runner, game).measure(&start, duels).await
        };
        let (fleets, upgraded) = (&self.finder.fleets, point.as_ref().unwrap_or(&self.point));
        let old = measure(fleets.game, &self.point, upgraded).await.ok()?;
        let new = match &point {
            Ok(point) => measure(game, point, &self.point).await,
            Err(why) => Err(*why),
        };
        let (shift, extra) = match &new {
            Ok(new) => {
                let shift = new.log_count.minus(&old.log_count).estimate();
                (shift, extra_margin(game, &old.point, &new.point))
            }
            Err(NoCount::OutOfReach(side) | NoCount::Harmless(side)) => {
                let to_limit = fleets.count_at(fleets.step_bounds()[1 - side]) / old.point.count;
                (Estimate::around(libm::log(to_limit.clamp(1.0 / MAX_BOUND, MAX_BOUND)), 0.0), 0.0)
            }
            Err(_) => return None,
        };
        let extra = libm::hypot(extra, Z95 * RELATIVE_POLICY_ERROR * shift.value);
        Some(Gain {
            control: self,
            log: [-1.0, 1.0][self.side] * shift.value,
            sampling_margin: shift.margin(),
            total_margin: libm::hypot(shift.margin(), extra),
            point: point.and_then(|point| Ok(BreakEvenPoint { count: new?.point.count, ..point })),
            measurements: nth,
        })
    }
}

/// Returns the margin of error that a gain gets from doubt about the policies, and from a wide plateau
/// whose ends move by different amounts.
fn extra_margin(game: &Game, old: &BreakEvenPoint, new: &BreakEvenPoint) -> f64 {
    let width = |point: &BreakEvenPoint| point.plateau.as_ref().map(|[low, high]| high.0 / low.0);
    let widths = width(old).zip(width(new)).filter(|(old, _)| *old > WIDE_PLATEAU);
    let stretch = widths.map_or(0.0, |(old, new)| libm::log(new / old) / 2.0);
    let may_stall = old.mean_rounds > NEAR_ROUND_LIMIT * f64::from(game.catalog().round_limit);
    let is_in_doubt = may_stall || old.profile.mixes != new.profile.mixes;
    libm::hypot(stretch, Z95 * FIXED_POLICY_ERROR * f64::from(is_in_doubt))
}

/// Measures some gains again until their geometric mean is precise enough, and returns that as a share.
async fn mean_share(runner: &Runner, game: &Game, gains: &mut [Gain<'_>]) -> Estimate {
    loop {
        // The gains have independent dice, so their errors add in quadrature.
        let margin = gains.iter().map(|gain| gain.total_margin.powi(2)).sum::<f64>().sqrt();
        let sum = Estimate::around(gains.iter().map(|gain| gain.log).sum(), margin);
        let share = sum.map(|sum| libm::expm1(sum / gains.len() as f64));
        let is_precise = share.margin() <= ABSOLUTE_MARGIN.max(RELATIVE_MARGIN * share.value.abs());
        // More duels go to the gain whose variance is the cheapest to cut.
        let priority = |gain: &Gain| gain.sampling_margin.powi(2) / 3.0_f64.powi(gain.measurements);
        let is_noisy = |gain: &Gain| gain.sampling_margin > gain.total_margin / 3.0;
        let open =
            gains.iter_mut().filter(|gain| gain.measurements < MAX_MEASUREMENTS && is_noisy(gain));
        let next = open.max_by(|one, other| priority(one).total_cmp(&priority(other)));
        let Some(gain) = next.filter(|_| !is_precise && runner.effort == Effort::Auto) else {
            return share;
        };
        match gain.control.measure(runner, game, gain.point.clone(), gain.measurements + 1).await {
            Some(better) => *gain = better,
            None => gain.measurements = MAX_MEASUREMENTS,
        }
    }
}

/// Measures each of `steps` that one ship can take. Returns `None` if it breaks even with none of its `foes`.
async fn upgrade_ship(
    runner: Runner,
    prices: &Prices,
    ship: ShipGroup,
    foes: &[ShipGroup],
    steps: &[UpgradeStep],
) -> Option<(Vec<Upgrade>, AssumptionSet)> {
    // A copy of the ship is upgraded, so that the ship itself can be among its foes.
    let (name, ships) = (prices.game.unused_name("ships", "trial"), &prices.game.catalog().ships);
    let add_copy = Edit::new(["ships", &name, "base"], &*ships[ship.ship].name);
    let (plain, copy) =
        (prices.game.edit([add_copy]).ok()?, ShipGroup { ship: ships.len(), ..ship });
    let control =
        async |runner, &foe| Control::new(runner, &plain, prices, [ship, copy, foe]).await;
    let controls = runner.subtask(0.1).fan_out(foes, control).await;
    let controls = Vec::from_iter(controls.into_iter().flatten());
    if controls.is_empty() {
        return None;
    }

    let keys = |game: &Game| game.equipped().at("ships").at(&name).to_string();
    let upgrade = async |runner: Runner, step: &UpgradeStep| {
        let game = step.apply(&plain, copy.ship).ok().filter(|game| keys(game) != keys(&plain))?;
        let gain = async |runner, control| Control::gain(control, runner, &game).await;
        let gains = runner.subtask(0.6).fan_out(&controls, gain).await;
        let mut gains = Vec::from_iter(gains.into_iter().flatten());
        let mut share = mean_share(&runner, &game, &mut gains).await.zero_if_insignificant();
        for bound in gains.iter().filter(|gain| gain.point.is_err()) {
            if bound.log > 0.0 { share.high = f64::INFINITY } else { share.low = -1.0 }
        }
        sort_ascending(&mut gains, |gain| gain.log);
        let [old, new] = [&plain, &game].map(|game| &game.catalog().ships[copy.ship]);
        Some(Upgrade {
            ship,
            step: step.clone(),
            share,
            is_bound: gains.iter().any(|gain| gain.point.is_err()),
            by_foe: [gains.first()?, gains.last()?]
                .map(|gain| (gain.control.foe, libm::expm1(gain.log))),
            cost: i128::from(new.cost) - i128::from(old.cost),
            other_worth: new.other_worth as f64 - old.other_worth as f64,
        })
    };
    let assumed = controls.iter().map(|Control { finder, point, .. }| {
        Pairing::new(&plain, finder.fleets.sides(1.0).each_ref(), point.profile.mixes.clone())
            .assumed()
    });
    let upgrades = runner.fan_out(steps, upgrade).await.into_iter().flatten();
    Some((upgrades.collect(), plain.without_fleeing(assumed.collect())))
}

/// Measures each of `steps` that each of `ships` can take, against foes that are evenly spread over
/// `roster`. The searches start from the counts behind `prices`, and take their budget and their effort.
pub async fn upgrades(
    runner: &Runner,
    prices: &Prices,
    [ships, roster]: [&[ShipGroup]; 2],
    steps: &[UpgradeStep],
) -> Upgrades {
    let runner = runner.stage("Weighing upgrades", false, ships.len());
    let foes = Vec::from_iter(evenly_spaced(roster.len(), MAX_FOES).map(|at| roster[at]));
    let measure = async |runner, &ship| upgrade_ship(runner, prices, ship, &foes, steps).await;
    let mut all = Upgrades::default();
    for (&ship, found) in ships.iter().zip(runner.fan_out(ships, measure).await) {
        all.unmatched.extend(found.is_none().then_some(ship));
        let (upgrades, assumed) = found.unwrap_or_default();
        all.upgrades.extend(upgrades);
        all.assumed = all.assumed | assumed;
    }
    all
}
