//! The observer that tells a duel in words.

use crate::dice::{Aim, Check, Edge, Strike};
use crate::engine::{Event, Observer, Rolled, Seating, Who};

/// One line of a replay.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LogLine {
    /// 0 for a heading, 1 for what a ship does, 2 for what follows from that.
    pub depth: usize,
    /// What happened.
    pub text: String,
}

pub(crate) struct Narrator<'a> {
    names: Vec<String>,
    log: &'a mut dyn FnMut(LogLine),
}

impl Observer for Narrator<'_> {
    fn see(&mut self, event: impl Event) {
        if let Some((depth, text)) = event.tell(self) {
            (self.log)(LogLine { depth, text });
        }
    }
}

impl<'a> Narrator<'a> {
    pub fn new(seating: &Seating, log: &'a mut dyn FnMut(LogLine)) -> Self {
        let mut fielded = vec![0; seating.catalog.ships.len()];
        seating.berths.iter().for_each(|berth| fielded[berth.listing] += 1);
        let mut numbered = vec![0; fielded.len()];
        let names = seating.berths.iter().map(|berth| {
            let name = &seating.catalog.ships[berth.listing].name;
            numbered[berth.listing] += 1;
            match fielded[berth.listing] {
                1 => name.clone(),
                _ => format!("{name} #{}", numbered[berth.listing]),
            }
        });
        Self { names: names.collect(), log }
    }

    pub fn name(&self, ship: usize) -> &str {
        &self.names[ship]
    }

    /// A ship, or a named character aboard it.
    pub fn actor(&self, Who { ship, officer }: Who) -> String {
        match officer {
            Some(officer) => format!("{officer} ({})", self.name(ship)),
            None => self.name(ship).to_owned(),
        }
    }

    /// An ordinary hand, or a named character.
    pub fn hand(&self, who: Who) -> String {
        format!("{}{}", if who.officer.is_none() { "a hand of " } else { "" }, self.actor(who))
    }

    pub fn initiative(&self, whose: &str, face: i32, bonus: i32) -> (usize, String) {
        (1, format!("Initiative for {whose}: {}", sum(face, Edge::Plain, bonus)))
    }

    pub fn chore(&self, who: Who, deed: &str, actions: u32) -> (usize, String) {
        let actions = if actions == 1 { String::new() } else { format!(" ({actions} actions)") };
        (1, format!("{} {deed}{actions}", self.actor(who)))
    }

    pub fn repair(&self, who: Who, rolled: i32, hp: i32) -> (usize, String) {
        (1, format!("{} repairs: rolls {rolled}, and has {hp} HP", self.actor(who)))
    }

    pub fn shot(
        &self,
        who: Who,
        gun: &str,
        target: usize,
        at_crew: bool,
        rolled: Rolled,
    ) -> (usize, String) {
        let (crew, target) = (if at_crew { "the crew of " } else { "" }, self.name(target));
        (1, format!("{} fires {gun} at {crew}{target}: {}", self.actor(who), tell_attack(rolled)))
    }
}

fn sum(face: i32, edge: Edge, bonus: i32) -> String {
    let edge = match edge {
        Edge::Plain => "",
        Edge::Advantage => " with Advantage",
        Edge::Disadvantage => " with Disadvantage",
    };
    format!("d20{edge} {face}{bonus:+} = {}", face + bonus)
}

pub(crate) fn tell_check(check: Check) -> String {
    let result = if check.passed() { "succeeds" } else { "fails" };
    format!("{} against DC {}, {result}", sum(check.face, check.edge, check.bonus), check.dc)
}

pub(crate) fn tell_roll(face: i32, edge: Edge, bonus: i32, ac: i32, strike: Strike) -> String {
    let result = match strike {
        Strike::Miss => "misses",
        Strike::Hit => "hits",
        Strike::Critical => "a CRITICAL hit",
    };
    format!("{} against AC {ac}, {result}", sum(face, edge, bonus))
}

pub(crate) fn tell_attack(Rolled { attack, edge, bonus, ac }: Rolled) -> String {
    tell_roll(Aim::new(edge, bonus, ac).face(attack), edge, bonus, ac, attack.strike)
}

pub(crate) fn tell_wound(damage: i32, hp: i32) -> String {
    match hp {
        0 => format!("takes {damage} and falls"),
        _ => format!("takes {damage} and has {hp} HP left"),
    }
}

/// ", 2 fires, 1 breach": the counts that are not 0, each with its singular and plural.
pub(crate) fn tell_counts(counts: &[(u32, &str, &str)]) -> String {
    let told = counts.iter().filter(|(count, ..)| *count > 0);
    told.map(|&(count, one, many)| format!(", {count} {}", if count == 1 { one } else { many }))
        .collect()
}
