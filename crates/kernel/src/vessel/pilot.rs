//! The pilot's order: Manoeuvres, Break, and the Unique Ability.

use fearless_simd_macros::simd;

use super::armament::Shot;
use super::event::{BROKE_AWAY, Happening, TELEPORTED};
use super::fields::{
    BREAK, BREAK_LEVELS, CLOAKED, DEFENSIVE, DISCORD, GRAPPLED_BY, HARPOONED, OFFENSIVE, PILOT,
    SHEARED, STANCE, STEADY,
};
use super::spec::AbilityKind;
use super::{Fight, PilotOrder};
use crate::dice::{Edges, Purpose, Reason};
use crate::fight::Party::{self, Foe, Me};
use crate::lanes::{Col, Lanes, Mask};
use crate::policy::List;

impl<L: Lanes> Fight<'_, '_, L> {
    #[inline(always)]
    pub(super) fn pilot_turn(&mut self, on: Mask<L>) {
        let on = on & self[PILOT].gt(0);
        let stopped = self.stopped(on, List::Pilot);
        let undecided = self.take_first_line(
            on & !stopped,
            &self.plan.pilot,
            #[inline(always)]
            |fight, on, &order| fight.may_take(on, order),
            #[inline(always)]
            |fight, on, step| fight.take_order(on, step.order),
        );
        self.become_steady(undecided | stopped, Me, "its pilot takes no order");
    }

    #[inline(always)]
    fn may_take(&self, on: Mask<L>, order: PilotOrder) -> Mask<L> {
        let harpooned = self[HARPOONED].gt(0);
        let free_to_turn = on & !harpooned.when(self.battle.rules.harpoon_locks_steady);
        match (order, self.plan.abilities_left) {
            (PilotOrder::Steady | PilotOrder::PowerDown | PilotOrder::Use, _)
            | (PilotOrder::Ability, None) => on,
            (PilotOrder::Offensive | PilotOrder::Defensive, _) => free_to_turn,
            (PilotOrder::Break, _) => on & !harpooned & !self.grappled(on, Me),
            (PilotOrder::Ram, _) => {
                free_to_turn & !self.grappled(on, Me) & self.engaged_enemies(on).gt(0)
            }
            (PilotOrder::BreakFree, _) => self.grappled(on, Me),
            (PilotOrder::Ability, Some(left)) => on & self[left].gt(0),
        }
    }

    #[inline(always)]
    fn take_order(&mut self, on: Mask<L>, order: PilotOrder) {
        if !self.battle.rules.break_levels_persist && order != PilotOrder::Break {
            self[BREAK_LEVELS].set(on, 0);
        }
        let plain = Edges::plain(self.lanes);
        match order {
            PilotOrder::Offensive => _ = self.manoeuvre(on, OFFENSIVE, plain),
            PilotOrder::Defensive => _ = self.manoeuvre(on, DEFENSIVE, plain),
            PilotOrder::Ram => {
                self.manoeuvre(on, OFFENSIVE, plain);
                self.ram(on & self[STANCE].eq(OFFENSIVE));
            }
            PilotOrder::Break => self.break_away(on),
            _ => self.without_a_manoeuvre(on, order),
        }
    }

    /// How many enemies have a stance other than Break.
    #[inline(always)]
    fn engaged_enemies(&self, on: Mask<L>) -> Col<L> {
        self.count_engaged(
            on,
            #[inline(always)]
            |fight| fight.get(Foe, STANCE).ne(BREAK),
        )
    }

    #[inline(always)]
    pub(super) fn set_stance(
        &mut self,
        on: Mask<L>,
        party: Party,
        stance: Col<L>,
        why: Option<&str>,
    ) {
        let (was, is) = (self.get(party, STANCE), stance.eq(BREAK));
        let changed = on & was.ne(stance);
        self.disengage(changed & (is | was.eq(BREAK)), party, is);
        self.see(changed, Happening::Stance { party, stance, why });
        self.set(changed, party, STANCE, stance);
    }

    #[inline(always)]
    pub(super) fn become_steady(&mut self, on: Mask<L>, party: Party, why: &str) {
        self.set_stance(on, party, Col::all(self.lanes, STEADY), Some(why));
    }

