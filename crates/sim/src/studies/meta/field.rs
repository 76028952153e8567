//! Finds the field at one budget, by the double oracle method.
//!
//! The *pool* holds every fleet that has beaten the field of its time, and the field is the pool's best mix.
//! Climbs look for a fleet that beats the field, until none finds one.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeBounds;
use std::rc::Rc;

use super::contender::{Accuracy, Contender, Field};
use super::fights::Fights;
use crate::Item;
use crate::Runner;
use crate::float_order::sort_descending;
use crate::run::sample::Means;
use crate::solve::matrix_game::maximin_mix;
use crate::solve::purchases::{Constraint, Design, Fleet, FleetSpace};

/// At first, a fleet joins the pool if it has this score against the field, which is a win rate of 53%.
const ADMISSION_SCORE: f64 = 0.06;
/// At the other budgets, where the field only serves to find gaps, it needs a win rate of 60%.
const ROUGH_ADMISSION_SCORE: f64 = 0.2;
/// At an effort of 1, the score that is needed rises by a step for each fleet of the pool past this many, so
/// that the search ends even if fleets beat each other in long cycles.
const SMALL_POOL: usize = 12;
const ADMISSION_STEP: f64 = 0.012;
/// In a large fight, no climb at the budget starts from a fleet that needs this many times its money.
const HOPELESS: f64 = 1.1;
/// A fleet with a smaller share than this is left out of the field.
const MIN_WEIGHT: f64 = 0.03;
/// A climb may add only this many kinds of ship to a fleet, which are those that do best alone.
const MAX_CANDIDATE_SHIPS: usize = 7;
/// At an effort of 1, a game with up to this many fleets has them all tried against the field.
const MAX_EXHAUSTIVE: usize = 120;
/// How many of the best answers to a field get careful fights, to see whether they join the pool.
const MAX_ADMISSIONS: usize = 3;
/// How many climbs are under way at once.
pub(super) const CONCURRENT_CLIMBS: usize = 16;

/// The state of the search at one budget.
pub(super) struct FieldSearch<'a> {
    pub fights: &'a Fights<'a>,
    pub budget: u128,
    pub field: Field,
    /// Each of these has met those before it.
    pool: Vec<Contender>,
    /// The fleets from which climbs may start.
    starts: Vec<Contender>,
    /// Every fleet that spends its money, or none if there are too many.
    every_fleet: Vec<Contender>,
    /// The best fleet that has been found under each constraint.
    best: BTreeMap<Constraint, Contender>,
    /// The best design that is known of each of the best few ships.
    designs: Vec<Rc<Design>>,
    min_score: f64,
}

impl<'a> FieldSearch<'a> {
    /// Starts from fleets of one kind of ship. Returns `None` if the budget buys no ship.
    pub fn new(fights: &'a Fights<'a>, budget: u128) -> Option<Self> {
        let (list, listed) = (fights.list, fights.list.listed());
        let space = FleetSpace::new(list, budget, Constraint::Any, listed);
        let refits = (0..listed.len()).flat_map(|ship| list.greedy_designs(ship, budget));
        let starts = listed.iter().cloned().chain(refits).filter_map(|design| space.pure(&design));
        let starts = Vec::from_iter(BTreeSet::from_iter(starts).into_iter().map(Contender::new));
        Self::starting_from(fights, budget, starts)
    }

    /// Starts a search at a similar budget from this one's results, unless that budget buys no ship.
    pub fn for_budget(&self, budget: u128) -> Option<Self> {
        let space = self.space(Constraint::Any).with_money(budget);
        let resized = |known: &Contender| Some(known.relative(space.resized(&known.fleet)?));
        let mut starts =
            Vec::from_iter(self.members().iter().chain(self.best.values()).filter_map(resized));
        starts.extend(space.pure_fleets().into_iter().map(Contender::new));
        let mut search = Self::starting_from(self.fights, budget, starts)?;
        (search.designs, search.min_score) = (self.designs.clone(), ROUGH_ADMISSION_SCORE);
        Some(search)
    }

    fn starting_from(fights: &'a Fights<'a>, budget: u128, starts: Vec<Contender>) -> Option<Self> {
        let first = starts.first()?.clone();
        let mut search = Self {
            fights,
            budget,
            field: vec![(first.fleet.clone(), 1.0)],
            pool: vec![first],
            starts: Vec::new(),
            every_fleet: Vec::new(),
            best: BTreeMap::new(),
            designs: Vec::new(),
            min_score: ADMISSION_SCORE,
        };
        search.add_starts(starts);
        Some(search)
    }

    /// Returns the score against the field with which a fleet would join the pool.
    pub fn admission_score(&self) -> f64 {
        let extra = self.pool.len().saturating_sub(SMALL_POOL * self.fights.effort as usize);
        self.min_score + ADMISSION_STEP * extra as f64
    }

