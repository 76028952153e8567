//! Shots at a ship, from the roll to the damage table.

use super::event::{Happening, Source};
use super::fight::{Fight, Purpose};
use super::gun_set::GunSet;
use super::plan::{Battery, Plan};
use super::state::Afloat;
use crate::dice::{Aim, Attack, Edge, Fired, Foregone, Harm, Next, Roll, Roller, Salvo, Strike};
use crate::engine::{Observer, Rolled};
use crate::scale::Scale;

/// A [`Salvo`] can tell apart the shots of this many batteries.
pub(super) const SALVO_BATTERIES: usize = (Salvo::KINDS - 1) / EDGES.len();
const EDGES: [Edge; 3] = [Edge::Plain, Edge::Advantage, Edge::Disadvantage];

/// One of the crew's shots, as a salvo numbers it: by its battery and its edge.
#[derive(Clone, Copy)]
pub(super) struct Shot(pub usize);

impl Shot {
    #[inline(always)]
    pub fn new(battery: usize, edge: Edge) -> Self {
        Self(1 + battery * EDGES.len() + edge as usize)
    }

    #[inline(always)]
    fn battery(self) -> usize {
        (self.0 - 1) / EDGES.len()
    }

    #[inline(always)]
    fn edge(self) -> Edge {
        EDGES[(self.0 - 1) % EDGES.len()]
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
        for shot in (1..=self.batteries.len().min(SALVO_BATTERIES) * EDGES.len()).map(Shot) {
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

impl<G: GunSet> Afloat<'_, G> {
    #[inline(always)]
    pub fn plain_shots<S: Scale>(
        &self,
        foe: &mut Self,
        dice: impl Roller,
        first: u32,
        salvo: Salvo,
    ) -> Fired {
        match (
            dice.keyed(),
            self.foregone.get(if S::ONE_ON_ONE { 0 } else { foe.squadron_on_side.into() }),
        ) {
            (Some(dice), Some(foregone)) => foregone.fire(
                dice,
                self.seat.purpose(Purpose::Shot as u32),
                first,
                salvo,
                &mut foe.hp,
            ),
            _ => Fired::none_of(salvo),
        }
    }
}

impl<'a, S: Scale, G: GunSet, D: Roller, O: Observer> Fight<'a, S, G, D, O> {
    /// The crew fires some shots at one ship, as shots number `first` and on of this round. It
    /// stops when that ship is out, and says how many it did not fire.
    #[inline(always)]
    pub fn volley(&mut self, me: usize, target: usize, first: u32, salvo: Salvo) -> u32 {
        let (first, salvo) = salvo.from(first);
        let fired = self.plain_shots(me, target, first, salvo);
        if fired.is_all() { 0 } else { self.follow_up(me, target, first, salvo, fired) }
    }

    #[inline(always)]
    fn plain_shots(&mut self, me: usize, target: usize, first: u32, salvo: Salvo) -> Fired {
        let [ship, foe] = S::both(&mut self.ships, me, target);
        let before = foe.hp;
        let fired = ship.plain_shots::<S>(foe, self.dice, first, salvo);
        if !S::ONE_ON_ONE {
            self.standing[foe.side & 1].change(target, before, foe.hp);
        }
        fired
    }

    /// Rolls on the damage table can wait until here, since none changes a later shot of the
    /// salvo. If one puts the target out, the later shots count as not fired.
    #[inline(always)]
    pub fn follow_up(
        &mut self,
        me: usize,
        target: usize,
        first: u32,
        salvo: Salvo,
        fired: Fired,
    ) -> u32 {
        for slot in fired.eventful() {
            self.roll_damage_table(target, self.dice_for(me, Purpose::DamageTable, first + slot));
            if self.ships[target].out {
                return salvo.slots() - 1 - slot;
            }
        }
        match fired.next {
            Next::Nothing => 0,
            Next::Wrecks => {
                self.wreck(target, Source::Gun);
                salvo.slots() - 1 - fired.next_slot()
            }
            Next::Unknown => self.fire_on(me, target, first, salvo, fired.next_slot()),
        }
    }

    /// Fires the shot in `slot` by the rules, and then the rest.
    #[inline(never)]
    fn fire_on(&mut self, me: usize, target: usize, first: u32, salvo: Salvo, slot: u32) -> u32 {
        self.crew_shot(me, target, first + slot, Shot(salvo.kind(slot)));
        let rest = salvo.skip(slot + 1);
        if self.ships[target].out {
            return rest.slots();
        }
        self.volley(me, target, first + slot + 1, rest)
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
