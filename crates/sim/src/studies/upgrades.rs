//! What one more point, gun or part is worth.

use std::collections::HashMap;

use seatrial_config::{Assumed, Faults, Game, Part, Scalar, key_of, quoted};
use seatrial_kernel::limits;

use super::break_even::break_even;
use crate::bout::Jackknife;
use crate::search::{Course, FRESH};
use crate::{Effort, Estimate, Mix, Pairing, Runner};

/// The usual step in each stat, for the games that have it.
const STATS: [(&str, i64); 9] = [
    ("ac", 1),
    ("hp", 10),
    ("threshold", 1),
    ("speed", 10),
    ("crew", 1),
    ("deck_crew", 1),
    ("dex_save", 1),
    ("proficiency", 1),
    ("spare_pilots", 1),
];
const MOST_FOES: usize = 5;
/// The weaker side has at least this many ships, so that one more is a small step.
const FINE: f64 = 12.0;
const MOST_WEAKER: f64 = 250.0;
/// To find where two fleets are level, and then to measure that.
const DUELS: [u64; 2] = [192, 1_600];
/// Other mixes are taken up only if they move the level by more than their own search may.
const OTHER_PLAY: f64 = 0.04;

/// One change to one key of a ship.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// Dotted, as in a ship: `ac`, `guns.heavy`, `parts.armour`.
    pub key: String,
    /// A number to add, or any other value to set.
    pub by: Scalar,
}

impl Step {
    /// One more of each part; or with none, a step in each stat, gun and crew type.
    pub fn usual(game: &Game) -> Vec<Self> {
        let one_of = |section: &'static str| {
            game.resolved()
                .at(section)
                .names()
                .map(move |name| Self { key: key_of([section, name]), by: Scalar::Whole(1) })
        };
        if one_of("parts").next().is_some() {
            return one_of("parts").collect();
        }
        let stats = STATS
            .into_iter()
            .filter(|(stat, _)| game.ruleset().keys_of("ships").any(|key| key.name == *stat));
        let stats = stats.map(|(key, by)| Self { key: key.into(), by: Scalar::Whole(by) });
        let crews = game
            .resolved()
            .at("crews")
            .names()
            .map(|name| Self { key: "crew_type".into(), by: Scalar::Text(name.into()) });
        stats.chain(one_of("guns")).chain(one_of("weapons")).chain(crews).collect()
    }

    /// The game, with one ship taking the step.
    pub fn taken(&self, game: &Game, ship: usize) -> Result<Game, Faults> {
        let key = format!("{}.{}", key_of(["ships", &game.catalog().ships[ship].name]), self.key);
        let now = game.value_at(&key);
        let value = match (&self.by, now) {
            (Scalar::Whole(by), Some(Scalar::Whole(now))) => now.saturating_add(*by).to_string(),
            (value, _) => value.to_string(),
        };
        game.with("the step", &format!("{key}={value}"))
    }
}

/// What one step does for one ship.
#[derive(Clone, Debug)]
pub struct Upgrade {
    /// One of the ship.
    pub ship: Part,
    /// The step.
    pub step: Step,
    /// The share of the ship's fighting worth that it adds. A gain within the noise is 0.
    pub share: Estimate,
    /// Whether some foe was so outmatched that the share is only a bound.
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

/// A ship and a foe, where one side has a fixed count and the other is added to until they are level.
struct Balance<'a> {
    courses: &'a [Course; 2],
    /// The ship, then the foe.
    ships: [Part; 2],
    /// Which of them is the weaker, and so is added to.
    weaker: usize,
    stronger: u32,
}

/// The logarithm of how many foes one of the ship is worth.
struct Level {
    worth: Jackknife,
    /// The most of the weaker that are not ahead.
    below: u32,
    is_bound: bool,
}

