//! A mage's spells.

use fearless_simd_macros::simd;

use super::Fight;
use super::casualties::Blow;
use super::damage::Hit;
use super::event::{Attacker, Happening, Source};
use super::posts::{Named, Post, Prepared};
use super::spec::SpellRoll;
use crate::dice::{Cup, Edges, Purpose, Reason};
use crate::fight::Party::{self, Foe};
use crate::lanes::{Col, Lanes, Mask};

impl<L: Lanes> Fight<'_, '_, L> {
    /// Casts the first spell that has a use left and can reach and harm the foe. Returns the lanes
    /// in which there was one.
    #[simd]
    pub(super) fn cast(&mut self, on: Mask<L>) -> Mask<L> {
        let (mage, mut cast) =
            (&self.plan.officers[self.worker.at(0) as usize - 1], Mask::none(self.lanes));
        if !matches!(mage.post, Post::Deckhand(_)) {
            return cast;
        }
        let dazzled = self.in_lamplight(on.when(mage.person.shuns_lamplight));
        self.find_nearest(on);
        for prepared in mage.spells() {
            let strikes = self.stat(Foe, |plan| prepared.strikes(plan.ship)).gt(0);
            let at_best = self.spell_hit(prepared, Col::all(self.lanes, prepared.most_damage));
            let harms = (!strikes | self.gets_through(Foe, &at_best).0.gt(0))
                .when(prepared.most_damage > 0);
            let has_a_use = match prepared.uses_left {
                Some(left) => on & self[left].gt(0),
                None => on,
            };
            let within_reach = has_a_use & harms & self.gap().le(prepared.spell.range);
            let on = within_reach & !cast;
            let lanes =
                [on, within_reach & cast, has_a_use & harms & !within_reach, has_a_use & !harms];
            self.see(has_a_use, Happening::Weighed { spell: prepared.place, lanes });
            if let Some(left) = prepared.uses_left {
                self[left].lower(on, 1);
            }
            if !on.is_empty() {
                let dice = self.dice.of(Purpose::Spell).nth(self.worker);
                let at_the_ship = on & strikes;
                match prepared.spell.roll {
                    SpellRoll::Attack => self.spell_attack(
                        [at_the_ship, on & !at_the_ship],
                        prepared,
                        dazzled,
                        &dice,
                    ),
                    SpellRoll::Save => {
                        self.spell_save([at_the_ship, on & !at_the_ship], prepared, &dice)
                    }
                }
                cast |= on;
            }
        }
        cast
    }

    /// The shortest range among the spells that its mages can still cast, or 0 with none.
    pub(super) fn spell_range(&self, lane: usize, party: Party) -> i64 {
        let mages = self
            .plan_in(lane, party)
            .officers
            .iter()
            .filter(|mage| self.cell(lane, party, mage.free) > 0);
        let spells = mages.flat_map(Named::spells).filter(|prepared| {
            prepared.uses_left.is_none_or(|left| self.cell(lane, party, left) > 0)
        });
        spells.map(|prepared| prepared.spell.range.into()).min().unwrap_or(0)
    }

    #[inline(always)]
    fn spell_attack(
        &mut self,
        [at_the_ship, at_a_hand]: [Mask<L>; 2],
        prepared: &Prepared,
        dazzled: Mask<L>,
        dice: &Cup<L>,
    ) {
        let edges = Edges::plain(self.lanes).hindered(dazzled, Reason::Lamplight);
        let blow = Blow {
            by: Attacker::Spell(&prepared.spell.name),
            edges,
            bonus: Col::all(self.lanes, prepared.mage.spell_attack()),
            crit_on: 20,
            damage: &prepared.damage,
        };
        if !at_a_hand.is_empty() {
            self.attack_a_hand(at_a_hand, &blow, dice);
        }
        let (hits, damage, _) = self.attack_the_ship(at_the_ship, &blow, dice);
        self.spell_hits(hits, prepared, damage, dice);
    }

    /// A hand has half cover on their save.
    #[inline(always)]
    fn spell_save(
        &mut self,
        [at_the_ship, at_a_hand]: [Mask<L>; 2],
        prepared: &Prepared,
        dice: &Cup<L>,
    ) {
        let (on, dc) = (at_the_ship | at_a_hand, prepared.mage.spell_dc());
        self.see(on, Happening::Cast { spell: prepared });
        let damage = dice.roll(on, &prepared.damage, Mask::none(self.lanes));
        let saved = self.dex_save(at_the_ship, dc, dice);
        self.spell_hits(at_the_ship, prepared, damage.halved(saved), dice);
        for lane in at_a_hand.each() {
            let mut dice = dice.stream(lane, Purpose::Victim);
            let hand = self.hold_mut(lane, Foe).random(&mut dice);
            let save =
                self.hand_saves(lane, Foe, hand, (self.battle.rules.half_cover, dc), &mut dice);
            self.strike(lane, Foe, hand, Source::Spell, save.halve(damage.at(lane) as i32));
            self.call_the_roll(lane, Foe);
        }
    }

    #[inline(always)]
    fn spell_hit<'p>(&self, prepared: &'p Prepared, damage: Col<L>) -> Hit<'p, L> {
        Hit {
            source: Source::Spell,
            damage,
            damage_type: &prepared.spell.damage_type,
            critical: Mask::none(self.lanes),
            harmless_to_ships: prepared.harmless_to_ships,
        }
    }

    #[simd]
    fn spell_hits(&mut self, on: Mask<L>, prepared: &Prepared, damage: Col<L>, dice: &Cup<L>) {
        let hit = self.spell_hit(prepared, damage);
        let taken = self.hit(on, Foe, hit, dice);
        self.after_a_hit(on, hit.critical, None, taken);
    }
}
