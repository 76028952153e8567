//! The search space of `balance`: the keys that it may change, and the values that it tries for them.

use std::collections::BTreeSet;
use std::ops::Range;

use seatrial_config::message;
use seatrial_config::message::{OptionName, Term};
use seatrial_config::values::{ValueSeries, number};
use seatrial_config::{
    Edit, Fault, Faults, Game, KeyPath, KeyValue, Scalar, split_top_level, suggest,
};

const MAX_PARAMETERS: usize = 200;
/// With no more parameters than this, it is worth trying each in place of each other.
const FEW_PARAMETERS: usize = 6;

/// For each parameter, the index of its new value, or `None` if it keeps its old value.
pub(super) type Assignment = Vec<Option<usize>>;

/// One key that may change.
#[derive(Clone, Debug)]
struct Parameter {
    held: KeyValue,
    values: ValueSeries,
    /// Whether the user gave the values, so that no others are allowed.
    is_limited: bool,
}

/// A change that is proposed for one key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyChange {
    /// The key that changes.
    pub key: KeyPath,
    /// The key's old value, if it had one.
    pub old: Option<Scalar>,
    /// The key's new value.
    pub new: Scalar,
}

impl KeyChange {
    /// Returns `None` if the key still has its old value in `game`.
    pub fn of(held: &KeyValue, game: &Game) -> Option<Self> {
        let new = game.value_at(&held.key);
        // A count of 0 is the same as none.
        (new != held.value).then(|| Self {
            key: held.key.clone(),
            old: held.value.clone(),
            new: new.unwrap_or(Scalar::Integer(0)),
        })
    }
}

/// Counts a number's significant digits, where a last 5 counts as half of one.
fn significant_digits(number: i64) -> f64 {
    let text = number.unsigned_abs().to_string();
    let text = text.trim_end_matches('0');
    text.len() as f64 - if text.ends_with('5') { 0.5 } else { 0.0 }
}

impl Parameter {
    fn old(&self) -> Option<i64> {
        Some(number(&self.held.value.as_ref()?.to_string())?.0)
    }

    fn is_old(&self, at: usize) -> bool {
        self.held.value.as_ref() == Some(&Scalar::parse(&self.values.value(at)))
    }

    /// A change costs 1, and less than 1 more for its size and its significant digits together.
    fn change_penalty(&self, at: usize) -> f64 {
        let Some(new) = self.values.number(at) else { return 1.3 };
        let relative = |old: i64| (new - old).abs() as f64 / old.abs().min(new.abs()).max(1) as f64;
        let (size, digits) = (self.old().map_or(1.0, relative), significant_digits(new));
        1.0 + 0.6 * size / (1.0 + size) + 0.03 * digits + 0.2 * (digits - 2.0).clamp(0.0, 1.0)
    }

    /// Returns the index of the roundest value that is no more than `within` indices away from `index`.
    fn roundest(&self, index: f64, within: f64) -> usize {
        let count = self.values.count() as f64;
        let nearest = index.round().clamp(0.0, count - 1.0);
        let wanted = self.values.number(nearest as usize).unwrap_or(0) as f64;
        let units = (0..13).rev().flat_map(|power| [10, 5].map(|digit| digit * 10_i64.pow(power)));
        let numbers = units.map(|unit| (wanted / unit as f64).round() as i64 * unit);
        let mut indices = numbers.filter_map(|number| Some(self.values.index_of(number)?.0));
        let is_listed = |at: f64| at.fract() == 0.0 && (0.0..count).contains(&at);
        let found = indices.find(|&at| is_listed(at) && (at - nearest).abs() <= within);
        found.unwrap_or(nearest) as usize
    }

    /// Turns indices into distinct choices in rising order, where the old value is `None` and comes last.
    fn choices(&self, indices: impl Iterator<Item = usize>) -> Vec<Option<usize>> {
        let distinct = BTreeSet::from_iter(indices).into_iter();
        distinct.filter(|&at| !self.is_old(at)).map(Some).chain([None]).collect()
    }

