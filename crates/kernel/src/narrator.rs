//! Tells a duel in words.

use std::cell::RefCell;

use std::collections::HashMap;

use crate::dice::Roll;
use crate::game::{LogLine, Scene};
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
    pub letters: [char; 2],
    log: &'a dyn Fn(LogLine),
    pub scene: &'a dyn Fn(Scene),
    /// By seat, where hands differ only in HP: the number and HP of each that has been struck, the latest last.
    struck: RefCell<HashMap<usize, Vec<(usize, i32)>>>,
    /// The dice that a line of a house rule has rolled, until that line is told.
    pub rolls: RefCell<Vec<String>>,
}

impl<'a> Narrator<'a> {
    /// `letters` are what the user calls the side in each seat.
    pub fn new(
        seating: &Seating,
        letters: [char; 2],
        log: &'a dyn Fn(LogLine),
        scene: &'a dyn Fn(Scene),
    ) -> Self {
        let ships = || {
            seating
                .kind_of
                .iter()
                .map(|&kind| (seating.kinds[kind].squadron.ship, seating.kinds[kind].side as usize))
        };
        let mut fielded = vec![[0; 2]; seating.catalog.ships.len()];
        ships().for_each(|(ship, side)| fielded[ship][side] += 1);
        let mut numbered = vec![[0; 2]; fielded.len()];
        let names = ships().map(|(ship, side)| {
            numbered[ship][side] += 1;
            let number = if fielded[ship][side] > 1 {
                format!(" #{}", numbered[ship][side])
            } else {
                String::new()
            };
            let letter = if fielded[ship][1 - side] > 0 {
                format!(" ({})", letters[side])
            } else {
                String::new()
            };
            format!("{}{number}{letter}", seating.catalog.ships[ship].name)
        });
        Self {
            names: names.collect(),
            letters,
            log,
            scene,
            struck: RefCell::default(),
            rolls: RefCell::default(),
        }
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
            Some(officer) => format!("{officer} of {}", self.name(seat)),
            None => self.name(seat).to_owned(),
        }
    }

    /// A named character, or else the ordinary hand with this number.
    pub fn hand(&self, who: Who, number: usize) -> String {
        if who.officer.is_none() {
            format!("hand {number} of {}", self.actor(who))
        } else {
            self.actor(who)
        }
    }

    /// The number of an ordinary hand whose HP go from one figure to another. Hands are numbered as they are first struck.
    pub fn number_hand(&self, seat: usize, [before, after]: [i32; 2]) -> usize {
        let mut all = self.struck.borrow_mut();
        let struck = all.entry(seat).or_default();
        let known = struck.iter().position(|&(_, hp)| hp == before);
        let number = known.map_or(struck.len() + 1, |at| struck[at].0);
        if after != before {
            known.map(|at| struck.remove(at));
            struck.push((number, after));
        }
        number
    }

    /// A named character, or else the ship's ordinary crew.
    pub fn worker(&self, who: Who) -> String {
        format!("{}{}", if who.officer.is_none() { "The crew of " } else { "" }, self.actor(who))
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
        self.say(1, format!("{} {deed}{actions}", self.worker(who)));
    }

    pub fn stopped(&self, who: Who, part: List, effect: &str) {
        let part =
            if who.officer.is_none() { format!("The {} of ", part.name()) } else { String::new() };
        self.say(1, format!("{part}{} is stopped by {effect}", self.actor(who)));
    }

    pub fn repair(&self, who: Who, dice: &Roll, rolled: i64, hp: i64) {
        self.say(
            1,
            format!(
                "{} repairs: {} = {rolled}, and the ship has {hp} HP",
                self.worker(who),
                dice.told(false)
            ),
        );
    }

    pub fn shot(&self, who: Who, gun: &str, target: usize, at_crew: bool, roll: &str) {
        let (crew, target) = (if at_crew { "the crew of " } else { "" }, self.name(target));
        self.say(1, format!("{} fires {gun} at {crew}{target}: {roll}", self.actor(who)));
    }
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