    /// Returns the fleets of the field, in its order, with their fights.
    fn members(&self) -> Vec<Contender> {
        let member =
            |(fleet, _): &(Fleet, f64)| self.pool.iter().find(|it| it.fleet == *fleet).cloned();
        self.field.iter().filter_map(member).collect()
    }

    pub fn space(&self, constraint: Constraint) -> FleetSpace<'a> {
        FleetSpace::new(self.fights.list, self.budget, constraint, &self.designs)
    }

    /// Lists the constraints whose gaps are wanted.
    pub fn constraints(&self) -> Vec<Constraint> {
        let both = |item| [Constraint::Take(item), Constraint::Leave(item)];
        self.fights.list.items().flat_map(both).chain([Constraint::OneKind]).collect()
    }

    /// Returns a fleet of the field that meets a constraint, if there is one.
    pub fn fielded(&self, constraint: Constraint) -> Option<&Fleet> {
        let space = self.space(constraint);
        self.field.iter().map(|(fleet, _)| fleet).find(|fleet| space.contains(fleet))
    }

    /// Improves the field until no climb beats it.
    pub async fn solve(&mut self, runner: &Runner) {
        while self.admit_best_start().await {}
        if self.designs.is_empty() {
            self.choose_designs();
            let max_fleets = MAX_EXHAUSTIVE * self.fights.effort as usize;
            let all = self.space(Constraint::Any).all_full_fleets(max_fleets).unwrap_or_default();
            self.every_fleet = all.into_iter().map(Contender::new).collect();
            let halves = self.space(Constraint::Any).half_and_half_fleets().into_iter();
            self.add_starts(halves.map(|fleet| self.starts[0].relative(fleet)).collect());
        }
        let is_a_ship = |it: &Constraint| matches!(it, Constraint::Take(Item::Ship(_)));
        let (ships, others): (Vec<_>, Vec<_>) = self.constraints().into_iter().partition(is_a_ship);
        // The cheaper searches come first, and any new fleet sends the search back to them.
        while self.climb_from_field(..1).await
            || self.admit_best_start().await
            || self.climb_from_field(1..).await
            || self.admit_best_of_all().await
            || self.climb_under(&ships, f64::INFINITY).await
            || self.climb_under(&others, 0.0).await
        {
            drop(runner.subtask(0.12));
        }
    }

    fn add_starts(&mut self, starts: Vec<Contender>) {
        let mut known = BTreeSet::from_iter(self.starts.iter().map(|start| start.fleet.clone()));
        self.starts.extend(starts.into_iter().filter(|start| known.insert(start.fleet.clone())));
    }

    /// Takes each ship's design from the best start that is mostly made of it, and keeps the best few.
    fn choose_designs(&mut self) {
        let main_designs = self.starts.iter().filter_map(|start| start.fleet.main_design());
        let mut ships = BTreeSet::new();
        let designs =
            main_designs.chain(self.fights.list.listed()).filter(|it| ships.insert(it.ship));
        self.designs =
            designs.take(MAX_CANDIDATE_SHIPS * self.fights.effort as usize).cloned().collect();
    }

    async fn admit_best_start(&mut self) -> bool {
        self.fights.rank(&mut self.starts, &self.field).await;
        self.admit(self.starts.clone()).await
    }

    /// Tries every fleet that has no money left for another ship, if the game is small enough.
    async fn admit_best_of_all(&mut self) -> bool {
        self.fights.rank(&mut self.every_fleet, &self.field).await;
        self.admit(self.every_fleet.clone()).await
    }

    /// Climbs freely from the fleets that have some places in the field.
    async fn climb_from_field(&mut self, places: impl RangeBounds<usize>) -> bool {
        let space = self.space(Constraint::Any);
        let mut starts = Vec::from_iter(self.members().drain(places));
        self.fights.rank(&mut starts, &self.field).await;
        let climb =
            async |_, start| self.fights.climb(&space, start, &self.field, f64::INFINITY).await;
        let found = self.fights.runner.fan_out(starts, climb).await;
        self.admit(found).await
    }

    /// Climbs once under each constraint that no fleet of the field meets, until the score is `enough`. The
    /// starts must be ranked.
    async fn climb_under(&mut self, constraints: &[Constraint], enough: f64) -> bool {
        let unmet =
            Vec::from_iter(constraints.iter().copied().filter(|&it| self.fielded(it).is_none()));
        let climb = async |_, constraint| {
            let space = self.space(constraint);
            let start = self.best_start(&space).await?;
            if self.fights.is_large([&start.fleet, &self.field[0].0])
                && start.money_needed(&self.field) > HOPELESS
            {
                return Some((constraint, start));
            }
            Some((constraint, self.fights.climb(&space, start, &self.field, enough).await))
        };
        let found =
            self.fights.runner.fan_out_limited(CONCURRENT_CLIMBS, unmet.into_iter(), climb).await;
        let found = Vec::from_iter(found.into_iter().flatten());
        for (constraint, best) in &found {
            let Constraint::Take(Item::Ship(ship)) = *constraint else { continue };
            let known = self.designs.iter_mut().find(|design| design.ship == ship);
            if let Some((known, squadron)) = known.zip(best.fleet.squadron_of(ship)) {
                *known = squadron.design.clone();
            }
        }
        self.best.extend(found.iter().cloned());
        self.admit(found.into_iter().map(|(_, best)| best).collect()).await
    }

    /// Returns the best fleet of a space, among the starts, the last climb's result, and the field's main
    /// fleet made to fit. Returns `None` if the space is empty.
    pub async fn best_start(&self, space: &FleetSpace<'_>) -> Option<Contender> {
        let ranked = self.starts.iter().find(|start| space.contains(&start.fleet));
        let mut known =
            Vec::from_iter(ranked.into_iter().chain(self.best.get(&space.constraint)).cloned());
        let mut new = BTreeSet::from_iter(space.adapted(&self.field[0].0));
        if space.constraint == Constraint::OneKind || (known.is_empty() && new.is_empty()) {
            let list = self.fights.list;
            new.extend((0..list.listed().len()).filter_map(|ship| space.pure(&list.bare(ship))));
        }
        new.retain(|fleet| known.iter().all(|known| known.fleet != *fleet));
        known.extend(new.into_iter().map(|fleet| self.starts[0].relative(fleet)));
        self.fights.rank(&mut known, &self.field).await;
        known.into_iter().next()
    }

    /// Adds to the pool the best few of some contenders that beat the field, and solves it again. Returns
    /// whether there were any.
    async fn admit(&mut self, mut contenders: Vec<Contender>) -> bool {
        let mut known = BTreeSet::from_iter(self.pool.iter().map(|member| member.fleet.clone()));
        // The utility decides only among fleets that have the same score, as when all of them always win.
        sort_descending(&mut contenders, |contender| contender.utility(&self.field).value());
        sort_descending(&mut contenders, |contender| contender.score(&self.field));
        contenders.retain(|contender| known.insert(contender.fleet.clone()));
        contenders.truncate(MAX_ADMISSIONS);
        let test = async |_, mut contender: Contender| {
            self.fights
                .reaches(&mut contender, &self.field, self.admission_score())
                .await
                .then_some(contender)
        };
        let size = self.pool.len();
        let admitted = self.fights.runner.fan_out(contenders, test).await;
        self.pool.extend(admitted.into_iter().flatten());
        if self.pool.len() > size {
            self.solve_pool().await;
        }
        self.pool.len() > size
    }

    /// Makes the field the pool's best mix. Only the fleets that get a share fight each other carefully.
    async fn solve_pool(&mut self) {
        let fleets = Vec::from_iter(self.pool.iter().map(|member| member.fleet.clone()));
        let mut careful = BTreeSet::new();
        loop {
            let meet = async |_, (at, member): (usize, &mut Contender)| {
                let is_careful = |foe: &usize| careful.contains(&at) && careful.contains(foe);
                let careful_foes = (0..at).filter(is_careful).map(|foe| &fleets[foe]);
                self.fights.meet(member, &fleets[..at], Accuracy::Quick).await;
                self.fights.meet(member, careful_foes, Accuracy::Careful).await;
            };
            self.fights.runner.fan_out(self.pool.iter_mut().enumerate(), meet).await;
            let score = |row: usize, column: usize| match row.cmp(&column) {
                std::cmp::Ordering::Equal => 0.0,
                std::cmp::Ordering::Greater => {
                    self.pool[row].against(&fleets[column], Means::score).value()
                }
                std::cmp::Ordering::Less => {
                    -self.pool[column].against(&fleets[row], Means::score).value()
                }
            };
            let row = |row| Vec::from_iter((0..fleets.len()).map(|column| score(row, column)));
            let weights = maximin_mix(&Vec::from_iter((0..fleets.len()).map(row)), 0.0);
            let kept = Vec::from_iter((0..fleets.len()).filter(|&at| weights[at] >= MIN_WEIGHT));
            if kept.iter().all(|at| careful.contains(at)) {
                let total: f64 = kept.iter().map(|&at| weights[at]).sum();
                self.field =
                    kept.iter().map(|&at| (fleets[at].clone(), weights[at] / total)).collect();
                return sort_descending(&mut self.field, |&(_, weight)| weight);
            }
            careful.extend(kept);
        }
    }
}
