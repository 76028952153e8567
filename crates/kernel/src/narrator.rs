//! Writes the log of a replay.

use std::cell::RefCell;
use std::collections::HashMap;

use crate::dice::Roll;
use crate::game::{Frame, LogLine};
use crate::keyword::Keyword;
use crate::outcome::Fate;
use crate::policy::PolicyList;
use crate::seating::Seating;

/// A ship, or a named character aboard it.
#[derive(Clone, Copy)]
pub(crate) struct Who<'a> {
    pub seat: usize,
    pub officer: Option<&'a str>,
}

pub(crate) struct Narrator<'a> {
    /// The name of the ship in each seat.
    names: Vec<String>,
    /// The letter by which the user knows each side.
    pub letters: [char; 2],
    log: &'a dyn Fn(LogLine),
    pub frame: &'a dyn Fn(Frame),
    /// For each seat, the number and the HP of each ordinary hand who has been struck, with the latest last.
    struck: RefCell<HashMap<usize, Vec<(usize, i32)>>>,
    /// The fate of each seat whose ship is out.
    fates: RefCell<HashMap<usize, &'static Fate>>,
    /// The dice that a line of a house rule has rolled, until that line is narrated.
    pub line_rolls: RefCell<Vec<String>>,
}

impl<'a> Narrator<'a> {
    pub fn new(
        seating: &Seating,
        letters: [char; 2],
        log: &'a dyn Fn(LogLine),
        frame: &'a dyn Fn(Frame),
    ) -> Self {
        let squadrons = seating.squadron_of.iter().map(|&squadron| &seating.squadrons[squadron]);
        let ships = squadrons.map(|seated| (seated.squadron.ship, seated.side as usize));
        let mut fielded = vec![[0; 2]; seating.catalog.ships.len()];
        ships.clone().for_each(|(ship, side)| fielded[ship][side] += 1);
        let mut numbered = vec![[0; 2]; fielded.len()];
        let names = ships.map(|(ship, side)| {
            let mut name = seating.catalog.ships[ship].name.clone();
            numbered[ship][side] += 1;
            if fielded[ship][side] > 1 {
                name += &format!(" #{}", numbered[ship][side]);
            }
            if fielded[ship][1 - side] > 0 {
                name += &format!(" ({})", letters[side]);
            }
            name
        });
        let (struck, fates, line_rolls) = Default::default();
        Self { names: names.collect(), letters, log, frame, struck, fates, line_rolls }
    }

    pub fn heading(&self, text: String) {
        (self.log)(LogLine { depth: 0, text });
    }

    /// Logs something that a ship does.
    pub fn action(&self, text: String) {
        (self.log)(LogLine { depth: 1, text });
    }

    /// Logs something that follows from the last action.
    pub fn detail(&self, text: String) {
        (self.log)(LogLine { depth: 2, text });
    }

    pub fn name(&self, seat: usize) -> &str {
        &self.names[seat]
    }

    /// Names a ship, or a named character aboard it.
    pub fn actor_name(&self, Who { seat, officer }: Who) -> String {
        match officer {
            Some(officer) => format!("{officer} of {}", self.name(seat)),
            None => self.name(seat).to_owned(),
        }
    }

    /// Names a named character, or else a part of the ship, given as a prefix such as "the crew of ".
    fn part_name(&self, prefix: &str, who: Who) -> String {
        format!("{}{}", if who.officer.is_none() { prefix } else { "" }, self.actor_name(who))
    }

    /// Names a named character, or else the ordinary hand who has this number.
    pub fn hand_name(&self, who: Who, number: usize) -> String {
        self.part_name(&format!("hand {number} of "), who)
    }

    /// Names a named character, or else the ship's ordinary crew.
    pub fn crew_name(&self, who: Who) -> String {
        self.part_name("The crew of ", who)
    }

    /// Gives a number to an ordinary hand who is known only by their HP, before and after a blow. Hands
    /// are numbered in the order in which they are first struck.
    pub fn number_hand(&self, seat: usize, [before, after]: [i32; 2]) -> usize {
        let mut all = self.struck.borrow_mut();
        let struck = all.entry(seat).or_default();
        let known = struck.iter().position(|&(_, hp)| hp == before);
        let number = known.map_or(struck.len() + 1, |index| struck[index].0);
        if after != before {
            known.map(|index| struck.remove(index));
            struck.push((number, after));
        }
        number
    }

    pub fn initiative(&self, prefix: &str, who: Who, face: i32, bonus: i32) {
        let (name, total) = (self.part_name(prefix, who), face + bonus);
        self.action(format!("Initiative for {name}: d20 {face}{bonus:+} = {total}"));
    }

    pub fn crew_action(&self, who: Who, description: &str, actions: i64) {
        let actions = if actions == 1 { String::new() } else { format!(" ({actions} actions)") };
        self.action(format!("{} {description}{actions}", self.crew_name(who)));
    }

    pub fn stopped(&self, who: Who, part: PolicyList, effect: &str) {
        let name = self.part_name(&format!("The {} of ", part.name()), who);
        self.action(format!("{name} is stopped by {effect}"));
    }

    pub fn repair(&self, who: Who, dice: &Roll, rolled: i64, hp: i64) {
        let (crew, dice) = (self.crew_name(who), dice.notation(false));
        self.action(format!("{crew} repairs: {dice} = {rolled}, and the ship has {hp} HP"));
    }

    pub fn shot(&self, who: Who, gun: &str, target: &str, at_crew: bool, roll: &str) {
        let crew = if at_crew { "the crew of " } else { "" };
        self.action(format!("{} fires {gun} at {crew}{target}: {roll}", self.actor_name(who)));
    }

    /// Says that a line's rolls, from the `first` on, were made for the ship in `seat`.
    pub fn credit_line_rolls(&self, first: usize, seat: usize) {
        for roll in &mut self.line_rolls.borrow_mut()[first..] {
            *roll += &format!(" for {}", self.name(seat));
        }
    }

    pub fn ship_out(&self, seat: usize, fate: &'static Fate) {
        self.fates.borrow_mut().insert(seat, fate);
        self.action(format!("{} is {}", self.name(seat), fate.description));
    }

    /// Says what became of a ship that is out but not wrecked.
    pub fn fate_if_afloat(&self, seat: usize) -> Option<&'static str> {
        self.fates.borrow().get(&seat).filter(|fate| !fate.is_wreck).map(|fate| fate.description)
    }
}

/// Describes a wound that leaves its victim with `hp`.
pub(crate) fn describe_wound(damage: i32, hp: i32) -> String {
    match hp {
        ..=0 => format!("takes {damage} and falls"),
        _ => format!("takes {damage} and has {hp} HP left"),
    }
}

/// Describes one count in a status line, as in ", 2 fires". A count of 0 is left out.
pub(crate) fn describe_count(count: i64, [singular, plural]: [&str; 2]) -> String {
    match count {
        ..=0 => String::new(),
        1 => format!(", 1 {singular}"),
        _ => format!(", {count} {plural}"),
    }
}
