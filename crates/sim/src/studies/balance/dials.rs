//! The keys that `balance` may change, and the ways to turn them.

use std::collections::BTreeSet;

use seatrial_config::message;
use seatrial_config::message::{OptionName, Term};
use seatrial_config::values::{Values, number};
use seatrial_config::{Edit, Fault, Faults, Game, Held, KeyPath, Scalar, split_outside, suggest};

/// The most keys in one search.
pub const MOST_DIALS: usize = 200;
/// With no more dials than this, it is worth trying each in place of each other.
const FEW: usize = 6;

/// For each dial, the place of its new value, if it has one.
pub(super) type Plan = Vec<Option<usize>>;

/// One key that may change.
#[derive(Clone, Debug)]
struct Dial {
    held: Held,
    values: Values,
    /// Whether the user gave its values.
    is_limited: bool,
}

/// One key that does change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    /// The key.
    pub key: KeyPath,
    /// What it was, if anything.
    pub old: Option<Scalar>,
    /// What it becomes.
    pub new: Scalar,
}

impl Change {
    /// `None` if the key still has the value that it held.
    pub fn of(held: &Held, game: &Game) -> Option<Self> {
        let new = game.value_at(&held.key);
        // A count of 0 is the same as none.
        (new != held.value).then(|| Self {
            key: held.key.clone(),
            old: held.value.clone(),
            new: new.unwrap_or(Scalar::Whole(0)),
        })
    }
}

/// Figures that are not 0, where a last 5 is half of one.
fn figures(number: i64) -> f64 {
    let text = number.unsigned_abs().to_string();
    let text = text.trim_end_matches('0');
    text.len() as f64 - if text.ends_with('5') { 0.5 } else { 0.0 }
}

impl Dial {
    fn old(&self) -> Option<i64> {
        Some(number(&self.held.value.as_ref()?.to_string())?.0)
    }

    fn is_old(&self, at: usize) -> bool {
        self.held.value.as_ref() == Some(&Scalar::read(&self.values.value(at)))
    }

    /// One for being a change at all, and less than that for its size and its figures together.
    fn upheaval(&self, at: usize) -> f64 {
        let Some(new) = self.values.number(at) else { return 1.3 };
        let size = self
            .old()
            .map_or(1.0, |old| (new - old).abs() as f64 / old.abs().min(new.abs()).max(1) as f64);
        1.0 + 0.6 * size / (1.0 + size)
            + 0.03 * figures(new)
            + 0.2 * (figures(new) - 2.0).clamp(0.0, 1.0)
    }

    /// The roundest value within some places of one.
    fn roundest(&self, place: f64, within: f64) -> usize {
        let nearest = place.round().clamp(0.0, self.values.count() as f64 - 1.0) as usize;
        let aim = self.values.number(nearest).unwrap_or(0) as f64;
        let units = (0..13).rev().flat_map(|power| [10, 5].map(|digit| digit * 10_i64.pow(power)));
        let mut round = units
            .filter_map(|unit| self.values.place_of((aim / unit as f64).round() as i64 * unit));
        let fits = |(at, _): &(f64, i64)| {
            at.fract() == 0.0
                && (0.0..self.values.count() as f64).contains(at)
                && (at - nearest as f64).abs() <= within
        };
        round.find(fits).map_or(nearest, |(at, _)| at as usize)
    }

    /// Up to `most` round values over its whole range, and its old one.
    fn spread(&self, most: usize) -> Vec<Option<usize>> {
        let count = self.values.count();
        let [first, last] = [0, count - 1].map(|at| self.values.number(at).unwrap_or(0) as f64);
        let ratio = if first > 0.0 && last > 0.0 && first != last { last / first } else { 1.001 };
        // A range of prices is spread by ratio, since 500 more means less to a dear ship.
        let place = |step: usize| {
            (count - 1) as f64 * (libm::pow(ratio, step as f64 / (most - 1) as f64) - 1.0)
                / (ratio - 1.0)
        };
        let places = match count <= most {
            true => BTreeSet::from_iter(0..count),
            false => (0..most)
                .map(|step| self.roundest(place(step), 0.6 * (place(step + 1) - place(step))))
                .collect(),
        };
        places.into_iter().filter(|&at| !self.is_old(at)).map(Some).chain([None]).collect()
    }

    /// Values near and far, each as round as its distance allows.
    fn turns(&self, now: Option<usize>) -> Vec<Option<usize>> {
        let (count, number) =
            (self.values.count(), now.and_then(|at| self.values.number(at)).or(self.old()));
        let number = number.or(self.values.number(0)).unwrap_or(0);
        let mut places = match self.values.place_of(number).filter(|_| count > 24) {
            None => Vec::from_iter(0..count),
            Some((place, step)) => {
                let (place, least) = (
                    place.clamp(0.0, count as f64 - 1.0),
                    (0.004 * (number / step).abs() as f64).max(1.0),
                );
                let distances = std::iter::successors(Some(least), |distance| Some(1.5 * distance))
                    .take_while(|&distance| distance < 1.5 * count as f64);
                distances
                    .flat_map(|distance| {
                        [-distance, distance].map(|by| self.roundest(place + by, 0.3 * distance))
                    })
                    .collect()
            }
        };
        places.sort_unstable();
        places.dedup();
        places.into_iter().filter(|&at| !self.is_old(at)).map(Some).chain([None]).collect()
    }
}