    /// Returns up to `points` round values over the parameter's whole range, and its old value.
    fn grid(&self, points: usize) -> Vec<Option<usize>> {
        let count = self.values.count();
        if count <= points {
            return self.choices(0..count);
        }
        let [first, last] = [0, count - 1].map(|at| self.values.number(at).unwrap_or(0) as f64);
        let ratio = if first > 0.0 && last > 0.0 && first != last { last / first } else { 1.001 };
        // The values are spaced geometrically, since 500 more means less to a dear ship.
        let growth = |point: usize| libm::pow(ratio, point as f64 / (points - 1) as f64) - 1.0;
        let index = |point: usize| (count - 1) as f64 * growth(point) / (ratio - 1.0);
        let rounded = |point| self.roundest(index(point), 0.6 * (index(point + 1) - index(point)));
        self.choices((0..points).map(rounded))
    }

    /// Returns values near to and far from the `current` one, each as round as its distance allows.
    fn moves(&self, current: Option<usize>) -> Vec<Option<usize>> {
        let count = self.values.count();
        let number = current.and_then(|at| self.values.number(at)).or(self.old());
        let number = number.or(self.values.number(0)).unwrap_or(0);
        let Some((index, step)) = self.values.index_of(number).filter(|_| count > 24) else {
            return self.choices(0..count);
        };
        let index = index.clamp(0.0, count as f64 - 1.0);
        let shortest = (0.004 * (number / step).abs() as f64).max(1.0);
        let distances = std::iter::successors(Some(shortest), |distance| Some(1.5 * distance))
            .take_while(|&distance| distance < 1.5 * count as f64);
        let both_ways = |by: f64| [index - by, index + by].map(|at| self.roundest(at, 0.3 * by));
        self.choices(distances.flat_map(both_ways))
    }
}

/// The keys that may change.
#[derive(Clone, Debug)]
pub struct Parameters {
    varied: Vec<Parameter>,
    kept: Vec<KeyValue>,
}

/// Reads one key or pattern to vary, with any values that follow it.
fn read_parameters(game: &Game, typed: &str) -> Result<Vec<Parameter>, Faults> {
    let key = &typed[split_top_level(typed, '=').swap_remove(0)];
    let parameter = |held: KeyValue| {
        let values = match (typed.get(key.len() + 1..), &held.value) {
            (Some(values), _) => values.to_owned(),
            (None, &Some(Scalar::Integer(old))) if held.key.is_price() => {
                format!("{}..{}", (old / 10).max(1), 10 * old.max(1))
            }
            (None, &Some(Scalar::Integer(old))) => {
                format!("{}..{}", old - old.abs() / 2 - 1, old + old.abs() + 1)
            }
            (None, _) => {
                let (key, vary) = (Term::key(&held.key), OptionName::Vary);
                let message = message!("`{}` is not a number, so {} needs its values", key, vary);
                let help = "write, for example, guns.light.damage=2d10..5d10";
                return Err(Fault::new(message).help(help).into());
            }
        };
        let values = ValueSeries::parse(&format!("{}={values}", held.key))?;
        if typed != key {
            values.check(game)?;
        }
        Ok(Parameter { held, values, is_limited: typed != key })
    };
    match game.matching_keys(&KeyPath::parse(key)) {
        keys if keys.is_empty() => {
            Err(Fault::new(format!("`{key}` stands for no key of this game"))
                .help("a `*` is every entry that has the rest of the key, as in ships.*.hp")
                .into())
        }
        keys if keys.len() > MAX_PARAMETERS => Err(too_many(keys.len())),
        keys => keys.into_iter().map(parameter).collect(),
    }
}

/// Returns a copy of `from` for each of `values`, with the parameter `at` that index set to it.
fn variations(
    from: &Assignment,
    at: usize,
    values: Vec<Option<usize>>,
) -> impl Iterator<Item = Assignment> {
    values.into_iter().map(move |value| [&from[..at], &[value], &from[at + 1..]].concat())
}