impl Balance<'_> {
    async fn pairing(&self, game: &Game, count: u32, mixes: Option<&[Mix; 2]>) -> Pairing {
        let counts = if self.weaker == 0 { [count, self.stronger] } else { [self.stronger, count] };
        let sides =
            [0, 1].map(|side| game.side_of([Part { count: counts[side], ..self.ships[side] }]));
        self.courses[0].seat(game, sides.each_ref(), mixes).await
    }

    /// That of the weaker.
    async fn lead(
        &self,
        runner: &Runner,
        game: &Game,
        count: u32,
        mixes: &[Mix; 2],
        stage: usize,
    ) -> Jackknife {
        let (course, pairing) =
            (&self.courses[stage], self.pairing(game, count, Some(mixes)).await);
        let duels = if stage == 0 { DUELS[0] } else { course.final_duels(DUELS[1]) };
        let standings = course.standing(&runner.part([0.05, 0.4][stage]), &pairing, duels).await;
        Jackknife::of(|at| standings.0[at].lead(2.0) * [1.0, -1.0][self.weaker])
    }

    /// It goes out from a guess in growing strides, and halves the last. Then it measures on fresh dice.
    async fn level(&self, runner: &Runner, game: &Game, guess: u32, mixes: &[Mix; 2]) -> Level {
        let (mut known, most) = (HashMap::new(), (8 * guess).min(limits::SHIPS));
        let mut is_ahead = async |count: u32| {
            if let Some(&is_ahead) = known.get(&count) {
                return is_ahead;
            }
            let is_ahead = self.lead(runner, game, count, mixes, 0).await.value() > 0.0;
            known.insert(count, is_ahead);
            is_ahead
        };
        let (mut below, mut above, mut stride) =
            (guess.min(most - 1), guess.min(most - 1) + 1, (guess / 24).max(1));
        while below > 1 && is_ahead(below).await {
            (above, below, stride) = (below, below.saturating_sub(stride).max(1), 2 * stride);
        }
        while above < most && !is_ahead(above).await {
            (below, above, stride) = (above, (above + stride).min(most), 2 * stride);
        }
        let is_bound = is_ahead(below).await || !is_ahead(above).await;
        // Among many ships, one more is lost in the noise.
        let span = |below: u32| (below / 12).max(1);
        while above - below > span(below) {
            let middle = below.midpoint(above);
            *(if is_ahead(middle).await { &mut above } else { &mut below }) = middle;
        }
        above = (below + span(below)).min(limits::SHIPS);
        let leads = [
            self.lead(runner, game, below, mixes, 1).await,
            self.lead(runner, game, above, mixes, 1).await,
        ];
        let [low, high] =
            [below, above].map(|count| libm::log(f64::from(count) / f64::from(self.stronger)));
        let worth = Jackknife::of(|at| {
            let [behind, ahead] = leads.map(|lead| lead.0[at]);
            let along = (-behind / (ahead - behind).max(1e-9)).clamp(-1.0, 2.0);
            (low + along * (high - low)) * [-1.0, 1.0][self.weaker]
        });
        Level { worth, below, is_bound }
    }

    /// The same, under whichever mixes suit the ship as it now is.
    async fn level_anew(
        &self,
        runner: &Runner,
        game: &Game,
        guess: u32,
        mixes: &[Mix; 2],
    ) -> (Level, [Mix; 2]) {
        let level = self.level(&runner.part(0.6), game, guess, mixes).await;
        let mut own = mixes.clone();
        for (side, count) in [(self.weaker, level.below + 1), (1 - self.weaker, level.below)] {
            // Each side as it plays when it is just ahead, since one that is behind may as well flee.
            own[side] = self.pairing(game, count, None).await.mixes()[side].clone();
        }
        if own != *mixes {
            let other = self.level(runner, game, level.below, &own).await;
            if (other.worth.value() - level.worth.value()).abs() > OTHER_PLAY {
                return (other, own);
            }
        }
        (level, mixes.clone())
    }
}

/// Some of `roster`, evenly spread.
fn foes(roster: &[Part]) -> Vec<Part> {
    let count = roster.len().min(MOST_FOES);
    (0..count).map(|at| roster[at * (roster.len() - 1) / (count - 1).max(1)]).collect()
}

/// How far one of a ship's `games` moves its level against a foe. The first is the ship as it is.
async fn against(
    runner: &Runner,
    courses: &[Course; 2],
    games: &[&Game],
    ships: [Part; 2],
    budget: Option<u128>,
) -> Option<(Vec<(Jackknife, bool)>, Assumed)> {
    let rough =
        break_even(&runner.part(0.03).with_effort(Effort::Duels(DUELS[0])), games[0], ships)
            .await
            .level;
    let count = rough.count.ok()?.value;
    let (weaker, each) = if count >= 1.0 { (0, count) } else { (1, count.recip()) };
    let bought = budget
        .and_then(|money| money.checked_div(games[0].cost(&games[0].side_of([ships[1 - weaker]]))));
    let stronger =
        (FINE / each).ceil().max(bought.unwrap_or(0) as f64).min(MOST_WEAKER / each).max(1.0)
            as u32;
    let balance = Balance { courses, ships, weaker, stronger };
    let guess = (each * f64::from(stronger)) as u32;
    let (as_it_is, mixes) =
        balance.level_anew(&runner.part(0.1), games[0], guess.max(1), &rough.mixes).await;
    if as_it_is.is_bound {
        return None;
    }
    let stepped = async |runner: Runner, game: &&Game| {
        let (level, _) = balance.level_anew(&runner, game, as_it_is.below, &mixes).await;
        (level.worth.less(&as_it_is.worth), level.is_bound)
    };
    let assumed = balance.pairing(games[0], as_it_is.below, Some(&mixes)).await.assumed();
    Some((runner.each(games[1..].iter(), stepped).await, games[0].without_flight(assumed)))
}

