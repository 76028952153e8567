//! Shots at a ship, from the roll to the damage table.

use super::event::{Happening, Source};
use super::fight::{Fight, Purpose};
use super::gun_set::GunSet;
use super::plan::{Battery, Plan};
use crate::dice::{Aim, Attack, Edge, Fired, Foregone, Harm, Roll, Roller, Salvo, Strike};
use crate::engine::{Observer, Rolled};
use crate::scale::Scale;

/// A [`Salvo`] can tell apart the shots of this many batteries.
pub(super) const SALVO_BATTERIES: usize = Salvo::KINDS / 4;

/// One of the crew's shots: its battery, and whether it has Advantage and Disadvantage.
#[derive(Clone, Copy)]
pub(super) struct Shot(pub usize);

impl Shot {
    #[inline(always)]
    pub fn new(battery: usize, helped: bool, hindered: bool) -> Self {
        Self(battery << 2 | usize::from(hindered) << 1 | usize::from(helped))
    }

    #[inline(always)]
    fn battery(self) -> usize {
        self.0 >> 2
    }

    #[inline(always)]
    fn edge(self) -> Edge {
        Edge::of(self.0 & 1 != 0, self.0 & 2 != 0)
    }
}

/// Who fires, and with what.
#[derive(Clone, Copy)]
pub(super) struct Shooter<'a, 'b, G> {
    pub ship: usize,
    pub officer: Option<usize>,
    pub bonus: i32,
    pub battery: &'a Battery<'a, G>,
    pub damage: &'b Roll<'a>,
}

impl<G: GunSet> Plan<'_, G> {
    #[inline(always)]
    fn immune_to(&self, battery: &Battery<G>) -> bool {
        battery.harmless_to_ships && !self.ship.creature
    }

    /// What a gun's attack does to this ship. What may follow is a roll on the damage table.
    #[inline(always)]
    fn suffers(&self, battery: &Battery<G>, attack: Attack) -> Harm {
        let hp = if self.immune_to(battery) { 0 } else { self.past_threshold(attack.damage) };
        Harm { hp, and_more: hp >= self.table_at[attack.strike as usize] }
    }

    /// What each [`Shot`] of this ship's crew does to `enemy`.
    pub fn foregone_shots(&self, enemy: &Self) -> Foregone {
        let mut foregone = Foregone::new();
        for shot in
            (0..Shot::new(self.batteries.len().min(SALVO_BATTERIES), false, false).0).map(Shot)
        {
            let (battery, aim) = (
                &self.batteries[shot.battery()],
                Aim::new(shot.edge(), self.hand.stats.attack, enemy.ship.ac),
            );
            foregone
                .learn(shot.0, aim, &battery.damage, |attack| Some(enemy.suffers(battery, attack)));
        }
        foregone
    }
}

impl<'a, S: Scale, G: GunSet, D: Roller, O: Observer> Fight<'a, S, G, D, O> {
    /// The crew fires some shots at one ship, as shots number `first` and on of this round. It
    /// stops when that ship is out, and says how many it did not fire.
    #[inline(always)]
    pub fn volley(&mut self, me: usize, target: usize, first: u32, salvo: Salvo) -> u32 {
        let fired = self.plain_shots(me, target, first, salvo);
        if fired.is_all() { 0 } else { self.follow_up(me, target, first, salvo, fired) }
    }

    #[inline(always)]
    fn plain_shots(&mut self, me: usize, target: usize, first: u32, salvo: Salvo) -> Fired {
        let (ship, foe) = (&self.ships[me], &self.ships[target]);
        let foregone =
            ship.foregone.get(if S::ONE_ON_ONE { 0 } else { foe.squadron_on_side.into() });
        let (Some(dice), Some(foregone)) = (self.dice.keyed(), foregone) else {
            return Fired::none_of(salvo);
        };
        let mut hp = foe.hp;
        let fired = foregone.fire(dice, self.label(me, Purpose::Shot), first, salvo, &mut hp);
        self.set_hp(target, hp);
        fired
    }

    /// Rolls on the damage table can wait until here, since none changes a later shot of the
    /// salvo. If one puts the target out, the later shots count as not fired.
    #[inline(never)]
    fn follow_up(
        &mut self,
        me: usize,
        target: usize,
        mut first: u32,
        mut salvo: Salvo,
        mut fired: Fired,
    ) -> u32 {
        loop {
            for at in fired.eventful(salvo) {
                self.roll_damage_table(target, self.dice_for(me, Purpose::DamageTable, first + at));
                if self.ships[target].out {
                    return salvo.len() - 1 - at;
                }
            }
            if fired.rest == Salvo::EMPTY {
                return 0;
            }
            let nth = first + salvo.len() - fired.rest.len();
            self.crew_shot(me, target, nth, Shot(fired.rest.kind(0)));
            (first, salvo) = (nth + 1, fired.rest.rest());
            if self.ships[target].out {
                return salvo.len();
            }
            fired = self.plain_shots(me, target, first, salvo);
        }
    }

    #[inline(never)]
    pub fn crew_shot(&mut self, me: usize, target: usize, nth: u32, shot: Shot) {
        let plan = self.ships[me].plan;
        let battery = &plan.batteries[shot.battery()];
        let shooter = Shooter {
            ship: me,
            officer: None,
            bonus: plan.hand.stats.attack,
            battery,
            damage: &battery.damage,
        };
        self.shoot(shooter, target, nth, shot.edge());
    }

    /// Shot number `nth` of the shooter's ship in this round.
    #[inline(always)]
    pub fn shoot(&mut self, shooter: Shooter<'a, '_, G>, target: usize, nth: u32, edge: Edge) {
        let (Shooter { ship: me, officer, bonus, battery, damage }, plan) =
            (shooter, self.ships[target].plan);
        let attack = self.dice.attack(
            self.label(me, Purpose::Shot),
            nth,
            Aim::new(edge, bonus, plan.ship.ac),
            damage,
        );
        let rolled = Rolled { attack, edge, bonus, ac: plan.ship.ac };
        self.see(Happening::Shot {
            who: self.who(me, officer),
            gun: &battery.gun.name,
            target,
            at_crew: false,
            rolled,
        });
        let harm = plan.suffers(battery, attack);
        if attack.strike != Strike::Miss
            && self.take_damage(
                target,
                Source::Gun,
                attack.damage,
                harm.hp,
                plan.immune_to(battery),
            )
            && harm.and_more
        {
            self.roll_damage_table(target, self.dice_for(me, Purpose::DamageTable, nth));
        }
    }
}