    /// Returns the lanes in which the check succeeds.
    #[simd]
    fn manoeuvre(&mut self, on: Mask<L>, stance: i32, edges: Edges<L>) -> Mask<L> {
        let rules = self.battle.rules;
        let dc = self.engaged_enemies(on) * rules.manoeuvre_dc_per_foe + rules.manoeuvre_dc;
        let edges = edges.hindered(self[DISCORD].gt(0), Reason::Discord);
        let d20 = self.piloting_roll(on, &self.dice.of(Purpose::Manoeuvre), edges, dc, false);
        self.see(on, Happening::Manoeuvre { stance, d20: &d20 });
        let on_failure = on.when(rules.failed_manoeuvre_keeps_stance).pick(self[STANCE], STEADY);
        let why = (L::COUNT == 1 && !d20.passed().has(0)).then_some("the manoeuvre failed");
        self.set_stance(on, Me, d20.passed().pick(stance, on_failure), why);
        on & d20.passed()
    }

    #[simd]
    fn break_away(&mut self, on: Mask<L>) {
        let percent = i64::from(self.battle.rules.break_speed_percent);
        let outruns = |fast: i64, slow: i64| 100 * fast > percent * slow;
        let faster = !self.any_enemy_at_speed(on, |own, enemy| !outruns(own, enemy));
        let slower = self.any_enemy_at_speed(on, |own, enemy| outruns(enemy, own));
        let on = self.manoeuvre(
            on,
            BREAK,
            Edges::plain(self.lanes).helped(faster, Reason::Speed).hindered(slower, Reason::Speed),
        );
        self[BREAK_LEVELS].raise(on, 1);
        self.see(on, Happening::BreakLevel);

        let levels = self[BREAK_LEVELS];
        let mut stays = on & levels.lt(4);
        stays = self.weakest_that(
            stays,
            None,
            #[inline(always)]
            |fight, _| fight.get(Foe, BREAK_LEVELS).eq(0),
        );
        let pressed = self.weakest_that(
            stays & levels.ge(2),
            None,
            #[inline(always)]
            |fight, _| {
                let stance = fight.get(Foe, STANCE);
                stance.eq(OFFENSIVE) | (stance.eq(STEADY) & levels.eq(2))
            },
        );
        stays &= levels.eq(1) | pressed;
        self.put_out(on & !stays, Me, BROKE_AWAY);
    }

    /// The lanes in which the ship's own speed and some enemy's are as `wanted`.
    #[simd]
    fn any_enemy_at_speed(&mut self, on: Mask<L>, wanted: impl Fn(i64, i64) -> bool) -> Mask<L> {
        if self.house.speed.is_empty() {
            return self.any_enemy(on, |enemy| {
                wanted(self.plan.ship.speed.into(), enemy.ship.speed.into())
            });
        }
        self.weakest_that(
            on,
            None,
            #[inline(always)]
            |fight, on| {
                let (own, enemy) = (fight.speed(Me), fight.speed(Foe));
                Col::by_lane(on, |lane| wanted(own.at(lane), enemy.at(lane)).into()).gt(0)
            },
        )
    }

    #[simd]
    fn without_a_manoeuvre(&mut self, on: Mask<L>, order: PilotOrder) {
        self.become_steady(on, Me, "its pilot makes no manoeuvre");
        match order {
            PilotOrder::BreakFree => {
                let (dice, dc) = (
                    self.dice.of(Purpose::Manoeuvre),
                    Col::all(self.lanes, self.battle.rules.grapple_dc),
                );
                let d20 = self.piloting_roll(on, &dice, Edges::plain(self.lanes), dc, false);
                self.see(on, Happening::BreakFree { d20: &d20 });
                self[GRAPPLED_BY].set(on & d20.passed(), 0);
            }
            PilotOrder::Ability => self.unique_ability(on),
            PilotOrder::PowerDown => on.each().for_each(|lane| self.power_down_helm(lane)),
            _ => {}
        }
    }

    #[inline(always)]
    fn unique_ability(&mut self, on: Mask<L>) {
        let plan = self.plan;
        let Some(ability) = &plan.ship.ability else { return };
        if let Some(left) = plan.abilities_left {
            self[left].lower(on, 1);
        }
        self.see(on, Happening::Ability { kind: ability.kind });
        match ability.kind {
            AbilityKind::Teleport => self.put_out(on, Me, TELEPORTED),
            AbilityKind::Cloak => self[CLOAKED].set(on, 1),
            AbilityKind::GreatGun => {
                self.worker = self.pilots(|pilot| pilot.worker.into());
                let (kind, targeted) = (Col::all(self.lanes, 0), Mask::none(self.lanes));
                let shot = Shot {
                    weapons: plan.great_gun.as_slice(),
                    kind,
                    targeted,
                    hindered: self[SHEARED].gt(0),
                };
                if plan.great_gun.is_some() {
                    self.siege_attack(on, &shot, false);
                }
            }
        }
    }
}
