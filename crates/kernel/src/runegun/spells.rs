//! A mage's spells.

use fearless_simd_macros::simd;

use super::Fight;
use super::casualties::AttackRoll;
use super::characters::{NamedCharacter, PreparedSpell};
use super::damage::Hit;
use super::event::{Attacker, Event, Source};
use super::spec::SpellRoll;
use crate::PowerOutcome;
use crate::dice::{Attack, LaneDice, Purpose, Reason, RollModes};
use crate::lanes::{Col, Lanes, Mask};
use crate::ships::HP;
use crate::ships::Party::{self, Foe};

impl<L: Lanes> Fight<'_, '_, L> {
    /// The acting mage casts their first spell that has a use left, and can reach and harm the foe. Returns
    /// the lanes in which there was such a spell.
    #[simd]
    pub(super) fn cast(&mut self, on: Mask<L>) -> Mask<L> {
        let mage = self.acting_character();
        let in_lamplight = self.in_lamplight(on.only_if(mage.person.is_affected_by_lamps));
        self.ships.find_nearest(on);
        let mut has_cast = Mask::none(self.lanes);
        for prepared in mage.spells() {
            let targets_hull = self.stat(Foe, |foe| prepared.targets_hull(foe.ship)).gt(0);
            let at_best = self.spell_hit(prepared, Col::splat(self.lanes, prepared.max_damage));
            let gets_through = self.damage_after_defences(Foe, &at_best).0.gt(0);
            let targets_hands = (!self.is_creature(Foe)).only_if(prepared.spell.hands_caught() > 0);
            let can_harm = (targets_hands | (targets_hull & gets_through))
                .only_if(prepared.max_damage > 0)
                | targets_hull.only_if(prepared.lines.is_some());
            let has_a_use = match prepared.uses_left {
                Some(left) => on & self[left].gt(0),
                None => on,
            };
            let in_range = self.ships.distance_to_foe().le(prepared.spell.range);
            let casts = has_a_use & can_harm & in_range & !has_cast;
            let outcomes = [
                (PowerOutcome::Taken, casts),
                (PowerOutcome::Outranked, can_harm & in_range & has_cast),
                (PowerOutcome::TooFar, can_harm & !in_range),
                (PowerOutcome::Harmless, !can_harm),
            ];
            self.emit(has_a_use, Event::SpellConsidered { spell: prepared.index, outcomes });
            if casts.is_empty() {
                continue;
            }
            if let Some(left) = prepared.uses_left {
                self[left].sub_where(casts, 1);
            }
            let dice = self.dice.for_purpose(Purpose::Spell).nth(self.acting_hand);
            let targets = [casts & targets_hull, casts & targets_hands];
            let (hit, taken) = match prepared.spell.roll {
                SpellRoll::Attack => self.spell_attack(targets, prepared, in_lamplight, &dice),
                SpellRoll::Save => self.spell_save(targets, prepared, &dice),
            };
            let attack = Attack { hit, critical: Mask::none(self.lanes) };
            self.after_an_attack(targets[0], attack, prepared.lines, taken);
            has_cast |= casts;
        }
        has_cast
    }

    /// The shortest range among the spells that a ship's mages can still cast, or 0 if there are none.
    pub(super) fn spell_range(&self, lane: usize, party: Party) -> i64 {
        let is_set = |field| self.ships.get_in(lane, party, field) > 0;
        let mages =
            self.template_in(lane, party).people.named.iter().filter(|mage| is_set(mage.free));
        let spells = mages
            .flat_map(NamedCharacter::spells)
            .filter(|spell| spell.uses_left.is_none_or(is_set));
        spells.map(|prepared| prepared.spell.range.into()).min().unwrap_or(0)
    }

    /// Rolls to hit the ship, and then each hand. Returns the lanes in which the ship is hit, and the HP that it lost.
    #[inline(always)]
    fn spell_attack(
        &mut self,
        [at_the_ship, at_hands]: [Mask<L>; 2],
        prepared: &PreparedSpell,
        in_lamplight: Mask<L>,
        dice: &LaneDice<L>,
    ) -> (Mask<L>, Col<L>) {
        let roll = AttackRoll {
            by: Attacker::Spell(&prepared.spell.name),
            modes: RollModes::normal(self.lanes).with_disadvantage(in_lamplight, Reason::Lamplight),
            bonus: Col::splat(self.lanes, prepared.mage.spell_attack()),
            crit_on: 20,
            damage: &prepared.damage,
        };
        let hands = prepared.spell.hands_caught();
        let has_several_targets = hands + u32::from(prepared.spell.harms_objects) > 1;
        let shared = has_several_targets.then(
            #[inline(always)]
            || dice.shared_roll(at_the_ship | at_hands, roll.damage),
        );
        let (attack, d20) = self.attack_the_ship(at_the_ship, &roll, dice);
        let damage = match shared {
            Some(shared) => dice.shared_damage(attack, &d20, roll.damage, shared),
            None => dice.damage(attack.hit, &d20, roll.damage, attack.critical),
        };
        let taken = self.deal_spell_damage(attack.hit, prepared, damage, dice);
        let at_hands = at_hands & self.ships.get(Foe, HP).gt(0);
        match shared {
            _ if at_hands.is_empty() => {}
            Some(shared) => self.attack_hands(at_hands, (hands, shared), &roll, dice),
            None => self.attack_a_hand(at_hands, &roll, dice),
        }
        (attack.hit, taken)
    }

    /// The ship and then each hand saves for half, and a hand has half cover on that save. Returns the lanes in
    /// which the ship fails its save, and the HP that it lost.
    #[inline(always)]
    fn spell_save(
        &mut self,
        [at_the_ship, at_hands]: [Mask<L>; 2],
        prepared: &PreparedSpell,
        dice: &LaneDice<L>,
    ) -> (Mask<L>, Col<L>) {
        let (on, dc) = (at_the_ship | at_hands, prepared.mage.spell_dc());
        self.emit(on, Event::Cast { spell: prepared });
        let damage = dice.roll(on, &prepared.damage, Mask::none(self.lanes));
        let saved = self.dex_save(at_the_ship, dc, dice);
        let taken = self.deal_spell_damage(at_the_ship, prepared, damage.halved_where(saved), dice);
        let (caught, save) =
            ((prepared.spell.hands_caught(), Source::Spell), (self.matchup.rules.half_cover, dc));
        for lane in (at_hands & self.ships.get(Foe, HP).gt(0)).iter() {
            let (mut dice, damage) = (dice.stream(lane, Purpose::Victim), damage.lane(lane) as i32);
            self.harm_random_hands(lane, Foe, caught, &mut dice, |fight, dice, hand| {
                fight.hand_saves(lane, Foe, hand, save, dice).halve(damage)
            });
            self.update_crew_fields(lane, Foe);
        }
        (at_the_ship & !saved, taken)
    }

    #[inline(always)]
    fn spell_hit<'p>(&self, prepared: &'p PreparedSpell, damage: Col<L>) -> Hit<'p, L> {
        Hit {
            source: Source::Spell,
            damage,
            damage_type: &prepared.spell.damage_type,
            critical: Mask::none(self.lanes),
            harmless_to_ships: prepared.harmless_to_ships,
        }
    }

    #[simd]
    fn deal_spell_damage(
        &mut self,
        on: Mask<L>,
        prepared: &PreparedSpell,
        damage: Col<L>,
        dice: &LaneDice<L>,
    ) -> Col<L> {
        self.hit(on, Foe, self.spell_hit(prepared, damage), dice)
    }
}