/// The keys that may change.
#[derive(Clone, Debug)]
pub struct Dials {
    dials: Vec<Dial>,
    kept: Vec<Held>,
}

fn read(game: &Game, typed: &str) -> Result<Vec<Dial>, Faults> {
    let key = &typed[split_outside(typed, '=').swap_remove(0)];
    let dial = |held: Held| {
        let values = match (typed.get(key.len() + 1..), &held.value) {
            (Some(values), _) => values.to_owned(),
            (None, &Some(Scalar::Whole(old))) if held.key.is_price() => {
                format!("{}..{}", (old / 10).max(1), 10 * old.max(1))
            }
            (None, &Some(Scalar::Whole(old))) => {
                format!("{}..{}", old - old.abs() / 2 - 1, old + old.abs() + 1)
            }
            (None, _) => {
                let told = message!(
                    "`{}` is not a number, so {} needs its values",
                    Term::key(&held.key),
                    OptionName::Vary
                );
                let help = "write, for example, guns.light.damage=2d10..5d10";
                return Err(Fault::new(told).help(help).into());
            }
        };
        let values = Values::parse(&format!("{}={values}", held.key))?;
        if typed != key {
            values.check(game)?;
        }
        Ok(Dial { held, values, is_limited: typed != key })
    };
    match game.keys_like(&KeyPath::parse(key)) {
        keys if keys.is_empty() => {
            Err(Fault::new(format!("`{key}` stands for no key of this game"))
                .help("a `*` is every entry that has the rest of the key, as in ships.*.hp")
                .into())
        }
        keys if keys.len() > MOST_DIALS => Err(too_many(keys.len())),
        keys => keys.into_iter().map(dial).collect(),
    }
}

fn with(plan: &Plan, dial: usize, at: Option<usize>) -> Plan {
    [&plan[..dial], &[at], &plan[dial + 1..]].concat()
}

fn too_many(keys: usize) -> Faults {
    Fault::new(format!("`balance` can vary at most {MOST_DIALS} keys, and this is {keys}"))
        .help(message!("name fewer with {}", OptionName::Vary))
        .into()
}

impl Dials {
    /// With nothing to `vary`, every ship's price. A later range for a key takes the place of an earlier one.
    pub fn read(game: &Game, vary: &[String], keep: &[String]) -> Result<Self, Faults> {
        let (mut dials, mut faults, prices) =
            (Vec::<Dial>::new(), Faults::default(), ["ships.*.cost".to_owned()]);
        for typed in if vary.is_empty() { &prices } else { vary } {
            for dial in faults.keep(read(game, typed)).into_iter().flatten() {
                dials.retain(|other| other.held.key != dial.held.key);
                dials.push(dial);
            }
        }
        let keeps = |kept: &str, dial: &Dial| dial.held.key.is_within(&KeyPath::parse(kept));
        let unvaried = keep.iter().filter(|kept| !dials.iter().any(|dial| keeps(kept, dial)));
        for kept in Vec::from_iter(unvaried.filter(|_| faults.is_empty())) {
            let varied = Vec::from_iter(dials.iter().map(|dial| dial.held.key.to_string()));
            let told = format!("`{kept}` is to be kept, but is not among the keys that are varied");
            faults.push(Fault::new(told).help(suggest(kept, varied.iter().map(String::as_str))));
        }
        let kept = dials.extract_if(.., |dial| keep.iter().any(|kept| keeps(kept, dial)));
        let kept = kept.map(|dial| dial.held).collect();
        match dials.len() {
            0 if faults.is_empty() => {
                faults.push(Fault::new("every key is kept, so there is nothing to vary"))
            }
            keys if keys > MOST_DIALS => faults.append(too_many(keys)),
            _ => {}
        }
        faults.or(Self { dials, kept })
    }

    /// Whether no duel can change, but only what money buys.
    pub fn are_prices(&self) -> bool {
        self.dials.iter().all(|dial| dial.held.key.is_price())
    }

    /// Whether a pattern stands for every key that may change.
    pub fn are_within(&self, pattern: &KeyPath) -> bool {
        self.dials.iter().all(|dial| dial.held.key.is_within(pattern))
    }

    pub(super) fn untouched(&self) -> Plan {
        vec![None; self.dials.len()]
    }

