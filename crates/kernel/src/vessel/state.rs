//! One vessel during a fight.

use std::hint::select_unpredictable;

use super::armament::{Armament, Mount};
use super::hands::Hands;
use super::plan::Plan;
use super::spec::Rules;
use super::volley::ByStance;
use crate::dice::Label;
use crate::engine::Berth;
use crate::initiative::Initiative;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Stance {
    #[default]
    Steady,
    Offensive,
    Defensive,
    Break,
}

/// Whoever is at the helm.
#[derive(Clone, Copy)]
pub(super) struct Pilot {
    pub officer: Option<usize>,
    pub proficiency: i32,
    /// For piloting checks: with the ship's proficiency, and less exhaustion.
    pub bonus: i32,
    pub inspired: bool,
}

/// What a fight does to a ship. It all starts at nothing.
#[derive(Clone, Copy, Default)]
pub(super) struct Condition {
    pub out: bool,
    pub stance: Stance,
    pub cloaked: bool,
    pub discord: u32,
    pub fire: u32,
    pub sheared: u32,
    pub harpooned: u32,
    pub break_levels: u32,
    pub abilities_used: u32,
    pub grappled_by: Option<u16>,
}

impl Condition {
    /// With no levels, it changes nothing.
    #[inline(always)]
    pub fn harpoon(&mut self, levels: u32) {
        gain(&mut self.harpooned, levels);
        self.break_levels = select_unpredictable(levels > 0, 0, self.break_levels);
        self.stance = select_unpredictable(levels > 0, Stance::Steady, self.stance);
    }
}

/// Counts within one activation.
#[derive(Clone, Copy, Default)]
pub(super) struct Activation {
    pub shots: u32,
    pub repairs: u32,
    pub discord_checks: u32,
}

pub(super) struct Afloat<'a> {
    pub plan: &'a Plan<'a>,
    pub side: usize,
    pub squadron_on_side: u16,
    /// What tells its drills from those of other squadrons.
    pub squadron_key: u64,
    /// By enemy squadron. It may be empty.
    pub foregone: &'a [ByStance],
    pub routine: Option<(Stance, bool)>,
    pub seat: Label,
    pub hp: i32,
    pub is: Condition,
    pub pilot: Option<Pilot>,
    pub armament: Armament<'a>,
    pub hands: Hands,
    /// With named characters aboard: turn 0 is the crew's, and theirs follow.
    pub crew_turns: Vec<Initiative>,
}

impl<'a> Afloat<'a> {
    /// Takes all the memory that the ship can need. [`Afloat::reset`] fills it in.
    pub fn new(
        plan: &'a Plan<'a>,
        berth: &Berth,
        rules: &Rules,
        drilled: bool,
        foregone: &'a [ByStance],
    ) -> Self {
        let kinds = plan.ship.weapons.iter().enumerate();
        let mounted =
            kinds.flat_map(|(kind, (weapon, count))| (0..*count).map(move |_| (kind, weapon)));
        let mounts = mounted.enumerate().map(|(place, (kind, weapon))| {
            let load = if rules.weapons_start_loaded { 0 } else { weapon.load };
            (Mount::new(place, kind, load + weapon.aim + weapon.fire), weapon)
        });
        Self {
            plan,
            side: berth.side,
            squadron_on_side: berth.squadron_on_side as u16,
            squadron_key: super::siege::squadron_key(berth.squadron),
            foregone,
            routine: plan.routine,
            seat: berth.seat,
            hp: 0,
            is: Condition::default(),
            pilot: None,
            armament: Armament::new(mounts.collect(), drilled),
            hands: Hands::muster(plan.ship),
            crew_turns: Vec::with_capacity(plan.officers.len() + 1),
        }
    }

    #[inline(always)]
    pub fn reset(&mut self) {
        let plan = self.plan;
        (self.hp, self.is) = (plan.ship.hp, Condition::default());
        self.take_the_helm(plan.named_pilot, plan.ship.pilot_exhaustion);
        self.armament.reset();
        self.hands.reset(&plan.company);
    }

    #[inline]
    pub fn take_the_helm(&mut self, officer: Option<usize>, exhaustion: u32) {
        let proficiency = self.plan.person(officer).stats.proficiency;
        let bonus = proficiency + self.plan.ship.proficiency - 2 * exhaustion as i32;
        self.pilot = Some(Pilot { officer, proficiency, bonus, inspired: false });
    }

    #[inline(always)]
    pub fn defence(&self, rules: &Rules) -> i32 {
        if self.is.stance == Stance::Defensive { rules.defensive_bonus } else { 0 }
    }

    #[inline(always)]
    pub fn ac(&self, rules: &Rules) -> i32 {
        self.plan.ship.ac + self.defence(rules) - self.is.sheared as i32
    }
}

/// Adds levels of a condition. They stop far beyond any that could be cleared, short of overflow.
pub(super) fn gain(levels: &mut u32, more: u32) {
    *levels = (*levels + more).min(1 << 30);
}
