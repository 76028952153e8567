//! How the break-even count of two ships changes with the size of the fleets.

use std::collections::BTreeMap;

use seatrial_config::{Game, Part};
use seatrial_kernel::{Outcome, limits};

use super::fleets::Fleets;
use super::level::{Guess, Level, NoCount};
use super::level_search::{Care, Criterion, LevelSearch};
use crate::run::runner::Branch;
use crate::run::square::swapped;
use crate::stats::Z95;
use crate::{Estimate, Runner};

/// The numbers of the stronger ship that are fought. They are about evenly spaced in [`position`].
const FOES: [u32; 15] = [1, 2, 3, 4, 5, 6, 7, 9, 12, 16, 23, 35, 60, 128, 400];
/// A count is read off a level that is within this of it in [`position`], and off its neighbour.
const NEAR: f64 = 0.05;
/// A level with no neighbour must be this near.
const VERY_NEAR: f64 = 0.02;
/// A count can also be read off two levels on either side of it, if they are no further apart than this.
const WIDEST_GAP: f64 = 0.3;
/// An interpolated count has a calibrated standard error of this share of its distance from the nearest count that was fought.
const BEND: f64 = 0.25;
/// A noisy count is measured again, until it has had at least this many times the duels of its first measure.
const MOST_TIMES: f64 = 9.0;
/// A fight leaves this share of the limit on ships unused, in case the count turns out higher.
const HEADROOM: f64 = 0.15;

/// A count is close to a straight line in this function of the number of foes.
fn position(foes: f64) -> f64 {
    foes.sqrt().recip()
}

/// How many of the weaker of two ships draw level with each of some numbers of the stronger. The weaker
/// ships are the many, so their count is the finer measure, and the other way round is read off it.
#[derive(Clone)]
pub(crate) struct Curve {
    pub game: Game,
    /// The weaker ship, then the stronger.
    pub ships: [Part; 2],
    /// Whether they were given the other way round.
    pub is_swapped: bool,
    /// By the number of the stronger ship. There is always one for 1.
    levels: BTreeMap<u32, Result<Level, NoCount>>,
    /// What [`Self::against`] has said, so that it never gives two figures for one fight.
    answers: BTreeMap<(usize, u32), Estimate>,
}

async fn find_level(search: &LevelSearch<'_>, start: &Guess) -> Result<Level, NoCount> {
    let guess = search.search(start).await?;
    let (mut level, mut times) = (search.measure(&guess, search.duels(&guess, 1.0)).await?, 1.0);
    while level.log.error() > search.care.error && times < MOST_TIMES {
        // Small jobs are dear, so the duels go straight to the number that should do.
        times *= (level.log.error() / search.care.error).powi(2).clamp(2.0, 4.0);
        level = search.measure(&level.guess, search.duels(&guess, times)).await?;
    }
    Ok(level)
}

impl Curve {
    /// Finds which ship is the weaker, and how many of it draw level with one of the other.
    pub async fn new(runner: &Runner, game: &Game, ships: [Part; 2], care: Care) -> Self {
        // Seats settle a tie, so that the order of naming cannot.
        let in_seats = game.side_of([ships[0]]).sits_first(&game.side_of([ships[1]]));
        let mut curve = Self {
            game: game.clone(),
            ships: if in_seats { ships } else { swapped(ships) },
            is_swapped: !in_seats,
            levels: BTreeMap::new(),
            answers: BTreeMap::new(),
        };
        let (standing, mut play) = curve.search(&runner.part(0.1), 1, care).single().await;
        if standing.score() > 0.0 {
            (curve.ships, curve.is_swapped, play) =
                (swapped(curve.ships), in_seats, play.mirrored());
        }
        let even = Guess { count: 1.0, play, rounds: 1.0, plateau: None };
        let level = match standing.wins() + standing.rate(Outcome::BWins) {
            0.0 => Err(NoCount::Undecided),
            _ => find_level(&curve.search(runner, 1, care), &even).await,
        };
        curve.levels.insert(1, level);
        curve
    }