async fn of_one(
    runner: &Runner,
    courses: &[Course; 2],
    game: &Game,
    ship: Part,
    foes: &[Part],
    steps: &[Step],
    budget: Option<u128>,
) -> Upgrades {
    // A copy takes the steps, so that the ship itself can be among its foes.
    let (name, copy) =
        (game.spare_name("ships", "trial"), Part { ship: game.catalog().ships.len(), ..ship });
    let setting = format!("ships.{name}.base={}", quoted(&game.catalog().ships[ship.ship].name));
    let Ok(plain) = game.with("the copy", &setting) else {
        return Upgrades { unmatched: vec![ship], ..Upgrades::default() };
    };
    let taken = steps.iter().filter_map(|step| Some((step, step.taken(&plain, copy.ship).ok()?)));
    let keys = |game: &Game| game.fitted().at("ships").at(&name).to_string();
    let taken = Vec::from_iter(taken.filter(|(_, game)| keys(game) != keys(&plain)));
    let games = Vec::from_iter([&plain].into_iter().chain(taken.iter().map(|(_, game)| game)));
    let fight = async |runner: Runner, &foe: &Part| {
        Some((foe, against(&runner, courses, &games, [copy, foe], budget).await?))
    };
    let found = Vec::from_iter(runner.each(foes.iter(), fight).await.into_iter().flatten());
    if found.is_empty() {
        return Upgrades { unmatched: vec![ship], ..Upgrades::default() };
    }

    let cost = |game: &Game| game.cost(&game.side_of([copy])) as i128;
    let other_worth = |game: &Game| game.catalog().ships[copy.ship].other_worth as f64;
    let upgrades = taken.iter().enumerate().map(|(at, (step, game))| {
        let gains = || found.iter().map(|(foe, (gains, _))| (*foe, gains[at]));
        let mean = Jackknife::of(|heat| {
            gains().map(|(_, (gain, _))| gain.0[heat]).sum::<f64>() / found.len() as f64
        });
        let share = mean.estimate().map(libm::expm1);
        let mut by_foe =
            Vec::from_iter(gains().map(|(foe, (gain, _))| (foe, libm::expm1(gain.value()))));
        by_foe.sort_by(|one, other| one.1.total_cmp(&other.1));
        Upgrade {
            ship,
            step: (*step).clone(),
            share: share.or_nothing(),
            is_bound: gains().any(|(_, (_, is_bound))| is_bound),
            by_foe: [by_foe[0], by_foe[by_foe.len() - 1]],
            cost: cost(game) - cost(&plain),
            other_worth: other_worth(game) - other_worth(&plain),
        }
    });
    Upgrades {
        upgrades: upgrades.collect(),
        unmatched: Vec::new(),
        assumed: found.iter().map(|(_, (_, assumed))| *assumed).collect(),
    }
}

/// Each of `steps` that each of `ships` can take, against foes from `roster`, in fights of at least `budget` a side.
pub async fn upgrades(
    runner: &Runner,
    game: &Game,
    [ships, roster]: [&[Part]; 2],
    steps: &[Step],
    budget: Option<u128>,
    effort: u32,
) -> Upgrades {
    let runner = runner.stage("Weighing upgrades", false, ships.len());
    let (courses, foes) =
        ([0, FRESH].map(|stage| Course::new(&runner.part(0.0), stage, effort)), foes(roster));
    let weigh = async |runner: Runner, &ship: &Part| {
        of_one(&runner, &courses, game, ship, &foes, steps, budget).await
    };
    let mut all = Upgrades::default();
    for Upgrades { upgrades, unmatched, assumed } in runner.each(ships.iter(), weigh).await {
        all.upgrades.extend(upgrades);
        all.unmatched.extend(unmatched);
        all.assumed = all.assumed | assumed;
    }
    all
}
