//! Tells a duel in words.

use std::cell::RefCell;

use crate::dice::{Check, Edge};
use crate::game::LogLine;
use crate::policy::List;
use crate::seating::Seating;
use crate::words::Word;

/// A ship, or a named character aboard it.
#[derive(Clone, Copy)]
pub(crate) struct Who<'a> {
    pub seat: usize,
    pub officer: Option<&'a str>,
}

pub(crate) struct Narrator<'a> {
    /// By seat.
    names: Vec<String>,
    log: &'a dyn Fn(LogLine),
    /// The dice that a line of a house rule has rolled, until that line is told.
    pub rolls: RefCell<Vec<String>>,
}

impl<'a> Narrator<'a> {
    pub fn new(seating: &Seating, log: &'a dyn Fn(LogLine)) -> Self {
        let listings = || seating.kind_of.iter().map(|&kind| seating.kinds[kind].squadron.ship);
        let mut fielded = vec![0; seating.catalog.ships.len()];
        listings().for_each(|listing| fielded[listing] += 1);
        let mut numbered = vec![0; fielded.len()];
        let names = listings().map(|listing| {
            let name = &seating.catalog.ships[listing].name;
            numbered[listing] += 1;
            match fielded[listing] {
                1 => name.clone(),
                _ => format!("{name} #{}", numbered[listing]),
            }
        });
        Self { names: names.collect(), log, rolls: RefCell::default() }
    }

    pub fn say(&self, depth: usize, text: String) {
        (self.log)(LogLine { depth, text });
    }

    pub fn name(&self, seat: usize) -> &str {
        &self.names[seat]
    }

    /// A ship, or a named character aboard it.
    pub fn actor(&self, Who { seat, officer }: Who) -> String {
        match officer {
            Some(officer) => format!("{officer} ({})", self.name(seat)),
            None => self.name(seat).to_owned(),
        }
    }

    /// An ordinary hand, or a named character.
    pub fn hand(&self, who: Who) -> String {
        format!("{}{}", if who.officer.is_none() { "a hand of " } else { "" }, self.actor(who))
    }

    /// `part` is "the crew of " or the like, for a turn that is no named character's.
    pub fn initiative(&self, part: &str, who: Who, face: i32, bonus: i32) {
        let (part, total) = (if who.officer.is_none() { part } else { "" }, face + bonus);
        self.say(
            1,
            format!("Initiative for {part}{}: d20 {face}{bonus:+} = {total}", self.actor(who)),
        );
    }

    pub fn chore(&self, who: Who, deed: &str, actions: i64) {
        let actions = if actions == 1 { String::new() } else { format!(" ({actions} actions)") };
        self.say(1, format!("{} {deed}{actions}", self.actor(who)));
    }

    pub fn stopped(&self, who: Who, part: List, effect: &str) {
        let part =
            if who.officer.is_none() { format!("The {} of ", part.name()) } else { String::new() };
        self.say(1, format!("{part}{} is stopped by {effect}", self.actor(who)));
    }

    pub fn repair(&self, who: Who, rolled: i64, hp: i64) {
        self.say(1, format!("{} repairs: rolls {rolled}, and has {hp} HP", self.actor(who)));
    }

    pub fn shot(&self, who: Who, gun: &str, target: usize, at_crew: bool, roll: &str) {
        let (crew, target) = (if at_crew { "the crew of " } else { "" }, self.name(target));
        self.say(1, format!("{} fires {gun} at {crew}{target}: {roll}", self.actor(who)));
    }
}

fn sum(Check { face, edge, bonus, .. }: Check) -> String {
    let edge = match edge {
        Edge::Plain => "",
        Edge::Advantage => " with Advantage",
        Edge::Disadvantage => " with Disadvantage",
    };
    format!("d20{edge} {face}{bonus:+} = {}", face + bonus)
}

pub(crate) fn tell_check(check: Check) -> String {
    let result = if check.passed() { "succeeds" } else { "fails" };
    format!("{} against DC {}, {result}", sum(check), check.dc)
}

/// The check's DC is the target's AC.
pub(crate) fn tell_attack(check: Check, hit: bool, critical: bool) -> String {
    let result = match (hit, critical) {
        (false, _) => "misses",
        (true, false) => "hits",
        (true, true) => "a CRITICAL hit",
    };
    format!("{} against AC {}, {result}", sum(check), check.dc)
}

pub(crate) fn tell_wound(damage: i32, hp: i32) -> String {
    match hp {
        ..=0 => format!("takes {damage} and falls"),
        _ => format!("takes {damage} and has {hp} HP left"),
    }
}

/// ", 2 fires, 1 breach": the counts that are not 0, each with its singular and plural.
pub(crate) fn tell_counts(counts: &[(i64, &str, &str)]) -> String {
    let told = counts.iter().filter(|(count, ..)| *count > 0);
    told.map(|&(count, one, many)| format!(", {count} {}", if count == 1 { one } else { many }))
        .collect()
}