    fn turned<'a>(&'a self, plan: &'a Plan) -> impl Iterator<Item = (&'a Dial, usize)> {
        self.dials.iter().zip(plan).filter_map(|(dial, at)| Some((dial, (*at)?)))
    }

    pub(super) fn apply(&self, game: &Game, plan: &Plan) -> Option<Game> {
        let game = game.edit(self.turned(plan).map(|(dial, at)| dial.values.edit(at))).ok()?;
        // A kept key would otherwise follow its `base`.
        let moved = self.kept.iter().filter(|kept| game.value_at(&kept.key) != kept.value);
        let pins = Vec::from_iter(
            moved.filter_map(|kept| Some(Edit::new(kept.key.clone(), kept.value.as_ref()?))),
        );
        if pins.is_empty() { Some(game) } else { game.edit(pins).ok() }
    }

    /// Lists the varied keys whose values differ in `game`, with those that only follow their `base`.
    pub fn changes(&self, game: &Game) -> Vec<Change> {
        self.dials.iter().filter_map(|dial| Change::of(&dial.held, game)).collect()
    }

    /// Returns the value nearest to `wanted` that a key may take, or `None` if the key is not varied.
    pub fn nearest(&self, key: &KeyPath, wanted: i64) -> Option<i64> {
        let dial = self.dials.iter().find(|dial| dial.held.key == *key)?;
        let places = match dial.values.place_of(wanted) {
            _ if !dial.is_limited => return Some(wanted),
            Some((place, _)) => vec![dial.roundest(place, 0.0)],
            None => (0..dial.values.count()).collect(),
        };
        places
            .into_iter()
            .filter_map(|at| dial.values.number(at))
            .min_by_key(|value| value.abs_diff(wanted))
    }

    /// Returns plans that differ from this one in one dial, in the order of up to `most` of its values, and
    /// the place of this plan among them.
    pub(super) fn line(&self, plan: &Plan, dial: usize, most: usize) -> (Vec<Plan>, i64) {
        let (own, mut values) = (&self.dials[dial], self.dials[dial].spread(most));
        values.sort_by_key(|value| value.map_or(own.old(), |at| own.values.number(at)));
        let place = values.iter().position(|value| *value == plan[dial]).unwrap_or(0);
        (values.into_iter().map(|value| with(plan, dial, value)).collect(), place as i64)
    }

    /// With each of some dials, one at a time, at up to `most` values from all over its range.
    pub(super) fn leaps(
        &self,
        plan: &Plan,
        dials: impl IntoIterator<Item = usize>,
        most: usize,
    ) -> Vec<Plan> {
        dials
            .into_iter()
            .flat_map(|dial| {
                self.dials[dial].spread(most).into_iter().map(move |at| with(plan, dial, at))
            })
            .collect()
    }

    /// The same with two at a time, in about `most` plans. Whole ships can make two prices right only together.
    pub(super) fn double_leaps(&self, plan: &Plan, dials: &[usize], most: usize) -> Vec<Plan> {
        let pairs = Vec::from_iter(
            (0..dials.len())
                .flat_map(|one| (0..one).map(move |other| [dials[one], dials[other]]))
                .take(most / 16),
        );
        let each = (most / pairs.len().max(1)).isqrt();
        let both = |[one, other]: [usize; 2]| {
            self.leaps(plan, [one], each)
                .into_iter()
                .flat_map(move |plan| self.leaps(&plan, [other], each))
        };
        pairs.into_iter().flat_map(both).collect()
    }

    /// Less for fewer changes, then for smaller and rounder ones.
    pub(super) fn upheaval(&self, plan: &Plan) -> f64 {
        self.turned(plan).map(|(dial, at)| dial.upheaval(at)).sum()
    }

    /// Every plan, if there are no more than `most`.
    pub(super) fn every_plan(&self, most: usize) -> Option<Vec<Plan>> {
        self.dials.iter().try_fold(vec![Vec::new()], |plans: Vec<Plan>, dial| {
            let count = Some(dial.values.count())
                .filter(|count| count.saturating_mul(plans.len()) <= most)?;
            let places = Vec::from_iter(
                [None].into_iter().chain((0..count).filter(|&at| !dial.is_old(at)).map(Some)),
            );
            Some(
                plans
                    .iter()
                    .flat_map(|plan| places.iter().map(|&at| [&plan[..], &[at]].concat()))
                    .collect(),
            )
        })
    }

    /// With one dial turned.
    pub(super) fn near(&self, plan: &Plan) -> Vec<Plan> {
        self.turn(plan, 0..plan.len())
    }

    /// The same, and also with one turned back while another makes up for it.
    pub(super) fn near_or_simpler(&self, plan: &Plan) -> Vec<Plan> {
        let mut near = self.near(plan);
        let turned = || (0..plan.len()).filter(|&dial| plan[dial].is_some());
        for back in turned().filter(|_| turned().count() <= FEW) {
            let mut simpler = plan.clone();
            simpler[back] = None;
            near.extend(self.turn(
                &simpler,
                (0..plan.len()).filter(|&dial| plan.len() <= FEW || plan[dial].is_some()),
            ));
        }
        near
    }

    fn turn(&self, plan: &Plan, dials: impl Iterator<Item = usize>) -> Vec<Plan> {
        let turned = |dial: usize| {
            self.dials[dial].turns(plan[dial]).into_iter().map(move |at| with(plan, dial, at))
        };
        dials.flat_map(turned).collect()
    }
}