fn too_many(keys: usize) -> Faults {
    Fault::new(format!("`balance` can vary at most {MAX_PARAMETERS} keys, and this is {keys}"))
        .help(message!("name fewer with {}", OptionName::Vary))
        .into()
}

impl Parameters {
    /// Reads the keys to `vary` and to `keep`. With none to vary, every ship's price is varied. A later
    /// range for a key replaces an earlier one.
    pub fn read(game: &Game, vary: &[String], keep: &[String]) -> Result<Self, Faults> {
        let (mut parameters, mut faults) = (Vec::<Parameter>::new(), Faults::default());
        let prices = ["ships.*.cost".to_owned()];
        for typed in if vary.is_empty() { &prices } else { vary } {
            for parameter in faults.ok_or_record(read_parameters(game, typed)).into_iter().flatten()
            {
                parameters.retain(|other| other.held.key != parameter.held.key);
                parameters.push(parameter);
            }
        }
        let keys = Vec::from_iter(parameters.iter().map(|one| one.held.key.clone()));
        let keeps = |kept: &str, key: &KeyPath| key.is_within(&KeyPath::parse(kept));
        let unvaried = keep.iter().filter(|kept| !keys.iter().any(|key| keeps(kept, key)));
        for kept in Vec::from_iter(unvaried.filter(|_| faults.is_empty())) {
            let varied = Vec::from_iter(keys.iter().map(KeyPath::to_string));
            let message =
                format!("`{kept}` is to be kept, but is not among the keys that are varied");
            faults.push(Fault::new(message).help(suggest(kept, varied.iter().map(String::as_str))));
        }
        let is_kept = |one: &mut Parameter| keep.iter().any(|kept| keeps(kept, &one.held.key));
        let kept = parameters.extract_if(.., is_kept).map(|one| one.held).collect();
        match parameters.len() {
            0 if faults.is_empty() => {
                faults.push(Fault::new("every key is kept, so there is nothing to vary"))
            }
            keys if keys > MAX_PARAMETERS => faults.append(too_many(keys)),
            _ => {}
        }
        faults.into_result(Self { varied: parameters, kept })
    }

    /// Whether only prices may change, which alters no duel but only what money buys.
    pub fn are_prices(&self) -> bool {
        self.varied.iter().all(|parameter| parameter.held.key.is_price())
    }

    /// Whether a pattern stands for every key that may change.
    pub fn are_within(&self, pattern: &KeyPath) -> bool {
        self.varied.iter().all(|parameter| parameter.held.key.is_within(pattern))
    }

    pub(super) fn unchanged(&self) -> Assignment {
        vec![None; self.varied.len()]
    }