    /// Prepares the search against so many of the stronger ship. Each has its own dice, so that the errors of
    /// two counts are independent.
    pub fn search(&self, runner: &Runner, foes: u32, care: Care) -> LevelSearch<'_> {
        let mut names = self.ships.map(|ship| self.game.side_of([ship]).to_string().to_lowercase());
        names.sort();
        let fleets = Fleets { game: &self.game, ships: self.ships, foes };
        let runner = runner.branch(Branch::Level(&names, foes));
        LevelSearch { runner, fleets, criterion: Criterion::Score, care }
    }

    /// The level against one of the stronger ship.
    pub fn single(&self) -> Result<&Level, NoCount> {
        self.levels[&1].as_ref().map_err(|why| *why)
    }

    /// Each level that was found, with its number of the stronger ship.
    pub fn levels(&self) -> impl DoubleEndedIterator<Item = (f64, &Level)> + Clone {
        self.levels.iter().filter_map(|(&foes, level)| Some((foes.into(), level.as_ref().ok()?)))
    }

    /// The level whose number of the stronger ship is nearest to `foes`.
    pub fn nearest(&self, foes: f64) -> Option<(f64, &Level)> {
        let distance = |known: f64| (position(known) - position(foes)).abs();
        self.levels().min_by(|one, other| distance(one.0).total_cmp(&distance(other.0)))
    }

    /// The count for so many of the stronger ship, which need not be whole. It lies on the straight line
    /// through the nearest level and another, which is followed only a little way past them.
    pub fn count(&self, foes: f64) -> Option<Estimate> {
        let (near, level) = self.nearest(foes)?;
        let distance = |known: f64| position(known) - position(near);
        let below = self
            .levels()
            .rfind(|(known, _)| *known < near && (foes < near || distance(*known) > 2.0 * NEAR));
        let above = self.levels().find(|(known, _)| *known > near && foes > near);
        let Some((far, other)) = above.or(below) else { return Some(level.count()) };
        let along = (distance(foes) / distance(far)).max(-NEAR / distance(far).abs());
        let [near, far] = [level, other].map(|level| level.count().map(libm::log));
        let shift = along * (far.value - near.value);
        let [near_margin, far_margin] = [near, far].map(Estimate::margin);
        let noise = libm::hypot((1.0 - along) * near_margin, along * far_margin);
        let margin = libm::hypot(noise.max(near_margin.min(far_margin)), Z95 * BEND * shift);
        Some(Estimate::around(near.value + shift, margin).map(libm::exp))
    }

    /// The most of the stronger ship that the limit on ships lets the weaker draw level with.
    pub fn most_foes(&self) -> f64 {
        self.levels()
            .next_back()
            .map_or(1.0, |(_, level)| f64::from(limits::SHIPS) / level.count().value.max(1.0))
    }

    /// The numbers of the stronger ship that must be fought, before [`Self::count`] can answer for `foes`.
    fn lacks(&self, foes: f64) -> Vec<u32> {
        let fits =
            |&size: &u32| size == 1 || f64::from(size) <= (1.0 - HEADROOM) * self.most_foes();
        let sizes = &FOES[..FOES.partition_point(fits)];
        let foes = foes.clamp(1.0, sizes[sizes.len() - 1].into());
        let distance = |size: &u32| (position(f64::from(*size)) - position(foes)).abs();
        let is_alone = |size: &u32| *size == 1 && self.levels.len() == 1;
        let is_near = |size: &u32| distance(size) <= if is_alone(size) { VERY_NEAR } else { NEAR };
        let (below, above) = (
            self.levels.range(..=foes as u32).next_back(),
            self.levels.range(foes as u32 + 1..).next(),
        );
        let gap = below.zip(above).map(|(below, above)| distance(below.0) + distance(above.0));
        if self.levels.keys().any(is_near) || gap.is_some_and(|gap| gap <= WIDEST_GAP) {
            return Vec::new();
        }
        let above = sizes.partition_point(|&size| f64::from(size) < foes);
        let either = &sizes[above.saturating_sub(1)..=above];
        // The smaller fight is the cheaper, so it is taken if it is near enough.
        let near = either
            .iter()
            .find(|size| distance(size) <= NEAR / 2.0)
            .or(either.iter().find(|size| is_near(size)));
        near.map_or(either.into(), |&near| vec![near])
    }

    /// Fights whatever [`Self::count`] lacks for so many of the stronger ship.
    pub async fn extend_to(&mut self, runner: &Runner, foes: f64, care: Care) {
        let Some((known, level)) = self.nearest(foes) else { return };
        // A fight that is too large to try every policy starts from one that is not.
        let searchable = f64::from(care.every_policy) / (1.0 + level.guess.count);
        let is_between = |&size: &u32| (known + 1.0..=0.7 * searchable).contains(&size.into());
        let stopover = FOES.into_iter().rfind(is_between).filter(|_| foes > searchable);
        for foes in stopover.into_iter().chain(self.lacks(foes)) {
            if let Some((_, start)) =
                self.nearest(foes.into()).filter(|_| !self.levels.contains_key(&foes))
            {
                let level =
                    find_level(&self.search(&runner.part(0.5), foes, care), &start.guess).await;
                self.levels.insert(foes, level);
            }
        }
    }

    /// How many of the other ship, for each of this one, draw level with `number` of this one. `ship` is 0 for
    /// the weaker and 1 for the stronger. Past the limit on ships, the largest fight that fits stands in.
    pub async fn against(
        &mut self,
        runner: &Runner,
        ship: usize,
        number: u32,
        care: Care,
    ) -> Result<Estimate, NoCount> {
        let as_asked = |why: NoCount| if ship == 0 { why.mirrored() } else { why };
        let single = self.single().map_err(as_asked)?.count();
        if let Some(&count) = self.answers.get(&(ship, number)) {
            return Ok(count);
        }
        let count_at = |curve: &Self, foes: f64| curve.count(foes).unwrap_or(single);
        let levels_with =
            |curve: &Self, foes| (f64::from(number) / count_at(curve, foes).value).max(1.0);
        let foes = |curve: &Self| match ship {
            0 => (0..4).fold(1.0, |foes, _| levels_with(curve, foes)),
            _ => number.into(),
        };
        for _ in 0..2 {
            self.extend_to(&runner.part(0.7), foes(self), care).await;
        }
        let is_near = |size: u32| (position(size.into()) - position(foes(self))).abs() <= NEAR;
        if let Some((_, Err(why))) = self.levels.iter().find(|(size, _)| is_near(**size)) {
            return Err(as_asked(if *why == NoCount::OutOfReach(0) {
                NoCount::TooMany
            } else {
                *why
            }));
        }
        let count =
            count_at(self, foes(self)).map(|count| if ship == 0 { count.recip() } else { count });
        self.answers.insert((ship, number), count);
        Ok(count)
    }
}
