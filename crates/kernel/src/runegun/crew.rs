//! The crew's turn, and every order but those that work the guns.

use super::CrewOrder;
use super::event::{Happening, Source};
use super::fight::{Fight, Purpose};
use super::gun_set::GunSet;
use super::plan::CrewStep;
use crate::dice::{Roller, Stream};
use crate::engine::Observer;
use crate::scale::Scale;

impl<S: Scale, G: GunSet, D: Roller, O: Observer> Fight<'_, S, G, D, O> {
    /// Says whether the turn was plain.
    #[inline(always)]
    pub fn crew_turn(&mut self, me: usize) -> bool {
        self.drill(me).unwrap_or_else(|| {
            self.burn_and_work(me);
            false
        })
    }

    #[inline(never)]
    fn burn_and_work(&mut self, me: usize) {
        if self.ships[me].deck.fires > 0 {
            self.burn(me);
        }
        self.drill_in_part(me);
    }

    #[inline(always)]
    pub fn follow_the_list(&mut self, me: usize) {
        let ship = &mut self.ships[me];
        ship.lit = G::NONE;
        let (steps, actions) = (
            if ship.deck.needs_mending() { &ship.plan.crew } else { &ship.plan.quiet_crew },
            ship.actions,
        );
        self.work_as_crew(me, steps, actions);
    }

    /// Returns the actions that are left.
    #[inline(always)]
    pub fn work_as_crew(&mut self, me: usize, steps: &[CrewStep], actions: u32) -> u32 {
        self.ships[me].enter_round(self.round);
        let captains_help = self.ships[me].help;
        let left = self.work(me, None, steps, actions);
        let ship = &mut self.ships[me];
        ship.help = ship.help.min(captains_help);
        if !O::WATCHING {
            ship.rekey();
        }
        left
    }

    #[inline(never)]
    fn burn(&mut self, me: usize) {
        let battle = self.battle;
        let mut dice = self.dice_for(me, Purpose::DeckFire, 0);
        for _ in 0..self.ships[me].deck.fires {
            if self.ships[me].out {
                break;
            }
            self.catch_hands(me, Source::DeckFire, &mut dice, |_, dice, _| {
                dice.roll(&battle.deck_fire, false)
            });
        }
    }

    /// Goes down a list once, repeating each line while it can. Returns the actions that are left.
    #[inline(never)]
    pub fn work(
        &mut self,
        me: usize,
        officer: Option<usize>,
        steps: &[CrewStep],
        mut actions: u32,
    ) -> u32 {
        for step in steps {
            loop {
                if actions == 0 || self.muster.over() {
                    return actions;
                }
                if !step.holds(&|variable| self.read(me, variable)) {
                    break;
                }
                let done = self.act(me, officer, step.order, step.most(actions), actions);
                actions -= done;
                if done > 0 {
                    self.see(Happening::Line { ship: me, line: step.line });
                }
                if !step.repeats(done) {
                    break;
                }
            }
        }
        actions
    }

    /// Takes an order as often as it is legal, up to `most` times, and says how often that was.
    #[inline(always)]
    fn act(
        &mut self,
        me: usize,
        officer: Option<usize>,
        order: CrewOrder,
        most: u32,
        actions: u32,
    ) -> u32 {
        let mend = |count: &mut u32| {
            let mended = most.min(*count);
            *count -= mended;
            mended
        };
        let ship = &mut self.ships[me];
        let times = match order {
            CrewOrder::Fire => return self.fire(me, false, most),
            CrewOrder::FireAtCrew => return self.fire(me, true, most),
            CrewOrder::Repair => return self.repair(me, officer, most),
            CrewOrder::Cast => return officer.is_some_and(|mage| self.cast(me, mage)).into(),
            CrewOrder::Help => self.help(me, most, actions),
            CrewOrder::Reload => self.reload(me, self.ships[me].plan.guns, most),
            CrewOrder::LightLamp => self.light_lamps(me, most),
            CrewOrder::FixGun => {
                (0..most).map_while(|_| ship.deck.broken.take_first()).count() as u32
            }
            CrewOrder::RestartHelm => std::mem::take(&mut ship.deck.helm_stopped).into(),
            CrewOrder::PatchBreach => mend(&mut ship.deck.breaches),
            CrewOrder::PutOutFire => mend(&mut ship.deck.fires),
            CrewOrder::ClearSail => mend(&mut ship.deck.torn_sails),
        };
        if times > 0 {
            self.see(Happening::Chore { who: self.who(me, officer), order, times });
        }
        times
    }

    #[inline(never)]
    fn repair(&mut self, me: usize, officer: Option<usize>, most: u32) -> u32 {
        for done in 0..most {
            let ship = &self.ships[me];
            let (lost, repairs) = (ship.plan.ship.hp - ship.hp, ship.this_round.repairs);
            if lost == 0 || repairs >= self.battle.rules.repairs_per_round {
                return done;
            }
            let rolled =
                self.dice_for(me, Purpose::Repair, repairs).roll(&self.battle.repair, false);
            let (healed, hp) = (rolled.min(lost), ship.hp + rolled.min(lost));
            self.ships[me].this_round.repairs += 1;
            self.set_hp(me, hp);
            self.see(Happening::Repaired { who: self.who(me, officer), rolled, healed, hp });
        }
        most
    }

    #[inline(never)]
    fn light_lamps(&mut self, me: usize, most: u32) -> u32 {
        let mut done = 0;
        for &(lamp, lamps) in &self.ships[me].plan.lamps {
            let in_its_light = |enemy: usize| {
                let near = self.gap(me, enemy) <= lamp.lamp_range.into();
                (near && self.ships[enemy].shuns_lamplight()).then_some(())
            };
            if self.weakest(me, in_its_light).is_some() {
                let ship = &mut self.ships[me];
                for dark in
                    lamps.without(ship.deck.broken.or(ship.lit)).guns().take((most - done) as usize)
                {
                    ship.lit = ship.lit.or(G::one(dark));
                    done += 1;
                }
            }
        }
        done
    }

    /// Whether an enemy's lit lamp reaches this ship.
    #[inline(never)]
    pub fn in_lamplight(&self, me: usize) -> bool {
        let shines = |enemy: usize| {
            let (ship, gap) = (&self.ships[enemy], self.gap(me, enemy));
            let mut lamps = ship.plan.lamps.iter();
            lamps.find(|(lamp, lamps)| {
                gap <= lamp.lamp_range.into() && !lamps.and(ship.lit).is_empty()
            })
        };
        self.weakest(me, shines).is_some()
    }
}