    fn changed<'a>(
        &'a self,
        assignment: &'a Assignment,
    ) -> impl Iterator<Item = (&'a Parameter, usize)> {
        self.varied.iter().zip(assignment).filter_map(|(parameter, at)| Some((parameter, (*at)?)))
    }

    pub(super) fn apply(&self, game: &Game, assignment: &Assignment) -> Option<Game> {
        let edits = self.changed(assignment).map(|(parameter, at)| parameter.values.edit(at));
        let game = game.edit(edits).ok()?;
        // A kept key would otherwise follow its `base`.
        let moved = self.kept.iter().filter(|kept| game.value_at(&kept.key) != kept.value);
        let pin = |kept: &KeyValue| Some(Edit::new(kept.key.clone(), kept.value.as_ref()?));
        let pins = Vec::from_iter(moved.filter_map(pin));
        if pins.is_empty() { Some(game) } else { game.edit(pins).ok() }
    }

    /// Lists the varied keys whose values differ in `game`, with those that only follow their `base`.
    pub fn changes(&self, game: &Game) -> Vec<KeyChange> {
        self.varied.iter().filter_map(|parameter| KeyChange::of(&parameter.held, game)).collect()
    }

    /// Returns the value nearest to `wanted` that a key may take, or `None` if the key is not varied.
    pub fn nearest(&self, key: &KeyPath, wanted: i64) -> Option<i64> {
        let parameter = self.varied.iter().find(|parameter| parameter.held.key == *key)?;
        let indices = match parameter.values.index_of(wanted) {
            _ if !parameter.is_limited => return Some(wanted),
            Some((index, _)) => vec![parameter.roundest(index, 0.0)],
            None => (0..parameter.values.count()).collect(),
        };
        let numbers = indices.into_iter().filter_map(|at| parameter.values.number(at));
        numbers.min_by_key(|number| number.abs_diff(wanted))
    }

    /// Varies one parameter of `from` over up to `points` values, in rising order. Returns those
    /// assignments, and the index of `from` among them.
    pub(super) fn axis(
        &self,
        from: &Assignment,
        varied: usize,
        points: usize,
    ) -> (Vec<Assignment>, i64) {
        let parameter = &self.varied[varied];
        let mut values = parameter.grid(points);
        values.sort_by_key(|value| value.map_or(parameter.old(), |at| parameter.values.number(at)));
        let index = values.iter().position(|value| *value == from[varied]).unwrap_or(0);
        (variations(from, varied, values).collect(), index as i64)
    }

    /// Varies each of some parameters by itself, over up to `points` values from its whole range.
    pub(super) fn scan(
        &self,
        from: &Assignment,
        varied: Range<usize>,
        points: usize,
    ) -> Vec<Assignment> {
        varied.flat_map(|at| variations(from, at, self.varied[at].grid(points))).collect()
    }

    /// Varies two parameters at a time, in about `size` assignments. Since ships are bought whole, two
    /// prices may be right only together.
    pub(super) fn scan_pairs(
        &self,
        from: &Assignment,
        varied: &[usize],
        size: usize,
    ) -> Vec<Assignment> {
        let pairs = (0..varied.len()).flat_map(|a| (0..a).map(move |b| [varied[a], varied[b]]));
        let pairs = Vec::from_iter(pairs.take(size / 16));
        let points = (size / pairs.len().max(1)).isqrt();
        let scan = |from: &Assignment, at: usize| self.scan(from, at..at + 1, points);
        let both =
            |[a, b]: [usize; 2]| scan(from, a).into_iter().flat_map(move |half| scan(&half, b));
        pairs.into_iter().flat_map(both).collect()
    }

    /// Returns a penalty that is lower for fewer changes, and then for smaller and rounder ones.
    pub(super) fn change_penalty(&self, assignment: &Assignment) -> f64 {
        self.changed(assignment).map(|(parameter, at)| parameter.change_penalty(at)).sum()
    }

    /// Lists every assignment, if there are no more than `limit`.
    pub(super) fn all_assignments(&self, limit: usize) -> Option<Vec<Assignment>> {
        let mut all = vec![self.unchanged()];
        for (at, parameter) in self.varied.iter().enumerate() {
            if parameter.values.count().saturating_mul(all.len()) > limit {
                return None;
            }
            let mut values = parameter.choices(0..parameter.values.count());
            // The old value goes first, so that it wins a tie.
            values.rotate_right(1);
            all = all.iter().flat_map(|from| variations(from, at, values.clone())).collect();
        }
        Some(all)
    }

    /// Returns the assignments that differ from `from` in one of the `varied` parameters.
    pub(super) fn neighbours(
        &self,
        from: &Assignment,
        varied: impl Iterator<Item = usize>,
    ) -> Vec<Assignment> {
        varied.flat_map(|at| variations(from, at, self.varied[at].moves(from[at]))).collect()
    }

    /// Returns all the neighbours, and also those in which one change is reverted while another makes up for it.
    pub(super) fn neighbours_with_reverts(&self, from: &Assignment) -> Vec<Assignment> {
        let mut found = self.neighbours(from, 0..from.len());
        let changed = || (0..from.len()).filter(|&at| from[at].is_some());
        for reverted in changed().filter(|_| changed().count() <= FEW_PARAMETERS) {
            let mut simpler = from.clone();
            simpler[reverted] = None;
            let varied =
                (0..from.len()).filter(|&at| from.len() <= FEW_PARAMETERS || from[at].is_some());
            found.extend(self.neighbours(&simpler, varied));
        }
        found
    }
}
